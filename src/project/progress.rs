//! State that another thread can read or set while a [`super::Project`] checks files.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use crate::data::ReadProgress;

#[derive(Debug, Default)]
pub struct Progress {
    discovered_count: AtomicUsize,
    started_count: AtomicUsize,
    table: Arc<ReadProgress>,
    is_cancelled: AtomicBool,
}

impl Progress {
    pub(crate) fn get_table_progress(&self) -> &Arc<ReadProgress> {
        &self.table
    }

    /// Makes every check skip the files that it has not started. Its result is then incomplete.
    pub(crate) fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }

    pub(super) fn record_discovered_file(&self) {
        self.discovered_count.fetch_add(1, Ordering::Relaxed);
    }

    pub(super) fn record_started_file(&self) {
        self.started_count.fetch_add(1, Ordering::Relaxed);
    }

    /// How many files have entered analysis, and how many were discovered. A file may be analysed
    /// twice, so the first is capped at the second.
    pub fn get_counts(&self) -> (usize, usize) {
        let discovered_count = self.discovered_count.load(Ordering::Relaxed);
        (self.started_count.load(Ordering::Relaxed).min(discovered_count), discovered_count)
    }
}
