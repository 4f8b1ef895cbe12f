//! Plays a track until it repeats itself or ends.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use crate::apu::{LEVEL, Write};
use crate::frame::{Cue, Frame, NOISE, Sample, Track};
use crate::looping::{self, Loop};
use crate::machine::{CYCLES_PER_SECOND, HARMLESS_OVERRUN, MEMORY_BYTES, Machine};
use crate::{Nsf, Refusal, drift, tuning};

const LONGEST_SONG_MINUTES: usize = 10;
const LONGEST_EFFECT_SECONDS: usize = 60;
const SILENCE_AFTER_EFFECT_SECONDS: f64 = 2.0;
/// A song that drifts gets this long to come round exactly.
const EXACT_MINUTES: usize = 5;
const SILENCE_AFTER_SONG_SECONDS: usize = 30;
/// This keeps a slow program to a few seconds. Trackers need half of it for ten minutes.
const MOST_CYCLES: u64 = 250_000_000;
/// More levels than this in one frame are a waveform.
const MOST_LEVELS: usize = 16;
const NTSC_HERTZ: f64 = 1e6 / 16_639.0;

/// What to keep of a song whose passes differ slightly from one another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Looping {
    /// As many passes as it takes to repeat exactly, if it does in the time allowed.
    Exact,
    OnePass,
}

/// Records a track, numbered from 1, as a song.
pub fn song(nsf: &Nsf, track: usize, looping: Looping) -> Result<Track, Refusal> {
    let mut recorder = Recorder::start(nsf, track)?;
    let (found, drifts) = recorder.find_loop(looping)?;
    let passes = recorder.passes;
    let found = found.earliest(&recorder.frames, Frame::eq);
    let body = &recorder.frames[found.start..found.end()];
    let ends = body.iter().all(|it| it.heard == 0);
    let mut track = recorder.finish(if ends { found.start + 1 } else { found.end() })?;
    (track.loop_start, track.drifts) = ((!ends).then_some(found.start), drifts && !ends);
    track.passes = passes;
    Ok(track)
}

/// Records a track as an effect: one pass, at 60 frames a second, without its closing silence.
pub fn effect(nsf: &Nsf, track: usize) -> Result<Track, Refusal> {
    let mut recorder = Recorder::start(nsf, track)?;
    let enough_silence = (SILENCE_AFTER_EFFECT_SECONDS * nsf.hertz) as usize;
    let longest = (LONGEST_EFFECT_SECONDS as f64 * nsf.hertz) as usize;
    let mut last_heard = None;
    let length = loop {
        let repeat = recorder.play()?;
        let played = recorder.frames.len();
        if recorder.frames[played - 1].heard != 0 {
            last_heard = Some(played);
        }
        if let Some(repeat) = repeat {
            // The first pass strikes a note that the later ones find already set up.
            let alike = |a: &Frame, b: &Frame| {
                let heard = (0..4).filter(|channel| a.heard >> channel & 1 != 0);
                let mut voices = heard.map(|it| (a.held().voices[it], b.held().voices[it]));
                a.heard == b.heard && voices.all(|(a, b)| a == b)
            };
            let pass = recorder.settle(repeat);
            break pass.earliest(&recorder.frames, alike).end();
        } else if last_heard.is_some_and(|heard| played - heard >= enough_silence) {
            break played;
        } else if last_heard.unwrap_or(played) > longest || recorder.is_spent() {
            return Err(Refusal::new(
                format!(
                    "has no end within the {LONGEST_EFFECT_SECONDS} seconds that an effect may last"
                ),
                "end it in the tracker, or make it a song",
            ));
        }
    };
    let heard = recorder.frames[..length]
        .iter()
        .rposition(|it| it.heard != 0);
    let mut track = recorder.finish(heard.map_or(0, |last| last + 1))?;
    let source = |frame: usize| (frame as f64 * nsf.hertz / NTSC_HERTZ + 1e-9) as usize;
    let frames = (0..).map_while(|frame| {
        let mut shown = *track.frames.get(source(frame))?;
        // The frame counter is shared by all channels, so it stays the music's.
        shown.slow_clock = false;
        let again = frame > 0 && source(frame) == source(frame - 1);
        Some(if again { shown.held() } else { shown })
    });
    (track.frames, track.hertz) = (frames.collect(), NTSC_HERTZ);
    Ok(track)
}

fn digest(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

struct Recorder<'a> {
    nsf: &'a Nsf,
    machine: Machine<'a>,
    frames: Vec<Frame>,
    /// What each frame wrote, and the banks that it left mapped.
    log: Vec<(Vec<Write>, [u8; 8])>,
    samples: Vec<Sample>,
    sample_numbers: HashMap<(usize, usize, u16, usize), u16>,
    /// Whether a sample lies past the end of the file.
    lacks_a_sample: bool,
    /// Of the score, in the loop that was found.
    passes: usize,
    last_ram: Vec<u8>,
    /// A sum over the bytes of RAM, which only the changed ones need to update.
    ram_digest: u64,
    /// The number of frames after which the program was in each state.
    states: HashMap<u64, usize>,
}

impl<'a> Recorder<'a> {
    fn start(nsf: &'a Nsf, track: usize) -> Result<Self, Refusal> {
        Ok(Recorder {
            nsf,
            machine: Machine::start(nsf, track)?,
            frames: Vec::new(),
            log: Vec::new(),
            samples: Vec::new(),
            sample_numbers: HashMap::new(),
            lacks_a_sample: false,
            passes: 1,
            last_ram: vec![0; MEMORY_BYTES],
            ram_digest: 0,
            states: HashMap::new(),
        })
    }

    fn is_spent(&self) -> bool {
        self.machine.cycles() > MOST_CYCLES
    }

    /// Plays a song until its loop is known, and says whether its passes drift.
    fn find_loop(&mut self, looping: Looping) -> Result<(Loop, bool), Refusal> {
        let second = self.nsf.hertz.round() as usize;
        loop {
            let repeat = self.play()?;
            let played = self.frames.len();
            if let Some(repeat) = repeat {
                let exact = self.settle(repeat).shortened(&self.frames);
                let reads = &self.machine.memory().reads;
                let pass = drift::one_pass(&self.frames[..played], reads);
                return Ok(
                    match pass.filter(|pass| 3 * pass.length < 2 * exact.length) {
                        Some(pass) if looping == Looping::OnePass => (pass, true),
                        pass => {
                            self.passes =
                                pass.map_or(1, |it| (exact.length + it.length / 2) / it.length);
                            (exact, false)
                        }
                    },
                );
            }
            let last_chance = played > LONGEST_SONG_MINUTES * 60 * second || self.is_spent();
            let interval = SILENCE_AFTER_SONG_SECONDS * second;
            if !played.is_multiple_of(interval) && !last_chance {
                continue;
            }
            let recent = &self.frames[played.saturating_sub(interval)..];
            if recent.iter().all(|frame| frame.heard == 0) {
                let heard = self.frames.iter().rposition(|frame| frame.heard != 0);
                let start = heard.map_or(0, |last| last + 1);
                return Ok((Loop { start, length: 1 }, false));
            }
            let reads = &self.machine.memory().reads;
            let patient = looping == Looping::Exact && played < EXACT_MINUTES * 60 * second;
            if last_chance || !patient && played > 2 * drift::last_new_frame(reads) + interval / 2 {
                let exact = looping::in_sound(&self.frames).map(|found| (found, false));
                let pass = || Some((drift::one_pass(&self.frames, reads)?, true));
                let found = match looping {
                    Looping::Exact => exact.or_else(pass),
                    Looping::OnePass => pass().or(exact),
                };
                if let Some(found) = found {
                    return Ok(found);
                }
            }
            if last_chance {
                let searched = match self.is_spent() {
                    true => format!(
                        "{} seconds, and is too slow to run for longer",
                        played / second
                    ),
                    false => format!("{LONGEST_SONG_MINUTES} minutes"),
                };
                return Err(Refusal::new(
                    format!("has no loop and no end within {searched}"),
                    "shorten it, and let it jump back or halt",
                ));
            }
        }
    }

    /// Records a frame. Returns the frames that the program will now write for ever, if it has
    /// been in this state before.
    fn play(&mut self) -> Result<Option<Loop>, Refusal> {
        // Some programs ramp the level up once, before they start.
        let set_up = self.machine.memory().writes.len();
        self.machine.play()?;
        let memory = self.machine.memory();
        let (writes, banks) = (std::mem::take(&mut memory.writes), memory.banks);
        if writes[set_up..].iter().filter(|it| it.0 == LEVEL).count() > MOST_LEVELS {
            return Err(Refusal::new(
                "plays raw PCM, which takes the processor's whole time",
                "use DPCM samples, which the console plays by itself",
            ));
        }
        self.log.push((writes, banks));
        self.end_frame(&banks);
        self.note_ram();
        let memory = self.machine.memory();
        let state = digest((
            self.ram_digest,
            banks,
            memory.reads_apu.then_some(&memory.apu),
        ));
        let played = self.frames.len();
        let earlier = self.states.insert(state, played);
        Ok(earlier.map(|start| Loop {
            start,
            length: played - start,
        }))
    }

    fn note_ram(&mut self) {
        const BLOCK: usize = 16;
        // One round of SplitMix64.
        let mix = |address: usize, value: u8| {
            let mixed =
                (address as u64 * 256 + u64::from(value)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
            (mixed ^ mixed >> 27)
                .wrapping_mul(0x94D0_49BB_1331_11EB)
                .rotate_left(31)
        };
        let memory = self.machine.memory();
        let now = memory.ram[..memory.ram_in_use].chunks_exact(BLOCK);
        let blocks = now.zip(self.last_ram.chunks_exact_mut(BLOCK)).enumerate();
        for (block, (now, before)) in blocks.filter(|(_, (now, before))| now != before) {
            for (address, (&new, old)) in (block * BLOCK..).zip(now.iter().zip(before)) {
                if new != *old {
                    self.ram_digest ^= mix(address, *old) ^ mix(address, new);
                    *old = new;
                }
            }
        }
    }

    fn end_frame(&mut self, banks: &[u8; 8]) {
        let cycles = (CYCLES_PER_SECOND as f64 / self.nsf.hertz) as u32;
        let frame = self
            .machine
            .memory()
            .apu
            .end_frame(cycles, |address, length| {
                // A sample that runs off the top of memory goes on at $8000.
                let offset = |index: usize| Nsf::offset(banks, address.wrapping_add(index as u16));
                let key = (offset(0), offset(length - 1), address, length);
                *self.sample_numbers.entry(key).or_insert_with(|| {
                    let rom = &self.nsf.rom;
                    // Trackers give an empty slot one byte, or the address at which the file ends.
                    let is_empty = length == 1 || offset(0) == rom.len();
                    let is_cut = (0..length).any(|at| offset(at) >= rom.len() + HARMLESS_OVERRUN);
                    self.lacks_a_sample |= is_cut && !is_empty;
                    let bytes =
                        (0..length).map(|index| rom.get(offset(index)).copied().unwrap_or(0));
                    self.samples.push((offset(0), bytes.collect()));
                    (self.samples.len() - 1) as u16
                })
            });
        self.frames.push(frame);
    }

    /// Gives the sound chip the writes of a loop until it too repeats itself, as a register or a
    /// sample may be left over from before.
    fn settle(&mut self, program: Loop) -> Loop {
        let mut seen = HashMap::new();
        loop {
            let played = self.frames.len();
            if let Some(start) = seen.insert(self.machine.memory().apu.clone(), played) {
                let length = played - start;
                return Loop { start, length };
            }
            for frame in program.start..program.end() {
                let (writes, banks) = &self.log[frame];
                let (apu, banks) = (&mut self.machine.memory().apu, *banks);
                writes.iter().for_each(|&write| apu.write(write));
                self.end_frame(&banks);
            }
        }
    }

    /// The first `length` frames, at an NTSC console's pitch.
    fn finish(mut self, length: usize) -> Result<Track, Refusal> {
        if self.lacks_a_sample {
            return Err(Refusal::damaged(
                "a sample lies past the end of the file, which may be cut short",
            ));
        }
        self.frames.truncate(length);
        if self.frames.iter().all(|frame| frame.heard == 0) {
            return Err(Refusal::new("is silent", "check the track's number"));
        }
        let tuned = self.frames.iter_mut().filter(|_| self.nsf.pal);
        for voice in tuned.flat_map(|frame| &mut frame.voices[..NOISE]) {
            voice.period = voice.period & !0x7FF | tuning::from_pal(voice.period & 0x7FF);
        }
        let cues = self.frames.iter().map(|frame| match frame.cue {
            Cue::Start(sample, _) => usize::from(sample) + 1,
            _ => 0,
        });
        self.samples.truncate(cues.max().unwrap_or(0));
        Ok(Track {
            frames: self.frames,
            samples: self.samples,
            loop_start: None,
            drifts: false,
            passes: 1,
            hertz: self.nsf.hertz,
        })
    }
}
