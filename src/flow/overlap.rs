//! Questions about two sets of rows: do they share any, does one hold the other, where do they part.

use std::cmp::Ordering;

use smallvec::SmallVec;

use super::rows::{RowRestriction, Rows, RowsId, Shape};
use crate::graph::{Axis, Bound, Filter, Order, Predicate, Slice};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Overlap {
    No,
    Unknown,
    Yes,
}

/// Two unions are told apart by at most this many pairs of their members.
const MAX_PARTINGS: usize = 32;

/// The sets from just below a common ancestor down to one set.
type Path = SmallVec<RowsId, 4>;

fn at_most(a: &Bound, b: &Bound) -> bool {
    matches!(a.compare(b), Some(Ordering::Less | Ordering::Equal))
}

/// Whether every row of `a` lies before every row of `b` on their common axis.
pub fn precedes(a: &Slice, b: &Slice) -> bool {
    at_most(&a.to, &b.from)
}

/// The column of a filter that keeps listed values, and those values.
fn get_listed_values(filter: &Filter) -> Option<(&str, &[u64])> {
    match &filter.kind {
        Predicate::Equals(column) if filter.holds => {
            Some((column, std::slice::from_ref(&filter.test)))
        }
        Predicate::OneOf(column, values) if filter.holds => Some((column, values)),
        _ => None,
    }
}

/// Whether two filters keep a common value; `None` unless both list values of one column.
fn share_listed_value(a: &Filter, b: &Filter) -> Option<bool> {
    let ((column, left), (other, right)) = (get_listed_values(a)?, get_listed_values(b)?);
    (column == other).then(|| left.iter().any(|value| right.contains(value)))
}

/// Whether two cuts share no row. Positions only compare within one set, values anywhere.
fn excludes(a: &RowRestriction<'_>, b: &RowRestriction<'_>, of_one_set: bool) -> bool {
    match (a, b) {
        (
            RowRestriction::Part { split, order, part },
            RowRestriction::Part { split: other, order: same, part: rest },
        ) => of_one_set && split == other && order == same && part != rest,
        (
            RowRestriction::Slice { slice: x, order },
            RowRestriction::Slice { slice: y, order: same },
        ) => {
            (of_one_set || x.axis != Axis::Position)
                && x.axis == y.axis
                && order == same
                && (precedes(x, y) || precedes(y, x))
        }
        (RowRestriction::Filter(x), RowRestriction::Filter(y)) if x.test == y.test => {
            x.holds != y.holds
        }
        (RowRestriction::Filter(x), RowRestriction::Filter(y)) => {
            share_listed_value(x, y) == Some(false)
        }
        _ => false,
    }
}

impl<'g> Rows<'g> {
    /// The paths of `a` and `b` below their common ancestor, or below their roots if they have
    /// none; and those roots.
    fn paths(&self, a: RowsId, b: RowsId) -> (Path, Path, Option<(RowsId, RowsId)>) {
        let (mut left, mut right): (Path, Path) =
            (self.ancestors(a).collect(), self.ancestors(b).collect());
        let roots = left.pop().zip(right.pop()).filter(|(a, b)| a != b);
        while roots.is_none() && !left.is_empty() && left.last() == right.last() {
            left.pop();
            right.pop();
        }
        left.reverse();
        right.reverse();
        (left, right, roots)
    }

    fn cuts<'a>(&'a self, path: &'a [RowsId]) -> impl Iterator<Item = &'a RowRestriction<'g>> {
        path.iter().filter_map(|&rows| Some(self.cut(rows)?.1))
    }

    /// The positions in `parent` of `rows`, if those are the first rows of a slice of `parent`.
    pub(super) fn locate_nested_slice(
        &self,
        rows: RowsId,
        parent: RowsId,
    ) -> Option<(Slice, Option<Order>)> {
        let (middle, RowRestriction::Slice { slice: inner, order }) = self.cut(rows)? else {
            return None;
        };
        let (of, RowRestriction::Slice { slice: outer, order: outer_order }) = self.cut(middle)?
        else {
            return None;
        };
        let is_nested = of == parent
            && order == outer_order
            && inner.axis == Axis::Position
            && outer.axis == Axis::Position;
        (is_nested && inner.from == Bound::start() && inner.to.share == 0)
            .then(|| (Slice { to: outer.from.plus(1, &inner.to), ..(**outer).clone() }, *order))
    }

    /// Whether the nested slice `head` ends where the slice `tail` begins, or earlier.
    fn lies_before(&self, head: RowsId, tail: RowsId) -> bool {
        let Some((parent, RowRestriction::Slice { slice, order })) = self.cut(tail) else {
            return false;
        };
        self.locate_nested_slice(head, parent).is_some_and(|(head, head_order)| {
            head.axis == slice.axis && head_order == *order && precedes(&head, slice)
        })
    }

    /// The first sets on two paths that exclude each other.
    fn exclusion(&self, left: &[RowsId], right: &[RowsId]) -> Option<(RowsId, RowsId)> {
        let mut pairs = left.iter().flat_map(|&a| right.iter().map(move |&b| (a, b)));
        pairs.find(|&(a, b)| match (self.cut(a), self.cut(b)) {
            (Some((of_a, x)), Some((of_b, y))) => {
                *x == RowRestriction::Without(b)
                    || *y == RowRestriction::Without(a)
                    || excludes(x, y, of_a == of_b)
                    || self.lies_before(a, b)
                    || self.lies_before(b, a)
            }
            _ => false,
        })
    }

    pub(super) fn members(&self, rows: RowsId) -> Option<Box<[RowsId]>> {
        match self.shape(rows) {
            Shape::Union(members) => Some(members.clone()),
            Shape::Source(_) | Shape::Narrow(..) => None,
        }
    }

    /// Of two different roots, the members of the one to open: the later union, which may have
    /// been made from the other. The flag tells that it is the first root.
    fn open(&self, (a, b): (RowsId, RowsId)) -> Option<(Box<[RowsId]>, bool)> {
        let (later, earlier) = (a.max(b), a.min(b));
        [later, earlier].into_iter().find_map(|root| Some((self.members(root)?, root == a)))
    }

    /// Whether `a` and `b` share rows, including the copies that `may_contain` declares.
    pub fn overlap(&mut self, a: RowsId, b: RowsId) -> Overlap {
        match self.compute_direct_overlap(a, b) {
            Overlap::Yes => Overlap::Yes,
            direct => direct.max(self.compute_contamination(a, b)),
        }
    }

    /// Whether `a` and `b` share rows of one source.
    pub fn compute_direct_overlap(&mut self, a: RowsId, b: RowsId) -> Overlap {
        if a == b {
            return Overlap::Yes;
        }
        if self.are_strangers(a, b) {
            return Overlap::No;
        }
        let key = (a.min(b), a.max(b));
        if let Some(&known) = self.overlaps.get(&key) {
            return known;
        }
        let answer = self.work_out_overlap(a, b);
        self.overlaps.insert(key, answer);
        answer
    }

    fn work_out_overlap(&mut self, a: RowsId, b: RowsId) -> Overlap {
        let (mut left, mut right, roots) = self.paths(a, b);
        if self.exclusion(&left, &right).is_some()
            || self.is_excluded(a, b)
            || self.is_excluded(b, a)
        {
            return Overlap::No;
        }
        if self.contains(a, b) || self.contains(b, a) {
            return Overlap::Yes;
        }
        left.retain(|&rows| !self.is_unrelated_exclusion(rows, b));
        right.retain(|&rows| !self.is_unrelated_exclusion(rows, a));
        let Some(roots) = roots else {
            return if self.must_meet(&left, &right) { Overlap::Yes } else { Overlap::Unknown };
        };
        let Some((members, is_left)) = self.open(roots) else { return Overlap::No };
        let (path, other) = if is_left { (left, b) } else { (right, a) };
        let most = members
            .iter()
            .map(|&member| self.compute_direct_overlap(member, other))
            .max()
            .unwrap_or(Overlap::No);
        let draws_from_all = self
            .cuts(&path)
            .all(|cut| cut.is_random() || matches!(cut, RowRestriction::Part { .. }));
        if draws_from_all { most } else { most.min(Overlap::Unknown) }
    }

    /// Whether the `exclude` steps that produced `rows` together removed all of `other`.
    pub(super) fn is_excluded(&mut self, rows: RowsId, other: RowsId) -> bool {
        let excluded_sets: Path =
            self.ancestors(rows).filter_map(|set| self.get_excluded_set(set)).collect();
        !excluded_sets.is_empty() && {
            let excluded = self.union(&excluded_sets);
            self.contains(excluded, other)
        }
    }

    fn get_excluded_set(&self, rows: RowsId) -> Option<RowsId> {
        match self.cut(rows)? {
            (_, &RowRestriction::Without(excluded)) => Some(excluded),
            _ => None,
        }
    }

    /// Whether the last restriction of `rows` is an exclusion that removes no row of `other`.
    fn is_unrelated_exclusion(&mut self, rows: RowsId, other: RowsId) -> bool {
        self.get_excluded_set(rows)
            .is_some_and(|excluded| self.compute_direct_overlap(excluded, other) == Overlap::No)
    }

    /// Whether two paths from one set, which do not exclude each other, share rows for certain.
    fn must_meet(&self, left: &[RowsId], right: &[RowsId]) -> bool {
        if self
            .cuts(left)
            .chain(self.cuts(right))
            .any(|cut| matches!(cut, RowRestriction::Filter(filter) if filter.kind == Predicate::Unknown))
        {
            return false;
        }
        if let (&[a], &[b]) = (left, right)
            && let (Some((_, RowRestriction::Filter(x))), Some((_, RowRestriction::Filter(y)))) =
                (self.cut(a), self.cut(b))
        {
            return share_listed_value(x, y) == Some(true);
        }
        let (mut xs, mut ys) = (self.cuts(left), self.cuts(right));
        if let (
            Some(RowRestriction::Slice { slice: x, order }),
            Some(RowRestriction::Slice { slice: y, order: same }),
        ) = (xs.next(), ys.next())
            && x.axis == y.axis
            && order == same
        {
            let before = |a: &Bound, b: &Bound| a.compare(b) == Some(Ordering::Less);
            let by_chance = |cut: &RowRestriction<'_>| matches!(cut, RowRestriction::Part { split, .. } if split.shuffle.is_some());
            return before(&x.from, &y.to) && before(&y.from, &x.to) && xs.chain(ys).all(by_chance);
        }
        let unrelated_splits = self
            .cuts(left)
            .chain(self.cuts(right))
            .all(|cut| matches!(cut, RowRestriction::Part { .. }));
        unrelated_splits
            || self.cuts(left).all(RowRestriction::is_random)
            || self.cuts(right).all(RowRestriction::is_random)
    }

    /// Whether every row of `inner` is known to be in `outer`.
    pub fn contains(&mut self, outer: RowsId, inner: RowsId) -> bool {
        if self.are_strangers(outer, inner) {
            return false;
        }
        if self.ancestors(inner).any(|rows| rows == outer) {
            return true;
        }
        if let Some(&known) = self.containments.get(&(outer, inner)) {
            return known;
        }
        let answer = self.work_out_containment(outer, inner);
        self.containments.insert((outer, inner), answer);
        answer
    }

    fn work_out_containment(&mut self, outer: RowsId, inner: RowsId) -> bool {
        let line: Path = self.ancestors(inner).collect();
        if let Shape::Union(members) = self.shape(outer)
            && line.iter().any(|rows| members.binary_search(rows).is_ok())
        {
            return true;
        }
        for &rows in &line {
            let held = match (self.cut(rows), self.cut(outer)) {
                (Some((_, &RowRestriction::Within(other))), _) => self.contains(outer, other),
                (
                    Some((of, RowRestriction::Slice { slice: x, order })),
                    Some((whole, RowRestriction::Slice { slice: y, order: same })),
                ) => {
                    of == whole
                        && x.axis == y.axis
                        && order == same
                        && at_most(&y.from, &x.from)
                        && at_most(&x.to, &y.to)
                }
                _ => false,
            };
            if held {
                return true;
            }
        }
        let root_members = line.last().and_then(|&root| self.members(root));
        root_members
            .is_some_and(|members| members.iter().all(|&member| self.contains(outer, member)))
            || self
                .members(outer)
                .is_some_and(|members| members.iter().any(|&member| self.contains(member, inner)))
    }

    /// Where two disjoint sets part: for each cut between them, its two sides. Sets that come
    /// from different sources give none.
    pub fn find_split_points(&self, a: RowsId, b: RowsId) -> Vec<(RowsId, RowsId)> {
        let (mut found, mut pending) = (Vec::new(), vec![(a, b)]);
        for _ in 0..MAX_PARTINGS {
            let Some((a, b)) = pending.pop() else { break };
            let (left, right, roots) = self.paths(a, b);
            if let Some(sides) = self.exclusion(&left, &right) {
                found.push(sides);
            } else if let Some((members, is_left)) = roots.and_then(|roots| self.open(roots)) {
                let pairs = members
                    .iter()
                    .take(MAX_PARTINGS)
                    .map(|&member| if is_left { (member, b) } else { (a, member) });
                pending.extend(pairs);
            }
        }
        found
    }
}
