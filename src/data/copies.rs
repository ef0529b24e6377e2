//! Exact and near copies of rows that a split can separate.
//!
//! Every row is hashed, so no copy is lost to sampling. Some of the matches are then read again to
//! test whether chance explains them.

use super::cell::Cell;
use super::chance::ChanceModel;
use super::column::ColumnId;
use super::fingerprint::{Collisions, ComparedColumn};
use super::sample::find_distinct_rows;
use super::statistics::{count_values, select_evenly};
use super::table::TableId;
use super::{Dataset, Result};
use crate::workers;

/// The false discovery rate of the Benjamini-Hochberg procedure over all rows.
const FALSE_DISCOVERY_RATE: f64 = 0.02;
/// The chance of a match is estimated for this many sets of copies, against this many rows.
const MAX_TESTED_PAIRS: usize = 128;
const MAX_REFERENCE_ROWS: usize = 16_384;
/// Candidates for near copies are compared until this many cells have been read.
const MAX_COMPARED_CELLS: usize = 4_000_000;
/// A near copy may differ entirely in one of this many columns.
const COLUMNS_PER_EDIT: usize = 16;

/// How a split assigns the rows of a dataset to its sides.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Partition {
    /// Any two rows of `tables` may be separated, unless they agree in the column `group`.
    Within {
        tables: Vec<TableId>,
        group: Option<ColumnId>,
    },
    Between {
        trained: Vec<TableId>,
        scored: Vec<TableId>,
    },
}

impl Partition {
    /// The tables of the training side and of the scored side.
    pub fn get_sides(&self) -> [&[TableId]; 2] {
        match self {
            Self::Within { tables, .. } => [tables, tables],
            Self::Between { trained, scored } => [trained, scored],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CopyKind {
    /// Equal in every column.
    Verbatim,
    /// Equal except in keys, entities and times.
    Content,
    /// Equal within a tolerance, except in keys, entities and times.
    Near,
}

/// Two dataset rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RowPair {
    pub copy: usize,
    pub original: usize,
}

#[derive(Clone, Debug)]
pub struct Copies {
    pub kind: CopyKind,
    /// The scored rows that match an earlier or a training row. For near copies, a lower bound.
    pub count: usize,
    /// The estimated number of those that chance does not explain.
    pub significant_count: usize,
    pub scored_row_count: usize,
    /// The copies have the key of their originals, so they were certainly stored twice.
    pub repeats_key: bool,
    /// Significant pairs, in row order.
    pub examples: Vec<RowPair>,
    /// The columns that were not compared.
    pub ignored_columns: Vec<ColumnId>,
}

/// One original, its first copy, and the number of its copies.
type CopySet = (RowPair, usize);

impl Dataset {
    /// The kinds of copies that `partition` separates and that chance does not explain.
    pub fn find_copies(&self, partition: &Partition) -> Result<Vec<Copies>> {
        self.copies.get_or_compute(partition, || {
            let content: Vec<_> = self.plan.content.iter().map(|it| it.to_exact()).collect();
            let all = [&content[..], &self.plan.locators].concat();
            let verbatim_sets = self.list_copy_sets(&self.collisions[1], partition)?;
            let content_sets = self.list_copy_sets(&self.collisions[0], partition)?;
            let mut found = Vec::new();
            if content_sets != verbatim_sets {
                found.extend(self.test_copies(
                    CopyKind::Content,
                    &content_sets,
                    &content,
                    partition,
                )?);
            }
            found.extend(self.test_copies(CopyKind::Verbatim, &verbatim_sets, &all, partition)?);
            let near_sets = self.list_near_copies(partition)?;
            found.extend(self.test_copies(
                CopyKind::Near,
                &near_sets,
                &self.plan.content,
                partition,
            )?);
            Ok(found)
        })
    }

    /// Calls `visit` with the pairs that `partition` separates, for each group of `collisions`.
    fn visit_pairs(
        &self,
        collisions: &Collisions,
        partition: &Partition,
        mut visit: impl FnMut(&mut dyn Iterator<Item = RowPair>),
    ) -> Result<()> {
        let [trained, scored] = partition.get_sides();
        let entities = match partition {
            Partition::Within { group: Some(column), .. } => Some(self.read_column(*column)?),
            _ => None,
        };
        for rows in collisions.list_groups() {
            let is_in = |tables: &[TableId], row| tables.contains(&self.locate_row(row).0);
            let Some(original) = rows.clone().find(|&row| is_in(trained, row)) else { continue };
            let copies = rows.filter(|&row| {
                row != original
                    && is_in(scored, row)
                    && entities.as_ref().is_none_or(|cells| cells[row] != cells[original])
            });
            visit(&mut copies.map(|copy| RowPair { copy, original }));
        }
        Ok(())
    }

    fn list_copy_sets(
        &self,
        collisions: &Collisions,
        partition: &Partition,
    ) -> Result<Vec<CopySet>> {
        let mut sets = Vec::new();
        self.visit_pairs(collisions, partition, |pairs| {
            sets.extend(pairs.next().map(|first| (first, 1 + pairs.count())));
        })?;
        sets.sort_unstable();
        Ok(sets)
    }

    /// Reads both rows of each pair. An entry is the copy's cell if it matches the original's.
    fn compare_pairs(
        &self,
        pairs: &[RowPair],
        compared: &[ComparedColumn],
    ) -> Result<Vec<Vec<Option<Cell>>>> {
        let mut rows: Vec<_> = pairs.iter().flat_map(|pair| [pair.copy, pair.original]).collect();
        rows.sort_unstable();
        rows.dedup();
        let ids: Vec<_> = compared.iter().map(|column| column.id).collect();
        let cells = self.fetch_rows(&ids, &rows)?;
        let compare_pair = |pair: &RowPair| {
            let [copy, original] =
                [pair.copy, pair.original].map(|row| rows.partition_point(|&other| other < row));
            let columns = compared.iter().zip(&cells);
            columns
                .map(|(it, cells)| {
                    Some(cells[copy]).filter(|&cell| it.is_match(cell, cells[original]))
                })
                .collect()
        };
        Ok(pairs.iter().map(compare_pair).collect())
    }

    fn list_near_copies(&self, partition: &Partition) -> Result<Vec<CopySet>> {
        let mut candidates = Vec::new();
        for band in &self.collisions[2..] {
            self.visit_pairs(band, partition, |pairs| {
                let hashes = &self.content_hashes;
                candidates.extend(pairs.filter(|pair| hashes[pair.copy] != hashes[pair.original]));
            })?;
        }
        // The pairs that share the most bands are the closest.
        let mut candidates: Vec<_> = count_values(candidates).into_iter().collect();
        candidates.sort_unstable_by_key(|&(pair, band_count)| {
            (std::cmp::Reverse(band_count), self.content_hashes[pair.copy], pair)
        });
        let compared = &self.plan.content;
        candidates.truncate(MAX_COMPARED_CELLS / (2 * compared.len().max(1)));
        let pairs: Vec<_> = candidates.into_iter().map(|(pair, _)| pair).collect();
        let is_near = |cells: &[Option<Cell>]| {
            cells.iter().filter(|cell| cell.is_none()).count() <= compared.len() / COLUMNS_PER_EDIT
        };
        let near = pairs.iter().zip(self.compare_pairs(&pairs, compared)?);
        let mut sets: Vec<_> =
            near.filter(|(_, cells)| is_near(cells)).map(|(&pair, _)| (pair, 1)).collect();
        sets.sort_unstable();
        // An exact copy of a near copy is counted among the exact ones.
        let mut hashes = rustc_hash::FxHashSet::default();
        sets.retain(|(pair, _)| hashes.insert(self.content_hashes[pair.copy]));
        Ok(sets)
    }

    /// Returns `None` if chance explains all of `sets`.
    fn test_copies(
        &self,
        kind: CopyKind,
        sets: &[CopySet],
        compared: &[ComparedColumn],
        partition: &Partition,
    ) -> Result<Option<Copies>> {
        if sets.is_empty() {
            return Ok(None);
        }
        let tested = select_evenly(sets, MAX_TESTED_PAIRS);
        let pairs: Vec<_> = tested.iter().map(|(pair, _)| *pair).collect();
        let cells: Vec<_> = compared.iter().map(|it| &self.columns[it.id].sample[..]).collect();
        let reference_rows = find_distinct_rows(&cells, self.distinct_rows.iter().copied());
        let model = ChanceModel::new(
            &self.columns,
            compared,
            &select_evenly(&reference_rows, MAX_REFERENCE_ROWS),
        );
        let [trained_count, scored_row_count] = partition.get_sides().map(|it| self.count_rows(it));
        let p_values = workers::map_light(&self.compare_pairs(&pairs, compared)?, 8, |row| {
            // Any of the columns could have been the edited ones.
            let edit_count = row.iter().filter(|cell| cell.is_none()).count();
            let alternatives = (row.len() as f64).powi(edit_count.min(2) as i32);
            model.estimate_match_probability(row) * alternatives * trained_count as f64
        });
        let mut ranked: Vec<_> = p_values.into_iter().zip(tested).collect();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        let weight = sets.len() as f64 / ranked.len() as f64;
        let threshold_per_rank = FALSE_DISCOVERY_RATE * weight / scored_row_count as f64;
        let is_discovery = |&rank: &usize| ranked[rank - 1].0 <= threshold_per_rank * rank as f64;
        let Some(discovery_count) = (1..=ranked.len()).rev().find(is_discovery) else {
            return Ok(None);
        };
        let count = sets.iter().map(|(_, count)| count).sum();
        let discoveries = ranked[..discovery_count].iter().map(|(_, set)| *set);
        let significant_count = match discovery_count == ranked.len() {
            true => count,
            false => {
                (discoveries.clone().map(|(_, count)| count).sum::<usize>() as f64 * weight)
                    as usize
            }
        };
        let mut examples: Vec<_> = discoveries.map(|(pair, _)| pair).collect();
        examples.sort_unstable();
        let ignored = self.plan.locators.iter().filter(|_| kind != CopyKind::Verbatim);
        Ok(Some(Copies {
            kind,
            count,
            significant_count: significant_count.min(count),
            scored_row_count,
            repeats_key: kind == CopyKind::Verbatim
                && compared.iter().any(|it| self.columns[it.id].is_key),
            examples,
            ignored_columns: ignored.map(|column| column.id).collect(),
        }))
    }
}
