//! `foldlint server`, through the protocol.

mod client;
mod edits;
mod notebooks;
mod specs;

use serde_json::{Value, json};

use crate::support::edit;
use client::{Client, apply_edits, find_position};

const LEAKY_SCRIPT: &str = "\
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler

samples = pd.read_csv('samples.csv')
X, y = samples.drop(columns='relapsed'), samples['relapsed']
scaler = StandardScaler()
X = scaler.fit_transform(X)
X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
model = LogisticRegression().fit(X_train, y_train)
print(model.score(X_test, y_test))
";

const HELPER: &str = "\
from sklearn.preprocessing import StandardScaler

def prepare(X):
    return StandardScaler().fit_transform(X)
";

const LEAK: [&str; 1] = ["fit-before-split"];

fn create_importing_script() -> String {
    edit(LEAKY_SCRIPT, "scaler.fit_transform(X)", "prepare(X)")
        .replace("scaler = StandardScaler()", "from helper import prepare")
}

fn start_with_open_file(path: &str, text: &str) -> Client {
    let mut client = Client::start(&[]);
    client.open(path, text);
    client.wait_for_diagnostics();
    client
}

#[test]
fn an_unsaved_file_has_diagnostics_with_a_trace_until_it_is_closed() {
    let text = edit(LEAKY_SCRIPT, "X = scaler", "_ = '😀'; X = scaler");
    let text = format!("# coding: latin-1\n{text}");
    let mut client = start_with_open_file("train.py", &text);
    assert_eq!(client.list_codes("train.py"), LEAK);
    let diagnostic = &client.diagnostics["train.py"][0];
    assert_eq!(diagnostic["range"]["start"], find_position(&text, "scaler.fit_transform"));
    let trace = diagnostic["relatedInformation"].as_array().unwrap();
    let lines: Vec<_> = trace.iter().map(|it| &it["location"]["range"]["start"]["line"]).collect();
    assert_eq!([lines[0], lines[1], lines[lines.len() - 1]], [9, 10, 12]);

    client.close("train.py");
    client.synchronize();
    assert!(client.list_codes("train.py").is_empty());
}

#[test]
fn an_incremental_check_updates_dependencies_and_dependents() {
    let script = create_importing_script();
    let mut client = Client::start(&[("train.py", &script), ("helper.py", HELPER)]);
    assert_eq!(client.list_codes("helper.py"), LEAK);

    client.open("train.py", &edit(&script, "prepare(X)", "X"));
    client.wait_for_diagnostics();
    assert!(client.list_codes("helper.py").is_empty());
    client.close("train.py");
    client.open("helper.py", &format!("\n\n{HELPER}"));
    client.wait_for_diagnostics();
    assert_eq!(client.diagnostics["helper.py"][0]["range"]["start"]["line"], 5);

    let text = "def prepare(X):\n    return X\n";
    client.change("helper.py", json!({ "text": text }));
    client.wait_for_diagnostics();
    assert!(client.list_codes("helper.py").is_empty());
}

#[test]
fn a_changed_configuration_is_reloaded() {
    let mut client = Client::start(&[("train.py", LEAKY_SCRIPT)]);
    for (configuration, script_codes, configuration_codes) in [
        ("ignore = ['fit-before-split']", &[][..], &[][..]),
        ("[levels", &[], &["error"]),
        ("", &LEAK, &[]),
    ] {
        client.sandbox.write("foldlint.toml", configuration);
        client.report_file_change("foldlint.toml");
        client.synchronize();
        assert_eq!(client.list_codes("train.py"), script_codes);
        assert_eq!(client.list_codes("foldlint.toml"), configuration_codes);
    }
}

#[test]
fn a_baselined_finding_stays_hidden_after_an_edit() {
    let script = create_importing_script();
    let files = [("a.py", &*script), ("b.py", &script), ("helper.py", HELPER)];
    let mut client = Client::start(&files);
    client.sandbox.write("foldlint.toml", "baseline = 'baseline.json'");
    client.sandbox.run(&["check", "--write-baseline", "baseline.json"]).exits(0);
    client.report_file_change("baseline.json");
    client.synchronize();
    assert!(client.list_codes("helper.py").is_empty());
    client.open("a.py", &format!("\n{script}"));
    client.wait_for_diagnostics();
    assert!(client.list_codes("helper.py").is_empty());
}

#[test]
fn quick_fixes_repair_or_ignore_a_finding() {
    let mut client = start_with_open_file("train.py", LEAKY_SCRIPT);
    let position = find_position(LEAKY_SCRIPT, "fit_transform");
    let actions = client.request_at("codeAction", "train.py", position);
    let uri = client.create_uri("train.py");
    let apply = |index: usize| apply_edits(LEAKY_SCRIPT, &actions[index]["edit"]["changes"][&uri]);
    assert!(actions[0]["title"].as_str().unwrap().contains("changes results"));
    assert!(apply(0).contains("scaler.transform(X_test)"), "{}", apply(0));
    for (text, expected) in [
        (apply(0), &[][..]),
        (apply(1), &["invalid-ignore", "fit-before-split"]),
        (edit(&apply(1), "split] ", "split] only a demonstration"), &[]),
    ] {
        client.change("train.py", json!({ "text": text }));
        client.wait_for_diagnostics();
        assert_eq!(client.list_codes("train.py"), expected, "{text}");
    }
}

#[test]
fn a_refused_fix_gives_its_reason() {
    let mut client = Client::start(&[("train.py", &create_importing_script())]);
    client.open("helper.py", HELPER);
    client.synchronize();
    let actions = client.request_at("codeAction", "helper.py", find_position(HELPER, "return"));
    assert!(actions[0]["disabled"]["reason"].is_string(), "{actions}");
    let edits = &actions[1]["edit"]["changes"][client.create_uri("helper.py")];
    assert!(apply_edits(HELPER, edits).contains("\n    # foldlint: ignore[fit-before-split] \n"));
}

#[test]
fn hover_gives_the_rows_and_fits_of_the_variable_at_the_cursor() {
    let mut client = start_with_open_file("train.py", LEAKY_SCRIPT);
    let mut hover = |needle| {
        let hover = client.request_at("hover", "train.py", find_position(LEAKY_SCRIPT, needle));
        hover["contents"]["value"].as_str().unwrap_or_default().to_owned()
    };
    let fit = "`scaler.fit_transform` (line 9) was fitted on all rows of `samples.csv`.";
    let rows = "part (random split, line 10) of `samples.csv`.";
    assert_eq!(hover("X_test, y_test))"), format!("Holds the test {rows}\n{fit}"));
    assert_eq!(hover("scaler ="), fit);
    assert_eq!(hover("X = scaler"), format!("Holds all rows of `samples.csv`.\n{fit}"));
    assert_eq!(
        hover("X)\nX_"),
        "Holds all rows of `samples.csv`.\nNo fitted step was traced to it."
    );
    assert!(hover("model.score").contains(&format!("was trained on the training {rows}")));
    assert_eq!(hover("print"), "");
}

#[test]
fn invalid_messages_and_unfinished_code_do_not_stop_the_server() {
    let mut client = start_with_open_file("train.py", &format!("{LEAKY_SCRIPT}model.fit("));
    assert_eq!(client.list_codes("train.py"), ["error"]);
    client.notify("textDocument/didChange", json!({ "textDocument": 1 }));
    client.change("unopened.py", json!({ "text": "" }));
    let id = client.send_request("textDocument/hover", json!([]));
    assert_eq!(client.wait_for_response(&id).unwrap_err().code, -32602);
    let position = json!({ "line": 999, "character": 999 });
    assert_eq!(client.request_at("hover", "train.py", position), Value::Null);

    client.change("train.py", json!({ "text": LEAKY_SCRIPT }));
    client.wait_for_diagnostics();
    assert_eq!(client.list_codes("train.py"), LEAK);
    client.request("shutdown", Value::Null);
    assert_eq!(client.exit(), Some(0));
    assert_eq!(Client::start(&[]).exit(), Some(1));
}
