//! Decides which bank everything goes in. `docs/boards.md` describes the result.

mod chunk;
mod config;
mod files;
mod ledger;
mod placement;
mod sizes;

pub(crate) use chunk::{BANK_PREFIX, Chunk, Chunks, Entry, Heat, Mentions, Segment, gate};
pub(crate) use config::Config;
pub(crate) use files::Sources;
pub(crate) use ledger::Ledger;
pub(crate) use placement::{Placement, Placer};
pub(crate) use sizes::Sizes;
