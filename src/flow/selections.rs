//! Which selections have shaped a value, and which rows each has seen.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::overlap::Overlap;
use super::rows::{Rows, RowsId};
use crate::graph::NodeId;

/// An entry that this many different scores have reached is not followed for more of them.
const MAX_VISITS: u32 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SelectionsId(u32);

impl SelectionsId {
    pub const NONE: Self = Self(0);
}

/// A select, a search or early stopping.
#[derive(Debug)]
pub struct Selection {
    pub node: NodeId,
    /// The rows of its scores, over all folds.
    pub rows: RowsId,
    /// The evaluations that it rests on, as indexes into `Flow::evaluations`.
    pub evaluations: Vec<usize>,
    /// The fold that its scores are measured on, if it ends a loop.
    pub ends_loop: Option<RowsId>,
    pub published: bool,
}

#[derive(Default)]
struct Entry {
    selection: Option<usize>,
    parents: SmallVec<SelectionsId, 4>,
    visits: u32,
}

/// A selection upstream of a score.
#[derive(Clone, Copy)]
pub struct SelectionExposure {
    /// Indexes [`SelectionGraph::all`].
    pub selection_index: usize,
    pub saw_scored_rows: bool,
}

pub struct SelectionGraph {
    entries: Vec<Entry>,
    pub all: Vec<Selection>,
    followed: FxHashMap<RowsId, FxHashSet<(SelectionsId, Option<RowsId>)>>,
}

impl SelectionGraph {
    pub fn new() -> Self {
        Self { entries: vec![Entry::default()], all: Vec::new(), followed: FxHashMap::default() }
    }

    fn push(
        &mut self,
        selection: Option<usize>,
        parents: SmallVec<SelectionsId, 4>,
    ) -> SelectionsId {
        self.entries.push(Entry { selection, parents, visits: 0 });
        SelectionsId(self.entries.len() as u32 - 1)
    }

    pub fn union(&mut self, a: SelectionsId, b: SelectionsId) -> SelectionsId {
        match (a.min(b), a.max(b)) {
            (low, high) if low == SelectionsId::NONE || low == high => high,
            (low, high) => self.push(None, [low, high].into_iter().collect()),
        }
    }

    /// Adds a selection that carries the `earlier` ones behind its candidates.
    pub fn add(&mut self, selection: Selection, earlier: SelectionsId) -> SelectionsId {
        self.all.push(selection);
        self.push(Some(self.all.len() - 1), [earlier].into_iter().collect())
    }

    pub fn reset_visit_counts(&mut self) {
        self.entries.iter_mut().for_each(|entry| entry.visits = 0);
    }

    /// Whether any selection upstream of `root` has seen `scored`, whatever was searched before.
    pub fn has_seen_rows(
        &mut self,
        root: SelectionsId,
        scored: RowsId,
        rows: &mut Rows<'_>,
    ) -> bool {
        self.followed.remove(&scored);
        self.list_exposures(root, scored, rows).iter().any(|exposure| exposure.saw_scored_rows)
    }

    /// The selections behind a score on `scored`. Those behind an earlier score on the same rows are
    /// left out, but for the nearest.
    pub fn list_exposures(
        &mut self,
        root: SelectionsId,
        scored: RowsId,
        rows: &mut Rows<'_>,
    ) -> Vec<SelectionExposure> {
        let mut found = Vec::new();
        if root == SelectionsId::NONE {
            return found;
        }
        let followed = self.followed.entry(scored).or_default();
        // With each entry goes the outermost ended loop that holds scored rows.
        let mut stack = vec![(root, None::<RowsId>)];
        while let Some((id, mut ended)) = stack.pop() {
            let entry = &mut self.entries[id.0 as usize];
            let again = !followed.insert((id, ended));
            if let Some(index) = entry.selection {
                let selection = &self.all[index];
                let in_ended_loop =
                    ended.is_some_and(|fold| rows.varies_with(selection.rows, fold));
                found.push(SelectionExposure {
                    selection_index: index,
                    saw_scored_rows: in_ended_loop
                        || rows.overlap(selection.rows, scored) == Overlap::Yes,
                });
                ended = ended.or(selection.ends_loop.filter(|&fold| {
                    rows.all_folds(fold)
                        .is_some_and(|whole| rows.overlap(whole, scored) == Overlap::Yes)
                }));
            }
            if !again && entry.visits < MAX_VISITS {
                entry.visits += 1;
                stack.extend(entry.parents.iter().map(|&parent| (parent, ended)));
            }
        }
        found
    }
}
