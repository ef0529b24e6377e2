//! Training models and predicting with them.

use std::rc::Rc;

use crate::catalog::{Kind, Owner, Role};
use crate::graph::{Fact, NodeId, Op, Train};
use crate::python::builder::Monitor;
use crate::python::context::CallContext;
use crate::python::context::loops::Loop;
use crate::python::domain::call::{Args, BoundCall};
use crate::python::domain::estimator::{Estimator, Examples, Fitted};
use crate::python::domain::frame::{Form, Frame, Piece, Predictions, Schema};
use crate::python::domain::value::{Scores, Value};
use crate::python::models::builtins::containers::contains_tables;
use crate::python::models::estimators::fitting::{apply_transform, fit_estimator};
use crate::python::models::estimators::forecasts::select_forecast_rows;
use crate::python::models::estimators::methods::{build_estimator, record_loss};
use crate::python::models::estimators::pipelines::apply_stages;
use crate::python::models::estimators::selection::select_among_scores;
use crate::python::models::estimators::stopping::{get_validation_rows, keeps_best_iteration};
use crate::python::models::estimators::subclasses::get_library_part;
use crate::python::models::networks::datasets::convert_to_dataset;
use crate::python::models::tables::column_names::get_column_names;
use crate::python::models::tables::columns::{drop_columns, keep_columns, select_columns};
use crate::python::models::tables::construction::{convert_to_frame, infer_facts};
use crate::python::models::tables::elementwise::{forget_columns, forget_value_columns};
use crate::python::models::tables::inferred_facts::infer_time;
use crate::python::models::tables::row_selection::collect_iterations;
use crate::python::models::taint::{collect_fitted, derive_value, visit_values};

/// What is done with the rows that are watched while a model trains.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ValidationMode {
    Monitor,
    /// The best round is saved, and counts once it is loaded.
    Checkpoint,
    Stop,
    /// They select the best of several models, as in AutoML.
    Select,
}

/// The columns in one side of a formula such as `y ~ a + np.log(b)`.
pub fn parse_formula_columns(side: &str) -> Vec<&str> {
    let words = side.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_');
    let words = words
        .filter(|word| !word.ends_with(['(', '.', '=']))
        .map(|word| word.trim_end_matches(|c: char| !c.is_alphanumeric() && c != '_'));
    words.filter(|word| word.starts_with(|c: char| !c.is_ascii_digit())).collect()
}

/// Predictions that are used as data come from all folds, and are no longer there to be scored.
pub fn convert_to_features<'a>(cx: &mut CallContext<'a>, frame: &Frame<'a>) -> Frame<'a> {
    match &frame.predictions {
        // Rows that were selected from a network's output stay in their fold.
        Some(own)
            if frame.rows.selected.is_some()
                && own.passes.last().is_some_and(|&pass| {
                    cx.networks.passes[pass].input.rows.symbol != frame.rows.symbol
                }) =>
        {
            Frame { predictions: None, ..frame.clone() }
        }
        Some(_) => {
            Frame { predictions: None, ..frame.at(cx.emit(Op::Gather { input: frame.node })) }
        }
        None => frame.clone(),
    }
}

pub fn get_validation_mode<'a>(
    cx: &mut CallContext<'a>,
    calls: [&BoundCall<'a>; 2],
) -> ValidationMode {
    let mut watching = ValidationMode::Monitor;
    if keeps_best_iteration(cx, calls) {
        watching = ValidationMode::Stop;
    }
    for value in calls.iter().flat_map(|call| call.args.values()) {
        visit_values(cx, value, 0, &mut |value| {
            if let Value::Settings(callback) = value
                && callback.entry.kind == Kind::Stopper
                && callback
                    .get(Role::Enabled)
                    .is_none_or(|enabled| enabled.constant_truth() != Some(false))
                && callback.text(Role::Monitor).is_none_or(|monitor| {
                    // A callback with a default monitor, as in Keras, prefixes each validation metric.
                    match callback.entry.defaults.get(Role::Monitor) {
                        Some(_) => monitor.starts_with("val"),
                        None => {
                            !["loss", "accuracy", "acc"].contains(&monitor)
                                && !monitor.starts_with("train")
                        }
                    }
                })
            {
                watching = watching.max(if callback.is_on(Role::Saves) {
                    ValidationMode::Checkpoint
                } else {
                    ValidationMode::Stop
                });
            }
        });
    }
    watching
}

/// The two sides of a call's formula. `y ~ .` is every column but the label.
pub fn get_formula_examples<'a>(
    cx: &mut CallContext<'a>,
    call: &BoundCall<'a>,
    table: &Frame<'a>,
) -> Option<Examples<'a>> {
    let (label, terms) = call.text(Role::Formula)?.split_once('~')?;
    let label = parse_formula_columns(label);
    let data = match terms.split_once('-').unwrap_or((terms, "")) {
        (all, removed) if all.trim() == "." => {
            drop_columns(cx, table, &[&label[..], &parse_formula_columns(removed)].concat())
        }
        _ => keep_columns(cx, table, &parse_formula_columns(terms)),
    };
    Some(Examples { data: Rc::new(data), label: Some(Rc::new(keep_columns(cx, table, &label))) })
}

/// The features and the label, for a model that is told their columns by name.
fn select_named_columns<'a>(
    cx: &mut CallContext<'a>,
    estimator: &Estimator<'a>,
    examples: &Examples<'a>,
) -> Examples<'a> {
    if let Some(examples) = get_formula_examples(cx, &estimator.call, &examples.data) {
        return examples;
    }
    let Some(label) = estimator.call.get(Role::LabelColumn) else { return examples.clone() };
    let features = match (estimator.call.get(Role::FeaturesColumn), get_column_names(cx, &label)) {
        (Some(features), _) => select_columns(cx, &examples.data, &features),
        (None, Some(names)) => drop_columns(cx, &examples.data, &names),
        (None, None) => forget_columns(cx, &examples.data),
    };
    Examples {
        data: Rc::new(features),
        label: Some(Rc::new(select_columns(cx, &examples.data, &label))),
    }
}

pub fn train_model<'a>(
    cx: &mut CallContext<'a>,
    receiver: &Value<'a>,
    fitted: &mut Fitted<'a>,
    call: &BoundCall<'a>,
) {
    let (Some(slot), Some(estimator)) = (receiver.slot(), cx.heap.estimator(receiver)) else {
        return;
    };
    let Examples { mut data, label } = select_named_columns(cx, &estimator, &fitted.examples);
    let settings = &*estimator.call;
    let continues =
        settings.entry.continues || settings.is_on(Role::WarmStart) || call.is_on(Role::Continues);
    let begun_later = |turn: &&Loop| continues && turn.serial > estimator.fresh_since;
    // A model that goes on learning from batch to batch learns from all of them.
    if cx.loops.last().filter(begun_later).is_some()
        && data.rows.loop_slice.as_ref().is_some_and(|turn| turn.piece != Piece::Window)
    {
        data = collect_iterations(cx, &data);
    }
    if settings.is_on(Role::Temporal) {
        infer_time(cx, &data, settings.name);
    }
    // A column that is the label names no entity.
    if let Some(column) = label.as_ref().and_then(|label| label.column()) {
        infer_facts(cx, &data, |source| {
            if matches!(&source.group, Fact::Implied(group) | Fact::Guessed(group) if group[..] == [column])
            {
                source.group = Fact::Open;
            }
        });
    }

    let inner: Vec<_> = estimator.parts.iter().filter_map(|part| cx.heap.estimator(part)).collect();
    // An ensemble's members may each pick columns of their own.
    let picks_columns =
        inner.iter().any(|inner| matches!(inner.kind(), Kind::Pipeline | Kind::Search))
            || label.is_none();
    let features = convert_to_features(cx, &data);
    let features = if picks_columns { forget_columns(cx, &features) } else { features };
    let mut train = Train::new(settings.name, features.node);
    let layers = inner.iter().filter_map(|layer| layer.fitted.as_ref()?.fitted_value);
    train.params = estimator.selections.iter().copied().chain(layers).collect();
    train.params.extend(
        collect_fitted(cx, call.args.keywords.iter().map(|keyword| &keyword.1))
            .into_iter()
            .flat_map(|fitted_value| fitted_value.decisions),
    );
    train.label = label.map(|label| label.node);
    train.regression = settings.is_on(Role::Regression) || settings.name.ends_with("Regressor");
    let from_last_turn =
        matches!(call.get(Role::From), Some(Value::Unknown(earlier)) if earlier.is_loop_variant());
    train.outlives_fold =
        cx.loops.iter().any(|turn| turn.over_folds && (from_last_turn || begun_later(&turn)));
    train.stopping_published = false;
    let is_prefit = settings.text(Role::Cv) == Some("prefit")
        || inner.iter().any(|inner| inner.call.is_on(Role::Frozen));
    let base =
        call.get(Role::From).or_else(|| estimator.parts.first().filter(|_| is_prefit).cloned());
    train.from = base
        .or_else(|| continues.then(|| receiver.clone()))
        .and_then(|base| get_model_node(cx, &base));

    let watched = get_validation_rows(cx, [call, settings], &data);
    let watching = if watched.is_some() && settings.is_on(Role::Rivals) {
        ValidationMode::Select
    } else if watched.is_some() {
        get_validation_mode(cx, [call, settings])
    } else {
        ValidationMode::Monitor
    };
    train.early_stopping =
        watched.as_ref().filter(|_| watching == ValidationMode::Stop).map(|watched| watched.node);
    let model = cx.emit(Op::Train(Box::new(train)));
    fitted.model = Some(model);
    if settings.is_on(Role::Temporal) {
        cx.tables.forecaster_rows.insert(model, data.rows.clone());
    }
    if continues {
        cx.networks.trained.push((slot, cx.loops_begun));
    }
    match watched {
        Some(_) if watching == ValidationMode::Stop => fitted.selection = Some(model),
        Some(watched) => record_monitor(cx, receiver, fitted, &watched, watching),
        None if call
            .get(Role::WatchedShare)
            .is_some_and(|share| share.constant_truth() != Some(false)) =>
        {
            cx.builder.events.inner_splits.push((model, features.node, cx.site));
        }
        None => {}
    }
}

fn record_monitor<'a>(
    cx: &mut CallContext<'a>,
    receiver: &Value<'a>,
    fitted: &mut Fitted<'a>,
    watched: &Frame<'a>,
    watching: ValidationMode,
) {
    let Some(model) = fitted.model else { return };
    let predictions = emit_predictions(cx, model, watched, false).node;
    cx.builder.events.monitors.push(Monitor { model, predictions, site: cx.site });
    fitted.scores.push(predictions);
    if matches!(watching, ValidationMode::Checkpoint | ValidationMode::Select)
        && let Some(selection) =
            select_among_scores(cx, &Scores { nodes: fitted.scores.clone(), ..Scores::default() })
        && let Some(estimator) = cx.heap.estimator(receiver)
    {
        let best = Fitted {
            model: Some(cx.emit(Op::Attach { value: model, selection })),
            ..fitted.clone()
        };
        if watching == ValidationMode::Select {
            *fitted = Fitted { selection: Some(selection), ..best };
            return;
        }
        cx.networks.checkpoint = Some(
            cx.heap
                .new_estimator(Estimator { fitted: Some(Rc::new(best)), ..(*estimator).clone() }),
        );
    }
}

/// The trained model in an estimator or in the wrapper around one.
fn get_model_node<'a>(cx: &CallContext<'a>, value: &Value<'a>) -> Option<NodeId> {
    let estimator = cx.heap.estimator(&get_library_part(cx, value)?)?;
    let own = estimator.fitted.as_ref().and_then(|fitted| fitted.model);
    own.or_else(|| {
        cx.heap
            .estimator(estimator.parts.first().filter(|_| estimator.call.is_on(Role::Frozen))?)?
            .fitted
            .as_ref()?
            .model
    })
}

/// `lgb.train(params, dataset, ...)`.
pub fn train_by_function<'a>(cx: &mut CallContext<'a>, call: BoundCall<'a>) -> Value<'a> {
    let Some(entry) = cx.catalog.member(Owner::Model, "<booster>") else {
        return cx.create_unknown();
    };
    let model = build_estimator(
        cx,
        BoundCall { name: call.name, entry, args: Args::of(call.get(Role::Params)) },
    );
    if let Some(objective) = call
        .get(Role::Params)
        .and_then(|params| cx.heap.items(&params)?.lookup(&Value::Str("objective"))?.text())
    {
        record_loss(cx, &model, if objective == "regression" { "l2" } else { objective });
    }
    fit_estimator(cx, &model, &call);
    model
}

/// A model's output for some rows. `on_record` if they are real rows, and not a grid for a plot.
pub fn emit_predictions<'a>(
    cx: &mut CallContext<'a>,
    model: NodeId,
    input: &Frame<'a>,
    on_record: bool,
) -> Frame<'a> {
    let input = select_forecast_rows(cx, model, input).unwrap_or_else(|| input.clone());
    let input = convert_to_features(cx, &input);
    let node = cx.emit(Op::Predict { model, input: input.node });
    if on_record {
        cx.builder.events.predictions.push((node, model, cx.site));
    }
    let predictions = Some(Rc::new(Predictions {
        nodes: [node].into_iter().collect(),
        ..Predictions::default()
    }));
    Frame {
        symbol: input.symbol.with(node),
        schema: Rc::new(Schema::default()),
        form: Form::Array(None),
        kept: None,
        predictions,
        ..input.at(node)
    }
}

pub fn predict_rows<'a>(
    cx: &mut CallContext<'a>,
    receiver: &Value<'a>,
    data: &Value<'a>,
) -> Value<'a> {
    let Some(estimator) = cx.heap.estimator(receiver) else { return cx.create_unknown() };
    match (estimator.kind(), estimator.parts.first()) {
        (Kind::Pipeline, _) => return apply_stages(cx, &estimator, data, "predict"),
        (Kind::Search, Some(best)) if estimator.fitted.is_some() => {
            return cx.call_method(best.clone(), "predict", Args::of([data.clone()]));
        }
        _ => {}
    }
    let data = &convert_to_dataset(cx, data).unwrap_or_else(|| cx.resolve(data.clone()));
    let is_rows = contains_tables(cx, data);
    let Some(fitted) = &estimator.fitted else {
        let output = derive_value(cx, cx.get_symbol(receiver), &Args::of([data.clone()]));
        return forget_value_columns(cx, output);
    };
    if estimator.call.is_on(Role::Temporal) && !(is_rows && fitted.examples.label.is_some()) {
        return fitted.model.map_or(Value::None, Value::Forecast);
    }
    if !is_rows
        && !matches!(data, Value::Unknown(_))
        && cx.heap.items(data).is_none_or(|items| !items.open)
    {
        return cx.create_unknown();
    }
    let frame = convert_to_frame(cx, data);
    let model = match fitted.model {
        Some(model) => model,
        // Clusters and outliers among the rows that it was fitted on are a transform of them.
        None if fitted.examples.label.is_none()
            && (frame.rows.symbol == fitted.examples.data.rows.symbol
                || !estimator.call.is_on(Role::Detects)) =>
        {
            let blurred = forget_columns(cx, &frame);
            let blurred = cx.heap.table(Frame { form: Form::Array(None), ..blurred });
            return apply_transform(cx, receiver, &blurred);
        }
        None => {
            let mut as_model = (**fitted).clone();
            cx.with_site(fitted.site, |cx| {
                train_model(
                    cx,
                    receiver,
                    &mut as_model,
                    &BoundCall { args: Args::default(), ..(*estimator.call).clone() },
                )
            });
            let Some(model) = as_model.model else { return cx.create_unknown() };
            model
        }
    };
    let features =
        select_named_columns(cx, &estimator, &Examples { data: frame, label: None }).data;
    let predictions = emit_predictions(cx, model, &features, is_rows);
    cx.heap.table(predictions)
}
