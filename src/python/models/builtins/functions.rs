//! Python's built-in functions.

use std::rc::Rc;

use crate::graph::Bound;
use crate::limits::MAX_UNROLLED;
use crate::python::context::CallContext;
use crate::python::context::gaps::Limit;
use crate::python::context::state::Counter;
use crate::python::domain::amounts::create_unknown_amount;
use crate::python::domain::call::Args;
use crate::python::domain::frame::{Form, Frame, Granularity, Positions, RowSelector};
use crate::python::domain::heap::Items;
use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::Value;
use crate::python::models::builtins::arithmetic::create_iteration_index;
use crate::python::models::builtins::containers::{
    check_item_count, contains_rows, get_any_item, get_container_item, merge_entries,
};
use crate::python::models::builtins::counters::{create_counter_value, get_counter};
use crate::python::models::builtins::iteration::iterate_value;
use crate::python::models::builtins::strings::format_values;
use crate::python::models::estimators::scores::mark_candidates;
use crate::python::models::estimators::selection::{
    attach_to_trained_networks, rank_candidates, select_best_candidate,
};
use crate::python::models::networks::outputs::is_hit_count;
use crate::python::models::splitters::convert_fold_to_holdout;
use crate::python::models::tables::construction::{convert_to_frame, convert_to_table};
use crate::python::models::tables::elementwise::forget_columns;
use crate::python::models::tables::subscripts::get_table_attribute;
use crate::python::models::taint::{collect_fitted, copy_value, propagate_taint, visit_values};

/// `None` if the built-in is left to the catalog.
pub fn call_builtin<'a>(
    cx: &mut CallContext<'a>,
    name: &'a str,
    args: &Args<'a>,
) -> Option<Value<'a>> {
    let first = args.positional.first().map(|first| cx.resolve(first.clone()));
    Some(match (name, first) {
        ("len", Some(value)) => get_length(cx, &value),
        ("range", _) => create_range(cx, args),
        ("slice", Some(first)) => {
            let (from, to) = args
                .positional
                .get(1)
                .map_or((Value::None, first.clone()), |to| (first, to.clone()));
            Value::Slice(Rc::new([from, to, Value::None]))
        }
        ("int", Some(Value::Str(text))) if let Ok(number) = text.parse() => Value::Int(number),
        ("float", Some(Value::Str(text)))
            if let Ok(number) = text.parse::<f64>()
                && number.is_finite() =>
        {
            Value::Float(number)
        }
        // Such as `float("inf")`.
        ("float", Some(Value::Str(text))) => Value::Unknown(Symbol::of(text)),
        ("int" | "round", Some(Value::Float(number))) if args.positional.len() == 1 => {
            Value::Int(number as i64)
        }
        ("abs", Some(Value::Int(number))) => Value::Int(number.saturating_abs()),
        ("int" | "float" | "round" | "abs" | "iter" | "reversed" | "open", Some(value)) => value,
        ("str" | "repr" | "format", Some(value)) => format_values(cx, &[value]),
        ("list" | "tuple" | "set" | "frozenset", None) => cx.heap.list(Items::default()),
        ("list" | "tuple" | "set" | "frozenset", Some(value)) => convert_to_list(cx, value),
        ("vars", Some(namespace @ Value::Dict(_))) => namespace,
        ("dict", first) => create_dict(cx, first, args),
        ("enumerate", Some(value)) => {
            let (items, start) = (
                iterate_value(cx, &value),
                args.positional.get(1).or(args.keyword("start")).and_then(Value::int),
            );
            let count = |index: i64| Value::Int(index.saturating_add(start.unwrap_or(0)));
            let turn = match cx.heap.frame(&value).filter(|_| start.is_none()) {
                Some(frame) => create_counter_value(cx, Counter::up_to(frame.rows.len.clone())),
                None => create_iteration_index(cx),
            };
            let numbers = (0..).map(|index| if items.open { turn.clone() } else { count(index) });
            let values = numbers
                .zip(&items.values)
                .map(|(number, item)| cx.heap.tuple([number, item.clone()]))
                .collect();
            cx.heap.list(Items { values, open: items.open, ..Items::default() })
        }
        // `zip(*examples)` takes their fields apart.
        ("zip", Some(row @ Value::Table(_))) if args.positional.len() == 1 => {
            const MOST_FIELDS: usize = 4;
            let rows =
                Frame { granularity: Granularity::Whole, ..(*convert_to_frame(cx, &row)).clone() };
            let field = |_| {
                let field = forget_columns(cx, &rows);
                cx.heap.table(field)
            };
            Value::Dataset((0..MOST_FIELDS).map(field).collect())
        }
        ("zip", _) => zip_iterables(cx, args),
        ("product", _) if args.keywords.is_empty() => {
            let one: Vec<_> = args.positional.iter().map(|list| get_any_item(cx, list)).collect();
            let one = cx.heap.tuple(one);
            cx.heap.list(Items::open([one]))
        }
        ("next", Some(value)) => {
            let first = iterate_value(cx, &value).values.first().cloned()?;
            convert_fold_to_holdout(cx, &first)
        }
        ("map", Some(function)) => {
            let items = iterate_value(cx, args.positional.get(1)?);
            check_item_count(cx, &items.values, MAX_UNROLLED, Limit::UnrolledIterations);
            let values = items
                .values
                .iter()
                .take(MAX_UNROLLED)
                .map(|item| cx.call(&function, Args::of([item.clone()])))
                .collect();
            cx.heap.list(Items {
                values,
                open: items.open || items.values.len() > MAX_UNROLLED,
                ..Items::default()
            })
        }
        ("filter", _) => {
            args.positional.get(1).filter(|value| matches!(value, Value::Table(_)))?.clone()
        }
        ("reduce", Some(function)) => {
            let items = iterate_value(cx, args.positional.get(1)?);
            check_item_count(cx, &items.values, MAX_UNROLLED, Limit::UnrolledIterations);
            let mut values =
                args.positional.get(2).into_iter().chain(items.values.iter().take(MAX_UNROLLED));
            let first = values.next()?.clone();
            values.fold(first, |all, next| cx.call(&function, Args::of([all, next.clone()])))
        }
        ("sorted", Some(value)) => rank_candidates(cx, &value, args)
            .or_else(|| rank_by_importance(cx, &value, args))
            .unwrap_or_else(|| convert_to_list(cx, value)),
        ("max" | "min", Some(first)) => find_extreme(cx, name, first, args)?,
        ("isinstance" | "hasattr" | "type" | "callable" | "id" | "super", _) => Value::Unknown(
            args.values().fold(Symbol::of(name), |symbol, value| symbol.and(cx.get_symbol(value))),
        ),
        _ => return None,
    })
}

pub fn get_length<'a>(cx: &mut CallContext<'a>, value: &Value<'a>) -> Value<'a> {
    match value {
        _ if is_hit_count(cx, value)
            && cx.heap.frame(value).is_some_and(|it| it.form == Form::List) =>
        {
            value.clone()
        }
        _ if let Some(Counter { span, stride: None, .. }) = get_counter(cx, value) => {
            cx.convert_amount(span)
        }
        Value::Table(_) => {
            match cx.heap.frame(value).filter(|frame| frame.granularity == Granularity::Whole) {
                Some(frame) => cx.convert_amount(frame.rows.len.clone()),
                None => Value::Unknown(cx.get_symbol(value).with("len")),
            }
        }
        Value::Dataset(fields) if !fields.is_empty() => get_length(cx, &fields[0]),
        Value::Instance(..) if cx.heap.has_method(value, "__len__") => {
            cx.call_method(value.clone(), "__len__", Args::default())
        }
        Value::Unknown(_) => {
            cx.convert_amount(create_unknown_amount(cx.get_symbol(value).with("len")))
        }
        _ if contains_rows(cx, value) => {
            let table = convert_to_table(cx, value);
            get_length(cx, &table)
        }
        _ => match (
            cx.heap.items(value),
            cx.heap.positions(value).as_ref().map(|positions| &positions.selectors[..]),
        ) {
            (Some(items), _) if !items.open => Value::Int(items.values.len() as i64),
            _ if let Some(Counter { span, stride: None, .. }) = get_counter(cx, value) => {
                cx.convert_amount(span)
            }
            (_, Some([RowSelector::Of(frame), ..])) => cx.convert_amount(frame.rows.len.clone()),
            (
                _,
                Some(
                    [RowSelector::Range { from: None, to: Some(to) }]
                    | [RowSelector::Range { from: None, to: Some(to) }, RowSelector::Shuffle(..)],
                ),
            ) => cx.convert_amount(to.clone()),
            _ => Value::Unknown(cx.get_symbol(value).with("len")),
        },
    }
}

/// `range(...)` and `np.arange(...)`.
pub fn create_range<'a>(cx: &mut CallContext<'a>, args: &Args<'a>) -> Value<'a> {
    let (from, to) = match &args.positional[..] {
        [to] => (None, to),
        [from, to, ..] => (Some(cx.to_amount(from)).filter(|from| *from != Bound::start()), to),
        [] => return cx.create_unknown(),
    };
    let step = args.positional.get(2).or(args.keyword("step"));
    cx.heap.new_positions(Positions {
        selectors: vec![RowSelector::Range { from, to: Some(cx.to_amount(to)) }],
        stride: step.filter(|step| step.int() != Some(1)).map(|step| cx.to_amount(step)),
    })
}

fn convert_to_list<'a>(cx: &mut CallContext<'a>, value: Value<'a>) -> Value<'a> {
    match (&value, cx.heap.frame(&value)) {
        (_, Some(frame))
            if frame.form == Form::Frame && frame.granularity == Granularity::Whole =>
        {
            get_table_attribute(cx, &value, "columns")
        }
        (_, Some(frame)) => {
            cx.heap.table(Frame { form: Form::List, view_of: None, ..(*frame).clone() })
        }
        (Value::List(_) | Value::Dict(_), _) => {
            let items = iterate_value(cx, &value);
            cx.heap.list(items)
        }
        _ => copy_value(cx, &value),
    }
}

fn create_dict<'a>(
    cx: &mut CallContext<'a>,
    first: Option<Value<'a>>,
    args: &Args<'a>,
) -> Value<'a> {
    let mut items = Items::default();
    match first {
        Some(pairs @ Value::List(_)) => {
            let pairs = iterate_value(cx, &pairs);
            items.open = pairs.open;
            for pair in &pairs.values {
                items.keys.push(get_container_item(cx, pair, &Value::Int(0)));
                items.values.push(get_container_item(cx, pair, &Value::Int(1)));
            }
        }
        Some(other @ Value::Dict(_)) => merge_entries(cx, &mut items, &other),
        Some(other) => return other,
        None => {}
    }
    let keywords = cx.heap.record(args.keywords.iter().cloned());
    [keywords].iter().chain(&args.spread).for_each(|more| merge_entries(cx, &mut items, more));
    cx.heap.dict(items)
}

fn zip_iterables<'a>(cx: &mut CallContext<'a>, args: &Args<'a>) -> Value<'a> {
    // Beside one of its own columns a table gives rows, even if it may be a data frame.
    let column = args
        .positional
        .iter()
        .filter_map(|value| cx.heap.frame(value))
        .find(|frame| frame.form != Form::Frame);
    let each = |value| match cx.heap.frame(value).zip(column.as_ref()) {
        Some((frame, column))
            if frame.form == Form::Frame && frame.rows.symbol == column.rows.symbol =>
        {
            let array = cx.heap.table(Frame { form: Form::Array(None), ..(*frame).clone() });
            iterate_value(cx, &array)
        }
        _ => iterate_value(cx, value),
    };
    let lists: Vec<_> = args.positional.iter().map(each).collect();
    let shortest = lists.iter().filter(|items| !items.open).map(|items| items.values.len()).min();
    // `zip(*rows)` of an unknown number of rows gives one list for each field.
    let count = shortest.unwrap_or(1);
    let is_transpose = matches!(&lists[..], [only] if !only.open) && args.positional.len() == 1;
    let mut values = Vec::new();
    for index in 0..count {
        let row = lists
            .iter()
            .filter_map(|items| items.values.get(index).or(items.values.last()).cloned());
        values.push(cx.heap.list(Items { open: is_transpose, ..Items::closed(row) }));
    }
    cx.heap.list(Items { values, open: shortest.is_none(), ..Items::default() })
}

/// `max` and `min`. Over scores they make a choice.
fn find_extreme<'a>(
    cx: &mut CallContext<'a>,
    name: &str,
    first: Value<'a>,
    args: &Args<'a>,
) -> Option<Value<'a>> {
    let candidates = if args.positional.len() > 1 {
        cx.heap.tuple(args.positional.iter().cloned())
    } else {
        first
    };
    // `best = max(best, score)` sets each turn of a loop against the others.
    let is_running_best = args.positional.len() == 2
        && cx.loops.last().is_some_and(|turn| turn.symbolic && !turn.over_folds)
        && !args.positional.iter().all(|value| matches!(value, Value::Score(_)));
    let candidates = if is_running_best { mark_candidates(cx, candidates) } else { candidates };
    if let Some(best) = select_best_candidate(cx, name, &candidates, args) {
        for selection in collect_fitted(cx, [&best])
            .filter(|_| is_running_best)
            .into_iter()
            .flat_map(|fitted_value| fitted_value.decisions)
        {
            attach_to_trained_networks(cx, selection);
        }
        return Some(best);
    }
    if args.positional.len() == 1
        || args.positional.iter().any(|value| matches!(value, Value::Table(_) | Value::Fitted(_)))
    {
        return None;
    }
    // A cut that is clamped to the table's ends is still that cut.
    let mut amounts = args.positional.iter().filter(|value| !value.is_constant());
    let mark_loop_variant = amounts.clone().find(|value| cx.get_symbol(value).is_loop_variant());
    mark_loop_variant.or(amounts.next().filter(|_| amounts.next().is_none())).cloned()
}

/// Names that are sorted by importances, as one value: any item of it depends on those.
pub fn rank_by_importance<'a>(
    cx: &CallContext<'a>,
    names: &Value<'a>,
    args: &Args<'a>,
) -> Option<Value<'a>> {
    let mut has_objects = !matches!(names, Value::List(_) | Value::Dict(_));
    visit_values(cx, names, 0, &mut |value| {
        has_objects |= !value.is_scalar() && !matches!(value, Value::Fitted(_))
    });
    propagate_taint(cx, args.values().chain([names]))
        .filter(|ranking| ranking.is_decided() && !has_objects)
}
