//! The rules of the README in plain Rust, sharing nothing with the game.

use std::collections::VecDeque;

pub type Decks = [VecDeque<u8>; 2];

/// Shuffles and deals with the random numbers that the manual defines.
pub fn deal(seed: u16) -> Decks {
    let mut state = seed.max(1);
    let mut pack = Vec::new();
    for card in 0..52 {
        state ^= state << 7;
        state ^= state >> 9;
        state ^= state << 8;
        pack.push(card);
        let place = (usize::from(state) * pack.len()) >> 16;
        pack.swap(place, card.into());
    }
    [0, 1].map(|side| pack.iter().skip(side).step_by(2).copied().collect())
}

#[derive(Clone, Debug)]
pub struct Model {
    pub decks: Decks,
    pub rounds: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Round {
    pub winner: usize,
    pub wars: usize,
    pub burials: usize,
}

impl Model {
    pub fn new(decks: Decks) -> Model {
        Model { decks, rounds: 0 }
    }

    /// The side that has won the game, if it is over.
    pub fn winner(&self) -> Option<usize> {
        match self.decks.each_ref().map(VecDeque::len) {
            [_, 0] => Some(0),
            [0, _] => Some(1),
            [left, right] if self.rounds >= 200 && left != right => Some(usize::from(right > left)),
            _ => None,
        }
    }

    pub fn play_round(&mut self) -> Round {
        self.rounds += 1;
        let mut round = Round::default();
        let mut pot = Vec::new();
        loop {
            let up = self.decks.each_mut().map(|deck| deck.pop_front().unwrap());
            let spent = self.decks.each_ref().map(VecDeque::is_empty);
            round.winner = match spent {
                _ if up[0] / 4 != up[1] / 4 => usize::from(up[1] / 4 > up[0] / 4),
                [true, true] => usize::from(up[1] % 4 > up[0] % 4),
                [true, false] => 1,
                [false, true] => 0,
                [false, false] => {
                    round.wars += 1;
                    pot.extend(up);
                    for side in [0, 1, 0, 1, 0, 1] {
                        if self.decks[side].len() > 1 {
                            pot.extend(self.decks[side].pop_front());
                            round.burials += 1;
                        }
                    }
                    continue;
                }
            };
            let deck = &mut self.decks[round.winner];
            deck.extend([up[round.winner], up[1 - round.winner]]);
            deck.extend(pot);
            return round;
        }
    }
}
