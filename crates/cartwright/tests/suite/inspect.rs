//! The time-travel page. `.ci/run` picks the browser tests by the `in_chromium` in their names.

mod questions;

use cartwright::Project;
use cartwright::art::MESEN_PALETTE;
use cartwright::emu::Console;
use cartwright::script::Buttons;
use serde_json::json;

use crate::browser::Browser;
use crate::sample::{self, GAME};
use crate::support::cartwright;

const PAGE: &str = "target/inspect.html";

#[test]
fn the_page_is_one_file_that_refers_to_nothing() {
    let dir = sample::folder();
    let printed = cartwright(&dir, &["inspect", "game.json", "-r", "win"]).succeeds();
    assert!(printed.ends_with("inspect.html\n"), "{printed}");
    let page = sample::read_text(&dir, PAGE);
    assert!(page.starts_with("<!doctype html>"));
    for absent in [
        "://",
        " src=",
        " href=",
        "{{style}}",
        "{{data}}",
        "{{script}}",
        "launcher",
    ] {
        assert!(!page.contains(absent), "{absent}");
    }
}

fn open(browser: &mut Browser, dir: &tempfile::TempDir) {
    browser.open(&dir.path().join(PAGE));
    browser.eval("ready.then(() => {})");
    assert_eq!(browser.text("#notice"), "");
}

fn frame(browser: &mut Browser) -> u64 {
    browser
        .eval("Number(byId('frame').value)")
        .as_u64()
        .unwrap()
}

#[test]
#[ignore = "needs Chromium"]
fn travels_in_time_in_chromium() {
    let Some(browser) = &mut Browser::start() else {
        return;
    };
    let dir = sample::folder();
    cartwright(&dir, &["inspect", "game.json", "-r", "win"]).succeeds();
    open(browser, &dir);
    assert_eq!(browser.text("#title"), "game: win");

    browser.click("#forward");
    let events = browser.text("#events");
    assert!(
        events.starts_with("#2 spark spawned by #0 launcher game.json:10"),
        "{events}"
    );
    (0..3).for_each(|_| browser.press("ArrowRight"));
    browser.click("#back");
    assert!(browser.text("#objects").ends_with("#2 spark x 44 y 100"));
    assert!(
        browser
            .text("#objects")
            .starts_with("#0 launcher x 40 y 100 fired 1")
    );
    browser.click_at("#picture", 46.0 / 256.0, 101.0 / 240.0);
    let actions = browser.text("#actions");
    assert!(
        actions.starts_with("▶ move_to, 2 of 25 frames game.json:11 {\"move_to\""),
        "{actions}"
    );
    assert!(
        actions.ends_with("despawn game.json:13 \"despawn\""),
        "{actions}"
    );

    browser.click_at("#cycles", 27.5 / 42.0, 0.5);
    let events = browser.text("#events");
    assert!(
        events.starts_with("#2 spark despawned by #2 spark game.json:13"),
        "{events}"
    );
    assert!(
        events.contains("score 0 → 5 by #2 spark game.json:12"),
        "{events}"
    );
    assert!(
        browser
            .text("#state")
            .contains("score 5 frame 27 by #2 spark game.json:12")
    );
    assert_eq!(browser.text("#actions"), "It does not exist in this frame.");
    browser.press("[");
    assert!(
        browser
            .text("#events")
            .starts_with("spark dropped: its pool is full")
    );
    browser.click("#objects tr");
    assert!(
        browser
            .text("#actions")
            .contains("wait_frames, 1 of 10 frames")
    );

    browser.click("#most-sprites");
    assert_eq!(
        browser.text("#sprites-now"),
        "2 now; at worst 2, in frame 11"
    );
    browser.click("#worst");
    let budget = cartwright(&dir, &["budget", "game.json", "-r", "win", "--json"]).succeeds();
    let budget: serde_json::Value = serde_json::from_str(&budget).unwrap();
    assert_eq!(frame(browser), budget["run"]["cycles"]["worst_frame"]);
    browser.click_at("#scrub", 0.995, 0.5);
    assert!(browser.text("#state").contains("status won"));

    browser.press("Home");
    assert_eq!(frame(browser), 0);
    browser.click("#play");
    browser
        .eval("new Promise(r => setInterval(() => byId('play').innerText == 'Play' && r(), 50))");
    assert_eq!(frame(browser), 41);
}

#[test]
#[ignore = "needs Chromium"]
fn shows_the_emulators_own_pixels_in_chromium() {
    let Some(browser) = &mut Browser::start() else {
        return;
    };
    let dir = sample::folder();
    cartwright(&dir, &["inspect", "game.json", "--frames", "140"]).succeeds();
    open(browser, &dir);
    let project = Project::locate(dir.path().join("game.json")).unwrap();
    let mut console = Console::boot(&project.build().unwrap()).unwrap();
    let pictures: Vec<_> = (1..=140)
        .map(|_| {
            console.step([Buttons::NONE; 2]).unwrap();
            console.picture().unwrap()
        })
        .collect();
    assert_eq!(pictures[2].pixel(44, 100), sample::WHITE);
    // Backwards and forwards, on both sides of the page's keyframes.
    for frame in [140, 3, 128, 127, 63, 64, 65, 1] {
        let shown = browser.eval(&format!(
            "ready.then(page => (page.seek({frame}), \
             [...byId('picture').getContext('2d').getImageData(0, 0, 256, 240).data].filter((_, i) => i % 4 < 3)))"
        ));
        let indices = pictures[frame - 1].indices().iter();
        let expected: Vec<u8> = indices
            .flat_map(|&i| MESEN_PALETTE[usize::from(i)])
            .collect();
        assert!(shown == json!(expected), "frame {frame} differs");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn names_stay_text_in_chromium() {
    let Some(browser) = &mut Browser::start() else {
        return;
    };
    let dir = sample::folder();
    let name = "</script><b>&amp;";
    let game = GAME
        .replace("launcher", name)
        .replace("score", name)
        .replace("fired", name);
    sample::write(&dir, "<i>.json", &game);
    cartwright(&dir, &["inspect", "<i>.json", "--frames", "27"]).succeeds();
    open(browser, &dir);
    browser.press("End");
    browser.click("#objects tr");
    for panel in ["#objects", "#state", "#events", "#actions", "#selected"] {
        assert!(browser.text(panel).contains(name), "{panel}");
    }
    assert_eq!(browser.text("#title"), "<i>");
    assert_eq!(browser.eval("document.querySelectorAll('b, i').length"), 0);
}
