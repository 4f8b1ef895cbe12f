//! A game that uses the whole language.

use cartwright_script::prelude::*;
use std::ops::Deref;

struct Bee {
    kind: Kind,
    hp: Attr,
    speed: Attr,
    flown: Attr,
}

impl Deref for Bee {
    type Target = Kind;

    fn deref(&self) -> &Kind {
        &self.kind
    }
}

pub fn game() -> Game {
    let mut game = GameBuilder::new();
    game.tall_sprites();
    game.rotate_excess_sprites();
    game.reference_palette("art.pal");
    let (title, field) = (game.scene("title"), game.scene("field"));
    game.on_won(title);
    game.on_lost(field);

    let score = game.state::<u16>("score", 0);
    let wind = game.var::<i8>("wind", -3);
    let deck = game.array::<i16>("deck", 4, 7);
    let costs = game.table("costs", [1, -2, 300]);
    let route = game.path("route", [(0, 0), (40, 8)]);
    let map = game.grid("map", 3, 2);
    let wings = game
        .sheet("wings", "wings.png")
        .frame(8, 16)
        .origin(4, 8)
        .flip_x()
        .flip_y();
    let wings = wings.key([255, 0, 255]).animation(2, 6).declare();
    let tiles = game.tileset("tiles", "tiles.png", (16, 16));
    let font = game.font("font", "font.png", " 0123456789\"HI");
    let tune = game.music(
        "tune",
        Song::new(120)
            .instrument("a", Instrument::new().duty([Duty::Half]).vibrato(1, 2, 8))
            .pulse1("@a c4:4 d4 e4 f4 |"),
    );
    let beep = game.sound("beep", Sound::new().pulse2("c5:4f"));

    let kind = game.kind("bee").max(8).sprite(wings).hitbox(8, 8).declare();
    let bee = &Bee {
        kind,
        hp: game.attr::<u8>(kind, "hp", 10),
        speed: game.attr::<u8>(kind, "speed", 16),
        flown: game.attr::<u16>(kind, "flown", 0),
    };
    let bird = game
        .kind("bird")
        .max(2)
        .image("bird.png")
        .never_flickers()
        .declare();
    let angle = game.attr::<u8>(bird, "angle", 0);
    let prey = game.ref_attr(bird, "prey", bee);
    let queen = game.ref_var("queen", bee);
    game.report_collisions(bee, bird).remember_in(prey);
    game.despawn_on_collision(bird, bird);

    let sting = game.script("sting");
    let victim = game.ref_arg(sting, "victim", bee);
    let amount = game.arg::<u8>(sting, "amount");
    game.define_script(sting, bee.hp.of(victim).sub(amount));
    let rest = game.script_for(bird, "rest");
    game.define_script(rest, wait_frames(angle.at_least(1)));

    let hunt = forever([
        prey.acquire(bee.within(40).filter(bee.hp.gt(0)).highest(bee.flown)),
        face(angle, prey),
        race([
            home_on(prey, 24),
            wait_until(collided() | !prey.is_within(60)),
        ]),
        sting.call((prey, 1 + random(3))),
        for_each(
            bee.within(16),
            [bee.hp.sub(angle / 64), queen.set(candidate())],
        ),
        prey.set(choose_ref(me().is(nobody()), bee.nearest(), bee.farthest())),
        prey.set(bee.lowest(bee.x())),
        parallel([rotate(angle, -64, 8), tween(Y, 4, 2), rest.call(())]),
    ]);
    let fly = actions![
        follow(route, counting(bee.speed, bee.flown)),
        [
            move_toward((X + 8, 3), 20),
            move_to((1, 2), 3),
            move_by((-1, wind), 0)
        ],
        Some(animate(wings, 0..2, 4)),
        vec![hide(), trigger_state_change(score.add(3)), despawn()],
    ];
    let sum = &((wind * 2 - costs.at(frame_number() % 3)).abs() << 1 >> 1 & 7 | 8 ^ deck.at(0));
    let direct = actions![
        [seed(5), play_music(tune), play_sound(beep), stop_music()],
        bee.spawn()
            .at((8, 9))
            .with(bee.hp, sum)
            .remember_in(queen)
            .run(&fly),
        bird.spawn().with_ref(prey, queen).run([]),
        spawn(bee, fly),
        [
            map.cell((1, 0)).set(2),
            map.flood((0, 0), 1),
            map.probe((2, 1), 16)
        ],
        switch(map.direction((1, 1)))
            .case(Direction::Up, deck.at(wind).add(min(sum, 3)))
            .cases(1..=2, pause([bee]))
            .otherwise(resume([bird])),
        if_else(map.reached((0, 1)) & bee.count().le(2), win(), lose()),
        repeat(
            2,
            trigger_state_change(score.set(choose(wind.ne(0), score, max(1, -wind))))
        ),
        repeat_while(wind.lt(0) & wind.ge(-9), wind.add(1)),
        [
            draw(tiles, 1, (2, 4)),
            draw_row(font, 0, (0, 0), 32),
            text(font, "\"HI\"", (1, 1))
        ],
        [
            number(font, score, (2, 2), 5),
            number_with_zeros(font, queen.x(), (2, 3), 3)
        ],
        [recolor_background(0x0F, 0x30), recolor_sprites(0x16, wind)],
        every_frame(when(
            held(Buttons::A | Buttons::B) | Pad::Two.repeated(Buttons::UP),
            X.add(1)
        )),
    ];

    let mut scene = game.define_scene(title);
    scene.background("title.png").fade().bank(1);
    scene
        .background_palettes([[15, 1, 2, 3]])
        .sprite_palettes([[4, 5, 6]]);
    scene.place(
        bird,
        (0, 0),
        [wait_until(pressed(Buttons::START)), enter_scene(field)],
    );

    let mut scene = game.define_scene(field);
    scene
        .grid(map, [[0, 1, 15], [0, 0, 10]])
        .tileset(tiles, "winter.png");
    scene.place(bird, (10, 20), hunt).with(angle, 64);
    scene.place(bee, (0, 0), direct).remember_in(queen);
    game.build()
}
