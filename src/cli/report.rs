//! `foldlint report`.

use std::path::PathBuf;

use super::input::Inputs;
use super::versions::VersionChecker;
use super::{Console, Destination, Result};
use crate::diagnostic::{LocatedError, Run, Verdict};
use crate::project::Options;
use crate::report::review::{Base, Review, html, markdown};

/// Write a report for a reviewer: the findings with their diagrams, and the status of each score
#[derive(clap::Args)]
pub struct Args {
    /// What to write [default: by the extension of --output, or else html]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Write to this file, not to standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Show first what changed since this git revision
    #[arg(long, value_name = "REVISION", conflicts_with_all = ["baseline", "stdin_filename"])]
    base: Option<String>,
    #[command(flatten)]
    inputs: Inputs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// One page that needs no network
    #[value(alias = "htm")]
    Html,
    /// A comment for a pull request
    #[value(alias = "md")]
    Markdown,
}

pub fn run(args: Args, console: Console) -> Result {
    let output = Destination::new(&args.output);
    let write_report = |run: &Run, base: Option<Base<'_>>| -> Result {
        if run.files.is_empty() && !run.failures.is_empty() {
            return Err(run.failures.clone().into());
        }
        let review = Review::new(run, base);
        let text = match args.format.or_else(|| output.format()).unwrap_or(Format::Html) {
            Format::Html => html::render_page(&review).map_err(|error| {
                LocatedError::new("", format!("cannot render the report: {error}"))
            })?,
            Format::Markdown => markdown::comment(&review),
        };
        deliver(&text, output, run, console)
    };
    let Some(revision) = &args.base else {
        return write_report(
            &args.inputs.check(Options { keep_graphs: true, ..Options::default() })?,
            None,
        );
    };
    let options = Options { skip_unrelated: args.inputs.skip_unrelated, ..Options::default() };
    let checker = VersionChecker(args.inputs.configuration.override_options(options));
    checker.compare_with_revision(revision, &args.inputs.paths, |comparison, run| {
        let verdict = write_report(run, Some(Base { revision, comparison }))?;
        Ok(if comparison.errors.is_empty() { verdict } else { Verdict::Incomplete })
    })
}

/// Writes what was made of `run`. Findings are its subject, so they are no failure.
pub(super) fn deliver(text: &str, to: Destination<'_>, run: &Run, console: Console) -> Result {
    to.write(run, console, |out, _| out.write_all(text.as_bytes()))?;
    console.show_errors(run);
    Ok(if run.verdict() == Verdict::Incomplete { Verdict::Incomplete } else { Verdict::Passed })
}
