//! Estimators that are made of others: pipelines and unions.

use std::rc::Rc;

use crate::catalog::{Kind, Role};
use crate::python::context::CallContext;
use crate::python::domain::call::{Args, BoundCall};
use crate::python::domain::estimator::{Estimator, Fitted};
use crate::python::domain::frame::Frame;
use crate::python::domain::value::{Value, extend_unique};
use crate::python::models::builtins::containers::get_container_item;
use crate::python::models::builtins::strings::concat_strings;
use crate::python::models::estimators::fitting::convert_to_arguments;
use crate::python::models::estimators::methods::{convert_to_estimator, get_estimator_attribute};
use crate::python::models::estimators::subclasses::get_library_part;
use crate::python::models::tables::columns::select_columns;

pub fn get_stage_name<'a>(cx: &CallContext<'a>, part: &Value<'a>) -> Value<'a> {
    let named = cx
        .heap
        .items(part)
        .and_then(|items| items.values.first().filter(|name| name.text().is_some()).cloned());
    named
        .or_else(|| Some(concat_strings(cx, &[&cx.heap.estimator(part)?.call.name.to_lowercase()])))
        .unwrap_or(Value::None)
}

/// The estimator in `("name", estimator, columns)`, or the stage itself.
pub fn get_stage_estimator<'a>(cx: &CallContext<'a>, part: &Value<'a>) -> Value<'a> {
    let Some(items) = cx.heap.items(part) else { return part.clone() };
    let inner = items.values.iter().find(|value| {
        matches!(
            value,
            Value::Estimator(_)
                | Value::Instance(..)
                | Value::Union(_)
                | Value::Unknown(_)
                | Value::Fitted(_)
                | Value::Str("passthrough" | "drop")
        )
    });
    inner.cloned().unwrap_or(Value::Str("passthrough"))
}

/// `pipeline[key]`.
pub fn get_stage<'a>(cx: &mut CallContext<'a>, pipeline: &Value<'a>, key: &Value<'a>) -> Value<'a> {
    let Some(estimator) = cx.heap.estimator(pipeline) else { return cx.create_unknown() };
    if estimator.kind() != Kind::Pipeline {
        // What `cv` and `train` functions give is a record of scores.
        return get_estimator_attribute(cx, pipeline, "history");
    }
    let parts = cx.heap.tuple(estimator.parts.iter().cloned());
    let part = match key {
        Value::Slice(_) => {
            let parts = get_container_item(cx, &parts, key);
            let parts = cx.heap.items(&parts).unwrap_or_default().values.clone();
            return cx.heap.new_estimator(Estimator { parts, ..(*estimator).clone() });
        }
        Value::Str(_) => {
            estimator.parts.iter().find(|part| get_stage_name(cx, part).is_same(key)).cloned()
        }
        _ => Some(get_container_item(cx, &parts, key)),
    };
    part.map(|part| get_stage_estimator(cx, &part)).unwrap_or_else(|| cx.create_unknown())
}

pub fn call_stage<'a>(
    cx: &mut CallContext<'a>,
    stage: &Value<'a>,
    name: &'a str,
    args: Args<'a>,
) -> Value<'a> {
    if stage.is_constant() {
        return args.positional.first().cloned().unwrap_or(Value::None);
    }
    let stage = convert_to_estimator(cx, stage);
    cx.call_method(stage, name, args)
}

fn is_resampler<'a>(cx: &mut CallContext<'a>, stage: &Value<'a>) -> bool {
    cx.heap.estimator(stage).is_some_and(|stage| stage.kind() == Kind::Resample)
}

pub fn fit_stages<'a>(
    cx: &mut CallContext<'a>,
    pipeline: &Estimator<'a>,
    fitted: &mut Fitted<'a>,
    call: &BoundCall<'a>,
) {
    let mut args = convert_to_arguments(cx, &fitted.examples);
    for (index, part) in pipeline.parts.iter().enumerate() {
        let stage = get_stage_estimator(cx, part);
        if is_resampler(cx, &stage) {
            let resampled = cx.call_method(stage, "fit_resample", args.clone());
            args = Args::of(cx.heap.items(&resampled).unwrap_or_default().values.iter().cloned());
        } else if index + 1 < pipeline.parts.len() {
            let transformed = call_stage(cx, &stage, "fit_transform", args.clone());
            args.positional.iter_mut().take(1).for_each(|data| *data = transformed.clone());
        } else {
            let stage = if stage.is_constant() { stage } else { convert_to_estimator(cx, &stage) };
            if let Some(slot) = get_library_part(cx, &stage).and_then(|last| last.slot()) {
                cx.heap.change_estimator(slot, |last| {
                    extend_unique(&mut last.selections, &pipeline.selections)
                });
            }
            // `model__eval_set=...` is for the stage of that name.
            let own = call
                .args
                .keywords
                .iter()
                .filter_map(|(name, value)| Some((name.split_once("__")?.1, value.clone())));
            call_stage(cx, &stage, "fit", Args { keywords: own.collect(), ..args.clone() });
        }
    }
}

/// Each transform of a union, with the columns that it is given.
pub fn list_union_branches<'a>(
    cx: &mut CallContext<'a>,
    union: &Estimator<'a>,
    data: &Rc<Frame<'a>>,
) -> Vec<(Value<'a>, Rc<Frame<'a>>)> {
    let stages = union.parts.iter().map(|part| {
        (
            get_stage_estimator(cx, part),
            cx.heap.items(part).and_then(|items| items.values.last().cloned()),
        )
    });
    let stages: Vec<_> = stages.filter(|stage| stage.0.text() != Some("drop")).collect();
    let by_column = union.call.is_on(Role::ByColumn);
    let branches = stages.into_iter().map(|(stage, columns)| match columns.filter(|_| by_column) {
        Some(columns) => (stage, Rc::new(select_columns(cx, data, &columns))),
        None => (stage, data.clone()),
    });
    branches.collect()
}

/// Sends rows through a pipeline's transforms, and calls `method` of its last stage.
pub fn apply_stages<'a>(
    cx: &mut CallContext<'a>,
    pipeline: &Estimator<'a>,
    data: &Value<'a>,
    method: &'a str,
) -> Value<'a> {
    let mut data = data.clone();
    for (index, part) in pipeline.parts.iter().enumerate() {
        let stage = get_stage_estimator(cx, part);
        if !is_resampler(cx, &stage) {
            data = call_stage(
                cx,
                &stage,
                if index + 1 == pipeline.parts.len() { method } else { "transform" },
                Args::of([data]),
            );
        }
    }
    data
}
