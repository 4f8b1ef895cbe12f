//! The camera.

use crate::author::{KindBuilder, action, pair};
use crate::model::{Action, Step, Value, WorldStep, WorldValue};
use std::ops::RangeInclusive;

/// Puts a pixel of the world at the view's top left, or as near as the world's edges allow. It ends any slide.
#[track_caller]
pub fn camera(corner: (impl Into<Value>, impl Into<Value>)) -> Action {
    let [x, y] = pair(corner);
    action(Step::World(WorldStep::Camera { x, y }))
}

/// Moves the camera just far enough that this object's position is within these columns and rows of the view.
///
/// It does nothing during a slide. Run it in every frame, after the object has moved:
///
/// ```
/// # use cartwright_script::{prelude::*, world::*};
/// let walk = every_frame([
///     when(held(Buttons::RIGHT), X.add(2)),
///     camera_follow(96..=144, 64..=160),
/// ]);
/// ```
#[track_caller]
pub fn camera_follow(columns: RangeInclusive<u8>, rows: RangeInclusive<u8>) -> Action {
    let [x, y] = [columns, rows].map(|range| range.into_inner().into());
    action(Step::World(WorldStep::CameraFollow { x, y }))
}

/// Slides the camera to a corner at `speed` pixels a frame on each axis, 1 to 8. Takes at least one frame.
///
/// ```
/// # use cartwright_script::{prelude::*, world::*};
/// // Shows whichever room of 256x240 pixels this object is in.
/// let rooms = forever(slide_camera((X / 256 * 256, Y / 240 * 240), 8));
/// ```
#[track_caller]
pub fn slide_camera(
    corner: (impl Into<Value>, impl Into<Value>),
    speed: impl Into<Value>,
) -> Action {
    let ([x, y], speed) = (pair(corner), speed.into());
    action(Step::World(WorldStep::SlideCamera { x, y, speed }))
}

/// The column of the world at the view's left.
pub fn camera_x() -> Value {
    Value::World(WorldValue::CameraX)
}

/// The row of the world at the view's top.
pub fn camera_y() -> Value {
    Value::World(WorldValue::CameraY)
}

impl KindBuilder<'_> {
    /// Draws it at its position on the screen, wherever the camera is.
    pub fn fixed_to_screen(mut self) -> Self {
        self.kind.world.fixed = true;
        self
    }
}
