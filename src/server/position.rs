//! Conversion between byte offsets and the protocol's positions, whose columns count UTF-16 units.

use gen_lsp_types::{Position, Range};

use crate::text::{Document, Span};

/// The offset of `position`, whose line counts from `first_line`. It is clamped to its line and
/// to the text.
pub fn find_offset(document: &Document, first_line: usize, position: Position) -> usize {
    let line_index = first_line + position.line as usize;
    let Some(&line_start) = document.line_starts().get(line_index) else {
        return document.text.len();
    };
    let mut column = 0;
    let characters = document.line(line_index).chars().take_while(|character| {
        column += character.len_utf16();
        column <= position.character as usize
    });
    line_start as usize + characters.map(char::len_utf8).sum::<usize>()
}

/// The range of `span`, with lines that count from `first_line`.
pub fn create_range(document: &Document, first_line: usize, span: Span) -> Range {
    let [start, end] = [span.start, span.end].map(|offset| {
        let line_index = document.line_index(offset);
        let line_start = document.line_starts()[line_index] as usize;
        let prefix = &document.text[line_start..document.text.floor_char_boundary(offset as usize)];
        let column = if prefix.is_ascii() { prefix.len() } else { prefix.encode_utf16().count() };
        Position::new(line_index.saturating_sub(first_line) as u32, column as u32)
    });
    Range { start, end }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_utf16_units_and_are_clamped() {
        let document = Document::new("a.py", "a\r\n😀é = 1\rb".into());
        let offsets = [(1, 2), (1, 1), (1, 99), (2, 0), (9, 0)]
            .map(|(line, column)| find_offset(&document, 0, Position::new(line, column)));
        assert_eq!(offsets, [7, 3, 13, 14, 15]);
        let range = create_range(&document, 1, Span::new(7, 15));
        assert_eq!(range, Range::new(Position::new(0, 2), Position::new(1, 1)));
    }
}
