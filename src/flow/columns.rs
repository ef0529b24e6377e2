//! A table's columns and the history of each. A schema is open: "all of the source's but these".

use std::cell::Cell;

use imbl::ordmap::DiffItem;
use imbl::{OrdMap, OrdSet};
use smallvec::SmallVec;

use super::history::{Derivation, Event, ProvenanceGraph, ProvenanceId, Unnamed};
use super::reach::OffsetInterval;
use crate::graph::{Graph, NodeId, Source};

/// Past this many sources in one table, the columns of the others lose their names.
const MAX_SOURCES: usize = 16;

/// What a table has of one source's columns, beside those that it has named.
#[derive(Clone, Debug)]
struct Rest<'g> {
    source: NodeId,
    dropped: OrdSet<&'g str>,
    numeric: bool,
    one_hot: bool,
    /// A formula that has been applied to all of them.
    moved: Option<(NodeId, OffsetInterval)>,
}

#[derive(Clone, Debug, Default)]
pub struct Columns<'g> {
    named: OrdMap<&'g str, ProvenanceId>,
    rests: SmallVec<Rest<'g>, 1>,
    /// Columns that have no name, such as predictions.
    nameless: Option<ProvenanceId>,
    /// The declared target. It is kept aside, so it is no feature and can't be dropped.
    label: Option<(&'g str, ProvenanceId)>,
    /// The union of all but the label, once it has been asked for.
    features: Cell<Option<ProvenanceId>>,
    /// The same for the named columns, so that a model after each new one doesn't gather them anew.
    all_named: Cell<Option<ProvenanceId>>,
}

impl<'g> Rest<'g> {
    fn moved(&self, id: ProvenanceId, history: &mut ProvenanceGraph<'g>) -> ProvenanceId {
        self.moved.map_or(id, |(node, reach)| {
            history.derive(Derivation { node, column: None, reach }, id)
        })
    }

    fn all(
        &self,
        replaced: &OrdMap<&'g str, ProvenanceId>,
        history: &mut ProvenanceGraph<'g>,
    ) -> ProvenanceId {
        let Self { source, numeric, one_hot, .. } = *self;
        let unnamed = Unnamed {
            source,
            dropped: self.dropped.clone(),
            replaced: replaced.clone(),
            numeric,
            one_hot,
        };
        let all = history.add(Event::ReadAll(Box::new(unnamed)), ProvenanceId::BLANK);
        self.moved(all, history)
    }
}

impl<'g> Columns<'g> {
    pub fn of_source(node: NodeId, source: &'g Source, history: &mut ProvenanceGraph<'g>) -> Self {
        let target = source.target.as_deref();
        let rest = Rest {
            source: node,
            dropped: target.into_iter().collect(),
            numeric: false,
            one_hot: false,
            moved: None,
        };
        let label = target.map(|target| (target, history.read(node, target)));
        Self { rests: [rest].into(), label, ..Self::default() }
    }

    pub fn nameless(id: ProvenanceId) -> Self {
        Self { nameless: Some(id), ..Self::default() }
    }

    pub fn label(&self) -> Option<ProvenanceId> {
        self.label.map(|label| label.1)
    }

    pub fn features(&self, history: &mut ProvenanceGraph<'g>) -> ProvenanceId {
        if let Some(known) = self.features.get() {
            return known;
        }
        let rests: SmallVec<_, 2> =
            self.rests.iter().map(|rest| rest.all(&self.named, history)).collect();
        let named =
            self.all_named.get().unwrap_or_else(|| history.union(self.named.values().copied()));
        self.all_named.set(Some(named));
        let all = history.union(rests.into_iter().chain([named]).chain(self.nameless));
        self.features.set(Some(all));
        all
    }

    pub fn get(
        &self,
        column: &'g str,
        graph: &'g Graph,
        history: &mut ProvenanceGraph<'g>,
    ) -> ProvenanceId {
        if let Some((_, id)) = self.label.filter(|label| label.0 == column) {
            return id;
        }
        if let Some(&id) = self.named.get(column) {
            return id;
        }
        // Which source has the column is not known, unless one says something about it.
        let declares = |rest: &&Rest<'_>| {
            graph.source(rest.source).is_some_and(|facts| {
                facts.after_outcome.iter().chain(&facts.known_ahead).any(|name| name == column)
                    || facts.column_latencies.contains_key(column)
            })
        };
        let mut candidates = self.rests.iter().filter(|rest| !rest.dropped.contains(column));
        let Some(rest) = candidates.clone().find(declares).or_else(|| candidates.next()) else {
            return self.nameless.map_or(ProvenanceId::BLANK, |id| history.add(Event::Blur, id));
        };
        let read = history.read(rest.source, column);
        rest.moved(read, history)
    }

    /// Sets a column. If it is `new` to the table, what is known of the others still holds.
    pub fn set(
        &mut self,
        column: &'g str,
        id: ProvenanceId,
        new: bool,
        history: &mut ProvenanceGraph<'g>,
    ) {
        if let Some(label) = self.label.as_mut().filter(|label| label.0 == column) {
            label.1 = id;
            return;
        }
        let added = self.named.insert(column, id).is_none();
        for (known, holds) in [(&self.features, added && new), (&self.all_named, added)] {
            known.set(known.get().filter(|_| holds).map(|all| history.union([all, id])));
        }
    }

    pub fn drop(&mut self, column: &'g str) {
        self.features.set(None);
        if self.named.remove(column).is_some() {
            self.all_named.set(None);
        }
        for rest in &mut self.rests {
            rest.dropped.insert(column);
        }
    }

    pub fn keep(
        &self,
        columns: impl Iterator<Item = &'g str>,
        graph: &'g Graph,
        history: &mut ProvenanceGraph<'g>,
    ) -> Self {
        let named = columns.map(|column| (column, self.get(column, graph, history))).collect();
        Self { named, label: self.label, ..Self::default() }
    }

    /// Text columns are dropped, or with `is_one_hot` replaced by their indicators.
    pub fn keep_numeric(&mut self, is_one_hot: bool) {
        self.features.set(None);
        for rest in &mut self.rests {
            *if is_one_hot { &mut rest.one_hot } else { &mut rest.numeric } = true;
        }
    }

    /// Applies one formula to every column.
    pub fn move_all(
        &mut self,
        node: NodeId,
        reach: OffsetInterval,
        history: &mut ProvenanceGraph<'g>,
    ) {
        self.features.set(None);
        self.all_named.set(None);
        // The result goes by the name that it is assigned to later.
        let mut moved = |id| history.derive(Derivation { node, column: None, reach }, id);
        self.named = self.named.iter().map(|(&column, &id)| (column, moved(id))).collect();
        self.nameless = self.nameless.map(moved);
        for rest in &mut self.rests {
            rest.moved = Some((node, rest.moved.map_or(reach, |(_, inner)| inner.then(reach))));
        }
    }

    /// The named columns that `other` may lack or hold otherwise. Two versions of one wide table
    /// share most of their map, and comparing them skips what they share.
    fn named_unlike(&self, other: &Self) -> Vec<(&'g str, ProvenanceId)> {
        if 2 * self.named.len() < other.named.len() {
            return self.named.iter().map(|(&column, &id)| (column, id)).collect();
        }
        let changes = other.named.diff(&self.named).filter_map(|change| match change {
            DiffItem::Add(&column, &id) | DiffItem::Update { new: (&column, &id), .. } => {
                Some((column, id))
            }
            DiffItem::Remove(..) => None,
        });
        changes.collect()
    }

    /// Takes in the columns of another table. A name that both have holds both histories.
    pub fn merge(&mut self, other: &Self, history: &mut ProvenanceGraph<'g>) {
        self.features.set(None);
        for rest in &other.rests {
            let (rest, has_room) = (rest.clone(), self.rests.len() < MAX_SOURCES);
            match self
                .rests
                .iter_mut()
                .find(|own| own.source == rest.source && own.moved == rest.moved)
            {
                Some(own) => {
                    if !own.dropped.ptr_eq(&rest.dropped) {
                        own.dropped = own.dropped.clone().intersection(rest.dropped);
                    }
                    own.numeric &= rest.numeric;
                    own.one_hot |= rest.one_hot;
                }
                None if has_room => self.rests.push(rest),
                None => {
                    let all = rest.all(&other.named, history);
                    self.nameless = Some(history.union(self.nameless.into_iter().chain([all])));
                }
            }
        }
        for (column, id) in other.named_unlike(self) {
            let own = self.named.get(column).copied();
            self.named.insert(column, history.union(own.into_iter().chain([id])));
            self.all_named.set(self.all_named.get().map(|all| history.union([all, id])));
        }
        if let Some(id) = other.nameless {
            self.nameless = Some(history.union(self.nameless.into_iter().chain([id])));
        }
        self.label = self.label.or(other.label);
    }
}
