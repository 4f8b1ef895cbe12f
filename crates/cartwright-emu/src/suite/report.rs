//! The failure report: one HTML page that needs no other file, and its pictures beside it.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Write};
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use cartwright_art::NES_PALETTE;
use cartwright_script::Snapshot;
use similar::{ChangeTag, TextDiff};

use super::difference::Difference;
use super::outcome::{Evidence, Failure, Outcome, TestResult};
use crate::{Picture, Result, files};

const PAGE: &str = "index.html";
/// What the report's own files end in, before the extension. Nothing else is ever deleted.
const ROLES: [&str; 3] = ["expected", "actual", "difference"];
const CONTEXT_LINES: usize = 2;
const MOST_COLOURS_LISTED: usize = 8;
/// A change that fits in a square this big is also shown magnified.
const LARGEST_CLOSE_UP: usize = 128;

/// Replaces any earlier report in `folder`. A run that passed leaves none.
pub(super) fn write(outcome: &Outcome, folder: &Path) -> Result<Option<PathBuf>> {
    for path in files::list(folder)? {
        let role = Path::new(path.file_stem().unwrap_or_default()).extension();
        if path.ends_with(PAGE) || ROLES.iter().any(|known| role == Some(known.as_ref())) {
            files::remove_if_present(&path)?;
        }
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
    files: BTreeMap<String, Vec<u8>>,
}

impl Report {
    fn page(&mut self, outcome: &Outcome) -> fmt::Result {
        let (style, totals) = (include_str!("report.css"), outcome.totals());
        writeln!(
            self.html,
            "<!doctype html>\n<html lang=en><meta charset=utf-8>\n\
             <meta name=viewport content='width=device-width'>\n\
             <title>Golden tests: {totals}</title>\n<style>\n{style}</style>\n\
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
                .try_for_each(|failure| self.failure(test, failure))?;
        }
        outcome
            .warnings()
            .iter()
            .try_for_each(|warning| writeln!(self.html, "<p>{}</p>", Text(warning)))
    }

    fn failure(&mut self, test: &TestResult, failure: &Failure) -> fmt::Result {
        let title = match failure.evidence {
            Evidence::Sound { .. } => failure.message.lines().next().unwrap_or_default(),
            _ => &failure.message,
        };
        let place = test.place(failure);
        writeln!(
            self.html,
            "<section><h3>{}</h3><p class=place>{}</p>",
            Text(title),
            Text(&place)
        )?;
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
        self.html += "<div class=row>";
        for (role, png) in &images {
            self.figure(role, png)?;
            self.files.insert(format!("{stem}.{role}.png"), png.clone());
        }
        if let Some(difference) = &difference {
            images
                .iter()
                .try_for_each(|(role, png)| self.close_up(role, png, difference))?;
        }
        self.html += "</div><table>";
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

    fn close_up(&mut self, caption: &str, png: &[u8], difference: &Difference) -> fmt::Result {
        let (left, top) = (*difference.columns.start(), *difference.rows.start());
        let (width, height) = (
            difference.columns.end() + 1 - left,
            difference.rows.end() + 1 - top,
        );
        let side = width.max(height) + 24;
        if side > LARGEST_CLOSE_UP {
            return Ok(());
        }
        let x = (left + width / 2)
            .saturating_sub(side / 2)
            .min(Picture::WIDTH - side);
        let y = (top + height / 2)
            .saturating_sub(side / 2)
            .min(Picture::HEIGHT - side);
        writeln!(
            self.html,
            "<figure><figcaption>{caption}, close up from {x},{y}</figcaption>\
             <svg viewBox='{x} {y} {side} {side}'><image width=256 height=240 href='{}' />\
             <rect x={} y={} width={} height={} fill=none stroke=#ff0040 stroke-width=.2 /></svg></figure>",
            data_url(png),
            left as f32 - 0.5,
            top as f32 - 0.5,
            width + 1,
            height + 1,
        )
    }

    fn sound(&mut self, stem: &str, expected: &str, actual: &str) -> fmt::Result {
        self.files
            .insert(format!("{stem}.expected.txt"), expected.into());
        self.files
            .insert(format!("{stem}.actual.txt"), actual.into());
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
                object.x,
                object.y,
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
    let [red, green, blue] = NES_PALETTE[usize::from(index)];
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
