//! FCEUX's movies: `key value` lines, then `|commands|pad 1|pad 2||` for each frame.

use cartwright_script::Buttons;

use super::{Checksum, Movie, check_length, not_from_power_on, pad, power_cycled};
use crate::{Error, Input, Region, Result, files};

const ORDER: [Buttons; 8] = [
    Buttons::RIGHT,
    Buttons::LEFT,
    Buttons::DOWN,
    Buttons::UP,
    Buttons::START,
    Buttons::SELECT,
    Buttons::B,
    Buttons::A,
];
const RESET: u8 = 1;
const POWER: u8 = 2;

pub(super) fn parse(bytes: &[u8]) -> Result<Movie> {
    let text = files::decode(bytes);
    if !text.lines().any(|line| line.starts_with("version ")) {
        return Err(Error::Invalid(
            "not a Mesen (.mmo) or FCEUX (.fm2) movie".into(),
        ));
    }
    check_length(&text, 0)?;
    let mut movie = Movie {
        frames: Vec::new(),
        region: Region::Ntsc,
        rom: None,
        has_save: false,
    };
    let (mut frames, mut length) = (0, None);
    let mut reset = false;
    for (number, line) in (1..).zip(text.lines()) {
        if line.starts_with('|') {
            let input = frame(line, number, frames == 0)?;
            // After power-on and reset FCEUX runs one frame with no vblank, which others do not.
            if frames > 0 && !input.reset {
                movie.frames.push(Input { reset, ..input });
            }
            reset = input.reset && !movie.frames.is_empty();
            frames += 1;
            continue;
        }
        let refuse = |message| Err(Error::syntax(number, message));
        match line.trim().split_once(' ').unwrap_or_default() {
            ("palFlag", "1" | "true") => movie.region = Region::Pal,
            ("savestate", _) => {
                return Err(not_from_power_on("have FCEUX record from the start"));
            }
            ("romChecksum", sum) => movie.rom = Some(Checksum::Fceux(sum.trim().into())),
            ("binary", "1" | "true") => return refuse("the movie is binary; save it as text"),
            ("fourscore", "1" | "true") => return refuse("four-player movies are not supported"),
            ("length", frames) => length = frames.parse::<usize>().ok(),
            _ if frames > 0 && !line.trim().is_empty() => return refuse("not a frame of input"),
            _ => {}
        }
    }
    match length {
        Some(length) if frames < length => Err(Error::Invalid(format!(
            "the movie is cut short: it has {frames} of its {length} frames"
        ))),
        _ => Ok(movie),
    }
}

fn frame(line: &str, number: usize, first: bool) -> Result<Input> {
    let damaged = || Error::syntax(number, "a frame should look like `|0|RLDUTSBA|........||`");
    let ["", commands, one, two, _, ..] = line.split('|').collect::<Vec<_>>()[..] else {
        return Err(damaged());
    };
    let commands: u8 = commands.trim().parse().map_err(|_| damaged())?;
    if commands & POWER != 0 && !first {
        return Err(power_cycled(number));
    }
    let port = |column: &str| {
        if column.is_empty() {
            Ok(Buttons::NONE)
        } else {
            pad(column, ORDER, number)
        }
    };
    let mut input = Input::default();
    (input.pads, input.reset) = ([port(one)?, port(two)?], commands & RESET != 0);
    Ok(input)
}
