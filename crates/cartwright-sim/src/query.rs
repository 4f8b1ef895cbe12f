//! Questions about a game's state.

use crate::program::{Range, Slot, find, name_at, require_integer, require_reference};
use crate::world::{COLUMNS, GridCell, ROWS};
use crate::{Direction, Error, Object, PaletteLayer, Simulator};
use cartwright_script::{ChangedCell, Snapshot, Status, WorldSnapshot};

/// An 8x8 tile that a script put on the background.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tile<'a> {
    pub tileset: &'a str,
    pub frame: u8,
    /// Its column and row within the frame.
    pub part: [u8; 2],
    /// What it reads as, if the tileset is a font. The lower half of an 8x16 character reads as nothing.
    pub character: Option<char>,
}

impl Simulator {
    /// How many frames have run.
    pub fn frame(&self) -> u64 {
        self.world.frame
    }

    pub fn status(&self) -> Status {
        self.world.status
    }

    /// Whether the game is over with no scene to go on to.
    pub fn has_stopped(&self) -> bool {
        self.world.stopped
    }

    pub fn scene(&self) -> &str {
        name_at(&self.program.scenes, self.world.scene)
    }

    pub fn dropped_spawns(&self) -> u16 {
        self.world.dropped_spawns
    }

    /// The music last started and not stopped by a script.
    pub fn music(&self) -> Option<&str> {
        self.world.music.map(|index| &*self.program.music[index])
    }

    /// Whether a script has paused that music.
    pub fn is_music_paused(&self) -> bool {
        self.world.music_paused
    }

    pub fn state(&self, state: impl AsRef<str>) -> Result<i32, Error> {
        let slot = find(&self.program.state, "state", state.as_ref())?.1;
        Ok(self.world.globals[slot.index] as i32)
    }

    /// An integer variable.
    pub fn var(&self, var: impl AsRef<str>) -> Result<i32, Error> {
        let slot = find(&self.program.vars, "variable", var.as_ref())?.1;
        require_integer(slot, var.as_ref())?;
        Ok(self.world.globals[slot.index] as i32)
    }

    /// The object that a variable refers to.
    pub fn var_target(&self, var: impl AsRef<str>) -> Result<Option<Object<'_>>, Error> {
        let slot = find(&self.program.vars, "variable", var.as_ref())?.1;
        require_reference(slot, var.as_ref())?;
        Ok(self.target_of(self.world.globals[slot.index]))
    }

    pub fn item(&self, array: impl AsRef<str>, index: usize) -> Result<i32, Error> {
        Ok(self.world.globals[self.item_slot(array.as_ref(), index)?.index] as i32)
    }

    pub fn array(&self, array: impl AsRef<str>) -> Result<Vec<i32>, Error> {
        let array = find(&self.program.arrays, "array", array.as_ref())?.1;
        let items = &self.world.globals[array.first.index..][..array.len];
        Ok(items.iter().map(|&item| item as i32).collect())
    }

    /// The value of the cell at `[x, y]`.
    pub fn cell(&self, grid: impl AsRef<str>, at: [u8; 2]) -> Result<u8, Error> {
        Ok(self.grid_cell(grid.as_ref(), at)?.value)
    }

    pub fn direction(
        &self,
        grid: impl AsRef<str>,
        at: [u8; 2],
    ) -> Result<Option<Direction>, Error> {
        let number = self.grid_cell(grid.as_ref(), at)?.direction;
        let all = [
            Direction::Right,
            Direction::Down,
            Direction::Left,
            Direction::Up,
        ];
        Ok(all.into_iter().find(|&direction| direction as u8 == number))
    }

    /// Whether the latest flood has reached a cell.
    pub fn reached(&self, grid: impl AsRef<str>, at: [u8; 2]) -> Result<bool, Error> {
        Ok(self.grid_cell(grid.as_ref(), at)?.reached)
    }

    pub fn is_paused(&self, kind: impl AsRef<str>) -> Result<bool, Error> {
        Ok(self.world.paused[find(&self.program.kinds, "kind", kind.as_ref())?.0])
    }

    /// Every object, oldest first.
    pub fn objects(&self) -> impl ExactSizeIterator<Item = Object<'_>> {
        self.world
            .objects
            .iter()
            .map(|entity| Object::new(self, entity))
    }

    /// The objects of one kind, oldest first.
    pub fn objects_of<K: AsRef<str>>(
        &self,
        kind: K,
    ) -> Result<impl Iterator<Item = Object<'_>> + use<'_, K>, Error> {
        let kind = find(&self.program.kinds, "kind", kind.as_ref())?.0;
        let entities = self
            .world
            .objects
            .iter()
            .filter(move |entity| entity.kind == kind);
        Ok(entities.map(|entity| Object::new(self, entity)))
    }

    pub fn object(&self, id: u64) -> Option<Object<'_>> {
        Some(Object::new(
            self,
            &self.world.objects[self.world.index_of(id)?],
        ))
    }

    /// What scripts have drawn at `[column, row]`; `None` where the scene's own picture shows.
    pub fn tile(&self, at: [u8; 2]) -> Option<Tile<'_>> {
        let [column, row] = at.map(usize::from);
        if column >= COLUMNS {
            return None;
        }
        let drawn = (*self.world.background.get(row * COLUMNS + column)?)?;
        let (name, tileset) = self.program.tilesets.get_index(drawn.tileset.into())?;
        Some(Tile {
            tileset: name,
            frame: drawn.frame,
            part: drawn.part,
            character: (tileset.chars.get(usize::from(drawn.frame)).copied())
                .filter(|_| drawn.part == [0, 0]),
        })
    }

    /// The `len` characters from `[column, row]` on. A tile that no font drew reads as a space.
    pub fn text(&self, [column, row]: [u8; 2], len: u8) -> String {
        let columns = column..column.saturating_add(len).min(COLUMNS as u8);
        let characters = columns.map(|column| self.tile([column, row])?.character);
        characters
            .map(|character| character.unwrap_or(' '))
            .collect()
    }

    /// All the text on the screen, a line for each row, without trailing spaces.
    pub fn screen_text(&self) -> String {
        let rows = (0..ROWS as u8).map(|row| self.text([0, row], COLUMNS as u8));
        rows.map(|row| row.trim_end().to_owned() + "\n").collect()
    }

    /// The NES colour that the art's `color` now shows as.
    pub fn shown_color(&self, layer: PaletteLayer, color: u8) -> u8 {
        let shown = self.world.colors[layer as usize].get(usize::from(color));
        shown.copied().unwrap_or(color)
    }

    /// The pixel of the world at the view's top left; `[0, 0]` in a scene that is not a world.
    pub fn camera(&self) -> [u16; 2] {
        self.world.terrain.camera.map(|side| side as u16)
    }

    /// The value of the world's cell that a pixel is in; 0 if there is none.
    pub fn cell_at(&self, pixel: [u16; 2]) -> u8 {
        let cell = || pixel.map(|side| i64::from(side) / self.program.world_rules.cell);
        let map = self.program.map(self.world.scene);
        map.and_then(|map| self.world.terrain.value(map, cell()))
            .unwrap_or(0)
    }

    fn world_snapshot(&self) -> Option<WorldSnapshot> {
        self.program.map(self.world.scene)?;
        let (terrain, side) = (&self.world.terrain, self.program.world_rules.cell);
        let mut snapshot = WorldSnapshot::default();
        snapshot.camera = self.camera();
        snapshot.dropped_changes = terrain.dropped_changes;
        snapshot.changed_cells = (terrain.changes.iter())
            .map(|&(cell, value)| ChangedCell::new(cell.map(|at| (at * side) as u16), value))
            .collect();
        Some(snapshot)
    }

    /// This frame's line of a trace.
    pub fn snapshot(&self) -> Snapshot {
        let (program, world) = (&*self.program, &self.world);
        let mut snapshot = Snapshot::default();
        snapshot.frame = world.frame;
        snapshot.status = world.status;
        snapshot.dropped_spawns = world.dropped_spawns;
        snapshot.scene = (program.scenes.len() > 1).then(|| self.scene().to_owned());
        snapshot.world = self.world_snapshot();
        snapshot.objects = self.objects().map(Object::snapshot).collect();
        for (name, slot) in &program.state {
            snapshot
                .state
                .insert(name.to_string(), world.globals[slot.index] as i32);
        }
        for (name, slot) in &program.vars {
            snapshot
                .vars
                .insert(name.to_string(), self.reading(slot, &world.globals));
        }
        for name in program.arrays.keys() {
            snapshot
                .arrays
                .insert(name.to_string(), self.array(name).unwrap_or_default());
        }
        for ((name, size), grid) in program.grids.iter().zip(&world.grids) {
            let rows = grid.cells.chunks(size.width);
            let rows = rows.map(|row| row.iter().map(|cell| cell.value).collect());
            snapshot.grids.insert(name.to_string(), rows.collect());
        }
        snapshot
    }

    pub(crate) fn item_slot(&self, array: &str, index: usize) -> Result<Slot, Error> {
        let array = find(&self.program.arrays, "array", array)?.1;
        Range::indices(array.len).require("index", index as i64)?;
        let index = array.first.index + index;
        Ok(Slot {
            index,
            ..array.first
        })
    }

    /// The index of a grid, and of a cell in it.
    pub(crate) fn cell_address(
        &self,
        grid: &str,
        [x, y]: [u8; 2],
    ) -> Result<(usize, usize), Error> {
        let (grid, size) = find(&self.program.grids, "grid", grid)?;
        Range::indices(size.width).require("column", x.into())?;
        Range::indices(size.height).require("row", y.into())?;
        Ok((grid, usize::from(y) * size.width + usize::from(x)))
    }

    fn grid_cell(&self, grid: &str, at: [u8; 2]) -> Result<GridCell, Error> {
        let (grid, cell) = self.cell_address(grid, at)?;
        Ok(self.world.grids[grid].cells[cell])
    }
}
