//! What `foldlint diff` prints.

mod annotations;
mod change;
mod json;
mod markdown;
mod text;

use std::io::{self, Write};
use std::path::PathBuf;

pub use change::{Change, Hunk};
pub use markdown::format_regressions_and_fixes;
use rustc_hash::FxHashMap;

use super::{Diagnostic, LocatedError, Theme, Verdict, count};
use crate::text::Name;

/// A change that makes validation prove less, and that `check` need not find fault with.
#[derive(Clone, Debug)]
pub struct ValidationRegression {
    /// In the style of a rule's name. `docs/diff.md` lists them.
    pub kind: &'static str,
    pub step: Option<Name>,
    /// Its place is in the new version; something that was removed has only a path.
    pub notice: LocatedError,
}

/// A finding of the old version that the new one lacks.
#[derive(Clone, Copy, Debug)]
pub struct Resolved<'r> {
    pub finding: &'r Diagnostic,
    /// Less of its file can be checked now, so the leak may still be there.
    pub doubtful: bool,
}

#[derive(Debug, Default)]
pub struct Comparison<'r> {
    pub introduced: Vec<&'r Diagnostic>,
    /// The changed lines behind each element of `introduced`, by its address.
    pub changes: FxHashMap<*const Diagnostic, Change>,
    pub weakened: Vec<ValidationRegression>,
    pub resolved: Vec<Resolved<'r>>,
    /// How many findings are open in both versions.
    pub unchanged: usize,
    pub files: usize,
    /// What kept a file from being compared.
    pub errors: Vec<LocatedError>,
    /// What was compared only in part.
    pub warnings: Vec<LocatedError>,
    /// The directory from which CI formats give paths.
    pub root: PathBuf,
}

impl Resolved<'_> {
    fn word(self) -> &'static str {
        if self.doubtful { "gone" } else { "fixed" }
    }
}

pub const DOUBT: &str = "less of this file can be checked now, so it may only be hidden";

impl Comparison<'_> {
    pub fn verdict(&self) -> Verdict {
        if !self.errors.is_empty() {
            Verdict::Incomplete
        } else if !self.weakened.is_empty() || self.introduced.iter().any(|found| found.fails_check)
        {
            Verdict::Failed
        } else {
            Verdict::Passed
        }
    }

    /// `None` unless `finding` is an element of `introduced`.
    pub fn get_change(&self, finding: &Diagnostic) -> Option<&Change> {
        self.changes.get(&std::ptr::from_ref(finding))
    }

    pub fn count_fixed(&self) -> usize {
        self.resolved.iter().filter(|resolved| !resolved.doubtful).count()
    }

    pub fn summary(&self) -> String {
        let (gone, errors) = (self.resolved.len() - self.count_fixed(), self.errors.len());
        format!(
            "Compared {}: {} introduced, {} fixed, {}{} unchanged; {}.{}",
            count(self.files, "file"),
            count(self.introduced.len(), "finding"),
            self.count_fixed(),
            if gone == 0 { String::new() } else { format!("{gone} gone, ") },
            self.unchanged,
            count(self.weakened.len(), "weakening"),
            if errors == 0 { "" } else { " Not everything could be compared." },
        )
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Each new finding with its source lines, and a line for each other change
    #[default]
    Text,
    /// A comment for a pull request
    Markdown,
    /// One JSON object
    Json,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// Annotations for GitHub Actions
    Github,
}

impl Format {
    pub fn write(
        self,
        comparison: &Comparison<'_>,
        theme: Theme,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        match self {
            Self::Text => text::write(comparison, theme, out),
            Self::Markdown => markdown::write(comparison, out),
            Self::Json => json::write(comparison, out),
            Self::Sarif => annotations::write_sarif(comparison, out),
            Self::Github => annotations::write_github(comparison, out),
        }
    }
}
