//! `group-overlap`, from the entities that the tables contain.

use super::boundary::Boundary;
use super::evidence::{describe_entity, format_count, format_entity, format_rows};
use crate::data::{ColumnId, Partition, Result};
use crate::flow::Timing;
use crate::graph::Grouping;
use crate::rules::registry::GROUP_OVERLAP;
use crate::rules::reporter::{FindingMessage, Reporter};
use crate::rules::{Impact, Severity};

pub fn check_boundary(boundary: &Boundary<'_, '_>, out: &mut Reporter<'_>) -> Result<()> {
    let facts = &boundary.evaluation.facts;
    let groups = facts.group.get().filter(|_| facts.group.is_stated()).into_iter().flatten();
    if matches!(boundary.partition, Partition::Between { .. }) {
        for name in boundary.list_grouping_columns().iter().chain(groups) {
            let Some(column) = boundary.find_column(name) else { continue };
            if let Some(message) = describe_shared_entities(boundary, column, &format!("`{name}`"))?
            {
                boundary.report(GROUP_OVERLAP, Severity::Error, message, out);
            }
        }
    }
    let is_declared = facts.group.is_stated() || facts.declared_keys.contains("group");
    if is_declared || boundary.operations.is_aggregated {
        Ok(())
    } else {
        check_unstated_group(boundary, out)
    }
}

/// `None` if the two sides share no value of `column`.
fn describe_shared_entities(
    boundary: &Boundary<'_, '_>,
    column: ColumnId,
    entity: &str,
) -> Result<Option<FindingMessage>> {
    let (dataset, sides) = (boundary.dataset, boundary.partition.get_sides());
    let shared = dataset.find_shared_entities(column, sides)?;
    Ok((!shared.rows.is_empty()).then(|| {
        FindingMessage::new(
            format!(
                "`{}` has rows of one {entity} on both sides: {} of {} scored rows, with {} of its values",
                boundary.get_name(),
                format_count(shared.rows.len()),
                format_count(dataset.count_rows(sides[1])),
                format_count(shared.entity_count),
            ),
            format!("doesn't keep each {entity} whole"),
            format!("see {}; join the tables and split them by {entity}", format_rows(dataset, &shared.rows)),
        )
    }))
}

fn check_unstated_group(boundary: &Boundary<'_, '_>, out: &mut Reporter<'_>) -> Result<()> {
    let (dataset, is_between) =
        (boundary.dataset, matches!(boundary.partition, Partition::Between { .. }));
    // Entities that are followed through time are series, and may be on both sides.
    let is_forward =
        matches!(boundary.split.timing, Timing::Forward { .. } | Timing::Purged { .. });
    let ignores_groups = boundary.split.grouping.map_or(is_between, |it| *it == Grouping::None);
    if is_forward || !ignores_groups {
        return Ok(());
    }
    let Some(entity) = dataset.infer_entity(&boundary.scope)? else { return Ok(()) };
    let name = format_entity(dataset, &entity);
    let mut message = if is_between {
        if let Some(time) = dataset.infer_time_column(&boundary.scope)?
            && dataset
                .find_shared_period(time.column, boundary.partition.get_sides())?
                .rows
                .is_empty()
        {
            return Ok(());
        }
        let Some(message) = describe_shared_entities(boundary, entity.column, &name)? else {
            return Ok(());
        };
        message
    } else {
        FindingMessage::new(
            format!("`{}` puts rows of one {name} on both sides", boundary.get_name()),
            format!("doesn't keep each {name} whole"),
            format!("split by {name}"),
        )
    };
    message.help = format!(
        "{}, so it appears to name an entity; {}, or state `group: false` if the model will only meet known entities",
        describe_entity(dataset, &entity),
        message.help
    );
    message.impact = (!entity.is_dependent).then_some(Impact::Low);
    boundary.report(GROUP_OVERLAP, Severity::Warning, message, out);
    Ok(())
}
