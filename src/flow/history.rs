//! What has shaped a value, as a DAG that values share. A long chain costs one entry per step.

use std::hash::Hash;

use imbl::{OrdMap, OrdSet};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::reach::OffsetInterval;
use super::rows::RowsId;
use crate::graph::{Length, NodeId, POSITIONAL_COLUMN_PREFIX};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ProvenanceId(u32);

impl ProvenanceId {
    /// Nothing has shaped the value.
    pub const BLANK: Self = Self(0);
}

/// How rows left their mark on a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TaintKind {
    Fitted,
    Resampled,
    Trained,
    /// A model predicted rows that it was trained on.
    InSample,
}

/// The columns of a source that a table still has and has never named.
#[derive(Clone, Debug)]
pub struct Unnamed<'g> {
    pub source: NodeId,
    pub dropped: OrdSet<&'g str>,
    pub replaced: OrdMap<&'g str, ProvenanceId>,
    /// Only those that hold numbers are left.
    pub numeric: bool,
    /// A text column `c` has become the indicators `c_VALUE`.
    pub one_hot: bool,
}

impl Unnamed<'_> {
    pub fn has(&self, column: &str) -> bool {
        if column.starts_with(POSITIONAL_COLUMN_PREFIX) {
            // It may be any of those that are gone.
            return self.dropped.is_empty()
                && self.replaced.is_empty()
                && !self.numeric
                && !self.one_hot;
        }
        let is_indicator =
            |name: &&str| name.strip_prefix(column).is_some_and(|rest| rest.starts_with('_'));
        !self.dropped.contains(column)
            && !self.replaced.contains_key(column)
            && !(self.one_hot && self.dropped.iter().any(is_indicator))
    }
}

/// A column made from its parent's rows within `reach`.
#[derive(Clone, Copy, Debug)]
pub struct Derivation<'g> {
    pub node: NodeId,
    pub column: Option<&'g str>,
    pub reach: OffsetInterval,
}

/// There are several for each node, so the large ones are boxed.
#[derive(Clone, Debug)]
pub enum Event<'g> {
    Union,
    Read {
        source: NodeId,
        column: &'g str,
    },
    ReadAll(Box<Unnamed<'g>>),
    Derived(Box<Derivation<'g>>),
    /// A transform that reads later rows of whatever columns there are.
    LooksAhead {
        node: NodeId,
    },
    /// Which columns lie behind is not known; the marks still hold.
    Blur,
    /// Only the marks hold: what lies behind may be in some other column.
    Marks,
    /// Each row's value comes from a fold that left that row out.
    OutOfFold,
    Marked {
        node: NodeId,
        mark: TaintKind,
        rows: RowsId,
    },
}

/// The sets of rows that have marked anything behind an entry, so that a search can stop early.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TaintSummary {
    /// This many of these.
    Only(u8, [RowsId; 4]),
    Many,
}

impl TaintSummary {
    const NONE: Self = Self::Only(0, [RowsId::FIRST; 4]);

    /// `None` if there are too many to list.
    pub fn sets(&self) -> Option<&[RowsId]> {
        match self {
            Self::Only(count, sets) => sets.get(..usize::from(*count)),
            Self::Many => None,
        }
    }

    fn add(&mut self, rows: RowsId) {
        match self {
            Self::Only(count, sets) if sets[..usize::from(*count)].contains(&rows) => {}
            Self::Only(count, sets) if usize::from(*count) < sets.len() => {
                sets[usize::from(*count)] = rows;
                *count += 1;
            }
            _ => *self = Self::Many,
        }
    }

    fn merge(&mut self, other: Self) {
        match other.sets() {
            _ if *self == other => {}
            Some(sets) if *self != Self::NONE => sets.iter().for_each(|&rows| self.add(rows)),
            _ => *self = other,
        }
    }
}

#[derive(Debug)]
pub struct Entry<'g> {
    pub event: Event<'g>,
    pub parents: SmallVec<ProvenanceId, 4>,
    pub seen: TaintSummary,
    /// It holds data of some column, and not only marks.
    pub reads: bool,
    /// A node behind it that moves values from row to row, which shows that the rows have an order.
    pub moved_at: Option<NodeId>,
    /// How far past its own row it reads, leaving out what reads without limit.
    pub ahead: Length,
}

pub struct ProvenanceGraph<'g> {
    entries: Vec<Entry<'g>>,
    reads: FxHashMap<(NodeId, &'g str), ProvenanceId>,
    /// Shifts within independent entities, which show no order among the entities.
    pub unordered_shifts: rustc_hash::FxHashSet<NodeId>,
}

impl<'g> ProvenanceGraph<'g> {
    pub fn with_capacity(entries: usize) -> Self {
        let mut history = Self {
            entries: Vec::with_capacity(entries),
            reads: FxHashMap::default(),
            unordered_shifts: Default::default(),
        };
        history.push(Event::Union, SmallVec::new());
        history
    }

    pub fn get(&self, id: ProvenanceId) -> &Entry<'g> {
        &self.entries[id.0 as usize]
    }

    fn push(&mut self, event: Event<'g>, parents: SmallVec<ProvenanceId, 4>) -> ProvenanceId {
        let mut seen = TaintSummary::NONE;
        let (mut reads, mut moved_at, mut ahead) = (false, None, None::<Length>);
        for parent in parents.iter().map(|&parent| self.get(parent)) {
            seen.merge(parent.seen);
            moved_at = moved_at.or(parent.moved_at);
            if parent.reads {
                reads = true;
                ahead = Some(ahead.map_or(parent.ahead, |most| most.longer(parent.ahead, None)));
            }
        }
        let mut ahead = ahead.unwrap_or_default();
        match &event {
            Event::Read { .. } | Event::ReadAll(_) => reads = true,
            Event::Derived(derived) => {
                if derived.reach.moves() && !self.unordered_shifts.contains(&derived.node) {
                    moved_at = moved_at.or(Some(derived.node));
                }
                ahead = ahead + derived.reach.to.unwrap_or_default();
            }
            // What a transform has learnt is no column, and says nothing of the rows' order.
            Event::Marked { rows, .. } => {
                seen.add(*rows);
                (reads, moved_at) = (false, None);
            }
            Event::Marks => reads = false,
            Event::Union | Event::LooksAhead { .. } | Event::Blur | Event::OutOfFold => {}
        }
        self.entries.push(Entry { event, parents, seen, reads, moved_at, ahead });
        ProvenanceId(self.entries.len() as u32 - 1)
    }

    pub fn add(&mut self, event: Event<'g>, parent: ProvenanceId) -> ProvenanceId {
        self.push(
            event,
            if parent == ProvenanceId::BLANK { SmallVec::new() } else { SmallVec::from([parent]) },
        )
    }

    pub fn derive(&mut self, derivation: Derivation<'g>, parent: ProvenanceId) -> ProvenanceId {
        self.add(Event::Derived(Box::new(derivation)), parent)
    }

    pub fn read(&mut self, source: NodeId, column: &'g str) -> ProvenanceId {
        if let Some(&known) = self.reads.get(&(source, column)) {
            return known;
        }
        let id = self.push(Event::Read { source, column }, SmallVec::new());
        self.reads.insert((source, column), id);
        id
    }

    pub fn union(&mut self, parts: impl IntoIterator<Item = ProvenanceId>) -> ProvenanceId {
        let mut parts = parts.into_iter().filter(|&id| id != ProvenanceId::BLANK);
        let Some(first) = parts.next() else { return ProvenanceId::BLANK };
        let Some(second) = parts.find(|&id| id != first) else { return first };
        let mut parents: SmallVec<ProvenanceId, 4> = SmallVec::from([first, second]);
        parts.for_each(|id| parents.push(id));
        parents.sort_unstable();
        parents.dedup();
        self.push(Event::Union, parents)
    }

    /// A memo for [`Self::fold`], valid while no entry is added.
    pub fn memo<T>(&self) -> Memo<T> {
        Memo { slots: vec![0; self.entries.len()], values: Vec::new() }
    }

    /// Works out a value for `root` from the values of its parents, without recursion and once per
    /// entry of `memo`. `shortcut` gives an entry's value where its parents don't matter.
    pub fn fold<T, S>(
        &self,
        root: ProvenanceId,
        memo: &mut Memo<T>,
        state: &mut S,
        mut shortcut: impl FnMut(&mut S, ProvenanceId) -> Option<T>,
        mut combine: impl FnMut(&mut S, ProvenanceId, &mut dyn Iterator<Item = &T>) -> T,
    ) {
        let mut stack: SmallVec<(ProvenanceId, bool), 16> = SmallVec::from([(root, false)]);
        while let Some((id, expanded)) = stack.pop() {
            let parents = &self.get(id).parents;
            if expanded {
                let value =
                    combine(state, id, &mut parents.iter().filter_map(|&parent| memo.get(parent)));
                memo.insert(id, value);
            } else if memo.get(id).is_none() {
                if let Some(value) = shortcut(state, id) {
                    memo.insert(id, value);
                } else {
                    stack.push((id, true));
                    parents.iter().for_each(|&parent| stack.push((parent, false)));
                }
            }
        }
    }
}

/// A value for some entries. Clearing it costs only what it holds, so one serves many searches.
pub struct Memo<T> {
    /// For each entry, where its value stands if it has one; otherwise any number.
    slots: Vec<u32>,
    values: Vec<(ProvenanceId, T)>,
}

impl<T> Memo<T> {
    pub fn get(&self, id: ProvenanceId) -> Option<&T> {
        let (owner, value) = self.values.get(self.slots[id.0 as usize] as usize)?;
        (*owner == id).then_some(value)
    }

    /// Sets an entry's value, and tells whether it had none.
    pub fn insert(&mut self, id: ProvenanceId, value: T) -> bool {
        let is_new = self.get(id).is_none();
        let slot = &mut self.slots[id.0 as usize];
        if is_new {
            *slot = self.values.len() as u32;
            self.values.push((id, value));
        } else {
            self.values[*slot as usize].1 = value;
        }
        is_new
    }

    pub fn clear(&mut self) {
        self.values.clear();
    }
}

/// The items of each key, in the order of their first ones. Searches that can share a memo then
/// follow one another.
pub fn grouped<K: Hash + Eq, T>(
    items: impl Iterator<Item = (K, T)>,
) -> IndexMap<K, SmallVec<T, 2>, FxBuildHasher> {
    let mut groups: IndexMap<K, SmallVec<_, _>, _> = IndexMap::default();
    items.for_each(|(key, item)| groups.entry(key).or_default().push(item));
    groups
}
