//! Sums a run's cycles by scene and source line.

use std::collections::HashMap;

use serde::Serialize;

use super::Cycles;
use super::attribution::Attribution;

/// What one line of a script, or one part of the engine, spent in one scene.
#[derive(Clone, Debug, Serialize)]
pub struct LineCycles {
    pub scene: String,
    /// As in [`ScriptCycles`](super::ScriptCycles).
    pub name: String,
    /// The file and the line.
    pub source: Option<String>,
    /// The mean is over the frames of the scene.
    #[serde(flatten)]
    pub cycles: Cycles,
    /// The part of its cycles that were spent in the script's own native code, from 0 to 1.
    pub native: f64,
}

/// What a row stands for. Scripts that have the same name and line share one.
type Title = (String, Option<String>);

pub(super) struct ByLine {
    titles: Vec<Title>,
    /// By line of the attribution, its title.
    title_of: Vec<usize>,
    /// By scene, its frames, and by title, all cycles and the native ones.
    scenes: HashMap<String, (usize, Vec<(Cycles, u64)>)>,
}

impl ByLine {
    pub fn new(attribution: &Attribution) -> ByLine {
        let (mut titles, mut numbers) = (Vec::new(), HashMap::new());
        let title_of = attribution.lines.iter().map(|line| {
            let source = line
                .source
                .as_ref()
                .map(|it| format!("{}:{}", it.file, it.line));
            let title = (attribution.accounts[line.account].name.clone(), source);
            *numbers.entry(title.clone()).or_insert_with(|| {
                titles.push(title);
                titles.len() - 1
            })
        });
        ByLine {
            title_of: title_of.collect(),
            titles,
            scenes: HashMap::new(),
        }
    }

    /// Takes in the frame that the attribution has just been charged with.
    pub fn add(&mut self, attribution: &Attribution, scene: &str, frame: usize) {
        let unspent = || (0, vec![Default::default(); self.titles.len()]);
        let (frames, rows) = self.scenes.entry(scene.to_owned()).or_insert_with(unspent);
        let mut spent = vec![0; rows.len()];
        for (line, &title) in self.title_of.iter().enumerate() {
            spent[title] += attribution.cycles[line];
            rows[title].1 += u64::from(attribution.native_cycles[line]);
        }
        *frames += 1;
        for ((cycles, _), spent) in rows.iter_mut().zip(spent) {
            cycles.add(spent, frame, *frames);
        }
    }

    /// Dearest first.
    pub fn rows(&self) -> Vec<LineCycles> {
        let mut all = Vec::new();
        for (scene, (_, rows)) in &self.scenes {
            let spent = rows
                .iter()
                .zip(&self.titles)
                .filter(|((cycles, _), _)| cycles.total > 0);
            all.extend(spent.map(|(&(cycles, native), (name, source))| LineCycles {
                scene: scene.clone(),
                name: name.clone(),
                source: source.clone(),
                cycles,
                native: (100.0 * native as f64 / cycles.total as f64).round() / 100.0,
            }));
        }
        all.sort_by_cached_key(|row| {
            (
                std::cmp::Reverse(row.cycles.total),
                row.scene.clone(),
                row.name.clone(),
                row.source.clone(),
            )
        });
        all
    }
}
