//! Ctrl+C and `kill`, put off until a run has written its outputs.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

/// How often a wait looks for a signal.
pub const POLL: Duration = Duration::from_millis(50);
/// After this, another signal ends the process at once. Not sooner, as `timeout` sends each signal twice.
const GRACE: Duration = Duration::from_secs(1);

/// Holds the number of the signal, or 0.
#[derive(Clone, Default)]
pub struct Interrupt(Arc<AtomicUsize>);

impl Interrupt {
    pub fn catch() -> Self {
        let (interrupt, is_overdue) = (Self::default(), Arc::new(AtomicBool::new(false)));
        for signal in [SIGINT, SIGTERM] {
            // A signal that cannot be caught still ends the run.
            let _ = flag::register_conditional_default(signal, is_overdue.clone())
                .and_then(|_| flag::register_usize(signal, interrupt.0.clone(), signal as usize));
        }
        let watched = interrupt.clone();
        thread::spawn(move || {
            while !watched.has_come() {
                thread::sleep(POLL);
            }
            thread::sleep(GRACE);
            is_overdue.store(true, Ordering::Relaxed);
        });
        interrupt
    }

    pub fn has_come(&self) -> bool {
        self.0.load(Ordering::Relaxed) != 0
    }

    /// Dies of the signal, if one came, so that a shell's loop stops too.
    pub fn pass_on(&self) {
        if self.has_come() {
            let _ = low_level::emulate_default_handler(self.0.load(Ordering::Relaxed) as _);
        }
    }
}
