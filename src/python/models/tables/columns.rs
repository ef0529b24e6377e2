//! Picking and dropping a table's columns.

use std::rc::Rc;

use crate::catalog::Role;
use crate::graph::{GapKind, GapScope, NodeAnnotation, Op, POSITIONAL_COLUMN_PREFIX};
use crate::python::context::CallContext;
use crate::python::domain::call::{Args, BoundCall, is_full_slice};
use crate::python::domain::frame::{Form, Frame, Granularity, Rest, Schema};
use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::{FittedValue, Value};
use crate::python::models::builtins::containers::get_container_item;
use crate::python::models::tables::column_names::get_column_names;
use crate::python::models::tables::construction::is_generated;
use crate::python::models::tables::elementwise::{apply_fitted, forget_columns};
use crate::python::models::tables::positions::exclude_rows;
use crate::python::models::tables::row_selection::select_rows;
use crate::python::models::taint::collect_fitted;

fn to_owned_names(columns: &[&str]) -> Vec<crate::text::Name> {
    columns.iter().map(|&column| column.into()).collect()
}

pub fn keep_columns<'a>(
    cx: &mut CallContext<'a>,
    frame: &Frame<'a>,
    columns: &[&'a str],
) -> Frame<'a> {
    let node = cx.emit(Op::Keep { input: frame.node, columns: to_owned_names(columns) });
    Frame {
        symbol: Symbol::of(columns),
        schema: Rc::new(Schema::exactly(columns.iter().copied())),
        ..frame.at(node)
    }
}

pub fn drop_columns<'a>(
    cx: &mut CallContext<'a>,
    frame: &Frame<'a>,
    columns: &[&'a str],
) -> Frame<'a> {
    let mut result =
        frame.at(cx.emit(Op::Drop { input: frame.node, columns: to_owned_names(columns) }));
    columns.iter().for_each(|column| Rc::make_mut(&mut result.schema).remove(column));
    result
}

pub fn get_column<'a>(cx: &mut CallContext<'a>, frame: &Frame<'a>, name: &'a str) -> Frame<'a> {
    let kept = frame
        .kept
        .iter()
        .flat_map(|kept| kept.iter())
        .rfind(|kept| kept.0 == name)
        .map(|kept| &kept.1);
    if let Some(predictions) =
        kept.filter(|kept| kept.predictions.is_some() && kept.rows.symbol == frame.rows.symbol)
    {
        return (**predictions).clone();
    }
    // Which column of a model's output is which makes no difference.
    if frame.predictions.is_some() || frame.column() == Some(name) {
        return frame.at(frame.node);
    }
    if frame.is_one_column() && frame.form != Form::Frame {
        return forget_columns(cx, frame);
    }
    let mask = kept.and_then(|kept| kept.mask.clone());
    Frame { form: Form::Series(Some(name)), kept: None, mask, ..keep_columns(cx, frame, &[name]) }
}

/// The columns that `key` names.
pub fn select_columns<'a>(
    cx: &mut CallContext<'a>,
    frame: &Frame<'a>,
    key: &Value<'a>,
) -> Frame<'a> {
    if is_full_slice(key) {
        return frame.at(frame.node);
    }
    if let Some(name) = key.text() {
        return get_column(cx, frame, name);
    }
    if let Some(names) = get_column_names(cx, key).filter(|_| frame.predictions.is_none()) {
        return keep_columns(cx, frame, &names);
    }
    if let Some(schema) = cx.heap.columns(key).filter(|_| frame.predictions.is_none()) {
        return select_schema(cx, frame, &schema);
    }
    let mut selected =
        if frame.is_one_column() { frame.at(frame.node) } else { forget_columns(cx, frame) };
    selected.symbol = frame.symbol.and(cx.get_symbol(key));
    if matches!(key, Value::Text(_) | Value::Int(_)) && frame.form == Form::Frame {
        selected.form = Form::Series(None);
    }
    apply_key_selections(cx, &selected, key)
}

/// `[:, 0:4]` and `[:, -1]`, where it is known which columns those are.
pub fn select_columns_by_position<'a>(
    cx: &mut CallContext<'a>,
    frame: &Frame<'a>,
    key: &Value<'a>,
) -> Option<Frame<'a>> {
    const WIDEST: i64 = 64;
    let is_known = |end: &Value<'a>| matches!(end, Value::Int(_) | Value::None);
    if frame.predictions.is_some()
        || is_generated(cx, frame)
        || frame.is_one_column()
        || is_full_slice(key)
        || !(key.int().is_some() || matches!(key, Value::Slice(ends) if ends.iter().all(is_known)))
    {
        return None;
    }
    let names = match (&frame.schema.rest, key) {
        (Rest::None, _) => {
            let all = cx.heap.tuple(frame.schema.named.iter().copied().map(Value::Str));
            get_container_item(cx, &all, key)
        }
        (Rest::AllBut(_, removed), _) if removed.is_empty() && frame.schema.named.is_empty() => {
            let place = |at: i64| Value::Str(cx.intern(&format!("{POSITIONAL_COLUMN_PREFIX}{at}")));
            let places: Vec<_> = match key {
                Value::Slice(ends) => match (ends[0].int().unwrap_or(0), ends[1].int(), &ends[2]) {
                    (from @ 0..=WIDEST, Some(to @ 1..=WIDEST), Value::None) => {
                        (from..to).map(place).collect()
                    }
                    (0.., None, Value::None) => vec![place(-1)],
                    _ => return None,
                },
                _ => return Some(get_column(cx, frame, place(key.int()?).text()?)),
            };
            let places = cx.heap.tuple(places);
            let known = select_columns(cx, frame, &places);
            // Which columns these are by name is not known.
            return Some(Frame { schema: Rc::default(), ..known });
        }
        _ => return None,
    };
    get_column_names(cx, &names).is_some().then(|| select_columns(cx, frame, &names))
}

/// Taints the columns that `key` selects with the statistics and selections behind it.
fn apply_key_selections<'a>(
    cx: &mut CallContext<'a>,
    frame: &Frame<'a>,
    key: &Value<'a>,
) -> Frame<'a> {
    let FittedValue { statistics, decisions, .. } = collect_fitted(cx, [key]).unwrap_or_default();
    // A sum that selects columns counts occurrences, and a count is a size.
    let is_sum = |fit| matches!(&cx.builder.node(fit).op, Op::Fit { operator, .. } if operator.name.as_str() == "`sum`");
    let is_data = frame.predictions.is_none() && frame.granularity == Granularity::Whole;
    let statistics: Vec<_> =
        statistics.into_iter().filter(|&fit| is_data && !is_sum(fit)).collect();
    apply_fitted(cx, frame, decisions.into_iter().chain(statistics))
}

/// `frame[other.columns]`.
fn select_schema<'a>(
    cx: &mut CallContext<'a>,
    frame: &Frame<'a>,
    schema: &Schema<'a>,
) -> Frame<'a> {
    match (&schema.rest, &frame.schema.rest) {
        (Rest::None, _) => keep_columns(cx, frame, &schema.named),
        (Rest::AllBut(source, removed), Rest::AllBut(own, _)) if source == own => {
            let added_since =
                frame.schema.named.iter().filter(|column| !schema.named.contains(column));
            let unwanted: Vec<_> = removed
                .iter()
                .filter(|column| !schema.named.contains(column))
                .chain(added_since)
                .copied()
                .collect();
            drop_columns(cx, frame, &unwanted)
        }
        (rest, _) => {
            let others = match rest {
                Rest::AllBut(_, removed) | Rest::Numeric(_, removed) => {
                    drop_columns(cx, frame, removed)
                }
                _ => frame.clone(),
            };
            let mut selected = forget_columns(cx, &others);
            if matches!((rest, &frame.schema.rest), (Rest::Numeric(source, _), Rest::AllBut(own, _)) if source == own)
            {
                let unnamed = drop_columns(cx, &others, &frame.schema.named).node;
                let numeric = cx.emit(Op::Numeric { input: unnamed });
                selected.node = cx.emit(Op::ConcatColumns { inputs: vec![selected.node, numeric] });
            }
            if !schema.named.is_empty() {
                let named = keep_columns(cx, frame, &schema.named).node;
                selected.node = cx.emit(Op::ConcatColumns { inputs: vec![selected.node, named] });
            }
            Frame {
                schema: Rc::new(Schema { named: schema.named.clone(), rest: Rest::Unknown }),
                ..selected
            }
        }
    }
}

/// `drop`, of columns or of rows.
pub fn drop_labels<'a>(
    cx: &mut CallContext<'a>,
    frame: &Frame<'a>,
    call: &BoundCall<'a>,
) -> Frame<'a> {
    let across = call.goes_across();
    let labels = call.get(Role::Labels);
    // Spark's `na.drop()`.
    if labels.is_none() && call.get(Role::Columns).is_none() && call.get(Role::Index).is_none() {
        return frame.at(frame.node);
    }
    // Spark and Polars list the columns as arguments.
    let listed: Option<Vec<_>> = call.args.positional.iter().map(Value::text).collect();
    let listed = listed.filter(|listed| {
        listed.len() > 1 && call.args.keywords.is_empty() && listed[1] != "columns"
    });
    let names_columns = labels.as_ref().is_some_and(|labels| {
        matches!(labels, Value::Columns(_) | Value::Text(_))
            || get_column_names(cx, labels).is_some()
    });
    let Some(key) = call.get(Role::Columns).or(labels.clone().filter(|_| across || names_columns))
    else {
        let rows = call.get(Role::Index).or(labels).unwrap_or(Value::None);
        let selectors = exclude_rows(cx, frame, &rows);
        return select_rows(cx, frame, &selectors);
    };
    if let Some(names) = listed.or_else(|| get_column_names(cx, &key)) {
        return drop_columns(cx, frame, &names);
    }
    // The names that are known are gone for certain; of the others, any may be.
    let items = cx.heap.items(&key).filter(|items| !items.open).unwrap_or_default();
    let known: Vec<_> = items.values.iter().filter_map(Value::text).collect();
    let rest = if known.is_empty() { frame.clone() } else { drop_columns(cx, frame, &known) };
    let blurred = forget_columns(cx, &rest);
    apply_key_selections(cx, &blurred, &key)
}

/// `pl.col("a")`, in the table whose method is being called.
pub fn evaluate_column_expression<'a>(cx: &mut CallContext<'a>, args: &Args<'a>) -> Value<'a> {
    let Some(subject) = cx.evaluation.subject.clone() else {
        cx.evaluation.lacked_subject = true;
        return cx.create_unknown();
    };
    let key = if let [only] = &args.positional[..] {
        only.clone()
    } else {
        cx.heap.tuple(args.positional.iter().cloned())
    };
    let columns = if args.positional.is_empty() {
        subject.at(subject.node)
    } else {
        select_columns(cx, &subject, &key)
    };
    cx.heap.table(columns)
}

/// Adds to `selected`, a slice of the columns of `frame`, the `after_outcome` columns that it may
/// hold. Their positions are not known, so the result has a gap.
pub fn keep_late_columns<'a>(
    cx: &mut CallContext<'a>,
    frame: &Frame<'a>,
    selected: Frame<'a>,
    key: &Value<'a>,
) -> Frame<'a> {
    let (Rest::AllBut(source, removed), Value::Slice(_)) = (&frame.schema.rest, key) else {
        return selected;
    };
    let stated = cx.builder.source(*source).into_iter().flat_map(|source| &source.after_outcome);
    let columns: Vec<_> =
        stated.filter(|name| !removed.contains(&name.as_str())).cloned().collect();
    if columns.is_empty() || is_full_slice(key) {
        return selected;
    }
    let message =
        format!("columns are selected by position, and may include `{}`", columns.join("` or `"));
    let gap =
        cx.record_gap(GapKind::LossyJoin, GapScope::Nodes, message, "select the columns by name");
    let late = cx.emit(Op::Keep { input: frame.node, columns });
    let node = cx.emit(Op::ConcatColumns { inputs: vec![selected.node, late] });
    cx.builder.annotate(node, NodeAnnotation::Approximate(gap));
    selected.at(node)
}
