//! Lightning's and Hugging Face's trainers, which train a model that they are given.

use crate::catalog::{Kind, Owner, Role};
use crate::graph::{GapKind, GapScope};
use crate::python::builder::shorten_name;
use crate::python::context::CallContext;
use crate::python::domain::call::{Args, BoundCall};
use crate::python::domain::estimator::Estimator;
use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::Value;
use crate::python::models::builtins::containers::contains_tables;
use crate::python::models::estimators::methods::{build_estimator, call_estimator_method};
use crate::python::models::networks::datasets::get_validation_examples;
use crate::python::models::networks::methods::convert_to_network;
use crate::python::models::networks::training::{get_network, train_on_earlier_folds};
use crate::python::models::tables::construction::convert_to_table;

fn is_data_module<'a>(cx: &CallContext<'a>, value: &Value<'a>) -> bool {
    ["train_dataloader", "val_dataloader", "test_dataloader"]
        .iter()
        .any(|name| cx.heap.has_method(value, name))
}

/// A method of an unknown object that is called as only a trainer's is: with a network or a data
/// module, or with the keywords for them.
pub fn call_unknown_trainer<'a>(
    cx: &mut CallContext<'a>,
    receiver: &Value<'a>,
    name: &'a str,
    args: &Args<'a>,
) -> Option<Value<'a>> {
    let call =
        BoundCall { name, entry: cx.catalog.member(Owner::Trainer, name)?, args: args.clone() };
    call.text(Role::Loader)?;
    let is_trainer =
        args.keywords.iter().any(|it| it.0 == "datamodule" || it.0.ends_with("dataloaders"))
            || args.values().any(|value| is_data_module(cx, value))
            || (name == "fit"
                && call.get(Role::Model).is_some_and(|model| get_network(cx, &model).is_some()));
    let entry = cx.catalog.call("lightning.Trainer").filter(|_| is_trainer)?;
    let trainer = build_estimator(cx, BoundCall { name: "Trainer", entry, args: Args::default() });
    cx.unknowns.refinements.insert(cx.get_symbol(receiver), trainer.clone());
    Some(cx.call_method(trainer, name, call.args))
}

/// The loader that the method `name` of a data module gives, if the module defines it.
fn get_loader<'a>(
    cx: &mut CallContext<'a>,
    module: &Value<'a>,
    name: &'a str,
) -> Option<Value<'a>> {
    cx.heap.has_method(module, name).then(|| cx.call_method(module.clone(), name, Args::default()))
}

/// A data module whose code was not analysed gives loaders of unknown rows.
fn get_unknown_loader<'a>(cx: &mut CallContext<'a>, module: Symbol, name: &str) -> Value<'a> {
    let message = format!("the data module of `{}` is unknown", shorten_name(cx.site.name));
    let help = "construct the data module in code, or name its class in the configuration";
    let gap = cx.record_gap(GapKind::UnknownCallee, GapScope::Nodes, message, help);
    convert_to_table(cx, &Value::Unknown(module.with(name).with_gap(gap)))
}

pub fn call_trainer_method<'a>(
    cx: &mut CallContext<'a>,
    trainer: &Estimator<'a>,
    call: &BoundCall<'a>,
) -> Value<'a> {
    let given = |role| call.get(role).or_else(|| trainer.call.get(role));
    let is_fit = call.entry.kind == Kind::Fit;
    let checkpoint = cx.networks.checkpoint.clone();
    let checkpoint = checkpoint.filter(|_| {
        !is_fit && (call.get(Role::Checkpoint).is_some() || given(Role::Model).is_none())
    });
    // Hugging Face's `predict` takes the rows where Lightning's takes the model.
    let (own, mut data) = match (call.get(Role::Model), call.get(Role::Data)) {
        (Some(first), None)
            if contains_tables(cx, &first) || cx.heap.has_method(&first, "__getitem__") =>
        {
            (None, Some(first))
        }
        both => both,
    };
    let own = own.or_else(|| trainer.call.get(Role::Model));
    let model = checkpoint.or(own.clone()).or_else(|| cx.networks.last());
    // A trainer may build its model itself.
    let model = model.unwrap_or(Value::Unknown(Symbol::of(trainer.fresh_since).with("trainer")));
    let model = convert_to_network(cx, &model);
    let mut watch = given(Role::Watch);
    if let Some(loader) = call.text(Role::Loader) {
        let last = cx.networks.data_module.clone().filter(|_| !is_fit);
        let implied = [own, last].into_iter().flatten().find(|it| cx.heap.has_method(it, loader));
        match call.get(Role::Module).or(data.clone()).or(implied) {
            Some(module) if is_data_module(cx, &module) => {
                if is_fit {
                    get_loader(cx, &module, "prepare_data");
                }
                if cx.heap.has_method(&module, "setup") {
                    cx.call_method(module.clone(), "setup", Args::of([Value::Str(call.name)]));
                }
                data = get_loader(cx, &module, loader);
                watch = is_fit.then(|| get_loader(cx, &module, "val_dataloader")).flatten();
                watch = watch.filter(|loader| contains_tables(cx, loader));
                cx.networks.data_module = Some(module);
            }
            Some(module) if data.is_none() => {
                let module = cx.get_symbol(&module);
                data = Some(get_unknown_loader(cx, module, loader));
                watch = is_fit.then(|| get_unknown_loader(cx, module, "val_dataloader"));
            }
            _ => {}
        }
    }
    if !is_fit {
        let method = if call.entry.kind == Kind::Metric { "evaluate" } else { "predict" };
        return match data.or(watch) {
            Some(data) => call_estimator_method(cx, &model, method, Args::of([data])),
            None => cx.create_unknown(),
        };
    }
    let settings = trainer.call.args.values();
    let callbacks = cx
        .heap
        .tuple(settings.filter(|it| matches!(it, Value::List(_) | Value::Settings(_))).cloned());
    let keywords =
        watch.map(|watch| ("watch", watch)).into_iter().chain([("callbacks", callbacks)]).collect();
    let data = data.or_else(|| trainer.call.get(Role::Data));
    fit_network(cx, &model, "fit", Args { keywords, ..Args::of(data) })
}

/// `network.fit(...)`. Validation on the training rows is a score on those rows.
pub fn fit_network<'a>(
    cx: &mut CallContext<'a>,
    network: &Value<'a>,
    name: &'a str,
    args: Args<'a>,
) -> Value<'a> {
    train_on_earlier_folds(cx, network, &args);
    let entry = cx.catalog.member(Owner::Model, name);
    let watch =
        entry.and_then(|entry| BoundCall { name, entry, args: args.clone() }.get(Role::Watch));
    let result = call_estimator_method(cx, network, name, args);
    let fitted = cx.heap.estimator(network).and_then(|estimator| estimator.fitted.clone());
    // Other validation rows have given the model a monitor or a selection.
    if let Some(fitted) = fitted.filter(|it| it.scores.is_empty() && it.selection.is_none())
        && let Some(watched) = watch.and_then(|sets| get_validation_examples(cx, sets))
    {
        let own = &watched.data.rows;
        // Slices of a list of unknown items cannot be told apart.
        let is_anonymous = own
            .sources
            .iter()
            .any(|&it| cx.builder.source(it).is_some_and(|it| it.path.starts_with('<')));
        let is_listed = own.of_one_item || (is_anonymous && cx.networks.data_module.is_none());
        if own.symbol == fitted.examples.data.rows.symbol && !is_listed {
            let rows = cx.heap.table(watched.data);
            call_estimator_method(cx, network, "evaluate", Args::of([rows]));
        }
    }
    result
}
