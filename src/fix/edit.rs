//! Makes YAML nodes read as new values, with as few changes to the text as it can.

use std::ops::Range;

use rustc_hash::FxHashMap;
use serde_json::{Map, Value};

use super::layout::{Edit, Lines, splice};
use crate::yaml::write::{Style, expand};
use crate::yaml::{Entry, Node, Tree};

/// A key with its new value, or `None` to remove it.
type Change<'a> = (&'a str, Option<&'a Value>);

pub struct Editor<'t> {
    tree: &'t Tree<'t>,
    lines: Lines<'t>,
    style: Style,
    /// `None` once a change could not be written.
    edits: Option<Vec<Edit>>,
}

fn differences<'a>(old: Node<'a>, new: &'a Map<String, Value>) -> Vec<Change<'a>> {
    let Value::Object(values) = expand(old) else { return Vec::new() };
    let set = new.iter().filter(|(key, value)| values.get(*key) != Some(value));
    let names = old.entries().map(Entry::name);
    let removed = names.filter(|name| values.contains_key(*name) && !new.contains_key(*name));
    set.map(|(key, value)| (key.as_str(), Some(value)))
        .chain(removed.map(|key| (key, None)))
        .collect()
}

impl<'t> Editor<'t> {
    pub fn new(tree: &'t Tree<'t>) -> Self {
        let json = tree.root().is_some_and(|root| {
            root.is_flow() && root.entries().all(|entry| !entry.key.is_plain())
        });
        Self {
            tree,
            lines: Lines::new(tree.source()),
            style: Style { json },
            edits: Some(Vec::new()),
        }
    }

    pub fn finish(self) -> Option<String> {
        splice(self.tree.source(), self.edits?)
    }

    fn put(&mut self, range: Option<Range<usize>>, text: String) {
        match (&mut self.edits, range) {
            (Some(edits), Some(range)) => edits.push((range, text)),
            _ => self.edits = None,
        }
    }

    fn insert(&mut self, at: usize, text: String) {
        self.put(Some(at..at), text);
    }

    fn rewrite(&mut self, node: Node<'t>, new: &Value) {
        let range = node.span().range();
        match new {
            _ if expand(node) == *new => {}
            Value::Object(new) if node.is_mapping() && node.is_alias() => {
                // What the alias stands for is shared, so override it here.
                let overrides = differences(node, new).into_iter();
                let entries =
                    overrides.map(|(key, to)| self.style.entry(key, to.unwrap_or(&Value::Null)));
                let alias = &self.tree.source()[range.clone()];
                let text = format!("{{ <<: {alias}, {} }}", entries.collect::<Vec<_>>().join(", "));
                self.put(Some(range), text);
            }
            Value::Object(new) if node.is_mapping() => {
                self.change_entries(node, &differences(node, new))
            }
            Value::Array(new)
                if !node.is_alias() && (1..=new.len()).contains(&node.items().len()) =>
            {
                let (front, rest) = new.split_at(new.len() - node.items().len());
                self.prepend(node, front);
                node.items().zip(rest).for_each(|(item, new)| self.rewrite(item, new));
            }
            _ => self.put(Some(range), self.style.value(new)),
        }
    }

    fn prepend(&mut self, list: Node<'t>, items: &[Value]) {
        let Some(first) = list.items().next() else { return };
        let at = first.span().start as usize;
        let joint = if list.is_flow() {
            self.flow_joint(at)
        } else {
            let dash = self.tree.source()[..at].rfind('-').unwrap_or(at);
            format!("{}{}- ", self.lines.ending, self.lines.indent(dash).unwrap_or_default())
        };
        self.insert(at, items.iter().map(|item| self.style.value(item) + &joint).collect());
    }

    /// What separates the items of a flow collection, judging by the one at `at`.
    fn flow_joint(&self, at: usize) -> String {
        self.lines
            .indent(at)
            .map_or(", ".into(), |indent| format!(",{}{indent}", self.lines.ending))
    }

    pub fn change_entries(&mut self, mapping: Node<'t>, changes: &[Change<'_>]) {
        let within = mapping.span().range();
        // The others come from a merge key; they can only be overridden.
        let is_own = |entry: &Entry<'_>| within.contains(&(entry.key.span().start as usize));
        let own: Vec<_> = mapping.entries().filter(is_own).collect();
        let index: FxHashMap<_, _> = own.iter().map(|entry| entry.name()).zip(0..).collect();
        let mut removed = vec![false; own.len()];
        let mut added = Vec::new();
        for &(key, new) in changes {
            match (index.get(key), new) {
                (Some(&at), Some(new)) => self.rewrite(own[at].value, new),
                (Some(&at), None) => removed[at] = true,
                (None, new) => added.push(self.style.entry(key, new.unwrap_or(&Value::Null))),
            }
        }
        if mapping.is_flow() {
            self.remove_in_flow(&own, &removed);
        } else {
            let gone = own.iter().zip(&removed).filter(|(_, removed)| **removed);
            gone.for_each(|(entry, _)| self.remove_lines(*entry));
        }
        if added.is_empty() {
            return;
        }
        let last = own.last().map(|entry| entry.span().range());
        if mapping.is_flow() {
            let last = last.unwrap_or_else(|| {
                let inner = self.tree.source()[..within.end - 1].trim_end();
                inner.len()..inner.len()
            });
            let joint = self.flow_joint(last.start);
            let mut text = joint.clone() + &added.join(&joint);
            if mapping.entries().len() == removed.iter().filter(|removed| **removed).count() {
                text = added.join(&joint);
            }
            self.insert(last.end, text);
        } else {
            let last = last.unwrap_or(within);
            let indent = self.lines.indent(last.start).unwrap_or_default();
            let text = added.iter().map(|entry| format!("{}{indent}{entry}", self.lines.ending));
            self.insert(self.lines.end(last.end), text.collect());
        }
    }

    /// Each entry goes with the comma before it, or, at the start, with the one after it.
    fn remove_in_flow(&mut self, entries: &[Entry<'t>], removed: &[bool]) {
        let span = |at: usize| entries[at].span().range();
        let leading = removed.iter().take_while(|removed| **removed).count();
        if leading > 0 {
            let end =
                if leading < entries.len() { span(leading).start } else { span(leading - 1).end };
            self.put(Some(span(0).start..end), String::new());
        }
        for at in (leading..entries.len()).filter(|&at| removed[at]) {
            // Only its own comma, since a merge key or a comment may stand between the two entries.
            let before = self.tree.source()[..span(at).start].trim_end();
            self.put(before.strip_suffix(',').map(|rest| rest.len()..span(at).end), String::new());
        }
    }

    /// Its comments stay, each on a line of its own.
    fn remove_lines(&mut self, entry: Entry<'t>) {
        let range = entry.span().range();
        let (indent, end) = (self.lines.indent(range.start), self.lines.end(range.end));
        let comments = &self.tree.comments;
        let first = comments.partition_point(|comment| (comment.start as usize) < range.start);
        let inside = comments[first..].iter().take_while(|comment| (comment.start as usize) < end);
        let kept = inside.map(|comment| {
            let comment = &self.tree.source()[comment.range()];
            format!("{}{}{comment}", self.lines.ending, indent.unwrap_or_default())
        });
        self.put(self.lines.whole(range), kept.collect());
    }
}
