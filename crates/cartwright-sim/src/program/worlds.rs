//! Resolves what concerns worlds.

use super::resolve_value::Scope;
use super::{Expr, Instant, Op, Placed, Range, Slot};
use crate::Error;
use cartwright_script::Game;
use cartwright_script::model::{self, Blocks, WorldStep, WorldValue};

/// What holds for all of a game's worlds.
#[derive(Debug, Default)]
pub(crate) struct Rules {
    /// The side of a cell.
    pub cell: i64,
    /// By value.
    pub blocks: Vec<Blocks>,
    pub most_changes: usize,
}

impl Rules {
    pub fn of(game: &Game) -> Rules {
        let mut blocks = vec![Blocks::Nothing; 256];
        for cell in game.cells.values() {
            blocks[usize::from(cell.value)] = cell.blocks;
        }
        let changes = game.settings.changed_cells;
        Rules {
            cell: game.worlds.cell as i64,
            blocks,
            most_changes: changes.unwrap_or(model::CHANGED_CELLS).into(),
        }
    }
}

/// An object that waits for the camera.
#[derive(Debug)]
pub(crate) struct Sleeper {
    pub object: Placed,
    pub comes_back: bool,
}

#[derive(Debug)]
pub(crate) enum WorldInstant {
    Camera([Expr; 2]),
    Follow([[u8; 2]; 2]),
    SetCell([Expr; 2], u8),
    MoveBody(Expr, Body),
}

#[derive(Debug)]
pub(crate) struct Slide {
    pub goal: [Expr; 2],
    pub speed: Expr,
}

#[derive(Debug)]
pub(crate) enum WorldExpr {
    Camera(usize),
    Cell([Expr; 2]),
}

/// Where a kind keeps its body among its fields, by axis, and the body's shape.
#[derive(Debug)]
pub(crate) struct Body {
    pub velocity: [usize; 2],
    pub fraction: [usize; 2],
    pub touching: usize,
    pub offset: [i64; 2],
    pub size: [i64; 2],
    pub max_fall: i64,
}

impl Scope<'_> {
    /// The x and y of an object of a kind, or of any.
    pub fn position(self, kind: Option<usize>) -> [Slot; 2] {
        let name = kind.map(|kind| &**super::name_at(&self.program.kinds, kind));
        let range = if self.game.is_wide(name) {
            Range::WORD
        } else {
            Range::BYTE
        };
        [Slot::X, Slot::Y].map(|slot| Slot { range, ..slot })
    }

    pub fn world_step(self, step: &WorldStep) -> Result<Op, Error> {
        let instant = match step {
            WorldStep::Camera { x, y } => WorldInstant::Camera(self.pair(x, y)?),
            WorldStep::CameraFollow { x, y } => WorldInstant::Follow([*x, *y]),
            WorldStep::SlideCamera { x, y, speed } => {
                let (goal, speed) = (self.pair(x, y)?, self.value(speed)?);
                return Ok(Op::Slide(Box::new(Slide { goal, speed })));
            }
            WorldStep::SetCell { at: [x, y], to } => {
                let value = to.as_ref().map_or(0, |name| self.game.cells[name].value);
                WorldInstant::SetCell(self.pair(x, y)?, value)
            }
            WorldStep::MoveBody { gravity } => {
                WorldInstant::MoveBody(self.value(gravity)?, self.body()?)
            }
        };
        Ok(Op::Instant(Box::new(Instant::World(instant))))
    }

    fn body(self) -> Result<Body, Error> {
        let field = |name| self.attr(self.kind, name).map(|slot| slot.index);
        let touching = field("touching")?;
        let kind = &self.game.kinds[self.kind.expect("it has an attribute")];
        Ok(Body {
            velocity: [field("vx")?, field("vy")?],
            fraction: [field("sub_x")?, field("sub_y")?],
            touching,
            offset: kind.hitbox_offset.map(i64::from),
            size: kind.hitbox.map(i64::from),
            max_fall: kind.world.body.map_or(0, |body| body.max_fall.into()),
        })
    }

    pub fn world_value(self, value: &WorldValue) -> Result<Expr, Error> {
        Ok(Expr::World(Box::new(match value {
            WorldValue::CameraX => WorldExpr::Camera(0),
            WorldValue::CameraY => WorldExpr::Camera(1),
            WorldValue::CellAt(at) => WorldExpr::Cell(self.pair(&at[0], &at[1])?),
        })))
    }
}
