//! The verdict on each score, and the checklist.

use std::fs;

use foldlint::internal::diagnostic::Run;
use foldlint::internal::diagnostic::ScoreStatus;
use foldlint::internal::report::review::{Outcome, Pipeline, Review};
use foldlint::internal::rules::{RULES, Rule, Severity};

use super::{FRAUD, NESTED, checked, leaky, with_steps};
use crate::support::repository;

const CLEAN: &str = "d: { source: a.csv, target: y }
    h: { split: random, validation: 0.2, input: d }
    m: { train: SVC, input: h.train }
    e: { evaluate: m, input: h.test }";

const NO_LEAK: &str = "No leak found, assuming that rows are independent; no row is repeated; every feature is known before the outcome";

fn verdicts(run: &Run) -> Vec<String> {
    let scores = Pipeline::of(&run.files[0]).unwrap().scores;
    scores.iter().map(|s| format!("{}: {}, {}", s.result.name, s.label, s.reason)).collect()
}

/// The codes of the kinds with this outcome.
fn kinds(run: &Run, outcome: Outcome) -> Vec<&'static str> {
    let checks = Pipeline::of(&run.files[0]).unwrap().checklist;
    checks.iter().filter(|check| check.outcome == outcome).map(|check| check.code).collect()
}

#[test]
fn high_impact_comes_first_and_names_its_step() {
    let run = checked(
        "p.yaml",
        &with_steps(
            "d: { source: a.csv, target: y }
        clean: { cross_validate: SVC, input: d }
        scaled: { transform: StandardScaler, input: d }
        low: { cross_validate: SVC, input: scaled }
        picked: { transform: RFE, input: scaled }
        high: { cross_validate: SVC, input: picked }",
        ),
    );
    let expected = [
        "high: Inflated, by `picked` and `scaled`",
        "low: Slightly inflated, by `scaled`",
        &format!("clean: {NO_LEAK}"),
    ];
    assert_eq!(verdicts(&run), expected);
    assert_eq!(Review::of(&run).headline().1, "2 of 3 scores are inflated");
    assert_eq!(kinds(&run, Outcome::Failed), ["L1.2", "L1.3"]);
}

#[test]
fn scores_that_a_selection_has_seen_are_selection_only() {
    let run = checked(
        "p.yaml",
        &with_steps(
            "d: { source: a.csv, target: y }
        h: { split: random, validation: 0.2, input: d }
        m: { train: SVC, input: h.train }
        fit: { evaluate: m, input: h.train }
        trial: { evaluate: m, input: h.validation }
        cut: { select: trial }
        again: { evaluate: m, input: h.validation, params: cut }
        e: { evaluate: m, input: h.test, params: cut }",
        ),
    );
    let expected = [
        &format!("e: {NO_LEAK}"),
        "trial: Selection only, a selection has seen its rows",
        "again: Selection only, a selection has seen its rows",
        "fit: Training score, it is not an estimate",
    ];
    assert_eq!(verdicts(&run), expected);
    assert_eq!(Review::of(&run).headline().1, "No leak found in 1 final score");
}

#[test]
fn nothing_passes_if_the_analysis_is_incomplete() {
    let run = checked("p.yaml", &with_steps(CLEAN));
    assert_eq!(kinds(&run, Outcome::Passed), ["L1.1", "L1.2", "L1.3"]);
    let run =
        checked("p.py", Rule::named("incomplete-analysis").unwrap().file("leaky.py").unwrap());
    assert!(verdicts(&run)[0].starts_with("model.score: Unverified, whether the rows"));
    assert_eq!(kinds(&run, Outcome::NotCheckable).len(), 8);
    assert_eq!(Review::of(&run).headline().1, "The score is unverified");
}

#[test]
fn an_ignored_leak_leaves_its_score_suppressed() {
    let text = FRAUD.replace("SMOTE", "SMOTE # foldlint: ignore[resample-before-split] a demo");
    let run = checked("p.yaml", &text);
    assert_eq!(verdicts(&run), ["f1: Suppressed, the leak at `balanced` remains"]);
    assert_eq!(kinds(&run, Outcome::Suppressed), ["L1.2"]);
    assert!(super::printed("report", "html", &text).contains("<b>Ignored:</b> a demo"));
    assert!(super::printed("report", "markdown", &text).contains("**Ignored:** a demo"));
}

#[test]
fn every_score_under_a_leak_is_marked_however_many_there_are() {
    let fan = (0..200).map(|i| format!("  x{i}: {{ cross_validate: SVC, input: t0 }}\n"));
    let run = checked("p.yaml", &(leaky(1) + &fan.collect::<String>()));
    let scores = Pipeline::of(&run.files[0]).unwrap().scores;
    assert_eq!(scores.len(), 201);
    assert!(scores.iter().all(|score| score.result.status <= ScoreStatus::Unverified));
}

#[test]
fn a_split_that_cannot_be_made_qualifies_the_status_of_its_score() {
    let text = "d: { source: a.csv, target: y, rows: 3 }
        k: { split: kfold, folds: 5, input: d }
        m: { train: SVC, input: k.train }
        e: { evaluate: m, input: k.test }";
    assert!(
        verdicts(&checked("p.yaml", &with_steps(text)))[0]
            .starts_with("e: No leak found, but it is downstream of a step with an error")
    );
}

#[test]
fn a_stated_fact_makes_its_kind_checkable() {
    let passed = |facts: &str| {
        let text = CLEAN.replace("target: y", &format!("target: y, {facts}"));
        let text = text.replace("split: random", "split: temporal, group: id");
        kinds(&checked("p.yaml", &with_steps(&text)), Outcome::Passed)[3..].to_vec()
    };
    assert_eq!(passed("time: day"), ["L3.1"]);
    assert_eq!(passed("group: id"), ["L3.2"]);
    assert_eq!(passed("duplicates: true"), ["L1.4"]);
    assert_eq!(kinds(&checked("p.yaml", NESTED), Outcome::Passed), ["L1.1", "L1.2", "L2", "L3.2"]);
}

#[test]
fn every_leak_among_the_cases_fails_a_kind_and_taints_its_scores() {
    let is_leak = |rule: &Rule| {
        let others = ["infeasible-split", "spec-drift", "missing-fact", "disallowed-split"];
        let needs_data = ["target-proxy", "fact-mismatch"].contains(&rule.name);
        rule.severity == Severity::Error && !others.contains(&rule.name) && !needs_data
    };
    let cases = fs::read_dir(repository("tests/data/specs")).unwrap().map(|it| it.unwrap().path());
    let leaks = RULES.iter().filter(|rule| is_leak(rule));
    let examples = leaks.clone().map(|rule| repository(&format!("rules/{}/leaky.yaml", rule.name)));
    let mut seen = Vec::new();
    for path in cases.chain(examples) {
        let run = checked("p.yaml", &fs::read_to_string(&path).unwrap());
        let Some(pipeline) = Pipeline::of(&run.files[0]) else { continue };
        for found in run.findings().filter(|found| is_leak(found.rule)) {
            let lists = pipeline.checklist.iter().flat_map(|check| &check.findings);
            assert_eq!(lists.filter(|it| std::ptr::eq(it.found, found)).count(), 1, "{path:?}");
            let mut affected = pipeline
                .scores
                .iter()
                .filter(|score| found.affected_scores.contains(&score.result.step));
            assert!(affected.all(|score| score.result.status == ScoreStatus::Inflated), "{path:?}");
            seen.push(found.rule);
        }
    }
    assert_eq!(leaks.filter(|rule| !seen.contains(rule)).collect::<Vec<_>>(), [&RULES[0]; 0]);
}
