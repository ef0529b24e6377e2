//! What built-in types and libraries do. `rules/calls/` gives the kind of each call, and a model is
//! the function for one kind: it takes a [`CallContext`] and a [`BoundCall`], and gives a [`Value`].

pub mod arguments;
pub mod attributes;
pub mod builtins;
pub mod calls;
pub mod estimators;
pub mod joins;
pub mod networks;
pub mod splitters;
pub mod subscripts;
pub mod system;
pub mod tables;
pub mod taint;
pub mod unknown_calls;

use std::rc::Rc;

use ruff_python_ast::{CmpOp, Operator, UnaryOp};

use crate::python::context::CallContext;
use crate::python::context::interfaces::{
    ComparisonUse, ItemFilter, Iteration, Library, MethodBody,
};
use crate::python::context::refinements::Origin;
use crate::python::context::unions::Selector;
use crate::python::domain::call::{Access, Args, Subscript};
use crate::python::domain::heap::{Items, Writes};
use crate::python::domain::value::{Function, Value};
use crate::python::models::attributes::{
    call_library_method, get_library_attribute, prepare_receiver, set_library_attribute,
};
use crate::python::models::builtins::containers::{merge_entries, store_item};
use crate::python::models::builtins::iteration::{iterate_value, plan_iteration, unpack_value};
use crate::python::models::builtins::operators::{
    apply_binary_operator, apply_unary_operator, compare_values,
};
use crate::python::models::builtins::strings::format_values;
use crate::python::models::calls::{call_library_value, resolve_library_name};
use crate::python::models::estimators::selection::{
    apply_control_dependence, mark_reported, select_by_comparison,
};
use crate::python::models::estimators::subclasses::create_library_base;
use crate::python::models::joins::{join_values, join_writes};
use crate::python::models::networks::datasets::unpack_dataset;
use crate::python::models::networks::get_network_item;
use crate::python::models::networks::methods::{
    call_network_method, call_user_network_method, get_network_attribute,
};
use crate::python::models::networks::outputs::{
    apply_output_operator, compare_output, intersect_predictions,
};
use crate::python::models::subscripts::{get_indexer, get_item, set_item};
use crate::python::models::system::commands::{apply_library_decorator, bind_command_arguments};
use crate::python::models::tables::column_names::filter_column_names;
use crate::python::models::tables::transposition::get_repeated_attribute;

pub struct Models;

impl Library for Models {
    fn call<'a>(&self, cx: &mut CallContext<'a>, callee: &Value<'a>, args: Args<'a>) -> Value<'a> {
        call_library_value(cx, callee, args)
    }

    fn call_method<'a>(
        &self,
        cx: &mut CallContext<'a>,
        receiver: &Value<'a>,
        name: &'a str,
        args: Args<'a>,
    ) -> Value<'a> {
        call_network_method(cx, receiver, name, &args)
            .unwrap_or_else(|| call_library_method(cx, receiver, name, args))
    }

    fn call_user_method<'a>(
        &self,
        cx: &mut CallContext<'a>,
        instance: &Value<'a>,
        name: &'a str,
        args: Args<'a>,
        body: MethodBody<'_, 'a>,
    ) -> Value<'a> {
        let first_node = cx.builder.nodes().len();
        let is_uncalled_transform = name == "transform" && cx.call_stack.is_empty() && args.values().any(|it| matches!(it, Value::Unknown(symbol) if cx.unknowns.is(*symbol, Origin::Parameter)));
        let result = call_user_network_method(cx, instance, name, args, body);
        if let Some(output) = cx.heap.frame(&result).filter(|_| is_uncalled_transform) {
            cx.builder.events.uncalled_transforms.push((first_node, output.node));
        }
        result
    }

    fn prepare_receiver<'a>(
        &self,
        cx: &mut CallContext<'a>,
        receiver: Value<'a>,
        name: &str,
    ) -> Value<'a> {
        prepare_receiver(cx, receiver, name)
    }

    fn create_base<'a>(
        &self,
        cx: &mut CallContext<'a>,
        base: &Value<'a>,
        class_name: &'a str,
        args: &Args<'a>,
    ) -> Option<Value<'a>> {
        create_library_base(cx, base, class_name, args)
    }

    fn decorate<'a>(
        &self,
        cx: &mut CallContext<'a>,
        definition: Value<'a>,
        name: &str,
        args: &Args<'a>,
    ) -> Value<'a> {
        apply_library_decorator(cx, definition, name, args)
    }

    fn bind_command_arguments<'a>(
        &self,
        cx: &mut CallContext<'a>,
        function: &Rc<Function<'a>>,
        args: &mut Args<'a>,
    ) {
        bind_command_arguments(cx, function, args)
    }

    fn resolve_import<'a>(&self, cx: &mut CallContext<'a>, path: &'a str) -> Option<Value<'a>> {
        resolve_library_name(cx, path)
    }

    fn get_attribute<'a>(
        &self,
        cx: &mut CallContext<'a>,
        owner: &Value<'a>,
        name: &'a str,
    ) -> Value<'a> {
        get_network_attribute(cx, owner, name)
            .unwrap_or_else(|| get_library_attribute(cx, owner, name))
    }

    fn set_attribute<'a>(
        &self,
        cx: &mut CallContext<'a>,
        owner: &Value<'a>,
        name: &'a str,
        value: Value<'a>,
    ) {
        set_library_attribute(cx, owner, name, value)
    }

    fn get_repeated_attribute<'a>(
        &self,
        cx: &mut CallContext<'a>,
        name: &'a str,
        owner: &mut dyn FnMut(&mut CallContext<'a>) -> Value<'a>,
    ) -> Value<'a> {
        get_repeated_attribute(cx, name, owner)
    }

    fn get_indexer(&self, attribute: &str) -> Option<Access> {
        get_indexer(attribute)
    }

    fn get_item<'a>(
        &self,
        cx: &mut CallContext<'a>,
        owner: &Value<'a>,
        subscript: &Subscript<'a>,
    ) -> Value<'a> {
        get_network_item(cx, owner, subscript).unwrap_or_else(|| get_item(cx, owner, subscript))
    }

    fn set_item<'a>(
        &self,
        cx: &mut CallContext<'a>,
        owner: Value<'a>,
        subscript: &Subscript<'a>,
        value: Value<'a>,
    ) -> Option<Value<'a>> {
        set_item(cx, owner, subscript, value)
    }

    fn store_item<'a>(
        &self,
        cx: &mut CallContext<'a>,
        container: &Value<'a>,
        key: Option<Value<'a>>,
        value: Value<'a>,
    ) {
        store_item(cx, container, key, value)
    }

    fn merge_entries<'a>(
        &self,
        cx: &mut CallContext<'a>,
        items: &mut Items<'a>,
        other: &Value<'a>,
    ) {
        merge_entries(cx, items, other)
    }

    fn apply_binary_operator<'a>(
        &self,
        cx: &mut CallContext<'a>,
        left: Value<'a>,
        op: Operator,
        right: Value<'a>,
    ) -> Value<'a> {
        apply_output_operator(cx, &left, op, &right)
            .unwrap_or_else(|| apply_binary_operator(cx, left, op, right))
    }

    fn apply_unary_operator<'a>(
        &self,
        cx: &mut CallContext<'a>,
        op: UnaryOp,
        operand: Value<'a>,
    ) -> Value<'a> {
        apply_unary_operator(cx, op, operand)
    }

    fn compare<'a>(
        &self,
        cx: &mut CallContext<'a>,
        left: &Value<'a>,
        op: CmpOp,
        right: &Value<'a>,
    ) -> Value<'a> {
        compare_output(cx, left, op, right).unwrap_or_else(|| compare_values(cx, left, op, right))
    }

    fn compare_in_test<'a>(
        &self,
        cx: &mut CallContext<'a>,
        operands: &[Value<'a>; 2],
        get_use: &dyn Fn() -> ComparisonUse,
    ) -> Option<Value<'a>> {
        select_by_comparison(cx, operands, get_use)
    }

    fn format<'a>(&self, cx: &mut CallContext<'a>, values: &[Value<'a>]) -> Value<'a> {
        format_values(cx, values)
    }

    fn iterate<'a>(&self, cx: &mut CallContext<'a>, iterable: &Value<'a>) -> Rc<Items<'a>> {
        iterate_value(cx, iterable)
    }

    fn plan_iteration<'a>(&self, cx: &mut CallContext<'a>, iterable: &Value<'a>) -> Iteration<'a> {
        plan_iteration(cx, iterable)
    }

    fn filter_items<'a>(
        &self,
        cx: &mut CallContext<'a>,
        iterable: &Value<'a>,
        compared: &[Option<(CmpOp, Value<'a>)>],
        filter: ItemFilter<'_, 'a>,
    ) -> Option<Value<'a>> {
        match compared {
            [Some((CmpOp::In, other))] if matches!(iterable, Value::List(_)) => {
                intersect_predictions(cx, iterable, other)
            }
            _ => filter_column_names(cx, iterable, compared, filter),
        }
    }

    fn unpack<'a>(
        &self,
        cx: &mut CallContext<'a>,
        value: &Value<'a>,
        count: usize,
        starred: Option<usize>,
    ) -> Vec<Value<'a>> {
        starred
            .is_none()
            .then(|| unpack_dataset(cx, value, count))
            .flatten()
            .unwrap_or_else(|| unpack_value(cx, value, count, starred))
    }

    fn prepare_store<'a>(&self, cx: &mut CallContext<'a>, value: Value<'a>) -> Value<'a> {
        apply_control_dependence(cx, value)
    }

    fn display<'a>(&self, cx: &mut CallContext<'a>, value: &Value<'a>) {
        mark_reported(cx, value)
    }

    fn join_values<'a>(
        &self,
        cx: &mut CallContext<'a>,
        selector: &Selector<'a>,
        first: Value<'a>,
        second: Value<'a>,
    ) -> Value<'a> {
        join_values(cx, selector, first, second)
    }

    fn join_writes<'a>(
        &self,
        cx: &mut CallContext<'a>,
        selector: &Selector<'a>,
        first: Writes<'a>,
        second: Writes<'a>,
    ) {
        join_writes(cx, selector, first, second)
    }
}
