//! Tells a finding's place without line numbers, for baselines and fingerprints.
//!
//! A spec's step has a unique name, so its anchor only adds the operator. In Python the name is the
//! callee's and repeats, so the anchor is the enclosing definitions and the statement.

use rustc_hash::FxHashMap;

use super::Language;
use crate::diagnostic::Diagnostic;
use crate::graph::{Graph, Op, StepId};
use crate::text::{Document, Name};

/// A statement is told from others by this many of its first characters.
const STATEMENT_CHARS: usize = 300;
/// No more of it than this is read, whatever its layout.
const STATEMENT_BYTES: usize = 4096;

/// The maximum length of a name from [`derive_name`].
const NAME_CHARS: usize = 48;

const DEFINITIONS: [&str; 3] = ["def ", "async def ", "class "];

pub fn assign(graph: &Graph, findings: &mut [Diagnostic]) {
    let operators = std::cell::LazyCell::new(|| operators(graph));
    let mut scopes = FxHashMap::default();
    for found in findings {
        let Some(extent) = found.extent else { continue };
        let document = graph.document(extent);
        found.fingerprint_key = if Language::of(&document.path) == Some(Language::Python) {
            let line = document.line_index(extent.start);
            let is_top_level = document.line(line).starts_with(char::is_alphabetic)
                && !DEFINITIONS.iter().any(|word| document.line(line).starts_with(word));
            let scope = (!is_top_level).then(|| {
                scopes.entry(extent.file).or_insert_with(|| Scopes::of(document)).at(line)
            });
            scope.unwrap_or_default() + &normalise(document.slice(extent))
        } else {
            found
                .step
                .and_then(|step| operators.get(&step))
                .map(|name| name.to_lowercase())
                .unwrap_or_default()
        };
    }
}

/// A name for the code at a gap, which no formatter changes.
pub fn derive_name(code: &str) -> Name {
    let name: Name = normalise(code).chars().take(NAME_CHARS).collect();
    if name.is_empty() { "file".into() } else { name }
}

/// The first transform or resampler of each step.
fn operators(graph: &Graph) -> FxHashMap<StepId, &str> {
    let named = graph.nodes().rev().filter_map(|(_, node)| match &node.op {
        Op::Fit { operator, .. } => Some((node.step, &operator.name)),
        Op::Resample { operator, .. } | Op::Map { operator, .. } => Some((node.step, operator)),
        _ => None,
    });
    named.map(|(step, name)| (step, name.as_str())).collect()
}

/// The functions and classes of a Python text, by its indentation.
struct Scopes<'a> {
    /// Each definition's name and the one that it stands in.
    definitions: Vec<(&'a str, Option<usize>)>,
    /// For each line, the innermost definition.
    by_line: Vec<Option<usize>>,
}

impl<'a> Scopes<'a> {
    fn of(document: &'a Document) -> Self {
        let by_line = Vec::with_capacity(document.line_starts().len());
        let mut scopes = Self { definitions: Vec::new(), by_line };
        let mut open: Vec<(usize, usize)> = Vec::new();
        for &start in document.line_starts() {
            let rest = &document.text[start as usize..];
            let indent = rest.bytes().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
            let code = &rest[indent..];
            if code.starts_with(|c: char| c.is_alphabetic() || c == '_' || c == '@') {
                while open.pop_if(|(outer, _)| *outer >= indent).is_some() {}
            }
            let header = DEFINITIONS.iter().find_map(|word| code.strip_prefix(word));
            if let Some(name) =
                header.and_then(|rest| rest.split(['(', ':', '[', '\n', '\r']).next())
            {
                scopes.definitions.push((name.trim(), open.last().map(|(_, outer)| *outer)));
                open.push((indent, scopes.definitions.len() - 1));
            }
            scopes.by_line.push(open.last().map(|(_, innermost)| *innermost));
        }
        scopes
    }

    /// `Class.method: `, or nothing at the top level.
    fn at(&self, line: usize) -> String {
        let outward = std::iter::successors(self.by_line[line], |&at| self.definitions[at].1);
        let mut names: Vec<_> = outward.map(|at| self.definitions[at].0).collect();
        names.reverse();
        if names.is_empty() { String::new() } else { names.join(".") + ": " }
    }
}

/// A statement without what a formatter may change: comments, spacing, quotes and last commas.
fn normalise(statement: &str) -> String {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut chars = statement[..statement.floor_char_boundary(STATEMENT_BYTES)].chars();
    let (mut text, mut quote, mut spaced) = (String::new(), None, false);
    while let Some(c) = chars.next() {
        match c {
            '\\' if quote.is_some() => text.extend(chars.next()),
            '"' | '\'' if quote.is_none_or(|open| open == c) => {
                quote = quote.xor(Some(c));
                text.push('\'');
            }
            '#' if quote.is_none() => _ = chars.find(|c| matches!(c, '\n' | '\r')),
            ')' | ']' | '}' if text.ends_with(',') => {
                text.pop();
                text.push(c);
            }
            _ if c.is_whitespace() || c == '\\' => {}
            _ if spaced && is_word(c) && text.ends_with(is_word) => text.extend([' ', c]),
            _ => text.push(c),
        }
        spaced = c.is_whitespace();
    }
    text.truncate(text.char_indices().nth(STATEMENT_CHARS).map_or(text.len(), |(at, _)| at));
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_formatter_does_not_change_a_statement() {
        let formatted = "X = fit(\r\n    df[\"a#\"],  # why\r\n    y if z else 0,\r\n)";
        assert_eq!(normalise(formatted), "X=fit(df['a#'],y if z else 0)");
        assert_eq!(normalise("X=fit(df['a#'], y  if z else 0)"), normalise(formatted));
    }

    #[test]
    fn scopes_follow_indentation() {
        let code = "class A:\n    def f(\n        x,\n    ):\n# note\n        a\n    b\nc\n";
        let document = Document::new("a.py", code.to_owned());
        let scopes = Scopes::of(&document);
        assert_eq!([5, 6, 7].map(|line| scopes.at(line)), ["A.f: ", "A: ", ""]);
    }
}
