//! `unpaired-comparison`: candidates are compared on different splits.

use crate::flow::Flow;
use crate::rules::Role;
use crate::rules::registry::UNPAIRED_COMPARISON;
use crate::rules::reporter::{FindingMessage, Reporter};

pub fn check(flow: &mut Flow<'_>, out: &mut Reporter<'_>) {
    let graph = flow.graph;
    for selection in &flow.selections.all {
        let mut evaluations =
            selection.evaluations.iter().map(|&evaluation| &flow.evaluations[evaluation]);
        let Some(first) = evaluations.next() else { continue };
        if let Some(other) = evaluations.find(|evaluation| evaluation.scored != first.scored) {
            out.report(UNPAIRED_COMPARISON, selection.node, || {
                let message = format!("`{}` compares scores from different splits, so the variance between splits can decide the best candidate", graph.step_of(selection.node).name);
                FindingMessage::new(message, "compares them", "score every candidate on one split, or give the splits the same settings and seed")
                    .label(Some(first.node), Role::Split, "is measured on one split")
                    .label(Some(other.node), Role::Split, "is measured on another")
            });
        }
    }
}
