//! Mesen's movies: a zip whose `Input.txt` has `|reset, power|pad 1|pad 2` for each frame.
//! Mesen polls at power-on, after a reset and as each vblank begins, so its frames are the
//! embedded emulator's.

use std::io::{Cursor, Read};

use cartwright_script::Buttons;
use zip::ZipArchive;

use super::{Checksum, Movie, check_length, not_from_power_on, pad, power_cycled, too_long};
use crate::{Error, Input, Region, Result, files};

const ORDER: [Buttons; 8] = [
    Buttons::UP,
    Buttons::DOWN,
    Buttons::LEFT,
    Buttons::RIGHT,
    Buttons::START,
    Buttons::SELECT,
    Buttons::B,
    Buttons::A,
];
/// More than the longest recording needs.
const MAX_TEXT_SIZE: u64 = 64 << 20;

pub(super) fn parse(bytes: &[u8]) -> Result<Movie> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if archive
        .file_names()
        .any(|name| name.starts_with("SaveState"))
    {
        return Err(not_from_power_on(
            "in Mesen, choose \"Record from: Power on\", which is not the default\n\
             note: Mesen also stores one when it is set to randomize RAM at power-on",
        ));
    }
    let has_save = archive.file_names().any(|name| name.starts_with("Battery"));
    let settings = text(&mut archive, "GameSettings.txt")?;
    let setting = |keys: &[&str]| {
        let mut pairs = settings
            .lines()
            .filter_map(|line| line.trim().split_once(' '));
        pairs.find_map(|(key, value)| keys.contains(&key).then_some(value))
    };
    let region = match setting(&["Region", "nes.region"])
        .map(str::to_lowercase)
        .as_deref()
    {
        Some("pal") => Region::Pal,
        Some("dendy") => {
            return Err(Error::Invalid(
                "the movie was recorded on a Dendy, whose timing is neither NTSC's nor PAL's\n\
                 help: set Mesen's region to NTSC or PAL, and record it again"
                    .into(),
            ));
        }
        _ => Region::Ntsc,
    };
    let is_mesen_1 = setting(&["MesenVersion"]).is_some_and(|version| version.starts_with("0."));
    // Until format 3, Mesen 2 started recording just after the poll at power-on.
    let lacks_first_poll =
        !is_mesen_1 && setting(&["MovieFormatVersion"]).is_none_or(|format| format == "2");
    let input = text(&mut archive, "Input.txt")?;
    check_length(&input, lacks_first_poll.into())?;
    let lines = (1..)
        .zip(input.lines())
        .filter(|(_, line)| !line.trim().is_empty());
    let frames = lines.map(|(number, line)| frame(line, number));
    let mut frames: Vec<Input> = frames
        .collect::<Result<_>>()
        .map_err(|error| Error::Invalid(format!("Input.txt, {error}")))?;
    // Mesen resets once the frame in which the button is pressed is over.
    let mut reset = false;
    for frame in &mut frames {
        std::mem::swap(&mut frame.reset, &mut reset);
    }
    if lacks_first_poll && !frames.is_empty() {
        frames.insert(0, Input::default());
    }
    Ok(Movie {
        frames,
        region,
        rom: setting(&["SHA1"]).map(|sum| Checksum::Mesen(sum.into())),
        has_save,
    })
}

fn text(archive: &mut ZipArchive<Cursor<&[u8]>>, name: &str) -> Result<String> {
    let missing = |_| Error::Invalid(format!("not a Mesen movie: it has no readable {name}"));
    let mut bytes = Vec::new();
    let file = archive.by_name(name).map_err(missing)?;
    if file
        .take(MAX_TEXT_SIZE)
        .read_to_end(&mut bytes)
        .map_err(damaged)? as u64
        == MAX_TEXT_SIZE
    {
        return Err(too_long());
    }
    Ok(files::decode(&bytes))
}

fn frame(line: &str, number: usize) -> Result<Input> {
    let Some(line) = line.strip_prefix('|') else {
        return Err(Error::syntax(
            number,
            "a frame should look like `|..|UDLRSsBA`",
        ));
    };
    let mut input = Input::default();
    let mut pads = input.pads.iter_mut();
    for column in line.split('|').filter(|column| !column.is_empty()) {
        match column {
            ".." => {}
            "R." => input.reset = true,
            ".P" | "RP" => return Err(power_cycled(number)),
            _ => {
                // A Famicom's second pad has a ninth mark, for its microphone.
                let column = column
                    .strip_suffix(['.', 'M'])
                    .filter(|rest| rest.len() == 8)
                    .unwrap_or(column);
                let buttons = pad(column, ORDER, number)?;
                match pads.next() {
                    Some(pad) => *pad = buttons,
                    None if buttons == Buttons::NONE => {}
                    None => return Err(Error::syntax(number, "only two pads are supported")),
                }
            }
        }
    }
    Ok(input)
}

fn damaged(error: impl std::fmt::Display) -> Error {
    Error::Invalid(format!("the movie is damaged: {error}"))
}
