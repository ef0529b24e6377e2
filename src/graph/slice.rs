//! The ways that code narrows rows without a splitter: slices and masks.

use std::cmp::Ordering;

use jiff::civil::DateTime;
use smallvec::SmallVec;

use super::Seed;
use crate::text::Name;

/// One end of a slice: `share` of the input's length, plus unknown positive quantities, plus a
/// constant. `int(0.8 * len(X)) - lookback` is such a sum.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bound {
    /// In units of [`Bound::WHOLE`].
    pub share: i64,
    /// Unknowns, numbered by the front end and sorted, each with a factor that is not zero.
    pub terms: SmallVec<(u64, i64), 1>,
    pub offset: i64,
}

impl Bound {
    pub const WHOLE: i64 = 1_000_000;
    /// Where [`Axis::Date`] counts its seconds from.
    pub const EPOCH: DateTime = DateTime::constant(1, 1, 1, 0, 0, 0, 0);

    pub fn start() -> Self {
        Self::default()
    }

    pub fn end() -> Self {
        Self { share: Self::WHOLE, ..Self::default() }
    }

    pub fn at(offset: i64) -> Self {
        Self { offset, ..Self::default() }
    }

    /// `self + factor * other`.
    pub fn plus(&self, factor: i64, other: &Self) -> Self {
        let add = |a: i64, b: i64| a.saturating_add(b.saturating_mul(factor));
        let mut terms = self.terms.clone();
        for &(unknown, times) in &other.terms {
            match terms.binary_search_by_key(&unknown, |term| term.0) {
                Ok(at) => terms[at].1 = add(terms[at].1, times),
                Err(at) => terms.insert(at, (unknown, add(0, times))),
            }
        }
        terms.retain(|term| term.1 != 0);
        Self { share: add(self.share, other.share), terms, offset: add(self.offset, other.offset) }
    }

    pub fn constant(&self) -> Option<i64> {
        (self.share == 0 && self.terms.is_empty()).then_some(self.offset)
    }

    /// The order of two bounds, if it is the same for every table of a realistic size.
    pub fn compare(&self, other: &Self) -> Option<Ordering> {
        let (start, end) = (Self::start(), Self::end());
        if self == other {
            return Some(Ordering::Equal);
        }
        if *self == start || *other == end {
            return Some(Ordering::Less);
        }
        if *self == end || *other == start {
            return Some(Ordering::Greater);
        }
        let difference = self.plus(-1, other);
        if difference.share != 0 && self.share != 0 && other.share != 0 {
            // A share of the table outweighs a few rows, but not a quantity that is unknown.
            if difference.terms.is_empty() {
                return Some(difference.share.cmp(&0));
            }
        }
        let factors = difference.terms.iter().map(|term| term.1);
        let mut signs = factors.chain([difference.share, difference.offset]).filter(|&n| n != 0);
        let first = signs.next()?.cmp(&0);
        signs.all(|n| n.cmp(&0) == first).then_some(first)
    }
}

/// What a slice's bounds count.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    /// Rows, in the input's present order.
    Position,
    /// A column of dates, in seconds.
    Date(Name),
    /// Any other column, in thousandths.
    Key(Name),
}

/// The rows from `from` up to, but without, `to`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Slice {
    pub axis: Axis,
    pub from: Bound,
    pub to: Bound,
    /// The bounds move with a loop, so each turn of it is a fold.
    pub moves: bool,
}

/// The rows for which a test holds, or all the others.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Filter {
    /// Equal tests have equal numbers.
    pub test: u64,
    pub kind: Predicate,
    pub holds: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Predicate {
    /// Compares this column with one value, so that other values exclude it.
    Equals(Name),
    /// Compares this column with a list of values, each given as the `test` of its `Equals` filter.
    OneOf(Name, Box<[u64]>),
    /// Reads the rows' own values, and so knows nothing of any split.
    OfValues,
    /// Could be anything, even the other side of a split.
    Unknown,
}

/// A new order for the same rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Order {
    Shuffled(Seed),
    /// Equal sort keys have equal numbers.
    Sorted(u64),
}
