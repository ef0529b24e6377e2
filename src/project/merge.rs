//! Makes one run of files that were checked apart, and that may have reached the same code.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::collections::hash_map::Entry;
use std::ffi::OsStr;
use std::path::Path;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::analyse::Outcome;
use super::discover::Input;
use super::{baseline, causes, status};
use crate::diagnostic::{Checked, Diagnostic, LocatedError, Place, Run};
use crate::path;
use crate::rules::registry::{INCOMPLETE_ANALYSIS, SPEC_DRIFT, UNUSED_IGNORE};

/// A place, in a form that is equal from whichever file it was reached.
#[derive(PartialEq, Eq, Hash)]
pub struct LocationKey(Arc<OsStr>, u32);

impl LocationKey {
    pub fn of(place: &Place) -> Self {
        Self(place.document.identity().clone(), place.span.start)
    }
}

/// Equal for the same finding, from whichever entry point it was reached.
pub fn get_finding_key(finding: &Diagnostic) -> (&'static str, LocationKey, Option<String>) {
    // Several drifts, or several gaps, can share a location.
    let message =
        [SPEC_DRIFT, INCOMPLETE_ANALYSIS].contains(&finding.rule).then(|| finding.message.clone());
    (finding.rule.name, LocationKey::of(&finding.place), message)
}

pub fn run(inputs: &[Input], outcomes: Vec<Outcome>, failures: Vec<LocatedError>) -> Run {
    let mut run = Run { failures, ..Run::default() };
    let mut used = FxHashSet::default();
    let mut baselines: BTreeMap<&Path, Vec<usize>> = BTreeMap::new();
    for (input, outcome) in inputs.iter().zip(outcomes) {
        let baseline = input.settings.baseline.as_deref();
        let covered = baseline.map(|baseline| baselines.entry(baseline).or_default());
        match outcome {
            Outcome::Foreign => {}
            Outcome::Unrelated => run.unrelated.push(input.path.clone()),
            Outcome::Checked(file, spots) => {
                covered.into_iter().for_each(|files| files.push(run.files.len()));
                run.files.push(*file);
                used.extend(spots);
            }
        }
    }
    drop_used_ignores(&mut run.files, &used, inputs);
    mark_repeats(&mut run.files);
    for (path, files) in baselines {
        if let Err(errors) = baseline::apply(&*inputs[0].file_system, path, &mut run, &files) {
            run.failures.extend(errors);
        }
    }
    run.files.iter_mut().for_each(status::assign_statuses);
    causes::merge_by_cause(&mut run.files);
    run
}

/// An ignore is unused only if no graph used it. In a module that was only imported, it may serve
/// a script outside this run.
fn drop_used_ignores(files: &mut [Checked], used: &FxHashSet<LocationKey>, inputs: &[Input]) {
    let asked = LazyCell::new(|| {
        inputs.iter().map(|input| path::absolute(&input.path)).collect::<FxHashSet<_>>()
    });
    let stays = |found: &Diagnostic| {
        found.rule != UNUSED_IGNORE || {
            let spot = LocationKey::of(&found.place);
            !used.contains(&spot) && asked.contains(Path::new(&*spot.0))
        }
    };
    files.iter_mut().for_each(|file| file.diagnostics.retain(stays));
}

/// Of the same finding or problem reached from several files, the gravest and then the first stays.
fn mark_repeats(files: &mut [Checked]) {
    let mut listed: FxHashMap<_, &mut Diagnostic> = FxHashMap::default();
    let mut skipped = FxHashSet::default();
    let weight =
        |found: &Diagnostic| (found.is_open(), found.fails_check, found.severity, found.impact);
    for file in files {
        file.skipped.retain(|notice| {
            let key =
                notice.place.as_ref().map(|place| (LocationKey::of(place), notice.message.clone()));
            key.is_none_or(|key| skipped.insert(key))
        });
        for found in &mut file.diagnostics {
            match listed.entry(get_finding_key(found)) {
                Entry::Occupied(first) if weight(first.get()) >= weight(found) => {
                    found.repeated = true;
                }
                Entry::Occupied(mut milder) => milder.insert(found).repeated = true,
                Entry::Vacant(slot) => _ = slot.insert(found),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::project::Project;
    use crate::rules::Severity;
    use crate::rules::registry::FIT_BEFORE_SPLIT;
    use crate::text::{Document, Span};
    use crate::vfs::{OsFileSystem, OverlayFileSystem};

    fn place(path: &str) -> Place {
        Place { document: Arc::new(Document::new(path, "fit".into())), span: Span::new(0, 3) }
    }

    fn at(rule: &'static crate::rules::Rule, path: &str) -> Diagnostic {
        Diagnostic::at(rule, place(path), String::new(), String::new())
    }

    /// Merges files, each with one diagnostic and the ignores that it used.
    fn merged(files: Vec<(&str, Diagnostic, Vec<LocationKey>)>) -> Vec<usize> {
        let settings = Project::default().settings(Path::new(".")).unwrap();
        let file_system = Arc::new(OverlayFileSystem::new(Arc::new(OsFileSystem)));
        let split = |(path, found, used): (&str, _, _)| {
            let input = Input {
                path: path.into(),
                named: true,
                file_system: file_system.clone(),
                settings: settings.clone(),
                progress: Arc::default(),
                datasets: None,
            };
            let file = Checked { diagnostics: vec![found], ..Checked::failed(path, Vec::new()) };
            (input, Outcome::Checked(Box::new(file), used))
        };
        let (inputs, outcomes): (Vec<_>, _) = files.into_iter().map(split).unzip();
        let run = run(&inputs, outcomes, Vec::new());
        run.files.iter().map(|file| file.findings().count()).collect()
    }

    #[test]
    fn a_shared_finding_is_listed_once_at_its_gravest() {
        let mild = Diagnostic { severity: Severity::Note, ..at(FIT_BEFORE_SPLIT, "lib.py") };
        let files = vec![
            ("a.py", mild, vec![]),
            ("b.py", at(FIT_BEFORE_SPLIT, "./lib.py"), vec![]),
            ("c.py", at(FIT_BEFORE_SPLIT, "src/../lib.py"), vec![]),
        ];
        assert_eq!(merged(files), [0, 1, 0]);
    }

    #[test]
    fn an_ignore_is_unused_only_if_no_graph_used_it_and_its_file_was_asked_for() {
        let unused = |from| (from, at(UNUSED_IGNORE, "lib.py"), vec![]);
        let user =
            ("b.py", at(FIT_BEFORE_SPLIT, "b.py"), vec![LocationKey::of(&place("./lib.py"))]);
        assert_eq!(merged(vec![unused("a.py"), unused("lib.py")]), [1, 0]);
        assert_eq!(merged(vec![unused("lib.py"), user]), [0, 1]);
        assert_eq!(merged(vec![unused("a.py")]), [0]);
    }
}
