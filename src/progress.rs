//! How long work tells another thread how far it has got, and learns that it should give up.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

/// A handle shared by the worker and whoever waits for it.
#[derive(Clone, Default)]
pub struct Progress(Arc<Shared>);

#[derive(Default)]
struct Shared {
    cancelled: AtomicBool,
    stage: Mutex<Stage>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stage {
    /// Such as "Reading page 3".
    pub label: String,
    pub done: usize,
    pub total: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cancelled")]
pub struct Cancelled;

impl Progress {
    /// Notes how far the work has got. An error means that it should stop.
    pub fn report(&self, label: &str, done: usize, total: usize) -> Result<(), Cancelled> {
        let label = label.to_owned();
        *self.0.stage.lock().unwrap_or_else(PoisonError::into_inner) = Stage { label, done, total };
        if self.is_cancelled() { Err(Cancelled) } else { Ok(()) }
    }

    pub fn stage(&self) -> Stage {
        self.0.stage.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn cancel(&self) {
        self.0.cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Ordering::Relaxed)
    }
}
