//! `fact-mismatch`: a stated fact that the table contradicts.

use super::Measurements;
use super::boundary::Boundary;
use super::evidence::{format_count, format_rows, format_table};
use crate::data::{ColumnId, Dataset, Result, TableId};
use crate::graph::{Fact, Graph, Grouping, Length, Op, Source};
use crate::rules::Severity;
use crate::rules::registry::FACT_MISMATCH;
use crate::rules::reporter::{FindingMessage, Reporter};
use crate::suggest::hint;
use crate::text::Name;

/// `minority` and `frequency` may be off by this fraction: they are rounded, and months vary.
const RELATIVE_TOLERANCE: f64 = 0.1;
/// A `rows` that is off by at most this fraction is only a warning.
const ROW_COUNT_TOLERANCE: f64 = 0.01;

struct Mismatch {
    severity: Severity,
    message: String,
    help: String,
}

impl Mismatch {
    fn new(message: String, help: impl Into<String>) -> Self {
        Self { severity: Severity::Error, message, help: help.into() }
    }
}

/// Each column that a fact of `source` names, with the fact's key.
pub fn list_stated_columns(source: &Source) -> Vec<(&'static str, &Name)> {
    let time = source.time.get().filter(|_| source.time.is_stated());
    let groups = source.group.get().filter(|_| source.group.is_stated()).into_iter().flatten();
    let nested = source.nested_in.pairs().flat_map(|(inner, outer)| [inner, outer]);
    (source.target.iter().map(|name| ("target", name)))
        .chain(time.map(|name| ("time", name)))
        .chain(groups.map(|name| ("group", name)))
        .chain(source.series.iter().map(|name| ("series", name)))
        .chain(nested.map(|name| ("nested_in", name)))
        .chain(source.column_latencies.keys().map(|name| ("latency", name)))
        .chain(source.after_outcome.iter().map(|name| ("after_outcome", name)))
        .chain(source.known_ahead.iter().map(|name| ("known_ahead", name)))
        .collect()
}

/// One source with its table.
struct SourceCheck<'a> {
    source: &'a Source,
    dataset: &'a Dataset,
    table: TableId,
    mismatches: Vec<Mismatch>,
}

impl SourceCheck<'_> {
    fn find_column(&self, name: &str) -> Option<ColumnId> {
        self.dataset.find_column(&[self.table], name)
    }

    fn format_table(&self) -> String {
        format_table(self.dataset, self.table)
    }

    fn report_absent_column(&mut self, key: &str, name: &str) {
        let names: Vec<_> = self.dataset.list_columns(self.table).map(|(_, name)| name).collect();
        let message =
            format!("`{key}` names `{name}`, but {} has no such column", self.format_table());
        self.mismatches.push(Mismatch::new(message, hint(name, &names)));
    }

    fn check_row_count(&mut self) {
        let measured = self.dataset.count_rows(&[self.table]);
        let Some(stated) = self.source.rows.filter(|&stated| stated != measured as u64) else {
            return;
        };
        let is_close =
            stated.abs_diff(measured as u64) as f64 <= ROW_COUNT_TOLERANCE * measured as f64;
        self.mismatches.push(Mismatch {
            severity: if is_close { Severity::Warning } else { Severity::Error },
            message: format!(
                "`rows` is {stated}, but {} has {}",
                self.format_table(),
                format_count(measured)
            ),
            help: format!("state `rows: {measured}`"),
        });
    }

    fn check_minority(&mut self) -> Result<()> {
        let target =
            self.source.target.as_ref().and_then(|name| Some((name, self.find_column(name)?)));
        let Some((stated, (name, column))) = self.source.minority.zip(target) else {
            return Ok(());
        };
        let sizes = self.dataset.count_classes(self.table, column)?;
        let [smallest, _, ..] = sizes[..] else {
            let message =
                format!("`minority` is {stated}, but `{name}` does not have two or more classes");
            self.mismatches.push(Mismatch::new(message, "remove `minority`"));
            return Ok(());
        };
        let total: usize = sizes.iter().sum();
        let measured = smallest as f64 / total as f64;
        let is_rounded_percentage = stated >= 0.01 && (stated - measured).abs() <= 0.005;
        if (stated - measured).abs() > RELATIVE_TOLERANCE * measured && !is_rounded_percentage {
            let (smallest, total) = (format_count(smallest), format_count(total));
            self.mismatches.push(Mismatch::new(
                format!("`minority` is {stated}, but the rarest class of `{name}` has {smallest} of {total} rows"),
                format!("state `minority: {}`", super::evidence::round_fraction(measured)),
            ));
        }
        Ok(())
    }

    fn check_nesting(&mut self) -> Result<()> {
        for (inner, outer) in self.source.nested_in.pairs() {
            let Some(columns) = self.find_column(inner).zip(self.find_column(outer)) else {
                continue;
            };
            let rows = self.dataset.find_unnested_rows(self.table, columns)?;
            if !rows.is_empty() {
                let count = format_count(rows.len());
                self.mismatches.push(Mismatch::new(
                    format!("`{inner}` is not nested in `{outer}`: {count} rows have another `{outer}` than the first row of their `{inner}`"),
                    format!("see {}; remove `nested_in` and split by `{inner}`", format_rows(self.dataset, &rows)),
                ));
            }
        }
        Ok(())
    }

    /// `ordering_split` is the name of a split that takes the stored order for that of time.
    fn check_time(&mut self, ordering_split: Option<&str>) -> Result<()> {
        let columns = match &self.source.time {
            Fact::Stated(name) => self.find_column(name).into_iter().collect(),
            time if *time == Fact::ordered() => self.dataset.list_date_columns(self.table),
            _ => Vec::new(),
        };
        let is_stated = self.source.time.is_stated();
        if is_stated && ordering_split.is_none() && self.source.frequency.is_none() {
            return Ok(());
        }
        let series: Vec<_> =
            self.source.series.iter().filter_map(|name| self.find_column(name)).collect();
        let measured = columns
            .iter()
            .map(|&id| Ok((id, self.dataset.measure_time_steps(self.table, id, &series)?)));
        let measured: Vec<_> = measured.collect::<Result<_>>()?;
        let Some((column, steps)) = measured.iter().min_by_key(|(_, it)| it.backward_rows.len())
        else {
            return Ok(());
        };
        let name = &self.dataset.columns[*column].name;
        if !steps.backward_rows.is_empty() && (ordering_split.is_some() || !is_stated) {
            let claim = match ordering_split.filter(|_| is_stated) {
                Some(split) => format!("`{split}` needs rows in the order of `{name}`"),
                None => format!(
                    "`ordered` says that the rows are in the order of time, presumably `{name}`"
                ),
            };
            self.mismatches.push(Mismatch {
                severity: if is_stated { Severity::Error } else { Severity::Warning },
                message: format!("{claim}, but the time steps back in {} rows", format_count(steps.backward_rows.len())),
                help: format!(
                    "see {}; sort the table by `{name}`, or state `series` if it holds parallel series",
                    format_rows(self.dataset, &steps.backward_rows)
                ),
            });
        }
        if let Some((stated, median)) = self.source.frequency.zip(steps.median_seconds)
            && (stated as f64 - median).abs() > RELATIVE_TOLERANCE * median
        {
            let (stated, median) = (Length::seconds(stated), Length::seconds(median.ceil() as i64));
            self.mismatches.push(Mismatch::new(
                format!("`frequency` is {stated}, but the median step of `{name}` is {median}"),
                format!("state `frequency: {median}`"),
            ));
        }
        Ok(())
    }
}

/// Whether the pipeline computes the column `name`, or a joined table may supply it.
fn may_be_added(graph: &Graph, data: &Measurements, dataset: &Dataset, name: &str) -> bool {
    let is_assigned = graph.nodes().any(|(_, node)| match &node.op {
        Op::Derive { column, .. } | Op::Assign { column: Some(column), .. } => column == name,
        _ => false,
    });
    // A pattern in the configuration states its facts for every file that a script reads.
    let is_script = !graph.shows_every_selection;
    let is_in_other_table = data.tables.values().any(|(other, table)| {
        (is_script || !std::ptr::eq(&**other, dataset))
            && other.find_column(&[*table], name).is_some()
    });
    let has_join = || graph.nodes().any(|(_, node)| matches!(node.op, Op::Join(_)));
    is_assigned || (is_in_other_table && (is_script || has_join()))
}

pub fn check_sources(
    graph: &Graph,
    data: &Measurements,
    boundaries: &[Boundary<'_, '_>],
    out: &mut Reporter<'_>,
) -> Result<()> {
    for (node, _) in graph.nodes() {
        let Some(source) = graph.source(node) else { continue };
        let Some((dataset, table)) = data.tables.get(&source.path) else { continue };
        let mut check = SourceCheck { source, dataset, table: *table, mismatches: Vec::new() };
        let mut own_boundaries = (boundaries.iter())
            .filter(|it| std::ptr::eq(it.dataset, &**dataset) && it.scope.tables.contains(table));
        let mut columns = list_stated_columns(source);
        for boundary in own_boundaries.clone().filter(|it| it.split.whole.is_none()) {
            if let Some(Grouping::Columns(names)) = boundary.split.grouping {
                columns.extend(names.iter().map(|name| ("group", name)));
            }
        }
        let mut visited = rustc_hash::FxHashSet::default();
        for (key, name) in columns.into_iter().filter(|(_, name)| visited.insert(*name)) {
            let file = &dataset.tables[*table].file;
            let is_absent = check.find_column(name).is_none()
                && !file.get_nested_names().iter().any(|it| it == name);
            if is_absent && file.has_header() && !may_be_added(graph, data, dataset, name) {
                check.report_absent_column(key, name);
            }
        }
        check.check_row_count();
        check.check_minority()?;
        check.check_nesting()?;
        check.check_time(
            own_boundaries.find(|it| it.relies_on_stored_order()).map(Boundary::get_name),
        )?;

        let mismatches = check.mismatches;
        let Some(severity) = mismatches.iter().map(|mismatch| mismatch.severity).max() else {
            continue;
        };
        let (messages, helps): (Vec<_>, Vec<_>) =
            mismatches.into_iter().map(|it| (it.message, it.help)).unzip();
        out.report(FACT_MISMATCH, node, || FindingMessage {
            severity: Some(severity),
            ..FindingMessage::new(
                messages.join("; "),
                "the table contradicts this source",
                helps.join("; "),
            )
        });
    }
    Ok(())
}
