//! Checks the actions that take time. A `bool` says whether one could take none.

use super::actions::Queue;
use super::{Checked, find, require};
use crate::model::*;

impl<'a> Queue<'_, 'a> {
    pub fn move_to(&mut self, x: &'a Value, y: &'a Value, frames: &'a Value) -> Checked<bool> {
        self.position(x, y, self.positions())?;
        self.duration(frames)
    }

    pub fn move_by(&mut self, x: &'a Value, y: &'a Value, frames: &'a Value) -> Checked<bool> {
        let farthest = self.positions().max;
        self.position(x, y, Bounds::new(-farthest, farthest))?;
        self.duration(frames)
    }

    pub fn tween(&mut self, field: &'a Field, by: &'a Value, frames: &'a Value) -> Checked<bool> {
        let ty = self.own_field(field)?;
        require(!matches!(ty, Type::Ref(_)), || {
            "a tween cannot change a reference".into()
        })?;
        self.ranged(by, "`by`", Type::I16.bounds())?;
        self.duration(frames)
    }

    pub fn move_toward(&mut self, x: &'a Value, y: &'a Value, pace: &Pace) -> Checked {
        self.position(x, y, self.positions())?;
        self.pace(pace)
    }

    pub fn follow(&mut self, path: &str, pace: &Pace) -> Checked {
        self.path_fits(path, find(&self.scope.game.paths, "path", path)?)?;
        self.pace(pace)
    }

    pub fn home(&mut self, target: &str, pace: &Pace) -> Checked {
        require(matches!(self.own_attribute(target)?, Type::Ref(_)), || {
            format!("the target `{target}` must be a reference")
        })?;
        self.pace(pace)
    }

    pub fn typewrite(&mut self, typing: &'a Typing) -> Checked {
        self.printing(&typing.printing)?;
        self.ranged(&typing.frames, "`frames`", Bounds::new(1, 255))
            .map(drop)
    }

    pub fn flood(&mut self, flood: &'a Flood) -> Checked {
        self.cell(&flood.grid, &flood.from)?;
        require(self.scope.game.grids[&flood.grid].can_flood(), || {
            format!(
                "only a grid of up to 16x16 can flood, and `{}` is larger",
                flood.grid
            )
        })?;
        self.ranged(&flood.below, "`below`", Bounds::new(0, 16))
            .map(drop)
    }

    /// Whether it could be 0.
    pub fn duration(&mut self, frames: &'a Value) -> Checked<bool> {
        Ok(self
            .ranged(frames, "the number of frames", Bounds::WORD)?
            .min
            == 0)
    }

    pub fn position(&mut self, x: &'a Value, y: &'a Value, range: Bounds) -> Checked {
        self.ranged(x, "`x`", range)?;
        self.ranged(y, "`y`", range).map(drop)
    }

    fn pace(&self, pace: &Pace) -> Checked {
        if let Speed::Attr(name) = &pace.speed {
            require(*self.own_attribute(name)? == Type::U8, || {
                format!("the speed `{name}` must be a `u8`")
            })?;
        }
        if let Some(name) = &pace.progress {
            require(
                matches!(self.own_attribute(name)?, Type::U8 | Type::U16),
                || format!("the progress `{name}` must be a `u8` or a `u16`"),
            )?;
        }
        Ok(())
    }
}
