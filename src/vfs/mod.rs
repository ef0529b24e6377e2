//! File access. No other module reads the disk.
//!
//! Callers take a [`FileSystem`]. [`OsFileSystem`] is the disk. [`OverlayFileSystem`] adds in-memory
//! files, such as unsaved editor buffers and standard input, to another file system. [`walk`]
//! traverses either. Writes go to the disk only, through [`write_atomically`].

mod atomic;
pub mod git;
mod os;
mod overlay;
mod read_log;
mod walk;

use std::ffi::OsString;
use std::fmt::Debug;
use std::io::{self, ErrorKind, Read, Seek};
use std::path::{Path, PathBuf};

pub use atomic::{lock_for_update, write_atomically};
pub use os::OsFileSystem;
pub use overlay::OverlayFileSystem;
pub use read_log::{collect_reads, record_read};
pub use walk::{WalkEntry, WalkError, WalkOptions, walk};

use crate::path::absolute;

/// The type of a file, after symbolic links are resolved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    File,
    Directory,
    /// A pipe, a socket or a device. In a [`DirectoryEntry`], also a broken symbolic link.
    Special,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Metadata {
    pub kind: FileKind,
    /// In bytes.
    pub size: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DirectoryEntry {
    pub name: OsString,
    pub kind: FileKind,
    pub is_symlink: bool,
}

/// A lazy, unordered directory listing.
pub type DirectoryEntries = Box<dyn Iterator<Item = DirectoryEntry>>;

/// An open file. Seeking fails on a pipe.
pub trait Stream: Read + Seek + Send {}

impl<T: Read + Seek + Send> Stream for T {}

/// Read-only access to files. Relative paths start at the working directory.
pub trait FileSystem: Debug + Send + Sync {
    /// Follows symbolic links.
    fn read_metadata(&self, path: &Path) -> io::Result<Metadata>;

    fn read_directory(&self, path: &Path) -> io::Result<DirectoryEntries>;

    /// Blocks on a pipe that has no writer. [`Self::read_at_most`] never opens one.
    fn open_stream(&self, path: &Path) -> io::Result<Box<dyn Stream>>;

    /// Whether `path` is a symbolic link, broken or not.
    fn is_symlink(&self, path: &Path) -> bool;

    /// Reads a regular file of at most `limit` bytes. The error completes a sentence that starts
    /// with the file's name.
    fn read_at_most(&self, path: &Path, limit: u64) -> Result<Vec<u8>, String> {
        record_read(path);
        let describe_error = |error: io::Error| match error.kind() {
            ErrorKind::NotFound => "does not exist".to_owned(),
            kind => format!("cannot be read: {kind}"),
        };
        let Metadata { kind, size } = self.read_metadata(path).map_err(describe_error)?;
        if kind != FileKind::File || size > limit {
            return Err(format!("is not a file of at most {} MiB", limit >> 20));
        }
        let mut bytes = Vec::with_capacity(size as usize + 1);
        let stream = self.open_stream(path).map_err(describe_error)?;
        stream.take(limit).read_to_end(&mut bytes).map_err(describe_error)?;
        Ok(bytes)
    }

    /// `None` if `path` does not exist or is inaccessible.
    fn get_kind(&self, path: &Path) -> Option<FileKind> {
        self.read_metadata(path).ok().map(|metadata| metadata.kind)
    }

    fn exists(&self, path: &Path) -> bool {
        self.get_kind(path).is_some()
    }

    fn is_file(&self, path: &Path) -> bool {
        self.get_kind(path) == Some(FileKind::File)
    }

    fn is_directory(&self, path: &Path) -> bool {
        self.get_kind(path) == Some(FileKind::Directory)
    }

    /// Whether `path` is a pipe, a socket or a device.
    fn is_special(&self, path: &Path) -> bool {
        self.get_kind(path) == Some(FileKind::Special)
    }

    /// The absolute root of the git repository that contains `path`.
    fn find_repository(&self, path: &Path) -> Option<PathBuf> {
        let is_root = |directory: &&Path| self.exists(&directory.join(".git"));
        absolute(path).ancestors().find(is_root).map(Path::to_owned)
    }
}
