//! Cross-validation and searches.

use std::rc::Rc;

use crate::catalog::{Kind, Owner, Role};
use crate::python::context::CallContext;
use crate::python::domain::call::{Access, Args, BoundCall};
use crate::python::domain::estimator::{Examples, Fitted};
use crate::python::domain::frame::{Frame, RowSelector};
use crate::python::domain::heap::Items;
use crate::python::domain::value::{Scores, Value, extend_unique};
use crate::python::models::builtins::containers::{get_any_item, get_container_item};
use crate::python::models::estimators::fitting::convert_to_arguments;
use crate::python::models::estimators::forecasts::align_forecast;
use crate::python::models::estimators::methods::{
    build_estimator, clone_unfitted, convert_to_estimator,
};
use crate::python::models::estimators::scores::{create_score, mark_candidates};
use crate::python::models::estimators::selection::{emit_selection, select_best_score};
use crate::python::models::estimators::subclasses::get_library_part;
use crate::python::models::estimators::training::{ValidationMode, get_validation_mode};
use crate::python::models::networks::datasets::create_examples;
use crate::python::models::splitters::{SplitSelectors, create_folds, create_unknown_folds};
use crate::python::models::tables::positions::get_selectors;
use crate::python::models::tables::row_selection::select_rows;

/// The folds that the `cv` of a call stands for.
fn get_cv_folds<'a>(
    cx: &mut CallContext<'a>,
    call: &BoundCall<'a>,
    examples: &Examples<'a>,
    groups: Option<Value<'a>>,
) -> SplitSelectors<'a> {
    let cv = call.get(Role::Cv).map(|cv| cx.resolve(cv));
    let folds = match &cv {
        // The call's own arguments say how to split.
        None | Some(Value::Int(_)) => {
            let mut own = call.clone();
            own.args.keywords.extend(cv.map(|folds| ("folds", folds)));
            let mut sides =
                create_folds(cx, &Value::Settings(Rc::new(own)), Some(&examples.data), groups);
            for selector in sides.iter_mut().flatten() {
                if let RowSelector::Part { split, .. } = selector {
                    Rc::make_mut(split).stratify |= call.entry.method.is_none();
                }
            }
            return sides;
        }
        Some(splitter @ Value::Instance(..)) => {
            let args = convert_to_arguments(cx, examples);
            cx.call_method(splitter.clone(), "split", args)
        }
        Some(folds @ Value::List(_)) => folds.clone(),
        Some(splitter) => return create_folds(cx, splitter, Some(&examples.data), groups),
    };
    let fold = get_any_item(cx, &folds);
    let sides = [0, 1].map(|side| get_container_item(cx, &fold, &Value::Int(side))).map(|side| {
        matches!(side, Value::Positions(_))
            .then(|| get_selectors(cx, &side, Access::Position))
            .flatten()
    });
    match sides {
        [Some(train), Some(test)] => [train, test],
        _ => create_unknown_folds(cx),
    }
}

/// Fits a fresh copy of `model` on a fold's training rows, and predicts its test rows.
fn validate_fold<'a>(
    cx: &mut CallContext<'a>,
    model: &Value<'a>,
    examples: &Examples<'a>,
    [train, test]: &SplitSelectors<'a>,
) -> (Value<'a>, Value<'a>) {
    let model = convert_to_estimator(cx, model);
    let copy = clone_unfitted(cx, &model);
    let data = Rc::new(select_rows(cx, &examples.data, train));
    let label = examples.label.as_ref().map(|label| Rc::new(select_rows(cx, label, train)));
    let args = convert_to_arguments(cx, &Examples { data, label });
    cx.call_method(copy.clone(), "fit", args);
    let held_out = select_rows(cx, &examples.data, test);
    let args = Args::of([cx.heap.table(held_out.clone())]);
    let predictions = cx.call_method(copy.clone(), "predict", args);
    let aligned = align_forecast(cx, &predictions, &held_out);
    (aligned.map_or(predictions, |frame| cx.heap.table(frame)), copy)
}

/// `cross_val_score`, `cross_val_predict`, `lgb.cv` and their kin.
pub fn cross_validate<'a>(cx: &mut CallContext<'a>, call: &BoundCall<'a>) -> Value<'a> {
    let Some(data) = call.get(Role::Data) else { return cx.create_unknown() };
    let examples = create_examples(cx, &data, call.get(Role::Label));
    let passed_on = call
        .args
        .keyword("params")
        .and_then(|params| cx.heap.items(params)?.lookup(&Value::Str("groups")).cloned());
    let sides = get_cv_folds(cx, call, &examples, call.get(Role::Groups).or(passed_on));
    let model = call.get(Role::Model).unwrap_or_else(|| {
        let settings = Args::of(call.get(Role::Params));
        cx.catalog.member(Owner::Model, "<booster>").map_or(Value::None, |entry| {
            build_estimator(cx, BoundCall { name: call.name, entry, args: settings })
        })
    });
    let (predictions, fitted) = validate_fold(cx, &model, &examples, &sides);
    if call.entry.kind == Kind::CrossPredict {
        let Some(frame) = cx.heap.frame(&predictions) else { return predictions };
        return cx.heap.table(Frame { rows: examples.data.rows.clone(), ..(*frame).clone() });
    }
    let mut scores = create_score(cx, call.name, &Args::of([predictions]));
    // A booster's own cross-validation may pick the number of rounds as well.
    if let Value::Score(rounds) = &scores
        && call.get(Role::Model).is_none()
        && get_validation_mode(cx, [call, call]) == ValidationMode::Stop
    {
        scores = select_best_score(cx, &Scores { is_candidate_set: true, ..(**rounds).clone() });
    }
    if call.is_on(Role::Rivals) {
        scores = mark_candidates(cx, scores);
    }
    if call.is_on(Role::ReturnEstimator) {
        let models = cx.heap.list(Items::open([fitted]));
        let any_key = cx.create_unknown();
        return cx.heap.dict(Items {
            keys: vec![Value::Str("estimator"), any_key],
            ..Items::open([models, scores])
        });
    }
    scores
}

/// `GridSearchCV.fit`: cross-validate, choose, and fit the winner on all the rows.
pub fn fit_search<'a>(
    cx: &mut CallContext<'a>,
    receiver: &Value<'a>,
    mut fitted: Fitted<'a>,
    call: &BoundCall<'a>,
) {
    let (Some(slot), Some(search)) = (receiver.slot(), cx.heap.estimator(receiver)) else {
        return;
    };
    let model = search.call.get(Role::Model).unwrap_or(Value::None);
    let model = convert_to_estimator(cx, &model);
    let best = clone_unfitted(cx, &model);
    let tuned = |cx: &mut CallContext<'a>, selections: &[_]| {
        if let Some(slot) = get_library_part(cx, &best).and_then(|best| best.slot()) {
            cx.heap.change_estimator(slot, |best| extend_unique(&mut best.selections, selections));
        }
    };
    tuned(cx, &search.selections);
    let sides = get_cv_folds(cx, &search.call, &fitted.examples, call.get(Role::Groups));
    let (predictions, _) = validate_fold(cx, &best, &fitted.examples, &sides);
    if let Value::Score(scores) = create_score(cx, search.call.name, &Args::of([predictions])) {
        let Scores { nodes, .. } = &*scores;
        fitted.selection = Some(emit_selection(cx, nodes.to_vec()));
        fitted.scores = nodes.clone();
    }
    tuned(cx, fitted.selection.as_slice());
    let mut args = convert_to_arguments(cx, &fitted.examples);
    args.keywords = call
        .args
        .keywords
        .iter()
        .filter(|keyword| !["X", "y", "groups"].contains(&keyword.0))
        .cloned()
        .collect();
    cx.call_method(best.clone(), "fit", args);
    cx.heap.change_estimator(slot, |search| {
        (search.parts, search.fitted) = (vec![best], Some(Rc::new(fitted)))
    });
}
