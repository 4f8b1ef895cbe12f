//! The maps with no road, where walkers take the shortest way round the towers.
//!
//! Finding that way takes a third of a second, so the player does not wait for it. A tower goes up
//! at once, and the surveyor takes it down again if it proves to close the last way.

use super::Battle;
use super::field::{GROUND, TOWER, TRAIL, UNPROVEN, cell_at};
use super::shop::Notice;
use crate::bestiary::Foe;
use crate::maps::{COLUMNS, MAPS, ROWS, centre};
use crate::world::World;
use cartwright_script::prelude::*;

// The values of `Maze::survey`.
const DONE: u8 = 0;
const UNDER_WAY: u8 = 1;
const DUE: u8 = 2;

/// A walker this many pixels out from the middle of its cell looks again before it goes on.
const THRESHOLD: u8 = 5;
/// From there on it overlaps the next cell, and is in the way of a tower.
pub const UNDERFOOT: u8 = 16 - THRESHOLD;
/// The most gates that a maze has.
const GATES: u8 = 2;
/// Where the whole cells start in [`Maze::strides`].
const TO_NEXT_CELL: u8 = 5;

pub struct Maze {
    pub surveyor: Kind,
    survey: Var,
    is_maze: Table,
    /// The pixels along each axis to the threshold in each direction, and then to the next cell.
    strides: [Table; 2],
    /// By place within a cell, the direction in which that lies from the middle.
    side: Table,
}

impl Maze {
    pub fn declare(game: &mut GameBuilder) -> Maze {
        let strides = [("x", [0, 1, 0, -1, 0]), ("y", [0, 0, 1, 0, -1])].map(|(axis, ways)| {
            let pixels = [THRESHOLD.into(), 16].map(|by: i32| ways.map(|way| way * by));
            game.table(&format!("stride_{axis}"), pixels.concat())
        });
        let side = |spot: u8| match (spot & 15, spot >> 4) {
            (9.., 8) => Direction::Right.into(),
            (8, 9..) => Direction::Down.into(),
            (..=7, 8) => Direction::Left.into(),
            (8, ..=7) => Direction::Up.into(),
            _ => 255,
        };
        Maze {
            surveyor: game.kind("surveyor").declare(),
            survey: game.var::<u8>("survey", DONE),
            is_maze: game.table("map_is_maze", MAPS.iter().map(|map| map.is_maze())),
            strides,
            side: game.table("cell_side", (0..=u8::MAX).map(side)),
        }
    }

    pub fn is_here(&self, world: &World) -> Cond {
        self.is_maze.at(world.map).ne(0)
    }

    /// Holds while the flow field is out of date, and the battle must stand still.
    pub fn is_unsure(&self) -> Cond {
        self.survey.ne(DONE)
    }

    pub fn resurvey(&self, world: &World) -> Action {
        when(self.is_here(world), self.survey.set(DUE))
    }

    pub fn forget(&self) -> Action {
        self.survey.set(DONE)
    }
}

/// Takes the running walker to the threshold of the next cell, across it, or back from it.
pub fn step(battle: &Battle, pace: Pace) -> [Action; 3] {
    let Battle { maze, field, .. } = battle;
    let stride = battle.scratch;
    // A place within a cell, as a byte with y in its top half.
    let spot = (X & 15) | ((Y & 15) << 4);
    let go_on = choose(maze.side.at(&spot).eq(stride), stride + TO_NEXT_CELL, 0);
    let goal = |axis: Attr, strides: Table| (((axis & 0xF0) | 8) + strides.at(stride)) & 255;
    [
        stride.set(field.onward()),
        when(spot.ne(0x88), stride.set(go_on)),
        move_toward((goal(X, maze.strides[0]), goal(Y, maze.strides[1])), pace),
    ]
}

pub fn run(battle: &Battle) -> Action {
    let Battle {
        world,
        maze,
        field,
        tower,
        ..
    } = battle;
    let towers_cell = field.grid.cell(cell_at((tower.kind.x(), tower.kind.y())));
    let approve = for_each(
        tower.kind.filter(towers_cell.eq(UNPROVEN)),
        towers_cell.set(TOWER),
    );
    let survey = sequence([
        field.grid.flood(cell_at(field.keep(world)), TOWER),
        if_else(
            is_blocked(battle),
            pull_down(battle),
            actions![
                approve,
                maze.forget(),
                rub_out_trail(battle),
                mark_trail(battle)
            ],
        ),
    ]);
    let is_due = maze.survey.eq(DUE);
    forever([
        maze.survey.set(UNDER_WAY),
        race([wait_until(&is_due), survey]),
        wait_frames(1),
        wait_until(is_due),
    ])
}

/// Holds if a gate or a walker has no way to the keep.
fn is_blocked(battle: &Battle) -> Cond {
    let Battle {
        world,
        foe,
        field,
        routes,
        ..
    } = battle;
    let shut = |gate| {
        !field
            .grid
            .reached(cell_at(routes.end(routes.gate(world, gate))))
    };
    let trapped = foe
        .kind
        .filter(foe.species.ge(Foe::FIRST_WALKER as u8) | foe.species.eq(Foe::Burrowed as u8))
        .filter(!field.grid.reached(cell_at((foe.kind.x(), foe.kind.y()))));
    any((0..GATES).map(shut)) | trapped.count().ne(0)
}

/// Takes back the towers that are not yet approved, at their full price.
fn pull_down(battle: &Battle) -> Vec<Action> {
    let Battle {
        world,
        field,
        tower,
        shop,
        panel,
        menus,
        ..
    } = battle;
    let cell = field.grid.cell(cell_at((tower.kind.x(), tower.kind.y())));
    let unproven = tower.kind.filter(tower.is_built() & cell.eq(UNPROVEN));
    let take_back = actions![
        panel.wait_for_pen(),
        shop.doomed.set(unproven.oldest()),
        when(
            shop.doomed.exists(),
            actions![
                X.set(shop.doomed.x()),
                Y.set(shop.doomed.y()),
                when(shop.selected.is(shop.doomed), menus.close()),
                trigger_state_change(world.gold.add(shop.spent.at(tower.weapon.of(shop.doomed)))),
                shop.demolish.call(()),
            ],
        ),
    ];
    actions![
        repeat_while(unproven.count().ne(0), take_back),
        shop.refuse(battle, Notice::BlocksTheWay),
        panel.repaint(),
        battle.maze.resurvey(world),
    ]
}

fn rub_out_trail(battle: &Battle) -> [Action; 2] {
    let Battle {
        world,
        field,
        panel,
        ..
    } = battle;
    let is_marked = field.here().eq(TRAIL);
    let rub_out = actions![
        panel.wait_for_pen(),
        when(
            &is_marked,
            [field.here().set(GROUND), field.draw_ground(world)]
        ),
    ];
    let (left, top) = centre((0, 0));
    let row = [
        X.set(left),
        repeat(COLUMNS, [when(&is_marked, rub_out), X.add(16)]),
        Y.add(16),
        wait_frames(1),
    ];
    [Y.set(top), repeat(ROWS, row)]
}

/// Walks from each gate to the keep, and leaves an arrow on each cell.
fn mark_trail(battle: &Battle) -> Vec<Action> {
    let Battle {
        world,
        maze,
        field,
        routes,
        panel,
        ..
    } = battle;
    let onward = battle.scratch;
    let pace = actions![
        panel.wait_for_pen(),
        when(
            field.here().eq(GROUND),
            [field.here().set(TRAIL), field.draw_ground(world)]
        ),
        onward.set(field.onward()),
        X.add(maze.strides[0].at(onward + TO_NEXT_CELL)),
        Y.add(maze.strides[1].at(onward + TO_NEXT_CELL)),
    ];
    let from_gate = |gate| {
        actions![
            routes.go_to(routes.gate(world, gate)),
            repeat_while(field.onward().ne(0), &pace)
        ]
    };
    (0..GATES).flat_map(from_gate).collect()
}
