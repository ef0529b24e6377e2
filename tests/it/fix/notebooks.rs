//! Fixes of notebooks, and fixes in JSON and SARIF.

use serde_json::{Value, json};

use super::python::{fix_file, list_cases, read_case};
use crate::support::Sandbox;

/// A notebook as Jupyter saves it, with text, outputs and escapes around the cells of `sources`.
fn create_notebook(sources: &[&str]) -> String {
    let cells = sources.iter().map(|source| {
        let lines: Vec<_> = source.trim_end().split_inclusive('\n').collect();
        let output = json!({ "output_type": "stream", "text": ["X = scaler.fit_transform(X)\n"] });
        json!({ "cell_type": "code", "execution_count": 7, "outputs": [output], "source": lines })
    });
    let title = json!({ "cell_type": "markdown", "source": ["# Résumé"] });
    let notebook =
        json!({ "cells": Vec::from_iter([title].into_iter().chain(cells)), "nbformat": 4 });
    serde_json::to_string_pretty(&notebook)
        .unwrap()
        .replace('😀', "\\ud83d\\ude00")
        .replace('é', "\\u00e9")
}

#[test]
fn only_the_edited_lines_of_a_notebook_change() {
    let wrap = |code: &str| {
        create_notebook(&[
            "%matplotlib inline\n!ls",
            "not python at all",
            &format!("# é 😀 \"ü\"\t\\\n{code}"),
        ])
    };
    for name in list_cases() {
        let (script, expected) = read_case(&name);
        assert_eq!(fix_file("a.ipynb", &wrap(&script)).0, wrap(&expected), "{name}");
    }
}

#[test]
fn a_source_that_is_one_string_stays_one_string() {
    let wrap =
        |code: &str| json!({ "cells": [{ "cell_type": "code", "source": code }] }).to_string();
    let (script, expected) = read_case("transform_with_other_uses");
    assert_eq!(fix_file("a.ipynb", &wrap(&script)).0, wrap(&expected));
}

#[test]
fn a_statement_moves_between_cells() {
    let (script, _) = read_case("resampler_before_split");
    let lines: Vec<_> = script.lines().filter(|line| !line.is_empty()).collect();
    let (contents, _) = fix_file("a.ipynb", &create_notebook(&lines));
    let notebook: Value = serde_json::from_str(&contents).unwrap();
    let get_source = |prefix| {
        let index = lines.iter().position(|line| line.starts_with(prefix)).unwrap();
        notebook["cells"][index + 1]["source"].as_array().unwrap()
    };
    assert_eq!(get_source("X, y = SMOTE"), &[""]);
    assert_eq!(
        get_source("X_train")[1],
        "X_train, y_train = SMOTE(random_state=0).fit_resample(X_train, y_train)"
    );
}

/// Applies edits, each with the line and column of its start and its end, to `text`.
fn apply_edits<'a>(
    text: &str,
    edits: impl DoubleEndedIterator<Item = ([&'a Value; 4], &'a Value)>,
) -> String {
    let mut characters: Vec<_> = text.chars().collect();
    let get_offset = |line: &Value, column: &Value| {
        let before = text.split_inclusive('\n').take(line.as_u64().unwrap() as usize - 1);
        before.flat_map(str::chars).count() + column.as_u64().unwrap() as usize - 1
    };
    for ([line, column, end_line, end_column], new) in edits.rev() {
        let range = get_offset(line, column)..get_offset(end_line, end_column);
        characters.splice(range, new.as_str().unwrap().chars());
    }
    characters.into_iter().collect()
}

#[test]
fn json_carries_the_edits_of_a_script_or_a_cell() {
    let (script, expected) = read_case("transform_with_other_uses");
    let notebook = create_notebook(&[&script]);
    let sandbox = Sandbox::with(&[("a.py", &script), ("a.ipynb", &notebook)]);
    for (name, cell) in [("a.py", Value::Null), ("a.ipynb", 2.into())] {
        let plain = sandbox.run(&["check", "--format", "json", name]).json();
        assert_eq!(plain["findings"][0].get("fix"), None);
        let output = sandbox.run(&["check", "--format", "json", "--fixes", name]).exits(1).json();
        let fix = &output["findings"][0]["fix"];
        assert_eq!((&fix["applicability"], &fix["edits"][0]["cell"]), (&"unsafe".into(), &cell));
        let edits = fix["edits"].as_array().unwrap().iter();
        let edits = edits.map(|it| {
            (["line", "column", "end_line", "end_column"].map(|key| &it[key]), &it["text"])
        });
        assert_eq!(apply_edits(&script, edits), expected);
    }
}

#[test]
fn sarif_carries_the_edits_of_the_stored_file() {
    let (script, _) = read_case("transform_before_split");
    let spec = std::fs::read_to_string(crate::support::repository("rules/fit-on-test/leaky.yaml"));
    for (name, text) in
        [("a.ipynb", create_notebook(&[&script])), ("a.py", script), ("a.yaml", spec.unwrap())]
    {
        let sandbox = Sandbox::with(&[(name, &text)]);
        let log = sandbox.run(&["check", "--format", "sarif", "--fixes", name]).json();
        let change = &log["runs"][0]["results"][0]["fixes"][0]["artifactChanges"][0];
        assert_eq!(change["artifactLocation"]["uri"], name);
        let edits = change["replacements"].as_array().unwrap().iter().map(|it| {
            let keys = ["startLine", "startColumn", "endLine", "endColumn"];
            (keys.map(|key| &it["deletedRegion"][key]), &it["insertedContent"]["text"])
        });
        assert_eq!(apply_edits(&text, edits), fix_file(name, &text).0);
    }
}
