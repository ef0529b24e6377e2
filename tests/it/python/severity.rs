//! Findings that are warnings because the code leaves their harm open.

use crate::support::check;

fn list_severities(source: &str, rule: &str) -> Vec<String> {
    let output = check("a.py", source);
    let findings = std::iter::zip(output.rules(), output.column("findings", "severity"));
    findings.filter(|finding| finding.0 == rule).map(|finding| finding.1).collect()
}

#[test]
fn early_stopping_is_a_warning_on_rows_that_are_called_validation() {
    for (name, expected) in [("val", "warning"), ("valid", "warning"), ("test", "error")] {
        let source = format!(
            r#"import pandas as pd, xgboost as xgb
from sklearn.model_selection import train_test_split
df = pd.read_csv("a.csv")
X_train, X_{name}, y_train, y_{name} = train_test_split(df.drop(columns="y"), df["y"])
model = xgb.XGBClassifier(early_stopping_rounds=10)
model.fit(X_train, y_train, eval_set=[(X_{name}, y_{name})])
print(model.score(X_{name}, y_{name}))
"#
        );
        assert_eq!(list_severities(&source, "test-in-selection"), [expected], "{name}");
    }
}

#[test]
fn date_cuts_that_share_one_day_give_a_warning() {
    for (end, expected) in [("2024-01-01", "warning"), ("2024-03-01", "error")] {
        let source = format!(
            r#"import pandas as pd
from sklearn.linear_model import Ridge
df = pd.read_csv("a.csv", index_col="date", parse_dates=True)
train, test = df.loc[:"{end}"], df.loc["2024-01-01":]
model = Ridge().fit(train[["x"]], train["y"])
print(model.score(test[["x"]], test["y"]))
"#
        );
        assert_eq!(list_severities(&source, "train-test-overlap"), [expected], "{end}");
    }
}
