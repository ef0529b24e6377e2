//! Features that hold what a model can't know when it predicts.

use rustc_hash::{FxHashMap, FxHashSet};

use super::advice::{find_label_column, format_input, format_step, is_spec};
use super::registry::{FUTURE_FEATURE, IN_SAMPLE_FEATURE, TARGET_IN_FEATURES, UNAVAILABLE_FEATURE};
use super::reporter::{FindingMessage, Reporter, format_length};
use super::{FixParameter, Role};
use crate::flow::{Evaluation, EvaluationKind, FeatureViolation, Flow, Model, ViolationKind};
use crate::graph::{Graph, Length, NodeId, Op};
use crate::text::SourceError;

/// A model's scores are tied to this many of its faults; the others are reported with one score.
const MAX_LINKED: usize = 8;

pub fn check(flow: &mut Flow<'_>, out: &mut Reporter<'_>) {
    faulty(flow, out);
    in_sample(flow, out);
}

/// Whether each node leads to an estimate.
fn estimated(flow: &Flow<'_>) -> Vec<bool> {
    let mut ends = vec![false; flow.graph.nodes().len()];
    for evaluation in flow.evaluations.iter().filter(|evaluation| evaluation.kind.is_estimate()) {
        ends[evaluation.node.index()] = true;
    }
    flow.graph.upstream_of(|node, _| ends[node.index()])
}

fn evaluations_by_model<'f, 'g>(flow: &'f Flow<'g>) -> FxHashMap<NodeId, Vec<&'f Evaluation<'g>>> {
    let mut evaluations: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for evaluation in flow.evaluations.iter().filter(|evaluation| evaluation.kind.is_estimate()) {
        evaluations.entry(evaluation.model.node).or_default().push(evaluation);
    }
    evaluations
}

fn faulty(flow: &mut Flow<'_>, out: &mut Reporter<'_>) {
    let (graph, faults) = (flow.graph, flow.faults());
    if faults.iter().all(Vec::is_empty) {
        return;
    }
    let (estimated, evaluations) = (estimated(flow), evaluations_by_model(flow));
    let training =
        flow.evaluations.iter().filter(|evaluation| evaluation.kind == EvaluationKind::Training);
    let only_fitted: FxHashSet<_> = training.map(|evaluation| evaluation.model.node).collect();
    for (model, faults) in flow.models.iter().zip(faults) {
        // Without a declared target, a model that nothing tests may be there to explain, not to predict.
        let is_trained = matches!(graph.node(model.node).op, Op::Train(_));
        if model.input.facts.target.is_none() && !(is_trained && estimated[model.node.index()]) {
            continue;
        }
        // A model that is only scored on its own rows gives no estimate to spoil.
        if only_fitted.contains(&model.node) && !estimated[model.node.index()] {
            continue;
        }
        let evaluations = evaluations.get(&model.node).map(Vec::as_slice).unwrap_or_default();
        let holds_target = |step| {
            faults
                .iter()
                .take(256)
                .any(|fault| fault.kind == ViolationKind::Target && fault.made_by == step)
        };
        for (index, fault) in faults.iter().enumerate() {
            let made_at = fault.made_by.map(|(node, _)| node);
            let (rule, cause) = match fault.kind {
                ViolationKind::Target => {
                    (TARGET_IN_FEATURES, made_at.or(model.picked_at).unwrap_or(model.node))
                }
                ViolationKind::AfterOutcome { source, .. } => (UNAVAILABLE_FEATURE, source),
                ViolationKind::Undecided => {
                    let span = graph.step_of(made_at.unwrap_or(model.node)).span;
                    let message = "this shift can't be compared with the `horizon` or `latency`: one is a duration and the other a count of rows";
                    out.problem(
                        SourceError::at(span, message)
                            .with_help("state the source's `frequency`, such as `frequency: 1d`"),
                    );
                    continue;
                }
                _ if holds_target(fault.made_by) => continue,
                _ => (FUTURE_FEATURE, made_at.unwrap_or(model.node)),
            };
            let column = fault.made_by.and_then(|(_, column)| column);
            let fix_parameter = column
                .zip(fault.shift)
                .filter(|_| rule != UNAVAILABLE_FEATURE)
                .map(|(column, by)| FixParameter::Shift { column: column.into(), by });
            let reported = out
                .report(rule, cause, || {
                    label_end(
                        build_message(graph, fault, model),
                        model,
                        evaluations.first().copied(),
                    )
                })
                .fix_parameter(fix_parameter);
            let linked = if index < MAX_LINKED { evaluations.len() } else { 1 };
            evaluations
                .iter()
                .take(linked)
                .fold(reported, |reported, evaluation| reported.add_affected_score(evaluation));
        }
    }
}

fn label_end(
    content: FindingMessage,
    model: &Model,
    evaluation: Option<&Evaluation<'_>>,
) -> FindingMessage {
    match evaluation {
        Some(evaluation) => content.label_score(evaluation),
        None => content.label(Some(model.node), Role::Score, "and this model is trained on it"),
    }
}

fn build_message(graph: &Graph, fault: &FeatureViolation<'_>, model: &Model) -> FindingMessage {
    let feature = match fault.made_by {
        Some((_, Some(column))) => format!("`{column}`"),
        Some((node, None)) => match &graph.node(node).op {
            Op::Map { operator, .. } => operator.to_string(),
            _ => format!("`{}`", graph.step_of(node).name),
        },
        None => String::new(),
    };
    let is_known = |length: &Length| length.rows < Length::UNKNOWN.rows;
    let shift = |otherwise: &str| match fault.shift.filter(is_known) {
        Some(by) => {
            format!(
                "shift {feature} {} further back, or leave it out of the features",
                format_length(by)
            )
        }
        None => otherwise.to_owned(),
    };
    let leave_out = format!("leave {feature} out of the features");
    match fault.kind {
        ViolationKind::Target if fault.made_by.is_none() => {
            let column = find_label_column(graph, model.node);
            let target =
                column.map_or_else(|| "the target".into(), |it| format!("the target `{it}`"));
            let origin = model.picked_at.unwrap_or(model.node);
            FindingMessage::new(
                format!("the features of `{}` include {target}", graph.step_of(model.node).name),
                "keeps the target, or the column that it is derived from",
                format!(
                    "drop {target}, and any column that it is derived from, from the features that are passed to {} and from those that are scored",
                    format_step(graph, model.node, origin)
                ),
            )
        }
        ViolationKind::Target => FindingMessage::new(
            format!("{feature} is computed from its own row's target"),
            "reads the value to be predicted",
            if model.temporal { shift(&leave_out) } else { leave_out },
        ),
        ViolationKind::AfterOutcome { column, .. } => {
            let through =
                if feature.is_empty() { String::new() } else { format!(" through {feature}") };
            let build_message = FindingMessage::new(
                format!(
                    "`{column}` is only known after the outcome, but reaches the model of `{}`{through}",
                    graph.step_of(model.node).name
                ),
                format!("`{column}` is filled in afterwards"),
                format!("drop `{column}` and every column derived from it before training"),
            );
            build_message.label(
                fault.made_by.map(|made| made.0),
                Role::Split,
                format!("{feature} is derived from it"),
            )
        }
        ViolationKind::UnknownLabel { lag, needed } => FindingMessage::new(
            format!(
                "{feature} reads a label that isn't known yet: it looks {} back, and labels take {} to be known",
                format_length(lag),
                format_length(needed)
            ),
            "reads too recent a label",
            shift(&leave_out),
        ),
        ViolationKind::NotArrived { column, latency } => {
            let latency = format_length(latency);
            let (reader, help) = if feature.is_empty() {
                let help = format!(
                    "replace `{column}` with a copy shifted by {latency}, or leave it out of the features"
                );
                (format!("`{}`", graph.step_of(model.node).name), help)
            } else {
                (feature.clone(), shift(&leave_out))
            };
            FindingMessage::new(
                format!(
                    "{reader} reads values of `{column}` that have not arrived at prediction time: its latency is {latency}"
                ),
                format!("reads `{column}` less than {latency} back"),
                help,
            )
        }
        ViolationKind::Future(_) | ViolationKind::Undecided => {
            let otherwise = match fault.made_by.map(|made| &graph.node(made.0).op) {
                Some(Op::Join(_)) => {
                    "join on the time as well, or as of each row's time with `asof: true`"
                }
                Some(Op::Derive { .. }) => "aggregate earlier rows only, with `window: past`",
                _ => {
                    "use a method that reads only earlier rows, such as a forward fill or a trailing window"
                }
            };
            let label = match fault.kind {
                ViolationKind::Future(Some(ahead)) if is_known(&ahead) => {
                    format!("looks {} ahead", format_length(ahead))
                }
                _ => "looks ahead".to_owned(),
            };
            FindingMessage::new(
                format!("{feature} reads later rows, which don't exist yet at prediction time"),
                label,
                shift(otherwise),
            )
        }
    }
}

fn in_sample(flow: &mut Flow<'_>, out: &mut Reporter<'_>) {
    let (graph, pairs) = (flow.graph, flow.in_sample_features());
    if pairs.is_empty() {
        return;
    }
    let evaluations = evaluations_by_model(flow);
    for (predict, model) in
        pairs.into_iter().filter(|pair| matches!(graph.node(pair.1).op, Op::Train(_)))
    {
        let build_message = || {
            let message = format!(
                "`{}` is trained on in-sample predictions, which are more accurate than those for new rows",
                graph.step_of(model).name
            );
            let label = format!(
                "predicts {}, which the model was trained on",
                format_input(graph, predict)
            );
            let help = match is_spec(graph) {
true => "use out-of-fold predictions: predict each fold with a model trained on the others".into(),
false => format!("replace this call with out-of-fold predictions: pass the model, {} and its labels to `cross_val_predict`, with any fitted preprocessing in a `Pipeline`. Keep `predict` for the test rows", format_input(graph, predict)),
};
            FindingMessage::new(message, label, help).label(
                Some(model),
                Role::Score,
                "so this model overweights them",
            )
        };
        let reported = out.report(IN_SAMPLE_FEATURE, predict, build_message);
        let scores = evaluations
            .get(&model)
            .into_iter()
            .flatten()
            .filter(|evaluation| evaluation.kind == EvaluationKind::Score);
        scores
            .take(MAX_LINKED)
            .fold(reported, |reported, evaluation| reported.add_affected_score(evaluation));
    }
}
