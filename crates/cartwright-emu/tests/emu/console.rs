//! The embedded emulator on plain ROMs.

use cartwright_emu::{Console, Error, Options, Picture};
use cartwright_script::Buttons;

use crate::roms::{play, refusal, rom, toy};

#[test]
fn both_pads_reach_the_rom() {
    let console = play(&toy(253), "wait 6\nhold a+left+right+p2.select+p2.down 1").unwrap();
    assert_eq!(console.ram()[0x11..0x13], [0x83, 0x24]);
}

#[test]
fn a_picture_holds_palette_indices_and_survives_png() {
    let picture = play(&toy(253), "wait 6\nhold right 20\nwait 1")
        .unwrap()
        .picture()
        .unwrap();
    let white = |x, y| (20..28).contains(&x) && (100..108).contains(&y);
    for (x, y) in (0..256).flat_map(|x| (0..240).map(move |y| (x, y))) {
        assert_eq!(
            picture.pixel(x, y),
            if white(x, y) { 0x30 } else { 0x11 },
            "at {x},{y}"
        );
    }
    assert_eq!(Picture::from_png(&picture.to_png()).unwrap(), picture);
    assert!(Picture::from_png(&picture.to_png()[..300]).is_err());
}

#[test]
fn busy_cycles_leave_out_the_wait_loop() {
    let mut console = play(&rom("", "", "lda #2\nsta $4014"), "wait 8").unwrap();
    let mut all = 0;
    console
        .step_with([Buttons::NONE; 2], |instruction| all += instruction.cycles)
        .unwrap();
    // Entry 7, lda 2, sta 4, DMA 513 or 514, rti 6, and the 3 of the interrupted jmp.
    assert!(
        (535..=536).contains(&console.cost().busy_cycles),
        "{:?}",
        console.cost()
    );
    assert_eq!(console.cost().lag_frames, 0);
    assert!(all.abs_diff(29_781) <= 3, "{all}");

    let never_idle = play(&rom("", ": inc $00\njmp :-", ""), "wait 8").unwrap();
    assert_eq!(never_idle.cost().lag_frames, 1);
}

#[test]
fn the_ninth_sprite_on_a_line_is_hidden() {
    let place_ten =
        "ldx #36\nlda #49\n: sta $0200,x\ndex\ndex\ndex\ndex\nbpl :-\nlda #57\nsta $0200";
    let console = play(&rom("", place_ten, "lda #2\nsta $4014"), "wait 8").unwrap();
    assert_eq!(
        console.sprites_per_line()[49..59],
        [0, 9, 9, 9, 9, 9, 9, 9, 9, 1]
    );
    assert_eq!(console.hidden_sprites(), [9]);
}

#[test]
fn the_seed_decides_power_on_ram() {
    let rom = rom("", "", "");
    let page = |seed| {
        Console::boot_plain(&rom, &Options::default().ram_seed(seed))
            .unwrap()
            .ram()[0x300..0x400]
            .to_vec()
    };
    assert_eq!((page(0), page(255)), (vec![0; 256], vec![255; 256]));
    assert_eq!(page(7), page(7));
    assert!(page(7).iter().zip(page(8)).filter(|(a, b)| *a != b).count() > 240);
}

#[test]
fn reset_starts_the_rom_again() {
    let console = play(
        &toy(253),
        "wait 6\nhold right 9\nreset\nwait 6\nhold right 2",
    )
    .unwrap();
    assert_eq!(console.ram()[0x13], 2);
}

#[test]
fn a_jammed_cpu_is_a_hang() {
    let jammed = play(&rom("", ".byte $02", ""), "allow all\nwait 8");
    assert!(matches!(jammed, Err(Error::Hang(message)) if message.contains("jams the CPU")));
}

#[test]
fn a_bad_rom_gets_a_clear_message() {
    let good = rom("", "", "");
    let with = |changes: &[(usize, u8)]| {
        let mut rom = good.clone();
        changes.iter().for_each(|&(at, value)| rom[at] = value);
        refusal(&rom)
    };
    let messages = [
        refusal(b""),
        refusal(&good[..9000]),
        with(&[(4, 0)]),
        with(&[(6, 0xE0), (7, 0xF8)]),
        with(&[(4, 0xFF), (9, 0x0F)]),
    ];
    insta::assert_snapshot!(messages.join("\n"), @r#"
    not a NES ROM: it does not start with an iNES header
    the ROM is cut short: its header promises 32784 bytes, and it has 9000
    the ROM is damaged: its header says that it holds no program
    the ROM uses mapper 254, which the embedded emulator does not support
    the ROM is cut short: its header promises 18446744073709551615 bytes, and it has 32784
    "#);
}
