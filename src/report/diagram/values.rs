//! For each node: which rows it holds, and which loop computes it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::EdgeKind;
use crate::graph::{Graph, NodeId, Op, Part, StepId};

/// Loops that are nested deeper than this get no box.
const MAX_DEPTH: usize = 6;

#[derive(Clone, Copy)]
pub struct Value {
    pub cargo: EdgeKind,
    pub within: Option<usize>,
    /// The loop, if its rows come straight from a fold. A choice or a gather ends that one.
    fold: Option<usize>,
}

pub struct Folds {
    /// The split or the moving slice that starts the loop.
    pub start: NodeId,
    pub within: Option<usize>,
    depth: usize,
}

#[derive(Default)]
pub struct Values {
    pub of: Vec<Value>,
    pub loops: Vec<Folds>,
    /// The slices, masks and sources that stand in for a part of a split.
    pub parts: FxHashMap<NodeId, Part>,
    /// Code splits `X` and `y` apart in one step, and that is one loop.
    started: FxHashMap<(StepId, Option<usize>), usize>,
    /// The loop of the moving slices since the last score.
    walking: Option<usize>,
}

/// The use of a part that is cut from rows which have a use already.
fn nested(outer: Option<Part>, part: Part) -> Part {
    match outer {
        None => part,
        Some(outer) if outer == part => part,
        Some(_) => Part::Validation,
    }
}

/// Slices, masks and separate files name no part, so what is done with them decides.
fn parts_by_use(graph: &Graph) -> FxHashMap<NodeId, Part> {
    const TRAINED: u8 = 1;
    const SCORED: u8 = 2;
    const WATCHED: u8 = 4;
    let mut uses = vec![0; graph.nodes().len()];
    for (id, node) in graph.nodes().rev() {
        let own = uses[id.index()];
        let mut pass = |input: &NodeId, used| uses[input.index()] |= used;
        match &node.op {
            Op::Train(train) => {
                train.label.iter().chain([&train.input]).for_each(|input| pass(input, TRAINED));
                train.early_stopping.iter().for_each(|input| pass(input, WATCHED));
            }
            Op::Predict { input, .. } => pass(input, own | SCORED),
            Op::Score { truth, .. } => truth.iter().for_each(|input| pass(input, SCORED)),
            Op::Member { member, .. } => pass(member, own),
            Op::Fit { .. } | Op::FitPerEntity { .. } | Op::Given(_) => {}
            Op::Concat { .. } | Op::Phi { .. } => {
                node.op.inputs().iter().for_each(|input| pass(input, own));
            }
            op => op.inputs().first().into_iter().for_each(|input| pass(input, own)),
        }
    }
    let cuts = graph.nodes().filter_map(|(id, node)| match node.op {
        Op::Source(_) => Some((id, None)),
        Op::Slice { input, .. } | Op::Filter { input, .. } => Some((id, Some(input))),
        _ => None,
    });
    let cuts: Vec<_> = cuts.filter(|cut| uses[cut.0.index()] != 0).collect();
    let wholes = |trained: bool| -> FxHashSet<_> {
        let sides = cuts.iter().filter(|cut| (uses[cut.0.index()] & TRAINED != 0) == trained);
        sides.map(|cut| cut.1).collect()
    };
    let (trained, held_out) = (wholes(true), wholes(false));
    let divided = cuts.iter().filter(|cut| trained.contains(&cut.1) && held_out.contains(&cut.1));
    let part = |used: u8| match used {
        _ if used & TRAINED != 0 => Part::Train,
        _ if used & WATCHED != 0 => Part::Validation,
        _ => Part::Test,
    };
    divided.map(|cut| (cut.0, part(uses[cut.0.index()]))).collect()
}

impl Values {
    pub fn of(graph: &Graph) -> Self {
        let mut values = Self { parts: parts_by_use(graph), ..Self::default() };
        for (id, _) in graph.nodes() {
            let mut value = values.next(graph, id);
            if let Some(&part) = values.parts.get(&id) {
                value.cargo = EdgeKind::Rows(Some(nested(value.cargo.part(), part)));
            }
            values.of.push(value);
        }
        values
    }

    pub fn depth(&self, within: Option<usize>) -> usize {
        within.map_or_default(|at| self.loops[at].depth)
    }

    fn open(&mut self, graph: &Graph, start: NodeId, within: Option<usize>) -> Option<usize> {
        let depth = self.depth(within) + 1;
        (depth <= MAX_DEPTH).then(|| {
            *self.started.entry((graph.node(start).step, within)).or_insert_with(|| {
                self.loops.push(Folds { start, within, depth });
                self.loops.len() - 1
            })
        })
    }

    /// Where a value is used once its fold's loop has ended.
    fn after_loop(&self, value: Value) -> Option<usize> {
        value.fold.map_or(value.within, |fold| self.loops[fold].within)
    }

    fn next(&mut self, graph: &Graph, id: NodeId) -> Value {
        let op = &graph.node(id).op;
        let inputs = op.inputs();
        let inputs = inputs.iter().map(|input| self.of[input.index()]);
        let Some(first) = inputs.clone().next() else {
            return Value { cargo: EdgeKind::Rows(None), within: None, fold: None };
        };
        let ends = matches!(op, Op::Select(_));
        let loops = inputs.clone().map(|v| if ends { self.after_loop(v) } else { v.within });
        let within = loops.rev().max_by_key(|&within| self.depth(within)).flatten();
        let same = Value { within, ..first };
        let result = Value { cargo: EdgeKind::Result, ..same };
        match op {
            Op::Split { split, .. } if split.method.has_folds() => {
                let fold = self.open(graph, id, within);
                Value { within: fold.or(within), fold, ..same }
            }
            Op::Split { .. } => Value { fold: None, ..same },
            Op::Given(_) => Value { cargo: EdgeKind::Rows(None), within, fold: None },
            Op::Part { part, .. } => {
                Value { cargo: EdgeKind::Rows(Some(nested(first.cargo.part(), *part))), ..same }
            }
            // Other moving slices only cut windows out of a sequence.
            Op::Slice { slice, .. } if slice.moves && self.parts.contains_key(&id) => {
                self.walking = self.walking.or_else(|| self.open(graph, id, within));
                Value { within: self.walking.or(within), fold: self.walking, ..same }
            }
            Op::Concat { .. } => {
                let mut parts = inputs.map(|value| value.cargo.part());
                let is_alike = parts.clone().all(|part| part == first.cargo.part());
                let develops = parts.all(|part| part.is_some_and(|part| part != Part::Test));
                let mixed = EdgeKind::Rows(develops.then_some(Part::Train));
                if is_alike { same } else { Value { cargo: mixed, within, fold: None } }
            }
            Op::Member { member, .. } => Value { within, ..self.of[member.index()] },
            Op::Gather { .. } => match first.fold {
                Some(fold) if first.cargo.part() != Some(Part::Train) => {
                    let Folds { start, within, .. } = self.loops[fold];
                    let whole = graph.node(start).op.inputs().first().copied().unwrap_or(start);
                    Value { within, ..self.of[whole.index()] }
                }
                _ => same,
            },
            Op::Score { .. } => {
                self.walking = None;
                result
            }
            Op::Select(_) => Value { fold: None, ..result },
            Op::Fit { .. }
            | Op::FitPerEntity { .. }
            | Op::Train(_)
            | Op::ExportPredictions { .. } => result,
            _ => same,
        }
    }
}
