//! What a result carries over from the values that it was computed from.

use std::rc::Rc;

use crate::limits::{MAX_CAUSES, MAX_ITEMS};
use crate::python::context::CallContext;
use crate::python::context::gaps::Limit;
use crate::python::domain::call::Args;
use crate::python::domain::frame::Frame;
use crate::python::domain::heap::Cell;
use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::{FittedValue, Scores, Value, extend_unique};
use crate::python::models::builtins::containers::{collect_tables, contains_rows};
use crate::python::models::networks::outputs::is_output;
use crate::python::models::tables::construction::convert_to_frame;
use crate::python::models::tables::elementwise::combine_frames;

/// How deep, and how far along, containers are searched.
const MAX_NESTING: u32 = 3;

/// Visits a value and what it contains.
#[inline]
pub fn visit_values<'a>(
    cx: &CallContext<'a>,
    value: &Value<'a>,
    depth: u32,
    visit: &mut impl FnMut(&Value<'a>),
) {
    match value {
        Value::List(_)
        | Value::Dict(_)
        | Value::Instance(..)
        | Value::Unknown(_)
        | Value::Union(_) => visit_within(cx, value, depth, visit),
        _ => visit(value),
    }
}

fn visit_within<'a>(
    cx: &CallContext<'a>,
    value: &Value<'a>,
    depth: u32,
    visit: &mut impl FnMut(&Value<'a>),
) {
    match value {
        Value::List(slot) | Value::Dict(slot) if depth < MAX_NESTING => {
            if let Cell::Items(items) = cx.heap.cell(*slot) {
                let inner = items.values.iter().filter(|value| !value.is_constant());
                inner
                    .take(MAX_ITEMS >> (2 * depth))
                    .for_each(|value| visit_values(cx, value, depth + 1, visit));
            }
        }
        Value::Instance(scope, class) if depth < MAX_NESTING => {
            let fields = class.fields.iter().filter_map(|field| cx.heap.own(*scope, field));
            fields.for_each(|value| visit_values(cx, value, depth + 1, visit));
        }
        Value::Unknown(symbol) if depth < MAX_NESTING => {
            cx.unknowns
                .refinements
                .get(symbol)
                .into_iter()
                .for_each(|known| visit_values(cx, known, depth + 1, visit));
        }
        Value::Union(members) => {
            members.iter().for_each(|it| visit_values(cx, &it.1, depth + 1, visit))
        }
        _ => visit(value),
    }
}

/// The statistics and decisions among some values. A winning score stands for its choice.
pub fn collect_fitted<'a, 'v>(
    cx: &CallContext<'a>,
    values: impl IntoIterator<Item = &'v Value<'a>>,
) -> Option<FittedValue>
where
    'a: 'v,
{
    let mut all = FittedValue::default();
    for value in values {
        visit_values(cx, value, 0, &mut |value| match value {
            Value::Fitted(fitted_value) => {
                all.symbol = all.symbol.and(fitted_value.symbol);
                extend_unique(&mut all.statistics, &fitted_value.statistics);
                extend_unique(&mut all.decisions, &fitted_value.decisions);
            }
            Value::Score(scores) => extend_unique(&mut all.decisions, &scores.won_selections),
            _ => {}
        });
    }
    if all.statistics.len().max(all.decisions.len()) >= MAX_CAUSES {
        cx.exceed_limit(Limit::Causes);
    }
    (!all.statistics.is_empty() || !all.decisions.is_empty()).then_some(all)
}

pub fn create_fitted_value<'a>(symbol: Symbol, fitted_value: FittedValue) -> Value<'a> {
    Value::Fitted(Rc::new(FittedValue { symbol, ..fitted_value }))
}

pub fn collect_scores<'a, 'v>(
    cx: &CallContext<'a>,
    values: impl IntoIterator<Item = &'v Value<'a>>,
) -> Option<Scores>
where
    'a: 'v,
{
    let mut all = None::<Scores>;
    for value in values {
        visit_values(cx, value, 0, &mut |value| {
            if let Value::Score(scores) = value {
                let all = all.get_or_insert_default();
                extend_unique(&mut all.nodes, &scores.nodes);
                extend_unique(&mut all.won_selections, &scores.won_selections);
                all.is_candidate_set |= scores.is_candidate_set;
                all.search_node = all.search_node.or(scores.search_node);
                let new: Vec<_> = scores
                    .passes
                    .iter()
                    .filter(|pass| !all.passes.contains(pass))
                    .take(8)
                    .collect();
                all.passes.extend(new.into_iter().copied());
            }
        });
    }
    all
}

/// The scores among some values, or else what has been learnt.
pub fn propagate_taint<'a, 'v>(
    cx: &CallContext<'a>,
    values: impl IntoIterator<Item = &'v Value<'a>>,
) -> Option<Value<'a>>
where
    'a: 'v,
{
    let values: smallvec::SmallVec<_, 8> =
        values.into_iter().filter(|value| !value.is_constant()).collect();
    let scores =
        collect_scores(cx, values.iter().copied()).map(|scores| Value::Score(Rc::new(scores)));
    scores.or_else(|| {
        let fitted_value = collect_fitted(cx, values.iter().copied())?;
        Some(create_fitted_value(
            values.iter().fold(Symbol::default(), |symbol, value| symbol.and(cx.get_symbol(value))),
            fitted_value,
        ))
    })
}

pub fn get_call_symbol<'a>(cx: &CallContext<'a>, callee: Symbol, args: &Args<'a>) -> Symbol {
    args.values().fold(callee, |symbol, value| symbol.and(cx.get_symbol(value)))
}

/// The result of any row-by-row computation on `args`.
pub fn derive_value<'a>(cx: &mut CallContext<'a>, operation: Symbol, args: &Args<'a>) -> Value<'a> {
    if let Some(forecast) = args.values().find(|value| matches!(value, Value::Forecast(_))) {
        return forecast.clone();
    }
    let (symbol, mut frames) = (get_call_symbol(cx, operation, args), Vec::new());
    for value in args.values().filter(|value| !value.is_constant()) {
        match contains_rows(cx, value).then(|| convert_to_frame(cx, value)) {
            Some(frame) => frames.push(frame),
            None => collect_tables(cx, value, 2, &mut frames),
        }
    }
    // A gradient flows to a network's output, whichever argument it is.
    if let Some(index) = frames
        .iter()
        .position(|frame| is_output(frame) && frame.rows.symbol == frames[0].rows.symbol)
    {
        frames.swap(0, index);
    }
    if let Some(mixed) =
        combine_frames(cx, &frames, collect_fitted(cx, args.values()).as_ref(), symbol)
    {
        return cx.heap.table(mixed);
    }

    match propagate_taint(cx, args.values()) {
        Some(Value::Fitted(fitted_value)) => create_fitted_value(symbol, (*fitted_value).clone()),
        carried => carried.unwrap_or(Value::Unknown(symbol)),
    }
}

/// A copy that changes to the original don't reach.
pub fn copy_value<'a>(cx: &mut CallContext<'a>, value: &Value<'a>) -> Value<'a> {
    copy_nested(cx, value, 0)
}

fn copy_nested<'a>(cx: &mut CallContext<'a>, value: &Value<'a>, depth: u32) -> Value<'a> {
    if depth > MAX_NESTING || !cx.consume_fuel() {
        return value.clone();
    }
    if let Value::Instance(scope, class) = value {
        let copy = cx.heap.new_scope(None);
        for (name, attribute) in cx.heap.variables(*scope, |_| true) {
            let attribute = copy_nested(cx, &attribute, depth + 1);
            cx.heap.bind(copy, name, attribute);
        }
        return Value::Instance(copy, class.clone());
    }
    if let Value::Union(members) = value {
        return Value::Union(
            members
                .iter()
                .map(|(guard, member)| (*guard, copy_nested(cx, member, depth)))
                .collect(),
        );
    }
    match value.slot().map(|slot| cx.heap.cell(slot).clone()) {
        Some(Cell::Table(frame)) => cx.heap.table(Frame { view_of: None, ..(*frame).clone() }),
        Some(Cell::Positions(positions)) => cx.heap.new_positions(positions),
        Some(Cell::Columns(schema)) => cx.heap.new_columns(schema),
        Some(Cell::Items(items)) if matches!(value, Value::Dict(_)) => cx.heap.dict(items),
        Some(Cell::Items(items)) => cx.heap.list(items),
        Some(Cell::Estimator(estimator)) => {
            let mut copy = (*estimator).clone();
            copy.parts.iter_mut().for_each(|part| *part = copy_nested(cx, part, depth + 1));
            copy.fresh_since = cx.loops_begun;
            cx.heap.new_estimator(copy)
        }
        _ => value.clone(),
    }
}
