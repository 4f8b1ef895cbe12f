//! The games that are measured, and variations on them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cartwright::Project;
use cartwright::compile::Rom;
use cartwright::emu::{Input, Recording};
use cartwright::script::{Game, model::Optimize};
use serde_json::{Value, json};
use tempfile::TempDir;

/// A path in the repository.
pub fn top(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// One of the games in `games/`.
pub fn json(name: &str) -> Result<Value> {
    let text = fs::read_to_string(top(&format!("bench/games/{name}.json")))?;
    Ok(serde_json::from_str(&text)?)
}

/// A game and its ROM.
pub struct Built {
    pub path: PathBuf,
    pub project: Project,
    pub game: Game,
    pub rom: Rom,
    _scratch: Option<TempDir>,
}

impl Built {
    pub fn at(path: PathBuf) -> Result<Built> {
        let project = Project::locate(&path)?;
        let game = project.load()?;
        Ok(Built {
            rom: project.compile(&game)?,
            path,
            project,
            game,
            _scratch: None,
        })
    }

    pub fn from_json(game: &Value) -> Result<Built> {
        let scratch = tempfile::tempdir()?;
        for art in ["ball.png", "dot.png"] {
            fs::copy(top("bench/games").join(art), scratch.path().join(art))?;
        }
        let path = scratch.path().join("game.json");
        fs::write(&path, game.to_string())?;
        let mut built = Built::at(path)?;
        built._scratch = Some(scratch);
        Ok(built)
    }

    /// The same game, optimized for size.
    pub fn into_bytecode(mut self) -> Result<Built> {
        self.game.settings.optimize = Optimize::Size;
        self.rom = self.project.compile(&self.game)?;
        Ok(self)
    }

    /// The input of one of the game's recordings.
    pub fn recorded(&self, name: &str) -> Result<Vec<Input>> {
        let recording = Recording::load(self.project.find_recording(name)?)?;
        Ok(recording.inputs().to_vec())
    }
}

/// The same game mirrored left to right, with its pauses `delay` frames longer.
pub fn varied(game: &Value, delay: i64) -> Value {
    let mirror = |x: &Value| json!(x.as_i64().map(|x| (248 - x).max(0)));
    let vary = |key: &str, value: &Value| match (key, value.as_i64()) {
        ("x", _) => mirror(value),
        ("at", _) => json!([mirror(&value[0]), value[1]]),
        // A wait of one frame is part of a rule, not a timing.
        ("wait_frames", Some(frames @ 2..)) => json!(frames + delay),
        _ => varied(value, delay),
    };
    match game {
        Value::Array(items) => items.iter().map(|item| varied(item, delay)).collect(),
        Value::Object(fields) => fields
            .iter()
            .map(|(k, v)| (k.clone(), vary(k, v)))
            .collect(),
        other => other.clone(),
    }
}

/// Swarm with its first `bees`, in `scenes` scenes that each have their own timings.
pub fn swarm_of(bees: usize, scenes: i64) -> Result<Value> {
    let mut game = json("swarm")?;
    let mut objects = game["scenes"][0]["objects"].take();
    objects.as_array_mut().context("no bees")?.truncate(bees);
    game["kinds"]["bee"]["max"] = bees.into();
    let scene = |n| json!({"name": format!("swarm{n}"), "objects": varied(&objects, n)});
    game["scenes"] = (0..scenes).map(scene).collect();
    Ok(game)
}

/// Bounce in `scenes` scenes, each with one ball and a script of its own.
pub fn bounce_of(scenes: i64) -> Result<Value> {
    let mut game = json("bounce")?;
    let (mut script, mut ball) = (
        game["scripts"]["hop"].take(),
        game["scenes"][0]["objects"][0].take(),
    );
    (game["scripts"], game["scenes"]) = (json!({}), json!([]));
    for scene in 0..scenes {
        let name = format!("hop{scene}");
        script["actions"][0]["loop"][4]["set"]["value"]["min"][1] = json!(700 + scene);
        ball["actions"][0]["call"]["script"] = json!(name);
        game["scripts"][&name] = script.clone();
        let scenes = game["scenes"].as_array_mut().context("no scenes")?;
        scenes.push(json!({"name": name, "objects": [ball]}));
    }
    Ok(game)
}
