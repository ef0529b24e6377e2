//! Index arrays and ranges, which hold picks until they meet a table.

use crate::graph::{Bound, Filter, Predicate};
use crate::python::context::CallContext;
use crate::python::context::state::Counter;
use crate::python::domain::call::{Access, Args, BoundCall, Subscript};
use crate::python::domain::frame::{Form, Frame, Positions, RowSelector, RowSelectors};
use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::Value;
use crate::python::models::builtins::counters::get_counter;
use crate::python::models::builtins::functions::get_length;
use crate::python::models::tables::columns::keep_columns;
use crate::python::models::tables::masks::{create_date_slice, get_mask_selectors};
use crate::python::models::tables::methods::apply_operation;
use crate::python::models::tables::row_index::resolve_labels;
use crate::python::models::tables::row_selection::{
    complement_selectors, create_unknown_selector, select_value_rows,
};
use crate::python::models::taint::{collect_fitted, create_fitted_value};

/// An index array that has been through more picks than this is no longer followed.
const MAX_PICKS: usize = 32;

pub fn is_fold(selectors: &[RowSelector<'_>]) -> bool {
    matches!(selectors.last(), Some(RowSelector::Part { split, .. }) if split.method.has_folds())
}

/// The picks of an index array, a mask or a slice, for any table.
pub fn get_selectors<'a>(
    cx: &mut CallContext<'a>,
    key: &Value<'a>,
    access: Access,
) -> Option<RowSelectors<'a>> {
    match &cx.resolve(key.clone()) {
        Value::Slice(ends) => Some(get_slice_selectors(cx, ends, access)),
        key @ Value::Positions(_) => Some(cx.heap.positions(key)?.selectors.clone()),
        // A test that is not known still picks the other rows when it is negated.
        &Value::Unknown(test) if cx.unknowns.is_test(test) => {
            Some(vec![create_unknown_selector(test.unsigned(), test == test.unsigned())])
        }
        key @ Value::Table(_) => Some(get_mask_selectors(&*cx.heap.frame(key)?)),
        key @ Value::List(_) => {
            let items = cx.heap.items(key)?;
            let lists = items.values.iter().map(|item| {
                matches!(item, Value::Positions(_) | Value::Table(_))
                    .then(|| get_selectors(cx, item, access))
                    .flatten()
            });
            let mut lists: Vec<_> = lists.collect::<Option<_>>()?;
            if lists.len() > 1 { Some(vec![RowSelector::Union(lists.into())]) } else { lists.pop() }
        }
        _ => None,
    }
}

/// The rows of a fold, if they are being given its number.
pub fn get_numbered_fold<'a>(
    cx: &CallContext<'a>,
    rows: &Value<'a>,
    number: &Value<'a>,
) -> Option<RowSelectors<'a>> {
    let selectors = &cx
        .heap
        .positions(rows)
        .filter(|_| matches!(number, Value::LinearExpression(_)))?
        .selectors;
    is_fold(selectors).then(|| selectors.clone())
}

fn get_slice_selectors<'a>(
    cx: &mut CallContext<'a>,
    [from, to, step]: &[Value<'a>; 3],
    access: Access,
) -> RowSelectors<'a> {
    if let Some(dates) = create_date_slice(cx, from, to, access) {
        return vec![dates];
    }
    if step.int().is_some_and(|step| step.abs() > 1) {
        return vec![RowSelector::Where(Filter {
            test: cx.get_symbol(from).id,
            kind: Predicate::Equals(format!("::{:?}", step.int()).into()),
            holds: true,
        })];
    }
    let [from, mut to] =
        [from, to].map(|end| (!matches!(end, Value::None)).then(|| cx.to_amount(end)));
    // A label that ends a slice is in it, but whether it is a row's number is not known.
    if access == Access::Label
        && to.as_ref().is_some_and(|to| to.offset < 0 && !to.terms.is_empty())
    {
        to = to.map(|to| to.plus(1, &Bound::at(1)));
    }
    vec![RowSelector::Range { from: from.filter(|from| *from != Bound::start()), to }]
}

/// The picks that leave `rows` out of `frame`.
pub fn exclude_rows<'a>(
    cx: &mut CallContext<'a>,
    frame: &Frame<'a>,
    rows: &Value<'a>,
) -> RowSelectors<'a> {
    let other =
        cx.heap.frame(rows).filter(|other| other.mask.is_none() && other.form == Form::Frame);
    let selectors = other
        .map(|other| vec![RowSelector::Of(other)])
        .or_else(|| get_selectors(cx, rows, Access::Position));
    let selectors = selectors.map(|selectors| {
        if matches!(rows, Value::Positions(_)) {
            resolve_labels(frame, selectors)
        } else {
            selectors
        }
    });
    let selectors = match selectors.as_deref() {
        Some([RowSelector::Of(other)]) => {
            other.rows.selected.as_ref().and_then(|(of, selectors)| {
                let by_value = selectors.iter().all(|selector| {
                    matches!(selector, RowSelector::Where(_) | RowSelector::Between(_))
                });
                (by_value || *of == frame.rows.symbol).then(|| selectors.to_vec())
            })
        }
        _ => selectors,
    };
    // Rows that are dropped by number or by value are outliers; others may be the other side of a split.
    let kind = if matches!(rows, Value::Positions(_) | Value::Unknown(_) | Value::Table(_)) {
        Predicate::Unknown
    } else {
        Predicate::OfValues
    };
    selectors.as_deref().and_then(complement_selectors).unwrap_or_else(|| {
        vec![RowSelector::Where(Filter { test: cx.get_symbol(rows).id, kind, holds: false })]
    })
}

pub fn create_positions<'a>(cx: &mut CallContext<'a>, selectors: RowSelectors<'a>) -> Value<'a> {
    let selectors = if selectors.len() > MAX_PICKS {
        vec![create_unknown_selector(cx.create_symbol(), true)]
    } else {
        selectors
    };
    cx.heap.new_positions(Positions { selectors, stride: None })
}

pub fn get_positions_item<'a>(
    cx: &mut CallContext<'a>,
    positions: &Value<'a>,
    subscript: &Subscript<'a>,
) -> Value<'a> {
    match get_selectors(cx, &subscript.key, Access::Position) {
        Some(selectors) => select_value_rows(cx, positions, &selectors),
        None if let (Some(Counter { from, stride: None, .. }), Value::LinearExpression(index)) =
            (get_counter(cx, positions), &subscript.key) =>
        {
            cx.convert_amount(from.plus(1, index))
        }
        // `np.where(mask)[0]` is the positions themselves, and `np.arange(n)[:, None]` a column.
        None if subscript.key.int() == Some(0)
            && cx.heap.positions(positions).is_some_and(|own| {
                !matches!(own.selectors[..], [RowSelector::Range { .. } | RowSelector::Of(_)])
            }) =>
        {
            positions.clone()
        }
        None => {
            let symbol = cx.get_symbol(positions).and(cx.get_symbol(&subscript.key));
            collect_fitted(cx, [&subscript.key]).map_or(Value::Unknown(symbol), |fitted_value| {
                create_fitted_value(symbol, fitted_value)
            })
        }
    }
}

/// A table's index as a column, so that it can be compared with dates.
pub fn get_index_column<'a>(cx: &mut CallContext<'a>, positions: &Value<'a>) -> Option<Value<'a>> {
    let [RowSelector::Of(frame)] = &cx.heap.positions(positions)?.selectors[..] else {
        return None;
    };
    let column = Frame {
        form: Form::Series(Some("index")),
        symbol: Symbol::of("index"),
        predictions: None,
        ..keep_columns(cx, frame, &[])
    };
    Some(cx.heap.table(column))
}

pub fn get_positions_attribute<'a>(
    cx: &mut CallContext<'a>,
    positions: &Value<'a>,
    name: &'a str,
) -> Value<'a> {
    match name {
        "values" | "indices" => positions.clone(),
        "size" => get_length(cx, positions),
        "shape" => {
            let len = get_length(cx, positions);
            cx.heap.tuple([len])
        }
        _ => get_index_column(cx, positions)
            .unwrap_or_else(|| Value::Unknown(cx.get_symbol(positions).with(name))),
    }
}

pub fn call_positions_method<'a>(
    cx: &mut CallContext<'a>,
    positions: &Value<'a>,
    name: &'a str,
    args: Args<'a>,
) -> Value<'a> {
    match cx.catalog.table_method(name) {
        Some(entry) => apply_operation(cx, positions.clone(), BoundCall { name, entry, args }),
        None => Value::Unknown(cx.get_symbol(positions).with(name)),
    }
}

/// `all - some`, as sets of positions.
pub fn subtract_positions<'a>(
    cx: &mut CallContext<'a>,
    all: &Value<'a>,
    some: &Value<'a>,
) -> Value<'a> {
    let selectors = match cx.heap.positions(all).as_ref().map(|all| &all.selectors[..]) {
        Some([RowSelector::Of(frame)]) => exclude_rows(cx, &frame.clone(), some),
        Some([RowSelector::Range { from: None, .. }]) => {
            let selectors = get_selectors(cx, some, Access::Position);
            selectors
                .as_deref()
                .and_then(complement_selectors)
                .unwrap_or_else(|| vec![create_unknown_selector(cx.get_symbol(some), false)])
        }
        _ => vec![create_unknown_selector(cx.get_symbol(some), false)],
    };
    create_positions(cx, selectors)
}
