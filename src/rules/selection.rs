//! Model selections that use the rows on which their result is evaluated.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::advice::{
    LIBRARY_ADVICE, format_part, format_preprocessing_warning, format_step, format_training_rows,
    get_receiver, get_statement, list_lineage,
};
use super::registry::{TEST_IN_SELECTION, UNNESTED_SELECTION};
use super::reporter::{FindingMessage, Reporter};
use super::validation_names::stops_on_validation_rows;
use super::{Impact, Role};
use crate::diagnostic::Severity;
use crate::flow::{Evaluation, EvaluationKind, Flow, Overlap, Selection};
use crate::graph::{Condition, Graph, NodeId, Op, Part};

/// The search for untouched rows looks at this many different sets.
pub const MAX_COMPARED: usize = 64;

/// The evaluations that are estimates and that no further estimate depends on.
pub fn final_evaluations(flow: &Flow<'_>) -> Vec<usize> {
    let estimates =
        || (0..flow.evaluations.len()).filter(|&index| flow.evaluations[index].kind.is_estimate());
    if flow.selections.all.is_empty() {
        return estimates().collect();
    }
    let graph = flow.graph;
    let inputs: FxHashSet<NodeId> = estimates()
        .flat_map(|index| graph.node(flow.evaluations[index].node).op.inputs())
        .collect();
    let feeds = graph.upstream_of(|node, _| inputs.contains(&node));
    estimates().filter(|&index| !feeds[flow.evaluations[index].node.index()]).collect()
}

/// The last estimate of each kind on each of the last sets of rows.
fn latest_estimates<'f, 'g>(evaluations: &'f [Evaluation<'g>]) -> Vec<&'f Evaluation<'g>> {
    let mut all: Vec<_> =
        evaluations.iter().filter(|evaluation| evaluation.kind.is_estimate()).collect();
    all.sort_by_key(|evaluation| Reverse(evaluation.node));
    let mut met = FxHashSet::default();
    all.retain(|evaluation| {
        met.len() < MAX_COMPARED && met.insert((evaluation.scored, evaluation.kind))
    });
    all
}

fn follows(graph: &Graph, evaluation: &Evaluation<'_>, selection: NodeId) -> bool {
    match graph.node(evaluation.node).op {
        // Deliveries are noted at the program's end, and so is a function that nothing calls.
        Op::ExportPredictions { predictions } => {
            predictions > selection
                || graph.step_of(predictions).span > graph.step_of(selection).span
        }
        _ => evaluation.node > selection,
    }
}

pub fn check(flow: &mut Flow<'_>, out: &mut Reporter<'_>) {
    if flow.selections.all.is_empty() {
        return;
    }
    let graph = flow.graph;
    let listed: Option<FxHashSet<usize>> = graph
        .report
        .as_ref()
        .map(|scores| scores.iter().filter_map(|&score| flow.evaluation_of(score)).collect());
    let mut counted: Vec<usize> = listed
        .as_ref()
        .map_or_else(|| final_evaluations(flow), |listed| listed.iter().copied().collect());
    counted.sort_unstable();
    counted.retain(|&evaluation| flow.evaluations[evaluation].kind != EvaluationKind::Training);

    // For each selection, the counted scores that it has seen, and whether there is one that it has not.
    let mut records = vec![(Vec::new(), false); flow.selections.all.len()];
    for evaluation in counted {
        let mut exposures = flow.selections_behind(evaluation);
        exposures.sort_by_key(|it| (it.selection_index, !it.saw_scored_rows));
        exposures.dedup_by_key(|it| it.selection_index);
        for exposure in exposures {
            let (selection, seen) = (exposure.selection_index, exposure.saw_scored_rows);
            // Unscored predictions can validate a selection, but can't be biased by one.
            let is_scored = flow.evaluations[evaluation].kind != EvaluationKind::Delivery;
            records[selection].0.extend((seen && is_scored).then_some(evaluation));
            records[selection].1 |= !seen;
        }
    }

    // Code takes `max` and `argmax` of the same scores, and that is one selection.
    let mut blamed: FxHashSet<_> = std::iter::zip(&flow.selections.all, &records)
        .filter(|(_, (biased, untouched))| {
            !graph.shows_every_selection && !biased.is_empty() && !untouched
        })
        .map(|(selection, _)| &selection.evaluations)
        .collect();

    // In code, a person may have typed a winner into a later model, which untouched rows then test.
    let latest =
        if graph.shows_every_selection { Vec::new() } else { latest_estimates(&flow.evaluations) };

    // A score under a condition that is false in this scenario is checked in another one.
    let precedes_skipped_score = graph.upstream_of(|node, op| {
        matches!(op, Op::Score { .. })
            && graph.node(node).condition != Condition::NEVER
            && flow.evaluation_of(node).is_none()
    });

    for (selection, (mut biased, untouched)) in flow.selections.all.iter().zip(records) {
        let own =
            selection.evaluations.iter().copied().filter(|&evaluation| {
                flow.evaluations[evaluation].kind != EvaluationKind::Training
            });
        match &listed {
            Some(listed) => biased.extend(own.filter(|evaluation| listed.contains(evaluation))),
            None if untouched => continue,
            None if biased.is_empty() && precedes_skipped_score[selection.node.index()] => continue,
            None if biased.is_empty() && selection.published => {
                if !graph.shows_every_selection && !blamed.insert(&selection.evaluations) {
                    continue;
                }
                let trained = selection
                    .evaluations
                    .iter()
                    .map(|&evaluation| flow.evaluations[evaluation].model.input.rows);
                let seen = [selection.rows].into_iter().chain(trained);
                let carried_by_hand = latest.iter().any(|later| {
                    follows(graph, later, selection.node)
                        && seen
                            .clone()
                            .all(|rows| flow.rows.overlap(rows, later.scored) == Overlap::No)
                });
                biased.extend(own.filter(|_| !carried_by_hand));
            }
            None => {}
        }
        let biased = biased.iter().map(|&evaluation| &flow.evaluations[evaluation]);
        let outermost = biased.clone().min_by_key(|evaluation| {
            (evaluation.whole.map(|whole| flow.rows.depth(whole)), evaluation.in_folds)
        });
        let Some(first) = outermost else { continue };
        let rule = if first.in_folds { UNNESTED_SELECTION } else { TEST_IN_SELECTION };
        let reported = out.report(rule, selection.node, || {
            let candidate =
                selection.evaluations.first().map_or(first, |&it| &flow.evaluations[it]);
            let message = build_message(graph, selection, first, candidate.model.node);
            let is_warning = stops_on_validation_rows(graph, selection.node);
            FindingMessage {
                severity: is_warning.then_some(Severity::Warning).or(message.severity),
                ..message
            }
        });
        biased.fold(reported, |reported, evaluation| reported.add_affected_score(evaluation));
    }
}

fn build_message(
    graph: &Graph,
    selection: &Selection,
    evaluation: &Evaluation<'_>,
    model: NodeId,
) -> FindingMessage {
    let (name, score) = (&graph.step_of(selection.node).name, &graph.step_of(evaluation.node).name);
    let (action, label, impact) = match &graph.node(selection.node).op {
        Op::Select(select) => {
            let label = select.candidates.map_or_else(
                || "selects the best score".into(),
                |count| format!("selects the best of {count} scores"),
            );
            ("selects a model", label, None)
        }
        // Early stopping selects among nearly equal candidates, which moves a score very little.
        _ => (
            "stops early",
            "selects the iteration with the best score".to_owned(),
            Some(Impact::Low),
        ),
    };
    let rows = if evaluation.in_folds { "folds" } else { "rows" };
    let is_own_score =
        evaluation.node < selection.node || evaluation.kind == EvaluationKind::Stopping;
    let message = match is_own_score {
        true => format!(
            "`{name}` {action} on the same {rows} that give the reported score, so that score is optimistic"
        ),
        false => format!("`{name}` {action} on {rows} that `{score}` then evaluates on"),
    };
    let help = format_help(graph, selection.node, evaluation, model, is_own_score);
    let content = FindingMessage { impact, ..FindingMessage::new(message, label, help) };
    if is_own_score {
        content.label(
            Some(evaluation.node),
            Role::Score,
            format!("and no score on independent {rows} replaces it"),
        )
    } else {
        content
            .label(evaluation.split, Role::Split, "the test rows are held out here")
            .label_score(evaluation)
    }
}

/// `model` is one of the candidates of `selection`.
fn format_help(
    graph: &Graph,
    selection: NodeId,
    evaluation: &Evaluation<'_>,
    model: NodeId,
    is_own_score: bool,
) -> String {
    let train = format_training_rows(graph, evaluation);
    let test = format_part(graph, evaluation.split, Part::Test);
    let warning = format_preprocessing_warning(graph, model, selection);
    if matches!(graph.node(selection).op, Op::Train(_)) {
        let statement = get_statement(graph, selection);
        let parameter =
            LIBRARY_ADVICE.validation_parameters.iter().find(|it| statement.contains(it.as_str()));
        let usage =
            parameter.map_or_else(|| "stop on it".into(), |it| format!("pass it as `{it}`"));
        let train = if evaluation.in_folds { "each fold's training rows" } else { &train };
        return format!(
            "split a validation set off {train} and {usage}; score {test} once, after training{warning}"
        );
    }
    if !evaluation.in_folds {
        return format!(
            "split a validation set off {train}, and compute the scores that are compared here on it; then score only the selected model on {test}{warning}"
        );
    }
    let outer_split = list_lineage(graph, model).find_map(|node| match graph.node(node).op {
        Op::Part { split, part: Part::Train } => {
            matches!(&graph.node(split).op, Op::Split { split, .. } if !split.method.has_folds())
                .then_some(split)
        }
        _ => None,
    });
    let search = get_receiver(graph, selection);
    let selected = search.map_or_else(|| "the selected model".into(), |it| format!("`{it}`"));
    match (outer_split, search) {
        (_, Some(search)) if !is_own_score => format!(
            "use nested cross-validation: pass `{search}` itself to {}, in place of its best estimator or parameters",
            format_step(graph, evaluation.node, selection)
        ),
        (Some(split), _) => format!(
            "report the score of {selected} on {}, which {} holds out, in place of the best cross-validation score",
            format_part(graph, Some(split), Part::Test),
            format_step(graph, split, selection)
        ),
        (None, Some(search)) => format!(
            "stop reporting the best score of `{search}`, and report nested cross-validation in its place: pass `{search}` itself to `cross_val_score`, with the same data"
        ),
        (None, None) => format!(
            "hold out a test set first, run this selection on the remaining rows, then train the selected model on them and report its score on the test set{warning}"
        ),
    }
}
