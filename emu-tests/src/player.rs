//! A pair of hands on the pad, which keeps a log that replays as a recording.

use cartwright_emu::Recording;
use cartwright_script::{Buttons, Game, Status};
use cartwright_sim::{Event, Object, Simulator};
use emberkeep::armoury::{Aim, Tower};
use emberkeep::campaign::STAGES;
use std::sync::LazyLock;

pub static GAME: LazyLock<Game> = LazyLock::new(emberkeep::game);

/// A map's column and row.
pub type Cell = (u8, u8);

/// Frames from one press to the next: as quick as a practised thumb.
const PRESS_FRAMES: u32 = 6;
/// No screen, menu or wave takes longer.
const PATIENCE: u32 = 4000;

#[derive(Clone)]
enum Entry {
    Tick(Buttons),
    /// A line of a recording, such as `capture boss`.
    Line(String),
}

#[derive(Clone)]
pub struct Player {
    pub sim: Simulator,
    log: Vec<Entry>,
    /// Every sound so far.
    pub heard: Vec<String>,
    /// Enemies that have set out, and those that a full pool has lost.
    pub enemies_seen: u32,
    pub enemies_dropped: u32,
}

impl Player {
    pub fn power_on() -> Player {
        Player::of(&GAME)
    }

    /// Powers on a copy of the game whose tables may have been changed.
    pub fn of(game: &Game) -> Player {
        let sim = Simulator::new(game).unwrap_or_else(|error| panic!("{error}"));
        Player {
            sim,
            log: Vec::new(),
            heard: Vec::new(),
            enemies_seen: 0,
            enemies_dropped: 0,
        }
    }

    /// Goes from power-on to the start of a map of the campaign, from 0.
    pub fn on_map(map: usize) -> Player {
        let mut player = Player::power_on();
        player.start_campaign(map);
        player
    }

    /// From the title, unlocks a map and starts it.
    pub fn start_campaign(&mut self, map: usize) {
        self.open_title_menu();
        if map == 0 {
            self.press(Buttons::A);
        } else {
            self.enter_password(STAGES[map].password);
        }
        self.defend();
    }

    /// Goes from power-on to the start of an endless siege.
    pub fn besieged_on(map: usize) -> Player {
        let mut player = Player::power_on();
        if map > 0 {
            player.open_title_menu();
            player.enter_password(STAGES[map].password);
            player.wait(20);
            player.press(Buttons::B);
        }
        player.open_title_menu();
        player.press(Buttons::DOWN);
        player.press(Buttons::A);
        player.defend();
        player
    }

    /// Everything pressed and noted since power-on, under some lines of settings.
    pub fn recording(&self, heading: &str) -> Recording {
        let mut builder = Recording::builder();
        builder.line(heading);
        for entry in &self.log {
            match entry {
                Entry::Tick(buttons) => builder.tick([*buttons, Buttons::NONE]),
                Entry::Line(line) => builder.line(line),
            };
        }
        builder.finish().unwrap_or_else(|error| panic!("{error}"))
    }

    pub fn tick(&mut self, buttons: Buttons) {
        self.sim
            .step([buttons, Buttons::NONE])
            .unwrap_or_else(|error| panic!("{error}"));
        self.log.push(Entry::Tick(buttons));
        for event in self.sim.events() {
            match event {
                Event::SoundPlayed { sound } => self.heard.push(sound.to_string()),
                Event::Spawned { kind, .. } if &**kind == "enemy" => self.enemies_seen += 1,
                Event::SpawnDropped { kind, .. } if &**kind == "enemy" => self.enemies_dropped += 1,
                _ => {}
            }
        }
    }

    pub fn wait(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.tick(Buttons::NONE));
    }

    #[track_caller]
    pub fn wait_until(&mut self, holds: impl Fn(&Player) -> bool) {
        for _ in 0..PATIENCE {
            if holds(self) {
                return;
            }
            self.wait(1);
        }
        panic!(
            "waited in vain, with this on the screen:\n{}",
            self.sim.screen_text()
        );
    }

    pub fn press(&mut self, buttons: Buttons) {
        self.tick(buttons);
        self.wait(PRESS_FRAMES - 1);
    }

    pub fn note(&mut self, line: impl Into<String>) {
        self.log.push(Entry::Line(line.into()));
    }

    pub fn state(&self, name: &str) -> i32 {
        self.sim.state(name).unwrap()
    }

    pub fn var(&self, name: &str) -> i32 {
        self.sim.var(name).unwrap()
    }

    pub fn all(&self, kind: &str) -> Vec<Object<'_>> {
        self.sim.objects_of(kind).unwrap().collect()
    }

    pub fn reads(&self, words: &str) -> bool {
        self.sim.screen_text().contains(words)
    }

    pub fn in_battle(&self) -> bool {
        self.sim.status() == Status::Playing && self.sim.scene().starts_with("map")
    }

    /// From the title.
    pub fn open_title_menu(&mut self) {
        self.wait(20);
        self.press(Buttons::START);
    }

    /// From the title's menu.
    pub fn enter_password(&mut self, password: &str) {
        self.press(Buttons::UP);
        self.press(Buttons::A);
        self.dial(password);
        self.press(Buttons::A);
    }

    pub fn dial(&mut self, password: &str) {
        for (place, letter) in password.bytes().enumerate() {
            loop {
                match (i32::from(letter - b'A') - self.sim.item("password", place).unwrap())
                    .rem_euclid(26)
                {
                    0 => break,
                    1..=13 => self.press(Buttons::UP),
                    _ => self.press(Buttons::DOWN),
                }
            }
            self.press(Buttons::RIGHT);
        }
    }

    /// From the map select, starts the map pointed at.
    pub fn defend(&mut self) {
        self.wait(20);
        self.press(Buttons::A);
        self.wait_until(|player| !player.all("cursor").is_empty());
        self.wait(10);
    }

    /// Calls the next wave as soon as it can be called.
    pub fn call_wave(&mut self) {
        self.wait_until(|player| player.var("countdown") > 0 && player.reads("SELECT:CALL"));
        self.wait(10);
        self.press(Buttons::SELECT);
    }

    pub fn cursor(&self) -> Option<Cell> {
        self.all("cursor")
            .first()
            .map(|cursor| (cursor.x() / 16, cursor.y() / 16 - 1))
    }

    pub fn tower_at(&self, (column, row): Cell) -> Option<Object<'_>> {
        self.all("tower")
            .into_iter()
            .find(|tower| tower.position() == [column * 16 + 8, row * 16 + 24])
    }

    /// Gives up if the battle ends on the way.
    pub fn go_to(&mut self, goal: Cell) {
        while let Some(cell) = self.cursor().filter(|&cell| cell != goal) {
            let toward = |from: u8, to: u8, less, more| {
                [less, Buttons::NONE, more][(to.cmp(&from) as i8 + 1) as usize]
            };
            self.press(
                toward(cell.0, goal.0, Buttons::LEFT, Buttons::RIGHT)
                    | toward(cell.1, goal.1, Buttons::UP, Buttons::DOWN),
            );
        }
    }

    /// Opens a cell's menu and points at a choice. False if no menu opened.
    pub fn point_at(&mut self, cell: Cell, choice: u8) -> bool {
        self.go_to(cell);
        if self.in_battle() {
            self.press(Buttons::A);
        }
        let open = |player: &Player| player.in_battle() && player.var("menu") != 0;
        while open(self) && self.var("choice") != i32::from(choice) {
            self.press(if self.var("choice") < i32::from(choice) {
                Buttons::RIGHT
            } else {
                Buttons::LEFT
            });
        }
        open(self)
    }

    /// Accepts the choice pointed at, and leaves the menu. If it is refused, gives the line that says why.
    pub fn accept(&mut self) -> Result<(), String> {
        let already_heard = self.heard.len();
        let refused = |player: &Player| {
            player.heard[already_heard..]
                .iter()
                .any(|sound| sound == "refusal")
        };
        self.press(Buttons::A);
        self.wait_until(|player| player.var("menu") == 0 || refused(player));
        self.wait(PRESS_FRAMES);
        if !refused(self) {
            return Ok(());
        }
        let reason = self.sim.text([1, 28], 30).trim().to_owned();
        self.press(Buttons::B);
        Err(reason)
    }

    fn choose(&mut self, cell: Cell, choice: u8) -> Result<(), String> {
        if self.point_at(cell, choice) {
            self.accept()
        } else {
            Err("no menu".into())
        }
    }

    pub fn build(&mut self, tower: Tower, cell: Cell) -> Result<(), String> {
        self.choose(cell, tower as u8)
    }

    pub fn upgrade(&mut self, cell: Cell) -> Result<(), String> {
        self.choose(cell, 0)
    }

    pub fn sell(&mut self, cell: Cell) -> Result<(), String> {
        self.choose(cell, 2)
    }

    pub fn aim(&mut self, cell: Cell, aim: Aim) {
        if self.point_at(cell, 1) {
            while self.tower_at(cell).unwrap().attr("aim").unwrap() != aim as i32 {
                self.press(Buttons::A);
            }
            self.press(Buttons::B);
        }
    }
}
