//! The same recordings on a libretro core. Without `CARTWRIGHT_NESTOPIA` they say so and skip it.

use cartwright_emu::{Core, Suite};

use crate::roms::{Folder, play, rom, toy};

#[test]
fn a_plain_rom_gives_the_same_frames_and_ram() {
    let rom = toy(253);
    let folder = Folder::with(&[]);
    for (name, start) in [
        ("ntsc", ""),
        ("pal", "region pal"),
        ("reset", "ram 9\nwait 9\nreset"),
    ] {
        let input = format!("{start}\nwait 8\nhold right+p2.b 9\nhold start+right+p2.up 1");
        let ram = play(&rom, &input).unwrap().ram().to_vec();
        let expectations: String = (0x10..=0x14)
            .map(|at| format!("expect ram[{at}] == {}\n", ram[at]))
            .collect();
        folder.record(name, &format!("{input}\ncapture moving\n{expectations}"));
    }
    Suite::plain(&rom, folder.tests()).ci(false).run().unwrap();
    folder.accept_all();
    Suite::plain(&rom, folder.tests()).nestopia().assert();
}

#[test]
fn a_file_that_is_not_a_core_is_refused() {
    let folder = Folder::with(&[("text", "not a library")]);
    let error = Core::open(folder.tests().join("text.rec")).unwrap_err();
    assert!(
        folder
            .scrub(error)
            .starts_with("emu-tests/text.rec: not a libretro core")
    );
}

#[test]
fn sprites_at_the_right_and_bottom_edges_are_drawn_as_on_a_core() {
    // Tile 1 is solid. OAM holds each sprite's line less one.
    let nmi = "lda #2\nsta $4014\n".to_owned()
        + &[[99, 1, 0, 251], [149, 1, 0, 255], [236, 1, 0, 40]]
            .as_flattened()
            .iter()
            .enumerate()
            .map(|(at, byte)| format!("lda #{byte}\nsta $200 + {at}\n"))
            .collect::<String>();
    let rom = rom("", "", &nmi);
    let picture = play(&rom, "wait 9").unwrap().picture().unwrap();
    let is_sprite = |(x, y)| picture.pixel(x, y) != picture.pixel(128, 128);
    let places = [(255, 100), (255, 150), (40, 239), (254, 150), (40, 0)];
    assert_eq!(places.map(is_sprite), [true, true, true, false, false]);

    let folder = Folder::with(&[("edges", "wait 9\ncapture edges")]);
    Suite::plain(&rom, folder.tests()).ci(false).run().unwrap();
    folder.accept_all();
    Suite::plain(&rom, folder.tests()).nestopia().assert();
}

#[test]
fn a_core_that_drops_opposite_directions_is_named() {
    let folder = Folder::with(&[
        ("both", "wait 8\nhold left+right 2"),
        ("corner", "wait 8\nhold left+up+p2.right 2"),
    ]);
    let outcome = Suite::plain(&toy(253), folder.tests())
        .nestopia()
        .run()
        .unwrap();
    let said = outcome.to_string();
    let warning = "warning: both: opposite directions are held together, first in tick 9; nestopia drops them";
    assert_eq!(
        said.contains(warning),
        outcome.tests[0].engines.len() == 2,
        "{said}"
    );
    assert!(
        outcome.passed() && !said.contains("warning: corner"),
        "{said}"
    );
}
