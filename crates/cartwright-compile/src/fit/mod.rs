//! Chooses a game's board. `search` finds the fastest way of fitting the game on it.

mod search;
mod settling;
mod stager;

use crate::{
    art,
    board::{self, Board, CHR_BANK_BYTES},
    cast::Cast,
    images::Sheets,
    link::Refusal,
    options::Options,
    rom::Rom,
    worlds,
};
use cartwright_art::game::{Art, Chr};
use cartwright_script::{Error, Game};
use search::Search;
use stager::Stager;

/// What is known of a game on any board.
pub(crate) struct Fitter<'a> {
    game: &'a Game,
    options: &'a Options,
    stager: Stager<'a>,
}

impl<'a> Fitter<'a> {
    pub fn new(game: &'a Game, options: &'a Options) -> Result<Fitter<'a>, Error> {
        let stager = Stager::new(game, options)?;
        worlds::check_drawing(game, &Cast::new(game, &stager.program, &Sheets::new(game)))?;
        Ok(Fitter {
            game,
            options,
            stager,
        })
    }

    pub fn build(&self) -> Result<Rom, Error> {
        match self.game.settings.board {
            Some(board) => self.on(board).map_err(|error| self.advise(board, error)),
            None if self.needs_mmc3().is_some() => Ok(self.on(Board::Mmc3)?),
            None => self.on_first_that_fits(),
        }
    }

    fn on_first_that_fits(&self) -> Result<Rom, Error> {
        let art = self.art(Chr::BanksOrPages)?;
        let board = match (&art.scenes[0].pages, art.chr.len()) {
            (Some(_), _) => return Ok(self.fill(Board::Mmc3, &art, true)?),
            (None, CHR_BANK_BYTES) => Board::Nrom,
            (None, _) => Board::Cnrom,
        };
        match self.fill(board, &art, false) {
            Err(Refusal::TooLarge(_)) => self.on(Board::Mmc3).map_err(|refusal| {
                Error::from(refusal).note("this is on MMC3, as the game is over 32 KB")
            }),
            other => Ok(other?),
        }
    }

    /// What the game does that only MMC3 can.
    fn needs_mmc3(&self) -> Option<&'static str> {
        let animates = (self.game.scenes.iter()).any(|scene| !scene.animations.is_empty());
        [
            (
                self.stager.program.uses.saves,
                "battery RAM for saved games",
            ),
            (
                worlds::has_status_bar(self.game),
                "interrupt for a status bar",
            ),
            (animates, "way to animate background tiles"),
        ]
        .into_iter()
        .find_map(|(needed, what)| needed.then_some(what))
    }

    fn on(&self, board: Board) -> Result<Rom, Refusal> {
        let name = board::capacity(board).name;
        if let Some(what) = self.needs_mmc3().filter(|_| board != Board::Mmc3) {
            return Err(Refusal::TooLarge(Error::new(format!(
                "{name} has no {what}"
            ))));
        }
        let chr = match board {
            Board::Nrom | Board::Cnrom => Chr::Banks,
            Board::Unrom => Chr::Copied,
            _ => Chr::Pages,
        };
        let art = self.art(chr).map_err(Refusal::TooLarge)?;
        if board == Board::Nrom && art.chr.len() > CHR_BANK_BYTES {
            let mut error = Error::new("the art does not fit the one CHR bank of NROM");
            for (scene, art) in self.game.scenes.iter().zip(&art.scenes) {
                let (background, sprites) = (art.background_tiles, art.sprite_tiles);
                error = error.note(format!(
                    "{background:>3} background + {sprites:>3} sprite tiles  `{}`",
                    scene.name
                ));
            }
            return Err(Refusal::TooLarge(error));
        }
        self.fill(board, &art, true)
    }

    /// Names the boards that can do what `board` cannot.
    fn advise(&self, board: Board, refusal: Refusal) -> Error {
        let Refusal::TooLarge(error) = refusal else {
            return refusal.into();
        };
        let others = [Board::Cnrom, Board::Unrom, Board::Mmc3].into_iter();
        let fitting = others.filter(|&other| other != board && self.on(other).is_ok());
        let names: Vec<&str> = fitting.map(|board| board::capacity(board).name).collect();
        match names[..] {
            [] => error,
            _ => error.note(format!(
                "the game fits {}: change its `board` setting, or leave that out",
                names.join(" or ")
            )),
        }
    }

    fn art(&self, chr: Chr) -> Result<Art, Error> {
        let sheets = Sheets::new(self.game);
        let cast = Cast::new(self.game, &self.stager.program, &sheets);
        art::convert(&art::request(self.game, &sheets, &cast, chr, self.options))
    }

    /// `is_final` says that no other board will be tried.
    fn fill(&self, board: Board, art: &Art, is_final: bool) -> Result<Rom, Refusal> {
        Search::new(&self.stager, board, art).best(is_final)
    }
}
