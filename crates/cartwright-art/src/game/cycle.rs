//! Times an Aseprite tag in frames of the game.

use crate::error::Problem;
use crate::timeline::Timeline;

/// The engine counts an animation's frames, and each one's ticks, in a byte.
const MOST_IN_A_BYTE: usize = 255;

/// A tag as steps of one length. A frame that lasts longer takes several.
pub(crate) struct Cycle {
    pub steps: Vec<usize>,
    pub ticks: u8,
}

impl Cycle {
    pub fn of_tag(name: &str, timeline: &Timeline, file: &str) -> Result<Self, Problem> {
        let mut namesakes = timeline.tags.iter().filter(|tag| tag.name == name);
        let Some(tag) = namesakes.next() else {
            let names: Vec<&str> = timeline
                .tags
                .iter()
                .take(20)
                .map(|tag| &*tag.name)
                .collect();
            let problem = Problem::new(format!("the file has no tag `{name}`")).place(file);
            return Err(problem.detail(match names[..] {
                [] => "it has no tags".to_owned(),
                _ => format!("it has `{}`", names.join("`, `")),
            }));
        };
        if namesakes.any(|other| other.order != tag.order) {
            return Err(
                Problem::new(format!("the file has several tags named `{name}`")).place(file),
            );
        }
        let lengths: Vec<usize> = (tag.order.iter())
            .map(|&frame| ((usize::from(timeline.milliseconds[frame]) * 60 + 500) / 1000).max(1))
            .collect();
        let ticks = (1..=MOST_IN_A_BYTE)
            .rfind(|ticks| lengths.iter().all(|length| length % ticks == 0))
            .unwrap_or(1);
        let count = lengths.iter().sum::<usize>() / ticks;
        if count > MOST_IN_A_BYTE {
            return Err(Problem::new(format!(
                "the tag `{name}` takes {count} steps; an animation has at most {MOST_IN_A_BYTE}"
            ))
            .place(file)
            .help(
                "shorten it, or make its frames' durations multiples of one length, such as 100 ms",
            ));
        }
        let steps = (tag.order.iter().zip(lengths))
            .flat_map(|(&frame, length)| std::iter::repeat_n(frame, length / ticks));
        Ok(Cycle {
            steps: steps.collect(),
            ticks: ticks as u8,
        })
    }
}
