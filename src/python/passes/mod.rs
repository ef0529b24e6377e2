//! Decisions that need the whole program. Each pass is a function of the graph and its events.

pub mod coverage;
pub mod evaluations;
pub mod reported_scores;
pub mod unscored_parts;

use crate::python::builder::GraphBuilder;
use crate::python::passes::coverage::record_missing_scores;
use crate::python::passes::evaluations::finalize_evaluations;
use crate::python::passes::reported_scores::publish_reported_scores;
use crate::python::passes::unscored_parts::{
    evaluate_refitted_parts, evaluate_refitting_transforms,
};

/// Completes the graph. An entry point is expected to score what it trains; a library module is not.
pub fn run_passes(builder: &mut GraphBuilder<'_>, is_entry_point: bool) {
    let events = std::mem::take(&mut builder.events);
    publish_reported_scores(builder, &events.reported);
    finalize_evaluations(builder, &events);
    record_missing_scores(builder, &events, is_entry_point);
    evaluate_refitted_parts(builder);
    evaluate_refitting_transforms(builder, &events.uncalled_transforms);
}
