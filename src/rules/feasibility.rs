//! Splits that cannot be made of the rows that a source states.

use super::advice::format_input;
use super::registry::INFEASIBLE_SPLIT;
use super::reporter::{FindingMessage, Reporter};
use crate::flow::Flow;
use crate::flow::size::{Sizes, SplitError, SplitSizes};

pub fn check(flow: &mut Flow<'_>, out: &mut Reporter<'_>) {
    let graph = flow.graph;
    if graph.sources().all(|source| source.rows.is_none()) {
        return;
    }
    let sizes = Sizes::of(graph, None);
    for division in sizes.divisions.values() {
        if let Some((message, help)) = explain(&sizes, division) {
            out.report(INFEASIBLE_SPLIT, division.node, || {
                FindingMessage::new(message, "cannot be made", help)
            });
        }
    }
}

/// Why a split cannot be made and what would help, if it cannot.
pub fn explain(sizes: &Sizes<'_>, division: &SplitSizes<'_>) -> Option<(String, String)> {
    let (graph, (flaw, rows)) = (sizes.graph, division.flaw?);
    let name = &graph.step_of(division.node).name;
    let place = sizes
        .within(division.node)
        .map(|outer| format!(" in a fold of `{}`", graph.step_of(outer).name));
    let has = |count: u64, kind: &str| {
        let (input, plural) =
            (format_input(graph, division.node), if count == 1 { "" } else { "s" });
        format!("{input} has {count} {kind}{plural}{}", place.as_deref().unwrap_or_default())
    };
    let fewer = |most: u64| match most {
        0 | 1 => "no number of folds can work on so few; use more data".to_owned(),
        _ => format!("use at most {most} folds"),
    };
    Some(match flaw {
        SplitError::MoreFoldsThanRows { folds } => (
            format!("`{name}` asks for {folds} folds, but {}", has(rows, "row")),
            fewer(rows.saturating_sub(u64::from(division.split.runs_forward()))),
        ),
        SplitError::MoreFoldsThanMinority { folds, minority } => (
            format!("`{name}` stratifies {folds} folds, but {}, so some fold tests none", has(minority, "minority row")),
            fewer(minority),
        ),
        SplitError::TooFewToStratify => (
            format!("`{name}` has too little to stratify: {}", has(rows, "row")),
            "stratifying takes two minority rows, and two rows in each part".to_owned(),
        ),
        SplitError::NoTrainingRows { taken } => (
            format!("`{name}` leaves no rows to train on: its settings take up {taken}, and {}", has(rows, "row")),
            "hold out fewer rows, or use fewer folds or a shorter window; if the gap is needed, so is more data".to_owned(),
        ),
        SplitError::Empty(part) => (
            format!("`{name}` leaves its {} part empty: {}", part.name(), has(rows, "row")),
            "use a shorter window or fewer folds".to_owned(),
        ),
    })
}
