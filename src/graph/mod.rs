//! The DAG that every front end builds and that `flow` reads.
//!
//! A node can only name nodes that already exist, so node order is a topological order and the
//! graph cannot hold a cycle.

mod call;
mod condition;
mod facts;
mod gap;
mod hints;
mod length;
mod op;
mod slice;
mod split;

use std::collections::BTreeMap;
use std::sync::Arc;

use petgraph::graph::{DiGraph, NodeIndex};

pub use call::{Call, CallId, ScoreId};
pub use condition::{Condition, Conditions, Constant, Outcome, Scenario, Variable};
pub use facts::{Fact, Nesting, Source};
pub use gap::{Coverage, Gap, GapId, GapKind, GapScope, NodeAnnotation, UntracedScore};
pub use hints::Hints;
pub use length::Length;
pub use op::{
    Formula, Join, Learns, Op, Operator, POSITIONAL_COLUMN_PREFIX, Select, Train, Window,
};
pub use slice::{Axis, Bound, Filter, Order, Predicate, Slice};
pub use split::{Grouping, Method, Part, PredefinedSplit, Seed, Size, Split};

use crate::text::{Document, Name, Position, SourceError, Span};

pub type NodeId = NodeIndex<u32>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StepId(u32);

impl StepId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// What the user wrote: a spec's step or a Python call. One step may lower to several nodes.
#[derive(Clone, Debug)]
pub struct Step {
    pub name: Name,
    /// What a diagnostic underlines: the step's name, or the callee.
    pub span: Span,
    /// The whole step or statement; an ignore comment on these lines, or the one above, applies.
    pub extent: Span,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub op: Op,
    pub step: StepId,
    /// What the user calls the value, where that is not the step's name: `holdout.train`.
    pub name: Option<Name>,
    /// The path condition under which the program reaches this node.
    pub condition: Condition,
    /// The calls of user-defined functions that were active when the node was created.
    pub call: Option<CallId>,
}

/// One pipeline, with the text it came from.
#[derive(Debug)]
pub struct Graph {
    dag: DiGraph<Node, ()>,
    steps: Vec<Step>,
    calls: Vec<Call>,
    /// Indexed by [`crate::text::FileId`].
    pub documents: Vec<Arc<Document>>,
    /// The pipeline's own name, if it states one.
    pub name: Option<Name>,
    /// The scores that get published, if the pipeline lists them.
    pub report: Option<Vec<NodeId>>,
    /// The scripts that implement a spec, as it names them.
    pub code: Vec<(Name, Span)>,
    /// For each resampling step that declares `negatives`, how many it adds per row.
    pub negative_counts: BTreeMap<StepId, u64>,
    /// Every selection is an edge, as in a spec. In code, a person may have typed a winner in.
    pub shows_every_selection: bool,
    /// Real comments that mention `foldlint`, from their `#` to the end of the line.
    pub comments: Vec<Span>,
    /// Parts of the input that were skipped; the rest was checked.
    pub skipped: Vec<SourceError>,
    /// The values of the variable at [`crate::Options::probe`].
    pub probed_nodes: Vec<NodeId>,
    pub conditions: Conditions,
    pub coverage: Coverage,
    pub hints: Hints,
}

impl Graph {
    pub fn new(document: Arc<Document>) -> Self {
        Self {
            dag: DiGraph::new(),
            steps: Vec::new(),
            calls: Vec::new(),
            documents: vec![document],
            name: None,
            report: None,
            code: Vec::new(),
            negative_counts: BTreeMap::new(),
            shows_every_selection: true,
            comments: Vec::new(),
            skipped: Vec::new(),
            probed_nodes: Vec::new(),
            conditions: Conditions::default(),
            coverage: Coverage::default(),
            hints: Hints::default(),
        }
    }

    /// Makes room at once, since a large graph that grows is copied and holds twice the memory.
    pub fn reserve(&mut self, steps: usize, nodes: usize) {
        self.steps.reserve(steps);
        self.dag.reserve_nodes(nodes);
        self.dag.reserve_edges(2 * nodes);
    }

    pub fn add_step(&mut self, step: Step) -> StepId {
        self.steps.push(step);
        StepId(self.steps.len() as u32 - 1)
    }

    /// Adds a node, with an edge from each of its inputs.
    pub fn add(&mut self, step: StepId, op: Op) -> NodeId {
        let inputs = op.inputs();
        let node = self.dag.add_node(Node {
            op,
            step,
            name: None,
            condition: Condition::ALWAYS,
            call: None,
        });
        for input in inputs {
            self.dag.add_edge(input, node, ());
        }
        node
    }

    pub fn set_name(&mut self, node: NodeId, name: impl Into<Name>) {
        self.dag[node].name = Some(name.into());
    }

    pub fn set_condition(&mut self, node: NodeId, condition: Condition) {
        self.dag[node].condition = condition;
    }

    pub fn is_reached(&self, node: NodeId, scenario: &Scenario) -> bool {
        self.conditions.is_satisfied(self.dag[node].condition, scenario)
    }

    /// The arm of a `Phi` that `scenario` takes.
    pub fn select_arm(
        &self,
        options: &[(Condition, NodeId)],
        scenario: &Scenario,
    ) -> Option<NodeId> {
        Some(options.iter().find(|option| self.conditions.is_satisfied(option.0, scenario))?.1)
    }

    /// The facts of a node, if it is a source.
    pub fn source(&self, node: NodeId) -> Option<&Source> {
        match &self.dag[node].op {
            Op::Source(source) => Some(source),
            _ => None,
        }
    }

    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        self.dag.node_indices().filter_map(|node| self.source(node))
    }

    /// Code shows facts about its data only after it has read it.
    pub fn source_mut(&mut self, node: NodeId) -> Option<&mut Source> {
        match &mut self.dag[node].op {
            Op::Source(source) => Some(source),
            _ => None,
        }
    }

    /// Code shows a winning score only after it has made the selection.
    pub fn publish(&mut self, selection: NodeId) {
        match &mut self.dag[selection].op {
            Op::Select(select) => select.published = true,
            Op::Train(train) => train.stopping_published = true,
            _ => {}
        }
    }

    pub fn dag(&self) -> &DiGraph<Node, ()> {
        &self.dag
    }

    /// Every node, inputs before their users.
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = (NodeId, &Node)> + ExactSizeIterator {
        self.dag.node_indices().map(|id| (id, &self.dag[id]))
    }

    /// For each node, whether `is_end` holds for it or for anything downstream of it.
    pub fn upstream_of(&self, mut is_end: impl FnMut(NodeId, &Op) -> bool) -> Vec<bool> {
        let mut marked: Vec<_> = self.nodes().map(|(id, node)| is_end(id, &node.op)).collect();
        // Edges stand in the order of their targets, so one pass backwards settles every node.
        for edge in self.dag.raw_edges().iter().rev() {
            marked[edge.source().index()] |= marked[edge.target().index()];
        }
        marked
    }

    pub fn node(&self, node: NodeId) -> &Node {
        &self.dag[node]
    }

    pub fn steps(&self) -> impl ExactSizeIterator<Item = (StepId, &Step)> {
        self.steps.iter().enumerate().map(|(index, step)| (StepId(index as u32), step))
    }

    pub fn step(&self, step: StepId) -> &Step {
        &self.steps[step.index()]
    }

    pub fn step_of(&self, node: NodeId) -> &Step {
        self.step(self.dag[node].step)
    }

    /// What the user calls a node's value.
    pub fn name_of(&self, node: NodeId) -> &str {
        self.dag[node].name.as_ref().unwrap_or(&self.step_of(node).name)
    }

    pub fn document(&self, span: Span) -> &Arc<Document> {
        &self.documents[span.file.0 as usize]
    }

    pub fn position(&self, span: Span) -> Position {
        self.document(span).position(span.start)
    }
}
