//! `no-holdout`: every score is measured on training rows.

use rustc_hash::FxHashSet;

use crate::flow::{EvaluationKind, Flow};
use crate::graph::{Condition, Graph, Node, NodeId, Op};
use crate::rules::Role;
use crate::rules::advice::{
    format_input, format_preprocessing_warning, format_step, is_calibrator,
};
use crate::rules::registry::NO_HOLDOUT;
use crate::rules::reporter::{FindingMessage, Reporter};

/// Whether `predictions` come from weights that the program loads and does not train.
fn has_loaded_weights(graph: &Graph, predictions: NodeId) -> bool {
    matches!(graph.node(predictions).op, Op::Predict { model, .. }
        if !graph.shows_every_selection && matches!(&graph.node(model).op, Op::Train(train) if !train.fits))
}

pub fn check(flow: &mut Flow<'_>, out: &mut Reporter<'_>) {
    let graph = flow.graph;
    // A score that could not be followed, or one in another branch, may be the held-out one.
    let is_score = |node: &Node| match node.op {
        Op::Score { predictions, .. } => {
            node.condition != Condition::NEVER && !has_loaded_weights(graph, predictions)
        }
        _ => false,
    };
    let training =
        flow.evaluations.iter().filter(|evaluation| evaluation.kind == EvaluationKind::Training);
    let training_ids: FxHashSet<_> =
        training.clone().map(|it| graph.get_score_id(it.node)).collect();
    let mut scores = graph.nodes().filter(|(_, node)| is_score(node));
    if out.may_lack_scores
        || training.clone().any(|evaluation| !evaluation.coverage.gaps.is_empty())
        || flow.evaluations.iter().any(|it| it.kind == EvaluationKind::Score)
        || scores.any(|(id, _)| !training_ids.contains(&graph.get_score_id(id)))
    {
        return;
    }
    if let Some(first) = training.min_by_key(|evaluation| graph.step_of(evaluation.node).span) {
        out.report(NO_HOLDOUT, first.node, || {
            let message = format!("`{}` is measured on the rows that the model was trained on, and no score is held out", graph.step_of(first.node).name);
            let model = first.model.node;
            let (input, training) = (format_input(graph, model), format_step(graph, model, first.node));
            let warning = format_preprocessing_warning(graph, model, first.node);
            let help = match is_calibrator(graph, model) {
                true => format!("split a calibration set off the training rows, train the base model on the remaining rows, and pass the calibration set to {training}; use {input} only for the score"),
                false => format!("split {input} before {training}, train on the training rows, and compute this score on the test rows{warning}"),
            };
            FindingMessage::new(message, "measures the fit, not generalisation", help)
                .label(Some(first.model.node), Role::Split, "is trained on the rows that are scored")
        });
    }
}
