//! A comparison for code review services: SARIF and GitHub annotations.

use std::io::{self, Write};
use std::sync::Arc;

use super::{Comparison, ValidationRegression};
use crate::diagnostic::{Diagnostic, Place, Rule, Severity};
use crate::report::entry::Entry;
use crate::report::{github, sarif};
use crate::text::{Document, Span};

/// The rule under which these formats list every [`ValidationRegression`].
const WEAKENED_VALIDATION: &Rule = &Rule {
    name: "weakened-validation",
    severity: Severity::Error,
    leakage: None,
    summary: "A change makes the validation prove less",
    points_at: "the changed step",
};

pub fn write_sarif(comparison: &Comparison<'_>, out: &mut dyn Write) -> io::Result<()> {
    let diagnostics = list_diagnostics(comparison);
    let entries = list_entries(comparison, &diagnostics);
    sarif::write_entries(&entries, &[WEAKENED_VALIDATION], &comparison.root, out)
}

pub fn write_github(comparison: &Comparison<'_>, out: &mut dyn Write) -> io::Result<()> {
    let diagnostics = list_diagnostics(comparison);
    github::write_entries(list_entries(comparison, &diagnostics), &comparison.root, out)?;
    writeln!(out, "{}", comparison.summary())
}

fn list_entries<'a>(
    comparison: &'a Comparison<'_>,
    diagnostics: &'a [Diagnostic],
) -> Vec<Entry<'a>> {
    (comparison.errors.iter().map(Entry::Error))
        .chain(comparison.warnings.iter().map(Entry::Warning))
        .chain(diagnostics.iter().map(Entry::Finding))
        .collect()
}

/// A pull request shows only the annotations on changed lines, so each finding moves to one.
fn list_diagnostics(comparison: &Comparison<'_>) -> Vec<Diagnostic> {
    let introduced = comparison.introduced.iter().map(|&finding| {
        let changed_place = comparison.get_change(finding).and_then(|it| it.place.as_ref());
        Diagnostic { place: changed_place.unwrap_or(&finding.place).clone(), ..finding.clone() }
    });
    introduced.chain(comparison.weakened.iter().map(create_diagnostic)).collect()
}

fn create_diagnostic(regression: &ValidationRegression) -> Diagnostic {
    let ValidationRegression { kind, step, notice } = regression;
    let place = notice.place.clone().unwrap_or_else(|| Place {
        document: Arc::new(Document::new(&notice.path, String::new())),
        span: Span::default(),
    });
    let (message, help) = (format!("{kind}: {}", notice.message), notice.help.clone());
    Diagnostic {
        name: step.clone().unwrap_or_default(),
        fingerprint_key: (*kind).to_owned(),
        ..Diagnostic::at(WEAKENED_VALIDATION, place, message, help.unwrap_or_default())
    }
}
