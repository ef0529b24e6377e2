//! Iterating over a value, and unpacking it.

use std::rc::Rc;

use crate::graph::{Filter, Predicate};
use crate::limits::{MAX_ITEMS, MAX_NESTED_ITERATIONS, MAX_UNROLLED};
use crate::python::context::CallContext;
use crate::python::context::gaps::Limit;
use crate::python::context::interfaces::Iteration;
use crate::python::context::refinements::Origin;
use crate::python::context::state::Counter;
use crate::python::domain::amounts::{create_unknown_amount, is_loop_variant_amount};
use crate::python::domain::call::Args;
use crate::python::domain::frame::RowSelector;
use crate::python::domain::heap::{Cell, Items};
use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::Value;
use crate::python::models::builtins::arithmetic::create_iteration_index;
use crate::python::models::builtins::containers::{check_item_count, get_any_item};
use crate::python::models::builtins::counters::{create_counter_value, get_counter};
use crate::python::models::networks::datasets::convert_to_dataset;
use crate::python::models::splitters::call_splitter;
use crate::python::models::tables::elementwise::unpack_table_item;
use crate::python::models::tables::row_selection::select_rows;
use crate::python::models::tables::subscripts::iterate_table;

/// The items that a loop over `value` meets.
pub fn iterate_value<'a>(cx: &mut CallContext<'a>, value: &Value<'a>) -> Rc<Items<'a>> {
    let value = &cx.resolve(value.clone());
    let item = match value {
        Value::List(_) | Value::Dict(_) => {
            let items = cx.heap.items(value).unwrap_or_default();
            if matches!(value, Value::Dict(_)) {
                return Rc::new(Items {
                    open: items.open,
                    ..Items::closed(items.keys.iter().cloned())
                });
            }
            if !items.values.is_empty() || !items.open {
                return items;
            }
            Value::Unknown(cx.create_symbol().mark_loop_variant())
        }
        Value::Table(_) | Value::Dataset(_) | Value::Grouped(_) => iterate_table(cx, value),
        Value::Columns(_) | Value::Str(_) | Value::Text(_) => {
            Value::Text(cx.create_symbol().mark_loop_variant())
        }
        Value::Positions(_) if let Some(counter) = get_counter(cx, value) => {
            create_counter_value(cx, counter)
        }
        Value::Positions(_) => iterate_positions(cx, value),
        // Old splitters were looped over directly.
        Value::Settings(call) if call.entry.method.is_some() => {
            let folds = call_splitter(cx, value, &Args::default());
            return iterate_value(cx, &folds);
        }
        Value::Score(_) | Value::Fitted(_) | Value::Inert => value.clone(),
        Value::Union(members) => {
            let lists =
                members.iter().filter(|it| !matches!(it.1, Value::None)).map(|(guard, member)| {
                    let items = iterate_value(cx, member);
                    (*guard, cx.heap.list(items))
                });
            let lists = lists.collect();
            let list = cx.join_members(lists);
            let Value::Union(lists) = &list else {
                return cx.heap.items(&list).unwrap_or_default();
            };
            let lists = lists.iter().filter_map(|it| cx.heap.items(&it.1));
            return Rc::new(Items::open(
                lists.flat_map(|items| items.values.clone()).take(MAX_ITEMS),
            ));
        }
        Value::Instance(..) if cx.heap.has_method(value, "__iter__") && cx.enter() => {
            let iterator = cx.call_method(value.clone(), "__iter__", Args::default());
            let items = if iterator.is_same(value) {
                Rc::new(Items::open([cx.call_method(iterator, "__next__", Args::default())]))
            } else {
                iterate_value(cx, &iterator)
            };
            cx.leave();
            return items;
        }
        Value::Instance(..) => match convert_to_dataset(cx, value) {
            Some(dataset) => iterate_table(cx, &dataset),
            None => Value::Unknown(cx.create_symbol().mark_loop_variant()),
        },
        _ => Value::Unknown(cx.get_symbol(value).with("item").mark_loop_variant()),
    };
    Rc::new(Items::open([item]))
}

fn iterate_positions<'a>(cx: &mut CallContext<'a>, value: &Value<'a>) -> Value<'a> {
    match cx.heap.positions(value).as_ref().map(|positions| &positions.selectors[..]) {
        // The filter is the step of a slice, as in `range(n)[::256]`.
        Some(
            [RowSelector::Range { from, .. }]
            | [
                RowSelector::Range { from, .. },
                RowSelector::Where(Filter { kind: Predicate::Equals(_), .. }),
            ],
        ) => {
            let turn = create_unknown_amount(cx.create_symbol().mark_loop_variant());
            cx.convert_amount(from.clone().unwrap_or_default().plus(1, &turn))
        }
        Some([RowSelector::Of(_)]) | None => create_iteration_index(cx),
        // `[docs[i] for i in train_index]` picks the same rows as `docs[train_index]`.
        Some(_) => value.clone(),
    }
}

pub fn plan_iteration<'a>(cx: &mut CallContext<'a>, iterable: &Value<'a>) -> Iteration<'a> {
    let mut items = iterate_value(cx, iterable);
    let fits = |cx: &CallContext<'a>, count: usize| {
        count <= 1
            || (count <= MAX_UNROLLED && count * cx.count_iterations() <= MAX_NESTED_ITERATIONS)
    };
    let mut concrete_items = list_range_values(cx, iterable)
        .filter(|values| fits(cx, values.len()))
        .map(|values| Rc::new(Items::closed(values)));
    let count = items.values.len();
    if !fits(cx, count) || (count > 1 && items.values.iter().all(|value| value.number().is_some()))
    {
        concrete_items = Some(items.clone()).filter(|items| !items.open && fits(cx, count));
        check_item_count(cx, &items.values, 1, Limit::UnrolledIterations);
        let list = cx.heap.list(items);
        items = Rc::new(Items::open([get_any_item(cx, &list)]));
    }
    let is_over_folds =
        items.open && items.values.first().is_some_and(|item| is_fold_item(cx, item, 2));
    Iteration { items, concrete_items, is_over_folds }
}

/// The numbers of a short `range` with constant bounds.
fn list_range_values<'a>(cx: &CallContext<'a>, range: &Value<'a>) -> Option<Vec<Value<'a>>> {
    let Counter { from, span, stride } = get_counter(cx, range)?;
    let (from, span, step) =
        (from.constant()?, span.constant()?, stride.map_or(Some(1), |it| it.constant())?);
    let numbers = (from..from.saturating_add(span))
        .step_by(usize::try_from(step).ok().filter(|&step| step > 0)?);
    Some(numbers.take(MAX_UNROLLED + 1).map(Value::Int).collect())
}

fn is_fold_item<'a>(cx: &CallContext<'a>, item: &Value<'a>, depth: u32) -> bool {
    match item.slot().map(|slot| cx.heap.cell(slot)) {
        Some(Cell::Items(items)) => {
            depth > 0 && items.values.iter().any(|item| is_fold_item(cx, item, depth - 1))
        }
        Some(Cell::Positions(positions)) => {
            positions.selectors.iter().any(|selector| match selector {
                RowSelector::Part { split, .. } => split.method.has_folds(),
                RowSelector::Between(slice) => slice.moves,
                RowSelector::Range { from, to } => {
                    from.iter().chain(to).any(is_loop_variant_amount)
                }
                _ => false,
            })
        }
        _ => {
            matches!(item, Value::Union(members) if members.iter().any(|it| is_fold_item(cx, &it.1, depth)))
        }
    }
}

/// The `count` values that unpacking gives; the one at `starred` takes the remainder.
pub fn unpack_value<'a>(
    cx: &mut CallContext<'a>,
    value: &Value<'a>,
    count: usize,
    starred: Option<usize>,
) -> Vec<Value<'a>> {
    let items = match value {
        Value::Dataset(fields) => Some(Rc::new(Items::closed(fields.iter().cloned()))),
        Value::List(_) => cx.heap.items(value),
        Value::Instance(scope, class) if !class.fields.is_empty() => Some(Rc::new(Items::closed(
            class.fields.iter().filter_map(|field| cx.heap.own(*scope, field).cloned()),
        ))),
        _ => None,
    };
    match (items, starred) {
        (Some(items), Some(index)) if !items.open && items.values.len() + 1 >= count => {
            let mut values = items.values.clone();
            let remainder: Vec<_> =
                values.drain(index..index + items.values.len() + 1 - count).collect();
            values.insert(index, cx.heap.tuple(remainder));
            values
        }
        (Some(items), None) if !items.open && items.values.len() == count => items.values.clone(),
        _ => (0..count).map(|index| unpack_unknown_item(cx, value, index, count)).collect(),
    }
}

/// One of `count` items of a value whose structure is unknown.
fn unpack_unknown_item<'a>(
    cx: &mut CallContext<'a>,
    value: &Value<'a>,
    index: usize,
    count: usize,
) -> Value<'a> {
    match value {
        Value::Table(_) => unpack_table_item(cx, value, index, count),
        // The groups of a table share no rows.
        Value::Grouped(grouped) => {
            let groups = Symbol::of(&grouped.keys);
            let kind = Predicate::Equals(format!("{:x}", groups.id).into());
            let filter = Filter { test: groups.with(index).id, kind, holds: true };
            let group = select_rows(cx, &grouped.frame, &[RowSelector::Where(filter)]);
            let group = cx.heap.table(group);
            cx.heap.tuple([Value::Unknown(groups.with(index)), group])
        }
        Value::Score(_) | Value::Fitted(_) | Value::Inert => value.clone(),
        Value::Forecast(_) if index == 0 => value.clone(),
        Value::Dataset(fields) if index < fields.len() => fields[index].clone(),
        Value::List(_)
            if cx.heap.items(value).is_some_and(|items| items.open && !items.values.is_empty()) =>
        {
            get_any_item(cx, value)
        }
        _ => {
            let (whole, part) = (cx.get_symbol(value), cx.get_symbol(value).with(index));
            cx.unknowns.inherit(whole, part, Origin::File);
            cx.unknowns.inherit(whole, part, Origin::Parameter);
            cx.resolve(Value::Unknown(part))
        }
    }
}
