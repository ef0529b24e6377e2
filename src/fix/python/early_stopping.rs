//! Gives early stopping a validation set from the training rows, in place of the test rows.

use ruff_python_ast::Expr;

use super::patch::{Patch, PatchBuilder};
use super::script::{get_items, get_keyword, get_method, get_name, get_start, has_unpacking};
use super::{Context, NO_REPAIR, Result, require};

const VALIDATION_FRACTION: f64 = 0.2;

pub fn add_validation_split(context: &Context<'_>) -> Result<Vec<Patch>> {
    let (script, call) = (context.script, context.find_call(context.finding.step)?);
    let monitored = ["eval_set", "validation_data"].iter().find_map(|name| get_keyword(call, name));
    let (Some((_, "fit")), Some(monitored)) = (get_method(call), monitored) else {
        return Err(NO_REPAIR.into());
    };
    let find_argument = |names: &[&str], position| {
        names.iter().find_map(|name| call.arguments.find_argument_value(name, position))
    };
    let (data, labels) =
        find_argument(&["X", "x"], 0).zip(find_argument(&["y"], 1)).ok_or(NO_REPAIR)?;
    let (data_name, labels_name) =
        get_name(data).zip(get_name(labels)).ok_or("the training data is not a variable")?;
    let mut options = call.arguments.keywords.iter().filter_map(|keyword| keyword.arg.as_deref());
    let has_row_options = options.any(|name| {
        ["sample_weight", "group", "qid", "margin", "init_score", "steps"]
            .iter()
            .any(|it| name.contains(it))
    });
    require(
        !has_row_options && !has_unpacking(call),
        "another argument of the fit depends on the training rows",
    )?;
    require(
        !script.resolve_value(data).is_list_expr() && !script.resolve_value(data).is_dict_expr(),
        "the model has several inputs",
    )?;
    require(!script.list_ancestors(call).any(Expr::is_lambda_expr), NO_REPAIR)?;

    let items = get_items(script.resolve_value(monitored)).ok_or(NO_REPAIR)?;
    let is_list_of_pairs = items.iter().all(|item| get_items(item).is_some());
    let pairs: Vec<_> =
        if is_list_of_pairs { items.iter().filter_map(get_items).collect() } else { vec![items] };
    let is_training = |pair: &[Expr]| pair.first().is_some_and(|it| script.is_same_text(it, data));
    let held_out_count = pairs.iter().filter(|pair| !is_training(pair)).count();
    require(held_out_count == 1 && pairs.iter().all(|pair| pair.len() == 2), NO_REPAIR)?;

    // The recheck rejects the shuffled split if the rows are a time series.
    let splits = [("random_state=0", "a random"), ("shuffle=False", "the last")];
    let build_patch = |(option, description): (&str, &str)| {
        let (mut patch, id) = (PatchBuilder::new(script), script.get_statement_id(call));
        let [fit_data, validation_data, fit_labels, validation_labels] =
            ["X_fit", "X_validation", "y_fit", "y_validation"]
                .map(|name| patch.create_name(name, id));
        let function =
            patch.import_name("sklearn.model_selection", "train_test_split", get_start(call))?;
        let code = format!(
            "{fit_data}, {validation_data}, {fit_labels}, {validation_labels} = \
             {function}({data_name}, {labels_name}, test_size={VALIDATION_FRACTION}, {option})"
        );
        patch.insert_before(script.statements[id].node, &code)?;
        let format_pair = |pair: &&[Expr]| match is_training(pair) {
            true => format!("({fit_data}, {fit_labels})"),
            false => format!("({validation_data}, {validation_labels})"),
        };
        let code = pairs.iter().map(format_pair).collect::<Vec<_>>().join(", ");
        patch.replace(monitored, if is_list_of_pairs { format!("[{code}]") } else { code });
        patch.replace(data, &fit_data);
        patch.replace(labels, &fit_labels);
        Ok(patch.finish(format!(
            "stopped early on {description} {}% of `{data_name}`",
            VALIDATION_FRACTION * 100.0
        )))
    };
    splits.into_iter().map(build_patch).collect()
}
