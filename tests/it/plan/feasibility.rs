use super::with_steps;
use crate::support::{NONE, Sandbox};

/// The messages of `infeasible-split` for steps on a source with these facts.
fn messages(facts: &str, steps: &str) -> Vec<String> {
    let text = with_steps(&format!("data: {{ source: a.csv, {facts} }}\n{steps}"));
    let output = Sandbox::with(&[("a.yaml", &text)]).check(&["--select", "infeasible-split"]);
    let messages = output.column("findings", "message");
    output.exits(i32::from(!messages.is_empty()));
    messages
}

#[test]
fn check_reports_each_setting_that_cannot_work() {
    for (settings, message) in [
        ("kfold, folds: 101", "asks for 101 folds, but `data` has 100 rows"),
        ("stratified-kfold", "stratifies 5 folds, but `data` has 4 minority rows"),
        ("temporal, test_size: 20, gap: 80d", "no rows to train on: its settings take up 100"),
        ("sliding-window, window: 95, step: 10", "its settings take up 105"),
        ("purged-kfold, purge: 40", "no rows to train on"),
        ("random, test_size: 60, validation: 40", "no rows to train on"),
        ("expanding-window, window: 98", "leaves its test part empty"),
        ("random, test_size: 1, stratify: true", "too little to stratify"),
    ] {
        let steps = format!("cut: {{ split: {settings}, input: data }}");
        let found = messages("rows: 100, minority: 0.04, frequency: 1d", &steps);
        assert!(found.len() == 1 && found[0].contains(message), "{settings}: {found:?}");
    }
}

#[test]
fn an_inner_split_must_work_in_every_outer_fold() {
    let steps = "outer: { split: stratified-kfold, input: data }
                 search: { tune: SVC, cv: 5, input: outer.train }";
    let found = messages("rows: 100, minority: 0.06", steps);
    assert!(
        found[0].contains("`outer.train` has 4 minority rows in a fold of `outer`"),
        "{found:?}"
    );
    assert!(messages("rows: 100, minority: 0.07", steps).is_empty());
}

#[test]
fn only_the_first_split_that_fails_is_reported() {
    let steps = "outer: { split: kfold, input: data }\ninner: { split: kfold, input: outer.train }";
    assert_eq!(messages("rows: 4", steps).len(), 1);
}

#[test]
fn it_is_silent_where_the_split_may_work() {
    let then = |first: &str, rows: &str| {
        format!(
            "first: {{ {first}, input: data }}\nnext: {{ split: stratified-kfold, input: {rows} }}"
        )
    };
    for (facts, steps) in [
        ("minority: 0.001", then("transform: log", "first")),
        ("rows: 100, minority: 0.02", then("resample: SMOTE", "first")),
        ("rows: 100, minority: 0.06", then("split: random", "first.train")),
        ("rows: 10, group: id", then("split: group", "first.test")),
        ("rows: 10, time: day", "cut: { split: temporal, gap: 50d, input: data }".to_owned()),
    ] {
        assert_eq!(messages(facts, &steps), NONE, "{steps}");
    }
}

#[test]
fn in_code_only_settings_that_are_known_count() {
    let infeasible = |splitter: &str| {
        let code = format!(
            "import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.model_selection import *
df = pd.read_csv('a.csv')  # foldlint: rows=100
n = int(input())
print(cross_val_score(Ridge(), df.drop(columns='y'), df['y'], cv={splitter}))"
        );
        crate::support::check("a.py", &code).rules().contains(&"infeasible-split".to_owned())
    };
    assert!(infeasible("TimeSeriesSplit(gap=50)"));
    for splitter in [
        "TimeSeriesSplit(gap=n)",
        "TimeSeriesSplit(gap=50, test_size=n)",
        "TimeSeriesSplit(n, gap=50)",
        "KFold(n)",
        "StratifiedShuffleSplit(test_size=n)",
    ] {
        assert!(!infeasible(splitter), "{splitter}");
    }
}
