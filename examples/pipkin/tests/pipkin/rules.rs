//! The rules, on the simulator.

use cartwright_script::Buttons;
use cartwright_sim::{Object, Simulator};

/// In the meadow, with the hero standing at 32, 160.
fn start() -> Simulator {
    let mut game = Simulator::new(&pipkin::game()).unwrap();
    hold(&mut game, Buttons::START, 1);
    game.run(2).unwrap();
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

#[test]
fn a_beetle_is_stamped_on_from_above_and_hurts_from_the_side() {
    for (above, hearts) in [(20, 3), (4, 2)] {
        let mut game = start();
        let [x, _] = game
            .objects_of("beetle")
            .unwrap()
            .next()
            .unwrap()
            .world_position();
        put(&mut game, [x, 164 - above]);
        game.run(12).unwrap();
        assert_eq!(var(&game, "hearts"), hearts);
    }
}

#[test]
fn a_fall_costs_a_life_and_the_next_starts_at_the_last_flag() {
    let mut game = start();
    put(&mut game, [69 * 16, 160]);
    put(&mut game, [64 * 16, 160]);
    game.run(200).unwrap();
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
        game.run(200).unwrap();
    }
    assert_eq!(game.scene(), "lost");
    game.restart();
    assert_eq!((var(&game, "best"), var(&game, "score")), (10, 0));
}
