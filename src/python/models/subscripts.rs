//! Subscripts, read and written.

use crate::python::context::CallContext;
use crate::python::context::refinements::Origin;
use crate::python::domain::call::{Access, Args, Subscript};
use crate::python::domain::frame::{Form, Frame, Schema};
use crate::python::domain::heap::Items;
use crate::python::domain::value::Value;
use crate::python::models::builtins::containers::{
    contains_rows, contains_tables, get_container_item, insert_default_item, store_item,
};
use crate::python::models::builtins::text_methods::slice_text;
use crate::python::models::calls::call_import;
use crate::python::models::estimators::pipelines::get_stage;
use crate::python::models::estimators::scores::{get_score_item, mark_result_candidates};
use crate::python::models::networks::datasets::get_dataset_item;
use crate::python::models::tables::column_names::get_column_names;
use crate::python::models::tables::columns::keep_columns;
use crate::python::models::tables::construction::{
    convert_to_frame, convert_to_table, is_literal_table,
};
use crate::python::models::tables::grouping::select_grouped_columns;
use crate::python::models::tables::masks::invert_mask;
use crate::python::models::tables::positions::{get_numbered_fold, get_positions_item};
use crate::python::models::tables::row_lists::{fill_preallocated_array, get_cycled_row};
use crate::python::models::tables::subscripts::{get_table_item, set_table_item};
use crate::python::models::taint::{
    collect_fitted, collect_scores, create_fitted_value, propagate_taint,
};

pub fn get_item<'a>(
    cx: &mut CallContext<'a>,
    owner: &Value<'a>,
    subscript: &Subscript<'a>,
) -> Value<'a> {
    let key = &subscript.key;
    if matches!(owner, Value::Dict(_)) {
        insert_default_item(cx, owner, key);
    }
    if let Some(row) = get_cycled_row(cx, owner, key) {
        return row;
    }
    let picks_rows = matches!(key, Value::Positions(_) | Value::Table(_))
        || subscript.columns.is_some()
        || subscript.access != Access::Plain;
    match owner {
        Value::Table(_) => get_table_item(cx, owner, subscript),
        Value::Dataset(fields) => get_dataset_item(cx, owner, fields, subscript),
        Value::Positions(_) => get_positions_item(cx, owner, subscript),
        Value::Grouped(grouped) => select_grouped_columns(cx, grouped, key),
        Value::Score(scores) => {
            let selected =
                subscript.columns.as_ref().filter(|it| collect_fitted(cx, [*it]).is_some());
            get_score_item(cx, scores, selected.unwrap_or(key))
        }
        Value::Estimator(_) => get_stage(cx, owner, key),
        // What was put at some positions is what is found there.
        Value::Dict(_)
            if cx.heap.items(owner).is_some_and(|items| items.position(key).is_some()) =>
        {
            get_container_item(cx, owner, key)
        }
        Value::Columns(_)
            if matches!(key, Value::Int(_) | Value::Slice(_))
                && get_column_names(cx, owner).is_some() =>
        {
            let names = get_column_names(cx, owner).unwrap_or_default();
            let names = cx.heap.tuple(names.into_iter().map(Value::Str));
            get_container_item(cx, &names, key)
        }
        Value::Inert | Value::Forecast(_) => owner.clone(),
        Value::Str(text)
            if let Value::Slice(bounds) = key
                && let Some(part) = slice_text(text, bounds) =>
        {
            part
        }
        Value::Import("os.environ") => call_import(cx, "os.getenv", Args::of([key.clone()])),
        // `np.c_[a, b]`.
        Value::Import(path) if path.ends_with('_') => {
            call_import(cx, path, Args::of([key.clone()]))
        }
        Value::Instance(_, class)
            if let Some(field) = key.int().and_then(|index| class.fields.get(index as usize)) =>
        {
            cx.get_attribute(owner.clone(), field)
        }
        Value::Instance(..) => {
            cx.call_method(owner.clone(), "__getitem__", Args::of([key.clone()]))
        }
        Value::List(_) | Value::Dict(_)
            if !(contains_rows(cx, owner) && (picks_rows || matches!(key, Value::Slice(_))))
                && !(matches!(key, Value::Positions(_))
                    && propagate_taint(cx, [owner]).is_none()) =>
        {
            get_container_item(cx, owner, key)
        }
        Value::List(_) | Value::Dict(_) => {
            let table = convert_to_table(cx, owner);
            get_table_item(cx, &table, subscript)
        }
        Value::Unknown(_)
            if picks_rows
                || matches!(key, Value::List(_) | Value::Columns(_))
                || is_row_slice(key) =>
        {
            let table = convert_to_table(cx, owner);
            get_table_item(cx, &table, subscript)
        }
        Value::Unknown(symbol)
            if key.text().is_some() && cx.unknowns.is(*symbol, Origin::Parameter) =>
        {
            let table = convert_to_table(cx, owner);
            get_table_item(cx, &table, subscript)
        }
        _ => {
            let symbol = cx.get_symbol(owner).and(cx.get_symbol(key));
            cx.unknowns.inherit(cx.get_symbol(owner), symbol, Origin::Option);
            if key.text().is_some() {
                cx.unknowns.inherit(cx.get_symbol(owner), symbol, Origin::File);
            }
            let carried = collect_fitted(cx, [owner, key])
                .map(|fitted_value| create_fitted_value(symbol, fitted_value));
            let is_text = matches!(owner, Value::Str(_) | Value::Text(_))
                || (matches!(owner, Value::Columns(_)) && key.int().is_some());
            carried.unwrap_or_else(|| match owner {
                Value::Columns(_) if !is_text => cx.heap.new_columns(Schema::default()),
                _ if is_text => Value::Text(symbol),
                _ => cx.resolve(Value::Unknown(symbol)),
            })
        }
    }
}

/// Whether a key is a slice that could divide a table.
fn is_row_slice<'a>(key: &Value<'a>) -> bool {
    matches!(key, Value::Slice(ends) if ends[..2].iter().any(|end| !end.is_constant() || end.int().is_some_and(|end| end.abs() >= 10)))
}

/// `owner[subscript] = value`. A table of results is one immutable value, so its successor is returned.
pub fn set_item<'a>(
    cx: &mut CallContext<'a>,
    mut owner: Value<'a>,
    subscript: &Subscript<'a>,
    value: Value<'a>,
) -> Option<Value<'a>> {
    let value = match &owner {
        Value::List(_) | Value::Dict(_) => value,
        _ => merge_alternatives(cx, value),
    };
    if matches!(owner, Value::Unknown(symbol) if cx.unknowns.is(symbol, Origin::Parameter))
        && matches!(value, Value::Table(_))
    {
        owner = convert_to_table(cx, &owner);
    }
    let dimensions = 1 + usize::from(subscript.columns.is_some());
    match &owner {
        Value::Table(_)
            if is_literal_table(cx, &owner) && collect_scores(cx, [&value]).is_some() =>
        {
            let value = mark_result_candidates(cx, value, dimensions);
            return propagate_taint(cx, [&owner, &value]);
        }
        Value::Table(_) => set_table_item(cx, &owner, subscript, &value),
        Value::List(_) | Value::Dict(_) => {
            store_item(cx, &owner, Some(subscript.key.clone()), value)
        }
        // `fold[test_rows] = k`.
        Value::Unknown(symbol) if get_numbered_fold(cx, &subscript.key, &value).is_some() => {
            drop(cx.unknowns.refinements.insert(*symbol, subscript.key.clone()))
        }
        // `mask[positions] = True`.
        Value::Unknown(symbol)
            if matches!((&subscript.key, &value), (Value::Positions(_), Value::Bool(_))) =>
        {
            let mask = if value.constant_truth() == Some(true) {
                subscript.key.clone()
            } else {
                invert_mask(cx, &subscript.key)
            };
            cx.unknowns.refinements.insert(*symbol, mask);
        }
        Value::Unknown(symbol)
            if matches!(value, Value::Table(_)) && subscript.key.text().is_some() =>
        {
            // An empty data frame gets its rows from its first column.
            let first = convert_to_frame(cx, &value);
            let empty =
                Frame { form: Form::Frame, predictions: None, ..keep_columns(cx, &first, &[]) };
            let table = cx.heap.table(empty);
            cx.unknowns.refinements.insert(*symbol, table.clone());
            set_table_item(cx, &table, subscript, &value);
        }
        Value::Unknown(symbol)
            if let Some(table) = fill_preallocated_array(cx, &subscript.key, &value) =>
        {
            cx.unknowns.refinements.insert(*symbol, table);
        }
        // Something that is being filled, such as a table of results.
        Value::Unknown(symbol) if !matches!(value, Value::Unknown(_)) && !value.is_constant() => {
            let dict = cx.heap.dict(Items { open: true, ..Items::default() });
            cx.unknowns.refinements.insert(*symbol, dict.clone());
            let value = mark_result_candidates(cx, value, dimensions);
            store_item(cx, &dict, Some(subscript.key.clone()), value);
        }
        Value::Fitted(_) | Value::Score(_) => {
            let value = mark_result_candidates(cx, value, dimensions);
            return propagate_taint(cx, [&owner, &value]);
        }
        _ => {}
    }
    None
}

/// One value for a union that is stored in a table.
fn merge_alternatives<'a>(cx: &mut CallContext<'a>, value: Value<'a>) -> Value<'a> {
    if matches!(value, Value::Union(_)) && contains_tables(cx, &value) {
        convert_to_table(cx, &value)
    } else {
        cx.collapse(value)
    }
}

pub fn get_indexer(attribute: &str) -> Option<Access> {
    match attribute {
        "loc" | "at" | "ix" => Some(Access::Label),
        "iloc" | "iat" => Some(Access::Position),
        "str" => Some(Access::WithinValues),
        _ => None,
    }
}
