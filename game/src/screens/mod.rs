//! Every scene that is not a battle.

mod atlas;
mod embers;
mod ending;
mod outcome;
mod password;
mod title;

use crate::art::{PANEL_ROWS, RIPPLE_FRAMES, SPRITE_PALETTES, picture};
use crate::world::World;
use cartwright_script::prelude::*;

/// The four rows that the pictures leave for text.
const ROWS: [u8; 4] = [
    PANEL_ROWS[0] - 1,
    PANEL_ROWS[0],
    PANEL_ROWS[1],
    PANEL_ROWS[2],
];

/// What the screens share. Each is run by one object, the usher.
struct Screens<'a> {
    world: &'a World,
    usher: Kind,
    /// The line or letter pointed at, or whatever is being counted.
    choice: Attr,
    /// Set to 1 to leave a menu's loop.
    done: Attr,
    password: password::Password,
    /// Blinks PRESS START until Start or A is pressed.
    invite: Script,
    /// Blanks the rows under the picture.
    wipe: Script,
}

/// The buttons that say yes.
fn accepted() -> Cond {
    pressed(Buttons::A | Buttons::START)
}

/// Waits for a press in a later frame, so that one press does one thing.
fn next_press() -> [Action; 2] {
    [wait_frames(1), wait_until(repeated(Buttons::ANY))]
}

pub fn define(game: &mut GameBuilder, world: &World) {
    let usher = game.kind("usher").declare();
    let screens = Screens {
        world,
        usher,
        choice: game.attr::<u8>(usher, "choice", 0),
        done: game.attr::<u8>(usher, "done", 0),
        password: password::Password::declare(game, usher),
        invite: game.script("invite"),
        wipe: game.script("wipe"),
    };
    let (art, row) = (&world.art, ROWS[3]);
    let blink = forever([
        art.headline("PRESS START", row),
        wait_frames(36),
        art.erase(row),
        wait_frames(24),
    ]);
    game.define_script(
        screens.invite,
        [
            race([wait_until(accepted()), blink]),
            play_sound(world.audio.confirm),
        ],
    );
    let erase = |row| sequence([art.erase(row), art.erase(row + 1), wait_frames(1)]);
    game.define_script(screens.wipe, [ROWS[0], ROWS[2]].map(erase));

    let scenes = &world.scenes;
    let embers = embers::Embers::declare(game, art);
    let beacon: &[(u8, u8)] = &[(127, 72)];
    for (scene, actions, fires) in [
        (scenes.title, title::run(&screens), beacon),
        (scenes.atlas, atlas::run(game, &screens), &[]),
        (scenes.victory, outcome::victory(&screens), beacon),
        (
            scenes.defeat,
            outcome::defeat(&screens),
            &[(72, 100), (184, 100)],
        ),
        (scenes.ending, ending::run(&screens), beacon),
    ] {
        game.define_scene(scene)
            .background(&picture(scene.name()))
            .sprite_palettes(SPRITE_PALETTES)
            .fade()
            .place(screens.usher, (0, 0), actions);
        for &fire in fires {
            game.define_scene(scene)
                .place(embers.fire, fire, embers.burn.call(()));
        }
    }
    for (scene, strip) in [
        (scenes.title, "flames"),
        (scenes.atlas, "moving"),
        (scenes.victory, "flames"),
        (scenes.defeat, "flames"),
        (scenes.ending, "flames"),
    ] {
        game.define_scene(scene)
            .animate(&picture(strip), (8, 8), RIPPLE_FRAMES);
    }
    game.on_won(scenes.victory);
    game.on_lost(scenes.defeat);
}

impl Screens<'_> {
    /// Moves a value from 0 to `last` with two buttons, going round at the ends.
    fn dial(
        &self,
        value: impl Into<Place>,
        last: impl Into<Value>,
        [less, more]: [Buttons; 2],
    ) -> [Action; 2] {
        let (value, last) = (value.into(), last.into());
        let turn = |button, to: Value| {
            when(
                repeated(button),
                [value.set(to), play_sound(self.world.audio.cursor)],
            )
        };
        [
            turn(less, choose(value.eq(0), &last, &value - 1)),
            turn(more, choose(value.eq(&last), 0, &value + 1)),
        ]
    }
}
