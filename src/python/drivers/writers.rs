//! Finds the script that writes a file.
//!
//! A prescan of each script's text leaves a few candidates. Each of those is interpreted on its own,
//! once per run, to learn which paths it really writes. For a script that the run checks anyway,
//! the check itself tells.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::catalog::Catalog;
use crate::path::get_parent_directory;
use crate::python::context::{Arena, CallContext};
use crate::python::drivers::INTERFACES;
use crate::python::drivers::script::compute_script_outputs;
use crate::python::environment::Environment;
use crate::python::project::layout::CandidatePaths;
use crate::python::project::mentions::{MentionIndex, reads_parameters};
use crate::python::project::module::Module;
use crate::python::project::outputs;
use crate::python::project::script_outputs::{Index, ScriptOutputs};
use crate::python::project::workspace::Workspace;
use crate::vfs::collect_reads;
use crate::workers;

pub enum Writer {
    None,
    One(Arc<Module>),
    /// Two of them.
    Several([Arc<Module>; 2]),
    /// The directory holds too many files to search.
    Unsearched,
}

/// Whether running `module` may write the files of other scripts.
fn may_be_writer(module: &Module) -> bool {
    !module.is_test && !get_parent_directory(&module.path).ends_with("tests") && module.is_script()
}

/// The names of the files that the script at `path` writes.
pub fn list_written_names(path: &Path, environment: &Environment<'_>) -> Vec<String> {
    let Environment { workspace, catalog, .. } = environment;
    let module = workspace.module(path, catalog);
    if !(may_be_writer(&module) && workspace.reaches_writing(&module, catalog)) {
        return Vec::new();
    }
    let names = script_outputs(&module, environment).names.iter();
    names.map(|name| name.to_string_lossy().into_owned()).collect()
}

impl Index {
    fn new(
        (files, parameter_files): (Vec<PathBuf>, Vec<PathBuf>),
        workspace: &Workspace,
        catalog: &Catalog,
    ) -> Self {
        const FILES_PER_THREAD: usize = 16;
        let prescan = |path: &PathBuf| {
            let module = Some(workspace.module(path, catalog)).filter(|it| may_be_writer(it))?;
            // What a script's own check has shown needs no guess.
            let is_known = module.deferred_reads.get().and(module.script_outputs.get()).is_some();
            if !is_known {
                module.writes(catalog);
            }
            Some((module, is_known))
        };
        let mut index = Self { parameter_files, ..Self::default() };
        for (module, is_known) in
            workers::map_light(&files, FILES_PER_THREAD, prescan).into_iter().flatten()
        {
            match module.script_outputs.get().filter(|_| is_known) {
                Some(script_outputs) => {
                    script_outputs.names.iter().for_each(|name| index.add_named(name, &module))
                }
                None => index.add_unknown(module, workspace, catalog),
            }
        }
        index
    }

    fn add_named(&mut self, name: impl AsRef<OsStr>, module: &Arc<Module>) {
        self.by_name.entry(name.as_ref().to_owned()).or_default().push(module.clone());
    }

    fn add_unknown(&mut self, module: Arc<Module>, workspace: &Workspace, catalog: &Catalog) {
        let writes = module.writes(catalog);
        writes.named.iter().for_each(|name| self.add_named(name, &module));
        let mut imports = module.imports.iter().map(|path| workspace.module(path, catalog));
        if !writes.computed.is_empty()
            || imports.any(|imported| workspace.reaches_writing(&imported, catalog))
        {
            let is_open = !module.imports.is_empty()
                || module.has_hidden_imports
                || reads_parameters(&module);
            if is_open { &mut self.open } else { &mut self.closed }.push(module);
        }
    }

    /// The scripts of `open` that can spell all of `words`.
    fn list_open_candidates(&self, words: &[&str], context: &Environment<'_>) -> Vec<&Arc<Module>> {
        let create_index = || {
            MentionIndex::new(&self.open, &self.parameter_files, context.workspace, context.catalog)
        };
        // The files of the index are no dependencies of the entry point that first needs it.
        let mentions = self.open_mentions.get_or_init(|| collect_reads(create_index).0);
        let results: Vec<_> = words.iter().map(|word| mentions.find_word(word)).collect();
        let scripts = self.open.iter().enumerate();
        scripts.filter(|(index, _)| results.iter().all(|it| it[*index])).map(|it| it.1).collect()
    }

    fn candidates(&self, name: &OsStr, context: &Environment<'_>) -> Arc<[Arc<Module>]> {
        self.candidates.get(name, || {
            let text = name.to_string_lossy();
            let words = outputs::stem(&text)
                .split(|c: char| !c.is_alphabetic())
                .filter(|word| !word.is_empty());
            let open = self.list_open_candidates(&words.clone().collect::<Vec<_>>(), context);
            let words: Vec<_> = words.map(memchr::memmem::Finder::new).collect();

            let may_write = |module: &&Arc<Module>| {
                module.writes(context.catalog).computed.iter().any(|write| write.may_be(&text))
                    && words.iter().all(|word| {
                        let code = module.code();
                        let mut places = word.find_iter(code.as_bytes());
                        places.any(|at| {
                            outputs::may_name_output(code, at..at + word.needle().len(), &text)
                        })
                    })
            };
            let likely: Vec<_> = self.closed.iter().filter(may_write).chain(open).collect();
            compute_all_outputs(likely.iter().copied(), context);
            let writes =
                |module: &&Arc<Module>| script_outputs(module, context).names.contains(name);
            let named = self.by_name.get(name).into_iter().flatten();
            let all = named.chain(likely.into_iter().filter(writes));
            let mut seen = FxHashSet::default();
            all.filter(|module| seen.insert(Arc::as_ptr(module))).cloned().collect()
        })
    }
}

fn script_outputs<'m>(module: &'m Arc<Module>, context: &Environment<'_>) -> &'m ScriptOutputs {
    module.script_outputs.get_or_init(|| {
        let (Ok(program), arena) = (module.program_to_check(), Arena::default()) else {
            return ScriptOutputs::default();
        };
        let cx = CallContext::new(program.document.clone(), &arena, context, INTERFACES);
        // What the probe reads is no dependency of the entry point that asks for it.
        collect_reads(|| compute_script_outputs(cx, module, program)).0
    })
}

/// Computes the outputs of `modules` in parallel, before they are queried.
fn compute_all_outputs<'m>(
    modules: impl Iterator<Item = &'m Arc<Module>>,
    context: &Environment<'_>,
) {
    let waiting: Vec<_> = modules.filter(|module| module.script_outputs.get().is_none()).collect();
    if waiting.len() > 1 {
        // If no thread starts, each takes place when it is asked about.
        _ = workers::map(&waiting, |module| _ = script_outputs(module, context));
    }
}

/// Whether another script may write one of the files that `module` took for new data.
pub fn has_writer(module: &Module, context: &Environment<'_>) -> bool {
    module.deferred_reads.get().into_iter().flatten().any(|places| {
        !matches!(
            writer(places, &module.path, |other| other.path == module.path, context),
            Writer::None
        )
    })
}

/// The script that writes a file, leaving out those that are `excluded`.
pub fn writer(
    places: &CandidatePaths,
    reader: &Path,
    excluded: impl Fn(&Module) -> bool,
    context: &Environment<'_>,
) -> Writer {
    /// More than two are needed only to see past drivers that call each other's code.
    const ENOUGH: usize = 8;
    let Environment { workspace, catalog, .. } = context;
    let Some(name) = places.likely.file_name() else {
        return Writer::None;
    };
    let build =
        || Some(Arc::new(Index::new((workspace.finder)(&places.scope)?, workspace, catalog)));
    let Some(index) = workspace.indexes.get(&places.scope, build) else {
        return Writer::Unsearched;
    };
    let candidates = index.candidates(name, context);
    let writes = |module: &&Arc<Module>| {
        !excluded(module)
            && places.all().any(|place| script_outputs(module, context).written.contains(place))
    };
    let all: Vec<_> = candidates.iter().filter(writes).take(ENOUGH).collect();
    // A driver that writes the file by calling another script's code is no second writer.
    let drives = |module: &Arc<Module>| {
        let imported = &script_outputs(module, context).imported;
        imported.contains(reader)
            || all.iter().any(|other| other.path != module.path && imported.contains(&other.path))
    };
    let own: Vec<_> = all.iter().copied().filter(|module| !drives(module)).collect();
    match own[..] {
        [] => Writer::None,
        [only] => Writer::One(only.clone()),
        [first, second, ..] => Writer::Several([first.clone(), second.clone()]),
    }
}
