//! What changed between two versions of some pipelines: [`compare`].

mod changes;
mod configuration;
mod file;
mod git;
mod outline;
mod pairing;
mod weakening;

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

pub use git::Snapshot;
use pairing::Pairing;

use self::changes::ChangeFinder;

use super::merge::LocationKey;
use super::{Language, Project};
use crate::diagnostic::{Checked, Diagnostic, LocatedError, Run};
use crate::graph::Graph;
use crate::path;
use crate::report::diff::{Comparison, ValidationRegression};
use crate::vfs::{FileSystem, OsFileSystem};

/// One version of the files. Its run has kept its graphs.
pub struct Version<'r> {
    pub run: &'r Run,
    /// The file or directory from which paths are compared.
    pub root: &'r Path,
    /// The project that made `run`.
    pub project: &'r Project,
    /// The absolute directory whose configuration files belong to this version.
    pub tree: PathBuf,
}

struct File<'r> {
    path: String,
    checked: &'r Checked,
}

fn is_spec(graph: &Graph) -> bool {
    !Language::is_code(&graph.documents[0].path)
}

impl<'r> Version<'r> {
    fn path(&self, file: &Path) -> String {
        path::relative(file, &path::absolute(self.root))
    }

    fn files(&self) -> Vec<File<'r>> {
        self.run
            .files
            .iter()
            .map(|checked| File { path: self.path(&checked.path), checked })
            .collect()
    }
}

impl<'r> File<'r> {
    fn graph(&self) -> Option<&'r Graph> {
        self.checked.graph.as_deref()
    }

    fn steps(&self) -> Option<Vec<&'r str>> {
        let mut names: Vec<_> = self.graph()?.steps().map(|(_, step)| step.name.as_str()).collect();
        names.sort_unstable();
        Some(names)
    }

    /// The data that it reads, and whether it is a spec.
    fn sources(&self) -> Option<(bool, Vec<&'r str>)> {
        let graph = self.graph()?;
        let mut paths: Vec<_> = graph.sources().map(|source| source.path.as_str()).collect();
        paths.sort_unstable();
        (!paths.is_empty()).then_some((is_spec(graph), paths))
    }
}

/// Files are paired by path, and those that were renamed by what they hold.
pub fn compare<'r>(old: &Version<'r>, new: &Version<'r>) -> Comparison<'r> {
    let errors = old.run.errors().chain(new.run.errors()).cloned().collect();
    let mut comparison = Comparison { errors, root: new.run.root(), ..Comparison::default() };
    // Under a broken configuration no file is checked, and all would seem new or deleted.
    if !(old.run.failures.is_empty() && new.run.failures.is_empty()) {
        return comparison;
    }
    let (old_files, new_files) = (old.files(), new.files());
    let files = Pairing::new(&old_files, &new_files)
        .by(|file| Some(&file.path))
        .by(|file| Some(&file.graph()?.documents[0].text))
        .by(|file| Some((file.checked.path.file_name()?, file.sources()?)))
        .by(|file| Some((file.steps()?, file.sources()?)))
        .by(|file| file.graph()?.name.as_ref())
        // Many notebooks read the same data and have nothing else in common.
        .by(|file| file.sources().filter(|(is_spec, _)| *is_spec));
    for (file, before) in files.news() {
        let before = before.map(|file| file.checked);
        if file.checked.errors.is_empty() && before.is_none_or(|old| old.errors.is_empty()) {
            comparison.files += 1;
            file::compare(before, file.checked, &mut comparison);
        }
    }
    let unrelated: FxHashSet<_> = new.run.unrelated.iter().map(|path| new.path(path)).collect();
    for (file, _) in files.olds().filter(|(file, now)| now.is_none() && file.graph().is_some()) {
        comparison.files += 1;
        let path =
            if file.path.is_empty() { new.root.to_owned() } else { new.root.join(&file.path) };
        let (kind, message) = match (OsFileSystem.exists(&path), file.graph().is_some_and(is_spec))
        {
            (false, true) => ("spec-deleted", "the spec is deleted"),
            // Scripts and notebooks come and go.
            (false, false) => continue,
            (true, false) if unrelated.contains(&file.path) => continue,
            (true, _) => (
                "file-unchecked",
                "the file is no longer checked: it is excluded, or no longer a spec",
            ),
        };
        let notice = LocatedError::new(path.strip_prefix(".").unwrap_or(&path), message);
        comparison.weakened.push(ValidationRegression { kind, step: None, notice });
    }
    remove_consequences(&mut comparison.introduced, |finding| finding);
    remove_consequences(&mut comparison.resolved, |resolved| resolved.finding);
    let introduced: FxHashSet<_> =
        comparison.introduced.iter().map(|&it| std::ptr::from_ref(it)).collect();
    let mut finder = ChangeFinder::new(old, new);
    for file in &new.run.files {
        for finding in
            file.diagnostics.iter().filter(|&it| introduced.contains(&std::ptr::from_ref(it)))
        {
            comparison.changes.insert(finding, finder.find_change(file, finding));
        }
    }
    let relaxations = configuration::find_relaxations(old, new, &comparison.weakened);
    comparison.weakened.extend(relaxations);
    // Several scripts may reach one module, and one call may run several times.
    let mut seen = FxHashSet::default();
    comparison
        .weakened
        .retain(|weak| seen.insert((weak.notice.location(), weak.notice.message.clone())));
    comparison
}

/// Removes each finding that another element of `items` lists as its consequence.
fn remove_consequences<T>(items: &mut Vec<T>, get_finding: impl Fn(&T) -> &Diagnostic) {
    let consequences = items.iter().flat_map(|item| &get_finding(item).consequences);
    let keys: FxHashSet<_> =
        consequences.map(|it| (it.rule.name, LocationKey::of(&it.place))).collect();
    items.retain(|item| {
        let finding = get_finding(item);
        !keys.contains(&(finding.rule.name, LocationKey::of(&finding.place)))
    });
}
