//! Linear expressions over unknown counts, exact enough to tell that two slices have the same bounds.

use crate::graph::Bound;
use crate::python::domain::symbol::Symbol;

/// The factor that stands for one.
pub const UNIT: i64 = Bound::WHOLE;

pub fn create_unknown_amount(symbol: Symbol) -> Bound {
    Bound { terms: [(symbol.id, UNIT)].into(), ..Bound::default() }
}

/// Whether an amount changes with a loop.
pub fn is_loop_variant_amount(amount: &Bound) -> bool {
    amount.terms.iter().any(|term| Symbol::from_id(term.0).is_loop_variant())
}

pub fn scale_amount(amount: &Bound, by: f64) -> Bound {
    let scale = |number: i64| (number as f64 * by).round() as i64;
    let terms = amount.terms.iter().map(|&(unknown, factor)| (unknown, scale(factor)));
    Bound {
        share: 0,
        terms: terms.filter(|term| term.1 != 0).collect(),
        offset: scale(amount.offset),
    }
}
