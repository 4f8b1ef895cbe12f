//! The recorded win of each map.

use crate::FOLDER;
use crate::bot::{self, WINNERS};
use crate::player::Player;
use cartwright_emu::Recording;
use emberkeep::campaign::{LIVES, STAGES, WAVES};
use emberkeep::maps::MAPS;
use std::path::{Path, PathBuf};

pub fn path(map: usize) -> PathBuf {
    Path::new(FOLDER).join(format!("win-{}.rec", map + 1))
}

/// Lets a map's winning bot play from power-on, and notes the state as each wave sets out.
pub fn record(map: usize) -> Recording {
    let mut player = Player::on_map(map);
    player.wait(10);
    player.note("capture start");
    player.note(format!("expect gold == {}", STAGES[map].gold));
    player.note(format!("expect lives == {LIVES}"));

    let (mut wave, mut scenes) = (0, SCENES.iter().peekable());
    let report = bot::play(&mut player, WINNERS[map], |player| {
        if player.state("wave") != wave {
            wave = player.state("wave");
            note_state(player);
        }
        if let Some((name, _)) = scenes.next_if(|(_, has_come)| has_come(player)) {
            player.note(format!("capture {name}"));
        }
    });
    assert!(report.won, "the bot loses {}: {report:?}", MAPS[map].name);

    player.wait(70);
    player.note("capture victory");
    player.note("expect status == won");
    note_state(&mut player);
    let long = if map == 0 { "" } else { "\nlong" };
    player.recording(&format!(
        "# A bot wins {}. `cargo run -p emberkeep-tests -- record` writes this file.{long}",
        MAPS[map].name
    ))
}

type Moment = fn(&Player) -> bool;

/// The frames worth keeping, in order.
const SCENES: [(&str, Moment); 2] = [
    ("battle", |player| {
        player.state("wave") >= 7 && player.state("enemies") >= 7 && player.all("shot").len() >= 2
    }),
    ("boss", |player| {
        let body = player.all("boss_body");
        let wounded = body.iter().any(|body| body.attr("notches").unwrap() < 14);
        player.state("wave") == i32::from(WAVES) && wounded && player.reads("█")
    }),
];

fn note_state(player: &mut Player) {
    for name in ["wave", "gold", "lives"] {
        player.note(format!("expect {name} == {}", player.state(name)));
    }
}
