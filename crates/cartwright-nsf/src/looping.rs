//! Finds where a recording starts to repeat itself.

use crate::frame::Frame;

/// Frame `start + length` is frame `start` again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Loop {
    pub start: usize,
    pub length: usize,
}

impl Loop {
    pub fn end(self) -> usize {
        self.start + self.length
    }

    /// The shortest loop that gives the same frames.
    pub fn shortened(self, frames: &[Frame]) -> Loop {
        let body = &frames[self.start..self.end()];
        let mut divisors = (1..self.length).filter(|length| self.length.is_multiple_of(*length));
        let length = divisors.find(|&length| body[length..] == body[..self.length - length]);
        Loop {
            length: length.unwrap_or(self.length),
            ..self
        }
    }

    /// The earliest loop of this length whose frames are `alike`.
    pub fn earliest(mut self, frames: &[Frame], alike: impl Fn(&Frame, &Frame) -> bool) -> Loop {
        while self.start > 0 && alike(&frames[self.start - 1], &frames[self.end() - 1]) {
            self.start -= 1;
        }
        self
    }
}

/// A loop that the sound keeps to for the last half of a recording, though the program never
/// repeats itself, as when it counts its frames.
pub(crate) fn in_sound(frames: &[Frame]) -> Option<Loop> {
    // Knuth, Morris and Pratt's table, over the frames from last to first.
    let from_end = |index: usize| &frames[frames.len() - 1 - index];
    let mut borders = vec![0; frames.len()];
    let mut longest = None;
    for index in 1..frames.len() {
        let mut border = borders[index - 1];
        while border > 0 && from_end(index) != from_end(border) {
            border = borders[border - 1];
        }
        border += usize::from(from_end(index) == from_end(border));
        borders[index] = border;
        let (start, length) = (frames.len() - 1 - index, index + 1 - border);
        if border >= length && start <= frames.len() / 2 {
            longest = Some(Loop { start, length });
        }
    }
    longest
}
