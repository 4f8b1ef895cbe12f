//! The NSF and NSFe containers.

use crate::Refusal;

/// The format's 256 banks, with as much again for its metadata.
pub const LARGEST_FILE: usize = 512 * BANK_BYTES;
pub(crate) const BANK_BYTES: usize = 4096;

const HEADER_BYTES: usize = 128;
const ROM_START: u16 = 0x8000;
/// Microseconds between the frames of each console.
const NTSC_FRAME: u16 = 16_639;
const PAL_FRAME: u16 = 19_997;
const SLOWEST_HERTZ: f64 = 24.0;
const CHIPS: [&str; 7] = [
    "VRC6",
    "VRC7",
    "FDS",
    "MMC5",
    "Namco 163",
    "Sunsoft 5B",
    "VT02 or EPSM",
];
/// How each tracker's own file starts, and where that tracker exports an NSF.
const TRACKERS: [(&[u8], &[&str], &str); 7] = [
    (b"FamiTracker Module", &["ftm", "0cc"], "FamiTracker"),
    (b"Dn-FamiTracker Module", &["dnm"], "FamiTracker"),
    (b"# FamiTracker text", &[], "FamiTracker"),
    (b"FMS!", &["fms"], "FamiStudio"),
    (b"Project Version=", &[], "FamiStudio"),
    (b"-Furnace module-", &["fur"], "Furnace"),
    (b".DelekDefleMask.", &["dmf"], "DefleMask"),
];

/// A file that asks for nothing which a plain console lacks.
#[derive(Clone, Debug)]
pub struct Nsf {
    pub tracks: usize,
    /// The bytes of its program, music and samples.
    pub size: usize,
    pub(crate) init: u16,
    pub(crate) play: u16,
    /// The program, after the padding that puts it at its place in the first bank.
    pub(crate) rom: Vec<u8>,
    pub(crate) first_banks: [u8; 8],
    pub(crate) switches_banks: bool,
    /// Whether it plays only on a PAL console.
    pub(crate) pal: bool,
    /// Calls of `play` in a second.
    pub(crate) hertz: f64,
}

/// What the two containers have in common.
struct Fields<'a> {
    tracks: u8,
    /// Load, init and play.
    addresses: [u16; 3],
    banks: Option<[u8; 8]>,
    /// Microseconds between calls, on NTSC and on PAL.
    intervals: [u16; 2],
    regions: u8,
    chips: u8,
    /// The flags that version 2 added.
    features: u8,
    program: &'a [u8],
}

impl Nsf {
    /// `extension` is the file's, which tells the trackers whose files are compressed.
    pub fn parse(bytes: &[u8], extension: &str) -> Result<Nsf, Refusal> {
        if bytes.len() > LARGEST_FILE {
            return Err(not_an_nsf(bytes, extension));
        }
        let fields = match bytes {
            [b'N', b'E', b'S', b'M', 0x1A, ..] => classic(bytes)?,
            [b'N', b'S', b'F', b'E', chunks @ ..] => chunked(chunks)?,
            _ => return Err(not_an_nsf(bytes, extension)),
        };
        check_hardware(&fields)?;
        let [load, init, play] = fields.addresses;
        if fields.tracks == 0 || fields.program.is_empty() {
            return Err(Refusal::damaged("it holds no tracks"));
        }
        if let Some(address) = [load, init, play].into_iter().find(|&it| it < ROM_START) {
            return Err(Refusal::damaged(format_args!(
                "its header puts code at ${address:04X}, below the cartridge's $8000"
            )));
        }
        let padding = match fields.banks {
            Some(_) => usize::from(load) % BANK_BYTES,
            None => usize::from(load - ROM_START),
        };
        let pal = fields.regions & 3 == 1;
        Ok(Nsf {
            tracks: fields.tracks.into(),
            init,
            play,
            size: fields.program.len(),
            rom: [&vec![0; padding], fields.program].concat(),
            first_banks: fields.banks.unwrap_or([0, 1, 2, 3, 4, 5, 6, 7]),
            switches_banks: fields.banks.is_some(),
            pal,
            hertz: hertz(fields.intervals[usize::from(pal)])?,
        })
    }

    /// Where in `rom` an address from $8000 up lies, which may be past its end.
    pub(crate) fn offset(banks: &[u8; 8], address: u16) -> usize {
        let bank = banks[usize::from(address >> 12 & 7)];
        usize::from(bank) * BANK_BYTES + usize::from(address) % BANK_BYTES
    }
}

fn word(bytes: &[u8], at: usize) -> Option<u16> {
    Some(u16::from_le_bytes([*bytes.get(at)?, *bytes.get(at + 1)?]))
}

fn classic(bytes: &[u8]) -> Result<Fields<'_>, Refusal> {
    let Some((header, mut program)) = bytes.split_first_chunk::<HEADER_BYTES>() else {
        return Err(Refusal::damaged("it ends inside its header"));
    };
    let word = |at: usize| u16::from_le_bytes([header[at], header[at + 1]]);
    // Metadata follows a program that states its length.
    let length = u32::from_le_bytes([header[0x7D], header[0x7E], header[0x7F], 0]) as usize;
    if length > 0 {
        program = program.get(..length).ok_or_else(|| {
            let held = program.len();
            Refusal::damaged(format_args!(
                "it is cut short, with {held} of the {length} bytes that its header promises"
            ))
        })?;
    }
    let banks: [u8; 8] = std::array::from_fn(|index| header[0x70 + index]);
    Ok(Fields {
        tracks: header[6],
        addresses: [0x08, 0x0A, 0x0C].map(word),
        banks: Some(banks).filter(|banks| *banks != [0; 8]),
        intervals: [0x6E, 0x78].map(word),
        regions: header[0x7A],
        chips: header[0x7B],
        features: if header[5] >= 2 { header[0x7C] } else { 0 },
        program,
    })
}

fn chunked(mut rest: &[u8]) -> Result<Fields<'_>, Refusal> {
    let mut chunks = Vec::new();
    while let Some((&[a, b, c, d, ref name @ ..], after)) = rest.split_first_chunk::<8>() {
        if name == b"NEND" {
            break;
        }
        let length = u32::from_le_bytes([a, b, c, d]) as usize;
        let cut = || Refusal::damaged("it is cut short, inside one of its chunks");
        let (body, after) = after.split_at_checked(length).ok_or_else(cut)?;
        chunks.push((*name, body));
        rest = after;
    }
    let chunk = |wanted: &[u8; 4]| {
        let found = chunks.iter().find(|(name, _)| name == wanted);
        found.map(|(_, body)| *body)
    };
    let info = chunk(b"INFO").filter(|info| info.len() >= 9);
    let (Some(info), Some(program)) = (info, chunk(b"DATA")) else {
        return Err(Refusal::damaged("it lacks its INFO or its DATA chunk"));
    };
    let rates = chunk(b"RATE").unwrap_or_default();
    Ok(Fields {
        tracks: info[8],
        addresses: [0, 2, 4].map(|at| word(info, at).unwrap_or(0)),
        banks: chunk(b"BANK")
            .map(|banks| std::array::from_fn(|index| banks.get(index).copied().unwrap_or(0))),
        intervals: [
            word(rates, 0).unwrap_or(NTSC_FRAME),
            word(rates, 2).unwrap_or(PAL_FRAME),
        ],
        regions: info[6],
        chips: info[7],
        features: *chunk(b"NSF2").and_then(<[u8]>::first).unwrap_or(&0),
        program,
    })
}

fn not_an_nsf(bytes: &[u8], extension: &str) -> Refusal {
    let tracker = TRACKERS.iter().find(|(start, extensions, _)| {
        bytes.starts_with(start) || extensions.contains(&&*extension.to_ascii_lowercase())
    });
    match tracker {
        Some((.., tracker)) => Refusal::new(
            format!("is {tracker}'s own kind of file, not an NSF"),
            format!("export an NSF from {tracker}, and name that"),
        ),
        None if bytes.is_empty() => Refusal::damaged("it is empty"),
        None if bytes.len() > LARGEST_FILE => Refusal::new(
            format!("is not an NSF: it has over {LARGEST_FILE} bytes"),
            "export an NSF from the tracker, and name that",
        ),
        None => Refusal::new(
            "is not an NSF, or is damaged: it does not start with `NESM` or `NSFE`",
            "export an NSF from the tracker, and name that",
        ),
    }
}

fn check_hardware(fields: &Fields) -> Result<(), Refusal> {
    let chips = CHIPS.iter().enumerate();
    let chips: Vec<_> = chips
        .filter_map(|(bit, name)| (fields.chips >> bit & 1 != 0).then_some(*name))
        .collect();
    if !chips.is_empty() {
        return Err(Refusal::new(
            format!("needs an expansion chip: {}", chips.join(", ")),
            "a cartridge has only the console's five channels; turn expansion audio off in the tracker",
        ));
    }
    let needs = match fields.features {
        features if features & 0x10 != 0 => "interrupts",
        features if features & 0x60 != 0 => "an init routine that never returns",
        _ => return Ok(()),
    };
    Err(Refusal::new(
        format!("needs {needs}, a feature of NSF 2"),
        "export a plain NSF, which does its work once a frame",
    ))
}

/// Trackers write 60 and 50 for the consoles' own rates, which are a little higher.
fn hertz(interval: u16) -> Result<f64, Refusal> {
    let consoles = [NTSC_FRAME, PAL_FRAME].into_iter();
    let mut near = consoles.filter(|frame| frame.abs_diff(interval) <= frame / 100);
    let interval = near.next().unwrap_or(interval);
    let hertz = 1e6 / f64::from(interval);
    if interval >= NTSC_FRAME && hertz >= SLOWEST_HERTZ {
        return Ok(hertz);
    }
    let rate = match interval {
        0 => "no play rate".to_owned(),
        _ => format!("a play rate of {hertz:.0} Hz"),
    };
    Err(Refusal::new(
        format!("has {rate}, and a game can follow {SLOWEST_HERTZ} to 60 Hz"),
        "set the tracker's engine speed to its default",
    ))
}
