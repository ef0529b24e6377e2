//! How many rows each table holds and how often each model is fitted, in one pass over the graph.
//!
//! A fold is worked out from its number when it is asked for, so a million folds cost what five do.

mod count;
mod division;
mod fits;
mod layout;
mod settings;

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

pub use count::{Cases, Count, Unknown, extremes};
pub use division::{Scale, SplitSizes};
pub use fits::Fits;
pub use layout::{Fold, Layout, RowRole, SplitError};
pub use settings::{has_unknown_margin, margins};

use crate::graph::{Graph, NodeId, Op, Part, Split};

/// What is known of a node. A model or a score has the rows that it is trained or measured on.
#[derive(Clone, Debug)]
struct Value {
    count: Count,
    frequency: Option<i64>,
    /// The node that last changed the rows.
    origin: NodeId,
    /// The nearest split, and the part of it that the rows come from.
    part: Option<(NodeId, Part)>,
    /// The innermost cross-validation split whose loop is still open.
    within: Option<NodeId>,
    /// The model that this is, or whose predictions it holds or scores.
    model: Option<NodeId>,
}

/// A cross-validation split, as a loop.
#[derive(Clone, Copy, Debug)]
struct Loop {
    outer: Option<NodeId>,
    depth: u32,
    /// Its folds in all turns of the outer loops.
    turns: Option<u64>,
}

#[derive(Debug)]
pub struct Sizes<'g> {
    pub graph: &'g Graph,
    /// By the node of the split.
    pub divisions: BTreeMap<NodeId, SplitSizes<'g>>,
    values: Vec<Value>,
    loops: BTreeMap<NodeId, Loop>,
    /// Each concat with each of its inputs.
    members: FxHashSet<(NodeId, NodeId)>,
}

impl<'g> Sizes<'g> {
    /// `rows` stands in for each source that states none.
    pub fn of(graph: &'g Graph, rows: Option<u64>) -> Self {
        let mut sizes = Self {
            graph,
            divisions: BTreeMap::new(),
            values: Vec::with_capacity(graph.nodes().len()),
            loops: BTreeMap::new(),
            members: FxHashSet::default(),
        };
        for (id, node) in graph.nodes() {
            let value = sizes.evaluate(id, &node.op, rows);
            sizes.values.push(value);
        }
        sizes
    }

    pub fn count(&self, node: NodeId) -> &Count {
        &self.values[node.index()].count
    }

    /// The cross-validation split in each fold of which a node runs. For a split, that is not itself.
    pub fn within(&self, node: NodeId) -> Option<NodeId> {
        self.values[node.index()].within
    }

    fn turns(&self, within: Option<NodeId>) -> Option<u64> {
        within.map_or(Some(1), |split| self.loops[&split].turns)
    }

    fn deepest(&self, loops: impl Iterator<Item = Option<NodeId>>) -> Option<NodeId> {
        loops.flatten().min_by_key(|split| std::cmp::Reverse(self.loops[split].depth))
    }

    /// The loop that is open once the one nearest to a value's rows has ended.
    fn after_loop(&self, value: &Value) -> Option<NodeId> {
        match value.part.and_then(|(split, _)| self.loops.get(&split)) {
            Some(ended) => ended.outer,
            None => value.within,
        }
    }

    fn evaluate(&mut self, id: NodeId, op: &'g Op, rows: Option<u64>) -> Value {
        let inputs = op.inputs();
        let changed = Err(Unknown::Changed(id));
        let fresh = Value {
            count: changed.clone(),
            frequency: None,
            origin: id,
            part: None,
            within: None,
            model: None,
        };
        let of = |node: &NodeId| &self.values[node.index()];
        let within = self.deepest(inputs.iter().map(|input| of(input).within));
        let main = Value { within, ..inputs.first().map_or(&fresh, of).clone() };
        match op {
            Op::Source(source) => {
                let count =
                    source.rows.or(rows).map(|rows| Cases::of_source(rows, source.minority));
                // With parallel series, a row is no measure of time.
                let frequency = source.frequency.filter(|_| source.series.is_empty());
                Value { count: count.ok_or(Unknown::Unstated(id)), frequency, ..fresh }
            }
            Op::Split { input, split } => {
                self.divide(id, split, *input, &main);
                main
            }
            &Op::Part { split, part } => {
                let table = match &self.graph.node(split).op {
                    Op::Given(given) => given
                        .parts
                        .iter()
                        .find(|given| given.0 == part)
                        .map(|given| of(&given.1).clone()),
                    _ => self.divisions.get(&split).map(|division| Value {
                        count: division.parts[part as usize].clone(),
                        within: if self.loops.contains_key(&split) { Some(split) } else { within },
                        origin: id,
                        ..main
                    }),
                };
                Value { part: Some((split, part)), ..table.unwrap_or(fresh) }
            }
            Op::Concat { inputs } => {
                let add = |sum: Count, next: &Value| {
                    let in_step = next.within == within && of(&inputs[0]).within == within;
                    sum?.plus(&next.count.clone()?, in_step).ok_or(Unknown::Changed(id))
                };
                let count = inputs.iter().skip(1).map(of).fold(main.count.clone(), add);
                self.members.extend(inputs.iter().map(|&input| (id, input)));
                Value { count, origin: id, ..main }
            }
            Op::Member { member, .. } if self.members.contains(&(main.origin, *member)) => {
                Value { within, ..of(member).clone() }
            }
            Op::Gather { .. } => match main.part {
                Some((split, Part::Test)) if self.loops.contains_key(&split) => {
                    let count = self.divisions[&split].tested.clone();
                    Value { count, origin: id, model: main.model, ..of(&split).clone() }
                }
                _ => main,
            },
            Op::Resample { .. }
                if let Some(&negative_count) =
                    self.graph.negative_counts.get(&self.graph.node(id).step) =>
            {
                let count = main.count.clone().and_then(|cases| {
                    cases.add_negatives(negative_count).ok_or(Unknown::Changed(id))
                });
                Value { count, origin: id, ..main }
            }
            Op::Member { .. }
            | Op::Exclude { .. }
            | Op::Slice { .. }
            | Op::Filter { .. }
            | Op::Resample { .. }
            | Op::Phi { .. }
            | Op::Map { dedups: true, .. } => Value { count: changed, origin: id, ..main },
            Op::Train(_) => Value { model: Some(id), ..main },
            Op::Predict { model, .. } => Value { model: of(model).model, ..main },
            Op::Select(select) => {
                let open = select.scores.iter().map(|score| self.after_loop(of(score)));
                Value { within: self.deepest(open), ..fresh }
            }
            _ => main,
        }
    }

    fn divide(&mut self, id: NodeId, split: &'g Split, input: NodeId, whole: &Value) {
        let division = SplitSizes::new(id, split, input, &whole.count, whole.frequency);
        if split.method.has_folds() {
            let outer = whole.within;
            let fixed = division.folds.filter(|(least, most)| least == most);
            let turns = match fixed {
                Some((folds, _)) => self.turns(outer).map(|turns| turns.saturating_mul(folds)),
                None => division.turns,
            };
            let turns = turns.map(|turns| turns.saturating_mul(split.repeats.unwrap_or(1)));
            let depth = outer.map_or_default(|outer| self.loops[&outer].depth + 1);
            self.loops.insert(id, Loop { outer, depth, turns });
        }
        self.divisions.insert(id, division);
    }
}
