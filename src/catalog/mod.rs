//! What libraries do, as data: the files under `rules/operators/` and `rules/calls/`, and a
//! project's own entries.

mod entry;
mod kind;
mod parameters;
mod python;
mod role;

/// The word lists of `rules/names.yaml`.
pub mod names {
    include!(concat!(env!("OUT_DIR"), "/names.rs"));
}

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::{LazyLock, OnceLock};

use rustc_hash::FxHashMap;

pub use entry::Entry;
pub use kind::Kind;
pub use parameters::{Parameter, Scalar};
pub use python::{Owner, library_of};
pub use role::{Action, End, Extreme, Gives, Property, Returns, Role, TableForm};

/// Last name in lower case, dotted path, and the entry as JSON; sorted by the first.
const BUILT_IN: &[(&str, &str, &str)] = &include!(concat!(env!("OUT_DIR"), "/catalog.rs"));

static PARSED: [OnceLock<Option<Box<Entry>>>; BUILT_IN.len()] =
    [const { OnceLock::new() }; BUILT_IN.len()];

/// Where in [`BUILT_IN`] each last name stands. Code looks one up for nearly every call.
static BY_NAME: LazyLock<FxHashMap<&str, Range<usize>>> = LazyLock::new(|| {
    let mut names = FxHashMap::with_capacity_and_hasher(BUILT_IN.len(), Default::default());
    for (index, (name, ..)) in BUILT_IN.iter().enumerate() {
        names.entry(*name).or_insert(index..index).end += 1;
    }
    names
});

fn rows_named(name: &str) -> Range<usize> {
    let mut short = crate::text::Name::from(name);
    short.make_ascii_lowercase();
    BY_NAME.get(short.as_str()).cloned().unwrap_or_default()
}

fn built_in<'a>(index: usize) -> Option<(&'a str, &'a Entry)> {
    let (_, path, json) = BUILT_IN[index];
    Some((path, PARSED[index].get_or_init(|| serde_json::from_str(json).ok()).as_deref()?))
}

/// The words that the built-in entries give a meaning to.
pub fn roles_and_properties() -> BTreeSet<&'static str> {
    let entries = (0..BUILT_IN.len()).filter_map(built_in);
    entries
        .flat_map(|(_, entry)| entry.roles_and_properties())
        .chain(Role::NAMES.iter().copied())
        .collect()
}

pub fn last_name(path: &str) -> &str {
    // On text this short, a plain loop is several times as fast as `rsplit_once`.
    path.bytes().rposition(|byte| byte == b'.').map_or(path, |dot| &path[dot + 1..])
}

#[derive(Clone, Debug, Default)]
pub struct Catalog {
    own: Vec<(String, Entry)>,
}

impl Catalog {
    /// The built-in catalog with a project's own entries, which win over it.
    pub fn with(own: impl IntoIterator<Item = (String, Entry)>) -> Self {
        Self { own: own.into_iter().collect() }
    }

    /// Every library's entries, with their dotted paths.
    pub fn entries(&self) -> impl Iterator<Item = (&str, &Entry)> {
        let all = self.own_entries().chain((0..BUILT_IN.len()).filter_map(built_in));
        all.filter(|(path, _)| !python::is_protocol(path))
    }

    fn own_entries(&self) -> impl Iterator<Item = (&str, &Entry)> {
        self.own.iter().map(|(path, entry)| (path.as_str(), entry))
    }

    /// The entries whose last name is `name` in any letter case, the preferred one first.
    fn named<'a>(&'a self, name: &str) -> impl Iterator<Item = (&'a str, &'a Entry)> {
        self.own_entries()
            .filter(move |(path, _)| last_name(path).eq_ignore_ascii_case(name))
            .chain(rows_named(name).filter_map(built_in))
    }

    /// An operator as a spec names it: by short or dotted name, in any letter case. A dotted name
    /// must start in the entry's library, so `acme.Normalizer` is not scikit-learn's.
    pub fn operator(&self, name: &str) -> Option<&Entry> {
        self.operator_among(name, |_| true)
    }

    /// The same among splitters, so that another kind of operator can't hide one of its name.
    pub fn splitter(&self, name: &str) -> Option<&Entry> {
        self.operator_among(name, |entry| entry.method.is_some())
    }

    fn operator_among(&self, name: &str, wanted: fn(&Entry) -> bool) -> Option<&Entry> {
        let library = name.split_once('.').map(|(library, _)| library);
        let (_, entry) = self.named(last_name(name)).find(|(path, entry)| {
            let in_library = |library: &str| {
                !path.contains('.')
                    || path.split('.').any(|part| part.eq_ignore_ascii_case(library))
            };
            entry.kind.is_operator()
                && wanted(entry)
                && !python::is_protocol(path)
                && library.is_none_or(in_library)
        })?;
        Some(entry)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_entry_is_valid() {
        for (_, path, json) in BUILT_IN {
            if let Err(error) = serde_json::from_str::<Entry>(json) {
                panic!("{path}: {error}");
            }
        }
    }
}
