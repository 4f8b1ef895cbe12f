//! The questions that the time-travel page and the failure report must answer, asked in Chromium.

use serde_json::{Value, json};
use tempfile::TempDir;

use super::{PAGE, frame, open};
use crate::both::write_png;
use crate::browser::Browser;
use crate::sample::{self, WHITE, write};
use crate::support::cartwright;

/// A star falls 2 pixels a frame past the right end of a wide basket, which is in front and moves
/// a pixel a frame. A far-off host draws a sign, and in frame 31 counts to 200.
const GAME: &str = r#"{"format": 1,
  "vars": {"count": {"type": "u8"}}, "tilesets": {"sign": {"image": "star.png"}},
  "kinds": {"basket": {"max": 1, "sprite": "basket.png", "never_flickers": true},
    "star": {"max": 1, "sprite": "star.png"}, "host": {"max": 40}},
  "scenes": [{"name": "s", "objects": [
    {"kind": "basket", "at": [100, 100], "actions": [{"loop": [
      {"add": {"place": "x", "value": 1}},
      {"wait_frames": 1}]}]},
    {"kind": "star", "at": [136, 80], "actions": [
      {"move_by": {"x": 0, "y": 80, "frames": 40}}, "despawn"]},
    {"kind": "host", "actions": [{"draw": {"tileset": "sign", "frame": 0, "at": [25, 25]}},
      {"wait_frames": 30}, {"repeat": {"times": 200, "actions": [
        {"set": {"place": {"var": "count"}, "value": {"add": [{"var": "count"}, {"random": 2}]}}}]}},
      {"repeat": {"times": 39, "actions": [{"spawn": {"kind": "host"}}, {"wait_frames": 2}]}}]}]}]}"#;

fn inspected(browser: &mut Browser) -> TempDir {
    let dir = tempfile::tempdir().unwrap();
    write(&dir, "game.json", GAME);
    // The basket is a U, so what is behind it shows through its middle.
    let is_rim = |x, y| !(2..30).contains(&x) || y >= 6;
    write_png(&dir.path().join("basket.png"), [32, 8], |x, y| {
        is_rim(x, y).then_some(WHITE)
    });
    write_png(&dir.path().join("star.png"), [8, 8], |x, y| {
        (x > 0 && y > 0).then_some(0x16)
    });
    cartwright(&dir, &["inspect", "game.json", "--frames", "160"]).succeeds();
    open(browser, &dir);
    dir
}

fn press_all(browser: &mut Browser, keys: &str) {
    keys.split(',').for_each(|key| browser.press(key));
}

fn click_pixel(browser: &mut Browser, x: u8, y: u8) -> (String, Value) {
    browser.click_at(
        "#picture",
        (f64::from(x) + 0.5) / 256.0,
        (f64::from(y) + 0.5) / 240.0,
    );
    let outline = browser.eval("byId('marker').hidden || byId('marker').dataset.box");
    (browser.text("#selected"), outline)
}

#[test]
#[ignore = "needs Chromium"]
fn a_click_chooses_what_is_drawn_under_it_in_chromium() {
    let Some(browser) = &mut Browser::start() else {
        return;
    };
    let _dir = inspected(browser);
    // The star's own position is nearer to this end of the basket than the basket's is.
    assert_eq!(
        click_pixel(browser, 131, 101),
        ("of #0 basket".into(), json!("100 100 32 8"))
    );
    // In frame 10 the basket spans 110 to 141, over the star at 136, 100.
    press_all(browser, "f,1,0,Enter");
    assert_eq!(
        click_pixel(browser, 138, 103),
        ("of #1 star".into(), json!("137 101 7 7"))
    );
    assert_eq!(click_pixel(browser, 141, 103).0, "of #0 basket");
    assert_eq!(
        click_pixel(browser, 203, 203),
        ("of #2 host".into(), json!("200 200 8 8"))
    );
    assert_eq!(click_pixel(browser, 20, 220), (String::new(), json!(true)));
    assert_eq!(
        browser.text("#busiest"),
        "Busiest scanline 100 has 5 sprites: #0 basket ×4, #1 star"
    );
}

#[test]
#[ignore = "needs Chromium"]
fn the_worst_frame_and_a_changed_value_name_their_lines_in_chromium() {
    let Some(browser) = &mut Browser::start() else {
        return;
    };
    let _dir = inspected(browser);
    browser.press("w");
    assert_eq!(frame(browser), 31);
    assert!(browser.text("#costs tr").ends_with("host"));
    assert!(
        browser
            .text("#costs tr:nth-child(2)")
            .contains(" game.json:13 ")
    );

    press_all(browser, "End,ArrowDown");
    let values = browser.text("#state");
    assert!(
        values.contains("#0.x 255 frame 155 by #0 basket game.json:7"),
        "{values}"
    );
    assert!(
        values.contains("frame 31 by #2 host game.json:13"),
        "{values}"
    );
    let actions = browser.text("#actions");
    assert!(
        actions.contains("next round: add x game.json:7"),
        "{actions}"
    );
    browser.eval("document.querySelector('#state [data-frame=\"31\"]').focus()");
    browser.press("Enter");
    assert_eq!(frame(browser), 31);
}

#[test]
#[ignore = "needs Chromium"]
fn an_object_is_followed_by_keyboard_and_kept_in_the_address_in_chromium() {
    let Some(browser) = &mut Browser::start() else {
        return;
    };
    let dir = inspected(browser);
    // The host spawns in frames 31, 33 and so on, and the star's only event is its end.
    press_all(browser, "ArrowDown,ArrowDown,n");
    assert_eq!(
        (frame(browser), browser.text("#selected")),
        (41, "of #1 star".into())
    );
    press_all(browser, "ArrowDown,p");
    assert_eq!(
        (frame(browser), browser.text("#selected")),
        (39, "of #2 host".into())
    );

    press_all(browser, "End,Escape,ArrowUp");
    browser.wait_until("location.hash == '#frame=160&object=41'");
    for (address, shown, chosen) in [
        ("#frame=160&object=41", 160, "of #41 host"),
        ("#12", 12, ""),
        ("#frame=x&object=y", 0, ""),
    ] {
        browser.open(&dir.path().join(format!("{PAGE}{address}")));
        browser.eval("ready.then(() => {})");
        assert_eq!(
            (frame(browser), browser.text("#selected")),
            (shown, chosen.into())
        );
        let row_is_in_view = "[...document.querySelectorAll('#objects .selected')].every(row => {
            const [own, pane] = [row, byId('object-list')].map(e => e.getBoundingClientRect());
            return own.top >= pane.top - 1 && own.bottom <= pane.bottom + 1 })";
        assert_eq!(browser.eval(row_is_in_view), true);
    }
}

#[test]
#[ignore = "needs Chromium"]
fn buttons_and_the_frame_box_keep_their_own_keys_in_chromium() {
    let Some(browser) = &mut Browser::start() else {
        return;
    };
    let _dir = inspected(browser);
    press_all(browser, "Tab,Tab,Tab,Tab, ");
    assert_eq!(browser.eval("document.activeElement.id"), "forward");
    assert_eq!((frame(browser), browser.text("#play")), (1, "Play".into()));

    press_all(browser, "f,w");
    assert_eq!(frame(browser), 31);
    press_all(browser, "Escape, ,f,7");
    browser.wait_until("byId('scrub').value > 40");
    assert_eq!(frame(browser), 7, "play overwrote what was typed");
    press_all(browser, "Enter,ArrowRight");
    assert_eq!((frame(browser), browser.text("#play")), (8, "Play".into()));
}

#[test]
#[ignore = "needs Chromium"]
fn everything_is_in_view_at_1280_by_600_in_chromium() {
    let Some(browser) = &mut Browser::start() else {
        return;
    };
    let _dir = inspected(browser);
    press_all(browser, "End,ArrowDown");
    let outside = "[...document.querySelectorAll('header *, canvas, .pane')].filter(e => {
        const box = e.getBoundingClientRect();
        return box.right > 1280 || box.bottom > 600 }).map(e => e.outerHTML.slice(0, 40))";
    assert_eq!(browser.eval(outside), json!([]));
    let page = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]";
    assert_eq!(browser.eval(page), json!([1280, 600]));
    assert_eq!(
        browser.eval("byId('actions').parentNode.clientHeight > 200"),
        true
    );
}

#[test]
#[ignore = "needs Chromium"]
fn the_report_rings_each_cluster_and_its_commands_work_in_chromium() {
    let Some(browser) = &mut Browser::start() else {
        return;
    };
    let dir = sample::folder();
    let scene = r#""name": "yard", "background": "sky.png","#;
    write(
        &dir,
        "game.json",
        &sample::GAME.replace(r#""name": "yard","#, scene),
    );
    let paint_sky = |stars: &[(_, _)]| {
        let colour = |x, y| Some(if stars.contains(&(x, y)) { WHITE } else { 0x0F });
        write_png(&dir.path().join("sky.png"), [256, 240], colour);
    };
    paint_sky(&[]);
    write(
        &dir,
        "emu-tests/win.rec",
        "listen quiet 2\nwait 2\ncapture early\nexpect score == 0",
    );
    cartwright(&dir, &["test", "game.json"]).fails(1);
    cartwright(&dir, &["accept", "game.json"]).succeeds();
    let goldens = dir.path().join("emu-tests/golden/win");
    paint_sky(&[(0, 0), (200, 30), (203, 32), (255, 239)]);
    let notes = std::fs::read_to_string(goldens.join("quiet.txt")).unwrap() + "pulse1 0 2 A4\n";
    std::fs::write(goldens.join("quiet.txt"), notes).unwrap();

    cartwright(&dir, &["test", "game.json"]).fails(1);
    browser.open(&dir.path().join("target/cartwright/report/index.html"));
    let mut all = |selector: &str, read: &str| {
        browser.eval(&format!(
            "[...document.querySelectorAll('{selector}')].map(e => {read})"
        ))
    };
    assert_eq!(
        all("h4", "e.innerText"),
        json!([
            "1: 1 pixel, at 0,0",
            "2: 2 pixels, within x 200..203, y 30..32",
            "3: 1 pixel, at 255,239"
        ])
    );
    assert_eq!(
        all(".row:not(.close) svg", "e.querySelectorAll('.ring').length"),
        json!([3, 3, 3])
    );
    // Each pixel of a close-up is at least 6 of the screen's.
    assert_eq!(
        all(".close use", "e.getBoundingClientRect().width / 256 >= 6"),
        json!(vec![true; 9])
    );
    assert_eq!(
        all("del", "e.innerText"),
        json!(["- only in the golden", "- pulse1 0 2 A4"])
    );
    let commands = all(".advice code", "e.innerText");
    assert_eq!(commands.as_array().unwrap().len(), 2);
    for command in commands.as_array().unwrap() {
        cartwright(
            &dir,
            &command
                .as_str()
                .unwrap()
                .split(' ')
                .skip(1)
                .collect::<Vec<_>>(),
        )
        .succeeds();
    }
    cartwright(&dir, &["test", "game.json"]).succeeds();
}

#[test]
#[ignore = "needs Chromium"]
fn a_saved_value_shows_what_the_cartridge_holds_in_chromium() {
    let Some(browser) = &mut Browser::start() else {
        return;
    };
    let dir = tempfile::tempdir().unwrap();
    let game = r#"{"format": 1, "vars": {"best": {"type": "u8", "saved": true}}, "kinds": {"k": {"max": 1}},
      "scenes": [{"name": "s", "objects": [{"kind": "k", "actions": [
        {"wait_frames": 1}, {"add": {"place": {"var": "best"}, "value": 5}},
        "save",
        {"wait_frames": 1}, {"add": {"place": {"var": "best"}, "value": 2}}]}]}]}"#;
    write(&dir, "game.json", game);
    write(&dir, "run.rec", "wait 3\npower\nwait 1");
    cartwright(&dir, &["inspect", "game.json", "-r", "run.rec"]).succeeds();
    open(browser, &dir);
    for shown in [
        "best 0 not saved yet",
        "best 5 saved: 5",
        "best 7 saved: 5",
        "best 5 saved: 5",
    ] {
        browser.press("ArrowRight");
        let values = browser.text("#state");
        assert!(values.contains(shown), "{values}");
    }
    browser.press("[");
    assert!(
        browser
            .text("#events")
            .starts_with("game saved by #0 k game.json:4")
    );
}

#[test]
#[ignore = "needs Chromium"]
fn a_world_shows_its_camera_and_its_map_in_chromium() {
    let Some(browser) = &mut Browser::start() else {
        return;
    };
    let dir = tempfile::tempdir().unwrap();
    let game = r#"{"format": 1, "kinds": {"star": {"max": 1, "sprite": "star.png"}},
      "scenes": [{"name": "s", "background": "wide.png", "objects": [{"kind": "star", "at": [2100, 100],
        "actions": [{"camera": {"x": 2000, "y": 0}}]}]}]}"#;
    write(&dir, "game.json", game);
    write_png(&dir.path().join("wide.png"), [2560, 240], |_, _| Some(0x0F));
    write_png(&dir.path().join("star.png"), [8, 8], |_, _| Some(WHITE));
    cartwright(&dir, &["inspect", "game.json", "--frames", "3"]).succeeds();
    open(browser, &dir);
    browser.press("End");
    assert_eq!(browser.text("#camera"), "of a 2560x240 world, from 2000, 0");
    assert_eq!(
        click_pixel(browser, 103, 103),
        ("of #0 star".into(), json!("100 100 8 8"))
    );
    let values = browser.text("#state");
    assert!(
        values.contains("world.camera 2000 0 [0] frame 1 by #0 star game.json:3"),
        "{values}"
    );
    assert_eq!(browser.eval("byId('map').clientWidth > 200"), true);
    // Three screens around the camera, so that the chosen star is marked at 256 + 100.
    let mark =
        "[byId('map').width, ...byId('map').getContext('2d').getImageData(356, 100, 1, 1).data]";
    assert_eq!(browser.eval(mark), json!([768, 0xff, 0xd1, 0x66, 0xff]));
}
