//! Completion, definitions and hover in specs.

use serde_json::Value;

use super::client::{Client, create_position};
use super::start_with_open_file;

const SPEC: &str = "\
foldlint: 1
steps:
  samples: { source: samples.csv, target: relapsed }
  holdout: { split: random, input: samples }
  model: { train: LogisticRegression, input: holdout.train }
  accuracy: { evaluate: model, input: holdout.test }
";

/// Appends `addition` to the spec, and sends a request at its `|`.
fn request_in(client: &mut Client, method: &str, addition: &str) -> Value {
    let text = format!("{SPEC}{addition}");
    let position = create_position(&text, text.find('|').unwrap());
    client.change("spec.yaml", serde_json::json!({ "text": text.replace('|', "") }));
    client.request_at(method, "spec.yaml", position)
}

#[test]
fn completion_offers_what_is_valid_at_the_cursor() {
    let mut client = start_with_open_file("spec.yaml", SPEC);
    for (addition, expected, unexpected) in [
        ("rep|", "report", "steps"),
        ("report: [|", "accuracy", "samples"),
        ("  new:\n    |\n", "transform", "folds"),
        ("  new:\n    split: kfold\n    fo|\n    input: samples\n", "folds", "input"),
        ("  new: { split: kfold, |", "folds", "split"),
        ("  new: { split: group-| }", "group-kfold", "StandardScaler"),
        ("  new:\n    input: |\n", "holdout.train", "holdout.validation"),
        ("  new: { drop: a, input: holdout.|", "holdout.test", "model"),
        ("  new: { evaluate: | }", "model", "samples"),
        ("  new: { transform: [PCA, Stan|", "StandardScaler", "SMOTE"),
        ("  new: { tune: SVC, cv: { | } }", "folds", "input"),
        ("  new:\n    derive:\n      lag:\n        |\n", "shift", "input"),
        ("  new: { split: given, parts: { train: | } }", "samples", "SVC"),
    ] {
        let items = request_in(&mut client, "completion", addition);
        let is_offered =
            |label| items.as_array().into_iter().flatten().any(|it| it["label"] == label);
        assert!(is_offered(expected) && !is_offered(unexpected), "{addition}: {items}");
    }
    assert_eq!(request_in(&mut client, "completion", "# |"), Value::Null);
    client.open("other.yaml", "steps:\n");
    assert_eq!(client.request_at("completion", "other.yaml", create_position("", 0)), Value::Null);
}

#[test]
fn a_reference_leads_to_its_step() {
    let mut client = start_with_open_file("spec.yaml", SPEC);
    let location =
        request_in(&mut client, "definition", "  new: { drop: a, input: holdout.te|st }");
    assert_eq!(location["range"]["start"], create_position(SPEC, SPEC.find("holdout:").unwrap()));
    assert_eq!(request_in(&mut client, "definition", "  new: { drop: mo|del }"), Value::Null);
}

#[test]
fn hover_describes_steps_and_keys() {
    let mut client = start_with_open_file("spec.yaml", SPEC);
    for (addition, expected) in [
        ("  new: { drop: a, input: hold|out.test }", "Holds the test part (random split, line 4)"),
        ("  n|ew: { transform: PCA, input: samples }", "`new` (line 7) was fitted on all rows"),
        ("  new: { dr|op: a, input: samples }", "Removes these columns."),
    ] {
        let hover = request_in(&mut client, "hover", addition).to_string();
        assert!(hover.contains(expected), "{addition}: {hover}");
    }
}
