//! What the program reveals about its unknown values.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::Value;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Origin {
    /// An argument of a function that nothing calls.
    Parameter,
    /// A value that the user sets on the command line or in the environment.
    Option,
    File,
    /// A data frame that starts empty.
    EmptyFrame,
    /// The result of a comparison.
    Comparison,
    /// The `dtype` of a column.
    ColumnType,
    /// A test that holds for the columns of numbers.
    NumericTypeTest,
    /// A counter modulo a length that it may exceed, as in `i % len(rows)`.
    WrappedIndex,
}

#[derive(Default)]
pub struct Unknowns<'a> {
    /// The objects that unknown values are, going by how they were used.
    pub refinements: FxHashMap<Symbol, Value<'a>>,
    origins: FxHashSet<(Symbol, Origin)>,
}

impl Unknowns<'_> {
    pub fn note(&mut self, symbol: Symbol, origin: Origin) {
        self.origins.insert((symbol, origin));
    }

    /// Gives `part` the `origin` if `whole` has it.
    pub fn inherit(&mut self, whole: Symbol, part: Symbol, origin: Origin) {
        if self.is(whole, origin) {
            self.note(part, origin);
        }
    }

    pub fn is(&self, symbol: Symbol, origin: Origin) -> bool {
        self.origins.contains(&(symbol, origin))
    }

    /// Whether it is the outcome of a comparison, or its negation.
    pub fn is_test(&self, symbol: Symbol) -> bool {
        self.is(symbol.unsigned(), Origin::Comparison)
    }
}
