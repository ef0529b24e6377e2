//! Finds the calls that drop or reorder the rows of a table, such as `dropna` and `merge`.
//!
//! The graph omits such a call where it cannot cause a leak, but it changes which rows a split by
//! position selects.

use ruff_python_ast::{Expr, ExprCall, Stmt};
use rustc_hash::FxHashSet;

use super::script::{
    Script, StatementId, get_callee_name, get_items, get_keyword, get_method, get_name, get_root,
    get_start, list_chained_calls,
};

/// A backward slice of a program, over the variables that hold the rows of one table.
struct RowSlice<'a> {
    script: &'a Script<'a>,
    variables: FxHashSet<&'a str>,
    /// The offset of the arguments of each call that changes the rows.
    operations: FxHashSet<usize>,
}

/// Whether the same calls have changed the rows that `fit` reads and the rows of `table`.
pub fn have_same_row_operations<'a>(
    script: &'a Script<'a>,
    fit: &'a ExprCall,
    table: &'a Expr,
) -> bool {
    let receiver = get_method(fit)
        .filter(|(_, name)| !name.starts_with("fit") && script.resolve_path(&fit.func).is_none());
    let Some(mut data) = receiver.map(|it| it.0).or(fit.arguments.find_argument_value("X", 0))
    else {
        return false;
    };
    // The parameter of a lambda holds the rows of the table that it is applied to.
    if let Some(lambda) = script.find_local_binder(get_root(data))
        && let Some(Expr::Call(call)) = script.get_parent(lambda)
    {
        data = &call.func;
    }
    let (fitted, split) = (find_operations(script, data), find_operations(script, table));
    if script.get_statement(data).scope == script.get_statement(table).scope {
        return fitted == split;
    }
    // A slice does not cross a call, so only the code after the fit can be compared.
    fitted.is_subset(&split) && split.difference(&fitted).all(|&offset| offset < get_start(fit))
}

fn find_operations<'a>(script: &'a Script<'a>, table: &'a Expr) -> FxHashSet<usize> {
    let mut slice =
        RowSlice { script, variables: FxHashSet::default(), operations: FxHashSet::default() };
    slice.add_value(table);
    (0..script.get_statement_id(table))
        .rev()
        .for_each(|id| slice.add_statement(id, get_start(table)));
    slice.operations
}

impl<'a> RowSlice<'a> {
    /// Follows the statement `id`, which comes before the offset `end`.
    fn add_statement(&mut self, id: StatementId, end: usize) {
        let statement = &self.script.statements[id];
        match statement.node {
            Stmt::Assign(assignment) => {
                let targets = assignment
                    .targets
                    .iter()
                    .flat_map(|it| get_items(it).unwrap_or(std::slice::from_ref(it)));
                let names: Vec<_> =
                    targets.filter_map(get_name).filter(|it| self.variables.contains(it)).collect();
                if statement.block.contains(&end) {
                    self.variables.retain(|variable| !names.contains(variable));
                }
                if !names.is_empty() {
                    self.add_value(&assignment.value);
                }
            }
            Stmt::Expr(statement) => {
                let Expr::Call(call) = &*statement.value else { return };
                let is_tracked =
                    |node| get_name(get_root(node)).is_some_and(|it| self.variables.contains(it));
                let is_in_place = match get_callee_name(call) {
                    "shuffle" => call.arguments.args.iter().any(is_tracked),
                    _ => is_tracked(&call.func) && get_keyword(call, "inplace").is_some(),
                };
                if is_in_place {
                    self.add_value(&statement.value);
                }
            }
            _ => {}
        }
    }

    fn add_value(&mut self, value: &'a Expr) {
        get_items(value).unwrap_or_default().iter().for_each(|item| self.add_value(item));
        self.variables.extend(get_name(get_root(value)));
        for call in list_chained_calls(value) {
            if changes_rows(self.script, call) {
                self.operations.insert(get_start(&call.arguments));
            }
            let name = get_callee_name(call);
            let takes_table = get_method(call).is_none()
                || self.script.resolve_path(&call.func).is_some()
                || name.ends_with("transform")
                || name == "append";
            if let Some(table) = call.arguments.args.first().filter(|_| takes_table) {
                self.add_value(table);
            }
        }
    }
}

fn changes_rows(script: &Script<'_>, call: &ExprCall) -> bool {
    let has_value = |value: Option<&Expr>, expected: &[&str]| {
        value.is_some_and(|it| expected.contains(&script.get_text(it).trim_matches(['"', '\''])))
    };
    let is_on_columns = |position| {
        has_value(call.arguments.find_argument_value("axis", position), &["1", "columns"])
    };
    match get_callee_name(call) {
        "drop" => !is_on_columns(1) && get_keyword(call, "columns").is_none(),
        "dropna" | "sort_index" => !is_on_columns(0),
        "merge" | "join" => match get_keyword(call, "how") {
            None => get_callee_name(call) == "merge",
            how => !has_value(how, &["left"]),
        },
        "drop_duplicates" | "sample" | "shuffle" | "sort_values" | "query" | "head" | "tail"
        | "explode" | "nlargest" | "nsmallest" | "permutation" | "reindex" => true,
        _ => false,
    }
}
