//! The camera, cells and bodies, and what is different for positions of 16 bits.

use super::writer::Writer;
use crate::{
    address::{Base, Column, Register, Service},
    bytecode::Op,
    ir::{Case, Expr, Format, Home, Input, Node, Place, Request, Task},
    names::index_of,
    worlds::{MOST_VARIANTS, Sleepers},
};
use cartwright_runtime::constants::STAMP_BYTES;
use cartwright_script::{
    Error, Value,
    model::{BODY_ATTRS, Bounds, Comparison, Placed, Scene, WorldStep, WorldValue},
};

const HIGHEST_CELL: i64 = 63;

fn word(register: Register) -> Place {
    Place::fixed(register, Format::WORD)
}

impl<'a> Writer<'_, 'a> {
    /// Whether the running object's position has 16 bits.
    pub(super) fn is_wide(&self) -> bool {
        self.all.game.is_wide(self.scope.kind)
    }

    pub(super) fn position_format(&self, kind: Option<&str>) -> Format {
        Format::of(self.all.game.position_type(kind))
    }

    pub(super) fn own_position(&self) -> [Place; 2] {
        [Column::X, Column::Y].map(|column| Place {
            home: Home::Own(column),
            format: self.position_format(self.scope.kind),
        })
    }

    /// Stores two values as the position, wrapping. Either may read the old one.
    pub(super) fn jump_to(&mut self, to: [Expr; 2]) {
        if !self.is_wide() {
            return self.push(Task::JumpTo(to));
        }
        let ([x, y], [own_x, own_y]) = (to, self.own_position());
        let kept = self.temp(Format::WORD);
        self.push(Task::Store(kept.clone(), x));
        self.push(Task::Store(own_y, y));
        self.push(Task::Store(own_x, kept.load()));
    }

    /// Hands a routine or a travel a pixel of the world.
    pub(super) fn point(&mut self, x: &'a Value, y: &'a Value) -> Vec<Input> {
        let inputs = [(x, Register::PointX), (y, Register::PointY)];
        let input = |(value, register)| Input::Set(word(register), self.value(value));
        inputs.map(input).into()
    }

    fn call_routine(&mut self, service: Service, inputs: impl IntoIterator<Item = Input>) {
        self.uses().services.insert(service);
        let request = Request::new(Op::CallRoutine, [Base::Service(service).into()]);
        self.push(request.with(inputs));
    }

    pub(super) fn world_step(&mut self, step: &'a WorldStep) {
        let game = self.all.game;
        if !game.has_world() {
            return self.camera_that_cannot_move(step);
        }
        match step {
            WorldStep::Camera { x, y } => {
                let point = self.point(x, y);
                self.call_routine(Service::PlaceCamera, point);
            }
            WorldStep::CameraFollow { x, y } => {
                let inputs =
                    [(x, Register::PointX), (y, Register::PointY)].map(|(zone, register)| {
                        Input::Set(word(register), i64::from(u16::from_le_bytes(*zone)).into())
                    });
                self.call_routine(Service::FollowWithCamera, inputs);
            }
            WorldStep::SlideCamera { x, y, speed } => {
                let mut inputs = self.point(x, y);
                inputs.push(Input::Byte(self.value(speed).clamp(Bounds::new(1, 8))));
                self.call_routine(Service::StartSlide, inputs);
                let has_ended = Expr::from(Register::SlideSpeed).is(Comparison::Eq, 0);
                self.push(Task::WaitUntil(has_ended));
            }
            WorldStep::SetCell { at: [x, y], to } => {
                let stamp = to
                    .as_ref()
                    .map_or(0, |cell| 1 + index_of(&game.cells, cell));
                self.facts.stamps.insert(stamp);
                let mut inputs = self.point(x, y);
                inputs.push(Input::Byte(((stamp * STAMP_BYTES) as i64).into()));
                self.call_routine(Service::SetCell, inputs);
            }
            WorldStep::MoveBody { gravity } => {
                let kind = self.scope.kind.expect("only a kind has a body");
                for (attr, _) in BODY_ATTRS {
                    let (column, _) = self.attr(Some(kind), attr);
                    self.uses().runtime_fields.insert(column);
                }
                let gravity = Input::Byte(self.value(gravity).up_to(255));
                self.call_routine(Service::MoveBody(index_of(&game.kinds, kind)), [gravity]);
            }
        }
    }

    /// With no world the camera stays at 0, 0, and the game pays nothing for it.
    fn camera_that_cannot_move(&mut self, step: &'a WorldStep) {
        let (arguments, takes_a_frame) = match step {
            WorldStep::Camera { x, y } => (vec![x, y], false),
            WorldStep::CameraFollow { .. } => (vec![], false),
            WorldStep::SlideCamera { x, y, speed } => (vec![x, y, speed], true),
            WorldStep::SetCell { .. } | WorldStep::MoveBody { .. } => {
                unreachable!("loading refuses these outside a world")
            }
        };
        for argument in arguments {
            let value = self.value(argument);
            self.push(Task::Discard(value));
        }
        if takes_a_frame {
            self.push(Task::Wait(1));
        }
    }

    pub(super) fn world_value(&mut self, value: &'a WorldValue) -> Expr {
        let worlds = self.all.game.worlds.scenes.values();
        let camera = |axis: usize, register| {
            let limit = worlds.map(|world| world.camera_limit()[axis]).max();
            let mut corner = word(register);
            corner.format.bounds = Bounds::new(0, limit.unwrap_or(0) as i64);
            corner.load()
        };
        match value {
            WorldValue::CameraX => camera(0, Register::CameraX),
            WorldValue::CameraY => camera(1, Register::CameraY),
            WorldValue::CellAt(at) => {
                let at = at
                    .each_ref()
                    .map(|side| self.value(side).clamp(Bounds::WORD));
                let has_effect = at.iter().any(|side| side.has_effect);
                Expr::new(
                    Node::CellAt(at.into()),
                    Bounds::new(0, HIGHEST_CELL),
                    has_effect,
                )
            }
        }
    }

    /// Spawns an object that a scene lists. `at` is `None` if the runtime will put it in place.
    pub(super) fn place_object(&mut self, object: &'a Placed, at: Option<[u16; 2]>) {
        self.source = &object.source;
        let low = at.unwrap_or_default().map(|side| side as u8);
        self.create(&object.kind, Some(low), Some(low), &object.actions);
        for (column, side) in [Column::X, Column::Y]
            .into_iter()
            .zip(at.unwrap_or_default())
        {
            if side > 255 {
                self.give((column.high(), Format::BYTE), i64::from(side >> 8).into());
            }
        }
        for (attr, &value) in &object.with {
            self.give(self.attr(Some(&object.kind), attr), i64::from(value).into());
        }
        if let Some(name) = &object.into {
            let var = self.var(name);
            self.push(Task::Set(var, Register::Child.into()));
        }
    }

    /// The runtime runs a scene's set-up again, with `waking` set, to spawn a sleeper. This statement
    /// does that, and must come first.
    pub(super) fn wake_sleepers(&mut self, scene: &'a Scene) {
        let variants = Sleepers::of(scene).variants;
        if variants.is_empty() {
            return;
        }
        self.source = &scene.source;
        if variants.len() > MOST_VARIANTS {
            let message = format!(
                "the objects that wait for the camera in `{}` have {} different sets of first values; the most is {MOST_VARIANTS}",
                scene.name,
                variants.len()
            );
            return self
                .refuse(Error::new(message).help("work some of them out from the position"));
        }
        let then = self.block(|this| {
            let case = |(number, &object): (i64, &&'a Placed)| Case {
                is: vec![number],
                body: this.block(|this| this.place_object(object, None)),
            };
            let cases = (1..).zip(&variants).map(case).collect();
            this.source = &scene.source;
            this.push(Task::Match {
                value: Register::Waking.into(),
                cases,
                otherwise: Vec::new(),
            });
            this.push(Request::new(Op::Woken, []));
        });
        self.push(Task::If {
            test: Expr::from(Register::Waking).is(Comparison::Ne, 0),
            then,
            otherwise: Vec::new(),
        });
    }
}
