//! Moves a window or a lag into the past.

use ruff_python_ast::{Expr, ExprCall};

use super::patch::{Patch, PatchBuilder};
use super::script::{
    Script, get_callee_name, get_end, get_keyword, get_method, get_range, get_string,
    list_chained_calls,
};
use super::{Context, NO_REPAIR, Result, require};
use crate::rules::FixParameter;

pub fn shift_window(context: &Context<'_>) -> Result<Vec<Patch>> {
    let script = context.script;
    let expression =
        script.find_expression(context.graph.step(context.finding.step).span).ok_or(NO_REPAIR)?;
    let range = get_range(script.get_statement(expression).node);
    let calls = script.list_calls().filter(|call| range.contains(&get_end(&*call.func)));
    let shift = context.finding.fix_parameters.iter().find_map(|parameter| match parameter {
        FixParameter::Shift { by, .. } => by.in_rows(None).filter(|&rows| rows > 0),
        _ => None,
    });
    let (mut patches, mut refusal) = (Vec::new(), NO_REPAIR.to_owned());
    for call in calls {
        match rewrite_call(script, call, shift) {
            Ok(patch) => patches.extend(patch),
            Err(reason) => refusal = reason,
        }
    }
    if patches.is_empty() { Err(refusal) } else { Ok(patches) }
}

/// Whether the code after `call` removes or fills missing values.
fn handles_missing_values(script: &Script<'_>, call: &ExprCall) -> bool {
    script.list_calls().any(|it| {
        get_end(it) > get_end(call)
            && matches!(get_callee_name(it), "dropna" | "fillna" | "SimpleImputer")
    })
}

/// `shift` is how many more rows the finding asks for.
fn rewrite_call<'a>(
    script: &'a Script<'a>,
    call: &ExprCall,
    shift: Option<i64>,
) -> Result<Option<Patch>> {
    let Some((receiver, method)) = get_method(call) else { return Ok(None) };
    let (mut patch, callee_end) = (PatchBuilder::new(script), get_end(&*call.func));
    let method_range = callee_end - method.len()..callee_end;
    let fill_method = get_keyword(call, "method")
        .filter(|it| matches!(get_string(it), Some("bfill" | "backfill")));
    let summary = match (method, shift) {
        ("rolling", _)
            if get_keyword(call, "center").is_some_and(|it| script.get_text(it) == "True") =>
        {
            patch.remove_keyword(call, "center");
            "ended the window at the current row".to_owned()
        }
        ("bfill" | "backfill", _) => {
            patch.replace_range(method_range, "ffill");
            "filled missing values from earlier rows".to_owned()
        }
        ("fillna", _) if let Some(argument) = fill_method => {
            patch.replace(argument, "\"ffill\"");
            "filled missing values from earlier rows".to_owned()
        }
        ("shift", Some(shift)) => {
            let periods = call.arguments.find_argument_value("periods", 0);
            let current = periods.map_or(Ok(1), |it| script.get_text(it).parse::<i64>());
            // A negative shift builds a label, and reversing it would give the column another meaning.
            let Some(current) = current.ok().filter(|&rows| rows >= 0) else { return Ok(None) };
            let total = current.saturating_add(shift).to_string();
            match periods {
                Some(periods) => patch.replace(periods, &total),
                None => patch.set_keyword(call, "periods", &total),
            }
            format!("set the shift to {total}")
        }
        ("rolling" | "expanding" | "ewm", Some(shift)) => {
            if list_chained_calls(receiver).any(|it| get_callee_name(it) == "shift") {
                return Ok(None);
            }
            require(
                !list_chained_calls(script.resolve_value(receiver))
                    .any(|it| get_callee_name(it) == "groupby"),
                "a shift before the window would drop the grouping",
            )?;
            require(
                !call.arguments.args.first().is_some_and(Expr::is_string_literal_expr),
                "the window is a duration, and a shift counts rows",
            )?;
            patch.insert(method_range.start, format!("shift({shift})."));
            format!("shifted the window by {shift}")
        }
        _ => return Ok(None),
    };
    // Each of these edits can leave the first rows without a value.
    let had_missing_values =
        method == "shift" || (method == "rolling" && get_keyword(call, "min_periods").is_none());
    require(
        had_missing_values || handles_missing_values(script, call),
        "the first rows would have missing values that no later step handles",
    )?;
    Ok(Some(patch.finish(summary)))
}
