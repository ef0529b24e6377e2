//! Puts a transform or a resampler in a pipeline with the model, so that each fold fits its own.
//!
//! Cross-validation clones the pipeline, so the original fit stays for any other code that uses it.

use ruff_python_ast::{Expr, ExprCall};
use ruff_text_size::Ranged;

use super::bindings::MAX_DEPTH;
use super::fitting::require_inductive;
use super::patch::{Patch, PatchBuilder};
use super::reorder::{HoldOut, format_variable_name};
use super::script::{
    Script, StatementId, get_callee_name, get_end, get_items, get_method, get_name, get_start,
    get_string, has_unpacking,
};
use super::{Context, NO_REPAIR, Result, require};
use crate::catalog::{Kind, library_of};

const CHANGED: &str = "its output is changed again before the cross-validation";
/// The name of the model's step in the pipeline of a search.
const MODEL_STEP: &str = "model";

struct PipelineBuilder<'a> {
    script: &'a Script<'a>,
    patch: PatchBuilder<'a>,
    /// The call that fits `estimator`.
    fit: &'a ExprCall,
    estimator: &'a Expr,
    constructor: &'a ExprCall,
    is_resampler: bool,
}

pub fn wrap_in_pipeline(context: &Context<'_>) -> Result<Vec<Patch>> {
    let (script, fit) = (context.script, context.find_call(context.finding.step)?);
    let Some((estimator, method @ ("fit" | "fit_transform" | "fit_resample" | "fit_sample"))) =
        get_method(fit)
    else {
        return Err(
            "a pipeline needs an estimator, and this step is a plain function or statistic".into(),
        );
    };
    require_inductive(context, estimator)?;
    let constructor =
        script.find_constructor(estimator).ok_or("the estimator is not created in this file")?;
    let path = script.resolve_path(&constructor.func).unwrap_or_default();
    let is_cloneable = matches!(
        library_of(&path),
        "sklearn" | "imblearn" | "category_encoders" | "feature_engine"
    );
    require(
        is_cloneable && !path.contains(".Label"),
        "the estimator cannot be a step of a scikit-learn pipeline",
    )?;
    let (patch, is_resampler) = (PatchBuilder::new(script), method.ends_with("sample"));
    let mut builder = PipelineBuilder { script, patch, fit, estimator, constructor, is_resampler };
    let mut wrapped_count = 0;
    for &step in &context.finding.affected_scores {
        let Ok(call) = context.find_call(step) else { continue };
        if script
            .get_entry(call)
            .is_some_and(|it| matches!(it.kind, Kind::CrossValidate | Kind::CrossPredict))
        {
            builder.wrap_function(call)?;
        } else if let Some((search, "fit")) = get_method(call) {
            builder.wrap_search(call, search)?;
        } else {
            continue;
        }
        wrapped_count += 1;
    }
    require(wrapped_count > 0, "the folds are drawn by a loop, in which the fit cannot be placed")?;
    Ok(vec![
        builder
            .patch
            .finish(format!("put {} in a pipeline with the model", get_callee_name(constructor))),
    ])
}

impl<'a> PipelineBuilder<'a> {
    /// Whether `call` applies the estimator.
    fn is_application(&self, call: &'a ExprCall) -> bool {
        call.range() == self.fit.range() && get_callee_name(call) != "fit"
            || matches!(get_method(call), Some((receiver, "transform"))
                if self.script.find_constructor(receiver).is_some_and(|it| it.range() == self.constructor.range()))
    }

    /// Code that gives, in the statement `id`, the rows of `node` before the estimator was applied.
    fn find_input(&mut self, node: &'a Expr, id: StatementId, depth: usize) -> Result<String> {
        let (script, depth) = (self.script, depth.checked_sub(1).ok_or(CHANGED)?);
        let (value, index) = match node {
            Expr::Name(_) => script
                .find_unmutated_definition(node)
                .map(|it| (it.value, it.index))
                .ok_or(CHANGED)?,
            _ => (node, None),
        };
        let call = match value {
            Expr::Call(call) => call,
            Expr::Name(_) if index.is_none() => return self.find_input(value, id, depth),
            _ => return Err(CHANGED.into()),
        };
        if self.is_application(call) {
            let input = call.arguments.args.get(index.unwrap_or(0)).ok_or(CHANGED)?;
            return self.patch.preserve_value(input, id);
        }
        if let Some((split, index)) =
            HoldOut::parse(script, call).zip(index).filter(|_| !self.is_resampler)
        {
            // The split divides the untransformed table too.
            let input = self.find_input(&call.arguments.args[index / 2], split.statement, depth)?;
            let names = [index & !1, index | 1].map(|index| {
                self.patch.create_name(
                    &format!("{}_raw", script.get_text(&split.targets[index])),
                    split.statement,
                )
            });
            let (last_target, last_argument) =
                split.targets.last().zip(call.arguments.args.last()).ok_or(CHANGED)?;
            self.patch.insert(get_end(last_target), format!(", {}", names.join(", ")));
            self.patch.insert(get_end(last_argument), format!(", {input}"));
            return Ok(names[index % 2].clone());
        }
        // A conversion to a data frame changes no value.
        let is_conversion =
            script.resolve_path(&call.func).is_some_and(|path| path == "pandas.DataFrame");
        self.find_input(
            call.arguments.args.first().filter(|_| is_conversion).ok_or(CHANGED)?,
            id,
            depth,
        )
    }

    fn replace_with_input(&mut self, argument: Option<&'a Expr>) -> Result<()> {
        let argument = argument.ok_or(NO_REPAIR)?;
        let input = self.find_input(argument, self.script.get_statement_id(argument), MAX_DEPTH)?;
        self.patch.replace(argument, input);
        Ok(())
    }

    /// Passes the data at `position` of `call` as it was before the estimator.
    fn replace_data(&mut self, call: &'a ExprCall, position: usize) -> Result<()> {
        require(!has_unpacking(call), NO_REPAIR)?;
        self.replace_with_input(call.arguments.find_argument_value("X", position))?;
        if self.is_resampler {
            self.replace_with_input(call.arguments.find_argument_value("y", position + 1))?;
        }
        let has_step_options = ["params", "fit_params", "param_name", "return_estimator"]
            .iter()
            .any(|it| call.arguments.find_keyword(it).is_some());
        require(!has_step_options, "an argument of the cross-validation refers to the model itself")
    }

    /// The code for the estimator, as a step of a pipeline at `model`.
    fn format_step(&self, model: &Expr) -> Result<&'a str> {
        let (script, id) = (self.script, self.script.get_statement_id(model));
        let offset = get_end(script.get_statement(self.fit).node);
        let is_later = get_start(model) > offset;
        if self.estimator.is_name_expr()
            && is_later
            && script.is_unchanged(self.estimator, offset, id)
        {
            return Ok(script.get_text(self.estimator));
        }
        require(
            get_start(model) > get_end(self.constructor),
            "the search is created before the estimator",
        )?;
        let mut arguments = self.constructor.arguments.iter_source_order();
        require(
            arguments.all(|it| script.is_unchanged(it.value(), get_start(self.constructor), id)),
            CHANGED,
        )?;
        Ok(script.get_text(self.constructor))
    }

    fn get_pipeline_module(&self) -> &'static str {
        if self.is_resampler { "imblearn.pipeline" } else { "sklearn.pipeline" }
    }

    /// `model`, if it is a call of the pipeline constructor `name`.
    fn match_pipeline(&self, model: &'a Expr, name: &str) -> Option<&'a ExprCall> {
        let expected = format!("{}.{name}", self.get_pipeline_module());
        model.as_call_expr().filter(|call| self.script.resolve_path(&call.func) == Some(expected))
    }

    /// Refuses a model that selects columns by name, since a step before it yields an array.
    fn require_positional_columns(&self, model: &'a Expr) -> Result<()> {
        let is_pipeline = self
            .script
            .find_constructor(model)
            .and_then(|it| self.script.get_entry(it))
            .is_some_and(|it| it.kind == Kind::Pipeline);
        let selects_columns = || {
            self.script.list_calls().any(|it| {
                matches!(get_callee_name(it), "ColumnTransformer" | "make_column_transformer")
            })
        };
        require(
            self.is_resampler || !is_pipeline || !selects_columns(),
            "the model may select columns by name",
        )
    }

    /// `cross_val_score(model, X, y)` and its relatives.
    fn wrap_function(&mut self, call: &'a ExprCall) -> Result<()> {
        let model = call.arguments.find_argument_value("estimator", 0).ok_or(NO_REPAIR)?;
        require(get_callee_name(call) != "validation_curve", NO_REPAIR)?;
        self.require_positional_columns(model)?;
        self.replace_data(call, 1)?;
        let step = self.format_step(model)?;
        match self.match_pipeline(model, "make_pipeline").and_then(|it| it.arguments.args.first()) {
            Some(first) => self.patch.insert(get_start(first), format!("{step}, ")),
            None => {
                let function = self.patch.import_name(
                    self.get_pipeline_module(),
                    "make_pipeline",
                    get_start(call),
                )?;
                self.patch.wrap(model, &format!("{function}({step}, "), ")");
            }
        }
        Ok(())
    }

    /// `search.fit(X, y)`, where `search` is a `GridSearchCV` or one of its relatives.
    fn wrap_search(&mut self, fit: &'a ExprCall, search: &'a Expr) -> Result<()> {
        const NOT_A_SEARCH: &str = "the estimator that draws the folds cannot take a pipeline";
        let script = self.script;
        let constructor = script
            .find_constructor(search)
            .filter(|it| script.get_entry(it).is_some_and(|it| it.kind == Kind::Search));
        let constructor = constructor.ok_or(NOT_A_SEARCH)?;
        let arguments = &constructor.arguments;
        let grid = ["param_grid", "param_distributions"]
            .iter()
            .find_map(|name| arguments.find_argument_value(name, 1));
        let (model, grid) =
            arguments.find_argument_value("estimator", 0).zip(grid).ok_or(NOT_A_SEARCH)?;
        require(
            fit.arguments.len() <= 2 + usize::from(fit.arguments.find_keyword("groups").is_some()),
            "the search passes arguments to the model's `fit`",
        )?;
        self.require_positional_columns(model)?;
        self.replace_data(fit, 0)?;
        let step_name = format_variable_name(get_callee_name(self.constructor));
        let step = format!("(\"{step_name}\", {})", self.format_step(model)?);
        let steps = self
            .match_pipeline(model, "Pipeline")
            .and_then(|it| get_items(it.arguments.args.first()?)?.first());
        match steps {
            Some(first) => self.patch.insert(get_start(first), format!("{step}, ")),
            None => {
                let class = self.patch.import_name(
                    self.get_pipeline_module(),
                    "Pipeline",
                    get_start(constructor),
                )?;
                self.patch.wrap(model, &format!("{class}([{step}, (\"{MODEL_STEP}\", "), ")])");
                self.prefix_grid(grid)?;
            }
        }
        for holder in [constructor, fit] {
            match script.get_assignment_target(holder).map(get_name) {
                Some(Some(name)) => {
                    for occurrence in script.list_uses(name, script.get_statement_id(holder)) {
                        self.update_search_use(
                            occurrence.node.ok_or(NO_REPAIR)?,
                            fit,
                            steps.is_none(),
                        )?;
                    }
                }
                _ => {
                    let is_fitted_directly = script
                        .get_method_call_on(holder)
                        .is_some_and(|it| it.0.range() == fit.range());
                    require(
                        is_fitted_directly || script.is_only_displayed(holder),
                        "the search is used in a way that a pipeline would change",
                    )?
                }
            }
        }
        Ok(())
    }

    /// Makes the keys of `grid` refer to the model's step.
    fn prefix_grid(&mut self, grid: &'a Expr) -> Result<()> {
        let script = self.script;
        let value = script.resolve_value(grid);
        let dictionaries = get_items(value).unwrap_or(std::slice::from_ref(value));
        let keys: Option<Vec<_>> = (dictionaries.iter())
            .map(|it| {
                it.as_dict_expr()?
                    .iter_keys()
                    .map(|key| key.and_then(Expr::as_string_literal_expr))
                    .collect::<Option<Vec<_>>>()
            })
            .collect();
        let is_exclusive = !grid.is_name_expr()
            || script.find_unmutated_definition(grid).is_some_and(|it| {
                it.value.range() == value.range()
                    && script.list_uses(script.get_text(grid), it.statement).len() == 1
            });
        if let Some(keys) = keys.filter(|_| is_exclusive) {
            for part in keys.iter().flatten().filter_map(|key| key.value.iter().next()) {
                self.patch.insert(get_start(part.content_range()), format!("{MODEL_STEP}__"));
            }
            return Ok(());
        }
        let is_dictionary = value.is_dict_expr()
            || value.as_call_expr().is_some_and(|it| get_callee_name(it) == "dict");
        let prefix = format!("{{\"{MODEL_STEP}__\" + key: values for key, values in ");
        match get_items(value) {
            Some(_) => self.patch.wrap(grid, &format!("[{prefix}grid.items()}} for grid in "), "]"),
            None if is_dictionary => self.patch.wrap(grid, &prefix, ".items()}"),
            None => return Err("the parameter grid is not defined in this function".into()),
        }
        Ok(())
    }

    /// Keeps the meaning of `node`, which is a use of the search. `is_prefixed` if the model has
    /// just become a step.
    fn update_search_use(
        &mut self,
        node: &'a Expr,
        fit: &'a ExprCall,
        is_prefixed: bool,
    ) -> Result<()> {
        let script = self.script;
        let refusal =
            || format!("`{}` is used in a way that a pipeline would change", script.get_text(node));
        // A function that reads a global may also be called while it holds another model.
        require(script.find_definition(node).is_some(), refusal())?;
        let Some(outer @ Expr::Attribute(attribute)) = script.get_parent(node) else {
            return require(script.is_only_displayed(node), refusal());
        };
        let key = script.get_parent(outer).and_then(Expr::as_subscript_expr).map(|it| &*it.slice);
        match (attribute.attr.as_str(), script.get_method_call_on(node)) {
            ("fit", Some((call, _))) => require(call.range() == fit.range(), refusal())?,
            ("predict" | "predict_proba" | "decision_function" | "score", Some((call, _))) => {
                if !self.is_resampler {
                    self.replace_with_input(call.arguments.find_argument_value("X", 0))?;
                }
            }
            ("best_estimator_", _) if is_prefixed => {
                // The model then receives rows that the original fit transformed.
                let mut data = fit
                    .arguments
                    .find_argument_value("X", 0)
                    .map(|it| script.resolve_value(it))
                    .into_iter();
                let is_same_fit =
                    data.any(|it| it.range() == self.fit.range()) || self.is_resampler;
                require(is_same_fit || script.is_only_displayed(outer), refusal())?;
                self.patch.insert(get_end(outer), "[-1]")
            }
            ("best_params_", _) if is_prefixed => match key
                .and_then(Expr::as_string_literal_expr)
                .and_then(|it| it.value.iter().next())
            {
                Some(part) => {
                    self.patch.insert(get_start(part.content_range()), format!("{MODEL_STEP}__"))
                }
                None if key.is_none() && script.is_only_displayed(outer) => {}
                None => {
                    require(!script.list_ancestors(outer).any(Expr::is_f_string_expr), refusal())?;
                    let prefix =
                        format!("{{key.removeprefix(\"{MODEL_STEP}__\"): value for key, value in ");
                    self.patch.wrap(outer, &prefix, ".items()}");
                }
            },
            ("cv_results_", _) => {
                let is_parameter_column = |key: &str| key.starts_with("param_");
                let mut strings = script.expressions.iter().filter_map(|it| get_string(it));
                require(!is_prefixed || !strings.any(is_parameter_column), refusal())?
            }
            (
                "best_score_" | "best_index_" | "best_params_" | "best_estimator_" | "n_splits_"
                | "refit_time_" | "classes_",
                _,
            ) => {}
            _ => return Err(refusal()),
        }
        Ok(())
    }
}
