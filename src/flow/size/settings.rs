//! A split's settings as numbers of rows.

use crate::graph::{Length, Method, Size, Split};

/// Stands in for an unknown number of rows. It is large, so that rounding and gaps move no share.
const MANY: u64 = 1 << 48;
/// How many folds a sketch shows where the rows decide their number.
const SKETCHED_FOLDS: u64 = 5;

#[derive(Clone, Copy, Debug)]
pub(super) enum Portion {
    Share(f64),
    Rows(u64),
}

impl Portion {
    /// A share is rounded up after a product of floats, as in `train_test_split`.
    pub fn of(self, rows: u64) -> u64 {
        match self {
            Self::Share(share) => (share * rows as f64).ceil() as u64,
            Self::Rows(rows) => rows,
        }
    }
}

/// Holds only the settings that the method uses.
#[derive(Clone, Copy, Debug)]
pub(super) struct Settings {
    pub method: Method,
    pub folds: Option<u64>,
    pub test: Option<Portion>,
    pub validation: Option<Portion>,
    pub gap: u64,
    pub embargo: u64,
    pub window: Option<u64>,
    pub step: Option<u64>,
}

/// Whether the gap or the embargo is one that code computes.
pub fn has_unknown_margin(split: &Split) -> bool {
    split.gap == Length::UNKNOWN || split.embargo == Some(Length::UNKNOWN)
}

/// The gap and the embargo that a split applies; none where they are not known.
pub fn margins(split: &Split) -> (Length, Length) {
    let embargo = split.embargo.unwrap_or_default();
    match split.method {
        _ if has_unknown_margin(split) => (Length::ZERO, Length::ZERO),
        Method::PurgedKfold => (split.gap, embargo),
        _ if split.runs_forward_per_series() => (split.gap + embargo, Length::ZERO),
        _ => (Length::ZERO, Length::ZERO),
    }
}

/// The lengths that fix the size of a part.
pub(super) fn lengths(split: &Split) -> impl Iterator<Item = Length> {
    let sizes = [split.test_size, split.validation].map(|size| match size? {
        Size::Length(length) => Some(length),
        Size::Share(_) | Size::Unknown(_) => None,
    });
    sizes.into_iter().chain([split.window, split.step]).flatten()
}

impl Settings {
    /// A duration that `frequency` cannot turn into rows counts as none.
    pub fn new(split: &Split, frequency: Option<i64>) -> Self {
        let rows = |length: Length| length.in_rows(frequency).unwrap_or(length.rows).max(0) as u64;
        let some = |length| rows(length).max(1);
        let portion = |size| match size {
            Size::Share(share) => Portion::Share(share),
            Size::Length(length) => Portion::Rows(some(length)),
            // Only a sketch is made of such a split.
            Size::Unknown(_) => Portion::Rows(1),
        };
        // `ShuffleSplit` is folds with a test size.
        let sizes_test =
            split.runs_forward() || split.shuffle.is_some() || !split.method.has_folds();
        let (gap, embargo) = margins(split);
        Self {
            method: split.method,
            folds: split.folds.filter(|&folds| folds > 0),
            test: split.test_size.filter(|_| sizes_test).map(portion),
            validation: split.validation.map(portion),
            gap: rows(gap),
            embargo: rows(embargo),
            window: split.window.map(some),
            step: split.step.map(some),
        }
    }

    /// Settings and a number of rows that show the split's shape where its sizes are not known.
    pub fn sketch(split: &Split, frequency: Option<i64>) -> (Self, u64) {
        let shortest =
            lengths(split).map(|length| length.seconds).filter(|&seconds| seconds > 0).min();
        let mut settings =
            Self::new(split, frequency.or(shortest.map(|seconds| (seconds / 8).max(1))));
        let (gap, embargo) = margins(split);
        settings.gap = settings.gap.max(u64::from(gap != Length::ZERO));
        settings.embargo = settings.embargo.max(u64::from(embargo != Length::ZERO));
        if split.method == Method::LeaveOneOut {
            return (settings, SKETCHED_FOLDS);
        }
        let folds = *settings.folds.get_or_insert(SKETCHED_FOLDS);
        let fixed = [settings.test, settings.validation].map(|size| Some(size?.of(0)));
        let Some(unit) = fixed
            .into_iter()
            .chain([settings.step])
            .flatten()
            .filter(|&rows| rows > 0)
            .max()
            .or(settings.window)
        else {
            return (settings, MANY);
        };
        let turns = if split.method.has_folds() { folds } else { 1 };
        let train = settings.window.unwrap_or(unit.saturating_mul(3));
        (
            settings,
            unit.saturating_mul(turns).saturating_add(train).saturating_add(settings.lead(0)),
        )
    }

    pub fn moves(&self) -> bool {
        matches!(self.method, Method::ExpandingWindow | Method::SlidingWindow)
    }

    pub fn tests_each_row_once(&self) -> bool {
        self.method.has_folds() && !self.moves() && self.test.is_none()
    }

    /// The rows between the training rows and the test rows.
    pub fn lead(&self, rows: u64) -> u64 {
        let validation =
            self.validation.map_or_default(|size| size.of(rows).saturating_add(self.gap));
        validation.saturating_add(self.gap)
    }
}
