//! Tidies up when the command is interrupted, then dies of the same signal, as a shell expects.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};

/// Polled, since Windows has no way to wait for a signal.
const LOOK_EVERY: Duration = Duration::from_millis(25);

/// The signal that has arrived, or 0.
#[derive(Clone, Default)]
pub struct Interrupt(Arc<AtomicUsize>);

impl Interrupt {
    pub fn watch() -> Interrupt {
        let interrupt = Interrupt::default();
        for signal in [SIGINT, SIGTERM].into_iter().chain(hangup()) {
            // Without the handler the command still works, and only leaves a folder behind.
            _ = signal_hook::flag::register_usize(signal, interrupt.0.clone(), signal as usize);
        }
        let watcher = interrupt.clone();
        thread::spawn(move || {
            loop {
                thread::sleep(LOOK_EVERY);
                watcher.obey();
            }
        });
        interrupt
    }

    /// Returns only if there has been no signal.
    pub fn obey(&self) {
        if let signal @ 1.. = self.0.load(Ordering::SeqCst) as i32 {
            cartwright_files::before_exit(|| {
                _ = signal_hook::low_level::emulate_default_handler(signal);
            });
        }
    }
}

/// A closed terminal. `nohup` takes stderr off the terminal, and its choice to carry on must stand.
fn hangup() -> Option<i32> {
    const SIGHUP: i32 = 1;
    (cfg!(unix) && io::stderr().is_terminal()).then_some(SIGHUP)
}
