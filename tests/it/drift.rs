//! A spec's `code`: the facts that it hands on, and `spec-drift`.

use crate::extract::CHURN;
use crate::support::{NONE, Output, Sandbox, edit};

/// As a person would describe the script, in names and an order of their own.
const SPEC: &str = "\
foldlint: 1
code: src/train.py
steps:
  result: { evaluate: best, input: parts.test }
  people: { source: customers.csv, target: churned }
  logs: { transform: log1p, learns: nothing, input: people }
  parts: { split: random, seed: 7, input: logs }
  best: { tune: [MinMaxScaler, LogisticRegression], input: parts.train, cv: 3 }
";

fn edited(text: &str, edits: &[(&str, &str)]) -> String {
    edits.iter().fold(text.to_owned(), |text, (old, new)| edit(&text, old, new))
}

fn project(spec: &[(&str, &str)], code: &[(&str, &str)]) -> Sandbox {
    Sandbox::with(&[("spec.yaml", &edited(SPEC, spec)), ("src/train.py", &edited(CHURN, code))])
}

fn drifts(output: &Output) -> Vec<String> {
    let findings = output.rules().into_iter().zip(output.column("findings", "message"));
    findings.filter(|found| found.0 == "spec-drift").map(|found| found.1).collect()
}

#[test]
fn a_fair_description_does_not_drift() {
    assert!(project(&[], &[]).check(&["spec.yaml"]).exits(0).rules().is_empty());
    let by_hand = [("search =", "X_train = X_train.fillna(X_train.median())\nsearch =")];
    let imputes = [
        (
            "best: { tune",
            "filled: { transform: SimpleImputer, input: parts.train }\n  best: { tune",
        ),
        ("parts.train, cv", "filled, cv"),
    ];
    assert_eq!(drifts(&project(&imputes, &by_hand).check(&["spec.yaml"])), NONE);
}

#[test]
fn each_kind_of_difference_is_named() {
    let scales_first = [
        ("make_pipeline(StandardScaler(), SVC())", "SVC()"),
        ("X_train, X_test,", "X = StandardScaler().fit_transform(X)\nX_train, X_test,"),
    ];
    let cases: [(&[_], &[_], &str); 6] = [
        (
            &[("random, seed: 7", "temporal")],
            &[],
            "the spec holds out the last rows, but the code holds out random rows",
        ),
        (
            &[("[MinMax", "[PCA, MinMax")],
            &[],
            "the spec fits PCA on training rows only, but the code does not",
        ),
        (
            &[("[MinMax", "[SMOTE, MinMax")],
            &[],
            "the spec resamples by SMOTE on training rows only, but the code does not",
        ),
        (
            &[("MinMaxScaler, ", "")],
            &[],
            "the code fits StandardScaler on training rows only, but the spec does not",
        ),
        (
            &[],
            &scales_first,
            "the spec fits MinMaxScaler on training rows only, but the code fits StandardScaler on training and held-out rows together",
        ),
        (
            &[("cv: 3", "cv: { split: expanding-window, gap: 5 }")],
            &[
                ("cv=5", "cv=TimeSeriesSplit(gap=2)"),
                ("import Grid", "import TimeSeriesSplit, Grid"),
            ],
            "the spec makes expanding-window folds with a gap of 5, but the code makes expanding-window folds with a gap of 2",
        ),
    ];
    for (spec, code, message) in cases {
        assert_eq!(drifts(&project(spec, code).check(&["spec.yaml"]).exits(1)), [message]);
    }
    let untuned = project(&[("tune", "train"), (", cv: 3", "")], &[]).check(&["spec.yaml"]);
    assert!(
        drifts(&untuned).iter().any(|message| message.starts_with("the code chooses on folds"))
    );
}

#[test]
fn both_sides_are_labelled_and_a_comment_excuses_it() {
    let sandbox = project(&[("random, seed: 7", "temporal")], &[]);
    sandbox.run(&["check", "spec.yaml"]).exits(1).says("spec.yaml:7").says("src/train.py:10");
    let excused = (
        "random, seed: 7, input: logs }",
        "temporal, input: logs } # foldlint: ignore[spec-drift] next release",
    );
    project(&[excused], &[]).check(&["spec.yaml"]).exits(0);
}

#[test]
fn facts_reach_the_code_and_its_findings_are_listed_once() {
    let sandbox = project(&[("churned }", "churned, after_outcome: visits }")], &[]);

    for paths in [&["spec.yaml"][..], &["."], &["src/train.py"], &["src/train.py", "spec.yaml"]] {
        let output = sandbox.check(paths).exits(1);
        let mut files = output.column("findings", "path");
        files.sort();
        assert_eq!(files, ["spec.yaml", "src/train.py"], "{paths:?}");
        assert_eq!(output.rules(), ["unavailable-feature"; 2]);
    }
}

#[test]
fn with_several_sources_facts_go_by_path() {
    let other = "other: { source: shops.csv, after_outcome: visits }\n  people:";
    project(&[("people:", other)], &[]).check(&["spec.yaml"]).exits(0);
    let own = [("people:", other), ("churned }", "churned, after_outcome: spend }")];
    assert_eq!(project(&own, &[]).check(&["spec.yaml"]).rules(), ["unavailable-feature"; 2]);
}

#[test]
fn code_that_is_missing_or_broken_is_an_error() {
    project(&[("train.py", "trian.py")], &[])
        .run(&["check", "spec.yaml"])
        .exits(2)
        .says("spec.yaml:2")
        .says("does not exist");
    project(&[("src/train.py", "spec.yaml")], &[])
        .run(&["check", "spec.yaml"])
        .exits(2)
        .says("is not a script");
    let broken = project(&[], &[("search.fit(", "search.fit((")]).check(&["spec.yaml"]).exits(2);
    assert!(broken.rules().is_empty());
}

#[test]
fn code_that_cannot_be_followed_is_no_drift() {
    let sandbox = project(&[], &[]);
    sandbox.write("src/train.py", "import sklearn\nfrom vendor import run\nrun('customers.csv')\n");
    let output = sandbox.run(&["check", "spec.yaml"]).says("could not be followed");
    assert!(!output.stdout.contains("spec-drift"));
}

#[test]
fn other_commands_take_a_spec_with_code() {
    let sandbox = project(&[], &[]);
    for command in ["graph", "plan", "fix", "report"] {
        sandbox.run(&[command, "spec.yaml"]).exits(0);
    }
}

#[test]
fn no_longer_naming_the_code_is_a_weakening() {
    let sandbox = project(&[], &[]);
    sandbox.write("new.yaml", edited(SPEC, &[("code: src/train.py\n", "")]));
    sandbox.run(&["diff", "spec.yaml", "new.yaml"]).says("code-unlinked");
}

#[test]
fn a_choice_that_a_person_makes_from_printed_scores_is_no_drift() {
    let file = |name| foldlint::internal::rules::registry::TEST_REUSED.file(name).unwrap();
    let spec = format!("{}code: train.py\n", file("clean.yaml"));
    let sandbox = Sandbox::with(&[("spec.yaml", &spec), ("train.py", file("clean.py"))]);
    assert!(sandbox.check(&["spec.yaml"]).exits(0).rules().is_empty());
}
