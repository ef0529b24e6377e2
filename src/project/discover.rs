//! Finds the files to check, each with its settings.

use std::collections::BTreeSet;
use std::collections::hash_map::Entry;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::data::DatasetCache;
use super::resolve::{Resolved, Resolver};
use super::walk::{self, is_candidate, is_foreign_name};
use super::{Progress, Settings, load};
use crate::diagnostic::LocatedError;
use crate::path;
use crate::vfs::{FileKind, FileSystem, OverlayFileSystem, WalkEntry, WalkError};

pub struct Input {
    pub path: PathBuf,
    /// The user asked for this very file, so it is an error if it is nothing that can be checked.
    pub named: bool,
    /// The run's file system. Its overlay holds standard input and the contents of pipes.
    pub file_system: Arc<OverlayFileSystem>,
    pub settings: Arc<Settings>,
    pub progress: Arc<Progress>,
    /// `None` unless tables are to be read.
    pub datasets: Option<Arc<DatasetCache>>,
}

pub struct Found {
    pub inputs: Vec<Input>,
    /// The absolute paths of the files that were named, whether or not they are inputs.
    pub named_paths: BTreeSet<PathBuf>,
    pub failures: Vec<LocatedError>,
    pub file_system: Arc<OverlayFileSystem>,
}

pub struct Discovery<'a> {
    resolver: &'a Arc<Resolver>,
    found: Found,
    /// Where in the inputs each absolute path stands.
    seen: FxHashMap<OsString, usize>,
    broken: Vec<Arc<[LocatedError]>>,
}

impl<'a> Discovery<'a> {
    pub fn new(resolver: &'a Arc<Resolver>) -> Self {
        let file_system = Arc::new(OverlayFileSystem::new(resolver.file_system.clone()));
        let found = Found {
            inputs: Vec::new(),
            named_paths: BTreeSet::new(),
            failures: Vec::new(),
            file_system,
        };
        Self { resolver, found, seen: FxHashMap::default(), broken: Vec::new() }
    }

    pub fn get_found(&self) -> &Found {
        &self.found
    }

    /// Adds a file as if a directory walk had found it.
    pub fn add_found(&mut self, path: &Path) {
        if let Ok(settings) = self.resolver.around(path) {
            self.push(path.to_owned(), false, settings);
        }
    }

    pub fn finish(self) -> Found {
        self.found
    }

    pub fn add(&mut self, path: &Path) {
        match self.found.file_system.get_kind(path) {
            Some(FileKind::Directory) => self.add_directory(path),
            Some(FileKind::Special) => self.add_stream(path),
            _ => self.add_named(path, None),
        }
    }

    /// A pipe can be read only once, and a spec that names its code is read twice.
    fn add_stream(&mut self, path: &Path) {
        if self.resolver.options.skip_unrelated {
            return;
        }
        match load::read_stream(&*self.found.file_system, path) {
            Ok(bytes) => self.add_named(path, Some(bytes)),
            Err(errors) => self.found.failures.extend(errors),
        }
    }

    pub fn add_named(&mut self, path: &Path, bytes: Option<Vec<u8>>) {
        let Some(settings) = self.usable(self.resolver.around(path)) else { return };
        let named = !self.resolver.options.skip_unrelated;
        if self.resolver.options.check_dependents {
            let absolute_path = path::absolute(path);
            // Every file under a configuration depends on it.
            if !named
                && settings.file.as_deref().map(path::absolute).as_ref() == Some(&absolute_path)
            {
                let directory = path.parent().filter(|it| !it.as_os_str().is_empty());
                return self.add_directory(directory.unwrap_or(Path::new(".")));
            }
            self.found.named_paths.insert(absolute_path);
        }
        // The project itself may lie in such a directory, so only the way from here counts.
        let in_foreign_directory = || {
            let way = path::relative(path, &path::get_current_directory());
            Path::new(&way).iter().any(is_foreign_name)
        };
        if named
            || (is_candidate(path) && !in_foreign_directory() && !settings.excludes(path, false))
        {
            if let Some(bytes) = bytes {
                self.found.file_system.insert_file(path, bytes);
            }
            self.push(path.to_owned(), named, settings);
        }
    }

    fn add_directory(&mut self, directory: &Path) {
        // A broken configuration is reported even if the directory is empty.
        self.usable(self.resolver.settings(directory));
        let shown = |path: &Path| match path.strip_prefix(".") {
            Ok(short) if directory == Path::new(".") => short.to_owned(),
            _ => path.to_owned(),
        };
        let (file_system, resolver) = (self.found.file_system.clone(), self.resolver);
        for entry in walk::list_entries(&*file_system, directory, resolver, None, |_| true) {
            match entry {
                Ok(entry) if entry.is_directory => {}
                Ok(WalkEntry { path, .. }) => {
                    if let Some(settings) = self.usable(resolver.around(&path)) {
                        self.push(shown(&path), false, settings);
                    }
                }
                Err(WalkError { path, error }) => {
                    self.found
                        .failures
                        .push(LocatedError::unreadable(&shown(&path), &error.kind().into()));
                }
            }
        }
    }

    /// Reports a broken configuration once. No file is checked under it.
    fn usable(&mut self, resolved: Resolved) -> Option<Arc<Settings>> {
        let report = |errors: Arc<[LocatedError]>| {
            if !self.broken.iter().any(|known| Arc::ptr_eq(known, &errors)) {
                self.found.failures.extend_from_slice(&errors);
                self.broken.push(errors);
            }
        };
        resolved.map_err(report).ok()
    }

    fn push(&mut self, path: PathBuf, named: bool, settings: Arc<Settings>) {
        let (file_system, progress) =
            (self.found.file_system.clone(), self.resolver.progress.clone());
        let datasets = self.resolver.datasets.clone();
        let input = Input { path, named, file_system, settings, progress, datasets };
        match self.seen.entry(path::absolute(&input.path).into()) {
            Entry::Occupied(at) => self.found.inputs[*at.get()].named |= input.named,
            Entry::Vacant(slot) => {
                input.progress.record_discovered_file();
                slot.insert(self.found.inputs.len());
                self.found.inputs.push(input);
            }
        }
    }
}
