//! The tables of songs, and each song's own bytes.

use cartwright_nsf::pack::PackedSong;
use cartwright_runtime::sound::Features;
use cartwright_script::sound::score::{Channel, SongScore};

use super::SongPart;
use super::envelope;
use super::imports::Imported;
use super::tables::{Listing, address};
use super::track::{self, Instruments, LENGTHS};
use super::tuning::{self, Tuning};

const MOST_INSTRUMENTS: usize = 255;
/// The driver has read ahead on all four tracks by this frame of a song.
const LEAD_IN_FRAMES: u32 = 6;

pub(super) enum Tune<'a> {
    Written(&'a SongScore),
    Imported(&'a Imported<PackedSong>),
}

impl Tune<'_> {
    /// The song time that passes in a frame at 60 and at 50 Hz, in 256ths.
    fn rates(&self) -> [u32; 2] {
        match self {
            Tune::Written(score) => tuning::time_per_frame(score.tempo),
            Tune::Imported(song) => tuning::per_frame(song.track.hertz),
        }
    }
}

/// The song time before a written song's first note, in whole units.
pub(super) fn lead_in([rate, _]: [u32; 2]) -> u32 {
    (LEAD_IN_FRAMES * rate).div_ceil(256)
}

fn part_label(song: usize, part: usize) -> String {
    match part {
        0 => format!("sound_song_{song}"),
        _ => format!("sound_song_{song}part{part}"),
    }
}

/// Writes the tables, in which the silent song comes last, and returns each song's parts.
pub(super) fn write(
    songs: &[Tune],
    tuning: &Tuning,
    features: Features,
    listing: &mut Listing,
) -> Result<Vec<Vec<SongPart>>, String> {
    write_tempos(songs, listing);
    let mut instruments = Instruments::default();
    let (mut phrases, mut phrase_bases, mut tracks) = (Vec::new(), Vec::new(), Vec::new());
    let mut parts = Vec::new();
    let silence = Channel::ALL.map(|_| track::EMPTY_TRACK.to_owned());
    for (number, song) in songs.iter().enumerate() {
        phrase_bases.push(format!("<({} - SOUND_PHRASE)", phrases.len()));
        let mut own = Vec::new();
        match song {
            Tune::Written(score) => {
                own.push(Listing::default());
                let (instruments, phrases) = (&mut instruments, &mut phrases);
                tracks.extend(track::write_song(
                    number,
                    score,
                    tuning,
                    instruments,
                    phrases,
                    &mut own[0],
                ));
            }
            Tune::Imported(song) => {
                own.extend(
                    song.packed
                        .parts
                        .iter()
                        .map(|bytes| Listing::of_bytes(bytes)),
                );
                tracks.extend(silence.clone());
            }
        }
        let own = own.into_iter().enumerate().map(|(part, listing)| SongPart {
            label: part_label(number, part),
            size: listing.size(),
            body: listing.finish(),
        });
        parts.push(own.collect());
    }
    phrase_bases.push("0".to_owned());
    tracks.extend(silence);
    listing.bytes(track::EMPTY_TRACK, ["SOUND_STOP"]);
    listing.addresses("sound_song_track", &tracks);
    listing.addresses("sound_phrase", &phrases);
    let phrase_bases = phrase_bases.iter().flat_map(|base| [base, base]);
    listing.bytes("sound_phrase_base", phrase_bases);

    // The silent song reads no bank, so any will do.
    let banks = (0..=songs.len()).map(|song| match songs.len() {
        0 => "0".to_owned(),
        count => format!("BANK_{}", part_label(song % count, 0)),
    });
    listing.line(".if SOUND_IN_BANKS");
    listing.bytes(
        "sound_song_bank",
        banks.flat_map(|bank| [bank.clone(), bank]),
    );
    listing.line(".endif");
    if features.imported_songs {
        write_streams(songs, features, listing);
    }
    write_instruments(&instruments, listing)?;
    Ok(parts)
}

/// Two rows a song, for 60 and 50 Hz.
fn write_tempos(songs: &[Tune], listing: &mut Listing) {
    let rates: Vec<_> = songs.iter().map(Tune::rates).chain([[0, 0]]).collect();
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
    listing.bytes("sound_lead_in", rates.into_iter().map(lead_in));
}

/// Lists where each imported song's streams start. A written song has no list, and the address 0.
fn write_streams(songs: &[Tune], features: Features, listing: &mut Listing) {
    let mut lists = vec!["0".to_owned(); songs.len() + 1];
    for (number, song) in songs.iter().enumerate() {
        let Tune::Imported(song) = song else {
            continue;
        };
        lists[number] = format!("sound_streams_{number}");
        listing.code(&lists[number], &[]);
        for (part, start) in song.packed.starts {
            let part = part_label(number, part);
            listing.more(&address(&format!("({part} + {start} - 1)")));
            if features.split_songs {
                listing.line(&format!(".if SOUND_IN_BANKS\n    .byte BANK_{part}\n.else"));
                listing.more(&["0".to_owned()]);
                listing.line(".endif");
            }
        }
    }
    listing.addresses("sound_import_song", &lists);
}

fn write_instruments(instruments: &Instruments, listing: &mut Listing) -> Result<(), String> {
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
