//! Finds the configuration that is nearest to a directory.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::config::{self, Config};
use super::data::DatasetCache;
use super::{Options, Origin, Progress, Result, Settings, load};
use crate::diagnostic::LocatedError;
use crate::path;
use crate::vfs::{FileKind, FileSystem};

const PYPROJECT: &str = "pyproject.toml";
/// Within one directory, the first of these wins.
pub const NAMES: [&str; 3] = ["foldlint.toml", ".foldlint.toml", PYPROJECT];

/// All directories under one configuration share its settings, or its mistakes.
pub type Resolved = std::result::Result<Arc<Settings>, Arc<[LocatedError]>>;

#[derive(Debug)]
pub struct Resolver {
    pub options: Options,
    pub file_system: Arc<dyn FileSystem>,
    pub progress: Arc<Progress>,
    pub datasets: Option<Arc<DatasetCache>>,
    by_directory: Mutex<FxHashMap<OsString, Resolved>>,
    /// For directories with no configuration of their own, or all if the caller has chosen.
    fallback: OnceLock<Resolved>,
}

impl Resolver {
    pub fn new(options: Options, file_system: Arc<dyn FileSystem>) -> Self {
        Self {
            datasets: options.read_data.then(Arc::default),
            options,
            file_system,
            progress: Arc::default(),
            by_directory: Mutex::default(),
            fallback: OnceLock::new(),
        }
    }

    /// The settings for the directory that `path` lies in.
    pub fn around(&self, path: &Path) -> Resolved {
        self.settings(path.parent().unwrap_or(path))
    }

    pub fn settings(&self, directory: &Path) -> Resolved {
        if self.options.config != Origin::Nearest {
            return self.fallback();
        }
        let mut known = self.by_directory.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(resolved) = known.get(directory.as_os_str()) {
            return resolved.clone();
        }
        let mut visited = vec![directory.to_owned()];
        let nearest = path::absolute(directory).ancestors().find_map(|above| {
            visited.push(above.to_owned());
            known.get(above.as_os_str()).cloned().or_else(|| self.within(above))
        });
        let resolved = nearest.unwrap_or_else(|| self.fallback());
        known.extend(visited.into_iter().map(|directory| (directory.into(), resolved.clone())));
        resolved
    }

    /// The absolute directories whose settings have been resolved, sorted.
    pub fn list_directories(&self) -> Vec<PathBuf> {
        let known = self.by_directory.lock().unwrap_or_else(PoisonError::into_inner);
        let mut directories: Vec<_> = known.keys().map(|it| path::absolute(it.as_ref())).collect();
        directories.sort_unstable();
        directories.dedup();
        directories
    }

    fn within(&self, directory: &Path) -> Option<Resolved> {
        let read = |name: &str| {
            let file = directory.join(name);
            let kind = self.file_system.get_kind(&file);
            if kind.is_none() && !self.file_system.is_symlink(&file) {
                return None;
            }
            let shown = path::get_relative_path(&file, &path::get_current_directory());
            match kind == Some(FileKind::File) {
                true => self.read(&shown).transpose(),
                false if name == PYPROJECT => None,
                // Without the facts that it should hold, leaks would pass.
                false => {
                    Some(Err(vec![LocatedError::new(shown, "it is a broken link, or not a file")]))
                }
            }
        };
        NAMES.into_iter().find_map(read).map(share)
    }

    fn fallback(&self) -> Resolved {
        let settings = || match &self.options.config {
            Origin::File(file) => self
                .read(file)?
                .ok_or_else(|| vec![LocatedError::new(file, "it has no `[tool.foldlint]` table")]),
            Origin::Nearest | Origin::None => {
                Settings::new(Config::default(), None, &self.options, &*self.file_system)
                    .map_err(|problem| LocatedError::all(&[], vec![problem]))
            }
        };
        self.fallback.get_or_init(|| share(settings())).clone()
    }

    /// `None` for a `pyproject.toml` that does not configure foldlint.
    fn read(&self, file: &Path) -> Result<Option<Settings>> {
        let document = load::read_document(&*self.file_system, file)?;
        let config = if file.ends_with(PYPROJECT) {
            config::parse_pyproject(&document.text)
        } else {
            config::parse(&document.text).map(Some)
        };
        let settle = |config| Settings::new(config, Some(file), &self.options, &*self.file_system);
        let settings = config.and_then(|config| config.map(settle).transpose());
        settings.map_err(|problem| LocatedError::all(&[document], vec![problem]))
    }
}

fn share(settings: Result<Settings>) -> Resolved {
    settings.map(Arc::new).map_err(Arc::from)
}
