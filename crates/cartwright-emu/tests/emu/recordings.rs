//! The recording format.

use cartwright_emu::Recording;
use cartwright_script::Buttons;

fn bits(text: &str) -> Vec<[u8; 2]> {
    Recording::parse(text)
        .unwrap()
        .pads()
        .map(|pads| pads.map(Buttons::bits))
        .collect()
}

fn first_pad(text: &str) -> Vec<u8> {
    bits(text).into_iter().map(|[first, _]| first).collect()
}

#[test]
fn presses_holds_and_waits_become_ticks() {
    assert_eq!(
        first_pad("press a x2\nwait 1\nhold up+b 2"),
        [0x80, 0, 0x80, 0, 0, 0x48, 0x48]
    );
    assert_eq!(
        first_pad("hold b+left\npress a\nrelease b\nwait 1\nrelease\nwait 1"),
        [0xC2, 0x42, 2, 0]
    );
    assert_eq!(bits("hold start+p2.right 1"), [[0x10, 1]]);
}

#[test]
fn repeats_nest() {
    assert_eq!(
        first_pad("repeat 2\n repeat 2\n  hold a 1\n end\n wait 1\nend"),
        [0x80, 0x80, 0, 0x80, 0x80, 0]
    );
}

#[test]
fn listening_takes_no_time_but_is_played_to_its_end() {
    let recording = Recording::parse("listen theme 9\nwait 2\ncapture early").unwrap();
    assert_eq!(recording.ticks(), 9);
    assert_eq!(recording.captures().collect::<Vec<_>>(), [("early", 2)]);
}

#[test]
fn line_endings_marks_blanks_and_case_change_nothing() {
    let plain = Recording::parse("wait 1\npress a+p2.b x2\ncapture title").unwrap();
    let typed = "\u{feff}\r\n  WAIT\t1  # why\r\n\r\nPress A+P2.B X2\r\nCapture Title\r\n";
    let file = tempfile::NamedTempFile::new().unwrap();
    for bytes in [
        typed.as_bytes().to_vec(),
        typed.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ] {
        std::fs::write(&file, bytes).unwrap();
        let typed = Recording::load(&file).unwrap();
        assert_eq!(typed.inputs(), plain.inputs());
        assert!(typed.captures().eq(plain.captures()));
    }
}

#[test]
fn the_builder_writes_what_it_was_given() {
    let mut state = 1u32;
    let pads: Vec<[Buttons; 2]> = (0..2000)
        .map(|_| {
            state = state.wrapping_mul(1664525).wrapping_add(1013904223);
            [
                [0, 0],
                [0, 0],
                [0, 0],
                [0x80, 0],
                [0x80, 0],
                [0x80, 0],
                [0xFF, 0x21],
                [0, 4],
            ][state as usize >> 29]
                .map(Buttons::from_bits)
        })
        .collect();
    let mut builder = Recording::builder();
    pads.iter().for_each(|&pads| _ = builder.tick(pads));
    let text = builder.finish().unwrap().to_string();
    assert!(Recording::parse(&text).unwrap().pads().eq(pads));
}

#[test]
fn a_mistake_is_named_with_its_line() {
    let mistakes = [
        "wait 1\n\npres a",
        "press strat",
        "press a 3",
        "press a + b",
        "wait -1",
        "wait 99999999999999999999999",
        "capture ../up",
        "capture one\ncapture ONE",
        "repeat 2\ncapture one\nend",
        "wait 1\nrepeat 2\nwait 1",
        "end",
        "repeat 2000000\nrepeat 2000000\nend\nend",
        "expect gold",
        "expect status > won",
        "expect foe[.hp == 1",
        "wait 1\nregion pal",
        "allow late-dna",
        "wait 1\nreset\ncapture after",
    ];
    let messages = mistakes.map(|text| Recording::parse(text).unwrap_err().to_string());
    insta::assert_snapshot!(messages.join("\n"), @r#"
    line 3: unknown command `pres`; did you mean `press`?
    line 1: unknown button `strat`; did you mean `start`?
    line 1: write `press` like `press a` or `press right x3`
    line 1: write `press` like `press a` or `press right x3`
    line 1: `-1` is not a whole number from 0 to 2000000
    line 1: `99999999999999999999999` is not a whole number from 0 to 2000000
    line 1: `../up` is not a name: use up to 64 of a-z, 0-9, `-` and `_`
    line 2: the name `one` is already used on line 1
    line 2: `one` is inside `repeat`, but has only one golden
    line 2: this `repeat` has no `end`
    line 1: `end` has no `repeat`
    line 3: too long: the limit is 2000000 ticks and 200000 checks
    line 1: write `expect` like `expect score >= 10`
    line 1: `won` is not a number, so compare it with == or !=
    line 1: write `expect` like `expect score >= 10`
    line 2: `region` is about the whole recording: put it first
    line 1: unknown check `late-dna`; did you mean `late-dma`?
    line 2: `reset` needs a tick after it: add `wait 1`
    "#);
}
