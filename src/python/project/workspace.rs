//! What one run knows about the files around those that it checks. Each is looked at once.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use crate::catalog::Catalog;
use crate::path::{absolute, get_parent_directory};
use crate::python::project::layout::DirectoryListing;
use crate::python::project::memo::Memo;
use crate::python::project::module::{Module, decode_document, is_notebook, read_file_bytes};
use crate::python::project::script_outputs::Index;
use crate::python::syntax::{relevance, source};
use crate::text::Document;
use crate::vfs::{FileSystem, record_read};
use crate::workflow::stage::Stage;
use crate::workflow::{self, parameters};

/// Lists the code files and the parameter files under a directory. `None` if there are too many.
pub type Finder = Box<dyn Fn(&Path) -> Option<(Vec<PathBuf>, Vec<PathBuf>)> + Send + Sync>;

pub type Stages = Arc<(Arc<Document>, Vec<Stage>)>;

pub struct Workspace {
    pub file_system: Arc<dyn FileSystem>,
    pub finder: Finder,
    /// See [`crate::Options::probe`].
    pub probe: Option<(PathBuf, u32)>,
    here: OnceLock<PathBuf>,
    modules: Memo<Arc<Module>>,
    pub directories: Memo<Arc<DirectoryListing>>,
    pub indexes: Memo<Option<Arc<Index>>>,
    parameters: Memo<Result<Arc<parameters::Data>, String>>,
    workflows: Memo<Option<Stages>>,
}

impl Workspace {
    pub fn new(file_system: Arc<dyn FileSystem>, finder: Finder) -> Self {
        Self {
            file_system,
            finder,
            probe: None,
            here: OnceLock::new(),
            modules: Memo::default(),
            directories: Memo::default(),
            indexes: Memo::default(),
            parameters: Memo::default(),
            workflows: Memo::default(),
        }
    }

    pub fn shown<'p>(&self, path: &'p Path) -> &'p Path {
        path.strip_prefix(self.here()).unwrap_or(path)
    }

    pub fn here(&self) -> &Path {
        self.here.get_or_init(crate::path::get_current_directory)
    }

    /// Takes in a file of the run. Unless `bytes` are `on_disk`, they stand in for it throughout.
    pub fn add(&self, shown: &Path, bytes: &[u8], on_disk: bool, catalog: &Catalog) -> Arc<Module> {
        let path = absolute(shown);
        self.modules.get(&path, || {
            let text = decode_document(shown, bytes);
            let is_broken = text.is_err()
                && (relevance::mentions_library(bytes, catalog) || source::is_lfs_pointer(bytes));
            let mut module = Module::new(&path, shown, text, self, catalog);
            module.learns |= is_broken;

            module.is_requested = !on_disk;
            if on_disk && !module.learns && !is_notebook(shown) {
                module.forget_text();
            }
            Arc::new(module)
        })
    }

    /// Once every file of the run is added: notes which of them only serve others.
    pub fn link(&self, module: &Module) {
        for imported in module.imports.iter().filter_map(|path| self.modules.known(path)) {
            imported.note_import();
        }
    }

    pub fn module(&self, path: &Path, catalog: &Catalog) -> Arc<Module> {
        self.modules.get(path, || {
            let shown = self.shown(path);
            let text = read_file_bytes(&*self.file_system, path)
                .and_then(|bytes| decode_document(shown, &bytes));
            Arc::new(Module::new(path, shown, text, self, catalog))
        })
    }

    /// Whether a module, or one that it imports by any way, does machine learning.
    pub fn reaches_learning(&self, module: &Arc<Module>, catalog: &Catalog) -> bool {
        self.reaches(module, catalog, |module| &module.reaches_learning, |module| module.learns)
    }

    pub fn reaches_writing(&self, module: &Arc<Module>, catalog: &Catalog) -> bool {
        let writes = |module: &Module| !module.writes(catalog).is_empty();
        self.reaches(module, catalog, |module| &module.reaches_writing, writes)
    }

    /// Settles the `answer` of every module on the way, so that all questions take linear time together.
    fn reaches(
        &self,
        start: &Arc<Module>,
        catalog: &Catalog,
        answer: impl Fn(&Module) -> &OnceLock<bool>,
        is_goal: impl Fn(&Module) -> bool,
    ) -> bool {
        let (mut met, mut importers, mut goals) =
            (vec![start.clone()], vec![Vec::new()], Vec::new());
        let mut numbers = FxHashMap::from_iter([(Arc::as_ptr(start), 0)]);
        let mut next = 0;
        while let Some(module) = met.get(next).cloned() {
            match answer(&module).get().copied().or_else(|| is_goal(&module).then_some(true)) {
                Some(true) => goals.push(next),
                Some(false) => {}
                None => {
                    for imported in module.imports.iter().map(|path| self.module(path, catalog)) {
                        let number = *numbers.entry(Arc::as_ptr(&imported)).or_insert_with(|| {
                            met.push(imported);
                            importers.push(Vec::new());
                            met.len() - 1
                        });
                        importers[number].push(next);
                    }
                }
            }
            next += 1;
        }
        while let Some(goal) = goals.pop() {
            answer(&met[goal]).get_or_init(|| true);
            goals.append(&mut importers[goal]);
        }
        met.iter().for_each(|module| _ = answer(module).set(false));
        answer(start).get() == Some(&true)
    }

    pub fn parameters(&self, path: &PathBuf) -> Result<Arc<parameters::Data>, String> {
        record_read(path);
        self.parameters.get(path, || parameters::read(&*self.file_system, path).map(Arc::new))
    }

    /// The workflow files in the directories around a script, the nearest first.
    pub fn list_workflows_around(&self, script: &Path) -> Vec<Stages> {
        let mut files = Vec::new();
        for directory in self.directory(get_parent_directory(script)).above(self) {
            let names = workflow::FILE_NAMES.iter().filter(|known| directory.has_file(known.0));
            files.extend(names.map(|known| directory.path.join(known.0)));
        }
        files.into_iter().filter_map(|file| self.read_workflow(file)).collect()
    }

    fn read_workflow(&self, file: PathBuf) -> Option<Stages> {
        self.workflows.get(&file, || {
            let document = Document::new(
                self.shown(&file),
                crate::text::decode(&read_file_bytes(&*self.file_system, &file).ok()?)?,
            );
            let stages = workflow::read_stages(&*self.file_system, &document).ok()?;
            Some(Arc::new((Arc::new(document), stages)))
        })
    }
}
