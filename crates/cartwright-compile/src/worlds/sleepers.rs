//! The objects of a scene that wait for the camera.

use cartwright_script::model::{Appears, Placed, Scene};

/// A record keeps the number in seven bits, from 1.
pub(crate) const MOST_VARIANTS: usize = 127;

pub(crate) struct Sleepers<'a> {
    /// In the order in which they wake, each with its variant.
    pub all: Vec<(&'a Placed, usize)>,
    /// One of each lot that differ only in where they are and whether they come back.
    pub variants: Vec<&'a Placed>,
}

impl<'a> Sleepers<'a> {
    pub fn of(scene: &'a Scene) -> Sleepers<'a> {
        let mut variants: Vec<&Placed> = Vec::new();
        let with_variant = |object: &'a Placed| {
            let is_alike = |other: &&Placed| {
                (&other.kind, &other.with, &other.into, &other.actions)
                    == (&object.kind, &object.with, &object.into, &object.actions)
            };
            let variant = variants.iter().position(is_alike).unwrap_or_else(|| {
                variants.push(object);
                variants.len() - 1
            });
            (object, variant)
        };
        let sleepers = (scene.objects.iter()).filter(|object| object.appears != Appears::AtStart);
        let all = sleepers.map(with_variant).collect();
        Sleepers { all, variants }
    }
}
