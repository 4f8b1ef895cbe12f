use cartwright_script::aiming::{aim_at, fly};
use cartwright_script::prelude::*;

pub fn aimed_fan() -> GameBuilder {
    let mut game = GameBuilder::new();
    let ship = game.kind("ship").image("ship.png").hitbox(4, 4).hitbox_offset(2, 2).declare();
    let boss = game.kind("boss").image("boss.png").declare();
    let bullet = game.kind("bullet").max(51).image("bullet.png").hitbox(4, 4).layer(1).declare();
    let player = game.ref_var("player", ship);
    let heading = game.attr::<u8>(bullet, "heading", 0);
    let (aim, hits) = (game.var::<u8>("aim", 0), game.var::<u8>("hits", 0));
    game.report_collisions(ship, bullet);

    // `& 255` wraps an angle, where storing it would clamp.
    let shoot = |turn: i32| {
        let flight = [fly(heading, 20), despawn()];
        bullet.spawn().with(heading, (aim + turn) & 255).run(flight)
    };
    let take_aim = aim.set(aim_at(player));
    let stream = repeat(40, [take_aim.clone(), shoot(0), wait_frames(2)]);
    let fan = sequence((-5..=5).map(|place| shoot(6 * place)));
    let attack = forever([stream, take_aim, fan, wait_frames(150)]);
    let sway = forever([move_by((40, 0), 80), move_by((-40, 0), 80)]);

    let space = game.scene("space");
    let mut scene = game.define_scene(space);
    scene.place(ship, (200, 210), every_frame(when(bullet.hit_me(), hits.add(1)))).remember_in(player);
    scene.place(boss, (40, 20), parallel([attack, sway]));
    game
}
