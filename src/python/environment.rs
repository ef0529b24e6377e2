//! The inputs of an evaluation besides its entry point.

use crate::catalog::Catalog;
use crate::python::project::workspace::Workspace;

/// Source facts by data path, from the configuration: a glob and its `key=value` pairs, as in a
/// `# foldlint: time=date` comment.
pub type DataFacts = Vec<(globset::GlobMatcher, Vec<(String, String)>)>;

#[derive(Clone, Copy)]
pub struct Environment<'a> {
    pub catalog: &'a Catalog,
    pub facts: &'a DataFacts,
    pub workspace: &'a Workspace,
    pub writers: Writers,
}

/// When a check looks for the scripts that write the files which it reads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Writers {
    AtOnce,
    /// Once the other files of the run have been checked, which shows what they write at no further
    /// cost. Until then each file counts as new data, and [`has_writer`] tells if that was wrong.
    Later,
}
