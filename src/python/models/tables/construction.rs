//! Making tables: from sources, from unknown values and from containers.

use std::rc::Rc;

use crate::catalog::{Role, TableForm};
use crate::graph::{Condition, Fact, NodeAnnotation, NodeId, Op, Source};
use crate::python::context::CallContext;
use crate::python::context::annotations::describe_source;
use crate::python::context::refinements::Origin;
use crate::python::domain::amounts::create_unknown_amount;
use crate::python::domain::call::BoundCall;
use crate::python::domain::frame::{Form, Frame, Granularity, Rest, RowIndex, Rows, Schema};
use crate::python::domain::heap::Cell;
use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::Value;
use crate::python::models::builtins::containers::{
    collect_tables, contains_tables, get_container_item,
};
use crate::python::models::networks::datasets::convert_to_dataset;
use crate::python::models::tables::assignment::assign_column;
use crate::python::models::tables::column_names::get_column_names;
use crate::python::models::tables::columns::keep_columns;
use crate::python::models::tables::concat::concat_frames;
use crate::python::models::tables::elementwise::{combine_frames, forget_columns};
use crate::python::models::tables::positions::get_index_column;
use crate::python::models::tables::row_index::set_row_index;
use crate::python::models::tables::row_lists::{concat_listed_rows, mark_augmented_rows};
use crate::python::models::tables::row_selection::{collect_iterations, stack_as_rows};
use crate::python::models::taint::{collect_fitted, derive_value, propagate_taint};

/// New rows. `path` names them, so that two reads of one file are the same rows.
pub fn create_source<'a>(cx: &mut CallContext<'a>, path: &str, form: Form<'a>) -> Frame<'a> {
    let source =
        Source { path: path.into(), time: Fact::Open, group: Fact::Open, ..Source::default() };
    let (node, symbol) = (cx.emit(Op::Source(Box::new(source))), Symbol::of(path));
    cx.builder.set_condition(node, Condition::ALWAYS);
    describe_source(cx, node, path);
    Frame {
        node,
        symbol,
        rows: Rc::new(Rows {
            symbol,
            len: create_unknown_amount(symbol.with("len")),
            sources: [node].into_iter().collect(),
            ..Rows::default()
        }),
        schema: Rc::new(Schema { named: Default::default(), rest: Rest::AllBut(node, Vec::new()) }),
        form,
        granularity: Granularity::Whole,
        mask: None,
        predictions: None,
        kept: None,
        view_of: None,
        noise: false,
    }
}

/// Changes what is known of a table's rows. Other values pass unchanged.
pub fn update_rows<'a>(
    cx: &mut CallContext<'a>,
    value: Value<'a>,
    change: impl FnOnce(&mut Rows<'a>),
) -> Value<'a> {
    if let Value::Table(slot) = value
        && let Cell::Table(frame) = cx.heap.cell_mut(slot)
    {
        Rc::make_mut(frame).change_rows(change);
    }
    value
}

/// Whether a table is made of random numbers.
pub fn is_generated<'a>(cx: &CallContext<'a>, frame: &Frame<'a>) -> bool {
    let is_random = |path: &str| path.starts_with("<random") || path.contains(".make_");
    frame
        .rows
        .sources
        .iter()
        .all(|&node| cx.builder.source(node).is_some_and(|source| is_random(&source.path)))
}

/// Whether a table was made from values that the code lists, as a grid of settings is.
pub fn is_literal_table<'a>(cx: &CallContext<'a>, table: &Value<'a>) -> bool {
    let Some(frame) = cx.heap.frame(table) else { return false };
    frame.predictions.is_none()
        && matches!(&frame.rows.sources[..], [only] if cx.tables.literal_sources.contains(only))
}

/// Records what the code shows about the sources of a table.
pub fn infer_facts<'a>(
    cx: &mut CallContext<'a>,
    frame: &Frame<'a>,
    mut state: impl FnMut(&mut Source),
) {
    for &node in &frame.rows.sources {
        cx.builder.source_mut(node).into_iter().for_each(&mut state);
    }
}

/// A value that is being used as a table. If nothing is known of it, it is a new source.
pub fn convert_to_table<'a>(cx: &mut CallContext<'a>, value: &Value<'a>) -> Value<'a> {
    let value = &cx.resolve(value.clone());
    if let Value::Table(_) = value {
        return value.clone();
    }
    if let Value::Union(members) = &cx.remove_none(value.clone()) {
        let has_tables = contains_tables(cx, value);
        let mut members = members.to_vec();
        members.retain(|it| {
            !has_tables || matches!(it.1, Value::Unknown(_)) || contains_tables(cx, &it.1)
        });
        let tables = members
            .into_iter()
            .map(|(guard, member)| (guard, convert_to_table(cx, &member)))
            .collect();
        return cx.join_members(tables);
    }
    let value = &cx.remove_none(value.clone());
    if let Value::Table(_) = value {
        return value.clone();
    }
    if let Some(mut frame) =
        cx.enter().then(|| assemble_table(cx, value)).inspect(|_| cx.leave()).flatten()
    {
        mark_augmented_rows(cx, value, &mut frame);
        return cx.heap.table(frame);
    }
    let symbol = cx.get_symbol(value);
    let key = if matches!(value, Value::Unknown(_)) { symbol } else { symbol.with("table") };
    if let Some(known @ Value::Table(_)) = cx.unknowns.refinements.get(&key) {
        return known.clone();
    }
    let form = if matches!(value, Value::Unknown(_)) { Form::Frame } else { Form::Array(None) };
    let mut frame = create_source(cx, &format!("<{:x}>", symbol.id), form);
    frame.change_rows(|rows| {
        (rows.len, rows.of_one_item) =
            (create_unknown_amount(symbol.with("len")), symbol.is_loop_variant())
    });
    record_source_origin(cx, value, frame.node);
    mark_augmented_rows(cx, value, &mut frame);
    if cx.unknowns.is(symbol, Origin::EmptyFrame) {
        cx.tables.literal_sources.extend(&frame.rows.sources);
    }
    let table = cx.heap.table(frame);
    cx.unknowns.refinements.insert(key, table.clone());
    table
}

/// Something loaded from a file is a table if it is computed with.
pub fn convert_loaded_value<'a>(cx: &mut CallContext<'a>, value: Value<'a>) -> Value<'a> {
    if matches!(value, Value::Unknown(symbol) if cx.unknowns.is(symbol, Origin::File)) {
        convert_to_table(cx, &value)
    } else {
        value
    }
}

pub fn convert_to_frame<'a>(cx: &mut CallContext<'a>, value: &Value<'a>) -> Rc<Frame<'a>> {
    let table = convert_to_table(cx, value);
    cx.heap.frame(&table).unwrap_or_else(|| Rc::new(create_source(cx, "<unknown>", Form::Frame)))
}

/// The table that a container of tables, rows or columns makes.
fn assemble_table<'a>(cx: &mut CallContext<'a>, value: &Value<'a>) -> Option<Frame<'a>> {
    if let Value::Instance(..) = value {
        let dataset = convert_to_dataset(cx, value)?;
        return assemble_table(cx, &dataset);
    }
    let mut frames = Vec::new();
    collect_tables(cx, value, 3, &mut frames);
    if let Value::Dataset(_) = value {
        return frames.first().map(|first| (**first).clone());
    }
    let items = cx.heap.items(value).filter(|items| {
        !frames
            .iter()
            .all(|frame| items.open && frame.rows.of_one_item && frame.predictions.is_none())
    })?;
    if !items.open
        && !items.keys.is_empty()
        && items.keys.iter().all(|key| key.text().is_some())
        && frames.iter().all(|frame| frame.schema.named.len() <= 1)
    {
        let lead = frames
            .iter()
            .find(|frame| !frame.rows.summary && frame.predictions.is_none())
            .unwrap_or(&frames[0]);
        let lead = collect_iterations(cx, lead);
        let mut frame = keep_columns(cx, &lead, &[]);
        for (key, value) in items.keys.iter().zip(&items.values) {
            frame = assign_column(cx, &frame, key.text(), value);
        }
        return Some(Frame { form: Form::Frame, predictions: None, ..frame });
    }
    if let Some(frame) = concat_listed_rows(cx, value) {
        return Some(frame);
    }
    let frames: Vec<_> = frames.iter().map(|frame| stack_as_rows(cx, frame)).collect();
    let fitted_value = collect_fitted(cx, [value]);
    let is_one_table =
        frames.iter().all(|frame| frame.rows.summary || frame.rows.symbol == frames[0].rows.symbol);
    let frame = if is_one_table || items.open {
        combine_frames(cx, &frames, fitted_value.as_ref(), cx.get_symbol(value))?
    } else {
        concat_frames(cx, &frames)?
    };
    Some(Frame { form: Form::Array(frame.column()), view_of: None, ..frame })
}

/// `pd.DataFrame(...)`, `np.array(...)`, `torch.tensor(...)`.
pub fn construct_table<'a>(cx: &mut CallContext<'a>, call: &BoundCall<'a>) -> Value<'a> {
    let Some(data) = call.data().map(|data| cx.resolve(data)) else {
        return call
            .get(Role::Index)
            .and_then(|index| get_index_column(cx, &index))
            .and_then(|index| cx.heap.frame(&index))
            .map(|index| cx.heap.table(Frame { form: Form::Frame, ..(*index).clone() }))
            .unwrap_or_else(|| {
                let symbol = cx.create_symbol();
                cx.unknowns.note(symbol, Origin::EmptyFrame);
                Value::Unknown(symbol)
            });
    };
    let is_frame = call.entry.get_property::<TableForm>() == Some(TableForm::Frame);
    if !contains_tables(cx, &data) {
        return match propagate_taint(cx, call.args.values()) {
            Some(carried) if is_frame || !matches!(data, Value::List(_)) => carried,
            _ if is_frame && cx.heap.items(&data).is_none_or(|items| !items.values.is_empty()) => {
                let table = convert_to_table(cx, &data);
                let frame = cx.heap.frame(&table).filter(|_| cx.heap.items(&data).is_some());
                cx.tables
                    .literal_sources
                    .extend(frame.iter().flat_map(|frame| &frame.rows.sources));
                table
            }
            _ if is_frame => cx.create_unknown(),
            _ => data,
        };
    }
    let mut frame = set_row_index((*convert_to_frame(cx, &data)).clone(), RowIndex::Inherited);
    let is_column = |item: &Value<'a>| {
        cx.heap.frame(item).is_some_and(|it| it.rows.symbol == frame.rows.symbol)
    };
    if !is_frame
        && !call.goes_across()
        && cx
            .heap
            .items(&data)
            .is_some_and(|it| !it.open && it.values.len() > 1 && it.values.iter().all(is_column))
    {
        cx.tables.column_stacks.insert(frame.node);
    }
    frame.view_of = None;
    let names = call.get(Role::Columns);
    frame.form = match call.entry.get_property::<TableForm>() {
        _ if is_frame && frame.predictions.is_none() => Form::Frame,
        Some(TableForm::Series) => Form::Series(frame.column()),
        _ => Form::Array(frame.column()),
    };
    let is_relabelled = names.as_ref().is_some_and(|names| match cx.heap.columns(names) {
        Some(schema) => schema.rest != frame.schema.rest || schema.named != frame.schema.named,
        None => get_column_names(cx, names).is_none_or(|names| names[..] != frame.schema.named[..]),
    });
    if is_relabelled && frame.predictions.is_none() {
        frame = forget_columns(cx, &frame);
    }
    cx.heap.table(frame)
}

/// Random numbers, of which the first argument or `size` gives the number of rows.
pub fn create_noise<'a>(cx: &mut CallContext<'a>, call: &BoundCall<'a>) -> Value<'a> {
    let size = call.get(Role::Size).filter(|_| collect_fitted(cx, call.args.values()).is_none());
    let Some(size) =
        size.filter(|_| call.args.values().all(|value| !matches!(value, Value::Table(_))))
    else {
        let symbol = cx.create_symbol();
        let drawn = derive_value(cx, symbol, &call.args);
        // What is drawn around a column is no longer that column.
        return match cx.heap.frame(&drawn) {
            Some(frame) => {
                let blurred = forget_columns(cx, &frame);
                cx.heap.table(blurred)
            }
            None => drawn,
        };
    };
    /// A random vector this short is the state of one example, and not a column.
    const MAX_VECTOR_LENGTH: i64 = 8;
    let is_vector =
        call.args.values().count() == 1 && size.int().is_some_and(|it| it <= MAX_VECTOR_LENGTH);
    let rows = if matches!(size, Value::List(_)) {
        get_container_item(cx, &size, &Value::Int(0))
    } else {
        size
    };
    let path = format!("<random {:x}>", cx.create_symbol().id);
    let mut frame = Frame { noise: true, ..create_source(cx, &path, Form::Array(None)) };
    frame.change_rows(|rows| rows.of_one_item = !cx.loops.is_empty());
    if is_vector && frame.rows.of_one_item {
        frame.granularity = Granularity::Row;
    }
    if !rows.is_constant() {
        frame.change_rows(|own| own.len = cx.to_amount(&rows));
    }
    cx.heap.table(frame)
}

/// Records why the rows of `value` are unknown, now that it has become the source `node`.
fn record_source_origin<'a>(cx: &mut CallContext<'a>, value: &Value<'a>, node: NodeId) {
    let mut symbol = cx.get_symbol(value);
    if let Some(items) = cx.heap.items(value) {
        symbol = items.values.iter().fold(symbol, |all, item| all.and(cx.get_symbol(item)));
    }
    if let Some(gap) = symbol.gap {
        cx.builder.annotate(node, NodeAnnotation::OpaqueSource(gap));
    } else if matches!(value, Value::Unknown(_)) {
        cx.record_assumption(node, "tables that come from outside the program share no rows, and nothing was fitted on them".into());
    }
}
