//! Tuners that the user's own loop drives.

use crate::catalog::Role;
use crate::python::context::CallContext;
use crate::python::domain::call::BoundCall;
use crate::python::domain::value::{Scores, Value};
use crate::python::models::estimators::selection::select_best_score;
use crate::python::models::taint::collect_scores;

/// `study.tell(trial, score)`. The study then stands for the best of the scores that it was given.
pub fn record_trial<'a>(
    cx: &mut CallContext<'a>,
    study: &Value<'a>,
    call: &BoundCall<'a>,
) -> Value<'a> {
    let Some(scores) = collect_scores(cx, &call.get(Role::Value)) else {
        return cx.create_unknown();
    };
    let best = select_best_score(cx, &Scores { is_candidate_set: true, ..scores });
    cx.unknowns.refinements.insert(cx.get_symbol(study), best.clone());
    best
}
