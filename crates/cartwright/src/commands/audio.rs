use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use cartwright::compile::{Piece, Soundtrack};
use cartwright::emu::{Console, Options, Progress, Region, wav};
use cartwright::script::Error;
use cartwright::script::prelude::*;
use cartwright::{FileKind, Guard, Project, write_atomically};

use super::{GameArg, extension};
use crate::table::Table;
use crate::{ui, watch};

/// List the music and effects, or save them as an NSF or a WAV to listen to
#[derive(clap::Args)]
#[command(after_help = "\
An NSF has every song and then every effect, unless one is named. A WAV has one piece.

Examples:
  cartwright audio
  cartwright audio -o soundtrack.nsf
  cartwright audio --music theme -o theme.wav --watch
  cartwright audio --sound jump -o jump.wav")]
pub struct Args {
    #[command(flatten)]
    game: GameArg,
    /// Only this song
    #[arg(long, value_name = "NAME", conflicts_with = "sound")]
    music: Option<String>,
    /// Only this effect
    #[arg(long, value_name = "NAME")]
    sound: Option<String>,
    /// The file to write: .nsf or .wav
    #[arg(short, long, value_name = "FILE", value_parser = output)]
    output: Option<(Format, PathBuf)>,
    /// How many times a WAV goes through a song's loop [default: 2]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    loops: Option<u16>,
    /// Make the WAV on a PAL console
    #[arg(long)]
    pal: bool,
    /// Do it again whenever the game changes, until interrupted
    #[arg(long)]
    watch: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Nsf,
    Wav,
}

/// The whole file is built in memory.
const LONGEST_MINUTES: f64 = 60.0;
/// Covers the wait for a song's first note, and lets the last die away.
const EXTRA_SECONDS: f64 = 0.25;
/// The chip clicks as it is switched on.
const SETTLING_FRAMES: u16 = 12;

const NSF: FileKind = FileKind::new("an NSF from `audio`", "nsf", |_, start| {
    let copyright = start.get(0x4E..).unwrap_or_default();
    start.starts_with(b"NESM") && copyright.starts_with(Soundtrack::NSF_MARK.as_bytes())
});

fn output(text: &str) -> Result<(Format, PathBuf), &'static str> {
    match extension(text).as_str() {
        "nsf" => Ok((Format::Nsf, text.into())),
        "wav" => Ok((Format::Wav, text.into())),
        _ => Err("the name must end in .nsf or .wav"),
    }
}

pub fn run(args: Args) -> Result<()> {
    let is_wav = matches!(args.output, Some((Format::Wav, _)));
    ensure!(
        is_wav || !args.pal && args.loops.is_none(),
        "--pal and --loops are for a WAV\nhelp: an NSF plays on both consoles, and loops for ever"
    );
    let project = args.game.project()?;
    if !args.watch {
        return args.make(&project, project.load()?);
    }
    watch::forever(&project, |files| {
        let game = project.load()?;
        files.watch(&game);
        args.make(&project, game)
    })
}

impl Args {
    fn make(&self, project: &Project, mut game: Game) -> Result<()> {
        if let Some((format, path)) = &self.output {
            let kind = if *format == Format::Nsf {
                &NSF
            } else {
                &FileKind::WAV
            };
            Guard::default().game(project, &game).output(path, kind)?;
        }
        game.check()?;
        self.choose(&mut game)?;
        let soundtrack = Soundtrack::new(&game)?;
        ensure!(
            !soundtrack.pieces.is_empty(),
            "the game has no music and no effects"
        );
        soundtrack
            .warnings()
            .for_each(|warning| ui::message(format_args!("warning: {warning}")));
        match &self.output {
            None => ui::print(list(&soundtrack)),
            Some((Format::Nsf, path)) => {
                write_atomically(path, soundtrack.to_nsf(project.name())?)?;
                ui::print(format_args!(
                    "{}\nwrote {}",
                    list(&soundtrack),
                    path.display()
                ))
            }
            Some((Format::Wav, path)) => self.render(project, &game, &soundtrack.pieces, path),
        }
    }

    /// Leaves only the piece that was named, if one was.
    fn choose(&self, game: &mut Game) -> Result<()> {
        let (what, name, known): (_, _, Vec<_>) = match (&self.music, &self.sound) {
            (Some(name), _) => ("music", name, game.music.keys().collect()),
            (_, Some(name)) => ("sound", name, game.sounds.keys().collect()),
            _ => return Ok(()),
        };
        if !known.contains(&name) {
            bail!(Error::unknown(
                what,
                name,
                known.into_iter().map(String::as_str)
            ));
        }
        game.music
            .retain(|name, _| Some(name) == self.music.as_ref());
        game.sounds
            .retain(|name, _| Some(name) == self.sound.as_ref());
        Ok(())
    }

    fn render(&self, project: &Project, game: &Game, pieces: &[Piece], path: &Path) -> Result<()> {
        let [piece] = pieces else {
            let flag = |piece: &Piece| if piece.is_song { "--music" } else { "--sound" };
            let choices: Vec<_> = pieces
                .iter()
                .map(|it| format!("{} {}", flag(it), it.name))
                .collect();
            bail!(
                "a WAV holds one piece\nhelp: name one of {}",
                choices.join(", ")
            );
        };
        let pass = piece.loop_start.map_or(0.0, |start| piece.seconds - start);
        let seconds = piece.seconds + pass * f64::from(self.loops.unwrap_or(2) - 1);
        ensure!(
            seconds <= LONGEST_MINUTES * 60.0,
            "a WAV can be at most {LONGEST_MINUTES} minutes long"
        );
        let region = if self.pal { Region::Pal } else { Region::Ntsc };
        let rom = project.compile(&jukebox(game))?;
        let mut console = Console::boot_with(&rom, &Options::default().region(region).audio(true))?;
        let frames =
            ((seconds + EXTRA_SECONDS) * region.clock_rate() / region.frame_cycles()) as usize;
        let (mut samples, settling) = (Vec::new(), usize::from(SETTLING_FRAMES));
        let progress = Progress::new("Rendering", settling + frames);
        for frame in 0..settling + frames {
            console.step([Buttons::default(); 2])?;
            samples.extend(console.audio().iter().filter(|_| frame >= settling));
            progress.add(1);
        }
        drop(progress);
        write_atomically(path, wav(&samples))?;
        ui::print(format_args!("wrote {}: {seconds:.1} s", path.display()))
    }
}

/// A game that does nothing but play this one's only piece.
fn jukebox(game: &Game) -> Game {
    let mut builder = GameBuilder::new();
    let mut actions = vec![wait_frames(i32::from(SETTLING_FRAMES))];
    for (name, song) in &game.music {
        actions.push(play_music(builder.music(name, song.clone())));
    }
    for (name, effect) in &game.sounds {
        actions.push(play_sound(builder.sound(name, effect.clone())));
    }
    let (player, hall) = (builder.kind("player").declare(), builder.scene("hall"));
    builder.define_scene(hall).place(player, (0, 0), actions);
    Game {
        base: game.base.clone(),
        ..builder.build()
    }
}

fn list(soundtrack: &Soundtrack) -> Table {
    let mut table = Table::new("><<>>><");
    table.row(&[
        &"track",
        &"",
        &"name",
        &"seconds",
        &"loops to",
        &"bytes",
        &"from",
    ]);
    for (track, piece) in (1..).zip(&soundtrack.pieces) {
        let kind = if piece.is_song { "music" } else { "sound" };
        let loops = piece.loop_start.map(|start| format!("{start:.1}"));
        let from = piece
            .file
            .as_ref()
            .map(|(file, track)| format!("{file}, track {track}"));
        let (loops, from) = (loops.unwrap_or_default(), from.unwrap_or_default());
        let seconds = format!("{:.1}", piece.seconds);
        table.row(&[
            &track,
            &kind,
            &piece.name,
            &seconds,
            &loops,
            &piece.bytes,
            &from,
        ]);
    }
    let shared = soundtrack.bytes - soundtrack.pieces.iter().map(|it| it.bytes).sum::<usize>();
    table.row(&[&"", &"", &"tables and samples", &"", &"", &shared]);
    table
}
