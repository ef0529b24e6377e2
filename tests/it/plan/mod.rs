//! `foldlint plan` and the rule `infeasible-split`.

mod feasibility;
mod fits;
mod output;
mod sizes;
mod sklearn;

use serde_json::Value;

use crate::support::{Output, Sandbox, with_steps};

fn run(steps: &str, args: &[&str]) -> Output {
    Sandbox::with(&[("a.yaml", &with_steps(steps))]).run(&[&["plan", "a.yaml"], args].concat())
}

#[track_caller]
fn plan(steps: &str) -> Value {
    run(steps, &["--format", "json"]).exits(0).json()["plans"][0].take()
}

#[track_caller]
fn range(value: &Value) -> (f64, f64) {
    let end = |key: &str| value[key].as_f64().unwrap_or_else(|| panic!("no range: {value}"));
    (end("min"), end("max"))
}
