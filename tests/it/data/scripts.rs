//! `--data` on Python, where the code decides which rows and columns matter.

use super::*;

fn check_script(table: &str, preparation: &str, flags: &[&str]) -> Output {
    let script = format!(
        "import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import train_test_split
df = pd.read_csv('data/table.csv')
{preparation}
X_train, X_test, y_train, y_test = train_test_split(df.drop(columns='y'), df['y'])
print(RandomForestClassifier().fit(X_train, y_train).score(X_test, y_test))
"
    );
    Sandbox::with(&[("data/table.csv", table), ("src/train.py", &script)])
        .check(&[flags, &["src/train.py"]].concat())
}

#[test]
fn a_proxy_counts_only_if_the_model_reads_it() {
    let table = create_table("a,b,paid,y", 100, |index, _| {
        format!("{},{1},{1}", format_features(index, 2, 0.0), index % 2)
    });
    for (preparation, expected) in [
        ("", &["error target-proxy"][..]),
        ("df['paid'] = df['paid'].fillna(0)", &["error target-proxy"]),
        (
            "df['ratio'] = df['paid'] * df['a']\ndf = df.drop(columns='paid')",
            &["warning target-proxy"],
        ),
        ("df = df.drop(columns='paid')", &[]),
        ("df = df[['a', 'b', 'y']]", &[]),
    ] {
        assert_findings(check_script(&table, preparation, &["--data"]), expected);
    }
    assert_findings(check_script(&table, "", &[]), &[]);
}

#[test]
fn copies_count_only_if_the_script_keeps_them() {
    let table = create_table("a,b,c,y", 200, |index, _| {
        format!("{},{}", format_features(index / 2, 3, 0.0), index / 2 % 2)
    });
    assert_findings(check_script(&table, "", &["--data"]), &["error duplicate-rows"]);
    assert_findings(check_script(&table, "df = df.drop_duplicates()", &["--data"]), &[]);
}
