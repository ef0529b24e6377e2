//! Picking rows: slices, parts and their complements.

use std::rc::Rc;

use crate::graph::{Axis, Bound, Filter, Op, Order, Part, Predicate, Slice};
use crate::python::context::CallContext;
use crate::python::domain::amounts::{
    UNIT, create_unknown_amount, is_loop_variant_amount, scale_amount,
};
use crate::python::domain::frame::{
    Draw, Frame, Granularity, LoopSlice, Piece, RowIndex, RowSelector, RowSelectors, Rows,
};
use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::Value;
use crate::python::models::estimators::training::convert_to_features;
use crate::python::models::networks::datasets::convert_to_dataset;
use crate::python::models::networks::outputs::is_output;
use crate::python::models::tables::concat::{concat_frames, find_concat_member};
use crate::python::models::tables::construction::convert_to_frame;
use crate::python::models::tables::elementwise::forget_columns;
use crate::python::models::tables::inferred_facts::infer_time;
use crate::python::models::tables::positions::create_positions;

pub fn create_unknown_selector<'a>(test: Symbol, holds: bool) -> RowSelector<'a> {
    RowSelector::Where(Filter { test: test.id, kind: Predicate::Unknown, holds })
}

/// The rows whose own values pass a test, or fail it.
pub fn create_value_selector<'a>(test: Symbol, holds: bool) -> RowSelector<'a> {
    RowSelector::Where(Filter { test: test.id, kind: Predicate::OfValues, holds })
}

/// A negative end counts from the table's end.
fn absolute(end: &Bound, len: &Bound) -> Bound {
    let is_negative =
        end.offset <= 0 && end.terms.iter().all(|term| term.1 < 0) && *end != Bound::start();
    if is_negative { len.plus(1, end) } else { end.clone() }
}

/// An amount as a share of `len` and the rest, so that cuts of equal tables compare.
fn relative(end: &Bound, len: &Bound) -> Bound {
    let factor = |amount: &Bound, unknown| {
        amount.terms.iter().find(|term| term.0 == unknown).map(|term| term.1 as f64)
    };
    let share =
        len.terms.first().and_then(|&(unknown, own)| Some(factor(end, unknown)? / own as f64));
    let Some(share) = share.or((end == len).then_some(1.0)) else { return end.clone() };
    let mut rest = end.plus(-1, &scale_amount(len, share));
    // Shares are kept to millionths, so a product of two leaves dust.
    rest.terms.retain(|term| term.1.abs() > 2);
    if len.terms.iter().any(|term| factor(&rest, term.0).is_some()) {
        return end.clone();
    }
    Bound { share: (share * 1e4).round() as i64 * (UNIT / 10_000), ..rest }
}

/// The rows that `selectors` leave out, if that can be said.
pub fn complement_selectors<'a>(selectors: &[RowSelector<'a>]) -> Option<RowSelectors<'a>> {
    let outside =
        |before: Option<RowSelector<'a>>, after: Option<RowSelector<'a>>| match (before, after) {
            (Some(before), Some(after)) => {
                Some(RowSelector::Union([vec![before], vec![after]].into()))
            }
            (before, after) => before.or(after),
        };
    let (last, earlier) = selectors.split_last()?;
    // Leading picks that keep every row stay as they are.
    let keeps_all = |selector: &RowSelector<'a>| {
        matches!(
            selector,
            RowSelector::Shuffle(..) | RowSelector::Of(_) | RowSelector::Range { from: None, .. }
        )
    };
    if !earlier.iter().all(keeps_all) {
        return None;
    }
    let flipped = match last {
        RowSelector::Range { from, to } => outside(
            from.clone().map(|from| RowSelector::Range { from: None, to: Some(from) }),
            to.clone().map(|to| RowSelector::Range { from: Some(to), to: None }),
        )?,
        RowSelector::Between(slice) => outside(
            (slice.from != Bound::start()).then(|| {
                RowSelector::Between(Slice {
                    from: Bound::start(),
                    to: slice.from.clone(),
                    ..slice.clone()
                })
            }),
            (slice.to != Bound::end()).then(|| {
                RowSelector::Between(Slice {
                    from: slice.to.clone(),
                    to: Bound::end(),
                    ..slice.clone()
                })
            }),
        )?,
        RowSelector::Where(filter) => {
            RowSelector::Where(Filter { holds: !filter.holds, ..filter.clone() })
        }
        RowSelector::Part { split, part, site } if split.validation.is_none() => {
            RowSelector::Part {
                split: split.clone(),
                part: if *part == Part::Train { Part::Test } else { Part::Train },
                site: *site,
            }
        }
        _ => return None,
    };
    Some(earlier.iter().cloned().chain([flipped]).collect())
}

pub fn select_rows<'a>(
    cx: &mut CallContext<'a>,
    frame: &Frame<'a>,
    selectors: &[RowSelector<'a>],
) -> Frame<'a> {
    let mut result = Frame { view_of: None, ..frame.clone() };
    if !cx.enter() {
        return result;
    }
    if frame.rows.reshuffles {
        let seed = cx.create_seed();
        result = apply_selector(cx, &result, &RowSelector::Shuffle(seed, None));
    }
    for selector in selectors {
        result = apply_selector(cx, &result, selector);
    }
    cx.leave();
    if result.rows.symbol != frame.rows.symbol && !matches!(selectors, [RowSelector::Of(_)]) {
        result.change_rows(|rows| {
            rows.selected = Some((frame.rows.symbol, Rc::new(selectors.to_vec())))
        });
    }
    result
}

/// The frame at `node`, on rows that `test` tells from the frame's own.
fn restrict_frame<'a>(
    frame: &Frame<'a>,
    node: crate::graph::NodeId,
    test: Symbol,
    len: Option<Bound>,
) -> Frame<'a> {
    let symbol = frame.rows.symbol.and(test);
    let len = len.unwrap_or_else(|| create_unknown_amount(symbol.with("len")));
    let rows = Rows {
        symbol,
        len,
        selected: None,
        members: None,
        loop_slice: None,
        reshuffles: false,
        index: RowIndex::Inherited,
        ..(*frame.rows).clone()
    };
    Frame { rows: Rc::new(rows), ..frame.at(node) }
}

fn apply_selector<'a>(
    cx: &mut CallContext<'a>,
    frame: &Frame<'a>,
    selector: &RowSelector<'a>,
) -> Frame<'a> {
    let input = frame.node;
    match selector {
        RowSelector::Range { from, to } => select_range(cx, frame, from.as_ref(), to.as_ref()),
        RowSelector::Between(slice) => restrict_frame(
            frame,
            cx.emit(Op::Slice { input, slice: Box::new(slice.clone()) }),
            Symbol::of(slice).mark_loop_variant_if(slice.moves),
            None,
        ),
        RowSelector::Where(filter) => {
            let mut result = restrict_frame(
                frame,
                cx.emit(Op::Filter { input, filter: filter.clone() }),
                Symbol::of(filter)
                    .mark_loop_variant_if(Symbol::from_id(filter.test).is_loop_variant()),
                None,
            );
            result.change_rows(|rows| {
                rows.one_class |= matches!(filter.kind, Predicate::Equals(_));
                rows.opaque |= filter.kind == Predicate::Unknown;
            });
            result
        }
        RowSelector::Shuffle(seed, site) => cx.with_site(site.unwrap_or(cx.site), |cx| {
            reorder_rows(cx, frame, Order::Shuffled(*seed))
        }),
        RowSelector::Part { split, part, site } => {
            let frame = &prepare_for_split(cx, frame);
            // With the latest row first, what is stored last is the past.
            let is_reversed = frame.rows.descending && split.runs_forward();
            let part = &[*part, if *part == Part::Train { Part::Test } else { Part::Train }]
                [usize::from(is_reversed)];
            let key = (frame.node, cx.condition, site.span, split.clone());
            let node = cx.tables.splits.get(&key).copied();
            let node = node.unwrap_or_else(|| {
                cx.emit_at(
                    *site,
                    Op::Split { input: frame.node, split: Box::new((**split).clone()) },
                )
            });
            cx.tables.splits.insert(key, node);
            restrict_frame(
                frame,
                cx.emit_at(*site, Op::Part { split: node, part: *part }),
                Symbol::of((split, part)).mark_loop_variant_if(split.method.has_folds()),
                None,
            )
        }
        RowSelector::Of(other) if other.rows.symbol == frame.rows.symbol => frame.clone(),
        RowSelector::Of(other) => match &other.rows.selected {
            Some((of, selectors)) if *of == frame.rows.symbol => select_rows(cx, frame, selectors),
            _ => Frame {
                rows: other.rows.clone(),
                ..frame.at(cx.emit(Op::Member { input, member: other.node }))
            },
        },
        RowSelector::Repeat(site) => {
            frame.at(cx.emit_at(*site, Op::Resample { input, operator: site.name.into() }))
        }
        RowSelector::Union(lists) => {
            let parts: Vec<_> =
                lists.iter().map(|selectors| Rc::new(select_rows(cx, frame, selectors))).collect();
            concat_frames(cx, &parts).unwrap_or_else(|| frame.clone())
        }
    }
}

pub fn reorder_rows<'a>(cx: &mut CallContext<'a>, frame: &Frame<'a>, order: Order) -> Frame<'a> {
    let mut result = frame.at(cx.emit(Op::Reorder { input: frame.node, order }));
    result.change_rows(|rows| (rows.members, rows.reshuffles) = (None, false));
    result
}

/// A table that is split is data: predictions come from all folds, and copies of rows count.
fn prepare_for_split<'a>(cx: &mut CallContext<'a>, frame: &Frame<'a>) -> Frame<'a> {
    // A network's output for all nodes of a graph is scored on one part of them.
    let mut frame = if is_output(frame) { frame.clone() } else { convert_to_features(cx, frame) };
    if let Some((site, Draw::WithReplacement | Draw::Balancing)) = frame.rows.drawn {
        frame.node =
            cx.emit_at(site, Op::Resample { input: frame.node, operator: site.name.into() });
        frame.change_rows(|rows| rows.drawn = None);
    }
    frame
}

fn select_range<'a>(
    cx: &mut CallContext<'a>,
    frame: &Frame<'a>,
    from: Option<&Bound>,
    to: Option<&Bound>,
) -> Frame<'a> {
    let len = &frame.rows.len;
    let (from, to) = (
        from.map_or_else(Bound::start, |from| absolute(from, len)),
        to.map_or_else(|| len.clone(), |to| absolute(to, len)),
    );
    if from == Bound::start() && to == *len {
        return frame.clone();
    }
    if let Some(member) = find_concat_member(cx, frame, &from, &to) {
        return member;
    }
    let (mut first, mut last) = (relative(&from, len), relative(&to, len));
    if frame.rows.descending {
        (first, last) = (Bound::end().plus(-1, &last), Bound::end().plus(-1, &first));
    }
    let slice = Slice {
        axis: Axis::Position,
        from: first,
        to: last,
        moves: is_loop_variant_amount(&from) || is_loop_variant_amount(&to),
    };
    let (test, width) = (Symbol::of(&slice).mark_loop_variant_if(slice.moves), to.plus(-1, &from));
    let turn = (is_loop_variant_amount(&from) && is_loop_variant_amount(&to))
        .then(|| Rc::new(create_loop_slice(cx, frame, &from, &to)));
    let mut result = restrict_frame(
        frame,
        cx.emit(Op::Slice { input: frame.node, slice: Box::new(slice) }),
        test,
        Some(width),
    );
    if turn
        .as_ref()
        .map_or(cx.tables.windows.contains(&frame.rows.symbol), |turn| turn.piece == Piece::Window)
    {
        cx.tables.windows.insert(result.rows.symbol);
    }
    result.change_rows(|rows| rows.loop_slice = turn);
    result
}

/// What the turns of a moving slice add up to. A window stands for the row that follows it.
fn create_loop_slice<'a>(
    cx: &CallContext<'a>,
    frame: &Frame<'a>,
    from: &Bound,
    to: &Bound,
) -> LoopSlice<'a> {
    let width = to.plus(-1, from);
    let is_wide = width != Bound::at(1);
    // Slices that don't overlap are batches.
    let may_overlap =
        |stride: &Bound| is_wide && width.plus(-1, stride).constant().is_none_or(|by| by > 0);
    let counter = cx
        .counters
        .find_shared(from, to)
        .filter(|(_, counter)| counter.stride.as_ref().is_none_or(may_overlap))
        // In `k * size : (k + 1) * size`, the start moves by the width and not by one row.
        .filter(|(progress, _)| {
            !width.terms.iter().any(|&(unknown, _)| {
                let product = Symbol::from_id(unknown.min(progress.id))
                    .and(Symbol::from_id(unknown.max(progress.id)));
                from.terms.iter().any(|term| term.0 == product.id)
            })
        });
    let piece = match (is_wide, counter) {
        (false, _) => Piece::Single,
        (true, None) => Piece::Batch,
        (true, Some(_)) => Piece::Window,
    };
    let range =
        counter.map_or(RowSelector::Range { from: None, to: None }, |(progress, counter)| {
            let first = if is_wide { to } else { from }.plus(-1, &create_unknown_amount(progress));
            RowSelector::Range { to: Some(first.plus(1, &counter.span)), from: Some(first) }
        });
    LoopSlice { of: frame.rows.clone(), range, piece }
}

/// The table that a row, a batch or a window makes once all its turns have been collected.
pub fn collect_iterations<'a>(cx: &mut CallContext<'a>, frame: &Rc<Frame<'a>>) -> Rc<Frame<'a>> {
    let Some(turn) = frame.rows.loop_slice.as_ref().filter(|_| frame.predictions.is_none()) else {
        return if frame.granularity == Granularity::Whole {
            frame.clone()
        } else {
            Rc::new(Frame { granularity: Granularity::Whole, ..(**frame).clone() })
        };
    };
    let mut all = Frame {
        rows: turn.of.clone(),
        granularity: Granularity::Whole,
        ..frame.at(cx.emit(Op::Gather { input: frame.node }))
    };
    if turn.piece == Piece::Window {
        infer_time(cx, &all, "cutting windows from a sequence");
        all = forget_columns(cx, &all);
    }
    Rc::new(select_rows(cx, &all, std::slice::from_ref(&turn.range)))
}

/// The same where each turn becomes one row, so that a slice's rows become its columns.
pub fn stack_as_rows<'a>(cx: &mut CallContext<'a>, frame: &Rc<Frame<'a>>) -> Rc<Frame<'a>> {
    let all = collect_iterations(cx, frame);
    if frame.is_batch() { Rc::new(forget_columns(cx, &all)) } else { all }
}

/// Picks rows of a table, of each table of a dataset, or of an index array.
pub fn select_value_rows<'a>(
    cx: &mut CallContext<'a>,
    value: &Value<'a>,
    selectors: &[RowSelector<'a>],
) -> Value<'a> {
    let value = convert_to_dataset(cx, value).unwrap_or_else(|| value.clone());
    match (&value, cx.heap.positions(&value)) {
        (_, Some(positions)) => create_positions(cx, [&positions.selectors, selectors].concat()),
        (Value::Dataset(fields), _) => {
            let subset: Rc<[_]> =
                fields.iter().map(|field| select_value_rows(cx, field, selectors)).collect();
            cx.tables
                .parent_datasets
                .extend(subset.first().and_then(Value::slot).map(|first| (first, value.clone())));
            Value::Dataset(subset)
        }
        _ => {
            let frame = convert_to_frame(cx, &value);
            let taken = select_rows(cx, &frame, selectors);
            cx.heap.table(taken)
        }
    }
}
