//! Bots that spend their gold by a fixed plan, as soon as they have it.

use crate::player::{Player, cell_of};
use crate::sites;
use cartwright_script::{Buttons, Status};
use emberkeep::armoury::{self, Family, MAX_TOWERS, METEOR_RADIUS, Power, Rank};
use emberkeep::maps::{Cell, MAPS, Map, centre};
use std::fmt;

/// A letter for each final form, in the order of the armoury: Viper, Longbow, Mortar, Flak, Blizzard,
/// Glacier, lAnce, Storm, war Drum and minT.
pub const FORMS: &str = "VLMFBGASDT";

#[derive(Clone, Debug)]
pub struct Strategy {
    /// The towers to build in turn, round and round, as letters of [`FORMS`].
    pub towers: String,
    /// How many it builds before it upgrades them.
    pub width: usize,
}

/// A strategy that wins each map without losing a life. These are the recorded wins.
#[rustfmt::skip]
const WINNERS: [(&str, usize); MAPS.len()] = [
    ("VLMG", 5),
    ("BLFGTGMSD", 4),
    ("MFATDL", 8),
    ("VMABDL", 6),
    ("VFAVBG", 4),
    ("VMLG", 6),
    ("ALTLMLVTD", 8),
    ("VASBDVL", 8),
    ("VAMLFBDVA", 10),
    ("VTGSMG", 10),
    ("VGSVFVM", 8),
    ("BLAVDL", 9),
];

pub fn weapon(form: char) -> u8 {
    let form = FORMS.find(form).expect("a letter of FORMS");
    Family::ALL[form / 2].weapon([Rank::Left, Rank::Right][form % 2])
}

impl Strategy {
    pub fn new(towers: &str, width: usize) -> Strategy {
        Strategy {
            towers: towers.into(),
            width,
        }
    }

    pub fn winner(map: usize) -> Strategy {
        Strategy::new(WINNERS[map].0, WINNERS[map].1)
    }

    /// Every purchase that it would make with gold enough, as a cell and a weapon.
    pub fn plan(&self, map: &Map) -> Vec<(Cell, u8)> {
        let weapons = self
            .towers
            .chars()
            .map(weapon)
            .cycle()
            .take(MAX_TOWERS.into());
        let sites = sites::choose(map, weapons);
        let (first, later) = sites.split_at(self.width.min(sites.len()));
        let at_level = |&(cell, form): &(Cell, u8), level: usize| {
            let ranks = [Rank::First, Rank::Second].map(|rank| Family::of(form).weapon(rank));
            (cell, *ranks.get(level).unwrap_or(&form))
        };
        let level_by_level =
            (0..3).flat_map(|level| first.iter().map(move |site| at_level(site, level)));
        let one_by_one = later
            .iter()
            .flat_map(|site| (0..3).map(move |level| at_level(site, level)));
        level_by_level.chain(one_by_one).collect()
    }
}

/// How much of the game a bot knows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Skill {
    /// Takes seconds over each purchase, lets every countdown run out, and never finds the powers.
    Beginner,
    Practised,
}

#[derive(Debug)]
pub struct Report {
    pub won: bool,
    pub lives: i32,
    pub wave: i32,
    pub frames: u64,
    pub bought: Vec<u8>,
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.won {
            true => write!(out, "won with {:2} lives", self.lives)?,
            false => write!(out, "lost in wave {:2}  ", self.wave)?,
        }
        let forms = FORMS
            .chars()
            .filter(|&form| self.bought.contains(&weapon(form)));
        write!(
            out,
            " {:3} s {:10}",
            self.frames / 60,
            String::from_iter(forms)
        )
    }
}

/// Plays the battle that `player` is in to its end. `watch` is called between moves, with no menu open.
pub fn play(
    player: &mut Player,
    plan: &[(Cell, u8)],
    skill: Skill,
    mut watch: impl FnMut(&mut Player),
) -> Report {
    let (start, mut bought) = (player.sim.frame(), Vec::new());
    while player.in_battle() {
        let affordable = plan
            .get(bought.len())
            .filter(|(_, weapon)| i32::from(armoury::stats(*weapon).cost) <= player.state("gold"));
        let countdown = player.var("countdown");
        if let Some(&(cell, weapon)) = affordable {
            player.wait(if skill == Skill::Beginner { 180 } else { 0 });
            match player.buy(weapon, cell) {
                Ok(()) => bought.push(weapon),
                // A walker of the maze is in the way.
                Err(_) => player.wait(30),
            }
        } else if countdown > 0 && (skill == Skill::Practised || player.state("wave") == 0) {
            player.press(Buttons::SELECT);
        } else if skill == Skill::Beginner || !use_powers(player) {
            player.wait(9);
        }
        watch(player);
    }
    Report {
        won: player.sim.status() == Status::Won,
        lives: player.state("lives"),
        wave: player.state("wave"),
        frames: player.sim.frame() - start,
        bought,
    }
}

/// Makes a move against the leading foe, if it is near the keep or in a crowd.
fn use_powers(player: &mut Player) -> bool {
    let [meteor, winter] = ["meteor_wait", "winter_wait"].map(|wait| player.var(wait) == 0);
    if !meteor && !winter {
        return false;
    }
    let mut foes = player.all("foe");
    foes.retain(|foe| foe.attr("health").unwrap() > 0);
    let Some(leader) = foes.iter().max_by_key(|foe| foe.attr("progress").unwrap()) else {
        return false;
    };
    let at = leader.position();
    let within = |[x, y]: [u8; 2], pixels: u8| x.abs_diff(at[0]).max(y.abs_diff(at[1])) <= pixels;
    let keep = centre(MAPS[player.var("map") as usize].keep()).into();
    let crowd = foes
        .iter()
        .filter(|foe| within(foe.position(), METEOR_RADIUS))
        .count();
    if meteor && (within(keep, 64) || crowd >= 5) {
        if player.cursor() == Some(cell_of(at)) {
            return player.cast(Power::Meteor).is_ok();
        }
        player.step_toward(cell_of(at));
        return true;
    }
    winter && within(keep, 56) && player.cast(Power::Winter).is_ok()
}
