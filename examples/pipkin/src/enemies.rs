//! Beetles walk, wasps fly and burrs hop. A burr cannot be stamped on.

use crate::{hero::Hero, shared::Shared};
use cartwright_script::{prelude::*, world::*};

const GRAVITY: i32 = 64;

pub fn declare(game: &mut GameBuilder, shared: &Shared, hero: &Hero) -> [Kind; 3] {
    [
        beetle(game, shared, hero),
        wasp(game, shared, hero),
        burr(game, hero),
    ]
}

fn until_stamped(shared: &Shared, hero: &Hero, points: i32) -> Action {
    sequence([
        hero.until_it_stamps(),
        shared.score.add(points),
        play_sound(shared.sounds.stamp),
        shared.sparkle(X + 3, Y - 4),
    ])
}

fn beetle(game: &mut GameBuilder, shared: &Shared, hero: &Hero) -> Kind {
    let sheet = game.sheet("beetle", "chr/beetle.png").frame(16, 16);
    let sheet = sheet.origin(1, 4).pivot(8).animation(2, 8).declare();
    let beetle = game
        .kind("beetle")
        .sprite(sheet)
        .hitbox(14, 12)
        .max(6)
        .declare();
    let (body, faces_left) = (game.body(beetle, 4 * PIXEL), game.facing(beetle, "left"));
    game.report_collisions(hero.kind, beetle);

    let is_at_brink =
        body.on_ground() & cell_at((X + choose(faces_left.ne(0), 0, 13), Y + 12)).eq(0);
    let walk = every_frame([
        body.vx.set(choose(faces_left.ne(0), -PIXEL / 2, PIXEL / 2)),
        move_body(GRAVITY),
        when(
            body.hit_wall() | is_at_brink,
            faces_left.set(faces_left ^ 1),
        ),
    ]);
    let life = [
        faces_left.set(hero.is_to_the_left().to_value()),
        race([walk, until_stamped(shared, hero, 20)]),
        show(sheet, 1),
        wait_frames(24),
        despawn(),
    ];
    game.in_maps(beetle, Appears::Once, life);
    beetle
}

fn wasp(game: &mut GameBuilder, shared: &Shared, hero: &Hero) -> Kind {
    let sheet = game.sheet("wasp", "chr/wasp.png").frame(16, 16);
    let sheet = sheet.origin(2, 4).pivot(8).animation(2, 3).declare();
    let wasp = game
        .kind("wasp")
        .sprite(sheet)
        .hitbox(12, 10)
        .max(3)
        .declare();
    let faces_left = game.facing(wasp, "left");
    game.report_collisions(hero.kind, wasp);

    let swoop = |way: i32| {
        let legs = [(16, 20), (16, 8), (16, -8), (16, -20)];
        actions![
            faces_left.set(i32::from(way < 0)),
            legs.map(|(x, y)| move_by((way * x, y), 22))
        ]
    };
    let life = [
        race([
            forever(actions![swoop(-1), swoop(1)]),
            until_stamped(shared, hero, 40),
        ]),
        move_by((0, 96), 24),
        despawn(),
    ];
    game.in_maps(wasp, Appears::Again, life);
    wasp
}

fn burr(game: &mut GameBuilder, hero: &Hero) -> Kind {
    let sheet = game
        .sheet("burr", "chr/burr.png")
        .frame(16, 16)
        .origin(2, 4)
        .declare();
    let burr = game
        .kind("burr")
        .sprite(sheet)
        .hitbox(12, 12)
        .max(2)
        .declare();
    let body = game.body(burr, 4 * PIXEL);
    game.report_collisions(hero.kind, burr);

    let fall = || [move_body(GRAVITY), wait_frames(1)];
    let hop = forever(actions![
        fall(),
        repeat_while(!body.on_ground(), fall()),
        show(sheet, 0),
        wait_frames(50),
        show(sheet, 1),
        body.vx
            .set(choose(hero.is_to_the_left(), -PIXEL * 3 / 4, PIXEL * 3 / 4)),
        body.vy.set(-4 * PIXEL),
    ]);
    let prick = forever([wait_until(collided()), hero.hurt(), wait_frames(1)]);
    game.in_maps(burr, Appears::Once, parallel([hop, prick]));
    burr
}
