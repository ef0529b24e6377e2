//! Reads the values of a mapping by its key table, noting each mistake and going on.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::SpannedString;
use super::keys::{self, Key, Kind, Shape, Table};
use super::reference::Names;
use crate::catalog::{self, Catalog};
use crate::graph::Length;
use crate::suggest;
use crate::text::{Name, SourceError, Span};
use crate::yaml::{Entry, Node};

/// The state of reading one spec. A method that gives `None` for a value that is there has noted why.
pub struct Reader<'t, 'r> {
    pub catalog: &'r Catalog,
    /// A large spec names the same few operators over and over.
    operators: FxHashMap<&'t str, Option<&'r catalog::Entry>>,
    pub problems: &'r mut Vec<SourceError>,
    pub names: Names<'t>,
}

/// The known keys of one mapping.
pub struct Fields<'t> {
    /// The step or key that the mapping belongs to; empty at the top level.
    pub owner: SpannedString<'t>,
    table: Table,
    entries: SmallVec<(&'t str, Entry<'t>), 4>,
    /// Keys that were misspelt or left empty, which need not be reported as missing too.
    excused: SmallVec<&'static str, 1>,
}

impl<'t> Fields<'t> {
    pub fn entry(&self, key: &Key) -> Option<Entry<'t>> {
        debug_assert!(keys::all(self.table).any(|known| known.name == key.name), "{}", key.name);
        Some(self.entries.iter().find(|(name, _)| *name == key.name)?.1)
    }

    pub fn get(&self, key: &Key) -> Option<Node<'t>> {
        Some(self.entry(key)?.value)
    }

    /// A copy without the entries whose value satisfies `predicate`.
    pub fn remove_values(&self, predicate: impl Fn(Node<'t>) -> bool) -> Self {
        let entries = self.entries.iter().copied().filter(|(_, entry)| !predicate(entry.value));
        Self { entries: entries.collect(), excused: self.excused.clone(), ..*self }
    }
}

pub fn word_of<'t>(entry: Entry<'t>) -> SpannedString<'t> {
    SpannedString { text: entry.name(), span: entry.key.span() }
}

/// A value as a message names it.
pub fn shown(node: Node<'_>) -> String {
    match node.text() {
        Some("") => "nothing".into(),
        Some(text) => match text.char_indices().find(|&(at, c)| at > 60 || c == '\n') {
            Some((cut, _)) => format!("`{}…`", &text[..cut]),
            None => format!("`{text}`"),
        },
        None if node.is_list() => "a list".into(),
        None => "a mapping".into(),
    }
}

pub fn flag(text: &str) -> Option<bool> {
    let is = |words: [&str; 3]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
    is(["true", "yes", "on"]).then_some(true).or(is(["false", "no", "off"]).then_some(false))
}

/// Reads `0.2`, `20%`, `1_000` or `1e6`.
pub fn number(text: &str) -> Option<f64> {
    let (digits, scale) = text.strip_suffix('%').map_or((text, 1.0), |rest| (rest.trim(), 100.0));
    let number: f64 = digits.parse().or_else(|_| digits.replace('_', "").parse()).ok()?;
    number.is_finite().then_some(number / scale)
}

/// Advice on a key that `table` lacks, and the key that was probably meant.
pub fn advise(entry: Entry<'_>, table: Table) -> (String, Option<&'static str>) {
    let name = entry.name();
    let known = keys::all(table).map(|key| key.name);
    let synonym = keys::SYNONYMS.iter().find(|pair| pair.0 == name).map(|pair| pair.1);
    let takes = |kind: &Kind| keys::all(kind.table()).any(|key| key.name == name);
    let owners: Vec<_> = Kind::ALL.into_iter().filter(takes).map(Kind::name).collect();
    if let Some((key, value)) = name.split_once(':') {
        let meant = known.clone().find(|known| *known == key);
        return (format!("put a space after the colon: `{key}: {value}`"), meant);
    }
    let within = Kind::named(table[0][0].name);
    if !owners.is_empty() && within.is_some_and(|kind| !owners.contains(&kind.name())) {
        let (owners, known) = (suggest::listed(owners, "and"), suggest::listed(known, "and"));
        return (format!("`{name}` belongs to {owners} steps; the keys here are {known}"), None);
    }
    let synonym = synonym.filter(|meant| known.clone().any(|name| name == *meant));
    match synonym.or_else(|| suggest::closest(name, known.clone())) {
        Some(meant) => (suggest::did_you_mean(meant), Some(meant)),
        None if entry.value.text() == Some("") => {
            ("inside `{ }`, put a list in `[ ]` and quote text that holds a comma".into(), None)
        }
        None => (format!("the keys here are {}", suggest::listed(known, "and")), None),
    }
}

impl<'t, 'r> Reader<'t, 'r> {
    pub fn new(catalog: &'r Catalog, problems: &'r mut Vec<SourceError>) -> Self {
        Self { catalog, operators: FxHashMap::default(), problems, names: Names::default() }
    }

    pub fn operator(&mut self, name: &'t str) -> Option<&'r catalog::Entry> {
        *self.operators.entry(name).or_insert_with(|| self.catalog.operator(name))
    }

    /// Notes a mistake in place of a value.
    pub fn fail<T>(&mut self, span: Span, message: String, help: Option<String>) -> Option<T> {
        self.note(span, message, help);
        None
    }

    pub fn note(&mut self, span: Span, message: String, help: Option<String>) {
        self.problems.push(SourceError { span: Some(span), message, help });
    }

    pub fn expected<T>(&mut self, key: &Key, what: &str, node: Node<'t>) -> Option<T> {
        self.fail(node.span(), format!("`{}` must be {what}, not {}", key.name, shown(node)), None)
    }

    /// Sorts out a mapping's keys. An explicit `null` counts as left out.
    pub fn fields(
        &mut self,
        owner: SpannedString<'t>,
        entries: impl Iterator<Item = Entry<'t>>,
        table: Table,
    ) -> Fields<'t> {
        let mut fields =
            Fields { owner, table, entries: SmallVec::new(), excused: SmallVec::new() };
        for entry in entries {
            let (name, span) = (entry.name(), entry.key.span());
            match keys::all(table).find(|key| key.name == name) {
                None => {
                    let (help, meant) = advise(entry, table);
                    fields.excused.extend(meant);
                    let message = format!("unknown key {} in {}", shown(entry.key), called(owner));
                    self.note(span, message, Some(help));
                }
                Some(key) if key.name == keys::DESCRIPTION.name => {}
                Some(key) if entry.value.text() == Some("") => {
                    fields.excused.push(key.name);
                    self.note(span, format!("`{name}` has no value"), Some(hint(key)));
                }
                Some(_) if entry.value.is_null() => {}
                Some(_) => fields.entries.push((name, entry)),
            }
        }
        fields
    }

    pub fn required(&mut self, fields: &Fields<'t>, key: &Key) -> Option<Node<'t>> {
        let node = fields.get(key);
        if node.is_none() && !fields.excused.contains(&key.name) {
            let message = format!("{} has no `{}`", called(fields.owner), key.name);
            self.note(fields.owner.span, message, Some(hint(key)));
        }
        node
    }

    /// One name. A list of one will do.
    pub fn word(&mut self, key: &Key, node: Node<'t>) -> Option<SpannedString<'t>> {
        let only = node.items().next().filter(|_| node.items().len() == 1).unwrap_or(node);
        match only.text() {
            Some(text) if !text.is_empty() => Some(SpannedString { text, span: only.span() }),
            _ => self.expected(key, "a name", only),
        }
    }

    /// A list of names, or one alone.
    pub fn words(&mut self, key: &Key, node: Node<'t>) -> SmallVec<SpannedString<'t>, 2> {
        let items = node.items().chain((!node.is_list()).then_some(node));
        let word = |item: Node<'t>| match item.text() {
            // Read as one name, it would match no column and so switch a rule off.
            Some(text) if item.is_plain() && text.contains(',') && !text.contains('(') => {
                let help =
                    format!("write `[{text}]` for a list, or quote a name that holds a comma");
                self.fail(item.span(), format!("`{text}` is a list without brackets"), Some(help))
            }
            Some(text) if !text.is_empty() => Some(SpannedString { text, span: item.span() }),
            _ => self.expected(key, "a name or a list of names", item),
        };
        items.filter_map(word).collect()
    }

    /// Like [`Self::words`], for a key that must be there and list something.
    pub fn some_words(&mut self, fields: &Fields<'t>, key: &Key) -> SmallVec<SpannedString<'t>, 2> {
        let Some(node) = self.required(fields, key) else { return SmallVec::new() };
        if node.is_list() && node.items().len() == 0 {
            self.note(node.span(), format!("`{}` lists nothing", key.name), Some(hint(key)));
        }
        self.words(key, node)
    }

    pub fn name(&mut self, fields: &Fields<'t>, key: &Key) -> Option<Name> {
        Some(self.word(key, fields.get(key)?)?.text.into())
    }

    pub fn columns(&mut self, fields: &Fields<'t>, key: &Key) -> Vec<Name> {
        let Some(node) = fields.get(key) else { return Vec::new() };
        self.words(key, node).iter().map(|word| word.text.into()).collect()
    }

    /// Reads an optional scalar with `parse`, which refuses what is not `what`.
    pub fn scalar<T>(
        &mut self,
        fields: &Fields<'t>,
        key: &Key,
        what: &str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Option<T> {
        let node = fields.get(key)?;
        node.text().and_then(parse).or_else(|| self.expected(key, what, node))
    }

    pub fn flag(&mut self, fields: &Fields<'t>, key: &Key) -> Option<bool> {
        self.scalar(fields, key, "`true` or `false`", flag)
    }

    pub fn count(&mut self, fields: &Fields<'t>, key: &Key) -> Option<u64> {
        let least = if let Shape::Count(least) = key.shape { least } else { 0 };
        let node = fields.get(key)?;
        match node.text().and_then(number) {
            Some(count) if count.fract() == 0.0 && count >= least as f64 => Some(count as u64),
            _ => self.expected(key, &format!("a whole number from {least} up"), node),
        }
    }

    /// A length of time. Only an offset may be negative.
    pub fn length(&mut self, fields: &Fields<'t>, key: &Key) -> Option<Length> {
        self.parse_length(key, fields.get(key)?)
    }

    /// Parses `node`, which is the value of `key` or an element of that value.
    pub fn parse_length(&mut self, key: &Key, node: Node<'t>) -> Option<Length> {
        let Some(text) = node.text() else {
            return self.expected(key, "a number of rows or a duration", node);
        };
        match text.replace('_', "").parse::<Length>() {
            Ok(length) if key.shape != Shape::Offset && length.rows.min(length.seconds) < 0 => {
                self.expected(key, "zero or more", node)
            }
            Ok(length) => Some(length),
            Err(why) => self.fail(node.span(), format!("in `{}`, {why}", key.name), None),
        }
    }

    pub fn positive_length(&mut self, fields: &Fields<'t>, key: &Key) -> Option<Length> {
        match self.length(fields, key)? {
            Length::ZERO => self.expected(key, "more than zero", fields.get(key)?),
            length => Some(length),
        }
    }
}

fn called(owner: SpannedString<'_>) -> String {
    if owner.text.is_empty() { "the spec".into() } else { format!("`{}`", owner.text) }
}

fn hint(key: &Key) -> String {
    let (first, rest) = key.about.split_at(1);
    format!("`{}`: {}{}", key.name, first.to_lowercase(), rest.trim_end_matches('.'))
}
