//! Catch the falling stars. Left and Right move the basket.

mod audio;

use cartwright_script::prelude::*;

pub fn game() -> Game {
    let mut game = GameBuilder::new();

    let letters = " 0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ!->";
    let font = game.font("font", "chr/font.png", letters);
    let twinkle = game.sheet("twinkle", "chr/star.png").frame(8, 8);
    let twinkle = twinkle.animation(2, 10).declare();
    let theme = game.music("theme", audio::theme());
    let chime = game.sound("chime", audio::chime());

    let score = game.state::<u8>("score", 0);
    let basket = game.kind("basket").image("chr/basket.png");
    let basket = basket.hitbox(16, 8).declare();
    let star = game.kind("star").sprite(twinkle);
    let star = star.max(4).hitbox(8, 8).declare();
    // Unseen objects run the rules.
    let host = game.kind("host").max(4).declare();
    game.report_collisions(star, basket);

    let steer = every_frame([
        when(held(Buttons::LEFT) & X.gt(8), X.sub(2)),
        when(held(Buttons::RIGHT) & X.lt(232), X.add(2)),
    ]);

    let caught = sequence([
        wait_until(collided()),
        play_sound(chime),
        trigger_state_change(score.add(1)),
    ]);
    let fall = [race([move_by((0, 176), 88), caught]), despawn()];
    let drop_stars = forever([
        star.spawn().at((16 + random(216), 24)).run(fall),
        wait_frames(90),
    ]);

    let show_score = every_frame(number(font, score, (8, 2), 3));
    let begin = [play_music(theme), text(font, "STARS", (2, 2)), show_score];

    let field = game.scene("field");
    let mut scene = game.define_scene(field);
    scene.background("chr/sky.png");
    scene.place(basket, (120, 200), steer);
    scene.place(host, (0, 0), drop_stars);
    scene.place(host, (0, 0), begin);

    game.build()
}
