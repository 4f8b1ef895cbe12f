//! The rules: the deal, the rounds and the wars.

use crate::cards::{Cards, FLIGHT_GAP};
use crate::piles::{PACK, POT, Piles};
use crate::{War, blink, sound};
use cartwright_script::prelude::*;

/// After this round the larger deck wins, since some deals would go round for ever.
const LAST_ROUND: u8 = 200;

/// Frames for which two cards are left to be read.
const LOOK: u8 = 30;

/// Frames that a scene takes to fade in.
const FADE_IN: u8 = 12;

/// The NES colours of the top and bottom of the banner's letters, and of its flash.
const GOLD: u8 = 0x27;
const RUST: u8 = 0x16;
const WHITE: u8 = 0x30;

pub fn define(game: &mut GameBuilder, war: &War) {
    let piles = Piles::declare(game, war.font);
    let cards = Cards::declare(game, war, &piles);
    let skim = game.sound("deal", sound::deal());
    let rules = Rules {
        war,
        piles,
        cards,
        skim,
    };

    let [left, right] = [0, 1].map(|side| piles.count(side));
    // Every round moves cards, so decks that are level after the last round need only one more.
    let goes_on = left.gt(0) & right.gt(0) & (war.round.lt(LAST_ROUND) | left.eq(&right));
    let host = actions![
        war.round.set(0),
        war.write_name.call((0, 2, 10)),
        war.write_name.call((1, 22, 10)),
        wait_frames(FADE_IN),
        piles.shuffle(game),
        rules.deal(),
        text(war.font, format!("ROUND     OF {LAST_ROUND}"), (8, 3)),
        repeat_while(goes_on, rules.round(game)),
        war.winner.set(right.gt(left).to_value()),
        wait_frames(LOOK),
        enter_scene(war.victory),
    ];

    let usher = game.kind("usher").declare();
    let leave = race([
        wait_until(pressed(Buttons::ANY)),
        blink(war.font, "DEMO", (4, 25)),
    ]);
    let demo = when(war.players.eq(0), [leave, enter_scene(war.title)]);

    let mut scene = game.define_scene(war.table);
    scene.background("chr/table.png").fade();
    scene.place(war.host, (0, 0), host);
    scene.place(usher, (0, 0), demo);
}

struct Rules<'a> {
    war: &'a War,
    piles: Piles,
    cards: Cards,
    skim: SoundEffect,
}

impl Rules<'_> {
    fn deal(&self) -> [Action; 2] {
        let side = self.piles.count(POT) & 1;
        [repeat(PACK, self.pay_out(side)), self.cards.settle()]
    }

    /// Sends one card from the pot to a side.
    fn pay_out(&self, side: impl Into<Value>) -> [Action; 3] {
        [
            self.cards.send(POT, side),
            play_sound(self.skim),
            wait_frames(FLIGHT_GAP),
        ]
    }

    fn round(&self, game: &mut GameBuilder) -> Vec<Action> {
        let Rules {
            war, piles, cards, ..
        } = self;
        let left_wins = game.sound("left_wins", sound::first_player_wins());
        let right_wins = game.sound("right_wins", sound::second_player_wins());
        let battle = game.script_with("battle", actions![cards.turn_up(), wait_frames(LOOK)]);

        let [left, right] = cards.faces();
        let tied = (&left >> 2).eq(&right >> 2);
        let [left_spent, right_spent] = [0, 1].map(|side| piles.count(side).eq(0));
        let can_fight = !&left_spent & !&right_spent;
        // A side that ties with its last card loses. If both do, the numbers differ by suit.
        let forfeit = &tied & piles.count(0).ne(piles.count(1));
        let left_won = (&forfeit & right_spent) | (!forfeit & left.gt(right));

        actions![
            war.round.add(1),
            number(war.font, war.round, (14, 3), 3),
            battle.call(()),
            repeat_while(
                tied & can_fight,
                actions![self.go_to_war(game), battle.call(())]
            ),
            if_else(
                left_won,
                [war.winner.set(0), play_sound(left_wins)],
                [war.winner.set(1), play_sound(right_wins)],
            ),
            cards.clear_to(war.winner, war.winner),
            repeat_while(piles.count(POT).gt(0), self.pay_out(war.winner)),
            cards.settle(),
        ]
    }

    /// Stakes the tied cards and three more from each deck, under the banner.
    fn go_to_war(&self, game: &mut GameBuilder) -> Vec<Action> {
        const BLANK: u8 = 4;
        let banner = game.tileset("banner", "chr/banner.png", (32, 32));
        let bugle = game.sound("war", sound::war());
        let thud = game.sound("burial", sound::burial());

        let stamp = |frame, letter: u8| {
            sequence([draw(banner, frame, (8 + 4 * letter, 6)), wait_frames(3)])
        };
        let paint = |top, bottom| {
            let colours = [
                recolor_background(GOLD, top),
                recolor_background(RUST, bottom),
            ];
            sequence(actions![colours, wait_frames(12)])
        };
        // A side keeps its last card to fight with.
        let bury = |side| {
            let burial = [
                self.cards.send(side, POT),
                play_sound(thud),
                wait_frames(12),
            ];
            when(self.piles.count(side).gt(1), burial)
        };
        actions![
            play_sound(bugle),
            [0, 1, 2, 3].map(|letter| stamp(letter, letter)),
            repeat(3, [paint(WHITE, GOLD), paint(GOLD, RUST)]),
            self.cards.clear_to(POT, 0),
            repeat(3, [0, 1].map(bury)),
            [0, 1, 2, 3].map(|letter| stamp(BLANK, letter)),
        ]
    }
}
