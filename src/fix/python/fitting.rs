//! Fits a transform on the training rows only, and still applies it to the whole table.

use ruff_python_ast::{Expr, ExprCall};

use super::patch::Patch;
use super::script::{
    Script, get_callee_name, get_end, get_keyword, get_method, get_name, get_start, has_unpacking,
    is_repeatable,
};
use super::selector::{Selector, build_selectors};
use super::{Context, NO_REPAIR, Result, require, statistics};
use crate::graph::{Learns, Op};

/// Estimators that cannot transform rows that they were not fitted on.
const TRANSDUCTIVE: [&str; 4] = ["TSNE", "MDS", "SpectralEmbedding", "ClassicalMDS"];
/// Attributes that have one entry for each row of the fit.
const PER_ROW_ATTRIBUTES: [&str; 5] =
    ["labels_", "embedding_", "negative_outlier_factor_", "oob_prediction_", "fittedvalues"];
/// scikit-learn's scaling functions, each with its estimator.
const SCALING_FUNCTIONS: [(&str, &str); 4] = [
    ("scale", "StandardScaler"),
    ("minmax_scale", "MinMaxScaler"),
    ("maxabs_scale", "MaxAbsScaler"),
    ("robust_scale", "RobustScaler"),
];

pub fn restrict_fit(context: &Context<'_>) -> Result<Vec<Patch>> {
    let call = context.find_call(context.finding.step)?;
    let mut patches = Vec::new();
    for mut selector in build_selectors(context, call)? {
        match get_method(call) {
            Some((estimator, "fit" | "fit_transform" | "fit_on_texts" | "fit_predict")) => {
                restrict_estimator(context, call, estimator, &mut selector)?
            }
            _ if find_scaler(context.script, call).is_some() => {
                replace_scaling_function(call, &mut selector)?
            }
            _ => statistics::restrict_statistic(call, &mut selector)?,
        }
        let name = &context.graph.step(context.finding.step).name;
        let summary = format!("restricted `{name}` to the training rows{}", selector.remark);
        patches.push(selector.patch.finish(summary));
    }
    Ok(patches)
}

/// Refuses an estimator that can fail on, or cannot be applied to, rows that it was not fitted on.
pub fn require_inductive<'a>(context: &Context<'a>, estimator: &'a Expr) -> Result<()> {
    let script = context.script;
    let class = script.find_constructor(estimator).map(get_callee_name).unwrap_or_default();
    require(!TRANSDUCTIVE.contains(&class), format!("{class} cannot transform new rows"))?;
    let learns_categories = context.list_operations(context.finding.step).any(|(_, operation)| {
        matches!(operation, Op::Fit { operator, .. } if operator.learns == Learns::Categories)
    });
    let handles_unknown =
        script.list_calls().any(|call| get_keyword(call, "handle_unknown").is_some());
    require(
        !learns_categories || handles_unknown,
        "its encoder would fail on a category that only held-out rows have",
    )?;
    let attributes = script.expressions.iter().filter_map(|node| node.as_attribute_expr());
    let get_origin = |node| script.find_constructor(node).map(get_start);
    let mut attributes = attributes.filter(|it| {
        PER_ROW_ATTRIBUTES.contains(&it.attr.as_str())
            && get_origin(&it.value).zip(get_origin(estimator)).is_none_or(|(a, b)| a == b)
    });
    match attributes.next() {
        Some(attribute) => {
            Err(format!("`{}` must have an entry for every row", script.get_text(attribute)))
        }
        None => Ok(()),
    }
}

/// The data argument of a call of `fit`, and the labels if it has them.
pub fn get_fit_arguments(call: &ExprCall) -> Result<(&Expr, Option<&Expr>)> {
    let data = call.arguments.find_argument_value("X", 0).ok_or(NO_REPAIR)?;
    let labels = call.arguments.find_argument_value("y", 1);
    let has_others = call.arguments.len() > 1 + usize::from(labels.is_some());
    require(
        !has_others && !has_unpacking(call),
        "the fit has arguments besides the data and the labels",
    )?;
    Ok((data, labels.filter(|labels| !labels.is_none_literal_expr())))
}

fn restrict_estimator<'a>(
    context: &Context<'a>,
    call: &'a ExprCall,
    estimator: &'a Expr,
    selector: &mut Selector<'_>,
) -> Result<()> {
    let script = context.script;
    let (data, labels) = get_fit_arguments(call)?;
    require_inductive(context, estimator)?;
    statistics::require_whole_table(script, data)?;
    if let Some(method) = get_callee_name(call).strip_prefix("fit_").filter(|it| *it != "on_texts")
    {
        let class = script.find_constructor(estimator).map(get_callee_name).unwrap_or_default();
        require(
            labels.is_none() || !class.ends_with("Encoder"),
            format!("{class} encodes its training rows differently in `fit_transform`"),
        )?;
        require(
            method == "transform" || class.ends_with("KMeans") || class.ends_with("Mixture"),
            NO_REPAIR,
        )?;
        require(
            is_repeatable(data),
            format!("`{}` cannot be evaluated twice", script.get_text(data)),
        )?;
        let callee_end = get_end(&*call.func);
        selector.patch.replace_range(callee_end - "fit_".len() - method.len()..callee_end, "fit");
        selector.patch.insert(get_end(call), format!(".{method}({})", script.get_text(data)));
    }
    [data].into_iter().chain(labels).for_each(|argument| selector.wrap_argument(argument));
    Ok(())
}

fn find_scaler(script: &Script<'_>, call: &ExprCall) -> Option<&'static str> {
    SCALING_FUNCTIONS.iter().find(|it| script.is_sklearn_call(call, it.0)).map(|it| it.1)
}

fn replace_scaling_function(call: &ExprCall, selector: &mut Selector<'_>) -> Result<()> {
    let script = selector.patch.script;
    let ([data], Some(class)) = (&call.arguments.args[..], find_scaler(script, call)) else {
        return Err(NO_REPAIR.into());
    };
    require(is_repeatable(data) && get_keyword(call, "axis").is_none(), NO_REPAIR)?;
    // The functions accept one column as a vector, and the estimators do not.
    let value = script.resolve_value(data);
    let is_vector = value
        .as_subscript_expr()
        .is_some_and(|it| it.slice.is_string_literal_expr() || get_name(&it.slice).is_some())
        || value.as_attribute_expr().is_some_and(|it| it.attr.as_str() != "values");
    require(!is_vector, format!("{class} does not accept a single column as a vector"))?;
    let class = selector.patch.import_name("sklearn.preprocessing", class, get_start(call))?;
    let options: Vec<_> = call.arguments.keywords.iter().map(|it| script.get_text(it)).collect();
    let data = script.get_text(data);
    let code = format!(
        "{class}({}).fit({}).transform({data})",
        options.join(", "),
        selector.format_call(data)
    );
    selector.patch.replace(call, code);
    Ok(())
}
