//! The status of each score, and the rule `incomplete-analysis`.

use serde_json::json;

use crate::support::{Sandbox, check};

const UNVERIFIED: &str = include_str!("../../../rules/incomplete-analysis/leaky.py");
const VERIFIED: &str = include_str!("../../../rules/incomplete-analysis/clean.py");
const RULE: &str = "incomplete-analysis";

#[test]
fn json_gives_each_score_its_status_and_assumptions() {
    let spec = "foldlint: 1
steps:
  data: { source: a.csv, target: y }
  holdout: { split: random, validation: 0.2, input: data }
  model: { train: SVC, input: holdout.train }
  fit: { evaluate: model, input: holdout.train }
  trial: { evaluate: model, input: holdout.validation }
  threshold: { select: trial }
  final: { evaluate: model, input: holdout.test, params: threshold }
  scaled: { transform: StandardScaler, input: data }
  leaky: { cross_validate: SVC, input: scaled }
  filled: { transform: SimpleImputer, input: data } # foldlint: ignore[fit-outside-fold] a demo
  ignored: { cross_validate: SVC, input: filled }
";
    let output = check("p.yaml", spec);
    let expected = ["training", "selection-only", "no-leak-found", "inflated", "suppressed"];
    assert_eq!(output.column("scores", "status"), expected);
    let score = &output.json()["scores"][2];
    let location = ["path", "line", "cell", "name", "entry_point", "gaps"].map(|key| &score[key]);
    assert_eq!(json!(location), json!(["p.yaml", 9, null, "final", "p.yaml", []]));
    assert_eq!(score["assumptions"][0], "rows are independent: no `time` or `group` is stated");
}

#[test]
fn the_warning_follows_the_failure_threshold() {
    let sandbox = Sandbox::with(&[("a.py", UNVERIFIED)]);
    let output = sandbox.check(&["a.py"]).exits(0);
    assert_eq!(output.rules(), [RULE]);
    assert_eq!(output.json()["scores"][0]["gaps"], output.json()["not_followed"]);
    assert_eq!(output.column("not_followed", "kind"), ["untraced-score"]);
    sandbox.check(&["--fail-on", "warning", "a.py"]).exits(1);
}

#[test]
fn suppressing_the_warning_leaves_the_score_unverified() {
    let comment = format!("# foldlint: ignore[{RULE}] the filters are disjoint\ntest =");
    let ignored = UNVERIFIED.replace("test =", &comment);
    let sandbox = Sandbox::with(&[("a.py", UNVERIFIED), ("ignored.py", &ignored)]);
    sandbox.run(&["check", "a.py", "--write-baseline", "baseline.json"]).exits(0);
    sandbox.write("a.py", format!("\n\n{}", UNVERIFIED.replace(" > ", ">")));
    let baseline = ["a.py", "--baseline", "baseline.json"];
    for arguments in [&["ignored.py"][..], &["a.py", "--ignore", RULE], &baseline] {
        let output = sandbox.check(&[arguments, &["--fail-on", "warning"]].concat()).exits(0);
        assert_eq!(output.column("scores", "status"), ["unverified"], "{arguments:?}");
        sandbox.run(&[&["check"], arguments].concat()).says("1 score is unverified");
    }
}

#[test]
fn a_cause_that_two_entry_points_share_is_reported_once() {
    let importer = "from sklearn.svm import SVC\nimport shared\n";
    let sandbox =
        Sandbox::with(&[("shared.py", UNVERIFIED), ("a.py", importer), ("b.py", importer)]);
    let output = sandbox.check(&["a.py", "b.py"]);
    assert_eq!(output.column("findings", "path"), ["shared.py"]);
    assert_eq!(output.column("scores", "entry_point"), ["a.py", "b.py"]);
}

#[test]
fn diff_does_not_call_a_finding_fixed_if_its_score_is_unverified() {
    let make_leaky = |script: &str| {
        let scale =
            "\nfrom sklearn.preprocessing import scale\nhouses[\"age\"] = scale(houses[\"age\"])";
        script.replace("\"houses.csv\")", &format!("\"houses.csv\"){scale}"))
    };
    for (old, new, summary) in [
        (VERIFIED, VERIFIED, "1 fixed, 0 unchanged"),
        (VERIFIED, UNVERIFIED, "0 fixed, 1 gone"),
        (UNVERIFIED, UNVERIFIED, "0 fixed, 1 gone"),
    ] {
        let sandbox = Sandbox::with(&[("old.py", &make_leaky(old)), ("new.py", new)]);
        sandbox.run(&["diff", "old.py", "new.py"]).says(summary);
    }
}
