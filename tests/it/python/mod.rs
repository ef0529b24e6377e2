//! Reading Python scripts and notebooks.

mod facts;
mod fuzz;
mod idioms;
mod language;
mod limits;
mod notebooks;
mod severity;

use crate::support::check;

const IMPORTS: &str = "import numpy as np, pandas as pd; from sklearn.model_selection import *; \
    from sklearn.preprocessing import StandardScaler; from sklearn.svm import SVC\n";

/// The errors and warnings in `code`, as `rule@line`. The imports take no line of their own.
fn findings(code: &str) -> Vec<String> {
    let output = check("script.py", &format!("{IMPORTS}{code}\n"));
    assert_eq!(output.column("errors", "message"), Vec::<String>::new());
    let json = output.json();
    let found =
        json["findings"].as_array().unwrap().iter().filter(|found| found["severity"] != "note");
    found
        .map(|found| {
            format!("{}@{}", found["rule"].as_str().unwrap(), found["line"].as_u64().unwrap() - 1)
        })
        .collect()
}
