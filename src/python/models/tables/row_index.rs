//! The index of a data frame, where its labels differ from the positions of its rows.

use std::rc::Rc;

use crate::graph::{GapKind, GapScope, NodeAnnotation, Seed};
use crate::python::context::CallContext;
use crate::python::domain::call::{Access, BoundCall, Subscript, is_full_slice};
use crate::python::domain::frame::{Form, Frame, RowIndex, RowSelector, RowSelectors};
use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::Value;
use crate::python::models::tables::columns::drop_columns;
use crate::python::models::tables::concat::concat_frames;
use crate::python::models::tables::row_selection::collect_iterations;

pub fn set_row_index<'a>(mut frame: Frame<'a>, index: RowIndex) -> Frame<'a> {
    if frame.rows.index != index {
        frame.change_rows(|rows| rows.index = index);
    }
    frame
}

/// The rows of `frame` that `selectors` name as labels, as in `loc` and `drop`.
pub fn resolve_labels<'a>(frame: &Frame<'a>, selectors: RowSelectors<'a>) -> RowSelectors<'a> {
    match &selectors[..] {
        // The renumbered index of a subset names the first rows of its parent.
        [RowSelector::Of(subset)]
            if subset.rows.index == RowIndex::Renumbered
                && subset.rows.selected.as_ref().is_some_and(|it| it.0 == frame.rows.symbol) =>
        {
            vec![RowSelector::Range { from: None, to: Some(subset.rows.len.clone()) }]
        }
        // As labels of shuffled rows, positions select an unrelated sample.
        [RowSelector::Part { .. }]
            if frame.rows.index == RowIndex::Shuffled && frame.form == Form::Frame =>
        {
            let label_order = Seed::Stated(Symbol::of("labels").id as i64);
            [vec![RowSelector::Shuffle(label_order, None)], selectors].concat()
        }
        _ => selectors,
    }
}

/// `frame.loc[len(frame)] = row` with a row of the same data; `None` for any other assignment.
pub fn append_row_by_label<'a>(
    cx: &mut CallContext<'a>,
    frame: &Rc<Frame<'a>>,
    subscript: &Subscript<'a>,
    value: &Value<'a>,
) -> Option<Frame<'a>> {
    let row = cx
        .heap
        .frame(value)
        .filter(|row| row.predictions.is_none() && row.rows.sources == frame.rows.sources)?;
    let is_past_end = subscript.access == Access::Label
        && subscript.columns.iter().all(is_full_slice)
        && matches!(subscript.key, Value::LinearExpression(_))
        && cx
            .to_amount(&subscript.key)
            .plus(-1, &frame.rows.len)
            .constant()
            .is_some_and(|offset| offset >= 0);
    if !is_past_end {
        return None;
    }
    let rows = collect_iterations(cx, &row);
    concat_frames(cx, &[frame.clone(), rows])
}

/// `explode`. Whether the copies of a row stay on one side of a later split is not known.
pub fn explode_rows<'a>(cx: &mut CallContext<'a>, frame: &Frame<'a>, name: &str) -> Frame<'a> {
    let message = format!("`{name}` repeats rows, and the copies are not traced");
    let gap = cx.record_gap(GapKind::LossyJoin, GapScope::Nodes, message, "split the rows first");
    let exploded = drop_columns(cx, frame, &[]);
    cx.builder.annotate(exploded.node, NodeAnnotation::OpaqueTransform(gap));
    exploded
}

/// Whether a pandas method renumbers the rows of its result.
pub fn is_index_ignored(call: &BoundCall<'_>) -> bool {
    matches!(call.args.keyword("ignore_index"), Some(Value::Bool(true)))
}
