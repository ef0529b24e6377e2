//! Setting and renaming a table's columns.

use std::rc::Rc;

use crate::catalog::Role;
use crate::graph::Op;
use crate::python::context::CallContext;
use crate::python::domain::call::{Args, BoundCall};
use crate::python::domain::frame::{Form, Frame, Rest};
use crate::python::domain::heap::{Cell, Slot};
use crate::python::domain::value::Value;
use crate::python::models::builtins::containers::contains_tables;
use crate::python::models::estimators::forecasts::align_forecast;
use crate::python::models::estimators::training::parse_formula_columns;
use crate::python::models::tables::columns::{
    drop_columns, get_column, keep_columns, select_columns,
};
use crate::python::models::tables::construction::convert_to_frame;
use crate::python::models::tables::elementwise::{apply_fitted, combine_frames, forget_columns};
use crate::python::models::tables::row_selection::collect_iterations;
use crate::python::models::taint::collect_fitted;

/// Sets one column; with no name, any of them.
pub fn assign_column<'a>(
    cx: &mut CallContext<'a>,
    frame: &Frame<'a>,
    column: Option<&'a str>,
    value: &Value<'a>,
) -> Frame<'a> {
    let aligned = align_forecast(cx, value, frame).map(|predictions| cx.heap.table(predictions));
    let value = aligned.as_ref().unwrap_or(value);
    let value = contains_tables(cx, value)
        .then(|| convert_to_frame(cx, value))
        .ok_or_else(|| collect_fitted(cx, [value]));
    let node = match &value {
        Ok(value) if value.rows.summary && !frame.rows.summary => {
            apply_fitted(cx, value, value.rows.aggregate_fit_node).node
        }
        Ok(value) => collect_iterations(cx, value).node,
        Err(None) if column.is_none() => return frame.clone(),
        Err(fitted_value) => {
            let blank = Rc::new(keep_columns(cx, frame, &[]));
            combine_frames(cx, &[blank], fitted_value.as_ref(), frame.symbol)
                .map_or(frame.node, |mixed| mixed.node)
        }
    };
    let assigned =
        cx.emit(Op::Assign { input: frame.node, column: column.map(Into::into), value: node });
    let mut result = Frame { view_of: frame.view_of, ..frame.at(assigned) };
    let Some(column) = column else {
        if result.schema.rest == Rest::None && !frame.is_one_column() {
            Rc::make_mut(&mut result.schema).rest = Rest::Unknown;
        }
        return result;
    };
    if !result.schema.named.contains(&column) {
        Rc::make_mut(&mut result.schema).add(column);
    }
    let special = value.ok().filter(|value| value.predictions.is_some() || value.mask.is_some());
    if special.is_some() || result.kept.is_some() {
        let kept = Rc::make_mut(result.kept.get_or_insert_default());
        kept.retain(|kept| kept.0 != column);
        kept.extend(special.map(|value| (column, value)));
    }
    result
}

/// `frame[names] = value`.
pub fn assign_named_columns<'a>(
    cx: &mut CallContext<'a>,
    frame: &Frame<'a>,
    names: &[&'a str],
    value: &Value<'a>,
) -> Frame<'a> {
    let Some(table) = cx.heap.frame(value).filter(|_| names.len() > 1) else {
        return names
            .iter()
            .fold(frame.clone(), |frame, name| assign_column(cx, &frame, Some(name), value));
    };
    let is_column_for_column =
        table.schema.rest == Rest::None && table.schema.named.len() == names.len();
    let blurred = forget_columns(cx, &table);
    (0..names.len()).fold(frame.clone(), |frame, index| {
        let column = if is_column_for_column {
            keep_columns(cx, &table, &table.schema.named[index..=index])
        } else {
            blurred.clone()
        };
        let column = cx.heap.table(column);
        assign_column(cx, &frame, Some(names[index]), &column)
    })
}

/// Changes a table in place. If it is a column of another, that one changes too.
pub fn replace_table<'a>(cx: &mut CallContext<'a>, slot: Slot, frame: Frame<'a>) {
    let before = cx.heap.frame(&Value::Table(slot));
    let owner = before.as_ref().and_then(|before| before.view_of);
    if let Some(name) = before.as_ref().and_then(|before| cx.builder.node(before.node).name.clone())
    {
        cx.builder.set_default_name(frame.node, &name);
    }
    *cx.heap.cell_mut(slot) = Cell::Table(Rc::new(Frame { view_of: owner, ..frame }));
    if let Some((owner, table)) =
        owner.and_then(|owner| Some((owner, cx.heap.frame(&Value::Table(owner))?)))
    {
        let changed = assign_column(
            cx,
            &table,
            before.and_then(|before| before.column()),
            &Value::Table(slot),
        );
        *cx.heap.cell_mut(owner) = Cell::Table(Rc::new(changed));
    }
}

/// `assign(a=...)`, `with_columns(...)`, `withColumn("a", ...)`, `insert(0, "a", ...)`; and `select`,
/// which starts from no columns.
pub fn assign_columns<'a>(
    cx: &mut CallContext<'a>,
    table: &Value<'a>,
    frame: &Frame<'a>,
    call: &BoundCall<'a>,
) -> Frame<'a> {
    if let (Some(name), Some(value)) = (call.get(Role::Name), call.get(Role::Value)) {
        return assign_column(cx, frame, name.text(), &value);
    }
    let listed = call.args.positional.iter().flat_map(|value| {
        cx.heap
            .items(value)
            .filter(|items| !items.open)
            .map_or_else(|| vec![value.clone()], |items| items.values.clone())
    });
    let (expressions, names): (Vec<_>, Vec<_>) =
        listed.partition(|value| matches!(value, Value::Table(_) | Value::Fitted(_)));
    let mut result = match &names[..] {
        _ if !call.is_on(Role::Only) => frame.clone(),
        [only] if only.text().is_none() => select_columns(cx, frame, only),
        _ if names.iter().any(|name| name.text() == Some("*")) => frame.clone(),
        _ => {
            let names = cx.heap.tuple(names);
            select_columns(cx, frame, &names)
        }
    };
    for value in expressions {
        result = match cx.heap.frame(&value) {
            Some(columns) if columns.form == Form::Frame && call.is_on(Role::Only) => Frame {
                schema: columns.schema.clone(),
                ..result.at(cx.emit(Op::ConcatColumns { inputs: vec![result.node, columns.node] }))
            },
            columns => {
                assign_column(cx, &result, columns.and_then(|columns| columns.column()), &value)
            }
        };
    }
    for (name, value) in &call.args.keywords {
        let so_far =
            if result.node == frame.node { table.clone() } else { cx.heap.table(result.clone()) };
        let value = if matches!(value, Value::Function(_)) {
            cx.call(value, Args::of([so_far]))
        } else {
            value.clone()
        };
        result = assign_column(cx, &result, Some(name), &value);
    }
    result
}

/// `eval("c = a / b")`.
pub fn evaluate_formulas<'a>(
    cx: &mut CallContext<'a>,
    frame: &Frame<'a>,
    call: &BoundCall<'a>,
) -> Frame<'a> {
    let Some(lines) = call.args.positional.first().and_then(Value::text) else {
        return forget_columns(cx, frame);
    };
    lines.lines().filter(|line| !line.trim().is_empty()).take(64).fold(
        frame.clone(),
        |frame, line| {
            let assignment = line
                .split_once('=')
                .filter(|(name, rest)| !rest.starts_with('=') && !name.contains(['<', '>', '!']));
            let read = keep_columns(
                cx,
                &frame,
                &parse_formula_columns(assignment.map_or(line, |(_, formula)| formula)),
            );
            let Some((name, _)) = assignment else {
                return Frame { form: Form::Series(None), ..read };
            };
            let read = cx.heap.table(read);
            assign_column(cx, &frame, Some(name.trim()), &read)
        },
    )
}

pub fn rename_columns<'a>(
    cx: &mut CallContext<'a>,
    frame: &Frame<'a>,
    call: &BoundCall<'a>,
) -> Frame<'a> {
    let mapping = call
        .get(Role::Columns)
        .or_else(|| call.args.positional.first().cloned())
        .unwrap_or(Value::None);
    if call.is_on(Role::Unknown) {
        return Frame { form: Form::Series(None), ..frame.at(frame.node) };
    }
    if frame.form != Form::Frame {
        return Frame {
            form: mapping.text().map_or(frame.form, |name| Form::Series(Some(name))),
            view_of: None,
            ..frame.clone()
        };
    }
    let pairs: Option<Vec<_>> = match (cx.heap.items(&mapping), &call.args.positional[..]) {
        (Some(items), _) if !items.open && !items.keys.is_empty() => items
            .keys
            .iter()
            .zip(&items.values)
            .map(|(old, new)| old.text().zip(new.text()))
            .collect(),
        (_, [Value::Str(old), Value::Str(new)]) => Some(vec![(*old, *new)]),
        _ => None,
    };
    let Some(pairs) = pairs else { return forget_columns(cx, frame) };
    let old: Vec<_> = pairs.iter().map(|pair| pair.0).collect();
    let rest = drop_columns(cx, frame, &old);
    pairs.into_iter().fold(rest, |result, (old, new)| {
        let column = get_column(cx, frame, old);
        let column = cx.heap.table(column);
        assign_column(cx, &result, Some(new), &column)
    })
}
