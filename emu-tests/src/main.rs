use cartwright_emu::Recording;
use clap::Parser;
use emberkeep::campaign::Mode;
use emberkeep::maps::MAPS;
use emberkeep_tests::meter::Meter;
use emberkeep_tests::player::{GAME, Player};
use emberkeep_tests::{balance, build, siege, wins};

/// Lets bots play Emberkeep.
#[derive(Parser)]
enum Command {
    /// Print how each kind of strategy fares
    Balance {
        #[command(flatten)]
        maps: Maps,
        /// How many mixes of towers to try on each
        #[arg(long, default_value_t = 30)]
        tries: usize,
        /// Try this growth of toughness in place of the map's own
        #[arg(long)]
        growth: Option<u8>,
        /// Play the hard mode
        #[arg(long)]
        hard: bool,
    },
    /// Write the recorded wins again, after a change to the rules
    Record,
    /// Print what the recorded wins cost the console and, if no map is named, the heaviest battle
    Measure {
        #[command(flatten)]
        maps: Maps,
    },
}

#[derive(clap::Args)]
struct Maps {
    /// The maps to play, from 1 [default: all]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=MAPS.len() as i64))]
    maps: Vec<u8>,
}

impl Maps {
    fn each(&self) -> impl Iterator<Item = usize> {
        (0..MAPS.len()).filter(|&map| self.maps.is_empty() || self.maps.contains(&(map as u8 + 1)))
    }
}

fn main() -> cartwright_emu::Result<()> {
    match Command::parse() {
        Command::Balance {
            maps,
            tries,
            growth,
            hard,
        } => {
            let mut game = GAME.clone();
            if let Some(growth) = growth {
                game.tables["map_growth"].values.fill(growth.into());
            }
            for map in maps.each() {
                let mut start = Player::of(&game);
                start.start(map, if hard { Mode::Hard } else { Mode::Normal });
                balance::survey(&start, tries);
            }
        }
        Command::Record => {
            for map in 0..MAPS.len() {
                wins::record(map).save(wins::path(map))?;
            }
        }
        Command::Measure { maps } => {
            if maps.maps.is_empty() {
                let heaviest = siege::game();
                let meter = Meter::read(&heaviest, &build(&heaviest), &siege::record(&heaviest));
                println!("{}", meter.row("Every pool full"));
            }
            let rom = build(&GAME);
            for map in maps.each() {
                let meter = Meter::read(&GAME, &rom, &Recording::load(wins::path(map))?);
                println!("{}", meter.row(&format!("`win-{}`", map + 1)));
                eprintln!("  the worst is tick {}", meter.peak_tick);
            }
        }
    }
    Ok(())
}
