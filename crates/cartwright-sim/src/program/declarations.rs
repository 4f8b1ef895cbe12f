//! Resolves what a game declares.

use super::images::{frames_in, looks_in};
use super::resolve_action::Resolver;
use super::saves::Saves;
use super::worlds::{Rules, Sleeper};
use super::{
    Array, Collision, GridSize, Kind, Measure, Placed, Program, Range, Scene, Slot, Strings, Table,
    Tileset, find,
};
use crate::Error;
use cartwright_script::Game;
use cartwright_script::model::{self, Appears, Named, Scalar, Step, Type};
use cartwright_script::walk::Part;

impl Program {
    pub fn new(game: &Game) -> Result<Program, Error> {
        let mut globals = Vec::new();
        let mut plays = false;
        game.descend(&mut |part| {
            plays |=
                matches!(part, Part::Action(action) if matches!(action.step, Step::Play { .. }));
            !plays
        });
        let mut program = Program {
            state: scalars(game, &game.state, &mut globals)?,
            vars: scalars(game, &game.vars, &mut globals)?,
            arrays: each(&game.arrays, |array| {
                let first = slot(game, &array.ty, globals.len())?;
                let len = usize::from(array.len);
                globals.extend(array.first_values().map(i64::from));
                Ok(Array { first, len })
            })?,
            tables: each(&game.tables, |table| Ok(table.values.as_slice().into()))?,
            paths: each(&game.paths, |path| Ok(path.points.as_slice().into()))?,
            grids: each(&game.grids, |grid| {
                let (width, height) = (grid.width.into(), grid.height.into());
                Ok(GridSize { width, height })
            })?,
            sheets: each(&game.sheets, |sheet| looks_in(game, sheet))?,
            animations: game.sheets.values().map(|sheet| sheet.animation).collect(),
            strings: each(&game.strings, |strings| {
                let font = game.tilesets.get_index_of(&strings.font);
                Ok(Strings {
                    font: font.ok_or_else(|| Error::unknown("font", &strings.font))?,
                    size: strings.size.map(usize::from),
                    texts: strings.pages(),
                })
            })?,
            tilesets: each(&game.tilesets, |declared| tileset(game, declared))?,
            kinds: each(&game.kinds, |declared| kind(game, declared, plays))?,
            globals,
            world_rules: Rules::of(game),
            ..Program::default()
        };
        Saves::add_to(&mut program, game);
        for name in &game.worlds.wide_kinds {
            program.kinds[name.as_str()].positions = Range::WORD;
        }
        for rule in &game.collisions {
            let rule = program.collision(game, rule)?;
            program.collisions.push(rule);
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
        for (index, scene) in scenes.into_iter().enumerate() {
            let map = game.worlds.scenes.get(&index).cloned();
            program.scenes[index] = Scene { map, ..scene };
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

    fn collision(&mut self, game: &Game, rule: &model::Collision) -> Result<Collision, Error> {
        let (mut between, mut told) = ([0; 2], [Vec::new(), Vec::new()]);
        for side in 0..2 {
            between[side] = find(&self.kinds, "kind", &rule.between[side])?.0;
            if let Some(attr) = &rule.hit[side] {
                told[side].push(self.attr(between[side], attr)?);
            }
        }
        for side in (0..2).filter(|_| rule.effect == model::Effect::Report) {
            let (kind, other) = (&mut self.kinds[between[side]], 1 - side);
            if kind.hit_by(between[other]).is_none() {
                let ty = Type::Ref(rule.between[other].clone());
                let field = slot(game, &ty, kind.fields.len())?;
                kind.hits.push((between[other], field));
                kind.fields.push(0);
            }
            told[side].extend(kind.hit_by(between[other]));
        }
        Ok(Collision {
            between,
            effect: rule.effect,
            told,
        })
    }
}

impl Kind {
    /// The field that holds the oldest object of kind `other` that hit it.
    pub fn hit_by(&self, other: usize) -> Option<Slot> {
        let found = self.hits.iter().find(|(kind, _)| *kind == other);
        found.map(|(_, slot)| *slot)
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

fn kind(game: &Game, kind: &model::Kind, plays: bool) -> Result<Kind, Error> {
    let mut fields = vec![0, 0];
    let attrs = scalars(game, &kind.attrs, &mut fields)?;
    let clock = plays.then_some(fields.len());
    fields.extend(clock.iter().flat_map(|_| [0, 0]));
    let measure = |attr: &Option<String>, fixed: i32| match attr {
        Some(name) => Measure::Field(attrs[name.as_str()].index),
        None => Measure::Fixed(fixed),
    };
    let changing = &kind.hitbox_attrs;
    Ok(Kind {
        max: kind.max.into(),
        sheet: kind
            .sprite
            .as_ref()
            .and_then(|name| game.sheets.get_index_of(name)),
        positions: Range::BYTE,
        hitbox: [
            measure(&changing.x, kind.hitbox_offset[0].into()),
            measure(&changing.y, kind.hitbox_offset[1].into()),
            measure(&changing.width, kind.hitbox[0].into()),
            measure(&changing.height, kind.hitbox[1].into()),
        ],
        hits: Vec::new(),
        clock,
        attrs,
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
        let object = Placed {
            kind,
            fields,
            into: placed.into.as_ref().map(var).transpose()?,
            routine: resolver.queue(kind, &placed.actions),
        };
        match placed.appears {
            Appears::AtStart => resolved.objects.push(object),
            appears => resolved.sleepers.push(Sleeper {
                object,
                comes_back: appears == Appears::Again,
            }),
        }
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
