//! Compares whole tracks from real NSF files, which are not a part of the project, with their imports.

use std::fs;

use cartwright_compile::Soundtrack;
use cartwright_emu::Region;

use super::chip::{Heard, difference, play_nsf, play_rom};
use super::imports::busy_song;
use super::nsf::{Studio, scripted};

/// Every track of every NSF in the folder that `CARTWRIGHT_NSFS` names, and one made here.
/// `play` gives the frames of a game that has only that track.
fn compare_real_tracks(play: fn(&Studio, &Soundtrack, usize) -> Vec<Heard>) {
    let folder = std::env::var_os("CARTWRIGHT_NSFS").map(|it| fs::read_dir(it).unwrap());
    let paths = folder
        .into_iter()
        .flatten()
        .map(|entry| entry.unwrap().path());
    let paths = paths.filter(|path| path.extension().is_some_and(|it| it == "nsf"));
    let mut files: Vec<_> = paths
        .map(|path| (path.display().to_string(), fs::read(path).unwrap()))
        .collect();
    files.push((
        "made here".into(),
        scripted(&[(busy_song(), Some(48))], &[]),
    ));
    files.sort();
    let mut wrong = 0;
    for (name, file, track) in files
        .iter()
        .flat_map(|(name, file)| (1..=file[6]).map(move |it| (name, file, it)))
    {
        let studio = Studio::song(file, track);
        let soundtrack = match Soundtrack::new(&studio.game()) {
            Ok(soundtrack) if file[0x7A] != 1 => soundtrack,
            other => {
                println!(
                    "{name} {track}: left out: {}",
                    other.err().as_ref().map_or("for PAL", |it| it.message())
                );
                continue;
            }
        };
        let piece = &soundtrack.pieces[0];
        let drifts = piece
            .remark
            .as_ref()
            .is_some_and(|it| it.contains("one pass is kept"));
        let more = piece
            .loop_start
            .map_or(2.0, |start| piece.seconds - start + 1.0);
        let length = ((piece.seconds + if drifts { 0.0 } else { more }) * 60.09) as usize;
        let wanted = play_nsf(file, track, Region::Ntsc, length).0;
        let found = difference(&play(&studio, &soundtrack, length + 5), &wanted);
        wrong += usize::from(found.is_some());
        let passes = if drifts {
            "drifts"
        } else if piece.loop_start.is_some() {
            "loops"
        } else {
            "ends"
        };
        let samples = if wanted.iter().any(|it| it.sample.is_some()) {
            ", samples"
        } else {
            ""
        };
        println!(
            "{name} {track}: {passes}{samples}, {length} frames: {}",
            found.as_deref().unwrap_or("equal")
        );
    }
    assert_eq!(wrong, 0);
}

#[test]
#[ignore = "slow with real files"]
fn real_tracks_match_in_a_rom() {
    compare_real_tracks(|studio, _, frames| play_rom(&studio.rom(), Region::Ntsc, frames));
}

#[test]
#[ignore = "slow with real files"]
fn real_tracks_match_when_exported_again() {
    compare_real_tracks(|_, soundtrack, frames| {
        let (heard, worst) = play_nsf(&soundtrack.to_nsf("").unwrap(), 1, Region::Ntsc, frames);
        print!("{} bytes, {worst} cycles: ", soundtrack.bytes);
        heard
    });
}
