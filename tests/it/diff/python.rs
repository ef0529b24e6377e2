use super::{changes, diff_as, edit};
use crate::support::{NONE, Output, Sandbox};

const SCRIPT: &str = "import pandas as pd
from sklearn.decomposition import PCA
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

df = pd.read_csv('a.csv')  # foldlint: minority=0.3
X, y = df.drop(columns='y'), df['y']
X = StandardScaler().fit_transform(X)
X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y)
model = SVC().fit(X_train, y_train)
print(model.score(X_test, y_test))
";

fn after(from: &str, to: &str) -> Output {
    diff_as("json", "py", SCRIPT, &edit(SCRIPT, from, to))
}

#[test]
fn moved_lines_and_renamed_variables_change_nothing() {
    for (from, to) in
        [("df = ", "\n\n# Read.\ndf = "), ("X", "features"), ("'", "\""), ("Standard", "MinMax")]
    {
        let output = after(from, to).exits(0);
        assert_eq!(changes(&output), NONE, "{to}");
        assert_eq!(output.json()["summary"]["unchanged"], 1);
    }
}

#[test]
fn of_two_calls_with_one_name_the_new_one_is_reported() {
    let output = after("X = Standard", "X = PCA().fit_transform(X)\nX = Standard").exits(1);
    assert_eq!(output.column("introduced", "line"), ["9"]);
}

#[test]
fn code_is_weakened_as_a_spec_is() {
    for (from, to, expected) in [
        (", stratify=y", "", "weakened:stratify-off"),
        ("# foldlint: minority=0.3", "", "weakened:fact-removed"),
        ("model.score(X_test, y_test)", "model", "weakened:score-removed"),
        (
            "transform(X)",
            "transform(X)  # foldlint: ignore[fit-before-split] tiny",
            "weakened:ignore-added",
        ),
    ] {
        let changes = changes(&after(from, to).exits(1));
        assert!(changes.contains(&expected.to_owned()), "{changes:?}");
    }
}

#[test]
fn a_deleted_script_is_no_weakening() {
    let sandbox = Sandbox::with(&[("old/a.py", SCRIPT), ("new/notes.txt", "")]);
    assert_eq!(changes(&sandbox.run(&["diff", "--format", "json", "old", "new"]).exits(0)), NONE);
}

#[test]
fn a_gap_that_code_computes_is_not_compared() {
    let with = |gap| {
        let imports = "from sklearn.model_selection import TimeSeriesSplit, cross_val_score";
        format!(
            "{SCRIPT}{imports}\nprint(cross_val_score(SVC(), X, y, cv=TimeSeriesSplit(gap={gap})))\n"
        )
    };
    let weakened =
        |old, new| diff_as("json", "py", &with(old), &with(new)).column("weakened", "kind");
    assert_eq!(weakened("9", "5"), ["gap-shortened"]);
    assert_eq!(weakened("int(input())", "5"), NONE);
}
