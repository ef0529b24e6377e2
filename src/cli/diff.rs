//! `foldlint diff`.

use std::path::PathBuf;

use super::input::RuleParser;
use super::versions::VersionChecker;
use super::{Console, Result};
use crate::diagnostic::{LocatedError, Run};
use crate::project::{Options, Origin};
use crate::report::diff::{Comparison, Format};
use crate::rules::Rule;

/// Show the leaks that a change introduces or fixes, and where it weakens validation
#[derive(clap::Args)]
#[command(
    override_usage = "foldlint diff [OPTIONS] OLD NEW\n       foldlint diff [OPTIONS] --base REVISION [PATH]..."
)]
pub struct Args {
    /// Two files or two directories; with --base, any files and directories [default: .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Compare the paths as they are on disk with this git revision
    #[arg(long, value_name = "REVISION")]
    base: Option<String>,
    /// How to print the changes
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Use this configuration for both versions, not the nearest one of each
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Leave out paths that match this .gitignore pattern
    #[arg(long, value_name = "PATTERN")]
    exclude: Vec<String>,
    /// Do not compare the findings of these rules
    #[arg(long, value_name = "RULES", value_delimiter = ',')]
    #[arg(value_parser = RuleParser, hide_possible_values = true)]
    ignore: Vec<&'static Rule>,
}

pub fn run(args: Args, console: Console) -> Result {
    let checker = VersionChecker(Options {
        config: args.config.map_or(Origin::Nearest, Origin::File),
        ignore: args.ignore,
        exclude: args.exclude,
        ..Options::default()
    });
    let print_comparison = |comparison: &Comparison<'_>, _: &Run| {
        console.emit(|out, theme| args.format.write(comparison, theme, out))?;
        Ok(comparison.verdict())
    };
    match (&args.base, &args.paths[..]) {
        (Some(revision), paths) => checker.compare_with_revision(revision, paths, print_comparison),
        (None, [old_root, new_root]) => {
            checker.compare_paths([old_root, new_root], print_comparison)
        }
        (None, _) => {
            let notice = LocatedError::new("", "give two paths, the old and the new version");
            Err(notice.with_help("to compare with a git revision, use --base REVISION").into())
        }
    }
}
