//! CPU cycles, which are the same on every machine.

use anyhow::{Result, ensure};
use cartwright::emu::{Check, Console, Options};
use cartwright::script::Buttons;
use cartwright::sim::Simulator;

use crate::baselines;
use crate::games::{self, Built};
use crate::tables::Tables;

pub const IDLE: [Buttons; 2] = [Buttons::NONE; 2];
pub const VARIED_DELAY: i64 = 3;
const WARM_UP_FRAMES: usize = 60;
pub const MEASURED_FRAMES: usize = 1800;

/// Boots a ROM with no checks, since the baselines make no promise to pass them.
pub fn boot_plain(rom: &[u8]) -> Result<Console> {
    let checks = Check::ALL.iter().copied();
    let options = checks.fold(Options::default(), Options::allow);
    Ok(Console::boot_plain(rom, &options)?)
}

/// The mean and worst of the frames after the warm-up.
fn measure(mut next_frame: impl FnMut() -> Result<u32>) -> Result<(f64, u32)> {
    let frames = (0..WARM_UP_FRAMES + MEASURED_FRAMES).map(|_| next_frame());
    let cycles = &frames.collect::<Result<Vec<_>>>()?[WARM_UP_FRAMES..];
    let mean = f64::from(cycles.iter().sum::<u32>()) / MEASURED_FRAMES as f64;
    Ok((mean, cycles.iter().copied().max().unwrap_or(0)))
}

/// The busy cycles of a video frame. It needs no symbols, so it treats all ROMs alike.
pub fn busy_cycles(rom: &[u8]) -> Result<(f64, u32)> {
    let mut console = boot_plain(rom)?;
    measure(|| {
        console.step(IDLE)?;
        Ok(console.cost().busy_cycles)
    })
}

/// A run under the hardware checker, in which the ROM played as the simulator did.
pub struct CheckedRun {
    /// The mean and worst busy cycles of a tick.
    pub cycles: (f64, u32),
    /// Counted from the first tick.
    pub lag_frames: u32,
}

pub fn checked_run(built: &Built) -> Result<CheckedRun> {
    let (mut console, mut simulator) = (Console::boot(&built.rom)?, Simulator::new(&built.game)?);
    let mut lag_frames = 0;
    let cycles = measure(|| {
        simulator.step(IDLE)?;
        let expected = simulator.snapshot();
        let (agrees, frame) = (console.tick(IDLE)? == expected, expected.frame);
        ensure!(agrees, "the ROM and the simulator differ in frame {frame}");
        lag_frames += console.cost().lag_frames;
        Ok(console.cost().busy_cycles)
    })?;
    Ok(CheckedRun { cycles, lag_frames })
}

pub fn against_baselines() -> Result<()> {
    println!("Busy cycles per frame, mean / worst");
    println!("| Game | cartwright | Assembly | C | To assembly | To C | Lag frames |");
    println!("|---|---|---|---|---|---|---|");
    let tables_of = [Tables::swarm, Tables::siege];
    for (name, tables_of) in ["swarm", "siege"].into_iter().zip(tables_of) {
        let game = games::json(name)?;
        let varied = games::varied(&game, VARIED_DELAY);
        for (note, game) in [("", game), (", varied", varied)] {
            let built = Built::from_json(&game)?;
            let baselines = baselines::build(name, &tables_of(&game)?)?;
            let ours = busy_cycles(built.rom.bytes())?;
            let assembly = busy_cycles(&baselines.assembly.bytes)?;
            let c = busy_cycles(&baselines.c.bytes)?;
            let figures = [ours, assembly, c].map(|(mean, worst)| format!("{mean:.0} / {worst}"));
            println!(
                "| {name}{note} | {} | {:.2} | {:.2} | {} |",
                figures.join(" | "),
                ours.0 / assembly.0,
                ours.0 / c.0,
                checked_run(&built)?.lag_frames
            );
        }
    }
    Ok(())
}

pub fn by_object_count() -> Result<()> {
    println!("Busy cycles per frame against the number of moving sprites");
    println!("| Objects | Mean | Worst | For each one added |\n|---|---|---|---|");
    let mut previous: Option<(usize, f64)> = None;
    for count in [1, 8, 16, 32, 48, 64] {
        let built = Built::from_json(&games::swarm_of(count, 1)?)?;
        let (mean, worst) = checked_run(&built)?.cycles;
        let each = previous.map(|(fewer, less)| (mean - less) / (count - fewer) as f64);
        let each = each.map_or(String::new(), |each| format!("{each:.0}"));
        println!("| {count} | {mean:.0} | {worst} | {each} |");
        previous = Some((count, mean));
    }
    Ok(())
}
