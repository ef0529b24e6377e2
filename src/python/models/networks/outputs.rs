//! Arithmetic on a model's output, and the point at which it becomes a loss or a score.

use std::rc::Rc;

use ruff_python_ast::CmpOp;
use ruff_python_ast::Operator;

use crate::catalog::Role;
use crate::catalog::names;
use crate::graph::Learns;
use crate::python::context::CallContext;
use crate::python::domain::call::{Args, BoundCall, Subscript};
use crate::python::domain::frame::{Form, Frame, Granularity};
use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::{Scores, Value};
use crate::python::models::builtins::containers::{collect_tables, contains_rows};
use crate::python::models::builtins::operators::{apply_binary_operator, compare_values};
use crate::python::models::estimators::scores::create_score;
use crate::python::models::networks::training::{record_loss_input, run_backward_pass};
use crate::python::models::tables::columns::keep_columns;
use crate::python::models::tables::statistics::wrap_fitted_node;
use crate::python::models::tables::transforms::emit_fit;
use crate::python::models::taint::{get_call_symbol, propagate_taint};

/// The table of `value`, if it is computed from a forward pass.
pub fn get_output<'a>(cx: &CallContext<'a>, value: &Value<'a>) -> Option<Rc<Frame<'a>>> {
    cx.heap.frame(value).filter(|frame| is_output(frame))
}

pub fn is_output(frame: &Frame<'_>) -> bool {
    frame.predictions.as_ref().is_some_and(|predictions| !predictions.passes.is_empty())
}

/// A number that is computed from `output` alone, such as a penalty. It is no score.
fn create_loss_term<'a>(cx: &mut CallContext<'a>, output: &Frame<'a>) -> Value<'a> {
    record_loss_input(cx, output, None);
    let passes = output.predictions.as_ref().map_or_default(|own| own.passes.clone());
    Value::Score(Rc::new(Scores { passes, ..Scores::default() }))
}

/// A statistic of all the `predictions`, which have met no true values.
pub fn summarize_predictions<'a>(
    cx: &mut CallContext<'a>,
    predictions: &Frame<'a>,
    call: &BoundCall<'a>,
    symbol: Symbol,
) -> Value<'a> {
    if names::THRESHOLD_STATISTICS.contains(&call.name) {
        let fit = emit_fit(cx, predictions, &format!("`{}`", call.name), Learns::Features, false);
        wrap_fitted_node(fit, symbol, false)
    } else if is_output(predictions) && !call.is_on(Role::Counts) {
        create_loss_term(cx, predictions)
    } else {
        Value::Unknown(symbol)
    }
}

/// Labels from a loader that was not analysed have the rows of the `output` that they meet.
fn convert_unknown_labels<'a>(
    cx: &mut CallContext<'a>,
    output: &Value<'a>,
    labels: &Value<'a>,
) -> Option<Value<'a>> {
    matches!(labels, Value::Unknown(it) if it.is_loop_variant() || it.gap.is_some())
        .then_some(())?;
    let pass = *get_output(cx, output)?.predictions.as_ref()?.passes.first()?;
    let labels = keep_columns(cx, &cx.networks.passes[pass].input.clone(), &[]);
    Some(cx.heap.table(labels))
}

pub fn compare_output<'a>(
    cx: &mut CallContext<'a>,
    left: &Value<'a>,
    op: CmpOp,
    right: &Value<'a>,
) -> Option<Value<'a>> {
    matches!(op, CmpOp::Eq | CmpOp::NotEq).then_some(())?;
    [(left, right), (right, left)].into_iter().find_map(|(output, labels)| {
        let labels = convert_unknown_labels(cx, output, labels)?;
        Some(compare_values(cx, output, op, &labels))
    })
}

pub fn call_output_method<'a>(
    cx: &mut CallContext<'a>,
    receiver: &Value<'a>,
    name: &'a str,
    args: &Args<'a>,
) -> Option<Value<'a>> {
    let output = get_output(cx, receiver)?;
    let last = *output.predictions.as_ref()?.passes.last()?;
    let returns_loss =
        cx.networks.returning_loss.contains(&cx.networks.passes[last].network.slot()?);
    match name {
        "backward" => Some(run_backward_pass(cx, &Args::of([receiver.clone()]))),
        "item" if returns_loss => Some(create_score(cx, "loss", &Args::of([receiver.clone()]))),
        "eq" => compare_output(cx, receiver, CmpOp::Eq, args.positional.first()?),
        "size" | "dim" | "numel" => {
            Some(Value::Unknown(get_call_symbol(cx, output.symbol.with(name), args)))
        }
        _ => None,
    }
}

/// An item of the tuple or dict that a forward pass or `torch.max` gives is the same output.
pub fn get_output_item<'a>(
    cx: &mut CallContext<'a>,
    owner: &Value<'a>,
    subscript: &Subscript<'a>,
) -> Option<Value<'a>> {
    let output = get_output(cx, owner)?;
    match subscript.key {
        Value::Str("loss") => Some(create_score(cx, "loss", &Args::of([owner.clone()]))),
        Value::Int(_) => Some(cx.heap.table(output.at(output.node))),
        _ => None,
    }
}

/// Whether `value` is a count that a loop over rows keeps of predictions and true values.
pub fn is_hit_count<'a>(cx: &CallContext<'a>, value: &Value<'a>) -> bool {
    cx.heap.frame(value).is_some_and(|frame| {
        frame.granularity == Granularity::Row
            && frame.predictions.as_ref().is_some_and(|own| own.truth.is_some())
    })
}

/// The items of two lists or sets that are in both, if one holds predictions and one true values.
pub fn intersect_predictions<'a>(
    cx: &mut CallContext<'a>,
    left: &Value<'a>,
    right: &Value<'a>,
) -> Option<Value<'a>> {
    let [left, right] = [left, right].map(|list| {
        let mut frames = Vec::new();
        collect_tables(cx, list, 2, &mut frames);
        frames.pop().filter(|_| contains_rows(cx, list))
    });
    let mut frames = [left?, right?];
    frames.sort_by_key(|frame| frame.predictions.is_none());
    let [predicted, labels] = frames;
    (labels.predictions.is_none() && labels.rows.symbol == predicted.rows.symbol).then_some(())?;
    let mut hits =
        Frame { granularity: Granularity::Row, form: Form::List, ..predicted.at(predicted.node) };
    Rc::make_mut(hits.predictions.as_mut()?).truth = Some(labels.node);
    Some(cx.heap.table(hits))
}

/// Compound losses, and metrics that are counted by hand.
pub fn apply_output_operator<'a>(
    cx: &mut CallContext<'a>,
    left: &Value<'a>,
    op: Operator,
    right: &Value<'a>,
) -> Option<Value<'a>> {
    if let (Value::List(_), Operator::BitAnd) = (left, op) {
        return intersect_predictions(cx, left, right);
    }
    let has_predictions = |value| cx.heap.frame(value).is_some_and(|it| it.predictions.is_some());
    let (own, other) = if has_predictions(left) {
        (left, right)
    } else {
        has_predictions(right).then_some((right, left))?
    };
    let frame = cx.heap.frame(own)?;
    match other {
        Value::Score(loss)
            if is_output(&frame) && !loss.passes.is_empty() && op == Operator::Add =>
        {
            let term = create_loss_term(cx, &frame);
            propagate_taint(cx, [other, &term])
        }
        _ if op == Operator::Div
            && is_hit_count(cx, left)
            && (right.is_scalar() || is_hit_count(cx, right)) =>
        {
            Some(create_score(cx, "ratio", &Args::of([left.clone()])))
        }
        // `(predicted == 1) & (labels == 1)`, or `labels * log(predicted)`.
        Value::Table(_) if matches!(op, Operator::BitAnd | Operator::Mult) => {
            let labels = cx.heap.frame(other).filter(|labels| {
                labels.predictions.is_none()
                    && labels.rows.symbol == frame.rows.symbol
                    && (is_output(&frame) || (labels.mask.is_some() && frame.mask.is_some()))
            })?;
            let product = apply_binary_operator(cx, own.clone(), op, other.clone());
            let mut product = Rc::unwrap_or_clone(cx.heap.frame(&product)?);
            Rc::make_mut(product.predictions.as_mut()?).truth.get_or_insert(labels.node);
            Some(cx.heap.table(product))
        }
        _ => None,
    }
}
