//! Turns songs and effects into the tables that the runtime's sound driver reads.
//!
//! Byte codes are written by the names that the driver's `state.s` gives them.

mod envelope;
mod tables;
#[cfg(test)]
mod tests;
mod track;
mod tuning;

use cartwright_script::sound::score::{Channel, SongScore, SoundScore};
use cartwright_script::sound::{Problem, Song, Sound};
use indexmap::IndexMap;

use tables::Listing;
use track::{Instruments, LENGTHS};
use tuning::Tuning;

/// Four tracks for each song and for silence must fit a one-byte index.
const MOST_SONGS: usize = 63;
/// Part 0 stands for none, and the driver looks one past the part it has just read.
const MOST_PARTS: usize = 254;
const MOST_INSTRUMENTS: usize = 255;
/// The driver has read ahead on all four tracks by this frame of a song.
const LEAD_IN_FRAMES: u32 = 6;

/// The ca65 text of all sound tables. Songs and effects are numbered in the order of their maps.
pub(crate) fn assemble(
    music: &IndexMap<String, Song>,
    sounds: &IndexMap<String, Sound>,
) -> Result<String, String> {
    if music.len() > MOST_SONGS {
        return Err(format!(
            "the game has {} songs, and the most is {MOST_SONGS}",
            music.len()
        ));
    }
    let songs = scores(music, "song", Song::score)?;
    let effects = scores(sounds, "sound", Sound::score)?;
    let tuning = Tuning::covering(&songs, &effects);
    let mut listing = Listing::new();
    tuning.write(&mut listing);
    write_tempos(&songs, &mut listing);
    write_songs(&songs, &tuning, &mut listing)?;
    write_effects(&effects, &tuning, &mut listing)?;
    Ok(listing.finish())
}

fn scores<Piece, Score>(
    pieces: &IndexMap<String, Piece>,
    what: &str,
    score: fn(&Piece) -> Result<Score, Problem>,
) -> Result<Vec<Score>, String> {
    let explain = |name, problem: Problem| match problem.location {
        Some(location) => format!("{what} `{name}`: {problem}\n  --> {location}"),
        None => format!("{what} `{name}`: {problem}"),
    };
    pieces
        .iter()
        .map(|(name, piece)| score(piece).map_err(|problem| explain(name, problem)))
        .collect()
}

/// Two rows a song, for 60 and 50 Hz. The silent song comes last.
fn write_tempos(songs: &[SongScore], listing: &mut Listing) {
    let tempos = songs.iter().map(|song| song.tempo).chain([0]);
    let rates: Vec<_> = tempos.map(tuning::time_per_frame).collect();
    listing.constant("sound_silent_song", songs.len());
    listing.bytes("sound_lengths", LENGTHS);
    listing.bytes(
        "sound_tempo_low",
        rates.iter().flatten().map(|rate| rate % 256),
    );
    listing.bytes(
        "sound_tempo_high",
        rates.iter().flatten().map(|rate| rate / 256),
    );
    listing.bytes(
        "sound_lead_in",
        rates
            .iter()
            .map(|[rate, _]| (LEAD_IN_FRAMES * rate).div_ceil(256)),
    );
}

fn write_songs(songs: &[SongScore], tuning: &Tuning, listing: &mut Listing) -> Result<(), String> {
    let mut instruments = Instruments::default();
    let mut phrases = Vec::new();
    let mut phrase_bases = Vec::new();
    let mut tracks = Vec::new();
    for (number, song) in songs.iter().enumerate() {
        phrase_bases.push(format!("<({} - SOUND_PHRASE)", phrases.len()));
        let labels = track::write_song(
            number,
            song,
            tuning,
            &mut instruments,
            &mut phrases,
            listing,
        );
        tracks.extend(labels);
    }
    phrase_bases.push("0".to_owned());
    tracks.extend(Channel::ALL.map(|_| track::EMPTY_TRACK.to_owned()));
    listing.bytes(track::EMPTY_TRACK, ["SOUND_STOP"]);
    listing.addresses("sound_song_track", &tracks);
    listing.addresses("sound_phrase", &phrases);
    listing.bytes(
        "sound_phrase_base",
        phrase_bases.iter().flat_map(|base| [base, base]),
    );

    if instruments.len() > MOST_INSTRUMENTS {
        return Err(format!(
            "the songs use {} instruments, and the most is {MOST_INSTRUMENTS}; \
             each loudness of an instrument counts as one",
            instruments.len()
        ));
    }
    let mut attacks = vec!["sound_silence".to_owned()];
    let mut sustains = attacks.clone();
    for (index, instrument) in instruments.iter().enumerate() {
        let attack = format!("sound_instrument_{}", index + 1);
        let sustain = format!("{attack}_sustain");
        let (attack_code, sustain_code) = envelope::instrument(instrument, &sustain);
        listing.code(&attack, &attack_code);
        listing.code(&sustain, &sustain_code);
        attacks.push(attack);
        sustains.push(sustain);
    }
    listing.addresses("sound_attack", &attacks);
    listing.addresses("sound_sustain", &sustains);
    let pitches = instruments.iter().map(|it| it.sustain[0].pitch as u8);
    listing.bytes("sound_sustain_pitch", [0].into_iter().chain(pitches));
    Ok(())
}

fn write_effects(
    effects: &[SoundScore],
    tuning: &Tuning,
    listing: &mut Listing,
) -> Result<(), String> {
    let mut first_parts = Vec::new();
    let (mut channels, mut priorities, mut pitches) = (vec![0], vec![0], vec![0]);
    let mut labels = vec!["sound_silence".to_owned()];
    for (number, effect) in effects.iter().enumerate() {
        first_parts.push(labels.len());
        let parts = Channel::ALL.into_iter().zip(&effect.channels);
        let mut parts = parts.filter(|(_, frames)| !frames.is_empty()).peekable();
        while let Some((channel, frames)) = parts.next() {
            let label = format!("sound_effect_{number}_{}", channel.name());
            let first_heard = frames.iter().find(|frame| frame.volume > 0);
            listing.code(
                &label,
                &envelope::effect(frames, first_heard.map_or(0, |it| it.pitch)),
            );
            labels.push(label);
            channels.push(channel as u8 | if parts.peek().is_none() { 0x80 } else { 0 });
            priorities.push(effect.priority);
            pitches.push(first_heard.map_or(0, |frame| tuning.index(channel, frame.pitch)));
        }
    }
    if labels.len() - 1 > MOST_PARTS {
        return Err(format!(
            "the sound effects use {} channels in all, and the most is {MOST_PARTS}",
            labels.len() - 1
        ));
    }
    listing.bytes("sound_effect_first_part", first_parts);
    listing.bytes("sound_part_channel", channels);
    listing.bytes("sound_part_priority", priorities);
    listing.bytes("sound_part_pitch", pitches);
    listing.addresses("sound_part", &labels);
    Ok(())
}
