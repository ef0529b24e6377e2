//! Reads CSV, TSV and Parquet as a stream of [`Block`]s, on every core.
//!
//! Errors are predicates of the file, such as "is empty". They never quote a field.

mod date;
mod delimited;
mod dialect;
mod format;
mod number;
mod parquet;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU8, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

pub use format::{Format, infer_formats};

use self::dialect::Dialect;
use crate::vfs::{FileKind, FileSystem};
use crate::workers;

const TEXT_EXTENSIONS: [&str; 6] = ["csv", "tsv", "tab", "txt", "dat", "data"];
const PARQUET_EXTENSIONS: [&str; 3] = ["parquet", "parq", "pq"];
const MAX_COLUMN_COUNT: usize = 100_000;

/// How much of the current table has been read, for another thread to poll.
#[derive(Debug, Default)]
pub struct ReadProgress(AtomicU8);

impl ReadProgress {
    /// `None` while no table is being read.
    pub fn get_percentage(&self) -> Option<u8> {
        Some(self.0.load(Ordering::Relaxed)).filter(|&percentage| percentage > 0)
    }

    fn set_fraction(&self, fraction: f64) {
        self.0.store((fraction.min(1.0) * 100.0).ceil() as u8, Ordering::Relaxed);
    }
}

/// A value as the file stores it.
#[derive(Clone, Copy)]
pub enum Field<'a> {
    Missing,
    Number(f64),
    /// Seconds since 1970.
    Time(f64),
    Text(&'a [u8]),
}

pub struct RowError {
    /// The index of the row within its block.
    pub row: usize,
    pub message: String,
}

/// Consecutive rows of one file.
pub enum Block {
    Delimited(delimited::Block),
    Parquet(parquet::Block),
}

impl Block {
    /// Calls `visit(row, field_index, field)` for every field, with ascending rows for each
    /// `field_index`. Returns the row count.
    #[inline]
    pub fn visit_fields(
        &self,
        visit: impl FnMut(usize, usize, Field<'_>),
    ) -> Result<usize, RowError> {
        match self {
            Self::Delimited(block) => block.visit_fields(visit),
            Self::Parquet(block) => {
                block.visit_fields(visit);
                Ok(block.row_count)
            }
        }
    }
}

enum BlockReader {
    Delimited(delimited::BlockReader),
    Parquet(parquet::BlockReader),
}

#[derive(Debug)]
enum Storage {
    Delimited { dialect: Dialect, byte_count: u64 },
    Parquet(parquet::Layout),
}

/// A table on disk whose header has been read.
#[derive(Debug)]
pub struct TableFile {
    pub path: PathBuf,
    storage: Storage,
    file_system: Arc<dyn FileSystem>,
    progress: Arc<ReadProgress>,
}

fn describe_io_error(error: io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "does not exist".into(),
        kind => format!("cannot be read: {kind}"),
    }
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|it| found.eq_ignore_ascii_case(it)))
}

/// The part files that Spark writes for one table.
fn list_part_files(file_system: &dyn FileSystem, directory: &Path) -> Result<Vec<PathBuf>, String> {
    let entries = file_system.read_directory(directory).map_err(describe_io_error)?;
    let files = entries.filter(|entry| entry.kind == FileKind::File);
    let mut paths: Vec<_> = files.map(|entry| directory.join(entry.name)).collect();
    paths.retain(|path| has_extension(path, &PARQUET_EXTENSIONS));
    paths.sort();
    if paths.is_empty() {
        return Err("is a directory with no Parquet file directly in it".into());
    }
    Ok(paths)
}

impl TableFile {
    pub fn from_path(
        file_system: Arc<dyn FileSystem>,
        path: &Path,
        progress: Arc<ReadProgress>,
    ) -> Result<Self, String> {
        let metadata = file_system.read_metadata(path).map_err(describe_io_error)?;
        let storage = if metadata.kind == FileKind::Special {
            return Err("is not a regular file".into());
        } else if metadata.kind == FileKind::Directory {
            let paths = list_part_files(&*file_system, path)?;
            Storage::Parquet(parquet::read_layout(&file_system, paths)?)
        } else if has_extension(path, &PARQUET_EXTENSIONS) {
            Storage::Parquet(parquet::read_layout(&file_system, vec![path.to_owned()])?)
        } else if has_extension(path, &TEXT_EXTENSIONS) {
            let stream = file_system.open_stream(path).map_err(describe_io_error)?;
            Storage::Delimited {
                dialect: delimited::read_dialect(stream)?,
                byte_count: metadata.size,
            }
        } else {
            return Err("is not an uncompressed CSV or TSV file, or a Parquet file".into());
        };
        let file = Self { path: path.to_owned(), storage, file_system, progress };
        match file.get_names().len() {
            0 => Err("has no flat column".into()),
            1..=MAX_COLUMN_COUNT => Ok(file),
            count => Err(format!("has {count} columns, and the limit is {MAX_COLUMN_COUNT}")),
        }
    }

    pub fn get_names(&self) -> &[String] {
        match &self.storage {
            Storage::Delimited { dialect, .. } => &dialect.names,
            Storage::Parquet(layout) => &layout.names,
        }
    }

    /// The list and map columns of a Parquet file, which are not read.
    pub fn get_nested_names(&self) -> &[String] {
        match &self.storage {
            Storage::Delimited { .. } => &[],
            Storage::Parquet(layout) => &layout.nested_names,
        }
    }

    pub fn has_header(&self) -> bool {
        !matches!(&self.storage, Storage::Delimited { dialect, .. } if !dialect.has_header)
    }

    /// Spreadsheets write semicolons in the locales that write decimal commas.
    pub fn get_default_decimal_mark(&self) -> u8 {
        match &self.storage {
            Storage::Delimited { dialect, .. } if dialect.delimiter == b';' => b',',
            _ => b'.',
        }
    }

    pub fn estimate_row_count(&self) -> f64 {
        match &self.storage {
            Storage::Delimited { dialect, byte_count } => {
                *byte_count as f64 / dialect.bytes_per_row
            }
            Storage::Parquet(layout) => layout.row_count as f64,
        }
    }

    fn get_file_fraction(&self, block: &Block) -> f64 {
        match (block, &self.storage) {
            (Block::Delimited(block), Storage::Delimited { byte_count, .. }) => {
                block.get_byte_count() as f64 / *byte_count as f64
            }
            (Block::Parquet(block), _) => block.row_count as f64 / self.estimate_row_count(),
            _ => 0.0,
        }
    }

    /// Maps each block and its index on every core, and returns the results in file order.
    /// `get_fraction(index)` is the leading fraction of that block to keep; 0 skips it.
    pub fn map_blocks<R: Send>(
        &self,
        get_fraction: impl Fn(usize) -> f64 + Sync,
        map_block: impl Fn(usize, Block) -> R + Sync,
    ) -> Result<Vec<R>, String> {
        let reader = match &self.storage {
            Storage::Delimited { dialect, .. } => {
                let stream = self.file_system.open_stream(&self.path).map_err(describe_io_error)?;
                BlockReader::Delimited(delimited::BlockReader::new(stream, dialect)?)
            }
            Storage::Parquet(layout) => {
                BlockReader::Parquet(parquet::BlockReader::new(&self.file_system, layout))
            }
        };
        // The reader is dropped at the end of the file or after an error, which stops every worker.
        let state = Mutex::new((Some(reader), 0, 0.0));
        let read_next_block = || -> Result<Option<(usize, Block)>, String> {
            let mut guard = state.lock().unwrap_or_else(PoisonError::into_inner);
            let (slot, block_count, read_fraction) = &mut *guard;
            while let Some(mut reader) = slot.take() {
                let (index, fraction) = (*block_count, get_fraction(*block_count));
                let block = match &mut reader {
                    BlockReader::Delimited(it) => it.read_block(fraction)?.map(Block::Delimited),
                    BlockReader::Parquet(it) => it.read_block(fraction)?.map(Block::Parquet),
                };
                let Some(block) = block else { break };
                (*slot, *block_count) = (Some(reader), index + 1);
                if fraction >= 1.0 {
                    *read_fraction += self.get_file_fraction(&block);
                    self.progress.set_fraction(*read_fraction);
                }
                if fraction > 0.0 {
                    return Ok(Some((index, block)));
                }
            }
            Ok(None)
        };
        let core_count = std::thread::available_parallelism().map_or(1, usize::from);
        let results = workers::map_light(&vec![(); core_count], 1, |()| {
            let mut results = Vec::new();
            while let Some((index, block)) = read_next_block()? {
                results.push((index, map_block(index, block)));
            }
            Ok::<_, String>(results)
        });
        self.progress.set_fraction(0.0);
        let results = results.into_iter().collect::<Result<Vec<_>, _>>()?;
        let mut results: Vec<_> = results.into_iter().flatten().collect();
        results.sort_unstable_by_key(|(index, _)| *index);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }
}
