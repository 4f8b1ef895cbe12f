//! Reads a game's declarations.

use super::FORMAT;
use super::node::{Data, Node, Read};
use super::read_scripts::Reader;
use super::words::{EFFECTS, TYPES};
use crate::Error;
use crate::model::*;
use crate::sound::{Problem, Song, Sound};
use serde::de::DeserializeOwned;
use std::sync::Arc;

const GAME_FIELDS: [&str; 19] = [
    "format",
    "settings",
    "state",
    "vars",
    "arrays",
    "tables",
    "paths",
    "grids",
    "sheets",
    "tilesets",
    "music",
    "sounds",
    "kinds",
    "collisions",
    "scripts",
    "scenes",
    "on_won",
    "on_lost",
    "sources",
];

impl Reader {
    pub fn game(&self, root: &Node) -> Read<Game> {
        // First, because a newer format may have fields that this one does not know.
        if let Some(entry) = root.entries()?.iter().find(|entry| entry.key == "format") {
            format(&entry.value)?;
        }
        let fields = root.fields(&GAME_FIELDS)?;
        fields.need("format")?;
        let mut game = Game {
            settings: fields.or_default("settings", settings)?,
            state: fields.named("state", |node| self.scalar(node))?,
            vars: fields.named("vars", |node| self.scalar(node))?,
            arrays: fields.named("arrays", |node| self.array(node))?,
            tables: fields.named("tables", |node| {
                Ok(Table {
                    values: node.list(Node::integer)?,
                    source: self.source(node),
                })
            })?,
            paths: fields.named("paths", |node| {
                Ok(Path {
                    points: node.list(Node::integers)?,
                    source: self.source(node),
                })
            })?,
            grids: fields.named("grids", |node| self.grid(node))?,
            sheets: fields.named("sheets", |node| self.sheet(node))?,
            tilesets: fields.named("tilesets", |node| self.tileset(node))?,
            music: fields.named("music", |node| piece(node, Song::check))?,
            sounds: fields.named("sounds", |node| piece(node, Sound::check))?,
            kinds: fields.need("kinds")?.named(|node| self.kind(node))?,
            collisions: fields
                .or_default("collisions", |node| node.list(|node| self.collision(node)))?,
            scripts: fields.named("scripts", |node| self.script(node))?,
            scenes: fields.need("scenes")?.list(|node| self.scene(node))?,
            on_won: fields.optional("on_won", Node::string)?,
            on_lost: fields.optional("on_lost", Node::string)?,
            ..Game::default()
        };
        // These have no source of their own by which `check` could place them.
        if game.scenes.is_empty() {
            return Err(fields
                .need("scenes")?
                .at
                .says("a game needs at least one scene"));
        }
        for outcome in ["on_won", "on_lost"]
            .into_iter()
            .filter_map(|key| fields.get(key))
        {
            let (name, scenes) = (
                outcome.text()?,
                game.scenes.iter().map(|scene| &*scene.name),
            );
            if !scenes.clone().any(|scene| scene == name) {
                return Err(outcome.at.unknown("scene", name, scenes));
            }
        }
        fields.optional("sources", |node| restore_sources(&mut game, node))?;
        Ok(game)
    }

    fn scalar(&self, node: &Node) -> Read<Scalar> {
        let fields = node.fields(&["type", "init"])?;
        Ok(Scalar {
            ty: ty(fields.need("type")?)?,
            init: fields.or_default("init", Node::integer)?,
            source: self.source(node),
        })
    }

    fn array(&self, node: &Node) -> Read<Array> {
        let fields = node.fields(&["type", "len", "init"])?;
        Ok(Array {
            ty: ty(fields.need("type")?)?,
            len: fields.need("len")?.integer()?,
            init: fields.or_default("init", Node::integer)?,
            source: self.source(node),
        })
    }

    fn grid(&self, node: &Node) -> Read<Grid> {
        let fields = node.fields(&["width", "height"])?;
        Ok(Grid {
            width: fields.need("width")?.integer()?,
            height: fields.need("height")?.integer()?,
            source: self.source(node),
        })
    }

    fn sheet(&self, node: &Node) -> Read<Sheet> {
        let fields = node.fields(&[
            "image",
            "frame",
            "origin",
            "flip_x",
            "flip_y",
            "key",
            "animation",
        ])?;
        Ok(Sheet {
            image: fields.need("image")?.string()?,
            frame: fields.optional("frame", Node::integers)?,
            origin: fields.or_default("origin", Node::integers)?,
            flip_x: fields.or_default("flip_x", Node::flag)?,
            flip_y: fields.or_default("flip_y", Node::flag)?,
            key: fields.optional("key", Node::integers)?,
            animation: fields.optional("animation", |node| {
                let fields = node.fields(&["frames", "ticks"])?;
                Ok(Animation {
                    frames: fields.need("frames")?.integer()?,
                    ticks: fields.need("ticks")?.integer()?,
                })
            })?,
            source: self.source(node),
        })
    }

    fn tileset(&self, node: &Node) -> Read<Tileset> {
        let fields = node.fields(&["image", "frame", "chars"])?;
        Ok(Tileset {
            image: fields.need("image")?.string()?,
            frame: fields.optional("frame", Node::integers)?.unwrap_or([8, 8]),
            chars: fields.optional("chars", Node::string)?,
            source: self.source(node),
        })
    }

    fn kind(&self, node: &Node) -> Read<Kind> {
        let fields = node.fields(&["max", "sprite", "hitbox", "never_flickers", "attrs"])?;
        Ok(Kind {
            max: fields.need("max")?.integer()?,
            sprite: fields.optional("sprite", Node::string)?,
            hitbox: fields.optional("hitbox", Node::integers)?.unwrap_or([1, 1]),
            never_flickers: fields.or_default("never_flickers", Node::flag)?,
            attrs: fields.named("attrs", |node| self.scalar(node))?,
            source: self.source(node),
        })
    }

    fn collision(&self, node: &Node) -> Read<Collision> {
        let fields = node.fields(&["between", "effect", "hit"])?;
        let side = |node: &Node| match node.data {
            Data::Null => Ok(None),
            _ => node.string().map(Some),
        };
        Ok(Collision {
            between: fields.need("between")?.pair(Node::string)?,
            effect: fields.need("effect")?.word("effect", &EFFECTS)?,
            hit: fields.or_default("hit", |node| node.pair(side))?,
            source: self.source(node),
        })
    }

    fn script(&self, node: &Node) -> Read<Script> {
        let fields = node.fields(&["kind", "args", "actions"])?;
        Ok(Script {
            kind: fields.optional("kind", Node::string)?,
            args: fields.or_default("args", arguments)?,
            actions: self.actions(fields.need("actions")?)?,
            source: self.source(node),
        })
    }

    fn scene(&self, node: &Node) -> Read<Scene> {
        let fields = node.fields(&[
            "name",
            "background",
            "objects",
            "fade",
            "grids",
            "tilesets",
            "bank",
            "background_palettes",
            "sprite_palettes",
        ])?;
        Ok(Scene {
            name: fields.need("name")?.string()?,
            background: fields.optional("background", Node::string)?,
            fade: fields.or_default("fade", Node::flag)?,
            bank: fields.optional("bank", Node::integer)?,
            background_palettes: fields
                .or_default("background_palettes", |node| node.list(Node::integers))?,
            sprite_palettes: fields
                .or_default("sprite_palettes", |node| node.list(Node::integers))?,
            tilesets: fields.named("tilesets", Node::string)?,
            grids: fields.named("grids", |node| node.list(grid_row))?,
            objects: fields.or_default("objects", |node| node.list(|node| self.placed(node)))?,
            source: self.source(node),
        })
    }

    fn placed(&self, node: &Node) -> Read<Placed> {
        let fields = node.fields(&["kind", "at", "with", "into", "actions"])?;
        Ok(Placed {
            kind: fields.need("kind")?.string()?,
            at: fields.or_default("at", Node::integers)?,
            with: fields.named("with", Node::integer)?,
            into: fields.optional("into", Node::string)?,
            actions: fields.or_default("actions", |node| self.actions(node))?,
            source: self.source(node),
        })
    }
}

fn format(node: &Node) -> Read<()> {
    match node.data {
        Data::Integer(FORMAT) => Ok(()),
        Data::Integer(newer) if newer > FORMAT => {
            let message = format!(
                "this file is in format {newer}, and this cartwright reads only format {FORMAT}"
            );
            Err(node
                .at
                .fault(Error::new(message).help("install a newer cartwright")))
        }
        _ => Err(node.expected(&format!("format {FORMAT}"))),
    }
}

fn settings(node: &Node) -> Read<Settings> {
    let fields = node.fields(&["tall_sprites", "rotate_excess_sprites", "reference_palette"])?;
    Ok(Settings {
        tall_sprites: fields.or_default("tall_sprites", Node::flag)?,
        rotate_excess_sprites: fields.or_default("rotate_excess_sprites", Node::flag)?,
        reference_palette: fields.optional("reference_palette", Node::string)?,
    })
}

fn ty(node: &Node) -> Read<Type> {
    match node.data {
        Data::Object(_) => node.fields(&["ref"])?.need("ref")?.string().map(Type::Ref),
        _ => node.word("type", &TYPES),
    }
}

/// Their order matters, so they may come as a list, which survives tools that sort an object's keys.
fn arguments(node: &Node) -> Read<Named<Type>> {
    let Data::List(items) = &node.data else {
        return node.named(ty);
    };
    let mut arguments = Named::new();
    for item in items {
        for (name, ty) in item.named(ty)? {
            if arguments.contains_key(&name) {
                return Err(item.at.says(format!("`{name}` is given twice")));
            }
            arguments.insert(name, ty);
        }
    }
    Ok(arguments)
}

fn grid_row(node: &Node) -> Read<Vec<u8>> {
    let cell = |digit: char| match digit.to_digit(16) {
        Some(value) => Ok(value as u8),
        None => Err(node
            .at
            .says(format!("a cell is one hexadecimal digit, not `{digit}`"))),
    };
    node.text()?.chars().map(cell).collect()
}

/// A song or a sound. It is checked here because it has nowhere to keep its place in the file.
fn piece<T: DeserializeOwned>(node: &Node, check: fn(&T) -> Result<(), Problem>) -> Read<T> {
    let piece = T::deserialize(node)?;
    if let Err(problem) = check(&piece) {
        let channel = node
            .entries()?
            .iter()
            .find(|entry| problem.place.starts_with(&*entry.key));
        return Err(channel
            .map_or(node.at, |entry| entry.at)
            .says(problem.to_string()));
    }
    Ok(piece)
}

/// Points each part at the Rust that made it. If the file was edited so that they no longer line up, they stay as
/// they are.
fn restore_sources(game: &mut Game, node: &Node) -> Read<()> {
    let fields = node.fields(&["files", "places"])?;
    let files: Vec<Arc<str>> = fields
        .need("files")?
        .list(|node| node.text().map(Arc::from))?;
    let places = fields.need("places")?.list(|node| {
        let [file, line, column] = node.integers::<u32, 3>()?;
        let file = files
            .get(file as usize)
            .ok_or_else(|| node.at.says("this source names no file"))?;
        Ok(Source {
            file: file.clone(),
            line,
            column,
        })
    })?;
    let mut parts = 0;
    game.for_each_source(&mut |_| parts += 1);
    if parts == places.len() {
        let mut places = places.into_iter();
        game.for_each_source(&mut |source| *source = places.next().unwrap_or_default());
    }
    Ok(())
}
