//! `train-test-overlap`: a model is trained on rows that it is scored on.

use rustc_hash::FxHashSet;

use super::find_new_mixing_node;
use crate::flow::{Evaluation, EvaluationKind, Exposure, Flow, Overlap, TaintKind};
use crate::graph::{Graph, NodeId, Op, Part, StepId};
use crate::rules::Role;
use crate::rules::advice::{
    format_input, format_part, format_preprocessing_warning, format_step, format_training_rows,
    is_calibrator, is_spec,
};
use crate::rules::registry::TRAIN_TEST_OVERLAP;
use crate::rules::reporter::{FindingMessage, Reporter};

/// Returns the steps that it reports.
pub fn check(
    flow: &mut Flow<'_>,
    exposures: &[Exposure],
    out: &mut Reporter<'_>,
) -> FxHashSet<StepId> {
    let graph = flow.graph;
    let mut overlapping = FxHashSet::default();
    for exposure in exposures.iter().filter(|exposure| exposure.mark == TaintKind::Trained) {
        if flow.evaluations[exposure.evaluation].kind == EvaluationKind::Delivery {
            continue;
        }
        let mixing_node = find_new_mixing_node(flow, exposure, TRAIN_TEST_OVERLAP, out);
        let (node, evaluation) = (exposure.node, &flow.evaluations[exposure.evaluation]);
        let is_contamination =
            flow.rows.compute_direct_overlap(exposure.rows, evaluation.scored) != Overlap::Yes;
        overlapping.insert(graph.node(node).step);
        out.report(TRAIN_TEST_OVERLAP, node, || {
            let content = match is_contamination {
                true => build_contamination_message(graph, node, evaluation),
                false => build_message(graph, node, evaluation, mixing_node),
            };
            content
                .label_mixing(mixing_node)
                .label(evaluation.split, Role::Split, "the test rows are held out here")
                .label_score(evaluation)
        })
        .add_affected_score(evaluation);
    }
    overlapping
}

fn build_contamination_message(
    graph: &Graph,
    node: NodeId,
    evaluation: &Evaluation<'_>,
) -> FindingMessage {
    let (model, score) = (&graph.step_of(node).name, &graph.step_of(evaluation.node).name);
    FindingMessage::new(
        format!(
            "`{model}` may be trained on copies of the rows that `{score}` evaluates on, as `may_contain` states"
        ),
        format!("trained on {}", format_input(graph, node)),
        "remove the scored rows and their copies from the training rows; in a spec, with an `exclude` step",
    )
}

fn build_message(
    graph: &Graph,
    node: NodeId,
    evaluation: &Evaluation<'_>,
    mixing_node: Option<NodeId>,
) -> FindingMessage {
    let (model, score) = (&graph.step_of(node).name, &graph.step_of(evaluation.node).name);
    let message = format!("`{model}` is trained on rows that `{score}` evaluates on");
    let label = format!("trained on {}", format_input(graph, node));
    let train = format_training_rows(graph, evaluation);
    let test = format_part(graph, evaluation.split, Part::Test);
    if matches!(&graph.node(node).op, Op::Train(train) if train.outlives_fold) {
        return FindingMessage::new(
            message,
            "continues from the weights of earlier folds",
            "create a new model inside the loop, so that each fold starts untrained",
        );
    }
    if is_calibrator(graph, node) {
        return FindingMessage::new(
            format!("the calibrator `{model}` is fitted on rows that `{score}` evaluates on"),
            format!("calibrated on {}", format_input(graph, node)),
            format!(
                "split a calibration set off {train}, train the base model on the remaining rows, and fit the calibrator on the calibration set; use {test} only for the score{}",
                format_preprocessing_warning(graph, node, node)
            ),
        );
    }
    if let Some(mixing_node) = mixing_node {
        return FindingMessage::new(
            format!(
                "`{}` adds held-out rows to the training data, so {message}",
                graph.step_of(mixing_node).name
            ),
            label,
            format!(
                "leave {test} out of {}; if a final model needs all rows, train it after the last score",
                format_step(graph, mixing_node, node)
            ),
        );
    }
    let help = match evaluation.split.map(|split| format_step(graph, split, node)) {
        Some(split) if evaluation.in_folds => {
            format!("in each fold of {split}, train a new model on that fold's training rows only")
        }
        Some(split) if is_spec(graph) => {
            format!("train on {train} only, and score on the other part of {split}")
        }
        Some(split) => format!(
            "train on {train} from {split} in place of {}, and score on {test} from that same split; if a final model needs all rows, train it after the last score",
            format_input(graph, node)
        ),
        None => "score only on rows that were left out of training".into(),
    };
    FindingMessage::new(message, label, help)
}
