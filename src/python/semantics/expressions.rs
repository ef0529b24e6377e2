//! Expressions.

use std::rc::Rc;

use ruff_python_ast::{self as ast, Expr};
use ruff_python_ast::{FStringPartRef, InterpolatedStringElement};
use ruff_text_size::{Ranged, TextRange};

use crate::graph::Condition;
use crate::limits::MAX_ITEMS;
use crate::python::context::gaps::Limit;
use crate::python::domain::call::Args;
use crate::python::domain::heap::Items;
use crate::python::domain::value::{Binding, Body, Value};
use crate::python::semantics::Evaluator;
use crate::python::semantics::calls::{call_value, call_value_method};
use crate::python::semantics::classes::load_attribute;
use crate::python::semantics::comprehensions::Element;
use crate::python::semantics::imports::resolve_undefined;
use crate::python::semantics::operators::{evaluate_binary, load_item};
use crate::python::syntax::queries::{may_have_effect, passes_attribute};

/// The functions that end the process.
const EXIT_FUNCTIONS: [&str; 4] = ["exit", "quit", "sys.exit", "os._exit"];

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn evaluate(&mut self, expression: &'a Expr) -> Value<'a> {
        match expression {
            Expr::Name(name) => {
                let value = self.load_name(name);
                self.record_variable(name.range(), &value);
                value
            }
            Expr::StringLiteral(text) => Value::Str(text.value.to_str()),
            Expr::NumberLiteral(number) => match &number.value {
                ast::Number::Int(int) => Value::Int(int.as_i64().unwrap_or(i64::MAX)),
                ast::Number::Float(float) => Value::Float(*float),
                ast::Number::Complex { .. } => self.cx.create_unknown(),
            },
            Expr::BooleanLiteral(flag) => Value::Bool(flag.value),
            Expr::NoneLiteral(_) => Value::None,
            _ if self.cx.enter() => {
                let value = self.evaluate_compound(expression);
                self.cx.leave();
                value
            }
            _ => self.cx.create_unknown(),
        }
    }

    // Apart from `evaluate`, so that a name or a literal does not pay for its large stack frame.
    #[inline(never)]
    fn evaluate_compound(&mut self, expression: &'a Expr) -> Value<'a> {
        match expression {
            Expr::Call(node) => self.evaluate_call(node),
            Expr::Attribute(node) => self.evaluate_attribute(node),
            Expr::Subscript(node) => {
                let (owner, subscript) = self.evaluate_subscript_parts(node);
                load_item(self.cx, owner, subscript)
            }
            Expr::BinOp(node) => {
                let (left, right) = (self.evaluate(&node.left), self.evaluate(&node.right));
                self.move_to(node.range());
                evaluate_binary(self.cx, left, node.op, right)
            }
            Expr::UnaryOp(node) => {
                let operand = self.evaluate(&node.operand);
                self.cx.fork(operand, &mut |cx, operand| {
                    cx.library.apply_unary_operator(cx, node.op, operand)
                })
            }
            Expr::Compare(node) => self.evaluate_comparison_chain(node),
            Expr::BoolOp(node) => self.evaluate_boolean(node),
            Expr::If(node) => self.evaluate_conditional(node),
            Expr::Named(node) => {
                let value = self.evaluate(&node.value);
                self.assign(&node.target, value.clone());
                value
            }
            Expr::List(node) => self.evaluate_sequence(&node.elts, "list"),
            Expr::Tuple(node) => self.evaluate_sequence(&node.elts, "tuple"),
            Expr::Set(node) => self.evaluate_sequence(&node.elts, "set"),
            Expr::Dict(node) => self.evaluate_dict(node),
            Expr::ListComp(ast::ExprListComp { elt, generators, .. })
            | Expr::SetComp(ast::ExprSetComp { elt, generators, .. })
            | Expr::Generator(ast::ExprGenerator { elt, generators, .. }) => {
                self.evaluate_comprehension(Element::Item(elt), generators)
            }
            Expr::DictComp(node) => self.evaluate_comprehension(
                Element::Entry(node.key.as_deref(), &node.value),
                &node.generators,
            ),
            Expr::Lambda(node) => self.create_function(
                "lambda",
                node.parameters.as_deref(),
                Body::Lambda(&node.body),
                Binding::Instance,
            ),
            Expr::FString(node) => self.evaluate_formatted_string(node),
            Expr::TString(node) => {
                let values =
                    node.value.elements().map(|element| self.evaluate_interpolation(element));
                let values: Vec<_> = values.collect();
                self.library.format(self.cx, &values)
            }
            Expr::Slice(node) => {
                Value::Slice(Rc::new([&node.lower, &node.upper, &node.step].map(|end| {
                    let end = end.as_ref().map_or(Value::None, |end| self.evaluate(end));
                    self.cx.collapse(end)
                })))
            }
            Expr::EllipsisLiteral(_) => {
                Value::Slice(Rc::new([Value::None, Value::None, Value::None]))
            }
            Expr::Yield(node) => {
                let value = node.value.as_ref().map_or(Value::None, |value| self.evaluate(value));
                self.record_yield(value);
                Value::None
            }
            Expr::YieldFrom(node) => {
                let iterable = self.evaluate(&node.value);
                self.run_loop(iterable, &mut |this, item| this.record_yield(item));
                Value::None
            }
            Expr::Await(ast::ExprAwait { value, .. })
            | Expr::Starred(ast::ExprStarred { value, .. }) => self.evaluate(value),
            _ => self.cx.create_unknown(),
        }
    }

    fn record_yield(&mut self, value: Value<'a>) {
        if let Some(list) = self.yields.clone() {
            self.library.store_item(self.cx, &list, None, value);
        }
    }

    fn load_name(&mut self, name: &'a ast::ExprName) -> Value<'a> {
        match self.cx.heap.lookup(self.scope, name.id.as_str()) {
            Some(Value::Deferred(deferred)) if self.cx.evaluation.subject.is_some() => {
                let (expression, scope, code) = **deferred;
                Evaluator::new(self.cx, code, scope).evaluate(expression)
            }
            Some(Value::Deferred(_)) => {
                self.cx.evaluation.lacked_subject = true;
                self.cx.create_unknown()
            }
            Some(value @ (Value::Unknown(_) | Value::Import(_) | Value::Union(_))) => {
                self.cx.resolve(value.clone())
            }
            Some(value) => value.clone(),
            None => {
                let site = self.cx.site;
                self.move_to(name.range());
                let value = resolve_undefined(self.cx, self.scope, name.id.as_str());
                self.cx.site = site;
                value
            }
        }
    }

    fn evaluate_attribute(&mut self, node: &'a ast::ExprAttribute) -> Value<'a> {
        let name = node.attr.as_str();
        if name.len() == 1 && passes_attribute(&node.value, name) {
            let (code, scope) = (self.code, self.scope);
            return self.library.get_repeated_attribute(self.cx, name, &mut |cx| {
                Evaluator::new(cx, code, scope).evaluate(&node.value)
            });
        }
        let owner = self.evaluate(&node.value);
        self.move_to(node.range());
        let value = load_attribute(self.cx, owner, name);
        self.record_variable(node.attr.range(), &value);
        value
    }

    #[inline]
    pub(super) fn record_variable(&mut self, range: TextRange, value: &Value<'a>) {
        // Code in a stub or in a string has the span of its caller.
        if self.cx.environment.workspace.probe.is_some()
            && !self.code.is_stub
            && self.code.quoted_in.is_none()
        {
            self.cx.record_variable(self.code.span(range), value);
        }
    }

    /// The elements of a display that are evaluated. The first ones of a long list of literals
    /// stand for it.
    fn count_evaluated(&mut self, mut elements: impl ExactSizeIterator<Item = &'a Expr>) -> usize {
        let count = elements.len().min(MAX_ITEMS);
        if elements
            .by_ref()
            .skip(count)
            .any(|element| element.is_name_expr() || element.is_call_expr())
        {
            self.cx.exceed_limit(Limit::ContainerItems);
        }
        count
    }

    fn evaluate_sequence(&mut self, elements: &'a [Expr], type_name: &'static str) -> Value<'a> {
        let count = self.count_evaluated(elements.iter());
        let mut items = Items {
            open: count < elements.len(),
            values: Vec::with_capacity(count),
            keys: Vec::new(),
            type_name: Some(type_name),
        };
        for element in &elements[..count] {
            let value = self.evaluate(element);
            if element.is_starred_expr() {
                let more = self.library.iterate(self.cx, &value);
                items.values.extend(more.values.iter().take(MAX_ITEMS).cloned());
                items.open |= more.open;
            } else {
                items.values.push(value);
            }
        }
        self.cx.heap.list(items)
    }

    fn evaluate_dict(&mut self, node: &'a ast::ExprDict) -> Value<'a> {
        let count = self.count_evaluated(node.items.iter().map(|item| &item.value));
        let mut items = Items { open: count < node.items.len(), ..Items::default() };
        for item in &node.items[..count] {
            let key = item.key.as_ref().map(|key| self.evaluate(key));
            let value = self.evaluate(&item.value);
            match key {
                Some(key) => {
                    items.keys.push(self.cx.collapse(key));
                    items.values.push(value);
                }
                None => self.library.merge_entries(self.cx, &mut items, &value),
            }
        }
        self.cx.heap.dict(items)
    }

    fn evaluate_formatted_string(&mut self, node: &'a ast::ExprFString) -> Value<'a> {
        let mut values = Vec::new();
        for part in &node.value {
            match part {
                FStringPartRef::Literal(literal) => values.push(Value::Str(&literal.value)),
                FStringPartRef::FString(string) => {
                    values.extend(string.elements.iter().map(|it| self.evaluate_interpolation(it)))
                }
            }
        }
        self.library.format(self.cx, &values)
    }

    fn evaluate_interpolation(&mut self, element: &'a InterpolatedStringElement) -> Value<'a> {
        match element {
            InterpolatedStringElement::Literal(literal) => Value::Str(&literal.value),
            InterpolatedStringElement::Interpolation(field) => self.evaluate(&field.expression),
        }
    }

    fn evaluate_call(&mut self, node: &'a ast::ExprCall) -> Value<'a> {
        let Expr::Attribute(method) = &*node.func else {
            let (callee, args) =
                (self.evaluate(&node.func), self.evaluate_arguments(&node.arguments));
            self.move_to(node.func.range());
            return self.call_from_here(&callee, args);
        };
        let name = method.attr.as_str();
        let class_call = method.value.as_call_expr().and_then(|inner| inner.func.as_name_expr());
        if class_call.is_some_and(|class| class.id == "super") {
            let args = self.evaluate_arguments(&node.arguments);
            self.move_to(method.attr.range());
            return self.call_super_method(name, args);
        }
        let receiver = self.evaluate(&method.value);
        if let Value::Inert = receiver {
            let arguments = node
                .arguments
                .args
                .iter()
                .chain(node.arguments.keywords.iter().map(|it| &it.value));
            arguments
                .filter(|argument| may_have_effect(argument))
                .for_each(|it| drop(self.evaluate(it)));
            return receiver;
        }
        let outer_subject = self.cx.evaluation.subject.clone();
        let receiver = self.library.prepare_receiver(self.cx, receiver, name);
        let args = self.evaluate_arguments(&node.arguments);
        self.cx.evaluation.subject = outer_subject;
        let is_short = class_call.is_some()
            || matches!(&*method.value, Expr::Name(_))
            || matches!(&*method.value, Expr::Attribute(inner) if inner.value.is_name_expr());
        self.move_to(if is_short { method.range() } else { method.attr.range() });
        if let Value::Import(_) = receiver {
            let callee = load_attribute(self.cx, receiver, name);
            return self.call_from_here(&callee, args);
        }
        self.cx.caller_scope = self.scope;
        call_value_method(self.cx, receiver, name, args)
    }

    fn call_from_here(&mut self, callee: &Value<'a>, args: Args<'a>) -> Value<'a> {
        if matches!(callee, Value::Import(path) if EXIT_FUNCTIONS.contains(path)) {
            self.cx.condition = Condition::NEVER;
            return Value::None;
        }
        self.cx.caller_scope = self.scope;
        call_value(self.cx, callee, args)
    }

    pub(super) fn evaluate_arguments(&mut self, arguments: &'a ast::Arguments) -> Args<'a> {
        let mut args = Args::default();
        args.keywords.reserve_exact(arguments.keywords.len());
        for argument in &arguments.args {
            let value = self.evaluate(argument);
            if argument.is_starred_expr() {
                let more = self.library.iterate(self.cx, &value);
                args.positional.extend(more.values.iter().take(MAX_ITEMS).cloned());
            } else {
                args.positional.push(value);
            }
        }
        for keyword in &arguments.keywords {
            let mut value = self.evaluate(&keyword.value);
            if let Some(name) = &keyword.arg {
                args.keywords.push((name.as_str(), value));
                continue;
            }
            if let Value::Union(members) = self.cx.remove_none(value.clone()) {
                value = self.cx.join_members(members.to_vec());
            }
            value = self.cx.remove_none(value);
            let Some(items) = self.cx.heap.items(&value) else {
                args.spread = Some(value);
                continue;
            };
            for (key, value) in items.keys.iter().zip(&items.values) {
                match key.text() {
                    Some(key) => args.keywords.push((key, value.clone())),
                    None => args.spread = Some(value.clone()),
                }
            }
        }
        args
    }
}
