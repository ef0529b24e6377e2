//! `no-refit`: the final model is trained on one fold only.

use crate::flow::{EvaluationKind, Flow, RowRestriction};
use crate::graph::Part;
use crate::rules::Role;
use crate::rules::advice::format_input;
use crate::rules::registry::NO_REFIT;
use crate::rules::reporter::{FindingMessage, Reporter};
use crate::rules::selection::final_evaluations;

pub fn check(flow: &mut Flow<'_>, out: &mut Reporter<'_>) {
    let (graph, rows) = (flow.graph, &flow.rows);
    let on_one_fold = |index: usize| {
        let evaluation = &flow.evaluations[index];
        let mut cuts = rows.ancestors(evaluation.model.input.rows).filter_map(|set| rows.cut(set));
        evaluation.kind == EvaluationKind::Score
            && cuts.any(|(whole, cut)| {
                matches!(cut, RowRestriction::Part { part: Part::Train, .. })
                    && cut.is_fold()
                    && rows.ancestors(evaluation.scored).all(|set| set != whole)
            })
    };
    if !(0..flow.evaluations.len()).any(on_one_fold) {
        return;
    }
    for evaluation in final_evaluations(flow)
        .into_iter()
        .filter(|&index| on_one_fold(index))
        .map(|index| &flow.evaluations[index])
    {
        let model = evaluation.model.node;
        out.report(NO_REFIT, model, || {
            let message = format!(
                "`{}` gets the final score, but is trained on one fold only",
                graph.step_of(model).name
            );
            FindingMessage::new(
                message,
                format!("trained on {} only", format_input(graph, model)),
                "train the final model again on all development rows",
            )
            .label(
                Some(evaluation.node),
                Role::Score,
                "so this score may be worse than it could be",
            )
        });
    }
}
