//! Which files a directory run analyses on their own.

use super::{FILL, SCORE};
use crate::support::{NONE, Sandbox};

fn wrap_in_function(name: &str) -> String {
    let body = format!("{FILL}{SCORE}").replace('\n', "\n    ");
    format!("def {name}():\n    {body}assert model\n")
}

#[test]
fn a_test_module_is_analysed_only_if_it_is_named() {
    let test = wrap_in_function("test_score");
    let sandbox = Sandbox::with(&[
        ("tests/test_plain.py", &test),
        ("model_test.py", &format!("import unittest\n{test}")),
        ("other.py", ""),
    ]);
    assert_eq!(sandbox.check(&[]).exits(0).rules(), NONE);
    assert_eq!(sandbox.check(&["model_test.py"]).exits(1).rules(), ["fit-before-split"]);
}

#[test]
fn an_evaluation_script_with_the_name_of_a_test_is_an_entry_point() {
    let script = wrap_in_function("test_model") + "test_model()\n";
    let sandbox = Sandbox::with(&[("test_model.py", &script)]);
    assert_eq!(sandbox.check(&[]).exits(1).rules(), ["fit-before-split"]);
}

#[test]
fn a_library_module_with_a_whole_experiment_is_analysed() {
    let module = wrap_in_function("benchmark");
    let sandbox = Sandbox::with(&[("toolkit/__init__.py", ""), ("toolkit/runs.py", &module)]);
    assert_eq!(sandbox.check(&[]).exits(1).rules(), ["fit-before-split"]);
}

#[test]
fn a_training_score_is_no_finding_if_a_consumer_holds_rows_out() {
    let training = "\
import joblib, pandas as pd
from sklearn import linear_model, model_selection
train, test = model_selection.train_test_split(pd.read_csv('all.csv'))
model = linear_model.Ridge().fit(train[['x']], train['y'])
print(model.score(train[['x']], train['y']))
joblib.dump((model, test), 'run.joblib')
";
    let sandbox = Sandbox::with(&[("train.py", training)]);
    assert_eq!(sandbox.check(&[]).rules(), ["no-holdout"]);
    let scoring = "\
import joblib, sklearn
model, test = joblib.load('run.joblib')
print(model.score(test[['x']], test['y']))
";
    assert_eq!(sandbox.write("score.py", scoring).check(&[]).rules(), NONE);
}
