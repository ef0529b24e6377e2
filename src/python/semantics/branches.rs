//! Tests and branches. Each arm runs under its own path condition, and the arms' writes are joined.

use ruff_python_ast::{self as ast, BoolOp, CmpOp, ElifElseClause, Expr, Operator, Stmt, UnaryOp};
use ruff_text_size::Ranged;

use crate::graph::Condition;
use crate::python::context::interfaces::ComparisonUse;
use crate::python::context::unions::Selector;
use crate::python::domain::heap::Writes;
use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::Value;
use crate::python::semantics::operators::evaluate_comparison;
use crate::python::semantics::{Evaluator, PendingExit};
use crate::python::syntax::queries::{
    fills_separate_lists, flatten_tuple, list_targets, reads_any,
};

/// How many statements after a test are searched for assignments that depend on it.
const MAX_FOLLOWING: usize = 16;

/// The outcome of a test.
pub struct TestResult<'a> {
    pub condition: Condition,
    /// The operand that carries a row mask or a model selection, if one does.
    pub value: Value<'a>,
}

impl<'a> TestResult<'a> {
    pub fn from_condition(condition: Condition) -> Self {
        Self { condition, value: Value::None }
    }
}

/// The code that runs under a test.
pub struct Dependents<'a> {
    /// The variables that it assigns.
    pub targets: Vec<&'a Expr>,
    pub has_effect: bool,
}

/// What one arm of a branch did.
pub struct Arm<'a> {
    pub writes: Writes<'a>,
    /// The paths that reach its end.
    pub end: Condition,
    /// Every path that entered it reaches its end.
    pub is_complete: bool,
    /// Some path left it by `return`, `break` or `continue`.
    pub has_exit: bool,
}

/// The variables that the start of `following` assigns, directly or under an `if`.
pub fn list_following_targets(following: &[Stmt]) -> Vec<&Expr> {
    let next = following.iter().take(MAX_FOLLOWING);
    let nested = next.clone().filter_map(Stmt::as_if_stmt).flat_map(|node| &node.body);
    next.chain(nested).flat_map(list_targets).collect()
}

impl<'a> Evaluator<'_, 'a> {
    /// Evaluates `test` with short-circuiting.
    pub(super) fn evaluate_test(
        &mut self,
        test: &'a Expr,
        get_dependents: &dyn Fn() -> Dependents<'a>,
    ) -> TestResult<'a> {
        let value = match test {
            Expr::UnaryOp(node) if node.op == UnaryOp::Not && self.cx.enter() => {
                let inner = self.evaluate_test(&node.operand, get_dependents);
                self.cx.leave();
                return TestResult {
                    condition: self.cx.subtract(Condition::ALWAYS, inner.condition),
                    ..inner
                };
            }
            Expr::BoolOp(node) if self.cx.enter() => {
                let result = self.evaluate_boolean_test(node, get_dependents);
                self.cx.leave();
                return result;
            }
            _ => self.evaluate_deciding(test, get_dependents),
        };
        TestResult { condition: self.cx.get_condition(&value), value }
    }

    fn evaluate_boolean_test(
        &mut self,
        node: &'a ast::ExprBoolOp,
        get_dependents: &dyn Fn() -> Dependents<'a>,
    ) -> TestResult<'a> {
        let (outer, is_or) = (self.cx.condition, node.op == BoolOp::Or);
        // The paths on which no operand has decided the result yet.
        let mut undecided = Condition::ALWAYS;
        let mut carriers = Vec::new();
        for operand in &node.values {
            let reached = self.cx.and(outer, undecided);
            // In `best is None or score > best`, later iterations reach the second operand.
            if reached == Condition::NEVER
                && !(is_or && self.cx.is_in_symbolic_loop() && operand.is_compare_expr())
            {
                break;
            }
            self.cx.condition = if reached == Condition::NEVER { outer } else { reached };
            let TestResult { condition, value } = self.evaluate_test(operand, get_dependents);
            if reached == Condition::NEVER && value.is_decided() {
                undecided = Condition::ALWAYS;
            }
            undecided = if is_or {
                self.cx.subtract(undecided, condition)
            } else {
                self.cx.and(undecided, condition)
            };
            carriers
                .extend((value.is_decided() || matches!(value, Value::Table(_))).then_some(value));
        }
        self.cx.condition = outer;
        let value = carriers.into_iter().reduce(|left, right| match (&left, &right) {
            (Value::Table(_), Value::Table(_)) => {
                self.library.apply_binary_operator(self.cx, left, Operator::BitAnd, right)
            }
            _ if left.is_decided() => left,
            _ => right,
        });
        let condition =
            if is_or { self.cx.subtract(Condition::ALWAYS, undecided) } else { undecided };
        TestResult { condition, value: value.unwrap_or(Value::None) }
    }

    /// Evaluates an expression whose value decides whether other code runs.
    pub(super) fn evaluate_deciding(
        &mut self,
        test: &'a Expr,
        get_dependents: &dyn Fn() -> Dependents<'a>,
    ) -> Value<'a> {
        let Some((left, op @ (CmpOp::Lt | CmpOp::LtE | CmpOp::Gt | CmpOp::GtE), right)) = test
            .as_compare_expr()
            .and_then(ast::ExprCompare::as_single)
            .map(|(left, op, right)| (left, *op, right))
        else {
            return self.evaluate(test);
        };
        let operands = [left, right];
        let values = operands.map(|operand| self.evaluate(operand));
        self.move_to(test.range());
        let get_use = || {
            let Dependents { targets, has_effect } = get_dependents();
            ComparisonUse {
                is_updated: operands.map(|operand| reads_any(operand, &targets)),
                is_computed: operands
                    .map(|operand| matches!(operand, Expr::BinOp(_) | Expr::Named(_))),
                has_effect,
            }
        };
        self.library
            .compare_in_test(self.cx, &values, &get_use)
            .unwrap_or_else(|| evaluate_comparison(self.cx, &values[0], op, &values[1]))
    }

    pub(super) fn execute_if(
        &mut self,
        test: &'a Expr,
        body: &'a [Stmt],
        rest: &'a [ElifElseClause],
    ) {
        // As in `if score <= best: continue`, which decides the rest of the iteration.
        let is_guard =
            rest.is_empty() && matches!(body.last(), Some(Stmt::Continue(_) | Stmt::Break(_)));
        let guarded = if is_guard { self.following } else { &[] };
        let get_dependents = || {
            let mut statements = [body, guarded]
                .into_iter()
                .chain(rest.iter().map(|clause| &clause.body[..]))
                .flatten();
            let targets = statements.clone().flat_map(list_targets).collect();
            Dependents { targets, has_effect: statements.any(|it| !it.is_expr_stmt()) }
        };
        let mut result = self.evaluate_test(test, &get_dependents);
        // What is `None` until the first iteration sets it is something else in the later ones.
        if result.condition == Condition::ALWAYS
            && !rest.is_empty()
            && self.cx.is_in_symbolic_loop()
            && test.as_compare_expr().is_some_and(|it| {
                matches!(*it.ops, [CmpOp::Is])
                    && reads_any(it.first_operand(), &get_dependents().targets)
            })
        {
            result.condition = self.cx.create_condition();
        }
        if let [ElifElseClause { test: None, body: other, .. }] = rest
            && ![Condition::ALWAYS, Condition::NEVER].contains(&result.condition)
            && self.cx.loops.last().is_some_and(|innermost| innermost.symbolic)
            && fills_separate_lists(body, other)
        {
            return self.partition_rows(&result.value, [body, other]);
        }
        let otherwise = |this: &mut Self| match rest.split_first() {
            Some((ElifElseClause { test: Some(test), body, .. }, rest)) if this.cx.enter() => {
                this.move_to_statement(test.range());
                this.execute_if(test, body, rest);
                this.cx.leave();
            }
            Some((clause @ ElifElseClause { test: None, .. }, _)) => {
                this.execute_block(&clause.body)
            }
            _ => {}
        };
        let pending_count = self.pending_exits.len();
        self.branch(&result, |this| this.execute_block(body), otherwise);
        if is_guard && self.pending_exits.len() > pending_count {
            self.cx.add_control_dependence(&result.value);
        }
    }

    /// Runs both arms, each for some of the rows that the enclosing loop visits.
    fn partition_rows(&mut self, test: &Value<'a>, arms: [&'a [Stmt]; 2]) {
        let (outer, condition) = (self.cx.evaluation.row_partition, self.cx.condition);
        let (predicate, selections) =
            (Symbol::of(self.cx.site.statement), self.cx.add_control_dependence(test));
        for (arm, holds) in arms.into_iter().zip([true, false]) {
            self.cx.evaluation.row_partition = Some((predicate, holds));
            self.execute_block(arm);
            self.cx.condition = condition;
        }
        (self.cx.evaluation.row_partition, self.cx.evaluation.controlling_selections) =
            (outer, selections);
    }

    /// Runs the feasible arms of a test. May leave a [`PendingExit`] for the enclosing block.
    pub(super) fn branch(
        &mut self,
        test: &TestResult<'a>,
        then: impl FnOnce(&mut Self),
        otherwise: impl FnOnce(&mut Self),
    ) {
        let (outer, site) = (self.cx.condition, self.cx.site);
        let conditions =
            [self.cx.and(outer, test.condition), self.cx.subtract(outer, test.condition)];
        match conditions {
            [_, Condition::NEVER] => return then(self),
            [Condition::NEVER, _] => return otherwise(self),
            _ => {}
        }
        let selections = self.cx.add_control_dependence(&test.value);
        let first = self.run_arm(conditions[0], then);
        let second = self.run_arm(conditions[1], otherwise);
        (self.cx.evaluation.controlling_selections, self.cx.site) = (selections, site);
        if matches!(test.value, Value::Table(_)) {
            self.row_mask = Some(test.value.clone());
        }
        self.merge_arms(test, outer, first, second);
    }

    pub(super) fn run_arm(
        &mut self,
        condition: Condition,
        work: impl FnOnce(&mut Self),
    ) -> Arm<'a> {
        let (exit_count, pending_count) = (self.exit_count, self.pending_exits.len());
        let checkpoint = self.cx.heap.begin_branch();
        self.cx.condition = condition;
        work(self);
        self.close_exits(pending_count);
        Arm {
            writes: self.cx.heap.undo_branch(checkpoint),
            end: self.cx.condition,
            is_complete: self.cx.condition == condition,
            has_exit: self.exit_count != exit_count,
        }
    }

    pub(super) fn merge_arms(
        &mut self,
        test: &TestResult<'a>,
        outer: Condition,
        first: Arm<'a>,
        second: Arm<'a>,
    ) {
        let select = |condition| match test.value {
            Value::Table(_) => Selector::RowMask(test.value.clone()),
            _ => Selector::Condition(condition),
        };
        let end = if first.is_complete && second.is_complete {
            outer
        } else {
            self.cx.or(first.end, second.end)
        };
        let has_partial_exit =
            [&first, &second].iter().any(|arm| arm.has_exit && arm.end != Condition::NEVER);
        // What an arm wrote before it raised an exception is discarded.
        let has_raised = |arm: &Arm<'a>| arm.end == Condition::NEVER && !arm.has_exit;
        self.cx.condition = outer;
        if has_raised(&first) || has_raised(&second) {
            self.cx.heap.apply_writes(if has_raised(&first) {
                second.writes
            } else {
                first.writes
            });
        } else if (first.end == Condition::NEVER) == (second.end == Condition::NEVER) {
            self.library.join_writes(self.cx, &select(test.condition), first.writes, second.writes);
        } else {
            let (live, exited, condition) = match first.end {
                Condition::NEVER => {
                    (second, first, self.cx.subtract(Condition::ALWAYS, test.condition))
                }
                _ => (first, second, test.condition),
            };
            self.defer_exit(select(condition), exited.writes);
            self.cx.heap.apply_writes(live.writes);
        }
        self.cx.condition = end;
        if has_partial_exit {
            self.guard_remaining_paths();
        }
    }

    /// Keeps later writes from the paths that have left the block.
    pub(super) fn guard_remaining_paths(&mut self) {
        if self.cx.condition != Condition::NEVER {
            self.defer_exit(Selector::Condition(self.cx.condition), Writes::new());
        }
    }

    fn defer_exit(&mut self, selector: Selector<'a>, exited_writes: Writes<'a>) {
        let (checkpoint, outer_selections) =
            (self.cx.heap.begin_branch(), self.cx.evaluation.controlling_selections.clone());
        self.pending_exits.push(PendingExit {
            selector,
            checkpoint,
            exited_writes,
            exit_count: self.exit_count,
            outer_selections,
        });
    }

    /// Joins the pending exits after the first `kept_count` with the paths that went on.
    pub(super) fn close_exits(&mut self, kept_count: usize) {
        let end = self.cx.condition;
        while self.pending_exits.len() > kept_count
            && let Some(exit) = self.pending_exits.pop()
        {
            let writes = self.cx.heap.undo_branch(exit.checkpoint);
            self.cx.evaluation.controlling_selections = exit.outer_selections;
            if end == Condition::NEVER && self.exit_count == exit.exit_count {
                self.cx.heap.apply_writes(exit.exited_writes);
                // The paths of that exit survive any earlier one.
                self.exit_count += 1;
            } else {
                self.cx.condition = Condition::ALWAYS;
                self.library.join_writes(self.cx, &exit.selector, writes, exit.exited_writes);
            }
        }
        self.cx.condition = end;
    }

    pub(super) fn evaluate_conditional(&mut self, node: &'a ast::ExprIf) -> Value<'a> {
        let following = if self.cx.loops.is_empty() { &[] } else { self.following };
        let get_dependents = || {
            let mut targets = list_following_targets(following);
            targets.extend([&*node.body, &*node.orelse].into_iter().flat_map(flatten_tuple));
            Dependents { targets, has_effect: true }
        };
        let test = self.evaluate_test(&node.test, &get_dependents);
        let (outer, site) = (self.cx.condition, self.cx.site);
        let conditions =
            [self.cx.and(outer, test.condition), self.cx.subtract(outer, test.condition)];
        match conditions {
            [_, Condition::NEVER] => return self.evaluate(&node.body),
            [Condition::NEVER, _] => return self.evaluate(&node.orelse),
            _ => {}
        }
        let (mut first, mut second) = (Value::None, Value::None);
        let then = self.run_arm(conditions[0], |this| first = this.evaluate(&node.body));
        let otherwise = self.run_arm(conditions[1], |this| second = this.evaluate(&node.orelse));
        self.cx.site = site;
        self.move_to(node.range());
        self.merge_arms(&test, outer, then, otherwise);
        let selector = match test.value {
            Value::Table(_) => Selector::RowMask(test.value.clone()),
            _ => Selector::Condition(test.condition),
        };
        let value = self.library.join_values(self.cx, &selector, first, second);
        let selections = self.cx.add_control_dependence(&test.value);
        let value = self.library.prepare_store(self.cx, value);
        self.cx.evaluation.controlling_selections = selections;
        value
    }
}
