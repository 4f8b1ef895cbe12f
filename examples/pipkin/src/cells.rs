//! What the cells do to Pipkin, and it to them.

use crate::hero::{Hero, WIDTH};
use crate::shared::Shared;
use cartwright_script::{prelude::*, world::*};

const SPRING: i32 = 1640;

/// `under` is the cell at its middle.
pub fn touch(game: &mut GameBuilder, shared: &Shared, hero: &Hero, under: Attr) -> Action {
    let (cells, body) = (&shared.cells, hero.body);
    let is_spring = |x: i32| cell_at((X + x, Y + 16)).eq(cells.spring);
    let bounce = [
        body.vy.set(-SPRING),
        hero.is_sprung.set(1),
        play_sound(shared.sounds.boing),
    ];
    sequence([
        take_coin(shared, 2),
        take_coin(shared, 13),
        when(under.eq(cells.spikes), hero.prick()),
        when(body.touches(Side::Top), bump(game, shared, hero)),
        when(
            body.on_ground() & (is_spring(0) | is_spring(WIDTH - 1)),
            bounce,
        ),
    ])
}

/// Takes a coin that is this far below the top of its head.
fn take_coin(shared: &Shared, depth: i32) -> Action {
    let at = || (X + WIDTH / 2, Y + depth);
    let take = [
        clear_cell(at()),
        shared.score.add(10),
        play_sound(shared.sounds.coin),
        shared.sparkle(X + 2, Y + 4),
    ];
    when(cell_at(at()).eq(shared.cells.coin), take)
}

/// Strikes the cell above the middle of its head, or else the one that a corner met.
fn bump(game: &mut GameBuilder, shared: &Shared, hero: &Hero) -> Action {
    let Shared {
        cells,
        sounds,
        score,
        ..
    } = shared;
    let column = game.attr::<u8>(hero.kind, "column", 0);
    let above = || (X + column, Y - 1);
    let else_try = |other: i32| when(cell_at(above()).eq(0), column.set(other));
    let open_crate = [
        set_cell(above(), cells.stone),
        score.add(50),
        play_sound(sounds.coin),
        shared.sparkle(X + 2, Y - 26),
    ];
    let break_brick = [
        clear_cell(above()),
        score.add(5),
        play_sound(sounds.crunch),
        shared.sparkle(X + 2, Y - 12),
    ];
    sequence([
        column.set(WIDTH / 2),
        else_try(0),
        else_try(WIDTH - 1),
        switch(cell_at(above()))
            .case(cells.crate_.value(), open_crate)
            .case(cells.brick.value(), break_brick)
            .end(),
    ])
}
