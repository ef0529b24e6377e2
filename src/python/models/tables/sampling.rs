//! Shuffles and samples.

use crate::catalog::Role;
use crate::graph::{Op, Order, Seed};
use crate::python::context::CallContext;
use crate::python::domain::call::{Args, BoundCall};
use crate::python::domain::frame::{Draw, RowIndex, RowSelector};
use crate::python::domain::value::Value;
use crate::python::models::builtins::arithmetic::compute_arithmetic;
use crate::python::models::builtins::containers::{contains_tables, get_any_item};
use crate::python::models::builtins::functions::{create_range, get_length};
use crate::python::models::tables::construction::update_rows;
use crate::python::models::tables::row_index::is_index_ignored;
use crate::python::models::tables::row_selection::select_value_rows;

pub fn get_seed<'a>(cx: &mut CallContext<'a>, call: &BoundCall<'a>) -> Seed {
    match call.get(Role::Seed) {
        Some(Value::Int(seed)) => Seed::Stated(seed),
        Some(seed @ (Value::Unknown(_) | Value::LinearExpression(_))) => {
            Seed::Stated(cx.get_symbol(&seed).id as i64)
        }
        _ => cx.create_seed(),
    }
}

/// `sample`, `resample` and `selection`: the first rows of a shuffle.
pub fn sample_rows<'a>(
    cx: &mut CallContext<'a>,
    value: &Value<'a>,
    call: &BoundCall<'a>,
    seed: Seed,
) -> Value<'a> {
    let whole = if value.number().is_some() || matches!(value, Value::LinearExpression(_)) {
        create_range(cx, &Args::of([value.clone()]))
    } else {
        value.clone()
    };
    let len = get_length(cx, &whole);
    let count =
        call.get(Role::Count).filter(|count| !matches!(count, Value::Float(_) | Value::Bool(_)));
    let share = call.get(Role::Share).or(call.get(Role::Count)).filter(|_| count.is_none());
    let count = count.or_else(|| {
        share.map(|share| compute_arithmetic(cx, &len, ruff_python_ast::Operator::Mult, &share))
    });
    let draw =
        if call.is_on(Role::Replace) { Draw::WithReplacement } else { Draw::WithoutReplacement };
    let first = count
        .filter(|count| draw == Draw::WithoutReplacement && !count.is_same(&len))
        .map(|count| RowSelector::Range { from: None, to: Some(cx.to_amount(&count)) });
    let draw = if call.is_on(Role::Balances) { Draw::Balancing } else { draw };
    let is_draw = first.is_some() || draw != Draw::WithoutReplacement;
    let sample = select_value_rows(
        cx,
        &whole,
        &[RowSelector::Shuffle(seed, Some(cx.site))].into_iter().chain(first).collect::<Vec<_>>(),
    );
    let sample = match cx.heap.frame(&sample) {
        // Polars can draw rows and keep their order.
        Some(frame) if matches!(call.args.keyword("shuffle"), Some(Value::Bool(false))) => {
            let node = cx.emit(Op::Reorder { input: frame.node, order: Order::Sorted(0) });
            cx.heap.table(frame.at(node))
        }
        _ => sample,
    };
    let site = cx.site;
    update_rows(cx, sample, |rows| {
        rows.drawn = is_draw.then_some((site, draw)).or(rows.drawn);
        rows.index = if is_index_ignored(call) {
            RowIndex::Renumbered
        } else if is_draw {
            RowIndex::Inherited
        } else {
            RowIndex::Shuffled
        };
    })
}

/// `repeat`, of row numbers or along the rows. Otherwise it repeats channels, or passes over the data.
pub fn repeat_rows<'a>(
    cx: &mut CallContext<'a>,
    receiver: &Value<'a>,
    call: &BoundCall<'a>,
) -> Value<'a> {
    if call.is_on(Role::OfParts) {
        let is_part = cx.heap.frame(receiver).is_some_and(|frame| frame.rows.selected.is_some());
        let selectors = Vec::from_iter(is_part.then_some(RowSelector::Repeat(cx.site)));
        let both: Vec<_> = [receiver]
            .into_iter()
            .chain(call.args.positional.first())
            .map(|table| select_value_rows(cx, table, &selectors))
            .collect();
        return cx.heap.tuple(both);
    }
    let is_of_rows = matches!(receiver, Value::Positions(_))
        || (matches!(receiver, Value::Table(_) | Value::Dataset(_) | Value::Unknown(_))
            && call.int(Role::Axis) == Some(0));
    if is_of_rows {
        select_value_rows(cx, receiver, &[RowSelector::Repeat(cx.site)])
    } else {
        receiver.clone()
    }
}

/// Names the arguments of Spark's `sample([withReplacement, ]fraction, seed)`. The type of the first
/// one tells that signature from pandas' `sample(n, frac, replace)`.
fn bind_spark_sample<'a>(call: &BoundCall<'a>) -> BoundCall<'a> {
    let keywords: &[&str] = match call.args.positional.first() {
        Some(Value::Bool(_)) if call.name == "sample" => &["replace", "frac", "seed"],
        Some(Value::Float(_)) if call.name == "sample" => &["frac", "seed"],
        _ => return call.clone(),
    };
    let mut call = call.clone();
    call.args
        .keywords
        .extend(keywords.iter().copied().zip(std::mem::take(&mut call.args.positional)));
    call
}

/// Shuffles and samples. Several arrays given together are drawn alike.
pub fn draw_rows<'a>(
    cx: &mut CallContext<'a>,
    receiver: Value<'a>,
    call: &BoundCall<'a>,
) -> Value<'a> {
    let is_rows = |cx: &CallContext<'a>, value: &Value<'a>| {
        matches!(
            value,
            Value::Unknown(_)
                | Value::Positions(_)
                | Value::LinearExpression(_)
                | Value::Int(_)
                | Value::Instance(..)
        ) || contains_tables(cx, value)
    };
    if !is_rows(cx, &receiver) {
        return get_any_item(cx, &receiver);
    }
    // The same share of every class is a plain sample, and different shares change the classes.
    if let Some(shares) = call.get(Role::Shares).and_then(|shares| cx.heap.items(&shares))
        && !shares.values.iter().all(|share| share.is_same(&shares.values[0]))
    {
        return select_value_rows(cx, &receiver, &[RowSelector::Repeat(cx.site)]);
    }
    let call = &bind_spark_sample(call);
    let seed = get_seed(cx, call);
    let others = call.args.positional.iter().filter(|_| call.is_on(Role::Together));
    let mut drawn: Vec<_> = [&receiver]
        .into_iter()
        .chain(others)
        .map(|value| sample_rows(cx, value, call, seed))
        .collect();
    let result = if drawn.len() == 1 { drawn.swap_remove(0) } else { cx.heap.tuple(drawn) };
    if let Value::Dataset(fields) = &result
        && call.is_on(Role::Reshuffles)
    {
        for field in fields.iter() {
            update_rows(cx, field.clone(), |rows| rows.reshuffles = true);
        }
    }
    // `shuffle(x)` works in place; a dataset's method of that name doesn't.
    let own = cx.resolve(receiver);
    if let (Value::Table(slot), Value::Table(new)) | (Value::Positions(slot), Value::Positions(new)) =
        (&own, &result)
        && call.is_on(Role::Inplace)
    {
        *cx.heap.cell_mut(*slot) = cx.heap.cell(*new).clone();
    }
    result
}
