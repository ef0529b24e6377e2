//! Leaves one listed finding per root cause, with every score that the cause affects.
//!
//! This runs after ignores and baselines, which therefore still match each finding on its own.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::merge::{LocationKey, get_finding_key};
use crate::diagnostic::{Checked, Diagnostic, Place, RelatedFinding, Rule};
use crate::rules::registry::{
    FIT_BEFORE_SPLIT, FIT_OUTSIDE_FOLD, RESAMPLE_BEFORE_SPLIT, RESAMPLE_OUTSIDE_FOLD,
    TRAIN_TEST_OVERLAP,
};

pub fn merge_by_cause(files: &mut [Checked]) {
    for file in files.iter_mut() {
        for score in &file.scores {
            for &index in &score.diagnostics {
                file.diagnostics[index].scores.push(score.description.clone());
            }
        }
    }
    let mut diagnostics: Vec<_> = files.iter_mut().flat_map(|it| &mut it.diagnostics).collect();
    add_scores_of_repeats(&mut diagnostics);
    // If a model is trained on a concatenation with held-out rows, that statement is the cause of
    // every other finding on the same table.
    merge_consequences(&mut diagnostics, Diagnostic::get_mixing_place, TRAIN_TEST_OVERLAP);
    // One step can leak across both a hold-out split and folds.
    for rules in
        [[FIT_BEFORE_SPLIT, FIT_OUTSIDE_FOLD], [RESAMPLE_BEFORE_SPLIT, RESAMPLE_OUTSIDE_FOLD]]
    {
        merge_consequences(
            &mut diagnostics,
            |it| rules.contains(&it.rule).then_some(&it.place),
            rules[0],
        );
    }
}

/// A finding in a shared module lists the scores of every entry point that reaches it.
fn add_scores_of_repeats(diagnostics: &mut [&mut Diagnostic]) {
    let mut scores: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for repeat in diagnostics.iter().filter(|it| it.repeated) {
        scores.entry(get_finding_key(repeat)).or_default().extend(repeat.scores.iter().cloned());
    }
    for finding in diagnostics.iter_mut().filter(|it| !it.repeated) {
        finding.scores.extend(scores.remove(&get_finding_key(finding)).unwrap_or_default());
    }
}

/// Lists the open findings that share a cause under the first of them that has `primary_rule`.
fn merge_consequences(
    diagnostics: &mut [&mut Diagnostic],
    get_cause: impl Fn(&Diagnostic) -> Option<&Place>,
    primary_rule: &Rule,
) {
    let mut groups: FxHashMap<_, Vec<&mut Diagnostic>> = FxHashMap::default();
    for finding in
        diagnostics.iter_mut().filter(|it| it.is_open() && !it.repeated && !it.is_consequence)
    {
        if let Some(key) = get_cause(finding).map(LocationKey::of) {
            groups.entry(key).or_default().push(finding);
        }
    }
    for mut group in groups.into_values() {
        group.sort_by_key(|it| Reverse((it.rule == primary_rule, it.severity)));
        let [primary, consequences @ ..] = &mut group[..] else { continue };
        if primary.rule != primary_rule {
            continue;
        }
        let mut listed_scores: FxHashSet<_> = primary.scores.iter().cloned().collect();
        for finding in consequences {
            finding.is_consequence = true;
            primary.fails_check |= finding.fails_check;
            primary.severity = primary.severity.max(finding.severity);
            primary.impact = primary.impact.max(finding.impact);
            let scores = finding.scores.iter().filter(|&it| listed_scores.insert(it.clone()));
            primary.scores.extend(scores.cloned());
            let (rule, place, message) =
                (finding.rule, finding.place.clone(), finding.message.clone());
            primary.consequences.push(RelatedFinding { rule, place, message });
        }
    }
}
