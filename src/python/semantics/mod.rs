//! Python's semantics: control flow, scopes, functions, classes and imports.
//!
//! An [`Evaluator`] runs one function call or one module body. It knows nothing of machine learning:
//! every operation on a value that the user's code does not define goes to the [`Library`].

mod assignment;
mod branches;
mod calls;
mod classes;
mod comprehensions;
mod definitions;
mod exceptions;
mod expressions;
mod imports;
mod loops;
pub mod modules;
mod operators;
mod patterns;
mod statements;
mod stubs;

use std::rc::Rc;

use ruff_python_ast::Stmt;
use ruff_text_size::TextRange;

use crate::graph::Condition;
use crate::python::context::CallContext;
use crate::python::context::interfaces::{Language, Library};
use crate::python::context::unions::{Members, Selector};
use crate::python::domain::call::Args;
use crate::python::domain::heap::{Checkpoint, Writes};
use crate::python::domain::scopes::ScopeId;
use crate::python::domain::site::Code;
use crate::python::domain::value::{FittedValue, Function, Value};
use crate::python::semantics::calls::{call_value, call_value_method, evaluate_default};
use crate::python::semantics::classes::{load_attribute, store_attribute};
use crate::python::semantics::imports::resolve_qualified_name;
use crate::python::semantics::modules::resolve_import;
use crate::python::semantics::stubs::{load_stub, run_quoted};

/// The writes of the paths that have left a block early, to be joined at the end of that block.
struct PendingExit<'a> {
    /// Holds on the paths that go on.
    selector: Selector<'a>,
    /// Where their own writes begin.
    checkpoint: Checkpoint,
    exited_writes: Writes<'a>,
    /// `Evaluator::exit_count` at the checkpoint.
    exit_count: usize,
    outer_selections: Option<Rc<FittedValue>>,
}

struct Evaluator<'c, 'a> {
    cx: &'c mut CallContext<'a>,
    library: &'static dyn Library,
    code: Code<'a>,
    scope: ScopeId,
    /// The scope around the class whose body is running, which is what its methods see.
    class_parent: Option<ScopeId>,
    /// In a method, its receiver and the scope of the class that defines it.
    receiver: Option<(Value<'a>, ScopeId)>,
    /// The statements after the current one in its block.
    following: &'a [Stmt],
    returns: Members<'a>,
    /// The list that stands for what a generator yields.
    yields: Option<Value<'a>>,
    /// A test of single rows that has steered the function.
    row_mask: Option<Value<'a>>,
    /// The paths that have reached a `continue` in the current iteration.
    continued: Condition,
    /// How many `return`, `break` and `continue` statements have run.
    exit_count: usize,
    pending_exits: Vec<PendingExit<'a>>,
}

impl<'c, 'a> Evaluator<'c, 'a> {
    fn new(cx: &'c mut CallContext<'a>, code: Code<'a>, scope: ScopeId) -> Self {
        Self {
            library: cx.library,
            cx,
            code,
            scope,
            class_parent: None,
            receiver: None,
            following: &[],
            returns: Vec::new(),
            yields: None,
            row_mask: None,
            continued: Condition::NEVER,
            exit_count: 0,
            pending_exits: Vec::new(),
        }
    }

    /// Makes `range` the current site. A stub's code leaves the site at the user's call.
    fn move_to(&mut self, range: TextRange) {
        if !self.code.is_stub {
            (self.cx.site.name, self.cx.site.span) =
                (self.code.slice(range), self.code.span(range));
        }
    }

    fn move_to_statement(&mut self, header: TextRange) {
        if !self.code.is_stub {
            self.cx.site.statement = self.code.span(header);
        }
        self.move_to(header);
    }
}

pub struct Python;

impl Language for Python {
    fn call<'a>(&self, cx: &mut CallContext<'a>, callee: &Value<'a>, args: Args<'a>) -> Value<'a> {
        call_value(cx, callee, args)
    }

    fn call_method<'a>(
        &self,
        cx: &mut CallContext<'a>,
        receiver: Value<'a>,
        name: &'a str,
        args: Args<'a>,
    ) -> Value<'a> {
        call_value_method(cx, receiver, name, args)
    }

    fn get_attribute<'a>(
        &self,
        cx: &mut CallContext<'a>,
        owner: Value<'a>,
        name: &'a str,
    ) -> Value<'a> {
        load_attribute(cx, owner, name)
    }

    fn set_attribute<'a>(
        &self,
        cx: &mut CallContext<'a>,
        owner: &Value<'a>,
        name: &'a str,
        value: Value<'a>,
    ) {
        store_attribute(cx, owner, name, value);
    }

    fn resolve_import<'a>(&self, cx: &mut CallContext<'a>, path: &'a str) -> Option<Value<'a>> {
        resolve_import(cx, path)
    }

    fn resolve_qualified_name<'a>(&self, cx: &mut CallContext<'a>, name: &'a str) -> Value<'a> {
        resolve_qualified_name(cx, name)
    }

    fn load_stub<'a>(&self, cx: &mut CallContext<'a>, name: &'a str) -> Option<Value<'a>> {
        load_stub(cx, name)
    }

    fn run_quoted<'a>(&self, cx: &mut CallContext<'a>, code: &str) -> Value<'a> {
        run_quoted(cx, code)
    }

    fn evaluate_default<'a>(
        &self,
        cx: &mut CallContext<'a>,
        function: &Function<'a>,
        index: usize,
    ) -> Option<Value<'a>> {
        evaluate_default(cx, function, index)
    }
}
