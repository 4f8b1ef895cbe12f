//! The panel's lines about towers and waves, worked out at build time.

use crate::armoury::{self, Delivery, Weapon};
use crate::campaign::Group;

/// A weapon's figures, each with its icon and its unit.
fn figures(weapon: &Weapon) -> Vec<(&'static str, String, &'static str)> {
    let range = ("◎", weapon.range.to_string(), "");
    if weapon.delivery == Delivery::Rally {
        let faster = 1600 / (16 - u16::from(weapon.power)) - 100;
        return vec![("◷+", faster.to_string(), "%"), range];
    }
    let rate = format!("{:.1}", 60.0 / f32::from(weapon.reload));
    vec![
        ("†", weapon.power.to_string(), ""),
        ("◷", rate, "/S"),
        range,
    ]
}

/// Damage, shots a second and range. Where they differ from `before`'s, both are given.
fn comparison(before: u8, after: u8) -> String {
    let [before, after] = [before, after].map(|weapon| figures(armoury::stats(weapon)));
    let figure = |((_, old, _), (icon, new, unit))| match old == new {
        true => format!("{icon}{new}{unit}"),
        false => format!("{icon}{old}>{new}{}", if unit == "%" { unit } else { "" }),
    };
    before
        .into_iter()
        .zip(after)
        .map(figure)
        .collect::<Vec<_>>()
        .join(" ")
}

pub fn stats(weapon: u8) -> String {
    comparison(weapon, weapon)
}

/// What is for sale: a new tower's name and figures, or what an upgrade changes. The panel writes an
/// upgrade's price after the coin.
pub fn offer(weapon: u8) -> String {
    match armoury::parent(weapon) {
        None => format!("{:9}{}", armoury::stats(weapon).name, stats(weapon)),
        Some(parent) => format!("$   {}", comparison(parent, weapon)),
    }
}

pub fn title(weapon: u8) -> String {
    format!(
        "{} LEVEL {}",
        armoury::stats(weapon).name,
        armoury::level(weapon)
    )
}

pub fn roster(wave: &[Group]) -> String {
    let groups = wave
        .iter()
        .map(|(foe, count)| format!("{count} {}", foe.stats().name));
    groups.collect::<Vec<_>>().join(" ")
}
