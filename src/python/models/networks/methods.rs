//! The methods of networks, and those that show an unknown object to be one.

use crate::catalog::names;
use crate::catalog::{Kind, Owner, Role};
use crate::python::context::CallContext;
use crate::python::context::interfaces::MethodBody;
use crate::python::context::refinements::Origin;
use crate::python::domain::call::{Args, Subscript};
use crate::python::domain::class::BASE;
use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::Value;
use crate::python::models::arguments::has_union;
use crate::python::models::builtins::containers::contains_tables;
use crate::python::models::estimators::scores::create_score;
use crate::python::models::estimators::subclasses::{call_by_protocol, get_library_part};
use crate::python::models::networks::outputs::call_output_method;
use crate::python::models::networks::readers::call_rows_method;
use crate::python::models::networks::sessions::run_session;
use crate::python::models::networks::trainers::{call_unknown_trainer, fit_network};
use crate::python::models::networks::training::{
    create_network, get_network, has_weights, run_backward_pass, run_forward_pass,
};

/// The network that `value` is being used as. An unknown call on a network, such as a wrapper for
/// distributed training, stands for that network.
pub fn convert_to_network<'a>(cx: &mut CallContext<'a>, value: &Value<'a>) -> Value<'a> {
    let value = cx.resolve(value.clone());
    if let Some(part) = get_library_part(cx, &value) {
        return part;
    }
    let symbol = cx.get_symbol(&value);
    let network = match &value {
        Value::Union(_) => {
            return cx.fork_present(value, &mut |cx, it| convert_to_network(cx, &it));
        }
        Value::Instance(_, class) => create_network(cx, class.name),
        _ => get_wrapped_network(cx, &value).unwrap_or_else(|| create_network(cx, "the network")),
    };
    match value {
        Value::Instance(scope, _) => cx.heap.bind(scope, BASE, network.clone()),
        _ => drop(cx.unknowns.refinements.insert(symbol, network.clone())),
    }
    network
}

/// Records that `result` came from an unknown call that was given a network and no rows.
pub fn record_wrapped_network<'a>(cx: &mut CallContext<'a>, result: &Value<'a>, args: &Args<'a>) {
    if matches!(result, Value::Unknown(_) | Value::Fitted(_))
        && let Some(network) = args.values().find_map(|value| get_network(cx, value))
    {
        cx.unknowns.refinements.insert(cx.get_symbol(result).with("wrapped"), network);
    }
}

pub fn get_wrapped_network<'a>(cx: &CallContext<'a>, value: &Value<'a>) -> Option<Value<'a>> {
    cx.unknowns.refinements.get(&cx.get_symbol(value).with("wrapped")).cloned()
}

/// Whether a call of the method `name` shows that its `receiver` is a network.
fn reveals_network<'a>(
    cx: &CallContext<'a>,
    receiver: &Value<'a>,
    name: &str,
    args: &Args<'a>,
) -> bool {
    match receiver {
        Value::Instance(..) => {
            cx.heap.get_library_base(receiver).is_none() && cx.heap.has_method(receiver, "forward")
        }
        Value::Unknown(_) | Value::Fitted(_) => {
            names::NETWORK_METHODS.contains(&name) && args.values().next().is_none()
        }
        _ => false,
    }
}

/// A library method of a network, of its output or of a dataset.
pub fn call_network_method<'a>(
    cx: &mut CallContext<'a>,
    receiver: &Value<'a>,
    name: &'a str,
    args: &Args<'a>,
) -> Option<Value<'a>> {
    match receiver {
        // An unknown constructor that is given a table or a string propagates it.
        Value::Table(_) | Value::Text(_) if name == "parameters" => {
            let network = get_wrapped_network(cx, receiver)
                .unwrap_or_else(|| create_network(cx, "the network"));
            cx.unknowns
                .refinements
                .insert(cx.get_symbol(receiver).with("wrapped"), network.clone());
            return Some(cx.call_method(network, name, args.clone()));
        }
        Value::Table(_) => {
            return call_output_method(cx, receiver, name, args)
                .or_else(|| call_rows_method(cx, receiver, name, args));
        }
        Value::Positions(_) if name == "nonzero" => return Some(receiver.clone()),
        Value::Dataset(_) => return call_rows_method(cx, receiver, name, args),
        _ if matches!(name, "run" | "eval")
            && let Some(result) = run_session(cx, receiver, name, args) =>
        {
            return Some(result);
        }
        _ if reveals_network(cx, receiver, name, args) => {
            let network = convert_to_network(cx, receiver);
            // A model from elsewhere that is switched to inference has been trained there.
            if name == "eval"
                && matches!(receiver, Value::Unknown(it) if !cx.unknowns.is(*it, Origin::Parameter))
            {
                cx.networks.loaded.extend(network.slot());
            }
            return Some(cx.call_method(receiver.clone(), name, args.clone()));
        }
        Value::Unknown(_) => return call_unknown_trainer(cx, receiver, name, args),
        Value::Estimator(_) if !has_union(args) => {}
        _ => return None,
    }
    let slot = get_network(cx, receiver)?.slot()?;
    let has_rows = args.values().any(|value| contains_tables(cx, value));
    let entry = cx.catalog.member(Owner::Model, name);
    match entry.map(|entry| entry.kind) {
        _ if name.ends_with("parameters") && entry.is_none() => {
            cx.networks.optimized.insert(slot);
            Some(Value::Unknown(Symbol::of((slot, name))))
        }
        None if names::CHAINED_NETWORK_METHODS.contains(&name) => Some(receiver.clone()),
        // Flax creates parameters from a sample, and is given them in each forward pass.
        None if name == "init" => Some(cx.create_unknown()),
        Some(Kind::Load) if name == "apply" && args.positional.len() > 1 => {
            cx.networks.optimized.insert(slot);
            Some(run_forward_pass(cx, receiver, &Args::of(args.positional[1..].iter().cloned())))
        }
        Some(Kind::Load) if entry.is_some_and(|entry| entry.is_on(Role::FromFile)) => {
            cx.networks.loaded.insert(slot);
            None
        }
        None if names::BACKWARD_METHODS.contains(&name) => Some(run_backward_pass(cx, args)),
        None if name == "test" && has_rows => Some(evaluate_embeddings(cx, args)),
        Some(Kind::Fit) => Some(fit_network(cx, receiver, name, args.clone())),
        None | Some(Kind::Transform)
            if has_rows && has_weights(cx, receiver) && !name.contains("predict") =>
        {
            Some(run_forward_pass(cx, receiver, args))
        }
        _ => None,
    }
}

/// PyTorch Geometric's `test` scores embeddings. Given two labelled sets, it fits a classifier on
/// the first and scores it on the second.
fn evaluate_embeddings<'a>(cx: &mut CallContext<'a>, args: &Args<'a>) -> Value<'a> {
    let [train, train_labels, test, _] = &args.positional[..] else {
        return create_score(cx, "test", args);
    };
    let classifier = create_network(cx, "the classifier");
    cx.call_method(classifier.clone(), "fit", Args::of([train.clone(), train_labels.clone()]));
    cx.call_method(classifier, "evaluate", Args::of([test.clone()]))
}

/// Calls a method of the user's class. `forward` is one pass, and the layers that any other method
/// of a network calls belong to that network.
pub fn call_user_network_method<'a>(
    cx: &mut CallContext<'a>,
    instance: &Value<'a>,
    name: &'a str,
    args: Args<'a>,
    body: MethodBody<'_, 'a>,
) -> Value<'a> {
    let Some(network) = get_network(cx, instance).filter(|_| name != "__init__") else {
        return call_by_protocol(cx, instance, name, args, body);
    };
    if name == "forward" && args.values().any(|value| contains_tables(cx, value)) {
        return cx.call_method(network, "__call__", args);
    }
    let outer = cx.networks.owner.clone();
    cx.networks.owner.get_or_insert(network);
    let result = call_by_protocol(cx, instance, name, args, body);
    cx.networks.owner = outer;
    result
}

/// `models[fold]` of a list that a loop has filled is another network in each iteration.
pub fn get_listed_network<'a>(
    cx: &mut CallContext<'a>,
    list: &Value<'a>,
    subscript: &Subscript<'a>,
) -> Option<Value<'a>> {
    let items = cx
        .heap
        .items(list)
        .filter(|it| it.open && cx.get_symbol(&subscript.key).is_loop_variant())?;
    let [item] = &items.values[..] else { return None };
    let (slot, loops_begun) = (get_network(cx, item)?.slot()?, cx.loops_begun);
    cx.heap.change_estimator(slot, |network| network.fresh_since = loops_begun);
    Some(item.clone())
}

/// The attribute of a network's wrapper that holds the network itself.
pub fn get_network_attribute<'a>(
    cx: &CallContext<'a>,
    owner: &Value<'a>,
    name: &str,
) -> Option<Value<'a>> {
    (name == "module" && get_network(cx, owner).is_some()).then(|| owner.clone())
}
