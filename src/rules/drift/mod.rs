//! Where a spec and the code that implements it differ in what matters.

mod outline;
mod wording;

use std::cmp::Ordering;

pub use outline::At;

use self::outline::{Fitted, Learner, Outline, SplitSummary};
use super::fitting::Scope;
use crate::diagnostic::LocatedError;
use crate::flow::enumerate_scenarios;
use crate::graph::{Graph, Learns, Length, Scenario};

/// No more than this many operators that one side lacks are paired with those of the other.
const MAX_PAIRED: usize = 256;

/// One difference. At least one side has a place.
pub struct Drift<'g> {
    pub message: String,
    /// The place in the spec, and its label.
    pub spec: Option<(At<'g>, String)>,
    pub code: Option<(At<'g>, String)>,
}

#[derive(Default)]
pub struct Comparison<'g> {
    pub drifts: Vec<Drift<'g>>,
    /// What the spec has and was not found in code that could not be followed in full.
    pub unconfirmed: Vec<Drift<'g>>,
    /// The first reported gap of the code, which explains `unconfirmed`.
    pub first_gap: Option<LocatedError>,
    /// Where each side first trains a model, to label the side that lacks a step.
    pub spec_model: Option<At<'g>>,
    pub code_model: Option<At<'g>>,
}

/// Compares a spec with all of its code. A spec may describe every branch of it, or just one.
pub fn compare<'g>(spec: &'g Graph, code: &[&'g Graph]) -> Comparison<'g> {
    let declared = Outline::of([(spec, &Scenario::default())], None);
    let scenarios: Vec<_> =
        code.iter().map(|&graph| (graph, enumerate_scenarios(graph).all)).collect();
    let all = scenarios.iter().flat_map(|(graph, own)| own.iter().map(move |it| (*graph, it)));
    let whole = Outline::of(all, None);
    let mut drifts = differences(&declared, &whole);
    let branch_count = scenarios.iter().map(|it| it.1.len()).filter(|&count| count > 1).max();
    for index in 0..branch_count.unwrap_or_default() {
        if !drifts.is_empty() {
            let branch = Outline::of(
                scenarios.iter().map(|(graph, own)| (*graph, &own[index % own.len()])),
                Some(&whole),
            );
            let of_branch = differences(&declared, &branch);
            drifts = std::cmp::min_by_key(drifts, of_branch, Vec::len);
        }
    }
    let first_gap = code.iter().filter(|_| !drifts.is_empty()).find_map(|graph| {
        let (_, gap) = super::run_rules(graph).gaps.into_iter().next()?;
        LocatedError::all(&graph.documents, vec![(&gap).into()]).pop()
    });
    let is_followed = whole.has_evaluations && first_gap.is_none();
    let (drifts, unconfirmed) =
        drifts.into_iter().partition(|drift| is_followed || drift.code.is_some());
    let (spec_model, code_model) = (declared.first_model, whole.first_model);
    Comparison { drifts, unconfirmed, first_gap, spec_model, code_model }
}

fn differences<'g>(spec: &Outline<'g>, code: &Outline<'g>) -> Vec<Drift<'g>> {
    let mut splits = unmatched(&spec.splits, &code.splits, |a, b| same_way(&a.0, &b.0));
    for (own, other) in splits.iter_mut().zip([code, spec]) {
        own.retain(|own| !other.minor_splits.iter().any(|other| same_way(&own.0, &other.0)));
    }
    let splits = pairs(splits, |a, b| a.0.in_folds == b.0.in_folds);
    let mut selections = unmatched(&spec.selections, &code.selections, |a, b| a.0 == b.0);
    selections[0].retain(|own| code.by_hand.iter().all(|other| other.0 != own.0));
    let selections = pairs(selections, |a, b| a.0.stops_early == b.0.stops_early);
    let mut drifts: Vec<_> = splits.into_iter().map(wording::split).collect();
    drifts.extend(fitted(spec, code).into_iter().map(wording::fitted));
    drifts.extend(selections.into_iter().map(wording::selection));
    drifts
}

/// What the spec and the code have in one place.
type Sides<'a, T> = (Option<&'a T>, Option<&'a T>);

/// On each side, the items that nothing on the other matches.
fn unmatched<'a, T>(
    spec: &'a [T],
    code: &'a [T],
    same: impl Fn(&T, &T) -> bool,
) -> [Vec<&'a T>; 2] {
    [(spec, code), (code, spec)].map(|(own, other)| {
        own.iter().filter(|own| !other.iter().any(|other| same(own, other))).collect()
    })
}

/// Puts each item of the spec beside one of the code that it probably stands for.
fn pairs<'a, T>(
    [spec, mut code]: [Vec<&'a T>; 2],
    akin: impl Fn(&T, &T) -> bool,
) -> Vec<Sides<'a, T>> {
    let mut pairs = Vec::new();
    for own in spec {
        let partner = code.iter().take(MAX_PAIRED).position(|other| akin(own, other));
        pairs.push((Some(own), partner.map(|at| code.remove(at))));
    }
    pairs.extend(code.into_iter().map(|other| (None, Some(other))));
    pairs
}

fn same_way(a: &SplitSummary, b: &SplitSummary) -> bool {
    fn agree<T: PartialEq>(a: Option<T>, b: Option<T>) -> bool {
        a.zip(b).is_none_or(|(a, b)| a == b)
    }
    let as_long = |x: Option<Length>, y| {
        let order = x.zip(y).and_then(|(x, y)| x.compare(y, a.frequency.or(b.frequency)));
        order.is_none_or(Ordering::is_eq)
    };
    a.in_folds == b.in_folds
        && agree(a.method, b.method)
        && agree(a.arrangement, b.arrangement)
        && agree(a.grouped, b.grouped)
        && agree(a.stratified, b.stratified)
        && as_long(a.gap, b.gap)
        && as_long(a.embargo, b.embargo)
}

impl<'g> Fitted<'g> {
    /// Seeing both sides of the hold-out takes in every fold within it.
    fn sees(&self, scope: Scope) -> Option<At<'g>> {
        let find = |scope| Some(self.sees.iter().find(|seen| seen.0 == scope)?.1);
        find(scope).filter(|_| scope != Scope::AllFolds || find(Scope::BothSides).is_none())
    }

    /// The first scope that only one of the two has.
    fn differs_in(&self, other: &Self) -> Option<Scope> {
        [Scope::BothSides, Scope::AllFolds, Scope::HeldOutOnly]
            .into_iter()
            .find(|&scope| self.sees(scope).is_some() != other.sees(scope).is_some())
    }

    /// `SimpleImputer` may describe a `median`, and one scaler another.
    fn may_stand_for(&self, other: &Self) -> bool {
        let family = |name: &'g str| &name[name.rfind(char::is_uppercase).unwrap_or(0)..];
        self.learner == other.learner
            && (!self.is_class
                || !other.is_class
                || family(self.operator) == family(other.operator))
    }
}

fn fitted<'a, 'g>(spec: &'a Outline<'g>, code: &'a Outline<'g>) -> Vec<Sides<'a, Fitted<'g>>> {
    let mut found = Vec::new();
    let mut alone = [Vec::new(), Vec::new()];
    for own in &spec.fitted {
        match code.namesake(own) {
            Some(other) if own.differs_in(other).is_some() => found.push((Some(own), Some(other))),
            Some(_) => {}
            None => alone[0].push(own),
        }
    }
    alone[1].extend(code.fitted.iter().filter(|other| spec.namesake(other).is_none()));
    // One operator may stand for several, as a scaler does for a mean and a deviation.
    let left = [0, 1].map(|side| {
        let is_covered = |own: &Fitted<'g>| {
            let mut others = alone[1 - side].iter().take(MAX_PAIRED);
            others.any(|other| own.may_stand_for(other) && own.differs_in(other).is_none())
        };
        alone[side].iter().copied().filter(|own| !is_covered(own)).collect()
    });
    // Models are told by their splits, and a call such as `get_dummies` is no step to a person.
    let counts = |own: &Fitted<'_>| {
        own.learner != Learner::Model && (own.is_class || own.learns != Learns::Categories)
    };
    let pairs = pairs(left, Fitted::may_stand_for).into_iter();
    found.extend(pairs.filter(|&(a, b)| a.zip(b).is_some() || a.or(b).is_some_and(counts)));
    found
}
