//! Stops fitting on, and resampling of, the test rows.

use ruff_python_ast::{Expr, ExprCall};

use super::bindings::Access;
use super::fitting::{get_fit_arguments, require_inductive};
use super::patch::{Patch, PatchBuilder};
use super::reorder::{HoldOut, Resampling, format_variable_name};
use super::script::{
    Script, get_callee_name, get_end, get_method, get_name, get_root, get_start, normalize_code,
};
use super::{Context, NO_REPAIR, Result, require};

const NO_COUNTERPART: &str = "no earlier fit on the same columns of the training rows was found";

/// The names that the training counterpart of the variable `test` may have.
fn list_training_names(script: &Script<'_>, test: &Expr) -> Vec<String> {
    let name = script.get_text(test);
    let splits = script.list_calls().filter_map(|call| HoldOut::parse(script, call));
    let pairs = splits.flat_map(|split| split.targets.chunks(2));
    let paired = pairs
        .filter(|pair| get_name(&pair[1]) == Some(name))
        .map(|pair| script.get_text(&pair[0]).to_owned());
    let words = [
        ("test", "train"),
        ("Test", "Train"),
        ("validation", "train"),
        ("valid", "train"),
        ("val", "train"),
    ];
    let renamed = words.iter().filter(|it| name.contains(it.0)).map(|it| name.replace(it.0, it.1));
    paired.chain(renamed).collect()
}

/// Whether `training` is the code of `test` with the training variable in place of the test one.
fn is_counterpart(script: &Script<'_>, training: &Expr, test: &Expr) -> bool {
    let (root, code) = (get_root(test), normalize_code(script.get_text(test)));
    let training = normalize_code(script.get_text(training));
    list_training_names(script, root)
        .iter()
        .any(|name| code.replace(script.get_text(root), name) == training)
}

pub fn reuse_training_fit(context: &Context<'_>) -> Result<Vec<Patch>> {
    let (script, call) = (context.script, context.find_call(context.finding.step)?);
    let (estimator, method) = get_method(call).ok_or(NO_REPAIR)?;
    if matches!(method, "mean" | "median" | "mode") {
        return Ok(vec![reuse_training_statistic(script, call, estimator)?]);
    }
    require(matches!(method, "fit" | "fit_transform"), NO_REPAIR)?;
    require_inductive(context, estimator)?;
    let (data, labels) = get_fit_arguments(call)?;
    let mut patch = PatchBuilder::new(script);
    let fitted = find_fitted_estimator(&mut patch, call, estimator, data)?;
    let id = script.get_statement_id(call);
    if method == "fit_transform" {
        patch.replace(&*call.func, format!("{fitted}.transform"));
        if labels.is_some() {
            patch.replace(&call.arguments, format!("({})", script.get_text(data)));
        }
    } else if script.get_parent(call).is_some() || script.get_assignment_target(call).is_some() {
        patch.replace(call, &fitted);
    } else if script.get_text(estimator) == fitted {
        patch.remove_statement(id)?;
    } else {
        patch.replace(call, format!("{} = {fitted}", script.get_text(estimator)));
    }
    Ok(vec![patch.finish(format!(
        "applied `{fitted}` to `{}` without fitting it again",
        script.get_text(data)
    ))])
}

/// The code for the estimator that holds the fit on the training counterpart of `data`.
fn find_fitted_estimator<'a>(
    patch: &mut PatchBuilder<'a>,
    call: &ExprCall,
    estimator: &'a Expr,
    data: &Expr,
) -> Result<String> {
    let (script, id) = (patch.script, patch.script.get_statement_id(call));
    let fits = script.list_calls().filter(|it| get_end(it) <= get_start(call)).filter_map(|fit| {
        match get_method(fit)? {
            (receiver, "fit" | "fit_transform") => {
                Some((fit, receiver, get_fit_arguments(fit).ok()?.0))
            }
            _ => None,
        }
    });
    let mut fits: Vec<_> = fits.collect();
    fits.sort_by_key(|it| get_start(it.0));
    let constructor = script.find_constructor(estimator);
    let is_equivalent = |receiver: &'a Expr| {
        (receiver.is_name_expr() && script.is_same_text(receiver, estimator))
            || script
                .find_constructor(receiver)
                .zip(constructor)
                .is_some_and(|(a, b)| script.is_same_text(a, b))
    };
    let index =
        fits.iter().rposition(|it| is_equivalent(it.1) && is_counterpart(script, it.2, data));
    let index = index.ok_or(NO_COUNTERPART)?;
    let ((fit, receiver, _), later_fits) = (fits[index], &fits[index + 1..]);
    let statement = script.get_statement(fit);
    require(
        statement.scope == script.statements[id].scope
            && statement.block.contains(&get_start(call)),
        NO_COUNTERPART,
    )?;
    if let Expr::Call(constructor) = receiver {
        let name = patch.create_name(&format_variable_name(get_callee_name(constructor)), id);
        patch
            .insert_before(statement.node, &format!("{name} = {}", script.get_text(constructor)))?;
        patch.replace(receiver, &name);
        return Ok(name);
    }
    let is_refitted = later_fits
        .iter()
        .any(|it| script.is_same_text(it.1, receiver) && !script.is_same_text(it.2, data));
    let name = script.get_text(receiver);
    require(
        !is_refitted && script.is_unchanged(receiver, get_end(statement.node), id),
        format!("`{name}` no longer holds the fit on the training rows"),
    )?;
    Ok(name.to_owned())
}

/// `test[c].fillna(test[c].median())` takes the median of the training table, which must not have
/// been rescaled.
fn reuse_training_statistic(script: &Script<'_>, call: &ExprCall, data: &Expr) -> Result<Patch> {
    let is_fill = script
        .list_ancestors(call)
        .filter_map(Expr::as_call_expr)
        .any(|it| get_callee_name(it) == "fillna");
    let (root, id) = (get_root(data), script.get_statement_id(call));
    require(is_fill && !script.get_text(data).contains('('), NO_REPAIR)?;
    let is_usable = |name: &String| {
        let mut writes = script.list_occurrences(name, id);
        writes.retain(|it| it.access != Access::Read && it.statement < id);
        let is_plain = |it: &super::bindings::Occurrence<'_>| {
            script.get_text(script.statements[it.statement].node).contains("fillna")
        };
        writes.split_first().is_some_and(|(_, later)| later.iter().all(is_plain))
    };
    let name =
        list_training_names(script, root).into_iter().find(is_usable).ok_or(NO_COUNTERPART)?;
    let mut patch = PatchBuilder::new(script);
    patch.replace(root, &name);
    Ok(patch.finish(format!("took the {} from `{name}`", get_callee_name(call))))
}

pub fn remove_resampler(context: &Context<'_>) -> Result<Vec<Patch>> {
    let Resampling { statement, call, inputs, outputs } = Resampling::parse(context)?;
    let (script, mut patch) = (context.script, PatchBuilder::new(context.script));
    if inputs.iter().zip(outputs).all(|(input, output)| script.is_same_text(input, output)) {
        patch.remove_statement(statement)?;
    } else {
        patch.replace(call, inputs.map(|input| script.get_text(input)).join(", "));
    }
    Ok(vec![patch.finish("removed the resampling of the test rows")])
}
