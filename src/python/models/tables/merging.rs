//! Tables that are joined on a key.

use std::rc::Rc;

use crate::catalog::Role;
use crate::graph::{Formula, Join, Length, Op, Window};
use crate::python::context::CallContext;
use crate::python::domain::call::{Access, BoundCall};
use crate::python::domain::frame::{Form, Frame, Rest, RowIndex, RowSelector};
use crate::python::domain::value::Value;
use crate::python::models::tables::column_names::get_column_names;
use crate::python::models::tables::concat::{collect_frames, merge_schemas};
use crate::python::models::tables::elementwise::apply_fitted;
use crate::python::models::tables::masks::{invert_mask, test_membership};
use crate::python::models::tables::positions::get_selectors;
use crate::python::models::tables::row_index::set_row_index;
use crate::python::models::tables::row_selection::select_rows;
use crate::python::models::tables::transforms::emit_map;
use crate::python::models::tables::windows::emit_shift;
use crate::python::models::taint::collect_fitted;

/// `merge` and `join`.
pub fn join_tables<'a>(
    cx: &mut CallContext<'a>,
    left: &Rc<Frame<'a>>,
    call: &BoundCall<'a>,
) -> Frame<'a> {
    let right = call.get(Role::Right).unwrap_or(Value::None);
    let Some(right) = collect_frames(cx, std::slice::from_ref(&right)).pop() else {
        let fitted_value = collect_fitted(cx, [&right]).unwrap_or_default();
        return apply_fitted(cx, left, fitted_value.statistics);
    };
    // Joining with one side of a split, of the rows or of their keys, picks rows and adds nothing.
    let is_anti = call.text(Role::How).is_some_and(|how| how.ends_with("anti"));
    let is_side = right.rows.sources == left.rows.sources
        && right.rows.aggregate_fit_node.is_none()
        && right.rows.selected.as_ref().is_some_and(|selected| {
            matches!(selected.1.last(), Some(RowSelector::Part { .. } | RowSelector::Range { .. }))
        });
    if is_anti
        || call.text(Role::How).is_some_and(|how| how.ends_with("semi"))
        || (is_side && (right.is_one_column() || right.rows.summary))
    {
        let [table, side] = [left, &right].map(|frame| cx.heap.table(frame.clone()));
        let mask = test_membership(cx, &table, &side);
        let mask = if is_anti { invert_mask(cx, &mask) } else { mask };
        let selectors = get_selectors(cx, &mask, Access::Plain).unwrap_or_default();
        return select_rows(cx, left, &selectors);
    }
    let frames = if left.rows.summary && !right.rows.summary {
        [right, left.clone()]
    } else {
        [left.clone(), right]
    };
    let keys = [Role::On, Role::LeftOn, Role::RightOn]
        .into_iter()
        .filter_map(|role| get_column_names(cx, &call.get(role)?));
    let key: Vec<_> = keys.flatten().map(Into::into).collect();
    // Only a table that is itself said to have a time is joined across it.
    let has_own_time = cx.annotations.times + cx.environment.facts.len() > 1;
    let asof = call.is_on(Role::Asof) || key.is_empty() || !has_own_time || frames[1].rows.summary;
    let looks_ahead = matches!(call.text(Role::Direction), Some("forward" | "nearest"));
    // If the joined columns are known, only those come from later rows. They may be the label.
    let shifts_columns = looks_ahead && frames[1].schema.rest == Rest::None;
    let table = if frames[1].predictions.is_some() {
        cx.emit(Op::Gather { input: frames[1].node })
    } else if shifts_columns {
        let formula =
            Formula { of: Vec::new(), shift: Length::ZERO, window: Window::All, by: Vec::new() };
        emit_shift(cx, &frames[1], formula).node
    } else {
        frames[1].node
    };
    let node =
        cx.emit(Op::Join(Box::new(Join { left: frames[0].node, tables: vec![table], key, asof })));
    let joined =
        Frame { form: Form::Frame, schema: Rc::new(merge_schemas(&frames)), ..frames[0].at(node) };
    let joined = set_row_index(joined, RowIndex::Inherited);
    let joined = if looks_ahead && !shifts_columns {
        emit_map(cx, &joined, call.name, true, false)
    } else {
        joined
    };
    apply_fitted(cx, &joined, frames[1].rows.aggregate_fit_node.filter(|_| !frames[0].rows.summary))
}
