//! The commands, run as users run them.

mod baseline;
mod check;
mod commands;
mod config;
mod discovery;
mod formats;
mod ignores;
mod overlay;
mod policy;
mod progress;
mod python;
mod renames;
mod render;
mod statuses;

use crate::support::NONE;

const CLEAN: &str = "\
foldlint: 1
steps:
  data: { source: data.csv, target: y }
  holdout: { split: random, input: data }
  model: { train: SVC, input: holdout.train }
  score: { evaluate: model, input: holdout.test }
";

/// One error of high impact, at line 6.
const LEAKY: &str = "\
foldlint: 1
steps:
  data:
    source: data.csv
    target: y
  balanced:
    resample: SMOTE
    input: data
  holdout:
    split: random
    input: balanced
  model: { train: SVC, input: holdout.train }
  score: { evaluate: model, input: holdout.test }
";
const LEAK: &str = "resample-before-split";

const BROKEN: &str = "foldlint: 1\nsteps:\n  data: [\n";

/// [`LEAKY`] with a transform in the resampler's place; a scaler gives an error of low impact.
fn fitting(operator: &str) -> String {
    LEAKY.replace("resample: SMOTE", &format!("transform: {operator}"))
}

/// One warning, `unstratified-split`.
fn warned() -> String {
    CLEAN.replace("target: y", "target: y, minority: 0.02")
}
