//! The path through the graph from a cause to the score that it biases.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::{Role, TraceStep};
use crate::graph::{Graph, NodeId, Op, StepId};
use crate::text::FileId;

/// A longer way is given by its labelled steps alone, so that a trace costs a bounded time.
const MAX_SEARCHED: usize = 256;
const MAX_UNLABELLED: usize = 12;
const MAX_CALL_SITES: usize = 4;

/// Code sets many columns in a row, and most have nothing to do with the leak.
const MAX_ASSIGNMENTS: usize = 2;

pub struct Tracer<'g> {
    graph: &'g Graph,
    /// The last end that was searched from, and each node's next step towards it.
    towards: (Option<NodeId>, FxHashMap<NodeId, NodeId>),
}

fn passes_on(op: &Op) -> &'static str {
    match op {
        Op::Train(_) => "the model is trained on it",
        Op::Predict { .. } => "the predictions depend on it",
        Op::Select(_) | Op::Attach { .. } => "the model selection depends on it",
        Op::Score { .. } => "this score depends on it",
        Op::Split { .. } | Op::Given(_) | Op::Part { .. } => "the parts inherit it",
        _ => "propagates it",
    }
}

impl<'g> Tracer<'g> {
    pub fn new(graph: &'g Graph) -> Self {
        Self { graph, towards: Default::default() }
    }

    /// The nodes after `from` on a shortest way to `end`, if one is near.
    fn path(&mut self, from: NodeId, end: NodeId) -> Vec<NodeId> {
        let (searched, next) = &mut self.towards;
        if searched.replace(end) != Some(end) {
            next.clear();
            let mut queue = VecDeque::from([end]);
            while let Some(node) = queue.pop_front().filter(|_| next.len() < MAX_SEARCHED) {
                for input in
                    self.graph.dag().neighbors_directed(node, petgraph::Incoming).take(MAX_SEARCHED)
                {
                    next.entry(input).or_insert_with(|| {
                        queue.push_back(input);
                        node
                    });
                }
            }
        }
        std::iter::successors(next.get(&from), |node| next.get(node)).copied().collect()
    }

    /// Starts with `first` and ends with the last of `labels`.
    pub fn trace(
        &mut self,
        cause: NodeId,
        first: TraceStep,
        labels: Vec<(NodeId, Role, String)>,
    ) -> Vec<TraceStep> {
        let graph = self.graph;
        let path = labels.last().map(|end| self.path(cause, end.0)).unwrap_or_default();
        let mut assignments = 0;
        let passing = path
            .into_iter()
            .filter(|&node| {
                let assigns = matches!(graph.node(node).op, Op::Assign { .. });
                assignments += usize::from(assigns);
                !assigns || assignments <= MAX_ASSIGNMENTS
            })
            .take(MAX_UNLABELLED)
            .map(|node| (node, Role::Via, passes_on(&graph.node(node).op).to_owned()));
        let end_node = labels.last().map(|label| label.0);
        let end = end_node.map(|node| graph.node(node).step);

        let mut entries = vec![(cause, first)];
        for (node, role, message) in labels.into_iter().chain(passing) {
            let step = graph.node(node).step;
            match entries.iter_mut().find(|(_, entry)| entry.step == step) {
                None => entries.push((node, TraceStep { step, role, message })),
                // A shorthand is several things at once.
                Some((_, entry)) if role != Role::Via => {
                    entry.message = format!("{}, {message}", entry.message);
                    entry.role = if matches!(entry.role, Role::Cause | Role::Mix) {
                        entry.role
                    } else {
                        role
                    };
                }
                Some(_) => {}
            }
        }
        entries[1..].sort_by_key(|(node, entry)| (Some(entry.step) == end, *node));
        let mut trace: Vec<_> = entries.into_iter().map(|(_, entry)| entry).collect();
        if let Some(end_node) = end_node.filter(|_| trace.len() > 1) {
            let call_sites = list_call_sites(graph, end_node, cause, &trace, "the score");
            trace.splice(trace.len() - 1..trace.len() - 1, call_sites);
        }
        let call_sites =
            list_call_sites(graph, cause, end_node.unwrap_or(cause), &trace, "the cause");
        // The last step of a trace is its score, or else its cause.
        if trace.len() > 1 {
            trace.splice(1..1, call_sites);
        }
        trace
    }
}

/// The calls that lead to `node`, the outermost first, without those already in `trace`. Calls that
/// also lead to `other` are omitted, except the last one in the entry point's file.
fn list_call_sites(
    graph: &Graph,
    node: NodeId,
    other: NodeId,
    trace: &[TraceStep],
    target: &str,
) -> Vec<TraceStep> {
    let [own, others] = [node, other].map(|it| graph.list_call_sites(graph.node(it).call));
    let shared_count =
        std::iter::zip(&own, &others).take_while(|(own, other)| own == other).count();
    let mut steps = select_call_sites(graph, graph.node(node).step, own, shared_count);
    steps.dedup();
    steps.retain(|&step| trace.iter().all(|entry| entry.step != step));
    let create_step = |step| TraceStep {
        step,
        role: Role::Call,
        message: format!("this call leads to {target}"),
    };
    steps.into_iter().take(MAX_CALL_SITES).map(create_step).collect()
}

/// `call_sites` of `step` without the first `shared_count`. If `step` is in an imported file, the
/// last call in the entry point's file stays.
pub fn select_call_sites(
    graph: &Graph,
    step: StepId,
    mut call_sites: Vec<StepId>,
    shared_count: usize,
) -> Vec<StepId> {
    let is_in_entry_point = |&step: &StepId| graph.step(step).span.file == FileId(0);
    let exit = call_sites.iter().rposition(is_in_entry_point).filter(|_| !is_in_entry_point(&step));
    call_sites.split_off(shared_count.min(exit.unwrap_or(usize::MAX)))
}
