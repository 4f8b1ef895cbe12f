//! A game's state after a frame, by name: one line of a trace.

use indexmap::IndexMap;
use serde::Serialize;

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
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ObjectSnapshot {
    /// Counts from 0 in creation order, and is never reused.
    pub id: u64,
    /// The name of its kind.
    pub kind: String,
    /// Its pixel column.
    pub x: u8,
    /// Its pixel row.
    pub y: u8,
    /// Each attribute, by name.
    pub attrs: IndexMap<String, Reading>,
    /// The declared sheet and the frame (or cycle) on show, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub look: Option<(String, u8)>,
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
