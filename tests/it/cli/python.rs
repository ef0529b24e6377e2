//! Ignores, baselines and configuration on scripts and notebooks.

use super::NONE;
use crate::support::{Sandbox, check, notebook};

const IMPORTS: &str = "\
import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
";
const READ: &str = "\
df = pd.read_csv('../data/visits.csv')
X, y = df.drop(columns='y'), df['y']
";
const SCALE: &str = "X = StandardScaler().fit_transform(X)\n";
const SCORE: &str = "\
X_train, X_test, y_train, y_test = train_test_split(X, y)
print(SVC().fit(X_train, y_train).score(X_test, y_test))
";
const RULE: &str = "fit-before-split";
const IGNORE: &str = "# foldlint: ignore[fit-before-split] the ranges are fixed";

fn script(scale: &str) -> String {
    [IMPORTS, READ, scale, SCORE].concat()
}

#[test]
fn an_ignore_covers_its_statement_and_only_as_a_comment() {
    let spread = format!("X = StandardScaler().fit_transform(\n    X,  {IGNORE}\n)\n");
    assert_eq!(check("a.py", &script(&spread)).exits(0).rules(), NONE);
    assert_eq!(check("a.py", &script(&format!("{IGNORE}\n{SCALE}"))).exits(0).rules(), NONE);
    assert_eq!(check("a.py", &script(&format!("'{IGNORE}'\n{SCALE}"))).exits(1).rules(), [RULE]);
}

#[test]
fn a_fact_comment_is_not_an_ignore() {
    let output = check("a.py", &format!("# foldlint: group=patient\n{}", script("")));
    assert_eq!(output.rules(), ["group-overlap"]);
}

#[test]
fn an_ignore_does_not_reach_into_the_next_cell() {
    let within = notebook(&[IMPORTS, READ, &format!("{IGNORE}\n{SCALE}"), SCORE]);
    assert_eq!(check("a.ipynb", &within).exits(0).rules(), NONE);
    let before = notebook(&[IMPORTS, &format!("{READ}{IGNORE}"), SCALE, SCORE]);
    let output = check("a.ipynb", &before).exits(1);
    assert_eq!(output.rules(), ["unused-ignore", RULE]);
    assert_eq!(output.column("findings", "cell"), ["2", "3"]);
}

#[test]
fn annotations_point_at_the_notebooks_raw_line() {
    let text = notebook(&[IMPORTS, READ, SCALE, SCORE]);
    let line = text.lines().position(|line| line.contains("fit_transform")).unwrap() + 1;
    let output = Sandbox::with(&[("a.ipynb", &text)]).run(&["check", "--format", "github"]);
    output.exits(1).says(&format!("file=a.ipynb,line={line}::a.ipynb:cell 3:1:"));
}

#[test]
fn facts_about_a_data_path_reach_the_code_that_reads_it() {
    let sandbox = Sandbox::with(&[("a.py", &script(""))]);
    sandbox.write("foldlint.toml", "[data.'other.csv']\ngroup = 'patient'");
    assert_eq!(sandbox.check(&[]).rules(), NONE);
    sandbox.write("foldlint.toml", "[data.'data/vis*.csv']\ngroup = ['patient']\ntime = false");
    assert_eq!(sandbox.check(&[]).rules(), ["group-overlap"]);
}

#[test]
fn a_baseline_follows_a_statement_but_excuses_no_copy_of_it() {
    let sandbox = Sandbox::with(&[("a.py", &script(SCALE))]);
    sandbox.run(&["check", "--write-baseline", "base.json"]).exits(0).says("1 finding");
    let new =
        |code: String| sandbox.write("a.py", code).check(&["--baseline", "base.json"]).rules();
    assert_eq!(new(script("\n\nX=StandardScaler().fit_transform(\n    X,  # all\n)\n")), NONE);
    assert_eq!(new(script(&SCALE.repeat(2))), [RULE]);
    assert_eq!(new(script("X = StandardScaler().fit_transform(X + 1)\n")), [RULE]);
    assert_eq!(
        new(script(&format!("def scale(X):\n    {SCALE}    return X\nX = scale(X)\n"))),
        [RULE]
    );
}

#[test]
fn standard_input_can_be_python() {
    let args = ["check", "--format", "json", "--stdin-filename", "a.py"];
    assert_eq!(Sandbox::new().run_with_stdin(&args, &script(SCALE)).exits(1).rules(), [RULE]);
}

#[test]
fn a_leak_in_a_shared_module_is_reported_and_ignored_there_once() {
    let module = |comment: &str| {
        format!(
            "{IMPORTS}{READ}def load():\n    {comment}\n    return StandardScaler().fit_transform(X), y\n"
        )
    };
    let user = format!("{IMPORTS}from prep import load\nX, y = load()\n{SCORE}");
    let sandbox = Sandbox::with(&[("prep.py", &module("")), ("a.py", &user), ("b.py", &user)]);
    for paths in [&["."][..], &["a.py", "./b.py"]] {
        assert_eq!(sandbox.check(paths).exits(1).column("findings", "path"), ["prep.py"]);
    }
    sandbox.run(&["check", "--write-baseline", "base.json"]).exits(0).says("1 finding");
    sandbox.check(&["b.py", "--baseline", "base.json"]).exits(0);
    let output = sandbox.write("prep.py", module(IGNORE)).check(&[]).exits(0);
    assert_eq!(output.rules(), NONE);
    assert_eq!(output.json()["summary"]["ignored"], 1);
    assert_eq!(sandbox.check(&["prep.py"]).rules(), NONE);
}
