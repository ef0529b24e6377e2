//! `check --data` and `profile`, on seeded tables.

mod copies;
mod facts;
mod formats;
mod proxies;
mod scripts;
mod structure;

use crate::support::{Dice, Output, Sandbox};

const MODEL_STEPS: &str = "  model: { train: RandomForest, input: parts.train }
  score: { evaluate: model, input: parts.test }
";

/// A CSV text with `create_row(index, dice)` as each of its rows.
fn create_table(
    header: &str,
    row_count: usize,
    mut create_row: impl FnMut(usize, &mut Dice) -> String,
) -> String {
    let mut dice = Dice::new(row_count as u64);
    let rows: String = (0..row_count).map(|index| create_row(index, &mut dice) + "\n").collect();
    format!("{header}\n{rows}")
}

/// Approximately standard normal.
fn draw_normal(dice: &mut Dice) -> f64 {
    (0..12).map(|_| dice.below(10_000) as f64 / 10_000.0).sum::<f64>() - 6.0
}

/// `count` comma-separated values around `mean`. The same `seed` gives the same values.
fn format_features(seed: usize, count: usize, mean: f64) -> String {
    let mut dice = Dice::new(seed as u64 * 7919);
    let values = (0..count).map(|_| format!("{:.4}", mean + draw_normal(&mut dice)));
    values.collect::<Vec<_>>().join(",")
}

fn format_date(day_index: usize) -> String {
    (jiff::civil::date(2020, 1, 1) + jiff::Span::new().days(day_index as i64)).to_string()
}

/// A spec for `table.csv` with the target `y`. `facts` starts with a comma unless it is empty.
fn create_spec(facts: &str, split: &str) -> String {
    format!(
        "foldlint: 1\nsteps:\n  table: {{ source: table.csv, target: y{facts} }}\n  \
         parts: {{ split: {split}, input: table }}\n{MODEL_STEPS}"
    )
}

fn check_table(table: &str, facts: &str, split: &str) -> Output {
    Sandbox::with(&[("table.csv", table), ("a.yaml", &create_spec(facts, split))])
        .check(&["--data", "a.yaml"])
}

/// Checks two tables under `split: given` with `claims`.
fn check_parts([train, test]: [&str; 2], facts: &str, claims: &str) -> Output {
    let spec = format!(
        "foldlint: 1\nsteps:\n  train: {{ source: train.csv, target: y{facts} }}\n  \
         test: {{ source: test.csv, target: y{facts} }}\n  \
         parts: {{ split: given, parts: {{ train: train, test: test }}{claims} }}\n{MODEL_STEPS}"
    );
    Sandbox::with(&[("train.csv", train), ("test.csv", test), ("a.yaml", &spec)])
        .check(&["--data", "a.yaml"])
}

/// Asserts the `severity rule` of every finding.
#[track_caller]
fn assert_findings(output: Output, expected: &[&str]) -> Output {
    let found = output.column("findings", "severity").into_iter().zip(output.rules());
    let found: Vec<_> = found.map(|(severity, rule)| format!("{severity} {rule}")).collect();
    assert_eq!(found, expected, "{}", output.stdout);
    assert!(output.column("errors", "message").is_empty(), "{}", output.stdout);
    output
}
