//! Resolves what a game declares.

use super::images::{frames_in, looks_in};
use super::resolve_action::Resolver;
use super::saves::Saves;
use super::{
    Array, Collision, GridSize, Kind, Placed, Program, Range, Scene, Slot, Table, Tileset, find,
};
use crate::Error;
use cartwright_script::Game;
use cartwright_script::model::{self, Named, Scalar, Type};

impl Program {
    pub fn new(game: &Game) -> Result<Program, Error> {
        let mut globals = Vec::new();
        let mut program = Program {
            state: scalars(game, &game.state, &mut globals)?,
            vars: scalars(game, &game.vars, &mut globals)?,
            arrays: each(&game.arrays, |array| {
                let first = slot(game, &array.ty, globals.len())?;
                let len = usize::from(array.len);
                globals.resize(first.index + len, array.init.into());
                Ok(Array { first, len })
            })?,
            tables: each(&game.tables, |table| Ok(table.values.as_slice().into()))?,
            paths: each(&game.paths, |path| Ok(path.points.as_slice().into()))?,
            grids: each(&game.grids, |grid| {
                let (width, height) = (grid.width.into(), grid.height.into());
                Ok(GridSize { width, height })
            })?,
            sheets: each(&game.sheets, |sheet| looks_in(game, sheet))?,
            tilesets: each(&game.tilesets, |declared| tileset(game, declared))?,
            kinds: each(&game.kinds, |declared| kind(game, declared))?,
            globals,
            ..Program::default()
        };
        Saves::add_to(&mut program, game);
        for rule in &game.collisions {
            program.collisions.push(program.collision(rule)?);
        }
        for scene in &game.scenes {
            program
                .scenes
                .insert(scene.name.as_str().into(), Scene::default());
        }
        program.on_won = program.optional_scene(&game.on_won)?;
        program.on_lost = program.optional_scene(&game.on_lost)?;

        let mut resolver = Resolver::new(game, &program);
        let scenes = game
            .scenes
            .iter()
            .map(|declared| scene(declared, &mut resolver));
        let scenes: Vec<Scene> = scenes.collect::<Result<_, _>>()?;
        (program.routines, program.music) = resolver.finish()?;
        for (place, scene) in program.scenes.values_mut().zip(scenes) {
            *place = scene;
        }
        Ok(program)
    }

    pub fn attr(&self, kind: usize, name: &str) -> Result<Slot, Error> {
        Ok(*find(&self.kinds[kind].attrs, "attribute", name)?.1)
    }

    fn optional_scene(&self, name: &Option<String>) -> Result<Option<usize>, Error> {
        let index = |name: &String| Ok(find(&self.scenes, "scene", name)?.0);
        name.as_ref().map(index).transpose()
    }

    fn collision(&self, rule: &model::Collision) -> Result<Collision, Error> {
        let (mut between, mut hit) = ([0; 2], [None; 2]);
        for side in 0..2 {
            between[side] = find(&self.kinds, "kind", &rule.between[side])?.0;
            if let Some(attr) = &rule.hit[side] {
                hit[side] = Some(self.attr(between[side], attr)?);
            }
        }
        Ok(Collision {
            between,
            effect: rule.effect,
            hit,
        })
    }
}

fn each<T, U>(
    named: &Named<T>,
    mut resolve: impl FnMut(&T) -> Result<U, Error>,
) -> Result<Table<U>, Error> {
    let entries = named
        .iter()
        .map(|(name, item)| Ok((name.as_str().into(), resolve(item)?)));
    entries.collect()
}

pub(super) fn slot(game: &Game, ty: &Type, index: usize) -> Result<Slot, Error> {
    let (range, refers_to) = match ty {
        Type::U8 => (Range::BYTE, None),
        Type::I8 => (Range::SIGNED_BYTE, None),
        Type::U16 => (Range::WORD, None),
        Type::I16 => (Range::SIGNED_WORD, None),
        Type::Ref(kind) => {
            let index = game.kinds.get_index_of(kind);
            let index = index.ok_or_else(|| Error::unknown("kind", kind))?;
            (Range::new(0, i64::MAX), Some(index))
        }
    };
    Ok(Slot {
        index,
        range,
        refers_to,
    })
}

/// Gives each scalar the next of `words`.
fn scalars(game: &Game, named: &Named<Scalar>, words: &mut Vec<i64>) -> Result<Table<Slot>, Error> {
    each(named, |scalar| {
        words.push(scalar.init.into());
        slot(game, &scalar.ty, words.len() - 1)
    })
}

fn kind(game: &Game, kind: &model::Kind) -> Result<Kind, Error> {
    let mut fields = vec![0, 0];
    Ok(Kind {
        max: kind.max.into(),
        sheet: kind
            .sprite
            .as_ref()
            .and_then(|name| game.sheets.get_index_of(name)),
        hitbox: kind.hitbox.map(i64::from),
        attrs: scalars(game, &kind.attrs, &mut fields)?,
        fields,
    })
}

fn scene<'a>(scene: &'a model::Scene, resolver: &mut Resolver<'a>) -> Result<Scene, Error> {
    let program = resolver.program;
    let mut resolved = Scene::default();
    for (name, rows) in &scene.grids {
        resolved
            .grids
            .push((find(&program.grids, "grid", name)?.0, rows.clone()));
    }
    for placed in &scene.objects {
        let (kind, declared) = find(&program.kinds, "kind", &placed.kind)?;
        let mut fields = declared.fields.clone();
        fields[..2].copy_from_slice(&placed.at.map(i64::from));
        for (attr, &value) in &placed.with {
            fields[program.attr(kind, attr)?.index] = value.into();
        }
        let var = |name: &String| Ok(*find(&program.vars, "variable", name)?.1);
        resolved.objects.push(Placed {
            kind,
            fields,
            into: placed.into.as_ref().map(var).transpose()?,
            routine: resolver.queue(kind, &placed.actions),
        });
    }
    Ok(resolved)
}

fn tileset(game: &Game, tileset: &model::Tileset) -> Result<Tileset, Error> {
    Ok(Tileset {
        frames: frames_in(game, tileset)?,
        size: tileset.frame.map(|side| usize::from(side / 8)),
        chars: tileset
            .chars
            .iter()
            .flat_map(|chars| chars.chars())
            .collect(),
    })
}
