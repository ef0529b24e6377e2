//! Which source rows and source columns a value is made of. Rules compare them with the files.

use rustc_hash::FxHashSet;

use super::Flow;
use super::history::{Event, ProvenanceId, Unnamed};
use super::reach::OffsetInterval;
use super::rows::{RowRestriction, RowsId, Shape};
use crate::graph::{NodeId, Predicate};

/// How far what was measured in a file still holds for a value. Later variants are weaker.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Fidelity {
    /// The stored rows or a part of a split of them; the stored column, possibly re-encoded.
    #[default]
    Direct,
    /// Rows were filtered by value or position; the column was used to compute another.
    Altered,
    /// Rows were removed by comparison with other rows; columns were selected in an unknown way.
    Unknown,
}

pub enum SourceColumns<'f, 'g> {
    Named(&'g str),
    Remaining(&'f Unnamed<'g>),
}

/// Columns of one source that a value reads in its own row.
pub struct SourceRead<'f, 'g> {
    pub source: NodeId,
    pub columns: SourceColumns<'f, 'g>,
    pub fidelity: Fidelity,
}

impl<'g> Flow<'g> {
    /// The paths of the sources of `rows`, and the weakest fidelity of any restriction on the way.
    pub fn list_source_paths(&self, rows: RowsId) -> (Vec<&'g str>, Fidelity) {
        let (mut paths, mut fidelity) = (Vec::new(), Fidelity::Direct);
        let (mut stack, mut visited) = (vec![rows], FxHashSet::default());
        while let Some(rows) = stack.pop() {
            match self.rows.shape(rows) {
                Shape::Source(path) => paths.push(*path),
                Shape::Union(members) => {
                    stack.extend(members.iter().filter(|&&it| visited.insert(it)))
                }
                Shape::Narrow(parent, restriction) => {
                    fidelity = fidelity.max(match restriction {
                        RowRestriction::Part { .. } => Fidelity::Direct,
                        RowRestriction::Slice { .. } => Fidelity::Altered,
                        RowRestriction::Filter(filter) if filter.kind != Predicate::Unknown => {
                            Fidelity::Altered
                        }
                        _ => Fidelity::Unknown,
                    });
                    stack.extend(visited.insert(*parent).then_some(parent));
                }
            }
        }
        (paths, fidelity)
    }

    /// The source columns behind `provenance`, without those that only shifted rows or fits read.
    pub fn list_source_reads(&self, provenance: ProvenanceId) -> Vec<SourceRead<'_, 'g>> {
        let mut reads = Vec::new();
        // Each state has the name of the last column that was assigned on the way.
        let mut stack = vec![(provenance, Fidelity::Direct, None::<&str>)];
        let mut visited = FxHashSet::default();
        while let Some((id, mut fidelity, mut assigned)) = stack.pop() {
            let entry = self.history.get(id);
            if !entry.reads || !visited.insert((id, fidelity, assigned)) {
                continue;
            }
            match &entry.event {
                Event::Union => {}
                Event::Blur => (fidelity, assigned) = (Fidelity::Unknown, None),
                Event::Derived(derivation) if derivation.reach == OffsetInterval::OWN_ROW => {
                    if assigned.zip(derivation.column).is_some_and(|(outer, inner)| outer != inner)
                    {
                        fidelity = fidelity.max(Fidelity::Altered);
                    }
                    assigned = derivation.column.or(assigned);
                }
                &Event::Read { source, column } => {
                    if assigned.is_some_and(|name| name != column) {
                        fidelity = fidelity.max(Fidelity::Altered);
                    }
                    reads.push(SourceRead {
                        source,
                        columns: SourceColumns::Named(column),
                        fidelity,
                    });
                }
                Event::ReadAll(remaining) => reads.push(SourceRead {
                    source: remaining.source,
                    columns: SourceColumns::Remaining(remaining),
                    fidelity: if assigned.is_some() { Fidelity::Unknown } else { fidelity },
                }),
                _ => continue,
            }
            stack.extend(entry.parents.iter().map(|&parent| (parent, fidelity, assigned)));
        }
        reads
    }
}
