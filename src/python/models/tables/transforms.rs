//! Functions that transform a table in one call, and functions of the user's that are applied to one.

use std::rc::Rc;

use crate::catalog::{Kind, Role};
use crate::graph::{Learns, Op, Operator};
use crate::python::context::CallContext;
use crate::python::domain::call::{Args, BoundCall};
use crate::python::domain::frame::{Form, Frame, Granularity, Piece, Rest};
use crate::python::domain::value::Value;
use crate::python::models::builtins::containers::collect_tables;
use crate::python::models::estimators::scores::mark_candidates;
use crate::python::models::tables::column_names::get_column_names;
use crate::python::models::tables::construction::is_literal_table;
use crate::python::models::tables::elementwise::{apply_fitted, combine_frames, forget_columns};
use crate::python::models::tables::grouping::is_entity_column;
use crate::python::models::tables::methods::call_table_method;
use crate::python::models::taint::collect_fitted;

pub fn emit_map<'a>(
    cx: &mut CallContext<'a>,
    frame: &Frame<'a>,
    name: &str,
    looks_ahead: bool,
    dedups: bool,
) -> Frame<'a> {
    frame.at(cx.emit(Op::Map { input: frame.node, operator: name.into(), looks_ahead, dedups }))
}

/// What a call learns, given its arguments.
pub fn get_learns<'a>(call: &BoundCall<'a>) -> Learns {
    let switched_off = call.entry.stateless_if.iter().any(|(role, off)| {
        let (given, default) =
            (call.find_by_name(role), call.entry.defaults.get_by_name(role).map(Value::from));
        given.is_some_and(|given| match Value::from(off) {
            Value::Str("any") => {
                !matches!(given, Value::None)
                    && !default.is_some_and(|default| default.is_same(given))
            }
            off => off.is_same(given),
        })
    });
    let is_switched_on = call.entry.learns_if.iter().any(|(keyword, value)| {
        call.find_by_name(keyword).is_some_and(|given| Value::from(value).is_same(given))
    });
    match call.entry.learns() {
        _ if is_switched_on => Learns::Features,
        _ if switched_off
            || call
                .get(Role::Enabled)
                .is_some_and(|enabled| enabled.constant_truth() == Some(false)) =>
        {
            Learns::Nothing
        }
        // A number of bins, in place of their edges, is spread over the range of the values.
        Learns::Nothing if call.int(Role::BinCount).is_some() => Learns::Features,
        learns => learns,
    }
}

pub fn emit_fit<'a>(
    cx: &mut CallContext<'a>,
    input: &Frame<'a>,
    name: &str,
    learns: Learns,
    assumed: bool,
) -> crate::graph::NodeId {
    let (input, operator) = (input.node, Operator { name: name.into(), learns, assumed });
    cx.emit(if cx.evaluation.per_entity {
        Op::FitPerEntity { input, operator }
    } else {
        Op::Fit { input, operator }
    })
}

/// A function that fits and applies a transform in one go.
pub fn fit_and_apply<'a>(
    cx: &mut CallContext<'a>,
    frame: &Rc<Frame<'a>>,
    call: &BoundCall<'a>,
) -> Frame<'a> {
    // The table is no longer among the arguments, so their positions have moved up by one.
    let mut whole = call.clone();
    if call.entry.args.all().first().is_some_and(|first| {
        first.position.is_some() && ["X", "x", "a", "data"].contains(&first.role_name.as_str())
    }) {
        whole.args.positional.insert(0, Value::None);
    }
    let (learns, is_whole) = (
        get_learns(&whole),
        frame.granularity == Granularity::Whole && frame.predictions.is_none(),
    );
    let mut frames = vec![frame.clone()];
    call.args
        .values()
        .filter(|value| matches!(value, Value::Table(_)))
        .for_each(|value| collect_tables(cx, value, 0, &mut frames));
    let fitted_value = collect_fitted(cx, call.args.values());
    let mut result =
        combine_frames(cx, &frames, fitted_value.as_ref(), frame.symbol.with(call.name))
            .unwrap_or_else(|| (**frame).clone());
    let across = whole.goes_across();
    if learns > Learns::Categories && is_whole && !across {
        let fit = emit_fit(cx, frame, call.name, learns, false);
        result = apply_fitted(cx, &result, [fit]);
        if call.is_on(Role::Bins) && frame.column().is_some() {
            let name = format!("{} (its edges are typed in later)", call.name);
            let edges = emit_fit(cx, frame, &name, learns, false);
            cx.tables.bins.insert(frame.symbol, edges);
        }
    }
    if learns == Learns::Categories && !frame.is_one_column() {
        result = encode_categories(cx, &result, call);
    }
    // One row is left of each entity.
    let subset = call
        .get(Role::Subset)
        .or(call.args.positional.first().cloned())
        .and_then(|subset| get_column_names(cx, &subset));
    if call.entry.dedups
        && subset
            .or(frame.column().map(|name| vec![name]))
            .is_some_and(|names| matches!(names[..], [key] if is_entity_column(key)))
    {
        result.node = cx.emit(Op::Aggregate { input: result.node });
    }
    // A filter of one trailing window reads no row after that window.
    let looks_ahead = call.entry.looks_ahead
        && is_whole
        && frame.rows.loop_slice.as_ref().is_none_or(|slice| slice.piece != Piece::Window)
        && whole.get(Role::Center).is_none_or(|center| center.constant_truth() != Some(false))
        && !across
        && !matches!(call.text(Role::Method), Some("pad" | "ffill" | "full" | "valid"));
    if looks_ahead || call.entry.dedups {
        emit_map(cx, &result, call.name, looks_ahead, call.entry.dedups)
    } else {
        result
    }
}

/// Encoding renames the columns that hold text.
fn encode_categories<'a>(
    cx: &mut CallContext<'a>,
    frame: &Frame<'a>,
    call: &BoundCall<'a>,
) -> Frame<'a> {
    if call.get(Role::Columns).is_some_and(|columns| get_column_names(cx, &columns).is_some()) {
        return frame.clone();
    }
    let encoded = keep_numeric(cx, frame);
    if call.name.contains("dummies") {
        cx.builder.get_hints_mut().one_hot_encodings.insert(encoded.node);
    }
    encoded
}

fn keep_numeric<'a>(cx: &mut CallContext<'a>, frame: &Frame<'a>) -> Frame<'a> {
    let mut result = frame.at(cx.emit(Op::Numeric { input: frame.node }));
    if result.schema.rest == Rest::None {
        Rc::make_mut(&mut result.schema).rest = Rest::Unknown;
    }
    result
}

pub fn select_by_type<'a>(
    cx: &mut CallContext<'a>,
    frame: &Frame<'a>,
    call: &BoundCall<'a>,
) -> Frame<'a> {
    let names_numbers = |cx: &CallContext<'a>, types: Option<Value<'a>>| {
        let mut found = false;
        let types = types.unwrap_or(Value::None);
        for value in
            cx.heap.items(&types).map_or_else(|| vec![types.clone()], |items| items.values.clone())
        {
            found |=
                matches!(value, Value::Str(name) | Value::Import(name) if name.ends_with("number"));
        }
        found
    };
    let keeps_numbers = names_numbers(cx, call.get(Role::Include))
        || (call.get(Role::Include).is_none()
            && call
                .get(Role::Exclude)
                .is_some_and(|types| get_column_names(cx, &types) == Some(vec!["object"])));
    let mut result =
        if keeps_numbers { keep_numeric(cx, frame) } else { forget_columns(cx, frame) };
    result.schema =
        if keeps_numbers { Rc::new(frame.schema.keep_numeric()) } else { Rc::default() };
    result
}

/// `apply`, `map` and `transform`, with a function or a mapping.
pub fn apply_function<'a>(
    cx: &mut CallContext<'a>,
    table: &Value<'a>,
    frame: &Rc<Frame<'a>>,
    call: &BoundCall<'a>,
) -> Value<'a> {
    let function = call.get(Role::Function).unwrap_or(Value::None);
    let across = call.goes_across();
    let by_column = !across && call.is_on(Role::ByColumn) && frame.form == Form::Frame;
    let result = match &function {
        Value::Str(name)
            if cx.catalog.table_method(name).is_some_and(|entry| entry.kind != Kind::Apply) =>
        {
            return call_table_method(cx, table, name, Args::default());
        }
        Value::Function(_)
        | Value::Method(_)
        | Value::Import(_)
        | Value::Settings(_)
        | Value::Instance(..)
        | Value::Estimator(_) => {
            let is_whole = by_column || (call.is_on(Role::Whole) && frame.is_one_column());
            let argument = cx.heap.table(Frame {
                granularity: if is_whole { frame.granularity } else { Granularity::Row },
                view_of: None,
                ..(**frame).clone()
            });
            let extra = call
                .args
                .keyword("args")
                .and_then(|extra| cx.heap.items(extra))
                .unwrap_or_default();
            let keywords = call
                .args
                .keywords
                .iter()
                .filter(|keyword| !["axis", "args", "func"].contains(&keyword.0))
                .cloned()
                .collect();
            cx.call(
                &function,
                Args {
                    keywords,
                    ..Args::of([argument].into_iter().chain(extra.values.iter().cloned()))
                },
            )
        }
        _ => function.clone(),
    };
    if by_column && matches!(result, Value::Fitted(_)) {
        return result;
    }
    // Each row is a setting, and the function tries it.
    if matches!(result, Value::Score(_)) && is_literal_table(cx, table) {
        return mark_candidates(cx, result);
    }
    // Where the function gives no column of its own, it may have read any.
    let mut frames = Vec::new();
    collect_tables(cx, &result, 2, &mut frames);
    frames.retain(|own| own.rows.summary || own.rows.symbol == frame.rows.symbol);
    if frames.iter().all(|own| own.rows.summary)
        || (frame.form == Form::Frame && !across && !by_column)
    {
        frames.insert(
            0,
            if frame.is_one_column() || !across {
                frame.clone()
            } else {
                Rc::new(forget_columns(cx, frame))
            },
        );
    }
    let fitted_value = collect_fitted(cx, [&result]);
    let Some(mut mixed) =
        combine_frames(cx, &frames, fitted_value.as_ref(), frame.symbol.with(cx.site.span))
    else {
        return result;
    };
    (mixed.granularity, mixed.rows) = (frame.granularity, frame.rows.clone());
    mixed.form = if across && mixed.form != Form::Frame {
        Form::Series(None)
    } else if across {
        Form::Frame
    } else {
        frame.form
    };
    cx.heap.table(mixed)
}
