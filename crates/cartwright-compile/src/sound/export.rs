//! Links the driver and a soundtrack into an NSF.

use std::fmt::Write;

use cartwright_files::Scratch;
use cartwright_script::Error;
use cartwright_script::sound::score::SongScore;

use super::tables::Listing;
use super::{Soundtrack, songs, tuning};

const MOST_TRACKS: usize = 255;
const NAME_BYTES: usize = 32;
/// An NSF's banks are 4 KB, and a song's part gets four of them.
const WINDOW_BYTES: usize = 0x4000;
const BANKS_PER_WINDOW: usize = 4;
/// More than the driver and the player's two routines take.
const CODE_BYTES: usize = 3500;

impl Soundtrack {
    /// In the header's last field of text. It tells an export from a composer's own file.
    pub const NSF_MARK: &str = "Exported by cartwright";

    /// An NSF whose tracks are [`Soundtrack::pieces`], played by the driver that the game has.
    pub fn to_nsf(&self, title: &str) -> Result<Vec<u8>, Error> {
        match self.pieces.len() {
            0 => return Err(Error::new("the game has no music and no effects")),
            1..=MOST_TRACKS => {}
            count => {
                return Err(Error::new(format!(
                    "the game has {count} songs and effects, and an NSF holds {MOST_TRACKS}"
                )));
            }
        }
        let in_banks = self.bytes + CODE_BYTES + 64 > 2 * WINDOW_BYTES;
        let (load, samples) = self.flat_addresses();
        let mut constants = format!(
            "SOUND_IN_BANKS = {}\nNSF_LOAD = {}\nNSF_TRACKS = {}\n",
            u8::from(in_banks),
            if in_banks { 0x8000 } else { load },
            self.pieces.len()
        );
        constants.extend(
            self.constants()
                .map(|(name, value)| format!("{name} = {value}\n")),
        );
        let (text, config) = match in_banks {
            true => self.in_windows(),
            false => (self.flat_text(), flat_config(load, samples)),
        };
        let generated = [
            ("game/constants.inc", constants.into_bytes()),
            ("game/sound.s", (text + &self.loop_roundings()).into_bytes()),
            ("game/names.bin", names(title)),
            // The assembler looks for includes beside the first file.
            ("nsf.s", b".include \"sound/nsf.s\"\n".to_vec()),
            ("nsf.cfg", config.into_bytes()),
        ];
        let runtime = cartwright_runtime::SOURCES
            .iter()
            .chain(cartwright_runtime::sound::SOURCES);
        let runtime = runtime.map(|&(name, text)| (name, text.as_bytes()));
        let files = runtime.chain(generated.iter().map(|(name, bytes)| (*name, &bytes[..])));
        link(files).map_err(|error| Error::new(format!("cannot make the NSF: {error}")))
    }

    /// Where the code and the samples start, as close together as they can be.
    fn flat_addresses(&self) -> (usize, usize) {
        let rest = (self.bytes - self.samples.len() + CODE_BYTES).next_multiple_of(64);
        let samples = (0x8000 + rest).max(0xC000);
        (samples - rest, samples)
    }

    /// The text and the linker's configuration, with the songs in 16 KB windows at $8000. The first
    /// window comes before the fixed half in the file, so that the header's banks are 0 to 7.
    fn in_windows(&self) -> (String, String) {
        let mut text = format!("{}{}", self.tables, self.samples_text());
        let mut windows = vec![0];
        for part in &self.songs {
            let room = windows
                .iter()
                .position(|used| used + part.size <= WINDOW_BYTES);
            let window = room.unwrap_or(windows.len());
            windows.resize(windows.len().max(window + 1), 0);
            windows[window] += part.size;
            let bank = BANKS_PER_WINDOW * (window + usize::from(window > 0));
            let label = &part.label;
            let _ = write!(
                text,
                ".segment \"SONGS{window}\"\nBANK_{label} = {bank}\n{label}:\n{}",
                part.body
            );
        }
        let mut areas: Vec<_> = (0..windows.len())
            .map(|window| format!("    WINDOW{window}: start = $8000, size = $4000, fill = yes;\n"))
            .collect();
        areas.insert(
            1,
            "    ROM: start = $C000, size = $4000, fill = yes;\n".to_owned(),
        );
        let mut segments = "    SAMPLES: load = ROM, type = ro, optional = yes;\n    SOUND: load = ROM, type = ro;\n".to_owned();
        for window in 0..windows.len() {
            let _ = writeln!(
                segments,
                "    SONGS{window}: load = WINDOW{window}, type = ro, optional = yes;"
            );
        }
        (text, config(&areas.concat(), &segments))
    }

    /// The tables by which `nsf.s` makes each written loop a whole number of frames.
    fn loop_roundings(&self) -> String {
        let rows = self.scores.iter().flat_map(|score| {
            [0, 1].map(|region| {
                score
                    .as_ref()
                    .and_then(|it| rounding(it, region))
                    .unwrap_or_default()
            })
        });
        let rows: Vec<[u16; 3]> = rows.collect();
        let mut listing = Listing::default();
        listing.line(".segment \"SOUND\"");
        for (column, name) in ["nsf_first_pass", "nsf_pass", "nsf_delay"]
            .into_iter()
            .enumerate()
        {
            let values: Vec<_> = rows.iter().map(|row| row[column].to_string()).collect();
            listing.addresses(name, &values);
        }
        listing.finish()
    }
}

fn link<'a>(
    files: impl Iterator<Item = (&'a str, &'a [u8])>,
) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    let (toolchain, folder) = (cc65_sys::Toolchain::find()?, Scratch::new()?);
    let dir = folder.path();
    for (name, bytes) in files {
        cartwright_files::write(dir.join(name), bytes)?;
    }
    toolchain.assemble(dir, "nsf.s", "nsf.o")?;
    toolchain.link(dir, "nsf.cfg", &["nsf.o"], "game.nsf", "game.dbg")?;
    Ok(std::fs::read(dir.join("game.nsf"))?)
}

/// The frames until the first pass is over, those of each later pass, and the 256ths of song time
/// by which those overshoot.
fn rounding(score: &SongScore, region: usize) -> Option<[u16; 3]> {
    let rates = tuning::time_per_frame(score.tempo);
    let rate = u64::from(rates[region]);
    let pass = u64::from(score.length() - score.loop_start?) * 256;
    let first = u64::from(songs::lead_in(rates) + score.length()) * 256;
    let frames = pass.div_ceil(rate);
    let [first, frames, delay] =
        [(first - 1) / rate, frames, frames * rate - pass].map(u16::try_from);
    Some([first.ok()?, frames.ok()?, delay.ok()?])
}

fn flat_config(load: usize, samples: usize) -> String {
    let area = format!("    ROM: start = ${load:X}, size = $10000 - ${load:X};\n");
    let samples =
        format!("    SAMPLES: load = ROM, type = ro, start = ${samples:X}, optional = yes;\n");
    config(
        &area,
        &format!("    SOUND: load = ROM, type = ro;\n{samples}"),
    )
}

fn config(areas: &str, segments: &str) -> String {
    format!(
        "MEMORY {{
    ZP: start = $0000, size = $0100, file = \"\";
    RAM: start = $0200, size = $0200, file = \"\";
    HEADER: start = $0000, size = 128;
{areas}}}
SEGMENTS {{
    ZEROPAGE: load = ZP, type = zp;
    BSS: load = RAM, type = bss;
    HEADER: load = HEADER, type = ro;
{segments}}}
"
    )
}

/// The header's title, artist and copyright. `<?>` is the format's word for unknown.
fn names(title: &str) -> Vec<u8> {
    let field = |text: &str| {
        let ends = (0..NAME_BYTES)
            .rev()
            .find(|&end| text.is_char_boundary(end));
        let mut bytes = text.as_bytes()[..ends.unwrap_or(0)].to_vec();
        bytes.resize(NAME_BYTES, 0);
        bytes
    };
    [title, "<?>", Soundtrack::NSF_MARK]
        .into_iter()
        .flat_map(field)
        .collect()
}
