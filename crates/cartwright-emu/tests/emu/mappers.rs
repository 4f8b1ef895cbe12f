//! Mappers' power-on states, battery RAM and power cycles, on plain ROMs.

use cartwright_emu::{Check, Error, Recording};

use crate::roms::{Folder, play, rom};

const MMC3: u8 = 0x40;
const UNROM: u8 = 0x20;
const BATTERY: u8 = 0x02;
const SET_CHR: &str = "ldx #5\n: stx $8000\nstx $8001\ndex\nbpl :-\n";
const SET_MIRRORING: &str = "sta $A000\n";

/// The usual program on another board. It starts from the last 8 KB with `first`, as raw bytes.
fn on_board(flags: u8, first: &[u8], early: &str, main: &str) -> Vec<u8> {
    let small = rom(early, main, "");
    let mut bytes = [&small[..16], &[0; 0x4000], &small[16..]].concat();
    (bytes[4], bytes[6], bytes[8]) = (2, flags, 0);
    if flags & BATTERY != 0 {
        bytes[10] = 0x70;
    }
    let start = [first, &[0x4C, 0x00, 0xC0]].concat();
    bytes[16 + 0x7F00..][..start.len()].copy_from_slice(&start);
    bytes[16 + 0x7FFC..][..2].copy_from_slice(&[0x00, 0xFF]);
    bytes
}

fn mmc3(main: &str) -> Vec<u8> {
    let early = [SET_CHR, SET_MIRRORING].concat();
    on_board(MMC3 | BATTERY, &SET_MODE, &early, main)
}

/// `lda #0`, `sta $8000`.
const SET_MODE: [u8; 5] = [0xA9, 0x00, 0x8D, 0x00, 0x80];

#[track_caller]
fn relies_on(rom: &[u8], recording: &str, what: &str) {
    let Err(Error::Fault(fault)) = play(rom, recording) else {
        panic!("no check failed")
    };
    assert_eq!(fault.check, Check::MapperState, "{fault}");
    assert!(fault.message.contains(what), "{fault}");
}

#[test]
fn mmc3_must_be_set_up_before_each_part_of_it_is_used() {
    for seed in [0, 7, 8, 255] {
        let all =
            "lda #6\nsta $8000\nsta $8001\nlda $8000\nlda #$80\nsta $A001\nsta $6000\nsta $E000";
        play(&mmc3(all), &format!("ram {seed}\nwait 8"))
            .map(drop)
            .unwrap();
    }
    let early = [SET_CHR, SET_MIRRORING].concat();
    for (rom, what) in [
        (on_board(MMC3, &[], &early, ""), "the PRG mode"),
        (
            on_board(MMC3, &SET_MODE, SET_MIRRORING, ""),
            "a CHR bank register",
        ),
        (on_board(MMC3, &SET_MODE, SET_CHR, ""), "the mirroring"),
        (mmc3("lda $9FFF"), "PRG bank register 6"),
        (mmc3("lda $A000"), "PRG bank register 7"),
        (mmc3("lda $6000"), "being enabled"),
        (mmc3("lda #$C0\nsta $A001\nsta $7FFF"), "being writable"),
        (mmc3("cli"), "the IRQ"),
    ] {
        relies_on(&rom, "wait 8", what);
    }
    play(&mmc3("lda $A000"), "allow mapper-state\nwait 8")
        .map(drop)
        .unwrap();
}

#[test]
fn unrom_must_choose_a_bank_before_it_reads_one() {
    let choose = "lda #0\nsta banks\n";
    relies_on(
        &on_board(UNROM, &[], "", "lda $BFFF"),
        "wait 8",
        "the PRG bank",
    );
    play(&on_board(UNROM, &[], choose, "lda $BFFF"), "ram 7\nwait 8")
        .map(drop)
        .unwrap();
}

/// Counts its starts at $6000, and at $0300, which it never clears.
fn counter() -> Vec<u8> {
    mmc3("lda #$80\nsta $A001\ninc $6000\ninc $0300")
}

#[test]
fn a_power_cycle_keeps_only_the_battery_and_a_reset_keeps_ram_too() {
    let starts = |lines: &str| {
        let console = play(&counter(), &format!("allow unwritten-ram\nwait 8\n{lines}")).unwrap();
        (console.battery().unwrap()[0], console.ram()[0x300])
    };
    assert_eq!(starts(""), (1, 1));
    assert_eq!(starts("reset\nwait 8"), (2, 2));
    assert_eq!(starts("power\nwait 8\nPOWER\nwait 8"), (3, 1));
    assert!(
        play(&rom("", "", ""), "wait 8")
            .unwrap()
            .battery()
            .is_none()
    );
}

#[test]
fn a_recording_starts_from_a_battery_file_beside_it() {
    let folder = Folder::with(&[("late", "battery My Save.sav # level 9\nwait 8")]);
    let load = || Recording::load(folder.tests().join("late.rec"));
    let refusal = || folder.scrub(load().unwrap_err());
    assert!(
        refusal().contains("cannot read emu-tests/My Save.sav"),
        "{}",
        refusal()
    );
    let path = folder.tests().join("My Save.sav");
    std::fs::write(&path, [41; 100]).unwrap();
    assert!(refusal().contains("a file of 8192 bytes"), "{}", refusal());

    std::fs::write(&path, [41; 8192]).unwrap();
    let text = format!(
        "allow unwritten-ram\nbattery \"{}\"\nwait 8",
        path.display()
    );
    assert_eq!(
        load().unwrap().options().battery_contents(),
        Some(&[41; 8192][..])
    );
    assert_eq!(
        play(&counter(), &text).unwrap().battery().unwrap()[..2],
        [42, 41]
    );
    let refusal = play(&rom("", "", ""), &text)
        .map(drop)
        .unwrap_err()
        .to_string();
    assert!(refusal.contains("battery keeps 0"), "{refusal}");
    let idle = Recording::parse("wait 1\npower").unwrap_err().to_string();
    assert!(idle.contains("`power` needs a tick after it"), "{idle}");
}
