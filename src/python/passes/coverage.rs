//! Records the gaps that show only as an absence: a score that the program should have.

use rustc_hash::FxHashSet;

use crate::graph::{Condition, Gap, GapKind, GapScope, Op};
use crate::python::builder::{GraphBuilder, PendingEvaluations, shorten_name};

const CATALOG_HELP: &str =
    "describe the model and the metric in catalog entries, or declare the pipeline in a spec";

pub fn record_missing_scores<'a>(
    builder: &mut GraphBuilder<'a>,
    events: &PendingEvaluations<'a>,
    is_entry_point: bool,
) {
    let find = |builder: &GraphBuilder<'a>, is_match: fn(&Op) -> bool| {
        builder
            .nodes()
            .find(|(_, node)| is_match(&node.op) && node.condition != Condition::NEVER)
            .map(|(id, _)| id)
    };
    let model = find(builder, |op| matches!(op, Op::Train(_)));
    let has_untraced = !events.untraced.is_empty() && (is_entry_point || model.is_some());
    if has_untraced {
        record_untraced_scores(builder, events);
    }
    if has_untraced || model.is_some() {
        events.input_gaps.iter().for_each(|gap| _ = builder.add_gap(gap.clone()));
    }
    let has_score =
        find(builder, |op| matches!(op, Op::Score { .. } | Op::ExportPredictions { .. })).is_some()
            || find(builder, |op| matches!(op, Op::Train(train) if train.early_stopping.is_some()))
                .is_some();
    if !is_entry_point
        || has_score
        || has_untraced
        || builder.coverage.gaps.iter().any(|gap| gap.scope != GapScope::Nodes)
    {
        return;
    }
    // A script that writes the parts of a split hands them to the one that scores.
    let split = find(builder, |op| matches!(op, Op::Split { split, .. } if !split.presumed))
        .filter(|_| !events.writes_tables);
    let describe = |node, action| {
        (builder.step_of(node).span, format!("`{}` {action}", builder.step_of(node).name))
    };
    let opaque = events.opaque_training.first().map(|site| {
        (
            site.span,
            format!(
                "`{}` seems to train or evaluate a model in code that was not analysed",
                shorten_name(site.name)
            ),
        )
    });
    let cause = model
        .map(|node| describe(node, "trains a model"))
        .or(opaque)
        .or(split.map(|node| describe(node, "splits data")));
    if let Some((span, action)) = cause {
        let (message, help) = (
            format!("{action}, but no score was traced"),
            format!("if the entry point evaluates a model, {CATALOG_HELP}"),
        );
        builder.add_gap(Gap {
            kind: GapKind::UntracedScore,
            scope: GapScope::MissingScore,
            span,
            message,
            help,
        });
    }
}

fn record_untraced_scores<'a>(builder: &mut GraphBuilder<'a>, events: &PendingEvaluations<'a>) {
    let mut seen = FxHashSet::default();
    for &(site, cause) in events.untraced.iter().filter(|it| seen.insert(it.0.span)) {
        let gap = cause.unwrap_or_else(|| {
            let message = format!(
                "`{}` scores predictions that could not be traced to a model",
                shorten_name(site.name)
            );
            builder.add_gap(Gap {
                kind: GapKind::UntracedScore,
                scope: GapScope::Nodes,
                span: site.span,
                message,
                help: CATALOG_HELP.into(),
            })
        });
        builder.add_untraced_score(site, gap);
    }
}
