//! `foldlint diff`.

mod configuration;
mod files;
mod findings;
mod git;
mod python;
mod weakening;

use crate::support::{NONE, Output, Sandbox, edit};

const CLEAN: &str = "foldlint: 1
steps:
  data: { source: a.csv, target: y }
  holdout: { split: random, input: data }
  scaled: { transform: StandardScaler, input: holdout.train }
  model: { train: SVC, input: scaled }
  f1: { evaluate: model, input: holdout.test }
";

const LEAKY: &str = "foldlint: 1
steps:
  data: { source: a.csv, target: y }
  scaled: { transform: StandardScaler, input: data }
  holdout: { split: random, input: scaled }
  model: { train: SVC, input: holdout.train }
  f1: { evaluate: model, input: holdout.test }
";

fn diff_as(format: &str, extension: &str, old: &str, new: &str) -> Output {
    let (a, b) = (format!("old.{extension}"), format!("new.{extension}"));
    Sandbox::with(&[(&a, old), (&b, new)]).run(&["diff", "--format", format, &a, &b])
}

fn diff(old: &str, new: &str) -> Output {
    diff_as("json", "yaml", old, new)
}

/// Every change as `list:rule` or `list:kind`.
#[track_caller]
fn changes(output: &Output) -> Vec<String> {
    assert_eq!(output.column("errors", "message"), NONE);
    let lists = [("introduced", "rule"), ("weakened", "kind"), ("fixed", "rule"), ("gone", "rule")];
    let of = |(list, key)| {
        output.column(list, key).into_iter().map(move |name| format!("{list}:{name}"))
    };
    lists.into_iter().flat_map(of).collect()
}
