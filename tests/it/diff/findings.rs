use std::fs;

use super::{CLEAN, LEAKY, changes, diff, diff_as, edit};
use crate::support::{NONE, repository};

#[test]
fn a_leak_is_introduced_one_way_and_fixed_the_other() {
    assert_eq!(changes(&diff(CLEAN, LEAKY).exits(1)), ["introduced:fit-before-split"]);
    assert_eq!(changes(&diff(LEAKY, CLEAN).exits(0)), ["fixed:fit-before-split"]);
}

#[test]
fn moving_and_renaming_steps_changes_nothing() {
    let mut lines: Vec<_> = LEAKY.lines().collect();
    lines[2..].reverse();
    let moved = format!("# A comment.\r\n{}", lines.join("\r\n"));
    let names = ["data", "scaled", "holdout", "model", "f1"];
    let renamed =
        names.iter().fold(moved.clone(), |text, name| edit(&text, name, &format!("new_{name}")));
    let retuned = edit(&edit(&renamed, "a.csv", "b.csv"), "random", "random, test_size: 0.1");
    for new in [moved, renamed, retuned, edit(LEAKY, "Standard", "MinMax")] {
        let output = diff(LEAKY, &new).exits(0);
        assert_eq!(changes(&output), NONE, "{new}");
        assert_eq!(output.json()["summary"]["unchanged"], 1);
    }
}

#[test]
fn a_second_leak_of_the_same_rule_is_new() {
    let new = edit(
        LEAKY,
        "input: data }",
        "input: filled }\n  filled: { transform: SimpleImputer, input: data }",
    );
    assert_eq!(diff(LEAKY, &new).exits(1).column("introduced", "step"), ["filled"]);
}

#[test]
fn a_leak_that_gets_graver_is_introduced() {
    let with = |operator| edit(LEAKY, "StandardScaler", operator);
    let output = diff(&with("OneHotEncoder"), &with("TargetEncoder")).exits(1);
    assert_eq!(changes(&output), ["introduced:fit-before-split"]);
}

#[test]
fn a_finding_under_the_gate_is_listed_and_passes() {
    let new = edit(CLEAN, "target: y", "target: y, minority: 0.01");
    assert_eq!(changes(&diff(CLEAN, &new).exits(0)), ["introduced:unstratified-split"]);
}

#[test]
fn a_finding_that_goes_with_its_fact_is_not_called_fixed() {
    let old = edit(CLEAN, "target: y", "target: y, time: day");
    assert_eq!(
        changes(&diff(&old, CLEAN).exits(1)),
        ["weakened:fact-removed", "gone:shuffle-on-temporal"]
    );
}

#[test]
fn a_removed_score_casts_doubt_only_on_what_spoiled_it_alone() {
    let extra =
        "  cv: { cross_validate: SVC, input: more }\n  more: { resample: SMOTE, input: data }\n";
    assert_eq!(
        changes(&diff(&format!("{LEAKY}{extra}"), CLEAN).exits(1)),
        ["weakened:score-removed", "fixed:fit-before-split", "gone:resample-outside-fold"]
    );
}

#[test]
fn an_ignore_is_a_weakening_once() {
    let ignored = edit(
        LEAKY,
        "input: data }",
        "input: data } # foldlint: ignore[fit-before-split] it is tiny",
    );
    assert_eq!(
        changes(&diff(LEAKY, &ignored).exits(1).says("it is tiny")),
        ["weakened:ignore-added"]
    );
    assert_eq!(changes(&diff(CLEAN, &ignored).exits(1)), ["weakened:ignore-added"]);
    assert_eq!(changes(&diff(&ignored, &edit(&ignored, "scaled", "x")).exits(0)), NONE);
    assert_eq!(changes(&diff(&ignored, LEAKY).exits(0)), NONE);
}

#[test]
fn mending_any_rules_example_fixes_its_finding_and_weakens_nothing() {
    // Drift takes a second file, and `incomplete-analysis` has no spec.
    for rule in foldlint::internal::rules::RULES
        .iter()
        .filter(|rule| !["spec-drift", "incomplete-analysis"].contains(&rule.name))
        // These need `--data`.
        .filter(|rule| !["target-proxy", "fact-mismatch"].contains(&rule.name))
        // The policy rules need a configuration.
        .filter(|rule| rule.file("foldlint.toml").is_none())
    {
        let read =
            |name| fs::read_to_string(repository("rules").join(rule.name).join(name)).unwrap();
        let found = changes(&diff(&read("leaky.yaml"), &read("clean.yaml")));
        assert!(
            found.iter().all(|change| change.starts_with("fixed:")),
            "{}: {found:?}",
            rule.name
        );
        assert!(found.contains(&format!("fixed:{}", rule.name)), "{}: {found:?}", rule.name);
    }
}

#[test]
fn text_and_markdown() {
    let old = edit(CLEAN, "target: y", "target: y, group: patient");
    insta::assert_snapshot!("text", diff_as("text", "yaml", &old, LEAKY).exits(1).stdout);
    insta::assert_snapshot!("markdown", diff_as("markdown", "yaml", &old, LEAKY).exits(1).stdout);
}

#[test]
fn names_stay_text() {
    let old = edit(CLEAN, "f1:", "\"a`<img src=x>[b](c)\\e[2J\\n::error::\":");
    let new = edit(CLEAN, "  f1: { evaluate: model, input: holdout.test }\n", "");
    diff_as("markdown", "yaml", &old, &new)
        .says("`a`<code>&#60;img</code> <code>src&#61;x&#62;&#91;b&#93;&#40;c&#41;");
    let text = diff_as("text", "yaml", &old, &new).stdout;
    assert!(!text.contains('\x1b') && !text.contains("\n::"), "{text}");
}
