//! The stag beetle, at the end of the last level. It charges, leaps and throws thorns, faster as it is hurt.

use crate::{hero::Hero, shared::Shared};
use cartwright_script::{prelude::*, world::*};

const STAMPS_TO_WIN: u8 = 4;
/// The left of the level's last screen.
const ARENA: i32 = 2048;
const GRAVITY: i32 = 56;

pub fn declare(game: &mut GameBuilder, shared: &Shared, hero: &Hero) -> [Kind; 2] {
    let sheet = game.sheet("stag", "chr/stag.png").frame(32, 32);
    let sheet = sheet.origin(2, 10).pivot(16).animation(2, 7).declare();
    let stag = game.kind("stag").sprite(sheet).hitbox(28, 22).declare();
    let (body, faces_left) = (game.body(stag, 5 * PIXEL), game.facing(stag, "left"));
    let health = game.attr::<u8>(stag, "health", STAMPS_TO_WIN);
    game.report_collisions(hero.kind, stag);
    let thorn = game
        .kind("thorn")
        .image("chr/thorn.png")
        .hitbox(8, 8)
        .max(2)
        .declare();
    let sounds = &shared.sounds;

    let wall_up = (2..11).rev().map(|row| {
        sequence([
            set_cell((ARENA, 16 * row), shared.cells.stone),
            play_sound(sounds.crunch),
            wait_frames(3),
        ])
    });
    let begin = actions![
        faces_left.set(1),
        Y.add(10),
        wait_until(hero.player.x().ge(ARENA + 64)),
        shared.in_arena.set(1),
        play_music(sounds.battle),
        parallel([slide_camera((ARENA, 0), 3), sequence(wall_up)]),
    ];

    let step = || [move_body(GRAVITY), wait_frames(1)];
    let aim = |speed: Value| {
        [
            faces_left.set(hero.is_to_the_left().to_value()),
            body.vx.set(choose(faces_left.ne(0), -&speed, &speed)),
        ]
    };
    let attack = forever(actions![
        aim(400 - health * 56),
        repeat(70, step()),
        wait_frames(8 + health * 6),
        aim(PIXEL.into()),
        body.vy.set(-5 * PIXEL),
        step(),
        repeat_while(!body.on_ground(), step()),
        play_sound(sounds.crunch),
        throw_thorns(game, thorn, hero),
        wait_frames(20 + health * 8),
    ]);
    let stamped = sequence([
        hero.until_it_stamps(),
        health.sub(1),
        shared.score.add(100),
        play_sound(sounds.stamp),
    ]);
    let blink = actions![show(sheet, 1), repeat(5, step()), hide(), repeat(2, step())];
    let flash = sequence([body.vx.set(0), repeat(8, blink)]);
    let burst = [
        shared.sparkle(X + random(24), Y - 8 + random(24)),
        play_sound(sounds.crunch),
        wait_frames(5),
    ];
    let fight = repeat_while(
        health.gt(0),
        [show(sheet, 0), race([attack, stamped]), flash],
    );
    let end = [
        show(sheet, 1),
        repeat(12, burst),
        hide(),
        play_music(sounds.fanfare),
        shared.score.add(1000 + shared.lives * 200),
        wait_frames(150),
        win(),
    ];
    game.in_maps(stag, Appears::AtStart, actions![begin, fight, end]);
    [stag, thorn]
}

/// One each way.
fn throw_thorns(game: &mut GameBuilder, thorn: Kind, hero: &Hero) -> [Action; 2] {
    let body = game.body(thorn, 4 * PIXEL);
    game.report_collisions(hero.kind, thorn);
    let fly = repeat_while(
        body.touching.eq(0),
        [move_body(32), when(collided(), hero.hurt()), wait_frames(1)],
    );
    [-1, 1].map(|way| {
        let thorn = thorn
            .spawn()
            .at((X + 10, Y))
            .with(body.vx, way * 360)
            .with(body.vy, -3 * PIXEL);
        thorn.run([fly.clone(), despawn()])
    })
}
