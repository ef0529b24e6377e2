//! Writes a function that selects the training rows of a table before the script splits it.
//!
//! A seeded split depends only on the row count and the stratification labels, so repeating it on
//! any table with the same rows selects the same ones. That lets a fit stay where it is, with every
//! later step unchanged.

use ruff_python_ast::helpers::any_over_expr;
use ruff_python_ast::{Expr, ExprCall, Stmt};
use rustc_hash::FxHashSet;

use super::bindings::{Access, MAX_DEPTH};
use super::patch::PatchBuilder;
use super::row_operations::have_same_row_operations;
use super::rows::{Derivation, PathStep};
use super::script::{
    Script, StatementId, get_callee_name, get_end, get_items, get_keyword, get_method, get_name,
    get_root, get_start, get_string, has_unpacking, list_chained_calls, normalize_code,
};
use super::{Context, NO_REPAIR, Result, require};
use crate::graph::{Axis, NodeId, Op, Part};

const FUNCTION_NAME: &str = "select_training_rows";
/// Stands for the parameter until it is named. Python source cannot hold this character.
const PARAMETER: &str = "\0";
const ROWS_CHANGE: &str = "the rows are filtered, reordered or combined between it and the split";

/// A patch under construction that defines the function `name`.
pub struct Selector<'a> {
    pub patch: PatchBuilder<'a>,
    pub name: String,
    /// What else the patch does, as the end of a summary.
    pub remark: &'static str,
}

impl Selector<'_> {
    pub fn format_call(&self, argument: &str) -> String {
        format!("{}({argument})", self.name)
    }

    pub fn wrap_argument(&mut self, argument: &Expr) {
        self.patch.wrap(argument, &format!("{}(", self.name), ")");
    }
}

/// The selectors for the fit at `call`, from the one that keeps the most rows.
pub fn build_selectors<'a>(context: &Context<'a>, call: &'a ExprCall) -> Result<Vec<Selector<'a>>> {
    let Context { lineage, finding, script, .. } = context;
    let fits = context.list_operations(finding.step).filter_map(|(node, operation)| {
        matches!(operation, Op::Fit { .. } | Op::FitPerEntity { .. }).then_some(node)
    });
    let fits: Vec<NodeId> = fits.collect();
    let fit = *fits.first().ok_or(NO_REPAIR)?;
    let fitted_rows = lineage.get_rows(fit);
    let is_one_table = fits.iter().all(|&node| lineage.get_rows(node) == fitted_rows);
    require(is_one_table, "the same code is fitted on several tables")?;

    let steps = finding.affected_scores.iter().chain(finding.trace.last().map(|last| &last.step));
    let ends = steps.flat_map(|&step| context.list_operations(step)).map(|(node, _)| node);
    let training_nodes = lineage.find_training_nodes(fit, ends.collect());
    let paths = lineage.find_paths(fit, training_nodes).ok_or(ROWS_CHANGE)?;
    let is_hold_out = |step: &PathStep<'_>| matches!(step.derivation, Derivation::Part(split, _) if !split.method.has_folds());
    let longest = paths.iter().max_by_key(|path| (path.iter().any(is_hold_out), path.len()));
    let longest = longest.ok_or(NO_REPAIR)?;

    let site = script.get_statement_id(call);
    let mut builder = SelectorBuilder {
        context,
        patch: PatchBuilder::new(script),
        site,
        anchor: site,
        fit: call,
        code: PARAMETER.into(),
        remark: "",
    };
    let (mut selectors, mut refusal) = (Vec::new(), NO_REPAIR.to_owned());
    for (index, step) in longest.iter().enumerate() {
        let is_shared = |path: &Vec<PathStep<'_>>| // The recheck reports an overlap with the folds of the same rows.
            path.get(index).is_none_or(|it| it.result == step.result || (matches!(it.derivation, Derivation::Part(..)) && !is_hold_out(it)));
        let result = require(paths.iter().all(is_shared), "its result is split in several ways")
            .and_then(|()| builder.add_step(step, index == 0))
            .and_then(|()| builder.define_function());
        match result {
            Ok(selector) => selectors.push(selector),
            Err(reason) => {
                refusal = reason;
                break;
            }
        }
    }
    // A selector that stops short of the first split leaves the finding in place.
    let skipped_count = longest.iter().position(is_hold_out).unwrap_or(0);
    if selectors.len() <= skipped_count {
        return Err(refusal);
    }
    selectors.drain(..skipped_count);
    Ok(selectors)
}

struct SelectorBuilder<'a, 'c> {
    context: &'c Context<'a>,
    patch: PatchBuilder<'a>,
    fit: &'a ExprCall,
    /// The statement of `fit`.
    site: StatementId,
    /// The statement before which the function is defined: `site`, or one around it.
    anchor: StatementId,
    /// The expression that the function returns, with [`PARAMETER`] for its parameter.
    code: String,
    remark: &'static str,
}

impl<'a> SelectorBuilder<'a, '_> {
    fn add_step(&mut self, step: &PathStep<'_>, is_first: bool) -> Result<()> {
        let Context { script, graph, .. } = *self.context;
        let node = match graph.node(step.node).op {
            Op::Part { split, .. } => split,
            _ => step.node,
        };
        let span = graph.step_of(node).span;
        let expression = script.find_expression(span).ok_or("the split is in another module")?;
        let statement = script.get_statement_id(expression);
        if is_first {
            let scope = script.statements[statement]
                .scope
                .filter(|&it| script.statements[self.site].scope == Some(it));
            while script.statements[self.anchor].parent != scope {
                self.anchor = script.statements[self.anchor].parent.ok_or(NO_REPAIR)?;
            }
        }
        match step.derivation {
            Derivation::FirstMember => {
                self.add_first_member(script.find_call(span).ok_or(ROWS_CHANGE)?)
            }
            Derivation::Part(split, Part::Train) if !split.method.has_folds() => {
                self.add_split(script.find_call(span).ok_or(NO_REPAIR)?, node)
            }
            Derivation::Slice(slice) if slice.axis == Axis::Position && !slice.moves => {
                self.add_slice(expression)
            }
            Derivation::Filter(_) => self.add_mask(expression),
            _ => Err(ROWS_CHANGE.into()),
        }
    }

    fn get_anchor_start(&self) -> usize {
        get_start(self.context.script.statements[self.anchor].node)
    }

    fn add_first_member(&mut self, concatenation: &ExprCall) -> Result<()> {
        let script = self.context.script;
        let first = match get_method(concatenation) {
            Some((receiver, "append")) if script.resolve_path(receiver).is_none() => Some(receiver),
            _ => (concatenation.arguments.iter_source_order().next())
                .and_then(|argument| get_items(script.resolve_value(argument.value()))?.first()),
        };
        let (first, id) = (first.ok_or(ROWS_CHANGE)?, script.get_statement_id(concatenation));
        let (statement, anchor) = (&script.statements[id], &script.statements[self.anchor]);
        let is_visible =
            statement.scope == anchor.scope && statement.block.contains(&get_start(anchor.node));
        require(is_visible, "the tables are concatenated in another function")?;
        let length = format!("len({})", script.get_text(first));
        let previous = id.checked_sub(1).and_then(|id| script.statements[id].node.as_assign_stmt());
        let name = match previous.filter(|it| script.get_text(&*it.value) == length) {
            Some(assignment) => script.get_text(&assignment.targets[0]).to_owned(),
            None => {
                let name = self.patch.create_name("train_row_count", id);
                self.patch.insert_before(statement.node, &format!("{name} = {length}"))?;
                name
            }
        };
        self.code = format!("{}[:{name}]", self.code);
        Ok(())
    }

    fn add_slice(&mut self, expression: &'a Expr) -> Result<()> {
        let subscript = expression.as_subscript_expr().ok_or(ROWS_CHANGE)?;
        let index = get_items(&subscript.slice).and_then(<[_]>::first).unwrap_or(&subscript.slice);
        let is_label_based =
            subscript.value.as_attribute_expr().is_some_and(|it| it.attr.as_str() == "loc");
        require(index.is_slice_expr() && !is_label_based, ROWS_CHANGE)?;
        let table = get_root(expression);
        self.check_row_operations(table)?;
        self.code = format!("{}[{}]", self.code, self.render_value(index, table, MAX_DEPTH)?);
        Ok(())
    }

    /// `table[mask]`, where the mask can be computed before the fit.
    fn add_mask(&mut self, expression: &'a Expr) -> Result<()> {
        let subscript = expression.as_subscript_expr().ok_or(ROWS_CHANGE)?;
        let mask = get_items(&subscript.slice).and_then(<[_]>::first).unwrap_or(&subscript.slice);
        let table = get_root(expression);
        self.check_row_operations(table)?;
        let mask = self.render_value(mask, table, MAX_DEPTH).map_err(|_| ROWS_CHANGE)?;
        // A mask that is an array selects by position, whatever the index of `data` is.
        let as_array = self.patch.import_name("numpy", "asarray", self.get_anchor_start())?;
        self.code = format!("{}[{as_array}({mask})]", self.code);
        Ok(())
    }

    fn add_split(&mut self, call: &'a ExprCall, node: NodeId) -> Result<()> {
        let Context { script, graph, .. } = *self.context;
        let is_supported = script.is_sklearn_call(call, "train_test_split") && !has_unpacking(call);
        require(is_supported, "only a split by `train_test_split` or by a slice can be repeated")?;
        let table = call.arguments.args.first().ok_or(NO_REPAIR)?;
        self.check_row_operations(table)?;
        let mut arguments = vec![self.code.clone()];
        let is_set = |value: &&Expr| !value.is_none_literal_expr();
        for keyword in call.arguments.keywords.iter().filter(|it| is_set(&&it.value)) {
            let name = keyword.arg.as_deref().unwrap_or_default();
            arguments
                .push(format!("{name}={}", self.render_value(&keyword.value, table, MAX_DEPTH)?));
        }
        let is_shuffled =
            get_keyword(call, "shuffle").is_none_or(|it| script.get_text(it) != "False");
        match get_keyword(call, "random_state").filter(is_set) {
            Some(seed) => {
                let seed = script.resolve_value(seed);
                require(
                    !seed.is_call_expr() && !seed.is_none_literal_expr(),
                    "`random_state` of the split is not an integer",
                )?;
            }
            None if is_shuffled => {
                let splits = self.context.list_operations(graph.node(node).step);
                let draws: FxHashSet<_> = splits
                    .filter_map(|(_, operation)| match operation {
                        Op::Split { split, .. } => Some(split.shuffle),
                        _ => None,
                    })
                    .collect();
                let is_in_loop = script.list_loops(script.get_statement_id(call)).next().is_some();
                require(
                    draws.len() == 1 && !is_in_loop,
                    "the split is drawn several times without a seed",
                )?;
                self.patch.set_keyword(call, "random_state", "0");
                arguments.push("random_state=0".into());
                self.remark = ", and seeded the split";
            }
            None => {}
        }
        let path = script.resolve_path(&call.func).unwrap_or_default();
        let (module, name) = path.rsplit_once('.').ok_or(NO_REPAIR)?;
        let function = self.patch.import_name(module, name, self.get_anchor_start())?;
        self.code = format!("{function}({})[0]", arguments.join(", "));
        Ok(())
    }

    /// Code that has, at the fit, the value that `node` has at the split of `table`.
    fn render_value(&self, node: &'a Expr, table: &Expr, depth: usize) -> Result<String> {
        let script = self.context.script;
        let text = script.get_text(node);
        let unavailable =
            || format!("the split depends on `{text}`, which is not available before the fit");
        let depth = depth.checked_sub(1).ok_or_else(unavailable)?;
        let table_text = script.get_text(table);
        if [format!("len({table_text})"), format!("{table_text}.shape[0]")]
            .contains(&normalize_code(text))
        {
            return Ok(format!("len({})", self.code));
        }
        if !any_over_expr(node, |inner| inner.is_name_expr() && !self.is_available(inner))
            || self.is_available_column(node)
        {
            return Ok(text.to_owned());
        }
        let children: Vec<&Expr> = match node {
            Expr::Name(_) => {
                let definition =
                    script.find_unmutated_definition(node).filter(|it| it.index.is_none());
                let value = definition.ok_or_else(unavailable)?.value;
                let code = self.render_value(value, table, depth).map_err(|_| unavailable())?;
                return Ok(if value.is_bin_op_expr() { format!("({code})") } else { code });
            }
            Expr::BinOp(operation) => vec![&operation.left, &operation.right],
            Expr::Compare(comparison) => comparison.operands.iter().collect(),
            Expr::Call(call)
                if let Some((column, "isnull" | "isna" | "notnull" | "notna")) =
                    get_method(call)
                    && call.arguments.is_empty() =>
            {
                vec![column]
            }
            Expr::UnaryOp(operation) => vec![&operation.operand],
            Expr::Attribute(attribute) if attribute.attr.as_str() == "values" => {
                vec![&attribute.value]
            }
            Expr::Slice(slice) => [&slice.lower, &slice.upper, &slice.step]
                .into_iter()
                .filter_map(Option::as_deref)
                .collect(),
            Expr::Call(call) if matches!(get_name(&call.func), Some("int" | "round")) => {
                call.arguments.args.iter().collect()
            }
            _ => return Err(unavailable()),
        };
        let (mut code, mut offset) = (String::new(), get_start(node));
        for child in children {
            code += &script.document.text[offset..get_start(child)];
            code += &self.render_value(child, table, depth)?;
            offset = get_end(child);
        }
        Ok(code + &script.document.text[offset..get_end(node)])
    }

    /// The statements that write the variable `node` between the fit and `node`, if it is defined
    /// before the fit. The function's parameter hides a variable of its name.
    fn list_later_writes(&self, node: &Expr) -> Option<Vec<(Access, &'a Stmt)>> {
        let script = self.context.script;
        let (name, id) = (get_name(node)?, script.get_statement_id(node));
        let owner = script.find_owner(name, script.statements[id].scope);
        let is_visible = owner == script.find_owner(name, script.statements[self.anchor].scope);
        let is_builtin = script.bindings.list_all(name).iter().all(|it| it.access == Access::Read);
        let assignment = script.find_assignment(name, self.anchor);
        let is_defined = is_builtin || (assignment.is_some() && id >= self.anchor);
        let writes = script.list_writes(name, self.get_anchor_start(), id).into_iter();
        let is_constant = || {
            assignment.is_some_and(|it| {
                script.list_writes(name, it.offset, id).is_empty() && it.statement < id
            })
        };
        (is_visible && (is_defined || is_constant()))
            .then(|| writes.map(|it| (it.access, script.statements[it.statement].node)).collect())
    }

    fn is_available(&self, node: &Expr) -> bool {
        self.list_later_writes(node).is_some_and(|writes| writes.is_empty())
    }

    /// Whether `node` is a column that exists at the fit and that no later statement sets.
    fn is_available_column(&self, node: &Expr) -> bool {
        let script = self.context.script;
        let (table, column) = match node {
            Expr::Subscript(subscript) => (&*subscript.value, get_string(&subscript.slice)),
            Expr::Attribute(attribute) if attribute.attr.as_str() != "values" => {
                (&*attribute.value, Some(attribute.attr.as_str()))
            }
            _ => return false,
        };
        let (Some(column), Some(writes)) = (column, self.list_later_writes(table)) else {
            return false;
        };
        writes.iter().all(|&(access, statement)| {
            let text = script.get_text(statement);
            let target = text.split(['=', '(']).next().unwrap_or_default();
            let names_column = target.contains(['"', '\'']) || text.contains(".drop(");
            let is_column_write = access == Access::Mutation && names_column;
            let keeps_columns = statement.as_assign_stmt().is_some_and(|assignment| {
                let mut calls = list_chained_calls(&assignment.value);
                get_name(get_root(&assignment.value)) == get_name(table)
                    && calls.all(|it| matches!(get_callee_name(it), "drop" | "copy"))
                    || assignment.value.as_call_expr().is_some_and(|call| {
                        get_callee_name(call) == "get_dummies"
                            && call.arguments.args.first().and_then(get_name) == get_name(table)
                    })
            });
            (is_column_write || keeps_columns) && !text.contains(column) && !text.contains("rename")
        })
    }

    /// Refuses unless the same calls have dropped or reordered the rows of the fit and of `table`.
    fn check_row_operations(&self, table: &'a Expr) -> Result<()> {
        require(have_same_row_operations(self.context.script, self.fit, table), ROWS_CHANGE)
    }

    /// A copy of the patch that also defines the function, or reuses an equal one.
    fn define_function(&self) -> Result<Selector<'a>> {
        let script = self.context.script;
        let (mut patch, anchor) = (self.patch.clone(), &script.statements[self.anchor]);
        // The parameter must not hide a variable that the arguments of the split read.
        let words =
            self.code.split(|character: char| !character.is_alphanumeric() && character != '_');
        let mut names = ["data", "table", "rows"].into_iter();
        let parameter =
            names.find(|name| words.clone().all(|word| word != *name)).ok_or(NO_REPAIR)?;
        let code = self.code.replace(PARAMETER, parameter);
        let body = normalize_code(&format!("return {code}"));
        let existing = script.statements[..self.site].iter().find_map(|statement| {
            let function = statement.node.as_function_def_stmt()?;
            let is_equal = function.name.starts_with(FUNCTION_NAME)
                && statement.block.contains(&get_start(anchor.node))
                && normalize_code(script.get_text(function.body.last()?)) == body;
            is_equal.then(|| function.name.to_string())
        });
        let name = match existing {
            Some(name) => name,
            None => {
                let name = patch.create_name(FUNCTION_NAME, self.anchor);
                let indent = get_indent_unit(script);
                let definition = format!(
                    "def {name}({parameter}):\n\
                     {indent}\"\"\"Return the training rows of `{parameter}`. This must match the split below.\"\"\"\n\
                     {indent}return {code}\n"
                );
                patch.insert_before(anchor.node, &definition)?;
                name
            }
        };
        Ok(Selector { patch, name, remark: self.remark })
    }
}

/// One level of indentation, as the file has it.
fn get_indent_unit<'a>(script: &Script<'a>) -> &'a str {
    let nested = script.statements.iter().filter(|statement| statement.parent.is_some());
    let indents = nested.filter_map(|statement| script.lines.indent(get_start(statement.node)));
    indents.min_by_key(|indent| indent.len()).filter(|indent| indent.len() <= 4).unwrap_or("    ")
}
