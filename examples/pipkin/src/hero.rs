//! Pipkin: running, jumping and being hurt.

use crate::{cells, shared::Shared};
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
const KNOCK: i32 = 360;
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
pub const STANDING: i32 = 0;
pub const RUNNING: i32 = 1;
pub const LEAPING: i32 = 2;
pub const HURT: i32 = 3;

/// The values of `struck`.
const FROM_THE_LEFT: i32 = 1;
const FROM_THE_RIGHT: i32 = 2;
const FROM_BELOW: i32 = 3;
/// In `stamp`, lower than any enemy.
const NO_STAMP: i32 = 65_535;

pub struct Hero {
    pub kind: Kind,
    pub player: RefVar,
    pub sheet: Sheet,
    pub body: Body,
    /// Set from a spring until it lands.
    pub is_sprung: Attr,
    struck: Var,
    /// Where its feet were when collisions were last tested, if it was falling of its own accord.
    stamp: Var,
}

impl Hero {
    /// Hurts it at every touch of the running object, until it comes down on that and bounces off.
    pub fn until_it_stamps(&self) -> Action {
        sequence([
            wait_until(collided()),
            repeat_while(
                self.stamp.gt(Y + 10),
                [self.hurt(), wait_frames(1), wait_until(collided())],
            ),
            self.body.vy.of(self.player).set(-BOUNCE),
        ])
    }

    pub fn is_to_the_left(&self) -> Cond {
        self.player.x().lt(X)
    }

    /// Knocks it away from the running object.
    pub fn hurt(&self) -> Action {
        (self.struck).set(choose(self.is_to_the_left(), FROM_THE_RIGHT, FROM_THE_LEFT))
    }

    pub fn prick(&self) -> Action {
        self.struck.set(FROM_BELOW)
    }
}

pub fn declare(game: &mut GameBuilder, shared: &Shared) -> Hero {
    let sheet = game.sheet("pipkin", "chr/pipkin.png").frame(16, 16);
    let sheet = sheet.origin(2, 0).pivot(8).animation(2, 6).declare();
    let kind = game.kind("pipkin").sprite(sheet).hitbox(WIDTH as u16, 16);
    let kind = kind.never_flickers().declare();
    let hero = Hero {
        kind,
        player: game.ref_var("player", kind),
        sheet,
        body: game.body(kind, 5 * PIXEL),
        is_sprung: game.attr::<u8>(kind, "is_sprung", 0),
        struck: game.var::<u8>("struck", 0),
        stamp: game.var::<u16>("stamp", 0),
    };
    let (body, sounds) = (hero.body, &shared.sounds);
    let mercy = game.attr::<u8>(kind, "mercy", 0);
    let is_reeling = game.attr::<u8>(kind, "is_reeling", 0);
    let under = game.attr::<u8>(kind, "under", 0);

    let suffer = when(
        hero.struck.ne(0) & mercy.eq(0),
        [
            shared.hearts.sub(1),
            mercy.set(MERCY),
            is_reeling.set(1),
            when(hero.struck.eq(FROM_THE_LEFT), body.vx.set(KNOCK)),
            when(hero.struck.eq(FROM_THE_RIGHT), body.vx.set(-KNOCK)),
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
    let watch = || camera_follow(112..=132, 48..=128);
    let is_alive = shared.hearts.gt(0) & Y.lt(camera_y() + OUT_OF_SIGHT);
    let can_stamp = body.vy.gt(0) & is_reeling.eq(0);
    let floats = (held(Buttons::A) | hero.is_sprung.ne(0)) & body.vy.lt(0);
    let play = repeat_while(
        is_alive & under.ne(shared.cells.door),
        [
            hero.stamp.set(choose(can_stamp, Y + 16, NO_STAMP)),
            steer(game, &hero),
            jump(game, shared, &hero),
            move_body(choose(floats, FLOATING, FALLING)),
            when(body.on_ground(), [is_reeling.set(0), hero.is_sprung.set(0)]),
            under.set(cell_at((X + WIDTH / 2, Y + 8))),
            cells::touch(game, shared, &hero, under),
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
        enter_scene(shared.card),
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
        if_else(shared.lives.eq(0), lose(), enter_scene(shared.card)),
    ];
    let end = if_else(under.eq(shared.cells.door), move_on, fall);
    game.in_maps(
        kind,
        Appears::AtStart,
        actions![arrive, play, hero.stamp.set(NO_STAMP), end],
    )
    .remember_in(hero.player);
    hero
}

fn steer(game: &mut GameBuilder, hero: &Hero) -> Action {
    let (vx, faces_left) = (hero.body.vx, game.facing(hero.kind, "left"));
    let top = || choose(held(Buttons::B), RUN, WALK);
    let right = [
        faces_left.set(0),
        when(vx.lt(top()), vx.set((vx + ACCELERATION).at_most(top()))),
    ];
    let left = [
        faces_left.set(1),
        when(vx.gt(-top()), vx.set((vx - ACCELERATION).at_least(-top()))),
    ];
    let is_pushing = held(Buttons::RIGHT) & vx.ge(0) | held(Buttons::LEFT) & vx.le(0);
    // Friction helps it to turn round, and eases a run down to a walk.
    let slow = vx.sub(vx.clamp(-FRICTION, FRICTION));
    sequence([
        when(!is_pushing | vx.abs().gt(top()), slow),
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
