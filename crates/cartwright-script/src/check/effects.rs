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
    pub fn effect(&mut self, step: &'a Step) -> Checked {
        let game = self.scope.game;
        match step {
            Step::Set { place, value } => {
                let ty = self.place(place)?;
                let range = self.positions_of(place).or(self.scope.place_bounds(place));
                let range = range.unwrap_or(ty.bounds());
                self.stored(value, &describe(place), ty, range)
            }
            Step::Add { place, value } => {
                require(!matches!(self.place(place)?, Type::Ref(_)), || {
                    format!(
                        "{} is a reference, which cannot be added to",
                        describe(place)
                    )
                })?;
                self.ranged(value, "a constant to add", ADDEND).map(drop)
            }
            Step::TriggerStateChange(Change::Set { state, value }) => {
                let range = find(&game.state, "state", state)?.ty.bounds();
                self.ranged(value, &format!("`{state}`"), range).map(drop)
            }
            Step::TriggerStateChange(Change::Add { state, value }) => {
                find(&game.state, "state", state)?;
                self.ranged(value, "a constant to add", ADDEND).map(drop)
            }
            Step::Seed(value) => self.ranged(value, "a seed", Bounds::WORD).map(drop),
            Step::Spawn(spawn) => self.spawn(spawn),
            Step::Pause(kinds) | Step::Resume(kinds) => kinds
                .iter()
                .try_for_each(|kind| find(&game.kinds, "kind", kind).map(drop)),
            Step::EnterScene(scene) => self.checker.scene(scene),
            Step::Show { sheet, frame } => {
                let last = if find(&game.sheets, "sheet", sheet)?.may_have_frames() {
                    255
                } else {
                    0
                };
                self.ranged(
                    frame,
                    &format!("a frame of `{sheet}`"),
                    Bounds::new(0, last),
                )
                .map(drop)
            }
            Step::Draw {
                tileset,
                frame,
                at,
                count,
            } => self.draw(tileset, frame, at, count),
            Step::Text { font, text, at } => {
                let length = text.chars().count();
                in_range("the length of a text", length, Bounds::new(0, COLUMNS))?;
                let rows = glyphs(game, font, text)?.frame[1] / 8;
                self.on_screen(at, [length.max(1) as i64, rows.into()])
            }
            Step::Number {
                font,
                value,
                at,
                digits,
                zeros,
            } => {
                in_range("`digits`", *digits, Bounds::new(1, 5))?;
                let needed = if *zeros { "0123456789" } else { "0123456789 " };
                let rows = glyphs(game, font, needed)?.frame[1] / 8;
                let most = (10_i64.pow((*digits).into()) - 1).min(Bounds::WORD.max);
                self.ranged(value, "the number", Bounds::new(0, most))?;
                self.on_screen(at, [(*digits).into(), rows.into()])
            }
            Step::Play { sheet, cycle, .. } => self.play(sheet, cycle),
            Step::DrawTiles(tiles) => self.draw_tiles(tiles),
            Step::Print(printing) => self.printing(printing),
            Step::Recolor { from, to, .. } => {
                in_range("an NES colour", *from, COLOUR)?;
                self.ranged(to, "an NES colour", COLOUR).map(drop)
            }
            Step::PlayMusic(name) => find(&game.music, "music", name).map(drop),
            Step::PlaySound(name) => find(&game.sounds, "sound", name).map(drop),
            Step::Save | Step::EraseSave => Ok(()),
            Step::FastForward(ticks) => {
                let allowed = Bounds::new(1, crate::speed::MOST_TICKS.into());
                self.ranged(ticks, "the ticks to a picture", allowed)
                    .map(drop)
            }
            Step::TriggerStateChange(Change::GameOver(_))
            | Step::Hide
            | Step::StopMusic
            | Step::PauseMusic
            | Step::ResumeMusic => Ok(()),
            // Checked before they get here. They are listed so that a new action cannot be forgotten.
            Step::WaitFrames(_)
            | Step::WaitUntil(_)
            | Step::MoveTo { .. }
            | Step::MoveBy { .. }
            | Step::Tween { .. }
            | Step::Follow { .. }
            | Step::MoveToward { .. }
            | Step::Home { .. }
            | Step::Fly { .. }
            | Step::Attach { .. }
            | Step::Typewrite(_)
            | Step::Flood(_)
            | Step::Despawn
            | Step::World(_)
            | Step::Sequence(_)
            | Step::Loop(_)
            | Step::Repeat { .. }
            | Step::While { .. }
            | Step::If { .. }
            | Step::Match { .. }
            | Step::Parallel(_)
            | Step::Race(_)
            | Step::ForEach { .. }
            | Step::Call { .. } => Ok(()),
        }
    }

    fn spawn(&mut self, spawn: &'a Spawn) -> Checked {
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

    fn draw(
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
