//! Operations on tables, as methods or as functions.

use std::rc::Rc;

use crate::catalog::{Kind, Role, TableForm};
use crate::graph::Learns;
use crate::python::context::CallContext;
use crate::python::domain::call::{Access, Args, BoundCall};
use crate::python::domain::frame::{Form, Frame, Granularity, RowIndex};
use crate::python::domain::heap::{Items, Slot};
use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::Value;
use crate::python::models::builtins::arithmetic::create_iteration_index;
use crate::python::models::builtins::containers::{contains_rows, contains_tables};
use crate::python::models::builtins::functions::get_length;
use crate::python::models::estimators::forecasts::{align_forecast, call_forecast_method};
use crate::python::models::estimators::members::call_stub_method;
use crate::python::models::estimators::methods::{clone_unfitted, compute_importance};
use crate::python::models::estimators::scores::apply_score_operation;
use crate::python::models::networks::datasets::{create_dataset, map_dataset};
use crate::python::models::splitters::{call_split_method, partition_table};
use crate::python::models::system::files::write_value;
use crate::python::models::tables::assignment::{
    assign_columns, evaluate_formulas, rename_columns, replace_table,
};
use crate::python::models::tables::column_names::{call_columns_method, get_column_names};
use crate::python::models::tables::columns::{drop_columns, drop_labels, select_columns};
use crate::python::models::tables::concat::append_rows;
use crate::python::models::tables::construction::{convert_to_frame, convert_to_table};
use crate::python::models::tables::elementwise::{
    apply_fitted, apply_opaque_call, combine_operands, forget_columns, forget_value_columns,
};
use crate::python::models::tables::grouping::{create_grouped, get_distinct_values};
use crate::python::models::tables::inferred_facts::guess_time_order;
use crate::python::models::tables::masks::{
    call_comparison_method, get_mask_selectors, test_membership, test_missing,
};
use crate::python::models::tables::merging::join_tables;
use crate::python::models::tables::positions::{
    create_positions, exclude_rows, get_index_column, get_selectors, subtract_positions,
};
use crate::python::models::tables::row_index::{explode_rows, is_index_ignored, set_row_index};
use crate::python::models::tables::row_methods::{filter_rows, sort_rows, take_rows};
use crate::python::models::tables::row_selection::{select_rows, select_value_rows};
use crate::python::models::tables::sampling::{draw_rows, repeat_rows};
use crate::python::models::tables::statistics::compute_statistic;
use crate::python::models::tables::transforms::{
    apply_function, emit_fit, emit_map, fit_and_apply, select_by_type,
};
use crate::python::models::tables::windows::{apply_over_window, shift_rows};
use crate::python::models::taint::{copy_value, derive_value, get_call_symbol, propagate_taint};

pub fn call_table_method<'a>(
    cx: &mut CallContext<'a>,
    receiver: &Value<'a>,
    name: &'a str,
    args: Args<'a>,
) -> Value<'a> {
    // PyTorch marks its methods that work in place with an underscore.
    if let Some(entry) = cx
        .catalog
        .table_method(name.trim_end_matches('_'))
        .filter(|entry| !entry.is_on(Role::OfPositions))
    {
        return apply_operation(cx, receiver.clone(), BoundCall { name, entry, args });
    }
    if matches!(receiver, Value::Dataset(_)) {
        return receiver.clone();
    }
    let all = args.after(receiver.clone());
    let result = derive_value(cx, Symbol::of(name), &all);
    // Given numbers, or anything at all on a data frame, it may well pick rows.
    let is_axis = |value: &Value<'a>| value.int().is_some_and(|axis| (-4..=4).contains(&axis));
    let is_frame = cx.heap.frame(receiver).is_some_and(|frame| frame.form == Form::Frame);
    if all.values().skip(1).any(|value| {
        (is_frame && !is_axis(value))
            || matches!(value, Value::LinearExpression(_) | Value::Positions(_))
    }) {
        return apply_opaque_call(cx, result, get_call_symbol(cx, Symbol::of(name), &all));
    }
    forget_value_columns(cx, result)
}

/// A method that a list or a dict doesn't have, so it must be an array or a table of results.
pub fn call_contents_method<'a>(
    cx: &mut CallContext<'a>,
    container: &Value<'a>,
    name: &'a str,
    args: Args<'a>,
) -> Value<'a> {
    match cx.catalog.table_method(name) {
        Some(entry) => apply_operation(cx, container.clone(), BoundCall { name, entry, args }),
        None if is_split_dict(cx, container) => container.clone(),
        None => derive_value(cx, Symbol::of(name), &Args::of([container.clone()])),
    }
}

/// Whether a dict holds the splits of one data set, so that a method of it is one of each.
fn is_split_dict<'a>(cx: &CallContext<'a>, dict: &Value<'a>) -> bool {
    let is_split = |key: &Value<'a>| {
        matches!(key, Value::Str("train" | "validation" | "valid" | "val" | "test"))
    };
    cx.heap.items(dict).is_some_and(|items| items.keys.len() > 1 && items.keys.iter().all(is_split))
        && contains_tables(cx, dict)
}

/// An operation on something that may or may not be a table.
pub fn apply_operation<'a>(
    cx: &mut CallContext<'a>,
    receiver: Value<'a>,
    call: BoundCall<'a>,
) -> Value<'a> {
    let (receiver, kind) = (cx.resolve(receiver), call.entry.kind);
    match (kind, &receiver) {
        (Kind::Inert, _) => Value::Inert,
        (Kind::Stub, _) => call_stub_method(cx, receiver, call),
        (Kind::Join, Value::Forecast(_)) => {
            call_forecast_method(cx, receiver, call.name, &call.args)
        }
        (Kind::Window, _) if call.is_on(Role::Over) => apply_over_window(cx, receiver, &call),
        (Kind::Copy, _) if call.is_on(Role::Unfitted) => clone_unfitted(cx, &receiver),
        (Kind::Copy, _) => copy_value(cx, &receiver),
        (
            Kind::Same | Kind::Array,
            Value::Estimator(_) | Value::Instance(..) | Value::Dataset(_),
        ) => receiver,
        (Kind::Same | Kind::Array, _)
            if !matches!(receiver, Value::Table(_)) && !contains_rows(cx, &receiver) =>
        {
            receiver
        }
        (Kind::Statistic, Value::Estimator(_) | Value::Instance(..)) => {
            compute_importance(cx, &call)
        }
        (Kind::Statistic, Value::Dataset(_)) if call.is_on(Role::Length) => {
            get_length(cx, &receiver)
        }
        (Kind::Dataset, _) if call.data().is_some() && !call.is_on(Role::Temporal) => {
            create_dataset(cx, &call)
        }
        (Kind::Dataset, _) => create_dataset(cx, &BoundCall { args: Args::of([receiver]), ..call }),
        // Hugging Face selects rows, and everyone else columns.
        (Kind::Assign, Value::Table(_))
            if call.is_on(Role::Only)
                && matches!(call.args.positional[..], [Value::Positions(_)]) =>
        {
            let selectors =
                get_selectors(cx, &call.args.positional[0], Access::Position).unwrap_or_default();
            select_value_rows(cx, &receiver, &selectors)
        }
        (Kind::Write, _) => write_value(cx, receiver, &call),
        (Kind::Concat, _) => append_rows(cx, receiver, &call),
        (Kind::Sample | Kind::Resample | Kind::Shuffle, _) => draw_rows(cx, receiver, &call),
        (Kind::Repeat, _) => repeat_rows(cx, &receiver, &call),
        (Kind::Split, _) => call_split_method(cx, &receiver, &call),
        (Kind::Partition, _) => partition_table(cx, &receiver, &call),
        (Kind::Take, _)
            if !matches!(receiver, Value::Score(_) | Value::Fitted(_))
                && propagate_taint(cx, [&receiver]).is_none() =>
        {
            take_rows(cx, &receiver, &call)
        }
        (_, Value::Positions(_))
            if let Some(result) = apply_positions_operation(cx, &receiver, &call) =>
        {
            result
        }
        (_, Value::Columns(_)) => call_columns_method(cx, &receiver, call.name, &call.args),
        (Kind::Apply, Value::Dataset(fields)) => map_dataset(cx, &receiver, fields, &call),
        (_, Value::Dataset(_)) => receiver,
        (_, Value::Dict(_)) if is_split_dict(cx, &receiver) => {
            apply_to_each_split(cx, &receiver, &call)
        }
        (_, Value::Table(_)) => apply_table_operation(cx, &receiver, &call),
        _ if contains_tables(cx, &receiver) => apply_container_operation(cx, &receiver, &call),
        _ => apply_non_table_operation(cx, receiver, call),
    }
}

/// The operations that mean something of their own for an array of row numbers.
fn apply_positions_operation<'a>(
    cx: &mut CallContext<'a>,
    positions: &Value<'a>,
    call: &BoundCall<'a>,
) -> Option<Value<'a>> {
    Some(match call.entry.kind {
        Kind::Drop => {
            subtract_positions(cx, positions, &call.get(Role::Labels).unwrap_or(Value::None))
        }
        Kind::IsIn => {
            let index = get_index_column(cx, positions).unwrap_or_else(|| cx.create_unknown());
            apply_operation(cx, index, call.clone())
        }
        Kind::Sort | Kind::Unique => positions.clone(),
        Kind::Rows => cx.heap.list(Items::open([positions.clone()])),
        _ => return None,
    })
}

fn apply_to_each_split<'a>(
    cx: &mut CallContext<'a>,
    splits: &Value<'a>,
    call: &BoundCall<'a>,
) -> Value<'a> {
    let mut splits = (*cx.heap.items(splits).unwrap_or_default()).clone();
    for split in &mut splits.values {
        *split = apply_operation(cx, split.clone(), call.clone());
    }
    cx.heap.dict(splits)
}

/// A list or a dict that holds tables counts as one table.
fn apply_container_operation<'a>(
    cx: &mut CallContext<'a>,
    container: &Value<'a>,
    call: &BoundCall<'a>,
) -> Value<'a> {
    // The mean of a list of tables is taken across the list.
    let is_across = call.entry.kind == Kind::Statistic
        && (!contains_rows(cx, container) || call.get(Role::Axis).is_some());
    let table = convert_to_table(cx, container);
    if is_across { table } else { apply_table_operation(cx, &table, call) }
}

/// What holds no table: a score, a learnt value, or something unknown that the call shows to be one.
fn apply_non_table_operation<'a>(
    cx: &mut CallContext<'a>,
    receiver: Value<'a>,
    call: BoundCall<'a>,
) -> Value<'a> {
    let kind = call.entry.kind;
    let is_given_table = call.args.values().any(|value| matches!(value, Value::Table(_)));
    let is_table = matches!(receiver, Value::Unknown(_))
        && !matches!(kind, Kind::Elementwise | Kind::Get)
        && (kind == Kind::Join || !is_given_table);
    match propagate_taint(cx, [&receiver]) {
        Some(Value::Score(scores)) => apply_score_operation(cx, &scores, &call),
        // The keys of a statistic, such as the classes that it counts, were not learnt.
        Some(Value::Fitted(fitted))
            if kind == Kind::Rows && call.is_on(Role::Numbered) && fitted.decisions.is_empty() =>
        {
            let key = Value::Text(cx.create_symbol().mark_loop_variant());
            let item = cx.heap.tuple([key, Value::Fitted(fitted)]);
            cx.heap.list(Items::open([item]))
        }
        None if is_table => {
            let table = convert_to_table(cx, &receiver);
            apply_table_operation(cx, &table, &call)
        }
        _ => derive_value(cx, Symbol::of(call.name), &call.args.after(receiver)),
    }
}

/// An operation on a table. One that gives a table may work in place.
fn apply_table_operation<'a>(
    cx: &mut CallContext<'a>,
    table: &Value<'a>,
    call: &BoundCall<'a>,
) -> Value<'a> {
    let (Some(slot), Some(frame)) = (table.slot(), cx.heap.frame(table)) else {
        return cx.create_unknown();
    };
    let first = call.args.positional.first().cloned().unwrap_or(Value::None);
    // Spark's `where` filters; NumPy's and pandas' choose between values.
    let filters = frame.form == Form::Frame && call.args.values().count() == 1;
    let result = match call.entry.kind {
        Kind::Same if call.is_on(Role::Pair) => {
            let both = [table, &first].map(|table| copy_value(cx, table));
            return cx.heap.tuple(both);
        }
        Kind::Statistic => return compute_statistic(cx, table, call),
        Kind::Unique => return get_distinct_values(cx, &frame),
        Kind::GroupBy | Kind::Window => return create_grouped(cx, &frame, &[], call),
        Kind::IsIn => return test_membership(cx, table, &first),
        Kind::Compare if call.text(Role::Test).is_some() => {
            return call_comparison_method(cx, table, call);
        }
        // Spark subtracts rows, and everyone else values.
        Kind::Compare if is_selected_from(cx, &first, &frame) => {
            let selectors = exclude_rows(cx, &frame, &first);
            select_rows(cx, &frame, &selectors)
        }
        Kind::Compare => return combine_operands(cx, table, Symbol::of(call.name), &first, true),
        Kind::Pipe => return pipe_table(cx, table, call.args.clone()),
        Kind::Apply => return apply_function(cx, table, &frame, call),
        Kind::Positions if filters => filter_rows(cx, &frame, call),
        Kind::Positions if call.args.positional.is_empty() => {
            return create_positions(cx, get_mask_selectors(&frame));
        }
        Kind::Rows => return iterate_rows(cx, &frame, call),
        Kind::Get if call.is_on(Role::Removes) => pop_column(cx, slot, &frame, &first),
        _ => apply_frame_operation(cx, table, &frame, &first, call),
    };
    let result =
        if is_index_ignored(call) { set_row_index(result, RowIndex::Renumbered) } else { result };
    if call.is_on(Role::Inplace) || call.name.ends_with('_') {
        replace_table(cx, slot, result);
        return table.clone();
    }
    cx.heap.table(result)
}

/// The operations that always make one table of another.
fn apply_frame_operation<'a>(
    cx: &mut CallContext<'a>,
    table: &Value<'a>,
    frame: &Rc<Frame<'a>>,
    first: &Value<'a>,
    call: &BoundCall<'a>,
) -> Frame<'a> {
    match call.entry.kind {
        Kind::Same if matches!(call.text(Role::Method), Some("bfill" | "backfill" | "nearest")) => {
            emit_map(cx, frame, "bfill", true, false)
        }
        Kind::Join if let Some(predictions) = align_forecast(cx, first, frame) => predictions,
        Kind::Same if call.is_on(Role::Repeats) => explode_rows(cx, frame, call.name),
        Kind::Same if call.is_on(Role::Numbered) => {
            set_row_index(Frame { view_of: None, ..(**frame).clone() }, RowIndex::Renumbered)
        }
        Kind::Same => Frame { view_of: None, ..(**frame).clone() },
        Kind::Array => {
            let form = match call.entry.get_property::<TableForm>() {
                Some(TableForm::List) => Form::List,
                Some(TableForm::Frame) => Form::Frame,
                _ => Form::Array(frame.column()),
            };
            Frame { form, view_of: None, ..(**frame).clone() }
        }
        Kind::Get => select_columns(cx, frame, first),
        Kind::Missing => test_missing(cx, frame, !call.is_on(Role::Present)),
        Kind::Shift => shift_rows(cx, frame, call),
        Kind::Drop if call.is_on(Role::Temporal) => {
            let indexed = drop_labels(cx, frame, call);
            let keys = call.get(Role::Columns).and_then(|keys| get_column_names(cx, &keys));
            guess_time_order(cx, indexed.node, &keys.unwrap_or_default(), "an index");
            set_row_index(indexed, RowIndex::Inherited)
        }
        Kind::Drop => drop_labels(cx, frame, call),
        Kind::Assign => assign_columns(cx, table, frame, call),
        Kind::Evaluate => evaluate_formulas(cx, frame, call),
        Kind::Rename => rename_columns(cx, frame, call),
        Kind::Join
            if contains_tables(cx, first)
                || call.get(Role::Right).is_some_and(|right| !right.is_constant()) =>
        {
            join_tables(cx, frame, call)
        }
        Kind::Filter => filter_rows(cx, frame, call),
        Kind::Sort => sort_rows(cx, frame, call),
        Kind::ByType => select_by_type(cx, frame, call),
        Kind::Transform => fit_and_apply(cx, frame, call),
        _ => combine_with_arguments(cx, table, frame, call),
    }
}

fn is_selected_from<'a>(cx: &CallContext<'a>, part: &Value<'a>, whole: &Frame<'a>) -> bool {
    cx.heap.frame(part).is_some_and(|part| {
        part.rows.selected.as_ref().is_some_and(|selected| selected.0 == whole.rows.symbol)
    })
}

/// `table.pipe(f, x)` is `f(table, x)`.
fn pipe_table<'a>(cx: &mut CallContext<'a>, table: &Value<'a>, mut args: Args<'a>) -> Value<'a> {
    let function = if args.positional.is_empty() { Value::None } else { args.positional.remove(0) };
    cx.call(&function, args.after(table.clone()))
}

/// What a loop over a table's rows or columns meets.
fn iterate_rows<'a>(
    cx: &mut CallContext<'a>,
    frame: &Rc<Frame<'a>>,
    call: &BoundCall<'a>,
) -> Value<'a> {
    let item = if call.is_on(Role::ByColumn) && frame.form == Form::Frame {
        let name = Value::Text(cx.create_symbol().mark_loop_variant());
        let column = select_columns(cx, frame, &name);
        let column = cx.heap.table(column);
        cx.heap.tuple([name, column])
    } else {
        let row = cx.heap.table(Frame {
            granularity: Granularity::Row,
            view_of: None,
            ..(**frame).clone()
        });
        let number = create_iteration_index(cx);
        if call.is_on(Role::Numbered) { cx.heap.tuple([number, row]) } else { row }
    };
    cx.heap.list(Items::open([item]))
}

/// Takes a column out of the table in `slot`.
fn pop_column<'a>(
    cx: &mut CallContext<'a>,
    slot: Slot,
    frame: &Rc<Frame<'a>>,
    key: &Value<'a>,
) -> Frame<'a> {
    let column = select_columns(cx, frame, key);
    let rest = match get_column_names(cx, key) {
        Some(names) => drop_columns(cx, frame, &names),
        None => forget_columns(cx, frame),
    };
    replace_table(cx, slot, rest);
    column
}

/// An operation that works row by row, unless its `method` fills gaps from other rows.
fn combine_with_arguments<'a>(
    cx: &mut CallContext<'a>,
    table: &Value<'a>,
    frame: &Frame<'a>,
    call: &BoundCall<'a>,
) -> Frame<'a> {
    let mixed = derive_value(cx, Symbol::of(call.name), &call.args.clone().after(table.clone()));
    let mixed = convert_to_frame(cx, &mixed);
    match call.text(Role::Method) {
        Some(statistic @ ("mean" | "min" | "max")) => {
            let fit = emit_fit(cx, frame, &format!("`{statistic}`"), Learns::Features, false);
            apply_fitted(cx, &mixed, [fit])
        }
        Some("bfill" | "backfill" | "backward") => emit_map(cx, &mixed, "bfill", true, false),
        _ => (*mixed).clone(),
    }
}
