//! Reach the door. Left and Right run, and A jumps.

use cartwright_script::{prelude::*, world::*};

pub fn game() -> Game {
    let mut game = GameBuilder::new();
    game.tall_sprites();

    // These are the classes of the tiles in `maps/tiles.tsx`.
    game.solid_cell("ground");
    game.one_way_cell("ledge");
    let (coin, door) = (game.cell("coin"), game.cell("door"));

    let digits = game.font("digits", "chr/digits.png", " 0123456789");
    let chime = game.sound("chime", Sound::new().pulse2("g6:3f c7:6f"));
    let coins = game.var::<u8>("coins", 0);

    // Its cycles are standing, running and leaping. The hitbox starts at the origin, and it turns about the pivot.
    let poses = game.sheet("poses", "chr/hero.png").frame(16, 16);
    let poses = poses.origin(2, 0).pivot(8).animation(2, 6).declare();
    let hero = game.kind("hero").sprite(poses).hitbox(12, 16).declare();
    let (body, faces_left) = (game.body(hero, 5 * PIXEL), game.facing(hero, "left"));
    let middle = || (X + 6, Y + 8);
    let play = every_frame([
        when(held(Buttons::LEFT), [body.vx.sub(48), faces_left.set(1)]),
        when(held(Buttons::RIGHT), [body.vx.add(48), faces_left.set(0)]),
        body.vx
            .set((body.vx - body.vx.clamp(-24, 24)).clamp(-2 * PIXEL, 2 * PIXEL)),
        when(
            body.on_ground() & pressed(Buttons::A),
            body.vy.set(-5 * PIXEL),
        ),
        // Holding A makes a jump higher.
        move_body(choose(held(Buttons::A) & body.vy.lt(0), 48, 96)),
        camera_follow(104..=136, 64..=144),
        show(poses, choose(body.on_ground(), body.vx.ne(0).to_value(), 2)),
        when(
            cell_at(middle()).eq(coin),
            [clear_cell(middle()), coins.add(1), play_sound(chime)],
        ),
        when(cell_at(middle()).eq(door), win()),
        when(collided() | Y.gt(camera_y() + 240), lose()),
        number(digits, coins, (8, 2), 3),
    ]);
    game.in_maps(hero, Appears::AtStart, [coins.set(0), play]);

    let crawl = game.sheet("crawl", "chr/beetle.png").frame(16, 16);
    let crawl = crawl.origin(1, 4).pivot(8).animation(2, 8).declare();
    let beetle = game
        .kind("beetle")
        .sprite(crawl)
        .hitbox(14, 12)
        .max(4)
        .declare();
    let (legs, turned) = (game.body(beetle, 4 * PIXEL), game.facing(beetle, "left"));
    let is_at_brink = legs.on_ground() & cell_at((X + 13 - 13 * turned, Y + 12)).eq(0);
    let walk = every_frame([
        legs.vx.set(choose(turned.ne(0), -PIXEL / 2, PIXEL / 2)),
        move_body(PIXEL / 4),
        when(legs.hit_wall() | is_at_brink, turned.set(turned ^ 1)),
    ]);
    game.in_maps(beetle, Appears::Once, walk);
    game.report_collisions(hero, beetle);

    let meadow = level(&mut game, "meadow");
    game.on_won(meadow);
    game.on_lost(meadow);

    game.build()
}

/// A scene from a map in `maps/`.
fn level(game: &mut GameBuilder, name: &str) -> Scene {
    let scene = game.scene(name);
    let map = format!("maps/{name}.tmx");
    game.define_scene(scene)
        .background(&map)
        .status_bar("chr/bar.png")
        .fade();
    scene
}
