//! Streams CSV and TSV as blocks of whole records, so that each core can parse its own block.

use std::io::{self, Read};

use csv::ByteRecord;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::dialect::{Dialect, create_reader, detect_dialect, is_blank, trim_field};
use super::{Field, RowError, describe_io_error};
use crate::vfs::Stream;

const BLOCK_BYTES: usize = 256 << 10;
const HEAD_BYTES: u64 = 4 << 20;
const MAX_RECORD_BYTES: usize = 64 << 20;

fn decode_stream(stream: Box<dyn Stream>) -> impl Read + Send {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(stream)
}

pub fn read_dialect(stream: Box<dyn Stream>) -> Result<Dialect, String> {
    let mut head = Vec::new();
    decode_stream(stream).take(HEAD_BYTES).read_to_end(&mut head).map_err(describe_io_error)?;
    if head.iter().take(1024).filter(|&&byte| byte == 0).count() > 16 {
        return Err("is not text: it is binary, or UTF-16 without a byte order mark".into());
    }
    detect_dialect(&head)
}

/// The end of the last whole record in `bytes`, and whether `bytes` ends inside a quoted field.
/// As in the `csv` crate, a quote is special only at the start of a field.
fn find_last_record_end(bytes: &[u8], delimiter: u8) -> (Option<usize>, bool) {
    let mut quotes = memchr::memchr_iter(b'"', bytes);
    let mut unquoted_ranges = Vec::new();
    let (mut start, mut is_quoted) = (0, false);
    while let Some(index) = quotes.next() {
        let previous = index.checked_sub(1).map_or(b'\n', |previous| bytes[previous]);
        let is_escaped_quote = previous == b'"' && index == start;
        if is_escaped_quote || [delimiter, b'\n', b'\r'].contains(&previous) {
            unquoted_ranges.push(start..index);
            let closing = quotes.next();
            (start, is_quoted) = (closing.map_or(bytes.len(), |it| it + 1), closing.is_none());
        }
    }
    unquoted_ranges.push(start..bytes.len());
    let end = unquoted_ranges.into_iter().rev().find_map(|range| {
        memchr::memrchr2(b'\n', b'\r', &bytes[range.clone()]).map(|index| range.start + index + 1)
    });
    (end, is_quoted)
}

pub struct BlockReader {
    input: Box<dyn Read + Send>,
    delimiter: u8,
    field_count: usize,
    /// The bytes after the last block, which start a record.
    remainder: Vec<u8>,
}

impl BlockReader {
    pub fn new(stream: Box<dyn Stream>, dialect: &Dialect) -> Result<Self, String> {
        let mut input = Box::new(decode_stream(stream));
        io::copy(&mut input.by_ref().take(dialect.data_offset), &mut io::sink())
            .map_err(describe_io_error)?;
        let (delimiter, field_count) = (dialect.delimiter, dialect.names.len());
        Ok(Self { input, delimiter, field_count, remainder: Vec::new() })
    }

    /// Returns the first `fraction` of the next block.
    pub fn read_block(&mut self, fraction: f64) -> Result<Option<Block>, String> {
        let Self { delimiter, field_count, .. } = *self;
        let mut bytes = std::mem::take(&mut self.remainder);
        let mut is_last = loop {
            let requested = BLOCK_BYTES.max(bytes.len());
            bytes.reserve_exact(requested);
            let read = self.input.by_ref().take(requested as u64).read_to_end(&mut bytes);
            let is_at_end = read.map_err(describe_io_error)? < requested;
            match find_last_record_end(&bytes, delimiter) {
                (_, true) if is_at_end => return Err("has a quote that is never closed".into()),
                _ if is_at_end => break true,
                (Some(end), _) => {
                    self.remainder = bytes.split_off(end);
                    break false;
                }
                _ if bytes.len() > MAX_RECORD_BYTES => {
                    let limit = MAX_RECORD_BYTES >> 20;
                    return Err(format!("has a row of over {limit} MiB, or an unclosed quote"));
                }
                _ => {}
            }
        };
        if bytes.is_empty() {
            return Ok(None);
        }
        if fraction < 1.0 {
            // A prefix that holds no whole record is extended.
            let length = (bytes.len() as f64 * fraction).ceil() as usize;
            let lengths = std::iter::successors(Some(length), |length| Some(length * 2));
            let mut lengths = lengths.take_while(|length| (1..bytes.len()).contains(length));
            let end =
                lengths.find_map(|length| find_last_record_end(&bytes[..length], delimiter).0);
            if let Some(end) = end {
                (bytes, is_last) = (bytes[..end].to_vec(), false);
            }
        }
        Ok(Some(Block { bytes, delimiter, field_count, is_last }))
    }
}

pub struct Block {
    bytes: Vec<u8>,
    delimiter: u8,
    field_count: usize,
    is_last: bool,
}

impl Block {
    pub fn get_byte_count(&self) -> usize {
        self.bytes.len()
    }

    /// The byte offset of a spreadsheet's totals row: the last row, and the only one so labelled.
    fn find_totals_row(&self) -> Option<u64> {
        let is_totals_row = |record: &ByteRecord| {
            let label = record.iter().map(trim_field).find(|field| !field.is_empty());
            let labels: [&[u8]; 4] = [b"total", b"totals", b"grand total", b"sum"];
            label.is_some_and(|label| labels.iter().any(|it| it.eq_ignore_ascii_case(label)))
        };
        let records = create_reader(&self.bytes, self.delimiter).into_byte_records();
        let mut rows = records.map_while(Result::ok).filter(|record| !is_blank(record));
        let totals = rows.find(is_totals_row)?;
        rows.next().is_none().then(|| totals.position().map(csv::Position::byte))?
    }

    /// See [`super::Block::visit_fields`].
    pub fn visit_fields(
        &self,
        mut visit: impl FnMut(usize, usize, Field<'_>),
    ) -> Result<usize, RowError> {
        let end = self.is_last.then(|| self.find_totals_row()).flatten();
        let bytes = &self.bytes[..end.map_or(self.bytes.len(), |end| end as usize)];
        let (mut reader, mut record) = (create_reader(bytes, self.delimiter), ByteRecord::new());
        let mut row = 0;
        // A flexible reader of a slice has no error to return.
        while reader.read_byte_record(&mut record).unwrap_or(false) {
            if is_blank(&record) {
                continue;
            }
            let (found, expected) = (record.len(), self.field_count);
            let has_extra_value = found > expected
                && record.iter().skip(expected).any(|field| !trim_field(field).is_empty());
            if has_extra_value || (found == 1 && expected > 2) {
                let message = format!("has {found} fields where the header has {expected}");
                return Err(RowError { row, message });
            }
            for (index, field) in record.iter().take(expected).enumerate() {
                visit(row, index, Field::Text(trim_field(field)));
            }
            (found..expected).for_each(|index| visit(row, index, Field::Missing));
            row += 1;
        }
        Ok(row)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_ends_outside_quoted_fields() {
        for (text, expected) in [
            ("a,b\nc,d", (Some(4), false)),
            ("a,b\n\"c\nd\",e", (Some(4), false)),
            ("a,b\n\"c\"\"\nd", (Some(4), true)),
            ("a,5'10\"\nc,d", (Some(8), false)),
            ("\"a\n", (None, true)),
        ] {
            assert_eq!(find_last_record_end(text.as_bytes(), b','), expected, "{text}");
        }
    }
}
