//! `foldlint check`.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::destination::Holds;
use super::input::Inputs;
use super::signature::EMPTY_RUN_LINE;
use super::{Console, Destination, Result};
use crate::diagnostic::{Run, Verdict};
use crate::project::{Options, Origin, baseline};
use crate::report::{Format, Look, count, escape};
use crate::rules::{Impact, Severity};

/// Find leaks in specs, Python files and notebooks
#[derive(clap::Args)]
pub struct Args {
    /// Also read the CSV, TSV and Parquet files that sources name
    #[arg(long)]
    data: bool,
    /// How to print the findings
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Write them to this file, and print them for people as well
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Exit 1 on a finding of this level or above [default: error]
    #[arg(long, value_name = "LEVEL")]
    fail_on: Option<Level>,
    /// Exit 1 only on findings of this impact or above [default: low]
    #[arg(long, value_name = "IMPACT")]
    fail_on_impact: Option<Weight>,
    /// Also show ignored findings, and where a model could not be followed
    #[arg(long, short)]
    verbose: bool,
    /// Include a verified fix with each finding in JSON and SARIF
    #[arg(long)]
    fixes: bool,
    /// Treat the paths as the changed files of a commit, and add the files that it deletes
    #[arg(long, conflicts_with = "stdin_filename")]
    changed: bool,
    /// Record the findings in this baseline instead of reporting them
    #[arg(long, value_name = "FILE", conflicts_with_all = ["baseline", "format", "output"])]
    write_baseline: Option<PathBuf>,
    #[command(flatten)]
    inputs: Inputs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Level {
    Note,
    Warning,
    Error,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Weight {
    Low,
    High,
}

pub fn run(args: Args, console: Console) -> Result {
    let fail_on = args.fail_on.map(|level| match level {
        Level::Note => Severity::Note,
        Level::Warning => Severity::Warning,
        Level::Error => Severity::Error,
    });
    let fail_on_impact = args.fail_on_impact.map(|weight| match weight {
        Weight::Low => Impact::Low,
        Weight::High => Impact::High,
    });
    let compute_fixes = args.fixes && matches!(args.format, Format::Json | Format::Sarif);
    // pre-commit sets this variable for `--from-ref` and before a push.
    let get_base_revision =
        || std::env::var("PRE_COMMIT_FROM_REF").unwrap_or_else(|_| "HEAD".into());
    let options = Options {
        check_dependents: true,
        deleted_since: args.changed.then(get_base_revision),
        fail_on,
        fail_on_impact,
        compute_fixes,
        read_data: args.data,
        ..Options::default()
    };
    if let Some(path) = &args.write_baseline {
        let run = args.inputs.check(Options { baseline: Origin::None, ..options })?;
        return write_baseline(path, &run, console);
    }

    let run = args.inputs.check(options)?;
    let print = |format: Format| {
        let (run, verbose) = (&run, args.verbose);
        move |out: &mut dyn Write, theme| format.write(run, Look { theme, verbose }, out)
    };
    let destination = Destination::new(&args.output);
    let is_text = matches!(args.format, Format::Terminal | Format::Concise | Format::Github);
    let lacks_summary = is_text && run.files.is_empty() && run.unrelated.is_empty();
    destination.write(&run, console, |out, theme| {
        print(args.format)(out, theme)?;
        // The next run must recognise the file in order to replace it.
        if lacks_summary && destination.file.is_some() {
            writeln!(out, "{EMPTY_RUN_LINE}")?;
        }
        Ok(())
    })?;
    if destination.file.is_some() {
        // A CI log that only says "exit 1" helps nobody.
        console.emit(print(Format::Concise))?;
    } else if matches!(args.format, Format::Sarif | Format::Gitlab | Format::Junit) {
        console.show_errors(&run);
    }
    let verdict = run.verdict();
    // The process is about to end, and freeing a large run takes time.
    std::mem::forget(run);
    Ok(verdict)
}

fn write_baseline(path: &Path, run: &Run, console: Console) -> Result {
    console.show_errors(run);
    if !run.failures.is_empty() {
        return Ok(Verdict::Incomplete);
    }
    Destination { file: Some(path), holds: Holds::Baseline }.guard(run)?;
    let listed = count(baseline::write(path, run)?, "finding");
    console.print(&format!("Wrote {listed} to {}.\n", escape::visible(&path.to_string_lossy())))?;
    Ok(if run.verdict() == Verdict::Incomplete { Verdict::Incomplete } else { Verdict::Passed })
}
