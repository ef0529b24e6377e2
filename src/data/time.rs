//! Time columns: their order and frequency, periods that tables share, and unstated time order.

use rustc_hash::FxHashMap;

use super::cell::combine_hashes;
use super::column::{ColumnId, ValueType};
use super::entities::get_upper_quartile;
use super::names::NameHint;
use super::statistics::{Variable, sort_indexes};
use super::table::TableId;
use super::{Dataset, Result, Scope};

/// A column is in stored order if this fraction of its changes go one way. Parallel series that are
/// stored one after another each restart once.
const MIN_MONOTONE_FRACTION: f64 = 0.9;
/// A number needs this many distinct values to be a clock and not a category.
const MIN_NUMERIC_TIME_COUNT: usize = 30;
const MIN_DATE_COUNT: usize = 10;

/// A column that appears to hold the time of each row.
#[derive(Clone, Debug)]
pub struct TimeColumn {
    pub column: ColumnId,
    /// The rows are stored in its order, ascending or descending.
    pub is_stored_in_order: bool,
    /// The significant lag-1 autocorrelation of the target, or 0.
    pub target_correlation: f64,
    /// The same for the features, at their upper quartile.
    pub feature_correlation: f64,
    /// Whether rows that are close in time are alike. If not, only the stored order is evidence.
    pub is_dependent: bool,
}

#[derive(Clone, Debug, Default)]
pub struct TimeSteps {
    /// The rows that are earlier than the previous row of their series.
    pub backward_rows: Vec<usize>,
    /// How many rows are later than it.
    pub forward_count: usize,
    /// The median seconds between successive distinct times of a series. `None` unless it is a date.
    pub median_seconds: Option<f64>,
    /// The fraction of the steps between successive rows that equal the median.
    pub regular_fraction: f64,
}

impl TimeSteps {
    /// The whole seconds between rows, if nine in ten steps have that length.
    pub fn get_frequency(&self) -> Option<i64> {
        let seconds =
            self.median_seconds.filter(|it| self.regular_fraction >= 0.9 && it.fract() == 0.0);
        seconds.map(|seconds| seconds as i64)
    }
}

#[derive(Clone, Debug)]
pub struct SharedPeriod {
    /// The scored rows that are not later than every training row.
    pub rows: Vec<usize>,
    /// From the last training row to the first scored row. `None` unless the column is a date.
    pub gap_seconds: Option<f64>,
}

impl Dataset {
    /// The rows of `table` whose cell in `column` is text, and so is neither a date nor a number.
    pub fn find_unparsed_times(&self, table: TableId, column: ColumnId) -> Result<Vec<usize>> {
        let cells = self.read_column(column)?;
        let is_text = |&row: &usize| !cells[row].is_missing() && cells[row].as_number().is_none();
        Ok(self.tables[table].rows.clone().filter(is_text).collect())
    }

    pub fn measure_time_steps(
        &self,
        table: TableId,
        column: ColumnId,
        series: &[ColumnId],
    ) -> Result<TimeSteps> {
        let times = self.read_column(column)?;
        let series = series.iter().map(|&id| self.read_column(id)).collect::<Result<Vec<_>>>()?;
        let (mut steps, mut keyed_times) = (TimeSteps::default(), Vec::new());
        let mut previous_times = FxHashMap::default();
        for row in self.tables[table].rows.clone() {
            let Some(time) = times[row].as_number() else { continue };
            let key =
                series.iter().fold(0, |hash, cells| combine_hashes(hash, cells[row].to_bits()));
            let previous = previous_times.insert(key, time).unwrap_or(time);
            steps.backward_rows.extend((time < previous).then_some(row));
            steps.forward_count += usize::from(time > previous);
            keyed_times.push((key, time));
        }
        keyed_times.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let successive = keyed_times.array_windows().filter(|[a, b]| a.0 == b.0);
        let mut differences: Vec<_> = successive.map(|[a, b]| b.1 - a.1).collect();
        let step_count = differences.len();
        differences.retain(|&step| step > 0.0);
        if self.columns[column].value_type == ValueType::Date && !differences.is_empty() {
            let middle = (differences.len() - 1) / 2;
            let median = *differences.select_nth_unstable_by(middle, f64::total_cmp).1;
            let regular_count = differences.iter().filter(|&&step| step == median).count();
            steps.median_seconds = Some(median);
            steps.regular_fraction = regular_count as f64 / step_count as f64;
        }
        Ok(steps)
    }

    pub fn find_shared_period(
        &self,
        column: ColumnId,
        [trained, scored]: [&[TableId]; 2],
    ) -> Result<SharedPeriod> {
        let cells = self.read_column(column)?;
        let get_time = |row: usize| cells[row].as_number();
        let end = self.list_rows(trained).filter_map(get_time).reduce(f64::max);
        let start = self.list_rows(scored).filter_map(get_time).reduce(f64::min);
        let is_early = |&row: &usize| get_time(row).zip(end).is_some_and(|(time, end)| time <= end);
        let is_date = self.columns[column].value_type == ValueType::Date;
        Ok(SharedPeriod {
            rows: self.list_rows(scored).filter(is_early).collect(),
            gap_seconds: start.zip(end).filter(|_| is_date).map(|(start, end)| start - end),
        })
    }

    /// The date columns of `table` that may be the time of a row.
    pub fn list_date_columns(&self, table: TableId) -> Vec<ColumnId> {
        let ids = self.list_columns(table).map(|(id, _)| id);
        ids.filter(|&id| {
            self.columns[id].value_type == ValueType::Date && self.is_time_candidate(id)
        })
        .collect()
    }

    fn is_time_candidate(&self, id: ColumnId) -> bool {
        let column = &self.columns[id];
        // `year` is coarse, but beside `month` it is part of a date.
        let is_date_part = || {
            column.distinct_count > 1
                && self.columns.iter().filter(|other| other.hint == NameHint::Time).count() > 1
        };
        match (column.value_type, column.hint) {
            (ValueType::Text, _) | (_, NameHint::StaticDate) => false,
            (ValueType::Date, _) => column.distinct_count >= MIN_DATE_COUNT,
            (_, NameHint::Time) => {
                column.distinct_count >= MIN_NUMERIC_TIME_COUNT || is_date_part()
            }
            _ => false,
        }
    }

    /// The column with the best evidence of being the time of a row.
    pub fn infer_time_column(&self, scope: &Scope) -> Result<Option<TimeColumn>> {
        self.time_columns.get_or_compute(scope, || {
            let rows = self.list_sample_rows(&scope.tables);
            let candidates = (0..self.columns.len()).rev().filter(|&id| {
                Some(id) != scope.target
                    && !self.columns[id].is_derived()
                    && self.is_time_candidate(id)
                    && self.has_column(&scope.tables, id)
            });
            Ok(candidates.filter_map(|id| self.test_time_column(scope, id, &rows)).max_by_key(
                |it| {
                    let is_date = self.columns[it.column].value_type == ValueType::Date;
                    (it.is_dependent, is_date, it.is_stored_in_order)
                },
            ))
        })
    }

    /// Whether successive stored rows are successive in time, and alike.
    pub fn is_stored_as_time_series(&self, scope: &Scope) -> Result<bool> {
        Ok(self
            .infer_time_column(scope)?
            .is_some_and(|it| it.is_stored_in_order && it.is_dependent))
    }

    fn test_time_column(&self, scope: &Scope, id: ColumnId, rows: &[usize]) -> Option<TimeColumn> {
        let cells = self.select_sample_rows(id, rows);
        let times: Vec<_> = cells.iter().filter_map(|cell| cell.as_number()).collect();
        // A date that few rows have is that of an event, such as a cancellation.
        if times.len() * 10 < cells.len() * 9 {
            return None;
        }
        let rise_count = times.array_windows().filter(|[a, b]| a < b).count() as f64;
        let fall_count = times.array_windows().filter(|[a, b]| a > b).count() as f64;
        let is_stored_in_order = rise_count.max(fall_count)
            >= MIN_MONOTONE_FRACTION * (rise_count + fall_count).max(1.0);
        let is_date = self.columns[id].value_type == ValueType::Date;
        if !is_stored_in_order && !is_date {
            return None;
        }
        let mut time_order: Vec<_> = sort_indexes(&cells).into_iter().map(|it| rows[it]).collect();
        if !is_stored_in_order {
            // Ties must not keep the stored order, which may be that of the target.
            let sample = &self.columns[id].sample;
            for ties in time_order.chunk_by_mut(|&a, &b| sample[a] == sample[b]) {
                ties.sort_unstable_by_key(|&row| combine_hashes(0, row as u64));
            }
        }
        let correlate = |variable: &Variable| {
            let orders = [Some(&time_order[..]), is_stored_in_order.then_some(rows)];
            let values =
                orders.into_iter().flatten().map(|it| variable.correlate_successive_rows(it));
            values.map(|it| it.get_significant_value()).fold(0.0, f64::max)
        };
        let target_correlation =
            scope.target.map_or(0.0, |it| correlate(&self.columns[it].to_variable()));
        let features = self.list_tested_features(scope, id);
        let feature_correlation = get_upper_quartile(features.iter().map(correlate).collect());
        // A sorted date needs the least further evidence.
        let is_dependent = match is_stored_in_order && is_date {
            true => target_correlation >= 0.1 || feature_correlation >= 0.3,
            false => target_correlation >= 0.3,
        };
        (is_dependent || (is_stored_in_order && is_date)).then_some(TimeColumn {
            column: id,
            is_stored_in_order,
            target_correlation,
            feature_correlation,
            is_dependent,
        })
    }
}
