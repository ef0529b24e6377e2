//! The user's own estimator classes.

use crate::catalog::Kind;
use crate::graph::Op;
use crate::python::context::CallContext;
use crate::python::context::interfaces::MethodBody;
use crate::python::domain::call::{Args, BoundCall};
use crate::python::domain::class::BASE;
use crate::python::domain::value::Value;
use crate::python::models::estimators::methods::{
    build_estimator, call_estimator_method, convert_to_estimator,
};
use crate::python::models::estimators::scores::create_score;
use crate::python::models::unknown_calls::call_unknown;

/// The library's part of an instance of a class that inherits from `base`.
pub fn create_library_base<'a>(
    cx: &mut CallContext<'a>,
    base: &Value<'a>,
    name: &'a str,
    args: &Args<'a>,
) -> Option<Value<'a>> {
    let Value::Import(path) = base else { return None };
    let entry = cx.catalog.call(path).filter(|entry| {
        matches!(entry.kind, Kind::Model | Kind::Transform | Kind::Resample | Kind::Trainer)
    })?;
    Some(build_estimator(cx, BoundCall { name, entry, args: args.clone() }))
}

/// An estimator itself, or the one inside an instance.
pub fn get_library_part<'a>(cx: &CallContext<'a>, value: &Value<'a>) -> Option<Value<'a>> {
    match value {
        Value::Estimator(_) => Some(value.clone()),
        Value::Instance(scope, _) => cx.heap.own(*scope, BASE).cloned(),
        _ => None,
    }
}

/// A method that the user's class doesn't define.
pub fn call_inherited_method<'a>(
    cx: &mut CallContext<'a>,
    instance: &Value<'a>,
    name: &'a str,
    args: Args<'a>,
) -> Value<'a> {
    let Value::Instance(_, class) = instance else { return cx.create_unknown() };
    let defines = |name| cx.heap.find_class_attribute(class, name).is_some();
    let (transforms, predicts, resamples) =
        (defines("transform"), defines("predict"), defines("_fit_resample"));
    let first = Args::of(args.positional.first().cloned());
    match name {
        "fit_transform" if transforms => {
            cx.call_method(instance.clone(), "fit", args);
            cx.call_method(instance.clone(), "transform", first)
        }
        "fit_resample" if resamples => cx.call_method(instance.clone(), "_fit_resample", args),
        "score" if predicts => {
            let predictions = cx.call_method(instance.clone(), "predict", first);
            create_score(cx, name, &Args::of([predictions]))
        }
        _ => match get_library_part(cx, instance)
            .map(|base| (cx.call_method(base.clone(), name, args.clone()), base))
        {
            Some((result, base)) if !result.is_same(&base) => result,
            Some(_) => instance.clone(),
            None if name == "fit" || name == "set_params" => instance.clone(),
            None => call_unknown(cx, instance, args),
        },
    }
}

/// Calls a method of the user's class. A class that learns by arithmetic of its own is a model
/// all the same, if it has `fit` and `predict`.
pub fn call_by_protocol<'a>(
    cx: &mut CallContext<'a>,
    instance: &Value<'a>,
    name: &'a str,
    args: Args<'a>,
    own: MethodBody<'_, 'a>,
) -> Value<'a> {
    let Value::Instance(scope, class) = instance else { return own(cx, args) };
    if !matches!(name, "fit" | "predict" | "predict_proba")
        || cx.heap.find_class_attribute(class, "predict").is_none()
        || args.positional.is_empty()
    {
        return own(cx, args);
    }
    let before = cx.builder.nodes().len();
    let result = own(cx, args.clone());
    let is_work = |op: &Op| matches!(op, Op::Train(_) | Op::Predict { .. });
    if cx.builder.nodes().skip(before).any(|(_, node)| is_work(&node.op)) {
        return result;
    }
    let base = get_library_part(cx, instance).unwrap_or_else(|| {
        let unknown = cx.create_unknown();
        convert_to_estimator(cx, &unknown)
    });
    cx.heap.bind(*scope, BASE, base.clone());
    let by_protocol = call_estimator_method(cx, &base, name, args);
    if name == "fit" { result } else { by_protocol }
}
