//! Decides which stages of a workflow run, and in which order.
//!
//! A `dvc.yaml` declares the files of each stage and has no other purpose. In the other formats,
//! most stages may have nothing to do with data, and declarations may be missing. So each relevant
//! script is first interpreted on its own, to learn which files it reads and writes.

use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::python::context::{Arena, CallContext};
use crate::python::drivers::INTERFACES;
use crate::python::drivers::script::run_script;
use crate::python::drivers::stages::find_relevant_script;
use crate::python::environment::Environment;
use crate::workflow::command::Command;
use crate::workflow::stage::{AccessedFiles, Stage};
use crate::workflow::{Format, sort_topologically};

pub struct Schedule<'s> {
    pub format: Format,
    pub stages: &'s [Stage],
    /// For each stage, the indices of those that run before it.
    needs: Vec<Vec<usize>>,
    /// The stages that replace the separate check of their scripts: those that pass values to a
    /// script, and those downstream of one.
    pub is_covering: Vec<bool>,
}

fn probe_files(stage: &Stage, environment: &Environment<'_>) -> AccessedFiles {
    let mut files = AccessedFiles::default();
    for command in &stage.commands {
        match command {
            Command::Copy(from, to) => {
                files.read.push(from.clone());
                files.written.push(to.clone());
            }
            Command::Python(invocation)
                if let Some(module) = find_relevant_script(environment, invocation)
                    && let Ok(program) = module.program() =>
            {
                let arena = Arena::default();
                let mut cx =
                    CallContext::new(program.document.clone(), &arena, environment, INTERFACES);
                cx.session.is_output_probe = true;
                run_script(&mut cx, &module, program, Some(invocation), |_, _| {});
                files.read.extend(cx.session.artifacts.names.keys().cloned());
                files.written.extend(cx.session.artifacts.written());
            }
            _ => {}
        }
    }
    files.read.sort();
    files
}

impl<'s> Schedule<'s> {
    /// `None` if the workflow adds nothing to the separate checks of its scripts.
    pub fn new(format: Format, stages: &'s [Stage], environment: &Environment<'_>) -> Option<Self> {
        let mut needs: Vec<_> = stages.iter().map(|stage| stage.needs.clone()).collect();
        if format == Format::Dvc {
            return Some(Self { format, stages, needs, is_covering: vec![true; stages.len()] });
        }
        let Environment { workspace, catalog, .. } = *environment;
        let passes_values = |stage: &Stage| {
            let mut invocations = stage.list_invocations().filter(|it| it.has_inputs());
            invocations.any(|invocation| find_relevant_script(environment, invocation).is_some())
        };
        let mut is_covering: Vec<_> = stages.iter().map(passes_values).collect();
        let mut scripts = (stages.iter().flat_map(Stage::list_invocations))
            .filter_map(|invocation| find_relevant_script(environment, invocation));
        if !is_covering.contains(&true)
            || !scripts.any(|it| workspace.reaches_learning(&it, catalog))
        {
            return None;
        }
        let get_files = |stage: &'s Stage| {
            stage.accessed_files.get_or_init(|| match stages.len() {
                1 => AccessedFiles::default(),
                _ => probe_files(stage, environment),
            })
        };
        let mut writers = FxHashMap::<&Path, Vec<usize>>::default();
        for (index, stage) in stages.iter().enumerate() {
            get_files(stage)
                .written
                .iter()
                .for_each(|it| writers.entry(it).or_default().push(index));
        }
        let mut inputs = vec![Vec::new(); stages.len()];
        for (index, stage) in stages.iter().enumerate() {
            for candidates in get_files(stage).read.iter().filter_map(|it| writers.get(&**it)) {
                // Of several writers, a declared one is meant, or else the nearest earlier one.
                let declared = candidates.iter().find(|it| stage.needs.contains(it));
                let earlier = candidates.iter().rfind(|&&it| it < index);
                inputs[index].extend(declared.or(earlier).or(candidates.first()));
            }
            needs[index].extend_from_slice(&inputs[index]);
        }
        for index in sort_topologically(stages.len(), |index| needs[index].clone()) {
            is_covering[index] |= inputs[index].iter().any(|&input| is_covering[input]);
        }
        // A script that loses its separate check runs in each of its stages.
        let list_targets = |index: usize| stages[index].list_invocations().map(|it| &it.target);
        let covering = (0..stages.len()).filter(|&index| is_covering[index]);
        let covered: FxHashSet<_> = covering.flat_map(list_targets).collect();
        for (index, is_covering) in is_covering.iter_mut().enumerate() {
            *is_covering |= list_targets(index).any(|target| covered.contains(target));
        }
        Some(Self { format, stages, needs, is_covering })
    }

    /// The covering stages that pass `is_requested` and those that they need, in order.
    pub fn list_stages(&self, is_requested: impl Fn(&Stage) -> bool) -> Vec<usize> {
        let mut is_selected = vec![false; self.stages.len()];
        let mut pending: Vec<_> = (0..self.stages.len())
            .filter(|&index| self.is_covering[index] && is_requested(&self.stages[index]))
            .collect();
        while let Some(index) = pending.pop() {
            if !std::mem::replace(&mut is_selected[index], true) {
                pending.extend_from_slice(&self.needs[index]);
            }
        }
        let mut order = sort_topologically(self.stages.len(), |index| self.needs[index].clone());
        order.retain(|&index| is_selected[index]);
        order
    }
}
