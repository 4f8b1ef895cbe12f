//! What a recording costs the console.

use crate::player::Player;
use crate::siege::census;
use cartwright_compile::Rom;
use cartwright_emu::{Console, Picture, Recording};
use cartwright_script::Game;

#[derive(Debug, Default)]
pub struct Meter {
    pub ticks: u64,
    pub lag_frames: u32,
    /// The first few ticks that lagged.
    pub lagged: Vec<u64>,
    /// CPU cycles, over the ticks that load no scene.
    pub cycles: u64,
    pub peak_cycles: u32,
    pub peak_tick: u64,
    /// Sprites drawn over all ticks, and those that lost a line to the limit of eight.
    pub sprites: usize,
    pub hidden: usize,
    /// The foes, towers and shots of the tick with most of them.
    pub fullest: [usize; 3],
}

impl Meter {
    /// Plays a recording under the hardware checker, in step with the simulator.
    pub fn read(game: &Game, rom: &Rom, recording: &Recording) -> Meter {
        let mut console = Console::boot(rom).unwrap_or_else(|error| panic!("{error}"));
        let (mut meter, mut twin) = (Meter::default(), Player::of(game).sim);
        for pads in recording.pads() {
            let snapshot = console.tick(pads).unwrap_or_else(|error| panic!("{error}"));
            twin.step(pads).unwrap_or_else(|error| panic!("{error}"));
            assert_eq!(snapshot, twin.snapshot());
            let cost = console.cost();
            if cost.loaded {
                continue;
            }
            meter.ticks += 1;
            meter.lag_frames += cost.lag_frames;
            if cost.lag_frames > 0 && meter.lagged.len() < 12 {
                meter.lagged.push(snapshot.frame);
            }
            meter.cycles += u64::from(cost.busy_cycles);
            if cost.busy_cycles > meter.peak_cycles {
                (meter.peak_cycles, meter.peak_tick) = (cost.busy_cycles, snapshot.frame);
            }
            let tops = console.oam().iter().step_by(4);
            meter.sprites += tops
                .filter(|&&y| usize::from(y) + 1 < Picture::HEIGHT)
                .count();
            meter.hidden += console.hidden_sprites().len();
            let total = |counts: &[usize; 3]| counts.iter().sum::<usize>();
            meter.fullest = std::cmp::max_by_key(census(&snapshot), meter.fullest, total);
        }
        meter
    }

    /// A row of the table in `docs/emberkeep-budget.md`.
    pub fn row(&self, name: &str) -> String {
        let [foes, towers, shots] = self.fullest;
        format!(
            "| {name} | {} | {foes}, {towers}, {shots} | {} | {} | {} | {:.1}% |",
            self.ticks,
            self.cycles / self.ticks,
            self.peak_cycles,
            self.lag_frames,
            self.hidden as f64 * 100.0 / self.sprites as f64,
        )
    }
}
