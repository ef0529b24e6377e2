//! The first pass over a dataset: samples runs of rows from every block, and infers the columns.

use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use super::DataError;
use super::cell::{Cell, combine_hashes};
use super::column::{Column, ColumnId, Transform, ValueType, list_token_ends};
use super::read::{Block, Field, Format, TableFile, infer_formats};
use super::statistics::count_values;
use super::table::{BlockParser, Projection, Table, append_columns};
use crate::workers;

/// The sample has about this many cells, but at least `MIN_ROW_COUNT` rows.
const SAMPLE_CELLS: usize = 1_500_000;
const MIN_ROW_COUNT: usize = 500;
/// Prefixes are tried for this many keys, with up to `MAX_PREFIX_TOKENS` tokens.
const MAX_SPLIT_KEYS: usize = 4;
const MAX_PREFIX_TOKENS: usize = 8;
const MAX_KEY_BYTES: usize = 128;

pub struct Sample {
    pub tables: Vec<Table>,
    pub columns: Vec<Column>,
    /// The first of each set of identical sampled rows.
    pub distinct_rows: Vec<usize>,
}

/// A repeated name gets a suffix, as in pandas: `x`, `x.1`.
fn deduplicate_names(names: &[String]) -> Vec<String> {
    let mut counts = rustc_hash::FxHashMap::<_, usize>::default();
    let names =
        names.iter().map(|name| match *counts.entry(name).and_modify(|it| *it += 1).or_default() {
            0 => name.clone(),
            count => format!("{name}.{count}"),
        });
    names.collect()
}

/// The first of each set of `rows` that are identical in `columns`.
pub fn find_distinct_rows(columns: &[&[Cell]], rows: impl Iterator<Item = usize>) -> Vec<usize> {
    let hash_row = |row: usize| {
        columns.iter().fold(0, |hash, cells| combine_hashes(hash, cells[row].to_bits()))
    };
    let mut hashes = FxHashSet::default();
    rows.filter(|&row| hashes.insert(hash_row(row))).collect()
}

/// Returns the cells of `projections`, and sets the `sample_rows` of each table.
fn parse_blocks(
    tables: &mut [Table],
    blocks: &[Vec<Block>],
    projections: &[Projection],
) -> Vec<Vec<Cell>> {
    let (mut columns, mut row_count) = (vec![Vec::new(); projections.len()], 0);
    for (table, blocks) in tables.iter_mut().zip(blocks) {
        let (parser, start) = (BlockParser::new(table, projections), row_count);
        // The full scan reports malformed rows.
        let parsed = workers::map_light(blocks, 2, |block| parser.parse_block(block, None).ok());
        for (parts, count) in parsed.into_iter().flatten() {
            append_columns(&mut columns, parts);
            row_count += count;
        }
        table.sample_rows = start..row_count;
    }
    columns
}

/// If the values of a unique text column look like codes, the transforms to analyse them by.
fn list_text_key_transforms(
    tables: &[Table],
    blocks: &[Vec<Block>],
    id: ColumnId,
    has_identifier_name: bool,
) -> Option<Vec<Transform>> {
    let (mut count, mut code_count, mut token_count) = (0, 0, 0);
    let mut common_prefix: Option<Vec<u8>> = None;
    for (table, blocks) in tables.iter().zip(blocks) {
        let field_index = table.fields[id].map(|(index, _)| index);
        for block in blocks {
            _ = block.visit_fields(|_, index, field| {
                let Field::Text(text @ [_, ..]) = field else { return };
                if Some(index) != field_index {
                    return;
                }
                let is_code = text.len() <= MAX_KEY_BYTES
                    && !text.contains(&b' ')
                    && text.iter().any(u8::is_ascii_digit);
                (count, code_count) = (count + 1, code_count + usize::from(is_code));
                token_count += list_token_ends(text).count();
                let prefix = common_prefix.get_or_insert_with(|| text.to_vec());
                prefix.truncate(prefix.iter().zip(text).take_while(|(a, b)| a == b).count());
            });
        }
    }
    let sort_key = Transform::SortKey { skipped_bytes: common_prefix?.len() };
    let prefixes = (1..token_count.div_ceil(count).min(MAX_PREFIX_TOKENS + 1)).rev();
    let prefixes = prefixes.map(|token_count| Transform::Prefix { token_count });
    (has_identifier_name || code_count * 10 >= count * 9)
        .then(|| prefixes.chain([sort_key]).collect())
}

/// Finds integer keys such as `entity * 100 + visit`: the last digits restart for each prefix and
/// leave most of their range unused.
fn list_integer_key_transforms(column: &Column) -> Vec<Transform> {
    let numbers: Vec<_> = column.sample.iter().filter_map(|cell| cell.as_number()).collect();
    let restarts = |&dropped_count: &i32| {
        let base = 10_i64.pow(dropped_count as u32);
        let keys = numbers.iter().map(|&number| number as i64);
        let prefix_count = count_values(keys.clone().map(|key| key / base)).len();
        let restart_count =
            count_values(keys.filter(|key| key % base <= 1).map(|key| key / base)).len();
        restart_count * 10 >= prefix_count * 9
            && numbers.len() * 10 <= prefix_count * base as usize * 8
    };
    let dropped_count = (1..=4).find(restarts);
    dropped_count
        .map(|dropped_count| Transform::LeadingDigits { dropped_count })
        .into_iter()
        .collect()
}

pub fn read_sample(files: Vec<TableFile>) -> Result<Sample, DataError> {
    let file_names: Vec<IndexSet<_>> = files
        .iter()
        .map(|file| deduplicate_names(file.get_names()).into_iter().collect())
        .collect();
    let names: IndexSet<_> = file_names.iter().flatten().cloned().collect();
    let row_budget = (SAMPLE_CELLS / names.len().max(1)).max(MIN_ROW_COUNT) as f64;
    let total_row_count: f64 = files.iter().map(TableFile::estimate_row_count).sum();
    let (mut tables, mut blocks) = (Vec::new(), Vec::new());
    for (file, file_names) in files.into_iter().zip(&file_names) {
        let fraction =
            (row_budget / total_row_count).max(MIN_ROW_COUNT as f64 / file.estimate_row_count());
        let sampled = file.map_blocks(|_| fraction, |_, block| block);
        let sampled = sampled.map_err(|message| DataError { path: file.path.clone(), message })?;
        let formats =
            infer_formats(&sampled, file.get_names().len(), file.get_default_decimal_mark());
        let fields =
            names.iter().map(|name| file_names.get_index_of(name).map(|it| (it, formats[it])));
        let fields = fields.collect();
        tables.push(Table { file, fields, rows: 0..0, sample_rows: 0..0, block_ends: Vec::new() });
        blocks.push(sampled);
    }

    let projections: Vec<_> = (0..names.len()).map(|id| (id, Transform::Identity)).collect();
    let cells = parse_blocks(&mut tables, &blocks, &projections);
    let row_count = tables.last().map_or(0, |table| table.sample_rows.end);
    let slices: Vec<_> = cells.iter().map(Vec::as_slice).collect();
    let distinct_rows = find_distinct_rows(&slices, 0..row_count);
    let mut columns = workers::map_light(&projections, 4, |&(id, transform)| {
        let is_date = tables.iter().any(|it| matches!(it.fields[id], Some((_, Format::Date(_)))));
        Column::new((names[id].clone(), id, transform), cells[id].clone(), is_date, &distinct_rows)
    });
    drop(cells);

    let mut derived = Vec::new();
    let unique_columns = columns.iter_mut().filter(|column| {
        column.is_unique(distinct_rows.len())
            && (column.is_key || column.value_type == ValueType::Text)
    });
    for column in unique_columns.take(MAX_SPLIT_KEYS) {
        let transforms = match column.value_type {
            ValueType::Text => list_text_key_transforms(
                &tables,
                &blocks,
                column.parent,
                column.has_identifier_name(),
            ),
            _ => Some(list_integer_key_transforms(column)),
        };
        column.is_key = transforms.is_some();
        derived
            .extend(transforms.into_iter().flatten().map(|transform| (column.parent, transform)));
    }
    if !derived.is_empty() {
        for (&(parent, transform), cells) in
            derived.iter().zip(parse_blocks(&mut tables, &blocks, &derived))
        {
            let origin = (names[parent].clone(), parent, transform);
            columns.push(Column::new(origin, cells, false, &distinct_rows));
        }
    }
    Ok(Sample { tables, columns, distinct_rows })
}
