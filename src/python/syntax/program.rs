//! A parsed file: one block of statements, or one for each cell of a notebook.

use std::sync::Arc;

use ruff_python_ast::token::TokenKind;
use ruff_python_ast::{Mod, Suite};
use ruff_python_parser::{Mode, ParseOptions};
use ruff_text_size::Ranged;

use crate::python::syntax::{literate, notebook, source};
use crate::text::{Document, SourceError, Span};

pub const MAX_CODE_BYTES: usize = 16 << 20;

/// A syntax tree is no deeper than its longest expression has tokens, and dropping it recurses.
const MAX_EXPRESSION_TOKENS: usize = 200_000;

pub struct Block {
    /// Where its text starts in the document.
    pub start: u32,
    pub body: Suite,
}

pub struct Program {
    pub document: Arc<Document>,
    pub blocks: Vec<Block>,
    /// The comments that mention foldlint.
    pub comments: Vec<Span>,
    /// Cells that don't parse.
    pub skipped: Vec<SourceError>,
}

impl Program {
    pub fn parse(document: Arc<Document>) -> Result<Self, SourceError> {
        if document.text.len() > MAX_CODE_BYTES {
            return Err(SourceError::whole_file(format!(
                "has more than {} MiB of code, which is the limit",
                MAX_CODE_BYTES >> 20
            )));
        }
        let mut program = Self {
            document: document.clone(),
            blocks: Vec::new(),
            comments: Vec::new(),
            skipped: Vec::new(),
        };
        let chunks = literate::is_quarto_document(&document.path)
            .then(|| literate::list_quarto_chunks(&document.text));
        if document.cells.is_empty() && chunks.is_none() {
            program.add_script(&document)?;
        }
        if let Some(error) =
            chunks.as_ref().and_then(|_| source::find_conflict_marker(&document.text))
        {
            return Err(error);
        }
        let ends = document
            .cells
            .iter()
            .skip(1)
            .map(|cell| cell.start as usize)
            .chain([document.text.len()]);
        let cells =
            document.cells.iter().zip(ends).map(|(it, end)| (it.number, it.start as usize..end));
        for (number, range) in cells.chain((1..).zip(chunks.into_iter().flatten())) {
            let Some(code) = notebook::python_of(&document.text[range.clone()]) else { continue };
            if let Err(problem) = program.add(&code, range.start, Mode::Ipython) {
                let message = format!("cell {number} is skipped: {}", problem.message);
                program.skipped.push(SourceError { message, ..problem });
            }
        }
        Ok(program)
    }

    fn add_script(&mut self, document: &Document) -> Result<(), SourceError> {
        let uncommented = literate::uncomment_databricks_cells(&document.text);
        let code = uncommented.as_deref().unwrap_or(&document.text);
        let Err(mut error) = self.add(code, 0, Mode::Module) else { return Ok(()) };
        if let Some(conflict) = source::find_conflict_marker(code) {
            return Err(conflict);
        }
        // A script that was exported from a notebook may keep lines such as `%pip` and `!pip`.
        if code.lines().any(|line| line.trim_start().starts_with(['%', '!'])) {
            let code = notebook::unwrap_timing_magics(code);
            let Err(remaining) = self.add(&code, 0, Mode::Ipython) else { return Ok(()) };
            error = remaining;
        }
        Err(error)
    }

    fn add(&mut self, code: &str, start: usize, mode: Mode) -> Result<(), SourceError> {
        let span = |range: ruff_text_size::TextRange| {
            Span::new(start + range.start().to_usize(), start + range.end().to_usize())
        };
        let parsed = ruff_python_parser::parse_unchecked(code, ParseOptions::from(mode));
        if parsed.tokens().len() > MAX_EXPRESSION_TOKENS
            && let Some(range) = longest_expression(parsed.tokens())
        {
            std::mem::forget(parsed);
            let message = format!(
                "an expression has more than {MAX_EXPRESSION_TOKENS} tokens, which is the limit"
            );
            return Err(SourceError::at(span(range), message));
        }
        // IPython takes a cell that is indented as a whole, and the parser reads it all the same.
        let is_indented_cell =
            mode == Mode::Ipython && code.trim_start_matches(['\n', '\r']).starts_with([' ', '\t']);
        let first_line = code.len() - code.trim_start().len();
        let is_real = |error: &&ruff_python_parser::ParseError| {
            let at = error.location.start().to_usize();
            !is_indented_cell || (at > first_line && at < code.trim_end().len())
        };
        if let Some(error) = parsed.errors().iter().find(is_real) {
            let at = span(error.location);
            let at =
                Span { start: at.start.min((start + code.len()).saturating_sub(1) as u32), ..at };
            let line = self.document.line(self.document.line_index(at.start));
            return Err(match source::find_python2_construct(line) {
                Some(construct) => SourceError::at(
                    at,
                    format!("is not valid Python 3: it is Python 2 code, with {construct}"),
                )
                .with_help("convert the file to Python 3, or exclude it"),
                None => SourceError::at(at, format!("is not valid Python 3: {}", error.error)),
            });
        }
        if memchr::memmem::find(code.as_bytes(), b"foldlint").is_some() {
            let comments =
                parsed.tokens().iter().filter(|token| token.kind() == TokenKind::Comment);
            self.comments.extend(
                comments
                    .filter(|token| code[token.range()].contains("foldlint"))
                    .map(|token| span(token.range())),
            );
        }
        if let Mod::Module(module) = parsed.into_syntax() {
            self.blocks.push(Block { start: start as u32, body: module.body });
        }
        Ok(())
    }
}

/// Where an expression passes the limit. The items of a long list count one by one.
fn longest_expression(
    tokens: &ruff_python_ast::token::Tokens,
) -> Option<ruff_text_size::TextRange> {
    let (mut length, mut open) = (0, Vec::new());
    for token in tokens {
        length += 1;
        match token.kind() {
            TokenKind::Lpar | TokenKind::Lsqb | TokenKind::Lbrace => open.push(length),
            TokenKind::Rpar | TokenKind::Rsqb | TokenKind::Rbrace => {
                length = open.pop().unwrap_or(length) + 1
            }
            TokenKind::Comma => length = open.last().copied().unwrap_or(length),
            TokenKind::Newline => length = 0,
            _ => {}
        }
        if length > MAX_EXPRESSION_TOKENS {
            return Some(token.range());
        }
    }
    None
}
