//! Imported music: its size beside the NSF's, the driver's worst frame, and the time to import it.

use std::path::{Path, PathBuf};
use std::time::Instant;
use std::{env, fs};

use anyhow::{Context, Result};
use cartwright::Project;
use cartwright::compile::{self, Soundtrack};
use cartwright::emu::{Console, Options, Region};
use cartwright::script::prelude::*;

/// Frames between effects. It is odd, so that they fall on every part of a beat.
const EFFECT_INTERVAL: i32 = 7;

/// Measures NSFs exported from the two games, a long one, and those in the folder `$NSFS`.
pub fn imports() -> Result<()> {
    let (scratch, mut files) = (tempfile::tempdir()?, Vec::new());
    let top = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let load = |folder| Project::locate(top.join(folder))?.load();
    let (emberkeep, war) = (load("game")?, load("examples/war")?);
    for (name, mut game) in [
        ("emberkeep", emberkeep),
        ("war", war),
        ("three-minutes", long_song()),
    ] {
        game.sounds.clear();
        files.push(scratch.path().join(format!("{name}.nsf")));
        fs::write(
            &files[files.len() - 1],
            Soundtrack::new(&game)?.to_nsf(name)?,
        )?;
    }
    if let Some(folder) = env::var_os("NSFS") {
        let entries = fs::read_dir(folder).context("cannot read $NSFS")?;
        let mut paths = entries
            .map(|it| Ok(it?.path()))
            .collect::<Result<Vec<PathBuf>>>()?;
        paths.retain(|path| path.extension().is_some_and(|it| it == "nsf"));
        paths.sort();
        files.extend(paths);
    }
    let effect = scratch.path().join("effect.nsf");
    fs::write(
        &effect,
        Soundtrack::new(&jukebox(Vec::new(), Some(blast())))?.to_nsf("")?,
    )?;

    println!("Imported music: bytes, the driver's worst frame in cycles, and the import's time");
    println!(
        "{:28} {:>7} {:>6} {:>6} {:>5} {:>6} {:>7} {:>6} {:>5}",
        "", "seconds", "NSF", "ROM", "ratio", "alone", "effects", "PAL", "ms"
    );
    for file in files {
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        match measure(&file, &effect) {
            Ok(row) => println!("{name:28.28} {row}"),
            Err(error) => println!(
                "{name:28.28} {}",
                error.to_string().lines().next().unwrap_or("")
            ),
        }
    }
    Ok(())
}

fn measure(file: &Path, effect: &Path) -> Result<String> {
    let bytes = fs::read(file)?;
    let tracks = 1..=*bytes.get(6).context("it is no NSF")?;
    let songs: Vec<_> = tracks
        .map(|track| Song::nsf(file.to_string_lossy(), track.into()))
        .collect();
    let started = Instant::now();
    let soundtrack = Soundtrack::new(&jukebox(songs.clone(), None))?;
    let milliseconds = started.elapsed().as_millis();
    let mut worst = [0; 3];
    for (song, piece) in songs.into_iter().zip(&soundtrack.pieces) {
        let effect = Sound::nsf(effect.to_string_lossy(), 1);
        let runs = [
            (None, Region::Ntsc),
            (Some(effect), Region::Ntsc),
            (None, Region::Pal),
        ];
        for (worst, (effect, region)) in worst.iter_mut().zip(runs) {
            *worst = worst_frame(
                &jukebox(vec![song.clone()], effect),
                region,
                piece.seconds + 1.0,
            )?
            .max(*worst);
        }
    }
    let seconds: f64 = soundtrack.pieces.iter().map(|piece| piece.seconds).sum();
    let (nsf, rom, [alone, effects, pal]) = (bytes.len(), soundtrack.bytes, worst);
    let ratio = rom as f64 / nsf as f64;
    Ok(format!(
        "{seconds:7.0} {nsf:6} {rom:6} {ratio:5.2} {alone:6} {effects:7} {pal:6} {milliseconds:5}"
    ))
}

/// The most cycles from the driver's first instruction to the NMI's last.
fn worst_frame(game: &Game, region: Region, seconds: f64) -> Result<u32> {
    const RTI: u8 = 0x40;
    let rom = compile::build(game, &Default::default())?;
    let tick = rom
        .symbol("sound_tick")
        .context("the ROM has no sound driver")?;
    let mut console = Console::boot_with(&rom, &Options::default().region(region))?;
    let (mut worst, mut spent) = (0, None);
    for _ in 0..(seconds * region.clock_rate() / region.frame_cycles()) as usize {
        console.step_with([Buttons::default(); 2], |instruction| {
            spent = spent
                .or((instruction.pc == tick).then_some(0))
                .map(|it| it + instruction.cycles);
            worst = worst.max(spent.take_if(|_| instruction.opcode == RTI).unwrap_or(0));
        })?;
    }
    Ok(worst)
}

/// A game that plays the last of these songs, and the effect over and over.
fn jukebox(songs: Vec<Song>, effect: Option<Sound>) -> Game {
    let mut game = GameBuilder::new();
    let songs = songs.into_iter().enumerate();
    let mut actions: Vec<_> = songs
        .map(|(number, song)| play_music(game.music(&format!("song{number}"), song)))
        .collect();
    if let Some(effect) = effect {
        let effect = game.sound("effect", effect);
        actions.push(forever([wait_frames(EFFECT_INTERVAL), play_sound(effect)]));
    }
    let (player, hall) = (game.kind("player").declare(), game.scene("hall"));
    game.define_scene(hall).place(player, (0, 0), actions);
    game.build()
}

/// Changes the pitch and the volume of two channels in every frame.
fn blast() -> Sound {
    let fade = Instrument::new().volume([15]).fade_to(3, 6);
    Sound::new()
        .instrument("fade", fade)
        .pulse2("@fade c6>c4:6f")
        .noise("@fade n14>n2:6f")
}

/// Ninety bars on four channels, in ever other keys.
fn long_song() -> Game {
    let lead = Instrument::new()
        .volume([13])
        .fade_to(7, 12)
        .vibrato(8, 2, 9);
    let chord = Instrument::new()
        .volume([9])
        .fade_to(2, 14)
        .arpeggio([0, 4, 7]);
    let song = Song::new(120)
        .instrument("lead", lead)
        .instrument("chord", chord)
        .instrument("kick", Instrument::kick())
        .instrument("hat", Instrument::hat())
        .pattern("tune0", "@lead c4:8 e4 g4:4 a4:8 g4 e4:4 |")
        .pattern("tune1", "@lead g4:4. f4:8 e4:16 d4 c4:8 d4:4 |")
        .pattern("tune2", "@lead e4:2 r:8 c4 d4 e4 |")
        .pattern("chords", "@chord r:8 c4 r c4 r c4 c4 c4 |")
        .pattern("bass", "c2:8 r c3 r g2 r c3 g2 |");
    let song = (0..90).fold(song, |song, bar| {
        let key = bar * bar / 7 % 12;
        song.pulse1(format!("$tune{}+{key}", (bar + bar / 5) % 3))
            .pulse2(format!("$chords+{key}"))
            .triangle(format!("$bass+{key}"))
            .noise("kick:8 hat hat hat kick kick hat hat |")
    });
    jukebox(vec![song], None)
}
