//! `foldlint explain`.

use super::input::RuleParser;
use super::{Console, Result};
use crate::diagnostic::Verdict;
use crate::report::manual;
use crate::rules::Rule;

/// Show what a rule finds, why it matters and how to fix it, with examples
#[derive(clap::Args)]
pub struct Args {
    /// A name from `foldlint rules`
    #[arg(value_parser = RuleParser, hide_possible_values = true)]
    rule: &'static Rule,
}

pub fn run(args: Args, console: Console) -> Result {
    console.emit(|out, theme| {
        let mut in_code = false;
        for line in manual::explanation(args.rule).lines() {
            let is_fence = line.starts_with("```");
            in_code ^= is_fence;
            match line {
                _ if is_fence => writeln!(out, "{}", theme.faint(line))?,
                _ if line.starts_with('#') && !in_code => writeln!(out, "{}", theme.strong(line))?,
                _ => writeln!(out, "{line}")?,
            }
        }
        Ok(())
    })?;
    Ok(Verdict::Passed)
}
