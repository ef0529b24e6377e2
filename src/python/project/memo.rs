//! Values that are worked out once, by whichever thread asks first.

use std::ffi::{OsStr, OsString};
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use rustc_hash::FxHashMap;

/// By a file's name or path. Paths are normal already, and hashing them part by part is slow.
pub struct Memo<V>(RwLock<FxHashMap<OsString, Arc<OnceLock<V>>>>);

impl<V> Default for Memo<V> {
    fn default() -> Self {
        Self(RwLock::default())
    }
}

impl<V: Clone> Memo<V> {
    fn cell(&self, key: &OsStr) -> Option<Arc<OnceLock<V>>> {
        self.0.read().unwrap_or_else(PoisonError::into_inner).get(key).cloned()
    }

    pub fn known(&self, key: impl AsRef<OsStr>) -> Option<V> {
        self.cell(key.as_ref())?.get().cloned()
    }

    pub fn get(&self, key: impl AsRef<OsStr>, make: impl FnOnce() -> V) -> V {
        let cell = self.cell(key.as_ref()).unwrap_or_else(|| {
            let mut cells = self.0.write().unwrap_or_else(PoisonError::into_inner);
            cells.entry(key.as_ref().to_owned()).or_default().clone()
        });
        cell.get_or_init(make).clone()
    }
}
