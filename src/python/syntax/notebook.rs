//! Takes the code out of a Jupyter notebook. Outputs are skipped, not parsed.

use std::borrow::Cow;
use std::path::Path;

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::python::syntax::source::find_conflict_marker;
use crate::text::{Cell, Document, SourceError};

#[derive(Deserialize)]
struct Notebook<'a> {
    #[serde(borrow)]
    cells: Option<Vec<RawCell<'a>>>,
    /// Where nbformat 3 keeps its cells.
    #[serde(borrow)]
    worksheets: Option<Vec<Notebook<'a>>>,
    #[serde(default)]
    metadata: serde_json::Value,
}

#[derive(Deserialize)]
struct RawCell<'a> {
    #[serde(borrow, default)]
    cell_type: Cow<'a, str>,
    /// One string, or a list of lines.
    #[serde(borrow, alias = "input")]
    source: Option<&'a RawValue>,
}

/// Gives the line of the file for places in it, asked for in order.
struct Lines<'a> {
    json: &'a [u8],
    counted: usize,
    line: u32,
}

impl Lines<'_> {
    fn of(&mut self, value: &RawValue) -> u32 {
        let at = value.get().as_ptr().addr().saturating_sub(self.json.as_ptr().addr());
        let passed = self.json.get(self.counted..at).unwrap_or_default();
        self.line += memchr::memchr_iter(b'\n', passed).count() as u32;
        self.counted = self.counted.max(at);
        self.line
    }
}

/// `None` for a notebook in another language.
pub fn read(path: &Path, bytes: &[u8]) -> Result<Option<Document>, SourceError> {
    let invalid = |error: serde_json::Error| {
        SourceError::whole_file(format!("is not a valid notebook: {error}"))
    };
    let (json, ..) = encoding_rs::UTF_8.decode(bytes);
    let notebook: Notebook<'_> = serde_json::from_str(&json).map_err(|error| {
        let conflict = find_conflict_marker(&json);
        conflict.map_or_else(|| invalid(error), |conflict| SourceError { span: None, ..conflict })
    })?;
    let annotations =
        ["/kernelspec/language", "/language_info/name"].map(|key| notebook.metadata.pointer(key));
    let language = annotations.into_iter().flatten().find_map(serde_json::Value::as_str);
    if language
        .is_some_and(|language| !language.is_empty() && !language.to_lowercase().contains("py"))
    {
        return Ok(None);
    }
    if notebook.cells.is_none() && notebook.worksheets.is_none() {
        return Err(SourceError::whole_file("is not a valid notebook: it has no `cells`"));
    }

    let sheets = notebook.worksheets.into_iter().flatten().filter_map(|sheet| sheet.cells);
    let mut lines = Lines { json: json.as_bytes(), counted: 0, line: 1 };
    let (mut text, mut cells) = (String::new(), Vec::new());
    for (number, cell) in (1..).zip(notebook.cells.into_iter().chain(sheets).flatten()) {
        let Some(source) = cell.source.filter(|_| cell.cell_type == "code") else { continue };
        let is_list = source.get().starts_with('[');
        let pieces = if is_list {
            serde_json::from_str(source.get()).map_err(invalid)?
        } else {
            vec![source]
        };
        let (start, mut file_lines) = (text.len() as u32, Vec::new());
        for piece in pieces {
            let file_line = lines.of(piece);
            let piece: String = serde_json::from_str(piece.get()).map_err(invalid)?;
            for line in piece.split_inclusive('\n') {
                if text.is_empty() || text.ends_with('\n') {
                    file_lines.push(file_line);
                }
                text.push_str(line);
            }
        }
        if !file_lines.is_empty() {
            text.push_str(if text.ends_with('\n') { "" } else { "\n" });
            cells.push(Cell { number, start, file_lines });
        }
    }
    Ok(Some(Document::with_cells(path, text, cells)))
}

/// Cell magics whose body is still Python.
const PYTHON_CELLS: [&str; 7] =
    ["time", "timeit", "capture", "prun", "memit", "pyspark", "snakeviz"];

/// Magics that IPython also takes without their `%`.
const BARE_MAGICS: [&str; 14] = [
    "cd",
    "ls",
    "pwd",
    "pip",
    "conda",
    "cat",
    "cp",
    "mv",
    "rm",
    "mkdir",
    "matplotlib",
    "pylab",
    "run",
    "load_ext",
];

fn is_bare_magic(line: &str) -> bool {
    let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
    let rest = rest.trim_start();
    BARE_MAGICS.contains(&word)
        && !rest.is_empty()
        && !rest.starts_with(['=', '(', '[', ',', ':', '+'])
}

/// Blanks each `%time` before a statement or an assigned value, and keeps the offsets.
pub fn unwrap_timing_magics(code: &str) -> Cow<'_, str> {
    const MAGIC: &str = "%time ";
    let (mut python, mut offset) = (Cow::Borrowed(code), 0);
    for line in code.split_inclusive('\n') {
        if let Some((before, _)) = line.split_once(MAGIC)
            && (before.trim().is_empty() || before.trim_end().ends_with('='))
        {
            // A statement must start at the column of the magic.
            let blank = if before.trim().is_empty() { "0;    " } else { "      " };
            let start = offset + before.len();
            python.to_mut().replace_range(start..start + MAGIC.len(), blank);
        }
        offset += line.len();
    }
    python
}

/// The file that a `%run` magic names. `line` is the magic without its `%`.
pub fn get_run_target(line: &str) -> Option<&str> {
    let arguments = line.strip_prefix("run ")?;
    let mut rest = arguments.trim_start();
    while rest.starts_with('-') {
        rest = rest.split_once(' ')?.1.trim_start();
    }
    match rest.strip_prefix(['"', '\'']) {
        Some(quoted) => quoted.split(['"', '\'']).next(),
        None => rest.split_whitespace().next(),
    }
}

/// A cell as Python of the same length, so that offsets hold. `None` if it is in another language.
pub fn python_of(cell: &str) -> Option<Cow<'_, str>> {
    let mut python = unwrap_timing_magics(cell);
    let mut at = 0;
    for line in cell.split_inclusive('\n') {
        let code = line.trim_start_matches([' ', '\t']);
        let start = at + line.len() - code.len();
        at += line.len();
        let replacement = if let Some(magic) =
            code.strip_prefix("%%").filter(|_| cell[..start].trim().is_empty())
        {
            PYTHON_CELLS.contains(&magic.split_whitespace().next()?).then_some("#")?
        } else if is_bare_magic(line.trim_end()) {
            "#"
        } else {
            continue;
        };
        python.to_mut().replace_range(start..start + replacement.len(), replacement);
    }
    Some(python)
}
