//! Early stopping of boosters: whether it is enabled, and which validation sets decide it.

use std::rc::Rc;

use crate::catalog::{Kind, Role, names};
use crate::python::context::CallContext;
use crate::python::domain::call::BoundCall;
use crate::python::domain::frame::Frame;
use crate::python::domain::value::Value;
use crate::python::models::builtins::containers::contains_rows;
use crate::python::models::networks::datasets::get_validation_examples;
use crate::python::models::tables::concat::concat_frames;
use crate::python::models::taint::visit_values;

/// Whether the argument for `role` is enabled. If no call passes it, the dict of parameters is
/// searched for `keys`. `None` if it is set nowhere.
fn get_setting<'a>(
    cx: &CallContext<'a>,
    calls: [&BoundCall<'a>; 2],
    role: Role,
    keys: &[&'a str],
) -> Option<bool> {
    let passed = calls.iter().filter_map(|call| call.passed(role).cloned());
    let parameters = calls.iter().filter_map(|call| cx.heap.items(&call.get(Role::Params)?));
    let listed = parameters
        .filter_map(|items| keys.iter().find_map(|key| items.lookup(&Value::Str(key)).cloned()));
    let value = passed.chain(listed).find(|value| !matches!(value, Value::None))?;
    Some(value.constant_truth() != Some(false) && value.int().is_none_or(|rounds| rounds > 0))
}

/// Whether the arguments of a fit and of its constructor make it keep the best iteration.
pub fn keeps_best_iteration<'a>(cx: &CallContext<'a>, calls: [&BoundCall<'a>; 2]) -> bool {
    get_setting(cx, calls, Role::Patience, names::EARLY_STOPPING_PARAMETERS) == Some(true)
        || get_setting(cx, calls, Role::KeepBest, &["use_best_model"])
            .unwrap_or_else(|| calls.iter().any(|call| call.entry.is_on(Role::KeepBest)))
}

/// The name of the validation set that a callback monitors, as XGBoost's `data_name` gives it.
fn get_monitored_name<'a>(cx: &CallContext<'a>, calls: [&BoundCall<'a>; 2]) -> Option<&'a str> {
    let mut name = None;
    for value in calls.iter().flat_map(|call| call.args.values()) {
        visit_values(cx, value, 0, &mut |value| {
            if let Value::Settings(callback) = value
                && callback.entry.kind == Kind::Stopper
            {
                name = name.or(callback.text(Role::Subset));
            }
        });
    }
    name
}

/// The validation rows that can decide when training stops. That is the last set, unless a callback
/// names another or the library monitors them all. The `training` rows never count.
pub fn get_validation_rows<'a>(
    cx: &mut CallContext<'a>,
    calls: [&BoundCall<'a>; 2],
    training: &Frame<'a>,
) -> Option<Rc<Frame<'a>>> {
    let argument = calls.iter().find_map(|call| call.get(Role::Watch))?;
    let is_set = |value: &Value<'a>| matches!(value, Value::Dataset(_) | Value::List(_));
    let items = cx
        .heap
        .items(&argument)
        .filter(|items| !contains_rows(cx, &argument) && items.values.iter().all(is_set));
    let named = items.as_ref().zip(get_monitored_name(cx, calls)).and_then(|(items, name)| {
        let has_name = |set: &&Value<'a>| {
            cx.heap.items(set).is_some_and(|it| it.values.iter().any(|it| it.text() == Some(name)))
        };
        let index = name.strip_prefix("validation_").and_then(|it| it.parse::<usize>().ok());
        items.values.iter().find(has_name).or_else(|| items.values.get(index?)).cloned()
    });
    let sets = match (named, items) {
        (Some(named), _) => vec![named],
        (_, Some(items)) if calls.iter().any(|call| call.is_on(Role::MonitorsAll)) => {
            items.values.clone()
        }
        _ => vec![argument],
    };
    let mut frames: Vec<_> = sets
        .into_iter()
        .filter_map(|set| Some(get_validation_examples(cx, set)?.data))
        .filter(|frame| frame.rows.symbol != training.rows.symbol)
        .collect();
    frames.dedup_by_key(|frame| frame.rows.symbol);
    if frames.len() > 1 { concat_frames(cx, &frames).map(Rc::new) } else { frames.pop() }
}
