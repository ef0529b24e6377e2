//! `foldlint extract`.

mod round_trip;

use crate::support::Sandbox;

pub const CHURN: &str = "\
import pandas as pd
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

customers = pd.read_csv('data/customers.csv')
customers['spend_per_visit'] = customers['spend'] / customers['visits']
X, y = customers.drop(columns=['id', 'churned']), customers['churned']
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, stratify=y)
search = GridSearchCV(make_pipeline(StandardScaler(), SVC()), {'svc__C': [1, 10]}, cv=5)
search.fit(X_train, y_train)
accuracy = search.score(X_test, y_test)
";

fn extracted(script: &str) -> String {
    let output = Sandbox::with(&[("train.py", script)]).run(&["extract", "train.py"]).exits(0);
    assert_eq!(output.stderr, "");
    output.stdout
}

#[test]
fn a_search_is_a_few_lines_with_the_names_of_the_code() {
    insta::assert_snapshot!(extracted(CHURN));
}

#[test]
fn shifted_columns_are_formulas_and_two_slices_are_a_split() {
    insta::assert_snapshot!(extracted(
        "\
import pandas as pd
from sklearn.linear_model import Ridge

prices = pd.read_csv('prices.csv')
prices['trend'] = prices['close'].shift(1).rolling(20).mean()
prices['next_week'] = prices['close'].shift(-5)
cut = int(len(prices) * 0.8)
past, recent = prices[:cut], prices[cut:]
model = Ridge().fit(past[['trend', 'volume']], past['next_week'])
r2 = model.score(recent[['trend', 'volume']], recent['next_week'])
"
    ));
}

#[test]
fn a_statistic_spoils_only_the_models_that_read_its_column() {
    let spec = extracted(
        "\
import pandas as pd
from sklearn.model_selection import cross_val_score
from sklearn.svm import SVC

known, new = pd.read_csv('known.csv'), pd.read_csv('new.csv')
known['age'] = known['age'].fillna(known['age'].median())
quick = cross_val_score(SVC(), known[['fare']], known['survived'])
SVC().fit(known[['fare', 'age']], known['survived']).predict(new[['fare', 'age']])
",
    );
    assert!(spec.contains("quick: { cross_validate: SVC, input: known,"), "{spec}");
}

#[test]
fn a_spec_that_cannot_be_exact_says_so() {
    // A spec's folds have a test part, which is judged; this code never takes one.
    let script = "\
import pandas as pd
from sklearn.model_selection import KFold
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

known, new = pd.read_csv('known.csv'), pd.read_csv('new.csv')
scaler = StandardScaler()
X, y = scaler.fit_transform(known[['fare']]), known['survived']
for rows, _ in KFold().split(X):
    SVC().fit(X[rows], y[rows]).predict(scaler.transform(new[['fare']]))
";
    let output = Sandbox::with(&[("bag.py", script)]).run(&["extract", "bag.py"]).exits(0);
    assert!(output.stderr.contains("not exact: the spec breaks `fit-outside-fold`"), "{output:?}");
}

#[test]
fn what_could_not_be_followed_is_listed() {
    let script = format!("{CHURN}import vendor\nvendor.evaluate(SVC(), X, y)\n");
    let spec = extracted(&script);
    assert!(spec.contains("could not be followed") && spec.contains("train.py, line 15"), "{spec}");
}

#[test]
fn odd_names_stay_names() {
    let script = CHURN.replace("churned", "left: yes # or\\nno").replace("'id'", "'a, [b]'");
    let sandbox = Sandbox::with(&[("my train.py", &script)]);
    assert_eq!(sandbox.run(&["extract", "my train.py", "-o", "spec.yaml"]).exits(0).stderr, "");
    assert!(sandbox.read("spec.yaml").contains(r#"target: "left: yes # or\nno""#));
    assert!(sandbox.check(&["spec.yaml"]).exits(0).rules().is_empty());
}

#[test]
fn the_code_is_named_from_where_the_spec_lies() {
    let sandbox = Sandbox::with(&[("src/train.py", CHURN), ("specs/.keep", "")]);
    sandbox.run(&["extract", "src/train.py", "-o", "specs/churn.yaml"]).exits(0);
    assert!(sandbox.read("specs/churn.yaml").contains("../src/train.py"));
    sandbox.check(&["specs"]).exits(0);
}

#[test]
fn a_file_is_replaced_only_on_request() {
    let sandbox = Sandbox::with(&[("train.py", CHURN), ("spec.yaml", "foldlint: 1")]);
    sandbox.run(&["extract", "train.py", "-o", "spec.yaml"]).exits(2).says("--force");
    sandbox.run(&["extract", "train.py", "-o", "train.py", "--force"]).exits(2);
    assert_eq!(
        (sandbox.read("spec.yaml"), sandbox.read("train.py")),
        ("foldlint: 1".into(), CHURN.into())
    );
    sandbox.run(&["extract", "train.py", "-o", "spec.yaml", "--force"]).exits(0);
    assert!(sandbox.read("spec.yaml").contains("steps:"));
}

#[test]
fn input_without_a_pipeline_is_refused() {
    let files = [("plain.py", "print(1)"), ("broken.py", "import sklearn\ndef ("), ("a.yaml", "")];
    let sandbox = Sandbox::with(&files);
    sandbox.run(&["extract", "plain.py"]).exits(2).says("no split and no model");
    sandbox.run(&["extract", "broken.py"]).exits(2).says("broken.py:2");
    sandbox.run(&["extract", "a.yaml"]).exits(2).says("not a script");
    sandbox.run(&["extract", "gone.py"]).exits(2).says("cannot be read");
}
