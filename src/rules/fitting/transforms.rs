//! The messages of `fit-before-split`, `fit-outside-fold` and `fit-on-test`.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::splits::{CrossedSplits, SplitKind};
use super::{Scope, add_split_label, format_held_out_rows, format_subject, get_learned_data};
use crate::flow::{Evaluation, Flow};
use crate::graph::{Graph, Learns, NodeId, Op};
use crate::rules::advice::{
    LIBRARY_ADVICE, find_label_column, find_transformer, format_input, format_training_rows,
    get_receiver, is_spec, list_lineage,
};
use crate::rules::reporter::FindingMessage;
use crate::rules::{Impact, Severity};

/// What was fitted. Each kind is fixed differently.
#[derive(Clone, Copy, PartialEq, Eq)]
enum FitKind {
    /// An object with `fit` and `transform`, or a step of a spec.
    Transformer,
    /// A function that keeps no state, such as `mean` or `zscore`.
    Statistic,
    /// Either of those, where the result decides which rows are kept.
    RowFilter,
}

fn get_operator_name(graph: &Graph, node: NodeId) -> &str {
    match &graph.node(node).op {
        Op::Fit { operator, .. } | Op::FitPerEntity { operator, .. } => &operator.name,
        _ => "",
    }
}

fn classify_fit(graph: &Graph, node: NodeId) -> FitKind {
    if is_spec(graph) {
        FitKind::Transformer
    } else if decides_row_filter(graph, node) {
        FitKind::RowFilter
    } else if get_operator_name(graph, node).starts_with(char::is_uppercase) {
        FitKind::Transformer
    } else {
        FitKind::Statistic
    }
}

/// Whether the result of `fit` goes into a mask for a table that does not itself depend on `fit`.
fn decides_row_filter(graph: &Graph, fit: NodeId) -> bool {
    const MAX_VISITED_NODES: usize = 64;
    let is_filter = |node| matches!(graph.node(node).op, Op::Filter { .. });
    let (mut queue, mut visited) = (VecDeque::from([fit]), FxHashSet::default());
    while let Some(node) = queue.pop_front().filter(|_| visited.len() < MAX_VISITED_NODES) {
        for user in graph.dag().neighbors(node).take(MAX_VISITED_NODES) {
            match graph.node(user).op {
                // The front end attaches a mask to the result of its `Filter` in this way.
                Op::Assign { input, column: None, value } if value == node && is_filter(input) => {
                    return list_lineage(graph, input).all(|it| !visited.contains(&it));
                }
                Op::Assign { .. } | Op::Train(_) | Op::Predict { .. } => {}
                _ => queue.extend(visited.insert(user).then_some(user)),
            }
        }
    }
    false
}

/// Whether the table that `node` is fitted on has the label column of `model`.
fn reads_label_column(graph: &Graph, node: NodeId, model: NodeId) -> bool {
    let Some(label) = find_label_column(graph, model) else { return false };
    let has_label = list_lineage(graph, node).find_map(|node| match &graph.node(node).op {
        Op::Keep { columns, .. } => Some(columns.iter().any(|column| column == label)),
        Op::Drop { columns, .. } => columns.iter().any(|column| column == label).then_some(false),
        Op::ForgetColumns { .. } | Op::Predict { .. } => Some(false),
        Op::Source(_) => Some(true),
        _ => None,
    });
    has_label == Some(true)
}

pub fn build_message(
    flow: &Flow<'_>,
    node: NodeId,
    scope: Scope,
    evaluation: &Evaluation<'_>,
    splits: &CrossedSplits,
) -> FindingMessage {
    let graph = flow.graph;
    let (subject, input) = (format_subject(graph, node), format_input(graph, node));
    let (kind, held_out) = (classify_fit(graph, node), format_held_out_rows(graph, evaluation));
    let is_fitted = kind == FitKind::Transformer || subject.starts_with(char::is_uppercase);
    let verb = if is_fitted { "fitted on" } else { "computed from" };
    let effect =
        if kind == FitKind::RowFilter { ", and decides which rows are dropped" } else { "" };
    let (message, label) = match scope {
        Scope::BothSides => (
            format!("{subject} is {verb} data that includes {held_out}{effect}"),
            format!("{verb} all of {input}"),
        ),
        Scope::AllFolds => (
            format!("{subject} is {verb} data that includes {held_out}{effect}"),
            format!("{verb} all of {input}, once for all folds"),
        ),
        Scope::HeldOutOnly => (
            format!("{subject} is {verb} the held-out rows instead of the training rows{effect}"),
            format!("{verb} {input}"),
        ),
    };
    let mut help = match scope {
        Scope::HeldOutOnly => format_refit_help(graph, node, kind, evaluation),
        _ if is_spec(graph) => format_spec_help(graph, node, evaluation, splits),
        _ => format_code_help(graph, node, kind, splits),
    };
    let option = LIBRARY_ADVICE.unknown_category_options.get(get_operator_name(graph, node));
    if let Some(option) = option.filter(|_| !is_spec(graph)) {
        help += &format!(". Set `{option}` for categories that only the held-out rows have");
    }
    if matches!(&graph.node(node).op, Op::Fit { operator, .. } if operator.assumed) {
        help += &format!(
            ". {subject} is not in the catalog, so it is assumed to be fitted on its input; if it works row by row, declare `learns: nothing`"
        );
        if scope == Scope::HeldOutOnly && is_spec(graph) {
            help += "; if it removes copies of the held-out rows, declare it as an `exclude` step";
        }
    }
    let learns = get_learned_data(graph, node);
    let reads_label = learns == Learns::Labels
        || flow.learns_label(node, &evaluation.model)
        || (kind == FitKind::RowFilter && reads_label_column(graph, node, evaluation.model.node));
    let content = FindingMessage {
        severity: (learns == Learns::Categories).then_some(Severity::Note),
        impact: (!reads_label).then_some(Impact::Low),
        ..FindingMessage::new(message, label, help)
    };
    add_split_label(content, scope, evaluation)
}

/// The help for a step that was fitted on held-out rows alone.
fn format_refit_help(
    graph: &Graph,
    node: NodeId,
    kind: FitKind,
    evaluation: &Evaluation<'_>,
) -> String {
    let (subject, input) = (format_subject(graph, node), format_input(graph, node));
    let train = format_training_rows(graph, evaluation);
    match (kind, get_receiver(graph, node)) {
        _ if is_spec(graph) => {
            format!("fit {subject} on {train} with the `fit` key, and only apply it to {input}")
        }
        (FitKind::RowFilter, _) => format!("keep every row of {input}; filter {train} only"),
        (FitKind::Transformer, Some(receiver)) => format!(
            "fit `{receiver}` on {train} only, and call `{receiver}.transform` on {input} without fitting again"
        ),
        (FitKind::Transformer, None) => format!(
            "keep the {subject} that is fitted on {train} in a variable, and call only its `transform` on {input}"
        ),
        (FitKind::Statistic, _) => {
            format!("compute {subject} from {train}, and reuse that result for {input}")
        }
    }
}

fn format_spec_help(
    graph: &Graph,
    node: NodeId,
    evaluation: &Evaluation<'_>,
    splits: &CrossedSplits,
) -> String {
    let subject = format_subject(graph, node);
    let format_splits = |kind| splits.format(graph, kind, node);
    match (format_splits(SplitKind::CrossValidationCall), format_splits(SplitKind::FoldLoop)) {
        (Some(calls), _) => format!(
            "remove this step, and list {subject} before the model in {calls}, so that each fold fits it on its own training rows"
        ),
        (None, Some(loops)) => {
            format!(
                "move this step after {loops}, with the training part of the folds as its input"
            )
        }
        (None, None) => format!(
            "fit {subject} on {} only, then apply it unchanged to the held-out rows",
            format_training_rows(graph, evaluation)
        ),
    }
}

/// One sentence for each kind of split that the step leaks across.
fn format_code_help(graph: &Graph, node: NodeId, kind: FitKind, splits: &CrossedSplits) -> String {
    let subject = format_subject(graph, node);
    let receiver = get_receiver(graph, node).filter(|_| kind == FitKind::Transformer);
    let object = receiver.map_or_else(|| subject.clone(), |name| format!("`{name}`"));
    let format_splits = |kind| splits.format(graph, kind, node);
    let format_action = |train: &str, test: &str| match kind {
        FitKind::Transformer => {
            format!("fit {object} on {train} only, and call only its `transform` on {test}")
        }
        FitKind::Statistic => {
            format!("compute {object} from {train} only, and reuse that result for {test}")
        }
        FitKind::RowFilter => {
            format!("compute {object} from {train} and drop rows only there; keep {test} complete")
        }
    };
    let [train, test] = splits.format_parts(graph);
    let calls = format_splits(SplitKind::CrossValidationCall);
    let mut sentences = Vec::new();
    if let Some(calls) = &calls {
        let function = get_operator_name(graph, node).trim_matches('`');
        let stage = match find_transformer(graph, node, function) {
            _ if kind == FitKind::Transformer => format!("a new {subject}"),
            Some(transformer) => format!("`{transformer}`"),
            None => format!("a transformer whose `fit` computes {subject}"),
        };
        sentences.push(match kind {
            FitKind::RowFilter => format!(
                "remove this filter or give it a fixed threshold, because {calls} cannot filter only the training rows of each fold"
            ),
            _ => format!(
                "remove this step, put {stage} in a `Pipeline` before the model, and pass that pipeline and the untransformed data to {calls}"
            ),
        });
    }
    if let Some(loops) = format_splits(SplitKind::FoldLoop) {
        let action = format_action("the fold's training rows", "its test rows");
        sentences.push(format!("move this step into the loop over {loops}: {action}"));
    }
    match format_splits(SplitKind::Holdout) {
        Some(holdouts) if sentences.is_empty() => {
            sentences.push(format!("move this step after {holdouts}: {}", format_action(&train, &test)));
        }
        Some(holdouts) if calls.is_some() && kind != FitKind::RowFilter => sentences.push(format!(
            "use the same pipeline for every model after {holdouts}; fitting once on {train} would still leak into the folds"
        )),
        Some(_) if calls.is_some() => {}
        Some(holdouts) => {
            sentences.push(format!("after {holdouts}, {}", format_action(&train, &test)));
        }
        None => {}
    }
    let action = format_action("the training rows", "the held-out rows");
    if let Some(calls) = format_splits(SplitKind::InternalHoldout) {
        sentences.push(format!(
            "split the validation rows off before this step, and pass them to {calls} explicitly: {action}"
        ));
    }
    if sentences.is_empty() { action } else { super::join_sentences(&sentences) }
}
