//! What scripts write, and the index from a file name to the scripts that may write it.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::python::project::memo::Memo;
use crate::python::project::mentions::MentionIndex;
use crate::python::project::module::Module;

/// What a script does when it runs alone.
#[derive(Default)]
pub struct ScriptOutputs {
    pub written: FxHashSet<PathBuf>,
    /// The same without their directories.
    pub names: FxHashSet<OsString>,
    pub imported: FxHashSet<PathBuf>,
}

impl ScriptOutputs {
    pub fn new(written: FxHashSet<PathBuf>, imported: FxHashSet<PathBuf>) -> Self {
        let names = written.iter().filter_map(|path| Some(path.file_name()?.to_owned())).collect();
        Self { written, names, imported }
    }
}

/// The scripts under one directory that may write something.
#[derive(Default)]
pub struct Index {
    pub by_name: FxHashMap<OsString, Vec<Arc<Module>>>,
    /// Those that work a path out from their own text.
    pub closed: Vec<Arc<Module>>,
    /// Those whose paths may stand in another file.
    pub open: Vec<Arc<Module>>,
    pub open_mentions: OnceLock<MentionIndex>,
    pub parameter_files: Vec<PathBuf>,
    pub candidates: Memo<Arc<[Arc<Module>]>>,
}
