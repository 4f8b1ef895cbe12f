//! Says where the ROM and the simulator part ways.

use cartwright_script::Snapshot;
use serde_json::Value;

use crate::{Error, Result};

const MOST_SHOWN: usize = 8;

pub(super) fn compare(rom: &Snapshot, simulator: &Snapshot) -> Result<()> {
    if rom == simulator {
        return Ok(());
    }
    let json = |snapshot| serde_json::to_value(snapshot).unwrap_or_default();
    let mut found = Vec::new();
    differences("", &json(rom), &json(simulator), &mut found);
    found.truncate(MOST_SHOWN);
    let frame = simulator.frame;
    Err(Error::Invalid(format!(
        "the ROM and the simulator differ in frame {frame}:\n{}",
        found.join("\n")
    )))
}

fn differences(path: &str, rom: &Value, simulator: &Value, found: &mut Vec<String>) {
    match (rom, simulator) {
        _ if rom == simulator => {}
        (Value::Object(left), Value::Object(right)) => {
            let label = right
                .get("kind")
                .and_then(Value::as_str)
                .map(|kind| format!("({kind})"));
            let label = label.unwrap_or_default();
            for key in left
                .keys()
                .chain(right.keys().filter(|key| !left.contains_key(*key)))
            {
                differences(
                    &format!("{path}{label}.{key}"),
                    &rom[key],
                    &simulator[key],
                    found,
                );
            }
        }
        (Value::Array(left), Value::Array(right)) => {
            for index in 0..left.len().max(right.len()) {
                differences(
                    &format!("{path}[{index}]"),
                    &rom[index],
                    &simulator[index],
                    found,
                );
            }
        }
        _ => {
            let path = path.trim_start_matches('.');
            found.push(format!(
                "{path} is {rom} on the ROM and {simulator} on the simulator"
            ));
        }
    }
}
