//! Collision rules, tested pair by pair.

use super::Frame;
use crate::program::Collision;
use crate::world::reference_to;
use cartwright_script::model::Effect;
use std::ops::Range;

#[derive(Debug, Default)]
pub(super) struct Buffers {
    sides: [Vec<Body>; 2],
    doomed: Vec<usize>,
}

#[derive(Clone, Copy, Debug)]
struct Body {
    object: usize,
    x: i32,
    y: i32,
    /// The oldest object of the other side that overlaps it.
    hit: Option<usize>,
}

impl Frame<'_> {
    pub(super) fn collide(&mut self) {
        for rule in &self.program.collisions {
            if !rule.between.iter().any(|&kind| self.world.paused[kind]) {
                self.find_overlaps(rule);
                self.apply(rule);
            }
        }
        for object in self.scratch.collisions.doomed.drain(..) {
            self.world.objects[object].despawned = true;
        }
    }

    fn find_overlaps(&mut self, rule: &Collision) {
        let sides = &mut self.scratch.collisions.sides;
        for (bodies, kind) in sides.iter_mut().zip(rule.between) {
            bodies.clear();
            for &object in &self.scratch.began[kind] {
                let entity = &self.world.objects[object];
                if !entity.despawned {
                    let [x, y] = entity.position().map(|side| side as i32);
                    bodies.push(Body {
                        object,
                        x,
                        y,
                        hit: None,
                    });
                }
            }
        }
        let [first, second] = sides;
        let [size_a, size_b] = rule.between.map(|kind| self.program.kinds[kind].hitbox);
        let overlap = |axis: usize| 1 - size_b[axis] as i32..size_a[axis] as i32;
        let (across, down) = (overlap(0), overlap(1));
        for a in first {
            for b in second.iter_mut() {
                // One test with no branch inside it, as each half alone is hard to predict.
                let overlaps = lies_in(b.x - a.x, &across) & lies_in(b.y - a.y, &down);
                if overlaps && a.object != b.object {
                    a.hit.get_or_insert(b.object);
                    b.hit.get_or_insert(a.object);
                }
            }
        }
    }

    fn apply(&mut self, rule: &Collision) {
        let Buffers { sides, doomed } = &mut self.scratch.collisions;
        for (bodies, attr) in sides.iter().zip(&rule.hit) {
            for body in bodies {
                let Some(other) = body.hit else { continue };
                match rule.effect {
                    Effect::DespawnBoth => doomed.push(body.object),
                    Effect::Report => {
                        let other = reference_to(self.world.objects[other].id);
                        let object = &mut self.world.objects[body.object];
                        object.collided = true;
                        if let Some(attr) = attr {
                            object.fields[attr.index] = other;
                        }
                    }
                }
            }
        }
    }
}

fn lies_in(value: i32, range: &Range<i32>) -> bool {
    ((value - range.start) as u32) < (range.end - range.start) as u32
}
