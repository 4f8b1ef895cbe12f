//! What whole statements cost, as native code and as bytecode.

use anyhow::Result;
use serde_json::{Value, json};

use crate::console::{IDLE, boot_plain};
use crate::games::Built;

const WARM_UP_FRAMES: usize = 10;
const FRAMES: usize = 100;

/// Each statement as it is written in Rust, and in the game file.
const STATEMENTS: [(&str, &str); 11] = [
    ("X.add(1)", r#"{"add": {"place": "x", "value": 1}}"#),
    (
        "X.add(dir)",
        r#"{"add": {"place": "x", "value": {"attr": "dir"}}}"#,
    ),
    (
        "px.add(vx)",
        r#"{"add": {"attr": "px", "value": {"attr": "vx"}}}"#,
    ),
    (
        "X.set(px >> 8)",
        r#"{"set": {"place": "x", "value": {"shr": [{"attr": "px"}, 8]}}}"#,
    ),
    (
        "px.set(X << 8)",
        r#"{"set": {"attr": "px", "value": {"shl": ["x", 8]}}}"#,
    ),
    (
        "vy.set((vy + 48).at_most(1280))",
        r#"{"set": {"attr": "vy", "value": {"min": [{"add": [{"attr": "vy"}, 48]}, 1280]}}}"#,
    ),
    (
        "when(map.cell(((X + 9) / 16, (Y + 22) / 16)).eq(1), ..)",
        r#"{"if": {"cond": {"eq": [{"cell": {"grid": "map", "at": [{"div": [{"add": ["x", 9]}, 16]}, {"div": [{"add": ["y", 22]}, 16]}]}}, 1]},
            "then": [{"set": {"attr": "dir", "value": 1}}]}}"#,
    ),
    (
        "list.at(X).add(3)",
        r#"{"add": {"place": {"item": {"array": "list", "index": "x"}}, "value": 3}}"#,
    ),
    (
        "px.set(X * Y)",
        r#"{"set": {"attr": "px", "value": {"mul": ["x", "y"]}}}"#,
    ),
    (
        "Y.set(px / 10)",
        r#"{"set": {"place": "y", "value": {"div": [{"attr": "px"}, 10]}}}"#,
    ),
    (
        "Y.set(random(200))",
        r#"{"set": {"place": "y", "value": {"random": 200}}}"#,
    ),
];

/// The mean cycles of a frame in which one object runs `statements`.
fn frame_cycles(statements: &[Value], optimize: &str) -> Result<f64> {
    // The tweens never run. They keep the compiler from learning what the attributes hold.
    let attrs = ["px", "vx", "vy", "dir"]
        .map(|attr| json!({"tween": {"attr": attr, "by": 1, "frames": 1}}));
    let round = [statements, &[json!({"wait_frames": 1})]].concat();
    let game = json!({
        "format": 1,
        "settings": {"optimize": optimize},
        "arrays": {"list": {"type": "u8", "len": 64}},
        "grids": {"map": {"width": 16, "height": 15}},
        "kinds": {"thing": {"max": 1, "attrs": {
            "px": {"type": "u16", "init": 20000}, "vx": {"type": "i16", "init": 30},
            "vy": {"type": "i16", "init": -30000}, "dir": {"type": "i8", "init": 1},
        }}},
        "scenes": [{"name": "cost", "objects": [
            {"kind": "thing", "at": [40, 200], "actions": [{"parallel": [{"loop": round}, {"sequence": [{"wait_frames": 1000}, {"sequence": attrs}]}]}]},
        ]}],
    });
    let (mut console, mut total) = (boot_plain(Built::from_json(&game)?.rom.bytes())?, 0);
    for frame in 0..WARM_UP_FRAMES + FRAMES {
        console.step(IDLE)?;
        total += if frame < WARM_UP_FRAMES {
            0
        } else {
            console.cost().busy_cycles
        };
    }
    Ok(f64::from(total) / FRAMES as f64)
}

pub fn costs() -> Result<()> {
    println!("Cycles of whole statements");
    println!("| Statement | Native | Bytecode |\n|---|---|---|");
    let empty = [frame_cycles(&[], "speed")?, frame_cycles(&[], "size")?];
    for (rust, json) in STATEMENTS {
        let statement = [serde_json::from_str(json)?];
        let native = frame_cycles(&statement, "speed")? - empty[0];
        let bytecode = frame_cycles(&statement, "size")? - empty[1];
        println!("| `{rust}` | {native:.0} | {bytecode:.0} |");
    }
    Ok(())
}
