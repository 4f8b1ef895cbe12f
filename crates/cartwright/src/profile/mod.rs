//! Measures a ROM while it plays.

mod attribution;
mod by_line;

use std::collections::BTreeMap;

use anyhow::Result;
use cartwright_compile::Rom;
use cartwright_emu::{Console, Input, Instruction, Options};
use cartwright_script::{Game, model::CHANGED_CELLS};
use serde::Serialize;

use attribution::Attribution;
pub use attribution::{Account, Line};
use by_line::ByLine;
pub use by_line::LineCycles;

/// What a run cost. Frames count from 1, and those that load a scene are left out of the cycles.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Profile {
    pub frames: usize,
    pub loading_frames: usize,
    pub cycle_limit: u32,
    pub cycles: Cycles,
    /// Video frames by which the game's frames overran.
    pub lag_frames: u32,
    pub sprites_on_a_line: Peak,
    pub dropped_spawns: u16,
    /// Absent if the run changed no cell of a world.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub changed_cells: Option<ChangedCells>,
    pub pools: Vec<PoolPeak>,
    /// Dearest first.
    pub scripts: Vec<ScriptCycles>,
    pub lines: Vec<LineCycles>,
}

/// The use of the list of changed cells, in the scenes where it was greatest.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct ChangedCells {
    pub max: u8,
    #[serde(flatten)]
    pub peak: Peak,
    pub dropped: u8,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Cycles {
    pub mean: f64,
    pub worst: u32,
    pub worst_frame: usize,
    #[serde(skip)]
    total: u64,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Peak {
    pub most: usize,
    /// The first frame with that many.
    pub frame: usize,
}

#[derive(Clone, Debug, Serialize)]
pub struct PoolPeak {
    pub kind: String,
    pub max: u8,
    #[serde(flatten)]
    pub peak: Peak,
}

#[derive(Clone, Debug, Serialize)]
pub struct ScriptCycles {
    pub name: String,
    pub source: Option<String>,
    #[serde(flatten)]
    pub cycles: Cycles,
}

impl Cycles {
    fn add(&mut self, cycles: u32, frame: usize, frames_counted: usize) {
        self.total += u64::from(cycles);
        self.mean = (10.0 * self.total as f64 / frames_counted as f64).round() / 10.0;
        if cycles > self.worst {
            (self.worst, self.worst_frame) = (cycles, frame);
        }
    }
}

impl Peak {
    fn note(&mut self, count: usize, frame: usize) {
        if count > self.most {
            *self = Peak { most: count, frame };
        }
    }
}

/// A console that keeps a [`Profile`].
pub struct Profiler {
    console: Console,
    attribution: Attribution,
    by_line: ByLine,
    /// The scene in which the last frame started.
    scene: String,
    most_changed_cells: u8,
    profile: Profile,
}

impl Profiler {
    pub fn boot(game: &Game, rom: &Rom, options: &Options) -> Result<Profiler> {
        let console = Console::boot_with(rom, options)?;
        let attribution = Attribution::new(rom)?;
        let scripts = attribution.accounts.iter().map(|account| ScriptCycles {
            name: account.name.clone(),
            source: account.source.clone(),
            cycles: Cycles::default(),
        });
        let pools = game.kinds.iter().map(|(name, kind)| PoolPeak {
            kind: name.clone(),
            max: kind.max,
            peak: Peak::default(),
        });
        let profile = Profile {
            cycle_limit: console.region().frame_cycles().ceil() as u32,
            scripts: scripts.collect(),
            pools: pools.collect(),
            ..Profile::default()
        };
        let mut profiler = Profiler {
            console,
            by_line: ByLine::new(&attribution),
            scene: game.scenes[0].name.clone(),
            most_changed_cells: game.settings.changed_cells.unwrap_or(CHANGED_CELLS),
            attribution,
            profile,
        };
        profiler.note_peaks();
        Ok(profiler)
    }

    pub fn console(&self) -> &Console {
        &self.console
    }

    pub fn play(&mut self, input: Input) -> Result<()> {
        self.play_with(input, |_| {})
    }

    /// As [`Profiler::play`], calling `hook` after every instruction of the frame.
    pub fn play_with(&mut self, input: Input, mut hook: impl FnMut(&Instruction)) -> Result<()> {
        self.console.restart_for(input)?;
        let (attribution, profile) = (&mut self.attribution, &mut self.profile);
        attribution.cycles.fill(0);
        attribution.native_cycles.fill(0);
        if let Some(scene) = self.console.snapshot().and_then(|it| it.scene.as_ref()) {
            self.scene.clone_from(scene);
        }
        self.console.step_with(input.pads, |instruction| {
            attribution.charge(instruction);
            hook(instruction);
        })?;
        let cost = self.console.cost();
        profile.frames += 1;
        profile.lag_frames += cost.lag_frames;
        if cost.loaded {
            profile.loading_frames += 1;
        } else {
            let (frame, counted) = (profile.frames, profile.frames - profile.loading_frames);
            profile.cycles.add(cost.busy_cycles, frame, counted);
            self.by_line.add(attribution, &self.scene, frame);
            for (script, cycles) in profile.scripts.iter_mut().zip(attribution.totals()) {
                script.cycles.add(cycles, frame, counted);
            }
        }
        self.note_peaks();
        Ok(())
    }

    /// The scripts and the parts of the engine.
    pub fn accounts(&self) -> &[Account] {
        &self.attribution.accounts
    }

    /// Every line that can be charged, always in the same order, and what it spent in the last frame.
    pub fn lines(&self) -> impl Iterator<Item = (&Line, u32)> {
        let Attribution { lines, cycles, .. } = &self.attribution;
        lines.iter().zip(cycles.iter().copied())
    }

    /// What each line spent in the last frame alone, dearest first.
    pub fn last_frame(&self) -> Vec<LineCycles> {
        let mut alone = ByLine::new(&self.attribution);
        alone.add(&self.attribution, &self.scene, self.profile.frames);
        alone.rows()
    }

    /// How often each opcode has run, and its cycles in all.
    pub fn opcodes(&self) -> &BTreeMap<&'static str, (u64, u64)> {
        &self.attribution.opcodes
    }

    pub fn finish(mut self) -> Profile {
        self.profile.lines = self.by_line.rows();
        let scripts = &mut self.profile.scripts;
        scripts.retain(|script| script.cycles.total > 0);
        scripts.sort_by_key(|script| std::cmp::Reverse(script.cycles.total));
        self.profile
    }

    fn note_peaks(&mut self) {
        let (frame, profile) = (self.profile.frames, &mut self.profile);
        let sprites = self.console.sprites_per_line().into_iter().max();
        profile
            .sprites_on_a_line
            .note(sprites.unwrap_or(0).into(), frame);
        if let Some(snapshot) = self.console.snapshot() {
            profile.dropped_spawns = profile.dropped_spawns.max(snapshot.dropped_spawns);
            if let Some(world) = (snapshot.world.as_ref()).filter(|it| !it.changed_cells.is_empty())
            {
                let cells = profile.changed_cells.get_or_insert_default();
                cells.max = self.most_changed_cells;
                cells.peak.note(world.changed_cells.len(), frame);
                cells.dropped = cells.dropped.max(world.dropped_changes);
            }
            for pool in &mut profile.pools {
                let alive = snapshot.objects.iter().filter(|o| o.kind == pool.kind);
                pool.peak.note(alive.count(), frame);
            }
        }
    }
}
