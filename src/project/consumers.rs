//! Accounts for files that are only a part of another entry point: a module that it imports, or a
//! script that writes its input. What such a file seems to lack may be in that entry point.

use std::path::PathBuf;

use rustc_hash::{FxHashMap, FxHashSet};

use super::analyse::Outcome;
use crate::diagnostic::{Checked, Diagnostic, ScoreResult};
use crate::graph::GapKind;
use crate::path::absolute;
use crate::rules::registry::{INCOMPLETE_ANALYSIS, NO_HOLDOUT, UNNESTED_SELECTION};

fn locate_score(score: &ScoreResult) -> (PathBuf, Option<u32>, u32, u32) {
    let position = &score.position;
    (absolute(&score.path), position.cell, position.line, position.column)
}

/// Removes what follows from the absence of a score, where a consumer supplies the answer.
pub fn remove_superseded_findings(outcomes: &mut [Outcome]) {
    let mut files: Vec<&mut Checked> = outcomes
        .iter_mut()
        .filter_map(|it| if let Outcome::Checked(file, _) = it { Some(&mut **file) } else { None })
        .collect();
    // For each file that a scoring entry point uses, the scores in it that such entry points reach.
    let mut consumed: FxHashMap<PathBuf, FxHashSet<_>> = FxHashMap::default();
    for file in files.iter().filter(|file| !file.scores.is_empty() && file.dependencies.len() > 1) {
        let own_path = absolute(&file.path);
        for path in file.dependencies.iter().filter(|path| **path != own_path) {
            consumed.entry(path.clone()).or_default();
        }
        for location in file.scores.iter().map(locate_score).filter(|it| it.0 != own_path) {
            consumed.entry(location.0.clone()).or_default().insert(location);
        }
    }
    for file in files.iter_mut().filter(|file| !file.diagnostics.is_empty() && !consumed.is_empty())
    {
        let Some(reached) = consumed.get(&absolute(&file.path)) else { continue };
        if file.scores.is_empty() {
            for gap in file.analysis_gaps.extract_if(.., |gap| gap.kind == GapKind::UntracedScore) {
                file.diagnostics
                    .retain(|it| it.rule != INCOMPLETE_ANALYSIS || it.message != gap.error.message);
            }
        } else if file.scores.iter().all(|score| reached.contains(&locate_score(score))) {
            // The consumers reach every score, and report these findings themselves if they hold.
            let needs_whole_program =
                |it: &Diagnostic| [NO_HOLDOUT, UNNESTED_SELECTION].contains(&it.rule);
            file.diagnostics.retain(|it| !needs_whole_program(it));
        }
    }
}
