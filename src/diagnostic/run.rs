//! The results of checking a set of files.

use std::path::PathBuf;

use super::{AnalysisGap, Diagnostic, FactCounts, LocatedError, ScoreResult, Status};
use crate::graph::Graph;
use crate::path::{absolute, get_current_directory};
use crate::vfs::{FileSystem, OsFileSystem};

/// A spec, script or notebook with all that was found through it.
#[derive(Debug, Default)]
pub struct Checked {
    /// As the user gave it.
    pub path: PathBuf,
    /// There if the file could be read and the run was asked to keep graphs.
    pub graph: Option<Box<Graph>>,
    /// Of every [`Status`], in source order.
    pub diagnostics: Vec<Diagnostic>,
    /// In source order, including those that could not be traced to a model.
    pub scores: Vec<ScoreResult>,
    pub fact_counts: FactCounts,
    /// The absolute paths of the files that its analysis read, sorted.
    pub dependencies: Vec<PathBuf>,
    /// Why it could not be checked, or not in full.
    pub errors: Vec<LocatedError>,
    /// Inputs that could not be read. Each is also in `analysis_gaps`.
    pub skipped: Vec<LocatedError>,
    /// It is a Cookiecutter template, and was skipped.
    pub is_template: bool,
    /// The gaps that are reported. Each has an `incomplete-analysis` diagnostic.
    pub analysis_gaps: Vec<AnalysisGap>,
}

impl Checked {
    pub fn failed(path: impl Into<PathBuf>, errors: Vec<LocatedError>) -> Self {
        Self { path: path.into(), errors, ..Self::default() }
    }

    /// The diagnostics that no other file of the run lists.
    pub fn listed(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|diagnostic| !diagnostic.repeated)
    }

    /// The findings to report: one per root cause.
    pub fn findings(&self) -> impl Iterator<Item = &Diagnostic> {
        self.listed().filter(|diagnostic| diagnostic.is_open() && !diagnostic.is_consequence)
    }

    /// The findings that a comment suppresses, each with its reason.
    pub fn ignored(&self) -> impl Iterator<Item = (&Diagnostic, &str)> {
        self.listed().filter_map(|diagnostic| match &diagnostic.status {
            Status::Ignored(reason) => Some((diagnostic, reason.as_str())),
            Status::Open | Status::Baselined | Status::Off => None,
        })
    }
}

#[derive(Debug, Default)]
pub struct Run {
    /// In the order of the paths given, and by name within a directory.
    pub files: Vec<Checked>,
    /// Python files and notebooks that do no machine learning.
    pub unrelated: Vec<PathBuf>,
    /// What went wrong outside any checked file: a configuration, a baseline, a directory.
    pub failures: Vec<LocatedError>,
    /// How many baseline entries of the checked files no longer occur.
    pub outdated: usize,
}

/// How a run ends. The number is the exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Passed = 0,
    /// A finding reaches the failure threshold.
    Failed = 1,
    /// Something could not be checked.
    Incomplete = 2,
}

impl Run {
    pub fn findings(&self) -> impl Iterator<Item = &Diagnostic> {
        self.files.iter().flat_map(Checked::findings)
    }

    pub fn errors(&self) -> impl Iterator<Item = &LocatedError> {
        self.failures.iter().chain(self.files.iter().flat_map(|file| &file.errors))
    }

    /// Whether it met no file and no failure.
    pub fn is_empty(&self) -> bool {
        self.files.is_empty() && self.unrelated.is_empty() && self.failures.is_empty()
    }

    pub fn verdict(&self) -> Verdict {
        if self.errors().next().is_some() {
            Verdict::Incomplete
        } else if self.findings().any(|finding| finding.fails_check) {
            Verdict::Failed
        } else {
            Verdict::Passed
        }
    }

    /// What CI formats give paths from: the repository of the checked files, or the working directory.
    pub(crate) fn root(&self) -> PathBuf {
        let current_directory = get_current_directory();
        let file = self
            .files
            .first()
            .map_or_else(|| current_directory.clone(), |file| absolute(&file.path));
        // The working directory's repository comes first, as the file may lie in a submodule.
        let ours =
            OsFileSystem.find_repository(&current_directory).filter(|root| file.starts_with(root));
        ours.or_else(|| OsFileSystem.find_repository(&file)).unwrap_or(current_directory)
    }
}
