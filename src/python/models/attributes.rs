//! Attributes and method calls of library values, dispatched by the kind of their owner.

use std::rc::Rc;

use crate::catalog::{Entry, Kind, Owner, Role};
use crate::python::context::CallContext;
use crate::python::domain::call::Args;
use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::Value;
use crate::python::models::arguments::{fork_arguments, fork_first_argument, has_union};
use crate::python::models::builtins::containers::{
    call_container_method, contains_tables, store_item,
};
use crate::python::models::builtins::strings::call_string_method;
use crate::python::models::estimators::forecasts::call_forecast_method;
use crate::python::models::estimators::methods::{
    call_estimator_method, configure_estimator, get_estimator_attribute,
};
use crate::python::models::estimators::scores::{call_score_method, get_score_item};
use crate::python::models::estimators::subclasses::{call_inherited_method, get_library_part};
use crate::python::models::networks::datasets::get_dataset_field;
use crate::python::models::splitters::call_splitter;
use crate::python::models::system::environment::get_path_attribute;
use crate::python::models::system::files::call_writer_method;
use crate::python::models::system::options::call_parser_method;
use crate::python::models::tables::column_names::call_columns_method;
use crate::python::models::tables::construction::convert_to_table;
use crate::python::models::tables::grouping::{call_grouped_method, select_grouped_columns};
use crate::python::models::tables::methods::call_table_method;
use crate::python::models::tables::positions::{call_positions_method, get_positions_attribute};
use crate::python::models::tables::subscripts::{
    get_table_attribute, is_table_attribute, set_table_attribute,
};
use crate::python::models::taint::propagate_taint;
use crate::python::models::unknown_calls::call_unknown_method;

/// The methods of a list or a dict that code passes around without calling them.
const CONTAINER_METHODS: [&str; 8] =
    ["get", "append", "__getitem__", "add", "extend", "items", "keys", "update"];

pub fn get_library_attribute<'a>(
    cx: &mut CallContext<'a>,
    owner: &Value<'a>,
    name: &'a str,
) -> Value<'a> {
    match owner {
        Value::Table(_) => get_table_attribute(cx, owner, name),
        Value::Estimator(_) => get_estimator_attribute(cx, owner, name),
        Value::Score(scores) => get_score_item(cx, scores, &Value::Str(name)),
        Value::Grouped(grouped) => select_grouped_columns(cx, grouped, &Value::Str(name)),
        Value::Positions(_) => get_positions_attribute(cx, owner, name),
        Value::Dataset(fields) => get_dataset_field(cx, owner, fields, name),
        Value::Fitted(_) | Value::Columns(_) | Value::Forecast(_) => owner.clone(),
        Value::Settings(call) => {
            call.args.keyword(name).cloned().unwrap_or_else(|| cx.create_unknown())
        }
        Value::Str(path) if let Some(part) = get_path_attribute(cx, path, name) => part,
        Value::Dict(_) | Value::List(_) => get_container_attribute(cx, owner, name),
        Value::Function(_) if is_call_through(cx, name) => owner.clone(),
        Value::Instance(..) if let Some(base) = cx.heap.get_library_base(owner) => {
            cx.get_attribute(base, name)
        }
        Value::Unknown(_) if is_table_attribute(name) => {
            let table = convert_to_table(cx, owner);
            get_table_attribute(cx, &table, name)
        }
        _ => cx.resolve(Value::Unknown(cx.get_symbol(owner).with(name))),
    }
}

/// A field of a `Bunch` or a namespace, or an attribute of the array that a list stands for.
fn get_container_attribute<'a>(
    cx: &mut CallContext<'a>,
    owner: &Value<'a>,
    name: &'a str,
) -> Value<'a> {
    if let Some(field) =
        cx.heap.items(owner).and_then(|items| items.lookup(&Value::Str(name)).cloned())
    {
        return cx.resolve(field);
    }
    match name {
        "T" | "__dict__" => owner.clone(),
        _ if contains_tables(cx, owner) && is_table_attribute(name) => {
            let table = convert_to_table(cx, owner);
            get_table_attribute(cx, &table, name)
        }
        "shape" => cx.create_unknown(),
        _ if CONTAINER_METHODS.contains(&name) => Value::Method(Rc::new((owner.clone(), name))),
        _ => propagate_taint(cx, [owner])
            .unwrap_or_else(|| cx.resolve(Value::Unknown(Symbol::of((owner.slot(), name))))),
    }
}

pub fn set_library_attribute<'a>(
    cx: &mut CallContext<'a>,
    owner: &Value<'a>,
    name: &'a str,
    value: Value<'a>,
) {
    match owner {
        Value::Dict(_) => store_item(cx, owner, Some(Value::Str(name)), value),
        Value::Table(_) => set_table_attribute(cx, owner, name, &value),
        Value::Estimator(_) => configure_estimator(cx, owner, &Args::of([value])),
        Value::Unknown(symbol) => drop(cx.unknowns.refinements.insert(symbol.with(name), value)),
        _ => {}
    }
}

/// Whether a task's method `name`, such as `submit`, calls the decorated function.
fn is_call_through(cx: &CallContext<'_>, name: &str) -> bool {
    cx.catalog.member(Owner::Function, name).is_some_and(|entry| entry.kind == Kind::Apply)
}

pub fn prepare_receiver<'a>(
    cx: &mut CallContext<'a>,
    mut receiver: Value<'a>,
    name: &str,
) -> Value<'a> {
    let sets_columns = |entry: &Entry| {
        entry.kind == Kind::Assign && !entry.is_on(Role::KnownOnly) && !entry.is_on(Role::Only)
    };
    if matches!(receiver, Value::Unknown(_))
        && cx.catalog.table_method(name).is_some_and(sets_columns)
    {
        receiver = convert_to_table(cx, &receiver);
    }
    // Column expressions among the arguments refer to the receiver.
    if let Some(frame) =
        cx.heap.frame(&receiver).filter(|it| !it.is_one_column() || cx.evaluation.subject.is_none())
    {
        cx.evaluation.subject = Some(frame);
    }
    receiver
}

pub fn call_library_method<'a>(
    cx: &mut CallContext<'a>,
    receiver: &Value<'a>,
    name: &'a str,
    args: Args<'a>,
) -> Value<'a> {
    match receiver {
        // A future is the value that it will give.
        _ if name == "result"
            && args.positional.is_empty()
            && !matches!(receiver, Value::Unknown(_)) =>
        {
            receiver.clone()
        }
        Value::Function(_) if is_call_through(cx, name) => cx.call(receiver, args),
        Value::Function(_) if cx.catalog.member(Owner::Function, name).is_some() => {
            receiver.clone()
        }
        Value::Dict(_)
            if let Some(field) = cx.heap.items(receiver).and_then(|it| {
                it.lookup(&Value::Str(name)).filter(|it| it.is_callable()).cloned()
            }) =>
        {
            cx.call(&field, args)
        }
        Value::Dict(_) => fork_first_argument(cx, args, &mut |cx, args| {
            call_container_method(cx, receiver, name, args)
        }),
        Value::List(_) if ["append", "add", "insert"].contains(&name) => {
            call_container_method(cx, receiver, name, args)
        }
        Value::Settings(call) if call.entry.kind == Kind::Parser => {
            call_parser_method(cx, call, name, &args)
        }
        _ if has_union(&args) => {
            let is_estimator = get_library_part(cx, receiver).is_some();
            let entry =
                cx.catalog.member(if is_estimator { Owner::Model } else { Owner::Table }, name);
            fork_arguments(cx, entry, args, &mut |cx, args| {
                dispatch_method(cx, receiver.clone(), name, args)
            })
        }
        _ => dispatch_method(cx, receiver.clone(), name, args),
    }
}

fn dispatch_method<'a>(
    cx: &mut CallContext<'a>,
    receiver: Value<'a>,
    name: &'a str,
    args: Args<'a>,
) -> Value<'a> {
    match &receiver {
        Value::Table(_) | Value::Dataset(_) => call_table_method(cx, &receiver, name, args),
        Value::Estimator(_) => call_estimator_method(cx, &receiver, name, args),
        Value::Grouped(grouped) => call_grouped_method(cx, grouped, name, args),
        Value::Score(scores) => call_score_method(cx, scores, name, &args),
        Value::Settings(call) if call.entry.kind == Kind::Split && name == "split" => {
            call_splitter(cx, &receiver, &args)
        }
        // A builder's methods add to its settings.
        Value::Settings(call) if call.entry.kind == Kind::Settings && call.name != "partial" => {
            let mut call = (**call).clone();
            call.args.keywords.push((name, cx.heap.tuple(args.positional)));
            Value::Settings(Rc::new(call))
        }
        Value::Settings(call) if call.entry.kind == Kind::Write => {
            call_writer_method(cx, call, name, args)
        }
        Value::Positions(_) => call_positions_method(cx, &receiver, name, args),
        Value::Columns(_) => call_columns_method(cx, &receiver, name, &args),
        Value::List(_) | Value::Dict(_) => call_container_method(cx, &receiver, name, args),
        Value::Str(_) | Value::Text(_) => call_string_method(cx, &receiver, name, args),
        Value::Forecast(_) => call_forecast_method(cx, receiver, name, &args),

        // An inherited constructor, such as `from_pretrained`.
        Value::Class(_) => {
            let instance = cx.call(&receiver, Args::default());
            if let Some((base, saved)) = get_library_part(cx, &instance)
                .zip(cx.networks.saved())
                .filter(|_| name.starts_with("load"))
            {
                cx.call_method(base, "set_weights", Args::of([saved]));
            }
            instance
        }
        Value::Instance(..) => call_inherited_method(cx, &receiver, name, args),
        _ => call_unknown_method(cx, &receiver, name, args),
    }
}
