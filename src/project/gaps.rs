//! Converts reported gaps to `incomplete-analysis` diagnostics, and links them to scores.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::diagnostic::{
    AnalysisGap, CodeLocation, Diagnostic, LocatedError, Place, Role, ScoreDescription,
    ScoreResult, ScoreStatus, TraceEntry,
};
use crate::graph::{Gap, GapId, GapScope, Graph, ScoreId};
use crate::rules::ScoreSummary;
use crate::rules::registry::INCOMPLETE_ANALYSIS;
use crate::text::Span;

/// A score lists at most this many gaps, which keeps the output linear in the input.
const MAX_GAPS_PER_SCORE: usize = 16;

pub fn locate_gaps(graph: &Graph, gaps: &[(GapId, Gap)]) -> Vec<AnalysisGap> {
    let errors = gaps.iter().map(|(_, gap)| gap.into()).collect();
    let located = gaps.iter().zip(LocatedError::all(&graph.documents, errors));
    located.map(|((_, gap), error)| AnalysisGap { kind: gap.kind, error }).collect()
}

/// The results before `status::assign_statuses`, which needs the ignores and the baseline.
pub fn create_score_results(
    graph: &Graph,
    scores: Vec<ScoreSummary>,
    gaps: &[(GapId, Gap)],
) -> Vec<ScoreResult> {
    let indexes: FxHashMap<_, _> = gaps.iter().map(|(id, _)| id).zip(0..).collect();
    let shared = (0..gaps.len()).filter(|&index| gaps[index].1.scope == GapScope::EntryPoint);
    let shared: Vec<_> = shared.take(MAX_GAPS_PER_SCORE).collect();
    let create_result = |score: ScoreSummary| {
        let step = graph.step(score.step);
        let own = score.gaps.iter().filter_map(|id| indexes.get(id));
        let mut gaps: Vec<_> = own.chain(&shared).copied().take(MAX_GAPS_PER_SCORE).collect();
        gaps.sort_unstable();
        gaps.dedup();
        let locate_step = |step| CodeLocation::new(graph, graph.step(step).span);
        let description = ScoreDescription {
            metric: score.metric.unwrap_or_else(|| step.name.clone()),
            models: score.models,
            location: locate_step(score.step),
            call_sites: score.call_sites.into_iter().map(locate_step).collect(),
            entry_point: graph.documents[0].path.clone(),
        };
        ScoreResult {
            step: score.step,
            call: score.call,
            description: Arc::new(description),
            name: step.name.clone(),
            path: graph.document(step.span).path.clone(),
            position: graph.position(step.span),
            status: ScoreStatus::Unverified,
            usages: score.usages.into_iter().collect(),
            gaps,
            assumptions: score.assumptions,
            diagnostics: Vec::new(),
            may_have_unlisted_leak: score.may_have_unlisted_leak,
        }
    };
    scores.into_iter().map(create_result).collect()
}

/// One diagnostic per gap, in the order of `gaps`.
pub fn create_diagnostics(
    graph: &Graph,
    gaps: &[(GapId, Gap)],
    scores: &[ScoreResult],
) -> Vec<Diagnostic> {
    if gaps.is_empty() {
        return Vec::new();
    }
    let mut score_ids: Vec<Vec<ScoreId>> = vec![Vec::new(); gaps.len()];
    for score in scores {
        let id = ScoreId { step: score.step, call: score.call };
        score.gaps.iter().for_each(|&index| score_ids[index].push(id));
    }
    let statements: BTreeMap<_, _> = graph
        .steps()
        .map(|(_, step)| ((step.extent.file, step.extent.start), step.extent))
        .collect();
    let create_diagnostic = |((_, gap), score_ids): (&(GapId, Gap), Vec<ScoreId>)| {
        let mut affected_scores: Vec<_> = score_ids.iter().map(|id| id.step).collect();
        affected_scores.dedup();
        let Span { file, start, end } = gap.span;
        let statement = statements.range((file, 0)..=(file, start)).next_back().map(|it| *it.1);
        let extent = statement.filter(|it| it.end >= end && start < end).unwrap_or(gap.span);
        let place = Place::new(graph, gap.span);
        let name = super::anchor::derive_name(place.document.slice(gap.span));
        let cause = TraceEntry {
            step: None,
            name: name.clone(),
            role: Role::Cause,
            place: place.clone(),
            message: "the analysis is incomplete here".into(),
        };
        let score = affected_scores.first().map(|&step| {
            TraceEntry::new(graph, step, Role::Score, "so this score is unverified".into())
        });
        Diagnostic {
            name,
            extent: Some(extent),
            trace: [cause]
                .into_iter()
                .chain(score.filter(|it| it.place.span != gap.span))
                .collect(),
            affected_scores,
            score_ids,
            ..Diagnostic::at(INCOMPLETE_ANALYSIS, place, gap.message.clone(), gap.help.clone())
        }
    };
    gaps.iter().zip(score_ids).map(create_diagnostic).collect()
}
