//! How many rows a table holds. Within a loop, that differs from fold to fold.

use std::rc::Rc;

use crate::graph::NodeId;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Minority {
    pub expected: f64,
    /// No draw gives more.
    pub at_most: u64,
}

impl Minority {
    pub(super) fn exactly(rows: u64) -> Self {
        Self { expected: rows as f64, at_most: rows }
    }
}

/// A size that a table has in some turns of the loops around it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Case {
    pub rows: u64,
    pub minority: Option<Minority>,
    pub(super) turns: u64,
}

#[derive(Clone, Debug)]
pub struct Cases {
    /// Never empty. The first is that of the first fold.
    pub all: Rc<[Case]>,
    /// Each case occurs as it stands. Otherwise they are estimates, as for groups of unknown size.
    pub exact: bool,
    /// No case was left out to keep the list short.
    pub complete: bool,
}

/// Why a number of rows is not known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unknown {
    /// This source states no `rows`.
    Unstated(NodeId),
    /// This node adds or removes rows, and the data decides how many.
    Changed(NodeId),
    /// This split has a duration that cannot be turned into rows.
    Duration(NodeId),
    /// This split takes its sizes from each series, and the number of series is not known.
    PerSeries(NodeId),
    /// This split cannot be made.
    Infeasible(NodeId),
}

pub type Count = Result<Cases, Unknown>;

/// The least and the most of some values.
pub fn extremes<T: Copy + PartialOrd>(values: impl Iterator<Item = T>) -> Option<(T, T)> {
    values.map(|value| (value, value)).reduce(|(least, most), (value, _)| {
        (if value < least { value } else { least }, if value > most { value } else { most })
    })
}

impl Cases {
    pub(super) fn of_source(rows: u64, minority: Option<f64>) -> Self {
        // A class that has a share has a row.
        let rare = |share: f64| Minority::exactly(((share * rows as f64).round() as u64).max(1));
        let case = Case { rows, minority: minority.map(rare), turns: 1 };
        Self { all: [case].into(), exact: true, complete: true }
    }

    /// The rows after a sampler adds `negative_count` negatives for each row.
    pub(super) fn add_negatives(&self, negative_count: u64) -> Option<Self> {
        let cases = self.all.iter().map(|case| {
            let rows = case.rows.checked_mul(negative_count.checked_add(1)?)?;
            Some(Case { rows, minority: None, ..*case })
        });
        Some(Self { all: cases.collect::<Option<_>>()?, ..*self })
    }

    /// The rows of both. `in_step` says that their cases belong to the same turns.
    pub(super) fn plus(&self, other: &Self, in_step: bool) -> Option<Self> {
        let weight = |cases: &Self| (cases.all.len(), cases.all[0].turns);
        let (long, short) =
            if weight(self) < weight(other) { (other, self) } else { (self, other) };
        if short.all.len() != 1 && !(in_step && short.all.len() == long.all.len()) {
            return None;
        }
        let sum = |(a, b): (&Case, &Case)| {
            let minority = a.minority.zip(b.minority).map(|(a, b)| Minority {
                expected: a.expected + b.expected,
                at_most: a.at_most.saturating_add(b.at_most),
            });
            Some(Case { rows: a.rows.checked_add(b.rows)?, minority, turns: a.turns })
        };
        Some(Self {
            all: long.all.iter().zip(short.all.iter().cycle()).map(sum).collect::<Option<_>>()?,
            exact: self.exact && other.exact,
            complete: self.complete && other.complete,
        })
    }
}
