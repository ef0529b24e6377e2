//! Sets of rows, symbolic and interned: a source, narrowed by cuts, and unions of those.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::contamination::Contamination;
use super::overlap::Overlap;
use crate::graph::{Axis, Bound, Filter, Graph, Order, Part, Slice, Split};

/// How deep cuts and unions may nest. It bounds the recursion of every question about rows.
pub const MAX_DEPTH: u32 = 1_000;

/// A larger union is kept as it is written, which bounds the cost of making one.
const MAX_CANONICAL: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RowsId(u32);

impl RowsId {
    pub const FIRST: Self = Self(0);
}

/// One way to narrow a set. `order` is `None` for the stored order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum RowRestriction<'g> {
    Part {
        split: &'g Split,
        order: Option<Order>,
        part: Part,
    },
    Slice {
        slice: Box<Slice>,
        order: Option<Order>,
    },
    Filter(&'g Filter),
    /// The rows that are also in another set.
    Within(RowsId),
    /// The rows that are neither in another set nor copies of its rows.
    Without(RowsId),
}

impl RowRestriction<'_> {
    /// Whether it stands for each fold of a loop in turn.
    pub fn is_fold(&self) -> bool {
        match self {
            Self::Part { split, .. } => split.method.has_folds(),
            Self::Slice { slice, .. } => slice.moves,
            Self::Filter(_) | Self::Within(_) | Self::Without(_) => false,
        }
    }

    /// Whether it takes rows by chance.
    pub fn is_random(&self) -> bool {
        match self {
            Self::Part { split, order, .. } => split.shuffle.is_some() || is_shuffled(*order),
            Self::Slice { order, .. } => is_shuffled(*order),
            Self::Filter(_) | Self::Within(_) | Self::Without(_) => false,
        }
    }
}

fn is_shuffled(order: Option<Order>) -> bool {
    matches!(order, Some(Order::Shuffled(_)))
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Shape<'g> {
    Source(&'g str),
    Narrow(RowsId, RowRestriction<'g>),
    Union(Box<[RowsId]>),
}

/// What is known of a set without walking it.
#[derive(Clone, Copy)]
struct Summary {
    depth: u32,
    /// The first and the last of the sources that it is made from.
    sources: (RowsId, RowsId),
}

#[derive(Default)]
pub struct Rows<'g> {
    shapes: IndexSet<Shape<'g>, FxBuildHasher>,
    summaries: Vec<Summary>,
    pub(super) overlaps: FxHashMap<(RowsId, RowsId), Overlap>,
    pub(super) containments: FxHashMap<(RowsId, RowsId), bool>,
    pub(super) contamination: Contamination<'g>,
}

impl<'g> Rows<'g> {
    pub fn new(graph: &'g Graph) -> Self {
        Self { contamination: Contamination::new(graph), ..Self::default() }
    }

    fn intern(&mut self, shape: Shape<'g>) -> RowsId {
        let (index, new) = self.shapes.insert_full(shape);
        let rows = RowsId(index as u32);
        if new {
            self.summaries.push(self.summarise(rows));
        }
        rows
    }

    fn summarise(&self, rows: RowsId) -> Summary {
        let (parents, within) = match self.shape(rows) {
            Shape::Source(_) => (&[][..], None),
            Shape::Narrow(of, RowRestriction::Within(other)) => {
                (std::slice::from_ref(of), Some(other))
            }
            Shape::Narrow(of, _) => (std::slice::from_ref(of), None),
            Shape::Union(members) => (&members[..], None),
        };
        let sources = parents.iter().chain(within).map(|&set| self.sources(set));
        // Overlap queries recurse into an excluded set, so it counts towards `MAX_DEPTH`.
        let excluded = match self.cut(rows) {
            Some((_, RowRestriction::Without(excluded))) => Some(excluded),
            _ => None,
        };
        Summary {
            depth: parents
                .iter()
                .chain(excluded)
                .map(|&set| self.depth(set) + 1)
                .max()
                .unwrap_or(0),
            sources: sources.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((rows, rows)),
        }
    }

    fn sources(&self, rows: RowsId) -> (RowsId, RowsId) {
        self.summaries[rows.0 as usize].sources
    }

    /// A quick proof that two sets share no source. Without it, each table that is appended to a
    /// union would be compared with all that came before.
    pub(super) fn are_strangers(&self, a: RowsId, b: RowsId) -> bool {
        let (a, b) = (self.sources(a), self.sources(b));
        a.1 < b.0 || b.1 < a.0
    }

    pub fn shape(&self, rows: RowsId) -> &Shape<'g> {
        &self.shapes[rows.0 as usize]
    }

    pub fn depth(&self, rows: RowsId) -> u32 {
        self.summaries[rows.0 as usize].depth
    }

    /// The set that `rows` was cut from, and the cut.
    pub fn cut(&self, rows: RowsId) -> Option<(RowsId, &RowRestriction<'g>)> {
        match self.shape(rows) {
            Shape::Narrow(of, cut) => Some((*of, cut)),
            Shape::Source(_) | Shape::Union(_) => None,
        }
    }

    /// `rows`, then each set that it was cut from, up to a source or a union.
    pub fn ancestors(&self, rows: RowsId) -> impl Iterator<Item = RowsId> {
        std::iter::successors(Some(rows), |&rows| Some(self.cut(rows)?.0))
    }

    /// The innermost of `rows` and its ancestors that a split or a slice made.
    pub fn nearest_split(&self, rows: RowsId) -> Option<RowsId> {
        self.ancestors(rows).find(|&rows| {
            matches!(
                self.cut(rows),
                Some((_, RowRestriction::Part { .. } | RowRestriction::Slice { .. }))
            )
        })
    }

    /// The rows of all folds, if the split nearest to `rows` is cross-validation.
    pub fn all_folds(&self, rows: RowsId) -> Option<RowsId> {
        let (whole, cut) = self.cut(self.nearest_split(rows)?)?;
        cut.is_fold().then_some(whole)
    }

    /// Whether `rows` differ from turn to turn of the loop that has the part `fold`.
    pub fn varies_with(&self, rows: RowsId, fold: RowsId) -> bool {
        let Some((whole, turn)) = self.cut(fold) else { return false };
        self.ancestors(rows).filter_map(|rows| self.cut(rows)).any(|(of, cut)| {
            of == whole
                && match (cut, turn) {
                    (
                        RowRestriction::Part { split, .. },
                        RowRestriction::Part { split: same, .. },
                    ) => split == same,
                    _ => cut.is_fold(),
                }
        })
    }

    pub fn source(&mut self, path: &'g str) -> RowsId {
        self.intern(Shape::Source(path))
    }

    pub fn narrow(&mut self, of: RowsId, cut: RowRestriction<'g>) -> RowsId {
        self.intern(Shape::Narrow(of, cut))
    }

    pub fn slice(&mut self, of: RowsId, slice: Slice, order: Option<Order>) -> RowsId {
        if slice.axis != Axis::Position {
            return self.narrow(of, RowRestriction::Slice { slice: Box::new(slice), order: None });
        }
        if slice.from == Bound::start() && slice.to == Bound::end() {
            return of;
        }
        // Rows that were taken in only as context fall away again: `X[cut - n:][n:]` is `X[cut:]`.
        if let Some((parent, RowRestriction::Slice { slice: outer, order: outer_order })) =
            self.cut(of)
            && outer.axis == Axis::Position
            && *outer_order == order
            && slice.from.share == 0
            && outer.from != Bound::start()
            && slice.to == Bound::end()
        {
            let from = outer.from.plus(1, &slice.from);
            let to = outer.to.clone();
            let moves = outer.moves || slice.moves;
            return self.slice(parent, Slice { axis: Axis::Position, from, to, moves }, order);
        }
        self.narrow(of, RowRestriction::Slice { slice: Box::new(slice), order })
    }

    /// The union in canonical form: no member holds another, and the parts of a cut are its whole.
    pub fn union(&mut self, sets: &[RowsId]) -> RowsId {
        let mut members = Vec::with_capacity(sets.len());
        for &set in sets {
            match self.shape(set) {
                Shape::Union(inner) if inner.len() < MAX_CANONICAL => members.extend(inner),
                _ => members.push(set),
            }
        }
        members.sort_unstable();
        members.dedup();
        while (2..=MAX_CANONICAL).contains(&members.len()) && self.simplify(&mut members) {
            members.sort_unstable();
            members.dedup();
        }
        match members[..] {
            [only] => only,
            _ => self.intern(Shape::Union(members.into())),
        }
    }

    /// Makes one member fewer, if it can.
    fn simplify(&mut self, members: &mut Vec<RowsId>) -> bool {
        if members.is_sorted_by(|&a, &b| self.sources(a).1 < self.sources(b).0) {
            return false;
        }
        for a in 0..members.len() {
            for b in (0..members.len()).filter(|&b| b != a) {
                if let Some(joined) = self.joined(members[a], members[b], members) {
                    members[a] = joined;
                    members.swap_remove(b);
                    return true;
                }
            }
        }
        false
    }

    /// One set that can stand for both `a` and `b` in a union of `members`.
    fn joined(&mut self, a: RowsId, b: RowsId, members: &[RowsId]) -> Option<RowsId> {
        let (Some((whole, cut_a)), Some((of_b, cut_b))) = (self.cut(a), self.cut(b)) else {
            return self.contains(a, b).then_some(a);
        };
        match (cut_a, cut_b) {
            _ if whole != of_b => self.contains(a, b).then_some(a),
            (&RowRestriction::Part { split, order, .. }, RowRestriction::Part { .. }) => {
                let present = |part| {
                    let index = self.shapes.get_index_of(&Shape::Narrow(
                        whole,
                        RowRestriction::Part { split, order, part },
                    ));
                    index.is_some_and(|index| members.contains(&RowsId(index as u32)))
                };
                let complete = present(Part::Train)
                    && present(Part::Test)
                    && (split.validation.is_none() || present(Part::Validation));
                complete.then_some(whole)
            }
            (RowRestriction::Filter(x), RowRestriction::Filter(y)) => {
                (x.test == y.test && x.holds != y.holds).then_some(whole)
            }
            (
                RowRestriction::Slice { slice: x, order },
                RowRestriction::Slice { slice: y, order: other },
            ) if order == other && x.axis == y.axis && x.to == y.from => {
                if x.from == Bound::start() && y.to == Bound::end() {
                    return Some(whole);
                }
                let (slice, order) = (Slice { to: y.to.clone(), ..(**x).clone() }, *order);
                Some(self.slice(whole, slice, order))
            }
            _ => self.contains(a, b).then_some(a),
        }
    }
}
