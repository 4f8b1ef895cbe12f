//! Reads a recording's lines and unrolls them into ticks.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use cartwright_script::Buttons;
use cartwright_script::model::save_format::BATTERY_BYTES;

use super::{Expectation, Input, Mark, Probe, Recording};
use crate::error::suggest;
use crate::{Check, Error, Options, Region, Result};

/// Over nine hours of play. With `MAX_STEPS` it bounds what a mistyped count can cost.
const MAX_TICKS: usize = 2_000_000;
const MAX_STEPS: usize = 4 * MAX_TICKS;
const MAX_MARKS: usize = 200_000;
const MAX_NAME_LENGTH: usize = 64;

const USAGE: [(&str, &str); 16] = [
    ("wait", "wait 30"),
    ("press", "press a` or `press right x3"),
    ("hold", "hold left+b 20` or `hold left"),
    ("release", "release left` or `release"),
    ("repeat", "repeat 4"),
    ("end", "end"),
    ("reset", "reset"),
    ("power", "power"),
    ("capture", "capture title"),
    ("listen", "listen theme 120"),
    ("expect", "expect score >= 10"),
    ("long", "long"),
    ("region", "region ntsc` or `region pal"),
    ("ram", "ram 7"),
    ("battery", "battery late-game.sav"),
    ("allow", "allow unwritten-ram"),
];

/// Pad 1 in the low byte and pad 2 in the high one.
type Pads = u16;
type Refusal<T> = std::result::Result<T, String>;

enum Command {
    Press { pads: Pads, times: usize },
    HoldFor { pads: Pads, ticks: usize },
    Hold(Pads),
    Release(Pads),
    Repeat(usize),
    End,
    Restart { power: bool },
    Probe(Probe),
}

pub(super) fn parse(text: &str, folder: &Path) -> Result<Recording> {
    let text = cartwright_files::plain_lines(text);
    let mut recording = Recording {
        text: text.clone(),
        inputs: Vec::new(),
        marks: Vec::new(),
        options: Options::default(),
        long: false,
    };
    let mut commands = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let line = line.split('#').next().unwrap_or_default().trim();
        let lowercase = line.to_lowercase();
        let words: Vec<&str> = lowercase.split_whitespace().collect();
        let refuse = |message| Error::syntax(number, message);
        if words.is_empty() {
            continue;
        } else if !apply_setting(&words, line, folder, &mut recording).map_err(refuse)? {
            commands.push((number, command(&words, line).map_err(refuse)?));
        } else if !commands.is_empty() {
            let setting = words[0];
            return Err(refuse(format!(
                "`{setting}` is about the whole recording: put it first"
            )));
        }
    }
    check_structure(&commands)?;
    unroll(&commands, &mut recording)?;
    Ok(recording)
}

/// Returns whether the line was a setting.
fn apply_setting(
    words: &[&str],
    line: &str,
    folder: &Path,
    recording: &mut Recording,
) -> Refusal<bool> {
    let options = recording.options();
    recording.options = match words {
        ["long"] => {
            recording.long = true;
            options
        }
        ["region", "ntsc"] => options.region(Region::Ntsc),
        ["region", "pal"] => options.region(Region::Pal),
        ["ram", seed] => options.ram_seed(
            seed.parse()
                .map_err(|_| format!("the seed `{seed}` is not a whole number"))?,
        ),
        ["battery", _, ..] => {
            let (_, name) = line.split_once(char::is_whitespace).unwrap_or_default();
            options.battery(battery(&folder.join(name.trim().trim_matches('"')))?)
        }
        ["allow", "all"] => Check::ALL.iter().copied().fold(options, Options::allow),
        ["allow", names @ ..] if !names.is_empty() => {
            names.iter().try_fold(options, |options, name| {
                check(name).map(|c| options.allow(c))
            })?
        }
        _ => return Ok(false),
    };
    Ok(true)
}

fn battery(path: &Path) -> Refusal<Vec<u8>> {
    let unreadable = |error| format!("cannot read {}: {error}", path.display());
    match fs::metadata(path).map_err(unreadable)? {
        file if file.is_file() && file.len() == BATTERY_BYTES as u64 => {
            fs::read(path).map_err(unreadable)
        }
        _ => Err(format!(
            "{} is not a cartridge's battery RAM, which is a file of {BATTERY_BYTES} bytes",
            path.display()
        )),
    }
}

fn check(name: &str) -> Refusal<Check> {
    let names = Check::ALL.iter().map(|check| check.name());
    let found = Check::ALL.iter().find(|check| check.name() == name);
    found
        .copied()
        .ok_or_else(|| format!("unknown check `{name}`; {}", suggest(name, names)))
}

fn command(words: &[&str], line: &str) -> Refusal<Command> {
    Ok(match words {
        ["wait", ticks] => Command::HoldFor {
            pads: 0,
            ticks: count(ticks)?,
        },
        ["press", names] => Command::Press {
            pads: pads(names)?,
            times: 1,
        },
        ["press", names, times] if times.starts_with('x') => Command::Press {
            pads: pads(names)?,
            times: count(&times[1..])?,
        },
        ["hold", names] => Command::Hold(pads(names)?),
        ["hold", names, ticks] => Command::HoldFor {
            pads: pads(names)?,
            ticks: count(ticks)?,
        },
        ["release"] => Command::Release(Pads::MAX),
        ["release", names] => Command::Release(pads(names)?),
        ["repeat", times] => match count(times)? {
            0 => return Err("`repeat` needs a count of at least 1".into()),
            times => Command::Repeat(times),
        },
        ["end"] => Command::End,
        ["reset"] => Command::Restart { power: false },
        ["power"] => Command::Restart { power: true },
        ["capture", name] => Command::Probe(Probe::Capture(golden_name(name)?)),
        ["listen", name, ticks] => match count(ticks)? {
            0 => return Err("`listen` needs at least 1 tick".into()),
            ticks => Command::Probe(Probe::Listen {
                name: golden_name(name)?,
                ticks,
            }),
        },
        ["expect", _, ..] => {
            let (_, claim) = line.split_once(char::is_whitespace).unwrap_or_default();
            Command::Probe(Probe::Expect(Expectation::parse(claim.trim())?))
        }
        _ => return Err(usage(words[0])),
    })
}

fn usage(word: &str) -> String {
    match USAGE.iter().find(|(name, _)| *name == word) {
        Some((_, example)) => format!("write `{word}` like `{example}`"),
        None => {
            let shown: String = word.chars().take(40).flat_map(char::escape_debug).collect();
            format!(
                "unknown command `{shown}`; {}",
                suggest(&shown, USAGE.map(|(name, _)| name))
            )
        }
    }
}

fn count(word: &str) -> Refusal<usize> {
    let count = word.parse().ok().filter(|&count| count <= MAX_TICKS);
    count.ok_or_else(|| format!("`{word}` is not a whole number from 0 to {MAX_TICKS}"))
}

fn pads(names: &str) -> Refusal<Pads> {
    names.split('+').try_fold(0, |pads, name| {
        let (shift, button) = match name.strip_prefix("p2.") {
            Some(button) => (8, button),
            None => (0, name.strip_prefix("p1.").unwrap_or(name)),
        };
        let known = Buttons::NAMED.map(|(name, _)| name);
        match Buttons::NAMED.iter().find(|(name, _)| *name == button) {
            Some((_, button)) => Ok(pads | Pads::from(button.bits()) << shift),
            None if button.is_empty() => Err("join buttons with no spaces, like `left+b`".into()),
            None => Err(format!(
                "unknown button `{name}`; {}",
                suggest(button, known)
            )),
        }
    })
}

/// The name becomes a file's, so it can hold no separator and no dot.
pub(crate) fn golden_name(name: &str) -> Refusal<String> {
    let allowed = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    if (1..=MAX_NAME_LENGTH).contains(&name.len()) && name.chars().all(allowed) {
        Ok(name.to_owned())
    } else {
        Err(format!(
            "`{name}` is not a name: use up to {MAX_NAME_LENGTH} of a-z, 0-9, `-` and `_`"
        ))
    }
}

/// Every `repeat` has its `end`, and every golden is taken once.
fn check_structure(commands: &[(usize, Command)]) -> Result<()> {
    let mut open = Vec::new();
    let mut goldens = HashMap::new();
    for (line, command) in commands {
        let refuse = |message: String| Err(Error::syntax(*line, message));
        match command {
            Command::Repeat(_) => open.push(*line),
            Command::End if open.pop().is_none() => return refuse("`end` has no `repeat`".into()),
            Command::Probe(probe @ (Probe::Capture(name) | Probe::Listen { name, .. })) => {
                if !open.is_empty() {
                    return refuse(format!(
                        "`{name}` is inside `repeat`, but has only one golden"
                    ));
                }
                if let Some(first) = goldens.insert((std::mem::discriminant(probe), name), line) {
                    return refuse(format!("the name `{name}` is already used on line {first}"));
                }
            }
            _ => {}
        }
    }
    open.pop().map_or(Ok(()), |line| {
        Err(Error::syntax(line, "this `repeat` has no `end`"))
    })
}

#[derive(Default)]
struct Timeline {
    inputs: Vec<Input>,
    held: Pads,
    /// The line of a `reset` or `power` that no tick has followed yet.
    reset: Option<usize>,
    power: bool,
}

impl Timeline {
    fn play(&mut self, pads: Pads, ticks: usize) {
        let pads = (pads | self.held).to_le_bytes().map(Buttons::from_bits);
        for _ in 0..ticks {
            self.inputs.push(Input {
                pads,
                reset: self.reset.take().is_some(),
                power: std::mem::take(&mut self.power),
            });
        }
    }
}

fn unroll(commands: &[(usize, Command)], recording: &mut Recording) -> Result<()> {
    let idle_reset = |line, power| {
        let word = if power { "power" } else { "reset" };
        Error::syntax(
            line,
            format!("`{word}` needs a tick after it: add `wait 1`"),
        )
    };
    let mut timeline = Timeline::default();
    let mut loops: Vec<(usize, usize)> = Vec::new();
    let (mut next, mut steps, mut listened_to) = (0, 0, 0);
    while let Some((line, command)) = commands.get(next) {
        next += 1;
        steps += 1;
        match *command {
            Command::Press { pads, times } => (0..times).for_each(|_| {
                timeline.play(pads, 1);
                timeline.play(0, 1);
            }),
            Command::HoldFor { pads, ticks } => timeline.play(pads, ticks),
            Command::Hold(pads) => timeline.held |= pads,
            Command::Release(pads) => timeline.held &= !pads,
            Command::Repeat(times) => loops.push((next, times)),
            Command::End => {
                if let Some((start, left @ 2..)) = loops.pop() {
                    loops.push((start, left - 1));
                    next = start;
                }
            }
            Command::Restart { power } => {
                timeline.reset = Some(*line);
                timeline.power |= power;
            }
            Command::Probe(ref probe) => {
                let tick = timeline.inputs.len();
                if let Probe::Listen { ticks, .. } = probe {
                    listened_to = listened_to.max(tick + ticks);
                } else if let Some(reset) = timeline.reset {
                    return Err(idle_reset(reset, timeline.power));
                }
                recording.marks.push(Mark {
                    tick,
                    line: *line,
                    probe: probe.clone(),
                });
            }
        }
        let ticks = timeline.inputs.len().max(listened_to);
        if ticks > MAX_TICKS || steps > MAX_STEPS || recording.marks.len() > MAX_MARKS {
            let limit = format!("{MAX_TICKS} ticks and {MAX_MARKS} checks");
            return Err(Error::syntax(
                *line,
                format!("too long: the limit is {limit}"),
            ));
        }
    }
    timeline.play(0, listened_to.saturating_sub(timeline.inputs.len()));
    recording.inputs = timeline.inputs;
    timeline
        .reset
        .map_or(Ok(()), |line| Err(idle_reset(line, timeline.power)))
}
