//! Times on this machine. Compare only figures of one run.

use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use cartwright::emu::{Console, Input};
use cartwright::sim::Simulator;
use cc65_sys::Toolchain;

use crate::games::{self, Built};
use crate::workloads;

const ROUNDS: usize = 11;
const MOST_FRAMES: usize = 3000;

fn seconds(work: impl FnOnce() -> Result<()>) -> Result<f64> {
    let start = Instant::now();
    work()?;
    Ok(start.elapsed().as_secs_f64())
}

fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

/// The milliseconds of the whole command, and of ca65 and ld65 alone on the sources it generates.
/// They take turns, so that a busy moment slows both.
fn build_times(built: &Built) -> Result<(f64, f64)> {
    let binary = env::current_exe()?.with_file_name("cartwright");
    let (scratch, cc65) = (tempfile::tempdir()?, Toolchain::find()?);
    let dir = scratch.path();
    for (name, contents) in built.rom.assembler_inputs() {
        cartwright::write_atomically(&dir.join(name), contents)?;
    }
    let (mut whole, mut alone) = (Vec::new(), Vec::new());
    for round in 0..ROUNDS {
        let mut command = Command::new(&binary);
        command.arg("build").arg(&built.path).stdout(Stdio::null());
        command.arg("-o").arg(dir.join(format!("{round}/out.nes")));
        whole.push(seconds(|| {
            let status = command.status().context("cannot run cartwright")?;
            ensure!(status.success(), "cartwright build failed");
            Ok(())
        })?);
        alone.push(seconds(|| {
            cc65.assemble(dir, "main.s", "main.o")?;
            cc65.link(dir, "game.cfg", &["main.o"], "game.nes", "game.dbg")?;
            Ok(())
        })?);
    }
    let same = fs::read(dir.join("game.nes"))? == fs::read(dir.join("0/out.nes"))?;
    ensure!(same, "ca65 and ld65 alone made a different ROM");
    Ok((1000.0 * median(whole), 1000.0 * median(alone)))
}

pub fn builds() -> Result<()> {
    println!("Build time in milliseconds, median of {ROUNDS}");
    println!("| Game | PRG bytes | cartwright build | ca65 and ld65 | Ratio |");
    println!("|---|---|---|---|---|");
    let row = |name: &str, built: Built| -> Result<f64> {
        let (whole, alone) = build_times(&built)?;
        let (prg, ratio) = (built.rom.budget().prg.used, whole / alone);
        println!("| {name} | {prg} | {whole:.1} | {alone:.1} | {ratio:.2} |");
        Ok(whole)
    };
    row("Emberkeep", Built::at(games::top("."))?)?;
    row("War", Built::at(games::top("examples/war"))?)?;
    for workload in &workloads::ALL {
        row(workload.name, Built::from_json(&workload.game(false)?)?)?;
    }
    let small = row("32 patrols", Built::from_json(&games::swarm_of(32, 1)?)?)?;
    let large = row("320 patrols", Built::from_json(&games::swarm_of(32, 10)?)?)?;
    let few = row(
        "10 scripts that compute",
        Built::from_json(&games::bounce_of(10)?)?,
    )?;
    let many = row(
        "40 scripts that compute",
        Built::from_json(&games::bounce_of(40)?)?,
    )?;
    println!(
        "Ten times the patrols take {:.1} times as long, and four times the scripts {:.1}.",
        large / small,
        many / few
    );
    Ok(())
}

pub fn simulator_and_emulator() -> Result<()> {
    println!("Frames per second");
    println!("| Game | Simulator | Emulator | Ratio | Emulator, drawing nothing | Ratio |");
    println!("|---|---|---|---|---|---|");
    let idle = vec![Input::default(); MOST_FRAMES];
    for name in ["swarm", "siege"] {
        print_speeds(name, &Built::from_json(&games::json(name)?)?, &idle)?;
    }
    let built = Built::at(games::top("."))?;
    let inputs = built.recorded("win-1")?;
    print_speeds(
        "Emberkeep",
        &built,
        &inputs[..inputs.len().min(MOST_FRAMES)],
    )
}

fn print_speeds(name: &str, built: &Built, inputs: &[Input]) -> Result<()> {
    let simulate = |_| {
        let mut simulator = Simulator::new(&built.game)?;
        seconds(|| Ok(inputs.iter().try_for_each(|i| simulator.step(i.pads))?))
    };
    let emulate = |with_pictures: bool| {
        let mut console = Console::boot(&built.rom)?;
        seconds(|| {
            for &input in inputs {
                console.play(input)?;
                with_pictures.then(|| console.picture()).transpose()?;
            }
            Ok(())
        })
    };
    let simulated = median((0..ROUNDS).map(simulate).collect::<Result<_>>()?);
    let rate = |time: f64| inputs.len() as f64 / time;
    let emulated = [emulate(true)?, emulate(false)?];
    let emulated = emulated.map(|time| format!("{:.0} | {:.0}", rate(time), time / simulated));
    println!(
        "| {name} | {:.0} | {} |",
        rate(simulated),
        emulated.join(" | ")
    );
    Ok(())
}
