//! `foldlint completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, Console, Result};
use crate::diagnostic::Verdict;

/// Print a completion script for a shell
#[derive(clap::Args)]
pub struct Args {
    shell: Shell,
}

pub fn run(args: Args, console: Console) -> Result {
    // clap_complete panics if it can't write, so it gets a buffer and not a pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "foldlint", &mut script);
    console.emit(|out, _| out.write_all(&script))?;
    Ok(Verdict::Passed)
}
