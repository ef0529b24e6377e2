//! Finds the statement that put training rows and held-out rows into one table.

use rustc_hash::FxHashSet;

use crate::flow::{Flow, Overlap};
use crate::graph::{NodeId, Op};
use crate::rules::witness::MAX_SEARCHED_NODES;

/// A concatenation is compared with the scored rows by at most this many of its inputs.
const MAX_COMPARED_INPUTS: usize = 64;

/// The nearest concatenation upstream of `cause` that joins rows which `evaluation` holds out to
/// other rows. `None` if the rows were never apart.
pub fn find_mixing_node(flow: &mut Flow<'_>, cause: NodeId, evaluation: usize) -> Option<NodeId> {
    if flow.concatenated_rows.is_empty() {
        return None;
    }
    let (scored, whole) = (flow.evaluations[evaluation].scored, flow.evaluations[evaluation].whole);
    let (mut stack, mut visited) = (vec![cause], FxHashSet::default());
    while let Some(node) = stack.pop().filter(|_| visited.len() < MAX_SEARCHED_NODES / 8) {
        let (mut has_held_out_input, mut has_other_input) = (false, false);
        let inputs = flow.concatenated_rows.get(&node).into_iter().flatten();
        for &rows in inputs.take(MAX_COMPARED_INPUTS) {
            match flow.rows.overlap(rows, scored) {
                Overlap::No => has_other_input = true,
                // An input with all the rows of the split has not been split yet.
                Overlap::Yes if !whole.is_some_and(|whole| flow.rows.contains(rows, whole)) => {
                    has_held_out_input = true;
                }
                _ => {}
            }
        }
        if has_held_out_input && has_other_input {
            return Some(node);
        }
        let op = &flow.graph.node(node).op;
        // Only these operations take rows from more than their main input.
        let input_count = match op {
            Op::Concat { .. } | Op::Phi { .. } => MAX_COMPARED_INPUTS,
            Op::Member { .. } => 0,
            _ => 1,
        };
        stack.extend(op.inputs().into_iter().take(input_count).filter(|&it| visited.insert(it)));
    }
    None
}
