//! Translates edits of a notebook's code into edits of its JSON, so that no other byte changes.

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::fix::layout::Edit;
use crate::text::Document;

#[derive(Deserialize)]
struct Notebook<'a> {
    #[serde(borrow, default)]
    cells: Vec<Cell<'a>>,
    /// Holds the cells in nbformat 3.
    #[serde(borrow, default)]
    worksheets: Vec<Notebook<'a>>,
}

#[derive(Deserialize)]
struct Cell<'a> {
    #[serde(borrow, alias = "input")]
    source: Option<&'a RawValue>,
}

/// The `source` of a cell: one JSON string, or a list of them.
struct Source<'a> {
    json: &'a str,
    strings: Vec<&'a str>,
    /// The JSON between two items of the list.
    separator: Option<String>,
}

impl<'a> Source<'a> {
    fn new(json: &'a str, source: &'a RawValue) -> Option<Self> {
        let source = source.get();
        if !source.starts_with('[') {
            return Some(Self { json, strings: vec![source], separator: None });
        }
        let items: Vec<&RawValue> = serde_json::from_str(source).ok()?;
        let strings: Vec<_> = items.into_iter().map(RawValue::get).collect();
        let separator = match strings[..] {
            [first, second, ..] => {
                source[get_offset(source, first) + first.len()..get_offset(source, second)].into()
            }
            _ => format!(",{}", &source[1..get_offset(source, strings.first()?)]),
        };
        Some(Self { json, strings, separator: Some(separator) })
    }

    /// The offset in the JSON of the character at `offset` in the decoded source, or of its end.
    fn locate_character(&self, mut offset: usize) -> Option<usize> {
        let mut position = 0;
        for string in &self.strings {
            position = get_offset(self.json, string) + 1;
            let mut rest = string.strip_prefix('"')?.strip_suffix('"')?;
            while !rest.is_empty() {
                if offset == 0 {
                    return Some(position);
                }
                let (encoded_length, decoded_length) = measure_character(rest)?;
                offset = offset.checked_sub(decoded_length)?;
                position += encoded_length;
                rest = rest.get(encoded_length..)?;
            }
        }
        Some(position)
    }

    /// `code` as the inside of a JSON string. In a list, each line becomes an item.
    fn encode_code(&self, code: &str) -> Option<String> {
        let mut encoded = String::new();
        for line in code.split_inclusive('\n') {
            let quoted = serde_json::to_string(line).ok()?;
            encoded += &quoted[1..quoted.len() - 1];
            if let Some(separator) = self.separator.as_ref().filter(|_| line.ends_with('\n')) {
                encoded.extend(["\"", separator, "\""]);
            }
        }
        Some(encoded)
    }
}

/// `part` must be a subslice of `text`.
fn get_offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The encoded and the decoded length of the first character in the inside of a JSON string.
fn measure_character(encoded: &str) -> Option<(usize, usize)> {
    let Some(escape) = encoded.strip_prefix('\\') else {
        return encoded.chars().next().map(|first| (first.len_utf8(), first.len_utf8()));
    };
    let Some(digits) = escape.strip_prefix('u') else { return Some((2, 1)) };
    let character = char::from_u32(u32::from_str_radix(digits.get(..4)?, 16).ok()?);
    // A code unit that is no character starts a surrogate pair.
    Some(character.map_or((12, 4), |character| (6, character.len_utf8())))
}

/// Each of `edits` lies within one cell of `document`, which was read from `json`.
pub fn translate_edits(json: &str, document: &Document, edits: &[Edit]) -> Option<Vec<Edit>> {
    let Notebook { mut cells, worksheets } = serde_json::from_str(json).ok()?;
    cells.extend(worksheets.into_iter().flat_map(|worksheet| worksheet.cells));
    let translate = |(range, code): &Edit| {
        let cell = document.cells.iter().rfind(|cell| cell.start as usize <= range.start)?;
        let source = Source::new(json, cells.get(cell.number as usize - 1)?.source?)?;
        let locate = |offset: usize| source.locate_character(offset - cell.start as usize);
        Some((locate(range.start)?..locate(range.end)?, source.encode_code(code)?))
    };
    edits.iter().map(translate).collect()
}
