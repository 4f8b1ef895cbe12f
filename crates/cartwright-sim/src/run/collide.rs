//! Collision rules, tested pair by pair.

use super::Frame;
use crate::program::{Collision, Measure};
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
    /// Its hitbox.
    x: i32,
    y: i32,
    width: i32,
    height: i32,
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
                let hitbox = &self.program.kinds[kind].hitbox;
                let [left, top, width, height] = hitbox.map(|part| match part {
                    Measure::Fixed(pixels) => pixels,
                    Measure::Field(index) => entity.fields[index] as i32,
                });
                if !entity.despawned && width > 0 && height > 0 {
                    let [x, y] = entity.position().map(|side| side as i32);
                    bodies.push(Body {
                        object,
                        x: x + left,
                        y: y + top,
                        width,
                        height,
                        hit: None,
                    });
                }
            }
        }
        let [first, second] = sides;
        for a in first {
            for b in second.iter_mut() {
                // One test with no branch inside it, as each half alone is hard to predict.
                let overlaps = lies_in(b.x - a.x, 1 - b.width..a.width)
                    & lies_in(b.y - a.y, 1 - b.height..a.height);
                if overlaps && a.object != b.object {
                    a.hit.get_or_insert(b.object);
                    b.hit.get_or_insert(a.object);
                }
            }
        }
    }

    fn apply(&mut self, rule: &Collision) {
        let Buffers { sides, doomed } = &mut self.scratch.collisions;
        for (bodies, told) in sides.iter().zip(&rule.told) {
            for body in bodies {
                let Some(other) = body.hit else { continue };
                match rule.effect {
                    Effect::DespawnBoth => doomed.push(body.object),
                    Effect::Report => {
                        let other = reference_to(self.world.objects[other].id);
                        let object = &mut self.world.objects[body.object];
                        object.collided = true;
                        for attr in told {
                            object.fields[attr.index] = other;
                        }
                    }
                }
            }
        }
    }
}

/// Distances wrap round as a world's positions do.
fn lies_in(value: i32, range: Range<i32>) -> bool {
    ((value - range.start) as u16) < (range.end - range.start) as u16
}
