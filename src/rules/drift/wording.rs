//! Puts each kind of difference into words.

use super::outline::{At, Fitted, Learner, SelectionSummary, SplitOrder, SplitSummary};
use super::{Drift, Sides};
use crate::graph::{Length, Method};
use crate::rules::fitting::Scope;

type Side<'g> = Option<(At<'g>, String)>;

/// Each side's label is a phrase that follows "the spec" or "the code".
fn drift<'g>(spec: Side<'g>, code: Side<'g>) -> Drift<'g> {
    let message = match (&spec, &code) {
        (Some((_, spec)), Some((_, code))) => format!("the spec {spec}, but the code {code}"),
        (Some((_, spec)), None) => format!("the spec {spec}, but the code does not"),
        (None, Some((_, code))) => format!("the code {code}, but the spec does not"),
        (None, None) => String::new(),
    };
    Drift { message, spec, code }
}

pub fn split<'g>((spec, code): Sides<'_, (SplitSummary, At<'g>)>) -> Drift<'g> {
    let is_set = |length: Option<Length>| length.is_some_and(|length| length != Length::ZERO);
    let any = |test: &dyn Fn(&SplitSummary) -> bool| {
        spec.into_iter().chain(code).any(|side| test(&side.0))
    };
    let (has_gap, has_embargo) = (any(&|way| is_set(way.gap)), any(&|way| is_set(way.embargo)));
    let side = |&(way, at): &(SplitSummary, At<'g>)| {
        let shuffled = way.arrangement == Some(SplitOrder::Shuffled);
        let kind = match (way.in_folds, way.arrangement, way.method) {
            (false, Some(SplitOrder::Shuffled), _) => "holds out random rows".into(),
            (false, _, Some(Method::LeaveLastOut)) => {
                "holds out the last rows of each series".into()
            }
            (false, Some(SplitOrder::Forward), _) => "holds out the last rows".into(),
            (false, ..) => "holds out some rows".into(),
            (true, _, Some(Method::Kfold)) if shuffled => "makes shuffled folds".into(),
            (true, _, Some(Method::Kfold)) => "makes k folds".into(),
            (true, _, Some(method)) => format!("makes {} folds", method.name()),
            (true, Some(SplitOrder::Forward), None) => "walks forward".into(),
            (true, _, None) => "makes folds".into(),
        };
        let details = [
            (way.grouped == Some(true)).then(|| " by group".to_owned()),
            (way.stratified == Some(true)).then(|| " in equal class shares".to_owned()),
            way.gap.filter(|_| has_gap).map(|gap| format!(" with a gap of {gap}")),
            way.embargo.filter(|_| has_embargo).map(|rows| format!(" and an embargo of {rows}")),
        ];
        (at, [kind].into_iter().chain(details.into_iter().flatten()).collect())
    };
    drift(spec.map(side), code.map(side))
}

pub fn fitted<'g>((spec, code): Sides<'_, Fitted<'g>>) -> Drift<'g> {
    let differs_in = spec.zip(code).and_then(|(spec, code)| spec.differs_in(code));
    let side = |own: &Fitted<'g>| {
        let verb = match own.learner {
            Learner::Transform => "fits",
            Learner::Resampler => "resamples by",
            Learner::Model => "trains",
        };
        let seen = differs_in.and_then(|scope| Some((scope, own.sees(scope)?)));
        let seen = seen.or(own.sees.first().copied());
        let rows = match seen.map(|seen| seen.0) {
            None => "on training rows only",
            Some(Scope::BothSides) => "on training and held-out rows together",
            Some(Scope::AllFolds) => "on all folds at once",
            Some(Scope::HeldOutOnly) => "on held-out rows alone",
        };
        (seen.map_or(own.first, |seen| seen.1), format!("{verb} {} {rows}", own.operator))
    };
    drift(spec.map(side), code.map(side))
}

pub fn selection<'g>((spec, code): Sides<'_, (SelectionSummary, At<'g>)>) -> Drift<'g> {
    let side = |&(choosing, at): &(SelectionSummary, At<'g>)| {
        let verb = if choosing.stops_early { "stops early" } else { "chooses" };
        let rows = match (choosing.in_folds, choosing.graded_apart) {
            (true, true) => "on folds apart from the test rows",
            (false, true) => "on validation rows apart from the test rows",
            (true, false) => "on the folds that give the last score",
            (false, false) => "on the rows that give the last score",
        };
        (at, format!("{verb} {rows}"))
    };
    drift(spec.map(side), code.map(side))
}
