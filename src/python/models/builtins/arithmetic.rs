//! Arithmetic on counts that aren't known, exact enough to tell that two cuts are the same cut.

use std::rc::Rc;

use ruff_python_ast::Operator;

use crate::graph::Bound;
use crate::python::context::CallContext;
use crate::python::domain::amounts::{UNIT, create_unknown_amount, scale_amount};
use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::Value;

fn product(a: &Bound, b: &Bound) -> Bound {
    let mut sum = scale_amount(a, b.offset as f64)
        .plus(1, &scale_amount(&Bound { offset: 0, ..b.clone() }, a.offset as f64));
    for (&(x, m), &(y, n)) in a.terms.iter().flat_map(|x| b.terms.iter().map(move |y| (x, y))) {
        let both = create_unknown_amount(Symbol::from_id(x.min(y)).and(Symbol::from_id(x.max(y))));
        sum = sum.plus(1, &scale_amount(&both, m as f64 * n as f64 / (UNIT * UNIT) as f64));
    }
    sum
}

fn of_constants(a: f64, op: Operator, b: f64) -> Option<f64> {
    let result = match op {
        Operator::Add => a + b,
        Operator::Sub => a - b,
        Operator::Mult => a * b,
        Operator::Div => a / b,
        Operator::FloorDiv => (a / b).floor(),
        Operator::Mod => a.rem_euclid(b),
        Operator::Pow => a.powf(b),
        _ => return None,
    };
    result.is_finite().then_some(result)
}

/// The number of a loop's turn.
pub fn create_iteration_index<'a>(cx: &mut CallContext<'a>) -> Value<'a> {
    Value::LinearExpression(Rc::new(create_unknown_amount(cx.create_symbol().mark_loop_variant())))
}

pub fn compute_arithmetic<'a>(
    cx: &CallContext<'a>,
    left: &Value<'a>,
    op: Operator,
    right: &Value<'a>,
) -> Value<'a> {
    let opaque = || Value::Unknown(cx.get_symbol(left).with(op).and(cx.get_symbol(right)));
    if let (Some(a), Some(b)) = (left.number(), right.number()) {
        let is_whole = left.int().is_some()
            && right.int().is_some()
            && op != Operator::Div
            && (op != Operator::Pow || b >= 0.0);
        return of_constants(a, op, b).map_or_else(opaque, |result| {
            if is_whole { Value::Int(result as i64) } else { Value::Float(result) }
        });
    }
    let (a, b) = (cx.to_amount(left), cx.to_amount(right));
    let has_fraction = [left, right]
        .iter()
        .any(|value| value.number().is_some_and(|number| number.fract() != 0.0));
    let amount = match (op, left.number(), right.number()) {
        (Operator::Add, ..) if !has_fraction => a.plus(1, &b),
        (Operator::Sub, ..) if !has_fraction => a.plus(-1, &b),
        (Operator::Mult, Some(by), _) => scale_amount(&b, by),
        (Operator::Mult, _, Some(by)) => scale_amount(&a, by),
        (Operator::Mult, ..) => product(&a, &b),
        (Operator::Div | Operator::FloorDiv, _, Some(by)) if by != 0.0 => {
            scale_amount(&a, 1.0 / by)
        }
        _ => return opaque(),
    };
    cx.convert_amount(amount)
}
