//! Computes the status of each score, once ignores, levels and baselines have been applied.

use rustc_hash::FxHashMap;

use crate::diagnostic::{Checked, Diagnostic, Role, ScoreResult, ScoreStatus, ScoreUsage};
use crate::graph::{ScoreId, StepId};

pub fn assign_statuses(file: &mut Checked) {
    let mut by_score: FxHashMap<ScoreId, Vec<usize>> = FxHashMap::default();
    let mut by_step: FxHashMap<StepId, Vec<usize>> = FxHashMap::default();
    for (index, diagnostic) in file.diagnostics.iter().enumerate() {
        diagnostic.score_ids.iter().for_each(|&id| by_score.entry(id).or_default().push(index));
        let ends = diagnostic.trace.iter().filter(|entry| entry.role == Role::Score);
        let own_step = diagnostic.step.filter(|_| !diagnostic.rule.inflates_scores());
        for step in ends.filter_map(|entry| entry.step).chain(own_step) {
            // Without a score id for the step, the finding concerns every call of it.
            if !diagnostic.affected_scores.contains(&step) {
                by_step.entry(step).or_default().push(index);
            }
        }
    }
    for score in &mut file.scores {
        let id = ScoreId { step: score.step, call: score.call };
        score.diagnostics = by_score.remove(&id).unwrap_or_default();
        score.diagnostics.extend(by_step.get(&score.step).into_iter().flatten());
        score.diagnostics.sort_unstable();
        score.diagnostics.dedup();
        score.status = compute_status(score, &file.diagnostics, !file.errors.is_empty());
    }
}

fn compute_status(
    score: &ScoreResult,
    diagnostics: &[Diagnostic],
    has_errors: bool,
) -> ScoreStatus {
    let related = score.diagnostics.iter().map(|&index| &diagnostics[index]);
    let mut leaks = related.filter(|it| it.rule.inflates_scores() && score.is_held_out());
    match score.get_usage() {
        _ if leaks.clone().any(Diagnostic::is_open) => ScoreStatus::Inflated,
        // The status of a gap's diagnostic is irrelevant: suppressing it verifies nothing.
        _ if !score.gaps.is_empty() => ScoreStatus::Unverified,
        Some(ScoreUsage::Training) => ScoreStatus::Training,
        _ if has_errors => ScoreStatus::Unverified,
        _ if leaks.next().is_some() => ScoreStatus::Suppressed,
        Some(usage) if !score.may_have_unlisted_leak => usage.into(),
        _ => ScoreStatus::Unverified,
    }
}
