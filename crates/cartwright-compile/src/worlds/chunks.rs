//! Cuts a world into the chunks and sets that the runtime's `world/names.inc` describes.
//!
//! A chunk has 256 blocks, so a byte always tells them apart, and any picture can be stored.

use super::cell_bytes;
use cartwright_art::game::{Block, WorldArt};
use cartwright_runtime::constants::{CELL_FLOOR, CELL_SOLID, SET_HEADER_BYTES};
use cartwright_script::{Game, model::World};
use indexmap::IndexSet;

/// Along each side.
const CHUNK_SIDE: usize = 16;
const CHUNK_BLOCKS: usize = CHUNK_SIDE * CHUNK_SIDE;
/// With its set, a group fills at most half a bank, and so packs well.
const MOST_IN_A_GROUP: usize = 22;

/// Four of tiles and one of palettes.
const PICTURE_TABLES: usize = 5;
/// In the header of a set that bodies cannot sweep quickly. Its chunks have the number after this.
pub(crate) const UNNUMBERED: u8 = 254;

/// A block's picture, and its cell bytes row by row.
type Piece = (Block, [u8; 4]);

/// A set and the chunks that use it, which must share a bank.
#[derive(Default)]
struct Group {
    pieces: IndexSet<Piece>,
    chunks: IndexSet<Vec<u8>>,
}

/// Where a chunk is among the bytes of its group. The set's first table follows its header.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub group: usize,
    pub offset: usize,
}

pub(crate) struct Chunks {
    pub groups: Vec<Vec<u8>>,
    /// By group, the number by which `world/quick.inc` knows its set, if it can use it.
    pub quick_numbers: Vec<Option<u8>>,
    pub rows: Vec<Vec<Entry>>,
}

impl Chunks {
    pub fn new(game: &Game, world: &World, art: &WorldArt) -> Chunks {
        let per_side = 16 / game.worlds.cell;
        let (bytes, cell_rows) = (cell_bytes(game), world.cells.len() / world.columns);
        let area_rows = art.areas.len() / art.columns;
        let piece = |column: usize, row: usize| -> Piece {
            let cell = |quarter: usize| {
                let x = column * per_side + quarter % 2 % per_side;
                let y = row * per_side + quarter / 2 % per_side;
                match (x < world.columns, y < cell_rows) {
                    (_, false) => 0,
                    (false, _) => CELL_SOLID | CELL_FLOOR,
                    _ => bytes[usize::from(world.cells[y * world.columns + x])],
                }
            };
            let is_seen = column < art.columns && row < area_rows;
            let block = is_seen.then(|| art.blocks[art.areas[row * art.columns + column]]);
            (block.unwrap_or_default(), std::array::from_fn(cell))
        };
        let mut groups: Vec<Group> = Vec::new();
        let mut place = |left: usize, top: usize| {
            let pieces: Vec<Piece> = (0..CHUNK_BLOCKS)
                .map(|index| piece(left + index % CHUNK_SIDE, top + index / CHUNK_SIDE))
                .collect();
            let found = (groups.iter_mut().enumerate().rev())
                .find_map(|(number, group)| Some((number, group.add(&pieces)?)));
            found.unwrap_or_else(|| {
                let mut group = Group::default();
                group.add(&pieces);
                groups.push(group);
                (groups.len() - 1, 0)
            })
        };
        let starts = |blocks: usize| (0..blocks).step_by(CHUNK_SIDE);
        let places: Vec<Vec<_>> = starts(area_rows)
            .map(|top| starts(art.columns).map(|left| place(left, top)).collect())
            .collect();

        let value_tables = per_side * per_side;
        let entry = |(group, chunk): (usize, usize)| Entry {
            group,
            offset: SET_HEADER_BYTES
                + groups[group].pieces.len() * (value_tables + PICTURE_TABLES)
                + chunk * CHUNK_BLOCKS,
        };
        let quick_number = |(number, group): (usize, &Group)| {
            u8::try_from(number)
                .ok()
                .filter(|&number| number < UNNUMBERED && group.bounds().is_some())
        };
        let quick_numbers: Vec<_> = groups.iter().enumerate().map(quick_number).collect();
        Chunks {
            rows: (places.into_iter())
                .map(|row| row.into_iter().map(entry).collect())
                .collect(),
            groups: (groups.iter().zip(&quick_numbers))
                .map(|(group, number)| group.bytes(value_tables, number.unwrap_or(UNNUMBERED)))
                .collect(),
            quick_numbers,
        }
    }
}

/// A set lists its blocks in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Firmness {
    Solid,
    Partial,
    Open,
}

fn firmness((_, cells): &Piece) -> Firmness {
    if cells.iter().all(|cell| cell & CELL_SOLID != 0) {
        Firmness::Solid
    } else if cells.iter().any(|cell| cell & CELL_FLOOR != 0) {
        Firmness::Partial
    } else {
        Firmness::Open
    }
}

impl Group {
    /// The numbers of the first block that is not solid and the first that is open, if they are bytes.
    fn bounds(&self) -> Option<[u8; 2]> {
        let before =
            |class| u8::try_from(self.pieces.iter().filter(|it| firmness(it) < class).count()).ok();
        Some([before(Firmness::Partial)?, before(Firmness::Open)?])
    }

    /// The chunk's number, if there is room for it or it is here already.
    fn add(&mut self, pieces: &[Piece]) -> Option<usize> {
        let known = self.pieces.len();
        let mut number = |&piece: &Piece| u8::try_from(self.pieces.insert_full(piece).0).ok();
        let chunk: Option<Vec<u8>> = pieces.iter().map(&mut number).collect();
        let fits =
            |chunk: &Vec<u8>| self.chunks.len() < MOST_IN_A_GROUP || self.chunks.contains(chunk);
        match chunk.filter(fits) {
            Some(chunk) => Some(self.chunks.insert_full(chunk).0),
            None => {
                self.pieces.truncate(known);
                None
            }
        }
    }

    fn bytes(&self, value_tables: usize, number: u8) -> Vec<u8> {
        let mut sorted = self.pieces.clone();
        sorted.sort_by(|a, b| firmness(a).cmp(&firmness(b)));
        let offset = |table: usize| ((value_tables + table) * sorted.len() + 256) as u16;
        let mut bytes: Vec<u8> = (0..PICTURE_TABLES)
            .flat_map(|table| offset(table).to_le_bytes())
            .collect();
        bytes.extend(self.bounds().unwrap_or_default());
        bytes.extend([number, (sorted.len() - 1) as u8]);
        for quarter in 0..value_tables {
            bytes.extend(sorted.iter().map(|(_, cells)| cells[quarter]));
        }
        for corner in 0..4 {
            bytes.extend(sorted.iter().map(|(block, _)| block.tiles[corner]));
        }
        bytes.extend(sorted.iter().map(|(block, _)| block.palette * 0x55));
        let renumbered = self
            .pieces
            .iter()
            .filter_map(|piece| sorted.get_index_of(piece));
        let renumbered: Vec<u8> = renumbered.map(|number| number as u8).collect();
        bytes.extend(
            self.chunks
                .iter()
                .flatten()
                .map(|&block| renumbered[usize::from(block)]),
        );
        bytes
    }
}
