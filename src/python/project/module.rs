//! One file of code, with all that has been found out about it.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use crate::catalog::Catalog;
use crate::path::get_parent_directory;
use crate::python::project::layout::{CandidatePaths, PACKAGE_FILE};
use crate::python::project::outputs::WrittenFiles;
use crate::python::project::script_outputs::ScriptOutputs;
use crate::python::project::test_modules::is_test_module;
use crate::python::project::workspace::Workspace;
use crate::python::syntax::program::Program;
use crate::python::syntax::{notebook, prescan, program, relevance, source};
use crate::text::{Document, SourceError};
use crate::vfs::FileSystem;

/// A notebook may be mostly outputs.
const MAX_NOTEBOOK_BYTES: u64 = 1 << 30;

/// `None` for a notebook in another language.
type Text = Result<Option<Arc<Document>>, SourceError>;

/// A script, a module or a notebook.
pub struct Module {
    /// Absolute.
    pub path: PathBuf,
    /// As messages give it.
    pub display_path: PathBuf,
    /// The user named this file, so all of it is analysed even if it is a library module or a test.
    pub is_requested: bool,
    pub is_test: bool,
    is_in_package: bool,
    pub imports_library: bool,
    /// It imports a library that learns, or it fits something.
    pub learns: bool,
    pub imports_kedro: bool,
    pub changes_search_path: bool,
    /// After that it imports something which can be found only by following the code.
    pub has_hidden_imports: bool,
    /// The files of the project's own modules that it imports.
    pub imports: Vec<PathBuf>,
    /// Another file of the run imports it.
    imported: AtomicBool,
    pub reaches_learning: OnceLock<bool>,
    pub reaches_writing: OnceLock<bool>,
    file_system: Arc<dyn FileSystem>,
    text: OnceLock<Text>,
    program: OnceLock<Result<Arc<Program>, SourceError>>,
    writes: OnceLock<WrittenFiles>,
    pub script_outputs: OnceLock<ScriptOutputs>,
    /// The files that its check read without looking for their writers.
    pub deferred_reads: OnceLock<Vec<CandidatePaths>>,
}

pub fn is_notebook(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ipynb"))
}

pub fn decode_document(shown: &Path, bytes: &[u8]) -> Text {
    if source::is_lfs_pointer(bytes) {
        return Err(source::create_lfs_error());
    }
    if is_notebook(shown) {
        return Ok(notebook::read(shown, bytes)?.map(Arc::new));
    }
    Ok(Some(Arc::new(Document::new(shown, source::decode_source(bytes)?))))
}

pub fn read_file_bytes(file_system: &dyn FileSystem, path: &Path) -> Result<Vec<u8>, SourceError> {
    let limit = if is_notebook(path) { MAX_NOTEBOOK_BYTES } else { program::MAX_CODE_BYTES as u64 };
    file_system.read_at_most(path, limit).map_err(SourceError::whole_file)
}

impl Module {
    pub fn new(
        path: &Path,
        shown: &Path,
        text: Text,
        workspace: &Workspace,
        catalog: &Catalog,
    ) -> Self {
        let code = text.iter().flatten().next().map_or("", |document| &document.text);
        let named = prescan::imports(code);
        let imports_library =
            named.iter().any(|import| catalog.is_learning_library(import.library()));
        let mut imports = workspace.local_imports(get_parent_directory(path), &named, catalog);
        imports.extend(workspace.list_run_files(get_parent_directory(path), code));
        imports.retain(|imported| imported != path);
        let change = prescan::search_path_change(code);
        let is_hidden = |import: &prescan::Import<'_>| {
            !catalog.knows_library(import.library())
                && workspace
                    .local_imports(
                        get_parent_directory(path),
                        std::slice::from_ref(import),
                        catalog,
                    )
                    .is_empty()
        };
        let has_hidden_imports = change
            .is_some_and(|at| prescan::imports(&code[at..]).iter().any(is_hidden))
            || (named.iter().any(|import| import.library() == "airflow")
                && code.contains("bash_command"));
        Self {
            path: path.into(),
            display_path: shown.into(),
            is_requested: false,
            is_test: is_test_module(path, code, &named),
            is_in_package: !is_notebook(path)
                && workspace.directory(get_parent_directory(path)).has_file(PACKAGE_FILE),
            imports_library,
            learns: imports_library || relevance::fits_something(code),
            imports_kedro: named.iter().any(|import| import.library() == "kedro"),
            changes_search_path: change.is_some(),
            has_hidden_imports,
            imports,
            imported: AtomicBool::new(false),
            reaches_learning: OnceLock::new(),
            reaches_writing: OnceLock::new(),
            file_system: workspace.file_system.clone(),
            text: OnceLock::from(text),
            program: OnceLock::new(),
            writes: OnceLock::new(),
            script_outputs: OnceLock::new(),
            deferred_reads: OnceLock::new(),
        }
    }

    /// Most of a large tree is never needed again, and is read anew if it is.
    pub fn forget_text(&mut self) {
        self.text.take();
    }

    pub fn note_import(&self) {
        self.imported.store(true, Ordering::Relaxed);
    }

    pub fn text(&self) -> &Text {
        self.text.get_or_init(|| {
            decode_document(&self.display_path, &read_file_bytes(&*self.file_system, &self.path)?)
        })
    }

    pub fn code(&self) -> &str {
        self.text().iter().flatten().next().map_or("", |document| &document.text)
    }

    fn parse(&self) -> Result<Arc<Program>, SourceError> {
        let document = self
            .text()
            .clone()?
            .ok_or_else(|| SourceError::whole_file("is not a Python notebook"))?;
        Program::parse(document).map(Arc::new)
    }

    pub fn program(&self) -> Result<Arc<Program>, SourceError> {
        self.program.get_or_init(|| self.parse()).clone()
    }

    /// For the file's own check or rehearsal. A syntax tree is large, so it is kept only for those
    /// who import it.
    pub fn program_to_check(&self) -> Result<Arc<Program>, SourceError> {
        if self.is_imported() || self.program.get().is_some() {
            self.program()
        } else {
            self.parse()
        }
    }

    /// Of its code, if that is at hand.
    pub fn length(&self) -> usize {
        self.text.get().map_or_default(|_| self.code().len())
    }

    pub fn has_put_off_writers(&self) -> bool {
        self.deferred_reads.get().is_some_and(|files| !files.is_empty())
    }

    pub fn is_imported(&self) -> bool {
        self.imported.load(Ordering::Relaxed)
    }

    /// Whether it is run, and not only imported.
    pub fn is_script(&self) -> bool {
        !(self.is_imported() || (self.is_in_package && !self.is_requested))
            || self.code().contains("__main__")
            || prescan::has_top_level_effects(self.code())
    }

    /// Whether it may load modules that its import statements do not name.
    pub fn has_dynamic_imports(&self) -> bool {
        const MARKERS: [&str; 8] = [
            "importlib",
            "__import__",
            "sys.path",
            "runpy",
            "pydoc",
            "subprocess",
            "os.system",
            "_command",
        ];
        is_notebook(&self.path) || MARKERS.iter().any(|marker| self.code().contains(marker))
    }

    pub fn writes(&self, catalog: &Catalog) -> &WrittenFiles {
        self.writes.get_or_init(|| WrittenFiles::of(self.code(), catalog))
    }
}
