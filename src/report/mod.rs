//! The output formats of a run, one per file.

mod concise;

pub mod diagram;
pub mod diff;
mod entry;
pub mod escape;
mod fingerprint;
mod github;
mod gitlab;
pub mod json;
mod junit;
pub mod manual;
mod markdown;

pub mod review;

mod sarif;
mod snippet;
mod summary;
mod terminal;
mod theme;

use std::io::{self, Write};

use crate::diagnostic::{
    Checked, Diagnostic, LocatedError, Place, Run, Status, TraceEntry, Verdict,
};
pub use summary::{Summary, count};
pub use theme::Theme;

/// How `foldlint check` prints a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Each finding with its source lines
    #[default]
    Terminal,
    /// One line per finding
    Concise,
    /// One JSON object
    Json,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// Annotations for GitHub Actions
    Github,
    /// A GitLab code quality report
    Gitlab,
    /// JUnit XML
    Junit,
}

/// The choices that formats for people leave open.
#[derive(Clone, Copy, Debug, Default)]
pub struct Look {
    pub theme: Theme,
    /// Also show ignored findings, and name every file that has an unverified score.
    pub verbose: bool,
}

impl Format {
    pub fn write(self, run: &Run, look: Look, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Terminal => terminal::write(run, look, out),
            Self::Concise => concise::write(run, look, out),
            Self::Json => json::write(run, out),
            Self::Sarif => sarif::write(run, out),
            Self::Github => github::write(run, look, out),
            Self::Gitlab => gitlab::write(run, out),
            Self::Junit => junit::write(run, out),
        }
    }
}

/// Prints the files that could not be checked, with their source lines.
pub fn write_errors(run: &Run, theme: Theme, out: &mut dyn Write) -> io::Result<()> {
    terminal::write_entries(&run.errors().map(entry::Entry::Error).collect::<Vec<_>>(), theme, out)
}
