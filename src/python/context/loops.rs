//! The loops that enclose the current statement.

use crate::graph::Bound;
use crate::python::context::CallContext;
use crate::python::domain::heap::Slot;
use crate::python::domain::value::Value;

#[derive(Clone, Debug)]
pub struct Loop {
    /// Its index in the order in which loops began.
    pub serial: u32,
    /// The product of its unrolled iterations and those of the enclosing loops.
    pub iteration_count: usize,
    /// One pass over the body stands for every iteration.
    pub symbolic: bool,
    pub over_folds: bool,
    /// Objects before this slot outlive an iteration.
    pub first_slot: Slot,
    /// The node count when it began.
    pub first_node: usize,
    /// The loop variable, if the loop is symbolic and its individual values are known.
    pub unrollable_variable: Option<Bound>,
    pub needs_unrolling: bool,
    /// The body compares a loop-variant value with a string.
    pub dispatches_by_name: bool,
}

impl<'a> CallContext<'a> {
    /// Whether a model was trained since `enclosing_loop` began.
    pub fn has_trained_in(&self, enclosing_loop: &Loop) -> bool {
        let nodes = self.builder.nodes().rev();
        let mut new_nodes = nodes.take_while(|(id, _)| id.index() >= enclosing_loop.first_node);
        new_nodes.any(|(_, node)| matches!(node.op, crate::graph::Op::Train(_)))
    }

    pub fn begin_loop(&mut self, iteration_count: usize, symbolic: bool, over_folds: bool) {
        self.loops_begun += 1;
        self.loops.push(Loop {
            serial: self.loops_begun,
            iteration_count: self.count_iterations() * iteration_count.max(1),
            symbolic,
            over_folds,
            first_slot: self.heap.next_slot(),
            first_node: self.builder.nodes().len(),
            unrollable_variable: None,
            needs_unrolling: false,
            dispatches_by_name: false,
        });
    }

    pub fn count_iterations(&self) -> usize {
        self.loops.last().map_or(1, |innermost| innermost.iteration_count)
    }

    pub fn is_in_symbolic_loop(&self) -> bool {
        self.loops.iter().any(|enclosing| enclosing.symbolic)
    }

    /// The symbolic loop that adds to `slot` in every iteration; a loop over folds comes last.
    pub fn find_filling_loop(&self, slot: Slot) -> Option<&Loop> {
        let slot = self.default_dicts.made_by.get(&slot).copied().unwrap_or(slot);
        let mut outlived = self.loops.iter().filter(|it| slot < it.first_slot && it.symbolic);
        outlived.clone().find(|it| !it.over_folds).or_else(|| outlived.next())
    }

    /// Asks for the loops that `value` depends on to run again with each value of their variable.
    /// A model calls this where the number itself matters, as for the periods of a shift.
    pub fn request_unrolling(&mut self, value: &Value<'a>) {
        if !self.get_symbol(value).is_loop_variant() {
            return;
        }
        let amount = self.to_amount(value);
        let mut is_found = false;
        for enclosing in &mut self.loops {
            let mut terms =
                enclosing.unrollable_variable.iter().flat_map(|variable| &variable.terms);
            let is_read = terms.any(|own| amount.terms.iter().any(|term| term.0 == own.0));
            enclosing.needs_unrolling |= is_read;
            is_found |= is_read;
        }
        // A non-linear function of a loop variable has a symbol of its own.
        if let Some(innermost) =
            self.loops.last_mut().filter(|it| !is_found && it.unrollable_variable.is_some())
        {
            innermost.needs_unrolling = true;
        }
    }
}
