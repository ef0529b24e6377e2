//! Which nodes of the graph hold the same rows in the same order.
//!
//! `flow` asks whether row sets overlap. A repair that repeats a split by position needs more: that
//! no filter, sort or aggregation lies between two tables.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::graph::{Filter, Graph, NodeId, Op, Order, Part, Slice, Split};

/// Equal for two tables with the same rows in the same order.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct RowsId(usize);

/// How a sequence of rows is derived from its parent.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Derivation<'a> {
    Source(&'a str),
    Part(&'a Split, Part),
    Slice(&'a Slice),
    Filter(&'a Filter),
    Reorder(Order),
    /// The first table of a concatenation. It occurs only in a path.
    FirstMember,
    Opaque(NodeId),
}

pub struct RowLineage<'a> {
    graph: &'a Graph,
    /// Indexed by node: the last derivation of its rows.
    steps: Vec<PathStep<'a>>,
}

/// One derivation on the path between two sequences of rows.
#[derive(Clone, Copy)]
pub struct PathStep<'a> {
    pub derivation: Derivation<'a>,
    /// The node that performs it.
    pub node: NodeId,
    pub result: RowsId,
    input: Option<NodeId>,
}

impl<'a> RowLineage<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        let mut lineage = Self { graph, steps: Vec::new() };
        let mut interned = FxHashMap::default();
        for (node, _) in graph.nodes() {
            let step = match lineage.derive_rows(node) {
                (Some(input), None) => lineage.steps[input.index()],
                (input, derivation) => {
                    let derivation = derivation.unwrap_or(Derivation::Opaque(node));
                    let key = (input.map(|input| lineage.get_rows(input)), derivation);
                    let result = *interned.entry(key).or_insert(RowsId(node.index()));
                    PathStep { derivation, node, result, input }
                }
            };
            lineage.steps.push(step);
        }
        lineage
    }

    /// The node whose rows `node` starts from, and how it changes them.
    fn derive_rows(&self, node: NodeId) -> (Option<NodeId>, Option<Derivation<'a>>) {
        let operation = &self.graph.node(node).op;
        let input = operation.inputs().first().copied();
        let has_input_rows =
            |node| input.is_some_and(|it| self.get_rows(it) == self.get_rows(node));
        let opaque = Some(Derivation::Opaque(node));
        match operation {
            Op::Source(source) => (None, Some(Derivation::Source(&source.path))),
            Op::Part { split, part } => match &self.graph.node(*split).op {
                Op::Split { split, .. } => (input, Some(Derivation::Part(split, *part))),
                Op::Given(given) => {
                    (given.parts.iter().find(|it| it.0 == *part).map(|it| it.1), None)
                }
                _ => (input, opaque),
            },
            Op::Slice { slice, .. } => (input, Some(Derivation::Slice(slice))),
            Op::Filter { filter, .. } => (input, Some(Derivation::Filter(filter))),
            Op::Reorder { order, .. } => (input, Some(Derivation::Reorder(*order))),
            Op::Member { input, member } if self.get_members(*input).is_some() => {
                (Some(*member), None)
            }
            Op::Phi { options } if options.iter().all(|it| has_input_rows(it.1)) => (input, None),
            Op::Concat { .. } | Op::Phi { .. } => (None, opaque),
            Op::Member { .. }
            | Op::Gather { .. }
            | Op::Resample { .. }
            | Op::Aggregate { .. }
            | Op::Map { dedups: true, .. } => (input, opaque),
            _ => (input, None),
        }
    }

    pub fn get_rows(&self, node: NodeId) -> RowsId {
        self.steps[node.index()].result
    }

    /// The concatenation that yields the rows of `table`, and its inputs.
    fn get_members(&self, table: NodeId) -> Option<(NodeId, &'a [NodeId])> {
        let node = self.steps[table.index()].node;
        match &self.graph.node(node).op {
            Op::Concat { inputs } => Some((node, inputs)),
            _ => None,
        }
    }

    /// The derivations of the rows of `node`, the last one first.
    fn list_steps(&self, node: NodeId) -> impl Iterator<Item = PathStep<'a>> {
        let get_step = |node: NodeId| self.steps[node.index()];
        std::iter::successors(Some(get_step(node)), move |step| step.input.map(get_step))
    }

    /// The paths from the rows of `ancestor` to those of each of `nodes`, or of each table that
    /// they combine.
    pub fn find_paths(
        &self,
        ancestor: NodeId,
        mut nodes: Vec<NodeId>,
    ) -> Option<Vec<Vec<PathStep<'a>>>> {
        let (mut paths, mut visited) = (Vec::new(), FxHashSet::default());
        while let Some(node) = nodes.pop() {
            if !visited.insert(self.steps[node.index()].node) {
                continue;
            }
            match self.find_path(ancestor, node) {
                Some(path) => paths.push(path),
                None => nodes.extend(self.get_members(self.list_steps(node).last()?.node)?.1),
            }
        }
        Some(paths)
    }

    fn find_path(&self, ancestor: NodeId, node: NodeId) -> Option<Vec<PathStep<'a>>> {
        let first_member = self.get_members(ancestor).and_then(|(node, inputs)| {
            let result = self.get_rows(*inputs.first()?);
            Some(PathStep { derivation: Derivation::FirstMember, node, result, input: None })
        });
        let mut path = Vec::new();
        for step in self.list_steps(node) {
            let member = first_member.filter(|member| member.result == step.result);
            if step.result == self.get_rows(ancestor) || member.is_some() {
                return Some(member.into_iter().chain(path.into_iter().rev()).collect());
            }
            path.push(step);
        }
        None
    }

    /// The nearest nodes upstream of `ends` that train a model and come after `start`.
    pub fn find_training_nodes(&self, start: NodeId, mut ends: Vec<NodeId>) -> Vec<NodeId> {
        let (mut visited, mut found) = (FxHashSet::default(), Vec::new());
        while let Some(node) = ends.pop() {
            match &self.graph.node(node).op {
                _ if node <= start || !visited.insert(node) => {}
                Op::Train(_) => found.push(node),
                operation => ends.extend(operation.inputs()),
            }
        }
        found.sort_unstable();
        found
    }
}
