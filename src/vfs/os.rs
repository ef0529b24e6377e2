//! The operating system's file system.

use std::fs::{self, DirEntry, File, FileType};
use std::io;
use std::path::{Path, PathBuf};

use super::{DirectoryEntries, DirectoryEntry, FileKind, FileSystem, Metadata, Stream};

#[derive(Clone, Copy, Debug, Default)]
pub struct OsFileSystem;

impl OsFileSystem {
    /// The absolute path of an existing file, with every symbolic link resolved.
    pub fn resolve_symlinks(self, path: &Path) -> io::Result<PathBuf> {
        fs::canonicalize(path)
    }
}

impl From<FileType> for FileKind {
    fn from(file_type: FileType) -> Self {
        match file_type {
            _ if file_type.is_file() => Self::File,
            _ if file_type.is_dir() => Self::Directory,
            _ => Self::Special,
        }
    }
}

/// Costs a system call only for a symbolic link.
fn convert_entry(entry: DirEntry) -> Option<DirectoryEntry> {
    let file_type = entry.file_type().ok()?;
    let is_symlink = file_type.is_symlink();
    let target_kind = is_symlink.then(|| OsFileSystem.get_kind(&entry.path())).flatten();
    let kind = target_kind.unwrap_or(file_type.into());
    Some(DirectoryEntry { name: entry.file_name(), kind, is_symlink })
}

impl FileSystem for OsFileSystem {
    fn read_metadata(&self, path: &Path) -> io::Result<Metadata> {
        let metadata = fs::metadata(path)?;
        Ok(Metadata { kind: metadata.file_type().into(), size: metadata.len() })
    }

    fn read_directory(&self, path: &Path) -> io::Result<DirectoryEntries> {
        Ok(Box::new(fs::read_dir(path)?.flatten().filter_map(convert_entry)))
    }

    fn open_stream(&self, path: &Path) -> io::Result<Box<dyn Stream>> {
        Ok(Box::new(File::open(path)?))
    }

    fn is_symlink(&self, path: &Path) -> bool {
        path.is_symlink()
    }
}
