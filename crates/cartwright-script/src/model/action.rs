//! Actions.

use super::{Cond, Field, Named, Place, Printing, Search, Source, Typing, Value, WorldStep};

/// One step of an object's queue.
#[derive(Clone, Debug, PartialEq)]
#[must_use = "an action does nothing until it is put in a queue"]
pub struct Action {
    #[doc(hidden)]
    pub step: Step,
    #[doc(hidden)]
    pub source: Source,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    WaitFrames(Value),
    WaitUntil(Cond),
    MoveTo {
        x: Value,
        y: Value,
        frames: Value,
    },
    MoveBy {
        x: Value,
        y: Value,
        frames: Value,
    },
    Tween {
        field: Field,
        by: Value,
        frames: Value,
    },
    Follow {
        path: String,
        pace: Pace,
    },
    MoveToward {
        x: Value,
        y: Value,
        pace: Pace,
    },
    /// `target` names a reference attribute of the object.
    Home {
        target: String,
        pace: Pace,
    },
    Fly {
        angle: Value,
        speed: Value,
        /// Both are read again every frame.
        steered: bool,
    },
    /// `target` names a reference attribute of the object.
    Attach {
        target: String,
        offset: [Value; 2],
    },
    Flood(Flood),
    Set {
        place: Place,
        value: Value,
    },
    Add {
        place: Place,
        value: Value,
    },
    Seed(Value),
    Spawn(Box<Spawn>),
    Despawn,
    TriggerStateChange(Change),
    Sequence(Vec<Action>),
    Loop(Vec<Action>),
    Repeat {
        times: Value,
        actions: Vec<Action>,
    },
    While {
        cond: Cond,
        actions: Vec<Action>,
    },
    If {
        cond: Cond,
        then: Vec<Action>,
        otherwise: Vec<Action>,
    },
    Match {
        value: Value,
        cases: Vec<Case>,
        otherwise: Vec<Action>,
    },
    Parallel(Vec<Action>),
    Race(Vec<Action>),
    ForEach {
        search: Search,
        actions: Vec<Action>,
    },
    Call {
        script: String,
        args: Vec<Value>,
    },
    Pause(Vec<String>),
    Resume(Vec<String>),
    EnterScene(String),
    Save,
    EraseSave,
    FastForward(Value),
    Show {
        sheet: String,
        frame: Value,
    },
    Hide,
    Play {
        sheet: String,
        cycle: Value,
        once: bool,
    },
    DrawTiles(Box<Tiles>),
    Print(Box<Printing>),
    Typewrite(Box<Typing>),
    Draw {
        tileset: String,
        frame: Value,
        at: [Value; 2],
        count: Value,
    },
    Text {
        font: String,
        text: String,
        at: [Value; 2],
    },
    Number {
        font: String,
        value: Value,
        at: [Value; 2],
        digits: u8,
        zeros: bool,
    },
    Recolor {
        layer: Layer,
        from: u8,
        to: Value,
    },
    PlayMusic(String),
    StopMusic,
    PauseMusic,
    ResumeMusic,
    PlaySound(String),
    World(WorldStep),
}

/// How fast an object travels, and where it counts the pixels.
#[derive(Clone, Debug, PartialEq)]
pub struct Pace {
    pub speed: Speed,
    pub progress: Option<String>,
}

/// Sixteenths of a pixel a frame.
#[derive(Clone, Debug, PartialEq)]
pub enum Speed {
    Fixed(u8),
    /// A `u8` attribute, read every frame.
    Attr(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Flood {
    pub grid: String,
    pub from: [Value; 2],
    /// Cells with a value under this are open.
    pub below: Value,
    /// Whether it rewrites the cells' directions.
    pub steer: bool,
}

/// A rectangle of 8x8 frames.
#[derive(Clone, Debug, PartialEq)]
pub struct Tiles {
    pub tileset: String,
    /// The item, entry or cell that holds the first frame's number.
    pub from: Value,
    pub at: [Value; 2],
    pub size: [u8; 2],
    /// How far apart the rows of an array or table start, if not by the width.
    pub stride: Option<u8>,
}

impl Tiles {
    /// How many values of an array or table lie from its first to its last.
    pub fn span(&self) -> usize {
        let [width, height] = self.size.map(usize::from);
        (height - 1) * self.stride.map_or(width, usize::from) + width
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Spawn {
    pub kind: String,
    pub at: Option<[Value; 2]>,
    pub with: Named<Value>,
    pub into: Option<Place>,
    pub actions: Vec<Action>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Add { state: String, value: Value },
    Set { state: String, value: Value },
    GameOver(Outcome),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won,
    Lost,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    pub is: Vec<i32>,
    pub actions: Vec<Action>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    Background,
    Sprites,
}
