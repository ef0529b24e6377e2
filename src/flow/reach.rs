//! The rows that a value reads, counted from its own row. Later rows are positive.

use std::cmp::Ordering;

use crate::graph::{Formula, Length, Window};

/// An interval of offsets, both ends included; `None` is without limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OffsetInterval {
    pub from: Option<Length>,
    pub to: Option<Length>,
}

impl OffsetInterval {
    pub const OWN_ROW: Self = Self::at(Length::ZERO);
    /// A statistic of all rows, or a join that may match any.
    pub const ANY_ROW: Self = Self { from: None, to: None };

    pub const fn at(offset: Length) -> Self {
        Self { from: Some(offset), to: Some(offset) }
    }

    pub fn of(formula: &Formula, frequency: Option<i64>) -> Self {
        let rows = |length: Length| length.in_rows(frequency).map_or(length, Length::rows);
        let end = -rows(formula.shift);
        // The distance from a window's first row to its last.
        let span = |size: Length| match rows(size) {
            Length { rows, seconds: 0 } => Length::rows(rows.saturating_sub(1).max(0)),
            duration => duration - Length::seconds(1),
        };
        match formula.window {
            Window::Trailing(size) => Self { from: Some(end - span(size)), to: Some(end) },
            Window::Centred(size) => {
                let span = span(size);
                let ahead = Length { rows: span.rows / 2, seconds: span.seconds / 2 };
                Self { from: Some(end + ahead - span), to: Some(end + ahead) }
            }
            Window::Past if end == Length::ZERO => Self { from: None, to: Some(Length::rows(-1)) },
            Window::Past | Window::Expanding => Self { from: None, to: Some(end) },
            Window::All => Self::ANY_ROW,
        }
    }

    /// The reach of a formula over a column that has this reach.
    pub fn then(self, outer: Self) -> Self {
        let add = |a: Option<Length>, b: Option<Length>| Some(a? + b?);
        Self { from: add(self.from, outer.from), to: add(self.to, outer.to) }
    }

    pub fn hull(self, other: Self, frequency: Option<i64>) -> Self {
        Self {
            from: self.from.zip(other.from).map(|(a, b)| -(-a).longer(-b, frequency)),
            to: self.to.zip(other.to).map(|(a, b)| a.longer(b, frequency)),
        }
    }

    pub fn point(self) -> Option<Length> {
        self.to.filter(|_| self.from == self.to)
    }

    /// Whether it takes values from particular other rows.
    pub fn moves(self) -> bool {
        self != Self::OWN_ROW && self != Self::ANY_ROW
    }

    /// Whether it reads past `offset`; `None` if that takes a frequency.
    pub fn passes(self, offset: Length, frequency: Option<i64>) -> Option<bool> {
        self.to.map_or(Some(true), |to| Some(to.compare(offset, frequency)? == Ordering::Greater))
    }

    /// Whether it singles out rows that include the one at `offset`.
    pub fn covers(self, offset: Length, frequency: Option<i64>) -> bool {
        let at_most = |a: Length, b| a.compare(b, frequency).is_some_and(Ordering::is_le);
        self.to.is_some_and(|to| at_most(offset, to))
            && self.from.is_none_or(|from| at_most(from, offset))
    }
}
