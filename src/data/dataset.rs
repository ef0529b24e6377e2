//! Tables with the same columns, read as one sequence of rows.

use std::hash::Hash;
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use super::cell::Cell;
use super::column::{Column, ColumnId};
use super::copies::{Copies, Partition};
use super::entities::Entity;
use super::fingerprint::{Collisions, FingerprintPlan};
use super::proxy::{Proxy, ProxyQuery};
use super::read::{Format, TableFile};
use super::sample::{Sample, read_sample};
use super::statistics::count_values;
use super::table::{Projection, Table, TableId, append_columns};
use super::time::TimeColumn;
use super::{Result, Scope};
use crate::workers;

/// The results of one kind of query. A graph asks again for each score and each scenario.
#[derive(Debug)]
pub(super) struct Cache<K, V>(Mutex<FxHashMap<K, V>>);

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Clone + Eq + Hash, V: Clone> Cache<K, V> {
    pub fn get_or_compute(&self, key: &K, compute: impl FnOnce() -> Result<V>) -> Result<V> {
        let mut results = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if !results.contains_key(key) {
            results.insert(key.clone(), compute()?);
        }
        Ok(results[key].clone())
    }
}

/// The columns that facts name. They are kept whole during the scan, which saves a pass.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StatedColumns {
    pub targets: Vec<String>,
    /// Times, groups and series.
    pub locators: Vec<String>,
}

#[derive(Debug)]
pub struct Dataset {
    pub tables: Vec<Table>,
    /// The columns of any table, then the columns that are derived from keys.
    pub columns: Vec<Column>,
    /// The first of each set of identical sampled rows.
    pub(super) distinct_rows: Vec<usize>,
    pub(super) plan: FingerprintPlan,
    pub(super) content_hashes: Vec<u64>,
    /// In the order of [`FingerprintPlan::hash_rows`].
    pub(super) collisions: Vec<Collisions>,
    whole_columns: Cache<ColumnId, Arc<Vec<Cell>>>,
    pub(super) copies: Cache<Partition, Vec<Copies>>,
    pub(super) entities: Cache<Scope, Option<Entity>>,
    pub(super) time_columns: Cache<Scope, Option<TimeColumn>>,
    pub(super) proxies: Cache<ProxyQuery, Vec<Proxy>>,
}

/// Whether two files are parts of one table: they may differ in a few columns, such as the target.
pub fn have_same_schema(a: &TableFile, b: &TableFile) -> bool {
    let names: FxHashSet<_> = a.get_names().iter().collect();
    let common_count = b.get_names().iter().filter(|name| names.contains(name)).count();
    common_count * 3 >= names.len().max(b.get_names().len()) * 2
}

impl Dataset {
    /// Samples `files`, then reads every row once.
    pub fn read(files: Vec<TableFile>, stated: &StatedColumns) -> Result<Self> {
        let estimated_row_count = files.iter().map(TableFile::estimate_row_count).sum();
        let Sample { mut tables, mut columns, distinct_rows } = read_sample(files)?;
        for column in columns.iter_mut().filter(|column| stated.targets.contains(&column.name)) {
            column.is_key = false;
        }
        let stored: Vec<_> = columns.iter().filter(|column| !column.is_derived()).collect();
        let common =
            stored.iter().filter(|it| tables.iter().all(|table| table.fields[it.parent].is_some()));
        let (content, locators): (Vec<&Column>, Vec<_>) = common.partition(|column| {
            stated.targets.contains(&column.name)
                || (column.is_content() && !stated.locators.contains(&column.name))
        });
        let plan = FingerprintPlan::new(&content, &locators, estimated_row_count);
        let is_stated =
            |it: &&&Column| stated.targets.contains(&it.name) || stated.locators.contains(&it.name);
        let kept: Vec<_> = stored.iter().filter(is_stated).map(|column| column.parent).collect();
        let projections: Vec<_> = stored.iter().map(|it| (it.parent, it.transform)).collect();

        let mut hashes = vec![Vec::new(); plan.get_hash_count()];
        let (mut kept_cells, mut row_count) = (vec![Vec::new(); kept.len()], 0);
        for table in &mut tables {
            let blocks = table.scan_blocks(&projections, |cells, row_count| {
                let kept_cells: Vec<_> = kept.iter().map(|&id| cells[id].clone()).collect();
                (plan.hash_rows(&cells, row_count), kept_cells)
            })?;
            let start = row_count;
            for (count, (block_hashes, block_cells)) in blocks {
                append_columns(&mut hashes, block_hashes);
                append_columns(&mut kept_cells, block_cells);
                row_count += count;
                table.block_ends.push(row_count);
            }
            table.rows = start..row_count;
        }
        let collisions = workers::map_light(&hashes, 1, |hashes| Collisions::from_hashes(hashes));
        let whole_columns = kept.into_iter().zip(kept_cells.into_iter().map(Arc::new)).collect();
        Ok(Self {
            tables,
            columns,
            distinct_rows,
            plan,
            content_hashes: hashes.swap_remove(0),
            collisions,
            whole_columns: Cache(Mutex::new(whole_columns)),
            copies: Cache::default(),
            entities: Cache::default(),
            time_columns: Cache::default(),
            proxies: Cache::default(),
        })
    }

    /// The columns of `table`, in the dataset's order.
    pub fn list_columns(&self, table: TableId) -> impl Iterator<Item = (ColumnId, &str)> {
        let fields = self.tables[table].fields.iter().zip(&self.columns);
        fields.filter(|(field, _)| field.is_some()).map(|(_, it)| (it.parent, it.name.as_str()))
    }

    /// The column `name`, if each of `tables` has it.
    pub fn find_column(&self, tables: &[TableId], name: &str) -> Option<ColumnId> {
        let id = self.columns.iter().position(|column| column.name == name)?;
        self.has_column(tables, id).then_some(id)
    }

    pub fn has_column(&self, tables: &[TableId], column: ColumnId) -> bool {
        tables.iter().all(|&table| self.tables[table].fields[self.columns[column].parent].is_some())
    }

    pub fn is_ambiguous_date(&self, table: TableId, column: ColumnId) -> bool {
        matches!(self.tables[table].fields[column], Some((_, Format::AmbiguousDate)))
    }

    pub fn count_rows(&self, tables: &[TableId]) -> usize {
        tables.iter().map(|&table| self.tables[table].rows.len()).sum()
    }

    pub(super) fn list_rows(&self, tables: &[TableId]) -> impl Iterator<Item = usize> + Clone {
        tables.iter().flat_map(|&table| self.tables[table].rows.clone())
    }

    pub(super) fn list_sample_rows(&self, tables: &[TableId]) -> Vec<usize> {
        tables.iter().flat_map(|&table| self.tables[table].sample_rows.clone()).collect()
    }

    /// The table of a dataset row, and the row's number in it. The first data row is 1.
    pub fn locate_row(&self, row: usize) -> (TableId, usize) {
        let table = self.tables.partition_point(|table| table.rows.end <= row);
        (table, row - self.tables[table].rows.start + 1)
    }

    fn get_projection(&self, column: ColumnId) -> Projection {
        (self.columns[column].parent, self.columns[column].transform)
    }

    fn is_sample_complete(&self) -> bool {
        self.tables.iter().all(|table| table.rows == table.sample_rows)
    }

    /// Every cell of `column`. Unless it is stated or the sample is complete, that costs a pass.
    pub(super) fn read_column(&self, column: ColumnId) -> Result<Arc<Vec<Cell>>> {
        self.whole_columns.get_or_compute(&column, || {
            if self.is_sample_complete() {
                return Ok(Arc::new(self.columns[column].sample.clone()));
            }
            let mut cells = Vec::new();
            for table in &self.tables {
                let blocks =
                    table.scan_blocks(&[self.get_projection(column)], |it, _| it.concat())?;
                cells.extend(blocks.into_iter().flat_map(|(_, cells)| cells));
                if cells.len() != table.rows.end {
                    return Err(table.create_changed_error());
                }
            }
            Ok(Arc::new(cells))
        })
    }

    /// The cells of `columns` in the sorted dataset `rows`, one vector per column.
    pub(super) fn fetch_rows(
        &self,
        columns: &[ColumnId],
        rows: &[usize],
    ) -> Result<Vec<Vec<Cell>>> {
        if self.is_sample_complete() {
            return Ok(columns.iter().map(|&id| self.select_sample_rows(id, rows)).collect());
        }
        let projections: Vec<_> = columns.iter().map(|&id| self.get_projection(id)).collect();
        let mut cells = vec![Vec::new(); columns.len()];
        for table in &self.tables {
            table.fetch_rows(&projections, rows, &mut cells)?;
        }
        Ok(cells)
    }

    pub(super) fn select_sample_rows(&self, column: ColumnId, rows: &[usize]) -> Vec<Cell> {
        rows.iter().map(|&row| self.columns[column].sample[row]).collect()
    }

    /// The row count of each class of `target` in `table`, ascending. Empty for a quantity.
    pub fn count_classes(&self, table: TableId, target: ColumnId) -> Result<Vec<usize>> {
        if !self.columns[target].has_classes() {
            return Ok(Vec::new());
        }
        let cells = self.read_column(target)?;
        let labels =
            cells[self.tables[table].rows.clone()].iter().filter(|cell| !cell.is_missing());
        let mut counts: Vec<_> = count_values(labels).into_values().collect();
        counts.sort_unstable();
        Ok(counts)
    }
}
