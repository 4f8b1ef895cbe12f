//! The winner's screen.

use crate::cards::{ACE_OF_SPADES, KING_OF_HEARTS};
use crate::{War, sound};
use cartwright_script::prelude::*;

pub fn define(game: &mut GameBuilder, war: &War) {
    let fanfare = game.music("fanfare", sound::fanfare());
    let host = [
        play_music(fanfare),
        war.write_name.call((war.winner, 9, 20)),
        text(war.font, "WINS!", (18, 20)),
        text(war.font, "IN ROUND", (10, 22)),
        number(war.font, war.round, (19, 22), 3),
        race([wait_frames(7 * 60), wait_until(pressed(Buttons::START))]),
        enter_scene(war.title),
    ];
    let mut scene = game.define_scene(war.victory);
    scene.background("chr/victory.png").fade();
    scene.place(war.host, (0, 0), host);
    scene.place(war.ornament, (40, 92), war.float(ACE_OF_SPADES));
    scene.place(war.ornament, (184, 92), war.float(KING_OF_HEARTS));
}
