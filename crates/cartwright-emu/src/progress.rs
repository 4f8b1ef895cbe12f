use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

const REDRAW_AFTER: Duration = Duration::from_millis(200);
const BAR_WIDTH: usize = 30;

/// A progress bar on stderr, shared between threads. It draws only on a terminal, only once the
/// work has taken a noticeable time, and erases itself when dropped.
#[derive(Debug)]
pub struct Progress {
    label: String,
    total: usize,
    /// The work done, and when the bar was last drawn. `None` if nobody is watching.
    state: Option<Mutex<(usize, Instant)>>,
}

impl Progress {
    pub fn new(label: &str, total: usize) -> Progress {
        let state = io::stderr()
            .is_terminal()
            .then(|| Mutex::new((0, Instant::now())));
        Progress {
            label: label.to_owned(),
            total,
            state,
        }
    }

    pub(crate) fn hidden() -> Progress {
        Progress {
            label: String::new(),
            total: 0,
            state: None,
        }
    }

    pub fn add(&self, work: usize) {
        let Some(Ok(mut state)) = self.state.as_ref().map(Mutex::lock) else {
            return;
        };
        state.0 += work;
        if state.1.elapsed() >= REDRAW_AFTER {
            state.1 = Instant::now();
            let percent = (100 * state.0 / self.total.max(1)).min(100);
            let bar = "#".repeat(percent * BAR_WIDTH / 100);
            let _ = write!(
                io::stderr(),
                "\r{} [{bar:BAR_WIDTH$}] {percent:3}%",
                self.label
            );
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.state.is_some() {
            let _ = write!(io::stderr(), "\r\x1b[K");
        }
    }
}
