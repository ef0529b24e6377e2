//! Compares two versions of one pipeline.

use rustc_hash::{FxHashMap, FxHashSet};

use super::outline::{Item, Subject, outline, pair};
use super::pairing::Pairing;
use super::{is_spec, weakening};
use crate::diagnostic::ScoreStatus;
use crate::diagnostic::{Checked, Diagnostic, LocatedError, Place, Status};
use crate::graph::{Graph, NodeId, Op, StepId};
use crate::report::diff::{Comparison, Resolved, ValidationRegression};
use crate::rules::registry::{DISALLOWED_SPLIT, INCOMPLETE_ANALYSIS, MISSING_FACT};

/// The weakenings after which `check` knows less, and so may miss any finding.
const HIDING: [&str; 5] =
    ["fact-removed", "fact-reduced", "known-ahead-added", "nesting-added", "operator-relaxed"];

/// Adds what changed to `out`. A file with no `old` version is new.
pub fn compare<'r>(old: Option<&'r Checked>, new: &'r Checked, out: &mut Comparison<'r>) {
    let items = |file: &'r Checked| file.graph.as_deref().map(outline).unwrap_or_default();
    let (old_items, new_items) = (old.map(items).unwrap_or_default(), items(new));
    let is_spec = new.graph.as_deref().is_some_and(is_spec);
    let steps = pair(&old_items, &new_items, is_spec);

    let mut weakened = Vec::new();
    for (item, before) in steps.news() {
        let losses =
            before.map_or_else(|| weakening::of_added(item), |old| weakening::between(old, item));
        weakened.extend(losses.into_iter().map(|(kind, what)| at_step(item, kind, &what)));
    }
    weakened.extend(old.into_iter().flat_map(|old| unlinked(old, new)));
    let lost_scores =
        old.map(|old| scores(old, new, &steps, is_spec, &mut weakened)).unwrap_or_default();
    let knows_less = weakened.iter().any(|weak| HIDING.contains(&weak.kind));
    let mut moved = FxHashMap::default();
    for (old, new) in steps.olds().filter_map(|(old, new)| Some((old, new?))) {
        moved.entry(old.step).or_insert(new.step);
    }
    let findings =
        pair_findings(old.map_or(&[], |old| &old.diagnostics), &new.diagnostics, &moved, is_spec);
    for (found, before) in findings.news().filter(|(found, _)| !found.repeated) {
        let open_before = before.filter(|before| before.is_open());
        let was_ignored = before.is_some_and(|before| matches!(before.status, Status::Ignored(_)));
        let mut weaken = |kind, what: String| {
            let message = format!("`{}` at `{}` {what}", found.rule.name, found.name);
            weakened.push(ValidationRegression {
                kind,
                step: Some(found.name.clone()),
                notice: notice(found.place.clone(), message),
            });
        };
        match (&found.status, before) {
            (Status::Ignored(reason), _) if !was_ignored => {
                weaken("ignore-added", format!("is now ignored: `{reason}`"))
            }
            (Status::Off, _) if open_before.is_some() => {
                weaken("rule-relaxed", "is now switched off".to_owned())
            }
            (Status::Open, None) => out.introduced.push(found),
            (Status::Open, Some(before))
                if before.message != found.message && is_graver(found, before) =>
            {
                out.introduced.push(found);
            }
            (Status::Open, Some(before)) => {
                out.unchanged += usize::from(!found.is_consequence);
                if before.is_open()
                    && before.fails_check
                    && !found.fails_check
                    && before.message == found.message
                {
                    weaken("rule-relaxed", "no longer fails the check".to_owned());
                }
            }
            _ => {}
        }
    }
    let has_new_gap =
        findings.news().any(|(it, before)| it.rule == INCOMPLETE_ANALYSIS && before.is_none());
    if has_new_gap && !new.findings().any(|it| it.rule == INCOMPLETE_ANALYSIS) {
        out.warnings.extend(new.analysis_gaps.iter().map(|gap| gap.error.clone()));
    }
    let mut statuses = FxHashMap::default();
    for score in &new.scores {
        // A step is unverified if any call of it is.
        let status = statuses.entry(score.step).or_insert(score.status);
        if score.status == ScoreStatus::Unverified {
            *status = score.status;
        }
    }
    let has_unverified = statuses.values().any(|&status| status == ScoreStatus::Unverified);
    // A score that has no counterpart may be any of the unverified ones.
    let is_unverified =
        |old_step: &StepId| match moved.get(old_step).and_then(|it| statuses.get(it)) {
            Some(&status) => status == ScoreStatus::Unverified,
            None => has_unverified,
        };
    // A policy finding that disappears from an unchanged step was removed by the configuration.
    let unchanged =
        steps.olds().filter(|(old, new)| new.is_some_and(|new| has_same_policy_inputs(old, new)));
    let unchanged_steps: FxHashSet<_> = unchanged.map(|(old, _)| Some(old.step)).collect();
    let is_doubtful = |found: &Diagnostic| {
        let scores = &found.affected_scores;
        knows_less
            || has_new_gap
            || (matches!(found.rule, MISSING_FACT | DISALLOWED_SPLIT)
                && unchanged_steps.contains(&found.step))
            || (found.rule != INCOMPLETE_ANALYSIS && scores.iter().any(is_unverified))
            || (!scores.is_empty() && scores.iter().all(|score| lost_scores.contains(score)))
    };
    let resolved =
        findings.olds().filter(|(old, new)| new.is_none() && old.is_open() && !old.repeated);
    out.resolved
        .extend(resolved.map(|(finding, _)| Resolved { finding, doubtful: is_doubtful(finding) }));
    weakened.sort_by_key(|weak| weak.notice.place.as_ref().map(|place| place.span));
    out.weakened.extend(weakened);
}

/// A spec that names fewer scripts under `code` can drift from the others unseen.
fn unlinked(old: &Checked, new: &Checked) -> Option<ValidationRegression> {
    let (old, code) = (&old.graph.as_ref()?.code, &new.graph.as_ref()?.code);
    let (gone, _) = old.iter().find(|old| code.iter().all(|new| new.0 != old.0))?;
    let notice =
        LocatedError::new(&new.path, format!("the spec no longer names `{gone}` under `code`"));
    (code.len() < old.len()).then_some(ValidationRegression {
        kind: "code-unlinked",
        step: None,
        notice,
    })
}

/// Whether two versions of a source or a split agree in all that the policy rules read.
fn has_same_policy_inputs(old: &Item<'_>, new: &Item<'_>) -> bool {
    match (old.subject, new.subject) {
        (Subject::Source(old), Subject::Source(new)) => old.declared_keys == new.declared_keys,
        (Subject::Split(old), Subject::Split(new)) => {
            (old.method, &old.group, old.stratify, old.shuffle.is_some())
                == (new.method, &new.group, new.stratify, new.shuffle.is_some())
        }
        (Subject::Given(_), Subject::Given(_)) => true,
        _ => false,
    }
}

fn is_graver(new: &Diagnostic, old: &Diagnostic) -> bool {
    new.severity > old.severity || new.impact > old.impact
}

fn notice(place: Place, message: String) -> LocatedError {
    LocatedError { path: place.path().to_owned(), place: Some(place), message, help: None }
}

fn at_step(item: &Item<'_>, kind: &'static str, what: &str) -> ValidationRegression {
    let place = Place::new(item.graph, item.graph.step(item.step).span);
    ValidationRegression {
        kind,
        step: Some(item.name().clone()),
        notice: notice(place, format!("`{}` {what}", item.name())),
    }
}

fn pair_findings<'r>(
    old: &'r [Diagnostic],
    new: &'r [Diagnostic],
    moved: &FxHashMap<StepId, StepId>,
    is_spec: bool,
) -> Pairing<'r, Diagnostic> {
    let ignored = |found: &Diagnostic| matches!(found.status, Status::Ignored(_));
    Pairing::new(old, new)
        .by(|found| Some((found.rule.name, &found.name, &found.fingerprint_key, ignored(found))))
        .by(|found| Some((found.rule.name, &found.name, &found.fingerprint_key)))
        .by(|found| (is_spec && found.step.is_some()).then_some((found.rule.name, &found.name)))
        .by_each(
            |found| Some((found.rule.name, *moved.get(&found.step?)?)),
            |found| Some((found.rule.name, found.step?)),
        )
}

/// Adds the held-out scores and `report` entries that are lost, and returns their old steps.
fn scores(
    old: &Checked,
    new: &Checked,
    steps: &Pairing<'_, Item<'_>>,
    is_spec: bool,
    out: &mut Vec<ValidationRegression>,
) -> FxHashSet<StepId> {
    let held_out = |file: &Checked| -> FxHashSet<_> {
        file.scores.iter().filter(|score| score.is_held_out()).map(|score| score.step).collect()
    };
    let reported = |file: &Checked| -> Option<FxHashSet<NodeId>> {
        Some(file.graph.as_ref()?.report.as_ref()?.iter().copied().collect())
    };
    let (was_held_out, is_held_out, was_reported, is_reported) =
        (held_out(old), held_out(new), reported(old), reported(new));
    let is_score = |item: &Item<'_>| matches!(item.subject, Subject::Score);
    let is_estimate = |item: &Item<'_>| is_score(item) && is_held_out.contains(&item.step);
    let still_scored: FxHashSet<_> =
        steps.new.iter().filter(|item| is_estimate(item)).map(|item| item.rows).collect();

    // To report a new score in place of a spoilt one is how a selection leak is mended.
    let biased: FxHashSet<_> =
        old.diagnostics.iter().flat_map(|found| &found.affected_scores).collect();
    let lists = |report: &Option<FxHashSet<_>>, item: &Item<'_>| {
        report.as_ref().is_some_and(|report| report.contains(&item.node))
    };
    let reports_another = steps.news().any(|(item, before)| {
        lists(&is_reported, item) && !before.is_some_and(|before| lists(&was_reported, before))
    });

    let mut lose = |kind, step, message| {
        out.push(ValidationRegression { kind, step, notice: LocatedError::new(&new.path, message) })
    };
    let mut lost = FxHashSet::default();
    for (score, now) in steps.olds().filter(|(item, _)| is_score(item)) {
        let (name, step) = (score.graph.name_of(score.node), Some(score.name().clone()));
        let counted = was_held_out.contains(&score.step) && is_result(score.graph, score.node);
        // Code prints many metrics of the same predictions, and one fewer is no loss.
        let is_lost =
            !now.is_some_and(is_estimate) && (is_spec || !still_scored.contains(&score.rows));
        if counted && is_lost {
            let what = if now.is_some() {
                "is no longer measured on held-out rows"
            } else {
                "was a held-out score, and is removed"
            };
            lost.insert(score.step);
            lose("score-removed", step, format!("`{name}` {what}"));
        } else if lists(&was_reported, score)
            && is_reported.is_some()
            && !now.is_some_and(|now| lists(&is_reported, now))
            && !(reports_another && biased.contains(&score.step))
        {
            lost.insert(score.step);
            lose("report-reduced", step, format!("`report` no longer lists `{name}`"));
        }
    }
    if was_reported.is_some() && is_reported.is_none() {
        lost.extend(
            steps.old.iter().filter(|item| lists(&was_reported, item)).map(|item| item.step),
        );
        lose(
            "report-reduced",
            None,
            "`report` is removed, so one untouched score now excuses a choice".to_owned(),
        );
    }
    lost
}

/// A score that stands by itself, and does not serve a choice.
fn is_result(graph: &Graph, score: NodeId) -> bool {
    matches!(graph.node(score).op, Op::Score { .. })
        && graph.dag().neighbors(score).next().is_none()
}
