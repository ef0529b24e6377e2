//! A table's subscripts and attributes.

use std::rc::Rc;

use crate::catalog::{Kind, names};
use crate::graph::{Bound, Op};
use crate::python::context::CallContext;
use crate::python::context::refinements::Origin;
use crate::python::domain::call::{Access, Args, Subscript, is_full_slice};
use crate::python::domain::frame::{Form, Frame, Granularity, Piece, Rest, RowIndex, RowSelector};
use crate::python::domain::value::Value;
use crate::python::models::builtins::functions::get_length;
use crate::python::models::estimators::scores::create_score;
use crate::python::models::system::files::create_table_writer;
use crate::python::models::tables::assignment::{
    assign_column, assign_named_columns, replace_table,
};
use crate::python::models::tables::column_names::{get_column_names, get_columns};
use crate::python::models::tables::columns::{
    drop_columns, get_column, keep_columns, keep_late_columns, select_columns,
    select_columns_by_position,
};
use crate::python::models::tables::construction::convert_to_frame;
use crate::python::models::tables::elementwise::{apply_fitted, forget_columns};
use crate::python::models::tables::inferred_facts::guess_time_order;
use crate::python::models::tables::masks::create_date_slice;
use crate::python::models::tables::positions::{
    create_positions, get_numbered_fold, get_selectors,
};
use crate::python::models::tables::row_index::{
    append_row_by_label, resolve_labels, set_row_index,
};
use crate::python::models::tables::row_methods::apply_callable_key;
use crate::python::models::tables::row_selection::{create_unknown_selector, select_rows};
use crate::python::models::tables::transposition::transpose_frame;
use crate::python::models::taint::{collect_fitted, derive_value};
use crate::python::syntax::queries::mentions_word;

/// Whether a subscript with one key means columns.
fn is_column_key<'a>(cx: &CallContext<'a>, frame: &Frame<'a>, subscript: &Subscript<'a>) -> bool {
    let is_plain_frame = subscript.access == Access::Plain && frame.form == Form::Frame;
    // All that is left to go by for an unknown key; a wrong guess loses the trail and no more.
    let sounds_like_rows = || {
        subscript.expression.is_some_and(|key| {
            mentions_word(key, names::ROW_KEY_WORDS) && !mentions_word(key, names::COLUMN_KEY_WORDS)
        })
    };
    match &subscript.key {
        _ if subscript.columns.is_some() => false,
        Value::Slice(_) | Value::Positions(_) | Value::Table(_) => false,
        Value::Str(_) | Value::Text(_) | Value::Columns(_) | Value::Fitted(_) => {
            subscript.access == Access::Plain
        }
        key @ Value::List(_) => {
            subscript.access == Access::Plain
                && !cx
                    .heap
                    .items(key)
                    .is_some_and(|items| items.values.iter().any(|item| item.slot().is_some()))
                && (is_plain_frame || get_column_names(cx, key).is_some())
        }
        Value::Int(_) => is_plain_frame,
        Value::Unknown(symbol) if cx.unknowns.is_test(*symbol) => false,
        key => {
            is_plain_frame
                && !sounds_like_rows()
                && !(cx.get_symbol(key).is_loop_variant()
                    && matches!(key, Value::LinearExpression(_)))
        }
    }
}

pub fn get_table_item<'a>(
    cx: &mut CallContext<'a>,
    table: &Value<'a>,
    subscript: &Subscript<'a>,
) -> Value<'a> {
    let Some(frame) = cx.heap.frame(table) else { return cx.create_unknown() };
    let subscript = &Subscript {
        key: apply_callable_key(cx, subscript.key.clone(), &frame),
        columns: subscript.columns.clone(),
        ..*subscript
    };
    let key = &subscript.key;
    let is_lookup = frame.rows.summary
        && !matches!(
            key,
            Value::Slice(_)
                | Value::Positions(_)
                | Value::Str(_)
                | Value::List(_)
                | Value::Columns(_)
        )
        && cx.heap.frame(key).is_none_or(|key| key.rows.symbol != frame.rows.symbol);
    if subscript.access == Access::WithinValues || is_lookup {
        return derive_value(cx, cx.get_symbol(key), &Args::of([table.clone(), key.clone()]));
    }
    let result = if frame.granularity != Granularity::Whole || is_column_key(cx, &frame, subscript)
    {
        let column = subscript.columns.as_ref().filter(|_| is_full_slice(key)).unwrap_or(key);
        Frame {
            view_of: table.slot().filter(|_| {
                frame.form == Form::Frame
                    && matches!(key, Value::Str(_) | Value::Text(_) | Value::Unknown(_))
            }),
            ..select_columns(cx, &frame, column)
        }
    } else {
        // The last rows of a moving window end where the window does.
        let is_window_suffix = frame
            .rows
            .loop_slice
            .as_ref()
            .is_some_and(|it| it.piece == Piece::Window)
            && matches!(key, Value::Slice(ends) if matches!(**ends, [Value::Int(..0), Value::None, Value::None]));
        let rows = if is_window_suffix {
            frame.at(frame.node)
        } else {
            select_subscript_rows(cx, &frame, subscript)
        };
        match &subscript.columns {
            Some(columns) => {
                let placed = select_columns_by_position(cx, &rows, columns)
                    .filter(|_| subscript.access != Access::Label);
                let selected = placed.unwrap_or_else(|| select_columns(cx, &rows, columns));
                let selected = keep_late_columns(cx, &rows, selected, columns);
                Frame {
                    form: if matches!(rows.form, Form::Array(_)) {
                        Form::Array(selected.column())
                    } else {
                        selected.form
                    },
                    ..selected
                }
            }
            None => rows,
        }
    };
    if frame.form == Form::Frame
        && subscript.access == Access::Plain
        && subscript.columns.is_none()
        && matches!(key, Value::Unknown(symbol) if !cx.unknowns.is_test(*symbol))
    {
        cx.record_assumption(
            result.node,
            "the name of an unknown key tells whether it selects rows or columns".into(),
        );
    }
    cx.heap.table(result)
}

fn select_subscript_rows<'a>(
    cx: &mut CallContext<'a>,
    frame: &Frame<'a>,
    subscript: &Subscript<'a>,
) -> Frame<'a> {
    let key = &subscript.key;
    if let Value::Slice(ends) = key
        && ends[2].int() == Some(-1)
    {
        let mut reversed = frame.at(frame.node);
        // A whole table is reversed to put it in order; one column, to run a window backwards.
        reversed.change_rows(|rows| rows.descending = frame.is_one_column() && !rows.descending);
        return reversed;
    }
    if is_full_slice(key) {
        return frame.at(frame.node);
    }
    if let Some(selectors) = get_selectors(cx, key, subscript.access) {
        let is_label = subscript.access == Access::Label;
        let selectors = if is_label { resolve_labels(frame, selectors) } else { selectors };
        let rows = apply_mask(cx, frame, key, &selectors);
        // A column that is looked up by another table's values is read at other rows than its own.
        let is_lookup = is_label
            && frame.is_one_column()
            && cx
                .heap
                .frame(key)
                .is_some_and(|key| key.mask.is_none() && key.rows.sources != frame.rows.sources);
        return if is_lookup { forget_columns(cx, &rows) } else { rows };
    }
    if let Some(parse_period) = create_date_slice(cx, key, key, Access::Plain) {
        return select_rows(cx, frame, &[parse_period]);
    }
    if !matches!(key, Value::Int(_) | Value::LinearExpression(_)) {
        let some = select_rows(cx, frame, &[create_unknown_selector(cx.get_symbol(key), true)]);
        let decisions = collect_fitted(cx, [key])
            .map(|fitted_value| fitted_value.decisions)
            .unwrap_or_default();
        return apply_fitted(cx, &some, decisions);
    }
    let at = cx.to_amount(key);
    let to = Some(at.plus(1, &Bound::at(1))).filter(|to| *to != Bound::start());
    Frame {
        granularity: Granularity::Row,
        ..select_rows(cx, frame, &[RowSelector::Range { from: Some(at), to }])
    }
}

/// The rows that a mask picks. What the mask has learnt, such as bounds for outliers, shapes them.
pub fn apply_mask<'a>(
    cx: &mut CallContext<'a>,
    frame: &Frame<'a>,
    mask: &Value<'a>,
    selectors: &[RowSelector<'a>],
) -> Frame<'a> {
    let mut rows = select_rows(cx, frame, selectors);
    let is_test_of_values =
        selectors.iter().any(|selector| matches!(selector, RowSelector::Where(_)));
    if let Some(mask) = cx.heap.frame(mask).filter(|mask| {
        is_test_of_values && mask.predictions.is_none() && frame.predictions.is_none()
    }) {
        rows.node = cx.emit(Op::Assign { input: rows.node, column: None, value: mask.node });
    }
    rows
}

pub fn set_table_item<'a>(
    cx: &mut CallContext<'a>,
    table: &Value<'a>,
    subscript: &Subscript<'a>,
    value: &Value<'a>,
) {
    let (Some(slot), Some(frame)) = (table.slot(), cx.heap.frame(table)) else { return };
    if let Some(longer) = append_row_by_label(cx, &frame, subscript, value) {
        return replace_table(cx, slot, longer);
    }
    let by_column = is_column_key(cx, &frame, subscript);
    let columns = if by_column { Some(&subscript.key) } else { subscript.columns.as_ref() };
    let names = columns
        .and_then(|columns| get_column_names(cx, columns))
        .filter(|_| !frame.is_one_column() || frame.form == Form::Frame);
    let mask = Some(&subscript.key).filter(|key| matches!(key, Value::Table(_)));
    // `df.loc[test_rows, "fold"] = k` makes a column that picks each fold.
    let numbered = get_numbered_fold(cx, &subscript.key, value)
        .and_then(|selectors| Some((selectors, *names.as_ref()?.first()?)));
    let changed = match names {
        _ if let Some((selectors, name)) = numbered => {
            let column = Frame { mask: Some(Rc::new(selectors)), ..keep_columns(cx, &frame, &[]) };
            let column = cx.heap.table(column);
            assign_column(cx, &frame, Some(name), &column)
        }
        Some(names) if by_column || is_full_slice(&subscript.key) => {
            assign_named_columns(cx, &frame, &names, value)
        }
        // Some rows keep their old values.
        Some(names) => names.into_iter().fold((*frame).clone(), |result, name| {
            let old = get_column(cx, &frame, name);
            let old = cx.heap.table(Frame { predictions: None, ..old });
            let is_fold =
                cx.heap.frame(value).is_some_and(|new| new.predictions.is_some() && mask.is_none());
            let new = if is_fold {
                value.clone()
            } else {
                derive_value(
                    cx,
                    frame.symbol,
                    &Args::of([old, value.clone()].into_iter().chain(mask.cloned())),
                )
            };
            let mut result = assign_column(cx, &result, Some(name), &new);
            if let Some(predictions) = cx.heap.frame(value).filter(|_| is_fold) {
                let all_rows = Frame { rows: frame.rows.clone(), ..(*predictions).clone() };
                Rc::make_mut(result.kept.get_or_insert_default()).push((name, Rc::new(all_rows)));
            }
            result
        }),
        None => {
            let result = assign_column(cx, &frame, None, value);
            mask.map_or(result.clone(), |mask| assign_column(cx, &result, None, mask))
        }
    };
    replace_table(cx, slot, changed);
}

pub fn is_table_attribute(name: &str) -> bool {
    ["values", "columns", "index", "shape", "T"].contains(&name)
}

pub fn get_table_attribute<'a>(
    cx: &mut CallContext<'a>,
    table: &Value<'a>,
    name: &'a str,
) -> Value<'a> {
    let Some(frame) = cx.heap.frame(table) else { return cx.create_unknown() };
    let result = match name {
        "values" => Frame { form: Form::Array(frame.column()), view_of: None, ..(*frame).clone() },
        "columns" => return get_columns(cx, &frame),
        "index" if frame.rows.summary => return table.clone(),
        "index" => return create_positions(cx, vec![RowSelector::Of(frame)]),
        "height" | "num_rows" => return get_length(cx, table),
        "size" if frame.is_one_column() => return get_length(cx, table),
        "shape" => {
            let (rows, width) = (get_length(cx, table), Value::Unknown(frame.symbol.with("width")));
            return cx.heap.tuple([rows, width]);
        }
        "name" if cx.evaluation.subject.is_some() => (*frame).clone(),
        "dtype" | "dtypes" => {
            cx.unknowns.note(frame.symbol.with(name), Origin::ColumnType);
            return Value::Unknown(frame.symbol.with(name));
        }
        "ndim" | "size" | "name" | "empty" | "device" | "schema" => {
            return Value::Unknown(frame.symbol.with(name));
        }
        "plot" | "style" => return Value::Inert,
        "T" => transpose_frame(cx, &frame),
        "na" | "stat" => (*frame).clone(),
        "write" => return create_table_writer(cx, table),
        // A model's output has its loss beside it.
        "loss" | "metrics" if frame.predictions.is_some() => {
            return create_score(cx, name, &Args::of([table.clone()]));
        }
        _ if frame.form == Form::Frame
            && cx.catalog.table_method(name).is_none_or(|entry| {
                entry.kind != Kind::Statistic || frame.schema.named.contains(&name)
            }) =>
        {
            Frame { view_of: table.slot(), ..get_column(cx, &frame, name) }
        }
        _ => Frame { view_of: None, ..(*frame).clone() },
    };
    cx.heap.table(result)
}

pub fn set_table_attribute<'a>(
    cx: &mut CallContext<'a>,
    table: &Value<'a>,
    name: &'a str,
    value: &Value<'a>,
) {
    let (Some(slot), Some(frame)) = (table.slot(), cx.heap.frame(table)) else { return };
    let changed = match name {
        "index" => {
            let indexed = set_row_index(drop_columns(cx, &frame, &[]), RowIndex::Inherited);
            let key = cx.heap.frame(value).and_then(|key| key.column());
            guess_time_order(cx, indexed.node, key.as_slice(), "an index");
            Frame { mask: frame.mask.clone(), ..indexed }
        }
        "name" | "requires_grad" => return,
        "columns" => forget_columns(cx, &frame),
        _ => assign_column(cx, &frame, Some(name), value),
    };
    replace_table(cx, slot, changed);
}

/// What a loop over a table meets.
pub fn iterate_table<'a>(cx: &mut CallContext<'a>, value: &Value<'a>) -> Value<'a> {
    match (value, cx.heap.frame(value)) {
        (_, Some(frame))
            if frame.form == Form::Frame
                && frame.granularity == Granularity::Whole
                && !frame.rows.opaque
                && frame.schema.rest != Rest::Unknown =>
        {
            Value::Text(cx.create_symbol().mark_loop_variant())
        }
        (_, Some(frame)) => cx.heap.table(Frame {
            granularity: Granularity::Row,
            view_of: None,
            ..(*frame).clone()
        }),
        (Value::Dataset(fields), _) => {
            let batch = |field| {
                let frame = convert_to_frame(cx, field);
                cx.heap.table(Frame {
                    granularity: Granularity::Batch,
                    view_of: None,
                    ..(*frame).clone()
                })
            };
            Value::Dataset(fields.iter().map(batch).collect())
        }
        (Value::Grouped(grouped), _) => {
            let key = cx.create_symbol().mark_loop_variant();
            let group = select_rows(cx, &grouped.frame, &[create_unknown_selector(key, true)]);
            let group = cx.heap.table(group);
            cx.heap.tuple([Value::Unknown(key), group])
        }
        _ => cx.create_unknown(),
    }
}
