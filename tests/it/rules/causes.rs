//! One finding per root cause, its trace, the names of its scores, and help that clears the run.

use serde_json::{Value, json};

use crate::support::{Sandbox, check};

const START: &str = "import pandas as pd
from sklearn.calibration import CalibratedClassifierCV
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import r2_score
from sklearn.model_selection import GridSearchCV, cross_val_score, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
df = pd.read_csv('a.csv')
";
const SPLIT: &str = "X, y = df.drop(columns='y'), df['y']
X_train, X_test, y_train, y_test = train_test_split(X, y)
";

const MIXED: &str = "train, test = train_test_split(df)
train = pd.concat([train, test])
scaler = StandardScaler().fit(train[['a']])
first = Ridge().fit(scaler.transform(train[['a']]), train['y'])
print(first.score(scaler.transform(test[['a']]), test['y']))
second = LogisticRegression().fit(train[['b']], train['y'])
print(second.score(test[['b']], test['y']))
";

/// The errors and warnings of `START` followed by `code`.
fn list_findings(code: &str) -> Vec<Value> {
    let report = check("train.py", &format!("{START}{code}")).json();
    let findings = report["findings"].as_array().unwrap().iter();
    findings.filter(|finding| finding["severity"] != "note").cloned().collect()
}

fn get_only_finding(code: &str) -> Value {
    let [finding] = list_findings(code).try_into().expect("there is not exactly one finding");
    finding
}

/// The values of `key` in the elements of `array`.
fn get_values(array: &Value, key: &str) -> Value {
    array.as_array().unwrap().iter().map(|element| element[key].clone()).collect()
}

fn assert_help_contains(finding: &Value, phrases: &[&str]) {
    let help = finding["help"].as_str().unwrap();
    assert!(phrases.iter().all(|phrase| help.contains(phrase)), "{help}");
}

#[test]
fn a_mixing_statement_gives_one_finding_with_all_its_scores() {
    let finding = get_only_finding(MIXED);
    assert_eq!(finding["rule"], "train-test-overlap");
    let mix = finding["trace"].as_array().unwrap().iter().find(|it| it["role"] == "mix").unwrap();
    assert_eq!(
        [&mix["line"], &mix["column"], &mix["end_line"], &mix["end_column"]],
        [11, 9, 11, 18]
    );
    assert_eq!(
        get_values(&finding["scores"], "models"),
        json!([["Ridge"], ["LogisticRegression"]])
    );
    assert_eq!(get_values(&finding["consequences"], "line"), json!([15, 12]));
}

#[test]
fn baselines_and_ignores_match_each_consequence() {
    let sandbox = Sandbox::with(&[("train.py", &format!("{START}{MIXED}"))]);
    sandbox.run(&["check", "--write-baseline", "baseline.json"]).exits(0);
    let summary = sandbox.check(&["--baseline", "baseline.json"]).exits(0).json()["summary"].take();
    assert_eq!(summary["outdated_baseline"], 0);

    let comment = "# foldlint: ignore[train-test-overlap] intended\nsecond =";
    let finding = get_only_finding(&MIXED.replace("second =", comment));
    assert_eq!(get_values(&finding["consequences"], "rule"), json!(["fit-before-split"]));
}

#[test]
fn a_concatenation_before_the_split_is_not_a_mixing_statement() {
    let code = format!(
        "df = pd.concat([df, pd.read_csv('b.csv')])\n{SPLIT}print(Ridge().fit(X, y).score(X_test, y_test))"
    );
    assert!(!get_only_finding(&code)["trace"].to_string().contains("\"mix\""));
}

#[test]
fn two_evaluations_through_one_helper_are_two_scores() {
    let code = format!(
        "{START}{SPLIT}def evaluate(model):
    print(r2_score(y_test, model.predict(X_test)))
evaluate(Ridge().fit(X_train, y_train))
evaluate(LogisticRegression().fit(X, y))"
    );
    let report = check("train.py", &code).exits(1).json();
    let scores = &report["scores"];
    assert_eq!(get_values(scores, "status"), json!(["no-leak-found", "inflated"]));
    assert_eq!(get_values(scores, "metric"), json!(["r2_score", "r2_score"]));
    assert_eq!(
        [&scores[0]["call_sites"][0]["line"], &scores[1]["call_sites"][0]["line"]],
        [14, 15]
    );
}

#[test]
fn a_finding_in_a_shared_helper_lists_the_call_site_and_the_scores_of_every_script() {
    let helper = "from sklearn.preprocessing import StandardScaler
def scale(rows):
    return StandardScaler().fit_transform(rows)";
    let script = format!(
        "{START}from helper import scale
a, b, ya, yb = train_test_split(scale(df[['x']]), df['y'])
print(Ridge().fit(a, ya).score(b, yb))"
    );
    let sandbox = Sandbox::with(&[("helper.py", helper), ("one.py", &script), ("two.py", &script)]);
    let findings = sandbox.check(&[]).exits(1).json()["findings"].take();
    assert_eq!(get_values(&findings, "path"), json!(["helper.py"]));
    assert_eq!(get_values(&findings[0]["scores"], "entry_point"), json!(["one.py", "two.py"]));
    let call = &findings[0]["trace"][1];
    assert_eq!(json!([call["role"], call["path"], call["line"]]), json!(["call", "one.py", 11]));
}

#[test]
fn help_covers_the_folds_inside_a_holdout_split() {
    let scores = "print(cross_val_score(model, X_train, y_train))
print(model.fit(X_train, y_train).score(X_test, y_test))";
    let leak = "df['a'] = df['a'].fillna(df['a'].median())";
    let finding = get_only_finding(&format!("{leak}\n{SPLIT}model = Ridge()\n{scores}"));
    assert_help_contains(
        &finding,
        &["SimpleImputer(strategy=\"median\")", "`cross_val_score` (line 14)"],
    );
    let pipeline = "make_pipeline(SimpleImputer(strategy='median'), Ridge())";
    assert!(list_findings(&format!("{SPLIT}model = {pipeline}\n{scores}")).is_empty());
}

#[test]
fn help_for_a_search_clears_the_run() {
    let search =
        "search = GridSearchCV(Ridge(), {'alpha': [1, 2]})\nsearch.fit(df[['a']], df['y'])\n";
    let finding = get_only_finding(&format!("{search}print(search.best_score_)"));
    assert_help_contains(&finding, &["pass `search` itself to `cross_val_score`"]);
    let fixed = format!("{search}print(cross_val_score(search, df[['a']], df['y']))");
    assert!(list_findings(&fixed).is_empty());
}

#[test]
fn a_calibrator_gets_its_own_help() {
    let finding = get_only_finding(&format!(
        "{SPLIT}model = LogisticRegression().fit(X_train, y_train)
calibrated = CalibratedClassifierCV(model, cv='prefit').fit(X_test, y_test)
print(calibrated.score(X_test, y_test))"
    ));
    assert_help_contains(&finding, &["split a calibration set off", "`X_test` only for the score"]);
}

#[test]
fn dropping_rows_by_a_statistic_of_the_label_has_high_impact() {
    for (filter, impact) in [
        ("df['y'] < df['y'].quantile(0.99)", "high"),
        ("~(df > df.quantile(0.99)).any(axis=1)", "high"),
        ("df['a'] < df['a'].quantile(0.99)", "low"),
    ] {
        let score = "print(Ridge().fit(X_train, y_train).score(X_test, y_test))";
        let finding = get_only_finding(&format!("df = df[{filter}]\n{SPLIT}{score}"));
        assert_eq!(finding["impact"], impact, "{filter}");
        assert_help_contains(&finding, &["keep `X_test` complete"]);
    }
}

#[test]
fn every_format_states_the_impact() {
    let sandbox = Sandbox::with(&[("train.py", &format!("{START}{MIXED}"))]);
    for format in ["terminal", "concise", "sarif", "github", "gitlab", "junit"] {
        sandbox.run(&["check", "--format", format]).exits(1).says("[high impact]");
    }
}
