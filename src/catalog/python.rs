//! Looking entries up by the paths that Python imports resolve to.

use std::cell::RefCell;
use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{BUILT_IN, Catalog, Entry, Kind, Role, built_in, last_name};

#[derive(Default)]
struct Library {
    /// Importing it means machine learning.
    learns: bool,
    has_stubs: bool,
    /// Where in [`BUILT_IN`] its `module.*` entries stand.
    patterns: Vec<usize>,
}

static LIBRARIES: LazyLock<FxHashMap<&str, Library>> = LazyLock::new(|| {
    let mut libraries: FxHashMap<_, Library> = FxHashMap::default();
    let rows = BUILT_IN.iter().enumerate().filter(|(_, row)| !is_protocol(row.1));
    for (index, (name, path, json)) in rows {
        let library = libraries.entry(library_of(path)).or_default();
        library.learns |= *json == r#"{"kind":"learning"}"#;
        library.has_stubs |= json.contains(r#""kind":"stub""#);
        library.patterns.extend((*name == "*").then_some(index));
    }
    libraries
});

/// The modules that hold a built-in entry, or a module that does.
static MODULES: LazyLock<FxHashSet<&str>> =
    LazyLock::new(|| BUILT_IN.iter().flat_map(|row| modules_around(row.1)).collect());

fn modules_around(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('.').map(|(dot, _)| &path[..dot])
}

/// The entry for a call.
#[derive(Clone, Copy)]
struct Found<'c> {
    entry: &'c Entry,
    /// By its own name, and not by a `module.*`.
    is_listed: bool,
}

static PLAIN: Catalog = Catalog { own: Vec::new() };

thread_local! {
    /// What [`PLAIN`] has answered. Scripts call the same few hundred functions.
    static CALLS: RefCell<FxHashMap<Box<str>, Option<Found<'static>>>> = RefCell::default();
}

/// Where in [`BUILT_IN`] each method of each [`Owner`] stands.
static MEMBERS: LazyLock<[FxHashMap<&str, usize>; Owner::ALL.len()]> = LazyLock::new(|| {
    Owner::ALL.map(|owner| {
        // Of two entries for one name the later wins.
        let of = |prefix| {
            BUILT_IN
                .iter()
                .enumerate()
                .filter_map(move |(index, row)| Some((row.1.strip_prefix(prefix)?, index)))
        };
        owner.prefixes().iter().rev().copied().flat_map(of).collect()
    })
});

/// What has methods, whichever library it comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Table,
    Model,
    Trainer,
    Builtins,
    /// A function that a library has decorated, such as a task.
    Function,
}

impl Owner {
    const ALL: [Self; 5] =
        [Self::Table, Self::Model, Self::Trainer, Self::Builtins, Self::Function];

    /// How the paths of its methods start, the preferred way first.
    fn prefixes(self) -> &'static [&'static str] {
        match self {
            Self::Table => &["table.", "pandas.DataFrame."],
            Self::Model => &["model."],
            Self::Trainer => &["trainer."],
            Self::Builtins => &["builtins."],
            Self::Function => &["function."],
        }
    }
}

/// Whether an entry is a method, for objects of any library.
pub fn is_protocol(path: &str) -> bool {
    Owner::ALL.iter().any(|owner| path.starts_with(owner.prefixes()[0]))
}

pub fn library_of(path: &str) -> &str {
    path.bytes().position(|byte| byte == b'.').map_or(path, |dot| &path[..dot])
}

/// A path, then its tails that start at another library: `tensorflow.keras.X` is `keras.X` too.
fn spellings(path: &str) -> SmallVec<&str, 3> {
    let mut spellings = SmallVec::from([path]);
    let tails = std::iter::successors(Some(path), |path| path.get(library_of(path).len() + 1..));
    for tail in tails.skip(1).take(2) {
        let library = library_of(tail);
        if library != tail && LIBRARIES.contains_key(library) {
            spellings.push(tail);
        }
    }
    spellings
}

impl Catalog {
    pub fn knows_library(&self, library: &str) -> bool {
        LIBRARIES.contains_key(library)
            || self.own.iter().any(|(path, _)| library_of(path) == library)
    }

    fn knows_module(&self, module: &str) -> bool {
        spellings(module).iter().any(|spelling| MODULES.contains(spelling))
            || self.own.iter().flat_map(|(path, _)| modules_around(path)).any(|own| own == module)
    }

    pub fn learning_libraries(&self) -> impl Iterator<Item = &str> {
        let own = self
            .own
            .iter()
            .filter(|(_, entry)| matches!(entry.kind, Kind::Learning | Kind::Model | Kind::Split));
        own.map(|(path, _)| library_of(path))
            .chain(LIBRARIES.iter().filter(|library| library.1.learns).map(|library| *library.0))
    }

    pub fn is_learning_library(&self, library: &str) -> bool {
        LIBRARIES.get(library).is_some_and(|library| library.learns)
            || (!self.own.is_empty() && self.learning_libraries().any(|known| known == library))
    }

    /// The entry that names `path`. Libraries move things between modules, so the library and the last
    /// name are enough; an exact path wins, and then an entry that was written for code.
    fn listed(&self, path: &str) -> Option<&Entry> {
        let name = last_name(path);
        let candidates = self.named(name).filter(|(known, _)| {
            last_name(known) == name && !known.starts_with("pandas.DataFrame.")
        });
        let ranked = candidates.filter_map(|(known, entry)| {
            let is_own = self.own.iter().any(|own| std::ptr::eq(&own.1, entry));
            let spelling = spellings(path).into_iter().find(|spelling| {
                library_of(spelling) == library_of(known) || (is_own && known == name)
            })?;
            Some(((!is_own, spelling != known, entry.kind.is_operator()), entry))
        });
        ranked.min_by_key(|candidate| candidate.0).map(|candidate| candidate.1)
    }

    /// Whether some library's function or method of this name writes or copies a file.
    pub fn may_write(&self, name: &str) -> bool {
        self.named(name).any(|(_, entry)| entry.writes())
    }

    /// Whether one of this name reads or loads a file.
    pub fn may_read(&self, name: &str) -> bool {
        self.named(name).any(|(_, entry)| matches!(entry.kind, Kind::Read | Kind::Load))
    }

    /// The last names of the project's own calls that write.
    pub fn own_writers(&self) -> impl Iterator<Item = &str> {
        self.own_entries().filter(|(_, entry)| entry.writes()).map(|(path, _)| last_name(path))
    }

    /// The definition `FILE.NAME` in `rules/stubs/` that describes `path`.
    pub fn find_stub(&self, path: &str) -> Option<&str> {
        let has_stubs = LIBRARIES.get(library_of(path)).is_some_and(|library| library.has_stubs)
            || !self.own.is_empty();
        has_stubs
            .then(|| self.call(path))?
            .filter(|entry| entry.kind == Kind::Stub)?
            .get_text(Role::Of)
    }

    pub fn lists(&self, path: &str) -> bool {
        self.found(path).is_some_and(|found| found.is_listed)
    }

    /// Which of these `module.name` a bare name means, where each module was imported with `*`.
    /// A `module.*` covers any name, so among those the name itself has to tell.
    pub fn likeliest<'p>(&self, paths: &[&'p str]) -> Option<&'p str> {
        const STEM: usize = 5;
        let doubt = |path: &str| {
            if self.lists(path) {
                return Some((0, 0));
            }
            let (module, name) = path.rsplit_once('.')?;
            let is_like_a_method = self.knows_library(library_of(module))
                && self.call(path).is_none()
                && self.table_method(name).is_some();
            if is_like_a_method || self.knows_module(path) {
                return Some((0, 1));
            }
            // A `RegressionEvaluator` is from `evaluation`, going by its last word that names a module.
            let (stem, kind) = (last_name(module).get(..STEM), self.call(path)?.kind);
            Some(match stem.and_then(|stem| name.to_lowercase().rfind(stem)) {
                Some(at) => (1, name.len().saturating_sub(at)),
                None => (2, usize::from(kind != Kind::Model)),
            })
        };
        paths
            .iter()
            .filter_map(|&path| Some((doubt(path)?, path)))
            .min_by_key(|it| it.0)
            .map(|it| it.1)
    }

    /// What calling `path` does: its own entry, or the nearest `module.*`.
    pub fn call(&self, path: &str) -> Option<&Entry> {
        Some(self.found(path)?.entry)
    }

    fn found(&self, path: &str) -> Option<Found<'_>> {
        if !self.own.is_empty() {
            return self.find_call(path);
        }
        CALLS.with_borrow_mut(|known| {
            known
                .get(path)
                .copied()
                .unwrap_or_else(|| *known.entry(path.into()).or_insert(PLAIN.find_call(path)))
        })
    }

    fn find_call(&self, path: &str) -> Option<Found<'_>> {
        self.listed(path).map(|entry| Found { entry, is_listed: true }).or_else(|| {
            let (name, spellings) = (last_name(path), spellings(path));
            let own = self.own_entries().filter(|(pattern, _)| last_name(pattern) == "*");
            let libraries = spellings.iter().filter_map(|path| LIBRARIES.get(library_of(path)));
            let rows = libraries.flat_map(|library| &library.patterns).copied();
            // Of equally near ones the last wins, so the project's own come last.
            let covering = rows.filter_map(built_in).chain(own).filter(|(pattern, entry)| {
                let is_class = name.starts_with(char::is_uppercase);
                spellings.iter().any(|spelling| spelling.starts_with(&pattern[..pattern.len() - 1]))
                    && (is_class || !entry.kind.is_operator() || entry.is_on(Role::Functions))
            });
            let (_, entry) = covering.max_by_key(|(pattern, _)| pattern.len())?;
            Some(Found { entry, is_listed: false })
        })
    }

    pub fn member(&self, owner: Owner, name: &str) -> Option<&Entry> {
        let is_it = |path: &str| {
            path.strip_suffix(name).is_some_and(|prefix| owner.prefixes().contains(&prefix))
        };
        let own = self.own_entries().find(|(path, _)| is_it(path));
        Some(own.or_else(|| built_in(*MEMBERS[owner as usize].get(name)?))?.1)
    }

    pub fn table_method(&self, name: &str) -> Option<&Entry> {
        self.member(Owner::Table, name)
    }

    /// Whether a library's functions take a string to mean a column, as in `F.lag("price")`.
    pub fn names_columns(&self, path: &str) -> bool {
        let is_it = |known: &str| known.strip_prefix(library_of(path)) == Some(".col");
        self.named("col").any(|(known, entry)| is_it(known) && !entry.is_on(Role::KnownOnly))
    }
}
