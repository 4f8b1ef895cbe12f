//! Turns songs and effects into the tables that the runtime's sound driver reads.
//!
//! Byte codes are written by the names that the driver's `state.s` gives them.

mod effects;
mod envelope;
mod export;
mod imports;
mod pieces;
mod songs;
mod tables;
#[cfg(test)]
mod tests;
mod track;
mod tuning;

pub use pieces::Piece;

use std::path::PathBuf;

use cartwright_runtime::sound::Features;
use cartwright_script::sound::score::SongScore;
use cartwright_script::sound::{Problem, Song, Sound};
use cartwright_script::{Error, Game};
use indexmap::{IndexMap, IndexSet};

use effects::{Effect, SAMPLE_CHANNEL};
use imports::Imports;
use songs::Tune;
use tables::Listing;
use tuning::Tuning;

/// Four tracks for each song and for silence must fit a one-byte index.
const MOST_SONGS: usize = 63;

/// Bytes of one song that are read only while it plays, and so may lie in any bank.
#[derive(Clone, Debug)]
pub(crate) struct SongPart {
    pub label: String,
    /// What follows the label.
    pub body: String,
    pub size: usize,
}

/// A game's music and effects, ready to assemble. Each is numbered in the order of its map.
#[derive(Clone, Debug, Default)]
pub struct Soundtrack {
    /// The ca65 text of all that must always be mapped, but for the samples.
    pub(crate) tables: String,
    pub(crate) songs: Vec<SongPart>,
    /// They need an address from $C000 up, on a multiple of 64, that is always mapped.
    pub(crate) samples: Vec<u8>,
    pub(crate) features: Features,
    /// The scores of the written songs, in their places among all songs.
    scores: Vec<Option<SongScore>>,
    /// The songs, and then the effects.
    pub pieces: Vec<Piece>,
    /// What the pieces, their tables and their samples take of the ROM, without the driver.
    pub bytes: usize,
    /// The files that were read.
    pub inputs: Vec<PathBuf>,
}

impl Soundtrack {
    /// Reads and packs the pieces of a game that has passed its check.
    pub fn new(game: &Game) -> Result<Soundtrack, Error> {
        if game.music.len() > MOST_SONGS {
            return Err(Error::new(format!(
                "the game has {} songs, and the most is {MOST_SONGS}",
                game.music.len()
            )));
        }
        let scores = written(&game.music, "song", Song::score_if_written)?;
        let effect_scores = written(&game.sounds, "sound", Sound::score_if_written)?;
        let imports = Imports::new(game)?;
        let features = features(&imports);
        let tunes = scores
            .iter()
            .zip(&imports.songs)
            .filter_map(|(score, song)| {
                (score.as_ref().map(Tune::Written)).or(song.as_ref().map(Tune::Imported))
            });
        let tunes: Vec<_> = tunes.collect();
        let effects = effect_scores
            .iter()
            .zip(&imports.effects)
            .filter_map(|(score, effect)| {
                let imported = effect.as_ref().map(|it| Effect::Imported(&it.packed));
                score.as_ref().map(Effect::Written).or(imported)
            });
        let effects: Vec<_> = effects.zip(game.sounds.values().map(Sound::rank)).collect();

        let tuning = Tuning::covering(&scores, &effect_scores);
        let mut listing = Listing::default();
        listing.line(".segment \"SOUND\"");
        tuning.write(&mut listing);
        let parts = songs::write(&tunes, &tuning, features, &mut listing).map_err(Error::new)?;
        let effect_sizes = effects::write(&effects, &tuning, &mut listing).map_err(Error::new)?;
        if features.imports() {
            imports.write_tables(&mut listing);
        }

        let song_sizes = parts
            .iter()
            .map(|parts| parts.iter().map(|it| it.size).sum());
        let songs = game.music.iter().zip(&tunes).zip(song_sizes);
        let mut pieces: Vec<_> = songs
            .map(|((song, tune), bytes)| Piece::song(song, tune, bytes))
            .collect();
        let song_bytes: usize = pieces.iter().map(|piece| piece.bytes).sum();
        let effects = game
            .sounds
            .iter()
            .zip(&effect_scores)
            .zip(&imports.effects)
            .zip(effect_sizes);
        pieces.extend(effects.map(|(((effect, score), imported), bytes)| {
            Piece::effect(
                effect,
                score.as_ref(),
                imported.as_ref().map(|it| &it.track),
                bytes,
            )
        }));
        let files = pieces.iter().filter_map(|piece| piece.file.as_ref());
        let files: IndexSet<_> = files.map(|(file, _)| game.base.join(file)).collect();
        Ok(Soundtrack {
            bytes: listing.size() + song_bytes + imports.tables.sample_bytes.len(),
            tables: listing.finish(),
            songs: parts.into_iter().flatten().collect(),
            samples: imports.tables.sample_bytes,
            features,
            scores,
            pieces,
            inputs: files.into_iter().collect(),
        })
    }

    /// What the import had to decide for itself.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let remarked = self
            .pieces
            .iter()
            .filter_map(|it| Some((&it.name, it.remark.as_ref()?)));
        remarked.map(|(name, remark)| format!("the music `{name}` {remark}"))
    }

    /// What the assembler must know before it reads any of the runtime.
    pub(crate) fn constants(&self) -> impl Iterator<Item = (String, usize)> {
        let own = self.features.constants().into_iter();
        let codes = cartwright_nsf::pack::CONSTANTS
            .iter()
            .filter(|_| self.features.imports());
        own.map(|(name, value)| (name.to_owned(), value))
            .chain(codes.map(|&(name, value)| (format!("STREAM_{name}"), value.into())))
    }

    /// The ca65 text of the samples, in a segment of their own.
    pub(crate) fn samples_text(&self) -> String {
        if self.samples.is_empty() {
            return String::new();
        }
        let bytes = Listing::of_bytes(&self.samples).finish();
        format!(
            ".segment \"SAMPLES\"\nsound_samples:\n{bytes}\
             .assert sound_samples >= $C000 && sound_samples .mod 64 = 0, lderror, \"samples are out of reach\"\n"
        )
    }

    /// All of the ca65 text, for a ROM that switches no banks.
    pub(crate) fn flat_text(&self) -> String {
        let songs = self
            .songs
            .iter()
            .map(|part| format!("{}:\n{}", part.label, part.body));
        format!(
            "{}{}{}",
            self.tables,
            songs.collect::<String>(),
            self.samples_text()
        )
    }
}

fn features(imports: &Imports) -> Features {
    let songs = || imports.songs.iter().flatten();
    let effects = || imports.effects.iter().flatten();
    Features {
        pauses: false,
        imported_songs: songs().next().is_some(),
        imported_effects: effects().next().is_some(),
        samples: !imports.tables.samples.is_empty(),
        sample_effects: effects().any(|effect| effect.packed[SAMPLE_CHANNEL].is_some()),
        split_songs: songs().any(|song| song.packed.parts.len() > 1),
    }
}

/// The score of each piece, or `None` for one that is imported.
fn written<Piece, Score>(
    pieces: &IndexMap<String, Piece>,
    what: &str,
    score: fn(&Piece) -> Result<Option<Score>, Problem>,
) -> Result<Vec<Option<Score>>, Error> {
    let explain = |name, problem: Problem| {
        let source = problem.location.map(Into::into).unwrap_or_default();
        Error::new(format!("{what} `{name}`: {problem}")).at(&source)
    };
    let scores = pieces.iter();
    scores
        .map(|(name, piece)| score(piece).map_err(|problem| explain(name, problem)))
        .collect()
}
