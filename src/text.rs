//! Users' files as text, and places in them.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// A short name from the user's file: a step, a column, a variable.
pub type Name = compact_str::CompactString;

/// Decodes a file: UTF-8, or what its byte-order mark says. `None` if it is not such text.
pub fn decode(bytes: &[u8]) -> Option<String> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    (!malformed).then(|| text.into_owned())
}

/// Which of a graph's documents a span lies in. The file that was asked for is the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(pub u32);

/// A range of bytes in a [`Document`]'s text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// A range in the file that was asked for. Size limits keep offsets within `u32`.
    pub fn new(start: usize, end: usize) -> Self {
        Self { file: FileId::default(), start: start as u32, end: end as u32 }
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Why a file, or a part of it, could not be checked.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SourceError {
    pub span: Option<Span>,
    pub message: String,
    pub help: Option<String>,
}

impl SourceError {
    pub fn at(span: Span, message: impl Into<String>) -> Self {
        Self { span: Some(span), message: message.into(), help: None }
    }

    pub fn whole_file(message: impl Into<String>) -> Self {
        Self { span: None, message: message.into(), help: None }
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

/// A notebook's code cell within the document's text.
#[derive(Clone, Debug)]
pub struct Cell {
    /// Counts all cells of the notebook from 1.
    pub number: u32,
    /// Where the cell starts in the text; always the start of a line.
    pub start: u32,
    /// For each line of the cell, the line of the `.ipynb` file that holds it.
    pub file_lines: Vec<u32>,
}

/// A place as people count it, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    pub cell: Option<u32>,
    /// In a notebook, the line within the cell.
    pub line: u32,
    /// In characters.
    pub column: u32,
    /// The line of the file on disk, which differs from `line` only in a notebook.
    pub file_line: u32,
}

/// The text that spans point into: a file's own, or a notebook's code cells one after another.
#[derive(Debug)]
pub struct Document {
    pub path: PathBuf,
    pub text: String,
    pub cells: Vec<Cell>,
    identity: OnceLock<Arc<OsStr>>,
    // Clean files never need it.
    line_starts: OnceLock<Vec<u32>>,
    /// How many characters stand before each block. Only very long lines need it.
    block_chars: OnceLock<Vec<u32>>,
}

const BLOCK_BYTES: usize = 512;

/// Few files have shorter lines on average.
const BYTES_PER_LINE: usize = 24;

/// Counts the bytes that start a character, so `bytes` may begin or end within one.
fn count_chars(bytes: &[u8]) -> u32 {
    bytes.iter().filter(|&&byte| byte & 0xC0 != 0x80).count() as u32
}

impl Document {
    pub fn new(path: impl AsRef<Path>, text: String) -> Self {
        Self::with_cells(path, text, Vec::new())
    }

    pub fn with_cells(path: impl AsRef<Path>, text: String, cells: Vec<Cell>) -> Self {
        let path = path.as_ref().to_owned();
        let (identity, line_starts, block_chars) = Default::default();
        Self { path, text, cells, identity, line_starts, block_chars }
    }

    /// Equal for two readings of one file, however each spells its path.
    pub fn identity(&self) -> &Arc<OsStr> {
        self.identity.get_or_init(|| crate::path::absolute(&self.path).as_os_str().into())
    }

    /// The offset at which each line starts. LF, CRLF and a lone CR all end a line.
    pub fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let bytes = self.text.as_bytes();
            let ends = memchr::memchr2_iter(b'\n', b'\r', bytes)
                .filter(|&at| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n'));
            let mut starts = Vec::with_capacity(bytes.len() / BYTES_PER_LINE + 1);
            starts.push(0);
            starts.extend(ends.map(|at| at as u32 + 1));
            starts
        })
    }

    /// The line of the text, from 0, that holds `offset`.
    pub fn line_index(&self, offset: u32) -> usize {
        self.line_starts().partition_point(|&start| start <= offset) - 1
    }

    /// The text of a line, without its line end.
    pub fn line(&self, index: usize) -> &str {
        let starts = self.line_starts();
        let bound = |index| starts.get(index).map_or(self.text.len(), |&at: &u32| at as usize);
        self.text[bound(index)..bound(index + 1)].trim_end_matches(['\n', '\r'])
    }

    pub fn slice(&self, span: Span) -> &str {
        self.text.get(span.range()).unwrap_or_default()
    }

    /// The characters between two offsets, in constant time even if the file is one line.
    fn chars_between(&self, start: usize, end: usize) -> u32 {
        let bytes = self.text.as_bytes();
        if end - start <= BLOCK_BYTES {
            return count_chars(&bytes[start..end]);
        }
        let blocks = self.block_chars.get_or_init(|| {
            let totals = bytes.chunks(BLOCK_BYTES).scan(0, |total, block| {
                *total += count_chars(block);
                Some(*total)
            });
            std::iter::once(0).chain(totals).collect()
        });
        let before =
            |at: usize| blocks[at / BLOCK_BYTES] + count_chars(&bytes[at - at % BLOCK_BYTES..at]);
        before(end) - before(start)
    }

    pub fn position(&self, offset: u32) -> Position {
        let index = self.line_index(offset);
        let end = self.text.len().min(offset as usize);
        let column = self.chars_between(self.line_starts()[index] as usize, end) + 1;
        let cells = &self.cells[..self.cells.partition_point(|cell| cell.start <= offset)];
        let Some(cell) = cells.last() else {
            let line = index as u32 + 1;
            return Position { cell: None, line, column, file_line: line };
        };
        let within = index - self.line_index(cell.start);
        let file_line = cell.file_lines.get(within).or(cell.file_lines.last());
        Position {
            cell: Some(cell.number),
            line: within as u32 + 1,
            column,
            file_line: file_line.copied().unwrap_or(1),
        }
    }
}
