//! Networks that are trained by a loop of the user's: forward and backward passes.

use std::rc::Rc;

use crate::catalog::names;
use crate::catalog::{Kind, Owner};
use crate::graph::{Bound, Condition, GapKind, GapScope, NodeId, Op, Train};
use crate::python::builder::shorten_name;
use crate::python::context::CallContext;
use crate::python::context::refinements::Origin;
use crate::python::context::state::Pass;
use crate::python::domain::call::{Args, BoundCall};
use crate::python::domain::frame::{Form, Frame, Granularity, Rows};
use crate::python::domain::value::Value;
use crate::python::models::builtins::containers::collect_tables;
use crate::python::models::estimators::fitting::{apply_transform, fit_estimator};
use crate::python::models::estimators::methods::build_estimator;
use crate::python::models::estimators::scores::create_score;
use crate::python::models::estimators::subclasses::get_library_part;
use crate::python::models::estimators::training::emit_predictions;
use crate::python::models::networks::graphs::restrict_unlabelled_training;
use crate::python::models::networks::windows::is_filled_array;
use crate::python::models::tables::construction::{convert_to_frame, create_source};
use crate::python::models::tables::elementwise::forget_columns;
use crate::python::models::tables::row_selection::select_rows;
use crate::python::models::tables::statistics::wrap_fitted_node;
use crate::python::models::taint::{collect_scores, derive_value};

/// A value depends on at most this many passes, the layers of one network included.
pub const MAX_PASSES: usize = 8;

/// An untrained network about which nothing else is known.
pub fn create_network<'a>(cx: &mut CallContext<'a>, name: &'a str) -> Value<'a> {
    match cx.catalog.call("torch.nn.Module") {
        Some(entry) => build_estimator(cx, BoundCall { name, entry, args: Args::default() }),
        None => cx.create_unknown(),
    }
}

/// The estimator of `value`, if it is a model that is trained incrementally.
pub fn get_network<'a>(cx: &CallContext<'a>, value: &Value<'a>) -> Option<Value<'a>> {
    get_library_part(cx, value)
        .filter(|part| cx.heap.estimator(part).is_some_and(|it| it.call.entry.continues))
}

fn get_trained_model<'a>(cx: &CallContext<'a>, network: &Value<'a>) -> Option<NodeId> {
    cx.heap.estimator(network)?.fitted.as_ref()?.model
}

/// Whether `network` was trained or loaded, or its parameters were given to an optimizer.
pub fn has_weights<'a>(cx: &CallContext<'a>, network: &Value<'a>) -> bool {
    get_trained_model(cx, network).is_some()
        || network.slot().is_some_and(|slot| {
            cx.networks.optimized.contains(&slot) || cx.networks.loaded.contains(&slot)
        })
}

/// The tables among the arguments of a forward pass. A whole batch includes its labels, and which
/// of its fields the network reads is not known.
fn collect_inputs<'a>(cx: &mut CallContext<'a>, args: &Args<'a>) -> Vec<Rc<Frame<'a>>> {
    let mut frames = Vec::new();
    for value in args.values() {
        let (value, index) = (cx.resolve(value.clone()), frames.len());
        if is_filled_array(cx, &value) {
            frames.push(convert_to_frame(cx, &value));
            continue;
        }
        collect_tables(cx, &value, 1, &mut frames);
        if let (Value::Dataset(_), Some(first)) = (&value, frames.get(index).cloned()) {
            frames[index] = Rc::new(forget_columns(cx, &first));
        }
    }
    frames
}

/// The rows of a batch that comes from a loader whose code was not analysed.
fn convert_unknown_batch<'a>(cx: &mut CallContext<'a>, args: &Args<'a>) -> Option<Rc<Frame<'a>>> {
    let Value::Unknown(mut symbol) = *args.values().next()? else { return None };
    let is_file = cx.unknowns.is(symbol, Origin::File);
    if !is_file && symbol.gap.is_none() {
        symbol.is_loop_variant().then_some(())?;
        let message =
            format!("the rows that `{}` is given are unknown", shorten_name(cx.site.name));
        let help = "describe their reader in a catalog entry of kind `read` or `dataset`";
        symbol =
            symbol.with_gap(cx.record_gap(GapKind::UnknownCallee, GapScope::Nodes, message, help));
    }
    let frame = convert_to_frame(cx, &Value::Unknown(symbol));
    let granularity =
        if symbol.is_loop_variant() { Granularity::Batch } else { Granularity::Whole };
    Some(Rc::new(Frame { granularity, ..forget_columns(cx, &frame) }))
}

/// Whether a module that is given an output and other values computes a loss, and is no layer.
fn is_loss_module<'a>(cx: &CallContext<'a>, module: &Value<'a>, class_name: &str) -> bool {
    let has_loss_name = [class_name, cx.site.name]
        .map(str::to_lowercase)
        .iter()
        .any(|name| names::LOSS_WORDS.iter().any(|word| name.contains(word)));
    has_loss_name || (cx.networks.owner.is_none() && !has_weights(cx, module))
}

/// `network(batch)`.
pub fn run_forward_pass<'a>(
    cx: &mut CallContext<'a>,
    receiver: &Value<'a>,
    args: &Args<'a>,
) -> Value<'a> {
    let mut frames = collect_inputs(cx, args);
    if frames.is_empty() && has_weights(cx, receiver) {
        frames.extend(convert_unknown_batch(cx, args));
    }
    let (Some(estimator), Some(input)) = (cx.heap.estimator(receiver), frames.first().cloned())
    else {
        // A layer in a functional model propagates its fitted state.
        let fitted_value =
            cx.heap.estimator(receiver).and_then(|layer| layer.fitted.as_ref()?.fitted_value);
        let fitted_value =
            fitted_value.map(|fit| wrap_fitted_node(fit, cx.get_symbol(receiver), true));
        return derive_value(
            cx,
            cx.get_symbol(receiver),
            &Args::of(args.values().cloned().chain(fitted_value)),
        );
    };
    if estimator.kind() != Kind::Model {
        let table = cx.heap.table(input);
        return apply_transform(cx, receiver, &table);
    }
    if frames.get(1).is_some_and(|it| it.predictions.is_some() != input.predictions.is_some())
        && is_loss_module(cx, receiver, estimator.call.name)
    {
        return create_score(cx, cx.site.name, args);
    }
    // A layer that a method of a network calls is a part of that network.
    let owner = cx.networks.owner.clone().filter(|_| !has_weights(cx, receiver));
    let network = owner.unwrap_or_else(|| receiver.clone());
    let earlier = input.predictions.as_ref().map_or_default(|earlier| earlier.passes.clone());
    let original = match earlier.first() {
        Some(&pass) => restrict_input(cx, cx.networks.passes[pass].input.clone(), &input),
        None => input.clone(),
    };
    if earlier.last().is_some_and(|&pass| cx.networks.passes[pass].network.is_same(&network)) {
        return cx.heap.table(input.at(input.node));
    }
    let model = get_trained_model(cx, &network);
    let mut output = match model {
        Some(model) => emit_predictions(cx, model, &original, !input.noise),
        None => Frame { form: Form::Array(None), ..forget_columns(cx, &input) },
    };
    Rc::make_mut(output.predictions.get_or_insert_default()).passes =
        earlier.into_iter().take(MAX_PASSES).chain([cx.networks.passes.len()]).collect();
    let nodes = model.map(|_| output.node).into_iter().collect();
    cx.networks.passes.push(Pass {
        network,
        input: original,
        truth: None,
        nodes,
        is_training: false,
    });
    cx.heap.table(output)
}

/// The rows of `input` that were selected from the `output` for it.
fn restrict_input<'a>(
    cx: &mut CallContext<'a>,
    input: Rc<Frame<'a>>,
    output: &Frame<'a>,
) -> Rc<Frame<'a>> {
    match output.rows.selected.as_ref().filter(|selected| selected.0 == input.rows.symbol) {
        Some((_, selectors)) => Rc::new(select_rows(cx, &input, selectors)),
        None => input,
    }
}

/// Records that a loss reads `output`. A loss on some of its rows trains on those alone.
pub fn record_loss_input<'a>(cx: &mut CallContext<'a>, output: &Frame<'a>, truth: Option<NodeId>) {
    for &index in output.predictions.iter().flat_map(|predictions| &predictions.passes) {
        if cx.networks.passes[index].truth.is_none() {
            let input = restrict_input(cx, cx.networks.passes[index].input.clone(), output);
            let pass = &mut cx.networks.passes[index];
            (pass.input, pass.truth) = (input, truth);
        }
    }
}

/// The predictions for `output`, if its network has loaded weights. Their training rows are unknown.
pub fn predict_with_loaded_weights<'a>(
    cx: &mut CallContext<'a>,
    output: &Frame<'a>,
) -> Option<Frame<'a>> {
    let own = output.predictions.as_ref().filter(|own| own.nodes.is_empty())?;
    let is_loaded =
        |pass: &Pass<'a>| pass.network.slot().is_some_and(|it| cx.networks.loaded.contains(&it));
    let index = own.passes.iter().copied().find(|&index| is_loaded(&cx.networks.passes[index]))?;
    let rows = create_source(cx, "<training rows of loaded weights>", Form::Array(None));
    let model = cx.emit(Op::Train(Box::new(Train {
        fits: false,
        ..Train::new("loaded weights", rows.node)
    })));
    cx.record_assumption(model, "the loaded weights were trained on other rows".into());
    let input = Frame { predictions: None, ..output.clone() };
    let mut predicted = emit_predictions(cx, model, &input, false);
    Rc::make_mut(predicted.predictions.get_or_insert_default()).passes = own.passes.clone();
    cx.networks.passes[index].nodes.push(predicted.node);
    Some(predicted)
}

/// `loss.backward()`: the passes behind the loss were training, not predicting.
pub fn run_backward_pass<'a>(cx: &mut CallContext<'a>, args: &Args<'a>) -> Value<'a> {
    let mut passes = collect_scores(cx, args.values()).map_or_default(|loss| loss.passes);
    let mut outputs = Vec::new();
    args.values().take(1).for_each(|value| collect_tables(cx, value, 1, &mut outputs));
    for output in outputs.iter().take(usize::from(passes.is_empty())) {
        record_loss_input(cx, output, output.predictions.as_ref().and_then(|own| own.truth));
        passes.extend(output.predictions.iter().flat_map(|own| own.passes.clone()));
        let last = passes.last().and_then(|&last| cx.networks.passes[last].network.slot());
        cx.networks.returning_loss.extend(last);
    }
    cx.builder.events.opaque_training.extend(passes.is_empty().then_some(cx.site));
    let Some(entry) = cx.catalog.member(Owner::Model, "fit") else { return Value::None };
    let mut trained = Vec::new();
    for index in passes {
        cx.networks.passes[index].is_training = true;
        let Pass { network, input, truth, nodes, .. } = cx.networks.passes[index].clone();
        for node in nodes {
            cx.builder.set_condition(node, Condition::NEVER);
            cx.builder.events.predictions.retain(|on_record| on_record.0 != node);
        }
        if trained.contains(&(network.slot(), input.node)) {
            continue;
        }
        trained.push((network.slot(), input.node));
        let (input, truth) = restrict_unlabelled_training(cx, input, truth);
        let label = truth.map(|node| Frame { form: Form::Array(None), ..input.at(node) });
        let data = Frame { granularity: Granularity::Whole, ..(*input).clone() };
        let args = Args::of([data].into_iter().chain(label).map(|frame| cx.heap.table(frame)));
        train_on_earlier_folds(cx, &network, &args);
        fit_estimator(cx, &network, &BoundCall { name: "fit", entry, args });
    }
    Value::None
}

/// A network that outlives a loop, and is given the rows before and after a moving slice, was
/// trained on that slice in another iteration.
pub fn train_on_earlier_folds<'a>(
    cx: &mut CallContext<'a>,
    network: &Value<'a>,
    args: &Args<'a>,
) -> Option<()> {
    let fresh_since = cx.heap.estimator(network)?.fresh_since;
    cx.loops.first().filter(|outermost| outermost.serial > fresh_since)?;
    let data = cx.heap.frame(args.positional.first()?)?;
    let [before, after] = data.rows.members.as_deref()? else { return None };
    let get_slice = |frame: &Frame<'a>| match &cx.builder.node(frame.node).op {
        Op::Slice { input, slice } if slice.moves => Some((*input, slice)),
        _ => None,
    };
    let ((whole, first), (other, second)) = get_slice(before).zip(get_slice(after))?;
    (whole == other && first.from == Bound::start() && second.to == Bound::end()).then_some(())?;
    let rows =
        Rows { symbol: before.rows.selected.as_ref()?.0, members: None, ..(*data.rows).clone() };
    let args = Args::of([cx.heap.table(Frame { rows: Rc::new(rows), ..data.at(whole) })]);
    let entry = cx.catalog.member(Owner::Model, "fit")?;
    fit_estimator(cx, network, &BoundCall { name: "fit", entry, args });
    Some(())
}
