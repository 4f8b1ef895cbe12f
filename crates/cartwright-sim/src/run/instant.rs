//! The actions that take no time and hold no others.

use super::{Frame, StateChange};
use crate::Event;
use crate::program::{Instant, NOBODY, Range, Spawn, name_at};
use crate::world::reference_to;
use cartwright_script::model::Outcome;

impl Frame<'_> {
    #[inline(never)]
    pub(super) fn perform(&mut self, instant: &Instant) {
        match instant {
            Instant::Set(place, value) => {
                let value = self.value(value);
                let address = self.locate(place);
                self.store(address, value);
            }
            Instant::Add(place, value) => {
                let value = self.value(value);
                let address = self.locate(place);
                self.store(address, self.load(address) + value);
            }
            Instant::Seed(value) => {
                self.world.random = self.within(value, Range::new(1, 65_535)) as u16
            }
            Instant::Spawn(spawn) => self.spawn(spawn),
            Instant::ChangeState { state, add, value } => {
                let change = StateChange {
                    state: *state,
                    add: *add,
                    value: self.value(value),
                    by: self.world.objects[self.me].id,
                };
                self.scratch.changes.push(change);
            }
            Instant::GameOver(outcome) => {
                if self.outcome != Some(Outcome::Lost) {
                    self.outcome = Some(*outcome);
                }
            }
            Instant::SetPaused(kinds, paused) => {
                self.scratch
                    .pauses
                    .extend(kinds.iter().map(|&kind| (kind, *paused)));
            }
            Instant::EnterScene(scene) => self.next_scene = Some(*scene),
            Instant::Save(exists) => self.save = Some(*exists),
            Instant::FastForward(ticks) => {
                let most = cartwright_script::speed::MOST_TICKS;
                let ticks = self.within(ticks, Range::new(1, most.into())) as u8;
                self.events.push(Event::FastForward { ticks });
            }
            Instant::Show(sheet, frame) => {
                let frame = self.index(frame, self.program.sheets[*sheet]);
                self.show(Some((*sheet, frame as u8)));
            }
            Instant::Hide => self.show(None),
            Instant::Play { sheet, cycle, once } => self.play(*sheet, cycle, *once),
            Instant::DrawTiles(tiles) => self.draw_tiles(tiles),
            Instant::Print(printing) => self.print(printing),
            Instant::Draw {
                tileset,
                frame,
                at,
                count,
            } => self.draw(*tileset, frame, at, count),
            Instant::Text { font, text, at } => self.write(*font, text.clone(), at),
            Instant::Number {
                font,
                value,
                at,
                digits,
                zeros,
            } => self.number(*font, value, at, *digits, *zeros),
            Instant::Recolor { layer, from, to } => self.recolor(*layer, *from, to),
            Instant::PlayMusic(index) => {
                (self.world.music, self.world.music_paused) = (Some(*index), false);
                let music = self.program.music[*index].clone();
                self.events.push(Event::MusicStarted { music });
            }
            Instant::World(instant) => self.perform_in_world(instant),
            Instant::StopMusic => {
                (self.world.music, self.world.music_paused) = (None, false);
                self.events.push(Event::MusicStopped);
            }
            &Instant::PauseMusic(paused) => {
                if self.world.music.is_some() && self.world.music_paused != paused {
                    self.world.music_paused = paused;
                    self.events.push(if paused {
                        Event::MusicPaused
                    } else {
                        Event::MusicResumed
                    });
                }
            }
            Instant::PlaySound(sound) => self.events.push(Event::SoundPlayed {
                sound: sound.clone(),
            }),
        }
    }

    /// The new object joins the list at once, so that `into` can reach it, but it is not among those
    /// that began the frame.
    fn spawn(&mut self, spawn: &Spawn) {
        let (program, index) = (self.program, spawn.kind);
        let mut fields = program.kinds[index].fields.clone();
        for (slot, value) in &spawn.fields {
            fields[slot.index] = self.within(value, slot.range);
        }
        let (kind, by) = (
            name_at(&program.kinds, index).clone(),
            self.world.objects[self.me].id,
        );
        let taken = self.scratch.began[index].len() + self.scratch.spawned[index];
        let reference = if taken < program.kinds[index].max {
            self.scratch.spawned[index] += 1;
            let id = self.world.create(program, index, spawn.routine, fields);
            self.events.push(Event::Spawned {
                id,
                kind,
                by: Some(by),
            });
            reference_to(id)
        } else {
            self.world.dropped_spawns = self.world.dropped_spawns.saturating_add(1);
            self.events.push(Event::SpawnDropped { kind, by });
            NOBODY
        };
        if let Some(place) = &spawn.into {
            let address = self.locate(place);
            self.store(address, reference);
        }
    }
}
