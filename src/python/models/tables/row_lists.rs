//! Python lists that hold rows: joined, repeated, or filled with several variants of each example.

use std::rc::Rc;

use crate::catalog::{Returns, Role};
use crate::python::context::CallContext;
use crate::python::context::refinements::Origin;
use crate::python::domain::amounts::is_loop_variant_amount;
use crate::python::domain::call::BoundCall;
use crate::python::domain::frame::{Draw, Form, Frame, Granularity, Piece, RowSelector};
use crate::python::domain::heap::Items;
use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::Value;
use crate::python::models::builtins::containers::collect_tables;
use crate::python::models::builtins::functions::get_length;
use crate::python::models::tables::concat::{concat_frames, concat_values};
use crate::python::models::tables::construction::convert_to_frame;
use crate::python::models::tables::elementwise::forget_columns;
use crate::python::models::tables::row_selection::{select_rows, stack_as_rows};

/// The first table of each item of an open list that holds rows of data.
fn list_row_frames<'a>(cx: &CallContext<'a>, list: &Value<'a>) -> Option<Vec<Rc<Frame<'a>>>> {
    let items = cx.heap.items(list).filter(|items| items.open && matches!(list, Value::List(_)))?;
    let get_row = |item| {
        let mut frames = Vec::new();
        collect_tables(cx, item, 2, &mut frames);
        let is_data = frames.iter().all(|frame| frame.predictions.is_none());
        frames
            .into_iter()
            .next()
            .filter(|row| is_data && row.granularity == Granularity::Row && !row.rows.summary)
    };
    items.values.iter().map(get_row).collect::<Option<Vec<_>>>().filter(|rows| !rows.is_empty())
}

/// The table of a list whose items are rows of different tables, which lie end to end.
pub fn concat_listed_rows<'a>(cx: &mut CallContext<'a>, list: &Value<'a>) -> Option<Frame<'a>> {
    let (rows, items) = (list_row_frames(cx, list)?, cx.heap.items(list)?);
    let mut groups =
        indexmap::IndexMap::<Symbol, Vec<Value<'a>>, rustc_hash::FxBuildHasher>::default();
    for (row, item) in rows.iter().zip(&items.values) {
        let whole = row.rows.loop_slice.as_ref().map_or(&row.rows, |slice| &slice.of);
        groups
            .entry(whole.symbol.with(whole.drawn.map(|drawn| drawn.0.span)))
            .or_default()
            .push(item.clone());
    }
    if groups.len() < 2 {
        return None;
    }
    let parts = groups.into_values().map(|values| {
        let part = cx.heap.list(Items::open(values));
        convert_to_frame(cx, &part)
    });
    let parts: Vec<_> = parts.collect();
    concat_frames(cx, &parts)
}

/// `left + right` where one is a table in list form and the other any open list of records.
pub fn concat_table_with_list<'a>(
    cx: &mut CallContext<'a>,
    left: &Value<'a>,
    right: &Value<'a>,
) -> Option<Value<'a>> {
    let is_table = |value| {
        cx.heap.frame(value).is_some_and(|it| it.form == Form::List && it.predictions.is_none())
    };
    let is_list = |value| list_row_frames(cx, value).is_some();
    if !(is_table(left) && is_list(right) || is_list(left) && is_table(right)) {
        return None;
    }
    let all = concat_values(cx, &[left.clone(), right.clone()]);
    let all = cx.heap.frame(&all)?;
    Some(cx.heap.table(Frame { form: Form::List, ..(*all).clone() }))
}

/// `records + rows`, where nothing is known of the records but that they lie beside rows.
pub fn concat_records_with_rows<'a>(
    cx: &mut CallContext<'a>,
    left: &Value<'a>,
    right: &Value<'a>,
) -> Option<Value<'a>> {
    let is_rows = |value| list_row_frames(cx, value).is_some();
    if !(is_record_list(cx, left) && is_rows(right) || is_rows(left) && is_record_list(cx, right)) {
        return None;
    }
    let [left, right] = [left, right].map(|list| {
        let frame = convert_to_frame(cx, list);
        Rc::new(Frame { form: Form::List, ..(*frame).clone() })
    });
    let all = concat_frames(cx, &[left, right])?;
    Some(cx.heap.table(all))
}

/// Whether a loop has filled a list with values of which nothing is known.
fn is_record_list<'a>(cx: &CallContext<'a>, list: &Value<'a>) -> bool {
    let is_record = |item: &Value<'a>| matches!(item, Value::Unknown(_));
    matches!(list, Value::List(_))
        && cx
            .heap
            .items(list)
            .is_some_and(|it| it.open && !it.values.is_empty() && it.values.iter().all(is_record))
}

/// `rows * count` for a list of rows.
pub fn repeat_listed_rows<'a>(cx: &mut CallContext<'a>, list: &Value<'a>) -> Option<Value<'a>> {
    list_row_frames(cx, list)?;
    let row = emit_repeated_row(cx, list);
    Some(cx.heap.list(Items::open([row])))
}

/// Any one row of `rows`, out of a sequence that holds some of them several times.
fn emit_repeated_row<'a>(cx: &mut CallContext<'a>, rows: &Value<'a>) -> Value<'a> {
    let frame = convert_to_frame(cx, rows);
    let mut repeated = select_rows(cx, &frame, &[RowSelector::Repeat(cx.site)]);
    repeated.change_rows(|rows| rows.drawn = Some((cx.site, Draw::WithReplacement)));
    cx.heap.table(Frame { granularity: Granularity::Row, ..repeated })
}

/// Marks `index`, the result of `counter % modulus`, if the counter has another range than that.
pub fn record_wrapped_index<'a>(
    cx: &mut CallContext<'a>,
    index: &Value<'a>,
    counter: &Value<'a>,
    modulus: &Value<'a>,
) {
    let (Value::Unknown(index), Value::LinearExpression(counter)) = (index, counter) else {
        return;
    };
    let [(progress, _)] = counter.terms[..] else { return };
    let wraps = cx
        .counters
        .0
        .get(&Symbol::from_id(progress))
        .is_some_and(|it| it.span != cx.to_amount(modulus));
    // A data set's `__getitem__` wraps around to lengthen an epoch.
    if wraps && cx.call_stack.last().is_none_or(|function| function.name != "__getitem__") {
        let key = index.and(Symbol::of(cx.to_amount(modulus)));
        cx.unknowns.note(key, Origin::WrappedIndex);
    }
}

/// `rows[i % len(rows)]`, which cycles through the rows.
pub fn get_cycled_row<'a>(
    cx: &mut CallContext<'a>,
    rows: &Value<'a>,
    key: &Value<'a>,
) -> Option<Value<'a>> {
    let Value::Unknown(index) = key else { return None };
    let is_rows = is_record_list(cx, rows)
        || cx.heap.frame(rows).is_some_and(|it| it.predictions.is_none())
        || list_row_frames(cx, rows).is_some();
    if !index.is_loop_variant() || !is_rows {
        return None;
    }
    let length = get_length(cx, rows);
    let key = index.and(Symbol::of(cx.to_amount(&length)));
    cx.unknowns.is(key, Origin::WrappedIndex).then(|| emit_repeated_row(cx, rows))
}

/// Records that `list` is augmented if it holds another variant of the example `value`.
pub fn record_appended_variant<'a>(cx: &mut CallContext<'a>, list: &Value<'a>, value: &Value<'a>) {
    let (Some(slot), Some(items), Some(new)) =
        (list.slot(), cx.heap.items(list), cx.heap.frame(value))
    else {
        return;
    };
    let is_example =
        new.predictions.is_none() && (new.rows.of_one_item || new.granularity == Granularity::Row);
    if !is_example || new.is_one_column() || new.noise || cx.find_filling_loop(slot).is_none() {
        return;
    }
    let get_parent = |frame: &Frame<'a>| {
        if frame.rows.of_one_item { Symbol::of(&frame.rows.sources) } else { frame.rows.symbol }
    };
    let is_variant = items.values.last().and_then(|last| cx.heap.frame(last)).is_some_and(|last| {
        get_parent(&last) == get_parent(&new)
            && last.symbol != new.symbol
            && last.schema.named == new.schema.named
    });
    if is_variant {
        cx.tables.augmented_lists.entry(slot).or_insert(cx.site);
    }
}

/// Marks the table of an augmented list, so that a later split counts the variants as copies.
pub fn mark_augmented_rows<'a>(cx: &CallContext<'a>, list: &Value<'a>, frame: &mut Frame<'a>) {
    if let Some(&site) = list.slot().and_then(|slot| cx.tables.augmented_lists.get(&slot)) {
        frame.change_rows(|rows| rows.drawn = Some((site, Draw::WithReplacement)));
    }
}

/// The array that a loop fills with `array[index] = value`, one row or window in each iteration.
pub fn fill_preallocated_array<'a>(
    cx: &mut CallContext<'a>,
    index: &Value<'a>,
    value: &Value<'a>,
) -> Option<Value<'a>> {
    let piece = cx.heap.frame(value).filter(|it| it.predictions.is_none() && !it.is_batch())?;
    let is_row = piece.granularity == Granularity::Row
        || piece.rows.loop_slice.as_ref().is_some_and(|it| it.piece == Piece::Window);
    if !is_row
        || !matches!(index, Value::LinearExpression(amount) if is_loop_variant_amount(amount))
    {
        return None;
    }
    let all = stack_as_rows(cx, &piece);
    Some(cx.heap.table(Frame { form: Form::Array(all.column()), view_of: None, ..(*all).clone() }))
}

/// The example that a reader of arrays loads from a path in a table. It has the row of that path.
pub fn read_listed_file<'a>(cx: &mut CallContext<'a>, call: &BoundCall<'a>) -> Option<Value<'a>> {
    let path =
        cx.heap.frame(&call.get(Role::Path)?).filter(|it| it.granularity == Granularity::Row)?;
    (call.entry.get_property::<Returns>() == Some(Returns::Array)).then(|| {
        let contents = forget_columns(cx, &path);
        cx.heap.table(Frame { form: Form::Array(None), ..contents })
    })
}
