//! Objects that have a velocity, and that cells stop.

use crate::author::{Attr, GameBuilder, Kind, action};
use crate::model::{Action, BodyRules, Cond, Step, Value, WorldStep};

/// The velocity of a kind's objects, and what they touch.
///
/// ```
/// # use cartwright_script::{prelude::*, world::*};
/// # let mut game = GameBuilder::new();
/// let frog = game.kind("frog").hitbox(12, 16).declare();
/// let body = game.body(frog, 4 * PIXEL);
/// let hop = every_frame([
///     when(body.on_ground() & pressed(Buttons::A), body.vy.set(-5 * PIXEL)),
///     move_body(PIXEL / 4),
/// ]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Body {
    /// Rightward, in 256ths of a pixel a frame.
    pub vx: Attr,
    /// Downward, in 256ths of a pixel a frame.
    pub vy: Attr,
    /// The sum of the [`Side`]s that the last [`move_body`] was stopped on.
    pub touching: Attr,
}

/// A velocity of one pixel a frame.
pub const PIXEL: i32 = 256;

/// A side of a hitbox.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Side {
    Left = 1,
    Right = 2,
    Top = 4,
    Bottom = 8,
}

impl Body {
    /// Holds if the last [`move_body`] was stopped on that side.
    pub fn touches(&self, side: Side) -> Cond {
        (self.touching & side as u8).ne(0)
    }

    /// Holds if the last [`move_body`] was stopped on the left or on the right.
    pub fn hit_wall(&self) -> Cond {
        (self.touching & (Side::Left as u8 + Side::Right as u8)).ne(0)
    }

    /// Holds if it stands on something.
    pub fn on_ground(&self) -> Cond {
        self.touches(Side::Bottom)
    }
}

impl GameBuilder {
    /// Lets a kind use [`move_body`]. It falls no faster than `max_fall`, 0 to `8 * PIXEL`.
    #[track_caller]
    pub fn body(&mut self, kind: impl Into<Kind>, max_fall: i32) -> Body {
        let kind = kind.into();
        let body = Body {
            vx: self.attr::<i16>(kind, "vx", 0),
            vy: self.attr::<i16>(kind, "vy", 0),
            touching: self.attr::<u8>(kind, "touching", 0),
        };
        if let Some(declared) = self.game.kinds.get_mut(kind.0) {
            let max_fall = u16::try_from(max_fall).unwrap_or(u16::MAX);
            declared.world.body = Some(BodyRules { max_fall });
        }
        self.game.add_body_attributes();
        body
    }
}

/// Adds `gravity`, 0 to 255, to this object's `vy`, and moves it by its velocity as far as the cells allow.
#[track_caller]
pub fn move_body(gravity: impl Into<Value>) -> Action {
    let gravity = gravity.into();
    action(Step::World(WorldStep::MoveBody { gravity }))
}
