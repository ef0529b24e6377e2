//! Chooses the paths through a program that `flow` evaluates.
//!
//! Each *sink* (a score, an exported prediction, a model or a test part) needs every combination
//! of the `Phi` arms in its backward slice. Compatible combinations of different sinks share one
//! [`Scenario`]. If a sink has too many, each arm is covered once, and only the arms that differ
//! in rows or in fitted state are combined.

use std::hash::BuildHasher;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::graph::{Condition, Conditions, Graph, NodeId, Op, Part, Scenario};
use crate::limits::MAX_SCENARIOS_PER_SCORE;

pub struct Scenarios {
    pub all: Vec<Scenario>,
    /// The sinks for which combinations that differ in rows or fitted state were left out.
    pub truncated_sinks: Vec<NodeId>,
}

/// Disjoint conditions, one for each way in which a node's value can be computed.
type Variants = Option<Vec<Condition>>;

struct Enumerator<'g> {
    graph: &'g Graph,
    conditions: Conditions,
    /// Equal for nodes that differ only in operations on columns and in the names of models.
    signatures: Vec<u64>,
}

fn compute_signatures(graph: &Graph) -> Vec<u64> {
    let mut signatures: Vec<u64> = Vec::with_capacity(graph.nodes().len());
    for (id, node) in graph.nodes() {
        let mut inputs =
            node.op.inputs().iter().map(|it| signatures[it.index()]).collect::<Vec<_>>();
        inputs.dedup();
        let tag = match &node.op {
            Op::Keep { .. }
            | Op::Drop { .. }
            | Op::ForgetColumns { .. }
            | Op::Numeric { .. }
            | Op::Assign { .. }
            | Op::ConcatColumns { .. }
            | Op::Phi { .. }
            | Op::Map { looks_ahead: false, dedups: false, .. } => None,
            Op::Train(_) | Op::Predict { .. } | Op::Score { .. } => Some(usize::MAX),
            _ => Some(id.index()),
        };
        signatures.push(match (tag, &inputs[..]) {
            (None, [only]) => *only,
            _ => FxBuildHasher.hash_one((tag, inputs)),
        });
    }
    signatures
}

impl Enumerator<'_> {
    /// The arms of a `Phi`, each with the exact condition under which it is taken.
    fn list_arms(&mut self, options: &[(Condition, NodeId)]) -> Vec<(Condition, NodeId)> {
        let mut remaining = Condition::ALWAYS;
        let mut arms = Vec::new();
        for &(test, node) in options {
            arms.push((self.conditions.and(remaining, test), node));
            remaining = self.conditions.subtract(remaining, test);
        }
        arms
    }

    fn intersect(&mut self, left: &[Condition], right: &[Condition]) -> Variants {
        if left == right {
            return Some(left.to_vec());
        }
        let mut product = Vec::new();
        for (&first, &second) in left.iter().flat_map(|a| right.iter().map(move |b| (a, b))) {
            let both = self.conditions.and(first, second);
            product.extend((both != Condition::NEVER).then_some(both));
            if product.len() > MAX_SCENARIOS_PER_SCORE {
                return None;
            }
        }
        Some(product)
    }

    /// The variants of every live node, or `None` past the limit. With `merges_equivalent`, a `Phi`
    /// whose arms have one signature adds no variant.
    fn compute_variants(&mut self, live: &[bool], merges_equivalent: bool) -> Vec<Variants> {
        let mut all: Vec<Variants> = Vec::with_capacity(live.len());
        for (id, node) in self.graph.nodes() {
            let variants = match &node.op {
                _ if !live[id.index()] => None,
                Op::Phi { options } => self.compute_phi_variants(options, &all, merges_equivalent),
                op => self.combine_inputs(op, node.condition, &all),
            };
            all.push(variants);
        }
        all
    }

    fn combine_inputs(&mut self, op: &Op, condition: Condition, known: &[Variants]) -> Variants {
        let required_count = if matches!(op, Op::Predict { .. }) {
            2
        } else {
            usize::from(!matches!(op, Op::Select(_)))
        };
        let mut variants = vec![condition];
        for (index, input) in op.inputs().into_iter().enumerate() {
            let mut own = known[input.index()].clone()?;
            // `flow` evaluates a node without an optional input that the scenario does not reach.
            if index >= required_count {
                let missing =
                    own.iter().fold(condition, |rest, &it| self.conditions.subtract(rest, it));
                own.extend((missing != Condition::NEVER).then_some(missing));
            }
            variants = self.intersect(&variants, &own)?;
        }
        Some(variants)
    }

    fn compute_phi_variants(
        &mut self,
        options: &[(Condition, NodeId)],
        known: &[Variants],
        merges_equivalent: bool,
    ) -> Variants {
        let signature = |option: &(Condition, NodeId)| self.signatures[option.1.index()];
        if merges_equivalent && options.iter().all(|it| signature(it) == signature(&options[0])) {
            let mut variants = known[options[0].1.index()].clone()?;
            let rest = variants
                .iter()
                .fold(Condition::ALWAYS, |rest, &it| self.conditions.subtract(rest, it));
            // Where the first arm is not taken, an equivalent one stands in for its first variant.
            variants.iter_mut().take(1).for_each(|first| *first = self.conditions.or(*first, rest));
            return Some(variants);
        }
        let mut variants = Vec::new();
        for (test, arm) in self.list_arms(options) {
            variants.extend(self.intersect(&[test], known[arm.index()].as_ref()?)?);
        }
        (variants.len() <= MAX_SCENARIOS_PER_SCORE).then_some(variants)
    }

    /// For each arm upstream of `sinks`, a condition under which it reaches one of them.
    fn cover_arms(&mut self, sinks: &[NodeId]) -> Vec<Condition> {
        let graph = self.graph;
        let mut reaches: FxHashMap<NodeId, Condition> =
            sinks.iter().map(|&sink| (sink, graph.node(sink).condition)).collect();
        let mut required = Vec::new();
        for (id, node) in graph.nodes().rev() {
            let Some(reach) = reaches.remove(&id) else { continue };
            let arms = match &node.op {
                Op::Phi { options } => self.list_arms(options),
                op => op.inputs().into_iter().map(|input| (Condition::ALWAYS, input)).collect(),
            };
            for (test, input) in arms {
                let taken = self.conditions.and(reach, test);
                let taken = self.conditions.and(taken, graph.node(input).condition);
                required.extend((test != Condition::ALWAYS).then_some(taken));
                let known = reaches.entry(input).or_insert(Condition::NEVER);
                *known = self.conditions.or(*known, taken);
            }
        }
        required
    }

    /// Merges compatible conditions, first fit.
    fn pack(&mut self, required: impl IntoIterator<Item = Condition>) -> Vec<Condition> {
        let mut packed: Vec<Condition> = Vec::new();
        for condition in required.into_iter().filter(|&it| it != Condition::NEVER) {
            let fit = packed.iter().enumerate().find_map(|(index, &known)| {
                let both = self.conditions.and(known, condition);
                (both != Condition::NEVER).then_some((index, both))
            });
            match fit {
                Some((index, both)) => packed[index] = both,
                None => packed.push(condition),
            }
        }
        packed
    }
}

fn is_sink(op: &Op) -> bool {
    matches!(
        op,
        Op::Score { .. }
            | Op::ExportPredictions { .. }
            | Op::Train(_)
            | Op::Select(_)
            | Op::Part { part: Part::Test, .. }
    )
}

pub fn enumerate_scenarios(graph: &Graph) -> Scenarios {
    let is_unconditional = |(_, node): (_, &crate::graph::Node)| {
        node.condition == Condition::ALWAYS && !matches!(node.op, Op::Phi { .. })
    };
    if graph.nodes().all(is_unconditional) {
        return Scenarios { all: vec![Scenario::default()], truncated_sinks: Vec::new() };
    }
    let is_reachable = |id: NodeId| graph.node(id).condition != Condition::NEVER;
    let live = graph.upstream_of(|id, op| is_sink(op) && is_reachable(id));
    // Later sinks come first, because their slices contain the earlier ones.
    let sinks = graph.nodes().rev().filter(|(id, node)| is_sink(&node.op) && is_reachable(*id));
    let sinks: Vec<_> = sinks.map(|(id, _)| id).collect();
    let mut enumerator =
        Enumerator { graph, conditions: graph.conditions.clone(), signatures: Vec::new() };
    let mut variants = enumerator.compute_variants(&live, false);
    let wide: Vec<_> = sinks.iter().copied().filter(|it| variants[it.index()].is_none()).collect();
    let mut required: IndexSet<Condition, FxBuildHasher> = IndexSet::default();
    if !wide.is_empty() {
        enumerator.signatures = compute_signatures(graph);
        let mut merged = enumerator.compute_variants(&live, true);
        wide.iter().for_each(|sink| variants[sink.index()] = merged[sink.index()].take());
    }
    required.extend(sinks.iter().flat_map(|sink| variants[sink.index()].iter().flatten()));
    required.extend(enumerator.cover_arms(&wide));
    // A scenario reaches as many sinks as it can: rules ask whether a later score exists.
    let mut seen = FxHashSet::default();
    let mut sink_conditions: Vec<_> = sinks.iter().map(|&it| graph.node(it).condition).collect();
    sink_conditions.retain(|&condition| seen.insert(condition));
    required.extend(&sink_conditions);
    let mut all = Vec::new();
    for mut condition in enumerator.pack(required) {
        for &sink_condition in &sink_conditions {
            let both = enumerator.conditions.and(condition, sink_condition);
            condition = if both == Condition::NEVER { condition } else { both };
        }
        all.push(enumerator.conditions.find_scenario(condition));
    }
    all.extend(all.is_empty().then(Scenario::default));
    let truncated_sinks = wide.into_iter().filter(|it| variants[it.index()].is_none()).collect();
    Scenarios { all, truncated_sinks }
}
