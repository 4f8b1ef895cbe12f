//! The embedded emulator, driven a tick at a time under the hardware checker.

mod checker;
mod decode;
mod machine;
mod mapper;
mod options;
mod sprites;

use std::sync::Arc;

use cartwright_compile::{Reader, Rom};
use cartwright_script::{Buttons, Snapshot, Status};

use crate::cartridge::Protocol;
use crate::{Error, Input, Picture, Result};
use machine::{Hook, Machine};
pub use options::{Options, Region};
pub use sprites::Sprite;

/// A tick that takes more video frames than this has hung. The slowest fade takes fewer.
pub(crate) const PATIENCE: u64 = 1200;
const SPRITES_PER_LINE: u8 = 8;

/// A write to one of the sound registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ApuWrite {
    /// Video frames since power-on.
    pub video_frame: u64,
    pub address: u16,
    pub value: u8,
}

/// An instruction that has just run, as a profiler sees it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Instruction<'a> {
    pub pc: u16,
    pub opcode: u8,
    /// The index registers and the scanline when it began.
    pub x: u8,
    pub y: u8,
    pub scanline: u16,
    /// With any sprite DMA before it and the 7 of any interrupt after it.
    pub cycles: u32,
    /// Whether the CPU is known to be in a wait loop.
    pub idle: bool,
    /// Whether an interrupt handler runs next.
    pub interrupted: bool,
    /// The address that it read its operand from, or else stored to.
    pub address: Option<u16>,
    pub ram: &'a [u8],
    /// The cartridge's battery RAM; empty if it has none.
    pub battery: &'a [u8],
    /// Where `pc` is in a built game's PRG ROM, which tells its banks apart.
    #[doc(hidden)]
    pub rom_offset: Option<u32>,
}

/// What the last tick cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cost {
    /// CPU cycles outside wait loops, NMI and sprite DMA included.
    pub busy_cycles: u32,
    pub video_frames: u32,
    /// Video frames by which it overran. Loading a scene is not lag.
    pub lag_frames: u32,
    /// Whether it loaded a scene.
    pub loaded: bool,
}

/// What a console knows of a built game.
#[derive(Clone)]
struct Running {
    rom: Rom,
    protocol: Protocol,
    reader: Reader,
    snapshot: Snapshot,
    /// Ticks completed since power-on or reset.
    ticks: u64,
}

/// A NES with a ROM in it. A built game advances by its own ticks, however many video frames
/// they take; for a plain ROM a tick is one video frame.
///
/// A failed [`Check`](crate::Check) or a hang is an error from whichever call was running the ROM.
#[derive(Clone)]
pub struct Console {
    machine: Machine,
    /// What it was powered on with.
    cartridge: (Arc<[u8]>, Options, Option<Protocol>),
    game: Option<Running>,
    cost: Cost,
    /// Whether a plain ROM has had a frame to draw in.
    started: bool,
}

impl Console {
    /// Samples per second in [`Console::audio`].
    pub const SAMPLE_RATE: u32 = 48_000;

    /// Powers on a built game and runs it to tick 0, where its first scene is in place.
    pub fn boot(rom: &Rom) -> Result<Console> {
        Console::boot_with(rom, &Options::default())
    }

    pub fn boot_with(rom: &Rom, options: &Options) -> Result<Console> {
        let protocol = Protocol::of(rom)?;
        let (reader, snapshot) = (rom.reader(), Snapshot::default());
        let mut console = Console {
            game: Some(Running {
                rom: rom.clone(),
                protocol,
                reader,
                snapshot,
                ticks: 0,
            }),
            ..Console::by_frames(rom.bytes(), options, Some(protocol))?
        };
        console.start_game()?;
        Ok(console)
    }

    /// Powers on any `.nes` file.
    pub fn boot_plain(bytes: &[u8], options: &Options) -> Result<Console> {
        Console::by_frames(bytes, options, None)
    }

    /// Powers on a built game that advances by video frames, as a plain ROM does, and draws none.
    pub(crate) fn boot_frames(rom: &Rom, options: &Options) -> Result<Console> {
        Console::by_frames(rom.bytes(), options, Some(Protocol::of(rom)?))
    }

    fn by_frames(bytes: &[u8], options: &Options, protocol: Option<Protocol>) -> Result<Console> {
        Ok(Console {
            machine: Machine::new(bytes, options, protocol)?,
            cartridge: (bytes.into(), options.clone(), protocol),
            game: None,
            cost: Cost::default(),
            started: false,
        })
    }

    /// Runs a built game's next tick with these pads held, and returns its state. Once the game
    /// has [stopped](Console::stopped), a video frame passes and the state stays as it was.
    pub fn tick(&mut self, pads: [Buttons; 2]) -> Result<Snapshot> {
        self.step(pads)?;
        let plain = || Error::Invalid("a plain ROM has no named state; use `step`".into());
        self.snapshot().cloned().ok_or_else(plain)
    }

    /// Runs one tick of any ROM.
    pub fn step(&mut self, pads: [Buttons; 2]) -> Result<()> {
        self.advance(pads, &mut None)
    }

    /// As [`Console::step`], calling `hook` after every instruction.
    pub fn step_with(
        &mut self,
        pads: [Buttons; 2],
        mut hook: impl FnMut(&Instruction),
    ) -> Result<()> {
        self.advance(pads, &mut Some(&mut hook))
    }

    /// As [`Console::step`], and returns a copy of the console as it stood after each instruction
    /// that `forks` picked, for a test to reset there.
    #[doc(hidden)]
    pub fn step_forking(
        &mut self,
        pads: [Buttons; 2],
        mut forks: impl FnMut(&Instruction) -> bool,
    ) -> Result<Vec<Console>> {
        let (mut ahead, mut picked) = (self.clone(), Vec::new());
        self.step_with(pads, |instruction| picked.push(forks(instruction)))?;
        ahead.machine.set_pads(pads);
        let mut copies = Vec::new();
        let needed = picked.iter().rposition(|&it| it).map_or(0, |last| last + 1);
        for &is_picked in &picked[..needed] {
            ahead.machine.step(&mut None)?;
            copies.extend(is_picked.then(|| ahead.clone()));
        }
        Ok(copies)
    }

    /// Runs one tick of a recording, after its reset or power cycle if it has one.
    pub fn play(&mut self, input: Input) -> Result<()> {
        self.restart_for(input)?;
        self.step(input.pads)
    }

    /// Does the reset or the power cycle that comes before a recording's tick, if there is one.
    #[doc(hidden)]
    pub fn restart_for(&mut self, input: Input) -> Result<()> {
        match (input.power, input.reset) {
            (true, _) => self.power_cycle(),
            (false, true) => self.reset(),
            (false, false) => Ok(()),
        }
    }

    /// Switches the power off and on, which keeps only the battery RAM. A built game runs to tick 0.
    pub fn power_cycle(&mut self) -> Result<()> {
        let (bytes, options, protocol) = &self.cartridge;
        let options = (self.battery().into_iter()).fold(options.clone(), Options::battery);
        let mut machine = Machine::new(bytes, &options, *protocol)?;
        machine.succeed(&mut self.machine);
        self.machine = machine;
        self.start_game()
    }

    /// The cartridge's battery RAM, as a `.sav` file holds it.
    pub fn battery(&self) -> Option<&[u8]> {
        self.machine.battery()
    }

    /// Presses the reset button. A built game runs to tick 0 again.
    pub fn reset(&mut self) -> Result<()> {
        self.machine.reset();
        self.start_game()
    }

    /// A built game's state after the last tick.
    pub fn snapshot(&self) -> Option<&Snapshot> {
        self.game.as_ref().map(|game| &game.snapshot)
    }

    /// Whether a built game is over and will never tick again.
    pub fn stopped(&self) -> bool {
        let Some(game) = self
            .game
            .as_ref()
            .filter(|game| game.snapshot.status != Status::Playing)
        else {
            return false;
        };
        let next = run_tick(&mut self.machine.clone(), &game.protocol, &mut None);
        matches!(next, Ok((Outcome::Halted, _)))
    }

    /// The last tick, fully drawn. A built game shows a tick one video frame after running it, so
    /// this plays that frame on a copy of the console.
    pub fn picture(&self) -> Result<Picture> {
        match (&self.game, self.started) {
            (Some(_), _) => Ok(self.shown()?.picture()),
            (None, true) => Ok(self.machine.picture()),
            (None, false) => Ok(Picture::black()),
        }
    }

    /// A copy of the console that has just drawn the last tick.
    fn shown(&self) -> Result<Machine> {
        let mut ahead = self.machine.clone();
        let Some(game) = &self.game else {
            return Ok(ahead);
        };
        // A tick that ran ahead is drawn if no other may follow it.
        if let Some(fast_forward) = game.protocol.fast_forward {
            ahead.deck.wram_mut()[fast_forward.ticks_a_picture] = 1;
        }
        // RAM starts out saying that tick 0 is shown, so that one waits for a real upload.
        let uploaded = |ahead: &Machine| {
            ahead.ram()[game.protocol.shown] == game.ticks as u8
                && (game.ticks > 0 || ahead.interrupts > self.machine.interrupts)
        };
        let last_line = ahead.deck.bus().ppu.prerender_scanline;
        while ahead.scanline() != last_line || !uploaded(&ahead) {
            ahead.step(&mut None)?;
            if ahead.video_frames - self.machine.video_frames > ahead.patience {
                return Err(hang("showed no picture", &ahead));
            }
        }
        ahead.skips_idle = false;
        ahead.deck.bus_mut().ppu.skip_rendering = false;
        ahead.finish_frame(&mut None)?;
        Ok(ahead)
    }

    /// The console's 2 KB.
    pub fn ram(&self) -> &[u8] {
        self.machine.ram()
    }

    /// The 64 sprites of the last tick's picture: y, tile, flags and x for each.
    pub fn oam(&self) -> &[u8] {
        match &self.game {
            Some(game) => &self.ram()[game.protocol.oam..][..256],
            None => self.machine.deck.bus().ppu.oamdata.as_slice(),
        }
    }

    /// How many sprites want to be on each scanline of the last tick's picture.
    pub fn sprites_per_line(&self) -> [u8; Picture::HEIGHT] {
        self.place_sprites().0
    }

    /// The sprites, by their place in [`Console::oam`], that lose a line to the limit of 8.
    pub fn hidden_sprites(&self) -> Vec<usize> {
        self.place_sprites().1
    }

    pub fn cost(&self) -> Cost {
        self.cost
    }

    /// The writes to the sound registers during the last tick.
    pub fn apu_writes(&self) -> &[ApuWrite] {
        &self.machine.apu_writes
    }

    /// The mono samples of the last tick, if [`Options::audio`] asked for them.
    pub fn audio(&self) -> &[f32] {
        self.machine.deck.audio_samples()
    }

    /// Video frames since power-on.
    pub fn video_frames(&self) -> u64 {
        self.machine.video_frames
    }

    pub fn region(&self) -> Region {
        self.machine.region
    }

    /// The most bytes that the stack has held.
    pub fn stack_peak(&self) -> usize {
        let top = self
            .game
            .as_ref()
            .map_or(0x1FF, |game| game.protocol.stack.1);
        (top + 1)
            .saturating_sub(self.machine.checker.lowest_push)
            .into()
    }

    fn start_game(&mut self) -> Result<()> {
        if let Some(game) = &mut self.game {
            (_, self.cost) = run_tick(&mut self.machine, &game.protocol, &mut None)?;
            self.cost.lag_frames = 0;
            game.reader = game.rom.reader();
            game.snapshot = game.reader.read(self.machine.ram());
            game.ticks = 0;
        }
        Ok(())
    }

    fn advance(&mut self, pads: [Buttons; 2], hook: &mut Hook) -> Result<()> {
        let machine = &mut self.machine;
        // What start-up wrote and played stays in the log until the first tick has passed.
        if std::mem::replace(&mut self.started, true) {
            machine.apu_writes.clear();
            machine.deck.clear_audio_samples();
        }
        machine.set_pads(pads);
        let Some(game) = &mut self.game else {
            let (cycles, idle) = (machine.cycles, machine.idle_cycles);
            machine.finish_frame(hook)?;
            let idle = machine.idle_cycles - idle;
            let busy_cycles = (machine.cycles - cycles).saturating_sub(idle) as u32;
            let lag_frames = (idle == 0).into();
            self.cost = Cost {
                busy_cycles,
                video_frames: 1,
                lag_frames,
                loaded: false,
            };
            return Ok(());
        };
        let outcome;
        (outcome, self.cost) = run_tick(machine, &game.protocol, hook)?;
        if outcome == Outcome::Ticked {
            game.snapshot = game.reader.read(machine.ram());
            game.ticks += 1;
        }
        Ok(())
    }

    fn place_sprites(&self) -> ([u8; Picture::HEIGHT], Vec<usize>) {
        let height = usize::from(self.machine.deck.bus().ppu.ctrl_spr_height);
        let (mut counts, mut hidden) = ([0; Picture::HEIGHT], Vec::new());
        for (index, sprite) in self.oam().chunks(4).enumerate() {
            let mut crowded = false;
            for count in counts
                .iter_mut()
                .skip(usize::from(sprite[0]) + 1)
                .take(height)
            {
                *count += 1;
                crowded |= *count > SPRITES_PER_LINE;
            }
            hidden.extend(crowded.then_some(index));
        }
        (counts, hidden)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Ticked,
    Halted,
}

/// Runs a built game to its next `tick_done`, or for one video frame if it has halted.
fn run_tick(
    machine: &mut Machine,
    protocol: &Protocol,
    hook: &mut Hook,
) -> Result<(Outcome, Cost)> {
    let busy = |machine: &Machine| machine.cycles - machine.idle_cycles;
    let (busy_before, first_frame) = (busy(machine), machine.video_frames);
    let mut cost = Cost::default();
    let mut first_interrupt = true;
    let outcome = loop {
        let interrupts = machine.interrupts;
        machine.step(hook)?;
        let frames = machine.video_frames - first_frame;
        // The first NMI ends the wait after the last tick. Each later one finds this tick unfinished.
        if machine.interrupts != interrupts {
            let loading = machine.ram()[protocol.loading] != 0;
            // After running ahead, the wait can take a second NMI, which has a picture to send.
            let has_picture = (protocol.fast_forward)
                .is_some_and(|fast_forward| machine.ram()[fast_forward.upload] & 0x80 != 0);
            let is_late = !std::mem::take(&mut first_interrupt) && !has_picture;
            cost.lag_frames += u32::from(is_late && !loading);
        }
        if machine.pc() == protocol.tick_done {
            break Outcome::Ticked;
        } else if Some(machine.pc()) == protocol.halted && !first_interrupt {
            break Outcome::Halted;
        } else if frames > machine.patience {
            return Err(hang("finished no tick", machine));
        }
    };
    // The flag stays set until the next tick starts, so the first NMI of that one sees it too.
    cost.loaded = machine.ram()[protocol.loading] != 0;
    cost.busy_cycles = busy(machine).saturating_sub(busy_before) as u32;
    cost.video_frames = (machine.video_frames - first_frame) as u32;
    Ok((outcome, cost))
}

fn hang(symptom: &str, machine: &Machine) -> Error {
    let (pc, patience) = (machine.pc(), machine.patience);
    Error::Hang(format!(
        "the ROM hangs: it {symptom} in {patience} video frames, and is at ${pc:04X}"
    ))
}
