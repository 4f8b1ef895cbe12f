//! Checks what concerns worlds, as far as that needs none of their files.

use super::actions::Queue;
use super::expressions::attribute;
use super::{Checked, Checker, Waiting, advice, find, in_range, require};
use crate::Error;
use crate::model::*;
use std::collections::HashMap;

/// The console keeps six bytes for each in one page.
const MOST_CELL_TYPES: usize = 40;
/// A value shares its byte with what the cell blocks.
const CELL_VALUE: Bounds = Bounds::new(1, 63);
const BODY_SIDE: Bounds = Bounds::new(1, 128);

impl Game {
    /// As [`Game::check`], for a game whose worlds are loaded or that is known to have none.
    #[doc(hidden)]
    pub fn check_loaded(&self) -> Result<(), Error> {
        self.check_knowing(true).map(drop)
    }

    /// Only a background's file tells whether it is a world.
    pub(super) fn may_have_world(&self) -> bool {
        let has_picture = |scene: &Scene| scene.background.is_some() || scene.world.map.is_some();
        self.scenes.iter().any(has_picture)
    }
}

impl Checker<'_> {
    /// The constants that a kind's position may be given.
    pub fn positions(&self, kind: Option<&str>) -> Bounds {
        if self.any_kind_may_be_wide {
            return Bounds::WORD;
        }
        self.game.position_type(kind).bounds()
    }

    pub fn world_declarations(&mut self) {
        let game = self.game;
        let mut values = HashMap::new();
        for (index, (name, cell)) in game.cells.iter().enumerate() {
            self.at(&cell.source, |_| {
                require(index < MOST_CELL_TYPES, || {
                    format!(
                        "a game can have {MOST_CELL_TYPES} types of cell, and `{name}` is one more"
                    )
                })?;
                in_range("a cell's value", cell.value, CELL_VALUE)?;
                match values.insert(cell.value, name) {
                    Some(other) => Err(Error::new(format!(
                        "the cells `{other}` and `{name}` both have the value {}",
                        cell.value
                    ))),
                    None => Ok(()),
                }
            });
        }
        self.at(&Source::default(), |_| {
            let changed = game.settings.changed_cells.unwrap_or(CHANGED_CELLS);
            in_range("`changed_cells`", changed, Bounds::new(1, 255))
        });
        for (name, kind) in &game.kinds {
            self.at(&kind.source, |_| kind_in_world(game, name, kind));
            if let Some(role) = &kind.world.in_maps {
                self.waiting.push_back(Waiting {
                    kind: name,
                    actions: &role.actions,
                    source: &kind.source,
                    depth: 0,
                });
            }
        }
        for scene in &game.scenes {
            self.at(&scene.source, |_| scene_in_world(game, scene));
            for object in &scene.objects {
                self.at(&object.source, |this| {
                    let range = this.positions(Some(&object.kind));
                    in_range("`x`", object.at[0], range)?;
                    in_range("`y`", object.at[1], range)
                });
            }
        }
    }
}

fn kind_in_world(game: &Game, name: &str, kind: &Kind) -> Checked {
    if let Some(body) = kind.world.body {
        in_range(
            "`max_fall`",
            body.max_fall,
            Bounds::new(0, TOP_SPEED.into()),
        )?;
        in_range("the width of a body's hitbox", kind.hitbox[0], BODY_SIDE)?;
        in_range("the height of a body's hitbox", kind.hitbox[1], BODY_SIDE)?;
        for (attr, ty) in BODY_ATTRS {
            require(*attribute(game, name, attr)? == ty, || {
                let ty = if ty == Type::U8 { "u8" } else { "i16" };
                format!("`{name}` has a body, so its attribute `{attr}` must be of type `{ty}`")
            })?;
        }
    }
    if let Some(var) = kind
        .world
        .in_maps
        .as_ref()
        .and_then(|role| role.into.as_ref())
    {
        let ty = &find(&game.vars, "variable", var)?.ty;
        require(matches!(ty, Type::Ref(to) if to == name), || {
            format!("`{var}` must be a reference to a `{name}`")
        })?;
    }
    Ok(())
}

fn scene_in_world(game: &Game, scene: &Scene) -> Checked {
    let (name, has_background) = (&scene.name, scene.background.is_some());
    let Some(map) = &scene.world.map else {
        return require(has_background || scene.world.status_bar.is_none(), || {
            format!("the scene `{name}` has a status bar, but no background or map")
        });
    };
    require(!has_background, || {
        format!("the scene `{name}` has both a background and a map")
    })?;
    let [width, height] = find(&game.tilesets, "tileset", &map.tileset)?.frame;
    require(width == height && [8, 16].contains(&width), || {
        let tileset = &map.tileset;
        format!("a map's tiles are 8x8 or 16x16, and those of `{tileset}` are {width}x{height}")
    })?;
    for (key, symbol) in &map.legend {
        legend_entry(game, key, symbol)
            .map_err(|error| error.note(format!("in the legend, for {key:?}")))?;
    }
    require(map.rows.iter().any(|row| !row.is_empty()), || {
        "the map is empty".into()
    })?;
    for (row, text) in map.rows.iter().enumerate() {
        let is_known = |c: char| c == ' ' || map.legend.contains_key(&*c.encode_utf8(&mut [0; 4]));
        if let Some((column, stray)) = text.chars().enumerate().find(|&(_, c)| !is_known(c)) {
            return Err(
                Error::new(format!("the map's legend has no {stray:?}")).note(format!(
                    "it is in row {row}, column {column}, counting from 0"
                )),
            );
        }
    }
    Ok(())
}

fn legend_entry(game: &Game, key: &str, symbol: &Symbol) -> Checked {
    require(key.chars().count() == 1, || {
        "a legend's key is one character".into()
    })?;
    if let Some(cell) = &symbol.cell {
        find(&game.cells, "cell", cell)?;
    }
    let Some(kind) = &symbol.kind else {
        return require(symbol.with.is_empty(), || "`with` needs a `kind`".into());
    };
    find(&game.kinds, "kind", kind)?;
    (symbol.with.keys()).try_for_each(|attr| attribute(game, kind, attr).map(drop))
}

impl<'a> Queue<'_, 'a> {
    /// The constants that the running object's position may be given.
    pub fn positions(&self) -> Bounds {
        self.checker.positions(self.scope.kind)
    }

    /// The constants that a place may be given, if it is a position.
    pub fn positions_of(&self, place: &Place) -> Option<Bounds> {
        match place {
            Place::Own(Field::X | Field::Y) => Some(self.positions()),
            Place::Of(object, Field::X | Field::Y) => {
                Some(self.checker.positions(self.scope.referent(object)))
            }
            _ => None,
        }
    }

    pub fn path_fits(&self, name: &str, path: &Path) -> Checked {
        let what = format!("outside a world, a point of `{name}`");
        let mut coordinates = path.points.as_flattened().iter();
        coordinates.try_for_each(|&side| in_range(&what, side, self.positions()))
    }

    /// Whether it could end in the frame in which it starts.
    pub fn world_step(&mut self, step: &'a WorldStep) -> Checked<bool> {
        match step {
            // Whatever is given is clamped to the world.
            WorldStep::Camera { x, y } => self.position(x, y, Bounds::ARITHMETIC)?,
            WorldStep::CameraFollow { x, y } => {
                for (axis, [first, last]) in [("x", x), ("y", y)] {
                    require(first <= last, || {
                        format!("the dead zone's `{axis}` runs backward, from {first} to {last}")
                    })?;
                }
            }
            WorldStep::SlideCamera { x, y, speed } => {
                self.position(x, y, Bounds::ARITHMETIC)?;
                self.ranged(speed, "`speed`", Bounds::new(1, 8))?;
                self.outside_search("an action that can take time")?;
                return Ok(false);
            }
            WorldStep::SetCell { at: [x, y], to } => {
                self.position(x, y, Bounds::WORD)?;
                if let Some(cell) = to {
                    find(&self.scope.game.cells, "cell", cell)?;
                }
            }
            WorldStep::MoveBody { gravity } => {
                let kind = self.own_kind("`move_body`")?;
                if self.scope.game.kinds[kind].world.body.is_none() {
                    return Err(Error::new(format!("a `{kind}` has no body")).help(advice(
                        self.source,
                        "give it one with `game.body`",
                        r#"add "body": {} to the kind"#,
                    )));
                }
                self.ranged(gravity, "`gravity`", Bounds::BYTE)?;
            }
        }
        Ok(true)
    }

    pub fn world_value(&mut self, value: &'a WorldValue) -> Checked {
        match value {
            WorldValue::CameraX | WorldValue::CameraY => Ok(()),
            WorldValue::CellAt(at) => self.position(&at[0], &at[1], Bounds::WORD),
        }
    }
}
