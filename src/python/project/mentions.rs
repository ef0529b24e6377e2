//! Tells which scripts can spell a word, in their own code, their imports or their parameter files.
//! A script can write a file only if it can spell each word of its name.

use std::path::PathBuf;
use std::sync::Arc;

use memchr::memmem::Finder;
use rustc_hash::FxHashMap;

use crate::catalog::Catalog;
use crate::python::project::memo::Memo;
use crate::python::project::module::Module;
use crate::python::project::workspace::Workspace;

/// If the parameter files are larger together, they are assumed to contain every word.
const MAX_PARAMETER_BYTES: usize = 16 << 20;
const MAX_PARAMETER_FILE_BYTES: u64 = 1 << 20;

const PARAMETER_READERS: [&str; 5] = ["yaml", "json.load", "params_show", "OmegaConf", "hydra"];
/// These read files that the index lacks.
const UNINDEXED_READERS: [&str; 4] = ["tomllib", "tomli", "toml.load", "configparser"];

pub fn reads_parameters(module: &Module) -> bool {
    PARAMETER_READERS.iter().chain(&UNINDEXED_READERS).any(|name| module.code().contains(name))
}

struct IndexedModule {
    module: Arc<Module>,
    importers: Vec<usize>,
    reads_parameters: bool,
    may_spell_anything: bool,
}

pub struct MentionIndex {
    /// The scripts, followed by the modules that they import.
    modules: Vec<IndexedModule>,
    /// The concatenated parameter files. `None` past the limit.
    parameters: Option<Vec<u8>>,
    by_word: Memo<Arc<[bool]>>,
}

impl MentionIndex {
    pub fn new(
        scripts: &[Arc<Module>],
        parameter_files: &[PathBuf],
        workspace: &Workspace,
        catalog: &Catalog,
    ) -> Self {
        let index_module = |module: Arc<Module>| IndexedModule {
            importers: Vec::new(),
            reads_parameters: reads_parameters(&module),
            may_spell_anything: module.has_hidden_imports
                || UNINDEXED_READERS.iter().any(|name| module.code().contains(name)),
            module,
        };
        let mut modules: Vec<_> = scripts.iter().cloned().map(index_module).collect();
        let mut indexes: FxHashMap<_, _> = scripts.iter().map(Arc::as_ptr).zip(0..).collect();
        let mut importer = 0;
        while let Some(module) = modules.get(importer).map(|it| it.module.clone()) {
            for imported in module.imports.iter().map(|path| workspace.module(path, catalog)) {
                let index = *indexes.entry(Arc::as_ptr(&imported)).or_insert_with(|| {
                    modules.push(index_module(imported));
                    modules.len() - 1
                });
                modules[index].importers.push(importer);
            }
            importer += 1;
        }
        let is_needed = modules.iter().any(|it| it.reads_parameters);
        let parameters =
            parameter_files.iter().filter(|_| is_needed).try_fold(Vec::new(), |mut all, path| {
                all.extend(
                    workspace
                        .file_system
                        .read_at_most(path, MAX_PARAMETER_FILE_BYTES)
                        .unwrap_or_default(),
                );
                (all.len() <= MAX_PARAMETER_BYTES).then_some(all)
            });
        Self { modules, parameters, by_word: Memo::default() }
    }

    /// Whether each script can spell `word`, in the order in which they were given.
    pub fn find_word(&self, word: &str) -> Arc<[bool]> {
        self.by_word.get(word, || {
            let finder = Finder::new(word);
            let contains = |bytes: &[u8]| finder.find(bytes).is_some();
            let is_parameter = self.parameters.as_deref().is_none_or(contains);
            let spells = |it: &IndexedModule| {
                it.may_spell_anything
                    || (is_parameter && it.reads_parameters)
                    || contains(it.module.code().as_bytes())
                    || contains(it.module.path.as_os_str().as_encoded_bytes())
            };
            let mut pending: Vec<_> =
                (0..self.modules.len()).filter(|&index| spells(&self.modules[index])).collect();
            let mut results = vec![false; self.modules.len()];
            while let Some(index) = pending.pop() {
                if !std::mem::replace(&mut results[index], true) {
                    pending.extend(&self.modules[index].importers);
                }
            }
            results.into()
        })
    }
}
