//! Turns the difference between a file and its fixed version into a [`Fix`].

use std::ops::Range;

use similar::{DiffTag, TextDiff};

use super::search::NO_REPAIR;
use super::{Fixed, Refusal};
use crate::diagnostic::{FileEdit, Fix, TextEdit};
use crate::text::{Document, Span};

impl Fixed {
    /// The difference from `original`, which was read from `contents`, or why there is none.
    pub fn into_fix(
        mut self,
        original: &Document,
        contents: String,
        is_unsafe: bool,
    ) -> Result<Fix, Refusal> {
        if self.applied.is_empty() {
            return Err(self.refusals.pop().map_or_else(|| NO_REPAIR.into(), |refusal| refusal.2));
        }
        let (mut edits, fixed) = (Vec::new(), &self.document);
        if original.cells.is_empty() {
            edits = compute_edits(&original.text, &fixed.text, 0);
        }
        for (index, cell) in original.cells.iter().enumerate() {
            // A cell that has become empty is no longer listed.
            let new_index = fixed.cells.binary_search_by_key(&cell.number, |cell| cell.number);
            let new = new_index.map_or("", |index| get_cell_text(fixed, index));
            edits.extend(compute_edits(get_cell_text(original, index), new, cell.start as usize));
        }
        let file = Document::new(&original.path, contents);
        let locate = |TextEdit { span, text }| FileEdit {
            start: file.position(span.start),
            end: file.position(span.end),
            text,
        };
        let file_edits = compute_edits(&file.text, &self.text, 0).into_iter().map(locate).collect();
        let summaries: Vec<_> = self.applied.into_iter().map(|(_, summary)| summary).collect();
        Ok(Fix { summary: summaries.join("; "), is_unsafe, edits, file_edits })
    }
}

/// The text of a cell without its last line end, which the notebook may not hold.
fn get_cell_text(document: &Document, index: usize) -> &str {
    let end = document.cells.get(index + 1).map_or(document.text.len(), |next| next.start as usize);
    let text = &document.text[document.cells[index].start as usize..end];
    text.strip_suffix('\n').unwrap_or(text)
}

/// The edits of whole lines that turn `old`, which starts at the offset `start`, into `new`.
fn compute_edits(old: &str, new: &str, start: usize) -> Vec<TextEdit> {
    let [old_lines, new_lines] =
        [old, new].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let measure =
        |range: Range<usize>| old_lines[range].iter().map(|line| line.len()).sum::<usize>();
    let (mut edits, mut offset) = (Vec::new(), start);
    for operation in TextDiff::from_slices(&old_lines, &new_lines).ops() {
        let end = offset + measure(operation.old_range());
        if operation.tag() != DiffTag::Equal {
            let text = new_lines[operation.new_range()].concat();
            edits.push(TextEdit { span: Span::new(offset, end), text });
        }
        offset = end;
    }
    edits
}
