//! In-memory files on top of another file system.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};

use super::{DirectoryEntries, DirectoryEntry, FileKind, FileSystem, Metadata, Stream};
use crate::path::absolute;

/// File contents by absolute path. The order keeps a directory's descendants adjacent.
type Files = BTreeMap<PathBuf, Arc<[u8]>>;

/// An inserted file shadows the file at that path in `base`. Its ancestor directories exist even
/// if `base` lacks them.
#[derive(Debug)]
pub struct OverlayFileSystem {
    base: Arc<dyn FileSystem>,
    files: RwLock<Files>,
}

impl OverlayFileSystem {
    pub fn new(base: Arc<dyn FileSystem>) -> Self {
        Self { base, files: RwLock::default() }
    }

    pub fn insert_file(&self, path: &Path, contents: impl Into<Arc<[u8]>>) {
        let mut files = self.files.write().unwrap_or_else(PoisonError::into_inner);
        files.insert(absolute(path), contents.into());
    }

    /// Makes the file at `path` in `base` visible again.
    pub fn remove_file(&self, path: &Path) {
        self.files.write().unwrap_or_else(PoisonError::into_inner).remove(&absolute(path));
    }

    /// The contents that were inserted for `path`.
    pub fn get_contents(&self, path: &Path) -> Option<Arc<[u8]>> {
        self.lock_files()?.get(&absolute(path)).cloned()
    }

    /// `None` if the overlay is empty, which saves normalizing a path.
    fn lock_files(&self) -> Option<RwLockReadGuard<'_, Files>> {
        let files = self.files.read().unwrap_or_else(PoisonError::into_inner);
        (!files.is_empty()).then_some(files)
    }

    /// The entries that inserted files imply in `directory`.
    fn list_children(&self, directory: &Path) -> BTreeMap<OsString, FileKind> {
        let Some(files) = self.lock_files() else { return BTreeMap::new() };
        let directory = absolute(directory);
        let following = files.range(directory.clone()..);
        let descendants = following.map_while(|(path, _)| path.strip_prefix(&directory).ok());
        let children = descendants.filter_map(|descendant| {
            let mut names = descendant.iter();
            let name = names.next()?.to_owned();
            Some((name, if names.next().is_some() { FileKind::Directory } else { FileKind::File }))
        });
        children.collect()
    }
}

impl FileSystem for OverlayFileSystem {
    fn read_metadata(&self, path: &Path) -> io::Result<Metadata> {
        if let Some(contents) = self.get_contents(path) {
            return Ok(Metadata { kind: FileKind::File, size: contents.len() as u64 });
        }
        match self.base.read_metadata(path) {
            Err(_) if !self.list_children(path).is_empty() => {
                Ok(Metadata { kind: FileKind::Directory, size: 0 })
            }
            result => result,
        }
    }

    fn read_directory(&self, path: &Path) -> io::Result<DirectoryEntries> {
        let children = self.list_children(path);
        let base_entries = self.base.read_directory(path);
        if children.is_empty() {
            return base_entries;
        }
        let inserted_entries: Vec<_> = (children.iter())
            .map(|(name, &kind)| {
                let is_symlink = self.is_symlink(&path.join(name));
                DirectoryEntry { name: name.clone(), kind, is_symlink }
            })
            .collect();
        let base_entries = base_entries.into_iter().flatten();
        let visible_entries = base_entries.filter(move |entry| !children.contains_key(&entry.name));
        Ok(Box::new(inserted_entries.into_iter().chain(visible_entries)))
    }

    fn open_stream(&self, path: &Path) -> io::Result<Box<dyn Stream>> {
        match self.get_contents(path) {
            Some(contents) => Ok(Box::new(Cursor::new(contents))),
            None => self.base.open_stream(path),
        }
    }

    fn is_symlink(&self, path: &Path) -> bool {
        self.get_contents(path).is_none() && self.base.is_symlink(path)
    }
}
