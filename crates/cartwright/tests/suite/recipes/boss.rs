use cartwright_script::aiming::{cos, sin};
use cartwright_script::prelude::*;

pub fn boss_with_parts() -> GameBuilder {
    let mut game = GameBuilder::new();
    let boss = game.kind("boss").image("boss.png").hitbox(16, 16).declare();
    let orb = game.kind("orb").max(2).image("ship.png").hitbox(8, 8).layer(1).declare();
    let shot = game.kind("shot").max(4).image("bullet.png").hitbox(4, 4).declare();
    let (body, phase) = (game.ref_attr(orb, "body", boss), game.attr::<u8>(orb, "phase", 0));
    let (hp, armour) = (game.attr::<u8>(boss, "hp", 3), game.changing_hitbox(boss));
    game.report_collisions(orb, shot);
    game.report_collisions(boss, shot);

    // Each orb circles 32 pixels from the boss until it is shot, or the boss is gone.
    let angle = frame_number() * 2 + phase;
    let circle = body.attach((4 + (cos(&angle) >> 3), 4 + (sin(&angle) >> 3)));
    let guard = [race([circle, wait_until(shot.hit_me())]), despawn()];
    let grow = |at: u8| orb.spawn().with_ref(body, me()).with(phase, at).run(guard.clone());

    // A hitbox of no width makes the boss safe while it has an orb.
    let fight = [
        armour.width.set(0),
        grow(0),
        grow(128),
        wait_frames(1),
        wait_until(orb.count().eq(0)),
        armour.width.set(16),
        repeat_while(hp.gt(0), [wait_until(shot.hit_me()), hp.sub(1), wait_frames(20)]),
        despawn(),
    ];
    let drift = forever([move_by((24, 0), 48), move_by((-24, 0), 48)]);

    let gun = game.kind("gun").declare();
    let fire = forever([spawn(shot, [move_to((X, 0), 50), despawn()]), wait_frames(15)]);
    let lair = game.scene("lair");
    let mut scene = game.define_scene(lair);
    scene.place(boss, (108, 60), parallel([drift, sequence(fight)]));
    scene.place(gun, (126, 200), fire);
    game
}
