//! Checks the code that a spec names under `code`: with the spec's facts, and against its steps.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::analyse::{self, Outcome};
use super::discover::Input;
use super::drift::{describe_unconfirmed, diagnostic};
use super::load::{self, Loaded};
use super::resolve::Resolver;
use super::{Language, Result};
use crate::diagnostic::{Checked, LocatedError};
use crate::python::{Workspace, Writers};
use crate::rules::drift::{self, Comparison};
use crate::text::SourceError;
use crate::vfs::FileSystem;
use crate::{path, vfs, workers};

/// Checks each spec that names code again, with that code. What is found there takes the place of
/// what was found without the spec's facts.
pub fn link(
    resolver: &Resolver,
    workspace: &Workspace,
    inputs: &mut Vec<Input>,
    outcomes: &mut Vec<Outcome>,
) -> Result<()> {
    let names_code = |&at: &usize| {
        matches!(&outcomes[at], Outcome::Checked(file, _)
            if file.graph.as_ref().is_some_and(|graph| !graph.code.is_empty()))
    };
    let specs: Vec<_> = (0..outcomes.len()).filter(names_code).collect();
    if specs.is_empty() {
        return Ok(());
    }
    let linked = workers::map(&specs, |&at| {
        let mut code = Vec::new();
        let (mut spec, mut paths) = vfs::collect_reads(|| {
            analyse::guarded(&inputs[at].path, || {
                check(resolver, workspace, &inputs[at], &mut code)
            })
        });
        paths.retain(|path| Language::of(path) != Some(Language::Python));
        paths.push(path::absolute(&inputs[at].path));
        for (input, outcome) in &mut code {
            outcome.add_dependencies(paths.iter().cloned());
            spec.add_dependencies([path::absolute(&input.path)]);
            spec.add_dependencies(outcome.get_dependencies().iter().cloned());
        }
        (spec, code)
    });
    let linked = linked.map_err(|error| vec![LocatedError::no_thread(&error)])?;
    let places = inputs.iter().enumerate().map(|(at, input)| (path::absolute(&input.path), at));
    let mut unlinked: FxHashMap<_, _> = places.collect();
    // Two specs may state different facts about one script; the same facts are checked once.
    let mut seen = FxHashSet::default();
    for (at, (spec, code)) in specs.into_iter().zip(linked) {
        outcomes[at] = spec;
        for (input, outcome) in code {
            let path = path::absolute(&input.path);
            let facts = input
                .settings
                .facts
                .iter()
                .map(|(glob, pairs)| (glob.glob().clone(), pairs.clone()));
            if !seen.insert((path.clone(), facts.collect::<Vec<_>>())) {
                continue;
            }
            match unlinked.remove(&path) {
                Some(at) => outcomes[at] = outcome,
                None => {
                    inputs.push(input);
                    outcomes.push(outcome);
                }
            }
        }
    }
    Ok(())
}

fn check(
    resolver: &Resolver,
    workspace: &Workspace,
    input: &Input,
    checked: &mut Vec<(Input, Outcome)>,
) -> Result<Outcome> {
    let Loaded::Graph(mut spec, _) = load::load(input, &None, workspace, Writers::AtOnce)? else {
        return Ok(Outcome::Foreign);
    };
    let (facts, keep_graph) = (super::facts::of_spec(&spec), resolver.options.keep_graphs);
    let (mut code, mut mistakes) = (Vec::new(), Vec::new());
    for (name, span) in &spec.code {
        let file_system = input.file_system.clone();
        let path = beside(&*file_system, &input.path, name);
        if let Some(why) = unusable(&*file_system, &path) {
            let help = "name a script or a notebook, by its path from the spec's folder";
            mistakes.push(SourceError::at(*span, format!("`{name}` {why}")).with_help(help));
            continue;
        }
        let mut settings = (*resolver.around(&path).map_err(|errors| errors.to_vec())?).clone();
        settings.facts.extend(facts.iter().cloned());
        let (settings, progress) = (Arc::new(settings), input.progress.clone());
        let datasets = input.datasets.clone();
        let input = Input { path, named: true, file_system, settings, progress, datasets };
        let prescanned = load::prescan_file(&input, workspace);
        prescanned.iter().flatten().for_each(|module| workspace.link(module));
        let loaded = load::load(&input, &prescanned, workspace, Writers::AtOnce);
        if loaded.is_err() {
            let message = format!("`{name}` cannot be read, so the spec is not compared with it");
            mistakes.push(SourceError::at(*span, message));
        }
        code.push((input, loaded));
    }

    let graphs = code.iter().filter_map(|(_, loaded)| match loaded {
        Ok(Loaded::Graph(graph, _)) => Some(&**graph),
        _ => None,
    });
    let graphs: Vec<_> = graphs.collect();
    let comparison =
        if mistakes.is_empty() { drift::compare(&spec, &graphs) } else { Comparison::default() };
    let drifts = comparison.drifts.iter().map(|drift| diagnostic(&spec, drift, &comparison));
    let drifts = drifts.collect();
    let unconfirmed: Vec<_> = comparison
        .unconfirmed
        .iter()
        .filter_map(|it| describe_unconfirmed(it, &comparison))
        .collect();
    spec.skipped.extend(unconfirmed);

    let mistakes = LocatedError::all(&spec.documents, mistakes);
    let mut outcome = analyse::judge(input, spec, drifts, keep_graph);
    if let Outcome::Checked(file, _) = &mut outcome {
        file.errors.extend(mistakes);
    }
    checked.extend(code.into_iter().map(|(input, loaded)| {
        let outcome = match loaded {
            Ok(Loaded::Graph(graph, _)) => analyse::judge(&input, graph, Vec::new(), keep_graph),
            Ok(_) => Outcome::Unrelated,
            Err(errors) => Outcome::Checked(Checked::failed(&input.path, errors).into(), vec![]),
        };
        (input, outcome)
    }));
    Ok(outcome)
}

/// The path of a file that a spec names, without needless `.` and `..`.
fn beside(file_system: &dyn FileSystem, spec: &Path, name: &str) -> PathBuf {
    let mut path = spec.parent().map(Path::to_owned).unwrap_or_default();
    for part in Path::new(&name.replace('\\', "/")).components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir
                if path.file_name().is_some() && !file_system.is_symlink(&path) =>
            {
                _ = path.pop()
            }
            part => path.push(part),
        }
    }
    path
}

fn unusable(file_system: &dyn FileSystem, path: &Path) -> Option<&'static str> {
    match file_system.exists(path) {
        false => Some("does not exist"),
        true if file_system.is_file(path)
            && matches!(Language::of(path), Some(Language::Python | Language::Workflow)) =>
        {
            None
        }
        true => Some("is not a script, a notebook or a dvc.yaml"),
    }
}
