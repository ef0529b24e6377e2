//! Calls of what neither the catalog nor the project defines.

use crate::catalog::{Kind, Owner, Role, last_name, names};
use crate::graph::{GapId, GapKind, GapScope, NodeAnnotation};
use crate::limits::MAX_RECURSION;
use crate::python::builder::shorten_name;
use crate::python::context::CallContext;
use crate::python::context::refinements::Origin;
use crate::python::domain::call::{Args, BoundCall};
use crate::python::domain::frame::Granularity;
use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::Value;
use crate::python::models::builtins::containers::{collect_tables, contains_rows, contains_tables};
use crate::python::models::calls::{call_entry, call_import};
use crate::python::models::estimators::fitting::get_fitted_node;
use crate::python::models::estimators::methods::{call_estimator_method, convert_to_estimator};
use crate::python::models::estimators::scores::create_score;
use crate::python::models::estimators::selection::{mark_reported, optimize_objective};
use crate::python::models::estimators::subclasses::get_library_part;
use crate::python::models::estimators::tuners::record_trial;
use crate::python::models::networks::graphs::call_with_graph;
use crate::python::models::networks::methods::{get_wrapped_network, record_wrapped_network};
use crate::python::models::networks::sessions::create_training_operation;
use crate::python::models::networks::training::run_backward_pass;
use crate::python::models::splitters::call_splitter;
use crate::python::models::tables::construction::convert_to_table;
use crate::python::models::tables::elementwise::{
    apply_opaque_call, forget_columns, forget_value_columns,
};
use crate::python::models::tables::methods::apply_operation;
use crate::python::models::tables::statistics::wrap_fitted_node;
use crate::python::models::taint::{collect_fitted, derive_value};

/// The gap that stands for the code of `callee`.
fn get_callee_gap<'a>(cx: &mut CallContext<'a>, callee: &Value<'a>) -> GapId {
    let help = "describe it in a catalog entry under `operators` in the configuration";
    let (kind, message) = match callee {
        _ if let Some(gap) = cx.get_symbol(callee).gap => return gap,
        Value::Function(function) => (
            GapKind::LimitExceeded,
            format!("`{}` calls itself more than {MAX_RECURSION} deep", function.name),
        ),
        Value::Import(path) if !path.starts_with('\0') => (
            GapKind::UnknownCallee,
            format!("`{path}` is not in the catalog, and its source is unavailable"),
        ),
        _ => (
            GapKind::UnknownCallee,
            format!("the code that `{}` calls is unknown", shorten_name(cx.site.name)),
        ),
    };
    cx.record_gap(kind, GapScope::Nodes, message, help)
}

/// Records the evidence that an unknown call trains or evaluates a model.
fn record_opaque_training<'a>(cx: &mut CallContext<'a>, name: &str, args: &Args<'a>) {
    let get_model = |value| {
        get_library_part(cx, value)
            .and_then(|it| cx.heap.estimator(&it))
            .filter(|it| it.kind() != Kind::Transform)
    };
    let is_untrained = |value| get_model(value).is_some_and(|model| model.fitted.is_none());
    let has_data = args.values().any(|value| {
        cx.heap.has_method(value, "__getitem__")
            || (contains_tables(cx, value)
                && cx
                    .heap
                    .frame(value)
                    .is_none_or(|it| !it.noise && it.granularity == Granularity::Whole))
    });
    if has_data && args.values().any(is_untrained) {
        let message = format!(
            "`{}` is given a model and data, and its source is unavailable",
            shorten_name(cx.site.name)
        );
        cx.record_gap(
            GapKind::UnknownCallee,
            GapScope::MissingScore,
            message,
            "describe it in a catalog entry of kind `fit`, `cross-validate` or `trainer`",
        );
    } else if name.to_lowercase().split('_').any(|word| names::TRAINING_CALLS.contains(&word))
        || args.values().any(is_untrained)
    {
        cx.builder.events.opaque_training.push(cx.site);
    }
}

/// Whether the first two of `args` are predictions and other rows, in either order.
fn compares_predictions<'a>(cx: &CallContext<'a>, args: &Args<'a>) -> bool {
    let mut operands = args.values().map(|value| {
        let mut frames = Vec::new();
        collect_tables(cx, value, u32::from(contains_rows(cx, value)), &mut frames);
        frames.first().map(|frame| frame.predictions.is_some())
    });
    matches!((operands.next(), operands.next()), (Some(Some(first)), Some(Some(second))) if first != second)
}

/// An unknown `meter` that is given a score gives it back from members such as `compute` and `avg`.
fn record_accumulated_score<'a>(cx: &mut CallContext<'a>, meter: &Value<'a>, score: &Value<'a>) {
    if let (Value::Unknown(symbol), Value::Score(_)) = (meter, score) {
        cx.unknowns
            .refinements
            .extend(names::AGGREGATE_MEMBERS.iter().map(|name| (symbol.with(name), score.clone())));
    }
}

/// A call of something that is neither in the catalog nor the project's own.
pub fn call_unknown<'a>(cx: &mut CallContext<'a>, callee: &Value<'a>, args: Args<'a>) -> Value<'a> {
    // A wrapper such as `jit` or `cache`.
    if let [function @ Value::Function(_)] = &args.positional[..] {
        return function.clone();
    }
    if let Some(network) =
        get_wrapped_network(cx, callee).filter(|_| args.values().any(|it| contains_tables(cx, it)))
    {
        return cx.call(&network, args);
    }
    if let Some(result) = call_with_graph(cx, callee, &args) {
        return result;
    }
    let name = last_name(cx.site.name);
    record_opaque_training(cx, name, &args);
    if names::REPORTING_PREFIXES.iter().any(|word| name.starts_with(word)) {
        args.values().for_each(|value| mark_reported(cx, value));
    }
    // A loss that the catalog lacks still compares predictions with true values.
    if compares_predictions(cx, &args) {
        let score = create_score(cx, cx.site.name, &args);
        record_accumulated_score(cx, callee, &score);
        return score;
    }
    let gap = get_callee_gap(cx, callee);
    let symbol = cx.get_symbol(callee).with_gap(gap);
    // What a tool such as SHAP derives from a trained model tells which columns matter to it.
    let trained = args.values().find(|value| {
        cx.heap
            .estimator(value)
            .is_some_and(|model| model.fitted.as_ref().is_some_and(|fitted| fitted.model.is_some()))
    });
    if let Some(fit) = trained
        .filter(|_| !args.values().any(|value| contains_tables(cx, value)))
        .and_then(|model| get_fitted_node(cx, model))
    {
        let result = wrap_fitted_node(fit, symbol, true);
        record_wrapped_network(cx, &result, &args);
        return result;
    }
    let is_fitted = collect_fitted(cx, [callee]).is_some();
    let args = Args { spread: args.spread.or_else(|| is_fitted.then(|| callee.clone())), ..args };
    let mut result = derive_value(cx, symbol, &args);
    record_wrapped_network(cx, &result, &args);
    if let Some(combined) = cx.heap.frame(&result) {
        // Even from one column it may have computed lags, which are no longer that column.
        let output = forget_columns(cx, &combined);
        let mut inputs = Vec::new();
        args.values().for_each(|value| collect_tables(cx, value, 1, &mut inputs));
        if output.granularity == Granularity::Whole && output.predictions.is_none() {
            let mixes_rows = inputs
                .iter()
                .any(|input| input.rows.symbol != output.rows.symbol && !input.rows.summary);
            cx.builder.annotate(
                output.node,
                if mixes_rows {
                    NodeAnnotation::Approximate(gap)
                } else {
                    NodeAnnotation::OpaqueTransform(gap)
                },
            );
        }
        result = cx.heap.table(output);
    }
    let settings = args
        .values()
        .filter(|it| it.is_scalar() || matches!(it, Value::Positions(_) | Value::List(_)));
    let test = settings.fold(symbol, |test, value| test.and(cx.get_symbol(value)));
    apply_opaque_call(cx, result, test)
}

/// A method of something unknown. Its name may tell that it is a model or a table.
pub fn call_unknown_method<'a>(
    cx: &mut CallContext<'a>,
    receiver: &Value<'a>,
    name: &'a str,
    args: Args<'a>,
) -> Value<'a> {
    let first = args.positional.first();
    match (name, cx.catalog.member(Owner::Model, name).map(|entry| (entry.kind, entry))) {
        ("run_cell_magic" | "run_line_magic", _)
            if first
                .and_then(Value::text)
                .is_some_and(|magic| ["time", "capture", "timeit"].contains(&magic)) =>
        {
            args.positional
                .last()
                .and_then(Value::text)
                .into_iter()
                .for_each(|code| _ = cx.language.run_quoted(cx, code));
            Value::None
        }
        // A pool of workers.
        ("map" | "imap", _)
            if matches!(
                first,
                Some(Value::Function(_) | Value::Settings(_) | Value::Method(_))
            ) && args.positional.len() == 2 =>
        {
            call_import(cx, "map", args)
        }
        ("submit", _) if matches!(first, Some(Value::Function(_))) => {
            let mut args = args;
            let function = args.positional.remove(0);
            cx.call(&function, args)
        }
        _ if matches!(&args.positional[..], [Value::Function(_)])
            && cx.catalog.member(Owner::Function, name).is_some() =>
        {
            args.positional[0].clone()
        }
        _ if names::BACKWARD_METHODS.contains(&name) => run_backward_pass(cx, &args),
        ("minimize" | "apply_gradients", _) if !cx.networks.placeholders.is_empty() => {
            create_training_operation(cx)
        }
        _ if let Some(score @ Value::Score(_)) =
            cx.unknowns.refinements.get(&cx.get_symbol(receiver).with(name)) =>
        {
            score.clone()
        }
        _ if names::ACCUMULATE_METHODS.contains(&name)
            && (compares_predictions(cx, &args)
                || (name != "append" && matches!(first, Some(Value::Score(_))))) =>
        {
            let score = create_score(cx, name, &args);
            record_accumulated_score(cx, receiver, &score);
            score
        }
        ("map" | "filter", _)
            if matches!((receiver, first), (Value::Unknown(_), Some(Value::Function(_)))) =>
        {
            receiver.clone()
        }
        ("split", _)
            if args.values().any(|value| {
                cx.heap.frame(value).is_some_and(|frame| frame.granularity == Granularity::Whole)
            }) =>
        {
            call_splitter(cx, receiver, &args)
        }
        (_, Some((Kind::Optimize, entry))) if entry.args.has(Role::Value) => {
            record_trial(cx, receiver, &BoundCall { name, entry, args })
        }
        (_, Some((Kind::Optimize, entry)))
            if args.values().any(|value| {
                matches!(
                    value,
                    Value::Function(_)
                        | Value::Method(_)
                        | Value::Instance(..)
                        | Value::Settings(_)
                )
            }) =>
        {
            let best = optimize_objective(cx, &BoundCall { name, entry, args });
            cx.unknowns.refinements.insert(cx.get_symbol(receiver), best.clone());
            best
        }
        (_, Some((Kind::Same, entry))) if entry.is_on(Role::PassesOn) => match &args.positional[..]
        {
            [only] => only.clone(),
            all => cx.heap.tuple(all.iter().cloned()),
        },
        (_, Some((Kind::Dataset | Kind::Read | Kind::Table, entry))) => {
            call_entry(cx, name, BoundCall { name, entry, args })
        }
        (_, Some((kind, entry)))
            if (kind == Kind::Fit || entry.is_on(Role::Fits))
                && !entry.is_on(Role::KnownOnly)
                && args.values().next().is_some() =>
        {
            let estimator = convert_to_estimator(cx, receiver);
            call_estimator_method(cx, &estimator, name, args)
        }
        // It was fitted elsewhere, and works row by row.
        (_, Some((kind @ (Kind::Transform | Kind::Predict), _)))
            if args.values().any(|value| matches!(value, Value::Table(_))) =>
        {
            let gap = get_callee_gap(cx, receiver);
            let result = derive_value(cx, Symbol::of(name).with_gap(gap), &args);
            if let Some(frame) = cx.heap.frame(&result) {
                cx.record_assumption(
                    frame.node,
                    format!(
                        "`{}` was fitted outside the program, on other rows",
                        shorten_name(cx.site.name)
                    ),
                );
            }
            cx.builder.events.opaque_training.extend((kind == Kind::Predict).then_some(cx.site));
            forget_value_columns(cx, result)
        }
        (_, None)
            if args.positional.first().is_some_and(|first| first.number().is_some())
                && matches!(receiver, Value::Unknown(symbol) if cx.unknowns.is(*symbol, Origin::File)) =>
        {
            let table = convert_to_table(cx, receiver);
            cx.call_method(table, name, args)
        }
        _ => match cx.catalog.table_method(name) {
            Some(entry)
                if !entry.is_on(Role::KnownOnly)
                    || matches!(receiver, Value::Fitted(_))
                    || matches!(receiver, Value::Unknown(symbol) if cx.unknowns.is(*symbol, Origin::EmptyFrame)) =>
            {
                apply_operation(cx, receiver.clone(), BoundCall { name, entry, args })
            }
            _ => {
                let method = match receiver {
                    Value::Fitted(_) => receiver.clone(),
                    _ => Value::Unknown(cx.get_symbol(receiver).with(name)),
                };
                let callee = cx.resolve(method);
                if matches!(callee, Value::Unknown(_) | Value::Fitted(_)) {
                    call_unknown(cx, &callee, args)
                } else {
                    cx.call(&callee, args)
                }
            }
        },
    }
}
