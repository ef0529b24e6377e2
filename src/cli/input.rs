//! The arguments that say what to read, for every subcommand that checks files.

use std::ffi::OsStr;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, TypedValueParser};

use super::Result;
use super::progress::show_progress;
use crate::diagnostic::{LocatedError, Run};
use crate::project::{MAX_BYTES, Options, Origin, Project, rule_named};
use crate::rules::{RULES, Rule};

/// Reads a rule's name, and offers the names to shell completion.
#[derive(Clone)]
pub struct RuleParser;

impl TypedValueParser for RuleParser {
    type Value = &'static Rule;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> std::result::Result<Self::Value, clap::Error> {
        rule_named.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(RULES.iter().map(|rule| PossibleValue::new(rule.name))))
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Configuration")]
pub struct Configuration {
    /// Use this configuration for every file, not the nearest one
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Use no configuration file
    #[arg(long, conflicts_with = "config")]
    no_config: bool,
    /// Report only these rules
    #[arg(long, value_name = "RULES", value_delimiter = ',')]
    #[arg(value_parser = RuleParser, hide_possible_values = true)]
    select: Vec<&'static Rule>,
    /// Do not report these rules
    #[arg(long, value_name = "RULES", value_delimiter = ',')]
    #[arg(value_parser = RuleParser, hide_possible_values = true)]
    ignore: Vec<&'static Rule>,
    /// Leave out paths that match this .gitignore pattern
    #[arg(long, value_name = "PATTERN")]
    exclude: Vec<String>,
    /// Excuse the findings that this baseline lists
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Do not use the baseline that the configuration names
    #[arg(long, conflicts_with = "baseline")]
    no_baseline: bool,
}

/// The choice that `--NAME FILE` and `--no-NAME` make, or else `default`.
fn origin(file: Option<&PathBuf>, none: bool, default: Origin) -> Origin {
    match file {
        Some(file) => Origin::File(file.clone()),
        None if none => Origin::None,
        None => default,
    }
}

impl Configuration {
    /// The project, with these arguments laid over `options`.
    pub fn project(&self, options: Options) -> Project {
        Project::new(self.override_options(options))
    }

    pub fn override_options(&self, options: Options) -> Options {
        Options {
            config: origin(self.config.as_ref(), self.no_config, options.config),
            baseline: origin(self.baseline.as_ref(), self.no_baseline, options.baseline),
            select: self.select.clone(),
            ignore: self.ignore.clone(),
            exclude: self.exclude.clone(),
            ..options
        }
    }
}

/// Flatten this last: it ends in a help heading of its own.
#[derive(clap::Args)]
pub struct Inputs {
    /// Files and directories, or - for standard input [default: .]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Read standard input as this file; without it, the input is a spec
    #[arg(long, value_name = "PATH")]
    stdin_filename: Option<PathBuf>,
    /// Pass over named files that are excluded or are not specs, as in a directory
    #[arg(long)]
    pub skip_unrelated: bool,
    /// Pass even if there is no file to check
    #[arg(long)]
    allow_empty: bool,
    #[command(flatten)]
    pub configuration: Configuration,
}

impl Inputs {
    /// Checks the inputs. Set [`Options::keep_graphs`] to get each file's graph.
    pub fn check(&self, options: Options) -> Result<Run> {
        let is_commit = options.deleted_since.is_some();
        let (skip_unrelated, allow_empty) =
            (self.skip_unrelated || is_commit, self.allow_empty || is_commit);
        let project =
            self.configuration.project(Options { skip_unrelated, allow_empty, ..options });
        let is_stdin = |path: &PathBuf| path.as_os_str() == "-";
        if self.stdin_filename.is_none() && !self.paths.iter().any(is_stdin) {
            let here = [PathBuf::from(".")];
            let paths = if self.paths.is_empty() && !is_commit { &here } else { &self.paths[..] };
            return Ok(show_progress(project.get_progress(), || project.check(paths)));
        }
        if !self.paths.iter().all(is_stdin) {
            let notice =
                LocatedError::new("", "standard input cannot be checked together with paths");
            return Err(notice.into());
        }
        let path = self.stdin_filename.as_deref().unwrap_or(Path::new("<stdin>"));
        let mut bytes = Vec::new();
        let read = io::stdin().take(MAX_BYTES + 1).read_to_end(&mut bytes);
        read.map_err(|error| LocatedError::unreadable(path, &error))?;
        Ok(show_progress(project.get_progress(), || project.check_bytes(path, bytes)))
    }
}
