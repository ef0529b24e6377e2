//! What lies between trained and scored rows, described alike for every way to split them.

use smallvec::SmallVec;

use super::overlap::precedes;
use super::rows::{RowRestriction, RowsId};
use super::{Evaluation, EvaluationKind, Flow};
use crate::graph::{Axis, Bound, Grouping, Length, Method, NodeId, Op, Part, Slice, Split};

/// How trained and scored rows lie in time, if the stored order is that of time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Timing {
    Shuffled,
    /// Some trained rows come after scored ones.
    Backward,
    /// All trained rows come first. The gap is `None` where the code doesn't show it.
    Forward {
        gap: Option<Length>,
    },
    Purged {
        gap: Length,
        embargo: Option<Length>,
    },
    Unknown,
}

#[derive(Clone, Debug)]
pub struct SplitBoundary<'g> {
    /// `None` between two sources that no split relates.
    pub node: Option<NodeId>,
    /// The rows that it divides; `None` between sources.
    pub whole: Option<RowsId>,
    pub in_folds: bool,
    pub timing: Timing,
    /// `None` where the code doesn't show what stays together.
    pub grouping: Option<&'g Grouping>,
    pub settings: Option<&'g Split>,
    /// The rows still held copies when they were divided.
    pub duplicates: bool,
}

const BETWEEN_SOURCES: SplitBoundary<'static> = SplitBoundary {
    node: None,
    whole: None,
    in_folds: false,
    timing: Timing::Unknown,
    grouping: None,
    settings: None,
    duplicates: false,
};

fn timing_of_split(split: &Split, trained: Part, scored: Part) -> Timing {
    if split.method == Method::PurgedKfold {
        Timing::Purged { gap: split.gap, embargo: split.embargo }
    } else if split.runs_forward_per_series() && trained < scored {
        Timing::Forward { gap: Some(split.gap + split.embargo.unwrap_or_default()) }
    } else {
        Timing::Backward
    }
}

/// The timing between `restriction`'s rows and their complement, which leaves no gap.
fn get_complement_timing(restriction: &RowRestriction<'_>, is_scored: bool) -> Timing {
    let is_forward = match restriction {
        RowRestriction::Part { split, part, .. } => {
            split.runs_forward_per_series()
                && if is_scored {
                    *part == Part::Test && !restriction.is_fold()
                } else {
                    *part == Part::Train
                }
        }
        RowRestriction::Slice { slice, .. } if !matches!(slice.axis, Axis::Key(_)) => {
            if is_scored {
                slice.to == Bound::end()
            } else {
                slice.from == Bound::start()
            }
        }
        _ => return Timing::Unknown,
    };
    if is_forward { Timing::Forward { gap: Some(Length::ZERO) } } else { Timing::Backward }
}

fn timing_of_slices(trained: &Slice, scored: &Slice) -> Timing {
    let between = scored.from.plus(-1, &trained.to).constant();
    match (&trained.axis, precedes(trained, scored)) {
        (Axis::Position | Axis::Date(_), false) => Timing::Backward,
        (Axis::Position, true) => Timing::Forward { gap: between.map(Length::rows) },
        // Days can't be set against a horizon in rows, but no gap is no gap.
        (Axis::Date(_), true) => {
            Timing::Forward { gap: between.filter(|&gap| gap <= 1).map(|_| Length::ZERO) }
        }
        (Axis::Key(_), _) => Timing::Unknown,
    }
}

impl<'g> Flow<'g> {
    /// The node that narrowed a table to `rows`, given the last one that narrowed it.
    pub(super) fn narrowing_to(&self, last: Option<NodeId>, rows: RowsId) -> Option<NodeId> {
        let earlier = |node: &NodeId| self.narrowings.get(node)?.0.narrowed_at;
        std::iter::successors(last, earlier)
            .find(|node| self.narrowings.get(node).is_some_and(|narrowing| narrowing.1 == rows))
            .or_else(|| self.makers.get(&rows).copied())
    }

    /// The split, slice or mask that made `rows`.
    pub(super) fn split_node(&self, last: Option<NodeId>, rows: RowsId) -> Option<NodeId> {
        let node = self.narrowing_to(last, rows)?;
        Some(match self.graph.node(node).op {
            Op::Part { split, .. } => split,
            _ => node,
        })
    }

    /// For two disjoint sets; never empty.
    pub(super) fn list_boundaries(
        &mut self,
        trained: RowsId,
        scored: RowsId,
        last: Option<NodeId>,
    ) -> Box<[SplitBoundary<'g>]> {
        let find_split_points = self.rows.find_split_points(trained, scored);
        let mut boundaries: SmallVec<_, 2> = find_split_points
            .into_iter()
            .filter_map(|sides| self.create_boundary(sides, trained, scored, last))
            .collect();
        if boundaries.is_empty() {
            boundaries.push(self.given_between(trained, scored).unwrap_or(BETWEEN_SOURCES));
        }
        boundaries.sort_by_key(|boundary| boundary.whole.map(|whole| self.rows.depth(whole)));
        boundaries[..].into()
    }

    fn create_boundary(
        &self,
        (left, right): (RowsId, RowsId),
        trained: RowsId,
        scored: RowsId,
        last: Option<NodeId>,
    ) -> Option<SplitBoundary<'g>> {
        let ((_, train_cut), (whole, cut)) = (self.rows.cut(left)?, self.rows.cut(right)?);
        // Where the scored rows are the complement of the trained ones, those define the split.
        let is_complement = matches!(cut, RowRestriction::Without(_));
        let (other_cut, cut) = if is_complement { (cut, train_cut) } else { (train_cut, cut) };
        let (mut timing, settings) = match (other_cut, cut) {
            (RowRestriction::Without(_), &RowRestriction::Part { split, .. }) => {
                (get_complement_timing(cut, !is_complement), Some(split))
            }
            (RowRestriction::Without(_), _) => (get_complement_timing(cut, !is_complement), None),
            (
                RowRestriction::Part { part: trained, .. },
                &RowRestriction::Part { split, part: scored, .. },
            ) => (timing_of_split(split, *trained, scored), Some(split)),
            (
                RowRestriction::Slice { slice: trained, .. },
                RowRestriction::Slice { slice: scored, .. },
            ) => {
                let nested = self.rows.locate_nested_slice(left, whole);
                (
                    timing_of_slices(nested.as_ref().map_or(trained, |nested| &nested.0), scored),
                    None,
                )
            }
            _ => (Timing::Unknown, None),
        };
        if cut.is_random() {
            timing = Timing::Shuffled;
        }
        if let Timing::Forward { gap } = &mut timing {
            let tail = self.trimmed(trained, left, |slice| Bound::end().plus(-1, &slice.to));
            let head = self.trimmed(scored, right, |slice| slice.from.clone());
            *gap = gap.zip(tail.zip(head)).map(|(gap, (tail, head))| gap + tail + head);
        }
        let before = self.narrowing_to(last, right).and_then(|node| self.narrowings.get(&node));
        Some(SplitBoundary {
            // Slices of shuffled rows are a random split, and the shuffle is what makes it one.
            node: before
                .and_then(|(held, _)| held.ordered_at)
                .filter(|_| settings.is_none() && cut.is_random())
                .or_else(|| self.split_node(last, if is_complement { left } else { right })),
            whole: Some(whole),
            in_folds: cut.is_fold(),
            timing,
            grouping: settings
                .map(|split| &split.group)
                .or(cut.is_random().then_some(&Grouping::None)),
            settings,
            duplicates: before.is_some_and(|(held, _)| held.duplicates),
        })
    }

    /// How many rows were cut from one end of `part` on the way to `rows`; `None` if not known.
    fn trimmed(&self, rows: RowsId, part: RowsId, end: impl Fn(&Slice) -> Bound) -> Option<Length> {
        if self.rows.ancestors(rows).all(|rows| rows != part) {
            return Some(Length::ZERO);
        }
        let line = self.rows.ancestors(rows).take_while(|&rows| rows != part);
        line.filter_map(|rows| self.rows.cut(rows)).try_fold(
            Length::ZERO,
            |sum, (_, cut)| match cut {
                RowRestriction::Part { .. }
                | RowRestriction::Within(_)
                | RowRestriction::Without(_) => Some(sum),
                RowRestriction::Slice { slice, .. } if slice.axis == Axis::Position => {
                    Some(sum + Length::rows(end(slice).constant()?))
                }
                RowRestriction::Slice { .. } | RowRestriction::Filter(_) => None,
            },
        )
    }

    fn given_between(&mut self, trained: RowsId, scored: RowsId) -> Option<SplitBoundary<'g>> {
        let declared =
            self.rows.ancestors(scored).filter_map(|rows| Some((rows, self.givens.get(&rows)?)));
        let candidates: Vec<_> = declared
            .flat_map(|(rows, givens)| givens.iter().map(move |given| (rows, given.clone())))
            .collect();
        for (scored_part, (node, tables)) in candidates {
            let Op::Given(given) = &self.graph.node(node).op else { continue };
            let parts = || {
                given
                    .parts
                    .iter()
                    .map(|part| part.0)
                    .zip(tables.iter().map(|table| table.held.rows))
            };
            let scored = parts().find(|part| part.1 == scored_part)?.0;
            let latest_trained =
                parts().filter(|part| self.meet(part.1, trained)).map(|part| part.0).max();
            if let Some(trained) = latest_trained {
                let forward = given.ordered && trained < scored;
                let timing = if forward {
                    Timing::Forward { gap: Some(given.gap) }
                } else {
                    Timing::Backward
                };
                return Some(SplitBoundary {
                    node: Some(node),
                    timing,
                    grouping: Some(&given.group),
                    ..BETWEEN_SOURCES
                });
            }
        }
        None
    }

    /// Each split between a model and rows that it meets, with the evaluation and the split's node.
    pub fn splits(&self) -> impl Iterator<Item = (&Evaluation<'g>, &SplitBoundary<'g>, NodeId)> {
        // Scores come first, so that a finding ends at something that the user sees.
        let evaluations = [true, false].into_iter().flat_map(|scores| {
            self.evaluations
                .iter()
                .filter(move |evaluation| (evaluation.kind == EvaluationKind::Score) == scores)
        });
        evaluations.flat_map(|evaluation| {
            evaluation
                .boundaries
                .iter()
                .filter_map(move |boundary| Some((evaluation, boundary, boundary.node?)))
        })
    }
}
