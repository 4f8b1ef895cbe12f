//! Checks everything but actions.

use super::expressions::attribute;
use super::{Checked, Checker, find, in_range, require};
use crate::Error;
use crate::audio::Problem;
use crate::model::*;
use std::collections::{HashMap, HashSet};

const ONE_TO_256: Bounds = Bounds::new(1, 256);
const GRID_SIDE: Bounds = Bounds::new(1, 32);
const NONZERO_BYTE: Bounds = Bounds::new(1, 255);

impl Checker<'_> {
    pub fn declarations(&mut self) {
        let game = self.game;
        macro_rules! each {
            ($named:expr, $check:expr) => {
                for (name, item) in &$named {
                    self.at(&item.source, |_| {
                        usable_name(name).and_then(|()| $check(item))
                    });
                }
            };
        }
        each!(game.state, |it: &Scalar| integer(
            "a state", &it.ty, it.init
        ));
        each!(game.vars, |it| scalar(game, it));
        each!(game.arrays, array);
        each!(game.tables, table);
        each!(game.paths, path);
        each!(game.grids, grid);
        each!(game.sheets, sheet);
        each!(game.tilesets, tileset);
        for (name, strings) in &game.strings {
            self.at(&strings.source, |_| usable_name(name));
            self.strings(strings);
        }
        each!(game.kinds, kind);
        for kind in game.kinds.values() {
            each!(kind.attrs, |it| attr(game, it));
        }
        each!(game.scripts, |it| script(game, it));
        for (name, song) in &game.music {
            self.piece("music", name, song.check());
        }
        for (name, sound) in &game.sounds {
            self.piece("sound", name, sound.check());
        }
        for rule in &game.collisions {
            self.at(&rule.source, |_| collision(game, rule));
        }
        self.scenes();
        self.at(&Source::default(), |_| saved_values(game));
    }

    fn piece(&mut self, what: &str, name: &str, checked: Result<(), Problem>) {
        self.at(&Source::default(), |_| usable_name(name));
        if let Err(problem) = checked {
            let source = problem.location.map(Source::from).unwrap_or_default();
            self.at::<()>(&source, |_| {
                Err(Error::new(problem.to_string()).note(format!("in the {what} `{name}`")))
            });
        }
    }

    fn scenes(&mut self) {
        let game = self.game;
        self.at(&Source::default(), |this| {
            require(!game.scenes.is_empty(), || {
                "a game needs at least one scene".into()
            })?;
            let mut outcomes = game.on_won.iter().chain(&game.on_lost);
            outcomes.try_for_each(|name| this.scene(name))
        });
        let mut names = HashSet::new();
        for declared in &game.scenes {
            self.at(&declared.source, |_| {
                require(names.insert(&declared.name), || {
                    format!("the scene `{}` is declared twice", declared.name)
                })?;
                scene(game, declared)
            });
            let mut counts = HashMap::new();
            for object in &declared.objects {
                let count: &mut usize = counts.entry(&object.kind).or_default();
                *count += usize::from(object.appears == Appears::AtStart);
                self.at(&object.source, |_| placed(game, object, *count));
            }
        }
    }
}

/// Names end up on single lines of listings, recordings and debug files.
fn usable_name(name: &str) -> Checked {
    require(!name.is_empty(), || "a name cannot be empty".into())?;
    require(!name.contains(char::is_control), || {
        format!("the name {name:?} has a control character")
    })
}

fn integer(what: &str, ty: &Type, init: i32) -> Checked {
    if let Type::Ref(_) = ty {
        return Err(Error::new(format!("{what} cannot hold a reference"))
            .help("keep it in a variable or an attribute"));
    }
    in_range("the first value", init, ty.bounds())
}

fn scalar(game: &Game, scalar: &Scalar) -> Checked {
    match &scalar.ty {
        Type::Ref(kind) => {
            find(&game.kinds, "kind", kind)?;
            require(!scalar.saved, || {
                "a reference cannot be saved: its object is gone when the power is off".into()
            })?;
            require(scalar.init == 0, || {
                "a reference starts empty, and takes no `init`".into()
            })
        }
        ty => in_range("the first value", scalar.init, ty.bounds()),
    }
}

fn saved_values(game: &Game) -> Checked {
    let used = save_format::length(&save_format::entries(game));
    let limit = save_format::SLOT_BYTES - save_format::HEADER_BYTES;
    if used > limit {
        let message = format!("the saved values take {used} bytes; the limit is {limit}");
        return Err(
            Error::new(message).help("each takes 4 besides its own, so keep them in arrays")
        );
    }
    Ok(())
}

fn attr(game: &Game, attr: &Scalar) -> Checked {
    if attr.saved {
        return Err(Error::new("an attribute cannot be saved")
            .help("copy it to a saved variable, and give it back with `with`"));
    }
    scalar(game, attr)
}

fn array(array: &Array) -> Checked {
    in_range("an array's length", array.len, ONE_TO_256)?;
    let (given, len) = (array.first.len(), array.len);
    require(given <= len.into(), || {
        format!("this array has {len} items, and {given} first values")
    })?;
    array
        .first_values()
        .try_for_each(|init| integer("an array", &array.ty, init))
}

fn table(table: &Table) -> Checked {
    in_range(
        "a table's length",
        table.values.len(),
        Bounds::new(1, 65_536),
    )?;
    match Bounds::spanning(table.values.iter().map(|&value| value.into())) {
        Some(span) if !span.within(Bounds::WORD) && !span.within(Type::I16.bounds()) => {
            Err(Error::new(format!(
                "this table runs from {} to {}, which fits neither `u16` nor `i16`",
                span.min, span.max
            )))
        }
        _ => Ok(()),
    }
}

fn path(path: &Path) -> Checked {
    in_range("the number of points", path.points.len(), NONZERO_BYTE)
}

fn grid(grid: &Grid) -> Checked {
    in_range("a grid's width", grid.width, GRID_SIDE)?;
    in_range("a grid's height", grid.height, GRID_SIDE)?;
    let cells = u16::from(grid.width) * u16::from(grid.height);
    in_range("the number of cells", cells, ONE_TO_256)
}

fn frame([width, height]: [u16; 2]) -> Checked {
    in_range("a frame's width", width, Bounds::new(8, 256))?;
    in_range("a frame's height", height, Bounds::new(8, 240))?;
    require(width % 8 == 0 && height % 8 == 0, || {
        format!("a frame's sides must be multiples of 8, not {width}x{height}")
    })
}

fn sheet(sheet: &Sheet) -> Checked {
    sheet.frame.map(frame).transpose()?;
    if let Some(pivot) = sheet.pivot {
        let width = sheet.frame.map_or(256, |[width, _]| width);
        in_range("`pivot`", pivot, Bounds::new(0, width.into()))?;
    }
    if let Some(cycle) = sheet.animation {
        in_range("an animation's `frames`", cycle.frames, NONZERO_BYTE)?;
        in_range("an animation's `ticks`", cycle.ticks, NONZERO_BYTE)?;
        require(sheet.may_have_frames() || cycle.frames == 1, || {
            "an animated sheet needs the size of a `frame`".into()
        })?;
    }
    Ok(())
}

fn tileset(tileset: &Tileset) -> Checked {
    frame(tileset.frame)?;
    let is_block = tileset.frame.iter().all(|side| side % 16 == 0);
    require(!(is_block && tileset.own_palette), || {
        "frames whose sides are multiples of 16 each have their own palette already".into()
    })?;
    if let Some(chars) = &tileset.chars {
        require(matches!(tileset.frame, [8, 8 | 16]), || {
            "a font's frames must be 8x8 or 8x16".into()
        })?;
        let most = 256 / i64::from(tileset.frame[1] / 8);
        let count = chars.chars().count();
        in_range("the number of characters", count, Bounds::new(1, most))?;
    }
    Ok(())
}

fn kind(kind: &Kind) -> Checked {
    in_range("`max`", kind.max, NONZERO_BYTE)?;
    super::kinds::bound_attributes(kind)?;
    in_range("a hitbox's width", kind.hitbox[0], ONE_TO_256)?;
    in_range("a hitbox's height", kind.hitbox[1], ONE_TO_256)
}

fn script(game: &Game, script: &Script) -> Checked {
    if let Some(kind) = &script.kind {
        find(&game.kinds, "kind", kind)?;
    }
    for (name, ty) in &script.args {
        usable_name(name)?;
        if let Type::Ref(kind) = ty {
            find(&game.kinds, "kind", kind)?;
        }
    }
    Ok(())
}

fn refers_to(name: &str, ty: &Type, kind: &str) -> Checked {
    require(matches!(ty, Type::Ref(to) if to == kind), || {
        format!("`{name}` must be a reference to a `{kind}`")
    })
}

fn collision(game: &Game, rule: &Collision) -> Checked {
    for kind in &rule.between {
        find(&game.kinds, "kind", kind)?;
    }
    for (side, hit) in rule.hit.iter().enumerate() {
        let Some(name) = hit else { continue };
        require(rule.effect == Effect::Report, || {
            "only a `report` rule takes `hit`".into()
        })?;
        let ty = attribute(game, &rule.between[side], name)?;
        refers_to(name, ty, &rule.between[1 - side])?;
    }
    Ok(())
}

fn scene(game: &Game, scene: &Scene) -> Checked {
    usable_name(&scene.name)?;
    for name in scene.tilesets.keys() {
        find(&game.tilesets, "tileset", name)?;
    }
    for animation in &scene.animations {
        frame(animation.frame)?;
        in_range("an animation's `ticks`", animation.ticks, NONZERO_BYTE)?;
    }
    for (name, rows) in &scene.grids {
        let grid = find(&game.grids, "grid", name)?;
        let exactly = |side: u8| Bounds::new(side.into(), side.into());
        in_range(
            &format!("the number of rows of `{name}`"),
            rows.len(),
            exactly(grid.height),
        )?;
        for (index, row) in rows.iter().enumerate() {
            let what = format!("row {index} of `{name}`");
            in_range(
                &format!("the length of {what}"),
                row.len(),
                exactly(grid.width),
            )?;
            let highest = row.iter().copied().max().unwrap_or(0);
            in_range(&format!("a cell in {what}"), highest, Bounds::new(0, 15))?;
        }
    }
    let (background, sprites) = (&scene.background_palettes, &scene.sprite_palettes);
    let most = background.len().max(sprites.len());
    in_range("the number of palettes", most, Bounds::new(0, 4))?;
    let mut colours = background
        .as_flattened()
        .iter()
        .chain(sprites.as_flattened());
    colours.try_for_each(|&colour| in_range("an NES colour", colour, Bounds::new(0, 63)))
}

/// `count` is how many of its kind the scene has placed, this one included.
fn placed(game: &Game, object: &Placed, count: usize) -> Checked {
    let kind = find(&game.kinds, "kind", &object.kind)?;
    if count == usize::from(kind.max) + 1 && object.appears == Appears::AtStart {
        let message = format!(
            "this scene places more objects of kind `{}` than its `max` of {}",
            object.kind, kind.max
        );
        return Err(Error::new(message).help(format!("raise `max` at {}", kind.source)));
    }
    for (name, &value) in &object.with {
        let ty = attribute(game, &object.kind, name)?;
        require(!matches!(ty, Type::Ref(_)), || {
            format!("`{name}` is a reference, which starts empty in a placed object")
        })?;
        in_range(&format!("`{name}`"), value, ty.bounds())?;
    }
    match &object.into {
        Some(name) => refers_to(name, &find(&game.vars, "variable", name)?.ty, &object.kind),
        None => Ok(()),
    }
}
