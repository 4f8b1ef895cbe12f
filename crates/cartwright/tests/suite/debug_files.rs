//! The files beside a ROM, and `disasm`.

use cartwright::Project;
use cartwright::emu::Console;
use cartwright::script::Buttons;
use tempfile::TempDir;

use crate::sample::{self, read, read_text};
use crate::support::cartwright;

fn built() -> TempDir {
    let dir = sample::folder();
    cartwright(&dir, &["build", "game.json", "-o", "out/x.nes"]).succeeds();
    dir
}

fn hex(text: &str) -> usize {
    usize::from_str_radix(text, 16).unwrap()
}

/// The memory, first address and comment of the Mesen label that `wanted` picks by name and comment.
fn mesen_label(dir: &TempDir, wanted: impl Fn(&str, &str) -> bool) -> (String, usize) {
    let text = read_text(dir, "out/x.mlb");
    let mut rows = text.lines().map(|l| l.splitn(4, ':').collect::<Vec<_>>());
    let row = rows.find(|row| wanted(row[2], row[3])).expect("the label");
    (row[0].to_owned(), hex(&row[1][..4]))
}

#[test]
fn the_dbg_reaches_every_source_from_its_own_folder() {
    let dir = built();
    let dbg = read_text(&dir, "out/x.dbg");
    let files: Vec<_> = dbg.lines().filter(|l| l.starts_with("file\t")).collect();
    for line in &files {
        let name = line.split('"').nth(1).unwrap();
        assert!(dir.path().join("out").join(name).is_file(), "{name}");
    }
    let game = files
        .iter()
        .find(|l| l.contains("\"../game.json\""))
        .unwrap();
    let id = game.split(['=', ',']).nth(1).unwrap();
    let wait = format!(",file={id},line=16,type=1,span=");
    assert!(dbg.contains(&wait), "`wait_frames` has no bytecode");
    assert!(dbg.contains("oname=\"x.nes\"") && !dbg.contains("game.nes"));
}

#[test]
fn all_three_formats_name_the_byte_that_holds_an_attribute() {
    let dir = built();
    let rom = Project::locate(dir.path().join("game.json"))
        .unwrap()
        .build()
        .unwrap();
    let mut console = Console::boot(&rom).unwrap();
    for _ in 0..65 {
        console.step([Buttons::NONE; 2]).unwrap();
    }
    let (memory, fired) = mesen_label(&dir, |name, _| name == "launcher_fired");
    assert_eq!(
        (memory.as_str(), &console.ram()[fired..][..2]),
        ("R", &[7, 0][..])
    );
    let fceux = read_text(&dir, "out/x.nes.ram.nl");
    assert!(fceux.contains(&format!("${fired:04X}/2#launcher_fired#")));
    let dbg = cc65_sys::DebugFile::parse(&read_text(&dir, "out/x.dbg")).unwrap();
    assert_eq!(dbg.value("launcher_fired"), Some(fired as u32));
}

/// Mesen makes a label of each symbol with a size or of type `lab`, and drops any that it overlaps.
#[test]
fn the_dbg_gives_each_byte_of_ram_one_label_at_most() {
    let dbg = cc65_sys::DebugFile::parse(&read_text(&built(), "out/x.dbg")).unwrap();
    let mut owners = [None; 2048];
    for symbol in dbg
        .symbols()
        .iter()
        .filter(|s| s.is_label || s.size.is_some())
    {
        if symbol
            .segment
            .is_some_and(|index| dbg.segments()[index].file_offset.is_none())
        {
            for owner in &mut owners[symbol.value as usize..][..symbol.size.unwrap() as usize] {
                assert_eq!(owner.replace(&*symbol.name), None, "{}", symbol.name);
            }
        }
    }
    let size_of = |name| owners.iter().filter(|owner| **owner == Some(name)).count();
    assert_eq!(["score", "launcher_fired", "oam"].map(size_of), [2, 2, 256]);
}

#[test]
fn the_sources_beside_a_rom_assemble_to_it() {
    let (dir, cc65) = (built(), cc65_sys::Toolchain::find().unwrap());
    let sources = dir.path().join("out/x.src");
    cc65.assemble(&sources, "main.s", "main.o").unwrap();
    cc65.link(&sources, "game.cfg", &["main.o"], "y.nes", "y.dbg")
        .unwrap();
    assert!(read(&dir, "out/x.src/y.nes") == read(&dir, "out/x.nes"));
}

#[test]
fn code_labels_agree_with_the_reset_vector() {
    let dir = built();
    let rom = read(&dir, "out/x.nes");
    let prg = &rom[16..][..usize::from(rom[4]) * 0x4000];
    let reset = usize::from(prg[prg.len() - 4]) | usize::from(prg[prg.len() - 3]) << 8;
    let offset = reset % prg.len();
    assert_eq!(
        mesen_label(&dir, |name, _| name == "reset"),
        ("P".into(), offset)
    );
    let fceux = read_text(&dir, &format!("out/x.nes.{}.nl", offset / 0x4000));
    assert!(fceux.contains(&format!("${reset:04X}#reset#")));
    assert_eq!(mesen_label(&dir, |_, c| c.contains("game.json:16:")).0, "P");
}

#[test]
fn mesen_labels_are_valid_unique_and_apart() {
    let text = read_text(&built(), "out/x.mlb");
    let (mut names, mut bytes) = (
        std::collections::HashSet::new(),
        std::collections::HashSet::new(),
    );
    for line in text.lines() {
        let row: Vec<_> = line.splitn(4, ':').collect();
        let (first, last) = row[1].split_once('-').unwrap_or((row[1], row[1]));
        assert!(
            (hex(first)..=hex(last)).all(|byte| bytes.insert((row[0], byte))),
            "{line}"
        );
        assert!(row[2].is_empty() || names.insert(row[2]), "{line}");
        assert!(
            row[2]
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || c == '_'),
            "{line}"
        );
        assert!(!row[2].starts_with(|c: char| c.is_ascii_digit()), "{line}");
    }
    assert!(names.len() > 20);
}

#[test]
fn disasm_quotes_each_line_above_its_bytecode() {
    let dir = sample::folder();
    let listing = cartwright(&dir, &["disasm", "game.json"]).succeeds();
    let quote = "  ; game.json:16  {\"wait_frames\": 10}";
    let after = listing.lines().skip_while(|line| *line != quote).nth(1);
    assert!(after.is_some_and(|line| line.contains("wait")), "{listing}");
    assert!(listing.contains("launcher_fired"), "{listing}");
}

#[cfg(unix)]
#[test]
fn a_quote_in_a_name_leaves_every_record_of_the_dbg_whole() {
    let dir = sample::folder();
    let game = "say \"hi\"/game.json";
    sample::write(&dir, game, &sample::GAME.replace("art/", "../art/"));
    std::fs::copy(
        dir.path().join(game),
        dir.path().join("say \"hi\"/7\".json"),
    )
    .unwrap();
    for (folder, game) in [
        ("", game),
        ("say \"hi\"", "game.json"),
        ("say \"hi\"", "7\".json"),
    ] {
        let output = dir.path().join("out/12\".nes");
        cartwright(
            dir.path().join(folder),
            &["build", game, "-o", output.to_str().unwrap()],
        )
        .succeeds();
        let dbg = read_text(&dir, "out/12\".dbg");
        assert!(cc65_sys::DebugFile::parse(&dbg).is_ok());
        for line in dbg.lines().filter(|line| line.contains('"')) {
            assert_eq!(
                line.matches('"').count(),
                2 * line.matches("=\"").count(),
                "{line}"
            );
        }
        assert!(
            dbg.contains("\"12_.src/main.s\"") && dir.path().join("out/12_.src/main.s").exists()
        );
    }
}

#[test]
fn a_name_that_mesen_reserves_gets_an_underscore_there_alone() {
    let dir = sample::folder();
    sample::write(&dir, "game.json", &sample::GAME.replace("score", "Value"));
    cartwright(&dir, &["build", "game.json", "-o", "out/x.nes"]).succeeds();
    let dbg = cc65_sys::DebugFile::parse(&read_text(&dir, "out/x.dbg")).unwrap();
    for name in ["Value", "frame"] {
        let renamed = format!("{name}_");
        let (_, address) = mesen_label(&dir, |label, _| label == renamed);
        assert_eq!(dbg.value(&renamed), Some(address as u32));
        assert!(read_text(&dir, "out/x.nes.ram.nl").contains(&format!("#{name}#")));
    }
}

#[test]
fn fceux_cannot_write_its_old_labels_back_but_a_build_can() {
    let dir = built();
    sample::write(&dir, "game.json", &sample::GAME.replace("score", "points"));
    cartwright(&dir, &["build", "game.json", "-o", "out/x.nes"]).succeeds();
    assert!(read_text(&dir, "out/x.nes.ram.nl").contains("#points#"));
    for page in ["ram", "0", "1"] {
        let file = dir.path().join(format!("out/x.nes.{page}.nl"));
        assert!(file.metadata().unwrap().permissions().readonly());
    }
}
