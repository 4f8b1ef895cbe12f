//! Stores screens as 16x16 blocks where several share enough of them. The runtime's
//! `picture/blocks.s` describes the form.

use super::{
    screen::pack,
    text::{Pieces, Text, put},
};
use crate::banks::Segment;
use indexmap::IndexSet;

const MOST_BLOCKS: usize = 256;
/// The mark, the set's address and its count.
const HEADER_BYTES: usize = 4;
/// What `picture/blocks.s` assembles to, which blocks must save before they pay.
const DECODER_BYTES: usize = 190;

/// Four tiles, row by row, and a palette.
type Block = [u8; 5];

/// A game's different screens, each in its smaller form.
pub(super) struct Screens<'a> {
    nametables: IndexSet<&'a [u8]>,
    /// By nametable, its packed bytes and the set that they are numbers in, if any.
    packed: Vec<(Vec<u8>, Option<usize>)>,
    sets: Vec<IndexSet<Block>>,
}

fn blocks_of(nametable: &[u8]) -> Vec<Block> {
    let block = |index: usize| {
        let (column, row) = (index % 16, index / 16);
        let [a, b, c, d] = [0, 1, 32, 33].map(|corner| nametable[row * 64 + column * 2 + corner]);
        let attribute = nametable[960 + row / 2 * 8 + column / 2];
        [a, b, c, d, attribute >> (row % 2 * 4 + column % 2 * 2) & 3]
    };
    (0..240).map(block).collect()
}

impl<'a> Screens<'a> {
    pub fn new(nametables: impl Iterator<Item = &'a [u8]>) -> Screens<'a> {
        let nametables: IndexSet<&[u8]> = nametables.collect();
        let plain: Vec<_> = nametables.iter().map(|it| (pack(it), None)).collect();
        let blocks: Vec<Vec<Block>> = nametables.iter().map(|it| blocks_of(it)).collect();
        let (mut packed, mut sets, mut saved) = (plain.clone(), Vec::new(), 0);
        for (members, set) in group(&blocks) {
            let numbered = members.iter().map(|&screen| {
                let numbers = blocks[screen].iter().filter_map(|it| set.get_index_of(it));
                pack(&numbers.map(|number| number as u8).collect::<Vec<_>>())
            });
            let numbered: Vec<Vec<u8>> = numbered.collect();
            let before: usize = members.iter().map(|&screen| plain[screen].0.len()).sum();
            let after = numbered
                .iter()
                .map(|it| HEADER_BYTES + it.len())
                .sum::<usize>()
                + set.len() * size_of::<Block>();
            if after < before {
                saved += before - after;
                for (screen, bytes) in members.into_iter().zip(numbered) {
                    packed[screen] = (bytes, Some(sets.len()));
                }
                sets.push(set);
            }
        }
        if saved <= DECODER_BYTES {
            (packed, sets) = (plain, Vec::new());
        }
        Screens {
            nametables,
            packed,
            sets,
        }
    }

    pub fn uses_blocks(&self) -> bool {
        !self.sets.is_empty()
    }

    pub fn label(&self, nametable: &[u8], pieces: &mut Pieces) -> String {
        let screen = self.nametables.get_index_of(nametable).expect("a scene's");
        let (bytes, set) = &self.packed[screen];
        let Some(set) = set.map(|set| &self.sets[set]) else {
            return pieces.bytes("screen", Segment::Screens, bytes.iter().copied());
        };
        let arrays = (0..size_of::<Block>()).flat_map(|byte| set.iter().map(move |it| it[byte]));
        let label = pieces.bytes("blocks", Segment::Screens, arrays);
        let mut text = Text::default();
        put!(
            text,
            "\t.byte BLOCK_SCREEN, <{label}, >{label}, {}",
            set.len() as u8
        );
        text.rows(".byte", bytes);
        pieces.code("screen", Segment::Screens, text)
    }
}

/// Each screen joins the group that has most of its blocks, if that is half of them and there is room.
fn group(screens: &[Vec<Block>]) -> Vec<(Vec<usize>, IndexSet<Block>)> {
    let mut groups: Vec<(Vec<usize>, IndexSet<Block>)> = Vec::new();
    for (screen, blocks) in screens.iter().enumerate() {
        let own: IndexSet<Block> = blocks.iter().copied().collect();
        let options = groups.iter().enumerate().filter_map(|(index, (_, set))| {
            let new = own.difference(set).count();
            (set.len() + new <= MOST_BLOCKS && 2 * new <= own.len() + 1).then_some((new, index))
        });
        let index = options.min().map_or(groups.len(), |(_, index)| index);
        groups.resize_with(groups.len().max(index + 1), Default::default);
        groups[index].0.push(screen);
        groups[index].1.extend(own);
    }
    groups
}
