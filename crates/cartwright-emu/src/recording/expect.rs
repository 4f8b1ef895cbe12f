//! `expect` lines: a named part of the game, a comparison and a value.

use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::fmt;

use cartwright_script::{Game, ObjectSnapshot, Reading, Snapshot, Status};

use crate::error::suggest;

type Refusal<T> = Result<T, String>;

/// Longer signs first, so that `<=` is not read as `<`.
const COMPARISONS: [(&str, &[Ordering]); 7] = [
    ("==", &[Equal]),
    ("!=", &[Less, Greater]),
    ("<=", &[Less, Equal]),
    (">=", &[Greater, Equal]),
    ("<", &[Less]),
    (">", &[Greater]),
    ("=", &[Equal]),
];

#[derive(Clone, Debug)]
pub(crate) struct Expectation {
    text: String,
    subject_text: String,
    subject: Subject,
    accepted: &'static [Ordering],
    value: Value,
}

#[derive(Clone, Debug)]
enum Subject {
    Name(String),
    /// An element of an array, a cell of a grid, or a byte of `ram`.
    Element(String, Vec<usize>),
    Count(String),
    Field {
        kind: String,
        index: usize,
        field: String,
    },
}

#[derive(Clone, Debug)]
enum Value {
    Number(i64),
    Word(String),
}

/// What a player of recordings can see. The simulator has no RAM, and a plain ROM no names.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub named: Option<(&'a Game, &'a Snapshot)>,
    pub ram: Option<&'a [u8]>,
}

impl Expectation {
    pub fn parse(text: &str) -> Refusal<Expectation> {
        let usage = || "write `expect` like `expect score >= 10`".to_owned();
        let (subject_text, rest) =
            text.split_at(text.find(['=', '!', '<', '>']).ok_or_else(usage)?);
        let (value, accepted) = COMPARISONS
            .iter()
            .find_map(|&(sign, accepted)| Some((rest.strip_prefix(sign)?.trim(), accepted)))
            .ok_or_else(usage)?;
        let subject_text = subject_text.trim();
        let is_word = |c: char| c.is_alphanumeric() || "_- ".contains(c);
        let value = match number(value) {
            Some(number) => Value::Number(number),
            None if value.is_empty() || !value.chars().all(is_word) => return Err(usage()),
            None if accepted.contains(&Less) != accepted.contains(&Greater) => {
                return Err(format!(
                    "`{value}` is not a number, so compare it with == or !="
                ));
            }
            None => Value::Word(value.to_owned()),
        };
        Ok(Expectation {
            text: text.to_owned(),
            subject_text: subject_text.to_owned(),
            subject: Subject::parse(subject_text).ok_or_else(usage)?,
            accepted,
            value,
        })
    }

    /// Whether it is about the console's RAM, and not something of the game's that is named so.
    pub fn reads_ram(&self, view: View) -> bool {
        let Subject::Element(name, index) = &self.subject else {
            return false;
        };
        let is_the_games = view.named.is_some_and(|(game, _)| match index.len() {
            1 => game.arrays.keys().any(|array| is_ram(array)),
            _ => game.grids.keys().any(|grid| is_ram(grid)),
        });
        is_ram(name) && !is_the_games
    }

    /// Says what is wrong, unless the expectation holds.
    pub fn check(&self, view: View) -> Refusal<()> {
        let subject = &self.subject_text;
        let (actual, words) = self.read(view)?;
        let ordering = match (&actual, &self.value) {
            (Value::Number(actual), Value::Number(expected)) => actual.cmp(expected),
            (_, Value::Word(word)) if words.is_empty() => {
                return Err(format!("`{subject}` is a number, and `{word}` is not"));
            }
            (_, Value::Word(word)) => {
                let known = words.iter().map(|&word| (word, word));
                let word = find("value", word, known)?;
                if actual.to_string() == word {
                    Equal
                } else {
                    Less
                }
            }
            (Value::Word(_), Value::Number(_)) if self.accepted == [Less, Greater] => Less,
            (Value::Word(_), Value::Number(_)) => return Err(self.failure(&actual)),
        };
        if self.accepted.contains(&ordering) {
            Ok(())
        } else {
            Err(self.failure(&actual))
        }
    }

    fn failure(&self, actual: &Value) -> String {
        format!(
            "expected {}, but {} is {actual}",
            self.text, self.subject_text
        )
    }

    /// The subject's value, and the words that it could be.
    fn read<'a>(&self, view: View<'a>) -> Refusal<(Value, Vec<&'a str>)> {
        let plain = |number: i64| Ok((Value::Number(number), Vec::new()));
        if let (true, Subject::Element(_, index)) = (self.reads_ram(view), &self.subject) {
            return match (view.ram, &index[..]) {
                (Some(ram), &[address]) if address < ram.len() => plain(ram[address].into()),
                _ => Err("`ram` takes one address from $000 to $7FF".into()),
            };
        }
        let Some((game, snapshot)) = view.named else {
            return Err("a plain ROM has no names; use an address, like `ram[$10]`".into());
        };
        let outside = || format!("`{}` is out of range", self.subject_text);
        match &self.subject {
            Subject::Name(name) => read_name(name, game, snapshot),
            Subject::Count(kind) => plain(of_kind(kind, game, snapshot)?.len() as i64),
            Subject::Element(name, index) => match index[..] {
                [_] if is_ram(name) => Err(format!(
                    "`{name}` is both the console's RAM and one of the game's arrays; rename the array"
                )),
                [index] => {
                    let array = find("array", name, by_name(&snapshot.arrays))?;
                    plain((*array.get(index).ok_or_else(outside)?).into())
                }
                [column, row] => {
                    let grid = find("grid", name, by_name(&snapshot.grids))?;
                    let cell = grid.get(row).and_then(|cells| cells.get(column));
                    plain((*cell.ok_or_else(outside)?).into())
                }
                _ => Err(outside()),
            },
            Subject::Field { kind, index, field } => {
                let objects = of_kind(kind, game, snapshot)?;
                let Some(object) = objects.get(*index) else {
                    let count = objects.len();
                    return Err(format!(
                        "expected {}, but count({kind}) is {count}",
                        self.text
                    ));
                };
                let attrs = by_name(&object.attrs).map(|(name, value)| (name, *value));
                let own = [
                    ("x", object.world_position()[0].into()),
                    ("y", object.world_position()[1].into()),
                    ("id", object.id as i32),
                ];
                let own = own.map(|(name, value)| (name, Reading::Int(value)));
                Ok(reading(find("attribute", field, attrs.chain(own))?))
            }
        }
    }
}

fn is_ram(name: &str) -> bool {
    name.eq_ignore_ascii_case("ram")
}

fn read_name<'a>(name: &str, game: &'a Game, now: &'a Snapshot) -> Refusal<(Value, Vec<&'a str>)> {
    let status = match now.status {
        Status::Playing => "playing",
        Status::Won => "won",
        Status::Lost => "lost",
    };
    let scenes: Vec<&str> = game
        .scenes
        .iter()
        .map(|scene| scene.name.as_str())
        .collect();
    let scene = now
        .scene
        .as_deref()
        .or(scenes.first().copied())
        .unwrap_or_default();
    let state = by_name(&now.state).map(|(name, &value)| (name, reading(Reading::Int(value))));
    let vars = by_name(&now.vars).map(|(name, &value)| (name, reading(value)));
    let built_in = [
        (
            "status",
            (Value::Word(status.into()), vec!["playing", "won", "lost"]),
        ),
        ("scene", (Value::Word(scene.into()), scenes)),
        ("frame", (Value::Number(now.frame as i64), Vec::new())),
        (
            "dropped_spawns",
            (Value::Number(now.dropped_spawns.into()), Vec::new()),
        ),
    ];
    let world = now.world.clone().unwrap_or_default();
    let of_world = [
        ("camera_x", world.camera[0]),
        ("camera_y", world.camera[1]),
        ("dropped_changes", world.dropped_changes.into()),
    ];
    let of_world = of_world.map(|(name, value)| (name, reading(Reading::Int(value.into()))));
    find(
        "name",
        name,
        state.chain(vars).chain(built_in).chain(of_world),
    )
}

fn reading(reading: Reading) -> (Value, Vec<&'static str>) {
    match reading {
        Reading::Int(number) => (Value::Number(number.into()), Vec::new()),
        Reading::Ref(Some(id)) => (Value::Number(id as i64), vec!["none"]),
        Reading::Ref(None) => (Value::Word("none".into()), vec!["none"]),
        other => (Value::Word(format!("{other:?}").to_lowercase()), Vec::new()),
    }
}

fn of_kind<'a>(kind: &str, game: &Game, now: &'a Snapshot) -> Refusal<Vec<&'a ObjectSnapshot>> {
    let kind = find(
        "kind",
        kind,
        game.kinds.keys().map(|name| (name.as_str(), name.as_str())),
    )?;
    Ok(now
        .objects
        .iter()
        .filter(|object| object.kind == kind)
        .collect())
}

fn by_name<'a, T: 'a>(
    map: impl IntoIterator<Item = (&'a String, &'a T)>,
) -> impl Iterator<Item = (&'a str, &'a T)> {
    map.into_iter().map(|(name, value)| (name.as_str(), value))
}

/// The entry with exactly this name, or else with it in another letter case.
fn find<'a, T>(what: &str, name: &str, known: impl Iterator<Item = (&'a str, T)>) -> Refusal<T> {
    let (names, mut values): (Vec<&str>, Vec<T>) = known.unzip();
    let exact = names.iter().position(|known| *known == name);
    match exact.or_else(|| {
        names
            .iter()
            .position(|k| k.to_lowercase() == name.to_lowercase())
    }) {
        Some(index) => Ok(values.swap_remove(index)),
        None => Err(format!("unknown {what} `{name}`; {}", suggest(name, names))),
    }
}

impl Subject {
    fn parse(text: &str) -> Option<Subject> {
        let name = |text: &str| {
            let text = text.trim();
            let valid = !text.is_empty() && !text.contains(['[', ']', '(', ')', '.']);
            valid.then(|| text.to_owned())
        };
        if let Some((function, kind)) = text.strip_suffix(')').and_then(|t| t.split_once('(')) {
            let is_count = function.trim().eq_ignore_ascii_case("count");
            return name(kind).filter(|_| is_count).map(Subject::Count);
        }
        if let Some((object, field)) = text.split_once('.') {
            let (kind, index) = match Subject::parse(object)? {
                Subject::Name(kind) => (kind, 0),
                Subject::Element(kind, index) if index.len() == 1 => (kind, index[0]),
                _ => return None,
            };
            return Some(Subject::Field {
                kind,
                index,
                field: name(field)?,
            });
        }
        if let Some((array, index)) = text.strip_suffix(']').and_then(|t| t.split_once('[')) {
            let index = index
                .split(',')
                .map(|part| usize::try_from(number(part.trim())?).ok());
            return Some(Subject::Element(
                name(array)?,
                index.collect::<Option<_>>()?,
            ));
        }
        name(text).map(Subject::Name)
    }
}

/// Decimal, or hexadecimal after `$` or `0x`.
fn number(text: &str) -> Option<i64> {
    match ["$", "0x", "0X"]
        .iter()
        .find_map(|prefix| text.strip_prefix(prefix))
    {
        Some(digits) => i64::from_str_radix(digits, 16).ok(),
        None => text.parse().ok(),
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Value::Number(number) => number.fmt(f),
            Value::Word(word) => word.fmt(f),
        }
    }
}
