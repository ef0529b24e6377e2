//! Builds the text of users' files.

use serde_json::json;

/// A spec with these steps, which start on line 3.
pub fn with_steps(steps: &str) -> String {
    let lines = steps.lines().map(str::trim).filter(|line| !line.is_empty());
    lines.fold("foldlint: 1\nsteps:\n".into(), |text: String, line| text + "  " + line + "\n")
}

/// A notebook with these code cells, as Jupyter saves it.
pub fn notebook(cells: &[&str]) -> String {
    let cell = |source: &&str| {
        let lines: Vec<_> = source.split_inclusive('\n').collect();
        json!({ "cell_type": "code", "metadata": {}, "outputs": [], "source": lines })
    };
    let cells: Vec<_> = cells.iter().map(cell).collect();
    format!("{:#}", json!({ "nbformat": 4, "metadata": {}, "cells": cells }))
}

/// `text` with one replacement, which must apply.
#[track_caller]
pub fn edit(text: &str, from: &str, to: &str) -> String {
    assert!(text.contains(from), "no {from:?} in {text}");
    text.replace(from, to)
}
