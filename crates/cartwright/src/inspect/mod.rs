//! The time-travel page. Pictures, cycles and sprites come from the ROM; the remaining actions, the
//! events and their causes come from the simulator, which is checked against the ROM in every frame.

mod events;
mod film;
mod history;
mod queues;
mod sprites;
mod stream;
mod values;
mod words;

mod writers;

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use cartwright::Project;
use cartwright::art::MESEN_PALETTE;
use cartwright::compile::Rom;
use cartwright::emu::{Console, Input, Options};
use cartwright::profile::Profiler;
use cartwright::script::Game;
use cartwright::sim::{Causes, Event, Simulator};
use indexmap::IndexSet;
use serde_json::json;

use film::Film;
use history::{History, Records};
use sprites::Owners;
use stream::Stream;
use words::{NOBODY, Words};
use writers::Writers;

const SCRIPT: &str = concat!(
    include_str!("page/dom.js"),
    include_str!("page/data.js"),
    include_str!("page/plots.js"),
    include_str!("page/picture.js"),
    include_str!("page/map.js"),
    include_str!("page/panels.js"),
    include_str!("page/address.js"),
    include_str!("page/controls.js"),
    include_str!("page/main.js"),
);

/// A run in progress, and all that the page keeps of it.
pub struct Page<'a> {
    game: &'a Game,
    profiler: Profiler,
    simulator: Simulator,
    words: Words<'a>,
    owners: Owners,
    writers: Writers,
    shapes: IndexSet<Vec<u8>>,
    film: Film,
    scanlines: Stream,
    cycles: Vec<u32>,
    loading_frames: Vec<usize>,
    events: BTreeMap<usize, Vec<events::Told>>,
    /// By the names that `data.js` knows.
    histories: BTreeMap<&'static str, History>,
}

impl<'a> Page<'a> {
    /// Powers on, and keeps frame 0.
    pub fn new(
        project: &'a Project,
        game: &'a Game,
        rom: &Rom,
        options: &Options,
        simulator: Simulator,
    ) -> Result<Self> {
        let mut owners = Owners::new(rom)?;
        Console::boot_with(rom, options)?.watch_start(|instruction| owners.watch(instruction))?;
        let mut page = Page {
            game,
            profiler: Profiler::boot(game, rom, options)?,
            simulator,
            words: Words::new(project),
            owners,
            writers: Writers::default(),
            shapes: IndexSet::new(),
            film: Film::new(),
            scanlines: Stream::default(),
            cycles: Vec::new(),
            loading_frames: Vec::new(),
            events: BTreeMap::new(),
            histories: BTreeMap::new(),
        };
        page.keep(&Causes::default(), true)?;
        Ok(page)
    }

    pub fn has_stopped(&self) -> bool {
        self.simulator.has_stopped()
    }

    /// Runs a frame on the ROM and on the simulator, and keeps it.
    pub fn play(&mut self, input: Input) -> Result<()> {
        if input.reset {
            self.simulator.restart();
            self.writers = Writers::default();
        }
        let causes = self.simulator.step_with_causes(input.pads)?;
        self.profiler
            .play_with(input, |instruction| self.owners.watch(instruction))?;
        self.keep(&causes, input.reset)
    }

    fn keep(&mut self, causes: &Causes, has_started: bool) -> Result<()> {
        let (game, simulator, console) = (self.game, &self.simulator, self.profiler.console());
        let (frame, snapshot) = (self.cycles.len(), simulator.snapshot());
        ensure!(
            console.snapshot() == Some(&snapshot),
            "the ROM and the simulator disagree, which is a fault in cartwright\n\
             help: compare `cartwright trace --on rom` with `--on sim`"
        );
        let (picture, sprites) = console.picture_and_sprites()?;
        self.film.push(picture.indices());
        self.scanlines.0.extend(console.sprites_per_line());
        self.cycles.push(console.cost().busy_cycles);
        if frame == 0 || console.cost().loaded {
            self.loading_frames.push(frame);
        }

        let words = &mut self.words;
        let events = events::tell(game, simulator, &causes.events, words);
        if !events.is_empty() {
            self.events.insert(frame, events);
        }
        let globals = values::globals(&snapshot, words);
        let objects = values::objects(game, &snapshot, words);
        let nothing = Records::new();
        let before = |name| {
            let history = self.histories.get(name).filter(|_| !has_started);
            history.map_or(&nothing, History::last)
        };
        let pairs = [[&globals, before("globals")], [&objects, before("objects")]];
        let keys = values::global_keys(game);
        let [global_writers, object_writers] =
            self.writers
                .push(frame, &causes.changes, &keys, pairs, words);
        let touches_the_save = |event: &Event| matches!(event, Event::Saved | Event::SaveErased);
        let saves = match has_started || simulator.events().iter().any(touches_the_save) {
            true => values::saved(game, simulator, words),
            false => before("saves").clone(),
        };
        let costs = self
            .profiler
            .lines()
            .enumerate()
            .filter(|(_, (_, cycles))| *cycles > 0);
        let costs = costs.map(|(line, (_, cycles))| (line, vec![cycles as i32]));
        for (name, records) in [
            ("globals", globals),
            ("objects", objects),
            ("global_writers", global_writers),
            ("object_writers", object_writers),
            ("saves", saves),
            ("views", values::view(game, simulator)),
            ("queues", queues::records(simulator, frame, words)),
            (
                "sprites",
                self.owners.records(console, &sprites, &mut self.shapes),
            ),
            ("costs", costs.collect()),
        ] {
            self.histories.entry(name).or_default().push(records);
        }
        Ok(())
    }

    /// Nothing of the game's is written as markup: it is all inside the packed data.
    pub fn into_html(mut self, title: &str, notice: Option<String>) -> Result<String> {
        let (words, accounts) = (&mut self.words, self.profiler.accounts());
        let lines = self.profiler.lines().map(|(line, _)| {
            let source = line.source.as_ref().map_or(NOBODY, |at| words.quote(at));
            [words.text(&accounts[line.account].name), source]
        });
        let lines: Vec<_> = lines.collect();
        let region = self.profiler.console().region();
        let index = json!({
            "title": title,
            "notice": notice,
            "palette": &MESEN_PALETTE[..],
            "cycle_limit": region.frame_cycles().ceil(),
            "frame_rate": region.clock_rate() / region.frame_cycles(),
            "cycles": self.cycles,
            "loading_frames": self.loading_frames,
            "events": self.events,
            "globals": values::global_fields(self.game),
            "kinds": values::kinds(self.game),
            "lines": lines,
            "shapes": self.shapes,
            "texts": words.texts,
            "steps": words.steps,
            "rounds": words.rounds.values().collect::<Vec<_>>(),
        });
        let sections = [
            ("index", Stream(serde_json::to_vec(&index)?)),
            ("cells", self.film.cells),
            ("changes", self.film.changes),
            ("scanlines", self.scanlines),
        ];
        let histories = self
            .histories
            .into_iter()
            .map(|(name, history)| (name, history.changes));
        let mut data = String::new();
        for (name, stream) in sections.into_iter().chain(histories) {
            let packed = stream.packed()?;
            data += &format!("<script type=\"text/plain\" id=\"data-{name}\">{packed}</script>\n");
        }
        Ok(include_str!("page/index.html")
            .replace("{{style}}", include_str!("page/style.css"))
            .replace("{{script}}", SCRIPT)
            .replace("{{data}}", &data))
    }
}
