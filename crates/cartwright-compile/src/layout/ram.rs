//! Gives every block its address.
//!
//! Zero page comes first, then the stack at the bottom of page 1, work RAM, and the shadow OAM.

use super::{
    arena::Arena,
    blocks::{Block, Zone},
};
use std::{cmp::Reverse, ops::Range};

pub(crate) const PAGE: usize = 256;
pub(crate) const OAM: usize = 0x700;
pub(crate) const RAM_BYTES: usize = 2048;

impl Block {
    /// The columns whose indexed reads would cross a page, and so take a cycle more.
    fn crossings(&self, address: usize) -> usize {
        let columns = (address..address + self.len).step_by(self.stride.max(1));
        columns
            .filter(|&column| (column - self.bias) / PAGE != (column + self.stride - 1) / PAGE)
            .count()
    }

    fn zero_page(&self) -> Range<usize> {
        match self.zone {
            Zone::ZeroPage => 0..usize::MAX,
            Zone::Hot | Zone::Anywhere => self.bias.max(1)..PAGE,
            Zone::Absolute => PAGE..PAGE,
        }
    }
}

/// Returns how many bytes too many there are. The zero-page blocks must fit zero page.
pub(super) fn place(blocks: &mut [Block], stack: usize) -> usize {
    blocks.sort_by_key(|block| match block.zone {
        Zone::ZeroPage | Zone::Hot => (block.zone, Reverse(0)),
        _ => (Zone::Anywhere, Reverse(block.len)),
    });
    let (mut addresses, mut excess) = arrange(blocks, PAGE + stack, true);
    if excess > 0 {
        blocks.sort_by_key(|block| {
            Reverse(if block.zone == Zone::ZeroPage {
                usize::MAX
            } else {
                block.len
            })
        });
        (addresses, excess) = arrange(blocks, PAGE + stack, false);
    }
    for (block, address) in blocks.iter_mut().zip(addresses) {
        block.address = address;
    }
    blocks.sort_by_key(|block| block.address);
    excess
}

/// Places the blocks in order: for speed, or else as tightly as they go.
fn arrange(blocks: &[Block], work: usize, for_speed: bool) -> (Vec<usize>, usize) {
    let mut arena = Arena::default();
    let mut addresses = Vec::new();
    for block in blocks {
        let gaps = |within| arena.gaps(within, block.len, &block.scenes);
        let low = gaps(block.zero_page()).first().map(|gap| gap.start);
        let starts = |gap: Range<usize>| {
            let aligned = (PAGE..OAM).step_by(PAGE).map(|page| page + block.bias);
            [gap.start].into_iter().chain(
                aligned.filter(move |start| gap.contains(start) && start + block.len <= gap.end),
            )
        };
        let fast = || {
            gaps(work..OAM)
                .into_iter()
                .flat_map(starts)
                .min_by_key(|&start| block.crossings(start))
        };
        let address = (low.or_else(|| for_speed.then(fast).flatten()))
            .unwrap_or_else(|| gaps(work..usize::MAX)[0].start);
        addresses.push(arena.take(address, block.len, &block.scenes));
    }
    (addresses, arena.end().max(work).saturating_sub(OAM))
}
