//! Moves a transform or a resampler from before a split to after it.

use ruff_python_ast::{Expr, ExprCall};
use ruff_text_size::Ranged;

use super::bindings::{Access, Container};
use super::fitting::{get_fit_arguments, require_inductive};
use super::patch::{Patch, PatchBuilder};
use super::script::{
    Script, StatementId, get_callee_name, get_end, get_items, get_keyword, get_method, get_name,
    get_start, has_unpacking, is_repeatable, normalize_code,
};
use super::{Context, NO_REPAIR, Result, require};

/// `a_train, a_test, b_train, b_test = train_test_split(a, b)`.
pub struct HoldOut<'a> {
    pub call: &'a ExprCall,
    pub statement: StatementId,
    /// Two variables for each positional argument.
    pub targets: &'a [Expr],
}

impl<'a> HoldOut<'a> {
    pub fn parse(script: &Script<'a>, call: &'a ExprCall) -> Option<Self> {
        let targets = get_items(script.get_assignment_target(call)?)?;
        let is_supported = script.is_sklearn_call(call, "train_test_split")
            && !has_unpacking(call)
            && targets.len() == 2 * call.arguments.args.len()
            && targets.iter().all(Expr::is_name_expr);
        is_supported.then(|| Self { call, statement: script.get_statement_id(call), targets })
    }

    /// The argument that has the text of `table`, with its training and its test variable.
    fn find_parts(
        &self,
        script: &Script<'a>,
        table: &Expr,
    ) -> Option<(&'a Expr, &'a str, &'a str)> {
        let arguments = &self.call.arguments.args;
        let index = arguments.iter().position(|argument| script.is_same_text(argument, table))?;
        Some((
            &arguments[index],
            get_name(&self.targets[2 * index])?,
            get_name(&self.targets[2 * index + 1])?,
        ))
    }
}

/// The hold-out splits that take the variable `table`, as the statement `id` assigns it.
fn list_splits<'a>(script: &Script<'a>, table: &Expr, id: StatementId) -> Vec<HoldOut<'a>> {
    let uses = script
        .list_uses(get_name(table).unwrap_or_default(), id)
        .into_iter()
        .filter_map(|it| it.node);
    uses.filter(|node| script.find_unmutated_definition(node).is_some_and(|it| it.statement == id))
        .filter_map(|node| HoldOut::parse(script, script.get_parent(node)?.as_call_expr()?))
        .collect()
}

/// `StandardScaler` gives `standard_scaler`.
pub fn format_variable_name(class: &str) -> String {
    let mut name = String::new();
    let mut previous = 'A';
    for character in class.chars() {
        if character.is_uppercase() && previous.is_lowercase() {
            name.push('_');
        }
        name.extend(character.to_lowercase());
        previous = character;
    }
    name
}

/// `output = estimator.fit_transform(data, labels)`, possibly with `.toarray()`.
struct Transform<'a> {
    statement: StatementId,
    estimator: &'a Expr,
    data: &'a Expr,
    labels: Option<&'a Expr>,
    output: &'a Expr,
    suffix: &'a str,
}

impl<'a> Transform<'a> {
    fn parse(context: &Context<'a>) -> Result<Self> {
        let (script, call) = (context.script, context.find_call(context.finding.step)?);
        let Some((estimator, "fit_transform")) = get_method(call) else {
            return Err(NO_REPAIR.into());
        };
        let (data, labels) = get_fit_arguments(call)?;
        require_inductive(context, estimator)?;
        let value =
            script.get_method_call_on(call).filter(|it| it.1 == "toarray").map_or(call, |it| it.0);
        let output =
            script.get_assignment_target(value).filter(|it| it.is_name_expr()).ok_or(NO_REPAIR)?;
        let suffix = &script.document.text[get_end(call)..get_end(value)];
        require(is_repeatable(data), NO_REPAIR)?;
        Ok(Self {
            statement: script.get_statement_id(call),
            estimator,
            data,
            labels,
            output,
            suffix,
        })
    }

    /// Removes the statement, and transforms `parts` after the statement `split`. The first of
    /// `parts` is fitted on, with `labels`.
    fn move_after(
        &self,
        mut patch: PatchBuilder<'a>,
        split: StatementId,
        parts: &[&str],
        labels: Option<&str>,
    ) -> Result<Patch> {
        let script = patch.script;
        let (origin, destination) = (&script.statements[self.statement], &script.statements[split]);
        let offset = get_end(origin.node);
        require(
            origin.scope == destination.scope
                && origin.block.contains(&get_start(destination.node)),
            NO_REPAIR,
        )?;
        require(script.is_unchanged(self.data, offset, split), NO_REPAIR)?;
        let estimator = match self.estimator {
            Expr::Name(name) => {
                let occurrences = script.list_occurrences(&name.id, self.statement);
                let is_used_between = occurrences
                    .iter()
                    .any(|it| it.statement > self.statement && it.statement <= split);
                require(!is_used_between, format!("`{}` is used before the split", name.id))?;
                name.id.to_string()
            }
            Expr::Call(constructor) if script.is_unchanged(self.estimator, offset, split) => {
                let name =
                    patch.create_name(&format_variable_name(get_callee_name(constructor)), split);
                patch.insert_after(
                    destination.node,
                    &format!("{name} = {}", script.get_text(constructor)),
                )?;
                name
            }
            _ => return Err(NO_REPAIR.into()),
        };
        patch.remove_statement(self.statement)?;
        for (index, part) in parts.iter().enumerate().filter(|it| *it.1 != "_") {
            let call = match labels {
                _ if index > 0 => format!("transform({part})"),
                Some(labels) => format!("fit_transform({part}, {labels})"),
                None => format!("fit_transform({part})"),
            };
            patch.insert_after(
                destination.node,
                &format!("{part} = {estimator}.{call}{}", self.suffix),
            )?;
        }
        Ok(patch.finish(format!(
            "moved `{estimator}` after the split, and fitted it on `{}`",
            parts[0]
        )))
    }
}

/// Applies when the split is the only use of the transformed table.
pub fn move_transform(context: &Context<'_>) -> Result<Vec<Patch>> {
    let (script, transform) = (context.script, Transform::parse(context)?);
    let uses =
        script.list_uses(get_name(transform.output).unwrap_or_default(), transform.statement);
    let uses: Option<Vec<_>> =
        uses.iter().map(|it| it.node.filter(|_| it.access == Access::Read)).collect();
    let uses = uses.ok_or(NO_REPAIR)?;
    let [split] = &list_splits(script, transform.output, transform.statement)[..] else {
        return move_after_subscripts(script, &transform, &uses);
    };
    let (argument, train, test) =
        split.find_parts(script, transform.output).filter(|_| uses.len() == 1).ok_or(NO_REPAIR)?;
    let labels = transform.labels.map(|labels| {
        let is_same = script.is_unchanged(labels, get_start(labels), split.statement);
        split.find_parts(script, labels).filter(|_| is_same).map(|parts| parts.1).ok_or(NO_REPAIR)
    });
    let mut patch = PatchBuilder::new(script);
    patch.replace(argument, script.get_text(transform.data));
    Ok(vec![transform.move_after(patch, split.statement, &[train, test], labels.transpose()?)?])
}

/// The split is `train, test = output[a], output[b]`, as in a loop over folds.
fn move_after_subscripts<'a>(
    script: &'a Script<'a>,
    transform: &Transform<'a>,
    uses: &[&'a Expr],
) -> Result<Vec<Patch>> {
    require(transform.labels.is_none(), NO_REPAIR)?;
    let (mut patch, mut parts, mut statements) =
        (PatchBuilder::new(script), Vec::new(), Vec::new());
    let data = script.format_operand(transform.data);
    for &node in uses {
        let id = script.get_statement_id(node);
        require(
            script.is_unchanged(
                transform.data,
                get_end(script.statements[transform.statement].node),
                id,
            ),
            NO_REPAIR,
        )?;
        match script.get_parent(node).ok_or(NO_REPAIR)? {
            Expr::Call(call) if matches!(get_callee_name(call), "len" | "split") => {
                patch.replace(node, &data)
            }
            Expr::Subscript(subscript)
                if !subscript.slice.is_tuple_expr() && get_start(subscript) == get_start(node) =>
            {
                let accessor = match script.infer_container(transform.data) {
                    _ if subscript.slice.is_slice_expr() => "",
                    container => {
                        if container.ok_or(NO_REPAIR)? == Container::Pandas {
                            ".iloc"
                        } else {
                            ""
                        }
                    }
                };
                patch.replace(node, format!("{data}{accessor}"));
                parts.push(find_assigned_variable(script, subscript.range(), id).ok_or(NO_REPAIR)?);
                statements.push(id);
            }
            _ => return Err(NO_REPAIR.into()),
        }
    }
    let ([first, second], &[first_statement, last_statement]) = (&parts[..], &statements[..])
    else {
        return Err(NO_REPAIR.into());
    };
    let is_read_early = script
        .list_uses(first, first_statement)
        .iter()
        .any(|it| (first_statement..=last_statement).contains(&it.statement));
    require(
        !is_read_early
            && script.statements[first_statement].block == script.statements[last_statement].block,
        NO_REPAIR,
    )?;
    // The recheck rejects the order that fits on the test rows.
    [[*first, second], [second, first]]
        .iter()
        .map(|parts| transform.move_after(patch.clone(), last_statement, parts, None))
        .collect()
}

/// The variable that the statement `id` assigns the expression at `range` to.
fn find_assigned_variable<'a>(
    script: &Script<'a>,
    range: ruff_text_size::TextRange,
    id: StatementId,
) -> Option<&'a str> {
    let assignment = script.statements[id].node.as_assign_stmt()?;
    let list = |node: &'a Expr| get_items(node).unwrap_or(std::slice::from_ref(node));
    let index = list(&assignment.value).iter().position(|value| value.range() == range)?;
    get_name(list(assignment.targets.first()?).get(index)?)
}

/// `outputs = sampler.fit_resample(inputs)`, where both are the data and the labels.
pub struct Resampling<'a> {
    pub statement: StatementId,
    pub call: &'a ExprCall,
    pub inputs: [&'a Expr; 2],
    pub outputs: [&'a Expr; 2],
}

impl<'a> Resampling<'a> {
    pub fn parse(context: &Context<'a>) -> Result<Self> {
        let (script, call) = (context.script, context.find_call(context.finding.step)?);
        require(matches!(get_method(call), Some((_, "fit_resample" | "fit_sample"))), NO_REPAIR)?;
        let (data, labels) = get_fit_arguments(call)?;
        let (Some([first @ Expr::Name(_), second @ Expr::Name(_)]), Some(labels)) =
            (script.get_assignment_target(call).and_then(get_items), labels)
        else {
            return Err(NO_REPAIR.into());
        };
        Ok(Self {
            statement: script.get_statement_id(call),
            call,
            inputs: [data, labels],
            outputs: [first, second],
        })
    }
}

pub fn move_resampler(context: &Context<'_>) -> Result<Vec<Patch>> {
    const CHANGED: &str = "the resampled rows are changed before they are split";
    let (script, resampling) = (context.script, Resampling::parse(context)?);
    let Resampling { statement, call, inputs, outputs } = resampling;
    let (splits, offset) =
        (list_splits(script, outputs[0], statement), get_end(script.statements[statement].node));
    require(!splits.is_empty(), CHANGED)?;
    let mut uses = outputs.iter().flat_map(|it| script.list_uses(script.get_text(it), statement));
    // Other code may inspect the resampled table, so the statement then stays.
    let is_removed = uses.all(|it| splits.iter().any(|split| split.statement == it.statement));
    let mut patch = PatchBuilder::new(script);
    for split in &splits {
        let mut parts = Vec::new();
        for (input, output) in inputs.into_iter().zip(outputs) {
            let (argument, train, _) = split.find_parts(script, output).ok_or(CHANGED)?;
            require(script.is_unchanged(output, offset, split.statement), CHANGED)?;
            let original = if is_removed {
                require(script.is_unchanged(input, offset, split.statement), CHANGED)?;
                script.get_text(input).to_owned()
            } else {
                patch.preserve_value(input, split.statement)?
            };
            let stratify =
                get_keyword(split.call, "stratify").filter(|it| script.is_same_text(it, output));
            [argument].into_iter().chain(stratify).for_each(|node| patch.replace(node, &original));
            parts.push(train);
        }
        let stratify =
            get_keyword(split.call, "stratify").map(|it| normalize_code(script.get_text(it)));
        require(
            split.targets.len() == 4
                && stratify.is_none_or(|it| it == "None" || it == script.get_text(outputs[1])),
            CHANGED,
        )?;
        require(
            script.is_unchanged(&call.func, offset, split.statement),
            "the resampler is reassigned before the split",
        )?;
        let (parts, callee) = (parts.join(", "), script.get_text(&*call.func));
        patch.insert_after(
            script.statements[split.statement].node,
            &format!("{parts} = {callee}({parts})"),
        )?;
    }
    if is_removed {
        patch.remove_statement(statement)?;
    }
    Ok(vec![patch.finish("moved the resampler after the split, onto the training rows")])
}
