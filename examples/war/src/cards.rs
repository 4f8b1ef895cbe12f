//! Cards that have left their pile. A card's number is 4 * rank + suit, from the two of clubs to the ace of spades.

use crate::piles::Piles;
use crate::{War, sound};
use cartwright_script::prelude::*;

pub const KING_OF_HEARTS: u8 = 46;
pub const ACE_OF_SPADES: u8 = 51;

/// The frames of `cards.png` that follow the faces.
const BACK: u8 = 52;
const TURNING: [u8; 3] = [53, 54, 55];

/// Frames that a face-down card takes from pile to pile.
const FLIGHT: u8 = 8;

/// The least time between two such cards that never has three in the air.
pub const FLIGHT_GAP: u8 = FLIGHT / 2 + 1;

/// A `to` that the host has not yet given.
const UNDECIDED: u8 = 3;

pub struct Cards {
    kind: Kind,
    face: Attr,
    from: Attr,
    to: Attr,
    /// Frames that it takes to slide to `to`.
    slide: Attr,
    face_up: Attr,
    /// The card that each side has in play.
    played: [RefVar; 2],
    fly: Script,
    play: Script,
}

impl Cards {
    pub fn declare(game: &mut GameBuilder, war: &War, piles: &Piles) -> Cards {
        // Two cards are 8 sprites wide, all that the console can show on a line.
        let kind = game.kind("card").max(2).declare();
        let cards = Cards {
            kind,
            face: game.attr::<u8>(kind, "face", BACK),
            from: game.attr::<u8>(kind, "from", 0),
            to: game.attr::<u8>(kind, "to", UNDECIDED),
            slide: game.attr::<u8>(kind, "slide", FLIGHT),
            face_up: game.attr::<u8>(kind, "face_up", 0),
            played: ["left_card", "right_card"].map(|name| game.ref_var(name, kind)),
            fly: game.script_for(kind, "fly"),
            play: game.script_for(kind, "play"),
        };
        cards.define_scripts(game, war, piles);
        cards
    }

    fn define_scripts(&self, game: &mut GameBuilder, war: &War, piles: &Piles) {
        let Cards { face, from, to, .. } = *self;

        let lift = game.script_for(self.kind, "lift");
        let (x, y) = piles.position(from);
        game.define_script(
            lift,
            [
                piles.take(from, face),
                X.set(x),
                Y.set(y),
                show(war.faces, BACK),
            ],
        );

        let land = game.script_for(self.kind, "land");
        let slide = move_to(piles.position(to), self.slide);
        game.define_script(land, [slide, piles.put(to, face), despawn()]);

        game.define_script(self.fly, [lift.call(()), land.call(())]);

        let flip = game.sound("flip", sound::flip());
        let reach = game.table("reach", [56, -56]);
        let play = [
            when(from.lt(war.players), await_player(game, war.font, from)),
            lift.call(()),
            move_by((reach.at(from), 0), 12),
            animate(war.faces, TURNING, 2),
            show(war.faces, face),
            play_sound(flip),
            self.face_up.set(1),
            wait_until(to.ne(UNDECIDED)),
            land.call(()),
        ];
        game.define_script(self.play, play);
    }

    /// Sends the top card of one pile under another, face down.
    pub fn send(&self, from: impl Into<Value>, to: impl Into<Value>) -> Action {
        let card = self.kind.spawn().with(self.from, from).with(self.to, to);
        card.run(self.fly.call(()))
    }

    /// Has each side turn up its top card, and waits for both.
    pub fn turn_up(&self) -> Vec<Action> {
        let play = |side: usize| {
            let card = self.kind.spawn().with(self.from, side);
            card.remember_in(self.played[side]).run(self.play.call(()))
        };
        let both_up = all(self.played.map(|card| self.face_up.of(card).eq(1)));
        actions![[0, 1].map(play), wait_until(both_up)]
    }

    /// The numbers of the two cards in play.
    pub fn faces(&self) -> [Place; 2] {
        self.played.map(|card| self.face.of(card))
    }

    /// Slides the cards in play under a pile, the card of the side `first` ahead of the other, and waits for them.
    pub fn clear_to(&self, pile: impl Into<Value>, first: impl Into<Value>) -> Action {
        let frames = choose(self.from.eq(first), 12, 18);
        sequence([
            for_each(self.kind, [self.slide.set(frames), self.to.set(pile)]),
            self.settle(),
        ])
    }

    /// Waits until every card is in a pile.
    pub fn settle(&self) -> Action {
        wait_until(self.kind.count().eq(0))
    }
}

/// Asks whoever plays a side to press A, and waits until they hold it.
fn await_player(game: &mut GameBuilder, font: Font, side: Attr) -> Action {
    let column = game.table("prompt_column", [3, 23]);
    let prompt = |message| text(font, message, (column.at(side), 23));
    let ready = |number, pad: Pad| side.eq(number) & pad.held(Buttons::A);
    let held = ready(0, Pad::One) | ready(1, Pad::Two);
    when(
        !&held,
        [prompt("PRESS A"), wait_until(held), prompt("       ")],
    )
}
