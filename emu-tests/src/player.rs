//! A pair of hands on the pad, which keeps a log that replays as a recording.

use cartwright_emu::Recording;
use cartwright_script::{Buttons, Game, Status};
use cartwright_sim::{Event, Object, Simulator};
use emberkeep::armoury::{self, Aim, Family, Power};
use emberkeep::campaign::{Mode, STAGES};
use emberkeep::maps::{Cell, centre};
use std::sync::{Arc, LazyLock};

pub static GAME: LazyLock<Game> = LazyLock::new(emberkeep::game);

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
    pub heard: Vec<Arc<str>>,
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
        }
    }

    /// Goes from power-on to the start of a map of the campaign, from 0.
    pub fn on_map(map: usize) -> Player {
        Player::in_mode(map, Mode::Normal)
    }

    pub fn in_mode(map: usize, mode: Mode) -> Player {
        let mut player = Player::power_on();
        player.start(map, mode);
        player
    }

    /// From the title, opens a map and starts it.
    pub fn start(&mut self, map: usize, mode: Mode) {
        self.open_title_menu();
        if map == 0 {
            self.press(Buttons::A);
        } else {
            self.enter_password(STAGES[map].password);
        }
        (0..mode as u8).for_each(|_| self.press(Buttons::SELECT));
        self.defend();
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
            if let Event::SoundPlayed { sound } = event {
                self.heard.push(sound.clone());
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

    /// From the world map, starts the map pointed at.
    pub fn defend(&mut self) {
        self.wait(20);
        self.press(Buttons::A);
        self.wait_until(|player| !player.all("cursor").is_empty());
        self.wait(20);
    }

    /// Calls the next wave as soon as it can be called.
    pub fn call_wave(&mut self) {
        self.wait_until(|player| player.var("countdown") > 0);
        self.press(Buttons::SELECT);
    }

    /// The three lines under the field.
    pub fn panel(&self) -> [String; 3] {
        [24, 25, 26].map(|row| self.sim.text([2, row], 28).trim_end().to_owned())
    }

    pub fn has_heard(&self, sound: &str) -> bool {
        self.heard.iter().any(|heard| &**heard == sound)
    }

    pub fn cursor(&self) -> Option<Cell> {
        let cursors = self.all("cursor");
        cursors.first().map(|cursor| cell_of(cursor.position()))
    }

    pub fn tower_at(&self, cell: Cell) -> Option<Object<'_>> {
        let mut towers = self.all("tower").into_iter();
        towers.find(|tower| tower.position() == <[u8; 2]>::from(centre(cell)))
    }

    pub fn weapon_at(&self, cell: Cell) -> Option<u8> {
        Some(self.tower_at(cell)?.attr("weapon").unwrap() as u8)
    }

    pub fn step_toward(&mut self, goal: Cell) {
        let cell = self.cursor().unwrap_or(goal);
        let toward = |from: u8, to: u8, less, more| {
            [less, Buttons::NONE, more][(to.cmp(&from) as i8 + 1) as usize]
        };
        self.press(
            toward(cell.0, goal.0, Buttons::LEFT, Buttons::RIGHT)
                | toward(cell.1, goal.1, Buttons::UP, Buttons::DOWN),
        );
    }

    /// Gives up if the battle ends on the way.
    pub fn go_to(&mut self, goal: Cell) {
        while self.cursor().is_some_and(|cell| cell != goal) {
            self.step_toward(goal);
        }
    }

    pub fn in_menu(&self) -> bool {
        self.in_battle() && self.var("menu") != 0
    }

    /// Opens a menu with a button, and moves so many items to the right, or to the left if negative.
    pub fn point_at(&mut self, opener: Buttons, item: i8) {
        if self.in_battle() {
            self.press(opener);
        }
        let way = if item < 0 {
            Buttons::LEFT
        } else {
            Buttons::RIGHT
        };
        for _ in 0..item.abs() {
            if self.in_menu() {
                self.press(way);
            }
        }
    }

    /// Accepts the item pointed at, and leaves the menu. If it is refused, gives the line that says why.
    pub fn accept(&mut self) -> Result<(), String> {
        if !self.in_menu() {
            return Err("no menu".into());
        }
        self.press(Buttons::A);
        self.wait_until(|player| player.var("survey") == 0);
        if self.var("notice") == 0 {
            return Ok(());
        }
        let [_, reason, _] = self.panel();
        if self.in_menu() {
            self.press(Buttons::B);
        }
        Err(reason)
    }

    fn choose(&mut self, cell: Cell, item: i8) -> Result<(), String> {
        self.go_to(cell);
        self.point_at(Buttons::A, item);
        self.accept()
    }

    /// Builds a first level, or upgrades the tower that stands there by one step.
    pub fn buy(&mut self, weapon: u8, cell: Cell) -> Result<(), String> {
        let item = match armoury::parent(weapon) {
            None => Family::of(weapon) as usize,
            Some(parent) => armoury::upgrades(parent)
                .position(|other| other == weapon)
                .unwrap(),
        };
        self.choose(cell, item as i8)
    }

    /// Builds a tower, and upgrades it all the way to a weapon.
    pub fn raise(&mut self, weapon: u8, cell: Cell) -> Result<(), String> {
        if let Some(parent) = armoury::parent(weapon) {
            self.raise(parent, cell)?;
        }
        self.buy(weapon, cell)
    }

    pub fn sell(&mut self, cell: Cell) -> Result<(), String> {
        self.choose(cell, -1)
    }

    pub fn aim(&mut self, cell: Cell, aim: Aim) {
        self.go_to(cell);
        self.point_at(Buttons::A, -2);
        while self.in_menu() && self.tower_at(cell).unwrap().attr("aim").unwrap() != aim as i32 {
            self.press(Buttons::A);
        }
        self.press(Buttons::B);
    }

    /// Calls a power down on the cursor, during a wave.
    pub fn cast(&mut self, power: Power) -> Result<(), String> {
        self.point_at(Buttons::SELECT, power as i8);
        self.accept()
    }
}

/// The cell under a pixel of the field.
pub fn cell_of([x, y]: [u8; 2]) -> Cell {
    (x / 16, (y / 16).saturating_sub(2))
}
