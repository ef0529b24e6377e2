//! A verified fix for one finding, as edits that an editor or a report can carry.

use crate::text::{Position, Span};

/// Replaces `span` with `text`. In a notebook, `span` lies within one cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextEdit {
    pub span: Span,
    pub text: String,
}

/// Replaces the text from `start` up to `end` in the file as it is stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileEdit {
    pub start: Position,
    pub end: Position,
    pub text: String,
}

#[derive(Clone, Debug)]
pub struct Fix {
    /// What the fix does, in the past tense.
    pub summary: String,
    /// It edits code, and so changes the program's results.
    pub is_unsafe: bool,
    /// Sorted and disjoint, in the text of the finding's document.
    pub edits: Vec<TextEdit>,
    /// The same change for a tool that does not know cells: in a notebook, these edit the JSON.
    pub file_edits: Vec<FileEdit>,
}
