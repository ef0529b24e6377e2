use super::{diff, edit};
use crate::support::NONE;

const SPEC: &str = "foldlint: 1
steps:
  days:
    source: days.csv
    target: y
    time: day
    frequency: 1d
    horizon: 5
    latency: 1d
    autocorrelation: 3
    after_outcome: [refund, fee]
  visits:
    source: visits.csv
    group: [patient, clinic]
    series: ward
    minority: 0.05
    duplicates: true
    rows: 1000
  known: { drop: [refund, fee], input: days }
  holdout: { split: temporal, gap: 14, input: known }
  scaled: { transform: StandardScaler, input: holdout.train }
  model: { train: Ridge, input: scaled }
  mae: { evaluate: model, input: holdout.test }
  purged: { cross_validate: Lasso, input: known, cv: { split: purged-kfold, purge: 10, embargo: 9 } }
  once: { transform: drop_duplicates, input: visits }
  auc: { cross_validate: SVC, input: once, cv: stratified-group-kfold }
report: [mae, auc]
";

#[track_caller]
fn weakened(from: &str, to: &str) -> Vec<String> {
    let output = diff(SPEC, &edit(SPEC, from, to));
    assert_eq!(output.column("errors", "message"), NONE, "{from} to {to}");
    let (kinds, messages) =
        (output.column("weakened", "kind"), output.column("weakened", "message"));
    assert!(kinds.is_empty() || output.code == 1);
    kinds.iter().zip(messages).map(|(kind, message)| format!("{kind}: {message}")).collect()
}

#[test]
fn each_fact_is_missed() {
    for fact in [
        "time: day",
        "horizon: 5",
        "latency: 1d",
        "autocorrelation: 3",
        "group: [patient, clinic]",
        "series: ward",
        "minority: 0.05",
        "duplicates: true",
        "after_outcome: [refund, fee]",
        "rows: 1000",
        "target: y",
    ] {
        let (found, key) =
            (weakened(&format!("    {fact}\n"), ""), fact.split(':').next().unwrap());
        assert!(
            found.len() == 1 && found[0].starts_with("fact-removed") && found[0].contains(key),
            "{found:?}"
        );
    }
}

#[test]
fn each_weakening_is_named() {
    for (from, to, expected) in [
        ("horizon: 5", "horizon: 4d", "fact-reduced: `days` shortens its `horizon` from 5 to 4d"),
        (
            "[patient, clinic]",
            "patient",
            "fact-reduced: `visits` no longer lists `clinic` in `group`",
        ),
        ("minority: 0.05", "minority: 0.2", "fact-reduced: `visits` raises `minority`"),
        (
            "time: day",
            "time: day\n    known_ahead: price",
            "known-ahead-added: `days` now takes `price`",
        ),
        ("gap: 14", "gap: 1w", "gap-shortened: `holdout` shortens its gap from 14 to 7d"),
        ("purge: 10", "purge: 9", "gap-shortened: `purged`"),
        (", embargo: 9", "", "embargo-shortened: `purged` shortens its embargo from 9 to 0"),
        ("split: temporal", "split: random", "shuffle-on: `holdout`"),
        ("split: purged-kfold", "split: kfold", "order-dropped: `purged`"),
        ("stratified-group-kfold", "group-kfold", "stratify-off: `auc`"),
        ("stratified-group-kfold", "stratified-kfold", "grouping-off: `auc`"),
        (
            "cv: stratified-group-kfold",
            "cv: { split: stratified-kfold, group: clinic }",
            "grouping-off: `auc` no longer keeps the groups of `patient`",
        ),
        (
            "StandardScaler",
            "StandardScaler, learns: nothing",
            "operator-relaxed: `scaled` now declares `learns: nothing`",
        ),
        ("StandardScaler", "PCA, learns: nothing", "operator-relaxed: `scaled`"),
        ("train: Ridge", "train: Ridge, learns: nothing", "operator-relaxed: `model`"),
        ("  purged:", "  # purged:", "score-removed: `purged` was a held-out score"),
        (
            "input: holdout.test",
            "input: scaled",
            "score-removed: `mae` is no longer measured on held-out rows",
        ),
        ("[mae, auc]", "[mae]", "report-reduced: `report` no longer lists `auc`"),
        ("report: [mae, auc]", "", "report-reduced: `report` is removed"),
    ] {
        let found = weakened(from, to);
        assert!(found.first().is_some_and(|first| first.starts_with(expected)), "{to}: {found:?}");
    }
}

#[test]
fn equal_or_stricter_validation_is_no_weakening() {
    for (from, to) in [
        ("gap: 14", "gap: 2w"),
        ("gap: 14", "gap: 10, embargo: 4"),
        ("horizon: 5", "horizon: 6"),
        ("minority: 0.05", "minority: 0.01"),
        ("[patient, clinic]", "[clinic, patient]"),
        ("split: temporal", "split: expanding-window"),
        ("split: purged-kfold", "split: expanding-window"),
        ("StandardScaler", "log"),
        ("mae", "error"),
        ("days", "sales"),
    ] {
        assert_eq!(weakened(from, to), NONE, "{to}");
    }
}

#[test]
fn a_rename_does_not_hide_a_weakening() {
    let new = edit(&edit(SPEC, "holdout", "cut"), "gap: 14", "gap: 13");
    let new = edit(&edit(&new, "visits", "stays"), "    duplicates: true\n", "");
    assert_eq!(diff(SPEC, &new).exits(1).column("weakened", "step"), ["stays", "cut"]);
}

#[test]
fn per_column_facts_and_contamination_are_compared() {
    let spec = "foldlint: 1
steps:
  data: { source: a.csv, target: y, horizon: [1d, 7d], latency: { rain: 2d, y: 1d }, may_contain: benchmark,
          group: patient, nested_in: { patient: site } }
  benchmark: { source: b.csv }
  holdout: { split: group, group: patient, input: data }
  latest: { split: temporal, input: benchmark }
";
    for (from, to, expected) in [
        ("[1d, 7d]", "1d", &["fact-reduced"][..]),
        ("[1d, 7d]", "7d", &[]),
        ("rain: 2d", "rain: 1d", &["fact-reduced"]),
        ("{ rain: 2d, y: 1d }", "1d", &["fact-removed"]),
        (" may_contain: benchmark,", "", &["fact-removed"]),
        ("patient: site", "patient: site, site: ward", &["nesting-added"]),
        ("group: patient, input", "group: site, input", &[]),
        ("split: temporal", "split: leave-last-out", &["order-dropped"]),
    ] {
        assert_eq!(diff(spec, &edit(spec, from, to)).column("weakened", "kind"), expected, "{to}");
    }
}
