//! Computes a hand-written statistic, such as the median that fills a column, on training rows only.

use ruff_python_ast::{Expr, ExprCall};

use super::script::{
    Script, get_callee_name, get_end, get_keyword, get_method, get_name, get_root, get_start,
    get_string, is_repeatable, list_chained_calls,
};
use super::selector::Selector;
use super::{NO_REPAIR, Result, require};

/// Statistics whose shape and scale do not depend on the number of rows.
const REDUCTIONS: [&str; 16] = [
    "mean",
    "median",
    "mode",
    "std",
    "var",
    "quantile",
    "percentile",
    "corr",
    "cov",
    "corrcoef",
    "skew",
    "nanmean",
    "nanmedian",
    "nanstd",
    "nanpercentile",
    "average",
];
const EXTREMES: [&str; 7] = ["min", "max", "nanmin", "nanmax", "amin", "amax", "ptp"];
const UNSEEN_KEYS: &str = "its table would lack the keys that only held-out rows have";

pub fn restrict_statistic<'a>(call: &'a ExprCall, selector: &mut Selector<'a>) -> Result<()> {
    let (script, name) = (selector.patch.script, get_callee_name(call));
    let (is_function, data) =
        (is_function_call(script, call), get_data(script, call).ok_or(NO_REPAIR)?);
    let grouped = find_lambda_call(script, data)
        .filter(|outer| get_method(outer).is_some_and(|it| is_grouped(script, it.0)));
    if let Some(outer) = grouped {
        return restrict_group_fill(outer, call, selector);
    }
    if is_grouped(script, data) {
        return restrict_group_statistic(call, data, selector);
    }
    require_whole_table(script, data)?;
    match name {
        "cut" | "qcut" if is_function => return restrict_bins(call, data, selector),
        "zscore" if call.arguments.len() == 1 && is_repeatable(data) => {
            let code = format_z_score(&script.format_operand(data), selector);
            selector.patch.replace(call, format!("({code})"));
            return Ok(());
        }
        "apply" => return restrict_applied_z_score(call, selector),
        "value_counts" => require(is_most_frequent_lookup(script, call), UNSEEN_KEYS)?,
        _ if EXTREMES.contains(&name) => require(
            call.arguments.args.len() <= 1 && is_used_as_scale(script, call),
            "a held-out row could exceed the new bound",
        )?,
        _ => require(REDUCTIONS.contains(&name), NO_REPAIR)?,
    }
    // A second table would have to be restricted too, and transposed data has its rows as columns.
    let is_pairwise = matches!(name, "corr" | "cov" | "corrcoef")
        && call
            .arguments
            .args
            .iter()
            .skip(usize::from(is_function))
            .any(|it| !it.is_literal_expr());
    require(
        !is_pairwise
            && !script.get_text(data).ends_with(".T")
            && get_keyword(call, "weights").is_none(),
        NO_REPAIR,
    )?;
    selector.wrap_argument(data);
    // The statistics of one statement share a step, as in `(x - x.mean()) / x.std()`.
    let id = script.get_statement_id(call);
    for sibling in script.list_calls().filter(|&it| script.get_statement_id(it) == id) {
        let (name, other) = (get_callee_name(sibling), get_data(script, sibling));
        let is_statistic = REDUCTIONS.contains(&name)
            || (EXTREMES.contains(&name) && is_used_as_scale(script, sibling));
        if let Some(other) = other.filter(|&it| is_statistic && script.is_same_text(it, data)) {
            require_whole_table(script, other)?;
            selector.wrap_argument(other);
        }
    }
    Ok(())
}

fn is_function_call(script: &Script<'_>, call: &ExprCall) -> bool {
    get_method(call).is_none() || script.resolve_path(&call.func).is_some()
}

/// The first argument of a function, or the receiver of a method.
fn get_data<'a>(script: &Script<'_>, call: &'a ExprCall) -> Option<&'a Expr> {
    match is_function_call(script, call) {
        true => call.arguments.args.first(),
        false => get_method(call).map(|method| method.0),
    }
}

fn is_grouped<'a>(script: &Script<'a>, node: &'a Expr) -> bool {
    let has_groupby = |node| {
        list_chained_calls(node).any(|call| {
            matches!(get_callee_name(call), "groupby" | "pivot_table" | "rolling" | "resample")
        })
    };
    has_groupby(node) || has_groupby(script.resolve_value(get_root(node)))
}

/// The call that receives the lambda whose parameter `data` is derived from.
fn find_lambda_call<'a>(script: &Script<'a>, data: &Expr) -> Option<&'a ExprCall> {
    script.get_parent(script.find_local_binder(get_root(data))?)?.as_call_expr()
}

/// Refuses `data` if it may be one group or one row, which the selector cannot split.
pub fn require_whole_table<'a>(script: &Script<'a>, data: &'a Expr) -> Result<()> {
    const PARTIAL: &str = "it is computed for each group or row";
    let is_column_wise = |call: &'a ExprCall| {
        matches!(get_method(call), Some((table, "apply" | "transform")) if !is_grouped(script, table))
            && get_keyword(call, "axis").is_none_or(|axis| script.get_text(axis) == "0")
    };
    if script.find_local_binder(get_root(data)).is_some_and(Expr::is_lambda_expr) {
        return require(find_lambda_call(script, data).is_some_and(is_column_wise), PARTIAL);
    }
    let scope = script.get_statement(data).scope;
    let Some(function) = scope.and_then(|id| script.statements[id].node.as_function_def_stmt())
    else {
        return Ok(());
    };
    let root = get_name(get_root(data)).unwrap_or_default();
    let is_global = script.find_owner(root, scope).is_none();
    let mut references = script.bindings.list_all(&function.name).iter().filter_map(|it| it.node);
    let is_whole = references.all(|reference| {
        let Some(Expr::Call(call)) = script.get_parent(reference) else { return false };
        let is_in_lambda = script.list_ancestors(reference).any(Expr::is_lambda_expr);
        !is_in_lambda && (get_start(call) == get_start(reference) || is_column_wise(call))
    });
    require(is_global || is_whole, PARTIAL)
}

/// Whether the counts of `call` only serve to find the most frequent value.
fn is_most_frequent_lookup(script: &Script<'_>, call: &ExprCall) -> bool {
    let rest = &script.document.text[get_end(call)..];
    [".index[0]", ".idxmax()"].iter().any(|lookup| rest.starts_with(lookup))
}

/// Whether the value of `call` only rescales or fills a column. A bound of an index or of bins must
/// cover the held-out rows too.
fn is_used_as_scale(script: &Script<'_>, call: &ExprCall) -> bool {
    let is_scale = |range: ruff_text_size::TextRange| {
        let mut calls = script
            .list_ancestors(range)
            .take_while(|it| !it.is_lambda_expr())
            .filter_map(Expr::as_call_expr);
        match calls.next() {
            Some(outer) => get_callee_name(outer) == "fillna",
            None => {
                let mut operations = script.list_ancestors(range).map_while(Expr::as_bin_op_expr);
                operations.any(|operation| operation.op.is_div() || operation.op.is_mult())
            }
        }
    };
    match script.get_assignment_target(call).and_then(get_name) {
        Some(name) => (script.list_uses(name, script.get_statement_id(call)).iter()).all(|it| {
            it.node.is_some_and(|node| {
                is_scale(ruff_text_size::Ranged::range(node)) || script.is_only_displayed(node)
            })
        }),
        None => is_scale(ruff_text_size::Ranged::range(call)),
    }
}

fn format_z_score(data: &str, selector: &Selector<'_>) -> String {
    let training = selector.format_call(data);
    format!("({data} - {training}.mean(axis=0)) / {training}.std(axis=0, ddof=0)")
}

/// `table.apply(zscore)`.
fn restrict_applied_z_score(call: &ExprCall, selector: &mut Selector<'_>) -> Result<()> {
    let function =
        call.arguments.args.first().filter(|_| call.arguments.len() == 1).ok_or(NO_REPAIR)?;
    let path = selector.patch.script.resolve_path(function).unwrap_or_default();
    require(path.starts_with("scipy.") && path.ends_with(".zscore"), NO_REPAIR)?;
    let code = format!("lambda column: {}", format_z_score("column", selector));
    selector.patch.replace(function, code);
    Ok(())
}

/// `pd.qcut(column, 4)` becomes `pd.cut` with the training rows' edges and unbounded outer bins.
fn restrict_bins(call: &ExprCall, data: &Expr, selector: &mut Selector<'_>) -> Result<()> {
    let script = selector.patch.script;
    let (Some((module, _)), Some(_)) = (
        get_method(call),
        call.arguments
            .args
            .get(1)
            .or_else(|| get_keyword(call, "q"))
            .or_else(|| get_keyword(call, "bins")),
    ) else {
        return Err(NO_REPAIR.into());
    };
    let options = call.arguments.keywords.iter().filter_map(|it| it.arg.as_deref());
    let has_known_options =
        options.clone().all(|it| matches!(it, "q" | "bins" | "labels" | "duplicates"));
    require(has_known_options && call.arguments.args.len() <= 2 && is_repeatable(data), NO_REPAIR)?;
    let labels =
        call.arguments.find_keyword("labels").map(|it| format!(", {}", script.get_text(it)));
    let prefix =
        format!("{}.cut({}, [-float(\"inf\"), *", script.get_text(module), script.get_text(data));
    let suffix = format!("[1][1:-1], float(\"inf\")]{})", labels.unwrap_or_default());
    selector.patch.wrap(call, &prefix, &suffix);
    selector.wrap_argument(data);
    selector.patch.remove_keyword(call, "labels");
    selector.patch.set_keyword(call, "retbins", "True");
    Ok(())
}

/// The parts of `table.groupby(key)[column]`, as code.
struct GroupedColumn<'a> {
    table: &'a str,
    /// One column name, or a list of them.
    key: &'a Expr,
    /// `["age"]` or `.age`.
    accessor: &'a str,
}

impl<'a> GroupedColumn<'a> {
    fn parse(script: &Script<'a>, node: &'a Expr) -> Option<Self> {
        let node = script.resolve_value(node);
        let grouping = match node {
            Expr::Subscript(it) if it.slice.is_string_literal_expr() || it.slice.is_name_expr() => {
                &it.value
            }
            Expr::Attribute(attribute) => &attribute.value,
            _ => return None,
        };
        let call = grouping.as_call_expr().filter(|call| call.arguments.len() == 1)?;
        let (table, "groupby") = get_method(call)? else { return None };
        let key = call.arguments.find_argument_value("by", 0)?;
        let is_literal = key.as_list_expr().map_or(key.is_string_literal_expr(), |list| {
            list.iter().all(Expr::is_string_literal_expr)
        });
        let accessor = &script.document.text[get_end(call)..get_end(node)];
        (is_literal && table.is_name_expr()).then(|| Self {
            table: script.get_text(table),
            key,
            accessor,
        })
    }

    /// Each row's group statistic. A group without training rows gets the overall statistic.
    fn format_lookup(&self, statistic: &str, selector: &Selector<'_>) -> String {
        let (Self { table, accessor, .. }, script) = (self, selector.patch.script);
        let (key, training) = (script.get_text(self.key), selector.format_call(table));
        let by_group = format!("{training}.groupby({key}){accessor}.{statistic}()");
        let lookup = match self.key.as_list_expr().map(|list| &list.elts[..]) {
            None => format!("{table}[{key}].map({by_group})"),
            Some([key]) => format!("{table}[{}].map({by_group})", script.get_text(key)),
            Some(_) => format!("{table}[{key}].join({by_group}, on={key}){accessor}"),
        };
        format!("{lookup}.astype(float).fillna({training}{accessor}.{statistic}())")
    }
}

/// `table.groupby(key)[column].transform("median")`, or `.median()` for each key.
fn restrict_group_statistic<'a>(
    call: &'a ExprCall,
    data: &'a Expr,
    selector: &mut Selector<'a>,
) -> Result<()> {
    let script = selector.patch.script;
    let method = get_callee_name(call);
    let function = call.arguments.args.first().filter(|_| call.arguments.len() == 1);
    let statistic = match (method, function) {
        ("transform" | "agg" | "apply", Some(Expr::Attribute(function))) => {
            Some(function.attr.as_str())
        }
        ("transform" | "agg", Some(function)) => get_string(function),
        _ => call.arguments.is_empty().then_some(method),
    };
    let statistic = statistic.filter(|it| matches!(*it, "mean" | "median")).ok_or(UNSEEN_KEYS)?;
    let column = GroupedColumn::parse(script, data).ok_or(UNSEEN_KEYS)?;
    if method == "transform" {
        let code = column.format_lookup(statistic, selector);
        selector.patch.replace(call, code);
        return Ok(());
    }
    // The table of statistics keeps a row for every key.
    let GroupedColumn { table, key, accessor } = column;
    require(key.is_string_literal_expr() && get_name(get_root(data)) == Some(table), UNSEEN_KEYS)?;
    let (key, training) = (script.get_text(key), selector.format_call(table));
    selector.wrap_argument(get_root(data));
    let suffix = format!(
        ".reindex({table}[{key}].dropna().unique()).fillna({training}{accessor}.{statistic}())"
    );
    selector.patch.insert(get_end(call), suffix);
    Ok(())
}

/// `table.groupby(key)[column].transform(lambda x: x.fillna(x.median()))`; `inner` is the median.
fn restrict_group_fill<'a>(
    outer: &'a ExprCall,
    inner: &ExprCall,
    selector: &mut Selector<'a>,
) -> Result<()> {
    let script = selector.patch.script;
    let (Some((grouped, "transform" | "apply")), Some((group, statistic @ ("mean" | "median")))) =
        (get_method(outer), get_method(inner))
    else {
        return Err(UNSEEN_KEYS.into());
    };
    let lambda = outer.arguments.args.first().and_then(Expr::as_lambda_expr).ok_or(UNSEEN_KEYS)?;
    let group = script.get_text(group);
    let is_fill = super::script::normalize_code(script.get_text(&*lambda.body))
        == format!("{group}.fillna({group}.{statistic}())");
    let column = GroupedColumn::parse(script, grouped).filter(|_| is_fill).ok_or(UNSEEN_KEYS)?;
    let code = format!(
        "{}{}.fillna({})",
        column.table,
        column.accessor,
        column.format_lookup(statistic, selector)
    );
    selector.patch.replace(outer, code);
    Ok(())
}
