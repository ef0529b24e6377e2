//! Statistics of a whole table.

use crate::catalog::{Extreme, Role};
use crate::graph::{Learns, NodeId, Op};
use crate::python::context::CallContext;
use crate::python::domain::call::{Args, BoundCall};
use crate::python::domain::frame::{Frame, Granularity, Rest};
use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::{FittedValue, Value};
use crate::python::models::builtins::containers::get_container_item;
use crate::python::models::builtins::functions::get_length;
use crate::python::models::estimators::scores::create_score;
use crate::python::models::networks::outputs::summarize_predictions;
use crate::python::models::tables::construction::{convert_to_frame, is_generated};
use crate::python::models::tables::elementwise::{
    apply_fitted, combine_frames, forget_value_columns,
};
use crate::python::models::tables::transforms::emit_fit;
use crate::python::models::tables::window_statistics::record_window_statistic;
use crate::python::models::taint::{create_fitted_value, derive_value, get_call_symbol};

pub fn compute_statistic<'a>(
    cx: &mut CallContext<'a>,
    table: &Value<'a>,
    call: &BoundCall<'a>,
) -> Value<'a> {
    let frame = convert_to_frame(cx, table);
    let symbol =
        get_call_symbol(cx, frame.symbol.and(frame.rows.symbol).with(call.name), &call.args);
    let axis = call.get(Role::Axis).map(|axis| {
        if matches!(axis, Value::List(_)) {
            get_container_item(cx, &axis, &Value::Int(0))
        } else {
            axis
        }
    });
    let across = axis.is_some_and(|axis| match axis {
        Value::Int(0) => cx.tables.column_stacks.contains(&frame.node),
        // Code computes its axes to leave out that of the examples.
        Value::Positions(_) | Value::LinearExpression(_) => true,
        _ => axis.is_across(),
    });
    let other = call.args.positional.iter().find_map(|value| cx.heap.frame(value));
    if other
        .as_ref()
        .is_some_and(|other| is_model_input(cx, other, &frame) || is_model_input(cx, &frame, other))
    {
        return Value::Unknown(symbol);
    }
    if let Some(predictions) = &frame.predictions {
        return match predictions.truth.is_some() || other.is_some() {
            true if !across => create_score(cx, call.name, &Args::of([table.clone()])),
            _ if across
                || frame.granularity != Granularity::Whole
                || call.entry.get_property::<Extreme>().is_some() =>
            {
                table.clone()
            }
            _ => summarize_predictions(cx, &frame, call, symbol),
        };
    }
    if let Some(predictions) = call
        .args
        .positional
        .iter()
        .find(|value| cx.heap.frame(value).is_some_and(|other| other.predictions.is_some()))
    {
        return create_score(cx, call.name, &Args::of([table.clone(), predictions.clone()]));
    }
    if across || frame.granularity != Granularity::Whole {
        let result = derive_value(cx, symbol, &Args::of([table.clone()]));
        // A sum across named columns reads each of them.
        return if frame.schema.rest == Rest::None {
            result
        } else {
            forget_value_columns(cx, result)
        };
    }
    // A count is a size, the first date is where time is counted from, and reshaping a generated
    // label is part of making the data up.
    if call.is_on(Role::Counts)
        || frame.mask.is_some()
        || (frame.is_dates() && call.name == "min")
        || (frame.column() == Some("target") && is_generated(cx, &frame))
    {
        return if (call.name == "count" || call.is_on(Role::Length))
            && call.args.positional.is_empty()
        {
            get_length(cx, table)
        } else {
            Value::Unknown(symbol)
        };
    }
    let frames: Vec<_> = [frame.clone()].into_iter().chain(other).collect();
    let input = combine_frames(cx, &frames, None, symbol).unwrap_or_else(|| (*frame).clone());
    let input = apply_fitted(cx, &input, frame.rows.aggregate_fit_node);
    // A mean and a deviation in one statement are one cause.
    if cx.tables.statistic.statement != cx.site.statement {
        cx.tables.statistic = cx.site;
    }
    let name = format!("`{}`", call.name);
    let fit = cx.with_site(cx.tables.statistic, |cx| {
        emit_fit(cx, &input, &name, call.entry.learns(), false)
    });
    record_window_statistic(cx, fit, &frame);
    wrap_fitted_node(fit, symbol, call.entry.learns() == Learns::Labels)
}

/// Whether `values` holds features of the model that gave `output`. A statistic of both, such as
/// a correlation, is then no score.
fn is_model_input<'a>(cx: &CallContext<'a>, values: &Frame<'a>, output: &Frame<'a>) -> bool {
    const MAX_SEARCHED_NODES: usize = 32;
    let get_op = |node: NodeId| &cx.builder.node(node).op;
    let list_lineage = |start| {
        std::iter::successors(Some(start), |&node| get_op(node).inputs().first().copied())
            .take(MAX_SEARCHED_NODES)
    };
    let selects_rows = |&node: &NodeId| {
        matches!(
            get_op(node),
            Op::Slice { .. }
                | Op::Filter { .. }
                | Op::Reorder { .. }
                | Op::Part { .. }
                | Op::Split { .. }
        )
    };
    let predict = output.predictions.as_ref().and_then(|it| it.nodes.first());
    let Some(&Op::Predict { input, .. }) = predict.map(|&node| get_op(node)) else { return false };
    // A whole source, or a table that has gained columns, may hold the label too.
    let features = list_lineage(input)
        .find(|node| !selects_rows(node))
        .filter(|&node| matches!(get_op(node), Op::Drop { .. } | Op::Keep { .. }));
    let origin = list_lineage(values.node).find(|node| {
        Some(*node) == features
            || !(selects_rows(node)
                || matches!(get_op(*node), Op::Keep { .. } | Op::ForgetColumns { .. }))
    });
    values.predictions.is_none() && features.is_some() && origin == features
}

/// Whether `statistic` is the minimum of the single column `frame`.
pub fn is_own_minimum<'a>(cx: &CallContext<'a>, frame: &Frame<'a>, statistic: &Value<'a>) -> bool {
    let Value::Fitted(fitted) = statistic else { return false };
    frame.is_one_column()
        && matches!(fitted.statistics[..], [fit] if matches!(&cx.builder.node(fit).op, Op::Fit { input, operator } if *input == frame.node && operator.name.as_str() == "`min`"))
}

pub fn wrap_fitted_node<'a>(fit: NodeId, symbol: Symbol, decides: bool) -> Value<'a> {
    let mut fitted_value = FittedValue::default();
    if decides { &mut fitted_value.decisions } else { &mut fitted_value.statistics }.push(fit);
    create_fitted_value(symbol, fitted_value)
}
