//! Replacing a file so that no reader, and no crash, sees half of it.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::path::get_parent_directory;

/// Has `write` fill a new file beside `path`, and renames that onto it. Permissions, the owner and
/// symbolic links are kept.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<()> {
    let existing = match fs::metadata(path) {
        Ok(old) if !old.is_file() => return Err(io::Error::other("it is not a regular file")),
        Ok(old) if old.permissions().readonly() => return Err(ErrorKind::PermissionDenied.into()),
        // A rename would replace even a file that only its owner may write.
        Ok(old) => File::options().write(true).open(path).map(|_| Some(old))?,
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let target = resolve_target(path);
    // Unlike a temporary file, this is created with the usual permissions.
    let create = |path: &Path| File::create_new(path);
    let mut file = tempfile::Builder::new().make_in(get_parent_directory(&target), create)?;
    if let Some(old) = existing {
        // Root in a container must not take a user's file away. Others may not be allowed to do this.
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            _ = fchown(file.as_file(), Some(old.uid()), Some(old.gid()));
        }
        file.as_file().set_permissions(old.permissions())?;
    }
    write(file.as_file_mut())?;
    file.as_file().sync_all()?;
    file.persist(&target)?;
    Ok(())
}

/// Blocks until no other process holds the lock for `path`, so that read-modify-write cycles do not
/// interleave. Dropping the result, or the end of the process, releases the lock.
pub fn lock_for_update(path: &Path) -> io::Result<File> {
    // A lock on `path` itself would stay with the file that `write_atomically` replaces.
    let lock_file = if cfg!(unix) {
        File::open(get_parent_directory(&resolve_target(path)).join("."))?
    } else {
        // Windows cannot lock a directory. Its temporary directory is per user.
        File::create(std::env::temp_dir().join("foldlint.lock"))?
    };
    match lock_file.lock() {
        Err(error) if error.kind() != ErrorKind::Unsupported => Err(error),
        _ => Ok(lock_file),
    }
}

/// The target of the symbolic link `path`, which need not exist, or else `path`.
fn resolve_target(path: &Path) -> PathBuf {
    const MAX_LINKS: usize = 64;
    let follow = |link: &PathBuf| Some(get_parent_directory(link).join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS).last().unwrap_or_default()
}
