//! Changes how rows are split: by time, by group, with a gap or with stratification.

use ruff_python_ast::{Expr, ExprCall};

use super::bindings::{Container, MAX_DEPTH};
use super::patch::{Patch, PatchBuilder};
use super::reorder::HoldOut;
use super::script::{
    Script, get_callee_name, get_end, get_keyword, get_method, get_root, get_start, has_unpacking,
    is_repeatable,
};
use super::{Context, NO_REPAIR, Result, require};
use crate::catalog::Kind;
use crate::graph::{Op, Source, StepId};
use crate::rules::{FixParameter, Role};

const MODULE: &str = "sklearn.model_selection";

/// Where the code decides on the folds.
struct Folds<'a> {
    /// The call that takes the data: `cross_val_score`, `search.fit` or `splitter.split`.
    consumer: &'a ExprCall,
    /// The index of the data among the positional arguments of `consumer`.
    data_position: usize,
    /// The call that takes `cv`, unless the code calls `split` itself.
    owner: Option<&'a ExprCall>,
    /// The value of `cv`, or the receiver of `split`.
    argument: Option<&'a Expr>,
    splitter: Option<&'a ExprCall>,
}

impl<'a> Folds<'a> {
    fn parse(script: &Script<'a>, consumer: &'a ExprCall) -> Result<Self> {
        let kind = script.get_entry(consumer).map(|entry| entry.kind);
        let (owner, data_position) = match (kind, get_method(consumer)) {
            (Some(Kind::CrossValidate | Kind::CrossPredict), _) => (Some(consumer), 1),
            (_, Some((search, "fit"))) => {
                (Some(script.find_constructor(search).ok_or(NO_REPAIR)?), 0)
            }
            (_, Some((_, "split"))) => (None, 0),
            _ => return Err(NO_REPAIR.into()),
        };
        require(!has_unpacking(consumer) && !owner.is_some_and(has_unpacking), NO_REPAIR)?;
        let argument = match owner {
            Some(owner) => get_keyword(owner, "cv"),
            None => get_method(consumer).map(|method| method.0),
        };
        let splitter = argument.and_then(|argument| script.find_constructor(argument));
        let is_count = argument.is_none_or(|it| script.resolve_value(it).is_literal_expr());
        let is_known = splitter
            .and_then(|it| script.resolve_path(&it.func))
            .is_some_and(|path| path.starts_with(MODULE));
        require(is_count || is_known, "the splitter is not created in this file")?;
        Ok(Self { consumer, data_position, owner, argument, splitter })
    }

    /// Replaces the splitter with `class`. It keeps the number of folds and the options `kept`.
    fn replace_splitter(
        &self,
        patch: &mut PatchBuilder<'a>,
        class: &str,
        kept: &[&str],
    ) -> Result<()> {
        let script = patch.script;
        let Some(splitter) = self.splitter else {
            let owner = self.owner.ok_or(NO_REPAIR)?;
            let count = self
                .argument
                .filter(|it| !it.is_none_literal_expr())
                .map_or("", |it| script.get_text(it));
            let class = patch.import_name(MODULE, class, get_start(owner))?;
            patch.set_keyword(owner, "cv", &format!("{class}({count})"));
            return Ok(());
        };
        let count = splitter
            .arguments
            .args
            .first()
            .filter(|_| !get_callee_name(splitter).starts_with("Leave"));
        let options = ["n_splits"]
            .iter()
            .chain(kept)
            .filter_map(|name| splitter.arguments.find_keyword(name));
        let arguments: Vec<_> = count
            .map(|it| script.get_text(it))
            .into_iter()
            .chain(options.map(|it| script.get_text(it)))
            .collect();
        let class = patch.import_name(MODULE, class, get_start(splitter))?;
        patch.replace(splitter, format!("{class}({})", arguments.join(", ")));
        Ok(())
    }
}

/// The step of the split: the finding's own, unless its trace names another.
fn get_split_step(context: &Context<'_>) -> StepId {
    let is_split = |step| context.list_operations(step).any(|it| matches!(it.1, Op::Split { .. }));
    let traced = context.finding.trace.iter().find(|it| it.role == Role::Split);
    traced.filter(|_| !is_split(context.finding.step)).map_or(context.finding.step, |it| it.step)
}

fn find_fact<'a, T>(
    context: &Context<'a>,
    get_fact: impl Fn(&'a Source) -> Option<T>,
) -> Option<T> {
    context.graph.sources().find_map(get_fact)
}

pub fn split_by_time(context: &Context<'_>) -> Result<Vec<Patch>> {
    let (script, call) = (context.script, context.find_call(get_split_step(context))?);
    let mut patch = PatchBuilder::new(script);
    if script.is_sklearn_call(call, "train_test_split") {
        patch.set_keyword(call, "shuffle", "False");
        // scikit-learn refuses to stratify without shuffling.
        patch.remove_keyword(call, "stratify");
        return Ok(vec![patch.finish("held out the last rows, with `shuffle=False`")]);
    }
    let folds = Folds::parse(script, call)?;
    let needs_partition =
        script.get_entry(call).is_some_and(|entry| entry.kind == Kind::CrossPredict);
    require(!needs_partition, "TimeSeriesSplit makes no prediction for the first rows")?;
    folds.replace_splitter(&mut patch, "TimeSeriesSplit", &[])?;
    Ok(vec![patch.finish("drew the folds with TimeSeriesSplit")])
}

pub fn set_gap(context: &Context<'_>) -> Result<Vec<Patch>> {
    let (script, call) = (context.script, context.find_call(get_split_step(context))?);
    let gap = context.finding.fix_parameters.iter().find_map(|parameter| match parameter {
        FixParameter::Gap(gap) => gap.in_rows(find_fact(context, |source| source.frequency)),
        _ => None,
    });
    let gap = gap.filter(|&rows| rows > 0 && rows < crate::graph::Length::UNKNOWN.rows / 2);
    let gap = gap.ok_or("the gap is not a known number of rows")?;
    // `gap` counts rows, and a table of several series has many rows for each time.
    require(
        context.graph.sources().all(|source| source.series.is_empty()),
        "the table holds several series",
    )?;
    let mut patch = PatchBuilder::new(script);
    if let Some(split) = HoldOut::parse(script, call) {
        let parts: Vec<_> = split
            .targets
            .iter()
            .step_by(2)
            .map(|it| script.get_text(it))
            .filter(|it| *it != "_")
            .collect();
        let slices: Vec<_> = parts.iter().map(|part| format!("{part}[:-{gap}]")).collect();
        patch.insert_after(
            script.statements[split.statement].node,
            &format!("{} = {}", parts.join(", "), slices.join(", ")),
        )?;
        return Ok(vec![patch.finish(format!("dropped the last {gap} training rows"))]);
    }
    let splitter = Folds::parse(script, call)?
        .splitter
        .filter(|it| script.is_sklearn_call(it, "TimeSeriesSplit"));
    patch.set_keyword(splitter.ok_or(NO_REPAIR)?, "gap", &gap.to_string());
    Ok(vec![patch.finish(format!("set `gap={gap}`"))])
}

/// The code for the group of each row of `data`: a column of the table that `data` was taken from.
fn format_groups<'a>(context: &Context<'a>, data: &'a Expr) -> Result<String> {
    const UNAVAILABLE: &str = "the group column is not available where the rows are split";
    let script = context.script;
    let columns = find_fact(context, |source| source.group.get()).map(Vec::as_slice);
    let Some([column]) = columns else { return Err(UNAVAILABLE.into()) };
    let (id, mut node) = (script.get_statement_id(data), data);
    for _ in 0..MAX_DEPTH {
        let table = get_root(node);
        // Only a selection of columns keeps the rows.
        let selection = &script.document.text[get_end(table)..get_end(node)];
        let selects_columns = selection.is_empty()
            || selection.starts_with("[[")
            || selection == ".values"
            || (selection.starts_with(".drop(")
                && (selection.contains("columns") || selection.contains("axis")))
            || node.as_subscript_expr().is_some_and(|it| {
                it.value.is_name_expr() && script.resolve_value(&it.slice).is_list_expr()
            });
        require(selects_columns && script.is_unchanged(table, get_start(node), id), UNAVAILABLE)?;
        let definition =
            script.find_definition(table).filter(|it| it.index.is_none()).ok_or(UNAVAILABLE)?;
        let mut calls = super::script::list_chained_calls(definition.value);
        let is_source =
            calls.any(|call| script.get_entry(call).is_some_and(|it| it.kind == Kind::Read));
        if is_source
            || (!selection.is_empty() && script.is_same_text(get_root(definition.value), table))
        {
            let mut writes = script
                .list_occurrences(script.get_text(table), id)
                .into_iter()
                .filter(|it| it.access != super::bindings::Access::Read);
            let is_dropped = writes.any(|it| {
                let code = script.get_text(script.statements[it.statement].node);
                code.contains(column.as_str())
                    && ["drop(", "pop(", "del ", "index"].iter().any(|word| code.contains(word))
            });
            require(!is_dropped, UNAVAILABLE)?;
            return Ok(format!(
                "{}[{}]",
                script.get_text(table),
                serde_json::Value::from(column.as_str())
            ));
        }
        node = definition.value;
    }
    Err(UNAVAILABLE.into())
}

pub fn split_by_group(context: &Context<'_>) -> Result<Vec<Patch>> {
    let (script, call) = (context.script, context.find_call(get_split_step(context))?);
    if let Some(split) = HoldOut::parse(script, call) {
        return Ok(vec![hold_out_groups(context, &split)?]);
    }
    let (folds, mut patch) = (Folds::parse(script, call)?, PatchBuilder::new(script));
    let arguments = &folds.consumer.arguments;
    if arguments.find_argument_value("groups", folds.data_position + 2).is_none() {
        let data = arguments.find_argument_value("X", folds.data_position).ok_or(NO_REPAIR)?;
        patch.set_keyword(folds.consumer, "groups", &format_groups(context, data)?);
    }
    let (class, kept): (_, &[_]) = match folds.splitter.map(get_callee_name) {
        Some("StratifiedKFold") => ("StratifiedGroupKFold", &["shuffle", "random_state"]),
        Some("ShuffleSplit" | "StratifiedShuffleSplit") => {
            ("GroupShuffleSplit", &["test_size", "train_size", "random_state"])
        }
        Some("LeaveOneOut") => ("LeaveOneGroupOut", &[]),
        _ => ("GroupKFold", &[]),
    };
    folds.replace_splitter(&mut patch, class, kept)?;
    Ok(vec![patch.finish(format!("drew the folds with {class}"))])
}

fn hold_out_groups<'a>(context: &Context<'a>, split: &HoldOut<'a>) -> Result<Patch> {
    let (script, HoldOut { call, statement, .. }) = (context.script, split);
    let (mut patch, tables) = (PatchBuilder::new(script), &call.arguments.args);
    let groups = format_groups(context, tables.first().ok_or(NO_REPAIR)?)?;
    let is_unshuffled =
        get_keyword(call, "shuffle").is_some_and(|it| script.get_text(it) != "True");
    require(!is_unshuffled, "GroupShuffleSplit would not keep the order of the rows")?;
    let options = ["test_size", "train_size", "random_state"]
        .iter()
        .filter_map(|it| call.arguments.find_keyword(it));
    let mut options: Vec<_> = options.map(|it| script.get_text(it)).collect();
    let mut sizes = ["test_size", "train_size"]
        .into_iter()
        .filter_map(|name| get_keyword(call, name))
        .peekable();
    if sizes.peek().is_none() {
        options.insert(0, "test_size=0.25");
    }
    require(
        sizes.all(|size| script.get_text(script.resolve_value(size)).contains(['.', '/'])),
        "GroupShuffleSplit counts groups, and the size of the split counts rows",
    )?;
    let indices = ["train_indices", "test_indices"].map(|name| patch.create_name(name, *statement));
    let mut parts = Vec::new();
    for table in tables {
        let container = script.infer_container(table).filter(|_| is_repeatable(table));
        let container = container.ok_or_else(|| {
            format!("`{}` may be a data frame or an array", script.get_text(table))
        })?;
        let accessor = if container == Container::Pandas { ".iloc" } else { "" };
        parts.extend(
            indices.iter().map(|it| format!("{}{accessor}[{it}]", script.format_operand(table))),
        );
    }
    let class = patch.import_name(MODULE, "GroupShuffleSplit", get_start(call))?;
    let (options, data) = (options.join(", "), script.get_text(&tables[0]));
    let code = format!(
        "{} = next({class}(n_splits=1, {options}).split({data}, groups={groups}))",
        indices.join(", ")
    );
    patch.insert_before(script.statements[*statement].node, &code)?;
    patch.replace(call, parts.join(", "));
    Ok(patch.finish("held out whole groups, with GroupShuffleSplit"))
}

pub fn stratify_split(context: &Context<'_>) -> Result<Vec<Patch>> {
    let (script, call) = (context.script, context.find_call(get_split_step(context))?);
    let mut patch = PatchBuilder::new(script);
    if script.is_sklearn_call(call, "train_test_split") {
        let [_, labels] = &call.arguments.args[..] else { return Err(NO_REPAIR.into()) };
        let is_shuffled =
            get_keyword(call, "shuffle").is_none_or(|it| script.get_text(it) == "True");
        require(is_shuffled && is_repeatable(labels), NO_REPAIR)?;
        patch.set_keyword(call, "stratify", script.get_text(labels));
    } else {
        let folds = Folds::parse(script, call)?;
        let has_labels = call.arguments.find_argument_value("y", folds.data_position + 1).is_some();
        require(
            has_labels && folds.splitter.is_some_and(|it| get_callee_name(it) == "KFold"),
            NO_REPAIR,
        )?;
        folds.replace_splitter(&mut patch, "StratifiedKFold", &["shuffle", "random_state"])?;
    }
    Ok(vec![patch.finish("stratified the split by the labels")])
}
