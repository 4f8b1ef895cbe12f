//! Checks the instant actions.

use super::actions::Queue;
use super::expressions::{Sort, attribute, describe};
use super::strings::glyphs;
use super::{Checked, Waiting, find, in_range, require};
use crate::model::*;

const ADDEND: Bounds = Bounds::new(-65_535, 65_535);
const COLOUR: Bounds = Bounds::new(0, 63);
const COLUMNS: i64 = 32;
const ROWS: i64 = 30;

impl<'a> Queue<'_, 'a> {
    pub fn set(&mut self, place: &'a Place, value: &'a Value) -> Checked {
        let ty = self.place(place)?;
        let range = self.positions_of(place).or(self.scope.place_bounds(place));
        let range = range.unwrap_or(ty.bounds());
        self.stored(value, &describe(place), ty, range)
    }

    pub fn add(&mut self, place: &'a Place, value: &'a Value) -> Checked {
        require(!matches!(self.place(place)?, Type::Ref(_)), || {
            format!(
                "{} is a reference, which cannot be added to",
                describe(place)
            )
        })?;
        self.ranged(value, "a constant to add", ADDEND).map(drop)
    }

    pub fn change(&mut self, change: &'a Change) -> Checked {
        let states = &self.scope.game.state;
        match change {
            Change::Set { state, value } => {
                let range = find(states, "state", state)?.ty.bounds();
                self.ranged(value, &format!("`{state}`"), range).map(drop)
            }
            Change::Add { state, value } => {
                find(states, "state", state)?;
                self.ranged(value, "a constant to add", ADDEND).map(drop)
            }
            Change::GameOver(_) => Ok(()),
        }
    }

    pub fn kinds(&self, names: &[String]) -> Checked {
        let kinds = &self.scope.game.kinds;
        (names.iter()).try_for_each(|name| find(kinds, "kind", name).map(drop))
    }

    pub fn fast_forward(&mut self, ticks: &'a Value) -> Checked {
        let allowed = Bounds::new(1, crate::speed::MOST_TICKS.into());
        self.ranged(ticks, "the ticks to a picture", allowed)
            .map(drop)
    }

    pub fn show(&mut self, sheet: &str, frame: &'a Value) -> Checked {
        let has_frames = find(&self.scope.game.sheets, "sheet", sheet)?.may_have_frames();
        let allowed = Bounds::new(0, if has_frames { 255 } else { 0 });
        self.ranged(frame, &format!("a frame of `{sheet}`"), allowed)
            .map(drop)
    }

    pub fn text(&mut self, font: &str, text: &str, at: &'a [Value; 2]) -> Checked {
        let length = text.chars().count();
        in_range("the length of a text", length, Bounds::new(0, COLUMNS))?;
        let rows = glyphs(self.scope.game, font, text)?.frame[1] / 8;
        self.on_screen(at, [length.max(1) as i64, rows.into()])
    }

    pub fn number(
        &mut self,
        font: &str,
        value: &'a Value,
        at: &'a [Value; 2],
        digits: u8,
        zeros: bool,
    ) -> Checked {
        in_range("`digits`", digits, Bounds::new(1, 5))?;
        let needed = if zeros { "0123456789" } else { "0123456789 " };
        let rows = glyphs(self.scope.game, font, needed)?.frame[1] / 8;
        let most = (10_i64.pow(digits.into()) - 1).min(Bounds::WORD.max);
        self.ranged(value, "the number", Bounds::new(0, most))?;
        self.on_screen(at, [digits.into(), rows.into()])
    }

    pub fn recolor(&mut self, from: u8, to: &'a Value) -> Checked {
        in_range("an NES colour", from, COLOUR)?;
        self.ranged(to, "an NES colour", COLOUR).map(drop)
    }

    pub fn spawn(&mut self, spawn: &'a Spawn) -> Checked {
        let game = self.scope.game;
        find(&game.kinds, "kind", &spawn.kind)?;
        self.checker.waiting.push_back(Waiting {
            kind: &spawn.kind,
            actions: &spawn.actions,
            source: self.source,
            depth: self.depth,
        });
        if let Some([x, y]) = &spawn.at {
            self.position(x, y, self.checker.positions(Some(&spawn.kind)))?;
        }
        for (name, value) in &spawn.with {
            let ty = attribute(game, &spawn.kind, name)?;
            self.stored(value, &format!("`{name}`"), ty, ty.bounds())?;
        }
        match &spawn.into {
            Some(place) => {
                Sort::Reference(Some(&spawn.kind)).fits(&describe(place), self.place(place)?)
            }
            None => Ok(()),
        }
    }

    pub fn draw(
        &mut self,
        name: &str,
        frame: &'a Value,
        at: &'a [Value; 2],
        count: &'a Value,
    ) -> Checked {
        let size = find(&self.scope.game.tilesets, "tileset", name)?.frame;
        self.ranged(frame, &format!("a frame of `{name}`"), Bounds::BYTE)?;
        self.ranged(count, "`count`", Bounds::new(0, COLUMNS))?;
        require(size == [8, 8] || *count == Value::Int(1), || {
            format!(
                "only 8x8 frames can be repeated, and those of `{name}` are {}x{}",
                size[0], size[1]
            )
        })?;
        self.on_screen(at, size.map(|side| i64::from(side / 8)))
    }

    pub fn on_screen(
        &mut self,
        [column, row]: &'a [Value; 2],
        [width, height]: [i64; 2],
    ) -> Checked {
        for (value, what, last) in [
            (
                column,
                format!("the column of something {width} wide"),
                COLUMNS - width,
            ),
            (
                row,
                format!("the row of something {height} high"),
                ROWS - height,
            ),
        ] {
            self.ranged(value, &what, Bounds::new(0, last))
                .map_err(|error| match value {
                    Value::Int(_) => {
                        error.help("background positions and sizes are in tiles of 8 pixels")
                    }
                    _ => error,
                })?;
        }
        Ok(())
    }
}
