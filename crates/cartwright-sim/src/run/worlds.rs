//! The camera, cells, bodies, and objects that wake.

use super::Frame;
use super::control::Flow;
use crate::Event;
use crate::program::worlds::{Body, Slide, WorldExpr, WorldInstant};
use crate::program::{Expr, Placed, Range, name_at};
use crate::terrain::{Bed, Terrain};
use crate::world::reference_to;
use cartwright_script::model::{Blocks, TOP_SPEED};

/// By axis, the bits of `touching` for a stop going backward and going forward.
const SIDES: [[i64; 2]; 2] = [[1, 2], [4, 8]];
/// Rows from here on count as being above the world's top.
const ABOVE: i64 = 32_768;
/// Nearness is measured in squares of this many pixels.
const SQUARE: i64 = 16;
const SCREEN_SQUARES: [i64; 2] = [16, 15];
const WAKING_MARGIN: i64 = 2;
const SLEEPING_MARGIN: i64 = 6;
const SLEEP_EVERY: u64 = 8;

impl Frame<'_> {
    pub(super) fn enter_world(&mut self) {
        let sleepers = self.program.scenes[self.world.scene].sleepers.len();
        self.world.terrain = Terrain {
            beds: vec![Bed::default(); sleepers],
            ..Terrain::default()
        };
    }

    fn clamp_camera(&self, corner: [i64; 2]) -> [i64; 2] {
        let map = self.program.map(self.world.scene);
        let limit = map.map_or([0; 2], |map| map.camera_limit());
        [0, 1].map(|axis| corner[axis].clamp(0, limit[axis] as i64))
    }

    fn corner_of(&mut self, [x, y]: &[Expr; 2]) -> [i64; 2] {
        let corner = [self.value(x), self.value(y)];
        self.clamp_camera(corner)
    }

    fn cell_of(&mut self, [x, y]: &[Expr; 2]) -> [i64; 2] {
        let pixel = [self.within(x, Range::WORD), self.within(y, Range::WORD)];
        pixel.map(|side| side / self.program.world_rules.cell)
    }

    fn cell_value(&self, cell: [i64; 2]) -> Option<u8> {
        let map = self.program.map(self.world.scene)?;
        self.world.terrain.value(map, cell)
    }

    pub(super) fn world_value(&mut self, expr: &WorldExpr) -> i64 {
        match expr {
            WorldExpr::Camera(axis) => self.world.terrain.camera[*axis],
            WorldExpr::Cell(at) => {
                let cell = self.cell_of(at);
                self.cell_value(cell).unwrap_or(0).into()
            }
        }
    }

    pub(super) fn perform_in_world(&mut self, instant: &WorldInstant) {
        match instant {
            WorldInstant::Camera(corner) => {
                self.world.terrain.camera = self.corner_of(corner);
                self.world.terrain.slide_speed = 0;
            }
            WorldInstant::Follow(_) if self.world.terrain.slide_speed > 0 => {}
            WorldInstant::Follow(zone) => {
                let position = self.world.objects[self.me].position();
                let corner = [0, 1].map(|axis| {
                    let [first, last] = zone[axis].map(|edge| position[axis] - i64::from(edge));
                    self.world.terrain.camera[axis].clamp(last, first)
                });
                self.world.terrain.camera = self.clamp_camera(corner);
            }
            WorldInstant::SetCell(at, value) => {
                let cell = self.cell_of(at);
                if self.cell_value(cell).is_some() {
                    self.change_cell(cell, *value);
                }
            }
            WorldInstant::MoveBody(gravity, body) => {
                let gravity = self.within(gravity, Range::BYTE);
                self.move_body(body, gravity);
            }
        }
    }

    fn change_cell(&mut self, cell: [i64; 2], value: u8) {
        let terrain = &mut self.world.terrain;
        if let Some(change) = terrain.changes.iter_mut().find(|(at, _)| *at == cell) {
            change.1 = value;
        } else if terrain.changes.len() < self.program.world_rules.most_changes {
            terrain.changes.push((cell, value));
        } else {
            terrain.dropped_changes = terrain.dropped_changes.saturating_add(1);
        }
    }

    pub(super) fn slide(&mut self, slide: &Slide, fresh: bool) -> Flow {
        if fresh {
            self.world.terrain.slide_goal = self.corner_of(&slide.goal);
            self.world.terrain.slide_speed = self.within(&slide.speed, Range::new(1, 8));
        }
        Flow::ended_if(self.world.terrain.slide_speed == 0)
    }

    fn move_body(&mut self, body: &Body, gravity: i64) {
        let top = i64::from(TOP_SPEED);
        let fields = &mut self.world.objects[self.me].fields;
        let [vx, vy] = body.velocity;
        fields[vx] = fields[vx].clamp(-top, top);
        fields[vy] = (fields[vy] + gravity).clamp(-top, body.max_fall);
        fields[body.touching] = 0;
        for axis in 0..2 {
            let fields = &mut self.world.objects[self.me].fields;
            let distance = fields[body.fraction[axis]] + fields[body.velocity[axis]];
            fields[body.fraction[axis]] = distance.rem_euclid(256);
            let pixels = distance.div_euclid(256);
            for _ in 0..pixels.abs() {
                let is_stopped = self.is_stopped(body, axis, pixels > 0);
                let fields = &mut self.world.objects[self.me].fields;
                if is_stopped {
                    fields[body.velocity[axis]] = 0;
                    fields[body.fraction[axis]] = if pixels > 0 { 255 } else { 0 };
                    fields[body.touching] |= SIDES[axis][usize::from(pixels > 0)];
                    break;
                }
                fields[axis] = Range::WORD.wrap(fields[axis] + pixels.signum());
            }
        }
    }

    /// Whether one pixel more would take the position below 0, or the hitbox into a line of cells of which one blocks it.
    fn is_stopped(&self, body: &Body, axis: usize, forward: bool) -> bool {
        let (side, other) = (self.program.world_rules.cell, 1 - axis);
        let position = self.world.objects[self.me].position();
        if !forward && position[axis] == 0 {
            return true;
        }
        let mut pixel = [0, 1].map(|axis| position[axis] + body.offset[axis]);
        pixel[axis] += if forward { body.size[axis] } else { -1 };
        if pixel[axis].rem_euclid(side) != if forward { 0 } else { side - 1 } {
            return false;
        }
        (0..body.size[other]).any(|along| {
            let mut pixel = pixel;
            pixel[other] += along;
            match self.blocks_at(pixel.map(|side| Range::WORD.wrap(side))) {
                Blocks::Everything => true,
                Blocks::Falls => axis == 1 && forward,
                Blocks::Nothing => false,
            }
        })
    }

    /// A world has walls and a ceiling, but no floor.
    fn blocks_at(&self, pixel: [i64; 2]) -> Blocks {
        let rules = &self.program.world_rules;
        let cell = pixel.map(|side| side / rules.cell);
        match self.cell_value(cell) {
            Some(value) => rules.blocks[usize::from(value)],
            None if pixel[1] < ABOVE && self.cell_value([0, cell[1]]).is_none() => Blocks::Nothing,
            None => Blocks::Everything,
        }
    }

    /// What follows the objects' turns: the camera slides, and objects sleep and wake.
    pub(super) fn tend_world(&mut self) {
        let terrain = &mut self.world.terrain;
        if terrain.slide_speed > 0 {
            for (side, goal) in terrain.camera.iter_mut().zip(terrain.slide_goal) {
                *side += (goal - *side).clamp(-terrain.slide_speed, terrain.slide_speed);
            }
            if terrain.camera == terrain.slide_goal {
                terrain.slide_speed = 0;
            }
        }
        let program = self.program;
        for (index, sleeper) in program.scenes[self.world.scene].sleepers.iter().enumerate() {
            let mut bed = self.world.terrain.beds[index];
            let mut living = (bed.woken.and_then(|id| self.world.index_of(id)))
                .filter(|&object| !self.world.objects[object].despawned);
            if let Some(object) = living
                && self.world.frame.is_multiple_of(SLEEP_EVERY)
                && !self.is_near(self.world.objects[object].position(), SLEEPING_MARGIN)
            {
                self.world.objects[object].despawned = true;
                (bed.woken, living) = (None, None);
            }
            let home = [sleeper.object.fields[0], sleeper.object.fields[1]];
            let was_near = std::mem::replace(&mut bed.is_near, self.is_near(home, WAKING_MARGIN));
            if bed.is_near && !was_near {
                bed.is_due = bed.woken.is_none() || (sleeper.comes_back && living.is_none());
            }
            let kind = sleeper.object.kind;
            let taken = self.scratch.began[kind].len() + self.scratch.spawned[kind];
            if bed.is_near && bed.is_due && taken < program.kinds[kind].max {
                self.scratch.spawned[kind] += 1;
                (bed.woken, bed.is_due) = (Some(self.place(&sleeper.object)), false);
            }
            self.world.terrain.beds[index] = bed;
        }
    }

    fn is_near(&self, position: [i64; 2], margin: i64) -> bool {
        (0..2).all(|axis| {
            let corner = self.world.terrain.camera[axis] / SQUARE;
            // Just left of the world, or above it, is near its edge.
            let square = Range::SIGNED_WORD.wrap(position[axis]).div_euclid(SQUARE);
            (-margin..=SCREEN_SQUARES[axis] + margin).contains(&(square - corner))
        })
    }

    /// Creates an object that the scene lists, and gives its id.
    pub(super) fn place(&mut self, placed: &Placed) -> u64 {
        let fields = placed.fields.clone();
        let id = (self.world).create(self.program, placed.kind, placed.routine, fields);
        if let Some(var) = placed.into {
            self.world.globals[var.index] = reference_to(id);
        }
        let kind = name_at(&self.program.kinds, placed.kind).clone();
        self.events.push(Event::Spawned { id, kind, by: None });
        id
    }
}
