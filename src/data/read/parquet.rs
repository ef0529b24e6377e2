//! Streams the flat columns of Parquet files as blocks of rows.

use std::io::{BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use bytes::Bytes;
use parquet::basic::{ConvertedType, LogicalType, TimeUnit};
use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::DataType;
use parquet::errors::ParquetError;
use parquet::file::reader::{ChunkReader, FileReader, Length, SerializedFileReader};
use parquet::schema::types::{ColumnDescPtr, ColumnDescriptor};

use super::{Field, describe_io_error};
use crate::vfs::{FileSystem, Stream};
use crate::workers;

const BLOCK_CELLS: usize = 256 << 10;
/// pandas saves its index under this name, and does not read it back as a column.
const PANDAS_INDEX_PREFIX: &str = "__index_level_";

#[derive(Debug)]
pub struct Layout {
    pub paths: Vec<PathBuf>,
    pub names: Vec<String>,
    /// Lists and maps, which are not read.
    pub nested_names: Vec<String>,
    pub row_count: u64,
}

fn describe_error(error: ParquetError) -> String {
    format!("cannot be read as Parquet: {error}")
}

/// The decoder panics on some corrupt pages.
fn catch_decoder_panic<T>(decode: impl FnOnce() -> Result<T, ParquetError>) -> Result<T, String> {
    let result = workers::catch_panic(decode).map_err(|_| "is a corrupt Parquet file")?;
    result.map_err(describe_error)
}

/// Opens a stream for each read, so that columns can be decoded in parallel.
struct ParquetFile {
    file_system: Arc<dyn FileSystem>,
    path: PathBuf,
    size: u64,
}

impl Length for ParquetFile {
    fn len(&self) -> u64 {
        self.size
    }
}

impl ChunkReader for ParquetFile {
    type T = BufReader<Box<dyn Stream>>;

    fn get_read(&self, start: u64) -> Result<Self::T, ParquetError> {
        let mut stream = self.file_system.open_stream(&self.path)?;
        stream.seek(SeekFrom::Start(start))?;
        Ok(BufReader::new(stream))
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<Bytes, ParquetError> {
        if length as u64 > self.size.saturating_sub(start) {
            return Err(ParquetError::EOF("a page extends past the end of the file".into()));
        }
        let mut bytes = vec![0; length];
        self.get_read(start)?.read_exact(&mut bytes)?;
        Ok(bytes.into())
    }
}

type Reader = SerializedFileReader<ParquetFile>;

fn open_reader(file_system: &Arc<dyn FileSystem>, path: &Path) -> Result<Reader, String> {
    let size = file_system.read_metadata(path).map_err(describe_io_error)?.size;
    let file = ParquetFile { file_system: file_system.clone(), path: path.to_owned(), size };
    catch_decoder_panic(|| SerializedFileReader::new(file))
}

fn list_flat_columns(reader: &Reader) -> Vec<(usize, ColumnDescPtr)> {
    let columns = Reader::metadata(reader).file_metadata().schema_descr().columns().iter().cloned();
    let is_flat = |(_, column): &(usize, ColumnDescPtr)| {
        column.max_rep_level() == 0 && !column.name().starts_with(PANDAS_INDEX_PREFIX)
    };
    columns.enumerate().filter(is_flat).collect()
}

/// Reads the footers of the files of one table.
pub fn read_layout(
    file_system: &Arc<dyn FileSystem>,
    paths: Vec<PathBuf>,
) -> Result<Layout, String> {
    let mut layout = Layout { paths, names: Vec::new(), nested_names: Vec::new(), row_count: 0 };
    for (index, path) in layout.paths.iter().enumerate() {
        let reader = open_reader(file_system, path)?;
        let metadata = Reader::metadata(&reader).file_metadata();
        let names: Vec<_> =
            list_flat_columns(&reader).iter().map(|(_, column)| column.path().string()).collect();
        if index > 0 && names != layout.names {
            return Err("has part files whose columns differ".into());
        }
        let nested = metadata.schema_descr().columns().iter().filter(|it| it.max_rep_level() > 0);
        layout.nested_names = nested.filter_map(|it| it.path().parts().first().cloned()).collect();
        layout.nested_names.dedup();
        layout.names = names;
        layout.row_count = layout.row_count.saturating_add(metadata.num_rows().max(0) as u64);
    }
    Ok(layout)
}

#[derive(Clone, Copy)]
enum Value {
    Missing,
    Number(f64),
    Time(f64),
    /// A range of [`DecodedColumn::text`].
    Text(u32, u32),
}

#[derive(Default)]
struct DecodedColumn {
    values: Vec<Value>,
    text: Vec<u8>,
}

fn append_text(buffer: &mut Vec<u8>, text: &[u8]) -> Value {
    let start = buffer.len() as u32;
    buffer.extend_from_slice(text.trim_ascii());
    Value::Text(start, buffer.len() as u32)
}

/// What a column's integers stand for.
#[derive(Clone, Copy)]
enum IntegerMeaning {
    Integer,
    Decimal { divisor: f64 },
    Date,
    Timestamp { units_per_second: f64 },
}

impl IntegerMeaning {
    fn from_column(column: &ColumnDescriptor) -> Self {
        let units_per_second = match (column.logical_type_ref(), column.converted_type()) {
            (Some(LogicalType::Timestamp(timestamp)), _) if timestamp.unit == TimeUnit::NANOS => {
                1e9
            }
            (_, ConvertedType::TIMESTAMP_MICROS) => 1e6,
            (_, ConvertedType::TIMESTAMP_MILLIS) => 1e3,
            (_, ConvertedType::DATE) => return Self::Date,
            (_, ConvertedType::DECIMAL) => {
                return Self::Decimal { divisor: 10_f64.powi(column.type_scale()) };
            }
            _ => return Self::Integer,
        };
        Self::Timestamp { units_per_second }
    }

    fn convert_integer(self, integer: i64, text: &mut Vec<u8>) -> Value {
        match self {
            Self::Integer if integer.unsigned_abs() > 1 << f64::MANTISSA_DIGITS => {
                append_text(text, integer.to_string().as_bytes())
            }
            Self::Integer => Value::Number(integer as f64),
            Self::Decimal { divisor } => Value::Number(integer as f64 / divisor),
            Self::Date => Value::Time(integer as f64 * 86_400.0),
            Self::Timestamp { units_per_second } => Value::Time(integer as f64 / units_per_second),
        }
    }

    fn convert_bytes(self, bytes: &[u8], text: &mut Vec<u8>) -> Value {
        let Self::Decimal { divisor } = self else { return append_text(text, bytes) };
        // Big-endian two's complement.
        let sign = -i128::from(bytes.first().is_some_and(|byte| *byte >= 0x80));
        let unscaled = bytes.iter().fold(sign, |sum, &byte| sum << 8 | i128::from(byte));
        Value::Number(unscaled as f64 / divisor)
    }
}

struct ColumnDecoder {
    reader: ColumnReader,
    descriptor: ColumnDescPtr,
}

/// How many rows of a block to decode, and how many to skip after them.
#[derive(Clone, Copy)]
struct RowCounts {
    decoded: usize,
    skipped: usize,
}

fn decode_values<T: DataType>(
    reader: &mut ColumnReaderImpl<T>,
    (counts, defined_level): (RowCounts, i16),
    convert: impl Fn(&T::T, &mut Vec<u8>) -> Value,
) -> Result<DecodedColumn, ParquetError> {
    let (mut levels, mut stored) = (Vec::new(), Vec::new());
    let (row_count, ..) =
        reader.read_records(counts.decoded, Some(&mut levels), None, &mut stored)?;
    if row_count < counts.decoded {
        return Err(ParquetError::EOF("a column has fewer rows than its row group".into()));
    }
    reader.skip_records(counts.skipped)?;
    // A required column has no definition levels.
    levels.resize(row_count, defined_level);
    let (mut stored, mut text) = (stored.iter(), Vec::new());
    let values = levels.iter().map(|&level| {
        let value = (level == defined_level).then(|| stored.next()).flatten();
        value.map_or(Value::Missing, |value| convert(value, &mut text))
    });
    Ok(DecodedColumn { values: values.collect(), text })
}

impl ColumnDecoder {
    fn decode_rows(&mut self, counts: RowCounts) -> Result<DecodedColumn, ParquetError> {
        let meaning = IntegerMeaning::from_column(&self.descriptor);
        let request = (counts, self.descriptor.max_def_level());
        match &mut self.reader {
            ColumnReader::BoolColumnReader(reader) => {
                decode_values(reader, request, |&value, _| Value::Number(value.into()))
            }
            ColumnReader::Int32ColumnReader(reader) => {
                decode_values(reader, request, |&it, text| meaning.convert_integer(it.into(), text))
            }
            ColumnReader::Int64ColumnReader(reader) => {
                decode_values(reader, request, |&value, text| meaning.convert_integer(value, text))
            }
            ColumnReader::Int96ColumnReader(reader) => {
                decode_values(reader, request, |it, _| Value::Time(it.to_micros() as f64 / 1e6))
            }
            ColumnReader::FloatColumnReader(reader) => {
                decode_values(reader, request, |&value, _| Value::Number(value.into()))
            }
            ColumnReader::DoubleColumnReader(reader) => {
                decode_values(reader, request, |&value, _| Value::Number(value))
            }
            ColumnReader::ByteArrayColumnReader(reader) => {
                decode_values(reader, request, |it, text| meaning.convert_bytes(it.data(), text))
            }
            ColumnReader::FixedLenByteArrayColumnReader(reader) => {
                decode_values(reader, request, |it, text| meaning.convert_bytes(it.data(), text))
            }
        }
    }
}

pub struct BlockReader {
    file_system: Arc<dyn FileSystem>,
    unopened_paths: std::vec::IntoIter<PathBuf>,
    /// The open file, and the indexes of its unread row groups.
    file: Option<(Reader, std::ops::Range<usize>)>,
    decoders: Vec<Mutex<ColumnDecoder>>,
    unread_row_count: usize,
}

impl BlockReader {
    pub fn new(file_system: &Arc<dyn FileSystem>, layout: &Layout) -> Self {
        let unopened_paths = layout.paths.clone().into_iter();
        Self {
            file_system: file_system.clone(),
            unopened_paths,
            file: None,
            decoders: Vec::new(),
            unread_row_count: 0,
        }
    }

    /// Returns false after the last row group of the last file.
    fn open_row_group(&mut self) -> Result<bool, String> {
        loop {
            if let Some((reader, row_groups)) = &mut self.file
                && let Some(index) = row_groups.next()
            {
                (self.decoders, self.unread_row_count) = catch_decoder_panic(|| {
                    let row_count = Reader::metadata(reader).row_group(index).num_rows();
                    let row_group = reader.get_row_group(index)?;
                    let decoders =
                        list_flat_columns(reader).into_iter().map(|(index, descriptor)| {
                            let reader = row_group.get_column_reader(index)?;
                            Ok(Mutex::new(ColumnDecoder { reader, descriptor }))
                        });
                    let decoders = decoders.collect::<Result<_, ParquetError>>()?;
                    Ok((decoders, row_count.max(0) as usize))
                })?;
                return Ok(true);
            }
            let Some(path) = self.unopened_paths.next() else { return Ok(false) };
            let reader = open_reader(&self.file_system, &path)?;
            let row_groups = 0..reader.num_row_groups();
            self.file = Some((reader, row_groups));
        }
    }

    /// Returns the first `fraction` of the next block. Its columns are decoded in parallel.
    pub fn read_block(&mut self, fraction: f64) -> Result<Option<Block>, String> {
        while self.unread_row_count == 0 {
            if !self.open_row_group()? {
                return Ok(None);
            }
        }
        let total = self.unread_row_count.min(BLOCK_CELLS.div_ceil(self.decoders.len().max(1)));
        self.unread_row_count -= total;
        let decoded = total.min((total as f64 * fraction).ceil() as usize);
        let counts = RowCounts { decoded, skipped: total - decoded };
        let columns = workers::map_light(&self.decoders, 4, |decoder| {
            let mut decoder = decoder.lock().unwrap_or_else(PoisonError::into_inner);
            catch_decoder_panic(|| decoder.decode_rows(counts))
        });
        let columns = columns.into_iter().collect::<Result<_, _>>()?;
        Ok(Some(Block { columns, row_count: decoded }))
    }
}

pub struct Block {
    columns: Vec<DecodedColumn>,
    pub row_count: usize,
}

impl Block {
    /// See [`super::Block::visit_fields`].
    pub fn visit_fields(&self, mut visit: impl FnMut(usize, usize, Field<'_>)) {
        for (index, column) in self.columns.iter().enumerate() {
            for (row, &value) in column.values.iter().enumerate() {
                let field = match value {
                    Value::Missing => Field::Missing,
                    Value::Number(number) => Field::Number(number),
                    Value::Time(seconds) => Field::Time(seconds),
                    Value::Text(start, end) => Field::Text(
                        column.text.get(start as usize..end as usize).unwrap_or_default(),
                    ),
                };
                visit(row, index, field);
            }
        }
    }
}
