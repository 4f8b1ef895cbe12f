use cartwright_emu::Recording;
use clap::Parser;
use emberkeep::maps::MAPS;
use emberkeep_tests::meter::Meter;
use emberkeep_tests::player::GAME;
use emberkeep_tests::{balance, build, siege, wins};

/// Lets bots play Emberkeep.
#[derive(Parser)]
enum Command {
    /// Print how each kind of strategy fares
    Balance {
        /// The maps to play, from 1 [default: all]
        #[arg(value_parser = clap::value_parser!(u8).range(1..=MAPS.len() as i64))]
        maps: Vec<u8>,
    },
    /// Write the recorded wins again, after a change to the rules
    Record,
    /// Print what the heaviest battle and the recorded wins cost the console
    Measure,
}

fn main() -> cartwright_emu::Result<()> {
    match Command::parse() {
        Command::Balance { maps } => (0..MAPS.len())
            .filter(|&map| maps.is_empty() || maps.contains(&(map as u8 + 1)))
            .for_each(balance::survey),
        Command::Record => {
            for map in 0..MAPS.len() {
                wins::record(map).save(wins::path(map))?;
            }
        }
        Command::Measure => {
            let heaviest = siege::game();
            let meter = Meter::read(&build(&heaviest), &siege::record(&heaviest));
            println!("{}", meter.row("Every pool full"));
            let rom = build(&GAME);
            for map in 0..MAPS.len() {
                let meter = Meter::read(&rom, &Recording::load(wins::path(map))?);
                println!("{}", meter.row(&format!("`win-{}`", map + 1)));
            }
        }
    }
    Ok(())
}
