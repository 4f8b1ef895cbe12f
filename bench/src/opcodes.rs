//! What each instruction costs in real games. `games/rarities.json` runs those that they do not.

use std::collections::BTreeMap;

use anyhow::Result;
use cartwright::compile::reference_table;
use cartwright::emu::{Input, Options};
use cartwright::profile::Profiler;

use crate::console::MEASURED_FRAMES;
use crate::games::{Built, top};

const COLUMNS: usize = 4;

/// Each game, and the recordings to play on it; with none it is left alone.
const RUNS: [(&str, &[&str]); 5] = [
    ("bench/games/swarm.json", &[]),
    ("bench/games/siege.json", &[]),
    ("bench/games/rarities.json", &[]),
    (".", &["menus", "maze", "win-5"]),
    ("examples/war", &["whole-game"]),
];

pub fn costs() -> Result<()> {
    let mut totals: BTreeMap<&str, (u64, u64)> = BTreeMap::new();
    for (path, names) in RUNS {
        let built = Built::at(top(path))?.into_bytecode()?;
        let plays = match names {
            [] => vec![vec![Input::default(); MEASURED_FRAMES]],
            _ => names
                .iter()
                .map(|name| built.recorded(name))
                .collect::<Result<_>>()?,
        };
        for inputs in plays {
            let mut profiler = Profiler::boot(&built.game, &built.rom, &Options::default())?;
            inputs.iter().try_for_each(|&input| profiler.play(input))?;
            for (&opcode, &(count, cycles)) in profiler.opcodes() {
                let total = totals.entry(opcode).or_default();
                *total = (total.0 + count, total.1 + cycles);
            }
        }
    }

    let reference = reference_table();
    let names = reference.lines().filter_map(|row| row.split('`').nth(1));
    let cell = |name| match totals.get(name) {
        Some(&(count, cycles)) => format!("{name} | {:.0}", cycles as f64 / count as f64),
        None => format!("{name} | not run"),
    };
    let mut cells: Vec<_> = names.map(cell).collect();
    cells.sort();
    let rows = cells.len().div_ceil(COLUMNS);
    cells.resize(rows * COLUMNS, " | ".to_owned());
    println!("Mean cycles of each opcode, dispatch included");
    println!("|{}", " Opcode | Cycles |".repeat(COLUMNS));
    println!("|{}", "---|---|".repeat(COLUMNS));
    for row in 0..rows {
        let across: Vec<_> = cells[row..]
            .iter()
            .step_by(rows)
            .map(String::as_str)
            .collect();
        println!("| {} |", across.join(" | "));
    }
    Ok(())
}
