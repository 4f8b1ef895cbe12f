//! Runs the code of `docs/recipes.md`. Each file beside this one is a block of that page.

#[rustfmt::skip]
mod boss;
#[rustfmt::skip]
mod dialogue;
#[rustfmt::skip]
mod fan;
#[rustfmt::skip]
mod lines;

use crate::both::{Both, write_png};
use cartwright_script::{Buttons, GameBuilder};
use cartwright_sim::Simulator;
use tempfile::TempDir;

const BRICK: u8 = 0x16;

fn play(game: GameBuilder) -> Both {
    let folder = TempDir::new().unwrap();
    let file = |name: &str| folder.path().join(name);
    for (name, side) in [("ship.png", 8), ("bullet.png", 8), ("boss.png", 16)] {
        write_png(&file(name), [side, side], |x, y| (x != y).then_some(0x30));
    }
    write_png(&file("bricks.png"), [16, 8], |x, _| {
        (x >= 8).then_some(BRICK)
    });
    write_png(&file("font.png"), [240, 8], |x, y| {
        (y * 8 + x % 8 == x / 8).then_some(0x30)
    });
    Both::new(&game.build().with_base(folder.path()))
}

fn count(simulator: &Simulator, kind: &str) -> usize {
    simulator.objects_of(kind).unwrap().count()
}

fn press_a(both: &mut Both) {
    both.step([Buttons::A, Buttons::NONE]);
}

#[test]
fn the_page_has_each_recipe_as_it_is_run() {
    let page = include_str!("../../../../../docs/recipes.md").replace('\r', "");
    let blocks = page.split("```rust\n").skip(1);
    let blocks: Vec<&str> = blocks
        .map(|block| block.split("```").next().unwrap())
        .collect();
    let run = [
        include_str!("fan.rs"),
        include_str!("boss.rs"),
        include_str!("dialogue.rs"),
        include_str!("lines.rs"),
    ];
    assert_eq!(blocks, run.map(|source| source.replace('\r', "")));
}

#[test]
fn forty_aimed_bullets_a_fan_of_eleven_and_a_boss_never_lag() {
    let mut both = play(fan::aimed_fan());
    let (mut bullets, mut worst) = (Vec::new(), 0);
    for _ in 0..400 {
        bullets.push(count(both.run(1), "bullet"));
        assert_eq!(both.console.cost().lag_frames, 0);
        worst = worst.max(both.console.cost().busy_cycles);
    }
    println!("the worst frame takes {worst} cycles");
    assert_eq!(bullets[79..81], [40, 51]);
    assert!(both.simulator.var("hits").unwrap() > 40);
}

#[test]
fn a_boss_is_safe_until_the_parts_that_circle_it_are_shot() {
    let mut both = play(boss::boss_with_parts());
    // In frame 32 the boss has drifted 16 pixels, and the orbs are a quarter and three quarters of the way round.
    let simulator = both.run(32);
    let orbs: Vec<_> = simulator
        .objects_of("orb")
        .unwrap()
        .map(|orb| orb.position())
        .collect();
    assert_eq!(orbs, [[128, 96], [128, 32]]);
    let mut states = both.track(1500, |simulator| {
        let hp = simulator.object(0).map(|boss| boss.attr("hp").unwrap());
        (count(simulator, "orb"), hp)
    });
    states.dedup();
    let hurt = [3, 2, 1, 0].map(|hp| (0, Some(hp)));
    assert_eq!(
        states[states.len() - 5..],
        [&hurt[..], &[(0, None)]].concat()
    );
}

#[test]
fn a_dialogue_box_types_skips_turns_its_page_and_closes() {
    let mut both = play(dialogue::dialogue_box());
    let said = |both: &Both| {
        both.simulator
            .screen_text()
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
    };
    both.run(2 + 2 * 5);
    assert_eq!(said(&both), "WHO G");
    press_a(&mut both);
    both.run(5);
    assert_eq!(said(&both), "WHO GOES THERE?");
    press_a(&mut both);
    both.run(80);
    assert_eq!(both.simulator.text([6, 23], 20), "THE GATE IS OPEN.   ");
    press_a(&mut both);
    assert_eq!(said(&both), "");
}

#[test]
fn full_lines_are_cleared_and_the_rest_drop() {
    let mut cells = [[0; 10]; 20];
    (cells[17], cells[19]) = ([1; 10], [1; 10]);
    (cells[16][0], cells[18][9]) = (1, 1);
    let mut both = play(lines::line_clear(cells));
    both.run(4);
    press_a(&mut both);
    both.run(3);
    let picture = both.picture();
    let cells =
        (0..200).filter(|cell| picture.pixel(88 + cell % 10 * 8, 40 + cell / 10 * 8) == BRICK);
    assert_eq!(cells.collect::<Vec<_>>(), [180, 199]);
}
