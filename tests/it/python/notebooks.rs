//! Notebooks as people save them.

use serde_json::{Value, json};

use super::IMPORTS;
use crate::support::{Output, check, notebook};

const READ: &str = "df = pd.read_csv('a')";
const SCALE: &str = "X = StandardScaler().fit_transform(df[['x']])";
const SCORE: &str = "cross_val_score(SVC(), X, df.y)";

fn checked(cells: &[&str]) -> Output {
    check("a.ipynb", &notebook(cells))
}

fn places(output: &Output) -> Vec<(u64, u64)> {
    let json = output.json();
    let place = |found: &Value| (found["cell"].as_u64().unwrap(), found["line"].as_u64().unwrap());
    json["findings"].as_array().unwrap().iter().map(place).collect()
}

#[test]
fn magics_and_shell_lines_hide_no_code() {
    let cases = [
        (format!("%%time\n{SCALE}"), 2),
        (format!("%time {SCALE}"), 1),
        (format!("!pip install x\nfiles = !ls\n%matplotlib inline\ndf.head?\n{SCALE}"), 5),
        (format!("cd data\npip install -U pandas\n{SCALE}"), 3),
        (format!("if True:\n    !echo hi\n    %time {SCALE}"), 3),
        (format!("  {SCALE}\n  Z = X"), 1),
    ];
    for (cell, line) in cases {
        let output =
            checked(&[IMPORTS, READ, "%%bash\nfor f in *; do echo $f; done", &cell, SCORE]);
        assert_eq!(places(&output), [(4, line)], "{cell}");
        assert_eq!(output.json()["warnings"], json!([]), "{cell}");
    }
}

#[test]
fn a_cell_that_does_not_parse_is_skipped_with_a_warning() {
    let output =
        checked(&[IMPORTS, READ, "print 'old'", SCALE, SCORE]).exits(1).says("cell 3 is skipped");
    assert_eq!(places(&output), [(3, 1), (4, 1)]);
}

#[test]
fn a_bom_nbformat_3_and_other_cell_types_change_nothing() {
    let text = |source: &str| json!({"cell_type": "code", "input": source, "outputs": [{"png": "A".repeat(1 << 20)}]});
    let cells = json!([{"cell_type": "heading", "source": ["SVC().fit("]}, text(IMPORTS), text(&format!("{READ}\r\n{SCALE}")), text(SCORE)]);
    let notebook = json!({"worksheets": [{"cells": cells}], "nbformat": 3});
    assert_eq!(places(&check("a.ipynb", &format!("\u{feff}{notebook:#}"))), [(3, 2)]);
}

#[test]
fn a_broken_notebook_fails_only_if_it_does_machine_learning() {
    check("a.ipynb", r#"{"cells": [{"source": ["import sklearn"#)
        .exits(2)
        .says("not a valid notebook");
    check("a.ipynb", r#"{"cells": [{"source": ["import json"#).exits(0);
    let r = json!({"cells": [{"cell_type": "code", "source": "import sklearn\nx <- 1 ? )"}], "metadata": {"kernelspec": {"language": "R"}}});
    assert_eq!(check("a.ipynb", &r.to_string()).exits(0).json()["summary"]["unrelated_files"], 1);
}
