//! What is known about a source of rows.

use imbl::{OrdMap, OrdSet};
use indexmap::IndexSet;
use petgraph::algo::toposort;
use petgraph::graph::DiGraph;
use rustc_hash::FxHashSet;

use super::Length;
use crate::text::Name;

/// A fact that code may show without stating it.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Fact<T> {
    /// It does not hold: a spec leaves it out, or a comment denies it.
    #[default]
    Absent,
    /// Nothing is stated, so what is done with the data decides.
    Open,
    /// The code treats the data that way.
    Implied(T),
    /// Only a heuristic suggests it, such as the name of a column. It cannot support an error.
    Guessed(T),
    Stated(T),
}

impl<T> Fact<T> {
    pub fn get(&self) -> Option<&T> {
        match self {
            Self::Implied(value) | Self::Guessed(value) | Self::Stated(value) => Some(value),
            Self::Absent | Self::Open => None,
        }
    }

    /// Orders facts by their evidence.
    fn get_strength(&self) -> u8 {
        match self {
            Self::Absent | Self::Open => 0,
            Self::Guessed(_) => 1,
            Self::Implied(_) => 2,
            Self::Stated(_) => 3,
        }
    }

    pub fn is_stated(&self) -> bool {
        matches!(self, Self::Stated(_))
    }
}

impl Fact<Name> {
    /// The time of a series whose column has no name.
    pub fn ordered() -> Self {
        Self::Implied("`ordered: true`".into())
    }
}

impl<T> From<Option<T>> for Fact<T> {
    fn from(stated: Option<T>) -> Self {
        stated.map_or(Self::Absent, Self::Stated)
    }
}

/// The `nested_in` fact: for each column, the columns whose entities contain its entities.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Nesting(OrdMap<Name, Vec<Name>>);

impl Nesting {
    /// Builds the relation from `(inner, outer)` pairs. Fails if the pairs form a cycle.
    pub fn new(pairs: Vec<(Name, Name)>) -> Result<Self, String> {
        let columns: IndexSet<_> = pairs.iter().flat_map(|(inner, outer)| [inner, outer]).collect();
        let get_index = |column| Some(columns.get_index_of(&column)? as u32);
        let edges =
            pairs.iter().filter_map(|(inner, outer)| get_index(inner).zip(get_index(outer)));
        if let Err(cycle) = toposort(&DiGraph::<(), ()>::from_edges(edges), None) {
            let column = columns[cycle.node_id().index()];
            return Err(format!("`nested_in` has a cycle through `{column}`"));
        }
        let mut nesting = Self::default();
        for (inner, outer) in pairs {
            nesting.0.entry(inner).or_default().push(outer);
        }
        Ok(nesting)
    }

    /// The `(inner, outer)` pairs as stated, without the transitive ones.
    pub fn pairs(&self) -> impl Iterator<Item = (&Name, &Name)> {
        self.0.iter().flat_map(|(inner, outers)| outers.iter().map(move |outer| (inner, outer)))
    }

    /// Whether `column` is one of `outer_columns`, or is transitively nested in one of them.
    pub fn is_within(&self, column: &Name, outer_columns: &[Name]) -> bool {
        let (mut stack, mut visited) = (vec![column], FxHashSet::default());
        while let Some(column) = stack.pop() {
            if outer_columns.contains(column) {
                return true;
            }
            stack.extend(self.0.get(column).into_iter().flatten().filter(|&it| visited.insert(it)));
        }
        false
    }
}

/// A table as it is read. `docs/spec.md` gives the meaning of each fact.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Source {
    /// Sources with the same path hold the same rows; all others share none.
    pub path: Name,
    pub target: Option<Name>,
    pub time: Fact<Name>,
    /// The node that shows `time`, if that is inferred.
    pub time_evidence: Option<super::NodeId>,
    /// Seconds between rows.
    pub frequency: Option<i64>,
    pub horizons: Vec<Length>,
    /// The latency of the label, whichever column it is.
    pub latency: Option<Length>,
    /// The `latency` fact in its per-column form.
    pub column_latencies: OrdMap<Name, Length>,
    pub autocorrelation: Option<Length>,
    pub group: Fact<Vec<Name>>,
    /// The node that shows `group`, if that is inferred.
    pub group_evidence: Option<super::NodeId>,
    pub nested_in: Nesting,
    pub series: Vec<Name>,
    pub minority: Option<f64>,
    pub duplicates: bool,
    pub after_outcome: Vec<Name>,
    pub known_ahead: Vec<Name>,
    /// The paths of other sources whose rows may also occur in this one.
    pub may_contain: Vec<Name>,
    pub rows: Option<u64>,
    /// The keys of the facts that the user stated or denied.
    pub declared_keys: OrdSet<&'static str>,
}

impl Source {
    /// The facts of a table that holds rows of both.
    pub fn merged(&self, other: &Self) -> Self {
        let timed =
            if self.time.get_strength() >= other.time.get_strength() { self } else { other };
        let grouped =
            if self.group.get_strength() >= other.group.get_strength() { self } else { other };
        Self {
            target: self.target.clone().or_else(|| other.target.clone()),
            time: timed.time.clone(),
            time_evidence: timed.time_evidence,
            frequency: self.frequency.or(other.frequency),
            horizons: if self.horizons.is_empty() { &other.horizons } else { &self.horizons }
                .clone(),
            latency: self.latency.or(other.latency),
            autocorrelation: self.autocorrelation.or(other.autocorrelation),
            group: grouped.group.clone(),
            group_evidence: grouped.group_evidence,
            nested_in: Nesting(
                other.nested_in.0.clone().union_with(self.nested_in.0.clone(), |_, own| own),
            ),
            series: if self.series.is_empty() { &other.series } else { &self.series }.clone(),
            minority: self.minority.or(other.minority),
            ..self.clone()
        }
    }

    /// The longest of `horizons`, which decides gaps and lags.
    pub fn get_horizon(&self) -> Option<Length> {
        self.horizons.iter().copied().reduce(|a, b| a.longer(b, self.frequency))
    }

    /// The latency that applies to `column` under either form of the `latency` fact.
    pub fn get_latency(&self, column: &str) -> Option<Length> {
        let is_target = self.target.as_deref().is_none_or(|target| target == column);
        self.column_latencies.get(column).copied().or(self.latency.filter(|_| is_target))
    }

    /// Records that the user stated or denied the fact `key`. `ordered` also declares `time`.
    pub fn declare_fact(&mut self, key: &'static str) {
        self.declared_keys.insert(key);
        self.declared_keys.extend((key == "ordered").then_some("time"));
    }

    /// Whether `path` names this source's file, possibly relative to another directory.
    pub fn matches_path(&self, path: &str) -> bool {
        fn reverse_components(path: &str) -> impl Iterator<Item = &str> {
            let file = path.split('#').next().unwrap_or(path);
            file.rsplit('/').take_while(|component| !matches!(*component, "." | ".."))
        }
        let mut pairs = reverse_components(&self.path).zip(reverse_components(path)).peekable();
        pairs.peek().is_some() && pairs.all(|(own, other)| own == other)
    }

    /// The facts whose value is a mapping, as `(key, [(column, value)])`.
    pub fn list_column_facts(&self) -> Vec<(&'static str, Vec<(&Name, String)>)> {
        let nesting = self.nested_in.pairs().map(|(inner, outer)| (inner, outer.to_string()));
        let latencies = self.column_latencies.iter().map(|(name, it)| (name, it.to_string()));
        let facts = [("nested_in", Vec::from_iter(nesting)), ("latency", latencies.collect())];
        facts.into_iter().filter(|fact| !fact.1.is_empty()).collect()
    }

    /// The scalar and list facts that hold, except the target, each under its key in a spec.
    pub fn stated(&self) -> Vec<(&'static str, Vec<String>)> {
        fn all<T: ToString>(values: impl IntoIterator<Item = T>) -> Vec<String> {
            values.into_iter().map(|value| value.to_string()).collect()
        }
        let facts = [
            ("time", all(self.time.get().filter(|_| self.time.is_stated()))),
            (
                "ordered",
                all(matches!(self.time, Fact::Implied(_) | Fact::Guessed(_)).then_some(true)),
            ),
            ("frequency", all(self.frequency.map(Length::seconds))),
            ("horizon", all(&self.horizons)),
            ("latency", all(self.latency)),
            ("autocorrelation", all(self.autocorrelation)),
            (
                "group",
                all(self.group.get().filter(|_| self.group.is_stated()).into_iter().flatten()),
            ),
            ("series", all(&self.series)),
            ("minority", all(self.minority)),
            ("duplicates", all(self.duplicates.then_some(true))),
            ("after_outcome", all(&self.after_outcome)),
            ("known_ahead", all(&self.known_ahead)),
            ("may_contain", all(&self.may_contain)),
            ("rows", all(self.rows)),
        ];
        facts.into_iter().filter(|fact| !fact.1.is_empty()).collect()
    }

    pub fn is_imbalanced(&self) -> bool {
        self.minority.is_some_and(|share| share <= 0.10)
    }
}
