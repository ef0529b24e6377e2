//! The closing lines: what was found, and how much was looked at.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::Serialize;

use super::escape::visible;
use super::{Look, Run, Status, Theme, Verdict};
use crate::diagnostic::{Impact, ScoreResult, ScoreStatus, Severity};

/// How many files of one kind the summary names.
const NAMED: usize = 5;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Summary {
    /// Specs, scripts and notebooks, including the unrelated and the unchecked ones.
    pub files: usize,
    pub unrelated_files: usize,
    pub unchecked_files: usize,
    /// Cookiecutter templates that were skipped.
    pub template_files: usize,
    pub unfollowed_files: usize,
    /// The scores that were traced to a model.
    pub scores: usize,
    pub unverified_scores: usize,
    pub errors: usize,
    pub warnings: usize,
    pub notes: usize,
    pub high_impact: usize,
    pub ignored: usize,
    pub baselined: usize,
    pub outdated_baseline: usize,
}

impl Summary {
    pub fn of(run: &Run) -> Self {
        let mut summary = Self {
            files: run.files.len() + run.unrelated.len(),
            unrelated_files: run.unrelated.len(),
            outdated_baseline: run.outdated,
            ..Self::default()
        };
        for file in &run.files {
            summary.template_files += usize::from(file.is_template);
            summary.unchecked_files += usize::from(!file.errors.is_empty());
            summary.unfollowed_files += usize::from(!file.analysis_gaps.is_empty());
            summary.scores += file.scores.iter().filter(|it| it.get_usage().is_some()).count();
            summary.unverified_scores += file.scores.iter().filter(|it| is_unverified(it)).count();
            for found in file.listed().filter(|found| !found.is_consequence) {
                *match (&found.status, found.severity) {
                    (Status::Open, Severity::Error) => &mut summary.errors,
                    (Status::Open, Severity::Warning) => &mut summary.warnings,
                    (Status::Open, Severity::Note) => &mut summary.notes,
                    (Status::Ignored(_), _) => &mut summary.ignored,
                    (Status::Baselined, _) => &mut summary.baselined,
                    (Status::Off, _) => continue,
                } += 1;
                summary.high_impact += usize::from(found.is_open() && found.impact == Impact::High);
            }
        }
        summary
    }
}

/// `1 file`, `2 files`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The findings by rule, high impact first. One finding needs no table.
pub fn write_rules(run: &Run, theme: Theme, out: &mut dyn Write) -> io::Result<()> {
    let mut tally = BTreeMap::new();
    for found in run.findings() {
        *tally.entry((Reverse((found.impact, found.severity)), found.rule.name)).or_insert(0) += 1;
    }
    let total: usize = tally.values().sum();
    if total < 2 {
        return Ok(());
    }
    let width = total.to_string().len();
    for ((Reverse((impact, severity)), rule), number) in tally {
        let level = theme.level(severity, &format!("{:7}", severity.name()));
        writeln!(out, "{:>4} impact  {number:>width$}  {level}  {rule}", impact.name())?;
    }
    writeln!(out)
}

pub fn write_totals(run: &Run, look: Look, out: &mut dyn Write) -> io::Result<()> {
    let summary = Summary::of(run);
    let is_complete = run.verdict() != Verdict::Incomplete;
    if is_complete || summary.files > summary.unchecked_files || run.findings().next().is_some() {
        // A suppressed gap fails no run, but a leak may be behind it.
        let is_whole = is_complete && summary.unfollowed_files == 0;
        writeln!(out, "{} {}", findings(&summary, is_whole, look.theme), coverage(&summary))?;
        // These errors come first, so they may have scrolled away.
        for failure in run.failures.iter().take(NAMED) {
            let text = format!("Could not use {}.", visible(&failure.path.to_string_lossy()));
            writeln!(out, "{}", look.theme.level(Severity::Error, &text))?;
        }
    }
    if summary.unchecked_files > 0 {
        let text = format!("{} could not be checked.", count(summary.unchecked_files, "file"));
        writeln!(out, "{}", look.theme.level(Severity::Error, &text))?;
    }
    if summary.unverified_scores > 0 {
        writeln!(out, "{}", describe_unverified(run, summary.unverified_scores, look.verbose))?;
    }
    if summary.outdated_baseline > 0 {
        let gone = count(summary.outdated_baseline, "finding");
        writeln!(out, "The baseline lists {gone} that went away; --write-baseline updates it.")?;
    }
    Ok(())
}

/// The parts whose number is not zero, between commas.
fn tell(parts: impl IntoIterator<Item = (usize, String)>) -> String {
    let parts = parts.into_iter().filter(|(number, _)| *number > 0);
    parts.map(|(_, text)| text).collect::<Vec<_>>().join(", ")
}

fn bracketed(text: String) -> String {
    if text.is_empty() { text } else { format!(" ({text})") }
}

fn findings(summary: &Summary, is_complete: bool, theme: Theme) -> String {
    let levels = [
        (summary.errors, Severity::Error),
        (summary.warnings, Severity::Warning),
        (summary.notes, Severity::Note),
    ];
    let found = tell(levels.map(|(n, level)| (n, theme.level(level, &count(n, level.name())))));
    let suppressed = [(summary.ignored, "ignored"), (summary.baselined, "in the baseline")];
    let suppressed = bracketed(tell(suppressed.map(|(n, how)| (n, format!("{n} {how}")))));
    match (found.is_empty(), is_complete) {
        (false, _) => format!("Found {found}{suppressed}."),
        (true, true) => format!("{}{suppressed}.", theme.good("No findings")),
        (true, false) => format!("No findings in what could be checked{suppressed}."),
    }
}

fn coverage(summary: &Summary) -> String {
    let files = count(summary.files - summary.unchecked_files, "file");
    let unrelated = summary.unrelated_files;
    let templates = summary.template_files;
    let unrelated = bracketed(tell([
        (unrelated, format!("{unrelated} without machine learning")),
        (templates, format!("{} skipped", count(templates, "Cookiecutter template"))),
    ]));
    format!("Checked {files}{unrelated} and traced {}.", count(summary.scores, "score"))
}

fn is_unverified(score: &ScoreResult) -> bool {
    score.status == ScoreStatus::Unverified
}

fn describe_unverified(run: &Run, score_count: usize, verbose: bool) -> String {
    let files = run.files.iter().filter(|file| file.scores.iter().any(is_unverified));
    let mut names: Vec<_> = files.map(|file| file.path.to_string_lossy()).collect();
    let mut more = String::new();
    if !verbose && names.len() > NAMED {
        more = format!(" and {} more", names.split_off(NAMED).len());
    }
    let (scores, verb) = (count(score_count, "score"), if score_count == 1 { "is" } else { "are" });
    format!("{scores} {verb} unverified, in {}{more}.", visible(&names.join(", ")))
}
