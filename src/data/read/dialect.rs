//! Finds the delimiter and the header of a text table from its first records.

use csv::ByteRecord;

use super::number::parse_cell;
use crate::data::statistics::count_values;

/// In order of preference: a table with decimal commas also splits evenly at its commas.
const DELIMITERS: [u8; 4] = *b"\t;|,";
const MAX_HEAD_RECORDS: usize = 200;

#[derive(Debug)]
pub struct Dialect {
    pub delimiter: u8,
    /// One per field. Without a header row they are `0`, `1`, ..., as in pandas.
    pub names: Vec<String>,
    pub has_header: bool,
    /// The byte offset of the first data row in the decoded text.
    pub data_offset: u64,
    pub bytes_per_row: f64,
}

pub fn create_reader(bytes: &[u8], delimiter: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(bytes)
}

/// Removes surrounding spaces, and the quotes that the CSV parser keeps after a leading space.
#[inline]
pub fn trim_field(field: &[u8]) -> &[u8] {
    match field {
        [b'!'..=u8::MAX, .., b'!'..=u8::MAX] => field,
        _ => match field.trim_ascii() {
            [b'"', inner @ .., b'"'] => inner,
            trimmed => trimmed,
        },
    }
}

/// An empty row, a row of bare delimiters, or a comment line.
pub fn is_blank(record: &ByteRecord) -> bool {
    record.as_slice().trim_ascii().is_empty()
        || (record.len() == 1 && record.as_slice().starts_with(b"# "))
}

fn read_head(head: &[u8], delimiter: u8) -> Vec<ByteRecord> {
    let records = create_reader(head, delimiter).into_byte_records().map_while(Result::ok);
    records.filter(|record| !is_blank(record)).take(MAX_HEAD_RECORDS).collect()
}

/// The most frequent field count, and the fraction of `records` that have it.
fn measure_width(records: &[ByteRecord]) -> (usize, f64) {
    let counts = count_values(records.iter().map(ByteRecord::len));
    let (width, count) =
        counts.into_iter().max_by_key(|&(width, count)| (count, width)).unwrap_or_default();
    (width, count as f64 / records.len().max(1) as f64)
}

fn count_filled(record: &ByteRecord) -> usize {
    record.iter().filter(|field| !trim_field(field).is_empty()).count()
}

fn is_number(field: &[u8]) -> bool {
    b".,".iter().any(|&mark| parse_cell(trim_field(field), mark).as_number().is_some())
}

/// Whether `row` has text in the fields where the `following` rows have numbers, and no number.
fn is_label_row(row: &ByteRecord, following: &[ByteRecord]) -> bool {
    let is_numeric =
        |index| following.iter().all(|record| record.get(index).is_some_and(is_number));
    let is_label = |field| !parse_cell(trim_field(field), b'.').is_missing();
    !following.is_empty()
        && !row.iter().any(is_number)
        && row.iter().enumerate().any(|(index, field)| is_numeric(index) && is_label(field))
}

/// Whether `row` looks like data. Numeric names such as years or positions increase.
fn is_data_row(row: &ByteRecord, next: Option<&ByteRecord>) -> bool {
    let numbers: Vec<_> =
        row.iter().filter_map(|field| parse_cell(trim_field(field), b'.').as_number()).collect();
    let has_same_types =
        |next: &ByteRecord| row.iter().zip(next).all(|(a, b)| is_number(a) == is_number(b));
    let are_names = numbers.len() > 2
        && numbers.is_sorted_by(|a, b| a < b)
        && numbers.iter().all(|number| number.fract() == 0.0);
    !numbers.is_empty() && !are_names && next.is_some_and(has_same_types)
}

pub fn detect_dialect(head: &[u8]) -> Result<Dialect, String> {
    let candidates = DELIMITERS.map(|delimiter| (delimiter, read_head(head, delimiter)));
    let rank = |(_, records): &(u8, Vec<ByteRecord>)| {
        let (width, fraction) = measure_width(records);
        // The header must split too, which rules out a delimiter that only a text column contains.
        let splits_header = records.iter().take(10).any(|record| {
            record.len() == width && is_label_row(record, &records[records.len() / 2..])
        });
        (
            width > 1,
            splits_header,
            fraction >= 0.8,
            records.first().map(ByteRecord::len) == Some(width),
        )
    };
    let (delimiter, records) = candidates.into_iter().rev().max_by_key(rank).unwrap_or_default();
    let width = measure_width(&records).0;
    if width < 2 {
        return Err(match width {
            0 => "is empty".into(),
            _ => "has no comma, semicolon, tab or `|` between its columns".into(),
        });
    }
    // Titles, export details and group headings fill fewer fields than the header does.
    let mut filled_counts: Vec<_> = records.iter().map(count_filled).collect();
    filled_counts.sort_unstable();
    let typical_count = filled_counts[filled_counts.len() / 2];
    let is_header = |record: &ByteRecord| {
        let has_unnamed_index = trim_field(&record[0]).is_empty();
        let filled_count = count_filled(record) + usize::from(has_unnamed_index);
        record.len() + 1 >= width && filled_count > 1 && filled_count * 4 >= typical_count * 3
    };
    let header_index = records.iter().position(is_header).unwrap_or(0);
    let (header, rows) = (&records[header_index], &records[header_index + 1..]);
    let has_header = !is_data_row(header, rows.first());
    let first_row_index = match rows {
        _ if !has_header => header_index,
        [units, following @ ..] if is_label_row(units, following) => header_index + 2,
        _ => header_index + 1,
    };
    let names = if has_header {
        header.iter().map(|field| String::from_utf8_lossy(trim_field(field)).into_owned()).collect()
    } else {
        (0..width).map(|index| index.to_string()).collect()
    };
    let get_offset = |record: Option<&ByteRecord>| {
        record.and_then(ByteRecord::position).map_or(head.len() as u64, csv::Position::byte)
    };
    let data_offset = get_offset(records.get(first_row_index));
    let bytes_per_row = (get_offset(records.last()) as f64 / records.len() as f64).max(1.0);
    Ok(Dialect { delimiter, names, has_header, data_offset, bytes_per_row })
}
