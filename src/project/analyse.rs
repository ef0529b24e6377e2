//! Takes each file from its bytes to its diagnostics.

use std::cmp::Reverse;
use std::path::PathBuf;

use rustc_hash::FxHashSet;

use super::discover::Input;
use super::ignores::Ignores;
use super::load::{self, Loaded, PrescanResult};
use super::merge::LocationKey;
use super::{Language, Result, anchor, gaps};
use crate::diagnostic::{Checked, Diagnostic, LocatedError};
use crate::graph::Graph;
use crate::python::{self, KEDRO_REGISTRY, Workspace, Writers};

use crate::{rules, vfs, workers};

pub enum Outcome {
    /// YAML or JSON that belongs to some other tool.
    Foreign,
    /// Python without machine learning.
    Unrelated,
    /// With the ignores that its findings used.
    Checked(Box<Checked>, Vec<LocationKey>),
}

impl Outcome {
    pub fn get_dependencies(&self) -> &[PathBuf] {
        if let Self::Checked(file, _) = self { &file.dependencies } else { &[] }
    }

    pub fn add_dependencies(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        if let Self::Checked(file, _) = self {
            file.dependencies.extend(paths);
            file.dependencies.sort_unstable();
            file.dependencies.dedup();
        }
    }
}

/// Workflows, which any YAML file may be, go first, as the scripts that they run need no check of their own.
pub fn all(
    inputs: &[Input],
    workspace: &Workspace,
    keep_graphs: bool,
) -> std::io::Result<Vec<Outcome>> {
    let prescan_file = |input: &Input| {
        workers::catch_panic(|| load::prescan_file(input, workspace))
            .unwrap_or_else(|cause| Some(Err(bug(&input.path, &cause))))
    };
    let prescanned = workers::map_light(inputs, 1, prescan_file);
    prescanned.iter().flatten().flatten().for_each(|module| workspace.link(module));
    let is_workflow = |input: &Input| {
        Language::of(&input.path) != Some(Language::Python) || input.path.ends_with(KEDRO_REGISTRY)
    };
    let check =
        |at: usize, writers| file(&inputs[at], &prescanned[at], workspace, writers, keep_graphs);
    let (workflows, mut others): (Vec<_>, Vec<_>) =
        (0..inputs.len()).partition(|&at| is_workflow(&inputs[at]));
    let (first, covered): (Vec<_>, Vec<_>) =
        workers::map(&workflows, |&at| check(at, Writers::AtOnce))?.into_iter().unzip();
    let covered: FxHashSet<_> = covered.into_iter().flatten().collect();
    // Long scripts go first, so that no core is left alone with one at the end.
    others.sort_by_key(|&at| {
        Reverse(prescanned[at].iter().flatten().map(|module| module.length()).sum::<usize>())
    });
    let writers = if others.len() > 1 { Writers::Later } else { Writers::AtOnce };
    let rest = workers::map(&others, |at| match &prescanned[*at] {
        Some(Ok(module)) if covered.contains(&module.path) => {
            let file = Checked { path: inputs[*at].path.clone(), ..Checked::default() };
            Outcome::Checked(Box::new(file), Vec::new())
        }
        Some(Ok(module)) if module.is_test && !module.is_requested => Outcome::Foreign,
        _ => check(*at, writers).0,
    })?;
    let mut outcomes: Vec<_> =
        workflows.into_iter().zip(first).chain(others.into_iter().zip(rest)).collect();
    outcomes.sort_by_key(|(at, _)| *at);
    let mut outcomes: Vec<_> = outcomes.into_iter().map(|(_, outcome)| outcome).collect();

    let modules = prescanned
        .iter()
        .enumerate()
        .filter_map(|(at, it)| Some((at, it.as_ref()?.as_ref().ok()?)));
    let waiting: Vec<_> = modules.filter(|(_, module)| module.has_put_off_writers()).collect();
    let again = workers::map(&waiting, |&(at, module)| {
        let context = load::context(&inputs[at], workspace, Writers::AtOnce);
        // After a panic, the check itself reports it.
        let has_writer = workers::catch_panic(|| python::has_writer(module, &context)) != Ok(false);
        has_writer.then(|| (at, check(at, Writers::AtOnce).0))
    })?;
    for (at, outcome) in again.into_iter().flatten() {
        outcomes[at] = outcome;
    }
    Ok(outcomes)
}

/// With the scripts that the file runs as a workflow.
fn file(
    input: &Input,
    prescanned: &PrescanResult,
    workspace: &Workspace,
    writers: Writers,
    keep_graph: bool,
) -> (Outcome, Vec<PathBuf>) {
    let mut covered = Vec::new();
    let (mut outcome, read_paths) = vfs::collect_reads(|| {
        guarded(&input.path, || match load::load(input, prescanned, workspace, writers)? {
            Loaded::Foreign => Ok(Outcome::Foreign),
            Loaded::Unrelated => Ok(Outcome::Unrelated),
            Loaded::Template => {
                let file =
                    Checked { path: input.path.clone(), is_template: true, ..Checked::default() };
                Ok(Outcome::Checked(Box::new(file), Vec::new()))
            }
            Loaded::Graph(graph, scripts) => {
                // `code::link` takes it from here.
                let names_code = !graph.code.is_empty();
                let outcome = judge(input, graph, Vec::new(), keep_graph || names_code);
                covered = scripts;
                Ok(outcome)
            }
        })
    });
    // The modules that the analysis used are listed already. Others are read only to be indexed.
    outcome.add_dependencies(
        read_paths.into_iter().filter(|it| Language::of(it) != Some(Language::Python)),
    );
    (outcome, covered)
}

fn bug(path: &std::path::Path, cause: &str) -> Vec<LocatedError> {
    let notice = LocatedError::new(path, format!("foldlint failed on this file: {cause}"));
    vec![notice.with_help("this is a bug in foldlint, not in the file")]
}

/// Whatever goes wrong in `work`, even a panic, is an error for that file alone.
pub fn guarded(path: &std::path::Path, work: impl FnOnce() -> Result<Outcome>) -> Outcome {
    let outcome = workers::catch_panic(work).unwrap_or_else(|cause| Err(bug(path, &cause)));
    outcome.unwrap_or_else(|errors| Outcome::Checked(Checked::failed(path, errors).into(), vec![]))
}

pub fn judge(
    input: &Input,
    mut graph: Box<Graph>,
    drifts: Vec<Diagnostic>,
    keep_graph: bool,
) -> Outcome {
    let measurements =
        input.datasets.as_ref().map(|cache| super::data::measure_sources(input, &mut graph, cache));
    let policy = input.settings.get_policy(&input.path);
    let results = rules::run_rules_with_data(&graph, &policy, measurements.as_ref());
    let findings = results.findings.into_iter();
    let mut diagnostics: Vec<_> = findings.map(|found| found.into_diagnostic(&graph)).collect();
    let scores = gaps::create_score_results(&graph, results.scores, &results.gaps);
    diagnostics.extend(gaps::create_diagnostics(&graph, &results.gaps, &scores));
    anchor::assign(&graph, &mut diagnostics);
    diagnostics.extend(drifts);

    let mut ignores = Ignores::read(&graph);
    diagnostics.iter_mut().for_each(|found| ignores.apply(found));
    // The finding that an ignore is for may be missing: the analysis is incomplete, or this is a
    // module whose scores are in the scripts that import it.
    let is_helper = scores.is_empty() && Language::of(&input.path) == Some(Language::Python);
    let is_whole = results.problems.is_empty() && results.gaps.is_empty() && !is_helper;
    let unused = if is_whole { ignores.unused(&diagnostics) } else { vec![] };
    let used = ignores.used();
    diagnostics.extend(unused.into_iter().chain(ignores.invalid));
    diagnostics.sort_by_key(|found| found.place.span);
    diagnostics.iter_mut().for_each(|found| input.settings.grade(found));

    let file = Checked {
        path: input.path.clone(),
        diagnostics,
        scores,
        fact_counts: results.fact_counts,
        dependencies: graph.documents.iter().map(|it| PathBuf::from(&**it.identity())).collect(),
        errors: LocatedError::all(&graph.documents, results.problems),
        skipped: LocatedError::all(&graph.documents, graph.skipped.clone()),
        analysis_gaps: gaps::locate_gaps(&graph, &results.gaps),
        graph: keep_graph.then_some(graph),
        is_template: false,
    };
    Outcome::Checked(Box::new(file), used)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_an_error_for_its_file_alone() {
        let check = |name: &&str| {
            guarded(name.as_ref(), || {
                assert!(*name != "b.py", "lost in {name}");
                Ok(Outcome::Unrelated)
            })
        };
        let outcomes = workers::map(&["a.py", "b.py", "c.py"], check).unwrap();
        let [Outcome::Unrelated, Outcome::Checked(file, _), Outcome::Unrelated] = &outcomes[..]
        else {
            panic!("the other files were not checked");
        };
        assert_eq!(file.errors[0].location(), "b.py");
        assert_eq!(file.errors[0].message, "foldlint failed on this file: lost in b.py");
    }
}
