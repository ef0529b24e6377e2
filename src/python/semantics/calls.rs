//! Calls. A function of the user's is inlined with its actual arguments.

use std::rc::Rc;

use ruff_python_ast::visitor::{Visitor, walk_expr, walk_stmt};
use ruff_python_ast::{Expr, Stmt};

use crate::graph::Condition;
use crate::limits::{MAX_CALL_DEPTH, MAX_RECURSION, MAX_STUB_RECURSION};
use crate::python::context::CallContext;
use crate::python::context::gaps::Limit;
use crate::python::context::unions::Selector;
use crate::python::domain::call::Args;
use crate::python::domain::heap::Items;
use crate::python::domain::value::{Binding, Body, Function, Value};
use crate::python::semantics::Evaluator;
use crate::python::semantics::classes::{instantiate_class, load_attribute};

pub fn call_value<'a>(cx: &mut CallContext<'a>, callee: &Value<'a>, args: Args<'a>) -> Value<'a> {
    if !cx.enter() {
        return cx.create_unknown();
    }
    let result = match cx.resolve(callee.clone()) {
        callee @ Value::Union(_) => {
            cx.fork_present(callee, &mut |cx, callee| call_value(cx, &callee, args.clone()))
        }
        Value::Function(function) => call_function(cx, &function, None, args),
        Value::Class(class) => instantiate_class(cx, &class, args),
        Value::Method(method) => call_value_method(cx, method.0.clone(), method.1, args),
        callee @ Value::Instance(..) => call_value_method(cx, callee, "__call__", args),
        Value::Inert => Value::Inert,
        callee => cx.library.call(cx, &callee, args),
    };
    cx.leave();
    result
}

pub fn call_value_method<'a>(
    cx: &mut CallContext<'a>,
    receiver: Value<'a>,
    name: &'a str,
    args: Args<'a>,
) -> Value<'a> {
    if matches!(receiver, Value::Inert) || !cx.enter() {
        return Value::Inert;
    }
    let receiver = cx.resolve(receiver);
    let result = match &receiver {
        Value::Union(_) => cx.fork_present(receiver, &mut |cx, receiver| {
            call_value_method(cx, receiver, name, args.clone())
        }),
        Value::Import(_) => {
            let callee = load_attribute(cx, receiver, name);
            call_value(cx, &callee, args)
        }
        Value::Instance(scope, _) if let Some(callee) = cx.heap.own(*scope, name).cloned() => {
            call_value(cx, &callee, args)
        }
        Value::Class(class) | Value::Instance(_, class) => {
            match cx.heap.find_class_attribute(class, name) {
                Some(Value::Function(function)) if function.binding == Binding::Property => {
                    let callee = load_attribute(cx, receiver, name);
                    call_value(cx, &callee, args)
                }
                Some(Value::Function(function)) => {
                    cx.library.call_user_method(cx, &receiver, name, args, &mut |cx, args| {
                        call_bound(cx, &function, &receiver, args)
                    })
                }
                Some(callee) => call_value(cx, &callee, args),
                None if cx.heap.has_method(&receiver, "__getattr__") && !name.starts_with("__") => {
                    let callee = load_attribute(cx, receiver, name);
                    call_value(cx, &callee, args)
                }
                None => cx.library.call_method(cx, &receiver, name, args),
            }
        }
        _ => cx.library.call_method(cx, &receiver, name, args),
    };
    cx.leave();
    result
}

/// Calls a function that was found on the class of `receiver`, or on `receiver` if it is a class.
pub fn call_bound<'a>(
    cx: &mut CallContext<'a>,
    function: &Rc<Function<'a>>,
    receiver: &Value<'a>,
    args: Args<'a>,
) -> Value<'a> {
    let receiver = match (function.binding, receiver) {
        (Binding::Class, Value::Instance(_, class)) => Some(Value::Class(class.clone())),
        (Binding::Static, _) | (Binding::Instance, Value::Class(_)) => None,
        _ => Some(receiver.clone()),
    };
    call_function(cx, function, receiver, args)
}

/// Whether one of the user's functions is active twice.
fn is_recursing(call_stack: &[Rc<Function<'_>>]) -> bool {
    call_stack.iter().enumerate().any(|(index, function)| {
        !function.code.is_stub && call_stack[..index].iter().any(|it| Rc::ptr_eq(it, function))
    })
}

fn call_function<'a>(
    cx: &mut CallContext<'a>,
    function: &Rc<Function<'a>>,
    receiver: Option<Value<'a>>,
    mut args: Args<'a>,
) -> Value<'a> {
    function.called.set(true);
    let recursion_depth =
        cx.call_stack.iter().filter(|active| Rc::ptr_eq(active, function)).count();
    let max_recursion_depth = match function.code.is_stub {
        true => MAX_STUB_RECURSION,
        // Each further level of mutual recursion would multiply the work.
        false if recursion_depth > 0 && is_recursing(&cx.call_stack) => 1,
        false => MAX_RECURSION,
    };
    if cx.call_stack.len() >= MAX_CALL_DEPTH {
        cx.exceed_limit(Limit::CallDepth);
    }
    if recursion_depth >= max_recursion_depth || cx.call_stack.len() >= MAX_CALL_DEPTH {
        return cx.library.call(cx, &Value::Function(function.clone()), args);
    }
    match receiver {
        Some(receiver) => args.positional.insert(0, receiver),
        None => cx.library.bind_command_arguments(cx, function, &mut args),
    }
    let (site, entry, scope) = (cx.site, cx.condition, cx.heap.new_scope(Some(function.scope)));
    cx.call_stack.push(function.clone());
    cx.builder.enter_call(if function.code.is_stub { Default::default() } else { site });
    let mut evaluator = Evaluator::new(cx, function.code, scope);
    evaluator.receiver = args.positional.first().cloned().zip(function.class_scope);
    evaluator.bind_parameters(function, args);
    let result = evaluator.run_body(function, entry);
    cx.builder.leave_call();
    cx.call_stack.pop();
    // An exception that the callee raises ends no path of the caller.
    (cx.site, cx.condition) = (site, entry);
    result
}

/// Whether `body` has a `yield` outside any nested definition.
fn is_generator(body: &[Stmt]) -> bool {
    struct Finder(bool);
    impl<'s> Visitor<'s> for Finder {
        fn visit_stmt(&mut self, statement: &'s Stmt) {
            if !matches!(statement, Stmt::FunctionDef(_) | Stmt::ClassDef(_)) {
                walk_stmt(self, statement);
            }
        }

        fn visit_expr(&mut self, expression: &'s Expr) {
            match expression {
                Expr::Yield(_) | Expr::YieldFrom(_) => self.0 = true,
                Expr::Await(_) | Expr::If(_) => walk_expr(self, expression),
                _ => {}
            }
        }
    }
    let mut finder = Finder(false);
    finder.visit_body(body);
    finder.0
}

pub fn evaluate_default<'a>(
    cx: &mut CallContext<'a>,
    function: &Function<'a>,
    index: usize,
) -> Option<Value<'a>> {
    if let Some((_, value)) = function.captured_defaults.iter().find(|it| it.0 == index) {
        return Some(cx.resolve(value.clone()));
    }
    let default = function.parameters?.iter_non_variadic_params().nth(index)?.default()?;
    let scope = function.class_scope.unwrap_or(function.scope);
    Some(cx.with_site(cx.site, |cx| Evaluator::new(cx, function.code, scope).evaluate(default)))
}

impl<'a> Evaluator<'_, 'a> {
    /// `entry` is the path condition of the call.
    fn run_body(&mut self, function: &Function<'a>, entry: Condition) -> Value<'a> {
        let site = self.cx.site;
        match function.body {
            Body::Block(body) => {
                if *function.is_generator.get_or_init(|| is_generator(body)) {
                    self.yields = Some(self.cx.heap.list(Items::default()));
                }
                self.execute_block(body);
                self.record_return(Value::None);
            }
            Body::Lambda(body) => {
                let value = self.evaluate(body);
                self.record_return(value);
            }
        }
        (self.cx.condition, self.cx.site) = (entry, site);
        let returns = std::mem::take(&mut self.returns);
        match (self.yields.take(), self.row_mask.take()) {
            (Some(list), _) => list,
            (None, Some(mask)) => {
                let (selector, values) =
                    (Selector::RowMask(mask), returns.into_iter().map(|it| it.1));
                values
                    .reduce(|first, second| {
                        self.library.join_values(self.cx, &selector, first, second)
                    })
                    .unwrap_or(Value::None)
            }
            (None, None) => self.cx.join_members(returns),
        }
    }

    fn bind_parameters(&mut self, function: &Function<'a>, args: Args<'a>) {
        let Some(parameters) = function.parameters else { return };
        let Args { positional, mut keywords, spread } = args;
        let mut positional = positional.into_iter();
        let positional_count = parameters.posonlyargs.len() + parameters.args.len();
        for (index, parameter) in parameters.iter_non_variadic_params().enumerate() {
            let name = parameter.name().as_str();
            let given = (index < positional_count).then(|| positional.next()).flatten();
            let given = given
                .or_else(|| Some(keywords.remove(keywords.iter().position(|it| it.0 == name)?).1));
            let value = match (given, &spread) {
                (Some(value), _) => Some(value),
                (None, Some(spread @ Value::Fitted(_))) => Some(spread.clone()),
                (None, Some(_)) => None,
                (None, None) => evaluate_default(self.cx, function, index),
            };
            let value = value.unwrap_or_else(|| self.cx.create_unknown());
            self.cx.heap.bind(self.scope, name, value);
        }
        if let Some(rest) = &parameters.vararg {
            let list = self.cx.heap.tuple(positional);
            self.cx.heap.bind(self.scope, rest.name.as_str(), list);
        }
        if let Some(rest) = &parameters.kwarg {
            let dict = self.cx.heap.record(keywords);
            if let Some(spread) = spread {
                let key = self.cx.create_unknown();
                self.library.store_item(self.cx, &dict, Some(key), spread);
            }
            self.cx.heap.bind(self.scope, rest.name.as_str(), dict);
        }
    }

    /// `super().name(...)`.
    pub(super) fn call_super_method(&mut self, name: &'a str, args: Args<'a>) -> Value<'a> {
        let own = self.receiver.clone();
        let Some((receiver @ (Value::Instance(_, class) | Value::Class(class)), defining_scope)) =
            &own
        else {
            return self.cx.create_unknown();
        };
        let mut later = class.iter_mro().skip_while(|class| class.scope != *defining_scope).skip(1);
        match (
            later.find_map(|class| self.cx.heap.own(class.scope, name).cloned()),
            self.cx.heap.get_library_base(receiver),
        ) {
            (Some(Value::Function(function)), _) => call_bound(self.cx, &function, receiver, args),
            (_, Some(base)) if name != "__init__" => call_value_method(self.cx, base, name, args),
            _ => Value::None,
        }
    }
}
