//! Goldens, pending files and reports, on plain ROMs.

use std::fs;

use cartwright_emu::{Outcome, Pending, Picture, Suite};

use crate::roms::{Folder, rom, toy};

const WALK: &str = "wait 6\nhold right 20\nwait 1\ncapture moved\nexpect ram[$13] == 20\nlisten beep 8\nwait 2\nhold a 3";

fn run(rom: &[u8], folder: &Folder) -> Outcome {
    Suite::plain(rom, folder.tests()).ci(false).run().unwrap()
}

fn blessed() -> Folder {
    let folder = Folder::with(&[("walk", WALK)]);
    run(&toy(253), &folder);
    folder.accept_all();
    folder
}

fn pending(folder: &Folder) -> Vec<String> {
    Pending::list(folder.tests())
        .unwrap()
        .iter()
        .map(Pending::name)
        .collect()
}

#[test]
fn new_goldens_fail_and_wait_until_accepted() {
    let (rom, folder) = (toy(253), Folder::with(&[("walk", WALK)]));
    let first = run(&rom, &folder);
    insta::assert_snapshot!(folder.scrub(&first), @r#"
    FAILED  walk (embedded)
      emu-tests/walk.rec:4, tick 27 on embedded
        frame `moved` has no golden
      emu-tests/walk.rec:6, tick 27 on embedded
        sound `beep` has no golden
    0 passed, 1 failed
    report: target/cartwright/report/index.html
    help: 2 pending; look, then keep what is right with `cartwright accept`
    "#);
    assert_eq!(pending(&folder), ["walk/beep.txt", "walk/moved.png"]);
    folder.accept_all();
    assert!(run(&rom, &folder).passed());
    assert!(!first.report.unwrap().exists(), "a stale report was left");
    // 1,789,773 / (16 * 254) is 440.4 Hz.
    let notes = fs::read_to_string(folder.golden("walk/beep.txt")).unwrap();
    assert_eq!(
        notes.lines().skip(1).collect::<Vec<_>>(),
        ["pulse1      2   3  A4    period 253  duty 2  volume 12"]
    );
}

#[test]
fn a_change_leaves_the_golden_and_its_undoing_clears_the_pending_file() {
    let folder = blessed();
    let golden = fs::read(folder.golden("walk/beep.txt")).unwrap();
    assert!(!run(&toy(225), &folder).passed());
    assert_eq!(pending(&folder), ["walk/beep.txt"]);
    assert_eq!(fs::read(folder.golden("walk/beep.txt")).unwrap(), golden);
    assert!(run(&toy(253), &folder).passed());
    assert!(pending(&folder).is_empty());
}

#[test]
fn a_changed_frame_writes_three_pictures_and_a_page_that_needs_none_of_them() {
    let folder = blessed();
    folder.record(
        "walk",
        &WALK
            .replace("right 20", "right 21")
            .replace("== 20", "== 21"),
    );
    let outcome = run(&toy(253), &folder);
    let messages: Vec<_> = outcome
        .failures()
        .map(|failure| failure.message.as_str())
        .collect();
    assert_eq!(
        messages,
        ["frame `moved` differs in 16 pixels, within x 20..28, y 100..107"]
    );
    let page = outcome.report.unwrap();
    let file =
        |role| fs::read(page.with_file_name(format!("walk.moved.embedded.{role}.png"))).unwrap();
    assert_eq!(
        Picture::from_png(&file("expected")).unwrap().pixel(20, 100),
        0x30
    );
    assert_eq!(
        Picture::from_png(&file("actual")).unwrap().pixel(20, 100),
        0x11
    );
    assert!(file("difference").starts_with(b"\x89PNG"));
    let html = fs::read_to_string(&page).unwrap();
    assert_eq!(
        (
            html.matches("<image ").count(),
            html.matches("href='data:").count()
        ),
        (3, 3)
    );
}

#[test]
fn ci_fails_on_a_missing_golden_and_writes_nothing_beside_it() {
    let folder = Folder::with(&[("walk", WALK)]);
    let outcome = Suite::plain(&toy(253), folder.tests())
        .ci(true)
        .run()
        .unwrap();
    assert_eq!(outcome.failures().count(), 2);
    assert!(outcome.report.is_some());
    assert!(!folder.golden("").exists());
}

#[test]
fn unused_goldens_are_reported_but_not_those_of_a_broken_recording() {
    let (rom, folder) = (toy(253), blessed());
    folder.record("walk", &WALK.replace("capture moved", ""));
    let outcome = run(&rom, &folder);
    assert!(outcome.passed());
    assert_eq!(outcome.unused, [folder.golden("walk/moved.png")]);
    folder.record("walk", "wiat 1");
    assert!(run(&rom, &folder).unused.is_empty());
}

#[test]
fn a_sound_golden_checked_out_with_crlf_still_matches() {
    let folder = blessed();
    let path = folder.golden("walk/beep.txt");
    fs::write(
        &path,
        fs::read_to_string(&path).unwrap().replace('\n', "\r\n"),
    )
    .unwrap();
    assert!(run(&toy(253), &folder).passed());
}

#[test]
fn a_damaged_golden_fails_and_can_be_replaced() {
    let (rom, folder) = (toy(253), blessed());
    fs::write(folder.golden("walk/moved.png"), "oops").unwrap();
    assert!(
        run(&rom, &folder)
            .to_string()
            .contains("moved.png: not a readable PNG")
    );
    folder.accept_all();
    assert!(run(&rom, &folder).passed());
}

#[test]
fn one_bad_recording_does_not_stop_the_others() {
    let folder = Folder::with(&[
        ("allowed", "allow unwritten-ram\nwait 8"),
        ("faulty", "wait 8"),
        ("named", "expect gold == 1"),
        ("slow", "long\nwait 8\ncapture end"),
        ("typo", "wait 1\n<script>"),
    ]);
    let outcome = run(&rom("", "lda $0300", ""), &folder);
    insta::assert_snapshot!(folder.scrub(&outcome), @r#"
    ok      allowed (embedded)
    FAILED  faulty (embedded)
      emu-tests/faulty.rec, tick 4 on embedded
        hardware check `unwritten-ram` failed at $C06D in video frame 3: read of $0300, which nothing has written
        help: if the ROM means to, start the recording with `allow unwritten-ram`
    FAILED  named (embedded)
      emu-tests/named.rec:1, tick 0 on embedded
        a plain ROM has no names; use an address, like `ram[$10]`
    skipped slow
    FAILED  typo
      emu-tests/typo.rec:2
        unknown command `<script>`; choose from wait, press, hold, release, repeat, end, reset, power, capture, listen, expect, long, region, ram, battery, allow
    note: slow: 1 of its checks need the embedded emulator, and wait for a full run
    1 passed, 3 failed, 1 skipped
    report: target/cartwright/report/index.html
    "#);
    let html = fs::read_to_string(outcome.report.unwrap()).unwrap();
    assert!(html.contains("&lt;script&gt;") && !html.contains("<script"));
}

#[test]
fn running_nothing_is_an_error() {
    let (rom, folder) = (toy(253), Folder::with(&[]));
    let error = |suite: Suite| suite.run().unwrap_err().to_string();
    assert!(error(Suite::plain(&rom, folder.tests())).starts_with("there are no recordings"));
    folder.record("walk", WALK);
    assert_eq!(
        error(Suite::plain(&rom, folder.tests()).only("wakl")),
        "there is no recording `wakl`; did you mean `walk`?"
    );
}

#[test]
fn an_empty_recording_fails() {
    let folder = Folder::with(&[("lost", "# only a comment\n")]);
    let outcome = Suite::plain(&toy(253), folder.tests()).run().unwrap();
    let messages: Vec<_> = outcome.failures().map(|failure| &failure.message).collect();
    assert_eq!(messages, ["the recording plays nothing and checks nothing"]);
}

#[test]
fn a_program_can_add_recordings_under_free_names() {
    let (folder, rom) = (Folder::with(&[("typed", "wait 1")]), toy(253));
    let run = |name| {
        let suite = Suite::plain(&rom, folder.tests()).ci(false);
        suite
            .recording(name, "wait 9\ncapture idle".parse().unwrap())
            .run()
    };
    assert!(!run("made").unwrap().passed());
    folder.accept_all();
    assert!(folder.golden("made/idle.png").exists());
    assert_eq!(
        run("made").unwrap().to_string(),
        "ok      typed (embedded)\nok      made (embedded)\n2 passed, 0 failed"
    );
    assert_eq!(
        run("typed").unwrap_err().to_string(),
        "two recordings are named `typed`"
    );
    assert!(
        run("../up")
            .unwrap_err()
            .to_string()
            .contains("is not a name")
    );
}

#[test]
fn a_damaged_pending_file_never_becomes_the_golden() {
    let (rom, folder) = (toy(253), blessed());
    for (golden, pending) in [
        ("moved.png", "moved.pending.png"),
        ("beep.txt", "beep.pending.txt"),
    ] {
        let [golden, pending] =
            [golden, pending].map(|name| folder.golden(&format!("walk/{name}")));
        let whole = fs::read(&golden).unwrap();
        for length in [0, whole.len() / 2 - 1, whole.len() - 1] {
            fs::write(&pending, &whole[..length]).unwrap();
            let error = Pending::list(folder.tests()).unwrap()[0]
                .check()
                .unwrap_err();
            assert!(error.to_string().contains("is damaged"), "{error}");
            assert!(Pending::list(folder.tests()).unwrap()[0].accept().is_err());
        }
        fs::remove_file(pending).unwrap();
    }
    assert!(run(&rom, &folder).passed());
}

#[test]
fn a_report_replaces_only_a_report() {
    let (rom, folder) = (toy(253), Folder::with(&[("walk", WALK)]));
    let site = folder.tests().join("site");
    let run = || {
        Suite::plain(&rom, folder.tests())
            .ci(false)
            .report_folder(&site)
            .run()
    };
    fs::create_dir(&site).unwrap();
    fs::write(site.join("sales.actual.txt"), "mine").unwrap();
    run().and_then(|_| run()).unwrap();
    fs::write(site.join("index.html"), "mine").unwrap();
    assert!(
        run()
            .unwrap_err()
            .to_string()
            .contains("would be overwritten")
    );
    for file in ["index.html", "sales.actual.txt"] {
        assert_eq!(fs::read(site.join(file)).unwrap(), b"mine");
    }
}
