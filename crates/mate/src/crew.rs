//! Jobs that have no position of their own, and may help with another's.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// The spare jobs of a run. A search that turns out hard starts a thread for
/// each, now or as it comes free, and gives it back at the end.
#[derive(Debug, Default)]
pub struct Crew {
    /// Below zero while positions wait for a job.
    spare: Mutex<isize>,
    changed: Condvar,
}

impl Crew {
    /// `jobs` that have `positions` to solve, one each at a time.
    pub fn new(jobs: usize, positions: usize) -> Self {
        let signed = |count| isize::try_from(count).unwrap_or(isize::MAX);
        Self {
            spare: Mutex::new(signed(jobs) - signed(positions)),
            changed: Condvar::new(),
        }
    }

    /// A position is done with, so its job goes on to the next, or is spare: then `true`.
    pub fn release(&self) -> bool {
        let mut spare = self.lock();
        *spare = spare.saturating_add(1);
        self.changed.notify_all();
        *spare > 0
    }

    /// Waits for a spare job, for as long as it is `wanted`.
    pub(crate) fn hire(&self, wanted: impl Fn() -> bool) -> bool {
        let waiting = self
            .changed
            .wait_while(self.lock(), |spare| *spare <= 0 && wanted());
        let mut spare = waiting.unwrap_or_else(PoisonError::into_inner);
        let hired = *spare > 0 && wanted();
        *spare -= isize::from(hired);
        hired
    }

    /// Makes those that wait ask again whether a job is wanted.
    pub(crate) fn wake(&self) {
        drop(self.lock());
        self.changed.notify_all();
    }

    fn lock(&self) -> MutexGuard<'_, isize> {
        self.spare.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
