//! Loops.
//!
//! A loop over known objects is unrolled. Any other is *symbolic*: one pass over its body, with a
//! loop-variant variable, stands for every iteration. It runs again if the first pass shows that
//! the individual values matter, or that an iteration leaves state which the next one trains on.

use ruff_python_ast::{self as ast, Stmt};

use crate::graph::Condition;
use crate::python::context::interfaces::Iteration;
use crate::python::domain::amounts::create_unknown_amount;
use crate::python::domain::heap::{Cell, Heap, Items};
use crate::python::domain::value::Value;
use crate::python::semantics::Evaluator;
use crate::python::semantics::branches::TestResult;
use crate::python::syntax::queries::list_targets;

type Body<'b, 'c, 'a> = &'b mut dyn FnMut(&mut Evaluator<'c, 'a>, Value<'a>);

/// Whether `new` is a table that has gained the same rows in every iteration.
fn has_gained_rows<'a>(heap: &Heap<'a>, old: &Cell<'a>, new: &Cell<'a>) -> bool {
    let get_frame = |cell: &Cell<'a>| match cell {
        Cell::Table(frame) => Some(frame.clone()),
        Cell::Variable(value) => heap.frame(value),
        _ => None,
    };
    get_frame(old).zip(get_frame(new)).is_some_and(|(old, new)| {
        new.rows.members.is_some()
            && new.rows.symbol != old.rows.symbol
            && !new.rows.symbol.is_loop_variant()
            && new.predictions.is_none()
    })
}

impl<'c, 'a> Evaluator<'c, 'a> {
    /// Runs `body` for the items of `iterable`.
    pub(super) fn run_loop(&mut self, iterable: Value<'a>, body: Body<'_, 'c, 'a>) {
        let (entry, return_count) = (self.cx.condition, self.returns.len());
        let continued = self.continued;
        let iterable = self.cx.apply_option_default(iterable);
        match self.cx.remove_none(iterable) {
            Value::Union(members) => self.run_member_loops(&members, body),
            iterable => self.run_iterations(&iterable, body),
        }
        self.continued = continued;
        self.cx.condition = (return_count..self.returns.len())
            .fold(entry, |rest, index| self.cx.subtract(rest, self.returns[index].0));
    }

    fn run_member_loops(&mut self, members: &[(Condition, Value<'a>)], body: Body<'_, 'c, 'a>) {
        let [(guard, first), rest @ ..] = members else { return };
        let (outer, test) = (self.cx.condition, TestResult::from_condition(*guard));
        let conditions = [self.cx.and(outer, *guard), self.cx.subtract(outer, *guard)];
        if rest.is_empty() || conditions[1] == Condition::NEVER {
            return self.run_loop(first.clone(), body);
        }
        let pending_count = self.pending_exits.len();
        let then = self.run_arm(conditions[0], |this| this.run_loop(first.clone(), body));
        let otherwise = self.run_arm(conditions[1], |this| this.run_member_loops(rest, body));
        self.merge_arms(&test, outer, then, otherwise);
        self.close_exits(pending_count);
    }

    fn run_iterations(&mut self, iterable: &Value<'a>, body: Body<'_, 'c, 'a>) {
        let Iteration { items, concrete_items, is_over_folds } =
            self.library.plan_iteration(self.cx, iterable);
        if !items.open {
            return self.run_unrolled(&items.values, body);
        }
        let (entry, return_count) = (self.cx.condition, self.returns.len());
        self.cx.begin_loop(items.values.len(), true, is_over_folds);
        let variable = items
            .values
            .first()
            .filter(|_| concrete_items.is_some())
            .map(|item| self.cx.to_amount(item));
        self.cx
            .loops
            .last_mut()
            .into_iter()
            .for_each(|own| own.unrollable_variable = variable.clone());
        let checkpoint = self.cx.heap.begin_branch();
        self.run_pass(&items.values, body);
        let Some(own) = self.cx.loops.last().cloned() else { return };
        if let Some(concrete_items) = concrete_items.filter(|_| own.needs_unrolling) {
            self.cx.heap.undo_branch(checkpoint);
            self.cx.loops.pop();
            self.returns.truncate(return_count);
            self.cx.condition = entry;
            return self.run_unrolled(&concrete_items.values, body);
        }
        let overwritten = self.cx.heap.commit_branch(checkpoint);
        let heap = &self.cx.heap;
        let carries_state = own.dispatches_by_name
            || overwritten.iter().any(|(slot, old)| has_gained_rows(heap, old, heap.cell(*slot)));

        if carries_state && self.cx.condition != Condition::NEVER && self.cx.has_trained_in(&own) {
            let next_items = items.values.iter().map(|item| match item {
                Value::Unknown(symbol) => Value::Unknown(symbol.with("next")),
                Value::Text(symbol) => Value::Text(symbol.with("next")),
                item => item.clone(),
            });
            self.run_pass(&next_items.collect::<Vec<_>>(), body);
        }
        self.cx.loops.pop();
    }

    fn run_unrolled(&mut self, items: &[Value<'a>], body: Body<'_, 'c, 'a>) {
        self.cx.begin_loop(items.len(), false, false);
        self.run_pass(items, body);
        self.cx.loops.pop();
    }

    fn run_pass(&mut self, items: &[Value<'a>], body: Body<'_, 'c, 'a>) {
        let pending_count = self.pending_exits.len();
        for (index, item) in items.iter().enumerate() {
            let (before, exit_count) = (self.cx.condition, self.exit_count);
            self.continued = Condition::NEVER;
            body(self, item.clone());
            self.cx.condition = self.cx.or(self.cx.condition, self.continued);
            if self.cx.condition == Condition::NEVER {
                break;
            }
            if self.cx.condition != before
                && self.exit_count != exit_count
                && index + 1 < items.len()
            {
                self.guard_remaining_paths();
            }
        }
        self.close_exits(pending_count);
    }

    /// Makes what `body` carries between iterations stand for any iteration: a counter, as in
    /// `start += step`, and a variable that is `None` until the first iteration sets it.
    fn generalize_carried_variables(&mut self, body: &'a [Stmt]) {
        for name in
            body.iter().filter_map(|statement| list_targets(statement).next()?.as_name_expr())
        {
            if let Some(Value::None) = self.cx.heap.lookup(self.scope, &name.id) {
                let previous = Value::Unknown(self.cx.create_symbol().mark_loop_variant());
                self.cx.heap.bind(self.scope, name.id.as_str(), previous);
            }
        }
        for name in body
            .iter()
            .filter_map(|statement| statement.as_aug_assign_stmt()?.target.as_name_expr())
        {
            if let Some(value @ (Value::Int(_) | Value::LinearExpression(_) | Value::Unknown(_))) =
                self.cx.heap.lookup(self.scope, &name.id).cloned()
            {
                let progress = create_unknown_amount(self.cx.create_symbol().mark_loop_variant());
                let counter = self.cx.convert_amount(self.cx.to_amount(&value).plus(1, &progress));
                self.cx.heap.bind(self.scope, name.id.as_str(), counter);
            }
        }
    }

    pub(super) fn execute_for(&mut self, node: &'a ast::StmtFor) {
        let (iterable, site) = (self.evaluate(&node.iter), self.cx.site);
        let exit_count = self.exit_count;
        self.run_loop(iterable, &mut |this, item| {
            this.cx.site = site;
            if this.cx.loops.last().is_some_and(|own| own.symbolic) {
                this.generalize_carried_variables(&node.body);
            }
            this.assign(&node.target, item);
            this.execute_block(&node.body);
        });
        self.execute_loop_else(&node.orelse, exit_count);
    }

    pub(super) fn execute_while(&mut self, node: &'a ast::StmtWhile) {
        let (iterations, exit_count) =
            (self.cx.heap.list(Items::open([Value::Inert])), self.exit_count);
        self.run_loop(iterations, &mut |this, _| {
            this.generalize_carried_variables(&node.body);
            this.evaluate(&node.test);
            this.execute_block(&node.body);
        });
        self.execute_loop_else(&node.orelse, exit_count);
    }

    /// The `else` block of a loop, which a `break` may skip. `exit_count` is from before the loop.
    fn execute_loop_else(&mut self, body: &'a [Stmt], exit_count: usize) {
        if !body.is_empty() && self.cx.condition != Condition::NEVER {
            let condition = if self.exit_count == exit_count {
                Condition::ALWAYS
            } else {
                self.cx.create_condition()
            };
            self.branch(
                &TestResult::from_condition(condition),
                |this| this.execute_block(body),
                |_| (),
            );
        }
    }
}
