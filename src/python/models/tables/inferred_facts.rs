//! Facts about data that code shows without stating them: time order and entities.

use crate::catalog::{Role, names};
use crate::graph::{Fact, NodeId, Op, Source, Window};
use crate::python::context::CallContext;
use crate::python::domain::call::BoundCall;
use crate::python::domain::frame::{Frame, RowSelector};
use crate::python::domain::value::Value;
use crate::python::models::tables::column_names::get_column_names;
use crate::python::models::tables::construction::infer_facts;
use crate::python::models::tables::grouping::is_entity_column;

/// A node at the current site, for a trace to point at. Nothing reads it.
fn emit_evidence<'a>(cx: &mut CallContext<'a>, frame: &Frame<'a>) -> NodeId {
    cx.emit(Op::Drop { input: frame.node, columns: Vec::new() })
}

fn has_source(cx: &CallContext<'_>, frame: &Frame<'_>, is_match: impl Fn(&Source) -> bool) -> bool {
    frame.rows.sources.iter().any(|&node| cx.builder.source(node).is_some_and(&is_match))
}

/// Records that the code treats the sources of `frame` as time series.
pub fn infer_time<'a>(cx: &mut CallContext<'a>, frame: &Frame<'a>, evidence: &str) {
    // The generators of scikit-learn draw independent rows.
    let is_open = |source: &Source| {
        source.time == Fact::Open
            && !(source.path.starts_with("sklearn.") && source.path.contains(".make_"))
    };
    if has_source(cx, frame, is_open) {
        let node = emit_evidence(cx, frame);
        infer_facts(cx, frame, |source| {
            if is_open(source) {
                (source.time, source.time_evidence) = (Fact::Implied(evidence.into()), Some(node));
            }
        });
    }
}

fn record_group<'a>(
    cx: &mut CallContext<'a>,
    frame: &Frame<'a>,
    group: &Fact<Vec<crate::text::Name>>,
) {
    let is_weaker = |source: &Source| {
        matches!((&source.group, group), (Fact::Open, _) | (Fact::Guessed(_), Fact::Implied(_)))
    };
    if has_source(cx, frame, is_weaker) {
        let node = emit_evidence(cx, frame);
        infer_facts(cx, frame, |source| {
            if is_weaker(source) {
                (source.group, source.group_evidence) = (group.clone(), Some(node));
            }
        });
    }
}

/// Records that the code treats `column` as the key of entities with several rows.
pub fn infer_group<'a>(cx: &mut CallContext<'a>, frame: &Frame<'a>, column: &str) {
    record_group(cx, frame, &Fact::Implied(vec![column.into()]));
}

/// As [`infer_group`], where only the name of `column` suggests that it identifies entities.
pub fn guess_group<'a>(cx: &mut CallContext<'a>, frame: &Frame<'a>, column: &str) {
    record_group(cx, frame, &Fact::Guessed(vec![column.into()]));
}

fn is_time_column(cx: &CallContext<'_>, column: &str) -> bool {
    let is_time_word =
        |word: &str| names::TIME_ORDER_WORDS.iter().any(|it| word.eq_ignore_ascii_case(it));
    // Only the last word tells what a column holds: `time_spent` is a duration.
    column.rsplit(['_', ' ', '.', '-']).next().is_some_and(is_time_word)
        || column.ends_with("Date")
        || cx.tables.date_columns.contains(column)
}

/// Guesses that the table at `node` is a time series if one of `keys` holds dates. `action` names
/// what the code does with the keys.
pub fn guess_time_order(cx: &mut CallContext<'_>, node: NodeId, keys: &[&str], action: &str) {
    if let Some(key) = keys.iter().find(|key| is_time_column(cx, key))
        && !keys.iter().any(|key| is_entity_column(key))
    {
        cx.builder.get_hints_mut().time_orders.insert(node, format!("{action} by `{key}`").into());
    }
}

/// Records what a reader's entry and arguments show about the time order of `table`.
pub fn infer_reader_time<'a>(cx: &mut CallContext<'a>, table: &Value<'a>, call: &BoundCall<'a>) {
    let Some(frame) = cx.heap.frame(table) else { return };
    if call.is_on(Role::Temporal) {
        return infer_time(cx, &frame, &format!("market data from `{}`", call.name));
    }
    let parsed = call.args.keyword("parse_dates");
    let columns = parsed.and_then(|parsed| get_column_names(cx, parsed));
    cx.tables.date_columns.extend(columns.into_iter().flatten());
    let Some(index) = call.get(Role::Index).filter(|index| !matches!(index, Value::Bool(false)))
    else {
        return;
    };
    if matches!(parsed, Some(Value::Bool(true))) {
        guess_date_index(cx, frame.node);
    } else if let Some(keys) = get_column_names(cx, &index) {
        guess_time_order(cx, frame.node, &keys, "an index");
    }
}

/// Records a shift within the groups of `keys`. A running total of one entity makes its rows
/// depend on each other.
pub fn record_entity_shift<'a>(cx: &mut CallContext<'a>, shifted: &Value<'a>, keys: &[&str]) {
    let (Some(frame), &[key]) = (cx.heap.frame(shifted), keys) else { return };
    let Op::Shift { formula, .. } = &cx.builder.node(frame.node).op else { return };
    if formula.window == Window::Expanding && formula.shift.rows == 0 && is_entity_column(key) {
        infer_group(cx, &frame, key);
    }
    cx.builder.get_hints_mut().entity_shifts.insert(frame.node, key.into());
}

/// Records that `value`, a column or the index of a table, is parsed as dates.
pub fn record_dates<'a>(cx: &mut CallContext<'a>, value: &Value<'a>) {
    cx.tables.date_columns.extend(cx.heap.frame(value).and_then(|dates| dates.column()));
    if let Some(index) = cx.heap.positions(value)
        && let [RowSelector::Of(frame)] = &index.selectors[..]
    {
        guess_date_index(cx, frame.node);
    }
}

fn guess_date_index(cx: &mut CallContext<'_>, node: NodeId) {
    cx.builder.get_hints_mut().time_orders.insert(node, "an index of dates".into());
}
