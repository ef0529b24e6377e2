//! Lists the steps that have shaped any evaluation, whether or not they leak.

use rustc_hash::FxHashSet;

use super::history::{Event, TaintKind};
use super::{Evaluation, EvaluationKind, Flow};
use crate::graph::NodeId;

impl Flow<'_> {
    /// In node order. A transform that only looks ahead leaves no mark.
    pub fn behind_evaluations(&self) -> Vec<(NodeId, Option<TaintKind>)> {
        self.collect_upstream_nodes(
            self.evaluations
                .iter()
                .filter(|evaluation| evaluation.kind != EvaluationKind::Training),
        )
    }

    /// The same for some evaluations.
    pub fn collect_upstream_nodes<'t>(
        &self,
        evaluations: impl Iterator<Item = &'t Evaluation<'t>>,
    ) -> Vec<(NodeId, Option<TaintKind>)> {
        let mut stack: Vec<_> = evaluations.map(|evaluation| evaluation.taint.history).collect();
        let (mut seen, mut found) = (FxHashSet::default(), Vec::new());
        while let Some(id) = stack.pop() {
            if seen.insert(id) {
                let entry = self.history.get(id);
                match entry.event {
                    Event::Marked { node, mark, .. } => found.push((node, Some(mark))),
                    Event::LooksAhead { node } => found.push((node, None)),
                    _ => {}
                }
                stack.extend(&entry.parents);
            }
        }
        found.sort_by_key(|found| found.0);
        found
    }
}
