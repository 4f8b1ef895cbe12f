//! Time, motion, spawning and scenes.

use super::*;
use crate::model::{self, Flood, Named, Outcome, Speed};

/// Takes `frames` frames, 0 to 65,535.
#[track_caller]
pub fn wait_frames(frames: impl Into<Value>) -> Action {
    action(Step::WaitFrames(frames.into()))
}

/// Tests `cond` in every frame until it holds. Instant if it holds already.
#[track_caller]
pub fn wait_until(cond: impl Into<Cond>) -> Action {
    action(Step::WaitUntil(cond.into()))
}

/// Moves in a straight line at even speed, ending on `goal` after `frames` frames. With 0 it jumps there.
///
/// ```
/// # use cartwright_script::prelude::*;
/// let patrol = forever([move_to((200, 80), 90), move_to((40, 80), 90)]);
/// ```
#[track_caller]
pub fn move_to(goal: (impl Into<Value>, impl Into<Value>), frames: impl Into<Value>) -> Action {
    let [x, y] = pair(goal);
    action(Step::MoveTo {
        x,
        y,
        frames: frames.into(),
    })
}

/// As [`move_to`], by a distance of -255 to 255 on each axis. Positions wrap.
#[track_caller]
pub fn move_by(distance: (impl Into<Value>, impl Into<Value>), frames: impl Into<Value>) -> Action {
    let [x, y] = pair(distance);
    action(Step::MoveBy {
        x,
        y,
        frames: frames.into(),
    })
}

/// Changes an attribute by a distance, evenly over `frames` frames. It wraps at its type's bounds.
#[track_caller]
pub fn tween(attr: Attr, by: impl Into<Value>, frames: impl Into<Value>) -> Action {
    action(Step::Tween {
        field: attr.field(),
        by: by.into(),
        frames: frames.into(),
    })
}

/// [`tween`] for an angle. In a `u8`, 256 is a whole turn clockwise.
#[track_caller]
pub fn rotate(angle: Attr, by: impl Into<Value>, frames: impl Into<Value>) -> Action {
    tween(angle, by, frames)
}

/// A speed in sixteenths of a pixel a frame: a `u8`, or a `u8` attribute that is read every frame.
#[derive(Clone, Debug)]
pub struct Pace(model::Pace);

impl From<u8> for Pace {
    fn from(speed: u8) -> Pace {
        Pace(model::Pace {
            speed: Speed::Fixed(speed),
            progress: None,
        })
    }
}

impl From<Attr> for Pace {
    fn from(speed: Attr) -> Pace {
        Pace(model::Pace {
            speed: Speed::Attr(speed.0.qualified()),
            progress: None,
        })
    }
}

/// A speed that also counts each pixel travelled in `progress`, a `u8` or `u16` attribute.
pub fn counting(speed: impl Into<Pace>, progress: Attr) -> Pace {
    Pace(model::Pace {
        progress: Some(progress.0.qualified()),
        ..speed.into().0
    })
}

/// Travels to a point. Takes at least one frame.
#[track_caller]
pub fn move_toward(goal: (impl Into<Value>, impl Into<Value>), speed: impl Into<Pace>) -> Action {
    let [x, y] = pair(goal);
    action(Step::MoveToward {
        x,
        y,
        pace: speed.into().0,
    })
}

/// Travels to each point of a path in turn, never overshooting a corner. Takes at least one frame.
///
/// ```
/// # use cartwright_script::prelude::*;
/// # let mut game = GameBuilder::new();
/// # let bee = game.kind("bee").max(8).declare();
/// let route = game.path("route", [(0, 40), (120, 40), (120, 200)]);
/// let speed = game.attr::<u8>(bee, "speed", 24); // 1.5 pixels a frame
/// let flown = game.attr::<u16>(bee, "flown", 0);
/// let commute = [follow(route, counting(speed, flown)), despawn()];
/// ```
#[track_caller]
pub fn follow(path: Path, speed: impl Into<Pace>) -> Action {
    action(Step::Follow {
        path: path.0.into(),
        pace: speed.into().0,
    })
}

/// Travels to wherever `target` is, and gives up if it goes empty. Takes at least one frame.
///
/// ```
/// # use cartwright_script::prelude::*;
/// # let mut game = GameBuilder::new();
/// # let bee = game.kind("bee").max(8).declare();
/// # let bird = game.kind("bird").declare();
/// # let prey = game.ref_attr(bird, "prey", bee);
/// let hunt = forever([prey.acquire(bee.nearest()), home_on(prey, 32)]);
/// ```
#[track_caller]
pub fn home_on(target: RefAttr, speed: impl Into<Pace>) -> Action {
    action(Step::Home {
        target: target.0.qualified(),
        pace: speed.into().0,
    })
}

impl Grid {
    /// Points every cell that can be reached from `from`, through cells whose value is under `below`, along a shortest
    /// way back to it. Takes a frame for about every 8 cells.
    ///
    /// ```
    /// # use cartwright_script::prelude::*;
    /// # let mut game = GameBuilder::new();
    /// let maze = game.grid("maze", 16, 15);
    /// let find_routes = maze.flood((8, 7), 1); // Cells of 0 are open.
    /// let take_a_step = switch(maze.direction((X / 16, Y / 16)))
    ///     .case(Direction::Right, move_by((16, 0), 16))
    ///     .case(Direction::Down, move_by((0, 16), 16))
    ///     .case(Direction::Left, move_by((-16, 0), 16))
    ///     .case(Direction::Up, move_by((0, -16), 16))
    ///     .end();
    /// ```
    #[track_caller]
    pub fn flood(
        &self,
        from: (impl Into<Value>, impl Into<Value>),
        below: impl Into<Value>,
    ) -> Action {
        self.spread(pair(from), below.into(), true)
    }

    /// As [`Grid::flood`], but only marks the cells as [reached](Grid::reached) and leaves their directions alone.
    #[track_caller]
    pub fn probe(
        &self,
        from: (impl Into<Value>, impl Into<Value>),
        below: impl Into<Value>,
    ) -> Action {
        self.spread(pair(from), below.into(), false)
    }

    #[track_caller]
    fn spread(&self, from: [Value; 2], below: Value, steer: bool) -> Action {
        action(Step::Flood(Flood {
            grid: self.0.into(),
            from,
            below,
            steer,
        }))
    }
}

/// Creates an object where the spawner is. It first runs in the next frame. [`Kind::spawn`] has more options.
#[track_caller]
pub fn spawn(kind: impl Into<Kind>, actions: impl Actions) -> Action {
    kind.into().spawn().run(actions)
}

impl Kind {
    /// Begins a spawn: `shot.spawn().at((X + 4, Y)).with(damage, 3).run([..])`.
    pub fn spawn(&self) -> Spawn {
        Spawn {
            spawn: model::Spawn {
                kind: self.0.into(),
                at: None,
                with: Named::new(),
                into: None,
                actions: Vec::new(),
            },
        }
    }
}

/// A spawn that is still taking options. The spawner evaluates them all.
///
/// ```
/// # use cartwright_script::prelude::*;
/// # let mut game = GameBuilder::new();
/// # let bee = game.kind("bee").max(8).declare();
/// # let honey = game.attr::<u8>(bee, "honey", 0);
/// let hatch = bee
///     .spawn()
///     .at((X + 4, Y))
///     .with(honey, random(4))
///     .run([move_by((0, -40), 20), despawn()]);
/// ```
#[derive(Clone, Debug)]
#[must_use = "finish it with `run`"]
pub struct Spawn {
    spawn: model::Spawn,
}

impl Spawn {
    /// Where it appears, if not where the spawner is.
    pub fn at(mut self, position: (impl Into<Value>, impl Into<Value>)) -> Spawn {
        self.spawn.at = Some(pair(position));
        self
    }

    /// Gives an attribute its first value.
    pub fn with(mut self, attr: Attr, value: impl Into<Value>) -> Spawn {
        self.spawn.with.insert(attr.0.qualified(), value.into());
        self
    }

    /// Gives a reference attribute its first value.
    pub fn with_ref(self, attr: RefAttr, object: impl Into<Ref>) -> Spawn {
        self.with(Attr(attr.0), object.into().0)
    }

    /// Makes `place` refer to the new object, or to nobody if the kind's pool was full.
    pub fn remember_in(mut self, place: impl Into<RefPlace>) -> Spawn {
        self.spawn.into = Some(place.into().0);
        self
    }

    /// Finishes it, with the new object's actions.
    #[track_caller]
    pub fn run(mut self, actions: impl Actions) -> Action {
        self.spawn.actions = actions.into_list();
        action(Step::Spawn(Box::new(self.spawn)))
    }
}

/// Stops this branch, and removes the object at the end of the frame.
#[track_caller]
pub fn despawn() -> Action {
    action(Step::Despawn)
}

/// Restarts [`random`] from a number, 0 to 65,535.
#[track_caller]
pub fn seed(value: impl Into<Value>) -> Action {
    action(Step::Seed(value.into()))
}

fn names(kinds: impl IntoIterator<Item = impl Into<Kind>>) -> Vec<String> {
    kinds.into_iter().map(|kind| kind.into().0.into()).collect()
}

/// Stops some kinds from running, from the end of this frame. They are still drawn and found.
///
/// ```
/// # use cartwright_script::prelude::*;
/// # let mut game = GameBuilder::new();
/// # let bee = game.kind("bee").max(8).declare();
/// # let bird = game.kind("bird").declare();
/// // Run this on a kind that is not paused.
/// let start = || sequence([wait_frames(1), wait_until(pressed(Buttons::START))]);
/// let pausing = forever([start(), pause([bee, bird]), start(), resume([bee, bird])]);
/// ```
#[track_caller]
pub fn pause(kinds: impl IntoIterator<Item = impl Into<Kind>>) -> Action {
    action(Step::Pause(names(kinds)))
}

/// Undoes [`pause`].
#[track_caller]
pub fn resume(kinds: impl IntoIterator<Item = impl Into<Kind>>) -> Action {
    action(Step::Resume(names(kinds)))
}

/// At the end of this frame, replaces every object with a scene's. State, variables and arrays carry on.
#[track_caller]
pub fn enter_scene(scene: Scene) -> Action {
    action(Step::EnterScene(scene.0.into()))
}

/// Ends the game as won at the end of this frame. It stops, or enters the scene of [`GameBuilder::on_won`].
#[track_caller]
pub fn win() -> Action {
    action(Step::TriggerStateChange(model::Change::GameOver(
        Outcome::Won,
    )))
}

/// Ends the game as lost, which beats a [`win`] in the same frame. See [`GameBuilder::on_lost`].
#[track_caller]
pub fn lose() -> Action {
    action(Step::TriggerStateChange(model::Change::GameOver(
        Outcome::Lost,
    )))
}
