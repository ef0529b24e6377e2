//! The state of one run of Python, and what the runs of one graph share.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::graph::NodeId;
use crate::python::domain::scopes::ScopeId;
use crate::python::domain::site::Site;
use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::{Function, Value};
use crate::python::project::layout::CandidatePaths;
use crate::text::FileId;
use crate::workflow::command;

/// One run of Python.
#[derive(Default)]
pub struct Process<'a> {
    /// Tells what is unknown in this one from what is unknown in another.
    pub number: u32,
    pub script: PathBuf,
    pub file: FileId,
    /// The directory of its project, as far as the place of the script shows.
    pub project_directory: PathBuf,
    /// The working directory.
    pub directory: PathBuf,
    /// A workflow or `os.chdir` has set the working directory; otherwise it is a guess.
    pub is_directory_known: bool,
    /// Its command, if a workflow runs it.
    pub invocation: Option<Rc<command::Invocation>>,
    /// Directories that were added to `sys.path`.
    pub search_path: Vec<PathBuf>,
    /// The modules that have begun to run, by file; `None` if one can't be read.
    pub modules: FxHashMap<PathBuf, Option<ScopeId>>,
    /// The sources of the data that it has made or read.
    pub sources: Vec<NodeId>,
    /// Where a callback saves the best model.
    pub checkpoint: Option<&'a str>,
    pub parsers: Vec<Parser<'a>>,
    pub commands: Vec<Command<'a>>,
    pub tasks: TaskGraph<'a>,
    /// The libraries of `from m import *`.
    pub star_imports: Vec<&'a str>,
    /// How many imports have named a module that neither the catalog nor the project has.
    pub unknown_import_count: usize,
    /// The functions and classes at the script's top level, before decoration.
    pub definitions: Vec<Value<'a>>,
    /// The stub files that have run, by index.
    pub stub_scopes: FxHashMap<usize, ScopeId>,
}

/// What an orchestrator runs once it has imported the script.
#[derive(Default)]
pub struct TaskGraph<'a> {
    /// The functions that define pipelines.
    pub entry_points: Vec<Rc<Function<'a>>>,
    /// Objects with an `execute` method, each with the site that created it.
    pub scheduled: Vec<(Value<'a>, Site<'a>)>,
    /// Pairs of an earlier and a later task, or of other values through which tasks are ordered.
    pub edges: Vec<(Symbol, Symbol)>,
}

/// What the processes of one graph share.
#[derive(Default)]
pub struct Session<'a> {
    pub artifacts: ArtifactStore<'a>,
    /// By [`FileId`]: the absolute path.
    pub paths: Vec<PathBuf>,
    pub files: FxHashMap<PathBuf, FileId>,
    /// The project's modules that each module has imported with `*`.
    pub stars: FxHashMap<ScopeId, Vec<&'a str>>,
    pub nodes: Vec<Node<'a>>,
    /// The scripts that have begun to run.
    pub scripts: FxHashSet<PathBuf>,
    /// The files that this graph checks in full, so that they need no check of their own.
    pub covered: Vec<PathBuf>,

    pub has_learning: bool,
    /// The file that was asked for is only a helper: another file of the run imports it.
    pub is_helper: bool,
    /// The script runs only to show what it writes.
    pub is_output_probe: bool,
    /// How many scripts wait for the one that writes their input.
    pub waiting: usize,
    /// The running scripts that another has started, the innermost last.
    pub nested_scripts: Vec<PathBuf>,
    pub processes: u32,
}

#[derive(Default)]
pub struct ArtifactStore<'a> {
    /// Files are variables of a scope, so that what two branches write to one path is joined.
    pub scope: Option<ScopeId>,
    /// The last value of each, which outlives a branch that returns.
    pub last: FxHashMap<&'a str, Value<'a>>,
    pub written: FxHashSet<PathBuf>,
    /// The name of the rows in each file that was read, and the names that are taken.
    pub names: FxHashMap<PathBuf, String>,
    pub taken: FxHashSet<String>,
    /// A workflow's outputs, each with what to say if no write to it was followed.
    pub outputs: FxHashMap<PathBuf, Option<String>>,
    /// The written files that the present stage has read.
    pub read: Vec<PathBuf>,
    /// The files that were read while the search for writers is put off.
    pub deferred_reads: Vec<CandidatePaths>,
}

impl ArtifactStore<'_> {
    pub fn written(&self) -> FxHashSet<PathBuf> {
        self.written.clone()
    }

    pub fn has(&self, path: &Path) -> bool {
        self.written.contains(path)
    }
}

#[derive(Clone, Debug)]
pub struct DeclaredOption<'a> {
    /// The variable that it sets.
    pub name: &'a str,
    /// Empty for a positional argument.
    pub flags: Vec<&'a str>,
    pub default: Option<Value<'a>>,
    /// What its flag sets, if it takes no value.
    pub switch: Option<Value<'a>>,
    pub takes_many: bool,
    /// The values that it accepts, if they are listed.
    pub choices: Vec<Value<'a>>,
    /// It is converted from text, as by `type=int`.
    pub is_number: bool,
}

#[derive(Default)]
pub struct Parser<'a> {
    pub options: Vec<DeclaredOption<'a>>,
    /// The variable that is set to the subcommand's name, and the name that the arguments hold.
    pub subcommand: (Option<&'a str>, Option<&'a str>),
}

#[derive(Clone)]
pub struct Command<'a> {
    pub function: Rc<Function<'a>>,
    /// The word that picks it among several.
    pub name: &'a str,
    /// `None` if its parameters declare them.
    pub options: Option<Vec<DeclaredOption<'a>>>,
    /// What Hydra passes.
    pub configuration: Option<Value<'a>>,
}

/// A node's inputs or outputs: each dataset, with its keyword if they were given as a dict.
pub type Ports<'a> = Vec<(Option<&'a str>, &'a str)>;

#[derive(Clone)]
pub struct Node<'a> {
    pub function: Value<'a>,
    /// `None` if their names could not be worked out.
    pub ports: Option<[Ports<'a>; 2]>,
    /// Its output is the whole result, and not an item of it.
    pub has_one_output: bool,
    pub site: Site<'a>,
}

impl<'a> Node<'a> {
    pub fn datasets(&self, side: usize) -> impl Iterator<Item = &'a str> {
        self.ports.iter().flat_map(move |ports| &ports[side]).map(|port| port.1)
    }
}
