//! Where a split puts each of `n` rows. The arithmetic is scikit-learn's, and takes constant time.

use std::ops::Range;

use smallvec::SmallVec;

use super::settings::Settings;
use crate::graph::{Method, Part};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowRole {
    Part(Part),
    Gap,
    Embargo,
}

/// The stretches of one fold, in order. None is empty, and rows in none of them go unused.
#[derive(Clone, Debug, Default)]
pub struct Fold(pub SmallVec<(RowRole, Range<u64>), 7>);

impl Fold {
    pub fn rows(&self, zone: RowRole) -> u64 {
        self.0.iter().filter(|(of, _)| *of == zone).map(|(_, rows)| rows.end - rows.start).sum()
    }
}

/// Why a split cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SplitError {
    MoreFoldsThanRows {
        folds: u64,
    },
    MoreFoldsThanMinority {
        folds: u64,
        minority: u64,
    },
    /// Stratifying a hold-out takes two minority rows, and two rows in each part.
    TooFewToStratify,
    /// The held-out rows, the gaps and any fixed window take this many rows.
    NoTrainingRows {
        taken: u64,
    },
    Empty(Part),
}

#[derive(Clone, Copy, Debug)]
enum Shape {
    /// Each row is tested once, and the rest is trained on.
    Blocks { embargo: u64 },
    /// The test rows start at `first` and move on by `step`, which is 0 for a hold-out.
    Forward { first: u64, step: u64, test: u64, window: Option<u64> },
}

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub rows: u64,
    /// Without repeats; 1 for a hold-out.
    pub folds: u64,
    validation: u64,
    gap: u64,
    shape: Shape,
}

/// The size of block `index`, when the first blocks take one more row each.
pub(super) fn block(rows: u64, folds: u64, index: u64) -> u64 {
    rows / folds + u64::from(index < rows % folds)
}

impl Layout {
    /// `None` if the settings leave it to the data.
    pub(super) fn new(settings: &Settings, rows: u64) -> Option<Result<Self, SplitError>> {
        let layout = if settings.tests_each_row_once() {
            let is_single = settings.method == Method::LeaveOneOut;
            Self::blocks(settings, rows, if is_single { rows.max(2) } else { settings.folds? })
        } else if settings.moves() {
            Self::windows(settings, rows)?
        } else {
            let test = settings.test?.of(rows);
            let folds = if settings.method.has_folds() { settings.folds? } else { 1 };
            let (first, window) = (rows.saturating_sub(test), settings.window);
            let layout = Self::shaped(
                settings,
                rows,
                folds,
                Shape::Forward { first, step: 0, test, window },
            );
            let taken = test.saturating_add(settings.lead(rows));
            if taken < rows { Ok(layout) } else { Err(SplitError::NoTrainingRows { taken }) }
        };
        Some(layout)
    }

    fn shaped(settings: &Settings, rows: u64, folds: u64, shape: Shape) -> Self {
        let validation = settings.validation.map_or_default(|size| size.of(rows));
        Self { rows, folds, validation, gap: settings.gap, shape }
    }

    fn blocks(settings: &Settings, rows: u64, folds: u64) -> Result<Self, SplitError> {
        if folds > rows {
            return Err(SplitError::MoreFoldsThanRows { folds });
        }
        let layout =
            Self::shaped(settings, rows, folds, Shape::Blocks { embargo: settings.embargo });
        let starved = |index| layout.fold(index).rows(RowRole::Part(Part::Train)) == 0;
        if layout.landmarks().into_iter().any(starved) {
            return Err(SplitError::NoTrainingRows { taken: rows });
        }
        Ok(layout)
    }

    /// As `TimeSeriesSplit`, whose last test ends with the rows. With a `step` and no `folds`, or
    /// with a first window that expands, the first fold starts with the rows instead.
    fn windows(settings: &Settings, rows: u64) -> Option<Result<Self, SplitError>> {
        let &Settings { folds, step, window, .. } = settings;
        let (lead, expands) = (settings.lead(rows), settings.method == Method::ExpandingWindow);
        let stated = settings.test.map(|size| size.of(rows)).or(step);
        let opening = if folds.is_none() { window.or(stated) } else { window.filter(|_| expands) };
        let start = opening.map(|window| window.saturating_add(lead));
        let test = match (stated, start) {
            (Some(test), _) => test,
            (None, Some(start)) => rows.saturating_sub(start) / folds?,
            (None, None) => rows / folds?.saturating_add(1),
        };
        let step = step.unwrap_or(test);
        if let Some(folds) = folds.filter(|&folds| folds >= rows) {
            return Some(Err(SplitError::MoreFoldsThanRows { folds }));
        }
        if test == 0 {
            return Some(Err(SplitError::Empty(Part::Test)));
        }
        let room = rows.saturating_sub(start.unwrap_or(0)).saturating_sub(test);
        let folds = folds.unwrap_or(room / step + 1);
        let tested = (folds - 1).saturating_mul(step).saturating_add(test);
        let taken = tested.saturating_add(start.unwrap_or(lead));
        if taken > rows || (taken == rows && start.is_none()) {
            return Some(Err(SplitError::NoTrainingRows { taken }));
        }
        let first = start.unwrap_or(rows - tested);
        let window = (!expands).then(|| window.unwrap_or(first - lead));
        Some(Ok(Self::shaped(settings, rows, folds, Shape::Forward { first, step, test, window })))
    }

    /// `index` is under [`Self::folds`].
    pub fn fold(&self, index: u64) -> Fold {
        let [train, validation, test] = Part::ALL.map(RowRole::Part);
        let mut fold = Fold::default();
        match self.shape {
            Shape::Forward { first, step, test: length, window } => {
                let between = if self.validation == 0 { 0 } else { self.gap };
                let mut end = first + index * step + length;
                for (zone, length) in [
                    (test, length),
                    (RowRole::Gap, self.gap),
                    (validation, self.validation),
                    (RowRole::Gap, between),
                    (train, window.unwrap_or(u64::MAX)),
                ] {
                    let start = end.saturating_sub(length);
                    fold.0.insert(0, (zone, start..end));
                    end = start;
                }
            }
            Shape::Blocks { embargo } => {
                let start = index * (self.rows / self.folds) + index.min(self.rows % self.folds);
                let end = start + block(self.rows, self.folds, index);
                let before = start.saturating_sub(self.gap);
                let purged = end.saturating_add(self.gap).min(self.rows);
                let after = purged.saturating_add(embargo).min(self.rows);
                // Validation rows are the last of those that would be trained on.
                let late = self.validation.min(self.rows - after);
                let early = before.saturating_sub(self.validation - late);
                fold.0.extend([
                    (train, 0..early),
                    (validation, early..before),
                    (RowRole::Gap, before..start),
                    (test, start..end),
                    (RowRole::Gap, end..purged),
                    (RowRole::Embargo, purged..after),
                    (train, after..self.rows - late),
                    (validation, self.rows - late..self.rows),
                ]);
            }
        }
        fold.0.retain(|(_, rows)| !rows.is_empty());
        fold
    }

    /// A few folds, in order, among which are those with the largest and the smallest parts.
    pub(super) fn landmarks(&self) -> Vec<u64> {
        let (size, larger) = (self.rows / self.folds, self.rows % self.folds);
        // The first fold whose purge is not cut short by the start of the rows.
        let purged =
            [self.gap / size.saturating_add(1), self.gap.saturating_sub(larger) / size.max(1)];
        let around = |index: u64| [index.saturating_sub(1), index, index.saturating_add(1)];
        let all = [0, larger, self.folds].into_iter().chain(purged).flat_map(around);
        let mut folds: Vec<_> = all.filter(|&index| index < self.folds).collect();
        folds.sort_unstable();
        folds.dedup();
        folds
    }

    /// Whether folds differ by no more than the rows that don't divide evenly.
    pub(super) fn is_even(&self) -> bool {
        match self.shape {
            Shape::Blocks { embargo } => self.gap == 0 && embargo == 0,
            Shape::Forward { step, .. } => step == 0,
        }
    }

    /// How many rows some fold tests; `None` if chance decides.
    pub(super) fn tested(&self) -> Option<u64> {
        match self.shape {
            Shape::Blocks { .. } => Some(self.rows),
            Shape::Forward { step: 0, .. } => None,
            Shape::Forward { step, test, .. } => Some((self.folds - 1) * step.min(test) + test),
        }
    }
}
