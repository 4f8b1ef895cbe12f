use std::fs;

use cartwright_art::sample;
use tempfile::TempDir;

use crate::support::command_line;

/// A folder holding `in.png`, which is made of 8x8 blocks of NES colours.
fn blocks(rows: &[&[u8]]) -> TempDir {
    let width = rows[0].len() * 8;
    let pixel = |index: usize| rows[index / width / 8][index % width / 8];
    picture(
        &(0..width * rows.len() * 8).map(pixel).collect::<Vec<_>>(),
        width,
    )
}

fn picture(codes: &[u8], width: usize) -> TempDir {
    let dir = TempDir::new().unwrap();
    fs::write(dir.path().join("in.png"), sample::png(codes, width)).unwrap();
    dir
}

fn read(dir: &TempDir, name: &str) -> Vec<u8> {
    fs::read(dir.path().join(name)).unwrap()
}

/// The CHR of solid tiles with these pixel values.
fn solid(values: &[u8]) -> Vec<u8> {
    values
        .iter()
        .flat_map(|value| [[(value & 1) * 255; 8], [(value >> 1) * 255; 8]].concat())
        .collect()
}

#[test]
fn options_choose_the_order_and_values_of_tiles() {
    let dir = blocks(&[&[0x0f, 0x00], &[0x30, 0x00]]);
    for (options, values) in [
        ("", &[0, 1, 2, 1][..]),
        (" --dedupe", &[0, 1, 2]),
        (" --8x16", &[0, 2, 1, 1]),
        (" --key #ffffff", &[1, 2, 0, 2]),
        (" --pin $00,30,21,0f", &[3, 0, 1, 0]),
    ] {
        command_line(&dir, &format!("chr in.png -o out.chr{options}")).succeeds();
        assert_eq!(read(&dir, "out.chr"), solid(values), "with{options}");
    }
    command_line(&dir, "chr in.png -o out.chr --dedupe --map out.map").succeeds();
    assert_eq!(read(&dir, "out.map"), [0, 1, 2, 1]);
}

#[test]
fn a_screen_comes_as_the_raw_files_of_nes_tools() {
    let codes = sample::screen(1, 200);
    let dir = picture(&codes, 256);
    command_line(
        &dir,
        "chr in.png -o a.chr --nametable a.nam --attributes a.atr --palette a.pal",
    )
    .succeeds();
    let [chr, nametable, attributes, palette] =
        ["a.chr", "a.nam", "a.atr", "a.pal"].map(|name| read(&dir, name));
    assert_eq!((nametable.len(), palette.len()), (1024, 16));
    assert_eq!(nametable[960..], attributes);
    for (cell, &tile) in nametable[..960].iter().enumerate() {
        let (column, row) = (cell % 32, cell / 32);
        let slot = attributes[row / 4 * 8 + column / 4] >> ((row & 2) * 2 + (column & 2)) & 3;
        let planes = &chr[usize::from(tile) * 16..];
        let top_left = planes[0] >> 7 | planes[8] >> 7 << 1;
        assert_eq!(
            palette[usize::from(slot * 4 + top_left)],
            codes[row * 8 * 256 + column * 8]
        );
    }
}

#[test]
fn chr_becomes_a_png_and_comes_back() {
    let dir = TempDir::new().unwrap();
    let chr: Vec<u8> = (0..=255).collect();
    fs::write(dir.path().join("a.chr"), &chr).unwrap();
    command_line(&dir, "chr a.chr -o a.png --pin 30,21,11,0F").succeeds();
    command_line(&dir, "chr a.png -o b.chr").succeeds();
    assert_eq!(read(&dir, "b.chr"), chr);
}

#[test]
fn a_refused_image_is_marked_and_the_old_output_kept() {
    let dir = picture(&[1, 2, 3, 4, 5, 5, 5, 5].repeat(8), 8);
    fs::write(dir.path().join("out.chr"), "old").unwrap();
    let message = command_line(&dir, "chr in.png -o out.chr").fails(1);
    assert!(
        message.starts_with("error: an 8x8 tile uses 4 colours"),
        "{message}"
    );
    assert!(message.contains("--> in.png, x 0..7, y 0..7"), "{message}");
    assert_eq!(read(&dir, "out.chr"), b"old");
    assert!(read(&dir, "in.error.png").starts_with(b"\x89PNG"));
}

#[test]
fn inputs_are_never_overwritten() {
    let dir = blocks(&[&[0x0f]]);
    let original = read(&dir, "in.png");
    fs::write(dir.path().join("tv.pal"), [7; 192]).unwrap();
    assert!(
        command_line(&dir, "chr in.png -o a.chr --map ./in.png")
            .fails(1)
            .contains("named twice")
    );
    assert!(
        command_line(&dir, "chr in.png -o a.chr --palette tv.pal")
            .fails(1)
            .contains("--reference")
    );
    assert_eq!(
        (read(&dir, "in.png"), read(&dir, "tv.pal")),
        (original, vec![7; 192])
    );
}

#[test]
fn malformed_options_are_wrong_usage() {
    let dir = blocks(&[&[0x0f]]);
    for options in ["--key red", "--pin 0F,16", "--8x16 --nametable a.nam"] {
        let message = command_line(&dir, &format!("chr in.png -o a.chr {options}")).fails(2);
        assert!(
            message.contains(options.split(' ').next().unwrap()),
            "{message}"
        );
    }
}
