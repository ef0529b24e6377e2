//! The parser's errors, in words that say what to change.

use granit_parser::{ErrorKind, ScanError};

use super::MAX_DEPTH;
use crate::suggest;
use crate::text::{SourceError, Span};

pub(super) fn too_deep(span: Span) -> SourceError {
    SourceError::at(span, format!("lists and mappings nest more than {MAX_DEPTH} deep here"))
}

pub(super) fn explain(text: &str, error: &ScanError) -> SourceError {
    let start = text.floor_char_boundary(error.marker().byte_offset().unwrap_or(0));
    let span = Span::new(start, text.ceil_char_boundary(start + 1));
    let is_tabbed = |line: &str| line.starts_with('\t');
    let help = match error.kind() {
        ErrorKind::RecursionLimitExceeded => return too_deep(span),
        ErrorKind::UnknownAnchor => Some("an `&anchor` must stand before its `*alias`"),
        _ if let Some(help) = suggest::pasted(text, start) => Some(help),
        _ if !text.starts_with('{') && suggest::lines_up_to(text, start).any(is_tabbed) => {
            Some("indent with spaces, not tabs")
        }
        ErrorKind::MappingValueNotAllowed => Some(
            "check the indentation, put a space after each key's colon, and quote text that holds `: `",
        ),
        ErrorKind::UnknownQuotedScalarEscape | ErrorKind::InvalidQuotedScalarHexEscape => {
            Some("put text that holds a backslash in single quotes")
        }
        _ => None,
    };
    let message = format!("this is not valid YAML: {}", error.info());
    SourceError { span: Some(span), message, help: help.map(String::from) }
}
