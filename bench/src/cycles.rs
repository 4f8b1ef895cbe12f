//! CPU cycles, which are the same on every machine.

use anyhow::{Result, ensure};
use cartwright::emu::Console;
use cartwright::sim::Simulator;

use crate::baselines;
use crate::console::{IDLE, MEASURED_FRAMES, boot_plain};
use crate::games::{self, Built};
use crate::workloads::{self, Workload};

const WARM_UP_FRAMES: usize = 60;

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

/// One game three ways: cartwright, assembly and C.
pub struct Comparison {
    /// The mean and worst busy cycles of a video frame.
    pub cycles: [(f64, u32); 3],
    prg_bytes: [usize; 3],
    lag_frames: u32,
}

/// Fails if a baseline does not compute what the game does.
pub fn compare(workload: &Workload, is_varied: bool) -> Result<Comparison> {
    let game = workload.game(is_varied)?;
    let built = Built::from_json(&game)?;
    let baselines::Baselines { assembly, c } =
        baselines::build(workload.name, &(workload.tables)(&game)?)?;
    workload.check(&built, &assembly)?;
    workload.check(&built, &c)?;
    Ok(Comparison {
        cycles: [
            busy_cycles(built.rom.bytes())?,
            busy_cycles(&assembly.bytes)?,
            busy_cycles(&c.bytes)?,
        ],
        prg_bytes: [
            built.rom.budget().prg.used,
            assembly.prg_bytes as usize,
            c.prg_bytes as usize,
        ],
        lag_frames: checked_run(&built)?.lag_frames,
    })
}

pub fn against_baselines() -> Result<()> {
    println!("Busy cycles per frame, mean / worst, and the PRG bytes of the three");
    println!("| Game | cartwright | Assembly | C | To assembly | To C | Lag frames | PRG bytes |");
    println!("|---|---|---|---|---|---|---|---|");
    for workload in &workloads::ALL {
        for (note, is_varied) in [("", false), (", varied", true)] {
            let Comparison {
                cycles,
                prg_bytes,
                lag_frames,
            } = compare(workload, is_varied)?;
            let [ours, assembly, c] = cycles.map(|(mean, _)| mean);
            println!(
                "| {}{note} | {} | {:.2} | {:.2} | {lag_frames} | {} |",
                workload.name,
                cycles
                    .map(|(mean, worst)| format!("{mean:.0} / {worst}"))
                    .join(" | "),
                ours / assembly,
                ours / c,
                prg_bytes.map(|bytes| bytes.to_string()).join(" / "),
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
