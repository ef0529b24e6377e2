//! Finds the transforms, resamplers and models that were fitted on scored rows, and selects the
//! rule for each.

mod mixing;
mod resampling;
mod splits;
mod train_test_overlap;
mod transforms;

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use self::splits::CrossedSplits;
use super::registry::{
    FIT_BEFORE_SPLIT, FIT_ON_TEST, FIT_OUTSIDE_FOLD, RESAMPLE_BEFORE_SPLIT, RESAMPLE_OUTSIDE_FOLD,
    RESAMPLED_TEST,
};
use super::reporter::{FindingMessage, Reporter};
use super::{Role, Rule};
use crate::flow::{Evaluation, EvaluationKind, Exposure, Flow, Overlap, RowsId, TaintKind, Timing};
use crate::graph::{Graph, Grouping, Learns, NodeId, Op, StepId};

/// Which rows a step saw, as an evaluation's split divides them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    BothSides,
    AllFolds,
    HeldOutOnly,
}

/// The rows that each split divides, and how a step broke it.
type BrokenSplits = Vec<(Option<RowsId>, Scope)>;

pub fn check(flow: &mut Flow<'_>, out: &mut Reporter<'_>) {
    let graph = flow.graph;
    let mut exposures = flow.exposures();
    exposures.sort_by_key(|exposure| {
        let evaluation = &flow.evaluations[exposure.evaluation];
        let depth = evaluation.whole.map(|whole| flow.rows.depth(whole));
        (
            Reverse(get_learned_data(graph, exposure.node)),
            depth,
            evaluation.in_folds,
            evaluation.kind != EvaluationKind::Score,
        )
    });

    let step = |node| graph.node(node).step;
    let overlapping = train_test_overlap::check(flow, &exposures, out);

    // A finding reads best when it names a score, and not predictions that are only handed in.
    let mut scored_by = FxHashMap::default();
    for exposure in &exposures {
        let evaluation = &flow.evaluations[exposure.evaluation];
        if evaluation.kind == EvaluationKind::Score && !evaluation.in_folds {
            scored_by.entry(exposure.node).or_insert(exposure);
        }
    }

    let mut crossed_splits: FxHashMap<StepId, CrossedSplits> = FxHashMap::default();
    let scopes: Vec<_> = exposures
        .iter()
        .map(|exposure| {
            // A pipeline that is trained on test rows has one fault, not one per stage.
            let is_reported = matches!(exposure.mark, TaintKind::Resampled | TaintKind::Fitted)
                && !overlapping.contains(&step(exposure.node));
            let scope = is_reported.then(|| scope(flow, exposure)).flatten()?;
            let splits = crossed_splits.entry(step(exposure.node)).or_default();
            if scope != Scope::HeldOutOnly {
                splits.add(graph, &flow.evaluations[exposure.evaluation]);
            }
            Some(scope)
        })
        .collect();

    // For each step, the splits that it has been reported against.
    let mut broken: FxHashMap<(StepId, bool), BrokenSplits> = FxHashMap::default();
    for (exposure, own) in exposures.iter().zip(scopes) {
        let Some(own) = own else { continue };
        let resamples = exposure.mark == TaintKind::Resampled;
        let whole = flow.evaluations[exposure.evaluation].whole;
        let earlier = broken.entry((step(exposure.node), resamples)).or_default();
        let mut encloses = |outer: Option<RowsId>| match (outer, whole) {
            (Some(outer), Some(inner)) => outer != inner && flow.rows.contains(outer, inner),
            (outer, inner) => outer.is_none() && inner.is_some(),
        };
        let outer = earlier.iter().find(|(outer, scope)| {
            *scope != Scope::HeldOutOnly && own != Scope::HeldOutOnly && encloses(*outer)
        });
        let scope = outer.map_or(own, |outer| outer.1);
        if earlier.iter().all(|split| split.1 != scope) {
            earlier.push((whole, scope));
        }

        let is_delivery = flow.evaluations[exposure.evaluation].kind == EvaluationKind::Delivery;
        let scored = scored_by.get(&exposure.node).filter(|_| is_delivery);
        let described = scored.filter(|scored| self::scope(flow, scored) == Some(own));
        let described = described.map_or(exposure.evaluation, |scored| scored.evaluation);
        let rule = match (resamples, scope) {
            (false, Scope::BothSides) => FIT_BEFORE_SPLIT,
            (false, Scope::AllFolds) => FIT_OUTSIDE_FOLD,
            (false, Scope::HeldOutOnly) => FIT_ON_TEST,
            (true, Scope::BothSides) => RESAMPLE_BEFORE_SPLIT,
            (true, Scope::AllFolds) => RESAMPLE_OUTSIDE_FOLD,
            (true, Scope::HeldOutOnly) => RESAMPLED_TEST,
        };
        let build_message =
            if resamples { resampling::build_message } else { transforms::build_message };
        let mixing_node = find_new_mixing_node(flow, exposure, rule, out);
        let (described, splits) =
            (&flow.evaluations[described], &crossed_splits[&step(exposure.node)]);
        out.report(rule, exposure.node, || {
            build_message(flow, exposure.node, scope, described, splits).label_mixing(mixing_node)
        })
        .add_affected_score(&flow.evaluations[exposure.evaluation]);
    }
}

/// The mixing statement for a finding of `rule` that has not been reported yet.
fn find_new_mixing_node(
    flow: &mut Flow<'_>,
    exposure: &Exposure,
    rule: &Rule,
    out: &Reporter<'_>,
) -> Option<NodeId> {
    if out.has_reported(rule, exposure.node) {
        return None;
    }
    mixing::find_mixing_node(flow, exposure.node, exposure.evaluation)
}

/// Joins `sentences`, which start in lower case, into one help text.
fn join_sentences(sentences: &[String]) -> String {
    sentences.join(". Also ")
}

/// `None` if the step is not to blame.
pub(super) fn scope(flow: &mut Flow<'_>, exposure: &Exposure) -> Option<Scope> {
    let evaluation = &flow.evaluations[exposure.evaluation];
    // A statistic of each entity's own features crosses no split that keeps entities whole, and a
    // split that should and doesn't is the one cause.
    let is_grouped = evaluation.facts.group.get().is_some() && !evaluation.model.temporal;
    if matches!(flow.graph.node(exposure.node).op, Op::FitPerEntity { .. })
        && evaluation.boundaries.iter().all(|boundary| {
            (is_grouped || boundary.grouping != Some(&Grouping::None))
                && !matches!(boundary.timing, Timing::Forward { .. })
        })
        && !flow.learns_label(exposure.node, &evaluation.model)
    {
        return None;
    }
    let (seen, scored, rows) = (exposure.rows, evaluation.scored, &mut flow.rows);
    let trained = evaluation.model.trained.unwrap_or(evaluation.model.input.rows);
    // The score takes in the training rows, and the step saw no others.
    if rows.contains(scored, trained) && rows.contains(trained, seen) {
        return None;
    }
    if rows.overlap(seen, trained) == Overlap::No
        || (rows.contains(scored, seen) && !rows.contains(seen, trained))
    {
        // With no score and no split, there is no estimate to bias.
        return (evaluation.kind != EvaluationKind::Delivery || evaluation.whole.is_some())
            .then_some(Scope::HeldOutOnly);
    }
    Some(if evaluation.in_folds { Scope::AllFolds } else { Scope::BothSides })
}

fn get_learned_data(graph: &Graph, node: NodeId) -> Learns {
    match &graph.node(node).op {
        Op::Fit { operator, .. } | Op::FitPerEntity { operator, .. } => operator.learns,
        _ => Learns::Features,
    }
}

fn format_subject(graph: &Graph, node: NodeId) -> String {
    match &graph.node(node).op {
        Op::Fit { operator, .. } | Op::FitPerEntity { operator, .. } => operator.name.to_string(),
        Op::Resample { operator, .. } => operator.to_string(),
        Op::Derive { column, .. } => format!("`{column}`"),
        _ => format!("`{}`", graph.step_of(node).name),
    }
}

/// The rows of an evaluation that should have stayed unseen.
fn format_held_out_rows(graph: &Graph, evaluation: &Evaluation<'_>) -> String {
    match evaluation.split.map(|split| &graph.step_of(split).name) {
        Some(split) if evaluation.in_folds => format!("the test folds of `{split}`"),
        Some(split) => format!("the rows that `{split}` holds out"),
        None => format!("the rows that `{}` evaluates on", graph.step_of(evaluation.node).name),
    }
}

fn add_split_label(
    content: FindingMessage,
    scope: Scope,
    evaluation: &Evaluation<'_>,
) -> FindingMessage {
    let label = match scope {
        Scope::BothSides => "the test rows are held out only here",
        Scope::AllFolds => "the folds are created only here",
        Scope::HeldOutOnly => "the test rows are held out here",
    };
    content.label(evaluation.split, Role::Split, label).label_score(evaluation)
}
