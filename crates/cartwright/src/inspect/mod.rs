//! The time-travel page. Pictures, cycles and sprites come from the ROM; the remaining actions and
//! the events come from the simulator, which is checked against the ROM in every frame.

mod film;
mod history;
mod stream;
mod words;
mod world;

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use cartwright::Project;
use cartwright::art::MESEN_PALETTE;
use cartwright::emu::{Console, Region};
use cartwright::script::Game;
use cartwright::sim::Simulator;
use serde_json::json;

use film::Film;
use history::History;
use stream::Stream;
use words::Words;

const SCRIPT: &str = concat!(
    include_str!("page/data.js"),
    include_str!("page/plots.js"),
    include_str!("page/panels.js"),
    include_str!("page/main.js"),
);

pub struct Page<'a> {
    game: &'a Game,
    title: String,
    region: Region,
    words: Words<'a>,
    film: Film,
    scanlines: Stream,
    cycles: Vec<u32>,
    loading_frames: Vec<usize>,
    events: BTreeMap<usize, Vec<[i32; 3]>>,
    globals: History,
    objects: History,
    queues: History,
}

impl<'a> Page<'a> {
    pub fn new(project: &'a Project, game: &'a Game, run: Option<&str>, region: Region) -> Self {
        let name = project.name();
        Page {
            game,
            title: run.map_or(name.to_owned(), |run| format!("{name}: {run}")),
            region,
            words: Words::new(project),
            film: Film::new(),
            scanlines: Stream::default(),
            cycles: Vec::new(),
            loading_frames: Vec::new(),
            events: BTreeMap::new(),
            globals: History::default(),
            objects: History::default(),
            queues: History::default(),
        }
    }

    /// Adds the frame that both have just run.
    pub fn push(&mut self, console: &Console, simulator: &Simulator) -> Result<()> {
        let (frame, snapshot) = (self.cycles.len(), simulator.snapshot());
        ensure!(
            console.snapshot() == Some(&snapshot),
            "the ROM and the simulator disagree, which is a fault in cartwright\n\
             help: compare `cartwright trace --on rom` with `--on sim`"
        );
        self.film.push(console.picture()?.indices());
        self.scanlines.0.extend(console.sprites_per_line());
        self.cycles.push(console.cost().busy_cycles);
        if frame == 0 || console.cost().loaded {
            self.loading_frames.push(frame);
        }
        let words = &mut self.words;
        self.globals.push(world::globals(&snapshot, words));
        self.objects
            .push(world::objects(self.game, &snapshot, words));
        self.queues.push(world::queues(simulator, frame, words));
        let events = world::events(simulator, words);
        if !events.is_empty() {
            self.events.insert(frame, events);
        }
        Ok(())
    }

    /// Nothing of the game's is written as markup: it is all inside the packed data.
    pub fn into_html(self, notice: Option<String>) -> Result<String> {
        let index = json!({
            "title": self.title,
            "notice": notice,
            "palette": &MESEN_PALETTE[..],
            "cycle_limit": self.region.frame_cycles().ceil(),
            "frame_rate": self.region.clock_rate() / self.region.frame_cycles(),
            "cycles": self.cycles,
            "loading_frames": self.loading_frames,
            "events": self.events,
            "globals": world::global_fields(self.game),
            "kinds": world::kinds(self.game),
            "texts": self.words.texts.iter().collect::<Vec<_>>(),
            "steps": self.words.steps.iter().collect::<Vec<_>>(),
        });
        let sections = [
            ("index", Stream(serde_json::to_vec(&index)?)),
            ("cells", self.film.cells),
            ("changes", self.film.changes),
            ("scanlines", self.scanlines),
            ("globals", self.globals.changes),
            ("objects", self.objects.changes),
            ("queues", self.queues.changes),
        ];
        let mut data = String::new();
        for (name, stream) in sections {
            let packed = stream.packed()?;
            data += &format!("<script type=\"text/plain\" id=\"data-{name}\">{packed}</script>\n");
        }
        Ok(include_str!("page/index.html")
            .replace("{{style}}", include_str!("page/style.css"))
            .replace("{{script}}", SCRIPT)
            .replace("{{data}}", &data))
    }
}
