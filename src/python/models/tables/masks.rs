//! Masks: tests of rows, and the rows that they pick.

use std::rc::Rc;

use jiff::ToSpan;
use jiff::civil::{Date, DateTime};
use ruff_python_ast::{CmpOp, Operator};

use crate::catalog::Role;
use crate::graph::{Axis, Bound, Filter, Predicate, Slice};
use crate::python::context::CallContext;
use crate::python::domain::amounts::{create_unknown_amount, is_loop_variant_amount};
use crate::python::domain::call::{Access, Args, BoundCall};
use crate::python::domain::frame::{Frame, RowSelector, RowSelectors};
use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::Value;
use crate::python::models::builtins::functions::create_range;
use crate::python::models::builtins::operators::{apply_binary_operator, compare_values};
use crate::python::models::tables::columns::keep_columns;
use crate::python::models::tables::construction::convert_to_frame;
use crate::python::models::tables::elementwise::combine_operands;
use crate::python::models::tables::positions::{
    create_positions, exclude_rows, get_selectors, is_fold, subtract_positions,
};
use crate::python::models::tables::row_selection::{
    complement_selectors, create_unknown_selector, create_value_selector,
};
use crate::python::models::tables::statistics::wrap_fitted_node;
use crate::python::models::taint::derive_value;

/// Longer spellings come first, so that a search finds `<=` and not `<`.
pub const OPERATORS: [(&str, CmpOp); 7] = [
    ("<=", CmpOp::LtE),
    (">=", CmpOp::GtE),
    ("==", CmpOp::Eq),
    ("!=", CmpOp::NotEq),
    ("<", CmpOp::Lt),
    (">", CmpOp::Gt),
    ("=", CmpOp::Eq),
];

/// The first second of the period that a date names, and the first one after it.
fn parse_period(text: &str) -> Option<(i64, i64)> {
    let seconds = |time: DateTime| time.duration_since(Bound::EPOCH).as_secs();
    let numbers: Vec<i16> = text
        .split(['-', '/'])
        .map(|number| number.parse().ok())
        .collect::<Option<_>>()
        .unwrap_or_default();
    let (date, length) = match numbers[..] {
        [year @ 1000..=9999] => (Date::new(year, 1, 1), 1.year()),
        [year @ 1000..=9999, month @ 1..=12] => (Date::new(year, month as i8, 1), 1.month()),
        [year @ 1000..=9999, month @ 1..=12, day @ 1..=31] => {
            (Date::new(year, month as i8, day as i8), 1.day())
        }
        _ => return text.parse::<DateTime>().ok().map(|time| (seconds(time), seconds(time) + 1)),
    };
    let date = date.ok()?;
    Some((seconds(date.into()), seconds(date.checked_add(length).ok()?.into())))
}

/// A point on an axis of dates. Numbers, such as years, are spread out so that they leave gaps.
fn convert_to_instant<'a>(cx: &CallContext<'a>, value: &Value<'a>) -> Bound {
    match (value.text().and_then(parse_period), value.number()) {
        (Some((start, _)), _) => Bound::at(start),
        (_, Some(number)) => Bound::at((number * 1e3) as i64),
        _ if matches!(value, Value::LinearExpression(_)) => {
            let amount = cx.to_amount(value);
            Bound { offset: amount.offset.saturating_mul(1_000), ..amount }
        }
        _ => create_unknown_amount(cx.get_symbol(value)),
    }
}

/// `df.loc["2020":"2022-06"]`, which takes in all of the last period.
pub fn create_date_slice<'a>(
    cx: &CallContext<'a>,
    from: &Value<'a>,
    to: &Value<'a>,
    access: Access,
) -> Option<RowSelector<'a>> {
    let is_label = |end: &Value<'a>| {
        matches!(end, Value::Str(_) | Value::Text(_))
            || (access == Access::Label && matches!(end, Value::Unknown(_) | Value::Fitted(_)))
    };
    if !is_label(from) && !is_label(to) {
        return None;
    }
    let from =
        if matches!(from, Value::None) { Bound::start() } else { convert_to_instant(cx, from) };
    let end = to.text().and_then(parse_period).map(|(_, end)| Bound::at(end));
    let to = if matches!(to, Value::None) {
        Bound::end()
    } else {
        end.unwrap_or_else(|| convert_to_instant(cx, to))
    };
    Some(RowSelector::Between(Slice {
        axis: Axis::Date("index".into()),
        moves: is_loop_variant_amount(&from) || is_loop_variant_amount(&to),
        from,
        to,
    }))
}

fn attach_mask<'a>(
    cx: &mut CallContext<'a>,
    values: &Value<'a>,
    selectors: RowSelectors<'a>,
) -> Value<'a> {
    match cx.heap.frame(values) {
        Some(frame) => cx.heap.table(Frame {
            mask: Some(Rc::new(selectors)),
            noise: false,
            view_of: None,
            ..(*frame).clone()
        }),
        None => values.clone(),
    }
}

pub fn get_mask_selectors<'a>(mask: &Frame<'a>) -> RowSelectors<'a> {
    // Random integers are an index array, not a test.
    let kind =
        if mask.noise || mask.rows.opaque { Predicate::Unknown } else { Predicate::OfValues };
    mask.mask.as_deref().cloned().unwrap_or_else(|| {
        vec![RowSelector::Where(Filter { test: mask.symbol.id, kind, holds: true })]
    })
}

pub fn compare_table<'a>(
    cx: &mut CallContext<'a>,
    left: &Value<'a>,
    op: CmpOp,
    right: &Value<'a>,
) -> Value<'a> {
    let Some(frame) = cx.heap.frame(left) else {
        let mirrored = [
            (CmpOp::Lt, CmpOp::Gt),
            (CmpOp::LtE, CmpOp::GtE),
            (CmpOp::Gt, CmpOp::Lt),
            (CmpOp::GtE, CmpOp::LtE),
        ];
        let op = mirrored.iter().find(|pair| pair.0 == op).map_or(op, |pair| pair.1);
        return if matches!(right, Value::Table(_)) {
            compare_table(cx, right, op, left)
        } else {
            cx.create_unknown()
        };
    };
    if op == CmpOp::Eq && frame.mask.as_ref().is_some_and(|selectors| is_fold(selectors)) {
        return left.clone();
    }
    if frame.mask.is_some()
        && op == CmpOp::Eq
        && matches!(right, Value::Bool(_) | Value::Int(0 | 1))
    {
        return if right.constant_truth() == Some(true) {
            left.clone()
        } else {
            invert_mask(cx, left)
        };
    }
    let (below, takes_equal) =
        (matches!(op, CmpOp::Lt | CmpOp::LtE), matches!(op, CmpOp::LtE | CmpOp::Gt));
    let test = frame.symbol.and(cx.get_symbol(right));
    let name = frame.column().unwrap_or_default();
    let selectors = match op {
        CmpOp::Eq
            if cx.get_symbol(right).is_loop_variant()
                && !matches!(right, Value::Table(_) | Value::Text(_)) =>
        {
            let from = convert_to_instant(cx, right);
            vec![RowSelector::Between(Slice {
                axis: if frame.is_dates() {
                    Axis::Date(name.into())
                } else {
                    Axis::Key(name.into())
                },
                to: from.plus(1, &Bound::at(1)),
                from,
                moves: true,
            })]
        }
        CmpOp::Eq if frame.is_dates() && right.number().is_some() => {
            let from = convert_to_instant(cx, right);
            vec![RowSelector::Between(Slice {
                axis: Axis::Date(name.into()),
                to: from.plus(1, &Bound::at(1)),
                from,
                moves: false,
            })]
        }
        CmpOp::Eq if right.is_constant() => vec![RowSelector::Where(Filter {
            test: test.id,
            kind: Predicate::Equals(format!("{:x}", frame.symbol.id).into()),
            holds: true,
        })],
        CmpOp::Eq => {
            vec![create_value_selector(test, true)]
        }
        _ if frame.noise => {
            let cut = Some(create_unknown_amount(cx.get_symbol(right)));
            vec![
                RowSelector::Shuffle(crate::graph::Seed::Stated(frame.rows.symbol.id as i64), None),
                if below {
                    RowSelector::Range { from: None, to: cut }
                } else {
                    RowSelector::Range { from: cut, to: None }
                },
            ]
        }
        _ if (frame.is_dates() || right.text().and_then(parse_period).is_some())
            && !matches!(right, Value::Table(_)) =>
        {
            let cut = convert_to_instant(cx, right).plus(i64::from(takes_equal), &Bound::at(1));
            let (moves, (from, to)) = (
                is_loop_variant_amount(&cut),
                if below { (Bound::start(), cut) } else { (cut, Bound::end()) },
            );
            vec![RowSelector::Between(Slice { axis: Axis::Date(name.into()), from, to, moves })]
        }
        _ => vec![create_value_selector(test.with(takes_equal), below)],
    };
    let mut values = combine_operands(cx, left, Symbol::of(op), right, op == CmpOp::Eq);
    if let Some(&bins) =
        cx.tables.bins.get(&frame.symbol).filter(|_| op == CmpOp::LtE && right.number().is_some())
    {
        let edges = wrap_fitted_node(bins, test, false);
        values = derive_value(cx, test, &Args::of([values, edges]));
    }
    attach_mask(cx, &values, selectors)
}

/// `a.lt(b)` and `a.between(low, high)`.
pub fn call_comparison_method<'a>(
    cx: &mut CallContext<'a>,
    table: &Value<'a>,
    call: &BoundCall<'a>,
) -> Value<'a> {
    let operand = |index| call.args.positional.get(index).cloned().unwrap_or(Value::None);
    if let Some((_, op)) =
        OPERATORS.into_iter().find(|(text, _)| call.text(Role::Test) == Some(text))
    {
        return compare_values(cx, table, op, &operand(0));
    }
    let (low, high) = (
        compare_values(cx, table, CmpOp::GtE, &operand(0)),
        compare_values(cx, table, CmpOp::LtE, &operand(1)),
    );
    apply_binary_operator(cx, low, Operator::BitAnd, high)
}

pub fn invert_mask<'a>(cx: &mut CallContext<'a>, mask: &Value<'a>) -> Value<'a> {
    let Some(frame) = cx.heap.frame(mask) else {
        let all = create_range(cx, &Args::of([Value::None]));
        return subtract_positions(cx, &all, mask);
    };
    let selectors = get_mask_selectors(&frame);
    let others = match &selectors[..] {
        [RowSelector::Of(_)] => {
            let rows = create_positions(cx, selectors);
            exclude_rows(cx, &frame, &rows)
        }
        _ => complement_selectors(&selectors)
            .unwrap_or_else(|| vec![create_unknown_selector(frame.symbol, false)]),
    };
    let inverted = cx.heap.table(Frame { symbol: frame.symbol.with("not"), ..(*frame).clone() });
    attach_mask(cx, &inverted, others)
}

pub fn combine_masks<'a>(
    cx: &mut CallContext<'a>,
    left: &Value<'a>,
    op: Operator,
    right: &Value<'a>,
) -> Value<'a> {
    let [a, b] =
        [left, right].map(|mask| get_selectors(cx, mask, Access::Plain).unwrap_or_default());
    let both = derive_value(cx, Symbol::of(op), &Args::of([left.clone(), right.clone()]));
    let is_plain = |selectors: &RowSelectors<'a>| matches!(&selectors[..], [RowSelector::Where(filter)] if filter.kind != Predicate::Unknown);
    let selectors = match (&a[..], &b[..]) {
        ([RowSelector::Between(x)], [RowSelector::Between(y)])
            if op != Operator::BitOr && x.axis == y.axis =>
        {
            let from = if x.from == Bound::start() { &y.from } else { &x.from };
            let to = if x.to == Bound::end() { &y.to } else { &x.to };
            vec![RowSelector::Between(Slice {
                axis: x.axis.clone(),
                from: from.clone(),
                to: to.clone(),
                moves: x.moves || y.moves,
            })]
        }
        _ if is_plain(&a) && is_plain(&b) => {
            vec![create_value_selector(cx.get_symbol(&both), true)]
        }
        _ if op != Operator::BitOr && a.len() + b.len() < 8 => [a, b].concat(),
        _ => vec![create_unknown_selector(cx.get_symbol(&both), true)],
    };
    attach_mask(cx, &both, selectors)
}

/// `isin`. Testing against one side of a split of ids picks that side.
pub fn test_membership<'a>(
    cx: &mut CallContext<'a>,
    column: &Value<'a>,
    among: &Value<'a>,
) -> Value<'a> {
    let (own, among) = (convert_to_frame(cx, column), &cx.resolve(among.clone()));
    let other = cx.heap.frame(among).or_else(|| match &cx.heap.positions(among)?.selectors[..] {
        [RowSelector::Of(other)] => Some(other.clone()),
        _ => None,
    });
    let selectors = match other {
        Some(other) if other.rows.sources == own.rows.sources && own.column() == Some("index") => {
            vec![RowSelector::Of(other)]
        }
        Some(other) => match other
            .rows
            .selected
            .as_ref()
            .map(|(of, selectors)| (of, selectors.last()))
        {
            Some((of, Some(RowSelector::Part { split, part, .. }))) => {
                vec![create_unknown_selector(of.with(split), *part == crate::graph::Part::Train)]
            }
            Some((of, Some(RowSelector::Range { from, to }))) if from.is_none() != to.is_none() => {
                vec![create_unknown_selector(
                    of.with(from.as_ref().or(to.as_ref())),
                    from.is_none(),
                )]
            }
            _ => vec![create_unknown_selector(other.rows.symbol.and(other.symbol), true)],
        },
        None if let Some(items) = cx
            .heap
            .items(among)
            .filter(|it| !it.open && it.values.iter().all(Value::is_constant)) =>
        {
            let values = items.values.iter().map(|value| own.symbol.and(cx.get_symbol(value)).id);
            let kind = Predicate::OneOf(format!("{:x}", own.symbol.id).into(), values.collect());
            vec![RowSelector::Where(Filter {
                test: own.symbol.and(cx.get_symbol(among)).id,
                kind,
                holds: true,
            })]
        }
        None if matches!(among, Value::List(_)) => {
            vec![create_value_selector(own.symbol.and(cx.get_symbol(among)), true)]
        }
        None => vec![create_unknown_selector(cx.get_symbol(among), true)],
    };
    let values =
        cx.heap.table(Frame { symbol: own.symbol.and(cx.get_symbol(among)), ..own.at(own.node) });
    attach_mask(cx, &values, selectors)
}

/// `isnull` and `notnull`. That a value is missing says nothing of the value.
pub fn test_missing<'a>(cx: &mut CallContext<'a>, frame: &Frame<'a>, holds: bool) -> Frame<'a> {
    let test = frame.symbol.with("missing");
    let mask = Some(Rc::new(vec![create_value_selector(test, holds)]));
    Frame {
        symbol: test.with(holds),
        mask,
        form: frame.form,
        predictions: None,
        ..keep_columns(cx, frame, &[])
    }
}
