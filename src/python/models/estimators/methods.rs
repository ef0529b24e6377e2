//! Building estimators, and what their methods and attributes mean.

use std::rc::Rc;

use crate::catalog::{Entry, Gives, Kind, Owner, Role};
use crate::graph::{Learns, Op};
use crate::python::context::CallContext;
use crate::python::domain::amounts::create_unknown_amount;
use crate::python::domain::call::{Args, BoundCall};
use crate::python::domain::estimator::Estimator;
use crate::python::domain::frame::Frame;
use crate::python::domain::heap::{Cell, Items, Slot};
use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::{Scores, Value, extend_unique};
use crate::python::models::builtins::containers::contains_tables;
use crate::python::models::builtins::iteration::iterate_value;
use crate::python::models::estimators::fitting::{apply_transform, fit_estimator, get_fitted_node};
use crate::python::models::estimators::members::{call_stub_method, find_member};
use crate::python::models::estimators::pipelines::{get_stage_estimator, get_stage_name};
use crate::python::models::estimators::scores::create_score;
use crate::python::models::estimators::selection::create_selected_value;
use crate::python::models::estimators::subclasses::get_library_part;
use crate::python::models::estimators::training::predict_rows;
use crate::python::models::networks::datasets::{create_dataset, create_examples};
use crate::python::models::networks::trainers::call_trainer_method;
use crate::python::models::networks::training::run_forward_pass;
use crate::python::models::system::files::{load_object, read_data, write_value};
use crate::python::models::tables::construction::convert_to_frame;
use crate::python::models::tables::elementwise::forget_value_columns;
use crate::python::models::tables::statistics::wrap_fitted_node;
use crate::python::models::tables::transforms::emit_fit;
use crate::python::models::taint::{collect_fitted, copy_value, derive_value, visit_values};

pub fn build_estimator<'a>(cx: &mut CallContext<'a>, call: BoundCall<'a>) -> Value<'a> {
    let parts = match call.entry.kind {
        Kind::Pipeline | Kind::Union if call.is_on(Role::Together) => call.args.positional.to_vec(),
        Kind::Pipeline | Kind::Union => call
            .get(Role::Steps)
            .map(|steps| iterate_value(cx, &steps).values.clone())
            .unwrap_or_default(),
        _ => {
            let mut inner = Vec::new();
            call.args.values().for_each(|value| {
                visit_values(cx, value, 0, &mut |value| {
                    inner.extend(matches!(value, Value::Estimator(_)).then(|| value.clone()))
                })
            });
            inner
        }
    };
    let args = call.args.clone();
    let estimator = Estimator {
        call: Rc::new(call),
        parts,
        selections: Default::default(),
        fitted: None,
        fresh_since: cx.loops_begun,
    };
    let estimator = cx.heap.new_estimator(estimator);
    configure_estimator(cx, &estimator, &args);
    estimator
}

/// Takes in the choices behind an estimator's settings. A statistic there is only a size.
pub fn configure_estimator<'a>(cx: &mut CallContext<'a>, estimator: &Value<'a>, args: &Args<'a>) {
    let mut selections = collect_fitted(cx, args.values())
        .map(|fitted_value| fitted_value.decisions)
        .unwrap_or_default();
    for inner in cx
        .heap
        .estimator(estimator)
        .iter()
        .flat_map(|own| &own.parts)
        .filter_map(|part| cx.heap.estimator(part))
    {
        extend_unique(&mut selections, &inner.selections);
    }
    if let Some(slot) = estimator.slot().filter(|_| !selections.is_empty()) {
        cx.heap.change_estimator(slot, |estimator| {
            extend_unique(&mut estimator.selections, &selections)
        });
    }
}

/// A value that is being fitted. If the catalog doesn't know it, it follows the protocol.
pub fn convert_to_estimator<'a>(cx: &mut CallContext<'a>, value: &Value<'a>) -> Value<'a> {
    let value = cx.resolve(value.clone());
    let Some(entry) = cx
        .catalog
        .member(Owner::Model, "<unknown>")
        .filter(|_| !matches!(value, Value::Estimator(_) | Value::Instance(..) | Value::Union(_)))
    else {
        return value;
    };
    let name =
        cx.site.name.rsplit_once('.').map_or("the estimator", |(receiver, _)| {
            receiver.split('(').next().unwrap_or(receiver)
        });
    let estimator = build_estimator(cx, BoundCall { name, entry, args: Args::of([value.clone()]) });
    cx.unknowns.refinements.insert(cx.get_symbol(&value), estimator.clone());
    estimator
}

/// A copy that has learnt nothing, as `clone` makes and as cross-validation uses.
pub fn clone_unfitted<'a>(cx: &mut CallContext<'a>, value: &Value<'a>) -> Value<'a> {
    let copy = copy_value(cx, value);
    let mut pending = vec![copy.clone()];
    for _ in 0..64 {
        let Some(part) = pending.pop() else { break };
        match (&part, cx.heap.items(&part)) {
            (Value::Estimator(slot), _)
                if cx.heap.estimator(&part).is_some_and(|own| !own.call.is_on(Role::Frozen)) =>
            {
                cx.heap.change_estimator(*slot, |estimator| {
                    estimator.fitted = None;
                    pending.extend(estimator.parts.iter().cloned());
                })
            }
            (Value::List(slot), Some(items)) => {
                let values: Vec<_> =
                    items.values.iter().map(|value| copy_value(cx, value)).collect();
                pending.extend(values.iter().cloned());
                cx.heap.change_items(*slot, |items| items.values = values);
            }
            _ => {}
        }
    }
    copy
}

pub fn call_estimator_method<'a>(
    cx: &mut CallContext<'a>,
    receiver: &Value<'a>,
    name: &'a str,
    args: Args<'a>,
) -> Value<'a> {
    let (Some(slot), Some(estimator)) = (receiver.slot(), cx.heap.estimator(receiver)) else {
        return cx.create_unknown();
    };
    let owner = if estimator.kind() == Kind::Trainer { Owner::Trainer } else { Owner::Model };
    // Spark's `setInputCol("a")` is the keyword `inputCol`.
    if let (Some(setting), [value]) = (
        name.strip_prefix("set").filter(|rest| rest.starts_with(char::is_uppercase)),
        &args.positional[..],
    ) {
        let keyword = cx.intern(
            &setting
                .char_indices()
                .map(|(at, c)| if at == 0 { c.to_ascii_lowercase() } else { c })
                .collect::<String>(),
        );
        record_settings(
            cx,
            slot,
            &Args { keywords: vec![(keyword, value.clone())], ..Args::default() },
        );
        return receiver.clone();
    }
    let predicts =
        || name.contains("predict") && args.values().any(|value| contains_tables(cx, value));
    let Some(entry) = find_member(cx, &estimator, owner, name)
        .or_else(|| find_member(cx, &estimator, owner, "predict").filter(|_| predicts()))
    else {
        let result = derive_value(cx, cx.get_symbol(receiver).with(name), &args);
        return forget_value_columns(cx, result);
    };
    let call = BoundCall { name, entry, args };
    if entry.kind == Kind::Stub {
        return call_stub_method(cx, receiver.clone(), call);
    }
    if estimator.kind() == Kind::Trainer {
        return call_trainer_method(cx, &estimator, &call);
    }
    if let Some(entry) =
        cx.catalog.member(Owner::Model, "<transform>").filter(|_| call.is_on(Role::GivesTransform))
    {
        let new = build_estimator(cx, BoundCall { name, entry, args: Args::default() });
        fit_estimator(cx, &new, &call);
        return new;
    }
    if entry.kind == Kind::Fit || call.is_on(Role::Fits) {
        fit_estimator(cx, receiver, &call);
    }
    // A forecast's first argument is a number of steps, and its features come later.
    let data = call.args.keyword("exog").cloned().or_else(|| call.data()).unwrap_or(Value::None);
    let data = if call.is_on(Role::Temporal) && call.get(Role::Data).is_none() {
        Value::None
    } else {
        data
    };
    match entry.kind {
        Kind::Transform => apply_transform(cx, receiver, &data),
        Kind::Resample => resample_examples(cx, &estimator, &call),
        Kind::Predict if name == "__call__" => run_forward_pass(cx, receiver, &call.args),
        Kind::Predict => predict_rows(cx, receiver, &data),
        Kind::Metric => {
            let examples = create_examples(cx, &data, call.get(Role::Label));
            let data = cx.heap.table((*examples.data).clone());
            let predictions = predict_rows(cx, receiver, &data);
            let truth = matches!(predictions, Value::Forecast(_)).then_some(data);
            create_score(cx, name, &Args::of([predictions].into_iter().chain(truth)))
        }
        Kind::Settings => {
            let layers: Vec<_> = call
                .args
                .positional
                .iter()
                .filter(|value| matches!(value, Value::Estimator(_)))
                .cloned()
                .collect();
            cx.heap.change_estimator(slot, |estimator| estimator.parts.extend(layers));
            configure_estimator(cx, receiver, &call.args);
            record_settings(cx, slot, &call.args);
            call.args
                .values()
                .filter_map(Value::text)
                .for_each(|loss| record_loss(cx, receiver, loss));
            receiver.clone()
        }
        Kind::Load => {
            let given = call
                .args
                .positional
                .first()
                .filter(|given| matches!(given, Value::Estimator(_) | Value::Instance(..)))
                .cloned();
            let stored = given.unwrap_or_else(|| load_object(cx, &call));
            let stored =
                get_library_part(cx, &stored).and_then(|stored| cx.heap.estimator(&stored));
            let (fitted, fresh_since) =
                (stored.as_ref().and_then(|stored| stored.fitted.clone()), cx.loops_begun);
            let keeps_own = stored.is_none() && call.is_on(Role::FromFile) && cx.loops.is_empty();
            cx.heap.change_estimator(slot, |own| {
                (own.fitted, own.fresh_since) =
                    (if keeps_own { own.fitted.take() } else { fitted }, fresh_since)
            });
            receiver.clone()
        }
        Kind::Inert => Value::Inert,
        Kind::Read => read_data(cx, name, &call),
        Kind::Dataset => {
            let mut call = call;
            let transformed = apply_transform(cx, receiver, &data);
            call.args.positional.iter_mut().take(1).for_each(|data| *data = transformed.clone());
            create_dataset(cx, &call)
        }
        Kind::Write => write_value(cx, receiver.clone(), &call),
        Kind::Copy => copy_value(cx, receiver),
        // Spark's `fit` gives a new object, and leaves the estimator to be fitted again.
        Kind::Fit
            if estimator.call.is_on(Role::PredictsByTransform)
                || ["outputCol", "outputCols", "stages"]
                    .iter()
                    .any(|keyword| estimator.call.args.keyword(keyword).is_some()) =>
        {
            copy_value(cx, receiver)
        }
        Kind::Statistic | Kind::Winner => get_estimator_attribute(cx, receiver, name),
        _ => receiver.clone(),
    }
}

/// A loss that measures a distance shows that the label is a number.
pub fn record_loss<'a>(cx: &mut CallContext<'a>, model: &Value<'a>, loss: &str) {
    let loss = loss.to_lowercase();
    let is_distance = ["mse", "mae", "l1", "l2", "huber", "squared", "absolute"]
        .iter()
        .any(|word| loss.contains(word));
    if let Some(slot) = model.slot().filter(|_| {
        is_distance
            && cx.heap.estimator(model).is_some_and(|model| !model.call.is_on(Role::Regression))
    }) {
        record_settings(
            cx,
            slot,
            &Args { keywords: vec![("regression", Value::Bool(true))], ..Args::default() },
        );
    }
}

/// `set_params(early_stopping_rounds=...)` counts as the constructor's argument would.
pub fn record_settings<'a>(cx: &mut CallContext<'a>, slot: Slot, args: &Args<'a>) {
    if !args.keywords.is_empty() {
        cx.heap.change_estimator(slot, |estimator| {
            drop(
                Rc::make_mut(&mut estimator.call)
                    .args
                    .keywords
                    .splice(0..0, args.keywords.iter().cloned()),
            )
        });
    }
}

pub fn get_estimator_attribute<'a>(
    cx: &mut CallContext<'a>,
    receiver: &Value<'a>,
    name: &'a str,
) -> Value<'a> {
    let Some(estimator) = cx.heap.estimator(receiver) else { return cx.create_unknown() };
    let (entry, symbol) =
        (find_member(cx, &estimator, Owner::Model, name), cx.get_symbol(receiver).with(name));
    let gives = entry.and_then(Entry::get_property::<Gives>);
    match (gives, &estimator.fitted) {
        (Some(Gives::Steps), _) => {
            let stages = estimator
                .parts
                .iter()
                .map(|part| (get_stage_name(cx, part), get_stage_estimator(cx, part)));
            let (keys, values): (_, Vec<_>) = stages.unzip();
            cx.heap.dict(Items { keys, ..Items::open(values) })
        }
        (Some(Gives::Score | Gives::Scores), Some(fitted)) => {
            let won_selections =
                fitted.selection.filter(|_| gives == Some(Gives::Score)).into_iter().collect();
            let is_candidate_set = fitted.selection.is_none() && estimator.call.entry.continues;
            Value::Score(Rc::new(Scores {
                nodes: fitted.scores.clone(),
                is_candidate_set,
                won_selections,
                search_node: fitted.selection,
                ..Scores::default()
            }))
        }
        (Some(Gives::Choice), Some(fitted)) => {
            fitted.selection.map_or(Value::Unknown(symbol), create_selected_value)
        }
        (Some(Gives::Model), _) => estimator
            .parts
            .first()
            .filter(|_| estimator.kind() == Kind::Search)
            .unwrap_or(receiver)
            .clone(),
        (Some(Gives::Importances), Some(_)) => get_fitted_node(cx, receiver)
            .map_or(Value::Unknown(symbol), |fit| wrap_fitted_node(fit, symbol, true)),
        (Some(Gives::Input), Some(fitted)) => cx.heap.table((*fitted.examples.data).clone()),
        (Some(Gives::Output), Some(fitted)) => {
            let data = cx.heap.table((*fitted.examples.data).clone());
            predict_rows(cx, receiver, &data)
        }
        (None, _) if entry.is_some() => Value::Method(Rc::new((receiver.clone(), name))),
        (Some(Gives::Statistics), Some(fitted)) => fitted
            .fitted_value
            .map_or(Value::Unknown(symbol), |fit| wrap_fitted_node(fit, symbol, false)),
        _ => Value::Unknown(symbol),
    }
}

/// `permutation_importance(model, X, y)`.
pub fn compute_importance<'a>(cx: &mut CallContext<'a>, call: &BoundCall<'a>) -> Value<'a> {
    let data = convert_to_frame(cx, &call.args.positional.first().cloned().unwrap_or(Value::None));
    let fit = emit_fit(cx, &data, call.name, Learns::Labels, false);
    wrap_fitted_node(fit, Symbol::of(fit), true)
}

fn resample_examples<'a>(
    cx: &mut CallContext<'a>,
    estimator: &Estimator<'a>,
    call: &BoundCall<'a>,
) -> Value<'a> {
    let examples = create_examples(cx, &call.data().unwrap_or(Value::None), call.get(Role::Label));
    let rows = examples.data.rows.symbol.with(cx.site.span);
    let mut resampled = |frame: &Rc<Frame<'a>>| {
        let mut frame = frame
            .at(cx.emit(Op::Resample { input: frame.node, operator: estimator.call.name.into() }));
        frame.change_rows(|own| (own.len, own.members) = (create_unknown_amount(rows), None));
        Value::Table(cx.heap.add(Cell::Table(Rc::new(frame))))
    };
    let tables: Vec<_> = [&examples.data, examples.label.as_ref().unwrap_or(&examples.data)]
        .map(&mut resampled)
        .into();
    cx.heap.tuple(tables)
}
