//! `def` and `class` statements, with their decorators.

use std::rc::Rc;

use ruff_python_ast::{self as ast, Decorator, Parameters, Stmt};
use ruff_text_size::Ranged;

use crate::python::domain::call::Args;
use crate::python::domain::class::Class;
use crate::python::domain::value::{Binding, Body, Function, Value};
use crate::python::semantics::Evaluator;
use crate::python::semantics::calls::call_value;
use crate::python::syntax::queries::get_last_name;

/// The binding that a built-in decorator gives a method.
fn get_binding(decorator: &Decorator) -> Option<Binding> {
    match get_last_name(&decorator.expression).filter(|_| !decorator.expression.is_call_expr())? {
        "staticmethod" => Some(Binding::Static),
        "classmethod" => Some(Binding::Class),
        "property" | "cached_property" => Some(Binding::Property),
        _ => None,
    }
}

/// Whether the user's code defines `value`, so that calling it runs that code.
fn is_user_defined(value: &Value<'_>) -> bool {
    match value {
        Value::Function(_) | Value::Class(_) | Value::Instance(..) => true,
        Value::Method(method) => is_user_defined(&method.0),
        _ => false,
    }
}

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn create_function(
        &mut self,
        name: &'a str,
        parameters: Option<&'a Parameters>,
        body: Body<'a>,
        binding: Binding,
    ) -> Value<'a> {
        let defaults =
            parameters.into_iter().flat_map(Parameters::iter_non_variadic_params).enumerate();
        // A variable may be rebound before the call, as in `lambda k=k: ...`.
        let captured_defaults = defaults.filter_map(|(index, parameter)| {
            Some((
                index,
                self.cx.heap.lookup(self.scope, &parameter.default()?.as_name_expr()?.id)?.clone(),
            ))
        });
        Value::Function(Rc::new(Function {
            name,
            parameters,
            body,
            scope: self.class_parent.unwrap_or(self.scope),
            class_scope: self.class_parent.map(|_| self.scope),
            code: self.code,
            binding,
            captured_defaults: captured_defaults.collect(),
            is_generator: Default::default(),
            called: Default::default(),
        }))
    }

    pub(super) fn define_function(&mut self, node: &'a ast::StmtFunctionDef) {
        let binding = node.decorator_list.iter().find_map(get_binding).unwrap_or(Binding::Instance);
        let function = self.create_function(
            node.name.as_str(),
            Some(&node.parameters),
            Body::Block(&node.body),
            binding,
        );
        let accessor = node
            .decorator_list
            .iter()
            .find_map(|it| Some(it.expression.as_attribute_expr()?.attr.as_str()));
        if let Some(accessor @ ("setter" | "deleter")) = accessor {
            let name = self.cx.intern_all(&[node.name.as_str(), ".", accessor]);
            return self.cx.heap.bind(self.scope, name, function);
        }
        self.record_definition(&function);
        let decorated = match self.apply_decorators(function, &node.decorator_list) {
            Value::Function(wrapper) if wrapper.binding != binding => {
                Value::Function(Rc::new(Function { binding, ..(*wrapper).clone() }))
            }
            decorated => decorated,
        };
        self.cx.heap.bind(self.scope, node.name.as_str(), decorated);
    }

    pub(super) fn define_class(&mut self, node: &'a ast::StmtClassDef) {
        let mut bases = Vec::new();
        for base in node.bases() {
            let base = self.evaluate(base);
            bases.push(self.cx.collapse(base));
        }
        let annotated = node.body.iter().filter_map(Stmt::as_ann_assign_stmt);
        let fields =
            annotated.filter_map(|field| Some(field.target.as_name_expr()?.id.as_str())).collect();
        let parent = self.class_parent.unwrap_or(self.scope);
        let scope = self.cx.heap.new_scope(Some(parent));
        let outer = (std::mem::replace(&mut self.scope, scope), self.class_parent.replace(parent));
        self.execute_block(&node.body);
        (self.scope, self.class_parent) = outer;
        let class = Rc::new(Class::new(node.name.as_str(), scope, bases, fields));
        let hook = class
            .iter_mro()
            .skip(1)
            .find_map(|base| self.cx.heap.own(base.scope, "__init_subclass__").cloned());
        let class = Value::Class(class);
        if let Some(hook) = hook {
            call_value(self.cx, &hook, Args::of([class.clone()]));
        }
        self.record_definition(&class);
        let decorated = self.apply_decorators(class, &node.decorator_list);
        self.cx.heap.bind(self.scope, node.name.as_str(), decorated);
    }

    fn record_definition(&mut self, definition: &Value<'a>) {
        let is_top_level = self.cx.call_stack.is_empty() && self.class_parent.is_none();
        if is_top_level && !self.code.is_stub && self.code.file == self.cx.process.file {
            self.cx.process.definitions.push(definition.clone());
        }
    }

    fn apply_decorators(
        &mut self,
        mut definition: Value<'a>,
        decorators: &'a [Decorator],
    ) -> Value<'a> {
        for expression in
            decorators.iter().rev().filter(|it| get_binding(it).is_none()).map(|it| &it.expression)
        {
            let call = expression.as_call_expr();
            let decorator = self.evaluate(call.map_or(expression, |call| &call.func));
            let args = call.map(|call| self.evaluate_arguments(&call.arguments));
            self.move_to(expression.range());
            if !is_user_defined(&decorator) {
                let name = get_last_name(expression).unwrap_or_default();
                definition =
                    self.library.decorate(self.cx, definition, name, &args.unwrap_or_default());
                continue;
            }
            let decorator =
                args.map_or(decorator.clone(), |args| call_value(self.cx, &decorator, args));
            let result = call_value(self.cx, &decorator, Args::of([definition.clone()]));
            // A decorator whose result cannot be traced is assumed to keep the definition's behaviour.
            if is_user_defined(&result) {
                definition = result;
            }
        }
        definition
    }
}
