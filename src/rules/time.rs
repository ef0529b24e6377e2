//! Splits that let a model learn from the time that it is scored on, or from later.

use std::cmp::Ordering;

use super::FixParameter;
use super::advice::is_spec;
use super::registry::{
    BUFFER_TOO_SHORT, CROSS_SERIES_FUTURE, EMBARGO_TOO_SHORT, GAP_TOO_SHORT, SHUFFLE_ON_TEMPORAL,
    TRAIN_ON_FUTURE,
};
use super::reporter::{FindingMessage, Reporter, format_length};
use crate::flow::{Evaluation, Flow, SplitBoundary, Timing};
use crate::graph::{Graph, Length, Method, NodeId, Op, Source};
use crate::text::SourceError;

pub fn check(flow: &mut Flow<'_>, out: &mut Reporter<'_>) {
    let graph = flow.graph;
    for (evaluation, boundary, split) in flow.splits() {
        let temporal = evaluation.model.temporal || evaluation.facts.time.get().is_some();
        check_cross_series(graph, evaluation, boundary, split, out);
        match boundary.timing {
            Timing::Shuffled if temporal => {
                let what =
                    "shuffles rows that are ordered in time, so the model trains on the future";
                out.report(SHUFFLE_ON_TEMPORAL, split, || {
                    out_of_order(graph, evaluation, boundary, split, what)
                })
                .add_affected_score(evaluation);
            }
            Timing::Backward if temporal => {
                let what = "may train on later rows than it scores";
                out.report(TRAIN_ON_FUTURE, split, || {
                    out_of_order(graph, evaluation, boundary, split, what)
                })
                .add_affected_score(evaluation);
            }
            Timing::Forward { gap: Some(gap) } => check_gap(graph, evaluation, split, gap, out),
            Timing::Purged { gap, embargo } => {
                check_gap(graph, evaluation, split, gap, out);
                check_embargo(graph, evaluation, split, embargo, out);
            }
            _ => {}
        }
    }
}

/// `leave-last-out` orders rows within each series, but the series end at different times.
fn check_cross_series(
    graph: &Graph,
    evaluation: &Evaluation<'_>,
    boundary: &SplitBoundary<'_>,
    split: NodeId,
    out: &mut Reporter<'_>,
) {
    let series = &evaluation.facts.series;
    if series.is_empty()
        || !matches!(boundary.timing, Timing::Forward { .. })
        || boundary.settings.is_none_or(|settings| settings.method != Method::LeaveLastOut)
    {
        return;
    }
    let build_message = || {
        let (name, series) = (&graph.step_of(split).name, crate::suggest::listed(series, "and"));
        FindingMessage::new(
            format!(
                "`{name}` trains on rows of other series that are later than a series' test rows"
            ),
            format!("holds out the last rows of each {series}, at different times"),
            "split all series at one point in time, with `split: temporal`",
        )
        .label_score(evaluation)
    };
    out.report(CROSS_SERIES_FUTURE, split, build_message).add_affected_score(evaluation);
}

fn out_of_order(
    graph: &Graph,
    evaluation: &Evaluation<'_>,
    boundary: &SplitBoundary<'_>,
    split: NodeId,
    what: &str,
) -> FindingMessage {
    let (label, help) = if matches!(graph.node(split).op, Op::Given(_)) {
        (
            "doesn't say that the test rows come last",
            "if the supplier split by date, state `ordered: true`; otherwise join the tables and split them by time",
        )
    } else if boundary.in_folds {
        (
            "folds train on rows from after their test rows",
            if is_spec(graph) {
                "use folds that only run forward, with `split: expanding-window`"
            } else {
                "use folds that only run forward, such as `TimeSeriesSplit`"
            },
        )
    } else {
        let help = match boundary.settings {
            _ if is_spec(graph) => "hold out the latest rows, with `split: temporal`",
            Some(settings) if settings.method == Method::Random && settings.shuffle.is_some() => {
                "hold out the latest rows, with `shuffle=False` and no `stratify`, or with a slice"
            }
            _ => "sort the rows by time and hold out the last ones with a slice, without shuffling",
        };
        ("puts later rows in the training part", help)
    };
    let evidence = match evaluation.facts.time.get() {
        Some(column) if evaluation.facts.time.is_stated() => {
            format!("the rows are ordered by `{column}`")
        }
        Some(evidence) => format!("{evidence} shows that the rows are a time series"),
        None => "shifted or rolling columns show that the rows are a time series".to_owned(),
    };
    FindingMessage::new(
        format!("`{}` {what}", graph.step_of(split).name),
        label,
        format!("{evidence}: {help}"),
    )
    .label(
        evaluation.facts.time_evidence.filter(|_| !evaluation.facts.time.is_stated()),
        crate::diagnostic::Role::Via,
        "shows that the rows are ordered in time",
    )
    .label_score(evaluation)
}

/// With parallel series, a count of rows is no measure of time.
fn as_time(length: Length, facts: &Source) -> Length {
    if facts.series.is_empty() { length } else { Length::seconds(length.seconds) }
}

/// A needed length as the split should state it.
fn as_setting(needed: Length, has: Length, facts: &Source) -> Length {
    let as_duration = needed.in_seconds(facts.frequency).map(Length::seconds);
    let as_rows = needed.in_rows(facts.frequency).map(Length::rows);
    let prefers_duration =
        !facts.series.is_empty() || has.seconds != 0 || (has.rows == 0 && needed.seconds != 0);
    if prefers_duration { as_duration } else { as_rows }.unwrap_or(needed)
}

/// Whether `has` falls short. If that can't be told, it is a problem with the input.
fn is_short(
    graph: &Graph,
    split: NodeId,
    has: Length,
    needed: Length,
    facts: &Source,
    out: &mut Reporter<'_>,
) -> Option<bool> {
    let order = as_time(has, facts).compare(needed, facts.frequency);
    if order.is_none() {
        let step = graph.step_of(split);
        let message = format!(
            "`{}` leaves {has} and needs {needed}, but a duration can't be compared with a count of rows",
            step.name
        );
        out.problem(
            SourceError::at(step.span, message)
                .with_help("state the source's `frequency`, such as `frequency: 1d`"),
        );
    }
    order.map(Ordering::is_lt)
}

fn needs(setting: &str, needed: Length, has: Length, facts: &Source) -> String {
    let mut help = format!("needs {setting}: {needed}, has {has}");
    if as_time(has, facts) != has || (!facts.series.is_empty() && needed.rows != 0) {
        help +=
            "; with parallel series a count of rows is no length of time, so give it as a duration";
    }
    help
}

fn check_gap(
    graph: &Graph,
    evaluation: &Evaluation<'_>,
    split: NodeId,
    gap: Length,
    out: &mut Reporter<'_>,
) {
    let (facts, name) = (&*evaluation.facts, &graph.step_of(split).name);
    let horizon =
        evaluation.model.horizon.longer(facts.get_horizon().unwrap_or_default(), facts.frequency);
    // A next-row label overlaps no other row's label.
    let next_row = horizon.compare(Length::rows(1), facts.frequency) == Some(Ordering::Equal);
    let (horizon, latency) = (
        if next_row { Length::ZERO } else { horizon },
        evaluation.model.label_latency.longer(facts.latency.unwrap_or_default(), facts.frequency),
    );
    let buffer = facts.autocorrelation.unwrap_or_default();
    let enough = as_setting((horizon + latency).longer(buffer, facts.frequency), gap, facts);

    match is_short(graph, split, gap, horizon + latency, facts, out) {
        Some(true) => {
            let build_message = || {
                let is_zero = (horizon == Length::ZERO, latency == Length::ZERO);
                let needed = as_setting(horizon + latency, gap, facts);
                let (horizon, latency) = (format_length(horizon), format_length(latency));
                let cause = match is_zero {
                    (false, true) => format!("the label looks {horizon} ahead"),
                    (true, false) => format!("data arrives {latency} late"),
                    _ => format!("the label looks {horizon} ahead and arrives {latency} late"),
                };
                let message = format!(
                    "`{name}` trains on labels that aren't known yet when its test rows begin: {cause}"
                );
                FindingMessage::new(
                    message,
                    format!("leaves a gap of {}", format_length(gap)),
                    needs("gap", needed, gap, facts),
                )
                .label_score(evaluation)
            };
            out.report(GAP_TOO_SHORT, split, build_message)
                .add_affected_score(evaluation)
                .fix_parameter(Some(FixParameter::Gap(enough)));
        }
        Some(false) if is_short(graph, split, gap, buffer, facts, out) == Some(true) => {
            let build_message = || {
                let message = format!(
                    "`{name}` tests on near copies of its last training rows: rows are autocorrelated for {}",
                    format_length(buffer)
                );
                FindingMessage::new(
                    message,
                    format!("leaves a gap of {}", format_length(gap)),
                    needs("gap", enough, gap, facts),
                )
                .label_score(evaluation)
            };
            out.report(BUFFER_TOO_SHORT, split, build_message)
                .add_affected_score(evaluation)
                .fix_parameter(Some(FixParameter::Gap(enough)));
        }
        _ => {}
    }
}

fn check_embargo(
    graph: &Graph,
    evaluation: &Evaluation<'_>,
    split: NodeId,
    embargo: Option<Length>,
    out: &mut Reporter<'_>,
) {
    let (facts, has) = (&*evaluation.facts, embargo.unwrap_or_default());
    let needed = facts.autocorrelation.unwrap_or_default();
    if has != Length::ZERO && is_short(graph, split, has, needed, facts, out) != Some(true) {
        return;
    }
    // Where nothing says how long rows stay alike, the labels' own overlap is the least that does.
    let needed = facts
        .autocorrelation
        .unwrap_or(evaluation.model.horizon)
        .longer(Length::rows(1), facts.frequency);
    let needed = as_setting(
        facts.autocorrelation.filter(|length| *length != Length::ZERO).unwrap_or(needed),
        has,
        facts,
    );
    let build_message = || {
        let message = format!(
            "`{}` trains on the rows right after each test fold, which are correlated with it",
            graph.step_of(split).name
        );
        FindingMessage::new(
            message,
            format!("leaves an embargo of {}", format_length(has)),
            needs("embargo", needed, has, facts),
        )
        .label_score(evaluation)
    };
    out.report(EMBARGO_TOO_SHORT, split, build_message)
        .add_affected_score(evaluation)
        .fix_parameter(Some(FixParameter::Embargo(needed)));
}
