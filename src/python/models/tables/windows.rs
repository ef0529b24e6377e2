//! Shifts and moving windows.

use std::rc::Rc;

use crate::catalog::Role;
use crate::graph::{Formula, Learns, Length, Op, Window};
use crate::python::context::CallContext;
use crate::python::domain::call::BoundCall;
use crate::python::domain::frame::{Form, Frame, Granularity};
use crate::python::domain::value::{Grouped, Value};
use crate::python::models::builtins::containers::collect_tables;
use crate::python::models::tables::column_names::get_column_names;
use crate::python::models::tables::elementwise::forget_columns;
use crate::python::models::tables::grouping::run_per_group;
use crate::python::models::tables::statistics::wrap_fitted_node;
use crate::python::models::tables::transforms::emit_fit;

pub fn create_formula<'a>(
    cx: &mut CallContext<'a>,
    frame: &Frame<'a>,
    call: &BoundCall<'a>,
) -> Formula {
    let periods = call.get(Role::Periods).map_or_default(|periods| {
        // Of several shifts, the one that reads the latest row counts.
        let earliest = cx
            .heap
            .items(&periods)
            .and_then(|items| items.values.iter().filter_map(Value::int).min());
        let periods = earliest.map_or(periods, Value::Int);
        cx.request_unrolling(&periods);
        let amount = cx.to_amount(&periods);
        amount.constant().unwrap_or(if amount.terms.iter().all(|term| term.1 < 0) {
            -1
        } else {
            Length::UNKNOWN.rows
        })
    });
    call.get(Role::Window).iter().for_each(|size| cx.request_unrolling(size));
    let has_negative_frequency = call.text(Role::Frequency).is_some_and(|it| it.starts_with('-'));
    let backward = if call.is_on(Role::Leads) != has_negative_frequency { -1 } else { 1 };
    let leaves_own_row = matches!(call.text(Role::Closed), Some("left" | "neither"));
    let window = match call.get(Role::Window) {
        None => Window::Trailing(Length::rows(1)),
        Some(Value::Str("all")) => Window::Expanding,
        // The one indexer that pandas ships starts at the row and runs forward.
        Some(Value::Settings(indexer)) => {
            let size = Length::rows(indexer.int(Role::WindowSize).unwrap_or(2));
            return Formula {
                of: Vec::new(),
                shift: Length::rows(1) - size,
                window: Window::Trailing(size),
                by: Vec::new(),
            };
        }
        Some(size) if call.is_on(Role::Center) => {
            Window::Centred(Length::rows(size.int().unwrap_or(3)))
        }
        Some(size) => Window::Trailing(Length::rows(size.int().unwrap_or(2))),
    };
    let shift = periods.saturating_mul(backward).saturating_add(i64::from(leaves_own_row));
    // With the latest row first, the rows before one are the later ones.
    let shift = match window {
        _ if frame.rows.descending == call.is_on(Role::Reverse) => Length::rows(shift),
        Window::Trailing(size) => Length::rows(1) - size - Length::rows(shift),
        Window::Expanding => -Length::UNKNOWN,
        _ => -Length::rows(shift),
    };
    Formula { of: Vec::new(), shift, window, by: Vec::new() }
}

pub fn emit_shift<'a>(cx: &mut CallContext<'a>, frame: &Frame<'a>, formula: Formula) -> Frame<'a> {
    let symbol = frame.symbol.with((formula.shift, cx.site.span));
    Frame {
        symbol,
        kept: None,
        ..frame.at(cx.emit(Op::Shift { input: frame.node, formula: Box::new(formula) }))
    }
}

/// Whether the window of `over` is ordered by a date, with the latest row first.
fn is_descending_window<'a>(cx: &CallContext<'a>, call: &BoundCall<'a>) -> bool {
    let Some(Value::Settings(window)) = call.args.positional.first() else { return false };
    let mut keys = Vec::new();
    window.args.values().for_each(|value| collect_tables(cx, value, 2, &mut keys));
    keys.iter().any(|key| key.rows.descending && key.is_dates())
}

/// `statistic.over(window)`. In a window that has an order, the statistic moves with the row.
pub fn apply_over_window<'a>(
    cx: &mut CallContext<'a>,
    statistic: Value<'a>,
    call: &BoundCall<'a>,
) -> Value<'a> {
    let keys: Vec<_> = call
        .args
        .positional
        .iter()
        .filter_map(|keys| get_column_names(cx, keys))
        .flatten()
        .collect();
    if let Some(frame) = cx
        .evaluation
        .subject
        .clone()
        .filter(|_| matches!(statistic, Value::Unknown(_) | Value::LinearExpression(_)))
    {
        run_per_group(cx, &Grouped { frame, keys: keys.clone(), window: None }, |_| ());
    }
    let is_descending = is_descending_window(cx, call);
    if let Some(frame) = cx.heap.frame(&statistic).filter(|_| is_descending)
        && let Op::Shift { input, formula } = &cx.builder.node(frame.node).op
    {
        let (input, formula) =
            (frame.at(*input), Formula { shift: -formula.shift, ..(**formula).clone() });
        let reversed = emit_shift(cx, &input, formula);
        return cx.heap.table(reversed);
    }
    let (Value::Fitted(fitted_value), Some(subject)) = (&statistic, cx.evaluation.subject.clone())
    else {
        return statistic;
    };
    let Some(&Op::Fit { input, ref operator }) =
        fitted_value.statistics.first().map(|&fit| &cx.builder.node(fit).op)
    else {
        return statistic;
    };
    let (name, column) =
        (operator.name.clone(), Rc::new(Frame { form: Form::Series(None), ..subject.at(input) }));
    let Some(Value::Settings(window)) = call.args.positional.first() else {
        let fit = run_per_group(cx, &Grouped { frame: column.clone(), keys, window: None }, |cx| {
            emit_fit(cx, &column, &name, Learns::Features, false)
        });
        return wrap_fitted_node(fit, fitted_value.symbol, false);
    };
    let setting = |cx: &CallContext<'a>, name: &str| {
        if window.name == name {
            Some(window.args.positional.to_vec())
        } else {
            Some(cx.heap.items(window.args.keyword(name)?)?.values.clone())
        }
    };
    let ends = setting(cx, "rowsBetween").or_else(|| setting(cx, "rangeBetween"));
    let end = |end: &Value<'a>| match end {
        Value::Import(name) if name.ends_with("currentRow") => Some(0),
        Value::Import(name) if name.ends_with("Following") => Some(Length::UNKNOWN.rows),
        end => end.int(),
    };
    let (window, last) = match ends.as_deref() {
        Some([from, to]) => {
            let last = end(to).unwrap_or(-1);
            (
                end(from).map_or(Window::Expanding, |first| {
                    Window::Trailing(Length::rows(last.saturating_sub(first).saturating_add(1)))
                }),
                last,
            )
        }
        _ if setting(cx, "orderBy").is_some() => (Window::Expanding, 0),
        _ => return statistic,
    };
    let shift = match window {
        Window::Trailing(size) if is_descending => Length::rows(1) - size + Length::rows(last),
        _ if is_descending => -Length::UNKNOWN,
        _ => -Length::rows(last),
    };
    let moved = emit_shift(cx, &column, Formula { of: Vec::new(), shift, window, by: Vec::new() });
    cx.heap.table(moved)
}

/// `shift`, `diff`, `cumsum` and their kin.
pub fn shift_rows<'a>(
    cx: &mut CallContext<'a>,
    frame: &Frame<'a>,
    call: &BoundCall<'a>,
) -> Frame<'a> {
    let is_matrix = frame.form == Form::Array(None)
        && call.is_on(Role::LastAxis)
        && call.get(Role::Axis).is_none();
    if frame.granularity != Granularity::Whole || is_matrix || call.goes_across() {
        return forget_columns(cx, frame);
    }
    let formula = create_formula(cx, frame, call);
    let mut moved = emit_shift(cx, frame, formula);
    cx.tables.totals.extend(call.is_on(Role::Adds).then_some(moved.node));
    if call.is_on(Role::WithOwnRow) {
        moved.node = cx.emit(Op::ConcatColumns { inputs: vec![frame.node, moved.node] });
    }
    moved
}
