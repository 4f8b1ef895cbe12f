//! Places and numbers that are named before the layout decides them. `emit/symbols.rs` spells them.

/// A queue, a shared script or a scene's set-up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct UnitId(pub usize);

/// A region of statements, and the native code that is made of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct RoutineId(pub usize);

/// One byte of one field, for every object that has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Column {
    X,
    XHigh,
    Y,
    YHigh,
    Look,
    Collided {
        kind: usize,
    },
    /// Who hit it, by the number in `Uses::hits`.
    Hit {
        kind: usize,
        hit: usize,
    },
    Attr {
        kind: usize,
        attr: usize,
        high: bool,
    },
    /// Holds a counter, argument or return address of a script that yields.
    Local {
        kind: usize,
        offset: usize,
    },
}

impl Column {
    /// The column of the high bytes, if this one has the low bytes of a word.
    pub fn high(self) -> Column {
        match self {
            Column::X => Column::XHigh,
            Column::Y => Column::YHigh,
            Column::Attr { kind, attr, .. } => Column::Attr {
                kind,
                attr,
                high: true,
            },
            Column::Local { kind, offset } => Column::Local {
                kind,
                offset: offset + 1,
            },
            Column::XHigh
            | Column::YHigh
            | Column::Look
            | Column::Collided { .. }
            | Column::Hit { .. } => {
                unreachable!("{self:?} is one byte")
            }
        }
    }

    /// The kind that has it, unless all do.
    pub fn owner(self) -> Option<usize> {
        match self {
            Column::X | Column::XHigh | Column::Y | Column::YHigh | Column::Look => None,
            Column::Collided { kind }
            | Column::Hit { kind, .. }
            | Column::Attr { kind, .. }
            | Column::Local { kind, .. } => Some(kind),
        }
    }
}

macro_rules! registers {
    ($($register:ident $name:literal,)*) => {
        /// The runtime's own zero-page bytes, which `layout/engine.rs` describes.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub(crate) enum Register {
            $($register,)*
        }

        impl Register {
            pub fn name(self) -> &'static str {
                match self { $(Register::$register => $name,)* }
            }
        }
    };
}

registers! {
    Acc "acc",
    Arg "arg",
    Bank "bank",
    BestRank "best_rank",
    CameraX "camera_x",
    CameraY "camera_y",
    Candidate "candidate",
    Child "child",
    Found "found",
    Frame "frame",
    GoalX "goal_x",
    GoalY "goal_y",
    Index "index",
    Left "left",
    Locals "locals",
    Me "self",
    NextScene "next_scene",
    Outcome "outcome",
    PadHeld "pad_held",
    PadPressed "pad_pressed",
    PadRepeated "pad_repeated",
    Paused "paused",
    PausedNext "paused_next",
    Pc "pc",
    PenX "pen_x",
    PenY "pen_y",
    PointX "point_x",
    PointY "point_y",
    Pointer "ptr",
    ProbeX "probe_x",
    ProbeY "probe_y",
    Random "random",
    Scratch "scratch",
    SearchRadius "search_radius",
    SearchX "search_x",
    SearchY "search_y",
    Source "source",
    Thread "thread",
    SlideSpeed "slide_speed",
    Waking "waking",
    SaveRequest "save_request",
    HasSave "has_save",
    TicksAPicture "ticks_a_picture",
}

/// Something in RAM or ROM. Numbers are indices of declarations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Base {
    Register(Register),
    /// A unit's arguments and counters that no yield outlasts.
    Temps(UnitId),
    /// A state or, after the states, a variable.
    Global(usize),
    /// Where a state's changes gather until the end of the frame.
    Pending(usize),
    Array {
        array: usize,
        len: usize,
    },
    Table {
        table: usize,
        len: usize,
    },
    Grid(usize),
    /// The cells that a scene loads into a grid.
    SceneGrid {
        scene: usize,
        grid: usize,
    },
    /// The frames of a font's digits.
    Digits(usize),
    /// The pages of a table's strings, and how many each has.
    Strings(usize),
    PageCounts(usize),
    /// A word for each angle.
    Sines,
    /// The two routines of a grid's flood.
    StartFlooding(usize),
    KeepFlooding(usize),
    /// A block of native code.
    Native {
        routine: RoutineId,
        block: usize,
    },
    Service(Service),
}

/// Code of the runtime's `world/` that a script calls, with its object in X and a byte in A.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Service {
    PlaceCamera,
    FollowWithCamera,
    StartSlide,
    SetCell,
    MoveBody(usize),
    /// Gives the value of the probe's cell in A, and keeps the scratch bytes.
    ReadCell,
}

impl Service {
    pub fn takes_a(self) -> bool {
        matches!(
            self,
            Service::StartSlide | Service::SetCell | Service::MoveBody(_)
        )
    }

    /// Whether it leaves X and the thread alone, so that native code can call it.
    pub fn keeps_slot(self) -> bool {
        self != Service::SetCell
    }

    pub fn label(self) -> String {
        match self {
            Service::PlaceCamera => "place_camera".to_owned(),
            Service::FollowWithCamera => "follow_with_camera".to_owned(),
            Service::StartSlide => "start_slide".to_owned(),
            Service::SetCell => "set_cell_at_point".to_owned(),
            Service::ReadCell => "read_cell".to_owned(),
            Service::MoveBody(kind) => format!("move_body_{kind}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Address {
    pub base: Base,
    pub offset: usize,
}

impl From<Base> for Address {
    fn from(base: Base) -> Address {
        Address { base, offset: 0 }
    }
}

impl From<Register> for Address {
    fn from(register: Register) -> Address {
        Base::Register(register).into()
    }
}

impl Address {
    pub fn plus(self, bytes: usize) -> Address {
        Address {
            offset: self.offset + bytes,
            ..self
        }
    }

    /// Where the high byte of a word here lies. Those of a list follow all of its low bytes.
    pub fn high(self) -> Address {
        match self.base {
            Base::Array { len, .. } | Base::Table { len, .. } => self.plus(len),
            Base::Sines => self.plus(256),
            _ => self.plus(1),
        }
    }
}

/// A byte whose value a later stage chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Handle {
    /// The engine's number for a kind.
    Kind(usize),
    FirstSlot(usize),
    LastSlot(usize),
    /// The look that is `offset` past a sheet's first.
    Look {
        sheet: usize,
        offset: usize,
    },
}
