//! Methods that sort, filter or cut a table.

use std::rc::Rc;

use crate::catalog::{End, Role};
use crate::graph::Order;
use crate::python::context::CallContext;
use crate::python::domain::call::{Access, Args, BoundCall, Subscript};
use crate::python::domain::frame::{Form, Frame, Granularity, RowIndex, RowSelector};
use crate::python::domain::value::Value;
use crate::python::models::builtins::operators::compare_values;
use crate::python::models::subscripts::get_item;
use crate::python::models::tables::column_names::get_column_names;
use crate::python::models::tables::columns::{get_column, select_columns};
use crate::python::models::tables::elementwise::forget_columns;
use crate::python::models::tables::inferred_facts::guess_time_order;
use crate::python::models::tables::masks::{OPERATORS, get_mask_selectors};
use crate::python::models::tables::positions::get_selectors;
use crate::python::models::tables::row_selection::{
    create_unknown_selector, reorder_rows, select_rows, select_value_rows,
};
use crate::python::models::tables::subscripts::apply_mask;

pub fn sort_rows<'a>(
    cx: &mut CallContext<'a>,
    frame: &Frame<'a>,
    call: &BoundCall<'a>,
) -> Frame<'a> {
    let by = call.get(Role::By).unwrap_or(Value::Str("index"));
    let name = get_column_names(cx, &by).and_then(|names| names.last().copied());
    let is_by_date = Frame { form: Form::Series(name), ..frame.clone() }.is_dates();
    // In a list of directions, the last one belongs to the column `name`.
    let get_flag = |role| {
        let flags = call.get(role)?;
        cx.heap
            .items(&flags)
            .and_then(|items| items.values.last().cloned())
            .unwrap_or(flags)
            .constant_truth()
    };
    let descending =
        get_flag(Role::Ascending) == Some(false) || get_flag(Role::Descending) == Some(true);
    let mut result = reorder_rows(cx, frame, Order::Sorted(cx.get_symbol(&by).id));
    result.change_rows(|rows| {
        (rows.descending, rows.index) = (is_by_date && descending, RowIndex::Inherited)
    });
    let keys = get_column_names(cx, &by).unwrap_or_default();
    guess_time_order(cx, result.node, &keys, "a sort");
    result
}

/// `filter`, `where` and `query`.
pub fn filter_rows<'a>(
    cx: &mut CallContext<'a>,
    frame: &Rc<Frame<'a>>,
    call: &BoundCall<'a>,
) -> Frame<'a> {
    let test = call.args.positional.first().cloned().unwrap_or(Value::None);
    let test = apply_callable_key(cx, test, frame);
    if let Some(columns) =
        call.get(Role::Items).filter(|items| matches!(items, Value::List(_) | Value::Columns(_)))
    {
        return select_columns(cx, frame, &columns);
    }
    match cx.heap.frame(&test) {
        Some(mask) => apply_mask(cx, frame, &test, &get_mask_selectors(&mask)),
        None if matches!(test, Value::None) => forget_columns(cx, frame),
        None => {
            let selectors = test.text().and_then(|query| get_query_selectors(cx, frame, query));
            let selectors = selectors.unwrap_or_else(|| {
                vec![create_unknown_selector(cx.get_symbol(&test).with(cx.site.span), true)]
            });
            select_rows(cx, frame, &selectors)
        }
    }
}

/// What a key that is a function, such as `lambda d: d.age > 18`, makes of a table.
pub fn apply_callable_key<'a>(
    cx: &mut CallContext<'a>,
    key: Value<'a>,
    frame: &Rc<Frame<'a>>,
) -> Value<'a> {
    if !matches!(key, Value::Function(_)) {
        return key;
    }
    let table = cx.heap.table(frame.clone());
    cx.call(&key, Args::of([table]))
}

/// A query of the form `column < value`.
fn get_query_selectors<'a>(
    cx: &mut CallContext<'a>,
    frame: &Frame<'a>,
    query: &'a str,
) -> Option<Vec<RowSelector<'a>>> {
    let (op, (name, value)) =
        OPERATORS.into_iter().find_map(|(text, op)| Some((op, query.split_once(text)?)))?;
    let (name, value) = (name.trim(), value.trim());
    let value = match value.strip_prefix('@') {
        _ if name.contains(' ')
            || [" and ", " or ", "&", "|"]
                .iter()
                .any(|word| value.to_lowercase().contains(word)) =>
        {
            return None;
        }
        Some(variable) => cx.heap.lookup(cx.caller_scope, variable)?.clone(),
        None => value.parse().map_or(Value::Str(value.trim_matches(['"', '\''])), Value::Int),
    };
    let column = get_column(cx, frame, name);
    let column = cx.heap.table(column);
    let mask = compare_values(cx, &column, op, &value);
    get_selectors(cx, &mask, Access::Plain)
}

/// `head`, `tail`, `take`, `skip` and `Subset`.
pub fn take_rows<'a>(
    cx: &mut CallContext<'a>,
    receiver: &Value<'a>,
    call: &BoundCall<'a>,
) -> Value<'a> {
    let count = if call.is_on(Role::Labels) {
        Value::Slice(Rc::new(
            [call.get(Role::From), call.get(Role::To), None].map(|end| end.unwrap_or(Value::None)),
        ))
    } else {
        call.get(Role::Count).unwrap_or(Value::None)
    };
    // Indexing within one sample or one batch is no split.
    let is_within_sample =
        cx.heap.frame(receiver).is_some_and(|it| it.granularity != Granularity::Whole);
    if call.goes_across() || is_within_sample {
        let subscript = Subscript {
            access: Access::Position,
            key: Value::None,
            columns: Some(count),
            expression: None,
        };
        return get_item(cx, receiver, &subscript);
    }
    let selectors = get_selectors(cx, &count, Access::Position).unwrap_or_else(|| {
        let amount = cx.to_amount(&count);
        vec![match call.entry.get_property::<End>() {
            Some(End::Last) => RowSelector::Range {
                from: Some(crate::graph::Bound::start().plus(-1, &amount)),
                to: None,
            },
            Some(End::After) => RowSelector::Range {
                to: call.get(Role::Length).map(|length| amount.plus(1, &cx.to_amount(&length))),
                from: Some(amount),
            },
            Some(End::First) => RowSelector::Range { from: None, to: Some(amount) },
            _ => create_unknown_selector(cx.get_symbol(&count), true),
        }]
    });
    select_value_rows(cx, receiver, &selectors)
}
