//! A game's state after a frame, by name: one line of a trace.

use indexmap::IndexMap;
use serde::Serialize;

/// Everything a script can see after a frame. The simulator and the ROM give equal snapshots.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Snapshot {
    pub frame: u64,
    pub status: Status,
    pub state: IndexMap<String, i32>,
    pub dropped_spawns: u16,
    /// In creation order.
    pub objects: Vec<ObjectSnapshot>,
    /// Left out of the trace of a game with one scene.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scene: Option<String>,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub vars: IndexMap<String, Reading>,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub arrays: IndexMap<String, Vec<i32>>,
    /// Each grid's cell values, row by row.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub grids: IndexMap<String, Vec<Vec<u8>>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    #[default]
    Playing,
    Won,
    Lost,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ObjectSnapshot {
    pub id: u64,
    pub kind: String,
    pub x: u8,
    pub y: u8,
    pub attrs: IndexMap<String, Reading>,
    /// The declared sheet and the frame (or cycle) on show, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub look: Option<(String, u8)>,
}

/// The value of an attribute or a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Reading {
    Int(i32),
    /// The id of the object referred to.
    Ref(Option<u64>),
}
