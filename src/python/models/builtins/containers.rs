//! Lists, tuples and dicts.

use std::rc::Rc;

use ruff_python_ast::Operator;

use crate::graph::Condition;
use crate::limits::{MAX_ITEMS, MAX_UNION_MEMBERS};
use crate::python::context::CallContext;
use crate::python::context::gaps::Limit;
use crate::python::context::unions::Members;
use crate::python::domain::call::Args;
use crate::python::domain::frame::{Frame, Granularity};
use crate::python::domain::heap::{Cell, Items};
use crate::python::domain::value::Value;
use crate::python::models::builtins::functions::rank_by_importance;
use crate::python::models::builtins::iteration::iterate_value;
use crate::python::models::estimators::scores::mark_container_candidates;
use crate::python::models::estimators::selection::{
    apply_control_dependence, rank_candidates, select_ranked_item,
};
use crate::python::models::tables::methods::call_contents_method;
use crate::python::models::tables::row_lists::record_appended_variant;
use crate::python::models::tables::row_partitions::partition_appended_row;
use crate::python::models::tables::window_statistics::{
    align_listed_statistics, mark_window_lookahead,
};
use crate::python::models::taint::{collect_fitted, create_fitted_value, propagate_taint};

/// One value that stands for any item.
pub fn get_any_item<'a>(cx: &mut CallContext<'a>, container: &Value<'a>) -> Value<'a> {
    let items = cx.heap.items(container).unwrap_or_else(|| iterate_value(cx, container));
    let symbol = cx.get_symbol(container).with("item").mark_loop_variant();
    match items.values.last() {
        Some(last) if items.values.len() == 1 && !last.is_constant() => last.clone(),
        Some(Value::Str(_) | Value::Text(_)) if propagate_taint(cx, [container]).is_none() => {
            Value::Text(symbol)
        }
        Some(last)
            if last.slot().is_some()
                || matches!(
                    last,
                    Value::Instance(..)
                        | Value::Dataset(_)
                        | Value::Settings(_)
                        | Value::Function(_)
                        | Value::Import(_)
                        | Value::Class(_)
                ) =>
        {
            last.clone()
        }
        _ => propagate_taint(cx, [container]).unwrap_or(Value::Unknown(symbol)),
    }
}

/// `container[key]`.
pub fn get_container_item<'a>(
    cx: &mut CallContext<'a>,
    container: &Value<'a>,
    key: &Value<'a>,
) -> Value<'a> {
    let items = cx.heap.items(container).unwrap_or_default();
    let index = |at: i64| {
        usize::try_from(if at < 0 { at.saturating_add(items.values.len() as i64) } else { at })
            .unwrap_or(0)
    };
    let exact = match (container, key) {
        (Value::Dict(_), _) => items.lookup(key).cloned(),
        (_, Value::Int(at)) if !items.open => items.values.get(index(*at)).cloned(),
        (_, Value::Slice(ends)) => {
            let end = |end: &Value<'a>, default| {
                if matches!(end, Value::None) { Some(default) } else { end.int().map(index) }
            };
            let range = end(&ends[0], 0)
                .zip(end(&ends[1], items.values.len()))
                .filter(|_| !items.open && matches!(ends[2], Value::None));
            let known =
                range.and_then(|(from, to)| items.values.get(from..to.min(items.values.len())));
            let part = known.map_or_else(
                || Items::open(items.values.iter().cloned()),
                |values| Items::closed(values.iter().cloned()),
            );
            Some(cx.heap.list(part))
        }
        _ => None,
    };
    let value = match exact {
        Some(value) => value,
        None if key.is_constant() && !items.open && items.keys.iter().all(Value::is_constant) => {
            Value::Unknown(cx.get_symbol(container).and(cx.get_symbol(key)))
        }
        None => {
            select_item(cx, container, &items, key).unwrap_or_else(|| get_any_item(cx, container))
        }
    };
    let value = match (container, key) {
        (Value::List(list), Value::Int(0 | -1)) => select_ranked_item(cx, *list, value),
        _ => value,
    };
    if !matches!(key, Value::Fitted(_)) {
        return value;
    }
    let outer = cx.add_control_dependence(key);
    let value = apply_control_dependence(cx, value);
    cx.evaluation.controlling_selections = outer;
    value
}

/// A `defaultdict` makes the item that it lacks.
pub fn insert_default_item<'a>(cx: &mut CallContext<'a>, dict: &Value<'a>, key: &Value<'a>) {
    let (Some(slot), Some(items)) = (dict.slot(), cx.heap.items(dict)) else { return };
    let Some(factory) = cx.default_dicts.factories.get(&slot).cloned() else { return };
    let may_have = items.position(key).is_some() || (items.open && !items.values.is_empty());
    if !may_have {
        let item = cx.call(&factory, Args::default());
        cx.default_dicts.made_by.extend(item.slot().map(|own| (own, slot)));
        store_item(cx, dict, Some(key.clone()), item);
    }
}

/// Appends, or with a key sets an item.
pub fn store_item<'a>(
    cx: &mut CallContext<'a>,
    container: &Value<'a>,
    key: Option<Value<'a>>,
    value: Value<'a>,
) {
    let Some(slot) = container.slot() else { return };
    let grows = cx.find_filling_loop(slot).is_some();
    let value = apply_control_dependence(cx, value);
    let value = mark_container_candidates(cx, slot, value);
    let is_dict = matches!(container, Value::Dict(_));
    if !value.is_scalar()
        && cx.heap.items(container).is_some_and(|items| items.values.len() >= MAX_ITEMS)
    {
        cx.exceed_limit(Limit::ContainerItems);
    }
    cx.heap.change_items(slot, |items| {
        let known = match &key {
            Some(key) if is_dict => items.position(key),
            Some(Value::Int(at)) if !items.open => {
                usize::try_from(*at).ok().filter(|&at| at < items.values.len())
            }
            _ => None,
        };
        items.open |=
            known.is_none() && key.as_ref().map_or(grows, |key| !is_dict || !key.is_constant());
        match known {
            Some(at) => items.values[at] = value,
            None if items.values.len() >= MAX_ITEMS => items.open = true,
            None => {
                items.keys.extend(key.filter(|_| is_dict));
                items.values.push(value);
            }
        }
    });
}

/// `{**items, **other}`.
pub fn merge_entries<'a>(cx: &mut CallContext<'a>, items: &mut Items<'a>, other: &Value<'a>) {
    let other = &cx.remove_none(other.clone());
    let other =
        cx.heap.items(other).filter(|_| matches!(other, Value::Dict(_))).unwrap_or_else(|| {
            Rc::new(Items { keys: vec![cx.create_unknown()], ..Items::open([other.clone()]) })
        });
    items.open |= other.open;
    if items.keys.is_empty() {
        return *items = Items { open: items.open, ..Rc::unwrap_or_clone(other) };
    }
    for (key, value) in other.keys.iter().zip(&other.values) {
        match items.position(key) {
            Some(at) => items.values[at] = value.clone(),
            None if items.keys.len() >= MAX_ITEMS => items.open = true,
            None => {
                items.keys.push(key.clone());
                items.values.push(value.clone());
            }
        }
    }
}

pub fn combine_items<'a>(
    cx: &mut CallContext<'a>,
    left: &Value<'a>,
    op: Operator,
    right: &Value<'a>,
) -> Value<'a> {
    let (mut items, other) = (
        (*cx.heap.items(left).unwrap_or_default()).clone(),
        cx.heap.items(right).unwrap_or_default(),
    );
    match op {
        _ if matches!(left, Value::Dict(_)) => {
            merge_entries(cx, &mut items, right);
            return cx.heap.dict(items);
        }
        Operator::Sub if !other.open && other.values.iter().all(Value::is_constant) => {
            items.values.retain(|value| !other.values.iter().any(|removed| removed.is_same(value)));
        }
        _ => {
            items.open |= other.open
                || !matches!(op, Operator::Add | Operator::BitOr)
                || items.values.len() + other.values.len() > MAX_ITEMS;
            // `scores += [score]` appends.
            for value in other.values.iter().take(MAX_ITEMS.saturating_sub(items.values.len())) {
                items.values.extend(
                    left.slot().map(|slot| mark_container_candidates(cx, slot, value.clone())),
                );
            }
        }
    }
    cx.heap.list(items)
}

/// Whether `test` holds for a table in a container, or in those inside it.
fn has_table_matching<'a>(
    cx: &CallContext<'a>,
    value: &Value<'a>,
    depth: u32,
    test: &mut dyn FnMut(&Rc<Frame<'a>>) -> bool,
) -> bool {
    let inner = match (value, value.slot().map(|slot| cx.heap.cell(slot))) {
        (_, Some(Cell::Table(frame))) => return test(frame),
        // The first member that has tables stands for the union.
        (Value::Union(members), _) => {
            return members
                .iter()
                .find(|it| has_table_matching(cx, &it.1, depth, &mut |_| true))
                .is_some_and(|it| has_table_matching(cx, &it.1, depth, test));
        }
        (Value::Dataset(fields), _) => {
            return fields
                .iter()
                .filter_map(|field| cx.heap.frame(field))
                .any(|frame| test(&frame));
        }
        (_, Some(Cell::Items(items))) if depth > 0 => &items.values,
        _ => return false,
    };
    let mut inner =
        inner.iter().filter(|value| value.slot().is_some() || matches!(value, Value::Union(_)));
    inner.any(|value| has_table_matching(cx, value, depth - 1, test))
}

/// The tables in a container, and in those inside it.
pub fn collect_tables<'a>(
    cx: &CallContext<'a>,
    value: &Value<'a>,
    depth: u32,
    found: &mut Vec<Rc<Frame<'a>>>,
) {
    has_table_matching(cx, value, depth, &mut |frame| {
        found.push(frame.clone());
        false
    });
}

pub fn contains_tables<'a>(cx: &CallContext<'a>, value: &Value<'a>) -> bool {
    has_table_matching(cx, value, 3, &mut |_| true)
}

/// Whether a list has been filled row by row, or part by part, and so is a table.
pub fn contains_rows<'a>(cx: &CallContext<'a>, value: &Value<'a>) -> bool {
    let mut is_piece = |frame: &Rc<Frame<'a>>| {
        frame.granularity != Granularity::Whole
            || frame.rows.loop_slice.is_some()
            || frame.predictions.is_some()
    };
    matches!(value, Value::List(_) | Value::Dict(_))
        && cx.heap.items(value).is_some_and(|items| items.open)
        && has_table_matching(cx, value, 3, &mut is_piece)
}

pub fn call_container_method<'a>(
    cx: &mut CallContext<'a>,
    container: &Value<'a>,
    name: &'a str,
    mut args: Args<'a>,
) -> Value<'a> {
    let (Some(slot), Some(items)) = (container.slot(), cx.heap.items(container)) else {
        return cx.create_unknown();
    };
    let (first, is_dict) = (args.positional.first().cloned(), matches!(container, Value::Dict(_)));
    let list =
        |values: &[Value<'a>]| Items { open: items.open, ..Items::closed(values.iter().cloned()) };
    match (name, first) {
        ("append" | "add" | "insert", Some(_)) if !is_dict => {
            let value = partition_appended_row(cx, args.positional.pop().unwrap_or(Value::None));
            let value = align_listed_statistics(cx, value);
            let value = mark_window_lookahead(cx, value);
            record_appended_variant(cx, container, &value);
            store_item(cx, container, None, value);
            // An empty data frame grows the same way, by its result.
            return container.clone();
        }
        ("extend" | "update", Some(more)) if !is_dict => {
            let more = if matches!(more, Value::Table(_)) {
                Rc::new(Items::open([more]))
            } else {
                iterate_value(cx, &more)
            };
            cx.heap.change_items(slot, |items| items.open |= more.open);
            more.values.iter().for_each(|value| store_item(cx, container, None, value.clone()));
        }
        ("update", first) => {
            let (mut more, keywords) = (Items::default(), cx.heap.record(args.keywords));
            first.iter().chain([&keywords]).for_each(|other| merge_entries(cx, &mut more, other));
            cx.heap.change_items(slot, |items| items.open |= more.open);
            for (key, value) in more.keys.into_iter().zip(more.values) {
                store_item(cx, container, Some(key), value);
            }
        }
        ("remove" | "discard", Some(value)) => cx.heap.change_items(slot, |items| {
            items.open |= !value.is_constant();
            items.values.retain(|known| is_dict || !known.is_same(&value));
        }),
        ("get" | "pop" | "setdefault" | "__getitem__", Some(key)) if is_dict => {
            let default = args.positional.get(1).cloned();
            return match default.filter(|_| {
                items.position(&key).is_none()
                    && (name == "setdefault" || (key.is_constant() && !items.open))
            }) {
                Some(default) if name == "setdefault" => {
                    store_item(cx, container, Some(key), default.clone());
                    default
                }
                Some(default) => default,
                None => get_container_item(cx, container, &key),
            };
        }
        ("pop", key) => {
            let value = get_container_item(cx, container, &key.unwrap_or(Value::Int(-1)));
            cx.heap.change_items(slot, |items| items.open = true);
            return value;
        }
        ("keys", _) => return cx.heap.list(list(&items.keys)),
        ("values", _) => return cx.heap.list(list(&items.values)),
        ("items", _) => {
            let pairs: Vec<_> = items
                .keys
                .iter()
                .zip(&items.values)
                .map(|(key, value)| cx.heap.tuple([key.clone(), value.clone()]))
                .collect();
            return cx.heap.list(list(&pairs));
        }
        ("copy", _) if is_dict => return cx.heap.dict(items),
        ("copy" | "tolist", _) if !contains_rows(cx, container) => {
            return cx.heap.list(items);
        }
        ("sort", _) => {
            let merits = rank_candidates(cx, container, &args)
                .and_then(|ranked| cx.rankings.lists.get(&ranked.slot()?).cloned());
            cx.rankings.lists.extend(merits.map(|merits| (slot, merits)));
            if let Some(ranking) = rank_by_importance(cx, container, &args) {
                cx.heap.change_items(slot, |items| *items = Items::open([ranking]));
            }
        }
        ("index", Some(found)) => {
            let symbol = cx.create_symbol();
            return collect_fitted(cx, [&found]).map_or(Value::Unknown(symbol), |fitted_value| {
                create_fitted_value(symbol, fitted_value)
            });
        }
        _ => return call_contents_method(cx, container, name, args),
    }
    Value::None
}

/// Records a gap if an object after the first `max_count` of `values` is left out.
pub fn check_item_count<'a>(
    cx: &CallContext<'a>,
    values: &[Value<'a>],
    max_count: usize,
    limit: Limit,
) {
    if values.iter().skip(max_count).any(|value| {
        value.is_callable()
            || matches!(value, Value::Table(_) | Value::Estimator(_) | Value::Instance(..))
    }) {
        cx.exceed_limit(limit);
    }
}

/// The union of the items that an unknown `key` may select, each where the key equals its own.
fn select_item<'a>(
    cx: &mut CallContext<'a>,
    container: &Value<'a>,
    items: &Items<'a>,
    key: &Value<'a>,
) -> Option<Value<'a>> {
    let is_eligible = !items.open
        && items.values.len() > 1
        && matches!(key, Value::Unknown(_) | Value::Text(_) | Value::LinearExpression(_))
        && propagate_taint(cx, [container]).is_none();
    if !is_eligible || (items.keys.is_empty() && items.values.iter().all(Value::is_scalar)) {
        return None;
    }
    if items.values.len() > MAX_UNION_MEMBERS {
        check_item_count(cx, &items.values, 1, Limit::UnionMembers);
        return None;
    }
    cx.request_unrolling(key);
    let (symbol, mut remaining, mut members) =
        (cx.get_symbol(key), Condition::ALWAYS, Members::new());
    for (index, value) in items.values.iter().enumerate() {
        let is_equal =
            cx.test_equality(symbol, items.keys.get(index).unwrap_or(&Value::Int(index as i64)))?;
        // Any other key raises an exception, so the last item may stand for those too.
        members.push((
            if index + 1 == items.values.len() { remaining } else { is_equal },
            value.clone(),
        ));
        remaining = cx.subtract(remaining, is_equal);
    }
    let union = cx.create_union(members);
    Some(cx.resolve(union))
}
