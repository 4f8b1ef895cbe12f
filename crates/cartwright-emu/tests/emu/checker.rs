//! Each hardware check, with a ROM that trips it and one that stays just within it.

use cartwright_emu::{Check, Error};

use crate::roms::{play, rom};

#[track_caller]
fn trips(check: Check, rom: &[u8], words: &str) {
    let Err(Error::Fault(fault)) = play(rom, "wait 8") else {
        panic!("no check failed")
    };
    assert_eq!(fault.check, check, "{fault}");
    assert!(fault.to_string().contains(words), "{fault}");
    play(rom, &format!("allow {}\nwait 8", check.name()))
        .map(drop)
        .unwrap();
}

#[track_caller]
fn passes(rom: &[u8]) {
    play(rom, "wait 8").map(drop).unwrap();
}

/// Code that takes `5 * rounds + 1` cycles, for up to 510 rounds.
fn burn(rounds: usize) -> String {
    [rounds / 2, rounds - rounds / 2]
        .map(|half| format!("ldx #{half}\n: dex\nbne :-\n"))
        .concat()
}

#[test]
fn a_ppu_write_must_fall_within_the_2273_cycles_of_vblank() {
    passes(&rom("", "", &(burn(446) + "sta $2007")));
    trips(
        Check::PpuWrite,
        &rom("", "", &(burn(456) + "sta $2007")),
        "$2007 on scanline 261",
    );
    trips(
        Check::PpuWrite,
        &rom("", "", "ldy #5\njsr delay\nsta $3FFF"),
        "$2007 on scanline 3",
    );
}

#[test]
fn pal_has_a_longer_vblank() {
    play(
        &rom("", "", "ldy #5\njsr delay\nsta $2007"),
        "region pal\nwait 8",
    )
    .map(drop)
    .unwrap();
}

#[test]
fn the_ppu_takes_writes_at_any_time_with_rendering_off() {
    passes(&rom(
        "",
        "lda #0\nsta $2001\nldy #5\njsr delay\nsta $2007",
        "",
    ));
}

#[test]
fn a_plain_rom_may_split_the_scroll() {
    passes(&rom("", "", "ldy #5\njsr delay\nsta $2005\nsta $2005"));
}

#[test]
fn the_ppu_must_have_warmed_up() {
    trips(
        Check::PpuWrite,
        &rom("lda #$3F\nsta $2006\nsta $2006", "", ""),
        "warmed up",
    );
}

#[test]
fn sprite_dma_must_end_within_vblank() {
    let dma_after = |rounds| rom("", "", &(burn(rounds) + "lda #2\nsta $4014"));
    passes(&dma_after(343));
    trips(Check::LateDma, &dma_after(353), "starts on scanline 256");
}

#[test]
fn ram_must_be_written_before_it_is_read() {
    passes(&rom("", "sta $0B00\nlda $0300", ""));
    for (code, address) in [
        ("lda $0300", "$0300"),
        ("ldx #2\ninc $02FF,x", "$0301"),
        ("lda #3\nsta $01\nldy #7\nlda ($00),y", "$0307"),
        ("jmp ($0400)", "$0400"),
        ("ldx #$80\ntxs\npla", "$0181"),
    ] {
        let Err(Error::Fault(fault)) = play(&rom("", code, ""), "wait 8") else {
            panic!("{code}")
        };
        assert_eq!(
            fault.message,
            format!("read of {address}, which nothing has written")
        );
    }
    trips(
        Check::UnwrittenRam,
        &rom("", "", "lda #3\nsta $4014"),
        "read of $0300",
    );
}

#[test]
fn the_dummy_read_of_an_indexed_store_is_not_a_read() {
    passes(&rom("", "ldx #$FF\nsta $0301,x", ""));
}

#[test]
fn the_stack_must_not_overflow_even_under_nmi() {
    trips(
        Check::StackOverflow,
        &rom("", ": pha\njmp :-", ""),
        "the stack ran out",
    );
    passes(&rom("", "ldx #3\ntxs", ""));
    trips(
        Check::StackOverflow,
        &rom("", "ldx #2\ntxs", ""),
        "the stack ran out",
    );
}

#[test]
fn a_bank_number_must_be_written_where_the_rom_holds_it() {
    passes(&rom("", "lda #1\nsta banks+1", ""));
    let conflict = rom("", "lda #1\nsta banks", "");
    trips(Check::BusConflict, &conflict, "which holds $00");
    let mut without_conflicts = conflict;
    without_conflicts[8] = 0x10;
    passes(&without_conflicts);
}

#[test]
fn exactly_151_opcodes_are_official() {
    trips(
        Check::UnofficialOpcode,
        &rom("", ".byte $A7, $00", ""),
        "opcode $A7",
    );
    let mut rom = rom("", "", "");
    let unofficial = (0..=255).filter(|&opcode| {
        rom[16] = opcode;
        matches!(play(&rom, "wait 1"), Err(Error::Fault(fault)) if fault.check == Check::UnofficialOpcode && fault.pc == 0xC000)
    });
    assert_eq!(unofficial.count(), 256 - 151);
}

#[test]
fn while_a_sample_plays_a_pad_or_the_ppu_must_be_read_twice() {
    let sample = "lda #$4F\nsta $4010\nsta $4013\nlda #$10\nsta $4015";
    let pad = "lda #1\nsta $4016\nlsr\nsta $4016\n.repeat 8\nlda $4016\n.endrepeat\n";
    let ppu =
        |low: u8| format!("lda #$23\nsta $2006\nlda #{low}\nsta $2006\nbit $2007\nlda $2007\n");
    let once = [
        (pad.to_owned(), "the pad at $4016 only once"),
        (pad.repeat(2) + "lda $4017", "the pad at $4017 only once"),
        (ppu(0xC0), "PPU memory at $23C0 only once"),
        (ppu(0xC0) + &ppu(0xC8), "PPU memory at $23C0 only once"),
    ];
    for (nmi, words) in once {
        passes(&rom("", "", &nmi));
        trips(Check::SampleConflict, &rom("", sample, &nmi), words);
    }
    passes(&rom("", sample, &(ppu(0xC0).repeat(2) + &pad.repeat(2))));
}
