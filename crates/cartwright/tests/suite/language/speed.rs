//! Fast-forward.

use super::{abc, add, game, hero, set};
use crate::both::Both;
use cartwright_emu::{Console, Suite};
use cartwright_script::prelude::*;
use cartwright_script::speed::fast_forward;
use cartwright_sim::Event;

/// Runs these frames on both sides, and gives the video frames that they took and those that lagged.
fn time(both: &mut Both, frames: u32) -> (u64, u32) {
    let (start, mut lag) = (both.console.video_frames(), 0);
    for _ in 0..frames {
        both.run(1);
        lag += both.console.cost().lag_frames;
    }
    (both.console.video_frames() - start, lag)
}

#[test]
fn an_idle_game_runs_as_many_frames_to_a_picture_as_it_asks_for() {
    let counting = every_frame_json(r#"{"fast_forward": {"var": "b"}}"#);
    for (asked, ticks) in [(-5, 1), (1, 1), (2, 2), (3, 3), (8, 8), (300, 8)] {
        let mut both = hero(&format!("{}, {counting}", set("b", &asked.to_string())));
        both.run(10);
        assert_eq!(both.simulator.events(), [Event::FastForward { ticks }]);
        assert_eq!(time(&mut both, 240), (240 / u64::from(ticks), 0));
        assert_eq!(abc(&both.simulator)[0], 250);
    }
}

fn every_frame_json(action: &str) -> String {
    super::every_frame(&format!("{}, {action}", add("a", "1")))
}

#[test]
fn a_busy_game_gains_what_it_has_time_for_and_loses_no_picture() {
    let toil = format!(
        r#"{{"repeat": {{"times": 20, "actions": [{}]}}}}"#,
        set(
            "c",
            r#"{"div": [{"mul": [{"random": 200}, 100]}, {"add": [{"random": 200}, 1]}]}"#
        )
    );
    let mut both = hero(&format!(
        r#"{{"fast_forward": 8}}, {}"#,
        every_frame_json(&toil)
    ));
    both.run(10);
    let (video_frames, lag) = time(&mut both, 240);
    assert!((240 / 8 + 1..240).contains(&video_frames), "{video_frames}");
    assert_eq!(lag, 0);
}

#[test]
fn normal_speed_returns_when_asked_for_and_with_a_new_scene() {
    for ending in [r#"{"fast_forward": 1}"#, r#"{"enter_scene": "calm"}"#] {
        let mut both = game(&format!(
            r#""scenes": [{{"name": "rush", "objects": [{{"kind": "hero", "actions": [
                {{"fast_forward": 4}}, {{"wait_frames": 42}}, {ending}]}}]}}, {{"name": "calm"}}]"#
        ));
        assert_eq!(time(&mut both, 50).1, 0);
        assert_eq!(time(&mut both, 20), (20, 0));
    }
}

/// A sprite that moves, and a count that is written in some frames and not in others.
fn scoreboard(ticks: u8) -> Game {
    let mut game = GameBuilder::new();
    let art = concat!(env!("CARGO_MANIFEST_DIR"), "/../../bench/games");
    let tiles = game.tileset("tiles", "tiles.png", (8, 8));
    let ball = game.kind("ball").image("ball.png").declare();
    let trail = when(
        (frame_number() % 5).eq(0),
        draw(tiles, 1, (frame_number() / 5, 4)),
    );
    let play = [fast_forward(ticks), every_frame([X.add(3), trail])];
    let scene = game.scene("main");
    game.define_scene(scene).place(ball, (8, 100), play);
    game.build().with_base(art)
}

#[test]
fn every_frame_has_the_picture_that_it_has_at_normal_speed() {
    assert_same_pictures([1, 4].map(scoreboard));
}

#[test]
fn a_fade_counts_frames_whether_or_not_they_are_seen() {
    for ticks in [2, 4, 8] {
        let mut games = [1, ticks].map(scoreboard);
        for game in &mut games {
            game.scenes[0].fade = true;
        }
        assert_same_pictures(games);
    }
}

/// For a game at normal speed, and the same one sped up.
fn assert_same_pictures(games: [Game; 2]) {
    let roms = games.map(|game| cartwright_compile::build(&game, &Default::default()).unwrap());
    let [mut slow, mut fast] = roms.each_ref().map(|rom| Console::boot(rom).unwrap());
    for frame in 1..=24 {
        let pads = [Buttons::NONE; 2];
        assert_eq!(slow.tick(pads).unwrap(), fast.tick(pads).unwrap());
        assert!(
            slow.picture().unwrap() == fast.picture().unwrap(),
            "frame {frame}"
        );
    }
    assert!(fast.video_frames() + 10 < slow.video_frames());
}

#[test]
fn a_recording_plays_on_a_core_too() {
    let folder = tempfile::tempdir().unwrap();
    Suite::new(&scoreboard(4), folder.path())
        .recording("rush", "wait 30\nexpect ball.x == 98".parse().unwrap())
        .report_folder(folder.path().join("report"))
        .lockstep(true)
        .nestopia()
        .assert();
}
