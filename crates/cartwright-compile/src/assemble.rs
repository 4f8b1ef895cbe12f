//! Places a staged game in its cartridge's banks, and links it.

use crate::{
    art,
    banks::{Chunk, Chunks, Config, Entry, Ledger, Mentions, Placement, Placer, Sizes, Sources},
    board::{BANK_BYTES, Banking, FLAT_BYTES},
    bytecode::{Bytecode, Effect, Instr, Line, Opcodes, bank_of},
    colors::Color,
    describe,
    emit::Emitter,
    layout::Layout,
    link::{self, Refusal},
    options::Options,
    rom::{DebugInfo, Rom},
    staged::Build,
};
use cartwright_script::Error;
use std::sync::Arc;

type Files = Vec<(String, String)>;

struct Assembly<'a> {
    build: &'a Build<'a>,
    emitter: &'a Emitter<'a>,
    config: Config,
    /// All but the files that depend on the placement.
    files: Files,
    chunks: Chunks,
    chr: Vec<u8>,
    scripts: Vec<&'a [Line]>,
}

#[derive(Clone, Copy)]
pub(crate) struct Attempt {
    /// Whether to write the engine's loops out.
    pub unrolls: bool,
    /// A refusal will be shown, which makes it worth explaining.
    pub is_last: bool,
}

pub(crate) fn assemble(build: &Build, options: &Options, attempt: Attempt) -> Result<Rom, Refusal> {
    let Attempt { unrolls, is_last } = attempt;
    let cartridge = build.cartridge;
    // Banks take some RAM and native code moves some, so a game may still fit without them.
    let layout = Layout::new(build).map_err(|error| {
        match cartridge.is_banked() || !build.routines.is_empty() {
            true => Refusal::TooLarge(error),
            false => Refusal::Other(error),
        }
    })?;
    let short_opcodes = options.short_opcodes.unwrap_or(Opcodes::MOST_SHORT);
    let mut emitter = Emitter::new(build, &layout, short_opcodes)?;
    emitter.unrolls = unrolls;
    let (files, chunks) = emitter.sources();
    let chr = emitter.chr();
    let assembly = Assembly {
        build,
        emitter: &emitter,
        config: Config {
            cartridge,
            has_sound: build.code.needs(Effect::Sounds),
            sample_bytes: build.sound.samples.len(),
            chr_bytes: chr.len(),
        },
        files: [runtime_sources(options)?, files].concat(),
        chunks: Chunks::new(chunks),
        chr,
        scripts: build.code.scripts.iter().map(|it| &it.lines[..]).collect(),
    };
    let (placement, bytecode) = match cartridge.banking {
        Banking::Flat => assembly.flat(is_last)?,
        Banking::Near | Banking::Far => assembly.banked(options, is_last)?,
    };

    let mut sources = assembly.placed(&placement, &bytecode);
    sources.push((
        "game.cfg".to_owned(),
        assembly.config.text(placement.banks.len()),
    ));
    let linked = match link::link(&sources, &assembly.chr) {
        Err(Refusal::TooLarge(error)) if is_last => {
            let refusal = assembly.refusal(&placement, &bytecode, &assembly.measure()?);
            return Err(Refusal::TooLarge(refusal.unwrap_or(error)));
        }
        other => other?,
    };
    let sizes = Sizes::linked(&assembly.chunks, &placement, &linked.symbols);
    let budget = assembly.with_ledger(&placement, &bytecode, &sizes, |ledger| {
        describe::budget(build, &layout, ledger)
    });
    let mut debug = DebugInfo {
        dbg: linked.dbg,
        symbols: linked.symbols,
        sources,
        ram: describe::ram_blocks(build, &layout),
        scripts: emitter.listing(&bytecode),
        pools: describe::pools(build, &layout, &emitter),
        native: Vec::new(),
        is_cramped: build.is_cramped,
    };
    let symbols = debug
        .symbols
        .symbols()
        .iter()
        .filter(|it| it.name.contains("native_"));
    let labels =
        symbols.filter_map(|it| Some((&*it.name, (it.value as u16, debug.offset_of(it)?))));
    debug.native = emitter.native_listing(&labels.collect(), placement.banks.len());
    Ok(Rom {
        bytes: linked.bytes,
        budget,
        inputs: [
            art::inputs(build.game, &build.sheets),
            build.sound.inputs.clone(),
        ]
        .concat(),
        warnings: [
            art::warnings(build.game, &build.art),
            build.sound.warnings().collect(),
        ]
        .concat(),
        colors: build.art.colours.iter().map(Color::new).collect(),
        state_map: Arc::new(describe::state_map(build, &layout)),
        debug: Arc::new(debug),
    })
}

/// For an attempt that another will follow.
fn no_room() -> Refusal {
    Refusal::TooLarge(Error::new("the game needs more banks"))
}

impl<'a> Assembly<'a> {
    fn mentions(&self, instr: &Instr) -> Mentions {
        self.chunks.mentioned_in(&self.emitter.symbols_of(instr))
    }

    fn flat(&self, is_last: bool) -> Result<(Placement, Bytecode<'a>), Refusal> {
        let placement = Placement::flat(&self.chunks);
        let bytecode = Bytecode::flat(&self.emitter.opcodes, &self.scripts);
        let known = self.chunks.all.iter().map(Chunk::least_size);
        if bytecode.len + known.sum::<usize>() <= FLAT_BYTES {
            return Ok((placement, bytecode));
        }
        let refusal = is_last.then(|| self.measure()).transpose()?;
        let refusal = refusal.and_then(|sizes| self.refusal(&placement, &bytecode, &sizes));
        Err(refusal.map_or_else(no_room, Refusal::TooLarge))
    }

    /// Whether all the bytecode, and the code that must lie beside it, may fit bank 0.
    fn may_be_near(&self, from_bytecode: &Mentions, bank_bytes: usize) -> bool {
        // The fixed bank seldom has room for more than this of it.
        let spare = BANK_BYTES / 4;
        let beside = (self.chunks).closure(from_bytecode.near.iter().copied(), false);
        let sizes = beside.iter().map(|&it| self.chunks.all[it].least_size());
        self.build.routines.is_empty()
            || self.build.code.bytes() + sizes.sum::<usize>() <= bank_bytes + spare
    }

    /// Whether some kind's loop is too large for any bank.
    fn has_oversized_loop(&self) -> bool {
        let mut loops = (self.chunks.all.iter()).filter(|it| matches!(it.entry, Entry::Jump(_)));
        loops.any(|it| it.least_size() > BANK_BYTES)
    }

    fn banked(
        &self,
        options: &Options,
        is_last: bool,
    ) -> Result<(Placement, Bytecode<'a>), Refusal> {
        let (build, far) = (self.build, self.config.cartridge.has_far_scripts());
        let bank_bytes = options.bank_bytes.unwrap_or(BANK_BYTES);
        let instrs = self
            .scripts
            .iter()
            .copied()
            .flatten()
            .filter_map(Line::instr);
        let mut from_bytecode = Mentions::default();
        for Mentions { near, far } in instrs.map(|instr| self.mentions(instr)) {
            from_bytecode.near.extend(near);
            from_bytecode.far.extend(far);
        }
        // Measuring takes the assembler, so it is spared where the answer is plain.
        let is_hopeless =
            self.has_oversized_loop() || !(far || self.may_be_near(&from_bytecode, bank_bytes));
        if is_hopeless && !is_last {
            return Err(no_room());
        }
        let sizes = self.measure()?;
        let fixed_text = self.files.iter().filter(|(name, _)| name != "game/ram.s");
        let fixed_text: Vec<&str> = fixed_text.map(|(_, text)| text.as_str()).collect();
        let taken = self.config.overhead() + sizes.fixed.values().sum::<usize>();
        let mentions_of = |instr: &Instr| self.mentions(instr);
        let mut placer = Placer::new(
            (&self.chunks, &sizes.chunks),
            &mentions_of,
            [
                &self.chunks.mentioned_in(&fixed_text.concat()),
                &from_bytecode,
            ],
            (BANK_BYTES as isize - taken as isize, bank_bytes),
        );
        let is_settled = |&unit: &usize| {
            let kind = build.program.units[unit].kind();
            !far || kind.is_some_and(|kind| build.settled_kinds.contains(&kind))
        };
        let mut order = Vec::from_iter(0..self.scripts.len());
        order.sort_by_key(|unit| !is_settled(unit));
        let opcodes = &self.emitter.opcodes;
        let bytecode = Bytecode::banked(opcodes, &self.scripts, &order, far, &mut placer);
        if (bytecode.placed.iter()).any(|it| bank_of(it.address) > 0 && is_settled(&it.script)) {
            return Err(no_room());
        }
        let placement = placer.finish();
        match self.refusal(&placement, &bytecode, &sizes) {
            Some(error) => Err(Refusal::TooLarge(error)),
            None => Ok((placement, bytecode)),
        }
    }

    fn measure(&self) -> Result<Sizes, Error> {
        let mut sources = Sources::unplaced(&self.chunks, self.config.cartridge);
        self.locate(&mut sources, 0, None);
        let root = Sizes::measuring_source(&self.chunks);
        let warnings = link::warnings(&self.with(sources), &self.chr, &root)?;
        Ok(Sizes::measured(&self.chunks, &warnings))
    }

    fn placed(&self, placement: &Placement, bytecode: &Bytecode) -> Files {
        let texts = self.emitter.bytecode(bytecode);
        let mut sources = Sources::new(&self.chunks, placement, self.config.cartridge, &texts);
        self.locate(&mut sources, placement.banks.len(), Some(bytecode));
        self.with(sources)
    }

    /// Defines what other text needs to know of the bytecode's addresses and of the ROM's size.
    fn locate(&self, sources: &mut Sources, switched: usize, bytecode: Option<&Bytecode>) {
        sources.constant("PRG_BANKS", self.config.prg_banks(switched));
        for (scene, unit) in self.build.program.setups.iter().enumerate() {
            let (label, start) = (
                format!("setup_{scene}"),
                bytecode.map_or(0, |it| it.starts[unit.0]),
            );
            sources.constant(&label, start & 0xFFFF);
            sources.bank(&label, Some(bank_of(start)));
        }
        for (unit, script) in self.build.code.scripts.iter().enumerate() {
            for doorway in &script.doorways {
                let address = bytecode.map_or(0, |it| it.labels[&(unit, doorway.label.0)]);
                sources.constant(&Emitter::doorway(doorway.routine, doorway.exit), address);
            }
        }
    }

    fn with(&self, sources: Sources) -> Files {
        (self.files.iter().cloned().chain(sources.into_files())).collect()
    }

    fn refusal(&self, placement: &Placement, bytecode: &Bytecode, sizes: &Sizes) -> Option<Error> {
        self.with_ledger(placement, bytecode, sizes, |ledger| ledger.refusal())
    }

    fn with_ledger<T>(
        &self,
        placement: &Placement,
        bytecode: &Bytecode,
        sizes: &Sizes,
        read: impl FnOnce(&Ledger) -> T,
    ) -> T {
        read(&Ledger {
            build: self.build,
            config: &self.config,
            chunks: &self.chunks,
            sizes,
            placement,
            bytecode,
            mentions_of: &|instr| self.mentions(instr),
        })
    }
}

fn runtime_sources(options: &Options) -> Result<Files, Error> {
    let all = cartwright_runtime::SOURCES
        .iter()
        .chain(cartwright_runtime::sound::SOURCES);
    let mut sources: Vec<_> = all
        .map(|&(name, text)| (name.to_owned(), text.to_owned()))
        .collect();
    if let Some((old, new)) = &options.patch {
        let found = sources.iter_mut().find(|(_, text)| text.contains(old));
        let (_, text) =
            found.ok_or_else(|| Error::new(format!("the runtime has no `{old}` to patch")))?;
        *text = text.replacen(old, new, 1);
    }
    Ok(sources)
}
