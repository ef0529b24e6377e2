//! Statistics of a window that a loop moves over a sequence. Each belongs to one example.

use std::rc::Rc;

use crate::graph::{Bound, Formula, Length, NodeId, Op, Window};
use crate::python::context::CallContext;
use crate::python::domain::call::Args;
use crate::python::domain::frame::{Frame, Granularity, RowSelector};
use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::Value;
use crate::python::models::tables::columns::keep_columns;
use crate::python::models::tables::inferred_facts::infer_time;
use crate::python::models::tables::transforms::emit_map;
use crate::python::models::taint::derive_value;

/// A window's history is searched for a statistic through this many nodes.
const MAX_SEARCHED_NODES: usize = 8;

/// Records `fit` if its `input` is a window or a part of one.
pub fn record_window_statistic<'a>(cx: &mut CallContext<'a>, fit: NodeId, input: &Rc<Frame<'a>>) {
    if cx.tables.windows.contains(&input.rows.symbol) {
        cx.tables.window_statistics.insert(fit, (input.clone(), cx.site));
        cx.builder.get_hints_mut().window_statistics.insert(fit);
    }
}

/// The parent and the bounds of a table that one slice has selected.
fn get_slice_bounds<'f>(frame: &'f Frame<'_>) -> Option<(Symbol, Option<&'f Bound>, &'f Bound)> {
    let (parent, selectors) = frame.rows.selected.as_ref()?;
    let [RowSelector::Range { from, to: Some(to) }] = &selectors[..] else { return None };
    Some((*parent, from.as_ref(), to))
}

/// The window statistic `fit` as a rolling column beside `row`, a row of the same sequence.
pub fn align_window_statistic<'a>(
    cx: &mut CallContext<'a>,
    fit: NodeId,
    row: &Frame<'a>,
) -> Option<NodeId> {
    let (window, site) = cx
        .tables
        .window_statistics
        .get(&fit)
        .filter(|_| row.granularity == Granularity::Row)?
        .clone();
    let ((sequence, from, to), (parent, position, _)) =
        (get_slice_bounds(&window)?, get_slice_bounds(row)?);
    let (width, end) = (to.plus(-1, from?).constant()?, to.plus(-1, position?).constant()?);
    let formula = Formula {
        of: Vec::new(),
        shift: Length::rows(end.saturating_neg().saturating_add(1)),
        window: Window::Trailing(Length::rows(width)),
        by: Vec::new(),
    };
    (sequence == parent)
        .then(|| cx.emit_at(site, Op::Shift { input: window.node, formula: Box::new(formula) }))
}

/// Turns the window statistics in a list of one example's fields into columns beside its row.
pub fn align_listed_statistics<'a>(cx: &mut CallContext<'a>, item: Value<'a>) -> Value<'a> {
    let Some(fields) = cx.heap.items(&item).filter(|it| !it.open && matches!(item, Value::List(_)))
    else {
        return item;
    };
    let is_statistic = |cx: &CallContext<'a>, field: &Value<'a>| matches!(field, Value::Fitted(it) if it.statistics.iter().any(|fit| cx.tables.window_statistics.contains_key(fit)));
    let row = fields
        .values
        .iter()
        .filter_map(|field| cx.heap.frame(field))
        .find(|it| it.granularity == Granularity::Row);
    let Some(row) = row.filter(|_| fields.values.iter().any(|field| is_statistic(cx, field)))
    else {
        return item;
    };
    let blank = keep_columns(cx, &row, &[]);
    let blank = cx.heap.table(blank);
    let columns = fields.values.iter().map(|field| {
        if is_statistic(cx, field) {
            derive_value(cx, row.symbol, &Args::of([blank.clone(), field.clone()]))
        } else {
            field.clone()
        }
    });
    let columns: Vec<_> = columns.collect();
    cx.heap.tuple(columns)
}

/// An item that a loop collects. The leading part of a window reads later rows if a statistic of
/// the whole window has scaled it.
pub fn mark_window_lookahead<'a>(cx: &mut CallContext<'a>, item: Value<'a>) -> Value<'a> {
    let Some(frame) = cx.heap.frame(&item).filter(|it| cx.tables.windows.contains(&it.rows.symbol))
    else {
        return item;
    };
    let Some((window, None, _)) = get_slice_bounds(&frame) else { return item };
    let lineage = std::iter::successors(Some(frame.node), |&node| {
        cx.builder.node(node).op.inputs().first().copied()
    });
    let site = lineage.take(MAX_SEARCHED_NODES).find_map(|node| {
        let Op::Apply { fitted, .. } = &cx.builder.node(node).op else { return None };
        let (input, site) = cx.tables.window_statistics.get(fitted)?;
        (input.rows.symbol == window).then_some(*site)
    });
    let Some(site) = site else { return item };
    infer_time(cx, &frame, "cutting windows from a sequence");
    let marked = cx
        .with_site(site, |cx| emit_map(cx, &frame, "a statistic of the whole window", true, false));
    cx.heap.table(marked)
}
