//! Values, not names: aliases, branches, loops and code that nothing calls.

use super::{IMPORTS, findings};
use crate::support::{NONE, check};

#[test]
fn names_tell_nothing_about_which_rows_are_held_out() {
    let script = |fitted: &str| {
        format!(
            "X_test, X_train, y_test, y_train = train_test_split(pd.read_csv('a'), pd.read_csv('b'))
scaler = StandardScaler().fit({fitted})
SVC().fit(scaler.transform(X_test), y_test).score(scaler.transform(X_train), y_train)"
        )
    };
    assert_eq!(findings(&script("X_test")), NONE);
    assert_eq!(findings(&script("X_train")), ["fit-on-test@2"]);
}

#[test]
fn a_statistic_counts_only_through_a_column_that_reaches_the_model() {
    let script = |features: &str| {
        format!(
            "df = pd.read_csv('a')
df['age'].fillna(df['age'].mean(), inplace=True)
print(df['fare'].mean(), np.zeros(int(df['fare'].max())))
cross_val_score(SVC(), {features}, df['y'])"
        )
    };
    assert_eq!(findings(&script("df[['age']]")), ["fit-outside-fold@2"]);
    assert_eq!(findings(&script("df[['fare']]")), NONE);
    assert_eq!(findings(&script("df.drop(columns=['y', 'age'])")), NONE);
}

#[test]
fn both_sides_of_a_branch_are_followed_and_never_mixed() {
    let script = |otherwise: &str| {
        format!(
            "df = pd.read_csv('a')
if mode():
    a, b = train_test_split(df, random_state=1)
    scaler = StandardScaler().fit(a[['x']])
else:
    a, b = train_test_split(df, random_state=2)
    scaler = StandardScaler().fit({otherwise}[['x']])
SVC().fit(scaler.transform(a[['x']]), a.y).score(scaler.transform(b[['x']]), b.y)"
        )
    };
    assert_eq!(findings(&script("a")), NONE);
    assert_eq!(findings(&script("df")), ["fit-before-split@7"]);
}

#[test]
fn one_condition_holds_in_the_same_runs_wherever_it_stands() {
    let script = "df, final = pd.read_csv('a'), switch()
a, b = train_test_split(df)
model = SVC().fit(a[['x']], a.y)
if final:
    model.fit(df[['x']], df.y)
if not final:
    print(model.score(b[['x']], b.y))";
    assert_eq!(findings(script), NONE);
    assert_eq!(findings(&script.replace("if not", "if")), ["train-test-overlap@5"]);
}

#[test]
fn a_function_that_nothing_calls_is_followed() {
    let script = "def experiment(X, y):
    X = StandardScaler().fit_transform(X)
    return cross_val_score(SVC(), X, y)";
    assert_eq!(findings(script), ["fit-outside-fold@2"]);
}

#[test]
fn a_generator_of_folds_is_measured_like_a_splitter() {
    let script = |gap: u32| {
        format!(
            "def folds(n, size):
    start = 0
    while start + 2 * size < n:
        yield np.arange(start, start + size - {gap}), np.arange(start + size, start + 2 * size)
        start += size
df = pd.read_csv('a')
X, y = df[['x']].values, df['price'].shift(-5).values
for early, late in folds(len(X), 100):
    print(SVC().fit(X[early], y[early]).score(X[late], y[late]))"
        )
    };
    assert_eq!(findings(&script(5)), NONE);
    assert_eq!(findings(&script(4)), ["gap-too-short@9"]);
}

#[test]
fn an_exported_notebooks_timed_cell_is_read() {
    let script = r"df = pd.read_csv('a')
get_ipython().run_cell_magic('time', '', 'X = StandardScaler().fit_transform(df[[\'x\']])\nZ = X')
cross_val_score(SVC(), Z, df.y)";
    assert_eq!(findings(script), ["fit-outside-fold@2"]);
}

#[test]
fn a_model_that_cannot_be_followed_is_said_to_be_so() {
    let script = "from acme import divide
a, b = divide(pd.read_csv('a'))
print(SVC().fit(a[['x']], a.y).score(b[['x']], b.y))";
    let output = check("script.py", &format!("{IMPORTS}{script}")).exits(0);
    assert_eq!(output.rules(), ["incomplete-analysis"]);
    assert_eq!(output.json()["summary"]["unfollowed_files"], 1);
}

#[test]
fn any_spelling_of_an_import_shows_that_a_file_does_machine_learning() {
    let uses = "\nms.cross_val_score(model, prep.scale(numpy.load('x.npy')), y)";
    let both = "model_selection as ms, preprocessing as prep";
    for import in [
        format!("lazy from sklearn import {both}"),
        format!("from sklearn import({both})"),
        format!("from\tsklearn\timport\t{both}"),
        format!("from sklearn \\\n    import {both}"),
        format!("from sklearn \\\r\n    import {both}"),
        format!("# in C:\\\nfrom sklearn import {both}"),
        format!("try: from sklearn import {both}\nexcept ImportError: pass"),
        format!("if __name__ == '__main__': from sklearn import {both}"),
        "lazy import sklearn.model_selection as ms, sklearn.preprocessing as prep".into(),
        "import os, \\\n  sklearn.model_selection as ms, sklearn.preprocessing as prep".into(),
        "from sklearn import*\nms, prep = model_selection, preprocessing".into(),
    ] {
        let script = format!("import numpy\n{import}{uses}");
        assert_eq!(check("a.py", &script).rules(), ["fit-outside-fold"], "{import}");
    }
    for mention in ["# if you like: import sklearn", "imports = 'sklearn'", "reimport(sklearn)"] {
        check("a.py", &format!("{mention}\nprint 'old'")).exits(0);
    }
}

#[test]
fn template_strings_and_unpacking_comprehensions_are_followed() {
    let script = |rest: &str| {
        format!("df = pd.read_csv('a')\nscaled = StandardScaler().fit_transform(df[['a']])\n{rest}")
    };
    let leak = ["fit-outside-fold@2"];
    assert_eq!(findings(&script("print(t'{cross_val_score(SVC(), scaled, df.y)}')")), leak);
    let lists = "parts = [*part for part in [[df[['b']], scaled], [df[['c']]]]]";
    let dicts = "parts = {**part for part in [{1: scaled}, {2: df[['c']]}]}";
    for parts in [lists, dicts] {
        let scored =
            |at| findings(&script(&format!("{parts}\ncross_val_score(SVC(), parts[{at}], df.y)")));
        assert_eq!(scored(1), leak, "{parts}");
        assert_eq!(scored(2), NONE, "{parts}");
    }
}

#[test]
fn a_name_is_found_among_several_star_imports() {
    let sklearn = "from numpy import *
from sklearn.linear_model import *
from sklearn.metrics import *
from sklearn.model_selection import *
X, y = load('x.npy'), load('y.npy')
a, b, ya, yb = train_test_split(X - nanmean(X, axis=0), y)
print(r2_score(yb, Ridge().fit(a, ya).predict(b)))";
    assert_eq!(check("a.py", sklearn).rules(), ["fit-before-split"]);
    let spark = "from pyspark.ml.evaluation import *
from pyspark.ml.regression import *
rows = spark.read.csv('a.csv')
train, test = rows.randomSplit([0.8, 0.2])
print(RegressionEvaluator().evaluate(LinearRegression().fit(rows).transform(test)))";
    assert_eq!(check("a.py", spark).rules(), ["train-test-overlap"]);
}

#[test]
fn a_column_expression_may_wait_in_a_variable() {
    let script = |expression: &str| {
        format!(
            "import polars as pl
made = {expression}
df = pl.read_csv('a').with_columns(x=made)
cross_val_score(SVC(), df.select('x'), df['y'])"
        )
    };
    let filled = "pl.col('a').fill_null(pl.col('a').median())";
    assert_eq!(findings(&script(filled)), ["fit-outside-fold@2"]);
    assert_eq!(findings(&script("pl.col('a') - pl.col('y')")), ["target-in-features@3"]);
    let chosen = "pl.when(pl.col('y') == 1).then(0).otherwise(pl.col('a'))";
    assert_eq!(findings(&script(chosen)).len(), 1);
    assert_eq!(findings(&script("pl.col('a').fill_null(0) - pl.col('b')")), NONE);
}

#[test]
fn spacing_and_annotations_change_no_verdict() {
    let lags = "df = pd.read_csv('a')
for k in [-1, 1]:
    df[f'x{k}'] = df['x'].shift (k)
cross_val_score(SVC(), df.drop(columns='y'), df['y'], cv=TimeSeriesSplit())";
    assert_eq!(findings(lags), ["future-feature@3"]);
    let continued = "from catboost import CatBoostRegressor
df, last = pd.read_csv('a'), None
for a, b in KFold().split(df):
    last: object = CatBoostRegressor().fit(df.x.iloc[a], df.y.iloc[a], init_model=last)
    print(last.score(df.x.iloc[b], df.y.iloc[b]))";
    assert_eq!(findings(continued), ["train-test-overlap@4"]);
    let no_import = "a, b = df[:80], df[80:]\nmodel.fit (df[['x']], df.y).score(b[['x']], b.y)";
    let script = format!("import pandas as pd\ndf = pd.read_csv('a')\n{no_import}");
    assert_eq!(check("a.py", &script).rules(), ["train-test-overlap"]);
}
