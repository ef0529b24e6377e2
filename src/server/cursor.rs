//! Locates the cursor in the tree of a spec whose current line may be unfinished.

use gen_lsp_types::{Position, Range};

use super::position::{create_range, find_offset};
use crate::spec::keys::{self, Key, Shape, Table};
use crate::spec::{self, Kind, ReferenceKind};
use crate::text::{Document, Span};
use crate::yaml::{self, Entry, Node};

/// Inserted after the word at the cursor, in turn, until the text parses.
const CLOSING_SUFFIXES: [&str; 7] = ["", ": ", " }", "]", "] }", " } }", "\""];

pub struct Cursor<'t> {
    /// The spec, with the insertions that made it parse. They add no line.
    document: &'t Document,
    root: Node<'t>,
    /// The entries whose values contain the cursor, outermost first.
    ancestors: Vec<Entry<'t>>,
    /// The scalar at the cursor.
    scalar: Node<'t>,
    pub is_key: bool,
    /// The word at the cursor, in the editor's text.
    pub word_range: Range,
}

fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || "_-.$".contains(character)
}

/// Calls `inspect` if `document` is a spec and `position` is on a key, a value, or where one may be.
pub fn inspect_cursor<R>(
    document: &Document,
    position: Position,
    inspect: impl FnOnce(&Cursor<'_>) -> Option<R>,
) -> Option<R> {
    let (text, offset) = (&document.text, find_offset(document, 0, position));
    if crate::project::Language::is_code(&document.path) || !spec::is_spec(text) {
        return None;
    }
    let start = text[..offset].trim_end_matches(is_word_character).len();
    let end = text.len() - text[offset..].trim_start_matches(is_word_character).len();
    let word_range = create_range(document, 0, Span::new(start, end));
    let placeholder = if start == end { "x" } else { "" };
    // A word that is alone on its line parses as a value, or as the continuation of one.
    let line = document.line(document.line_index(offset as u32));
    let is_bare_key = line.trim() == &text[start..end];
    let suffixes = CLOSING_SUFFIXES.iter().skip(usize::from(is_bare_key));
    for suffix in suffixes {
        let repaired_text = [&text[..end], placeholder, suffix, &text[end..]].concat();
        let document = &Document::new(&document.path, repaired_text);
        if let Some(tree) = yaml::parse_into(&document.text, &mut Vec::new()) {
            let root = tree.root()?;
            let (ancestors, scalar, is_key) = find_scalar(root, start as u32)?;
            return inspect(&Cursor { document, root, ancestors, scalar, is_key, word_range });
        }
    }
    None
}

/// The scalar at `offset`, after the entries that contain it and before whether it is a key.
fn find_scalar(mut node: Node<'_>, offset: u32) -> Option<(Vec<Entry<'_>>, Node<'_>, bool)> {
    let contains = |span: Span| (span.start..span.end).contains(&offset);
    let mut ancestors = Vec::new();
    while node.text().is_none() {
        if let Some(entry) = node.entries().find(|entry| contains(entry.span())) {
            if contains(entry.key.span()) {
                return Some((ancestors, entry.key, true));
            }
            ancestors.push(entry);
            node = entry.value;
        } else {
            node = node.items().find(|item| contains(item.span()))?;
        }
    }
    contains(node.span()).then_some((ancestors, node, false))
}

pub fn get_step_kind(step: Node<'_>) -> Option<Kind> {
    step.entries().find_map(|entry| Kind::named(entry.name()))
}

impl<'t> Cursor<'t> {
    pub fn list_steps(&self) -> impl Iterator<Item = Entry<'t>> {
        self.root.get(keys::STEPS.name).into_iter().flat_map(Node::entries)
    }

    pub fn get_enclosing_step(&self) -> Option<Entry<'t>> {
        self.ancestors.get(1).copied().filter(|_| self.ancestors[0].name() == keys::STEPS.name)
    }

    /// The keys that are valid in the mapping within the first `depth` ancestors.
    fn list_valid_keys(&self, depth: usize) -> Vec<&'static Key> {
        let list = |table: Table| keys::all(table).collect();
        let (step, nested) = match &self.ancestors[..depth] {
            [] => return list(keys::TOP),
            [steps, step, nested @ ..] if steps.name() == keys::STEPS.name => (step.value, nested),
            _ => return Vec::new(),
        };
        let is_given = step.get(keys::SPLIT.name).and_then(Node::text) == Some(spec::GIVEN);
        let step_keys: Vec<_> = match get_step_kind(step) {
            _ if is_given => list(keys::GIVEN),
            Some(kind) => list(kind.table()),
            None => Kind::ALL.map(Kind::key).into_iter().chain([&keys::INPUT]).collect(),
        };
        let Some(entry) = nested.first() else { return step_keys };
        match (step_keys.iter().find(|key| key.name == entry.name()).map(|it| it.shape), nested) {
            (Some(Shape::Cv), [_]) => list(keys::CV_SPLIT),
            (Some(Shape::Parts), [_]) => list(keys::GIVEN_PARTS),
            (Some(Shape::Formulas), [_, _]) => list(keys::FORMULA),
            _ => Vec::new(),
        }
    }

    /// The valid keys that the mapping at the cursor does not have elsewhere.
    pub fn list_missing_keys(&self) -> Vec<&'static Key> {
        let mapping = self.ancestors.last().map_or(self.root, |entry| entry.value);
        let mut keys = self.list_valid_keys(self.ancestors.len());
        keys.retain(|key| {
            mapping.entry(key.name).is_none_or(|it| it.key.span() == self.scalar.span())
        });
        keys
    }

    /// The key at the cursor, or the key of the value at the cursor.
    pub fn find_key(&self) -> Option<&'static Key> {
        let (name, depth) = match self.is_key {
            true => (self.scalar.text()?, self.ancestors.len()),
            false => (self.ancestors.last()?.name(), self.ancestors.len() - 1),
        };
        self.list_valid_keys(depth).into_iter().find(|key| key.name == name)
    }

    /// What the value at the cursor refers to, if its key takes steps.
    pub fn get_reference_kind(&self) -> Option<ReferenceKind> {
        let key = self.find_key().filter(|_| !self.is_key)?;
        let is_part = matches!(self.ancestors[..], [_, _, it, _] if it.name() == keys::PARTS.name);
        Some(match key.name {
            _ if is_part => ReferenceKind::Rows,
            "input" | "fit" | "within" | "exclude" | "concat" | "join" | "early_stopping" => {
                ReferenceKind::Rows
            }
            "evaluate" | "predict" | "deliver" | "from" => ReferenceKind::Model,
            "select" | "report" => ReferenceKind::Score,
            "params" => ReferenceKind::Choice,
            _ => return None,
        })
    }

    /// The name that the cursor defines or refers to, with any part: `holdout.train`.
    pub fn get_step_name(&self) -> Option<&'t str> {
        let is_definition =
            self.is_key && matches!(self.ancestors[..], [it] if it.name() == keys::STEPS.name);
        self.scalar.text().filter(|_| is_definition || self.get_reference_kind().is_some())
    }

    pub fn find_definition(&self) -> Option<Range> {
        let name = self.get_step_name()?.split('.').next()?;
        let step = self.list_steps().find(|step| step.name() == name)?;
        Some(create_range(self.document, 0, step.key.span()))
    }
}
