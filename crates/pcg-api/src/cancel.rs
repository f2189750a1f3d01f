//! Stopping a request part way, and seeing how far it has come.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use crate::{Code, Error};

/// Stops the requests that are given it, or a clone of it, from any thread.
#[derive(Clone, Debug, Default)]
pub struct Cancel {
    shared: Arc<Shared>,
    is_due: Option<fn() -> bool>,
}

#[derive(Debug, Default)]
struct Shared {
    is_set: AtomicBool,
    /// The bits of an `f64`.
    progress: AtomicU64,
}

impl Cancel {
    /// A token that has not been cancelled.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// A token that also stops them once `is_due` says so, for hosts with one thread.
    ///
    /// It is asked often, so it must be quick.
    #[must_use]
    pub fn when(is_due: fn() -> bool) -> Self {
        Self { is_due: Some(is_due), ..Self::default() }
    }

    /// Makes its requests end soon with [`Code::Cancelled`]. This cannot be undone.
    pub fn cancel(&self) {
        self.shared.is_set.store(true, Ordering::Relaxed);
    }

    /// Fails if it has been cancelled.
    pub fn check(&self) -> Result<(), Error> {
        let is_set = self.shared.is_set.load(Ordering::Relaxed);
        if is_set || self.is_due.is_some_and(|is_due| is_due()) {
            return Err(Error::new(Code::Cancelled, "the request was cancelled"));
        }
        Ok(())
    }

    /// The share of its latest request that is done, if that draws maps or searches a sky. For a
    /// route it is the share of the budget that is spent. Other requests leave it as it was.
    #[must_use]
    pub fn progress(&self) -> f64 {
        f64::from_bits(self.shared.progress.load(Ordering::Relaxed))
    }

    /// Sets the [`progress`](Self::progress), and then does as [`check`](Self::check).
    pub fn check_at(&self, progress: f64) -> Result<(), Error> {
        self.shared.progress.store(progress.to_bits(), Ordering::Relaxed);
        self.check()
    }
}
