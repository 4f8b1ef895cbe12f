//! A game's state after a frame, by name: one line of a trace.

use indexmap::IndexMap;
use serde::{Serialize, Serializer, ser::SerializeStruct};

/// Everything a script can see after a frame. The simulator and the ROM give equal snapshots.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Snapshot {
    /// Frames run since power-on.
    pub frame: u64,
    /// Whether the game is over.
    pub status: Status,
    /// Each state, by name.
    pub state: IndexMap<String, i32>,
    /// Spawns that found their pool full.
    pub dropped_spawns: u16,
    /// In creation order.
    pub objects: Vec<ObjectSnapshot>,
    /// Left out of the trace of a game with one scene.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scene: Option<String>,
    /// Each variable, by name.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub vars: IndexMap<String, Reading>,
    /// Each array, by name.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub arrays: IndexMap<String, Vec<i32>>,
    /// Each grid's cell values, row by row.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub grids: IndexMap<String, Vec<Vec<u8>>>,
    /// Present while the scene is a world.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub world: Option<WorldSnapshot>,
}

/// The state of a world in a [`Snapshot`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct WorldSnapshot {
    /// The pixel at the view's top left.
    pub camera: [u16; 2],
    /// In the order in which they first changed.
    pub changed_cells: Vec<ChangedCell>,
    /// Changes that found that list full.
    pub dropped_changes: u8,
}

/// A cell that a script has set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ChangedCell {
    /// Its top left pixel.
    pub at: [u16; 2],
    /// What it reads as now.
    pub value: u8,
}

impl ChangedCell {
    #[doc(hidden)]
    pub fn new(at: [u16; 2], value: u8) -> ChangedCell {
        ChangedCell { at, value }
    }
}

/// How the game stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// Neither won nor lost, or in a scene entered since.
    #[default]
    Playing,
    /// After [`win`](crate::win).
    Won,
    /// After [`lose`](crate::lose).
    Lost,
}

/// One object in a [`Snapshot`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ObjectSnapshot {
    /// Counts from 0 in creation order, and is never reused.
    pub id: u64,
    /// The name of its kind.
    pub kind: String,
    /// Its pixel column, or in a world the low byte of it. [`ObjectSnapshot::world_position`] has the whole.
    pub x: u8,
    /// Its pixel row, likewise.
    pub y: u8,
    /// Each attribute, by name.
    pub attrs: IndexMap<String, Reading>,
    /// The declared sheet and the frame (or cycle) on show, if any.
    pub look: Option<(String, u8)>,
    #[doc(hidden)]
    pub high_bytes: [u8; 2],
}

impl ObjectSnapshot {
    /// Its position in full.
    pub fn world_position(&self) -> [u16; 2] {
        let [x_high, y_high] = self.high_bytes;
        [[self.x, x_high], [self.y, y_high]].map(u16::from_le_bytes)
    }
}

impl Serialize for ObjectSnapshot {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [x, y] = self.world_position();
        let len = 5 + usize::from(self.look.is_some());
        let mut object = serializer.serialize_struct("ObjectSnapshot", len)?;
        object.serialize_field("id", &self.id)?;
        object.serialize_field("kind", &self.kind)?;
        object.serialize_field("x", &x)?;
        object.serialize_field("y", &y)?;
        object.serialize_field("attrs", &self.attrs)?;
        if let Some(look) = &self.look {
            object.serialize_field("look", look)?;
        }
        object.end()
    }
}

/// The value of an attribute or a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Reading {
    /// An integer of any type.
    Int(i32),
    /// The id of the object referred to.
    Ref(Option<u64>),
}
