//! Fitting an estimator of any kind, and applying a transform.

use std::rc::Rc;

use crate::catalog::{Kind, Role};
use crate::graph::{Learns, NodeId, Op};
use crate::python::context::CallContext;
use crate::python::domain::call::{Args, BoundCall};
use crate::python::domain::estimator::{Estimator, Examples, Fitted};
use crate::python::domain::frame::{Form, Frame, Granularity, Schema};
use crate::python::domain::value::Value;
use crate::python::models::builtins::containers::contains_tables;
use crate::python::models::estimators::pipelines::{
    apply_stages, call_stage, fit_stages, list_union_branches,
};
use crate::python::models::estimators::training::{
    get_formula_examples, predict_rows, train_model,
};
use crate::python::models::estimators::validation::fit_search;
use crate::python::models::networks::datasets::create_examples;
use crate::python::models::tables::assignment::{assign_column, assign_named_columns};
use crate::python::models::tables::column_names::get_column_names;
use crate::python::models::tables::columns::{get_column, select_columns};
use crate::python::models::tables::construction::convert_to_frame;
use crate::python::models::tables::elementwise::{apply_fitted, combine_frames, forget_columns};
use crate::python::models::tables::inferred_facts::infer_group;
use crate::python::models::tables::row_selection::collect_iterations;
use crate::python::models::tables::transforms::{emit_fit, emit_map, get_learns};

pub fn convert_to_arguments<'a>(cx: &mut CallContext<'a>, examples: &Examples<'a>) -> Args<'a> {
    Args::of(
        [&examples.data]
            .into_iter()
            .chain(&examples.label)
            .map(|frame| cx.heap.table(frame.clone())),
    )
}

pub fn fit_estimator<'a>(cx: &mut CallContext<'a>, receiver: &Value<'a>, call: &BoundCall<'a>) {
    let (Some(slot), Some(estimator)) = (receiver.slot(), cx.heap.estimator(receiver)) else {
        return;
    };
    // statsmodels takes its data when the model is built.
    let given = if estimator.call.is_on(Role::BuiltWithData) { &*estimator.call } else { call };
    // A forecaster may have no features but its own past.
    let (data, label) = match (given.get(Role::Data), given.get(Role::Label)) {
        (None, Some(series)) if given.is_on(Role::Temporal) => (Some(series), None),
        (data, label) => (data.or_else(|| given.data()), label),
    };
    // An agent's environment may be a simulator, which has no rows.
    let needs_table = estimator.call.is_on(Role::KnownOnly);
    let Some(data) = data.filter(|data| !needs_table || contains_tables(cx, data)) else { return };
    let examples = create_examples(cx, &data, label);
    if let Some(groups) = given.get(Role::Groups).filter(|_| estimator.kind() == Kind::Model) {
        let column = groups.text().or_else(|| cx.heap.frame(&groups)?.column());
        infer_group(cx, &examples.data, column.unwrap_or("group"));
    }
    let mut fitted = Fitted {
        examples,
        site: cx.site,
        fitted_value: None,
        model: None,
        selection: None,
        scores: Default::default(),
    };
    match estimator.kind() {
        Kind::Pipeline => fit_stages(cx, &estimator, &mut fitted, call),
        Kind::Union => {
            for (part, columns) in list_union_branches(cx, &estimator, &fitted.examples.data) {
                let args = convert_to_arguments(
                    cx,
                    &Examples { data: columns, label: fitted.examples.label.clone() },
                );
                call_stage(cx, &part, "fit", args);
            }
        }
        Kind::Search => return fit_search(cx, receiver, fitted, call),
        Kind::Model => train_model(cx, receiver, &mut fitted, call),
        Kind::Protocol
            if call.entry.kind != Kind::Transform && call.entry.kind != Kind::Resample =>
        {
            train_model(cx, receiver, &mut fitted, call)
        }
        Kind::Transform => {
            let (learns, input) = (
                get_learns(&estimator.call),
                get_input_columns(cx, &estimator, &fitted.examples.data),
            );
            // Batch after batch, it comes to have seen them all.
            let input =
                if call.is_on(Role::Continues) { collect_iterations(cx, &input) } else { input };
            // Class names are no feature, and a fit on one row or batch reads no other.
            let is_of_label = learns == Learns::Categories && estimator.call.is_on(Role::ForLabels);
            if learns != Learns::Nothing && !is_of_label && input.granularity == Granularity::Whole
            {
                let mut fit = emit_fit(cx, &input, estimator.call.name, learns, false);
                let earlier = estimator
                    .fitted
                    .as_ref()
                    .and_then(|earlier| earlier.fitted_value)
                    .filter(|_| call.is_on(Role::Continues));
                for &selection in estimator.selections.iter().chain(&earlier) {
                    fit = cx.emit(Op::Attach { value: fit, selection });
                }
                fitted.fitted_value = Some(fit);
            }
        }
        _ => {}
    }
    cx.heap.change_estimator(slot, |estimator| estimator.fitted = Some(Rc::new(fitted)));
}

/// The columns that a transform was told to read, as Spark's are.
fn get_input_columns<'a>(
    cx: &mut CallContext<'a>,
    estimator: &Estimator<'a>,
    data: &Rc<Frame<'a>>,
) -> Rc<Frame<'a>> {
    let named = ["inputCol", "inputCols", "featuresCol"]
        .iter()
        .find_map(|keyword| estimator.call.args.keyword(keyword));
    match named {
        Some(columns) => Rc::new(select_columns(cx, data, columns)),
        None if estimator.call.args.keyword("outputCol").is_some() => {
            Rc::new(get_column(cx, data, "features"))
        }
        None => data.clone(),
    }
}

/// What an estimator has learnt, as a transform: a model's importances are one too.
pub fn get_fitted_node<'a>(cx: &mut CallContext<'a>, receiver: &Value<'a>) -> Option<NodeId> {
    let estimator = cx.heap.estimator(receiver)?;
    let Some(fitted) = &estimator.fitted else {
        // `SelectFromModel(model, prefit=True)`.
        return estimator
            .parts
            .first()
            .filter(|inner| cx.heap.estimator(inner).is_some_and(|inner| inner.fitted.is_some()))
            .and_then(|inner| get_fitted_node(cx, inner));
    };
    match estimator.kind() {
        Kind::Model | Kind::Protocol | Kind::Search => {
            let is_known = estimator.kind() != Kind::Protocol;
            let learns = if is_known && fitted.examples.label.is_some() {
                Learns::Labels
            } else {
                Learns::Features
            };
            Some(cx.with_site(fitted.site, |cx| {
                emit_fit(cx, &fitted.examples.data, estimator.call.name, learns, !is_known)
            }))
        }
        _ => fitted.fitted_value,
    }
}

pub fn apply_transform<'a>(
    cx: &mut CallContext<'a>,
    receiver: &Value<'a>,
    data: &Value<'a>,
) -> Value<'a> {
    let Some(estimator) = cx.heap.estimator(receiver).filter(|_| !data.is_constant()) else {
        return cx.create_unknown();
    };
    if let Value::Forecast(_) = data {
        return data.clone();
    }
    let frame = convert_to_frame(cx, data);
    let result = match estimator.kind() {
        Kind::Pipeline => return apply_stages(cx, &estimator, data, "transform"),
        Kind::Model | Kind::Search if estimator.call.is_on(Role::PredictsByTransform) => {
            return predict_rows(cx, receiver, data);
        }
        Kind::Union => {
            let mut outputs = Vec::new();
            for (part, columns) in list_union_branches(cx, &estimator, &frame) {
                let columns = cx.heap.table(columns);
                let output = call_stage(cx, &part, "transform", Args::of([columns]));
                outputs.extend(cx.heap.frame(&output));
            }
            if outputs.is_empty()
                || estimator
                    .call
                    .get(Role::Remainder)
                    .is_some_and(|rest| rest.text() != Some("drop"))
            {
                outputs.push(Rc::new(forget_columns(cx, &frame)));
            }
            let mixed = combine_frames(cx, &outputs, None, frame.symbol)
                .unwrap_or_else(|| (*frame).clone());
            Frame { schema: Rc::new(Schema::default()), form: Form::Array(None), ..mixed }
        }
        _ => match estimator
            .call
            .get(Role::Func)
            .or_else(|| estimator.call.args.positional.first().cloned())
        {
            Some(function @ Value::Function(_))
                if estimator.call.entry.learns() == Learns::Nothing =>
            {
                return cx.call(&function, Args::of([data.clone()]));
            }
            _ => apply_fitted_transform(cx, receiver, &estimator, &frame),
        },
    };
    cx.heap.table(result)
}

fn apply_fitted_transform<'a>(
    cx: &mut CallContext<'a>,
    receiver: &Value<'a>,
    estimator: &Estimator<'a>,
    frame: &Rc<Frame<'a>>,
) -> Frame<'a> {
    if let Some(Examples { data, label: Some(label) }) =
        get_formula_examples(cx, &estimator.call, frame)
    {
        let [data, label] = [data, label].map(|columns| cx.heap.table(columns));
        let with_features = assign_column(cx, frame, Some("features"), &data);
        return assign_column(cx, &with_features, Some("label"), &label);
    }
    let (input, fitted_value) =
        (get_input_columns(cx, estimator, frame), get_fitted_node(cx, receiver));
    let mut output = apply_fitted(
        cx,
        &input,
        fitted_value
            .into_iter()
            .chain(estimator.selections.iter().copied().filter(|_| fitted_value.is_none())),
    );
    if estimator.call.entry.looks_ahead && frame.rows.loop_slice.is_none() {
        output = emit_map(cx, &output, estimator.call.name, true, false);
    }
    if estimator.kind() == Kind::Protocol && !output.is_one_column() {
        output = forget_columns(cx, &output);
    }
    let Some(names) =
        ["outputCol", "outputCols"].iter().find_map(|keyword| estimator.call.args.keyword(keyword))
    else {
        // Only a few libraries give a data frame back, and their users go on by name.
        let form =
            if output.form == Form::Frame { Form::Frame } else { Form::Array(output.column()) };
        return Frame { form, mask: None, kept: None, ..output };
    };
    let output = cx.heap.table(output);
    match get_column_names(cx, names) {
        Some(names) => assign_named_columns(cx, frame, &names, &output),
        None => assign_column(cx, frame, None, &output),
    }
}
