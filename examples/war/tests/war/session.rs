//! Plays the game in the simulator.

use crate::model::{Decks, Round};
use cartwright_script::Buttons;
use cartwright_sim::{Event, Simulator};
use std::collections::VecDeque;

pub const NONE: Buttons = Buttons::NONE;
pub const POT: usize = 2;

#[derive(Clone)]
pub struct Session {
    pub sim: Simulator,
    /// What the two players are holding.
    pub pads: [Buttons; 2],
    pub sounds: Vec<String>,
}

impl Session {
    /// On the title screen, after its first frame.
    pub fn power_on() -> Session {
        let mut session = Session {
            sim: Simulator::new(&war::game()).unwrap_or_else(|error| panic!("{error}")),
            pads: [NONE; 2],
            sounds: Vec::new(),
        };
        session.step();
        session
    }

    pub fn step(&mut self) {
        self.sim.step(self.pads).unwrap();
        assert_eq!(self.sim.dropped_spawns(), 0);
        for event in self.sim.events() {
            if let Event::SoundPlayed { sound } = event {
                self.sounds.push(sound.to_string());
            }
        }
    }

    pub fn wait(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.step());
    }

    /// Takes two frames.
    pub fn tap(&mut self, buttons: Buttons) {
        for held in [buttons, NONE] {
            self.pads[0] = held;
            self.step();
        }
    }

    #[track_caller]
    pub fn until(&mut self, done: impl Fn(&Session) -> bool) {
        for _ in 0..5_000 {
            if done(self) {
                return;
            }
            self.step();
        }
        panic!("stuck at\n{}", self.sim.screen_text());
    }

    /// Chooses from the menu, and stops as the first round begins, before a card has left a deck.
    pub fn start(mut self, players: i32) -> Session {
        while self.var("choice") != players {
            self.tap(Buttons::DOWN);
        }
        self.tap(Buttons::START);
        self.until(|session| session.var("round") == 1);
        self
    }

    /// Plays on until the next round begins or the game is over, and tells what was heard.
    pub fn play_round(&mut self) -> Round {
        self.sounds.clear();
        let round = self.var("round");
        self.until(|session| session.var("round") != round || session.sim.scene() != "table");
        let round = Round {
            winner: self.heard("right_wins"),
            wars: self.heard("war"),
            burials: self.heard("burial"),
        };
        assert_eq!(self.heard("left_wins"), 1 - round.winner);
        assert_eq!(self.heard("flip"), 2 + 2 * round.wars);
        round
    }

    pub fn heard(&self, sound: &str) -> usize {
        self.sounds.iter().filter(|heard| *heard == sound).count()
    }

    pub fn var(&self, name: &str) -> i32 {
        self.sim.var(name).unwrap()
    }

    pub fn shows(&self, text: &str) -> bool {
        self.sim.screen_text().contains(text)
    }

    /// From the top down.
    pub fn pile(&self, pile: usize) -> VecDeque<u8> {
        let item = |array, index| self.sim.item(array, index).unwrap() as usize;
        let slots = (item("tops", pile)..).take(item("counts", pile));
        slots
            .map(|slot| item("rings", pile * 64 + slot % 64) as u8)
            .collect()
    }

    pub fn decks(&self) -> Decks {
        [0, 1].map(|side| self.pile(side))
    }

    pub fn stack(&mut self, decks: &Decks) {
        for (side, deck) in decks.iter().enumerate() {
            self.sim.set_item("tops", side, 0).unwrap();
            self.sim
                .set_item("counts", side, deck.len() as i32)
                .unwrap();
            for (depth, &card) in deck.iter().enumerate() {
                self.sim
                    .set_item("rings", side * 64 + depth, card.into())
                    .unwrap();
            }
        }
    }

    /// Counts the cards in the piles and those on the move.
    #[track_caller]
    pub fn assert_whole_pack(&self) {
        let mut cards: Vec<u8> = (0..=POT).flat_map(|pile| self.pile(pile)).collect();
        let lifted = self
            .sim
            .objects_of("card")
            .unwrap()
            .filter(|card| card.look().is_some());
        cards.extend(lifted.map(|card| card.attr("face").unwrap() as u8));
        cards.sort();
        assert_eq!(cards, Vec::from_iter(0..52), "frame {}", self.sim.frame());
    }
}
