//! Finds the fastest code, and the cheapest banking, with which a game fits one board.

use super::{settling::settled_kinds, stager::Stager};
use crate::{
    assemble::{Attempt, assemble},
    board::{BANK_BYTES, Banking, Board, Cartridge},
    link::Refusal,
    native::Reach,
    rom::Rom,
    staged::Build,
};
use cartwright_art::game::Art;
use cartwright_script::model::Optimize;

/// How much ROM to spend on speed. That gives way before a game is refused or changes its board.
#[derive(Clone, Copy, PartialEq)]
struct Spending {
    native: Option<Reach>,
    /// Whether to write the engine's loops out.
    unrolls: bool,
}

const LEAST: Spending = Spending {
    native: None,
    unrolls: false,
};
/// What to try for when the most does not fit and the least does.
const SHARES: [f64; 6] = [1.0, 0.7, 0.5, 0.3, 0.15, 0.05];

pub(super) struct Search<'s, 'a> {
    stager: &'s Stager<'a>,
    board: Board,
    art: &'s Art,
    most: Spending,
    /// What the smallest code needs, once that is known.
    least_banking: Banking,
}

/// Turns a want of room into `None`.
fn if_it_fits<T>(outcome: Result<T, Refusal>) -> Result<Option<T>, Refusal> {
    match outcome {
        Err(Refusal::TooLarge(_)) => Ok(None),
        outcome => outcome.map(Some),
    }
}

impl<'s, 'a> Search<'s, 'a> {
    pub fn new(stager: &'s Stager<'a>, board: Board, art: &'s Art) -> Self {
        let most = match stager.options.all_native {
            true => Reach::TOTAL,
            false => Reach::FULL,
        };
        // Tiles are copied to CHR RAM through the window, so UNROM's engine must all be outside it.
        let needs_banks =
            board == Board::Unrom || (board == Board::Mmc3 && stager.options.bank_bytes.is_some());
        Search {
            stager,
            board,
            art,
            most: Spending {
                native: (stager.game.settings.optimize == Optimize::Speed).then_some(most),
                unrolls: true,
            },
            least_banking: if needs_banks {
                Banking::Near
            } else {
                Banking::Flat
            },
        }
    }

    /// `is_final` says that no other board will be tried.
    pub fn best(mut self, is_final: bool) -> Result<Rom, Refusal> {
        if let Some((rom, _)) = if_it_fits(self.with(self.most, false))? {
            return Ok(rom);
        }
        let (mut best, least_banking) = self.with(LEAST, is_final)?;
        self.least_banking = least_banking;
        let spendings = self.between();
        // Several shares may come to the same code.
        let (mut fitted, mut refused) = (LEAST, self.most);
        let mut untried = &spendings[..];
        while let Some(&spending) = untried.get(untried.len() / 2) {
            let (more, less) = untried.split_at(untried.len() / 2);
            if spending != fitted && spending != refused {
                match if_it_fits(self.with(spending, false))? {
                    Some((rom, _)) => (best, fitted) = (rom, spending),
                    None => refused = spending,
                }
            }
            untried = if spending == fitted { more } else { &less[1..] };
        }
        Ok(best)
    }

    /// From just under the most down to just over the least.
    fn between(&self) -> Vec<Spending> {
        if self.most.native.is_none() {
            return Vec::new();
        }
        let reaches = Reach::of_shares(self.stager.game, &self.stager.program, &SHARES);
        let natives = reaches.into_iter().map(Some).chain([None]);
        let unrolled = |native| Spending {
            native,
            unrolls: true,
        };
        natives.map(unrolled).collect()
    }

    /// Tries each way of banking, the cheapest first. `is_final` says that a refusal will be shown.
    fn with(&self, spending: Spending, is_final: bool) -> Result<(Rom, Banking), Refusal> {
        let link = |build: &Build, is_last| {
            let unrolls = spending.unrolls;
            let rom = assemble(build, self.stager.options, Attempt { unrolls, is_last })?;
            Ok((rom, build.cartridge.banking))
        };
        if matches!(self.board, Board::Nrom | Board::Cnrom) {
            return link(&self.stage(Banking::Flat, spending)?, is_final);
        }
        // The bytecode is as long whatever the banking, so any build shows if one bank cannot hold it.
        let bank_bytes = self.stager.options.bank_bytes.unwrap_or(BANK_BYTES);
        let mut build = self.stage(self.least_banking, spending)?;
        let may_be_near = build.code.bytes() <= bank_bytes;
        if self.least_banking == Banking::Flat
            && let Some(found) = if_it_fits(link(&build, false))?
        {
            return Ok(found);
        }
        if may_be_near {
            let other = (self.least_banking != Banking::Near)
                .then(|| self.stage(Banking::Near, spending))
                .transpose()?;
            if let Some(found) = if_it_fits(link(other.as_ref().unwrap_or(&build), false))? {
                return Ok(found);
            }
        }
        if self.least_banking != Banking::Far {
            build = self.stage(Banking::Far, spending)?;
        }
        build.settled_kinds = settled_kinds(&build, bank_bytes / 2);
        if !build.settled_kinds.is_empty()
            && let Some(found) = if_it_fits(link(&build, false))?
        {
            return Ok(found);
        }
        build.settled_kinds.clear();
        link(&build, is_final)
    }

    fn stage(&self, banking: Banking, spending: Spending) -> Result<Build<'a>, Refusal> {
        let board = self.board;
        let mut build =
            (self.stager).stage(Cartridge { board, banking }, self.art, spending.native)?;
        build.is_cramped = spending.native != self.most.native;
        Ok(build)
    }
}
