//! `make bench`. `docs/benchmarks.md` gives each method.

mod baselines;
mod boards;
mod bodies;
mod console;
mod cycles;
mod games;
mod music;
mod opcodes;
mod statements;
mod tables;
#[cfg(test)]
mod tests;
mod timings;
mod workloads;
mod worlds;

use anyhow::{Result, ensure};

type Section = (&'static str, fn() -> Result<()>);

const SECTIONS: [Section; 10] = [
    ("cycles", cycles::against_baselines),
    ("statements", statements::costs),
    ("objects", cycles::by_object_count),
    ("boards", boards::costs),
    ("opcodes", opcodes::costs),
    ("music", music::imports),
    ("worlds", worlds::costs),
    ("bodies", bodies::costs),
    ("build", timings::builds),
    ("speed", timings::simulator_and_emulator),
];

fn main() -> Result<()> {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    let names = SECTIONS.map(|(name, _)| name);
    for name in &wanted {
        let known = names.contains(&name.as_str());
        ensure!(known, "`{name}` is none of {}", names.join(", "));
    }
    for (name, section) in SECTIONS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            section()?;
            println!();
        }
    }
    Ok(())
}
