//! A graph's nodes, gathered into the steps that the user wrote.

use smallvec::SmallVec;

use super::values::Values;
use super::{EdgeKind, Kind};
use crate::graph::{Graph, NodeId, Op, StepId};

/// One use of a step. A helper that code calls twice is two.
pub(super) struct Unit {
    pub step: StepId,
    pub kind: Kind,
    pub nodes: SmallVec<NodeId, 4>,
    /// Earlier units, and what comes from each.
    pub inputs: SmallVec<(usize, EdgeKind), 2>,
    pub within: Option<usize>,
    /// Worth a card where there is room.
    pub matters: bool,
}

pub struct Outline<'g> {
    pub(super) graph: &'g Graph,
    pub(super) values: Values,
    pub(super) units: Vec<Unit>,
    /// For each step.
    pub(super) units_of: Vec<SmallVec<usize, 1>>,
}

pub(super) fn kind_of(op: &Op) -> Kind {
    match op {
        Op::Source(_) => Kind::Source,
        Op::Split { .. } | Op::Given(_) | Op::Part { .. } => Kind::Split,
        Op::Slice { .. } | Op::Filter { .. } | Op::Exclude { .. } => Kind::Cut,
        Op::Resample { .. } => Kind::Resample,
        Op::Concat { .. } | Op::Join(_) => Kind::Merge,
        Op::Fit { .. } | Op::FitPerEntity { .. } => Kind::Fit,
        Op::Apply { .. }
        | Op::Derive { .. }
        | Op::Shift { .. }
        | Op::Map { looks_ahead: true, .. }
        | Op::Map { dedups: true, .. } => Kind::Transform,
        Op::Train(_) => Kind::Model,
        Op::Predict { .. } | Op::ExportPredictions { .. } => Kind::Predict,
        Op::Score { .. } => Kind::Score,
        Op::Select(_) => Kind::Choice,
        _ => Kind::Plumbing,
    }
}

/// The step that each node is drawn in. A search that calls the user's own transformers takes them in.
fn owners(graph: &Graph) -> Vec<StepId> {
    let mut owners: Vec<_> = graph.nodes().map(|(_, node)| node.step).collect();
    // The step of the last split into folds, and the first node that it has not taken in.
    let mut open = None;
    for (id, node) in graph.nodes().filter(|_| !graph.shows_every_selection) {
        match (&node.op, open) {
            (Op::Split { split, .. }, _) if split.method.has_folds() => {
                open = Some((node.step, id.index()))
            }
            (Op::Train(_) | Op::Score { .. }, Some((step, from))) => {
                open = (step == node.step).then_some((step, id.index()));
                if open.is_some() {
                    owners[from..id.index()].fill(step);
                }
            }
            _ => {}
        }
    }
    owners
}

impl<'g> Outline<'g> {
    pub fn of(graph: &'g Graph) -> Self {
        let units_of = vec![SmallVec::new(); graph.steps().len()];
        let mut outline = Self { graph, values: Values::of(graph), units: Vec::new(), units_of };
        let mut unit_of = Vec::with_capacity(graph.nodes().len());
        let owners = owners(graph);
        for (id, _) in graph.nodes() {
            unit_of.push(outline.add(id, owners[id.index()], &unit_of));
        }
        // Code computes much that only a plot will see.
        let live =
            graph.upstream_of(|_, op| kind_of(op) > Kind::Source || matches!(op, Op::Part { .. }));
        let is_spec = outline.is_spec();
        for unit in &mut outline.units {
            let does = |kind| unit.nodes.iter().any(|&id| kind_of(&graph.node(id).op) == kind);
            if unit.kind == Kind::Model && does(Kind::Split) && does(Kind::Score) {
                unit.kind = if does(Kind::Choice) { Kind::Search } else { Kind::CrossValidation };
            }
            unit.inputs.sort_unstable();
            unit.inputs.dedup();
            let is_live = unit.nodes.iter().any(|id| live[id.index()]);
            // A score's card says all there is to say about the predictions that it takes.
            let is_scored = |&id: &NodeId| {
                graph
                    .dag()
                    .neighbors(id)
                    .any(|user| matches!(graph.node(user).op, Op::Score { .. }))
            };
            let is_implied = unit.kind == Kind::Predict && unit.nodes.iter().any(is_scored);
            unit.matters = is_spec || (is_live && unit.kind != Kind::Plumbing && !is_implied);
        }
        outline
    }

    /// Someone chose to write each step of a spec, and gave it a name of its own.
    pub(super) fn is_spec(&self) -> bool {
        self.graph.shows_every_selection
    }

    /// Puts a node in its step's latest unit, unless that would close a cycle or is another use.
    fn add(&mut self, id: NodeId, owner: StepId, unit_of: &[usize]) -> usize {
        let node = self.graph.node(id);
        let mut inputs = node.op.inputs();
        if matches!(node.op, Op::Member { .. }) {
            inputs.truncate(1);
        }
        let from = || inputs.iter().map(|input| unit_of[input.index()]);
        let part = |node: &NodeId| self.values.of[node.index()].cargo.part();
        let has_other_rows = |at: usize| {
            let parts = inputs
                .iter()
                .find_map(part)
                .zip(self.units[at].inputs.iter().find_map(|input| input.1.part()));
            !self.is_spec()
                && from().all(|from| from != at)
                && parts.is_some_and(|(new, old)| new != old)
        };
        let continues = |&at: &usize| {
            from().max() == Some(at) || (at + 1 == self.units.len() && !has_other_rows(at))
        };
        let latest = self.units_of[owner.index()].last().copied().filter(continues);
        let at = latest.unwrap_or_else(|| {
            self.units.push(Unit {
                step: owner,
                kind: Kind::Plumbing,
                nodes: SmallVec::new(),
                inputs: SmallVec::new(),
                within: None,
                matters: false,
            });
            self.units.len() - 1
        });
        for step in [owner, node.step] {
            let units = &mut self.units_of[step.index()];
            units.extend((units.last() != Some(&at)).then_some(at));
        }
        let (unit, values) = (&mut self.units[at], &self.values);
        unit.nodes.push(id);
        let kind = Some(kind_of(&node.op)).filter(|&kind| {
            kind != Kind::Cut
                || values.parts.contains_key(&id)
                || matches!(node.op, Op::Exclude { .. })
        });
        unit.kind = unit.kind.max(kind.unwrap_or(Kind::Plumbing));
        let cargoes = inputs.iter().map(|input| values.of[input.index()].cargo);
        unit.inputs.extend(from().zip(cargoes).filter(|input| input.0 != at));
        let within = values.of[id.index()].within;
        if values.depth(within) > values.depth(unit.within) {
            unit.within = within;
        }
        at
    }
}
