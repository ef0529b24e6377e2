//! `shuffle-on-temporal`, `train-on-future` and `gap-too-short`, from the times in the tables.

use super::boundary::Boundary;
use super::evidence::{describe_time_column, format_count, format_rows};
use crate::data::{ColumnId, Partition, Result};
use crate::flow::Timing;
use crate::graph::Length;
use crate::rules::registry::{GAP_TOO_SHORT, SHUFFLE_ON_TEMPORAL, TRAIN_ON_FUTURE};
use crate::rules::reporter::{FindingMessage, Reporter};
use crate::rules::{Impact, Severity};

pub fn check_boundary(boundary: &Boundary<'_, '_>, out: &mut Reporter<'_>) -> Result<()> {
    let facts = &boundary.evaluation.facts;
    let is_between = matches!(boundary.partition, Partition::Between { .. });
    match facts.time.get().filter(|_| facts.time.is_stated()) {
        Some(name) => match boundary.find_column(name).filter(|_| is_between) {
            Some(column) => check_stated_time(boundary, column, out),
            None => Ok(()),
        },
        None if facts.time.get().is_none() && facts.declared_keys.contains("time") => Ok(()),
        None => check_unstated_time(boundary, out),
    }
}

fn describe_shared_period(
    boundary: &Boundary<'_, '_>,
    column: ColumnId,
    rows: &[usize],
) -> FindingMessage {
    let dataset = boundary.dataset;
    FindingMessage::new(
        format!(
            "`{}` trains on the period that it scores: in `{}`, {} of {} scored rows are no later than the last training row",
            boundary.get_name(),
            dataset.columns[column].name,
            format_count(rows.len()),
            format_count(dataset.count_rows(boundary.partition.get_sides()[1])),
        ),
        "its tables overlap in time",
        format!("see {}; join the tables and split them by time", format_rows(dataset, rows)),
    )
}

fn check_stated_time(
    boundary: &Boundary<'_, '_>,
    column: ColumnId,
    out: &mut Reporter<'_>,
) -> Result<()> {
    let period = boundary.dataset.find_shared_period(column, boundary.partition.get_sides())?;
    if !period.rows.is_empty() {
        let message = describe_shared_period(boundary, column, &period.rows);
        boundary.report(TRAIN_ON_FUTURE, Severity::Error, message, out);
    } else if let Timing::Forward { gap: Some(gap) } = boundary.split.timing
        && let Some(stated) = gap.in_seconds(boundary.evaluation.facts.frequency)
        && let Some(measured) = period.gap_seconds.filter(|&measured| measured < stated as f64)
    {
        let message = FindingMessage::new(
            format!(
                "`{}` states a gap of {gap}, but in `{}` its tables are {} apart",
                boundary.get_name(),
                boundary.dataset.columns[column].name,
                Length::seconds(measured as i64),
            ),
            "leaves a shorter gap than it states",
            "remove the last rows of the training table, or correct `gap`",
        );
        boundary.report(GAP_TOO_SHORT, Severity::Error, message, out);
    }
    Ok(())
}

fn check_unstated_time(boundary: &Boundary<'_, '_>, out: &mut Reporter<'_>) -> Result<()> {
    let (dataset, name) = (boundary.dataset, boundary.get_name());
    let Some(time) = dataset.infer_time_column(&boundary.scope)? else { return Ok(()) };
    let column = &dataset.columns[time.column].name;
    let (rule, mut message) = match (&boundary.partition, boundary.split.timing) {
        (Partition::Between { .. }, _) => {
            let period = dataset.find_shared_period(time.column, boundary.partition.get_sides())?;
            if period.rows.is_empty() {
                return Ok(());
            }
            (TRAIN_ON_FUTURE, describe_shared_period(boundary, time.column, &period.rows))
        }
        (_, timing @ (Timing::Shuffled | Timing::Backward)) => {
            let rule =
                if timing == Timing::Shuffled { SHUFFLE_ON_TEMPORAL } else { TRAIN_ON_FUTURE };
            let message = format!(
                "`{name}` trains on rows that are later in `{column}` than those it scores"
            );
            (
                rule,
                FindingMessage::new(
                    message,
                    "ignores the time of the rows",
                    "hold out the latest rows",
                ),
            )
        }
        (Partition::Within { tables, .. }, _) if boundary.relies_on_stored_order() => {
            let steps =
                dataset.measure_time_steps(tables[0], time.column, &boundary.scope.series)?;
            // A few steps back are the starts of parallel series.
            if steps.backward_rows.len() * 3 < steps.forward_count {
                return Ok(());
            }
            let message =
                format!("`{name}` holds out the last rows, which are not the latest in `{column}`");
            (
                TRAIN_ON_FUTURE,
                FindingMessage::new(
                    message,
                    "relies on the stored order",
                    format!("sort by `{column}` first"),
                ),
            )
        }
        _ => return Ok(()),
    };
    message.help = format!(
        "{}, so the rows appear to be a time series; {}, or state `time: false` if the model will not predict later rows",
        describe_time_column(dataset, &time),
        message.help
    );
    message.impact = (!time.is_dependent).then_some(Impact::Low);
    boundary.report(rule, Severity::Warning, message, out);
    Ok(())
}
