//! The rules, on the simulator.

use cartwright_script::Buttons;
use cartwright_sim::{Object, Simulator};

const COIN: u8 = 3;
const CRATE: u8 = 4;
const BRICK: u8 = 6;

/// In the meadow, with the hero standing at 32, 160.
fn start() -> Simulator {
    let mut game = Simulator::new(&pipkin::game()).unwrap();
    hold(&mut game, Buttons::START, 1);
    game.run(73).unwrap();
    game
}

fn hero(game: &Simulator) -> Object<'_> {
    game.var_target("player").unwrap().unwrap()
}

/// Gives the hero's position after each frame.
fn hold(game: &mut Simulator, buttons: Buttons, frames: usize) -> Vec<[u16; 2]> {
    let frame = |_| {
        game.step([buttons, Buttons::NONE]).unwrap();
        game.var_target("player")
            .unwrap()
            .map(Object::world_position)
    };
    (0..frames).filter_map(frame).collect()
}

fn put(game: &mut Simulator, at: [u16; 2]) {
    game.set_world_position(hero(game).id(), at).unwrap();
    // One frame moves the camera, and the next wakes what is near.
    game.run(2).unwrap();
}

fn var(game: &Simulator, name: &str) -> i32 {
    game.var(name).unwrap()
}

#[test]
fn the_hero_gathers_speed_and_runs_faster_with_b() {
    let mut game = start();
    let mut speed_after = |buttons, frames| {
        hold(&mut game, buttons, frames);
        hero(&game).attr("vx").unwrap()
    };
    assert_eq!(speed_after(Buttons::RIGHT, 2), 52);
    assert_eq!(speed_after(Buttons::RIGHT, 20), 416);
    assert_eq!(speed_after(Buttons::RIGHT | Buttons::B, 20), 640);
    assert_eq!(speed_after(Buttons::NONE, 30), 0);
}

#[test]
fn a_tap_clears_one_cell_and_a_hold_four() {
    let cells = |frames_held| {
        let mut game = start();
        let path = [
            hold(&mut game, Buttons::A, frames_held),
            hold(&mut game, Buttons::NONE, 30),
        ];
        (160 - path.concat().iter().map(|at| at[1]).min().unwrap()) / 16
    };
    assert_eq!([1, 40].map(cells), [1, 4]);
}

#[test]
fn a_coin_is_taken_a_crate_pays_once_and_a_brick_breaks() {
    let mut game = start();
    put(&mut game, [98, 144]);
    assert_eq!((var(&game, "score"), game.cell_at([96, 144])), (10, 0));
    for (x, points) in [(210, 50), (210, 0), (194, 5)] {
        let before = var(&game, "score");
        put(&mut game, [x, 160]);
        hold(&mut game, Buttons::A, 16);
        hold(&mut game, Buttons::NONE, 1);
        assert_eq!(var(&game, "score") - before, points);
    }
}

fn first<'a>(game: &'a Simulator, kind: &str) -> Object<'a> {
    game.objects_of(kind).unwrap().next().unwrap()
}

fn outcome(game: &Simulator) -> (i32, i32) {
    (var(game, "hearts"), var(game, "score"))
}

#[test]
fn a_beetle_is_stamped_on_from_above_and_hurts_from_the_side() {
    for (above, frames, expected) in [(20, 12, (3, 20)), (4, 3, (2, 0))] {
        let mut game = start();
        let [x, _] = first(&game, "beetle").world_position();
        put(&mut game, [x, 164 - above]);
        game.run(frames).unwrap();
        assert_eq!(outcome(&game), expected);
    }
}

#[test]
fn a_fall_from_any_height_is_a_stamp() {
    for above in 17..60 {
        let mut game = start();
        let [x, _] = first(&game, "beetle").world_position();
        put(&mut game, [x - 6, 164 - above]);
        game.run(30).unwrap();
        assert_eq!(outcome(&game), (3, 20), "from {above} pixels up");
    }
}

#[test]
fn a_hero_who_is_knocked_up_does_not_stamp_as_it_comes_down() {
    let mut game = start();
    let [x, _] = first(&game, "beetle").world_position();
    put(&mut game, [x, 160]);
    game.run(1).unwrap();
    assert_eq!(hero(&game).attr("is_reeling"), Ok(1));
    while hero(&game).attr("is_reeling") == Ok(1) {
        let over = [
            first(&game, "beetle").world_position()[0],
            hero(&game).world_position()[1],
        ];
        game.set_world_position(hero(&game).id(), over).unwrap();
        game.run(1).unwrap();
    }
    game.run(5).unwrap();
    assert_eq!(outcome(&game), (2, 0));
}

#[test]
fn a_touch_knocks_the_hero_away_from_the_enemy() {
    for (offset, vx) in [(-8, -360), (8, 360)] {
        let mut game = start();
        let [x, _] = first(&game, "beetle").world_position();
        put(&mut game, [x.wrapping_add_signed(offset), 160]);
        game.run(1).unwrap();
        assert_eq!(hero(&game).attr("vx"), Ok(vx));
    }
}

#[test]
fn a_spring_throws_the_hero_seven_cells_from_its_very_edge() {
    let mut game = start();
    put(&mut game, [73 * 16 - 11, 140]);
    let path = hold(&mut game, Buttons::NONE, 60);
    assert_eq!((144 - path.iter().map(|at| at[1]).min().unwrap()) / 16, 7);
}

#[test]
fn start_stops_the_hero_and_the_enemies_until_it_is_pressed_again() {
    let mut game = start();
    let places = |game: &Simulator| Vec::from_iter(game.objects().map(Object::world_position));
    hold(&mut game, Buttons::START, 1);
    let paused = places(&game);
    hold(&mut game, Buttons::RIGHT, 20);
    assert_eq!(places(&game), paused);
    hold(&mut game, Buttons::START, 1);
    assert!(hold(&mut game, Buttons::RIGHT, 20)[19][0] > 32);
}

#[test]
fn every_1500_points_earn_a_life() {
    let mut game = start();
    for (score, lives) in [(1499, 4), (1500, 5), (2999, 5), (3000, 6)] {
        game.set_var("score", score).unwrap();
        game.run(4).unwrap();
        assert_eq!(var(&game, "lives"), lives);
    }
}

/// A change that found the list full would leave a coin to be taken for ever.
#[test]
fn every_coin_crate_and_brick_of_a_level_can_be_changed() {
    for (level, name) in (0..).zip(["meadow", "hollow", "canopy"]) {
        let mut game = Simulator::new(&pipkin::game()).unwrap();
        hold(&mut game, Buttons::START, 1);
        game.set_var("level", level).unwrap();
        game.run(80).unwrap();
        assert_eq!(game.scene(), name);
        let cells = (0..160).flat_map(|x| (0..40).map(move |y| [16 * x, 16 * y]));
        let loose = cells.filter(|&at| [COIN, CRATE, BRICK].contains(&game.cell_at(at)));
        let arena_wall = if name == "canopy" { 9 } else { 0 };
        assert!((20..=64).contains(&(loose.count() + arena_wall)), "{name}");
    }
}

/// It never runs or turns back, and leaps only at what is just ahead.
#[test]
fn a_beginner_gets_through_the_meadow() {
    let mut game = start();
    while game.scene() == "meadow" && game.frame() < 4000 {
        let [x, y] = hero(&game).world_position();
        let is_firm = |at| ![0, COIN].contains(&game.cell_at(at));
        let is_ahead = |it: Object| {
            let [other_x, other_y] = it.world_position();
            ["beetle", "burr"].contains(&it.kind())
                && (x..x + 40).contains(&other_x)
                && other_y.abs_diff(y) < 16
        };
        let is_threatened =
            is_firm([x + 24, y + 8]) || !is_firm([x + 10, y + 16]) || game.objects().any(is_ahead);
        if hero(&game).attr("touching").unwrap() & 8 != 0 && is_threatened {
            hold(&mut game, Buttons::RIGHT | Buttons::A, 24);
        }
        hold(&mut game, Buttons::RIGHT, 1);
    }
    assert_eq!(
        (var(&game, "level"), var(&game, "lives")),
        (1, 4),
        "at frame {}",
        game.frame()
    );
}

#[test]
fn a_fall_costs_a_life_and_the_next_starts_at_the_last_flag() {
    let mut game = start();
    put(&mut game, [69 * 16, 160]);
    put(&mut game, [64 * 16, 160]);
    game.run(220).unwrap();
    assert_eq!(
        (var(&game, "lives"), hero(&game).world_position()),
        (3, [69 * 16, 160])
    );
}

#[test]
fn the_best_score_outlasts_the_power() {
    let mut game = start();
    put(&mut game, [98, 144]);
    while game.scene() == "meadow" {
        put(&mut game, [64 * 16, 160]);
        game.run(220).unwrap();
    }
    assert_eq!(game.scene(), "lost");
    game.restart();
    assert_eq!((var(&game, "best"), var(&game, "score")), (10, 0));
}
