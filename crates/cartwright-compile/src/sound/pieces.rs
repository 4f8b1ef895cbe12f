//! What an author may want to know of each song and effect.

use cartwright_nsf::Track;
use cartwright_script::sound::score::{QUARTER_NOTE, SoundScore};
use cartwright_script::sound::{Import, Song, Sound};

use super::songs::Tune;

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Piece {
    pub name: String,
    pub is_song: bool,
    /// The NSF and the track that it comes from.
    pub file: Option<(String, u16)>,
    /// Until it loops or ends.
    pub seconds: f64,
    /// The time that it goes back to.
    pub loop_start: Option<f64>,
    /// Of the ROM, without the instruments and samples that pieces share.
    pub bytes: usize,
    /// What the import had to decide for itself.
    pub remark: Option<String>,
}

fn file(import: Option<Import>) -> Option<(String, u16)> {
    import.map(|import| (import.file.to_owned(), import.track))
}

impl Piece {
    pub(super) fn song((name, song): (&String, &Song), tune: &Tune, bytes: usize) -> Piece {
        let (length, loop_start, per_second, remark) = match tune {
            Tune::Written(score) => (
                score.length() as usize,
                score.loop_start.map(|start| start as usize),
                f64::from(u32::from(score.tempo) * QUARTER_NOTE) / 60.0,
                None,
            ),
            Tune::Imported(imported) => {
                let track = &imported.track;
                let remark = remark(track).filter(|_| !song.keeps_one_pass());
                (track.length(), track.loop_start, track.hertz, remark)
            }
        };
        Piece {
            name: name.clone(),
            is_song: true,
            file: file(song.import()),
            seconds: length as f64 / per_second,
            loop_start: loop_start.map(|start| start as f64 / per_second),
            bytes,
            remark,
        }
    }

    /// An effect has either a score or a track.
    pub(super) fn effect(
        (name, effect): (&String, &Sound),
        score: Option<&SoundScore>,
        track: Option<&Track>,
        bytes: usize,
    ) -> Piece {
        let written = score.into_iter().flat_map(|it| &it.channels).map(Vec::len);
        let frames = written.chain(track.map(Track::length)).max().unwrap_or(0);
        Piece {
            name: name.clone(),
            is_song: false,
            file: file(effect.import()),
            seconds: frames as f64 / 60.0,
            loop_start: None,
            bytes,
            remark: None,
        }
    }
}

fn remark(track: &Track) -> Option<String> {
    let start = track.loop_start? as f64 / track.hertz;
    let end = track.length() as f64 / track.hertz;
    if track.drifts {
        return Some(format!(
            "does not repeat exactly, as its tempo or a vibrato falls a little differently each time; \
             one pass is kept, from {start:.1} s to {end:.1} s, and `one_pass` says that this is right"
        ));
    }
    (track.passes > 1).then(|| {
        format!(
            "repeats exactly only after {} passes, which are all kept; `one_pass` would keep one",
            track.passes
        )
    })
}
