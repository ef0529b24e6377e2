//! The label and the explanation of each score's status.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Numbered;
use crate::diagnostic::{
    Checked, Diagnostic, Impact, ScoreResult, ScoreStatus, ScoreUsage, Severity,
};
use crate::graph::{Graph, StepId};
use crate::report::diagram::StatusStyle;
use crate::report::escape::clip;
use crate::rules::find_downstream_steps;

/// An explanation names at most this many steps.
const MAX_NAMED_STEPS: usize = 3;

pub struct Score<'r> {
    pub result: &'r ScoreResult,

    pub label: &'static str,
    /// `Warning` also marks a low-impact leak, and a fault of the design that is not a leak.
    pub style: StatusStyle,
    /// Users' names are between backticks.
    pub reason: String,
    /// The first findings that concern it.
    pub findings: Vec<Numbered<'r>>,
}

pub fn get_label_and_style(status: ScoreStatus) -> (&'static str, StatusStyle) {
    match status {
        ScoreStatus::Inflated => ("Inflated", StatusStyle::Bad),
        ScoreStatus::Unverified => ("Unverified", StatusStyle::Warning),
        ScoreStatus::Suppressed => ("Suppressed", StatusStyle::Plain),
        ScoreStatus::NoLeakFound => ("No leak found", StatusStyle::Good),
        ScoreStatus::SelectionOnly => ("Selection only", StatusStyle::Plain),
        ScoreStatus::Training => ("Training score", StatusStyle::Plain),
    }
}

/// The step names of the findings that satisfy `predicate`, as a phrase.
fn format_steps(findings: &[Numbered<'_>], predicate: fn(&Diagnostic) -> bool) -> String {
    let matches: Vec<_> = findings.iter().map(|it| it.found).filter(|it| predicate(it)).collect();
    let quote = |it: &&Diagnostic| format!("`{}`", clip(&it.name, 60).replace('`', "'"));
    let mut names: Vec<_> = matches.iter().take(MAX_NAMED_STEPS).map(quote).collect();
    names.dedup();
    let omitted_count = matches.len().saturating_sub(MAX_NAMED_STEPS);
    names.extend((omitted_count > 0).then(|| format!("{omitted_count} more")));
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
}

fn is_open_leak(diagnostic: &Diagnostic) -> bool {
    diagnostic.is_open() && diagnostic.rule.inflates_scores()
}

fn is_high_impact_leak(diagnostic: &Diagnostic) -> bool {
    is_open_leak(diagnostic) && diagnostic.impact == Impact::High
}

fn is_design_fault(diagnostic: &Diagnostic) -> bool {
    diagnostic.is_open() && !is_open_leak(diagnostic) && diagnostic.severity > Severity::Note
}

fn explain_unverified(file: &Checked, result: &ScoreResult) -> String {
    match result.gaps.first() {
        Some(&index) => file.analysis_gaps[index].error.message.clone(),
        None if !file.errors.is_empty() => "part of this file could not be checked".into(),
        None => "it is downstream of a step that biases more scores than are listed".into(),
    }
}

fn explain_no_leak(result: &ScoreResult, is_selected_on_leak: bool) -> String {
    let serves_selection = result.usages.iter().any(|it| it.1 == ScoreUsage::Selection);
    let claims: Vec<_> = result.assumptions.iter().map(|it| it.get_claim()).collect();
    let clauses = [
        serves_selection.then(|| "in the calls whose rows no selection has seen".into()),
        is_selected_on_leak.then(|| "but its model was selected on an inflated score".into()),
        (!claims.is_empty()).then(|| format!("assuming that {}", claims.join("; "))),
    ];
    let reason = clauses.into_iter().flatten().collect::<Vec<String>>().join(", ");
    if reason.is_empty() { "given the stated facts".into() } else { reason }
}

/// The scores of `file`, the most severe first.
pub fn describe_scores<'r>(
    file: &'r Checked,
    graph: &Graph,
    findings: &[Numbered<'r>],
) -> Vec<Score<'r>> {
    let by_address: FxHashMap<*const Diagnostic, _> =
        findings.iter().map(|&finding| (std::ptr::from_ref(finding.found), finding)).collect();
    let find_downstream = |steps: FxHashSet<StepId>| find_downstream_steps(graph, &steps, |_| true);
    let diagnostics = file.diagnostics.iter();
    let errors =
        diagnostics.clone().filter(|it| is_design_fault(it) && it.severity == Severity::Error);
    let follows_error = find_downstream(errors.filter_map(|it| it.step).collect());
    let leaks = diagnostics.filter(|it| is_high_impact_leak(it));
    let follows_inflated =
        find_downstream(leaks.flat_map(|it| it.affected_scores.clone()).collect());

    let describe_score = |result: &'r ScoreResult| {
        let addresses = result.diagnostics.iter().map(|&it| &raw const file.diagnostics[it]);
        let mut findings: Vec<_> =
            addresses.filter_map(|it| by_address.get(&it).copied()).collect();
        findings.sort_by_key(|finding| finding.number);
        let (mut label, mut style) = get_label_and_style(result.status);
        let faults = format_steps(&findings, is_design_fault);
        let reason = match result.status {
            ScoreStatus::Inflated => {
                if !findings.iter().any(|it| is_high_impact_leak(it.found)) {
                    (label, style) = ("Slightly inflated", StatusStyle::Warning);
                }
                format!("by {}", format_steps(&findings, is_open_leak))
            }
            ScoreStatus::Unverified => explain_unverified(file, result),
            ScoreStatus::Suppressed => {
                let steps = format_steps(&findings, |it| it.rule.inflates_scores());
                format!("the leak at {steps} remains")
            }
            ScoreStatus::Training => "it is not an estimate".into(),
            _ if !faults.is_empty() => {
                style = StatusStyle::Warning;
                format!("but the design has a fault at {faults}")
            }
            _ if follows_error[result.step.index()] => {
                style = StatusStyle::Warning;
                "but it is downstream of a step with an error".into()
            }
            ScoreStatus::SelectionOnly => "a selection has seen its rows".into(),
            ScoreStatus::NoLeakFound => {
                explain_no_leak(result, follows_inflated[result.step.index()])
            }
        };
        findings.truncate(MAX_NAMED_STEPS);
        Score { result, label, style, reason, findings }
    };
    let mut scores: Vec<_> = file.scores.iter().map(describe_score).collect();
    scores.sort_by_key(|it| (it.result.status, it.style, it.findings.first().map(|it| it.number)));
    scores
}
