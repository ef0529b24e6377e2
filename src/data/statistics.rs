//! Rank statistics and measures of dependence between rows.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::cell::Cell;

/// A statistic is significant at this many standard errors. The one-sided p-value is 3e-5, which
/// allows for testing hundreds of columns.
const MIN_Z_SCORE: f64 = 4.0;
/// A numeric column with more distinct values is a quantity, not a set of classes.
pub const MAX_NUMERIC_CLASS_COUNT: usize = 20;

pub fn count_values<T: Eq + Hash>(values: impl IntoIterator<Item = T>) -> FxHashMap<T, usize> {
    let mut counts = FxHashMap::default();
    values.into_iter().for_each(|value| *counts.entry(value).or_default() += 1);
    counts
}

/// At most `limit` of `items`, evenly spaced.
pub fn select_evenly<T: Copy>(items: &[T], limit: usize) -> Vec<T> {
    let count = items.len().min(limit);
    (0..count).map(|index| items[index * items.len() / count]).collect()
}

/// The indexes of the cells that are not missing, sorted by number. Equal cells are adjacent and
/// keep their order.
pub fn sort_indexes(cells: &[Cell]) -> Vec<usize> {
    let get_sort_key = |cell: Cell| {
        let bits = cell.to_bits();
        if bits >> 63 == 1 { !bits } else { bits | 1 << 63 }
    };
    let present = cells.iter().enumerate().filter(|(_, cell)| !cell.is_missing());
    let mut keyed: Vec<_> = present.map(|(index, &cell)| (get_sort_key(cell), index)).collect();
    keyed.sort_unstable();
    keyed.into_iter().map(|(_, index)| index).collect()
}

/// A column as a statistical variable, with one entry per row.
pub enum Variable {
    /// Class indexes in order of first occurrence. A missing value is a class.
    Classes(Vec<usize>),
    /// Mid-ranks scaled to (-0.5, 0.5). A missing value is 0.
    Ranks(Vec<f64>),
}

/// An estimate with its standard error under independence.
#[derive(Clone, Copy, Debug, Default)]
pub struct Correlation {
    pub value: f64,
    standard_error: f64,
}

impl Correlation {
    /// The value if it is significantly positive, or else 0.
    pub fn get_significant_value(self) -> f64 {
        if self.value > MIN_Z_SCORE * self.standard_error { self.value } else { 0.0 }
    }
}

impl Variable {
    pub fn from_classes(cells: &[Cell]) -> Self {
        let mut indexes = FxHashMap::default();
        let classes = cells.iter().map(|cell| {
            let next_index = indexes.len();
            *indexes.entry(cell).or_insert(next_index)
        });
        Self::Classes(classes.collect())
    }

    pub fn from_ranks(cells: &[Cell]) -> Self {
        let (order, mut ranks) = (sort_indexes(cells), vec![0.0; cells.len()]);
        let mut start = 0;
        for ties in order.chunk_by(|&a, &b| cells[a] == cells[b]) {
            let rank = (start as f64 + ties.len() as f64 / 2.0) / order.len() as f64 - 0.5;
            ties.iter().for_each(|&index| ranks[index] = rank);
            start += ties.len();
        }
        Self::Ranks(ranks)
    }

    /// The sum of squared deviations from the mean of `rows`. Classes count as one-hot vectors.
    fn sum_squared_deviations(&self, rows: &[usize]) -> f64 {
        let count = rows.len().max(1) as f64;
        match self {
            Self::Classes(classes) => {
                let sizes = count_values(rows.iter().map(|&row| classes[row])).into_values();
                rows.len() as f64 - sizes.map(|size| (size * size) as f64).sum::<f64>() / count
            }
            Self::Ranks(ranks) => {
                let mean = rows.iter().map(|&row| ranks[row]).sum::<f64>() / count;
                rows.iter().map(|&row| (ranks[row] - mean).powi(2)).sum()
            }
        }
    }

    /// The intraclass correlation: the adjusted R² of a one-way analysis of variance by `groups`.
    pub fn correlate_within_groups(&self, groups: &[&[usize]]) -> Correlation {
        let rows = groups.concat();
        let (row_count, group_count) = (rows.len() as f64, groups.len() as f64);
        let total = self.sum_squared_deviations(&rows);
        if total < 1e-9 || row_count <= group_count {
            return Correlation::default();
        }
        let within: f64 = groups.iter().map(|group| self.sum_squared_deviations(group)).sum();
        let variance = 2.0 * (group_count - 1.0) / ((row_count - group_count) * (row_count + 1.0));
        Correlation {
            value: 1.0 - (within / (row_count - group_count)) / (total / (row_count - 1.0)),
            standard_error: variance.sqrt(),
        }
    }

    /// The lag-1 autocorrelation along `rows`, as one minus half of von Neumann's ratio.
    pub fn correlate_successive_rows(&self, rows: &[usize]) -> Correlation {
        let total = self.sum_squared_deviations(rows);
        if total < 1e-9 {
            return Correlation::default();
        }
        let differences = rows.array_windows().map(|&[a, b]| match self {
            Self::Classes(classes) => f64::from(classes[a] != classes[b]),
            Self::Ranks(ranks) => (ranks[a] - ranks[b]).powi(2) / 2.0,
        });
        Correlation {
            value: 1.0 - differences.sum::<f64>() / total,
            standard_error: (rows.len() as f64).sqrt().recip(),
        }
    }
}
