//! Records which files a piece of work reads on the current thread.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use crate::path::absolute;

thread_local! {
    static READ_PATHS: RefCell<Option<Vec<PathBuf>>> = const { RefCell::new(None) };
}

/// Runs `work`, and gives the absolute paths that it read. An enclosing call does not see them.
pub fn collect_reads<R>(work: impl FnOnce() -> R) -> (R, Vec<PathBuf>) {
    let outer_paths = READ_PATHS.replace(Some(Vec::new()));
    let result = work();
    (result, READ_PATHS.replace(outer_paths).unwrap_or_default())
}

/// [`super::FileSystem::read_at_most`] calls this. A cache of file contents calls it on a hit.
pub fn record_read(path: &Path) {
    READ_PATHS.with_borrow_mut(|paths| paths.iter_mut().for_each(|it| it.push(absolute(path))));
}
