//! Pipkin: running, jumping, and what the cells do to it.

use crate::shared::Shared;
use cartwright_script::{prelude::*, world::*};

pub const WIDTH: i32 = 12;
pub const HEARTS: i32 = 3;

/// Speeds and their changes, in 256ths of a pixel a frame.
const WALK: i32 = 416;
const RUN: i32 = 640;
const ACCELERATION: i32 = 26;
const FRICTION: i32 = 22;
const JUMP: i32 = 1240;
const BOUNCE: i32 = 1000;
const SPRING: i32 = 1640;
/// Gravity is less while A is held on the way up, so a tap makes a hop and a hold a leap.
const FLOATING: i32 = 44;
const FALLING: i32 = 96;
/// A jump counts if A goes down this many frames before landing, or after leaving the ground.
const GRACE: i32 = 6;
/// Frames for which it cannot be hurt again.
const MERCY: i32 = 100;
/// How far below the camera it has fallen out of the level.
const OUT_OF_SIGHT: i32 = 224;

/// The cycles of `chr/pipkin.png`.
const STANDING: i32 = 0;
const RUNNING: i32 = 1;
const LEAPING: i32 = 2;
const HURT: i32 = 3;

pub struct Hero {
    pub kind: Kind,
    pub player: RefVar,
    body: Body,
    struck: Var,
}

impl Hero {
    /// Holds if its feet are within the top of the running object, which is then stamped on.
    pub fn is_on_top(&self) -> Cond {
        (self.player.y() + 7).le(Y)
    }

    pub fn is_to_the_left(&self) -> Cond {
        self.player.x().lt(X)
    }

    pub fn bounce(&self) -> Action {
        self.body.vy.of(self.player).set(-BOUNCE)
    }

    pub fn hurt(&self) -> Action {
        self.struck.set(1)
    }
}

pub fn declare(game: &mut GameBuilder, shared: &Shared) -> Hero {
    let sheet = game.sheet("pipkin", "chr/pipkin.png").frame(16, 16);
    let sheet = sheet.origin(2, 0).animation(2, 6).declare();
    let kind = game.kind("pipkin").sprite(sheet).hitbox(WIDTH as u16, 16);
    let kind = kind.never_flickers().declare();
    let hero = Hero {
        kind,
        player: game.ref_var("player", kind),
        body: game.body(kind, 5 * PIXEL),
        struck: game.var::<u8>("struck", 0),
    };
    let (body, sounds) = (hero.body, &shared.sounds);
    let mercy = game.attr::<u8>(kind, "mercy", 0);
    let under = game.attr::<u8>(kind, "under", 0);

    let suffer = when(
        hero.struck.ne(0) & mercy.eq(0),
        [
            shared.hearts.sub(1),
            mercy.set(MERCY),
            body.vx.set(-body.vx),
            body.vy.set(-BOUNCE),
            play_sound(sounds.ouch),
        ],
    );
    let look = if_else(
        (mercy & 2).ne(0),
        hide(),
        show(
            sheet,
            choose(
                body.on_ground(),
                choose(body.vx.eq(0), STANDING, RUNNING),
                LEAPING,
            ),
        ),
    );
    let watch = || camera_follow(112..=132, 64..=144);
    let is_alive = shared.hearts.gt(0) & Y.lt(camera_y() + OUT_OF_SIGHT);
    let play = repeat_while(
        is_alive & under.ne(shared.cells.door),
        [
            steer(game, &hero),
            jump(game, shared, &hero),
            move_body(choose(held(Buttons::A) & body.vy.lt(0), FLOATING, FALLING)),
            under.set(cell_at((X + WIDTH / 2, Y + 8))),
            touch_cells(game, shared, &hero, under),
            suffer,
            hero.struck.set(0),
            mercy.sub(1),
            look,
            when(shared.in_arena.eq(0), watch()),
            wait_frames(1),
        ],
    );

    let [flag_x, flag_y] = shared.checkpoint;
    let arrive = [
        when(flag_x.ne(0), [X.set(flag_x), Y.set(flag_y)]),
        hero.struck.set(0),
        watch(),
    ];
    let move_on = [
        hide(),
        play_music(sounds.fanfare),
        shared.score.add(500),
        wait_frames(130),
        flag_x.set(0),
        shared.level.add(1),
        shared.enter_level.call(()),
    ];
    let fall = [
        shared.hearts.set(0),
        show(sheet, HURT),
        play_music(sounds.lament),
        move_by((0, -24), 16),
        wait_frames(8),
        move_by((0, 240), 60),
        wait_frames(40),
        shared.lives.sub(1),
        if_else(shared.lives.eq(0), lose(), shared.enter_level.call(())),
    ];
    let end = if_else(under.eq(shared.cells.door), move_on, fall);
    game.in_maps(kind, Appears::AtStart, actions![arrive, play, end])
        .remember_in(hero.player);
    hero
}

fn steer(game: &mut GameBuilder, hero: &Hero) -> Action {
    let (vx, faces_left) = (hero.body.vx, game.facing(hero.kind, "left"));
    let top = || choose(held(Buttons::B), RUN, WALK);
    let right = [
        faces_left.set(0),
        vx.set((vx + ACCELERATION).at_most(top())),
    ];
    let left = [
        faces_left.set(1),
        vx.set((vx - ACCELERATION).at_least(-top())),
    ];
    // Friction always acts, so turning round is quicker than setting off.
    let slow = vx.sub(vx.clamp(-FRICTION, FRICTION));
    sequence([
        when(
            !(held(Buttons::RIGHT) & vx.ge(0) | held(Buttons::LEFT) & vx.le(0)),
            slow,
        ),
        if_else(held(Buttons::RIGHT), right, when(held(Buttons::LEFT), left)),
    ])
}

fn jump(game: &mut GameBuilder, shared: &Shared, hero: &Hero) -> Action {
    let [wish, footing] = ["wish", "footing"].map(|name| game.attr::<u8>(hero.kind, name, 0));
    let leap = [
        hero.body.vy.set(-JUMP),
        wish.set(0),
        footing.set(0),
        play_sound(shared.sounds.jump),
    ];
    sequence([
        if_else(pressed(Buttons::A), wish.set(GRACE), wish.sub(1)),
        if_else(hero.body.on_ground(), footing.set(GRACE), footing.sub(1)),
        when(wish.gt(0) & footing.gt(0) & hero.body.vy.ge(0), leap),
    ])
}

fn touch_cells(game: &mut GameBuilder, shared: &Shared, hero: &Hero, under: Attr) -> Action {
    let Shared {
        cells,
        sounds,
        score,
        ..
    } = shared;
    let body = hero.body;
    let twinkle = game.sheet("spark", "chr/spark.png").frame(8, 8).declare();
    let spark = game.kind("spark").sprite(twinkle).max(2).declare();
    let sparkle = |y: Value| {
        spark
            .spawn()
            .at((X + 2, y))
            .run([animate(twinkle, 0..3, 5), despawn()])
    };
    let at_height = |height: i32| (X + WIDTH / 2, Y + height);

    let inside = switch(under)
        .case(
            cells.coin.value(),
            [
                clear_cell(at_height(8)),
                score.add(10),
                play_sound(sounds.coin),
                sparkle(Y + 4),
            ],
        )
        .case(cells.spikes.value(), hero.hurt());
    let above = switch(cell_at(at_height(-1)))
        .case(
            cells.crate_.value(),
            [
                set_cell(at_height(-1), cells.stone),
                score.add(50),
                play_sound(sounds.coin),
                sparkle(Y - 26),
            ],
        )
        .case(
            cells.brick.value(),
            [
                clear_cell(at_height(-1)),
                score.add(5),
                play_sound(sounds.crunch),
                sparkle(Y - 12),
            ],
        );
    let is_on_spring = body.on_ground() & cell_at(at_height(16)).eq(cells.spring);
    sequence([
        inside.end(),
        when(body.touches(Side::Top), above.end()),
        when(
            is_on_spring,
            [body.vy.set(-SPRING), play_sound(sounds.boing)],
        ),
    ])
}
