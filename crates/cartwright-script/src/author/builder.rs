//! Declares the parts of a game.

use super::*;
use crate::model::{self, Named, Scalar, Type};
use crate::{Error, Game};

/// A type that the console stores: `u8`, `i8`, `u16` or `i16`.
pub trait Integer: sealed::Integer {}

macro_rules! integers {
    ($($integer:ty => $ty:ident),*) => {$(
        impl Integer for $integer {}
        impl sealed::Integer for $integer {
            const TYPE: Type = Type::$ty;
        }
    )*};
}

integers!(u8 => U8, i8 => I8, u16 => U16, i16 => I16);

/// Collects a game's declarations, and hands out the handles that its actions use.
///
/// Nothing here fails or panics: [`Game::check`] reports every mistake, with its line.
#[derive(Clone, Debug, Default)]
pub struct GameBuilder {
    pub(crate) game: Game,
    defined_scripts: Vec<&'static str>,
}

/// Adds a declaration, unless its name is taken.
#[track_caller]
pub(super) fn declare<T>(
    among: &mut Named<T>,
    mistakes: &mut Vec<Error>,
    what: &str,
    name: &str,
    declaration: T,
) -> &'static str {
    if among.contains_key(name) {
        mistakes.push(declared_twice(what, name));
    } else {
        among.insert(name.into(), declaration);
    }
    intern(name)
}

#[track_caller]
pub(super) fn declared_twice(what: &str, name: &str) -> Error {
    Error::new(format!("the {what} `{name}` is declared twice")).at(&here())
}

#[track_caller]
pub(super) fn from_another_game(what: &str, name: &str) -> Error {
    Error::new(format!("the {what} `{name}` was declared in another game")).at(&here())
}

#[track_caller]
fn scalar(ty: Type, init: i32) -> Scalar {
    Scalar {
        ty,
        init,
        saved: false,
        source: here(),
    }
}

fn reference_to(kind: impl Into<Kind>) -> Type {
    Type::Ref(kind.into().0.into())
}

impl GameBuilder {
    /// An empty game.
    pub fn new() -> GameBuilder {
        GameBuilder::default()
    }

    /// A global integer that changes only at the end of a frame: `game.state::<u16>("score", 0)`.
    #[track_caller]
    pub fn state<T: Integer>(&mut self, name: &str, init: T) -> State {
        let Game {
            state, mistakes, ..
        } = &mut self.game;
        State(declare(
            state,
            mistakes,
            "state",
            name,
            scalar(T::TYPE, init.into()),
        ))
    }

    /// A global integer that changes at once.
    #[track_caller]
    pub fn var<T: Integer>(&mut self, name: &str, init: T) -> Var {
        let Game { vars, mistakes, .. } = &mut self.game;
        Var(declare(
            vars,
            mistakes,
            "variable",
            name,
            scalar(T::TYPE, init.into()),
        ))
    }

    /// A global reference to an object of a kind. It starts empty.
    #[track_caller]
    pub fn ref_var(&mut self, name: &str, to: impl Into<Kind>) -> RefVar {
        let Game { vars, mistakes, .. } = &mut self.game;
        RefVar(declare(
            vars,
            mistakes,
            "variable",
            name,
            scalar(reference_to(to), 0),
        ))
    }

    /// 1 to 256 integers in RAM, which all start as `init`.
    ///
    /// ```
    /// # use cartwright_script::prelude::*;
    /// # let mut game = GameBuilder::new();
    /// let dice = game.array::<u8>("dice", 5, 1);
    /// let roll = sequence((0..5).map(|die| dice.at(die).set(1 + random(6))));
    /// ```
    #[track_caller]
    pub fn array<T: Integer>(&mut self, name: &str, len: u16, init: T) -> Array {
        let array = model::Array {
            ty: T::TYPE,
            len,
            init: init.into(),
            saved: false,
            first: Vec::new(),
            source: here(),
        };
        let Game {
            arrays, mistakes, ..
        } = &mut self.game;
        Array(declare(arrays, mistakes, "array", name, array))
    }

    /// An array with a first value for each item: `game.array_of::<u8>("bag", [0, 1, 2, 3])`.
    #[track_caller]
    pub fn array_of<T: Integer>(
        &mut self,
        name: &str,
        values: impl IntoIterator<Item = T>,
    ) -> Array {
        let first: Vec<i32> = values.into_iter().map(Into::into).collect();
        let array = model::Array {
            ty: T::TYPE,
            len: first.len().try_into().unwrap_or(u16::MAX),
            init: 0,
            first,
            saved: false,
            source: here(),
        };
        let Game {
            arrays, mistakes, ..
        } = &mut self.game;
        Array(declare(arrays, mistakes, "array", name, array))
    }

    /// 1 to 65,536 constants in ROM, which must all fit one of the four [`Integer`] types.
    ///
    /// ```
    /// # use cartwright_script::prelude::*;
    /// # let mut game = GameBuilder::new();
    /// # let bird = game.kind("bird").declare();
    /// let costs = game.table("costs", [10, 25, 60]);
    /// let level = game.attr::<u8>(bird, "level", 0);
    /// let gold = game.var::<u16>("gold", 100);
    /// let upgrade = when(gold.ge(costs.at(level)), [gold.sub(costs.at(level)), level.add(1)]);
    /// ```
    #[track_caller]
    pub fn table(&mut self, name: &str, values: impl IntoIterator<Item = impl Into<i32>>) -> Table {
        let table = model::Table {
            values: values.into_iter().map(Into::into).collect(),
            source: here(),
        };
        let Game {
            tables, mistakes, ..
        } = &mut self.game;
        Table(declare(tables, mistakes, "table", name, table))
    }

    /// One or more pixel positions to [`follow`].
    #[track_caller]
    pub fn path(&mut self, name: &str, points: impl IntoIterator<Item = (u8, u8)>) -> Path {
        let path = model::Path {
            points: (points.into_iter().map(|(x, y)| [x.into(), y.into()])).collect(),
            source: here(),
        };
        let Game {
            paths, mistakes, ..
        } = &mut self.game;
        Path(declare(paths, mistakes, "path", name, path))
    }

    /// A grid of up to 256 cells, and up to 32 each way. Only one of up to 16x16 can flood.
    #[track_caller]
    pub fn grid(&mut self, name: &str, width: u8, height: u8) -> Grid {
        let grid = model::Grid {
            width,
            height,
            source: here(),
        };
        let Game {
            grids, mistakes, ..
        } = &mut self.game;
        Grid(declare(grids, mistakes, "grid", name, grid))
    }

    /// An integer that each object of a kind has: `game.attr::<u8>(foe, "hp", 10)`.
    #[track_caller]
    pub fn attr<T: Integer>(&mut self, kind: impl Into<Kind>, name: &str, init: T) -> Attr {
        Attr(self.attribute(kind.into(), name, scalar(T::TYPE, init.into())))
    }

    /// A reference that each object of `kind` has, to an object of kind `to`. It starts empty.
    #[track_caller]
    pub fn ref_attr(&mut self, kind: impl Into<Kind>, name: &str, to: impl Into<Kind>) -> RefAttr {
        RefAttr(self.attribute(kind.into(), name, scalar(reference_to(to), 0)))
    }

    #[track_caller]
    fn attribute(&mut self, kind: Kind, name: &str, attr: Scalar) -> Member {
        let Game {
            kinds, mistakes, ..
        } = &mut self.game;
        match kinds.get_mut(kind.0) {
            Some(kind) => _ = declare(&mut kind.attrs, mistakes, "attribute", name, attr),
            None => mistakes.push(from_another_game("kind", kind.0)),
        }
        Member {
            owner: kind.0,
            name: intern(name),
        }
    }

    /// A shared script that any kind may call, and which therefore uses no attributes of its own object.
    ///
    /// It can be called before [`GameBuilder::define_script`] gives its actions.
    ///
    /// ```
    /// # use cartwright_script::prelude::*;
    /// # let mut game = GameBuilder::new();
    /// # let bee = game.kind("bee").max(8).declare();
    /// # let honey = game.attr::<u8>(bee, "honey", 0);
    /// let rob = game.script("rob");
    /// let victim = game.ref_arg(rob, "victim", bee);
    /// let amount = game.arg::<u8>(rob, "amount");
    /// game.define_script(rob, honey.of(victim).sub(amount));
    ///
    /// let raid = rob.call((bee.nearest(), 5));
    /// ```
    #[track_caller]
    pub fn script(&mut self, name: &str) -> Script {
        self.shared_script(None, name)
    }

    /// [`GameBuilder::script`] and [`GameBuilder::define_script`] in one, for a script with no arguments.
    #[track_caller]
    pub fn script_with(&mut self, name: &str, actions: impl Actions) -> Script {
        let script = self.script(name);
        self.define_script(script, actions);
        script
    }

    /// A shared script that only `kind` may call, and which may use its attributes, [`me`] and [`collided`].
    #[track_caller]
    pub fn script_for(&mut self, kind: impl Into<Kind>, name: &str) -> Script {
        self.shared_script(Some(kind.into().0.into()), name)
    }

    #[track_caller]
    fn shared_script(&mut self, kind: Option<String>, name: &str) -> Script {
        let script = model::Script {
            kind,
            source: here(),
            ..Default::default()
        };
        let Game {
            scripts, mistakes, ..
        } = &mut self.game;
        Script(declare(scripts, mistakes, "script", name, script))
    }

    /// A script's next argument, an integer: `game.arg::<u8>(hurt, "amount")`.
    #[track_caller]
    pub fn arg<T: Integer>(&mut self, script: Script, name: &str) -> Arg {
        Arg(self.argument(script, name, T::TYPE))
    }

    /// A script's next argument, a reference to an object of a kind.
    #[track_caller]
    pub fn ref_arg(&mut self, script: Script, name: &str, to: impl Into<Kind>) -> RefArg {
        RefArg(self.argument(script, name, reference_to(to)))
    }

    #[track_caller]
    fn argument(&mut self, script: Script, name: &str, ty: Type) -> Member {
        let Game {
            scripts, mistakes, ..
        } = &mut self.game;
        match scripts.get_mut(script.0) {
            Some(script) => _ = declare(&mut script.args, mistakes, "argument", name, ty),
            None => mistakes.push(from_another_game("script", script.0)),
        }
        Member {
            owner: script.0,
            name: intern(name),
        }
    }

    /// Gives a script its actions.
    #[track_caller]
    pub fn define_script(&mut self, script: Script, actions: impl Actions) {
        let Game {
            scripts, mistakes, ..
        } = &mut self.game;
        if self.defined_scripts.contains(&script.0) {
            let message = format!("the script `{}` is defined twice", script.0);
            return mistakes.push(Error::new(message).at(&here()));
        }
        self.defined_scripts.push(script.0);
        match scripts.get_mut(script.0) {
            Some(script) => script.actions = actions.into_list(),
            None => mistakes.push(from_another_game("script", script.0)),
        }
    }

    /// Makes the console's sprites 8x16, not 8x8, which suits games whose objects are mostly 16 pixels tall.
    pub fn tall_sprites(&mut self) {
        self.game.settings.tall_sprites = true;
    }

    /// Lets objects take turns when they could need more than 64 sprites, where otherwise the game is refused.
    pub fn rotate_excess_sprites(&mut self) {
        self.game.settings.rotate_excess_sprites = true;
    }

    /// Keeps every script as bytecode, which is smaller and slower than the native code that the
    /// busiest otherwise become.
    pub fn optimize_for_size(&mut self) {
        self.game.settings.optimize = crate::model::Optimize::Size;
    }

    /// Names the `.pal` file that the art was drawn with, if not cartwright's own palette.
    pub fn reference_palette(&mut self, path: &str) {
        self.game.settings.reference_palette = Some(path.into());
    }

    /// The finished game.
    pub fn build(mut self) -> Game {
        for (name, script) in &self.game.scripts {
            if !self.defined_scripts.contains(&name.as_str()) {
                let error = Error::new(format!("the script `{name}` has no actions"));
                let error = error
                    .at(&script.source)
                    .help("give them with `define_script`");
                self.game.mistakes.push(error);
            }
        }
        resolve::resolve(&mut self.game);
        self.game.with_composed_accents()
    }
}
