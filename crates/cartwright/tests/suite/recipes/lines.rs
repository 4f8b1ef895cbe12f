use cartwright_script::prelude::*;

pub fn line_clear(cells: [[u8; 10]; 20]) -> GameBuilder {
    let mut game = GameBuilder::new();
    let bricks = game.tileset("bricks", "bricks.png", (8, 8));
    let board = game.array_of("board", cells.concat());
    let [row, at, filled] = ["row", "at", "filled"].map(|name| game.var::<u8>(name, 0));

    let count = [filled.set(0), at.set(row * 10), repeat(10, [filled.add(board.at(at).at_most(1)), at.add(1)])];
    // Everything above the row moves down, and the top row is left empty.
    let drop = repeat_while(at.gt(0), [at.sub(1), board.at(at).set(choose(at.ge(10), board.at(at - 10), 0))]);
    let clear = [row.set(0), repeat(20, [sequence(count), when(filled.eq(10), drop), row.add(1)])];

    // Five rows fit a vblank, so drawing them a frame apart never slows the game.
    let quarter = |first: u8| [bricks.draw_tiles(board.at(10 * first), (11, 5 + first), (10, 5)), wait_frames(1)];
    let redraw = sequence([0, 5, 10, 15].into_iter().map(quarter));

    let referee = game.kind("referee").declare();
    let well = game.scene("well");
    let play = [redraw.clone(), wait_until(pressed(Buttons::A)), sequence(clear), redraw];
    game.define_scene(well).place(referee, (0, 0), play);
    game
}
