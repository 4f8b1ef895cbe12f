//! Every scene that is not a battle.

mod embers;
mod endings;
mod password;
mod select;
mod title;

use crate::art::picture;
use crate::world::World;
use cartwright_script::prelude::*;

/// What the screens share. Each is run by one object, which is also its menu's pointer.
struct Screens<'a> {
    world: &'a World,
    pointer: Kind,
    /// The line or letter pointed at.
    choice: Attr,
    /// Set to 1 to leave the menu's loop.
    done: Attr,
    password: password::Password,
    /// Blinks PRESS START until Start or A is pressed.
    invite: Script,
    /// Hides the pointer and blanks the rows under the title's picture.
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
    let pointer = game.kind("pointer").declare();
    let screens = Screens {
        world,
        pointer,
        choice: game.attr::<u8>(pointer, "choice", 0),
        done: game.attr::<u8>(pointer, "done", 0),
        password: password::Password::declare(game, world),
        invite: game.script("invite"),
        wipe: game.script("wipe"),
    };
    let (art, row) = (&world.art, 27);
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
    game.define_script(screens.wipe, actions![hide(), [23, 25, 27].map(erase)]);

    let scenes = &world.scenes;
    let embers = embers::Embers::declare(game, art);
    let beacon: &[(u8, u8)] = &[(127, 78)];
    for (scene, actions, fires) in [
        (scenes.title, title::run(&screens), beacon),
        (scenes.select, select::run(&screens), &[]),
        (scenes.victory, endings::victory(&screens), &[(127, 70)]),
        (
            scenes.defeat,
            endings::defeat(&screens),
            &[(72, 100), (184, 100)],
        ),
    ] {
        game.define_scene(scene)
            .background(&picture(scene.name()))
            .fade()
            .place(screens.pointer, (0, 0), actions);
        for &fire in fires {
            game.define_scene(scene)
                .place(embers.fire, fire, embers.burn.call(()));
        }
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
        let click = play_sound(self.world.audio.cursor);
        [
            when(
                repeated(less),
                [
                    value.set(choose(value.eq(0), &last, &value - 1)),
                    click.clone(),
                ],
            ),
            when(
                repeated(more),
                [value.set(choose(value.eq(&last), 0, &value + 1)), click],
            ),
        ]
    }
}
