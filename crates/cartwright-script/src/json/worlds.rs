//! The rows for worlds, in the notation that `table` explains.

use super::table::prelude::*;
use crate::model::{
    Appears, Blocks, BodyRules, CellType, KindInWorld, MapRole, SceneInWorld, StatusBar, Symbol,
    TOP_SPEED, TextMap, Value, WorldStep, Worlds,
};

tagged! {
    WorldStep, "an action" {
        "camera" {x, y} => (WorldStep::Camera { x, y });
        "camera_follow" {x, y} => (WorldStep::CameraFollow { x, y });
        "slide_camera" {x, y, speed} => (WorldStep::SlideCamera { x, y, speed });
        "set_cell" {at, to} => (WorldStep::SetCell { at, to });
        "move_body" {gravity = Value::Int(0)} => (WorldStep::MoveBody { gravity });
    }

    Blocks, "a way to block" {
        "nothing" => (Blocks::Nothing);
        "falls" => (Blocks::Falls);
        "everything" => (Blocks::Everything);
    }

    Appears, "a way to appear" {
        "at_start" => (Appears::AtStart);
        "once" => (Appears::Once);
        "again" => (Appears::Again);
    }
}

records! {
    CellType { value, blocks = default(), source }
    KindInWorld { fixed = false, body, in_maps }
    BodyRules { max_fall = TOP_SPEED }
    MapRole { appears = Appears::Once, into, actions = default() }
    SceneInWorld { map, status_bar }
    TextMap { tileset, legend, rows }
    Symbol { frame, cell, kind, with = default() }
    StatusBar { image, bottom = false }
}

impl Walk for Worlds {}
