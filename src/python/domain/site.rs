//! Locations in code.

use ruff_text_size::TextRange;

use crate::python::syntax::program::{Block, Program};
use crate::text::{FileId, Span};

/// A block of statements, as far as converting its ranges to spans goes.
#[derive(Clone, Copy, Debug)]
pub struct Code<'a> {
    pub file: FileId,
    pub text: &'a str,
    /// The offset of `text` in its document.
    pub start: u32,
    /// For code inside a string, whose offsets are not the file's: the string.
    pub quoted_in: Option<Span>,
    /// It describes a library, so its nodes belong to the user's call.
    pub is_stub: bool,
}

impl<'a> Code<'a> {
    pub fn of(program: &'a Program, block: &Block, file: FileId) -> Self {
        let text = &program.document.text[block.start as usize..];
        Self { file, text, start: block.start, quoted_in: None, is_stub: false }
    }

    /// The text of `range`, for use in messages.
    pub fn slice(&self, range: TextRange) -> &'a str {
        self.text.get(std::ops::Range::<usize>::from(range)).unwrap_or_default()
    }

    pub fn span(&self, range: TextRange) -> Span {
        let [start, end] = [range.start(), range.end()].map(|offset| self.start + offset.to_u32());
        self.quoted_in.unwrap_or(Span { file: self.file, start, end })
    }
}

/// The expression that is being evaluated. It becomes a step once it adds a node.
#[derive(Clone, Copy, Debug, Default)]
pub struct Site<'a> {
    pub name: &'a str,
    pub span: Span,
    pub statement: Span,
}
