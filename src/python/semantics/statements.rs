//! Blocks and simple statements.
//!
//! A `return`, `break`, `continue` or `raise` sets the path condition to [`Condition::NEVER`]. The
//! rest of a block runs under what remains of the condition, and its writes are joined with those
//! of the paths that left.

use ruff_python_ast::{self as ast, Expr, Stmt};

use crate::catalog::Kind;
use crate::graph::Condition;
use crate::python::context::CallContext;
use crate::python::context::annotations::settle_facts;
use crate::python::domain::call::Args;
use crate::python::domain::scopes::ScopeId;
use crate::python::domain::site::Code;
use crate::python::domain::value::Value;
use crate::python::semantics::Evaluator;
use crate::python::syntax::queries::{get_header, may_have_effect};

/// Runs a file's top level in `scope`.
pub fn execute_top_level<'a>(
    cx: &mut CallContext<'a>,
    code: Code<'a>,
    scope: ScopeId,
    body: &'a [Stmt],
) {
    let mut evaluator = Evaluator::new(cx, code, scope);
    evaluator.following = body;
    while let Some(statement) = evaluator.following.split_off_first() {
        let before = evaluator.cx.condition;
        evaluator.execute_statement(statement);
        evaluator.close_exits(0);
        // A script that stops early still shows what its later lines would do.
        if evaluator.cx.condition == Condition::NEVER {
            evaluator.cx.condition = before;
        }
    }
}

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn execute_block(&mut self, body: &'a [Stmt]) {
        let outer = std::mem::replace(&mut self.following, body);
        let pending_count = self.pending_exits.len();
        while let Some(statement) = self.following.split_off_first()
            && self.cx.condition != Condition::NEVER
        {
            let before = (self.cx.condition, self.exit_count, self.pending_exits.len());
            self.execute_statement(statement);
            let has_exited = self.cx.condition != before.0 && self.exit_count != before.1;
            if has_exited && self.pending_exits.len() == before.2 && !self.following.is_empty() {
                self.guard_remaining_paths();
            }
        }
        self.close_exits(pending_count);
        self.following = outer;
    }

    fn execute_statement(&mut self, statement: &'a Stmt) {
        if !self.cx.enter() {
            return;
        }
        let header = get_header(statement);
        self.move_to_statement(header);
        self.dispatch_statement(statement);
        if !self.code.is_stub {
            settle_facts(self.cx, self.code.span(header));
        }
        self.cx.leave();
    }

    fn dispatch_statement(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::Expr(node) => {
                // A notebook displays the value of a bare expression.
                let value = self.evaluate(&node.value);
                if self.cx.call_stack.is_empty()
                    && self.cx.loops.is_empty()
                    && !matches!(&*node.value, Expr::Call(call) if call.func.is_attribute_expr())
                {
                    self.library.display(self.cx, &value);
                }
            }
            Stmt::Assign(node) => {
                let value = self.evaluate_stored(&node.value);
                node.targets.iter().for_each(|target| self.assign(target, value.clone()));
            }
            Stmt::AnnAssign(node) => {
                if let Some(value) = &node.value {
                    let value = self.evaluate_stored(value);
                    let declared = self.create_declared_object(&value, &node.annotation);
                    self.assign(&node.target, declared.unwrap_or(value));
                }
            }
            Stmt::AugAssign(node) => self.execute_augmented_assignment(node),
            Stmt::Delete(node) => {
                for target in node.targets.iter().filter_map(Expr::as_subscript_expr) {
                    let (owner, key) = (self.evaluate(&target.value), self.evaluate(&target.slice));
                    self.cx.call_method(owner, "pop", Args::of([key]));
                }
            }
            Stmt::If(node) => self.execute_if(&node.test, &node.body, &node.elif_else_clauses),
            Stmt::Match(node) => self.execute_match(node),
            Stmt::For(node) => self.execute_for(node),
            Stmt::While(node) => self.execute_while(node),
            Stmt::With(node) => self.execute_with(node),
            Stmt::Try(node) => self.execute_try(node),
            Stmt::FunctionDef(node) => self.define_function(node),
            Stmt::ClassDef(node) => self.define_class(node),
            Stmt::Return(node) => {
                let value = node.value.as_ref().map_or(Value::None, |it| self.evaluate_stored(it));
                self.record_return(value);
            }
            Stmt::Raise(_) => self.cx.condition = Condition::NEVER,
            Stmt::Break(_) => self.exit_path(),
            Stmt::Continue(_) => {
                self.continued = self.cx.or(self.continued, self.cx.condition);
                self.exit_path();
            }
            Stmt::Assert(node) => {
                if may_have_effect(&node.test) {
                    self.evaluate(&node.test);
                }
            }
            Stmt::Import(node) => self.execute_import(node),
            Stmt::ImportFrom(node) => self.execute_import_from(node),
            Stmt::Global(node) => self.declare_outer_names(&node.names, false),
            Stmt::Nonlocal(node) => self.declare_outer_names(&node.names, true),
            Stmt::IpyEscapeCommand(node) => match node.kind {
                ast::IpyEscapeKind::Shell => self.cx.driver.run_shell_command(self.cx, &node.value),
                _ => self.cx.driver.run_magic(self.cx, self.scope, &node.value),
            },
            Stmt::Pass(_) | Stmt::TypeAlias(_) => {}
        }
    }

    /// For a `value` that unknown code has built, an object of the model or trainer class that its
    /// `annotation` names.
    fn create_declared_object(
        &mut self,
        value: &Value<'a>,
        annotation: &'a Expr,
    ) -> Option<Value<'a>> {
        let is_opaque = matches!(value, Value::Unknown(symbol) if symbol.gap.is_some());
        let is_name = annotation.is_name_expr() || annotation.is_attribute_expr();
        let class @ Value::Import(path) =
            (is_opaque && is_name).then(|| self.evaluate(annotation))?
        else {
            return None;
        };
        let is_model = matches!(self.cx.catalog.call(path)?.kind, Kind::Model | Kind::Trainer);
        is_model.then(|| self.cx.call(&class, Args::default()))
    }

    fn exit_path(&mut self) {
        self.exit_count += 1;
        self.cx.condition = Condition::NEVER;
    }

    pub(super) fn record_return(&mut self, value: Value<'a>) {
        if self.cx.condition != Condition::NEVER {
            let value = self.library.prepare_store(self.cx, value);
            self.returns.push((self.cx.condition, value));
            self.exit_path();
        }
    }

    fn declare_outer_names(&mut self, names: &'a [ast::Identifier], is_nonlocal: bool) {
        let heap = &mut self.cx.heap;
        for name in names.iter().map(ast::Identifier::as_str) {
            let is_owner = |&scope: &ScopeId| is_nonlocal && heap.own(scope, name).is_some();
            let owner = heap.enclosing(self.scope).skip(1).find(is_owner);
            if let Some(owner) = owner.or_else(|| heap.enclosing(self.scope).last()) {
                heap.share(self.scope, owner, name);
            }
        }
    }

    fn execute_with(&mut self, node: &'a ast::StmtWith) {
        let mut managers = Vec::new();
        for item in &node.items {
            let manager = self.evaluate(&item.context_expr);
            managers.push(manager.clone());
            let value = self.cx.fork_present(manager, &mut |cx, manager| match &manager {
                _ if cx.heap.has_method(&manager, "__enter__") => {
                    cx.call_method(manager, "__enter__", Args::default())
                }
                _ if cx.heap.has_method(&manager, "__aenter__") => {
                    cx.call_method(manager, "__aenter__", Args::default())
                }
                // A generator under `contextmanager`, which is the list of what it yields.
                Value::List(_) => cx
                    .heap
                    .items(&manager)
                    .and_then(|items| items.values.first().cloned())
                    .unwrap_or(Value::None),
                _ => manager,
            });
            if let Some(target) = &item.optional_vars {
                self.assign(target, value);
            }
        }
        self.execute_block(&node.body);
        for manager in managers.into_iter().rev() {
            if self.cx.condition != Condition::NEVER
                && self.cx.heap.has_method(&manager, "__exit__")
            {
                self.cx.call_method(
                    manager,
                    "__exit__",
                    Args::of([Value::None, Value::None, Value::None]),
                );
            }
        }
    }
}
