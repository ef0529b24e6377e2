//! `duplicate-rows`, from the copies that the tables contain.

use super::boundary::Boundary;
use super::evidence::{describe_copies, describe_copy_examples};
use crate::data::{Copies, CopyKind, Partition, Result};
use crate::flow::Timing;
use crate::graph::Grouping;
use crate::rules::registry::DUPLICATE_ROWS;
use crate::rules::reporter::{FindingMessage, Reporter};
use crate::rules::{Impact, Severity};

/// A score is inflated in proportion to the copied fraction of its rows. Real tables often have a
/// few repeats, so within one table less than `MINOR_FRACTION` is only a note.
const MINOR_FRACTION: f64 = 0.01;
const MAJOR_FRACTION: f64 = 0.05;

fn get_fraction(copies: &Copies) -> f64 {
    copies.significant_count as f64 / copies.scored_row_count as f64
}

pub fn grade_copies(copies: &Copies, partition: &Partition) -> Severity {
    let severity = match partition {
        Partition::Between { .. }
            if copies.kind == CopyKind::Near && copies.significant_count < 3 =>
        {
            Severity::Note
        }
        Partition::Between { .. } => Severity::Error,
        _ if get_fraction(copies) >= MAJOR_FRACTION => Severity::Error,
        _ if get_fraction(copies) >= MINOR_FRACTION || copies.repeats_key => Severity::Warning,
        _ => Severity::Note,
    };
    // Where chance explains many of the matches, the rest may be an error of that estimate.
    let is_mixed = matches!(partition, Partition::Within { .. })
        && copies.significant_count * 3 < copies.count * 2;
    match (is_mixed, copies.kind, severity) {
        (true, CopyKind::Verbatim | CopyKind::Content, Severity::Error) => Severity::Warning,
        (true, ..) => Severity::Note,
        (false, CopyKind::Near, _) => severity.min(Severity::Warning),
        (false, ..) => severity,
    }
}

/// The partition to search, or `None` if the split keeps copies together.
fn choose_partition(boundary: &Boundary<'_, '_>) -> Option<Partition> {
    let Partition::Within { tables, .. } = &boundary.partition else {
        return Some(boundary.partition.clone());
    };
    let is_by_time = boundary.evaluation.model.temporal
        && matches!(boundary.split.timing, Timing::Forward { .. } | Timing::Purged { .. });
    let group = match boundary.split.grouping {
        _ if is_by_time => return None,
        Some(Grouping::None) => None,
        _ => Some(boundary.find_column(boundary.list_grouping_columns().first()?)?),
    };
    Some(Partition::Within { tables: tables.clone(), group })
}

pub fn check_boundary(boundary: &Boundary<'_, '_>, out: &mut Reporter<'_>) -> Result<()> {
    let Some(partition) = choose_partition(boundary).filter(|_| !boundary.operations.is_aggregated)
    else {
        return Ok(());
    };
    let is_within = matches!(partition, Partition::Within { .. });
    let mut found = boundary.dataset.find_copies(&partition)?;
    found.retain(|it| {
        !(is_within && boundary.operations.is_deduplicated) || it.kind == CopyKind::Near
    });
    let rank = |it: &&Copies| (grade_copies(it, &partition), it.significant_count);
    let Some(copies) = found.iter().max_by_key(rank) else { return Ok(()) };

    let (rows, originals) =
        if is_within { ("rows", "an earlier row") } else { ("scored rows", "a training row") };
    let repair = match (is_within, copies.kind) {
        (false, _) => "remove the copies from the training table",
        (true, CopyKind::Near) => "remove the near copies, or give them a shared `group`",
        (true, CopyKind::Content) => "call `drop_duplicates` on the other columns before the split",
        (true, CopyKind::Verbatim) => "call `drop_duplicates` before the split",
    };
    let (name, dataset) = (boundary.get_name(), boundary.dataset);
    let mut message = FindingMessage::new(
        format!(
            "`{name}` has copies of one row on both sides: {}",
            describe_copies(dataset, copies, rows, originals)
        ),
        "separates rows from their copies",
        format!("{}; {repair}", describe_copy_examples(dataset, copies)),
    );
    message.impact = (get_fraction(copies) < MINOR_FRACTION).then_some(Impact::Low);
    boundary.report(DUPLICATE_ROWS, grade_copies(copies, &partition), message, out);
    Ok(())
}
