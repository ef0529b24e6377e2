//! Arrays that are allocated first, and filled with one window in each iteration of a loop.

use std::rc::Rc;

use crate::python::context::CallContext;
use crate::python::domain::amounts::is_loop_variant_amount;
use crate::python::domain::call::Subscript;
use crate::python::domain::heap::Items;
use crate::python::domain::value::Value;
use crate::python::models::builtins::containers::contains_rows;
use crate::python::models::builtins::counters::get_counter;
use crate::python::models::subscripts::get_item;

/// `windows[rows, :]` of such an array, which is a dict of its rows until it is indexed.
pub fn get_filled_rows<'a>(
    cx: &mut CallContext<'a>,
    owner: &Value<'a>,
    subscript: &Subscript<'a>,
) -> Option<Value<'a>> {
    matches!((owner, &subscript.key), (Value::Dict(_), Value::List(_))).then_some(())?;
    let axes = cx.heap.items(&subscript.key).filter(|_| contains_rows(cx, owner))?;
    let [rows @ (Value::Positions(_) | Value::Slice(_)), columns, ..] = &axes.values[..] else {
        return None;
    };
    Some(get_item(
        cx,
        owner,
        &Subscript { key: rows.clone(), columns: Some(columns.clone()), ..*subscript },
    ))
}

/// `steps[i]`, where `steps` is a `range` and `i` changes with a loop.
pub fn get_range_item<'a>(
    cx: &mut CallContext<'a>,
    owner: &Value<'a>,
    subscript: &Subscript<'a>,
) -> Option<Value<'a>> {
    let Value::LinearExpression(index) = &subscript.key else { return None };
    let range =
        get_counter(cx, owner).filter(|it| it.stride.is_none() && is_loop_variant_amount(index))?;
    Some(cx.convert_amount(range.from.plus(1, index)))
}

/// Whether `value` is such an array, and no dict of a batch's fields.
pub fn is_filled_array<'a>(cx: &CallContext<'a>, value: &Value<'a>) -> bool {
    let is_indexed = |items: Rc<Items<'a>>| matches!(items.keys[..], [Value::LinearExpression(_)]);
    cx.heap.items(value).is_some_and(is_indexed) && contains_rows(cx, value)
}
