//! The Python in notebooks that are stored as text: Quarto documents and Databricks source files.
//!
//! The code keeps the offsets that it has in the file.

use std::ops::Range;
use std::path::Path;

pub fn is_quarto_document(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("qmd"))
}

/// The byte range of each Python chunk that Quarto executes.
pub fn list_quarto_chunks(text: &str) -> Vec<Range<usize>> {
    let (mut chunks, mut offset) = (Vec::new(), 0);
    // The length of the open fence and, for a Python chunk, where its code starts.
    let mut open: Option<(usize, Option<usize>)> = None;
    for line in text.split_inclusive('\n') {
        let info = line.trim().trim_start_matches('`');
        let fence_length = line.trim().len() - info.len();
        match &mut open {
            None if fence_length >= 3 && !info.contains('`') => {
                let options = info.trim_start().strip_prefix("{python");
                let is_executed = options.is_some_and(|it| it.starts_with(['}', ' ', ',']));
                open = Some((fence_length, is_executed.then_some(offset + line.len())));
            }
            Some((length, start)) if fence_length >= *length && info.is_empty() => {
                chunks.extend(start.map(|start| start..offset));
                open = None;
            }
            Some((_, start)) if info.split_whitespace().eq(["#|", "eval:", "false"]) => {
                *start = None
            }
            _ => {}
        }
        offset += line.len();
    }
    chunks
}

/// A Databricks source file with its `%python` and `%run` cells uncommented. `None` for another file.
pub fn uncomment_databricks_cells(text: &str) -> Option<String> {
    const PREFIX: &str = "# MAGIC ";
    // A form feed resets the indentation, so the code after it starts at column 0.
    const BLANK: &str = "       \x0c";
    if !text.starts_with("# Databricks notebook source") {
        return None;
    }
    let (mut code, mut cell_magic) = (String::with_capacity(text.len()), None);
    for line in text.split_inclusive('\n') {
        if line.starts_with("# COMMAND ----------") {
            cell_magic = None;
        }
        let Some(content) = line.strip_prefix(PREFIX) else {
            code.push_str(line);
            continue;
        };
        let is_first = cell_magic.is_none();
        let magic =
            *cell_magic.get_or_insert(content.split_whitespace().next().unwrap_or_default());
        match (magic, is_first) {
            ("%python", true) => code.extend([BLANK, "       ", &content[magic.len()..]]),
            ("%python", false) => code.extend([BLANK, content]),
            ("%run", true) => code.extend([BLANK, content]),
            // The path may be on the line after `%run`.
            ("%run", false) if code.trim_end().ends_with("%run") => {
                let length = code.len();
                code.truncate(code.trim_end().len());
                code.extend([&" ".repeat(length - code.len() + PREFIX.len()), content]);
            }
            _ => code.push_str(line),
        }
    }
    Some(code)
}
