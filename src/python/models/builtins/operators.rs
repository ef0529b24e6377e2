//! Operators and comparisons.

use std::rc::Rc;

use ruff_python_ast::{CmpOp, Operator, UnaryOp};

use crate::graph::{Bound, Condition};
use crate::limits::MAX_UNION_MEMBERS;
use crate::python::context::CallContext;
use crate::python::context::refinements::Origin;
use crate::python::domain::call::Args;
use crate::python::domain::frame::RowSelector;
use crate::python::domain::heap::Items;
use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::{FittedValue, Value};
use crate::python::models::builtins::arithmetic::compute_arithmetic;
use crate::python::models::builtins::containers::{combine_items, contains_rows};
use crate::python::models::builtins::iteration::iterate_value;
use crate::python::models::builtins::strings::{concat_strings, fill_template, join_path};
use crate::python::models::estimators::selection::mark_reported;
use crate::python::models::tables::column_names::{apply_columns_operator, record_type_test};
use crate::python::models::tables::concat::concat_values;
use crate::python::models::tables::construction::convert_loaded_value;
use crate::python::models::tables::elementwise::{apply_table_operator, combine_operands};
use crate::python::models::tables::masks::{compare_table, invert_mask};
use crate::python::models::tables::positions::{get_index_column, is_fold, subtract_positions};
use crate::python::models::tables::row_lists::{
    concat_records_with_rows, record_wrapped_index, repeat_listed_rows,
};
use crate::python::models::tables::row_selection::select_value_rows;
use crate::python::models::taint::{collect_fitted, propagate_taint};

pub fn apply_binary_operator<'a>(
    cx: &mut CallContext<'a>,
    left: Value<'a>,
    op: Operator,
    right: Value<'a>,
) -> Value<'a> {
    let (left, right) = (convert_loaded_value(cx, left), convert_loaded_value(cx, right));
    match (&left, &right) {
        (Value::Str(_) | Value::Text(_), _) if op == Operator::Mod => {
            let values = cx
                .heap
                .items(&right)
                .map_or_else(|| vec![right.clone()], |items| items.values.clone());
            fill_template(cx, &left, Args::of(values))
        }
        (Value::Table(_), _) | (_, Value::Table(_)) => apply_table_operator(cx, &left, op, &right),
        (Value::Str(a), Value::Str(b)) if op == Operator::Add => concat_strings(cx, &[a, b]),
        (Value::Str(a), Value::Str(b)) if op == Operator::Div => join_path(cx, &[a, b]),
        (Value::Str(_) | Value::Text(_), _) | (_, Value::Str(_) | Value::Text(_)) => {
            mark_reported(cx, &left);
            mark_reported(cx, &right);
            Value::Text(cx.get_symbol(&left).and(cx.get_symbol(&right)))
        }
        (Value::Positions(_), Value::Positions(_)) if op == Operator::Sub => {
            subtract_positions(cx, &left, &right)
        }
        (Value::Positions(_), Value::Positions(_)) => concat_values(cx, &[left, right]),
        (Value::Dataset(_), Value::Dataset(_)) => concat_values(cx, &[left, right]),
        (Value::Columns(_), _) | (_, Value::Columns(_)) => {
            apply_columns_operator(cx, &left, op, &right)
        }
        (Value::List(_), Value::List(_))
            if op == Operator::Add
                && let Some(rows) = concat_records_with_rows(cx, &left, &right) =>
        {
            rows
        }
        (Value::List(_), Value::Int(2..) | Value::LinearExpression(_))
            if op == Operator::Mult
                && let Some(rows) = repeat_listed_rows(cx, &left) =>
        {
            rows
        }
        (Value::List(_), Value::List(_)) | (Value::Dict(_), Value::Dict(_)) => {
            combine_items(cx, &left, op, &right)
        }
        _ if contains_rows(cx, &left) || contains_rows(cx, &right) => {
            combine_operands(cx, &left, Symbol::of(op), &right, op == Operator::Sub)
        }
        (Value::Forecast(_), _) => left,
        (_, Value::Forecast(_)) => right,
        _ => match propagate_taint(cx, [&left, &right]) {
            Some(carried) => carried,
            None if matches!(left, Value::List(_)) && op == Operator::Mult => {
                let items = iterate_value(cx, &left);
                cx.heap.list(Items::open(items.values.iter().cloned()))
            }
            None => {
                let result = compute_arithmetic(cx, &left, op, &right);
                if op == Operator::Mod {
                    record_wrapped_index(cx, &result, &left, &right);
                }
                result
            }
        },
    }
}

pub fn apply_unary_operator<'a>(
    cx: &mut CallContext<'a>,
    op: UnaryOp,
    operand: Value<'a>,
) -> Value<'a> {
    match (op, &operand) {
        (UnaryOp::Invert | UnaryOp::Not, Value::Table(_))
        | (UnaryOp::Invert | UnaryOp::Not, Value::Positions(_)) => invert_mask(cx, &operand),
        (_, Value::Table(_) | Value::Score(_) | Value::Fitted(_)) | (UnaryOp::UAdd, _) => operand,
        (UnaryOp::USub, _) => compute_arithmetic(cx, &Value::Int(-1), Operator::Mult, &operand),
        _ => cx.get_truth(&operand).map_or_else(
            || Value::Unknown(cx.get_symbol(&operand).negated()),
            |truth| Value::Bool(!truth),
        ),
    }
}

pub fn compare_values<'a>(
    cx: &mut CallContext<'a>,
    left: &Value<'a>,
    op: CmpOp,
    right: &Value<'a>,
) -> Value<'a> {
    if let CmpOp::IsNot | CmpOp::NotEq | CmpOp::NotIn = op {
        let opposite = compare_values(cx, left, op.negate(), right);
        return apply_unary_operator(cx, UnaryOp::Not, opposite);
    }
    if let Some(known) = compare_constants(cx, left, op, right) {
        return Value::Bool(known);
    }
    match (left, right) {
        _ if op == CmpOp::Is => {
            let symbol = cx.get_symbol(left).with("is").and(cx.get_symbol(right));
            define_comparison(cx, symbol, left, op, right);
            Value::Unknown(symbol)
        }
        (Value::Table(_), _) | (_, Value::Table(_)) if op != CmpOp::In => {
            compare_table(cx, left, op, right)
        }
        (Value::Positions(_), _) if op != CmpOp::In && get_index_column(cx, left).is_some() => {
            let index = get_index_column(cx, left).unwrap_or(Value::None);
            compare_table(cx, &index, op, right)
        }
        // `np.arange(n) < cut` is a mask.
        (Value::Positions(_), _)
            if matches!(op, CmpOp::Lt | CmpOp::LtE | CmpOp::Gt | CmpOp::GtE) =>
        {
            let cut = Some(
                cx.to_amount(right)
                    .plus(i64::from(matches!(op, CmpOp::LtE | CmpOp::Gt)), &Bound::at(1)),
            );
            let (from, to) =
                if matches!(op, CmpOp::Lt | CmpOp::LtE) { (None, cut) } else { (cut, None) };
            select_value_rows(cx, left, &[RowSelector::Range { from, to }])
        }
        // An array of fold numbers, compared with one.
        (Value::Positions(_), _)
            if op == CmpOp::Eq
                && cx.heap.positions(left).is_some_and(|own| is_fold(&own.selectors)) =>
        {
            left.clone()
        }
        (Value::Table(_), _) => left.clone(),
        _ => {
            let symbol = cx.get_symbol(left).with(op).and(cx.get_symbol(right));
            define_comparison(cx, symbol, left, op, right);
            cx.unknowns.note(symbol.unsigned(), Origin::Comparison);
            record_type_test(cx, symbol, [left, right]);
            let fitted_value = collect_fitted(cx, [left, right])
                .map(|fitted_value| FittedValue { symbol, ..fitted_value });
            fitted_value
                .map_or(Value::Unknown(symbol), |fitted_value| Value::Fitted(Rc::new(fitted_value)))
        }
    }
}

fn compare_constants<'a>(
    cx: &CallContext<'a>,
    left: &Value<'a>,
    op: CmpOp,
    right: &Value<'a>,
) -> Option<bool> {
    let is_vague = |value: &Value<'a>| {
        matches!(value, Value::Unknown(_) | Value::Fitted(_) | Value::Inert | Value::Import(_))
    };
    match op {
        CmpOp::Is | CmpOp::Eq if left.is_constant() && right.is_constant() => {
            Some(left.is_same(right))
        }
        CmpOp::Is | CmpOp::Eq
            if matches!(
                (left, right),
                (Value::Class(_), Value::Class(_)) | (Value::Function(_), Value::Function(_))
            ) =>
        {
            Some(left.is_same(right))
        }
        CmpOp::Is | CmpOp::Eq
            if let (Value::Import(a), Value::Import(b)) = (left, right)
                && (a == b || !(a.contains('.') || b.contains('.'))) =>
        {
            Some(a == b)
        }
        CmpOp::Is if matches!(right, Value::None) && !is_vague(left) => Some(false),
        CmpOp::In => match (left, right) {
            (Value::Str(part), Value::Str(whole)) => Some(whole.contains(part)),
            (Value::Str(column), Value::Columns(_)) => {
                cx.heap.columns(right)?.named.contains(column).then_some(true)
            }
            _ if left.is_constant() => {
                let items = cx.heap.items(right)?;
                let members =
                    if matches!(right, Value::Dict(_)) { &items.keys } else { &items.values };
                let found = members.iter().any(|member| member.is_same(left));
                (found || (!items.open && members.iter().all(Value::is_constant))).then_some(found)
            }
            _ => None,
        },
        _ => {
            let order = left.number()?.partial_cmp(&right.number()?)?;
            Some(match op {
                CmpOp::Lt => order.is_lt(),
                CmpOp::LtE => order.is_le(),
                CmpOp::Gt => order.is_gt(),
                _ => order.is_ge(),
            })
        }
    }
}

/// Relates the comparison `symbol` of an unknown value with constants to that value's other tests.
fn define_comparison<'a>(
    cx: &mut CallContext<'a>,
    symbol: Symbol,
    left: &Value<'a>,
    op: CmpOp,
    right: &Value<'a>,
) {
    let condition = match (left, op, right) {
        (Value::Unknown(own) | Value::Text(own), CmpOp::Eq | CmpOp::Is, constant)
        | (constant, CmpOp::Eq | CmpOp::Is, Value::Unknown(own) | Value::Text(own))
            if constant.is_constant() =>
        {
            cx.test_equality(*own, constant)
        }
        (Value::Unknown(own) | Value::Text(own), CmpOp::In, _) => cx
            .heap
            .items(right)
            .filter(|items| !items.open && items.values.len() <= MAX_UNION_MEMBERS)
            .and_then(|items| {
                let members = if items.keys.is_empty() { &items.values } else { &items.keys };
                members.iter().try_fold(Condition::NEVER, |any, member| {
                    let is_equal = cx.test_equality(*own, member)?;
                    Some(cx.or(any, is_equal))
                })
            }),
        _ => None,
    };
    if let Some(condition) = condition {
        cx.define_test(symbol, condition);
    }
}
