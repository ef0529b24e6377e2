//! How many rows are expected to coincide with a given row by chance.
//!
//! Assuming independent columns would take every redundant column for evidence of copying. But rows
//! that coincide by chance have near misses, rows that agree with them in most columns, and copies
//! do not. So the estimate is the largest of several, each of which counts the rows that agree in
//! some columns and extrapolates to the others.

use super::cell::Cell;
use super::column::Column;
use super::fingerprint::ComparedColumn;

/// Only the rarest values of a row are used, which bounds the quadratic part of the work.
const MAX_COLUMN_COUNT: usize = 40;

/// A set of reference rows.
#[derive(Clone)]
struct RowSet(Vec<u64>);

impl RowSet {
    fn count_rows(&self) -> f64 {
        self.0.iter().map(|word| word.count_ones()).sum::<u32>().into()
    }

    fn count_common_rows(&self, other: &Self) -> f64 {
        self.0.iter().zip(&other.0).map(|(a, b)| (a & b).count_ones()).sum::<u32>().into()
    }

    fn intersect(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(a, b)| a & b).collect())
    }

    fn subtract(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(a, b)| a & !b).collect())
    }
}

/// Distinct sampled rows, in the compared columns.
pub struct ChanceModel {
    /// With each column's cells and the count to assume for a value that they lack.
    columns: Vec<(ComparedColumn, Vec<Cell>, f64)>,
    row_count: usize,
}

impl ChanceModel {
    pub fn new(columns: &[Column], compared: &[ComparedColumn], distinct_rows: &[usize]) -> Self {
        let columns = compared.iter().map(|&compared| {
            let column = &columns[compared.id];
            let unseen_count = if compared.is_exact() { column.unseen_value_count } else { 1.0 };
            (compared, distinct_rows.iter().map(|&row| column.sample[row]).collect(), unseen_count)
        });
        Self { columns: columns.collect(), row_count: distinct_rows.len() }
    }

    /// The probability that an unrelated row matches `row`, which has one entry per compared column.
    /// Columns whose entry is `None` need not match.
    pub fn estimate_match_probability(&self, row: &[Option<Cell>]) -> f64 {
        let matches =
            self.columns.iter().zip(row).filter_map(|((column, cells, unseen_count), value)| {
                let value = (*value)?;
                let words = cells.chunks(64).map(|chunk| {
                    let add_bit = |word, &cell| word << 1 | u64::from(column.is_match(cell, value));
                    chunk.iter().fold(0, add_bit)
                });
                Some((RowSet(words.collect()), *unseen_count))
            });
        let mut matches: Vec<_> = matches.collect();
        matches.sort_by_cached_key(|(rows, _)| rows.count_rows() as usize);
        matches.truncate(MAX_COLUMN_COUNT);
        matches.reverse();
        let Some(copies) = matches.iter().map(|it| it.0.clone()).reduce(|a, b| a.intersect(&b))
        else {
            return 1.0;
        };
        // The copies themselves are left out, so that they do not explain each other.
        matches.iter_mut().for_each(|(rows, _)| *rows = rows.subtract(&copies));
        let other_count = self.row_count as f64 - copies.count_rows();
        let counts: Vec<_> = matches.iter().map(|(rows, _)| rows.count_rows()).collect();

        // Each value's frequency, overall or given the earlier value that predicts it best.
        let probabilities = matches.iter().enumerate().map(|(index, (rows, unseen_count))| {
            let conditional = (matches[..index].iter().zip(&counts))
                .map(|((given, _), count)| rows.count_common_rows(given) / (count + 1.0));
            let marginal = (counts[index] + unseen_count) / (other_count + unseen_count + 1.0);
            conditional.fold(marginal, f64::max)
        });
        let probabilities: Vec<_> = probabilities.collect();
        let get_odds = |probability: f64| probability / (1.0 - probability);
        let mut expected_count = (other_count + 1.0) * get_odds(probabilities.iter().product());
        let mut agreeing = RowSet(vec![u64::MAX; copies.0.len()]);
        for (index, (rows, _)) in matches.iter().enumerate() {
            let remaining = &matches[index + 1..];
            if matches.len() > 1 {
                let near_misses =
                    remaining.iter().fold(agreeing.clone(), |all, it| all.intersect(&it.0));
                expected_count =
                    expected_count.max(near_misses.count_rows() * get_odds(probabilities[index]));
            }
            agreeing = agreeing.intersect(rows);
            if !remaining.is_empty() {
                let odds = get_odds(probabilities[index + 1..].iter().product());
                expected_count = expected_count.max(agreeing.count_rows() * odds);
            }
        }
        expected_count / self.row_count.max(1) as f64
    }
}
