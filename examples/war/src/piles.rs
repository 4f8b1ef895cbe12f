//! The three face-down piles: each side's deck, numbered as the side is, and the pot.

use cartwright_script::prelude::*;

/// Holds the pack before the deal, and the stakes of a war.
pub const POT: u8 = 2;
pub const PACK: u8 = 52;

/// Each pile is a queue in its own ring of this many items.
const RING: u8 = 64;

/// The top left pixel of each pile. Multiples of 16, as the piles are background.
const POSITIONS: [(u8, u8); 3] = [(32, 96), (192, 96), (112, 160)];

/// The column and row of each pile's count.
const COUNTERS: [(u8, u8); 3] = [(5, 20), (25, 20), (19, 23)];

#[derive(Clone, Copy)]
pub struct Piles {
    rings: Array,
    tops: Array,
    counts: Array,
    x: Table,
    y: Table,
    ring_starts: Table,
    /// `(pile)`: draws a pile as thick as it now is, with its count.
    redraw: Script,
}

impl Piles {
    pub fn declare(game: &mut GameBuilder, font: Font) -> Piles {
        let piles = Piles {
            rings: game.array::<u8>("rings", 3 * u16::from(RING), 0),
            tops: game.array::<u8>("tops", 3, 0),
            counts: game.array::<u8>("counts", 3, 0),
            x: game.table("pile_x", POSITIONS.map(|(x, _)| x)),
            y: game.table("pile_y", POSITIONS.map(|(_, y)| y)),
            ring_starts: game.table("ring_starts", [0, RING, 2 * RING]),
            redraw: game.script("redraw"),
        };
        piles.define_redraw(game, font);
        piles
    }

    fn define_redraw(&self, game: &mut GameBuilder, font: Font) {
        let backs = game.tileset("backs", "chr/piles.png", (32, 48));
        let edges = game.tileset("edges", "chr/edges.png", (32, 16));
        let counter_column = game.table("counter_column", COUNTERS.map(|(column, _)| column));
        let counter_row = game.table("counter_row", COUNTERS.map(|(_, row)| row));

        let pile = game.arg::<u8>(self.redraw, "pile");
        let count = self.count(pile);
        let (x, y) = self.position(pile);
        let (column, row) = (x >> 3, y >> 3);
        let counter = (counter_column.at(pile), counter_row.at(pile));
        let thickness_changed = (&count & 7).eq(0) | (&count & 7).eq(7);
        let redraw = [
            // A pile changes by one card at a time, so little can be out of date, and a vblank is short.
            if_else(
                count.le(1),
                draw(backs, &count, (&column, &row)),
                when(
                    thickness_changed,
                    draw(edges, &count >> 3, (column, row + 6)),
                ),
            ),
            if_else(
                pile.eq(POT) & count.eq(0),
                text(font, "  ", COUNTERS[usize::from(POT)]),
                number(font, count, counter, 2),
            ),
        ];
        game.define_script(self.redraw, redraw);
    }

    pub fn count(&self, pile: impl Into<Value>) -> Place {
        self.counts.at(pile)
    }

    pub fn position(&self, pile: impl Into<Value> + Copy) -> (Value, Value) {
        (self.x.at(pile), self.y.at(pile))
    }

    /// The card that has `depth` others on top of it.
    fn card(&self, pile: impl Into<Value> + Copy, depth: impl Into<Value>) -> Place {
        let within_ring = (self.tops.at(pile) + depth) & (RING - 1);
        self.rings.at(self.ring_starts.at(pile) + within_ring)
    }

    /// Moves a pile's top card into `face`.
    pub fn take(&self, pile: Attr, face: Attr) -> Action {
        let top = self.tops.at(pile);
        sequence([
            face.set(self.card(pile, 0)),
            top.set((&top + 1) & (RING - 1)),
            self.count(pile).sub(1),
            self.redraw.call(pile),
        ])
    }

    /// Puts the card in `face` under a pile.
    pub fn put(&self, pile: Attr, face: Attr) -> Action {
        sequence([
            self.card(pile, self.count(pile)).set(face),
            self.count(pile).add(1),
            self.redraw.call(pile),
        ])
    }

    /// Empties the decks and builds a shuffled pack in the pot, a card a frame.
    ///
    /// This is Fisher and Yates's shuffle inside out: each new card takes a random place, and the card that was there
    /// goes to the bottom.
    pub fn shuffle(&self, game: &mut GameBuilder) -> Vec<Action> {
        let place = game.var::<u8>("place", 0);
        let count = self.count(POT);
        let insert = [
            place.set(random(&count + 1)),
            self.card(POT, &count).set(self.card(POT, place)),
            self.card(POT, place).set(&count),
            count.add(1),
            self.redraw.call(POT),
        ];
        let clear = |pile| {
            sequence([
                self.count(pile).set(0),
                self.redraw.call(pile),
                wait_frames(1),
            ])
        };
        actions![
            [0, 1, POT].map(clear),
            repeat(PACK, actions![insert, wait_frames(1)]),
        ]
    }
}
