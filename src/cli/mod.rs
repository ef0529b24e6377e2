//! The command line: one file per subcommand.

mod check;
mod completions;
mod destination;
mod diff;
mod explain;
mod extract;
mod fix;
mod graph;
mod init;
mod input;
mod output;
mod plan;
mod profile;
mod progress;
mod report;
mod rules;
mod schema;
mod server;
mod signature;
mod versions;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::diagnostic::{LocatedError, Verdict};
use crate::report::escape;
use destination::Destination;
use output::Console;

/// Finds data leakage in machine-learning pipelines, scripts and notebooks, without running them.
#[derive(Parser)]
#[command(name = "foldlint", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    console: Console,
}

#[derive(Subcommand)]
#[allow(clippy::large_enum_variant, reason = "there is one per process")]
enum Command {
    Check(check::Args),
    Fix(fix::Args),
    Plan(plan::Args),
    Profile(profile::Args),
    Diff(diff::Args),
    Report(report::Args),
    Graph(graph::Args),
    Extract(extract::Args),
    Explain(explain::Args),
    Rules(rules::Args),
    Init(init::Args),
    Schema(schema::Args),
    Completions(completions::Args),
    Server(server::Args),
}

/// Why a subcommand gave up. It goes to standard error, and the exit code is 2.
struct Failure(Vec<LocatedError>);

impl From<LocatedError> for Failure {
    fn from(notice: LocatedError) -> Self {
        Self(vec![notice])
    }
}

impl From<Vec<LocatedError>> for Failure {
    fn from(notices: Vec<LocatedError>) -> Self {
        Self(notices)
    }
}

type Result<T = Verdict> = std::result::Result<T, Failure>;

/// Ends the process over its arguments. clap repeats them as they are, and `check *` makes
/// arguments of file names.
fn refuse(error: &clap::Error) -> ! {
    let mut args = std::env::args_os().map(|arg| arg.to_string_lossy().into_owned());
    if !error.use_stderr() || args.all(|arg| escape::visible(&arg) == arg) {
        error.exit();
    }
    let shown = error.render().to_string();
    shown.lines().for_each(|line| _ = writeln!(io::stderr(), "{}", escape::line_start(line)));
    std::process::exit(error.exit_code())
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let Cli { command, console } = Cli::try_parse().unwrap_or_else(|error| refuse(&error));
    let result = match command {
        Command::Check(args) => check::run(args, console),
        Command::Fix(args) => fix::run(args, console),
        Command::Plan(args) => plan::run(args, console),
        Command::Profile(args) => profile::run(args, console),
        Command::Diff(args) => diff::run(args, console),
        Command::Report(args) => report::run(args, console),
        Command::Graph(args) => graph::run(args, console),
        Command::Extract(args) => extract::run(args, console),
        Command::Explain(args) => explain::run(args, console),
        Command::Rules(args) => rules::run(args, console),
        Command::Init(args) => init::run(args, console),
        Command::Schema(args) => schema::run(args, console),
        Command::Completions(args) => completions::run(args, console),
        Command::Server(args) => server::run(args),
    };
    ExitCode::from(result.unwrap_or_else(|failure| console.fail(failure)) as u8)
}
