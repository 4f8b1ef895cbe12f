//! Cuts a world into the chunks and sets that the runtime's `world/names.inc` describes.
//!
//! A chunk has 256 blocks, so a byte always tells them apart, and any picture can be stored.

use super::Cells;
use cartwright_art::game::{Block, WorldArt};
use cartwright_runtime::constants::SET_HEADER_BYTES;
use indexmap::IndexSet;

/// Along each side.
const CHUNK_SIDE: usize = 16;
const CHUNK_BLOCKS: usize = CHUNK_SIDE * CHUNK_SIDE;
/// With its set, a group fills at most half a bank, and so packs well.
const MOST_IN_A_GROUP: usize = 22;

/// Four of tiles and one of palettes.
const PICTURE_TABLES: usize = 5;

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
    pub rows: Vec<Vec<Entry>>,
}

impl Chunks {
    pub fn new(cells: &Cells, art: &WorldArt) -> Chunks {
        let per_side = cells.per_block();
        let area_rows = art.areas.len() / art.columns;
        let piece = |column: usize, row: usize| -> Piece {
            let cell = |quarter: usize| {
                let x = column * per_side + quarter % 2 % per_side;
                let y = row * per_side + quarter / 2 % per_side;
                cells.byte(x, y)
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
        Chunks {
            rows: (places.into_iter())
                .map(|row| row.into_iter().map(entry).collect())
                .collect(),
            groups: groups.iter().map(|it| it.bytes(value_tables)).collect(),
        }
    }
}

impl Group {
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

    fn bytes(&self, value_tables: usize) -> Vec<u8> {
        let pieces = &self.pieces;
        let offset = |table: usize| ((value_tables + table) * pieces.len() + 256) as u16;
        let mut bytes: Vec<u8> = (0..PICTURE_TABLES)
            .flat_map(|table| offset(table).to_le_bytes())
            .collect();
        bytes.push((pieces.len() - 1) as u8);
        for quarter in 0..value_tables {
            bytes.extend(pieces.iter().map(|(_, cells)| cells[quarter]));
        }
        for corner in 0..4 {
            bytes.extend(pieces.iter().map(|(block, _)| block.tiles[corner]));
        }
        bytes.extend(pieces.iter().map(|(block, _)| block.palette * 0x55));
        bytes.extend(self.chunks.iter().flatten());
        bytes
    }
}
