//! Selects the files of a directory tree that may be checked.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::Language;
use super::resolve::Resolver;
use crate::path::get_parent_directory;
use crate::python::{ROOT_MARKERS, Workspace};
use crate::vfs::{self, FileSystem, WalkEntry, WalkError, WalkOptions};

/// Directories that hold third-party code, caches or copies.
const FOREIGN_DIRECTORIES: [&str; 25] = [
    ".bzr",
    ".cache",
    ".conda",
    ".direnv",
    ".dvc",
    ".eggs",
    ".git",
    ".hg",
    ".ipynb_checkpoints",
    ".jj",
    ".mypy_cache",
    ".nox",
    ".pixi",
    ".pyenv",
    ".pytest_cache",
    ".ruff_cache",
    ".svn",
    ".tox",
    ".venv",
    ".virtual_documents",
    "__pycache__",
    "__pypackages__",
    "dist-packages",
    "node_modules",
    "site-packages",
];

/// A directory that contains one of these is a Python environment, whatever its name.
const ENVIRONMENT_MARKERS: [&str; 2] = ["pyvenv.cfg", "conda-meta"];

/// The candidate files under `directory` and their directories, restricted by `filter`.
pub fn list_entries<'a>(
    file_system: &'a dyn FileSystem,
    directory: &Path,
    resolver: &'a Resolver,
    max_depth: Option<usize>,
    filter: impl Fn(&WalkEntry) -> bool + 'a,
) -> impl Iterator<Item = Result<WalkEntry, WalkError>> {
    let options = WalkOptions { max_depth, respect_gitignore: true };
    let filter =
        move |entry: &WalkEntry| is_included(file_system, entry, resolver) && filter(entry);
    vfs::walk(file_system, directory, options, filter)
}

/// Whether `directory` is a separate project, or has so many entries without code that it is data.
fn is_project_or_data(file_system: &dyn FileSystem, directory: &Path) -> bool {
    const SAMPLE_SIZE: usize = 512;
    let entries = file_system.read_directory(directory).into_iter().flatten().take(SAMPLE_SIZE);
    let names: Vec<_> = entries.map(|entry| entry.name).collect();
    names.iter().any(|name| ROOT_MARKERS.iter().any(|marker| name == marker))
        || (names.len() == SAMPLE_SIZE && !names.iter().any(|name| is_python(name.as_ref())))
}

fn is_python(path: &Path) -> bool {
    Language::of(path) == Some(Language::Python)
}

/// The code files and the other candidates near the top of `directory`. `None` if there are too many.
pub fn list_nearby_files(
    file_system: &dyn FileSystem,
    directory: &Path,
    resolver: &Resolver,
) -> Option<(Vec<PathBuf>, Vec<PathBuf>)> {
    const MAX_DEPTH: usize = 5;
    const MAX_ENTRIES: usize = 10_000;
    let filter =
        |entry: &WalkEntry| !entry.is_directory || !is_project_or_data(file_system, &entry.path);
    let (mut scripts, mut others, mut directory_count) = (Vec::new(), Vec::new(), 0);
    for entry in list_entries(file_system, directory, resolver, Some(MAX_DEPTH), filter).flatten() {
        match entry.is_directory {
            true => directory_count += 1,
            false if is_python(&entry.path) => scripts.push(entry.path),
            false => others.push(entry.path),
        }
        if scripts.len() + directory_count > MAX_ENTRIES {
            return None;
        }
    }
    Some((scripts, others))
}

/// The candidate files in the projects that contain the absolute `paths`.
pub fn list_project_files(
    workspace: &Workspace,
    paths: &BTreeSet<PathBuf>,
    resolver: &Resolver,
) -> Vec<PathBuf> {
    let file_system = &*workspace.file_system;
    let directories: BTreeSet<_> = paths.iter().map(|path| get_parent_directory(path)).collect();
    let (mut roots, mut unmarked_roots) = (BTreeSet::new(), BTreeSet::new());
    for directory in directories {
        let is_root =
            |it: &&Path| ROOT_MARKERS.iter().any(|name| file_system.exists(&it.join(name)));
        let nearest_root = || directory.ancestors().find(is_root).map(Path::to_owned);
        match file_system.find_repository(directory).or_else(nearest_root) {
            Some(root) => roots.insert(root),
            None if directory.starts_with(workspace.here()) => {
                unmarked_roots.insert(workspace.here().to_owned())
            }
            None => unmarked_roots.insert(workspace.project_directory(directory)),
        };
    }
    let mut files = BTreeSet::new();
    for root in &roots {
        let entries = list_entries(file_system, root, resolver, None, |_| true).flatten();
        files.extend(entries.filter(|entry| !entry.is_directory).map(|entry| entry.path));
    }
    // Without a marker the directory may hold anything, as a home directory does.
    for root in &unmarked_roots {
        let (scripts, others) = list_nearby_files(file_system, root, resolver).unwrap_or_default();
        files.extend(scripts.into_iter().chain(others));
    }
    files.into_iter().collect()
}

pub fn is_foreign_name(name: &OsStr) -> bool {
    FOREIGN_DIRECTORIES.iter().any(|foreign| name == *foreign)
}

pub fn is_candidate(path: &Path) -> bool {
    // macOS writes a binary `._NAME` beside each file on a non-native file system.
    let is_metadata =
        path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"._"));
    Language::of(path).is_some() && !is_metadata
}

fn is_included(file_system: &dyn FileSystem, entry: &WalkEntry, resolver: &Resolver) -> bool {
    let (path, is_directory) = (&entry.path, entry.is_directory);
    let is_relevant = if is_directory {
        !path.file_name().is_some_and(is_foreign_name)
            && !ENVIRONMENT_MARKERS.iter().any(|marker| file_system.exists(&path.join(marker)))
    } else {
        is_candidate(path)
    };
    is_relevant && !resolver.around(path).is_ok_and(|it| it.excludes(path, is_directory))
}
