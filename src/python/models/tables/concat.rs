//! Tables laid end to end or side by side, and taken apart again.

use std::rc::Rc;

use crate::catalog::Role;
use crate::graph::{Bound, Op, Part};
use crate::python::context::CallContext;
use crate::python::context::refinements::Origin;
use crate::python::domain::amounts::create_unknown_amount;
use crate::python::domain::call::{Args, BoundCall};
use crate::python::domain::frame::{
    Draw, Form, Frame, Granularity, Rest, RowSelector, Rows, Schema,
};
use crate::python::domain::site::Site;
use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::{Value, extend_unique};
use crate::python::models::builtins::containers::{collect_tables, contains_rows, contains_tables};
use crate::python::models::estimators::scores::mark_result_candidates;
use crate::python::models::networks::datasets::convert_to_dataset;
use crate::python::models::tables::construction::{
    convert_loaded_value, convert_to_frame, convert_to_table,
};
use crate::python::models::tables::elementwise::{combine_frames, forget_value_columns};
use crate::python::models::tables::positions::create_positions;
use crate::python::models::tables::row_selection::{
    collect_iterations, complement_selectors, select_rows, select_value_rows,
};
use crate::python::models::taint::{collect_fitted, derive_value, propagate_taint};

/// The columns of all of `frames`.
pub(super) fn merge_schemas<'a>(frames: &[Rc<Frame<'a>>]) -> Schema<'a> {
    let mut open =
        frames.iter().map(|frame| &frame.schema.rest).filter(|rest| **rest != Rest::None);
    let first = open.next().unwrap_or(&Rest::None);
    let mut schema = Schema {
        named: frames.first().map(|frame| frame.schema.named.clone()).unwrap_or_default(),
        rest: if open.all(|rest| rest == first) { first.clone() } else { Rest::Unknown },
    };
    for named in frames.iter().map(|frame| &frame.schema.named) {
        if *named != schema.named {
            named.iter().for_each(|column| schema.add(column));
        }
    }
    schema
}

/// A draw from one class, joined with the others, balances the classes.
fn find_balancing_draw<'a>(frames: &[Rc<Frame<'a>>]) -> Option<(Site<'a>, Draw)> {
    let draw = |frame: &Rc<Frame<'a>>| {
        frame.rows.drawn.filter(|drawn| frame.rows.one_class || drawn.1 == Draw::WithReplacement)
    };
    // Its class was picked out of a sample of all classes.
    let is_inherited = |frame: &&Rc<Frame<'a>>| {
        let last_pick = frame.rows.selected.as_ref().and_then(|selected| selected.1.last());
        matches!(
            (frame.rows.drawn, last_pick),
            (Some((_, Draw::WithoutReplacement)), Some(RowSelector::Where(_)))
        )
    };
    let own = frames.iter().filter(|frame| !is_inherited(frame)).find_map(draw);
    // Joining the classes of one sample only restores it.
    let site = |frame: &Rc<Frame<'a>>| frame.rows.drawn.map(|drawn| drawn.0.span);
    let differ = frames.iter().any(|frame| site(frame) != site(&frames[0]));
    own.or_else(|| frames.iter().find_map(draw).filter(|_| differ))
}

pub fn concat_arguments<'a>(cx: &mut CallContext<'a>, call: &BoundCall<'a>) -> Value<'a> {
    let values = match &call.args.positional[..] {
        values if call.is_on(Role::Pairwise) => values.iter().take(2).cloned().collect(),
        _ => {
            let list = call.data().unwrap_or(Value::None);
            let is_batch =
                |value: &Value<'a>| cx.heap.frame(value).is_some_and(|frame| frame.is_batch());
            let items = cx.heap.items(&list);
            match items
                .as_ref()
                .filter(|items| !contains_rows(cx, &list) || items.values.iter().all(is_batch))
            {
                // A loop has made several versions of the same rows.
                Some(items)
                    if items.open
                        && matches!(&items.values[..], [only] if has_loop_invariant_rows(cx, only)) =>
                {
                    [&items.values[..], &items.values[..]].concat()
                }
                Some(items) => items.values.clone(),
                None => vec![list],
            }
        }
    };
    let across = call.goes_across();
    let frames: Vec<_> = values.iter().filter_map(|value| cx.heap.frame(value)).collect();
    // Parts of one example, such as its embeddings, make one longer example.
    let is_example = |frame: &Rc<Frame<'a>>| {
        frame.granularity == Granularity::Row
            && frame.predictions.is_none()
            && frame.rows.loop_slice.is_some()
    };
    if frames.len() > 1
        && frames.iter().all(is_example)
        && call.data().and_then(|list| cx.heap.items(&list)).is_some_and(|it| !it.open)
    {
        let example = derive_value(cx, Symbol::of(call.name), &Args::of(values));
        return forget_value_columns(cx, example);
    }
    // `hstack` lays one-dimensional arrays end to end.
    let differ = frames.iter().any(|frame| frame.rows.symbol != frames[0].rows.symbol)
        && frames.iter().all(|frame| frame.rows.sources == frames[0].rows.sources);
    if across
        && !(differ && call.is_on(Role::Flat))
        && !values.iter().all(|value| matches!(value, Value::Positions(_)))
    {
        return concat_columns(cx, &values);
    }
    let all = concat_values(cx, &values);
    let mut parts = Vec::new();
    values.iter().for_each(|value| collect_tables(cx, value, 0, &mut parts));
    // Drawing from each class in turn evens the classes out.
    if call.is_on(Role::Balances) && parts.iter().any(|part| part.rows.one_class) {
        select_value_rows(cx, &all, &[RowSelector::Repeat(cx.site)])
    } else {
        all
    }
}

/// `table.append(other)`, or a list of others.
pub fn append_rows<'a>(
    cx: &mut CallContext<'a>,
    table: Value<'a>,
    call: &BoundCall<'a>,
) -> Value<'a> {
    let other = call.args.positional.first().cloned().unwrap_or(Value::None);
    let listed = cx.heap.items(&other).filter(|items| !items.open && items.keys.is_empty());
    let others = listed.map_or_else(|| vec![other], |items| items.values.clone());
    concat_values(cx, &[vec![table], others].concat())
}

fn has_loop_invariant_rows<'a>(cx: &CallContext<'a>, value: &Value<'a>) -> bool {
    cx.heap.frame(value).is_some_and(|frame| {
        let rows = &frame.rows;
        !(rows.symbol.is_loop_variant()
            || rows.of_one_item
            || rows.opaque
            || frame.is_one_column()
            || frame.noise)
            && frame.symbol.is_loop_variant()
    })
}

pub fn collect_frames<'a>(cx: &mut CallContext<'a>, values: &[Value<'a>]) -> Vec<Rc<Frame<'a>>> {
    let tables: Vec<_> = values.iter().map(|value| cx.resolve(value.clone())).collect();
    let tables: Vec<_> = tables.into_iter().filter(|value| contains_tables(cx, value)).collect();
    let frames: Vec<_> = tables.iter().map(|table| convert_to_frame(cx, table)).collect();
    frames.iter().map(|frame| collect_iterations(cx, frame)).collect()
}

fn concat_columns<'a>(cx: &mut CallContext<'a>, values: &[Value<'a>]) -> Value<'a> {
    let mut frames = collect_frames(cx, values);
    frames.sort_by_key(|frame| frame.predictions.is_some());
    let fitted_value = collect_fitted(cx, values);
    let symbol = frames.iter().fold(Symbol::default(), |symbol, frame| symbol.and(frame.symbol));
    let Some(mut mixed) = combine_frames(cx, &frames, fitted_value.as_ref(), symbol) else {
        return propagate_taint(cx, values).unwrap_or_else(|| cx.create_unknown());
    };
    if frames.len() > 1 {
        mixed.form =
            if frames.iter().any(|frame| matches!(frame.form, Form::Frame | Form::Series(_))) {
                Form::Frame
            } else {
                Form::Array(None)
            };
        mixed.schema = Rc::new(merge_schemas(&frames));
    }
    cx.heap.table(mixed)
}

/// Folds that were dealt by hand and are put back together are all but the one that is tested.
fn concat_other_folds<'a>(cx: &mut CallContext<'a>, fold: &Value<'a>) -> Option<Value<'a>> {
    let of_table = cx
        .heap
        .frame(fold)
        .filter(|frame| frame.predictions.is_none())
        .and_then(|frame| frame.rows.selected.as_ref()?.1.last().cloned());
    let selector = of_table.or_else(|| cx.heap.positions(fold)?.selectors.last().cloned())?;
    let RowSelector::Part { site, part: Part::Test, .. } = &selector else { return None };
    let whole = cx.tables.manual_folds.get(&site.span)?.clone();
    Some(select_value_rows(cx, &whole, &complement_selectors(&[selector])?))
}

pub fn concat_values<'a>(cx: &mut CallContext<'a>, values: &[Value<'a>]) -> Value<'a> {
    let values: Vec<_> = values
        .iter()
        .map(|value| convert_to_dataset(cx, value).unwrap_or_else(|| value.clone()))
        .collect();
    if let Some(others) = values.first().and_then(|fold| concat_other_folds(cx, fold)) {
        return others;
    }
    if let Some(lists) = values
        .iter()
        .map(|value| Some(cx.heap.positions(value)?.selectors.clone()))
        .collect::<Option<Vec<_>>>()
        .filter(|lists| !lists.is_empty())
    {
        return create_positions(cx, vec![RowSelector::Union(lists.into())]);
    }
    if let Some(Value::Dataset(first)) = values.first() {
        let field = |value: &Value<'a>, index| {
            if let Value::Dataset(fields) = value { fields.get(index).cloned() } else { None }
        };
        let fields = (0..first.len()).map(|index| {
            concat_values(
                cx,
                &values.iter().filter_map(|value| field(value, index)).collect::<Vec<Value<'a>>>(),
            )
        });
        return Value::Dataset(fields.collect());
    }
    // Parameters of a function that nothing calls are tables as well.
    let values: Vec<_> = values
        .iter()
        .map(|value| {
            if matches!(value, Value::Unknown(symbol) if cx.unknowns.is(*symbol, Origin::Parameter))
            {
                convert_to_table(cx, value)
            } else {
                convert_loaded_value(cx, value.clone())
            }
        })
        .collect();
    let frames = collect_frames(cx, &values);
    match concat_frames(cx, &frames) {
        Some(frame) => cx.heap.table(frame),
        None => match propagate_taint(cx, &values) {
            Some(results) => mark_result_candidates(cx, results, 1),
            None => cx.create_unknown(),
        },
    }
}

pub fn concat_frames<'a>(cx: &mut CallContext<'a>, frames: &[Rc<Frame<'a>>]) -> Option<Frame<'a>> {
    let first = frames.first()?;
    let is_same_rows = frames.iter().all(|frame| frame.rows.symbol == first.rows.symbol);
    let other_columns = frames
        .iter()
        .any(|frame| frame.schema.rest == Rest::None && frame.schema.named != first.schema.named);
    // Several columns poured into one, or several models' predictions, repeat no example.
    if frames.len() == 1
        || (is_same_rows && (other_columns || first.predictions.is_some() || first.rows.summary))
    {
        return combine_frames(cx, frames, None, first.symbol);
    }
    let mut rows = Rows {
        members: Some(frames.into()),
        opaque: frames.iter().any(|frame| frame.rows.opaque),
        ..Rows::default()
    };
    let mut inputs = Vec::new();
    for frame in frames {
        (rows.symbol, rows.len) =
            (rows.symbol.and(frame.rows.symbol), rows.len.plus(1, &frame.rows.len));
        extend_unique(&mut rows.sources, &frame.rows.sources);
        inputs.push(frame.node);
    }
    let balancing = find_balancing_draw(frames);
    // The rows that it repeats are the same cause, so they are put down to the same step.
    let mut node = cx.emit_at(balancing.map_or(cx.site, |drawn| drawn.0), Op::Concat { inputs });
    if let Some((site, _)) = balancing {
        node = cx.emit_at(site, Op::Resample { input: node, operator: site.name.into() });
    }
    if rows.len.terms.len() > 8 {
        rows.len = create_unknown_amount(rows.symbol.with("len"));
    }
    let predictions = first
        .predictions
        .clone()
        .filter(|_| frames.iter().all(|frame| frame.predictions.is_some()));
    Some(Frame {
        rows: Rc::new(rows),
        schema: Rc::new(merge_schemas(frames)),
        predictions,
        kept: None,
        ..first.at(node)
    })
}

/// The member of a concat that lies exactly from `from` to `to`.
pub fn find_concat_member<'a>(
    cx: &mut CallContext<'a>,
    frame: &Frame<'a>,
    from: &Bound,
    to: &Bound,
) -> Option<Frame<'a>> {
    let (members, mut start) = (frame.rows.members.as_deref()?, Bound::start());
    let exact = members.iter().find(|member| {
        let end = start.plus(1, &member.rows.len);
        std::mem::replace(&mut start, end.clone()) == *from && end == *to
    });
    // People type in the length of the first of two files.
    let typed = match (members, from.constant(), to.constant()) {
        ([first, second], ..) if first.rows.sources == second.rows.sources => None,
        ([first, _], Some(_), Some(_)) => Some(first),
        ([_, second], Some(1..), None) if *to == frame.rows.len => Some(second),
        _ => None,
    };
    let member = exact.or(typed)?;
    let node = cx.emit(Op::Member { input: frame.node, member: member.node });
    let member = Frame { rows: member.rows.clone(), ..frame.at(node) };
    let within = RowSelector::Range { from: Some(from.clone()), to: Some(to.clone()) };
    Some(if exact.is_none() && to.constant().is_some() {
        select_rows(cx, &member, &[within])
    } else {
        member
    })
}
