//! Plays one recording on one engine, and keeps what each of its marks saw.

use super::Subject;
use super::outcome::{Evidence, Failure};
use super::players::{Engine, Player};
use crate::recording::{Mark, Probe};
use crate::{Error, Picture, Progress, Recording, Result};

/// An `expect` in a loop can fail thousands of times, and the first few say it all.
const MOST_FAILED_EXPECTATIONS: usize = 10;

pub(super) enum Seen {
    Picture(Picture),
    Sound(String),
    /// An expectation was checked, and any failure is in `failures`.
    Judged,
}

#[derive(Default)]
pub(super) struct Replay {
    /// By the index of the mark. An engine leaves out those that it cannot see.
    pub seen: Vec<(usize, Seen)>,
    pub failures: Vec<Failure>,
    /// Whether it reached the end of the recording.
    pub complete: bool,
    tick: usize,
}

pub(super) fn replay(
    engine: Engine,
    subject: Subject,
    recording: &Recording,
    progress: &Progress,
) -> Replay {
    let mut replay = Replay::default();
    let result = engine
        .start(subject, recording)
        .and_then(|mut player| replay.play(&mut *player, recording, progress));
    replay.complete = result.is_ok();
    if let Err(error) = result {
        let mut message = error.to_string();
        if let (Error::Fault(fault), Subject::Plain(_)) = (&error, subject) {
            let check = fault.check.name();
            message +=
                &format!("\nhelp: if the ROM means to, start the recording with `allow {check}`");
        }
        replay
            .failures
            .push(Failure::new(None, Some(replay.tick), message));
        progress.add(recording.ticks() - replay.tick);
    }
    replay
}

impl Replay {
    fn play(
        &mut self,
        player: &mut dyn Player,
        recording: &Recording,
        progress: &Progress,
    ) -> Result<()> {
        let mut marks = recording.marks.iter().enumerate().peekable();
        // Each `listen` under way: its mark, its last tick and its first video frame.
        let mut listening: Vec<(usize, usize, u64)> = Vec::new();
        loop {
            while let Some((index, mark)) = marks.next_if(|(_, mark)| mark.tick == self.tick) {
                if let Probe::Listen { ticks, .. } = mark.probe {
                    listening.extend(
                        player
                            .sound()
                            .map(|(_, frame)| (index, self.tick + ticks, frame)),
                    );
                } else if let Some(seen) = self.look(player, mark)? {
                    self.seen.push((index, seen));
                }
            }
            let Some(&input) = recording.inputs().get(self.tick) else {
                return Ok(());
            };
            self.tick += 1;
            progress.add(1);
            player.play(input)?;
            for &(index, _, first) in listening.iter().filter(|(_, last, _)| *last == self.tick) {
                let notes = player.sound().map(|(log, frame)| log.notes(first..frame));
                self.seen
                    .extend(notes.map(|notes| (index, Seen::Sound(notes))));
            }
        }
    }

    fn look(&mut self, player: &mut dyn Player, mark: &Mark) -> Result<Option<Seen>> {
        let Probe::Expect(expectation) = &mark.probe else {
            return Ok(player.picture()?.map(Seen::Picture));
        };
        let view = player.view();
        if expectation.reads_ram(view) && view.ram.is_none() {
            return Ok(None);
        }
        let is_news = self.failures.len() < MOST_FAILED_EXPECTATIONS
            && self
                .failures
                .iter()
                .all(|failure| failure.line != Some(mark.line));
        if let (Err(message), true) = (expectation.check(view), is_news) {
            let state = view.named.map(|(_, snapshot)| Box::new(snapshot.clone()));
            let mut failure = Failure::new(Some(mark.line), Some(mark.tick), message);
            failure.evidence = Evidence::State {
                state,
                picture: player.picture()?,
            };
            self.failures.push(failure);
        }
        Ok(Some(Seen::Judged))
    }
}
