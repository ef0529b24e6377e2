//! The latest result of every entry point, and the dependencies between them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::documents::Documents;
use crate::diagnostic::{Checked, Diagnostic, Run};
use crate::path::absolute;

/// An incremental check takes at most this many dependents, which bounds the latency of an edit
/// in a module that most of a project imports. The workspace check covers the others.
const MAX_DEPENDENTS: usize = 8;

#[derive(Default)]
pub struct Results {
    /// [`Checked::path`] is absolute.
    pub run: Run,
}

fn get_finding_path(finding: &Diagnostic) -> &Path {
    Path::new(&**finding.place.document.identity())
}

fn list_read_paths(file: &Checked) -> impl Iterator<Item = &PathBuf> {
    file.dependencies.iter().chain([&file.path])
}

fn make_paths_absolute(run: &mut Run) {
    run.files.iter_mut().for_each(|file| file.path = absolute(&file.path));
}

impl Results {
    pub fn replace_all(&mut self, mut run: Run) {
        make_paths_absolute(&mut run);
        self.run = run;
    }

    /// Takes in `run`, which checked the absolute `paths`.
    pub fn replace_files(&mut self, paths: &[PathBuf], mut run: Run) {
        make_paths_absolute(&mut run);
        let mut replaced_paths: FxHashSet<_> = paths.iter().collect();
        replaced_paths.extend(run.files.iter().map(|file| &file.path));
        let Run { files, failures, .. } = &mut self.run;
        files.retain(|file| !replaced_paths.contains(&file.path));
        failures.retain(|old| {
            !replaced_paths.contains(&absolute(&old.path))
                && run.failures.iter().all(|new| new.path != old.path)
        });
        failures.extend(run.failures);
        files.extend(run.files);
    }

    /// Whether a result was computed from the file at `path`, or from one under it.
    pub fn depends_on(&self, path: &Path) -> bool {
        self.run.files.iter().flat_map(list_read_paths).any(|it| it.starts_with(path))
    }

    /// `changed_paths` with their known dependents, sorted. Entry points with a finding in a changed
    /// file have priority, and then open ones.
    pub fn select_inputs(
        &self,
        changed_paths: &BTreeSet<PathBuf>,
        open: &Documents,
    ) -> Vec<PathBuf> {
        let get_location =
            |it: &Diagnostic| (it.place.document.identity().clone(), it.place.span.start);
        let mut by_path: FxHashMap<&Path, Vec<&Checked>> = FxHashMap::default();
        let mut by_location: FxHashMap<_, Vec<&Checked>> = FxHashMap::default();
        for file in &self.run.files {
            list_read_paths(file).for_each(|path| by_path.entry(path).or_default().push(file));
            for finding in &file.diagnostics {
                by_location.entry(get_location(finding)).or_default().push(file);
            }
        }
        let mut pending: Vec<_> =
            changed_paths.iter().filter_map(|it| by_path.remove(it.as_path())).flatten().collect();
        let (mut candidates, mut visited) = (Vec::new(), FxHashSet::default());
        while let Some(file) = pending.pop() {
            if !visited.insert(&file.path) {
                continue;
            }
            candidates.extend((!changed_paths.contains(&file.path)).then_some(file));
            pending.extend(by_path.remove(file.path.as_path()).into_iter().flatten());
            // A run merges a finding that several entry points share, so they are checked together.
            let locations = file.diagnostics.iter().map(get_location);
            pending.extend(locations.filter_map(|it| by_location.remove(&it)).flatten());
        }
        candidates.sort_by_cached_key(|&file| {
            let has_finding =
                file.findings().any(|it| changed_paths.contains(get_finding_path(it)));
            (!has_finding, !open.is_open(&file.path), &file.path)
        });
        let selected = candidates.iter().take(MAX_DEPENDENTS).map(|file| &file.path);
        let mut paths: Vec<_> = changed_paths.iter().chain(selected).cloned().collect();
        paths.sort();
        paths
    }
}
