//! The failure report: one HTML page that needs no other file, and its pictures beside it.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Write};
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use cartwright_art::MESEN_PALETTE;
use cartwright_script::Snapshot;
use similar::{ChangeTag, TextDiff};

use super::difference::Difference;
use super::figures;
use super::goldens::{PICTURE, SOUND};
use super::outcome::{Evidence, Failure, Outcome, TestResult, shell_word};
use crate::{Error, Picture, Result, files};

const PAGE: &str = "index.html";
/// What the report's own files end in, before the extension. Nothing else is ever deleted.
const ROLES: [&str; 3] = ["expected", "actual", "difference"];
const CONTEXT_LINES: usize = 2;
const MOST_COLOURS_LISTED: usize = 8;
const TITLE: &str = "<title>Golden tests: ";

/// Refuses a folder whose page is not an earlier report.
pub(super) fn check_folder(folder: &Path) -> Result<()> {
    let page = folder.join(PAGE);
    match cartwright_files::read_text(&page) {
        Ok(text) if !text.is_empty() && !text.contains(TITLE) => Err(Error::Invalid(format!(
            "{} is not a test report, and would be overwritten\nhelp: name another folder",
            page.display()
        ))),
        _ => Ok(()),
    }
}

/// Whether it is the page, or is named `RECORDING.GOLDEN.ENGINES.ROLE.png` or `.txt`.
fn is_part_of_a_report(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let parts: Vec<&str> = name.split('.').collect();
    name == PAGE
        || matches!(parts[..], [_, _, _, .., role, PICTURE | SOUND] if ROLES.contains(&role))
}

/// Replaces any earlier report in `folder`. A run that passed leaves none.
pub(super) fn write(outcome: &Outcome, folder: &Path) -> Result<Option<PathBuf>> {
    for path in files::list(folder)?
        .iter()
        .filter(|path| is_part_of_a_report(path))
    {
        files::remove_if_present(path)?;
    }
    if outcome.passed() {
        return Ok(None);
    }
    let mut report = Report::default();
    report
        .page(outcome)
        .expect("writing to a string cannot fail");
    for (name, bytes) in &report.files {
        files::write(&folder.join(name), bytes)?;
    }
    files::write(&folder.join(PAGE), report.html.as_bytes())?;
    Ok(Some(folder.join(PAGE)))
}

#[derive(Default)]
struct Report {
    html: String,
    /// How many failed frames it shows.
    frames: usize,
    files: BTreeMap<String, Vec<u8>>,
}

impl Report {
    fn page(&mut self, outcome: &Outcome) -> fmt::Result {
        let (style, totals) = (include_str!("report.css"), outcome.totals());
        writeln!(
            self.html,
            "<!doctype html>\n<html lang=en><meta charset=utf-8>\n\
             <meta name=viewport content='width=device-width'>\n\
             {TITLE}{totals}</title>\n<style>\n{style}</style>\n\
             <h1>Golden tests: {totals}</h1>"
        )?;
        for test in outcome
            .tests
            .iter()
            .filter(|test| !test.failures.is_empty())
        {
            writeln!(self.html, "<h2>{}</h2>", Text(&test.name))?;
            test.failures
                .iter()
                .try_for_each(|failure| self.failure(outcome, test, failure))?;
        }
        outcome
            .warnings()
            .iter()
            .try_for_each(|warning| writeln!(self.html, "<p>{}</p>", Text(warning)))
    }

    fn failure(&mut self, outcome: &Outcome, test: &TestResult, failure: &Failure) -> fmt::Result {
        let title = match failure.evidence {
            Evidence::Sound { .. } => failure
                .message
                .split(['\n', '('])
                .next()
                .unwrap_or_default(),
            _ => &failure.message,
        };
        let place = test.place(failure);
        writeln!(
            self.html,
            "<section><h3>{}</h3><p class=place>{}</p>",
            Text(title),
            Text(&place)
        )?;
        self.advice(outcome, test, failure)?;
        self.excerpt(&test.text, failure.line)?;
        let stem = |name| format!("{}.{name}.{}", test.name, failure.engines.join("+"));
        match &failure.evidence {
            Evidence::None => {}
            Evidence::Picture {
                name,
                expected,
                actual,
            } => self.pictures(&stem(name), expected.as_ref(), actual)?,
            Evidence::Sound {
                name,
                expected,
                actual,
            } => self.sound(&stem(name), expected, actual)?,
            Evidence::State { state, picture } => {
                self.html += "<div class=row>";
                picture
                    .iter()
                    .try_for_each(|picture| self.figure("at that tick", &picture.to_png()))?;
                state.iter().try_for_each(|state| self.state(state))?;
                self.html += "</div>";
            }
        }
        writeln!(self.html, "</section>")
    }

    fn advice(&mut self, outcome: &Outcome, test: &TestResult, failure: &Failure) -> fmt::Result {
        let golden = match &failure.evidence {
            Evidence::Picture { name, .. } => format!("{}/{name}.{PICTURE}", test.name),
            Evidence::Sound { name, .. } => format!("{}/{name}.{SOUND}", test.name),
            _ => {
                return writeln!(
                    self.html,
                    "<p class=advice>This has no golden to accept.</p>"
                );
            }
        };
        let lead = match test.waiting.contains(&golden) {
            true => "If the actual one is right:",
            false => {
                "This run left nothing pending. If the actual one is right, test on the \
                      embedded emulator without CI set, and then:"
            }
        };
        let command = format!("{} --only {}", outcome.accept_command, shell_word(&golden));
        writeln!(
            self.html,
            "<p class=advice>{lead} <code>{}</code></p>",
            Text(&command)
        )
    }

    fn excerpt(&mut self, text: &str, line: Option<usize>) -> fmt::Result {
        let Some(line) = line.filter(|_| !text.is_empty()) else {
            return Ok(());
        };
        self.html += "<pre>";
        for (number, text) in (1..)
            .zip(text.lines())
            .filter(|(n, _)| line.abs_diff(*n) <= CONTEXT_LINES)
        {
            let tag = if number == line { "mark" } else { "span" };
            write!(self.html, "<{tag}>{number:4}  {}</{tag}>", Text(text))?;
        }
        writeln!(self.html, "</pre>")
    }

    fn pictures(
        &mut self,
        stem: &str,
        expected: Option<&Picture>,
        actual: &Picture,
    ) -> fmt::Result {
        let difference = expected.and_then(|expected| Difference::between(expected, actual));
        let images = [
            expected.map(Picture::to_png),
            Some(actual.to_png()),
            difference.as_ref().map(Difference::to_png),
        ];
        let images: Vec<_> = ROLES
            .into_iter()
            .zip(images)
            .filter_map(|(role, png)| Some((role, png?)))
            .collect();
        let clusters = difference.as_ref().map(Difference::clusters);
        self.frames += 1;
        figures::write(
            &mut self.html,
            self.frames,
            &images,
            &clusters.unwrap_or_default(),
        )?;
        for (role, png) in images {
            self.files.insert(format!("{stem}.{role}.png"), png);
        }
        self.html += "<table>";
        let mut changes: Vec<_> = difference
            .iter()
            .flat_map(|difference| &difference.changes)
            .collect();
        changes.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
        for (&(old, new), count) in changes.into_iter().take(MOST_COLOURS_LISTED) {
            write!(
                self.html,
                "<tr><td>{}<td>became<td>{}<td>{count} px",
                swatch(old),
                swatch(new)
            )?;
        }
        writeln!(self.html, "</table>")
    }

    fn figure(&mut self, caption: &str, png: &[u8]) -> fmt::Result {
        let source = data_url(png);
        writeln!(
            self.html,
            "<figure><figcaption>{caption}</figcaption><img alt='{caption}' src='{source}'></figure>"
        )
    }

    fn sound(&mut self, stem: &str, expected: &str, actual: &str) -> fmt::Result {
        self.files
            .insert(format!("{stem}.expected.txt"), expected.into());
        self.files
            .insert(format!("{stem}.actual.txt"), actual.into());
        self.html +=
            "<p class=key><del>- only in the golden</del> <ins>+ only in this run</ins></p>";
        let diff = TextDiff::from_lines(expected, actual);
        for group in diff.grouped_ops(2 * CONTEXT_LINES) {
            self.html += "<pre>";
            for change in group
                .iter()
                .flat_map(|operation| diff.iter_changes(operation))
            {
                let tag = match change.tag() {
                    ChangeTag::Equal => "span",
                    ChangeTag::Delete => "del",
                    ChangeTag::Insert => "ins",
                };
                write!(
                    self.html,
                    "<{tag}>{} {}</{tag}>",
                    change.tag(),
                    Text(change.value().trim_end())
                )?;
            }
            self.html += "</pre>";
        }
        Ok(())
    }

    fn state(&mut self, state: &Snapshot) -> fmt::Result {
        let mut rows = vec![(
            "status".to_owned(),
            format!("{:?}", state.status).to_lowercase(),
        )];
        rows.extend(
            state
                .scene
                .iter()
                .map(|scene| ("scene".into(), scene.clone())),
        );
        rows.extend(
            state
                .state
                .iter()
                .map(|(name, value)| (name.clone(), value.to_string())),
        );
        let json = |value| serde_json::to_string(value).unwrap_or_default();
        rows.extend(
            state
                .vars
                .iter()
                .map(|(name, value)| (name.clone(), json(value))),
        );
        self.html += "<table>";
        for (name, value) in rows {
            write!(self.html, "<tr><td>{}<td>{}", Text(&name), Text(&value))?;
        }
        self.html += "</table><pre>";
        for object in &state.objects {
            let attrs: String = object
                .attrs
                .iter()
                .map(|(name, value)| format!(" {name}={}", json(value)))
                .collect();
            writeln!(
                self.html,
                "{} at {},{}{}",
                Text(&object.kind),
                object.world_position()[0],
                object.world_position()[1],
                Text(&attrs)
            )?;
        }
        writeln!(self.html, "</pre>")
    }
}

fn data_url(png: &[u8]) -> String {
    format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png))
}

fn swatch(index: u8) -> String {
    let [red, green, blue] = MESEN_PALETTE[usize::from(index)];
    format!("<span class=swatch style='background:rgb({red},{green},{blue})'></span>${index:02X}")
}

/// Text from a game or a recording, escaped so that it stays text.
struct Text<'a>(&'a str);

impl Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '&' => f.write_str("&amp;"),
            other => f.write_char(other),
        })
    }
}
