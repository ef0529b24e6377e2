//! `foldlint rules`.

use serde_json::{Value, json};

use super::{Console, Result};
use crate::diagnostic::Verdict;
use crate::rules::{RULES, Rule};

/// List the rules with their default levels
#[derive(clap::Args)]
pub struct Args {
    /// How to print them
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
}

pub fn run(args: Args, console: Console) -> Result {
    let width = RULES.iter().map(|rule| rule.name.len()).max().unwrap_or_default();
    let object = |rule: &&Rule| json!({ "name": rule.name, "severity": rule.severity, "summary": rule.summary });
    console.emit(|out, theme| match args.format {
        Format::Json => writeln!(out, "{:#}", RULES.iter().map(object).collect::<Value>()),
        Format::Text => RULES.iter().try_for_each(|rule| {
            let name = theme.strong(&format!("{:width$}", rule.name));
            let level = theme.level(rule.severity, &format!("{:7}", rule.severity.name()));
            writeln!(out, "{name}  {level}  {}", rule.summary)
        }),
    })?;
    Ok(Verdict::Passed)
}
