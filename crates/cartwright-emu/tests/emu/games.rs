//! Built games, whose recordings count ticks and can name their state.

use std::fs;

use cartwright_compile::Rom;
use cartwright_emu::{Console, Movie, Options, Outcome, Recording, Suite};
use cartwright_script::{Buttons, Status};

use crate::range::{RED, Range, WHITE};
use crate::roms::Folder;

const ROUND: &str =
    "press start\nlisten tune 60\nhold right 5\ncapture aimed\npress a x2\nexpect target.hp == 4";
/// Moves through a scene load, lag, a win and a reset, with a capture just after each.
const TOUR: &str = "capture boot\nhold start 1\ncapture entered\nhold right\nwait 2\nhold b 1\ncapture lagged\n\
                    wait 1\ncapture after\npress a x4\nwait 9\ncapture won\nexpect status == won\nrelease\n\
                    reset\npress start\nhold right 3\ncapture again\nexpect shots == 0\nexpect gun.x == 43";

fn play(rom: &Rom, options: &Options, recording: &str) -> Console {
    let mut console = Console::boot_with(rom, options).unwrap();
    Recording::parse(recording)
        .unwrap()
        .inputs()
        .iter()
        .for_each(|&input| console.play(input).unwrap());
    console
}

fn run(range: &Range, folder: &Folder) -> Outcome {
    let (game, rom) = range.build();
    Suite::built(&game, &rom, folder.tests())
        .ci(false)
        .run()
        .unwrap()
}

/// The one failure, and the report, of a changed game against the goldens of the unchanged one.
fn failure_of(changed: Range) -> (String, String) {
    let folder = Folder::with(&[("round", ROUND)]);
    run(&Range::default(), &folder);
    folder.accept_all();
    assert!(run(&Range::default(), &folder).passed());
    let outcome = run(&changed, &folder);
    let [failure] = outcome.failures().collect::<Vec<_>>()[..] else {
        panic!("{outcome}")
    };
    (
        failure.message.clone(),
        fs::read_to_string(outcome.report.as_ref().unwrap()).unwrap(),
    )
}

#[test]
fn one_pixel_of_art_fails_a_test() {
    let (message, report) = failure_of(Range {
        dot: RED,
        ..Range::default()
    });
    assert_eq!(
        message,
        "frame `aimed` differs in 1 pixel, at 48,102: $30 became $16"
    );
    assert!(
        report.contains(&message)
            && report.contains("'36 90 25 25' role=img aria-label='difference, close up'")
    );
}

#[test]
fn one_point_of_damage_fails_a_test() {
    let (message, report) = failure_of(Range {
        damage: 4,
        ..Range::default()
    });
    assert_eq!(message, "expected target.hp == 4, but target.hp is 2");
    assert!(report.contains(&message) && report.contains("target at 200,100 hp=2"));
}

#[test]
fn one_note_fails_a_test() {
    let (message, report) = failure_of(Range {
        third_note: "a4",
        ..Range::default()
    });
    let changed: Vec<Vec<&str>> = message
        .lines()
        .skip(1)
        .map(|line| line.split_whitespace().collect())
        .collect();
    // An eighth note at 150 beats a minute is 12 frames.
    let summary: Vec<_> = changed
        .iter()
        .map(|words| [words[0], words[1], words[3], words[4]])
        .collect();
    assert_eq!(
        summary,
        [["-", "pulse1", "12", "E4"], ["+", "pulse1", "12", "A4"]],
        "{message}"
    );
    assert!(report.contains("<del>- pulse1") && report.contains("<ins>+ pulse1"));
}

#[test]
fn a_picture_shows_its_own_tick_through_lag() {
    let (_, rom) = Range::default().build();
    let mut console = play(&rom, &Options::default(), "hold start 1");
    assert!(
        console.cost().loaded && console.cost().lag_frames == 0,
        "{:?}",
        console.cost()
    );
    console.step([Buttons::NONE; 2]).unwrap();
    for (x, pad) in (41..).zip([Buttons::NONE, Buttons::B, Buttons::NONE, Buttons::B]) {
        console.step([Buttons::RIGHT | pad, Buttons::NONE]).unwrap();
        let (picture, cost) = (console.picture().unwrap(), console.cost());
        assert_eq!(
            [x - 1, x, x + 7, x + 8].map(|x| picture.pixel(x, 107)),
            [0x0F, WHITE, RED, 0x0F]
        );
        assert_eq!(cost.lag_frames, cost.busy_cycles / 29_781, "{cost:?}");
        assert_eq!(cost.lag_frames > 0, pad == Buttons::B, "{cost:?}");
    }
}

#[test]
fn skipping_idle_scanlines_changes_nothing() {
    let (_, rom) = Range::default().build();
    let boot = |run_idle| Console::boot_with(&rom, &Options::default().run_idle(run_idle)).unwrap();
    let (mut quick, mut exact) = (boot(false), boot(true));
    for &input in Recording::parse(TOUR).unwrap().inputs() {
        quick.play(input).unwrap();
        exact.play(input).unwrap();
        assert_eq!(quick.snapshot(), exact.snapshot());
        assert_eq!(quick.apu_writes(), exact.apu_writes());
        assert_eq!(quick.picture().unwrap(), exact.picture().unwrap());
        let (quick, exact) = (quick.cost(), exact.cost());
        assert_eq!(
            (quick.video_frames, quick.lag_frames),
            (exact.video_frames, exact.lag_frames)
        );
        // An NMI can land on any instruction of the wait loop.
        assert!(
            quick.busy_cycles.abs_diff(exact.busy_cycles) <= 10 * exact.video_frames,
            "{quick:?} {exact:?}"
        );
    }
}

#[test]
fn a_stopped_game_keeps_its_state_while_time_passes() {
    let (_, rom) = Range::default().build();
    let mut console = play(&rom, &Options::default(), "press start\npress a x3");
    assert!(!console.stopped());
    let last = console.tick([Buttons::A, Buttons::NONE]).unwrap();
    assert!(last.status == Status::Won && console.stopped());
    let (frames, picture) = (console.video_frames(), console.picture().unwrap());
    (0..5).for_each(|_| assert_eq!(console.tick([Buttons::RIGHT; 2]).unwrap(), last));
    assert_eq!(
        (console.video_frames(), console.picture().unwrap()),
        (frames + 5, picture)
    );
}

#[test]
fn frames_and_state_are_the_same_from_any_ram_on_pal_and_on_a_core() {
    let (game, rom) = Range::default().build();
    let folder = Folder::with(&[("tour", TOUR)]);
    let suite = || Suite::built(&game, &rom, folder.tests()).lockstep(true);
    suite().ci(false).run().unwrap();
    folder.accept_all();
    for setting in ["ram 0", "ram 255", "ram 1", "region pal\nram 2"] {
        folder.record("tour", &format!("{setting}\n{TOUR}"));
        suite().nestopia().assert();
    }
}

#[test]
fn expectations_name_any_part_of_the_game() {
    let holding = [
        "shots == 1",
        "Shots>=1",
        "shots != 0",
        "shots < 2",
        "status != lost",
        "SCENE == Field",
        "frame == 4",
        "count(usher) == 0",
        "count(target) == 1",
        "target[0].hp <= 7",
        "gun.y == $64",
        "marks[1] == 8",
        "aim != none",
        "dropped_spawns == 0",
    ];
    let failing = [
        "shots > 1",
        "shot == 1",
        "shots == many",
        "status == won",
        "scene == feild",
        "count(dragon) == 0",
        "target[1].hp == 7",
        "gun.hp == 1",
        "marks[3] == 7",
        "aim == none",
    ];
    let lines: String = holding
        .iter()
        .chain(&failing)
        .map(|claim| format!("expect {claim}\n"))
        .collect();
    let folder = Folder::with(&[("names", &format!("press start\npress a\n{lines}"))]);
    let outcome = run(&Range::default(), &folder);
    let messages: Vec<&str> = outcome
        .failures()
        .map(|failure| failure.message.as_str())
        .collect();
    assert_eq!(messages.len(), failing.len());
    insta::assert_snapshot!(messages.join("\n"), @r"
    expected shots > 1, but shots is 1
    unknown name `shot`; did you mean `shots`?
    `shots` is a number, and `many` is not
    expected status == won, but status is playing
    unknown value `feild`; did you mean `field`?
    unknown kind `dragon`; choose from usher, gun, target
    expected target[1].hp == 7, but count(target) is 1
    unknown attribute `hp`; choose from x, y, id
    `marks[3]` is out of range
    expected aim == none, but aim is 2
    ");
}

#[test]
fn a_long_recording_meets_the_embedded_emulator_only_in_a_full_run() {
    let (game, rom) = Range::default().build();
    let folder = Folder::with(&[("round", &format!("long\n{ROUND}\nexpect shots == 3"))]);
    for (full, engine, unchecked, failures) in
        [(false, "simulator", 2, 1), (true, "embedded", 0, 3)]
    {
        let outcome = Suite::built(&game, &rom, folder.tests())
            .full(full)
            .run()
            .unwrap();
        let test = &outcome.tests[0];
        assert_eq!(
            (test.engines.join(","), test.unchecked, test.failures.len()),
            (engine.into(), unchecked, failures)
        );
    }
}

#[test]
fn lockstep_names_the_first_difference() {
    let (game, _) = Range::default().build();
    let (_, other_rom) = Range {
        damage: 4,
        ..Range::default()
    }
    .build();
    let folder = Folder::with(&[("shot", "press start\npress a")]);
    let outcome = Suite::built(&game, &other_rom, folder.tests())
        .lockstep(true)
        .run()
        .unwrap();
    assert_eq!(
        outcome.failures().next().unwrap().message,
        "the ROM and the simulator differ in frame 3:\n\
         objects[1](target).attrs.hp is 6 on the ROM and 7 on the simulator"
    );
}

#[test]
fn a_game_that_hangs_fails_its_test() {
    let outcome = run(
        &Range::default(),
        &Folder::with(&[("stuck", "press start\npress select")]),
    );
    let failure = outcome.failures().next().unwrap();
    assert!(
        failure.tick == Some(3) && failure.message.starts_with("the ROM hangs"),
        "{outcome}"
    );
}

#[test]
fn a_movies_frames_become_ticks() {
    let (_, rom) = Range::default().build();
    let runs = [
        ("........", 20),
        ("....T...", 1),
        ("........", 60),
        ("R.......", 10),
        ("R.....B.", 50),
        (".......A", 9),
    ];
    let frames = runs
        .iter()
        .map(|(pad, count)| format!("|0|{pad}|||\n").repeat(*count));
    let movie =
        Movie::parse(format!("version 3\n{}", frames.collect::<String>()).as_bytes()).unwrap();
    let by_ticks = play(
        &rom,
        &Options::default(),
        &movie.recording(&rom).unwrap().to_string(),
    );
    let by_frames =
        crate::roms::play(rom.bytes(), &movie.plain_recording().unwrap().to_string()).unwrap();

    let (ticked, framed) = (
        by_ticks.snapshot().unwrap(),
        rom.reader().read(by_frames.ram()),
    );
    assert_eq!((ticked.frame, &ticked.state), (framed.frame, &framed.state));
    assert_eq!(
        (ticked.state["shots"], ticked.objects[0].x),
        (1, framed.objects[0].x)
    );
    assert!(
        (70..100).contains(&ticked.objects[0].x),
        "the lag should cost some of the 60 steps"
    );
}
