//! Runs the stages that come before the layout, and keeps what later attempts can use again.

use crate::{
    board::Cartridge,
    bytecode::{Effect, Op},
    cast::Cast,
    images::{Frames, Sheets},
    ir::{Program, Role},
    layout,
    looks::Looks,
    lower,
    names::Names,
    native::{Native, Plan, Planner, Reach},
    options::Options,
    select::{self, Code},
    sound::Soundtrack,
    staged::Build,
};
use cartwright_art::game::Art;
use cartwright_script::{Error, Game};
use std::{
    cell::{OnceCell, RefCell},
    collections::BTreeSet,
};

/// Whether return addresses have room for a bank, and how much is native.
type PlanKey = (bool, Reach);

pub(super) struct Stager<'a> {
    pub game: &'a Game,
    pub options: &'a Options,
    frames: Frames,
    /// With no room for a bank in its return addresses.
    pub program: Program,
    plans: RefCell<Vec<(PlanKey, Plan)>>,
    /// Made for the first code that needs it. What is dropped as unreachable depends on what is native.
    sound: OnceCell<Soundtrack>,
}

impl<'a> Stager<'a> {
    pub fn new(game: &'a Game, options: &'a Options) -> Result<Stager<'a>, Error> {
        let frames = Frames::count(game)?;
        Ok(Stager {
            game,
            options,
            program: lower::lower(game, &frames, false)?,
            plans: RefCell::default(),
            sound: OnceCell::new(),
            frames,
        })
    }

    /// With no `reach`, all is bytecode. No kind is settled.
    pub fn stage(
        &self,
        cartridge: Cartridge,
        art: &Art,
        reach: Option<Reach>,
    ) -> Result<Build<'a>, Error> {
        let game = self.game;
        let has_returns = (self.program.units.iter()).any(|unit| unit.role == Role::Threaded);
        let far_calls = cartridge.has_far_scripts() && has_returns;
        let program = match far_calls {
            true => lower::lower(game, &self.frames, true)?,
            false => self.program.clone(),
        };
        let sheets = Sheets::new(game);
        let cast = Cast::new(game, &program, &sheets);
        let Native { program, routines } = match reach {
            Some(reach) => self.native(&program, (far_calls, reach), cartridge.is_banked()),
            None => Native {
                program,
                routines: Vec::new(),
            },
        };
        let code = select::select(&program, &routines, BTreeSet::new())?;
        let mut build = Build {
            is_cramped: false,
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
        Ok(build)
    }

    fn native(&self, program: &Program, key: PlanKey, is_banked: bool) -> Native {
        let planner = Planner::new(self.game, program, is_banked, self.options.fault);
        let mut plans = self.plans.borrow_mut();
        let index = plans.iter().position(|(other, _)| *other == key);
        let index = index.unwrap_or_else(|| {
            plans.push((key, planner.plan(key.1)));
            plans.len() - 1
        });
        let (_, plan) = &mut plans[index];
        planner.adapt(plan);
        plan.native.clone()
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
}
