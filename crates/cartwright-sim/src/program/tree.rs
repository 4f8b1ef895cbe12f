//! The action tree, shaped like the game's own but with indices for names.

use super::worlds::{Slide, WorldExpr, WorldInstant};
use super::{Array, Range, Slot};
use crate::PaletteLayer;
use cartwright_script::model::{Comparison, Operator, Outcome, Press};
use cartwright_script::{Buttons, Source};
use std::sync::Arc;

pub(crate) type Block = Vec<Node>;

#[derive(Debug)]
pub(crate) struct Node {
    pub op: Op,
    /// As JSON spells the action.
    pub name: &'static str,
    /// The declaration that it names, if any.
    pub subject: Option<Box<str>>,
    pub source: Source,
}

/// A running action keeps its progress in words of its object's memory. Each comment lists them.
#[derive(Debug)]
pub(crate) enum Op {
    Instant(Box<Instant>),
    Despawn,
    /// Frames done, frames in all.
    Wait(Expr),
    WaitUntil(Test),
    /// Frames done, frames in all, then a distance and a rate for each leg.
    Glide(Box<Glide>),
    /// Remainder, whether it has arrived, then the goal or the number of the path's point.
    Travel(Box<Travel>),
    Flood(Box<Flood>),
    /// The fractions of x and y, then their velocities.
    Fly(Box<Flight>),
    Attach(Box<Attachment>),
    /// Frames done, frames in all, frames a character, the string, its page, the box's column and row.
    Typewrite(Box<(Printing, Expr)>),
    Slide(Box<Slide>),
    /// The block's words: the number of its running action, then that action's words.
    Sequence(Block),
    /// The block's words.
    Loop(Block),
    /// Rounds done, rounds in all, the block's words.
    Repeat(Expr, Block),
    /// The block's words.
    While(Test, Block),
    /// `if` and `match`: the number of the block chosen, then its words.
    Branch(Selector, Vec<Block>),
    /// For each child, at its offset: whether it has ended, then its words.
    Together {
        race: bool,
        children: Vec<(usize, Node)>,
    },
    /// The block's words.
    ForEach(Box<Search>, Block),
    /// The arguments, then the routine's words.
    Call {
        routine: usize,
        args: Vec<(Expr, Range)>,
    },
}

#[derive(Debug)]
pub(crate) enum Selector {
    If(Test),
    /// The values of each case; `else` is the block after them.
    Match(Expr, Vec<Vec<i32>>),
}

/// A move or a tween.
#[derive(Debug)]
pub(crate) struct Glide {
    pub legs: Vec<Leg>,
    pub frames: Expr,
}

#[derive(Debug)]
pub(crate) struct Leg {
    pub field: Slot,
    pub amount: Expr,
    pub range: Range,
    /// Whether `amount` is where to end, not how far to go.
    pub absolute: bool,
}

#[derive(Debug)]
pub(crate) struct Travel {
    /// What the object's x and y can hold.
    pub positions: Range,
    pub goal: Goal,
    pub speed: Expr,
    pub progress: Option<Slot>,
}

#[derive(Debug)]
pub(crate) enum Goal {
    Point([Expr; 2]),
    Path(Arc<[[u16; 2]]>),
    Object(Slot),
}

#[derive(Debug)]
pub(crate) struct Flood {
    pub from: Cell,
    pub below: Expr,
    pub steer: bool,
}

#[derive(Debug)]
pub(crate) struct Flight {
    pub angle: Expr,
    pub speed: Expr,
    pub steered: bool,
}

#[derive(Debug)]
pub(crate) struct Attachment {
    pub target: Slot,
    pub offset: [Expr; 2],
}

#[derive(Debug)]
pub(crate) struct Printing {
    pub strings: usize,
    pub index: Expr,
    pub page: Expr,
    pub at: [Expr; 2],
}

#[derive(Debug)]
pub(crate) struct Tiles {
    pub tileset: usize,
    pub from: TileSource,
    pub at: [Expr; 2],
    pub size: [usize; 2],
    pub stride: usize,
}

#[derive(Debug)]
pub(crate) enum TileSource {
    Array(Array, Expr),
    Table(Arc<[i32]>, Expr),
    Grid(Cell),
}

/// An action that neither yields nor holds others.
#[derive(Debug)]
pub(crate) enum Instant {
    Set(Place, Expr),
    Add(Place, Expr),
    Seed(Expr),
    Spawn(Spawn),
    ChangeState {
        state: usize,
        add: bool,
        value: Expr,
    },
    GameOver(Outcome),
    SetPaused(Vec<usize>, bool),
    EnterScene(usize),
    Show(usize, Expr),
    Hide,
    Play {
        sheet: usize,
        cycle: Expr,
        once: bool,
    },
    DrawTiles(Tiles),
    Print(Printing),
    Draw {
        tileset: usize,
        frame: Expr,
        at: [Expr; 2],
        count: Expr,
    },
    Text {
        font: usize,
        text: Arc<str>,
        at: [Expr; 2],
    },
    Number {
        font: usize,
        value: Expr,
        at: [Expr; 2],
        digits: u8,
        zeros: bool,
    },
    Recolor {
        layer: PaletteLayer,
        from: u8,
        to: Expr,
    },
    PlayMusic(usize),
    StopMusic,
    /// Pauses it, or resumes it.
    PauseMusic(bool),
    /// Makes a save, or if false erases it.
    Save(bool),
    FastForward(Expr),
    PlaySound(Arc<str>),
    World(WorldInstant),
}

#[derive(Debug)]
pub(crate) struct Spawn {
    pub kind: usize,
    /// `at`, then `with`.
    pub fields: Vec<(Slot, Expr)>,
    pub into: Option<Place>,
    pub routine: usize,
}

#[derive(Debug)]
pub(crate) enum Expr {
    Int(i64),
    Read(Place),
    Arg(Slot),
    Frame,
    Random(Box<Expr>),
    Table(Arc<[i32]>, Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
    Abs(Box<Expr>),
    Choose(Box<(Test, Expr, Expr)>),
    Count(Box<Search>),
    AngleTo(Box<Expr>),
    AimAt(Box<Expr>),
    AngleOf(Box<[Expr; 2]>),
    /// The sine of an angle that is so far ahead of this one.
    Sine(Box<Expr>, i64),
    Direction(Cell),
    Me,
    Candidate,
    Best(Box<(Search, Rank)>),
    World(Box<WorldExpr>),
}

#[derive(Debug)]
pub(crate) enum Place {
    Own(Slot),
    Of(Box<Expr>, Slot),
    Global(Slot),
    Item(Array, Box<Expr>),
    Cell(Cell),
}

#[derive(Debug)]
pub(crate) struct Cell {
    pub grid: usize,
    pub at: Box<[Expr; 2]>,
}

#[derive(Debug)]
pub(crate) struct Search {
    pub kind: usize,
    pub within: Option<Expr>,
    pub filter: Option<Test>,
}

#[derive(Debug)]
pub(crate) enum Rank {
    Highest(Expr),
    Lowest(Expr),
    Nearest,
    Farthest,
}

#[derive(Debug)]
pub(crate) enum Test {
    Compare(Comparison, Box<[Expr; 2]>),
    All(Vec<Test>),
    Any(Vec<Test>),
    Not(Box<Test>),
    Collided,
    HasSave,
    HitBy(Slot),
    Exists(Box<Expr>),
    /// The target and the radius.
    Near(Box<[Expr; 2]>),
    Reached(Cell),
    Input(Press, usize, Buttons),
}
