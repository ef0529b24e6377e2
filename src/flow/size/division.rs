//! What one split makes of the rows that it is given.

use super::count::{Case, Cases, Count, Minority, Unknown};
use super::layout::{Layout, RowRole, SplitError, block};
use super::settings::{Settings, has_unknown_margin, lengths, margins};
use crate::graph::{Grouping, Length, Method, NodeId, Part, Size, Split};

/// A table keeps this many cases, which bounds the cost of nested splits.
const MAX_CASES: usize = 32;

/// How far the numbers of a [`SplitSizes::layout`] hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    Rows,
    /// The rows are not known, but the proportions are.
    Shares,
    /// Only the order of the stretches is known.
    Sketch,
}

#[derive(Debug)]
pub struct SplitSizes<'g> {
    pub node: NodeId,
    pub split: &'g Split,
    pub input: NodeId,
    /// Seconds between rows, where a duration can be turned into rows.
    pub frequency: Option<i64>,
    /// For the first case of the input.
    pub layout: Option<Layout>,
    pub scale: Scale,
    /// The least and the most folds, without repeats; `None` if the data decides.
    pub folds: Option<(u64, u64)>,
    /// By [`Part`].
    pub parts: [Count; 3],
    /// With the number of rows on which the split fails.
    pub flaw: Option<(SplitError, u64)>,
    /// The rows that some fold tests.
    pub(super) tested: Count,
    /// The folds of all turns of the loops around it, if the rows decide their number.
    pub(super) turns: Option<u64>,
    first: Option<Case>,
}

impl<'g> SplitSizes<'g> {
    pub(super) fn new(
        node: NodeId,
        split: &'g Split,
        input: NodeId,
        whole: &Count,
        frequency: Option<i64>,
    ) -> Self {
        let (settings, rows) = Settings::sketch(split, frequency);
        let folds = if split.method.has_folds() { split.folds } else { Some(1) };
        let in_shares = folds.is_some() && lengths(split).next().is_none();
        let converts = lengths(split).all(|length| length.in_rows(frequency).is_some());
        let is_per_series = split.method == Method::LeaveLastOut
            && !(in_shares && margins(split).0 == Length::ZERO);
        let unknown = match whole {
            _ if is_per_series => Unknown::PerSeries(node),
            Err(unknown) => *unknown,
            Ok(_) if converts => Unknown::Changed(node),
            Ok(_) => Unknown::Duration(node),
        };
        let mut division = Self {
            node,
            split,
            input,
            frequency,
            layout: Layout::new(&settings, rows).and_then(Result::ok),
            scale: if in_shares { Scale::Shares } else { Scale::Sketch },
            folds: folds.map(|folds| (folds, folds)),
            parts: Part::ALL.map(|_| Err(unknown)),
            flaw: None,
            tested: if settings.tests_each_row_once() { whole.clone() } else { Err(unknown) },
            turns: None,
            first: None,
        };
        let is_sized = ![split.test_size, split.validation]
            .iter()
            .any(|size| matches!(size, Some(Size::Unknown(_))));
        if let (Ok(whole), true) = (whole, converts && is_sized && !is_per_series) {
            division.count(whole);
        }
        division
    }

    /// Whether the gap or the embargo was left out of the counts.
    pub fn has_uncounted_margin(&self) -> bool {
        let (gap, embargo) = margins(self.split);
        has_unknown_margin(self.split)
            || gap.in_rows(self.frequency).and(embargo.in_rows(self.frequency)).is_none()
    }

    /// Whether the layout's positions are those of the stored rows.
    pub fn keeps_order(&self) -> bool {
        self.split.shuffle.is_none()
            && !self.split.stratify
            && self.split.group == Grouping::None
            && self.split.method != Method::LeaveLastOut
    }

    /// The parts of one fold of the layout, by [`Part`], if its rows are known.
    pub fn fold(&self, index: u64) -> Option<[Case; 3]> {
        Some(self.cases(&self.layout?, self.first?, index, 1))
    }

    fn count(&mut self, whole: &Cases) -> Option<()> {
        let settings = Settings::new(self.split, self.frequency);
        let mut layouts = Vec::with_capacity(whole.all.len());
        for case in whole.all.iter() {
            match Layout::new(&settings, case.rows)?
                .and_then(|layout| self.stratifiable(layout, case))
            {
                Ok(layout) => layouts.push(layout),
                // An estimate proves nothing.
                Err(_) if !whole.exact => return None,
                Err(flaw) => {
                    (self.flaw, self.layout) = (Some((flaw, case.rows)), None);
                    self.parts = Part::ALL.map(|_| Err(Unknown::Infeasible(self.node)));
                    return None;
                }
            }
        }
        (self.layout, self.scale, self.first) = (Some(layouts[0]), Scale::Rows, Some(whole.all[0]));
        self.folds = super::extremes(layouts.iter().map(|layout| layout.folds));
        let both = || layouts.iter().zip(whole.all.iter());
        let turns = both().map(|(layout, case)| layout.folds.saturating_mul(case.turns));
        self.turns = whole.complete.then(|| turns.fold(0, u64::saturating_add));
        let tested = both().map(|(layout, case)| Some(portion(*case, layout.tested()?)));
        if let Some(all) = tested.collect() {
            self.tested = Ok(Cases { all, ..*whole });
        }

        let (mut folds, mut complete) = (Vec::new(), whole.complete);
        for (layout, case) in both() {
            let (starts, covers) = runs(layout, case);
            complete &= covers;
            let ends = starts.iter().skip(1).chain([&layout.folds]);
            let run = |(&start, &end)| self.cases(layout, *case, start, end - start);
            folds.extend(starts.iter().zip(ends).map(run));
        }
        if self.split.method.has_folds() {
            complete &= condense(&mut folds);
        }
        let exact = whole.exact
            && self.split.method != Method::LeaveLastOut
            && self.split.group == Grouping::None
            && !self.has_uncounted_margin();
        self.parts = Part::ALL.map(|part| {
            Ok(Cases {
                all: folds.iter().map(|fold| fold[part as usize]).collect(),
                exact,
                complete,
            })
        });
        Some(())
    }

    fn stratifiable(&self, layout: Layout, whole: &Case) -> Result<Layout, SplitError> {
        if !self.split.stratify {
            return Ok(layout);
        }
        let minority = whole.minority.map_or(u64::MAX, |minority| minority.at_most);
        if self.is_stratified_kfold() {
            let flaw = SplitError::MoreFoldsThanMinority { folds: layout.folds, minority };
            return if layout.folds > minority { Err(flaw) } else { Ok(layout) };
        }
        let least = [Part::Train, Part::Test].map(|part| layout.fold(0).rows(RowRole::Part(part)));
        let fails = self.split.shuffle.is_some() && minority.min(least[0]).min(least[1]) < 2;
        if fails { Err(SplitError::TooFewToStratify) } else { Ok(layout) }
    }

    fn is_stratified_kfold(&self) -> bool {
        matches!(self.split.method, Method::StratifiedKfold | Method::StratifiedGroupKfold)
            && Settings::new(self.split, self.frequency).tests_each_row_once()
    }

    /// The parts of fold `index`, which stands for this many folds.
    fn cases(&self, layout: &Layout, whole: Case, index: u64, folds: u64) -> [Case; 3] {
        let fold = layout.fold(index);
        let turns =
            whole.turns.saturating_mul(folds).saturating_mul(self.split.repeats.unwrap_or(1));
        let mut parts =
            Part::ALL.map(|part| portion(Case { turns, ..whole }, fold.rows(RowRole::Part(part))));
        let is_certain = |minority: &Minority| minority.expected == minority.at_most as f64;
        let dealt = self.split.stratify && self.split.group == Grouping::None && layout.is_even();
        let Some(minority) = whole.minority.filter(|rare| dealt && is_certain(rare)) else {
            return parts;
        };
        let rounded =
            |part: &Case| part.minority.map_or_default(|rare| rare.expected.round() as u64);
        let [_, validation, test] = &parts;
        let tested = if self.is_stratified_kfold() {
            // `StratifiedKFold` deals the rows out class by class, here the majority first.
            test.rows - block(whole.rows.saturating_sub(minority.at_most), layout.folds, index)
        } else {
            rounded(test)
        };
        let validated = rounded(validation).min(minority.at_most.saturating_sub(tested));
        let trained = minority.at_most.saturating_sub(tested).saturating_sub(validated);
        for (part, rows) in parts.iter_mut().zip([trained, validated, tested]) {
            part.minority = Some(Minority::exactly(rows.min(part.rows)));
        }
        parts
    }
}

/// Some rows of `whole`, taken without regard to their class.
fn portion(whole: Case, rows: u64) -> Case {
    let minority = whole.minority.map(|minority| Minority {
        expected: minority.expected * rows as f64 / whole.rows as f64,
        at_most: minority.at_most.min(rows),
    });
    if rows == whole.rows { whole } else { Case { rows, minority, ..whole } }
}

/// The first folds of runs of equal folds, and whether no fold differs from the first of its run.
fn runs(layout: &Layout, whole: &Case) -> (Vec<u64>, bool) {
    if layout.is_even() {
        let majority =
            whole.rows.saturating_sub(whole.minority.map_or_default(|rare| rare.at_most));
        let mut starts = vec![0, whole.rows % layout.folds, majority % layout.folds];
        starts.sort_unstable();
        starts.dedup();
        (starts, true)
    } else if layout.folds <= MAX_CASES as u64 {
        ((0..layout.folds).collect(), true)
    } else {
        (layout.landmarks(), false)
    }
}

/// Merges equal folds, and then keeps only the first and the extremes if too many are left.
/// Returns whether all are still there.
fn condense(folds: &mut Vec<[Case; 3]>) -> bool {
    let key = |fold: &[Case; 3]| {
        fold.map(|part| (part.rows, part.minority.map(|rare| rare.expected.to_bits())))
    };
    let mut merged = indexmap::IndexMap::<_, [Case; 3], rustc_hash::FxBuildHasher>::default();
    for fold in folds.drain(..) {
        let add = |known: &mut [Case; 3]| {
            known.iter_mut().for_each(|part| part.turns = part.turns.saturating_add(fold[0].turns));
        };
        merged.entry(key(&fold)).and_modify(add).or_insert(fold);
    }
    folds.extend(merged.into_values());
    if folds.len() <= MAX_CASES {
        return true;
    }
    let mut kept = vec![folds[0]];
    for part in 0..Part::ALL.len() {
        let rows = |fold: &&[Case; 3]| fold[part].rows;
        kept.extend(folds.iter().min_by_key(rows).into_iter().chain(folds.iter().max_by_key(rows)));
    }
    *folds = kept;
    false
}
