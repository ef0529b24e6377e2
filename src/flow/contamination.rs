//! Overlap between different sources, as the `may_contain` fact declares it.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::overlap::Overlap;
use super::rows::{RowRestriction, Rows, RowsId, Shape};
use crate::graph::{Graph, Predicate};

#[derive(Default)]
pub struct Contamination<'g> {
    /// For each source path, the paths of the sources that it may contain directly.
    contained_paths: FxHashMap<&'g str, Vec<&'g str>>,
    /// The paths that any `may_contain` fact names.
    named_paths: FxHashSet<&'g str>,
    /// Caches [`Rows::list_named_members`] by union.
    named_members: FxHashMap<RowsId, Rc<[RowsId]>>,
    /// Code has no `exclude` step, so any of its filters may be the decontamination.
    is_code: bool,
    cache: FxHashMap<(RowsId, RowsId), Overlap>,
}

impl<'g> Contamination<'g> {
    pub fn new(graph: &'g Graph) -> Self {
        let mut contained_paths: FxHashMap<_, Vec<_>> = FxHashMap::default();
        let is_code = !graph.shows_every_selection;
        for source in graph.sources().filter(|source| !source.may_contain.is_empty()) {
            let contained = contained_paths.entry(source.path.as_str()).or_default();
            for path in &source.may_contain {
                if is_code {
                    let matches = graph.sources().filter(|other| other.matches_path(path));
                    contained.extend(matches.map(|other| other.path.as_str()));
                } else {
                    contained.push(path.as_str());
                }
            }
        }
        let named_paths = contained_paths.values().flatten().copied().collect();
        Self { contained_paths, named_paths, is_code, ..Self::default() }
    }
}

impl Rows<'_> {
    /// Whether `a` and `b` overlap through `may_contain` and in no other way.
    pub fn shares_only_copies(&mut self, a: RowsId, b: RowsId) -> bool {
        self.compute_contamination(a, b) == Overlap::Yes
            && self.compute_direct_overlap(a, b) != Overlap::Yes
    }

    /// Whether one of `a` and `b` may hold copies of the other's rows that no `exclude` removed.
    pub(super) fn compute_contamination(&mut self, a: RowsId, b: RowsId) -> Overlap {
        if self.contamination.named_paths.is_empty()
            || !(self.has_named_source(a) || self.has_named_source(b))
        {
            return Overlap::No;
        }
        let key = (a.min(b), a.max(b));
        if let Some(&cached) = self.contamination.cache.get(&key) {
            return cached;
        }
        let mut result = if self.is_excluded(a, b) || self.is_excluded(b, a) {
            Overlap::No
        } else if self.has_opaque_filter(a) || self.has_opaque_filter(b) {
            Overlap::Unknown
        } else {
            Overlap::Yes
        };
        // Expanding a union drops the exclusions applied to it, so each expansion is an upper
        // bound and the result is their minimum.
        let mut has_union = false;
        for (rows, other) in [(a, b), (b, a)] {
            let supersets = self.ancestors(rows).filter_map(|set| match self.cut(set)? {
                (_, &RowRestriction::Within(superset)) => Some(superset),
                _ => None,
            });
            for superset in supersets.collect::<Vec<_>>() {
                result = result.min(self.compute_contamination(superset, other));
            }
            let root = self.get_root(rows);
            if matches!(self.shape(root), Shape::Union(_)) {
                has_union = true;
                // One side must hold a named source, which keeps two large unions linear.
                let members = match self.has_named_source(other) {
                    true => self.members(root).unwrap_or_default().into(),
                    false => self.list_named_members(root),
                };
                let results = members.iter().map(|&it| self.compute_contamination(it, other));
                result = result.min(results.max().unwrap_or(Overlap::No));
            }
        }
        if !(has_union || self.may_contain(a, b) || self.may_contain(b, a)) {
            result = Overlap::No;
        }
        self.contamination.cache.insert(key, result);
        result
    }

    /// Whether `rows` derives from a source that a `may_contain` fact names.
    fn has_named_source(&mut self, rows: RowsId) -> bool {
        let root = self.get_root(rows);
        match self.shape(root) {
            Shape::Source(path) => self.contamination.named_paths.contains(path),
            _ => !self.list_named_members(root).is_empty(),
        }
    }

    /// The members of `union` for which [`Self::has_named_source`] holds.
    fn list_named_members(&mut self, union: RowsId) -> Rc<[RowsId]> {
        if let Some(cached) = self.contamination.named_members.get(&union) {
            return cached.clone();
        }
        let members = self.members(union).unwrap_or_default().into_iter();
        let named_members: Rc<[_]> = members.filter(|&it| self.has_named_source(it)).collect();
        self.contamination.named_members.insert(union, named_members.clone());
        named_members
    }

    fn get_root(&self, rows: RowsId) -> RowsId {
        self.ancestors(rows).last().unwrap_or(rows)
    }

    fn has_opaque_filter(&self, rows: RowsId) -> bool {
        self.ancestors(rows).any(|set| {
            matches!(self.cut(set), Some((_, RowRestriction::Filter(filter)))
                if self.contamination.is_code || filter.kind == Predicate::Unknown)
        })
    }

    /// Whether a chain of `may_contain` facts leads from the source of `container` to the source
    /// of `contained`, through sources that `container` has not excluded.
    fn may_contain(&mut self, container: RowsId, contained: RowsId) -> bool {
        let (&Shape::Source(start), &Shape::Source(goal)) =
            (self.shape(self.get_root(container)), self.shape(self.get_root(contained)))
        else {
            return false;
        };
        let (mut stack, mut visited) = (vec![start], FxHashSet::from_iter([start]));
        while let Some(path) = stack.pop() {
            let next_paths = self.contamination.contained_paths.get(path).cloned();
            for next_path in next_paths.into_iter().flatten().filter(|&it| visited.insert(it)) {
                if next_path == goal {
                    return true;
                }
                let source = self.source(next_path);
                stack.extend((!self.is_excluded(container, source)).then_some(next_path));
            }
        }
        false
    }
}
