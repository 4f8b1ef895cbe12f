//! Records and packs the pieces that are tracks of NSFs.

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::thread;

use cartwright_nsf::pack::{self, MOST_SAMPLES, PackedSong, Tables};
use cartwright_nsf::{LARGEST_FILE, Looping, Nsf, Refusal, Track};
use cartwright_script::sound::{Import, Song, Sound};
use cartwright_script::{Error, Game};

use super::tables::Listing;

/// A part of a song must fit the window in which a cartridge shows a bank.
const PART_BYTES: usize = 16_384;
/// How large a file's songs may grow for the sake of speed, with about so many bytes of tables.
const TIMES_ITS_FILE: usize = 3;
const TABLE_BYTES: usize = 400;
/// From $C000, where the chip's reach begins, to the last multiple of 64 before the vectors.
const MOST_SAMPLE_BYTES: usize = 16_320;

pub(super) struct Imported<Packed> {
    pub track: Track,
    pub packed: Packed,
}

/// A stream for each channel that an effect is heard on.
pub(super) type PackedEffect = [Option<Vec<u8>>; 5];

/// A game's pieces in order, with `None` for each written one.
#[derive(Default)]
pub(super) struct Imports {
    pub songs: Vec<Option<Imported<PackedSong>>>,
    pub effects: Vec<Option<Imported<PackedEffect>>>,
    pub tables: Tables,
}

/// An imported piece, as an error names it.
#[derive(Clone, Copy)]
struct Named<'a> {
    what: &'static str,
    name: &'a str,
    import: Import<'a>,
}

impl Named<'_> {
    fn error(self, message: String) -> Error {
        let Named { what, name, import } = self;
        let error = Error::new(message).at(import.source);
        error.note(format!("in the {what} `{name}`"))
    }

    fn refuse_file(self, Refusal { message, help }: Refusal) -> Error {
        self.error(format!("{} {message}", self.import.file))
            .help(help)
    }

    fn refuse_track(self, Refusal { message, help }: Refusal) -> Error {
        let Import { file, track, .. } = self.import;
        self.error(format!("track {track} of {file} {message}"))
            .help(help)
    }

    fn open(self, base: &Path) -> Result<Nsf, Error> {
        let (path, mut bytes) = (base.join(self.import.file), Vec::new());
        let read = |file: File| file.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes);
        let unreadable = |error| self.error(format!("cannot read {}: {error}", path.display()));
        File::open(&path).and_then(read).map_err(unreadable)?;
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        Nsf::parse(&bytes, &extension).map_err(|refusal| self.refuse_file(refusal))
    }
}

impl Imports {
    pub fn new(game: &Game) -> Result<Imports, Error> {
        let songs = named("music", &game.music, Song::import);
        let effects = named("sound", &game.sounds, Sound::import);
        let mut files = HashMap::new();
        for piece in songs.iter().chain(&effects).flatten() {
            if !files.contains_key(piece.import.file) {
                files.insert(piece.import.file, piece.open(&game.base)?);
            }
        }
        let recorded_songs = in_parallel(songs.iter().zip(game.music.values()), |(piece, song)| {
            piece.map(|piece| record_song(piece, &files[piece.import.file], song))
        });
        let recorded_songs: Vec<_> = recorded_songs
            .into_iter()
            .map(Option::transpose)
            .collect::<Result<_, _>>()?;
        let record_effect = |piece: Named| {
            cartwright_nsf::effect(&files[piece.import.file], piece.import.track.into())
                .map_err(|refusal| piece.refuse_track(refusal))
        };
        let recorded_effects = effects
            .iter()
            .map(|piece| piece.map(record_effect).transpose());
        let recorded_effects: Vec<_> = recorded_effects.collect::<Result<_, _>>()?;

        let tracks: Vec<_> = recorded_songs
            .iter()
            .chain(&recorded_effects)
            .flatten()
            .collect();
        let pieces: Vec<_> = songs.iter().chain(&effects).flatten().copied().collect();
        let tables = Tables::new(&tracks);
        check_samples(&tables, &pieces, &tracks)?;
        // The songs of one file share its allowance by their lengths.
        let recorded = || {
            songs
                .iter()
                .zip(&recorded_songs)
                .map(|(piece, track)| piece.zip(track.as_ref()))
        };
        let aim = |file: &str, track: &Track| {
            let of_file = recorded()
                .flatten()
                .filter(|(it, _)| it.import.file == file);
            let frames: usize = of_file.map(|(_, track)| track.length()).sum();
            (TIMES_ITS_FILE * files[file].size).saturating_sub(TABLE_BYTES) * track.length()
                / frames
        };
        let packed = in_parallel(recorded(), |song| {
            song.map(|(piece, track)| {
                pack::song(track, &tables, PART_BYTES, aim(piece.import.file, track))
            })
        });
        for (piece, packed) in songs.iter().flatten().zip(packed.iter().flatten()) {
            check_parts(*piece, packed)?;
        }
        let songs = recorded_songs.into_iter().zip(packed);
        let songs = songs.map(|(track, packed)| {
            Some(Imported {
                track: track?,
                packed: packed?,
            })
        });
        let effects = recorded_effects.into_iter().map(|track| {
            let packed = pack::effect(track.as_ref()?, &tables);
            Some(Imported {
                track: track?,
                packed,
            })
        });
        Ok(Imports {
            songs: songs.collect(),
            effects: effects.collect(),
            tables,
        })
    }

    /// The tables that every imported piece may read.
    pub fn write_tables(&self, listing: &mut Listing) {
        let Tables {
            periods, samples, ..
        } = &self.tables;
        listing.bytes("sound_import_period_low", periods.iter().map(|it| it % 256));
        listing.bytes(
            "sound_import_period_high",
            periods.iter().map(|it| it / 256),
        );
        let [by_low, by_high] = cartwright_nsf::pal_corrections();
        listing.bytes("sound_pal_by_low", by_low);
        listing.bytes("sound_pal_by_high", by_high);
        let starts = samples
            .iter()
            .map(|it| format!("<(sound_samples / 64 + {})", it.start));
        listing.bytes("sound_sample_start", starts);
        listing.bytes("sound_sample_length", samples.iter().map(|it| it.length));
        let levels = samples.iter().map(|it| it.level.unwrap_or(0x80));
        listing.bytes("sound_sample_level", levels);
        listing.bytes("sound_sample_rate", samples.iter().map(|it| it.rate));
    }
}

fn named<'a, Piece>(
    what: &'static str,
    pieces: &'a indexmap::IndexMap<String, Piece>,
    import: fn(&Piece) -> Option<Import<'_>>,
) -> Vec<Option<Named<'a>>> {
    let named = |(name, piece): (&'a String, &'a Piece)| {
        Some(Named {
            what,
            name,
            import: import(piece)?,
        })
    };
    pieces.iter().map(named).collect()
}

fn record_song(piece: Named, nsf: &Nsf, song: &Song) -> Result<Track, Error> {
    let looping = match song.plays_once() || song.keeps_one_pass() {
        true => Looping::OnePass,
        false => Looping::Exact,
    };
    let mut track = cartwright_nsf::song(nsf, piece.import.track.into(), looping)
        .map_err(|refusal| piece.refuse_track(refusal))?;
    if song.plays_once() {
        track.play_once();
    }
    Ok(track)
}

/// A game has few enough songs for each to get a thread.
fn in_parallel<Item: Send, Out: Send>(
    items: impl IntoIterator<Item = Item>,
    work: impl Fn(Item) -> Out + Sync,
) -> Vec<Out> {
    thread::scope(|scope| {
        let work = &work;
        let threads: Vec<_> = items
            .into_iter()
            .map(|item| scope.spawn(move || work(item)))
            .collect();
        let results = threads.into_iter().map(thread::ScopedJoinHandle::join);
        results
            .map(|result| result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    })
}

fn check_samples(tables: &Tables, pieces: &[Named], tracks: &[&Track]) -> Result<(), Error> {
    let (bytes, count) = (tables.sample_bytes.len(), tables.samples.len());
    let (message, help) = if bytes > MOST_SAMPLE_BYTES {
        (
            format!(
                "the game's samples take {bytes} bytes, and the console can reach {MOST_SAMPLE_BYTES}"
            ),
            "use fewer or shorter samples, or a lower rate; a sample that several pieces share is stored once",
        )
    } else if count > MOST_SAMPLES {
        (
            format!("the game plays {count} different samples, and the most is {MOST_SAMPLES}"),
            "each pitch and each offset of a sample counts as one",
        )
    } else {
        return Ok(());
    };
    let sizes = tracks
        .iter()
        .map(|track| Tables::new(&[track]).sample_bytes.len());
    let mut users: Vec<_> = sizes.zip(pieces).filter(|&(bytes, _)| bytes > 0).collect();
    users.sort_by_key(|&(bytes, _)| std::cmp::Reverse(bytes));
    let error = Error::new(message).at(users[0].1.import.source);
    let noted = users
        .iter()
        .fold(error, |error, (bytes, Named { what, name, .. })| {
            error.note(format!("{bytes:5}  the {what} `{name}`"))
        });
    Err(noted.help(help))
}

fn check_parts(piece: Named, song: &PackedSong) -> Result<(), Error> {
    match song.parts.iter().find(|part| part.len() > PART_BYTES) {
        None => Ok(()),
        Some(part) => Err(piece.refuse_track(Refusal {
            message: format!(
                "takes {} bytes for one channel, and the most is {PART_BYTES}",
                part.len()
            ),
            help: "shorten it, or part it into two songs".into(),
        })),
    }
}
