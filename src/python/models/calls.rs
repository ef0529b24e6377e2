//! Calls of library functions, dispatched by the kind of their catalog entry.

use std::rc::Rc;

use crate::catalog::{Kind, Owner, Role, last_name, library_of};
use crate::python::context::CallContext;
use crate::python::context::refinements::Origin;
use crate::python::domain::call::{Args, BoundCall};
use crate::python::domain::class::Class;
use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::Value;
use crate::python::models::arguments::{fork_arguments, fork_first_argument};
use crate::python::models::builtins::containers::contains_tables;
use crate::python::models::builtins::functions::{call_builtin, create_range};
use crate::python::models::builtins::introspection::call_introspection;
use crate::python::models::builtins::strings::{concat_strings, join_path};
use crate::python::models::estimators::methods::build_estimator;
use crate::python::models::estimators::scores::call_metric;
use crate::python::models::estimators::selection::{mark_reported, optimize_objective};
use crate::python::models::estimators::training::train_by_function;
use crate::python::models::estimators::validation::cross_validate;
use crate::python::models::networks::datasets::{create_dataset, read_subset};
use crate::python::models::networks::readers::call_network_entry;
use crate::python::models::splitters::split_arrays;
use crate::python::models::system::environment::{call_project_function, get_parent_path};
use crate::python::models::system::files::{
    find_written_value, load_object, read_data, write_value,
};
use crate::python::models::system::options::get_argv;
use crate::python::models::tables::column_names::get_column_names;
use crate::python::models::tables::columns::evaluate_column_expression;
use crate::python::models::tables::concat::concat_arguments;
use crate::python::models::tables::construction::{
    construct_table, convert_loaded_value, create_noise, update_rows,
};
use crate::python::models::tables::elementwise::forget_value_columns;
use crate::python::models::tables::inferred_facts::{infer_reader_time, record_dates};
use crate::python::models::tables::methods::apply_operation;
use crate::python::models::tables::row_lists::read_listed_file;
use crate::python::models::taint::{derive_value, get_call_symbol, propagate_taint};
use crate::python::models::unknown_calls::call_unknown;

pub fn call_library_value<'a>(
    cx: &mut CallContext<'a>,
    callee: &Value<'a>,
    args: Args<'a>,
) -> Value<'a> {
    match callee {
        Value::Import(path) if !path.starts_with('\0') => call_import(cx, path, args),
        Value::Estimator(_) => cx.call_method(callee.clone(), "__call__", args),
        // `functools.partial`, whose arguments are the function and its first arguments.
        Value::Settings(partial)
            if partial.name == "partial" && !partial.args.positional.is_empty() =>
        {
            let mut all = partial.args.clone();
            let function = all.positional.remove(0);
            all.positional.extend(args.positional);
            all.keywords.splice(0..0, args.keywords);
            cx.call(&function, all)
        }
        _ => fork_arguments(cx, None, args, &mut |cx, args| call_unknown(cx, callee, args)),
    }
}

/// The definition in a stub, or the command line, that a library's `path` stands for.
pub fn resolve_library_name<'a>(cx: &mut CallContext<'a>, path: &'a str) -> Option<Value<'a>> {
    if path == "sys.argv" {
        return Some(get_argv(cx));
    }
    let name = cx.catalog.find_stub(path)?;
    cx.language.load_stub(cx, name)
}

pub fn call_import<'a>(cx: &mut CallContext<'a>, path: &'a str, args: Args<'a>) -> Value<'a> {
    let (library, name) = (library_of(path), last_name(path));
    let is_builtin = library.len() == path.len();
    let entry =
        if is_builtin { cx.catalog.member(Owner::Builtins, name) } else { cx.catalog.call(path) };
    let mut dispatch = |cx: &mut CallContext<'a>, args: Args<'a>| {
        if is_builtin
            && let Some(value) =
                call_introspection(cx, name, &args).or_else(|| call_builtin(cx, name, &args))
        {
            return value;
        }
        match entry {
            Some(entry) => call_entry(cx, path, BoundCall { name, entry, args }),
            None if is_builtin || cx.catalog.knows_library(library) => {
                call_unlisted_function(cx, path, name, args)
            }
            None => call_unknown(cx, &Value::Import(path), args),
        }
    };
    match (path, entry.map(|entry| entry.kind)) {
        // These store or display their arguments.
        ("dict" | "setattr", _)
        | (_, Some(Kind::Show | Kind::Record | Kind::Parameter | Kind::Namespace)) => {
            dispatch(cx, args)
        }
        (_, Some(Kind::Settings)) if name == "partial" => dispatch(cx, args),
        ("int" | "float" | "str" | "bool" | "len" | "isinstance" | "hasattr" | "type", _) => {
            fork_first_argument(cx, args, &mut dispatch)
        }
        _ => {
            fork_arguments(cx, entry.or_else(|| cx.catalog.table_method(name)), args, &mut dispatch)
        }
    }
}

/// `namedtuple("Name", fields)`.
fn create_record_class<'a>(cx: &mut CallContext<'a>, call: &BoundCall<'a>) -> Value<'a> {
    let listed =
        call.get(Role::Fields).and_then(|fields| get_column_names(cx, &fields)).unwrap_or_default();
    let fields =
        listed.iter().flat_map(|names| names.split([',', ' '])).filter(|name| !name.is_empty());
    Value::Class(Rc::new(Class::new(
        call.name,
        cx.heap.new_scope(None),
        Vec::new(),
        fields.collect(),
    )))
}

pub fn call_entry<'a>(cx: &mut CallContext<'a>, path: &'a str, call: BoundCall<'a>) -> Value<'a> {
    if let Some(value) = call_network_entry(cx, path, &call) {
        return value;
    }
    let is_class = call.name.starts_with(char::is_uppercase);
    let takes_table =
        || call.args.positional.first().is_some_and(|first| matches!(first, Value::Table(_)));
    match call.entry.kind {
        Kind::Inert => Value::Inert,
        Kind::Stub => call_unknown(cx, &Value::Import(path), call.args),
        Kind::Model if let Some(saved @ Value::Estimator(_)) = find_written_value(cx, &call) => {
            saved
        }
        Kind::Transform | Kind::Resample if is_class && !takes_table() => build_estimator(cx, call),
        // With a model that is fitted already, there are no folds to search on.
        Kind::Search
            if call.text(Role::Cv) == Some("prefit")
                && let Some(entry) = cx.catalog.member(Owner::Model, "<booster>") =>
        {
            build_estimator(cx, BoundCall { entry, ..call })
        }
        Kind::Model | Kind::Pipeline | Kind::Union | Kind::Search | Kind::Trainer => {
            build_estimator(cx, call)
        }
        Kind::Split if is_class && !call.entry.args.has(Role::Data) => {
            Value::Settings(Rc::new(call))
        }
        Kind::Split => split_arrays(cx, &call),
        Kind::Settings if call.is_on(Role::Names) => cx.heap.tuple(call.args.positional),
        Kind::Stopper | Kind::Settings => create_settings(cx, call),
        Kind::CrossValidate | Kind::CrossPredict => cross_validate(cx, &call),
        Kind::Fit => train_by_function(cx, call),
        Kind::Optimize => optimize_objective(cx, &call),
        Kind::Metric if is_class && !call.args.values().any(|value| contains_tables(cx, value)) => {
            Value::Import(path)
        }
        Kind::Metric => call_metric(cx, &call),
        Kind::Read => call_reader(cx, path, call),
        Kind::Load => call_loader(cx, &call),
        Kind::Write => write_value(cx, call.get(Role::Data).unwrap_or(Value::None), &call),
        Kind::Dataset => create_dataset(cx, &call),
        Kind::Table => construct_table(cx, &call),
        Kind::Concat => concat_arguments(cx, &call),
        Kind::Column => call_column_function(cx, call),
        Kind::Range => create_range(cx, &call.args),
        Kind::Noise => create_noise(cx, &call),
        Kind::Blank
            if let Some(factory @ Value::Import("list" | "dict")) = call.get(Role::Factory) =>
        {
            let dict = cx.heap.record([]);
            cx.default_dicts.factories.extend(dict.slot().map(|slot| (slot, factory)));
            dict
        }
        Kind::Blank => propagate_taint(cx, call.args.values())
            .filter(|_| call.is_on(Role::Fills))
            .unwrap_or_else(|| cx.create_unknown()),
        Kind::Namespace if call.is_on(Role::Called) => {
            call_import(cx, call.text(Role::Of).unwrap_or("dict"), call.args)
        }
        Kind::Namespace => Value::Import(call.text(Role::Of).unwrap_or(path)),
        Kind::Record if call.get(Role::Fields).is_some() => create_record_class(cx, &call),
        Kind::Record => cx.heap.record(call.args.keywords),
        Kind::Path => call_path_function(cx, &call),
        Kind::Parser
        | Kind::Parameter
        | Kind::Command
        | Kind::Config
        | Kind::System
        | Kind::Node
        | Kind::Nodes => call_project_function(cx, call),
        Kind::Date => create_date(cx, &call),
        Kind::Show => {
            call.args.values().for_each(|value| mark_reported(cx, value));
            Value::None
        }
        _ => call_method_as_function(cx, call),
    }
}

/// An object that only holds its arguments, such as a callback.
fn create_settings<'a>(cx: &mut CallContext<'a>, call: BoundCall<'a>) -> Value<'a> {
    let saved_to = call.text(Role::Filepath).filter(|_| call.is_on(Role::Saves));
    cx.process.checkpoint = saved_to.or(cx.process.checkpoint);
    Value::Settings(Rc::new(call))
}

fn call_reader<'a>(cx: &mut CallContext<'a>, function: &'a str, call: BoundCall<'a>) -> Value<'a> {
    if call.entry.method.is_some() && call.get(Role::Subset).is_some() {
        return read_subset(cx, function, call);
    }
    if let Some(example) = read_listed_file(cx, &call) {
        return example;
    }
    let read = read_data(cx, function, &call);
    infer_reader_time(cx, &read, &call);
    let is_item = call.get(Role::Path).is_some_and(|path| cx.get_symbol(&path).is_loop_variant());
    update_rows(cx, read, |rows| rows.of_one_item = is_item)
}

fn call_loader<'a>(cx: &mut CallContext<'a>, call: &BoundCall<'a>) -> Value<'a> {
    let loaded = load_object(cx, call);
    cx.unknowns.note(cx.get_symbol(&loaded), Origin::File);
    loaded
}

fn record_column_call<'a>(cx: &mut CallContext<'a>) {
    if cx.evaluation.subject.is_none() {
        let first = cx.evaluation.first_column_call.get_or_insert(cx.site.span);
        *first = cx.site.span.min(*first);
    }
}

/// An expression such as `col("a")`. One that selects or computes is a method of all columns.
fn call_column_function<'a>(cx: &mut CallContext<'a>, call: BoundCall<'a>) -> Value<'a> {
    record_column_call(cx);
    let (method, args) = if call.is_on(Role::Excludes) {
        ("exclude", call.args)
    } else if let Some(types) = call.get(Role::Include) {
        ("select_dtypes", Args::of([types]))
    } else if call.is_on(Role::Formula) {
        ("eval", call.args)
    } else {
        return evaluate_column_expression(cx, &call.args);
    };
    let all = evaluate_column_expression(cx, &Args::default());
    // A formula means nothing outside a table.
    if method == "eval" && !matches!(all, Value::Table(_)) {
        return all;
    }
    cx.call_method(all, method, args)
}

fn call_path_function<'a>(cx: &mut CallContext<'a>, call: &BoundCall<'a>) -> Value<'a> {
    match call.args.positional.iter().map(Value::text).collect::<Option<Vec<_>>>() {
        Some(parts) if call.is_on(Role::Parent) => {
            get_parent_path(cx, parts.first().unwrap_or(&""))
        }
        Some(parts) => join_path(cx, &parts),
        None => Value::Text(get_call_symbol(cx, Symbol::default(), &call.args)),
    }
}

/// An operation on a table, which is given as an argument.
fn call_method_as_function<'a>(cx: &mut CallContext<'a>, mut call: BoundCall<'a>) -> Value<'a> {
    // A filter's coefficients may come before its data.
    let table = call.args.positional.iter().position(|value| matches!(value, Value::Table(_)));
    let at = table.filter(|_| call.entry.kind == Kind::Transform).unwrap_or(0);
    let receiver = if call.args.positional.is_empty() {
        call.data()
    } else {
        Some(call.args.positional.remove(at))
    };
    apply_operation(cx, receiver.unwrap_or(Value::None), call)
}

/// A function that the catalog doesn't list, of a library that it knows. Such functions keep rows
/// as they are, and mean what the method of the same name means.
fn call_unlisted_function<'a>(
    cx: &mut CallContext<'a>,
    path: &'a str,
    name: &'a str,
    mut args: Args<'a>,
) -> Value<'a> {
    if cx.catalog.names_columns(path) {
        // As in `lag("a")` and `when(col("a") > 0)`, but not in a reader that the catalog lacks.
        if cx.catalog.table_method(name).is_some() || cx.evaluation.first_column_call.is_some() {
            record_column_call(cx);
        }
        for value in args
            .positional
            .iter_mut()
            .take_while(|value| matches!(value, Value::Str(_) | Value::List(_)))
        {
            *value = evaluate_column_expression(cx, &Args::of([value.clone()]));
        }
    }
    if let Some(first) = args.positional.first_mut() {
        *first = convert_loaded_value(cx, first.clone());
    }
    if let Some(entry) =
        cx.catalog.table_method(name).filter(|entry| !entry.is_on(Role::MethodOnly))
        && !args.positional.is_empty()
    {
        let receiver = args.positional.remove(0);
        return apply_operation(cx, receiver, BoundCall { name, entry, args });
    }
    let result = derive_value(cx, Symbol::of(path), &args);
    forget_value_columns(cx, result)
}

/// A date as ISO text, where the code spells it out.
fn create_date<'a>(cx: &mut CallContext<'a>, call: &BoundCall<'a>) -> Value<'a> {
    match &call.args.positional[..] {
        [Value::Int(year), Value::Int(month), Value::Int(day), ..] => {
            concat_strings(cx, &[&format!("{year:04}-{month:02}-{day:02}")])
        }
        [only, ..] => {
            record_dates(cx, only);
            only.clone()
        }
        [] => derive_value(cx, Symbol::of(call.name), &call.args),
    }
}
