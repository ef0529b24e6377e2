//! One file of a dataset: converts its blocks to the dataset's columns.

use std::ops::Range;

use super::DataError;
use super::cell::Cell;
use super::column::{ColumnId, Transform};
use super::read::{Block, Format, RowError, TableFile};

/// Indexes the tables of a dataset.
pub type TableId = usize;

/// A field of a table, by the dataset's column for it, and what to compute from it.
pub type Projection = (ColumnId, Transform);

#[derive(Debug)]
pub struct Table {
    pub file: TableFile,
    /// For each column of the dataset that is not derived, the index and the format of its field.
    pub(super) fields: Vec<Option<(usize, Format)>>,
    /// Its rows among those of the dataset.
    pub rows: Range<usize>,
    pub(super) sample_rows: Range<usize>,
    /// The dataset row after the last row of each block.
    pub(super) block_ends: Vec<usize>,
}

/// Converts blocks of one table to one vector of cells per projection.
pub(super) struct BlockParser {
    /// For each field, the outputs that are computed from it.
    outputs: Vec<Vec<(usize, Transform, Format)>>,
    output_count: usize,
}

impl BlockParser {
    pub fn new(table: &Table, projections: &[Projection]) -> Self {
        let mut outputs = vec![Vec::new(); table.file.get_names().len()];
        for (output, &(column, transform)) in projections.iter().enumerate() {
            if let Some((index, format)) = table.fields[column] {
                outputs[index].push((output, transform, format));
            }
        }
        Self { outputs, output_count: projections.len() }
    }

    /// Parses `selected_rows`, which is sorted, or else every row. Returns the parsed row count too.
    pub fn parse_block(
        &self,
        block: &Block,
        selected_rows: Option<&[usize]>,
    ) -> Result<(Vec<Vec<Cell>>, usize), RowError> {
        let mut columns = vec![Vec::new(); self.output_count];
        let row_count = block.visit_fields(|row, index, field| {
            if selected_rows.is_none_or(|rows| rows.binary_search(&row).is_ok()) {
                for &(output, transform, format) in &self.outputs[index] {
                    columns[output].push(transform.apply(field, format));
                }
            }
        })?;
        let row_count = selected_rows.map_or(row_count, <[usize]>::len);
        columns.iter_mut().for_each(|cells| cells.resize(row_count, Cell::MISSING));
        Ok((columns, row_count))
    }
}

/// Appends each of `parts` to the column with the same index.
pub(super) fn append_columns<T>(columns: &mut [Vec<T>], parts: Vec<Vec<T>>) {
    columns.iter_mut().zip(parts).for_each(|(column, part)| column.extend(part));
}

impl Table {
    pub(super) fn create_error(&self, message: String) -> DataError {
        DataError { path: self.file.path.clone(), message }
    }

    /// Parses every row, and returns each block's row count and `summarise(columns, row_count)`.
    pub(super) fn scan_blocks<R: Send>(
        &self,
        projections: &[Projection],
        summarise: impl Fn(Vec<Vec<Cell>>, usize) -> R + Sync,
    ) -> Result<Vec<(usize, R)>, DataError> {
        let parser = BlockParser::new(self, projections);
        let results = self.file.map_blocks(
            |_| 1.0,
            |_, block| {
                let (columns, row_count) = parser.parse_block(&block, None)?;
                Ok((row_count, summarise(columns, row_count)))
            },
        );
        let mut first_row_number = 1;
        let results = results.map_err(|message| self.create_error(message))?.into_iter();
        let results = results.map(|result| match result {
            Ok((row_count, summary)) => {
                first_row_number += row_count;
                Ok((row_count, summary))
            }
            Err(RowError { row, message }) => {
                Err(self.create_error(format!("{message}, in row {}", first_row_number + row)))
            }
        });
        results.collect()
    }

    /// Appends to `columns` those of the sorted dataset `rows` that are in this table. Only their
    /// blocks are parsed.
    pub(super) fn fetch_rows(
        &self,
        projections: &[Projection],
        rows: &[usize],
        columns: &mut [Vec<Cell>],
    ) -> Result<(), DataError> {
        let starts = [self.rows.start].into_iter().chain(self.block_ends.iter().copied());
        let selections = starts.zip(&self.block_ends).map(|(start, &end)| {
            let [first, last] = [start, end].map(|bound| rows.partition_point(|&row| row < bound));
            rows[first..last].iter().map(|row| row - start).collect::<Vec<_>>()
        });
        let selections: Vec<_> = selections.collect();
        let selected_block_count = selections.iter().filter(|rows| !rows.is_empty()).count();
        if selected_block_count == 0 {
            return Ok(());
        }
        let parser = BlockParser::new(self, projections);
        let results = self.file.map_blocks(
            |index| f64::from(selections.get(index).is_some_and(|rows| !rows.is_empty())),
            |index, block| parser.parse_block(&block, Some(&selections[index])).ok(),
        );
        let results = results.map_err(|message| self.create_error(message))?;
        if results.iter().flatten().count() != selected_block_count {
            return Err(self.create_changed_error());
        }
        results.into_iter().flatten().for_each(|(parts, _)| append_columns(columns, parts));
        Ok(())
    }

    pub(super) fn create_changed_error(&self) -> DataError {
        self.create_error("changed while it was being read".into())
    }
}
