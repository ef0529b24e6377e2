//! Scores, and what is computed from them.

use std::rc::Rc;

use crate::catalog::{Extreme, Kind, Role, names};
use crate::graph::{NodeId, Op};
use crate::python::context::CallContext;
use crate::python::domain::call::{Args, BoundCall};
use crate::python::domain::heap::Slot;
use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::{FittedValue, Scores, Value, extend_unique};
use crate::python::models::builtins::containers::contains_tables;
use crate::python::models::estimators::methods::record_loss;
use crate::python::models::estimators::selection::{
    keep_selected_score, rank_scores, select_best_score, select_extreme_score,
};
use crate::python::models::estimators::subclasses::get_library_part;
use crate::python::models::estimators::training::emit_predictions;
use crate::python::models::networks::graphs::restrict_scored_nodes;
use crate::python::models::networks::training::{
    predict_with_loaded_weights, record_loss_input, run_backward_pass,
};
use crate::python::models::system::files::write_value;
use crate::python::models::tables::construction::convert_to_frame;
use crate::python::models::taint::{
    collect_fitted, create_fitted_value, get_call_symbol, propagate_taint, visit_values,
};

pub fn call_metric<'a>(cx: &mut CallContext<'a>, call: &BoundCall<'a>) -> Value<'a> {
    // A scorer is given the model, and predicts for itself.
    let score = match &call.args.positional[..] {
        [model, data, ..] if get_library_part(cx, model).is_some() => {
            let predictions = cx.call_method(model.clone(), "predict", Args::of([data.clone()]));
            create_score(cx, call.name, &Args::of([predictions]))
        }
        _ => create_score(cx, call.name, &call.args),
    };
    let score = accumulate_metric(cx, call.name, score);
    if !call.is_on(Role::Curve) {
        return score;
    }
    if let Value::Score(scores) = &score
        && call.is_on(Role::Peak)
    {
        cx.builder.events.reported.descriptive.extend(&scores.nodes);
    }
    // Each threshold of a curve is a candidate.
    let (curve, thresholds) = (mark_candidates(cx, score), cx.create_unknown());
    cx.heap.tuple([curve.clone(), curve, thresholds])
}

/// A metric object keeps the `score` of its last update, and a method such as `compute` gives it.
/// Objects have no identity here, so the text of the receiver tells them apart.
pub fn accumulate_metric<'a>(
    cx: &mut CallContext<'a>,
    method: &str,
    score: Value<'a>,
) -> Value<'a> {
    let receiver = cx.site.name.strip_suffix(method).and_then(|it| it.strip_suffix('.'));
    let key = Symbol::of(("metric", receiver.unwrap_or(cx.site.name)));
    if matches!(score, Value::Score(_)) {
        cx.unknowns.refinements.insert(key, score.clone());
    } else if names::AGGREGATE_MEMBERS.contains(&method) {
        return cx.unknowns.refinements.get(&key).cloned().unwrap_or(score);
    }
    score
}

/// Scores the predictions among `args`.
pub fn create_score<'a>(cx: &mut CallContext<'a>, name: &str, args: &Args<'a>) -> Value<'a> {
    let tables: Vec<_> = args.values().map(|value| cx.resolve(value.clone())).collect();
    let tables: Vec<_> = tables.into_iter().filter(|value| contains_tables(cx, value)).collect();
    let mut frames: Vec<_> = tables.iter().map(|table| convert_to_frame(cx, table)).collect();
    let mut forecast = None;
    args.values().for_each(|value| {
        visit_values(cx, value, 0, &mut |value| {
            if let Value::Forecast(model) = value {
                forecast = Some(*model);
            }
        })
    });
    if let Some((model, truth)) = forecast.zip(frames.first()) {
        let predictions = emit_predictions(cx, model, truth, true);
        frames.push(Rc::new(predictions));
    }
    let Some((frame, predictions)) = frames
        .iter()
        .filter_map(|frame| Some((&**frame, frame.predictions.as_ref()?)))
        .min_by_key(|it| it.1.nodes.is_empty())
    else {
        return propagate_taint(cx, args.values()).unwrap_or_else(|| {
            if args.values().filter(|value| !value.is_constant()).count() > 1 {
                cx.builder
                    .events
                    .untraced
                    .push((cx.site, get_call_symbol(cx, Symbol::default(), args).gap));
            }
            cx.create_unknown()
        });
    };
    let truth = frames
        .iter()
        .find(|other| other.predictions.is_none())
        .map(|truth| truth.node)
        .or(predictions.truth);
    for &pass in &predictions.passes {
        record_loss(cx, &cx.networks.passes[pass].network.clone(), name);
    }
    record_loss_input(cx, frame, truth);
    if predictions.passes.last().is_some_and(|&pass| cx.networks.passes[pass].is_training) {
        return Value::Score(Rc::new(Scores {
            passes: predictions.passes.clone(),
            ..Scores::default()
        }));
    }
    let restricted = restrict_scored_nodes(cx, frame, truth);
    let frame = restricted.as_ref().unwrap_or(frame);
    let loaded = predict_with_loaded_weights(cx, frame);
    let frame = loaded.as_ref().unwrap_or(frame);
    let predictions = frame.predictions.as_ref().unwrap_or(predictions);
    // If no backward pass follows, the network was trained in code that was not analysed.
    cx.builder.events.opaque_training.extend(predictions.nodes.is_empty().then_some(cx.site));
    let mut scores = Scores { passes: predictions.passes.clone(), ..Scores::default() };
    if !predictions.nodes.is_empty() {
        cx.builder.events.scored.extend(&predictions.nodes);
        scores.nodes.push(cx.emit(Op::Score {
            predictions: frame.node,
            truth,
            metric: Some(name.into()),
        }));
        if let Some(&pass) = predictions.passes.last() {
            extend_unique(&mut cx.networks.passes[pass].nodes, &scores.nodes);
        }
        cx.networks
            .scored_rows
            .extend(scores.nodes.iter().map(|&node| (node, (frame.rows.symbol, cx.site))));
        if frame.rows.symbol.is_loop_variant() && is_fixed_in_loop(cx, &predictions.nodes) {
            cx.builder.events.reported.descriptive.extend(&scores.nodes);
        }
    }
    Value::Score(Rc::new(scores))
}

/// Whether the models behind some predictions were trained before any of the present loops.
fn is_fixed_in_loop<'a>(cx: &CallContext<'a>, predictions: &[NodeId]) -> bool {
    let Some(outermost) = cx.loops.first() else { return false };
    predictions.iter().all(|&node| {
            matches!(cx.builder.node(node).op, Op::Predict { model, .. } if model.index() < outermost.first_node)
        })
}

/// A score that stands for one of several candidates, as in a list that a loop fills.
pub fn mark_candidates<'a>(cx: &mut CallContext<'a>, value: Value<'a>) -> Value<'a> {
    match (&value, cx.heap.items(&value)) {
        (Value::Score(scores), _) => {
            Value::Score(Rc::new(Scores { is_candidate_set: true, ..(**scores).clone() }))
        }
        (_, Some(items)) if items.values.iter().any(|item| matches!(item, Value::Score(_))) => {
            let mut items = (*items).clone();
            for item in items.values.iter_mut().filter(|item| matches!(item, Value::Score(_))) {
                *item = mark_candidates(cx, item.clone());
            }
            if matches!(value, Value::Dict(_)) { cx.heap.dict(items) } else { cx.heap.list(items) }
        }
        _ => value,
    }
}

/// What joins the container in `slot`. A loop that fills it compares candidates, unless it runs over folds.
pub fn mark_container_candidates<'a>(
    cx: &mut CallContext<'a>,
    slot: Slot,
    value: Value<'a>,
) -> Value<'a> {
    let is_search = cx.find_filling_loop(slot).is_some_and(|turn| !turn.over_folds);
    if is_search { mark_candidates(cx, value) } else { value }
}

/// The same for a table of results, which has no slot to tell its age: the innermost `loops` fill it.
pub fn mark_result_candidates<'a>(
    cx: &mut CallContext<'a>,
    value: Value<'a>,
    loops: usize,
) -> Value<'a> {
    let is_search = cx.loops.iter().rev().take(loops).any(|turn| !turn.over_folds);
    if is_search { mark_candidates(cx, value) } else { value }
}

/// An item or an attribute of scores, or of a table of results.
pub fn get_score_item<'a>(
    cx: &mut CallContext<'a>,
    scores: &Rc<Scores>,
    key: &Value<'a>,
) -> Value<'a> {
    let is_score =
        |name: &str| names::SCORE_WORDS.iter().any(|word| name.to_lowercase().contains(word));
    match key {
        Value::Str(name) if !scores.won_selections.is_empty() && !is_score(name) => {
            create_fitted_value(
                cx.get_symbol(key),
                FittedValue { decisions: scores.won_selections.clone(), ..FittedValue::default() },
            )
        }
        Value::Str("shape" | "size" | "columns") => cx.create_unknown(),
        Value::Int(0 | -1) if scores.ranked.is_some() => select_best_score(cx, scores),
        Value::Slice(ends) if scores.ranked.is_some() && ends[1].int() == Some(1) => {
            select_best_score(cx, scores)
        }
        _ if let Some(fitted_value) = collect_fitted(cx, [key]) => {
            keep_selected_score(cx, scores, &fitted_value.decisions)
        }
        // The best point of a curve that meets a constraint is a metric, as recall at a precision is.
        Value::Unknown(test) if cx.unknowns.is_test(*test) => {
            let is_curve = |node: &&NodeId| matches!(&cx.builder.node(**node).op, Op::Score { metric: Some(name), .. } if name.ends_with("curve"));
            let curves: Vec<_> = scores.nodes.iter().filter(is_curve).collect();
            cx.builder.events.reported.descriptive.extend(curves);
            Value::Score(scores.clone())
        }
        _ => Value::Score(scores.clone()),
    }
}

pub fn call_score_method<'a>(
    cx: &mut CallContext<'a>,
    scores: &Rc<Scores>,
    name: &'a str,
    args: &Args<'a>,
) -> Value<'a> {
    let own = Value::Score(scores.clone());
    match (name, cx.catalog.table_method(name)) {
        ("backward", _) => run_backward_pass(cx, &Args::of([own])),
        ("get", _) => get_score_item(cx, scores, args.positional.first().unwrap_or(&Value::None)),
        (_, Some(entry)) => {
            apply_score_operation(cx, scores, &BoundCall { name, entry, args: args.clone() })
        }
        _ => own,
    }
}

pub fn apply_score_operation<'a>(
    cx: &mut CallContext<'a>,
    scores: &Rc<Scores>,
    call: &BoundCall<'a>,
) -> Value<'a> {
    let own = Value::Score(scores.clone());
    match (call.entry.kind, call.entry.get_property::<Extreme>()) {
        (Kind::Inert, _) => Value::Inert,
        (Kind::Write, _) => write_value(cx, own, call),
        (_, Some(Extreme::Value)) => select_extreme_score(cx, scores, call.entry.get_property()),
        (_, Some(Extreme::Position)) => {
            let winner = select_best_score(cx, scores);
            collect_fitted(cx, [&winner])
                .map(|fitted_value| create_fitted_value(cx.get_symbol(&own), fitted_value))
                .unwrap_or_else(|| cx.create_unknown())
        }
        (Kind::Sort, _) | (_, Some(Extreme::Order)) => {
            Value::Score(Rc::new(rank_scores(cx, scores)))
        }
        (Kind::Take, _) if scores.ranked.is_some() && call.int(Role::Count) == Some(1) => {
            select_best_score(cx, scores)
        }
        (Kind::Concat, _) => propagate_taint(cx, [&own].into_iter().chain(call.args.values()))
            .map_or(own, |both| mark_candidates(cx, both)),
        _ => own,
    }
}
