//! Splits that ignore how rows belong together: entities, copies, a rare class.

use super::Role;
use super::advice::{format_input, is_spec};
use super::registry::{DUPLICATE_ROWS, GROUP_OVERLAP, UNDECLARED_SPLIT, UNSTRATIFIED_SPLIT};
use super::reporter::{FindingMessage, Reporter};
use crate::flow::{EvaluationKind, Flow, Timing};
use crate::graph::{Fact, Grouping, Method, Op};
use crate::text::Name;

pub fn check(flow: &mut Flow<'_>, out: &mut Reporter<'_>) {
    group_overlap(flow, out);
    duplicate_rows(flow, out);
    unstratified(flow, out);
    undeclared(flow, out);
}

fn quoted(columns: &[Name]) -> String {
    columns.iter().map(|column| format!("`{column}`")).collect::<Vec<_>>().join(" and ")
}

fn group_overlap(flow: &mut Flow<'_>, out: &mut Reporter<'_>) {
    let graph = flow.graph;
    for (evaluation, boundary, split) in flow.splits() {
        let groups = match &evaluation.facts.group {
            Fact::Stated(groups) => groups,
            // Entities that code follows through time are series, and those may recur.
            Fact::Implied(groups) | Fact::Guessed(groups)
                if !evaluation.model.temporal
                    && !matches!(boundary.timing, Timing::Forward { .. }) =>
            {
                groups
            }
            _ => continue,
        };
        let facts = &evaluation.facts;
        let is_per_series = boundary.settings.is_some_and(|it| it.method == Method::LeaveLastOut);
        // `leave-last-out` divides every series, and thus every entity that contains a series.
        let contains_series = |group: &Name| {
            facts.series.iter().any(|it| facts.nested_in.is_within(it, std::slice::from_ref(group)))
        };
        let is_divided = |group: &&Name| match boundary.grouping {
            _ if is_per_series && contains_series(group) => true,
            None | Some(Grouping::Source) => false,
            Some(Grouping::Columns(kept)) => !facts.nested_in.is_within(group, kept),
            Some(Grouping::None) => true,
        };
        if !groups.iter().any(|group| is_divided(&group)) {
            continue;
        }
        let build_message = || {
            let entity = quoted(&groups.iter().filter(is_divided).cloned().collect::<Vec<_>>());
            let help = if matches!(graph.node(split).op, Op::Given(_)) {
                format!(
                    "if the supplier kept each {entity} in one table, state that with `group`; otherwise join the tables and split them by group"
                )
            } else if is_spec(graph) {
                format!(
                    "split by {entity}, with `split: {}`",
                    if boundary.in_folds { "group-kfold" } else { "group" }
                )
            } else {
                let splitter = if boundary.in_folds { "GroupKFold" } else { "GroupShuffleSplit" };
                format!("split with `{splitter}`, and pass the {entity} column as `groups`")
            };
            let message = format!(
                "`{}` puts rows of one {entity} in both the training and the test set",
                graph.step_of(split).name
            );
            FindingMessage::new(message, format!("does not group by {entity}"), help)
                .label(
                    facts.group_evidence.filter(|_| !facts.group.is_stated()),
                    Role::Via,
                    format!("shows that each {entity} has several rows"),
                )
                .label_score(evaluation)
        };
        out.report(GROUP_OVERLAP, split, build_message).add_affected_score(evaluation);
    }
}

fn duplicate_rows(flow: &mut Flow<'_>, out: &mut Reporter<'_>) {
    let graph = flow.graph;
    for (evaluation, boundary, split) in flow.splits() {
        // Copies share their entity and their time, so a split by either keeps them together.
        let by_time = evaluation.model.temporal
            && matches!(boundary.timing, Timing::Forward { .. } | Timing::Purged { .. });
        if boundary.duplicates && boundary.grouping == Some(&Grouping::None) && !by_time {
            let build_message = || {
                let input = format_input(graph, split);
                let message = format!(
                    "`{}` puts duplicate rows in both the training and the test set",
                    graph.step_of(split).name
                );
                let help = format!(
                    "remove the copies from {input} before the split, with `drop_duplicates`"
                );
                FindingMessage::new(message, format!("splits {input}, whose rows repeat"), help)
                    .label_score(evaluation)
            };
            out.report(DUPLICATE_ROWS, split, build_message).add_affected_score(evaluation);
        }
    }
}

fn unstratified(flow: &mut Flow<'_>, out: &mut Reporter<'_>) {
    let graph = flow.graph;
    for (evaluation, boundary, split) in flow.splits() {
        let blind = boundary.settings.is_some_and(|split| {
            matches!(split.method, Method::Random | Method::Kfold) && !split.stratify
        });
        if blind && evaluation.facts.is_imbalanced() && !evaluation.model.temporal {
            let build_message = || {
                let percent = (evaluation.facts.minority.unwrap_or_default() * 1e6).round() / 1e4;
                let message = format!(
                    "`{}` may leave a part with few or none of the {percent}% of rows in the rare class",
                    graph.step_of(split).name
                );
                let help = if boundary.in_folds {
                    "use StratifiedKFold"
                } else {
                    if is_spec(graph) {
                        "set `stratify: true`"
                    } else {
                        "pass the labels as `stratify`"
                    }
                };
                FindingMessage::new(message, "ignores the classes", help).label(
                    Some(evaluation.node),
                    Role::Score,
                    "so this score has high variance",
                )
            };
            out.report(UNSTRATIFIED_SPLIT, split, build_message).add_affected_score(evaluation);
        }
    }
}

fn undeclared(flow: &mut Flow<'_>, out: &mut Reporter<'_>) {
    let graph = flow.graph;
    for evaluation in
        flow.evaluations.iter().filter(|evaluation| evaluation.kind == EvaluationKind::Score)
    {
        let (timed, grouped) =
            (evaluation.facts.time.is_stated(), evaluation.facts.group.is_stated());
        if (timed || grouped)
            && evaluation.boundaries.iter().any(|boundary| boundary.node.is_none())
        {
            let build_message = || {
                let (doubt, keys) = match (timed, grouped) {
                    (true, true) => {
                        ("come later and are of other entities", "`ordered: true` and `group`")
                    }
                    (true, false) => ("come later", "`ordered: true`"),
                    (false, _) => ("are of other entities", "`group`"),
                };
                let message = format!(
                    "`{}` tests on another source, and nothing says that its rows {doubt}",
                    graph.step_of(evaluation.node).name
                );
                let help = format!(
                    "relate the two with `split: given`, and state what the supplier guarantees: {keys}"
                );
                FindingMessage::new(message, "is tested on one source", help).label(
                    Some(evaluation.model.node),
                    Role::Split,
                    "is trained on a different source",
                )
            };
            out.report(UNDECLARED_SPLIT, evaluation.node, build_message)
                .add_affected_score(evaluation);
        }
    }
}
