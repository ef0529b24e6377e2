//! `test-reused`: several models are compared on the last held-out rows.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::flow::{EvaluationKind, Flow, Overlap, RowsId};
use crate::graph::Part;
use crate::rules::Role;
use crate::rules::advice::{format_part, format_preprocessing_warning, format_training_rows};
use crate::rules::registry::TEST_REUSED;
use crate::rules::reporter::{FindingMessage, Reporter};
use crate::rules::selection::MAX_COMPARED;

pub fn check(flow: &mut Flow<'_>, out: &mut Reporter<'_>) {
    let graph = flow.graph;
    let chosen_on: FxHashSet<RowsId> = flow
        .selections
        .all
        .iter()
        .flat_map(|selection| &selection.evaluations)
        .map(|&evaluation| flow.evaluations[evaluation].scored)
        .collect();
    let mut by_rows: FxHashMap<RowsId, Vec<usize>> = FxHashMap::default();
    for (index, evaluation) in flow.evaluations.iter().enumerate() {
        if evaluation.kind == EvaluationKind::Score
            && !evaluation.in_folds
            && !chosen_on.contains(&evaluation.scored)
        {
            by_rows.entry(evaluation.scored).or_default().push(index);
        }
    }
    by_rows.retain(|_, evaluations| evaluations.len() > 1);
    if by_rows.is_empty() {
        return;
    }
    let reserves = flow
        .evaluations
        .iter()
        .filter(|evaluation| evaluation.kind.is_estimate() && !evaluation.in_folds);
    let mut reserves: Vec<_> = reserves.map(|evaluation| evaluation.scored).collect();
    reserves.sort_unstable();
    reserves.dedup();

    for (scored, mut indexes) in by_rows {
        indexes.sort_by_key(|&index| graph.step_of(flow.evaluations[index].node).span);
        let first = &flow.evaluations[indexes[0]];
        let mut others = indexes.iter().map(|&index| &flow.evaluations[index]);
        let Some(second) = others.find(|evaluation| {
            evaluation.model.node != first.model.node || evaluation.differs_in_settings(first)
        }) else {
            continue;
        };
        let (rows, trained) = (&mut flow.rows, first.model.input.rows);
        let untouched = |&other: &RowsId| {
            rows.overlap(other, scored) == Overlap::No
                && rows.overlap(other, trained) == Overlap::No
        };
        if reserves.iter().take(MAX_COMPARED).any(untouched) {
            continue;
        }
        out.report(TEST_REUSED, second.node, || {
            let message = format!("`{}` scores another model on the same test rows, and no independent test set remains", graph.step_of(second.node).name);
            let (train, test) = (format_training_rows(graph, second), format_part(graph, second.split, Part::Test));
            let warning = format_preprocessing_warning(graph, second.model.node, second.node);
            let help = format!("the best of these scores is optimistic: split a validation set off {train} and compare all models on it, then score only the best one on {test}{warning}");
            FindingMessage::new(message, "scores the test rows again", help).label(Some(first.node), Role::Split, "scores the test rows first")
        });
    }
}
