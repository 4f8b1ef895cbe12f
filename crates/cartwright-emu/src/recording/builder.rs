use cartwright_script::Buttons;

use crate::{Recording, Result};

const IDLE: [Buttons; 2] = [Buttons::NONE; 2];

/// Writes a recording from the pads of each tick, folding them into presses, holds and waits.
///
/// ```
/// use cartwright_emu::Recording;
/// use cartwright_script::Buttons;
///
/// let mut builder = Recording::builder();
/// for pad in [Buttons::A, Buttons::NONE, Buttons::A, Buttons::NONE, Buttons::NONE] {
///     builder.tick([pad, Buttons::NONE]);
/// }
/// builder.line("expect score == 2");
/// assert_eq!(builder.finish()?.to_string(), "press a x2\nwait 1\nexpect score == 2\n");
/// # Ok::<(), cartwright_emu::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct RecordingBuilder {
    text: String,
    unwritten: Vec<[Buttons; 2]>,
}

impl RecordingBuilder {
    /// Adds one tick.
    pub fn tick(&mut self, pads: [Buttons; 2]) -> &mut Self {
        self.unwritten.push(pads);
        self
    }

    /// Adds any line after the ticks so far, such as `capture map`, `long` or a `# comment`.
    pub fn line(&mut self, line: impl AsRef<str>) -> &mut Self {
        self.write_ticks();
        self.text.extend([line.as_ref(), "\n"]);
        self
    }

    /// Fails if a [`line`](Self::line) was not valid.
    pub fn finish(&mut self) -> Result<Recording> {
        self.write_ticks();
        Recording::parse(&self.text)
    }

    fn write_ticks(&mut self) {
        let mut rest = &self.unwritten[..];
        while let Some(&pads) = rest.first() {
            let held = rest.iter().take_while(|&&other| other == pads).count();
            let presses = rest
                .chunks(2)
                .take_while(|pair| *pair == [pads, IDLE])
                .count();
            let (line, ticks) = match presses {
                _ if pads == IDLE => (format!("wait {held}\n"), held),
                0 => (format!("hold {} {held}\n", names(pads)), held),
                1 => (format!("press {}\n", names(pads)), 2),
                _ => (format!("press {} x{presses}\n", names(pads)), 2 * presses),
            };
            self.text += &line;
            rest = &rest[ticks..];
        }
        self.unwritten.clear();
    }
}

fn names(pads: [Buttons; 2]) -> String {
    let mut names = Vec::new();
    for (prefix, pad) in ["", "p2."].into_iter().zip(pads) {
        let held = Buttons::NAMED
            .iter()
            .filter(|(_, button)| pad.intersects(*button));
        names.extend(held.map(|(name, _)| format!("{prefix}{name}")));
    }
    names.join("+")
}
