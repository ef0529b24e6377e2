//! Lists of column names, which may be "all of a table's but these".

use std::rc::Rc;

use ruff_python_ast::CmpOp;
use ruff_python_ast::Operator;

use crate::python::context::CallContext;
use crate::python::context::interfaces::ItemFilter;
use crate::python::context::refinements::Origin;
use crate::python::domain::call::Args;
use crate::python::domain::frame::{Frame, Rest, Schema};
use crate::python::domain::heap::Cell;
use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::Value;
use crate::python::models::taint::{collect_fitted, create_fitted_value, propagate_taint};

/// The names in a string or a list of strings, if all are known.
pub fn get_column_names<'a>(cx: &CallContext<'a>, value: &Value<'a>) -> Option<Vec<&'a str>> {
    match value {
        Value::Str(name) => Some(vec![name]),
        Value::List(_) => cx
            .heap
            .items(value)
            .filter(|items| !items.open)?
            .values
            .iter()
            .map(|value| match value {
                Value::Union(members) => cx.get_option_default(members)?.1.text(),
                _ => value.text(),
            })
            .collect(),
        Value::Columns(_) => cx
            .heap
            .columns(value)
            .filter(|schema| schema.rest == Rest::None)
            .map(|schema| schema.named.to_vec()),
        _ => None,
    }
}

pub fn get_columns<'a>(cx: &mut CallContext<'a>, frame: &Frame<'a>) -> Value<'a> {
    cx.heap.new_columns(frame.schema.clone())
}

fn remove_names<'a>(cx: &CallContext<'a>, schema: &Schema<'a>, unwanted: &Value<'a>) -> Schema<'a> {
    let Some(names) = get_column_names(cx, unwanted) else { return Schema::default() };
    let mut schema = schema.clone();
    names.into_iter().for_each(|name| schema.remove(name));
    schema
}

pub fn call_columns_method<'a>(
    cx: &mut CallContext<'a>,
    columns: &Value<'a>,
    name: &str,
    args: &Args<'a>,
) -> Value<'a> {
    let (Some(slot), Some(schema)) = (columns.slot(), cx.heap.columns(columns)) else {
        return cx.create_unknown();
    };
    let first = args.positional.first();
    if let Some(decided) =
        collect_fitted(cx, args.values()).filter(|fitted_value| !fitted_value.decisions.is_empty())
    {
        return create_fitted_value(cx.get_symbol(columns), decided);
    }
    let changed = match (name, first) {
        ("tolist" | "to_list" | "copy" | "astype" | "to_numpy" | "sort_values", _) => {
            return cx.heap.new_columns(schema);
        }
        ("drop" | "difference", Some(unwanted)) => {
            return cx.heap.new_columns(remove_names(cx, &schema, unwanted));
        }
        ("remove" | "discard", Some(unwanted)) => remove_names(cx, &schema, unwanted),
        ("append" | "extend" | "add", Some(more)) => {
            let mut schema = (*schema).clone();
            get_column_names(cx, more).into_iter().flatten().for_each(|name| schema.add(name));
            schema
        }
        ("pop", _) => Schema::default(),
        _ => return cx.heap.new_columns(Schema::default()),
    };
    *cx.heap.cell_mut(slot) = Cell::Columns(Rc::new(changed));
    Value::None
}

pub fn apply_columns_operator<'a>(
    cx: &mut CallContext<'a>,
    left: &Value<'a>,
    op: Operator,
    right: &Value<'a>,
) -> Value<'a> {
    if let Some(carried) = propagate_taint(cx, [left, right]) {
        return carried;
    }
    let schema = match (cx.heap.columns(left), op) {
        (Some(schema), Operator::Sub) => remove_names(cx, &schema, right),
        (_, Operator::Add | Operator::BitOr) => {
            let named = |value| {
                cx.heap
                    .columns(value)
                    .map(|schema| schema.named.to_vec())
                    .or_else(|| get_column_names(cx, value))
            };
            Schema {
                named: [left, right].into_iter().filter_map(named).flatten().collect(),
                rest: Rest::Unknown,
            }
        }
        _ => Schema::default(),
    };
    cx.heap.new_columns(schema)
}

/// `[c for c in df.columns if ...]`. The filter is tried on each known name, on each string in
/// `compared`, and on a name that the code cannot mention.
pub fn filter_column_names<'a>(
    cx: &mut CallContext<'a>,
    columns: &Value<'a>,
    compared: &[Option<(CmpOp, Value<'a>)>],
    filter: ItemFilter<'_, 'a>,
) -> Option<Value<'a>> {
    let mut kept = (*cx.heap.columns(columns)?).clone();
    let (mut decisions, mut tests_type) = (Vec::new(), false);
    let mut passes = |cx: &mut CallContext<'a>, name: &'a str| {
        let tests = filter(cx, Value::Str(name));
        tests_type |= matches!(tests[..], [Value::Unknown(test)] if cx.unknowns.is(test, Origin::NumericTypeTest));
        let truths: Vec<_> = tests.iter().map(|test| cx.get_truth(test)).collect();
        decisions.extend(tests.into_iter().filter(Value::is_decided));
        if truths.contains(&Some(false)) {
            Some(false)
        } else {
            truths.iter().all(Option::is_some).then_some(true)
        }
    };
    let others_pass = passes(cx, "\0");
    let mentioned = compared.iter().map(|test| match test.as_ref()? {
        (CmpOp::In | CmpOp::NotIn, Value::Str(_)) => None,
        (_, value) => get_column_names(cx, value),
    });
    let mentioned: Vec<_> = mentioned.collect();
    if others_pass != Some(true) || mentioned.contains(&None) {
        kept.rest = Rest::Unknown;
    }
    if others_pass.is_none() {
        kept.named.clear();
    }
    for name in kept.named.clone().into_iter().chain(mentioned.into_iter().flatten().flatten()) {
        if passes(cx, name) != Some(true) {
            kept.remove(name);
        }
    }
    if tests_type {
        kept = cx.heap.columns(columns)?.keep_numeric();
    }
    Some(propagate_taint(cx, &decisions).unwrap_or_else(|| cx.heap.new_columns(kept)))
}

/// Records the comparison `test` of a column's type if it separates numbers from text.
pub fn record_type_test<'a>(
    cx: &mut CallContext<'a>,
    test: Symbol,
    [left, right]: [&Value<'a>; 2],
) {
    if !matches!(left, Value::Unknown(symbol) if cx.unknowns.is(*symbol, Origin::ColumnType)) {
        return;
    }
    let types =
        cx.heap.items(right).map_or_else(|| vec![right.clone()], |items| items.values.clone());
    let has_type = |word| {
        types
            .iter()
            .any(|it| matches!(it, Value::Str(name) | Value::Import(name) if name.contains(word)))
    };
    match (has_type("object") || has_type("O"), has_type("int") && has_type("float")) {
        (true, false) => cx.unknowns.note(test.negated(), Origin::NumericTypeTest),
        (false, true) => cx.unknowns.note(test, Origin::NumericTypeTest),
        _ => {}
    }
}
