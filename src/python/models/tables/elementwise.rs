//! Computing with tables row by row.

use std::rc::Rc;

use ruff_python_ast::Operator;

use crate::graph::{Formula, Length, NodeId, Op};
use crate::python::context::CallContext;
use crate::python::domain::call::Args;
use crate::python::domain::frame::{Form, Frame, Granularity};
use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::{FittedValue, Value, extend_unique};
use crate::python::models::builtins::containers::contains_rows;
use crate::python::models::estimators::training::emit_predictions;
use crate::python::models::tables::column_names::get_column_names;
use crate::python::models::tables::columns::drop_columns;
use crate::python::models::tables::concat::concat_values;
use crate::python::models::tables::construction::convert_to_table;
use crate::python::models::tables::masks::combine_masks;
use crate::python::models::tables::row_lists::concat_table_with_list;
use crate::python::models::tables::row_selection::{create_unknown_selector, select_rows};
use crate::python::models::tables::statistics::is_own_minimum;
use crate::python::models::tables::window_statistics::align_window_statistic;
use crate::python::models::taint::{copy_value, derive_value, propagate_taint};

/// Applies what has been learnt to a table's values.
pub fn apply_fitted<'a>(
    cx: &mut CallContext<'a>,
    frame: &Frame<'a>,
    fitted_value: impl IntoIterator<Item = NodeId>,
) -> Frame<'a> {
    let node = fitted_value
        .into_iter()
        .fold(frame.node, |input, fitted| cx.emit(Op::Apply { input, fitted }));
    Frame { node, view_of: None, ..frame.clone() }
}

/// A row-by-row function of several tables. It has the rows of the first that has rows to give.
pub fn combine_frames<'a>(
    cx: &mut CallContext<'a>,
    frames: &[Rc<Frame<'a>>],
    fitted_value: Option<&FittedValue>,
    symbol: Symbol,
) -> Option<Frame<'a>> {
    let lead = frames.iter().find(|frame| !frame.rows.summary && !frame.noise).or(frames.first())?;
    let mut mixed = Frame { symbol, noise: lead.noise && frames.len() == 1, ..lead.at(lead.node) };
    let mut inputs = vec![lead.node];
    for frame in frames {
        if inputs.contains(&frame.node) {
            continue;
        }
        match (&mut mixed.predictions, &frame.predictions) {
            (Some(own), Some(other)) => {
                let own = Rc::make_mut(own);
                extend_unique(&mut own.nodes, &other.nodes);
                own.passes.extend(
                    other.passes.iter().copied().take(8usize.saturating_sub(own.passes.len())),
                );
                inputs.push(frame.node);
            }
            (None, Some(_)) => inputs.push(cx.emit(Op::Gather { input: frame.node })),
            _ => inputs.push(frame.node),
        }
    }
    let mut statistics =
        fitted_value.map_or_default(|fitted_value| fitted_value.statistics.clone());
    statistics.retain(|fit| {
        align_window_statistic(cx, *fit, lead).map(|column| inputs.push(column)).is_none()
    });
    if inputs.len() > 1 {
        mixed.node = cx.emit(Op::ConcatColumns { inputs });
    }
    let fitted_value =
        statistics.iter().chain(fitted_value.into_iter().flat_map(|it| &it.decisions));
    let lent = frames
        .iter()
        .filter(|frame| frame.rows.symbol != lead.rows.symbol)
        .filter_map(|frame| frame.rows.aggregate_fit_node);
    let mut mixed = apply_fitted(cx, &mixed, fitted_value.copied().chain(lent));
    if lead.rows.summary && lead.rows.aggregate_fit_node.is_none() {
        let aggregate_fit_node = frames.iter().find_map(|frame| frame.rows.aggregate_fit_node);
        mixed.change_rows(|rows| rows.aggregate_fit_node = aggregate_fit_node);
    }
    Some(mixed)
}

pub fn apply_table_operator<'a>(
    cx: &mut CallContext<'a>,
    left: &Value<'a>,
    op: Operator,
    right: &Value<'a>,
) -> Value<'a> {
    // One selector less another.
    if let (Some(frame), Some(names), Operator::Sub, Value::List(_)) =
        (cx.heap.frame(left), get_column_names(cx, right), op, right)
    {
        let rest = drop_columns(cx, &frame, &names);
        return cx.heap.table(rest);
    }
    if let Some(frame) = cx.heap.frame(left) {
        // A metric may divide its errors by a statistic of the true values.
        let scales_errors = op == Operator::Div
            && frame.predictions.as_ref().is_some_and(|it| it.truth.is_some())
            && cx.heap.frame(right).is_none_or(|it| it.predictions.is_none());
        // `y - y.min()` only renumbers.
        if scales_errors || (op == Operator::Sub && is_own_minimum(cx, &frame, right)) {
            return cx.heap.table(Frame { symbol: frame.symbol.with(op), ..frame.at(frame.node) });
        }
    }
    if op == Operator::Add
        && let Some(rows) = concat_table_with_list(cx, left, right)
    {
        return rows;
    }
    let frames = cx.heap.frame(left).zip(cx.heap.frame(right));
    if let Some((a, b)) = &frames {
        if op == Operator::Sub
            && let Some(earlier) = subtract_own_row(cx, a, b)
        {
            return cx.heap.table(earlier);
        }
        if op == Operator::Add
            && a.form == Form::List
            && b.form == Form::List
            && a.rows.symbol != b.rows.symbol
        {
            return concat_values(cx, &[left.clone(), right.clone()]);
        }
        if a.mask.is_some()
            && b.mask.is_some()
            && matches!(op, Operator::BitAnd | Operator::BitOr | Operator::Mult)
        {
            return combine_masks(cx, left, op, right);
        }
    }
    if matches!(left, Value::Score(_)) || matches!(right, Value::Score(_)) {
        let has_rows =
            |value| cx.heap.frame(value).is_some_and(|frame| frame.predictions.is_some());
        if let Some(score) =
            propagate_taint(cx, [left, right]).filter(|_| !has_rows(left) && !has_rows(right))
        {
            return score;
        }
    }
    combine_operands(cx, left, Symbol::of(op), right, op == Operator::Sub)
}

/// A running total less the row's own value.
fn subtract_own_row<'a>(
    cx: &mut CallContext<'a>,
    total: &Frame<'a>,
    own: &Frame<'a>,
) -> Option<Frame<'a>> {
    let Op::Shift { input, formula } = &cx.builder.node(total.node).op else { return None };
    let is_own = total.column()? == own.column()?
        && total.rows.symbol == own.rows.symbol
        && matches!(cx.builder.node(own.node).op, Op::Keep { .. });
    let is_total = formula.shift == Length::ZERO && cx.tables.totals.contains(&total.node);
    if !is_own || !is_total {
        return None;
    }
    let formula = Box::new(Formula { shift: Length::rows(1), ..(**formula).clone() });
    let earlier = cx.emit(Op::Shift { input: *input, formula });
    Some(Frame { symbol: total.symbol.with("earlier"), ..total.at(earlier) })
}

/// `left` and `right` combined row by row. If it `compares` predictions with other values, its
/// mean will be a score.
pub fn combine_operands<'a>(
    cx: &mut CallContext<'a>,
    left: &Value<'a>,
    operation: Symbol,
    right: &Value<'a>,
    compares: bool,
) -> Value<'a> {
    let [mut left, mut right] = [left, right].map(|value| {
        if contains_rows(cx, value) { convert_to_table(cx, value) } else { value.clone() }
    });
    let predicts = |cx: &CallContext<'a>, value: &Value<'a>| {
        matches!(value, Value::Forecast(_))
            || cx.heap.frame(value).is_some_and(|frame| frame.predictions.is_some())
    };
    if predicts(cx, &right) && !predicts(cx, &left) {
        std::mem::swap(&mut left, &mut right);
    }
    let truth = cx.heap.frame(&right).filter(|truth| {
        compares && predicts(cx, &left) && truth.predictions.is_none() && !truth.rows.summary
    });
    if let (Value::Forecast(model), Some(truth)) = (&left, &truth) {
        let predictions = emit_predictions(cx, *model, truth, true);
        left = cx.heap.table(predictions);
    }
    let result = derive_value(cx, operation, &Args::of([left, right]));
    match cx.heap.frame(&result).zip(truth) {
        Some((frame, truth)) => {
            let mut frame = (*frame).clone();
            Rc::make_mut(frame.predictions.get_or_insert_default()).truth = Some(truth.node);
            cx.heap.table(frame)
        }
        None => result,
    }
}

/// The same rows, with no more knowledge of which column is which.
pub fn forget_columns<'a>(cx: &mut CallContext<'a>, frame: &Frame<'a>) -> Frame<'a> {
    if frame.predictions.is_some() {
        return frame.at(frame.node);
    }
    let form = match frame.form {
        Form::Series(_) => Form::Series(None),
        Form::Array(_) => Form::Array(None),
        form => form,
    };
    Frame {
        schema: Rc::default(),
        kept: None,
        form,
        ..frame.at(cx.emit(Op::ForgetColumns { input: frame.node }))
    }
}

/// A function of one column is still that column; one of many may have dropped any of them.
pub fn forget_value_columns<'a>(cx: &mut CallContext<'a>, value: Value<'a>) -> Value<'a> {
    match cx.heap.frame(&value).filter(|frame| !frame.is_one_column()) {
        Some(frame) => {
            let blurred = forget_columns(cx, &frame);
            cx.heap.table(blurred)
        }
        None => value,
    }
}

/// What code that can't be read has made of a table: some of its rows, in some form.
pub fn apply_opaque_call<'a>(
    cx: &mut CallContext<'a>,
    value: Value<'a>,
    test: Symbol,
) -> Value<'a> {
    let value = forget_value_columns(cx, value);
    match cx.heap.frame(&value).filter(|frame| {
        frame.granularity == Granularity::Whole
            && frame.predictions.is_none()
            && !frame.is_one_column()
    }) {
        Some(frame) => {
            let some = select_rows(cx, &frame, &[create_unknown_selector(test, true)]);
            cx.heap.table(some)
        }
        None => value,
    }
}

/// One of several values unpacked from a table.
pub fn unpack_table_item<'a>(
    cx: &mut CallContext<'a>,
    table: &Value<'a>,
    index: usize,
    count: usize,
) -> Value<'a> {
    // The fields of one example.
    if let Some(row) = cx.heap.frame(table).filter(|frame| frame.granularity == Granularity::Row) {
        let field = forget_columns(cx, &row);
        return cx.heap.table(field);
    }
    let test = cx.get_symbol(table).with((index, count));
    let piece = copy_value(cx, table);
    // The items differ from each other, even if they were computed from one column.
    if let Some(column) = cx.heap.frame(&piece).filter(|frame| frame.is_one_column()) {
        let item = forget_columns(cx, &column);
        return cx.heap.table(item);
    }
    apply_opaque_call(cx, piece, test)
}
