//! Tables in groups, and what is computed for each.

use std::rc::Rc;

use crate::catalog::{Kind, Role, names};
use crate::graph::{Learns, NodeId, Op};
use crate::python::context::CallContext;
use crate::python::domain::call::{Access, Args, BoundCall};
use crate::python::domain::frame::{Draw, Form, Frame, RowSelector};
use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::{Grouped, Value};
use crate::python::models::builtins::containers::contains_tables;
use crate::python::models::builtins::operators::compare_values;
use crate::python::models::tables::column_names::get_column_names;
use crate::python::models::tables::columns::{get_column, keep_columns, select_columns};
use crate::python::models::tables::construction::update_rows;
use crate::python::models::tables::elementwise::{apply_fitted, forget_columns};
use crate::python::models::tables::inferred_facts::{
    guess_group, guess_time_order, record_entity_shift,
};
use crate::python::models::tables::methods::{apply_operation, call_table_method};
use crate::python::models::tables::positions::get_selectors;
use crate::python::models::tables::row_selection::{
    create_value_selector, select_rows, select_value_rows,
};
use crate::python::models::tables::transforms::{emit_fit, emit_map};
use crate::python::models::tables::windows::{create_formula, emit_shift};
use crate::python::models::taint::{collect_fitted, create_fitted_value, derive_value};

/// Whether a column's name is that of an entity's key.
pub fn is_entity_column(column: &str) -> bool {
    let is_suffix = column.ends_with("_id")
        || column.ends_with("_ID")
        || column.ends_with("Id")
        || column.ends_with("ID");
    let recurs =
        |column: String| names::RECURRING_ENTITY_WORDS.iter().any(|word| column.contains(word));
    (is_suffix || names::ENTITY_COLUMNS.iter().any(|entity| column.eq_ignore_ascii_case(entity)))
        && !recurs(column.to_lowercase())
}

/// `unique`: a table of its own, such as the ids that will be split.
pub fn get_distinct_values<'a>(cx: &mut CallContext<'a>, frame: &Rc<Frame<'a>>) -> Value<'a> {
    if frame.form == Form::Frame && !frame.is_one_column() {
        let distinct = emit_map(cx, frame, "unique", false, true);
        return cx.heap.table(distinct);
    }
    let names = keep_columns(cx, frame, &[]);
    let distinct = create_summary(cx, &names, frame.symbol, None);
    cx.heap.table(Frame { form: Form::Array(frame.column()), ..distinct })
}

/// A table with one row for each group of `frame`.
fn create_summary<'a>(
    cx: &mut CallContext<'a>,
    frame: &Frame<'a>,
    keys: Symbol,
    fit: Option<NodeId>,
) -> Frame<'a> {
    let groups = create_value_selector(keys.with("groups"), true);
    let groups = select_rows(cx, frame, &[groups]);
    let mut summary =
        Frame { form: Form::Frame, ..forget_columns(cx, &Frame { predictions: None, ..groups }) };
    summary.change_rows(|rows| {
        (rows.summary, rows.aggregate_fit_node, rows.selected) = (true, fit, None)
    });
    // Its rows are entities, and need no keeping together.
    summary.node = cx.emit(Op::Aggregate { input: summary.node });
    summary
}

/// `groupby`, `rolling`, `expanding` and `ewm`.
pub fn create_grouped<'a>(
    cx: &mut CallContext<'a>,
    frame: &Rc<Frame<'a>>,
    keys: &[&'a str],
    call: &BoundCall<'a>,
) -> Value<'a> {
    let (mut keys, mut window) = (keys.to_vec(), None);
    if call.entry.kind == Kind::Window {
        window = Some(create_formula(cx, frame, call));
    } else {
        let by = call.get(Role::By).unwrap_or(Value::None);
        keys = get_column_names(cx, &by)
            .or_else(|| Some(vec![cx.heap.frame(&by)?.column()?]))
            .unwrap_or_default();
    }
    Value::Grouped(Rc::new(Grouped { frame: frame.clone(), keys, window }))
}

pub fn select_grouped_columns<'a>(
    cx: &mut CallContext<'a>,
    grouped: &Grouped<'a>,
    key: &Value<'a>,
) -> Value<'a> {
    let frame = Rc::new(select_columns(cx, &grouped.frame, key));
    Value::Grouped(Rc::new(Grouped { frame, ..grouped.clone() }))
}

pub fn call_grouped_method<'a>(
    cx: &mut CallContext<'a>,
    grouped: &Grouped<'a>,
    name: &'a str,
    args: Args<'a>,
) -> Value<'a> {
    let frame = &grouped.frame;
    if let Some(window) = &grouped.window {
        let moved = emit_shift(cx, frame, window.clone());
        let adds = cx.catalog.table_method(name).is_some_and(|entry| entry.is_on(Role::Adds));
        cx.tables.totals.extend(adds.then_some(moved.node));
        return cx.heap.table(moved);
    }
    let (table, first) = (cx.heap.table((**frame).clone()), args.positional.first().cloned());
    let Some(entry) = cx.catalog.table_method(name) else { return table };
    let call = BoundCall { name, entry, args };
    // What `transform("mean")` is to do, if it goes by name.
    let named = first.as_ref().and_then(|function| match function {
        Value::Str(name) | Value::Import(name) => name.rsplit('.').next(),
        _ => None,
    });
    let aggregates = |cx: &CallContext<'a>, name: &str| {
        cx.catalog.table_method(name).is_some_and(|entry| entry.kind == Kind::Statistic)
    };
    match (entry.kind, first) {
        (Kind::Window, _) => create_grouped(cx, frame, &grouped.keys, &call),
        // `get_group("train")`.
        (Kind::Filter, Some(value))
            if value.is_constant()
                && let [key] = grouped.keys[..] =>
        {
            let column = get_column(cx, frame, key);
            let column = cx.heap.table(column);
            let mask = compare_values(cx, &column, ruff_python_ast::CmpOp::Eq, &value);
            let selectors = get_selectors(cx, &mask, Access::Plain).unwrap_or_default();
            select_value_rows(cx, &table, &selectors)
        }
        (Kind::Filter, _) => table,
        // The same number of rows from each group evens the groups out.
        (Kind::Sample, _) if call.is_on(Role::Replace) => {
            select_value_rows(cx, &table, &[RowSelector::Repeat(cx.site)])
        }
        (Kind::Sample, _) if call.get(Role::Share).is_none() => {
            let mut call = call;
            call.args.keywords.push(("balances", Value::Bool(true)));
            apply_operation(cx, table, call)
        }
        (Kind::Apply, Some(function @ Value::Function(_))) => {
            let result =
                run_per_group(cx, grouped, |cx| cx.call(&function, Args::of([table.clone()])));
            match collect_fitted(cx, [&result]).filter(|_| !contains_tables(cx, &result)) {
                Some(fitted_value) if call.is_on(Role::Whole) => derive_value(
                    cx,
                    frame.symbol,
                    &Args::of([table, create_fitted_value(frame.symbol, fitted_value)]),
                ),
                _ if is_fixed_size_draw(cx, grouped, &result) => update_rows(cx, result, |rows| {
                    rows.drawn = rows.drawn.map(|(site, _)| (site, Draw::Balancing))
                }),
                _ if matches!(result, Value::Table(_) | Value::Fitted(_)) => result,
                _ => table,
            }
        }
        (Kind::Apply, _) if named.is_some_and(|name| !aggregates(cx, name)) => {
            call_table_method(cx, &table, named.unwrap_or(name), Args::default())
        }
        (Kind::Apply | Kind::Statistic, _) => {
            let name = format!(
                "`{}` by group",
                named.filter(|_| entry.kind == Kind::Apply).unwrap_or(name)
            );
            let fit = run_per_group(cx, grouped, |cx| {
                emit_fit(cx, frame, &name, Learns::Features, false)
            });
            let result = if call.is_on(Role::Whole) {
                // It is a statistic of the column now, and no longer the column.
                let blank = keep_columns(cx, frame, &[]);
                Frame { symbol: frame.symbol.with(&name), ..apply_fitted(cx, &blank, [fit]) }
            } else {
                let summary = create_summary(cx, frame, Symbol::of(&grouped.keys), Some(fit));
                guess_time_order(cx, summary.node, &grouped.keys, "an aggregate");
                summary
            };
            cx.heap.table(result)
        }
        (Kind::Shift, _) => {
            let shifted = apply_operation(cx, table, call);
            record_entity_shift(cx, &shifted, &grouped.keys);
            shifted
        }
        _ => apply_operation(cx, table, call),
    }
}

/// Whether `result` is a sample of each class whose size does not depend on the class's size.
fn is_fixed_size_draw<'a>(cx: &CallContext<'a>, grouped: &Grouped<'a>, result: &Value<'a>) -> bool {
    let whole = &grouped.frame.rows;
    cx.heap.frame(result).is_some_and(|sample| {
        let is_proportional =
            sample.rows.len.terms.iter().any(|own| whole.len.terms.iter().any(|it| it.0 == own.0));
        sample.rows.drawn.is_some()
            && whole.drawn.is_none()
            && !is_proportional
            && !grouped.keys.iter().any(|key| is_entity_column(key))
    })
}

/// Runs an aggregate. One by an entity's key shows that entities have several rows.
pub fn run_per_group<'a, T>(
    cx: &mut CallContext<'a>,
    grouped: &Grouped<'a>,
    work: impl FnOnce(&mut CallContext<'a>) -> T,
) -> T {
    let entity = grouped.keys.iter().find(|key| is_entity_column(key));
    // An aggregate of one part of a split is a report, which shows nothing about that split.
    let last_selector = grouped.frame.rows.selected.as_ref().and_then(|selected| selected.1.last());
    let is_part = matches!(last_selector, Some(RowSelector::Part { .. }));
    if let Some(entity) = entity.filter(|_| grouped.keys.len() == 1 && !is_part) {
        guess_group(cx, &grouped.frame, entity);
    }
    let outer = std::mem::replace(&mut cx.evaluation.per_entity, entity.is_some());
    let result = work(cx);
    cx.evaluation.per_entity = outer;
    result
}
