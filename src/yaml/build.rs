//! Builds the tree from the parser's events, within the limits.

use std::borrow::Cow;

use granit_parser::{Event, Options, Parser, ScalarStyle, StructureStyle, Tag};
use rustc_hash::FxHashSet;

use super::{Data, MAX_ALIASED, MAX_BYTES, MAX_DEPTH, Slot, Tree, syntax};
use crate::text::{SourceError, Span};

/// How large a value would be with its aliases written out.
#[derive(Clone, Copy)]
struct Extent {
    values: u64,
    depth: usize,
}

/// A collection whose end has not come yet.
struct Open {
    start: usize,
    /// Where its children begin in [`Builder::pending`].
    first: usize,
    anchor: usize,
    flow: bool,
    extent: Extent,
}

struct Builder<'a, 'p> {
    tree: Tree<'a>,
    open: Vec<Open>,
    pending: Vec<u32>,
    /// By the parser's anchor number; `None` until the anchored value is complete.
    anchors: Vec<Option<(u32, Extent)>>,
    aliased: u64,
    repeats: &'p mut Vec<SourceError>,
}

pub(super) fn build<'a>(
    text: &'a str,
    repeats: &mut Vec<SourceError>,
) -> Result<Tree<'a>, SourceError> {
    if text.len() > MAX_BYTES {
        return Err(SourceError::whole_file(format!("the file is over {} MiB", MAX_BYTES >> 20)));
    }
    if memchr::memchr(0, text.as_bytes()).is_some() {
        return Err(SourceError::whole_file("the file holds NUL bytes, so it is not UTF-8 text"));
    }
    let tree = Tree {
        source: text,
        slots: Vec::with_capacity(text.len() / 8),
        children: Vec::with_capacity(text.len() / 8),
        texts: Vec::new(),
        root: None,
        comments: Vec::new(),
        tagged: Vec::new(),
    };
    let (open, pending, anchors) = Default::default();
    let mut builder = Builder { tree, open, pending, anchors, aliased: 0, repeats };
    let mut options = Options::default();
    // A long block of steps that is commented out is ordinary.
    options.max_buffered_comment_events = usize::MAX;
    for event in Parser::new_from_str_with_options(text, options) {
        let (event, span) = event.map_err(|error| syntax::explain(text, &error))?;
        let range = span.byte_range().unwrap_or_default();
        builder.take(event, Span::new(range.start, range.end))?;
    }
    Ok(builder.tree)
}

impl<'a> Builder<'a, '_> {
    fn take(&mut self, event: Event<'a>, span: Span) -> Result<(), SourceError> {
        match event {
            Event::Scalar { value, style, anchor_id, tag, .. } => {
                self.note_tag(tag.as_deref(), span);
                let quoted = tag.is_some_and(|tag| tag.is_yaml_core_schema_tag("str"));
                self.scalar(
                    value,
                    matches!(style, ScalarStyle::Plain { .. }) && !quoted,
                    anchor_id,
                    span,
                )
            }
            Event::SequenceStart { style, anchor_id, tag, .. }
            | Event::MappingStart { style, anchor_id, tag, .. } => {
                self.note_tag(tag.as_deref(), span);
                if self.open.len() == MAX_DEPTH {
                    return Err(syntax::too_deep(span));
                }
                self.open.push(Open {
                    start: span.start as usize,
                    first: self.pending.len(),
                    anchor: anchor_id,
                    flow: style == StructureStyle::Flow,
                    extent: Extent { values: 1, depth: 1 },
                });
                Ok(())
            }
            Event::SequenceEnd { .. } => self.close(false, span),
            Event::MappingEnd { .. } => self.close(true, span),
            Event::Alias { anchor_id, .. } => self.alias(anchor_id, span),
            Event::Comment { .. } => {
                self.tree.comments.push(span);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn note_tag(&mut self, tag: Option<&Tag>, span: Span) {
        if tag.is_some_and(Tag::is_custom) {
            self.tree.tagged.push(span);
        }
    }

    fn scalar(
        &mut self,
        mut value: Cow<'a, str>,
        plain: bool,
        anchor: usize,
        mut span: Span,
    ) -> Result<(), SourceError> {
        let written = self.tree.source.get(span.range()).unwrap_or_default();
        if plain && value == "~" && written != "~" {
            // The parser's stand-in for a value that was left out.
            value = Cow::Borrowed("");
        }
        // Long text costs as much to copy as several values.
        let extent = Extent { values: 1 + value.len() as u64 / 32, depth: 0 };
        let data = if plain && value == written {
            Data::Verbatim
        } else {
            let len = if plain && value.is_empty() { 0 } else { written.trim_end().len() };
            span.end = span.start + len as u32;
            self.tree.texts.push(value);
            Data::Text { index: self.tree.texts.len() as u32 - 1, plain }
        };
        self.add(data, span, anchor, extent)
    }

    fn alias(&mut self, anchor: usize, span: Span) -> Result<(), SourceError> {
        let Some(&Some((target, extent))) = self.anchors.get(anchor) else {
            return Err(SourceError::at(span, "this alias stands for a value that contains it"));
        };
        self.aliased += extent.values;
        let limit = MAX_ALIASED + 2 * self.tree.source.len() as u64;
        if self.aliased > limit {
            let message = format!("the aliases up to here stand for more than {limit} values");
            return Err(SourceError::at(span, message).with_help(format!(
                "the limit is {MAX_ALIASED} values and two for each byte of the file"
            )));
        }
        if self.open.len() + extent.depth > MAX_DEPTH {
            return Err(syntax::too_deep(span));
        }
        self.add(Data::Alias { target }, span, 0, extent)
    }

    fn close(&mut self, mapping: bool, closer: Span) -> Result<(), SourceError> {
        let Some(open) = self.open.pop() else { return Ok(()) };
        let own = &self.pending[open.first..];
        // A block ends where the next thing starts, which may be many comments later.
        let last = own.iter().rev().take(2).map(|&id| self.tree.slots[id as usize].end).max();
        let closed = open.flow && self.tree.source[open.start..].starts_with(['[', '{']);
        let end = if closed { closer.end } else { last.unwrap_or(closer.end) };
        let first = self.tree.children.len();
        match mapping.then(|| self.check_keys(open.first)) {
            Some(true) => self.merge(open.first)?,
            _ => self.tree.children.extend_from_slice(&self.pending[open.first..]),
        }
        self.pending.truncate(open.first);
        let (first, len) = (first as u32, (self.tree.children.len() - first) as u32);
        let data = match mapping {
            true => Data::Mapping { first, len, flow: open.flow },
            false => Data::List { first, len, flow: open.flow },
        };
        let span = Span::new(open.start, open.start.max(end as usize));
        self.add(data, span, open.anchor, open.extent)
    }

    /// Reports the repeated keys of the mapping that ends, and says whether it has a merge key.
    fn check_keys(&mut self, first: usize) -> bool {
        let keys = self.pending[first..].iter().step_by(2).map(|&id| self.tree.node(id));
        let mut few = [""; 8];
        let mut many = FxHashSet::default();
        if keys.len() > few.len() {
            many.reserve(keys.len());
        }
        let (is_few, mut merges) = (keys.len() <= few.len(), false);
        for (at, key) in keys.enumerate() {
            let Some(name) = key.text() else { continue };
            if name == "<<" && key.is_plain() {
                merges = true;
                continue;
            }
            let repeated = if is_few {
                few[at] = name;
                few[..at].contains(&name) && !name.is_empty()
            } else {
                !many.insert(name)
            };
            if repeated {
                let problem = SourceError::at(key.span(), format!("the key `{name}` is repeated"));
                self.repeats.push(problem.with_help("rename or remove one of the two"));
            }
        }
        merges
    }

    /// Stores a mapping's own entries, then those of its `<<` keys that it does not override.
    fn merge(&mut self, first: usize) -> Result<(), SourceError> {
        let tree = &self.tree;
        let pairs = self.pending[first..].as_chunks::<2>().0.iter().copied();
        let (merges, own): (Vec<_>, Vec<_>) = pairs.partition(|pair| {
            let key = tree.node(pair[0]);
            key.is_plain() && key.text() == Some("<<")
        });
        let mut seen: FxHashSet<_> = own.iter().map(|pair| tree.node(pair[0]).text()).collect();
        let mut children = own.concat();
        for value in merges.iter().map(|pair| tree.node(pair[1])) {
            for base in value.items().chain((!value.is_list()).then_some(value)) {
                if !base.is_mapping() {
                    return Err(SourceError::at(base.span(), "`<<` can only merge mappings"));
                }
                let fresh = base.entries().filter(|entry| seen.insert(entry.key.text()));
                children.extend(fresh.flat_map(|entry| [entry.key.id, entry.value.id]));
            }
        }
        self.tree.children.append(&mut children);
        Ok(())
    }

    fn add(
        &mut self,
        data: Data,
        span: Span,
        anchor: usize,
        extent: Extent,
    ) -> Result<(), SourceError> {
        let id = self.tree.slots.len() as u32;
        self.tree.slots.push(Slot {
            start: span.start,
            end: span.end,
            anchored: anchor != 0,
            data,
        });
        if anchor != 0 {
            self.anchors.resize(self.anchors.len().max(anchor + 1), None);
            self.anchors[anchor] = Some((id, extent));
        }
        if let Some(parent) = self.open.last_mut() {
            parent.extent.values += extent.values;
            parent.extent.depth = parent.extent.depth.max(extent.depth + 1);
            self.pending.push(id);
        } else if !self.tree.node(id).is_null() && self.tree.root.replace(id).is_some() {
            let span = Span { end: span.start, ..span };
            return Err(SourceError::at(span, "a second YAML document starts here")
                .with_help("give each document a file of its own"));
        }
        Ok(())
    }
}
