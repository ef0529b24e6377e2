//! Rules that compare a graph with the tables that its sources name, under `check --data`.
//!
//! They run after the other rules and add to their findings. A stated claim that the data
//! contradicts is an error. A fact that only statistics suggest gives at most a warning.

mod boundary;
mod copies;
mod entities;
pub mod evidence;
mod facts;
mod periods;
mod proxy;

use std::sync::Arc;

pub use copies::grade_copies;
pub use facts::list_stated_columns;

use rustc_hash::FxHashMap;

use super::Severity;
use super::reporter::Reporter;
use crate::data::{ColumnId, DataError, Dataset, TableId};
use crate::flow::{Fidelity, Flow, Model, SourceColumns};
use crate::graph::POSITIONAL_COLUMN_PREFIX;
use crate::text::{Name, SourceError};

/// The tables that were read for one graph.
#[derive(Debug, Default)]
pub struct Measurements {
    /// By [`crate::graph::Source::path`].
    pub tables: FxHashMap<Name, (Arc<Dataset>, TableId)>,
}

impl Measurements {
    /// The tables of `paths`, sorted, if all of them were read as parts of one dataset.
    fn find_tables(&self, paths: &[&str]) -> Option<(&Dataset, Vec<TableId>)> {
        let (dataset, _) = self.tables.get(*paths.first()?)?;
        let tables = paths.iter().map(|&path| {
            self.tables.get(path).filter(|it| Arc::ptr_eq(&it.0, dataset)).map(|it| it.1)
        });
        let mut tables: Vec<_> = tables.collect::<Option<_>>()?;
        tables.sort_unstable();
        tables.dedup();
        Some((dataset, tables))
    }
}

/// Resolves a column that code names, or selects by position.
fn resolve_column(dataset: &Dataset, tables: &[TableId], name: &str) -> Option<ColumnId> {
    let Some(position) = name.strip_prefix(POSITIONAL_COLUMN_PREFIX) else {
        return dataset.find_column(tables, name);
    };
    let (position, names) =
        (position.parse::<isize>().ok()?, dataset.tables[tables[0]].file.get_names());
    let index = if position < 0 { names.len() } else { 0 }.checked_add_signed(position)?;
    dataset.find_column(tables, names.get(index)?)
}

/// The one stored column that the label of `model` is computed from.
fn find_target(
    flow: &Flow<'_>,
    model: &Model,
    dataset: &Dataset,
    tables: &[TableId],
) -> Option<ColumnId> {
    let mut columns =
        flow.list_source_reads(model.label?).into_iter().map(|read| match read.columns {
            SourceColumns::Named(name) => resolve_column(dataset, tables, name),
            SourceColumns::Remaining(_) => None,
        });
    let first = columns.next()??;
    columns.all(|column| column == Some(first)).then_some(first)
}

/// Lowers `severity` if the pipeline may have removed what was measured.
fn limit_severity(severity: Severity, fidelity: Fidelity) -> Severity {
    severity.min(match fidelity {
        Fidelity::Direct => Severity::Error,
        Fidelity::Altered => Severity::Warning,
        Fidelity::Unknown => Severity::Note,
    })
}

fn run_checks(
    flow: &Flow<'_>,
    data: &Measurements,
    out: &mut Reporter<'_>,
) -> Result<(), DataError> {
    let boundaries = boundary::list_boundaries(flow, data);
    facts::check_sources(flow.graph, data, &boundaries, out)?;
    for boundary in &boundaries {
        copies::check_boundary(boundary, out)?;
        entities::check_boundary(boundary, out)?;
        periods::check_boundary(boundary, out)?;
    }
    proxy::check_models(flow, data, out)
}

pub(super) fn check(flow: &Flow<'_>, data: &Measurements, out: &mut Reporter<'_>) {
    if let Err(DataError { path, message }) = run_checks(flow, data, out) {
        out.problem(SourceError::whole_file(format!("`{}` {message}", path.display())));
    }
}
