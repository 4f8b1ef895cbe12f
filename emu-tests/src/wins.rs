//! The recorded win of each map.

use crate::FOLDER;
use crate::bot::{self, Skill, Strategy};
use crate::player::Player;
use cartwright_emu::Recording;
use cartwright_script::Buttons;
use emberkeep::campaign::{LIVES, STAGES, WAVES};
use emberkeep::maps::MAPS;
use std::path::{Path, PathBuf};

pub fn path(map: usize) -> PathBuf {
    Path::new(FOLDER).join(format!("win-{}.rec", map + 1))
}

/// Lets a map's winning bot play from power-on, and notes the state as each wave sets out. It
/// also keeps some frames.
pub fn record(map: usize) -> Recording {
    let mut player = Player::on_map(map);
    player.note("capture start");
    player.note(format!("expect gold == {}", STAGES[map].gold));
    player.note(format!("expect lives == {LIVES}"));

    let (mut wave, mut scenes) = (0, SCENES.iter().peekable());
    let plan = Strategy::winner(map).plan(&MAPS[map]);
    let report = bot::play(&mut player, &plan, Skill::Practised, |player| {
        if player.state("wave") != wave {
            wave = player.state("wave");
            note_state(player);
        }
        if let Some((name, _)) = scenes.next_if(|(_, has_come)| has_come(player)) {
            player.note(format!("capture {name}"));
        }
    });
    assert!(scenes.next().is_none(), "a frame to keep never came");
    assert!(report.won, "the bot loses {}: {report:?}", MAPS[map].name);

    player.wait(130);
    if map == 0 {
        player.note("capture victory");
    }
    player.note("expect status == won");
    note_state(&mut player);
    if map + 1 == MAPS.len() {
        watch_ending(&mut player);
    }
    let long = if map == 0 { "" } else { "\nlong" };
    player.recording(&format!(
        "# A bot wins {}. `cargo run -p emberkeep-tests -- record` writes this file.{long}",
        MAPS[map].name
    ))
}

/// From the last victory, turns the pages of the story and leaves the parade at its third foe.
fn watch_ending(player: &mut Player) {
    player.press(Buttons::START);
    player.wait_until(|player| player.reads("THE LONG NIGHT LIFTS."));
    player.note("expect scene == ending");
    player.note("capture story");
    while !player.reads("BAT") {
        player.press(Buttons::A);
    }
    player.wait_until(|player| player.reads("GOBLIN"));
    player.wait(50);
    player.note("capture parade");
    player.press(Buttons::A);
    player.wait_until(|player| player.reads("PRESS START"));
    player.note("capture end");
}

type Moment = fn(&Player) -> bool;

/// The frames worth keeping, in order.
const SCENES: [(&str, Moment); 2] = [
    ("battle", |player| {
        player.state("wave") >= 8 && player.all("foe").len() >= 6 && !player.all("shot").is_empty()
    }),
    ("boss", |player| {
        player.state("wave") == i32::from(WAVES)
            && player.var("notches") < 28
            && player.reads("☠")
            && player.var("notches") > 0
    }),
];

fn note_state(player: &mut Player) {
    for name in ["wave", "gold", "lives"] {
        player.note(format!("expect {name} == {}", player.state(name)));
    }
}
