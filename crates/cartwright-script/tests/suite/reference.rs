//! Holds the manual's reference pages to the code.

use crate::support::{checked, file};
use cartwright_script::aiming::*;
use cartwright_script::cartridge::{erase_save, has_save, save};
use cartwright_script::prelude::*;
use cartwright_script::sound::{pause_music, resume_music};
use cartwright_script::speed::fast_forward;
use cartwright_script::world::*;
use std::collections::HashMap;

fn page(name: &str) -> String {
    std::fs::read_to_string(format!("{}/../../docs/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// The words that the reader offers in place of `qqqqqqqqqq`, if it offers any.
fn choices(action: &str) -> Vec<String> {
    let said = checked(&file(action, "")).unwrap_err().to_string();
    let listed = said.split_once("expected one of").unwrap_or_default().1;
    listed
        .split('`')
        .skip(1)
        .step_by(2)
        .map(String::from)
        .collect()
}

/// Each group of words, by its heading in `rust.md`, with an action that has `#` where one of them goes.
const GROUPS: [(&str, &str); 3] = [
    ("Actions", "#"),
    ("Values", r#"{"seed": #}"#),
    ("Conditions", r#"{"wait_until": #}"#),
];

fn words(context: &str) -> Vec<String> {
    let words = choices(&context.replace('#', r#""qqqqqqqqqq""#));
    assert!(words.len() > 10);
    words
}

#[test]
fn the_action_reference_has_every_word_with_its_fields() {
    let page = page("actions.md");
    // These are described once, for all the words that take them.
    let shared = [
        "place", "kind", "within", "where", "grid", "at", "buttons", "pad",
    ];
    for (_, context) in GROUPS {
        for word in words(context) {
            let mentions = |line: &&str| {
                line.contains(&format!("\"{word}\"")) || line.contains(&format!("`{word}`"))
            };
            let lines: String = page.lines().filter(mentions).collect();
            assert!(!lines.is_empty(), "`{word}` is missing");
            let stray = format!(r#"{{"{word}": {{"qqqqqqqqqq": 0, "zzzzzzzzzz": 0}}}}"#);
            for field in choices(&context.replace('#', &stray)) {
                let text = if shared.contains(&&*field) {
                    &page
                } else {
                    &lines
                };
                assert!(
                    text.contains(&format!("\"{field}\"")),
                    "`{word}` lacks `{field}`"
                );
            }
        }
    }
}

fn without_spaces(text: &str) -> String {
    text.replace('\\', "").split_whitespace().collect()
}

#[test]
fn the_rust_page_has_every_word_and_its_examples_make_that_word() {
    let examples = examples();
    let page = page("rust.md");
    for (heading, context) in GROUPS {
        let section = page
            .split("\n## ")
            .find(|section| section.starts_with(heading))
            .unwrap();
        // `rotate` is only another spelling of `tween`.
        for word in words(context).iter().filter(|word| *word != "rotate") {
            let row = section
                .lines()
                .find(|line| line.starts_with(&format!("| `{word}` |")));
            for code in row.expect(word).split('`').skip(3).step_by(2) {
                let json = examples.get(&without_spaces(code)).expect(code);
                assert!(json.contains(&format!("\"{word}\"")), "{code} makes {json}");
            }
        }
    }
}

/// The JSON that each example makes. All of them pass the check.
fn examples() -> HashMap<String, String> {
    let mut game = GameBuilder::new();
    let (bird, bee) = (game.kind("bird").declare(), game.kind("bee").declare());
    let [hp, angle, speed, distance] =
        ["hp", "angle", "speed", "distance"].map(|name| game.attr::<u8>(bird, name, 0));
    let (honey, prey) = (
        game.attr::<u8>(bee, "honey", 0),
        game.ref_attr(bird, "prey", bee),
    );
    let (score, wind) = (game.state::<u16>("score", 0), game.var::<i8>("wind", 0));
    let (deck, costs) = (game.array::<u8>("deck", 4, 0), game.table("costs", [1, 2]));
    let (route, map) = (game.path("route", [(0, 0)]), game.grid("map", 2, 2));
    let wings = game.sheet("wings", "wings.png").frame(8, 8).declare();
    let tiles = game.tileset("tiles", "tiles.png", (8, 8));
    let font = game.font("font", "font.png", " 0123456789HI");
    let flap = game
        .sheet("flap", "flap.png")
        .frame(8, 8)
        .animation(2, 4)
        .declare();
    let talk = game
        .strings("talk", font, (2, 1))
        .pages(["HI", "1"])
        .declare();
    game.report_collisions(bird, bee);
    let theme = game.music("theme", Song::new(120).pulse1("c4:1"));
    let buzz = game.sound("buzz", Sound::new().pulse1("c4"));
    let sky = game.scene("sky");
    let coin = game.cell("coin");
    game.body(bird, PIXEL);
    let rob = game.script("rob");
    game.ref_arg(rob, "victim", bee);
    game.arg::<u8>(rob, "share");
    game.define_script(rob, []);
    let example = game.script_for(bird, "example");
    let amount = game.arg::<u8>(example, "amount");

    let mut made = HashMap::new();
    let mut add = |code: &str, action: Action| {
        let mut game = game.clone();
        game.define_script(example, action);
        let game = game.build();
        game.check().expect(code);
        let json: serde_json::Value = serde_json::from_str(&game.to_json()).unwrap();
        made.insert(
            without_spaces(code),
            json["scripts"]["example"]["actions"].to_string(),
        );
    };
    macro_rules! examples {
        ($wrap:expr; $($code:expr),*) => {$(add(stringify!($code), $wrap($code));)*};
    }
    examples! {
        std::convert::identity;
        fly(64, 24), fly_steered(angle, speed), prey.attach((8, -4)), flap.play(0), flap.play_once(1),
        tiles.draw_tiles(deck.at(0), (4, 6), (2, 2)),
        tiles.draw_tiles_with_stride(deck.at(0), (4, 6), (1, 2), 2), talk.print(hp, (2, 20)),
        talk.page(0, 1).print((2, 20)), talk.typewrite(hp, (2, 20), 3), talk.page(0, 1).typewrite((2, 20), 3),
        wait_frames(30), wait_until(hp.eq(0)), move_to((120, 80), 30), move_by((0, -8), 4),
        tween(hp, -10, 30), rotate(angle, 64, 30), move_toward((120, 80), 24), follow(route, 24),
        follow(route, counting(speed, distance)), home_on(prey, speed), hp.set(3),
        prey.set(nobody()), face(angle, prey), prey.acquire(bee.nearest()), hp.add(1), X.sub(2),
        trigger_state_change(score.add(10)), win(), lose(), spawn(bee, []),
        bee.spawn().at((X, 0)).with(honey, 2).remember_in(prey).run([]), despawn(),
        seed(frame_number()), sequence([hide(), wait_frames(5)]), forever(wait_frames(5)),
        every_frame(X.add(1)), repeat(3, wait_frames(5)), repeat_while(hp.lt(9), hp.add(1)),
        when(collided(), hide()), if_else(collided(), lose(), win()),
        switch(hp).case(0, lose()).cases(1..=3, hide()).end(), parallel([wait_frames(5), hide()]),
        race([wait_frames(5), wait_until(collided())]), for_each(bee.within(24), honey.sub(1)),
        rob.call((prey, 2)), map.flood((0, 0), 1), map.probe((0, 0), 1), pause([bee]),
        resume([bee]), enter_scene(sky), show(wings, 1), animate(wings, 0..4, 6), hide(),
        draw(tiles, 2, (4, 6)), draw_row(tiles, 0, (0, 6), 32), text(font, "HI", (2, 2)),
        number(font, score, (5, 2), 4), number_with_zeros(font, score, (5, 2), 4),
        recolor_background(0x0F, 0x30), recolor_sprites(0x16, 0x30), play_music(theme),
        stop_music(), pause_music(), resume_music(), play_sound(buzz), save(), erase_save(), fast_forward(3)
    }
    examples! {
        seed;
        aim_at(prey), angle_of((wind, 8)), aim_at_point((120, 80)), sin(angle), cos(angle), talk.pages(hp),
        hp, X, Y, honey.of(prey), prey.x(), wind, deck.at(hp), map.cell((X / 16, Y / 16)), score, amount,
        frame_number(), costs.at(hp), hp + 1, 9 - hp, -hp, hp * 3, hp / 3, hp % 3, min(hp, 9),
        hp.at_most(9), hp.clamp(1, 9), max(hp, 1), hp.at_least(1), hp & 7, hp | 8, hp ^ 1, hp << 2,
        hp >> 2, wind.abs(), choose(collided(), 5, 1), collided().to_value(), random(6),
        angle_to(prey), map.direction((0, 1)), bee.count(),
        bee.within(40).filter(honey.gt(0)).count()
    }
    examples! {
        std::convert::identity;
        camera((X - 128, 0)), camera_follow(96..=144, 64..=160), slide_camera((256, 0), 4),
        set_cell((X, Y), coin), clear_cell((X, Y)), move_body(PIXEL / 4)
    }
    examples! { seed; camera_x(), camera_y(), cell_at((X, Y)) }
    examples! { |object: Ref| for_each(bee, prey.set(object)); candidate() }
    examples! {
        |object: Ref| wait_until(object.exists());
        choose_ref(collided(), prey, nobody()), bee.highest(honey), bee.lowest(honey), bee.nearest(),
        bee.farthest(), bee.oldest(), bee.hitter(), nobody(), me()
    }
    examples! {
        wait_until;
        bee.hit_me(),
        hp.lt(3), hp.le(3), hp.gt(3), hp.ge(3), hp.eq(3), prey.is(nobody()), hp.ne(3),
        prey.is_not(nobody()), collided() & hp.gt(0), all([collided(), hp.gt(0)]),
        collided() | hp.gt(0), any([collided(), hp.gt(0)]), !collided(), collided(), prey.exists(),
        prey.is_within(8), map.reached((0, 1)), held(Buttons::A | Buttons::B),
        Pad::Two.held(Buttons::A), has_save(), pressed(Buttons::START), repeated(Buttons::LEFT)
    }
    made
}
