//! Chooses a game's board, and the cheapest way of fitting the game on it.

use crate::{
    art,
    assemble::assemble,
    board::{self, BANK_BYTES, Banking, Board, CHR_BANK_BYTES, Cartridge},
    bytecode::{Effect, Op},
    cast::Cast,
    images::{Frames, Sheets},
    ir::Program,
    layout,
    link::Refusal,
    looks::Looks,
    lower,
    names::Names,
    native::{Effort, Native, Planner},
    options::Options,
    rom::Rom,
    select::{self, Code},
    settling::settled_kinds,
    sound::Soundtrack,
    staged::Build,
    worlds,
};
use cartwright_art::game::{Art, Chr};
use cartwright_script::{Error, Game, model::Optimize};
use std::{cell::OnceCell, collections::BTreeSet};

/// How much ROM to spend on speed. That gives way before a game is refused or changes its board.
#[derive(Clone, Copy, PartialEq)]
struct Spending {
    native: Option<Effort>,
    /// Whether to write the engine's loops out.
    unrolls: bool,
}

const LEAST: Spending = Spending {
    native: None,
    unrolls: false,
};
/// What to try for when the most does not fit and the least does.
const SHARES: [f64; 6] = [1.0, 0.7, 0.5, 0.3, 0.15, 0.05];

/// One way to build.
#[derive(Clone, Copy)]
struct Attempt {
    banking: Banking,
    /// Whether to keep the busiest kinds' bytecode in bank 0, so that their threads need no bank.
    settles: bool,
    spending: Spending,
}

/// What is known of a game on any board.
pub(crate) struct Fitter<'a> {
    game: &'a Game,
    options: &'a Options,
    frames: Frames,
    program: Program,
    /// Made for the first code that needs it. What is dropped as unreachable depends on what is native.
    sound: OnceCell<Soundtrack>,
}

impl<'a> Fitter<'a> {
    pub fn new(game: &'a Game, options: &'a Options) -> Result<Fitter<'a>, Error> {
        let frames = Frames::count(game)?;
        let program = lower::lower(game, &frames, false)?;
        worlds::check_drawing(game, &Cast::new(game, &program, &Sheets::new(game)))?;
        Ok(Fitter {
            game,
            options,
            program,
            sound: OnceCell::new(),
            frames,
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
            (Some(_), _) => return Ok(self.with_art(Board::Mmc3, &art, true)?),
            (None, CHR_BANK_BYTES) => Board::Nrom,
            (None, _) => Board::Cnrom,
        };
        match self.with_art(board, &art, false) {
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
            (self.program.uses.saves, "battery RAM for saved games"),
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
        self.with_art(board, &art, true)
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
        let cast = Cast::new(self.game, &self.program, &sheets);
        art::convert(&art::request(self.game, &sheets, &cast, chr, self.options))
    }

    /// `is_final` says that no other board will be tried.
    fn with_art(&self, board: Board, art: &Art, is_final: bool) -> Result<Rom, Refusal> {
        let spendings = self.spendings();
        let fitting = |spending| match self.with_spending(board, art, spending, false) {
            Err(Refusal::TooLarge(_)) => Ok(None),
            outcome => outcome.map(Some),
        };
        if let Some(rom) = fitting(spendings[0])? {
            return Ok(rom);
        }
        let mut best = self.with_spending(board, art, LEAST, is_final)?;
        let mut untried = &spendings[1..];
        while let Some(&spending) = untried.get(untried.len() / 2) {
            let (more, less) = untried.split_at(untried.len() / 2);
            match fitting(spending)? {
                Some(rom) => (best, untried) = (rom, more),
                None => untried = &less[1..],
            }
        }
        Ok(best)
    }

    /// From the most down to just over the least.
    fn spendings(&self) -> Vec<Spending> {
        let most = if self.options.all_native {
            Effort::Total
        } else {
            Effort::Full
        };
        let efforts = [most].into_iter().chain(SHARES.map(Effort::Share));
        let efforts = efforts
            .filter(|_| self.game.settings.optimize == Optimize::Speed)
            .map(Some);
        efforts
            .chain([None])
            .map(|native| Spending {
                native,
                unrolls: true,
            })
            .collect()
    }

    fn with_spending(
        &self,
        board: Board,
        art: &Art,
        spending: Spending,
        is_final: bool,
    ) -> Result<Rom, Refusal> {
        // Tiles are copied to CHR RAM through the window, so UNROM's engine must all be outside it.
        let is_flat = board != Board::Unrom && self.options.bank_bytes.is_none();
        let ways = [
            (Banking::Flat, false),
            (Banking::Near, false),
            (Banking::Far, true),
            (Banking::Far, false),
        ];
        let ways = match board {
            Board::Nrom | Board::Cnrom => &ways[..1],
            _ => &ways[usize::from(!is_flat)..],
        };
        let attempts = ways.iter().map(|&(banking, settles)| Attempt {
            banking,
            settles,
            spending,
        });
        let mut attempts = attempts.peekable();
        let mut refusal = None;
        while let Some(attempt) = attempts.next() {
            let is_last = is_final && attempts.peek().is_none();
            let build = self.stage(board, art, attempt)?;
            match assemble(&build, self.options, (spending.unrolls, is_last)) {
                Err(Refusal::TooLarge(error)) => refusal = Some(error),
                outcome => return outcome,
            }
        }
        Err(Refusal::TooLarge(refusal.expect("every board has a way")))
    }

    fn soundtrack_for(&self, code: &Code) -> Result<Soundtrack, Error> {
        if !code.needs(Effect::Sounds) {
            return Ok(Soundtrack::default());
        }
        let made = self.sound.get().cloned();
        let mut sound = made.map_or_else(|| Soundtrack::new(self.game), Ok)?;
        self.sound.get_or_init(|| sound.clone());
        sound.features.pauses = [Op::PauseMusic, Op::ResumeMusic]
            .iter()
            .any(|op| code.ops.contains(op));
        Ok(sound)
    }

    /// Runs the stages that come before the layout.
    fn stage(&self, board: Board, art: &Art, attempt: Attempt) -> Result<Build<'a>, Error> {
        let (game, banking) = (self.game, attempt.banking);
        let cartridge = Cartridge { board, banking };
        let program = match cartridge.has_far_scripts() {
            true => lower::lower(game, &self.frames, true)?,
            false => self.program.clone(),
        };
        let sheets = Sheets::new(game);
        let cast = Cast::new(game, &program, &sheets);
        let Native { program, routines } = match attempt.spending.native {
            Some(effort) => {
                Planner::new(game, &program, cartridge.is_banked(), self.options.fault).plan(effort)
            }
            None => Native {
                program,
                routines: Vec::new(),
            },
        };
        let code = select::select(&program, &routines, BTreeSet::new())?;
        let mut build = Build {
            is_cramped: attempt.spending.native != self.spendings()[0].native,
            game,
            cartridge,
            settled_kinds: BTreeSet::new(),
            names: Names::new(game),
            looks: Looks::new(game, &sheets, &cast, art)?,
            sound: self.soundtrack_for(&code)?,
            code,
            routines,
            art: art.clone(),
            program,
            sheets,
            cast,
        };
        // What the runtime needs of zero page depends on the instructions that are used.
        let spilled = layout::spilled_globals(&build)?;
        if !spilled.is_empty() {
            build.code = select::select(&build.program, &build.routines, spilled)?;
        }
        if cartridge.is_banked() {
            build.code.read_tables_from_afar();
        }
        if attempt.settles {
            let room = self.options.bank_bytes.unwrap_or(BANK_BYTES) / 2;
            build.settled_kinds = settled_kinds(&build, room);
        }
        Ok(build)
    }
}
