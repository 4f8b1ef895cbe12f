//! What switching banks costs.

use anyhow::Result;
use serde_json::{Value, json};

use crate::cycles::checked_run;
use crate::games::{self, Built};
use crate::workloads;

/// The game with one more scene, never entered, whose 40 KB of bytecode make every thread's bank matter.
fn enlarged(game: &Value) -> Value {
    let mut game = game.clone();
    let waits = vec![json!({"wait_frames": 2}); 20_000];
    let scene = json!({"name": "ballast", "objects": [{"kind": "ballast", "actions": waits}]});
    game["kinds"]["ballast"] = json!({"max": 1});
    let scenes = game["scenes"].as_array().into_iter().flatten().cloned();
    game["scenes"] = scenes.chain([scene]).collect();
    game
}

pub fn costs() -> Result<()> {
    println!("Mean busy cycles per frame on each board, and the change from NROM");
    println!("| Game | NROM | UNROM | MMC3 | UNROM, 40 KB larger | MMC3, 40 KB larger |");
    println!("|---|---|---|---|---|---|");
    for name in workloads::ALL.map(|workload| workload.name) {
        let mean = |board: &str, mut game: Value| -> Result<f64> {
            game["settings"]["board"] = board.into();
            Ok(checked_run(&Built::from_json(&game)?)?.cycles.0)
        };
        let game = games::json(name)?;
        let flat = mean("NROM", game.clone())?;
        print!("| {name} | {flat:.0} |");
        for game in [game.clone(), enlarged(&game)] {
            for board in ["UNROM", "MMC3"] {
                let cycles = mean(board, game.clone())?;
                print!(" {cycles:.0} ({:+.1}%) |", 100.0 * (cycles / flat - 1.0));
            }
        }
        println!();
    }
    Ok(())
}
