//! The messages of `resample-before-split`, `resample-outside-fold` and `resampled-test`.

use super::splits::{CrossedSplits, SplitKind};
use super::{Scope, add_split_label, format_held_out_rows, format_subject, join_sentences};
use crate::flow::{Evaluation, Flow, samples_negatives};
use crate::graph::{Graph, NodeId, Op};
use crate::rules::advice::{format_input, format_training_rows, is_spec};
use crate::rules::reporter::FindingMessage;

pub fn build_message(
    flow: &Flow<'_>,
    node: NodeId,
    scope: Scope,
    evaluation: &Evaluation<'_>,
    splits: &CrossedSplits,
) -> FindingMessage {
    let graph = flow.graph;
    let (subject, input) = (format_subject(graph, node), format_input(graph, node));
    let is_concat = matches!(graph.node(node).op, Op::Concat { .. });
    let label = format!("{} {input}", if is_concat { "repeats rows of" } else { "resamples" });
    let content = match scope {
        Scope::BothSides | Scope::AllFolds => FindingMessage::new(
            format!(
                "{subject} resamples data that includes {}",
                format_held_out_rows(graph, evaluation)
            ),
            label,
            format_help(graph, node, splits),
        ),
        Scope::HeldOutOnly => FindingMessage::new(
            format!("{subject} resamples the held-out rows, which changes their distribution"),
            label,
            if samples_negatives(graph, node) {
                format!(
                    "state a ranking metric such as `ndcg@10` for sampled negatives, or score on {input} as it is"
                )
            } else {
                let train = format_training_rows(graph, evaluation);
                format!("score on {input} as it is, and resample {train} only")
            },
        ),
    };
    add_split_label(content, scope, evaluation)
}

/// One sentence for each kind of split that the step leaks across.
fn format_help(graph: &Graph, node: NodeId, splits: &CrossedSplits) -> String {
    let format_splits = |kind| splits.format(graph, kind, node);
    let (subject, [train, test]) = (format_subject(graph, node), splits.format_parts(graph));
    let calls = format_splits(SplitKind::CrossValidationCall).map(|calls| match is_spec(graph) {
        true => format!("remove this step, and list {subject} before the model in {calls}"),
        false => format!(
            "remove this step, put the resampler before the model in an `imblearn.pipeline.Pipeline`, and pass that pipeline and the original rows to {calls}"
        ),
    });
    let loops = format_splits(SplitKind::FoldLoop)
        .map(|loops| format!("resample only the training rows of each fold of {loops}"));
    let holdouts = format_splits(SplitKind::Holdout).map(|holdouts| match calls {
        Some(_) => format!(
            "do the same for every model after {holdouts}; resampling {train} once would still leak into the folds"
        ),
        None => format!("resample after {holdouts}, and only {train}; leave {test} unchanged"),
    });
    let internal = format_splits(SplitKind::InternalHoldout).map(|calls| {
        format!(
            "split the validation rows off before this step, and pass them to {calls} explicitly"
        )
    });
    let sentences: Vec<_> = [calls, loops, holdouts, internal].into_iter().flatten().collect();
    match sentences.is_empty() {
        true => format!("resample {train} only"),
        false => join_sentences(&sentences),
    }
}
