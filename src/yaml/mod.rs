//! Users' YAML and JSON as a tree that remembers where everything was written.
//!
//! Scalars stay text, so a column called `y` or `no` is not turned into a boolean. Aliases and merge
//! keys are followed by [`Node`], and cost nothing until they are read.

mod build;
mod syntax;
pub(crate) mod write;

use std::borrow::Cow;

use crate::text::{SourceError, Span};

/// The longest text that is read.
pub const MAX_BYTES: usize = 64 << 20;
/// How deep lists and mappings may nest, also through aliases.
pub const MAX_DEPTH: usize = 64;
/// Aliases may stand for this many values, and two more for each byte of the text.
pub const MAX_ALIASED: u64 = 1_000_000;

/// Reads one document, or gives its syntax error or all of its repeated keys.
pub fn parse(text: &str) -> Result<Tree<'_>, Vec<SourceError>> {
    let mut problems = Vec::new();
    parse_into(text, &mut problems).filter(|_| problems.is_empty()).ok_or(problems)
}

/// Like [`parse`], but repeated keys still leave a tree, in which to look for further mistakes.
pub fn parse_into<'a>(text: &'a str, problems: &mut Vec<SourceError>) -> Option<Tree<'a>> {
    build::build(text, problems).map_err(|problem| problems.push(problem)).ok()
}

#[derive(Debug)]
pub struct Tree<'a> {
    source: &'a str,
    slots: Vec<Slot>,
    /// Each collection's children in a row; keys and values alternate in a mapping.
    children: Vec<u32>,
    /// The scalars that differ from their source text.
    texts: Vec<Cow<'a, str>>,
    root: Option<u32>,
    /// Every comment, from its `#` to the end of its line.
    pub comments: Vec<Span>,
    /// The values that carry an application's own tag, such as `!include`.
    pub tagged: Vec<Span>,
}

#[derive(Clone, Copy, Debug)]
struct Slot {
    start: u32,
    end: u32,
    anchored: bool,
    data: Data,
}

#[derive(Clone, Copy, Debug)]
enum Data {
    /// An unquoted scalar that reads as it is written.
    Verbatim,
    Text {
        index: u32,
        plain: bool,
    },
    List {
        first: u32,
        len: u32,
        flow: bool,
    },
    Mapping {
        first: u32,
        len: u32,
        flow: bool,
    },
    Alias {
        target: u32,
    },
}

impl Tree<'_> {
    /// `None` if the text holds nothing but comments.
    pub fn root(&self) -> Option<Node<'_>> {
        Some(self.node(self.root?))
    }

    pub fn source(&self) -> &str {
        self.source
    }

    fn node(&self, id: u32) -> Node<'_> {
        Node { tree: self, id }
    }
}

/// A scalar, a list or a mapping. An alias reads as the value that it stands for.
#[derive(Clone, Copy)]
pub struct Node<'t> {
    tree: &'t Tree<'t>,
    id: u32,
}

/// A key with its value.
#[derive(Clone, Copy, Debug)]
pub struct Entry<'t> {
    pub key: Node<'t>,
    pub value: Node<'t>,
}

impl<'t> Entry<'t> {
    /// The key's text, which is empty if the key is a collection.
    pub fn name(self) -> &'t str {
        self.key.text().unwrap_or_default()
    }

    /// From the start of the key to the end of the value.
    pub fn span(self) -> Span {
        let key = self.key.span();
        Span { end: key.end.max(self.value.span().end), ..key }
    }
}

impl<'t> Node<'t> {
    fn written(self) -> &'t Slot {
        &self.tree.slots[self.id as usize]
    }

    fn resolved(self) -> &'t Slot {
        match self.written().data {
            Data::Alias { target } => &self.tree.slots[target as usize],
            _ => self.written(),
        }
    }

    fn children(self, first: u32, len: u32) -> &'t [u32] {
        &self.tree.children[first as usize..][..len as usize]
    }

    /// Where it is written, quotes and brackets included. For an alias, that is the `*name`.
    pub fn span(self) -> Span {
        let slot = self.written();
        Span::new(slot.start as usize, slot.end as usize)
    }

    /// A scalar's text.
    pub fn text(self) -> Option<&'t str> {
        let slot = self.resolved();
        match slot.data {
            Data::Verbatim => self.tree.source.get(slot.start as usize..slot.end as usize),
            Data::Text { index, .. } => Some(&self.tree.texts[index as usize]),
            _ => None,
        }
    }

    /// Whether it is a scalar without quotes.
    pub fn is_plain(self) -> bool {
        matches!(self.resolved().data, Data::Verbatim | Data::Text { plain: true, .. })
    }

    /// Whether it is `null`, `~` or nothing at all.
    pub fn is_null(self) -> bool {
        self.is_plain() && matches!(self.text(), Some("" | "~" | "null" | "Null" | "NULL"))
    }

    pub fn is_list(self) -> bool {
        matches!(self.resolved().data, Data::List { .. })
    }

    pub fn is_mapping(self) -> bool {
        matches!(self.resolved().data, Data::Mapping { .. })
    }

    /// Whether it is a collection in brackets or braces.
    pub fn is_flow(self) -> bool {
        matches!(
            self.resolved().data,
            Data::List { flow: true, .. } | Data::Mapping { flow: true, .. }
        )
    }

    pub fn is_alias(self) -> bool {
        matches!(self.written().data, Data::Alias { .. })
    }

    pub fn has_anchor(self) -> bool {
        self.written().anchored
    }

    /// A list's items; nothing for any other value.
    pub fn items(self) -> impl ExactSizeIterator<Item = Node<'t>> + DoubleEndedIterator + Clone {
        let ids = match self.resolved().data {
            Data::List { first, len, .. } => self.children(first, len),
            _ => &[],
        };
        ids.iter().map(move |&id| self.tree.node(id))
    }

    /// A mapping's own entries and then the merged ones; nothing for any other value.
    pub fn entries(self) -> impl ExactSizeIterator<Item = Entry<'t>> + DoubleEndedIterator + Clone {
        let ids = match self.resolved().data {
            Data::Mapping { first, len, .. } => self.children(first, len),
            _ => &[],
        };
        let node = move |id| self.tree.node(id);
        ids.as_chunks()
            .0
            .iter()
            .map(move |&[key, value]| Entry { key: node(key), value: node(value) })
    }

    pub fn entry(self, key: &str) -> Option<Entry<'t>> {
        self.entries().find(|entry| entry.name() == key)
    }

    pub fn get(self, key: &str) -> Option<Node<'t>> {
        Some(self.entry(key)?.value)
    }
}

impl std::fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.tree.source.get(self.span().range()).unwrap_or_default().fmt(f)
    }
}
