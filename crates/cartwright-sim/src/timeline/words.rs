//! The world as rows of integers, so that one comparison finds whatever a frame changed.

use crate::program::Program;
use crate::terrain::Terrain;
use crate::world::{Drawn, Entity, GridCell, Pad, Ring, Stage, World};
use cartwright_script::{Buttons, Status};

/// One row for everything global, then one for each object, in the order of their keys.
#[derive(Clone, Debug, Default)]
pub(super) struct Flat {
    words: Vec<i64>,
    /// Each row's key (0, or an object's id plus one) and where it ends in `words`.
    rows: Vec<(u64, usize)>,
}

impl Flat {
    pub fn rows(&self) -> impl Iterator<Item = (u64, &[i64])> {
        let mut start = 0;
        self.rows.iter().map(move |&(key, end)| {
            let row = &self.words[start..end];
            start = end;
            (key, row)
        })
    }

    /// Adds a row that `fill` appends to the words.
    pub fn push_row(&mut self, key: u64, fill: impl FnOnce(&mut Vec<i64>)) {
        fill(&mut self.words);
        self.rows.push((key, self.words.len()));
    }

    pub fn capture(&mut self, world: &World) {
        self.words.clear();
        self.rows.clear();
        self.push_row(0, |words| write_globals(world, words));
        for object in &world.objects {
            self.push_row(object.id + 1, |words| write_object(object, words));
        }
    }

    /// `world` gives the sizes of things, so it must be of the same game.
    pub fn restore(&self, program: &Program, world: &mut World) {
        world.objects.clear();
        for (key, row) in self.rows() {
            match key.checked_sub(1) {
                None => read_globals(world, row),
                Some(id) => world.objects.push(read_object(program, id, row)),
            }
        }
    }
}

fn write_globals(world: &World, words: &mut Vec<i64>) {
    // No `..`: a new field must fail to compile until it is saved too.
    let World {
        frame,
        status,
        stopped,
        scene,
        next_id,
        dropped_spawns,
        random,
        pads,
        music,
        music_paused,
        globals,
        paused,
        grids,
        background,
        colors,
        terrain,
        objects: _,
    } = world;
    words.extend([
        *frame as i64,
        *status as i64,
        (*stopped).into(),
        *scene as i64,
        *next_id as i64,
        (*dropped_spawns).into(),
        (*random).into(),
        music.map_or(0, |index| index as i64 + 1),
        (*music_paused).into(),
    ]);
    for Pad {
        held,
        pressed,
        steady,
    } in pads
    {
        words.extend([held.bits().into(), pressed.bits().into(), *steady as i64]);
    }
    words.extend(globals);
    words.extend(paused.iter().map(|&paused| i64::from(paused)));
    for grid in grids {
        words.extend([i64::from(grid.below), grid.steer.into()]);
        words.extend(grid.cells.iter().map(pack_cell));
    }
    words.extend(background.iter().map(|tile| tile.map_or(0, pack_tile)));
    for layer in colors {
        // Zero, which costs nothing to keep, for a colour shown as itself.
        words.extend(
            layer
                .iter()
                .zip(0..)
                .map(|(&shown, own)| i64::from(shown) - own),
        );
    }
    terrain.write(words);
}

fn read_globals(world: &mut World, row: &[i64]) {
    let mut words = row.iter().copied();
    let mut next = || {
        words
            .next()
            .expect("the row was written from the same game")
    };
    world.frame = next() as u64;
    world.status = [Status::Playing, Status::Won, Status::Lost][next() as usize];
    world.stopped = next() != 0;
    world.scene = next() as usize;
    world.next_id = next() as u64;
    world.dropped_spawns = next() as u16;
    world.random = next() as u16;
    world.music = (next() as usize).checked_sub(1);
    world.music_paused = next() != 0;
    for pad in &mut world.pads {
        pad.held = Buttons::from_bits(next() as u8);
        pad.pressed = Buttons::from_bits(next() as u8);
        pad.steady = next() as u64;
    }
    world.globals.fill_with(&mut next);
    world.paused.fill_with(|| next() != 0);
    for grid in &mut world.grids {
        grid.below = next() as u8;
        grid.steer = next() != 0;
        grid.cells.fill_with(|| unpack_cell(next()));
    }
    world.background.fill_with(|| unpack_tile(next()));
    for layer in &mut world.colors {
        for (shown, own) in layer.iter_mut().zip(0..) {
            *shown = (next() + own) as u8;
        }
    }
    world.terrain = Terrain::read(next);
}

fn write_object(object: &Entity, words: &mut Vec<i64>) {
    let Entity {
        id: _,
        kind,
        routine,
        stage,
        collided,
        despawned,
        look,
        fields,
        memory,
    } = object;
    let (sheet, frame) = look.map_or((0, 0), |(sheet, frame)| (sheet as i64 + 1, frame.into()));
    words.extend([
        *kind as i64,
        *routine as i64,
        *stage as i64,
        (*collided).into(),
        (*despawned).into(),
        sheet,
        frame,
    ]);
    words.extend(fields);
    words.extend(memory);
}

fn read_object(program: &Program, id: u64, row: &[i64]) -> Entity {
    let (&[kind, routine, stage, collided, despawned, sheet, frame], rest) = row
        .split_first_chunk()
        .expect("the row was written from an object");
    let (fields, memory) = rest.split_at(program.kinds[kind as usize].fields.len());
    Entity {
        id,
        kind: kind as usize,
        routine: routine as usize,
        stage: [Stage::New, Stage::Running, Stage::Ended][stage as usize],
        collided: collided != 0,
        despawned: despawned != 0,
        look: (sheet as usize)
            .checked_sub(1)
            .map(|sheet| (sheet, frame as u8)),
        fields: fields.to_vec(),
        memory: memory.to_vec(),
    }
}

fn pack_cell(cell: &GridCell) -> i64 {
    i64::from(cell.value)
        | i64::from(cell.direction) << 4
        | i64::from(cell.reached) << 7
        | (cell.ring as i64) << 8
}

fn unpack_cell(word: i64) -> GridCell {
    GridCell {
        value: word as u8 & 15,
        direction: (word >> 4) as u8 & 7,
        reached: word & 128 != 0,
        ring: [Ring::Neither, Ring::Current, Ring::Next][word as usize >> 8],
    }
}

fn pack_tile(
    Drawn {
        tileset,
        frame,
        part,
    }: Drawn,
) -> i64 {
    1 + (i64::from(frame)
        | i64::from(part[0]) << 8
        | i64::from(part[1]) << 13
        | i64::from(tileset) << 18)
}

fn unpack_tile(word: i64) -> Option<Drawn> {
    let word = (word as u64).checked_sub(1)?;
    Some(Drawn {
        tileset: (word >> 18) as u16,
        frame: word as u8,
        part: [(word >> 8) as u8 & 31, (word >> 13) as u8 & 31],
    })
}
