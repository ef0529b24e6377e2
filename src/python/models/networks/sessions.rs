//! TensorFlow 1, where `Session.run` feeds rows to one graph, which is one network.

use crate::python::context::CallContext;
use crate::python::domain::call::Args;
use crate::python::domain::heap::Items;
use crate::python::domain::value::Value;
use crate::python::models::builtins::containers::contains_tables;
use crate::python::models::estimators::scores::create_score;
use crate::python::models::networks::outputs::get_output;
use crate::python::models::networks::training::{
    create_network, run_backward_pass, run_forward_pass,
};

/// Records that running the result trains the graph, as for `optimizer.minimize(loss)`.
pub fn create_training_operation<'a>(cx: &mut CallContext<'a>) -> Value<'a> {
    let symbol = cx.create_symbol();
    cx.networks.training_operations.insert(symbol);
    Value::Unknown(symbol)
}

/// `session.run(fetches, feed_dict)`, `operation.run(feed_dict)` or `tensor.eval(feed_dict)`.
pub fn run_session<'a>(
    cx: &mut CallContext<'a>,
    receiver: &Value<'a>,
    name: &str,
    args: &Args<'a>,
) -> Option<Value<'a>> {
    let is_initializer =
        |it: &Value<'a>| matches!(it, Value::Settings(call) if call.name.contains("variables"));
    if is_initializer(receiver) || args.values().any(is_initializer) {
        cx.networks.session_graph = None;
        return Some(Value::None);
    }
    matches!(receiver, Value::Unknown(_) | Value::Fitted(_)).then_some(())?;
    let is_feed = |value: &&Value<'a>| {
        cx.heap.items(value).is_some_and(|items| {
            items.keys.iter().any(
                |key| matches!(key, Value::Unknown(it) if cx.networks.placeholders.contains(it)),
            )
        })
    };
    let feed = args.keyword("feed_dict").or_else(|| args.positional.last().filter(is_feed))?;
    let fed = cx.heap.items(feed)?.values.clone();
    let mut fed: Vec<_> = fed
        .into_iter()
        .filter(|value| !value.is_constant() && get_output(cx, value).is_none())
        .collect();
    fed.sort_by_key(|value| !contains_tables(cx, value));
    let fetches = args.positional.first().filter(|first| name == "run" && !first.is_same(feed));
    let fetches = fetches.or(args.keyword("fetches")).unwrap_or(receiver);
    let listed = cx.heap.items(fetches);
    let fetched =
        listed.as_ref().map_or_else(|| vec![fetches.clone()], |items| items.values.clone());

    let network =
        cx.networks.session_graph.clone().unwrap_or_else(|| create_network(cx, "the graph"));
    cx.networks.optimized.extend(network.slot());
    cx.networks.session_graph = Some(network.clone());
    let output = run_forward_pass(cx, &network, &Args::of(fed.first().cloned()));
    if fetched.iter().any(|it| cx.networks.training_operations.contains(&cx.get_symbol(it))) {
        run_backward_pass(cx, &Args::of([output]));
        return Some(Value::Inert);
    }
    // A reduction over the rows of a placeholder is a loss or a metric.
    let get_result = |fetch: &Value<'a>| match fetch {
        Value::Fitted(_) if fed.len() > 1 => {
            create_score(cx, "metric", &Args::of([output.clone()]))
        }
        _ => output.clone(),
    };
    let mut values: Vec<_> = fetched.iter().map(get_result).collect();
    match listed {
        Some(items) if matches!(fetches, Value::Dict(_)) => {
            Some(cx.heap.dict(Items { values, ..(*items).clone() }))
        }
        Some(_) => Some(cx.heap.tuple(values)),
        None => values.pop(),
    }
}
