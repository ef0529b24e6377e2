//! `try` statements.
//!
//! The body runs to its end, and each handler is then an optional arm that sees what the body
//! bound. A handler therefore changes only the variables that it assigns: one that logs and
//! continues does not create a path on which the body was skipped. A variable that it does assign
//! starts from its value before the `try`, because the handler replaces the body's assignment.

use ruff_python_ast::{self as ast, Expr};

use crate::graph::Condition;
use crate::python::domain::heap::Writes;
use crate::python::domain::value::Value;
use crate::python::semantics::Evaluator;
use crate::python::semantics::branches::{Arm, TestResult};
use crate::python::syntax::queries::{
    flatten_tuple, get_last_name, is_same_location, list_targets,
};

fn catches_only_import_errors(handler: &ast::ExceptHandlerExceptHandler) -> bool {
    let is_import_error =
        |it: &Expr| matches!(get_last_name(it), Some("ImportError" | "ModuleNotFoundError"));
    handler.type_.as_deref().is_some_and(|types| flatten_tuple(types).iter().all(is_import_error))
}

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn execute_try(&mut self, node: &'a ast::StmtTry) {
        let (entry, pending_count) = (self.cx.condition, self.pending_exits.len());
        let (return_count, exit_count) = (self.returns.len(), self.exit_count);
        let unknown_import_count = self.cx.process.unknown_import_count;
        let previous_values = self.list_reassigned_values(node);
        self.execute_block(&node.body);
        let has_unknown_import = self.cx.process.unknown_import_count != unknown_import_count;
        let always_raises = self.cx.condition == Condition::NEVER && self.exit_count == exit_count;
        self.execute_block(&node.orelse);
        for ast::ExceptHandler::ExceptHandler(handler) in &node.handlers {
            if always_raises || has_unknown_import || !catches_only_import_errors(handler) {
                self.execute_handler(handler, entry, return_count, &previous_values);
            }
        }
        self.close_exits(pending_count);
        let end = std::mem::replace(&mut self.cx.condition, entry);
        self.execute_block(&node.finalbody);
        self.cx.condition = self.cx.and(self.cx.condition, end);
    }

    /// The current values of the variables that both the body and a handler assign.
    fn list_reassigned_values(&self, node: &'a ast::StmtTry) -> Vec<(&'a str, Value<'a>)> {
        let is_reassigned = |target: &&Expr| {
            let statements =
                node.handlers.iter().flat_map(|ast::ExceptHandler::ExceptHandler(it)| &it.body);
            statements.flat_map(list_targets).any(|other| is_same_location(target, other))
        };

        let names = node
            .body
            .iter()
            .flat_map(list_targets)
            .filter(is_reassigned)
            .filter_map(Expr::as_name_expr);
        names
            .filter_map(|name| {
                Some((name.id.as_str(), self.cx.heap.own(self.scope, &name.id)?.clone()))
            })
            .collect()
    }

    /// `return_count` is the number of returns before the `try` statement.
    fn execute_handler(
        &mut self,
        handler: &'a ast::ExceptHandlerExceptHandler,
        entry: Condition,
        return_count: usize,
        previous_values: &[(&'a str, Value<'a>)],
    ) {
        let (end, body_returns) = (self.cx.condition, return_count..self.returns.len());
        let (is_raised, node_count) = (self.cx.create_condition(), self.cx.builder.nodes().len());
        let reached = self.cx.and(entry, is_raised);
        let arm = self.run_arm(reached, |this| {
            for (name, value) in previous_values {
                this.cx.heap.bind(this.scope, name, value.clone());
            }
            if let Some(name) = &handler.name {
                let exception = this.cx.create_unknown();
                this.cx.heap.bind(this.scope, name.as_str(), exception);
            }
            this.execute_block(&handler.body);
        });
        let returns_value = self.returns[body_returns.end..].iter().any(|it| !it.1.is_constant());
        let only_abandons = arm.end == Condition::NEVER
            && !returns_value
            && self.cx.builder.nodes().len() == node_count;
        if only_abandons && (end != Condition::NEVER || !body_returns.is_empty()) {
            self.returns.truncate(body_returns.end);
            self.cx.condition = end;
            return;
        }
        for index in body_returns {
            self.returns[index].0 = self.cx.subtract(self.returns[index].0, is_raised);
        }
        let body = Arm {
            writes: Writes::new(),
            end: self.cx.subtract(end, is_raised),
            is_complete: end == entry,
            has_exit: end == Condition::NEVER,
        };
        self.merge_arms(&TestResult::from_condition(is_raised), entry, arm, body);
    }
}
