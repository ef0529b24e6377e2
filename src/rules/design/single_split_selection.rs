//! `single-split-selection`: a selection rests on one small validation split.

use crate::flow::{EvaluationKind, Flow};
use crate::graph::Op;
use crate::rules::Role;
use crate::rules::registry::{SINGLE_SPLIT_SELECTION, TEST_IN_SELECTION};
use crate::rules::reporter::{FindingMessage, Reporter};

/// Below this many rows, one validation split is too noisy to choose on.
const MIN_VALIDATION_SOURCE_ROWS: u64 = 1_000;

pub fn check(flow: &mut Flow<'_>, out: &mut Reporter<'_>) {
    let graph = flow.graph;
    for selection in flow
        .selections
        .all
        .iter()
        .filter(|selection| matches!(graph.node(selection.node).op, Op::Select(_)))
    {
        let mut evaluations =
            selection.evaluations.iter().map(|&evaluation| &flow.evaluations[evaluation]);
        let Some(first) = evaluations
            .next()
            .filter(|evaluation| evaluation.kind == EvaluationKind::Score && !evaluation.in_folds)
        else {
            continue;
        };
        if let Some(rows) = first.facts.rows.filter(|&rows| rows < MIN_VALIDATION_SOURCE_ROWS)
            && evaluations.all(|evaluation| !evaluation.in_folds)
            && !out.has_reported(TEST_IN_SELECTION, selection.node)
        {
            out.report(SINGLE_SPLIT_SELECTION, selection.node, || {
                let message = format!(
                    "`{}` selects a model on one split of a source that has only {rows} rows",
                    graph.step_of(selection.node).name
                );
                FindingMessage::new(
                    message,
                    "another split could select another candidate",
                    "compare the candidates by cross-validation",
                )
                .label(first.split, Role::Split, "the one split")
            });
        }
    }
}
