//! A step of a workflow, whichever tool declares it.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::command::{Command, Invocation, Target};
use crate::text::Span;

/// How many stages one `foreach`, `matrix` or rule with wildcards may create.
pub const MAX_VARIANTS: usize = 256;

#[derive(Debug, Default)]
pub struct Stage {
    /// As its tool calls it: `train`, or `train@forest`.
    pub name: String,
    pub span: Span,
    pub commands: Vec<Command>,
    /// The declared input files and directories.
    pub deps: Vec<PathBuf>,
    /// The declared output files and directories.
    pub outs: Vec<PathBuf>,
    /// A name by which other stages list it in their `deps`, such as a phony target of a Makefile.
    pub alias: Option<PathBuf>,
    /// The files, besides the workflow's own, that its commands or parameters were read from.
    pub parameter_files: Vec<PathBuf>,
    /// The indices of the earlier stages that produce its `deps`.
    pub needs: Vec<usize>,
    /// Computed by the Python front end, where the format does not require `deps` and `outs`.
    pub accessed_files: OnceLock<AccessedFiles>,
}

/// The files that the code of a stage reads and writes.
#[derive(Debug, Default)]
pub struct AccessedFiles {
    pub read: Vec<PathBuf>,
    pub written: Vec<PathBuf>,
}

impl Stage {
    pub fn new(name: impl Into<String>, span: Span) -> Self {
        Self { name: name.into(), span, ..Self::default() }
    }

    pub fn list_invocations(&self) -> impl Iterator<Item = &Invocation> {
        self.commands.iter().filter_map(|command| match command {
            Command::Python(invocation) => Some(invocation),
            _ => None,
        })
    }

    /// The scripts, parameter files and declared inputs whose change can affect this stage. For
    /// `python -m`, these are the files that the module can be in the working directory.
    pub fn list_referenced_files(&self) -> Vec<PathBuf> {
        let mut files = [&self.deps[..], &self.parameter_files].concat();
        for invocation in self.list_invocations() {
            files.extend(invocation.source_files.iter().cloned());
            match &invocation.target {
                Target::File(file) => files.push(file.clone()),
                Target::Module(name) => {
                    for root in [invocation.directory.clone(), invocation.directory.join("src")] {
                        let module = root.join(name.replace('.', "/"));
                        files.extend([module.with_extension("py"), module.join("__main__.py")]);
                    }
                }
            }
        }
        files
    }
}

/// For each stage, those whose output is one of its `deps`, contains one, or is inside one.
fn find_producers(stages: &[Stage]) -> Vec<Vec<usize>> {
    let mut producers = FxHashMap::<&Path, Vec<_>>::default();
    let mut within = FxHashMap::<&Path, Vec<_>>::default();
    let mut aliases = FxHashMap::<&Path, usize>::default();
    for (index, stage) in stages.iter().enumerate() {
        aliases.extend(stage.alias.as_deref().map(|alias| (alias, index)));
        for out in &stage.outs {
            producers.entry(out).or_default().push(index);
            out.ancestors()
                .skip(1)
                .for_each(|parent| within.entry(parent).or_default().push(index));
        }
    }
    let find_for_dep = |dep: &PathBuf| match aliases.get(dep.as_path()) {
        Some(&index) => vec![index],
        None => {
            let around = dep.ancestors().filter_map(|path| producers.get(path)?.last());
            around.chain(within.get(dep.as_path()).into_iter().flatten()).copied().collect()
        }
    };
    stages.iter().map(|stage| stage.deps.iter().flat_map(find_for_dep).collect()).collect()
}

/// Puts each stage after those that produce its `deps`, and sets its `needs`.
pub fn sort_stages(stages: Vec<Stage>) -> Vec<Stage> {
    let producers = find_producers(&stages);
    let order = super::sort_topologically(stages.len(), |stage| producers[stage].clone());
    let mut stages: Vec<_> = stages.into_iter().map(Some).collect();
    let mut stages: Vec<_> = order.into_iter().filter_map(|index| stages[index].take()).collect();
    for (index, mut needs) in find_producers(&stages).into_iter().enumerate() {
        needs.retain(|&need| need < index);
        stages[index].needs = needs;
    }
    stages
}
