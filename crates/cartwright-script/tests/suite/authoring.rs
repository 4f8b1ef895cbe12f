//! The Rust API: what handles mean, and the mistakes that the builder catches.

use crate::sample;
use cartwright_script::prelude::*;

struct Garden {
    game: GameBuilder,
    bird: Kind,
    fuel: Attr,
    bee: Kind,
    bee_fuel: Attr,
}

fn garden() -> Garden {
    let mut game = GameBuilder::new();
    let (bird, bee) = (game.kind("bird").declare(), game.kind("bee").declare());
    Garden {
        fuel: game.attr::<u8>(bird, "fuel", 0),
        bee_fuel: game.attr::<u8>(bee, "fuel", 0),
        game,
        bird,
        bee,
    }
}

impl Garden {
    fn bird_runs(&self, actions: impl Actions) -> Game {
        let mut game = self.game.clone();
        let sky = game.scene("sky");
        game.define_scene(sky).place(self.bird, (0, 0), actions);
        game.build()
    }
}

#[track_caller]
fn assert_refused(game: Game, line: u32, expected: &str) {
    let error = game.check().unwrap_err();
    assert!(error.to_string().contains(expected), "{error}");
    let place = error.place().unwrap();
    assert_eq!((&*place.file, place.line), (file!(), line), "{error}");
}

#[test]
fn the_whole_language_builds() {
    sample::game().check().unwrap();
}

#[test]
fn a_refused_action_is_shown_at_its_own_line() {
    let garden = garden();
    let (bad, line) = (garden.fuel.set(256), line!());
    let game = garden.bird_runs(every_frame(bad));
    assert_refused(game, line, "from 0 to 255, not 256");

    let (bad, line) = (forever(wait_frames(garden.fuel)), line!());
    assert_refused(garden.bird_runs(bad), line, "`.at_least(1)`");
}

#[test]
fn an_exported_game_keeps_its_rust_lines() {
    let garden = garden();
    let (bad, line) = (race([]), line!());
    let json = garden
        .bird_runs(spawn(garden.bee, bad))
        .into_json_with_sources();
    let game = Game::from_json(&json, "game.json", "").unwrap();
    assert_refused(game, line, "no children");
}

#[test]
fn an_attribute_of_another_kind_is_refused_though_the_name_matches() {
    let garden = garden();
    let (bad, line) = (garden.bee_fuel.add(1), line!());
    assert_refused(garden.bird_runs(bad), line, "is an attribute of `bee`");
}

#[test]
fn inside_a_search_its_kinds_attributes_are_the_candidates() {
    let garden = garden();
    let Garden {
        fuel,
        bee,
        bee_fuel,
        ..
    } = garden;
    assert_eq!(
        garden.bird_runs(for_each(bee, bee_fuel.set(fuel))),
        garden.bird_runs(for_each(bee, bee_fuel.of(candidate()).set(fuel))),
    );
}

#[test]
fn declarations_are_refused_at_their_lines() {
    let mut twice = garden();
    let (_, line) = (twice.game.kind("bee").declare(), line!());
    assert_refused(twice.bird_runs([]), line, "declared twice");

    let mut undefined = garden();
    let (_, line) = (undefined.game.script("sing"), line!());
    assert_refused(undefined.bird_runs([]), line, "has no actions");

    let mut off_key = garden();
    let (song, line) = (Song::new(120).pulse1("h4"), line!());
    off_key.game.music("dawn", song);
    assert_refused(off_key.bird_runs([]), line, "in the music `dawn`");
}

#[test]
fn an_iterator_of_lists_is_one_list() {
    let expected = sequence([seed(1), hide(), seed(2), hide()]);
    assert_eq!(sequence((1..=2).map(|n| [seed(n), hide()])), expected);
    assert_eq!(sequence((1..=2).flat_map(|n| [seed(n), hide()])), expected);
    let nested = [[seed(1), hide()], [seed(2), hide()]];
    assert_eq!(sequence(nested.into_iter()), expected);
}

#[test]
fn a_borrowed_condition_combines_like_an_owned_one() {
    let hit = &collided();
    assert_eq!(hit & X.lt(1), all([collided(), X.lt(1)]));
    assert_eq!(hit | X.lt(1), any([collided(), X.lt(1)]));
    assert_eq!(hit.to_value(), choose(hit, 1, 0));
}

#[test]
fn a_script_can_be_declared_and_defined_at_once() {
    let (mut once, mut twice) = (garden(), garden());
    let a = once.game.script_with("rest", wait_frames(3));
    let b = twice.game.script("rest");
    twice.game.define_script(b, wait_frames(3));
    assert_eq!(once.bird_runs(a.call(())), twice.bird_runs(b.call(())));
}

#[test]
fn collided_without_a_rule_that_reports_gets_a_warning() {
    let mut garden = garden();
    let (wait, line) = (wait_until(collided()), line!());
    garden.game.despawn_on_collision(garden.bird, garden.bee);
    let warnings = garden.bird_runs(&wait).check_for_warnings().unwrap();
    let [warning] = &warnings[..] else {
        panic!("{warnings:?}")
    };
    assert_eq!(warning.message(), "`collided` never holds for a `bird`");
    assert_eq!(warning.place().unwrap().line, line);

    garden.game.report_collisions(garden.bee, garden.bird);
    assert_eq!(garden.bird_runs(wait).check_for_warnings().unwrap(), []);
}
