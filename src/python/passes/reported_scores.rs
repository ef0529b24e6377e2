//! Decides which of the best scores that code prints, logs or returns are reported as its result.

use rustc_hash::FxHashSet;

use crate::catalog::End;
use crate::graph::NodeId;
use crate::python::builder::{GraphBuilder, ReportedScores};

pub fn publish_reported_scores(builder: &mut GraphBuilder<'_>, reported: &ReportedScores) {
    let extremes: FxHashSet<_> =
        reported.selections.iter().filter_map(|it| reported.extremes.get(it)).collect();
    // The lowest and the highest score together describe a range.
    let is_descriptive = |&(score, _): &(NodeId, _)| {
        [End::Lowest, End::Highest].iter().all(|&end| extremes.contains(&(score, Some(end))))
            || reported.descriptive.contains(&score)
    };
    for &selection in &reported.selections {
        if !reported.extremes.get(&selection).is_some_and(is_descriptive) {
            builder.publish(selection);
        }
    }
}
