//! The steps and keys that describe what code does by hand.

use crate::support::{NONE, check};

/// The rules that these steps break, after a source `d` with `facts`.
fn rules(facts: &str, steps: &[&str]) -> Vec<String> {
    let steps = steps.join("\n  ");
    let text =
        format!("foldlint: 1\nsteps:\n  d: {{ source: d.csv, target: y{facts} }}\n  {steps}\n");
    let output = check("spec.yaml", &text);
    assert_eq!(output.column("errors", "message"), NONE);
    output.rules()
}

const MODEL: &str = "m: { train: Ridge, input: a }\n  s: { evaluate: m, input: b }";

#[test]
fn slices_overlap_or_leave_a_gap() {
    let cut = |to: &str| {
        let a = format!("a: {{ slice: [start, {to}], input: d }}");
        rules(", ordered: true, horizon: 5", &[&a, "b: { slice: [80%, end], input: d }", MODEL])
    };
    assert_eq!(cut("90%"), ["train-test-overlap"]);
    assert_eq!(cut("80% - 4"), ["gap-too-short"]);
    assert_eq!(cut("80% - 5"), NONE);
}

#[test]
fn slices_count_dates_or_shuffled_rows() {
    let late = "a: { slice: [2024-01-01, end], time: t, input: d }";
    let early = "b: { slice: [start, 2024-01-01], time: t, input: d }";
    assert_eq!(rules(", time: t", &[late, early, MODEL]), ["train-on-future"]);
    let shuffled = [
        "r: { reorder: shuffle, input: d }",
        "a: { slice: [start, n], input: r }",
        "b: { slice: [n, end], input: r }",
        MODEL,
    ];
    assert_eq!(rules(", time: t", &shuffled), ["shuffle-on-temporal"]);
}

#[test]
fn a_filter_and_the_others_are_a_split() {
    let steps = |fit| {
        let scaled = format!("a: {{ transform: PCA, input: old, fit: {fit} }}");
        let sides =
            ["old: { filter: is old, input: d }", "b: { filter: is old, others: true, input: d }"];
        rules("", &[sides[0], sides[1], &scaled, MODEL])
    };
    assert_eq!(steps("d"), ["fit-before-split"]);
    assert_eq!(steps("old"), NONE);
}

#[test]
fn a_model_that_keeps_learning_has_seen_every_fold() {
    let model = "m: { train: Net, input: k.train, keeps_learning: true }";
    let steps = ["k: { split: kfold, input: d }", model, "s: { evaluate: m, input: k.test }"];
    assert_eq!(rules("", &steps), ["train-test-overlap"]);
}

#[test]
fn delivered_rows_must_stay_unseen() {
    let steps = [
        "new: { source: new.csv }",
        "all: { concat: [d, new] }",
        "t: { transform: PCA, input: all }",
        "old: { within: d, input: t }",
        "m: { train: SVC, input: old }",
        "out: { deliver: m, input: t.new }",
    ];
    assert_eq!(rules("", &steps), ["fit-before-split"]);
}

#[test]
fn a_search_whose_score_is_never_shown_is_no_leak() {
    assert_eq!(rules("", &["t: { tune: SVC, input: d }"]), ["unnested-selection"]);
    assert_eq!(rules("", &["t: { tune: SVC, input: d, reported: false }"]), NONE);
}

#[test]
fn a_model_picks_its_own_columns_and_label() {
    let with = |keys| {
        rules(", after_outcome: z", &[&format!("s: {{ cross_validate: SVC, input: d{keys} }}")])
    };
    assert_eq!(with(""), ["unavailable-feature"]);
    assert_eq!(with(", without: z"), NONE);
    assert_eq!(with(", target: w, features: [w, x]"), ["target-in-features"]);
}
