//! Many spellings of one mistake, each in the same surroundings.

use crate::support::{NONE, check};

const READ: &str = r#"import numpy as np, pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import *
from sklearn.model_selection import *
from sklearn.preprocessing import *
df = pd.read_csv("a.csv")
X, y = df.drop(columns="y"), df["y"]"#;

const TRAIN: &str = "Xa, Xb, ya, yb = train_test_split(X, y, random_state=0)
m = RandomForestClassifier().fit(Xa, ya)
p = m.predict_proba(Xb)[:, 1]";

const SCORE: &str = "print(m.score(Xb, yb))";

fn rules(parts: &[&str]) -> Vec<String> {
    let mut rules = check("a.py", &parts.join("\n")).rules();
    rules.retain(|rule| rule != "test-reused");
    rules
}

#[test]
fn the_best_entry_of_a_table_of_results_is_one_choice() {
    for search in [
        r#"metrics = pd.DataFrame()
for t in range(10, 90):
    cur = pd.DataFrame(data={"t": t, "f1": f1_score(yb, p > t / 100)}, index=["a"])
    metrics = pd.concat([metrics, cur])
best = metrics[metrics.f1 == metrics.f1.max()]
print(best)"#,
        r#"metrics = pd.DataFrame()
for t in range(10, 90):
    cur = pd.DataFrame(data={"t": t, "f1": f1_score(yb, p > t / 100)}, index=["a"])
    metrics = pd.concat([metrics, cur])
t = metrics[metrics.f1 == metrics.f1.max()]["t"].iloc[0]
print(accuracy_score(yb, p > t / 100))"#,
        r#"r = pd.DataFrame(columns=["t", "f1"])
for t in range(10, 90):
    r.loc[len(r)] = [t, f1_score(yb, p > t / 100)]
t = r.sort_values("f1").iloc[-1]["t"]
print(accuracy_score(yb, p > t / 100))"#,
        r#"r = pd.DataFrame(columns=["t", "f1"])
for t in range(10, 90):
    r = r.append({"t": t, "f1": f1_score(yb, p > t / 100)}, ignore_index=True)
t = r.nlargest(1, "f1")["t"].item()
print(accuracy_score(yb, p > t / 100))"#,
        r#"r = pd.DataFrame({"t": np.linspace(0, 1, 50)})
r["f1"] = r["t"].apply(lambda t: f1_score(yb, p > t))
t = r.loc[r["f1"].idxmax(), "t"]
print(accuracy_score(yb, p > t))"#,
        "s = np.zeros(50)
ts = np.linspace(0, 1, 50)
for i, t in enumerate(ts):
    s[i] = f1_score(yb, p > t)
t = ts[np.where(s == s.max())[0][0]]
print(accuracy_score(yb, p > t))",
        "from scipy.optimize import minimize_scalar
t = minimize_scalar(lambda t: -f1_score(yb, p > t), bounds=(0, 1)).x
print(accuracy_score(yb, p > t))",
        r#"r = pd.DataFrame(index=range(10, 90), columns=["f1"])
for t in r.index:
    r.loc[t, "f1"] = f1_score(yb, p > t / 100)
t = r["f1"].astype(float).idxmax()
print(accuracy_score(yb, p > t / 100))"#,
        r#"fpr, tpr, th = roc_curve(yb, p)
roc = pd.DataFrame({"tf": tpr - (1 - fpr), "threshold": th})
t = roc.iloc[(roc.tf - 0).abs().argsort()[:1]]["threshold"].values[0]
print(classification_report(yb, p >= t))"#,
        "s = np.zeros((5, 5))
for i, d in enumerate([2, 4, 6, 8, 10]):
    for j, n in enumerate([10, 20, 30, 40, 50]):
        s[i, j] = RandomForestClassifier(n, max_depth=d).fit(Xa, ya).score(Xb, yb)
i, j = np.unravel_index(s.argmax(), s.shape)
f = RandomForestClassifier(10 * (j + 1), max_depth=2 * (i + 1)).fit(Xa, ya)
print(f.score(Xb, yb))",
        r#"acc = np.zeros(20)
for k in range(1, 21):
    acc[k - 1] = RandomForestClassifier(max_depth=k).fit(Xa, ya).score(Xb, yb)
print("The best accuracy was with", acc.max(), "with k=", acc.argmax() + 1)"#,
        r#"from collections import defaultdict
res = defaultdict(list)
for k in range(1, 21):
    res["k"].append(k)
    res["acc"].append(RandomForestClassifier(max_depth=k).fit(Xa, ya).score(Xb, yb))
r = pd.DataFrame(res).set_index("k")
k = r["acc"].idxmax()
print(RandomForestClassifier(max_depth=k).fit(Xa, ya).score(Xb, yb))"#,
        "acc = []
for k in range(1, 21):
    acc += [RandomForestClassifier(max_depth=k).fit(Xa, ya).score(Xb, yb)]
k = acc.index(max(acc)) + 1
print(RandomForestClassifier(max_depth=k).fit(Xa, ya).score(Xb, yb))",
        "acc = {}
for k in range(1, 21):
    acc.update({k: RandomForestClassifier(max_depth=k).fit(Xa, ya).score(Xb, yb)})
k = max(acc, key=acc.get)
print(RandomForestClassifier(max_depth=k).fit(Xa, ya).score(Xb, yb))",
        "acc = []
for k in range(1, 21):
    pred = RandomForestClassifier(max_depth=k).fit(Xa, ya).predict(Xb)
    acc = acc + [np.mean(pred != yb)]
k = acc.index(min(acc)) + 1
print(RandomForestClassifier(max_depth=k).fit(Xa, ya).score(Xb, yb))",
    ] {
        assert_eq!(rules(&[READ, TRAIN, search]), ["test-in-selection"], "{search}");
    }
}

#[test]
fn only_a_submission_that_may_come_after_a_search_takes_the_place_of_its_score() {
    let submit = "RandomForestClassifier().fit(X, y).predict(pd.read_csv('new.csv'))";
    let search = "print(GridSearchCV(RandomForestClassifier(), {}).fit(X, y).best_score_)";
    assert_eq!(rules(&[READ, submit, search]), ["unnested-selection"]);
    assert_eq!(rules(&[READ, search, submit]), NONE);
    assert_eq!(rules(&[READ, &format!("def run_by_hand():\n    {search}"), submit]), NONE);
}

#[test]
fn the_best_fold_is_no_choice() {
    let folds = r#"s = np.zeros(5)
res = pd.DataFrame()
for i, (a, b) in enumerate(KFold(5).split(X)):
    s[i] = RandomForestClassifier().fit(X.iloc[a], y.iloc[a]).score(X.iloc[b], y.iloc[b])
    res = pd.concat([res, pd.DataFrame({"acc": [s[i]]})])
print(s.mean(), s.max(), s.min(), res.acc.max())"#;
    assert_eq!(rules(&[READ, folds]), NONE);
}

#[test]
fn the_extremes_of_scores_that_compare_no_candidates_are_no_result() {
    for summary in [
        "acc = []
for seed in range(30):
    Xa, Xb, ya, yb = train_test_split(X, y, random_state=seed)
    acc.append(M().fit(Xa, ya).score(Xb, yb))
print(np.mean(acc), min(acc), max(acc))",
        "Xa, Xb, ya, yb = train_test_split(X, y)
p = M().fit(Xa, ya).predict(Xb)
boot = []
for i in range(1000):
    k = np.random.randint(0, len(yb), len(yb))
    boot.append(accuracy_score(yb.values[k], p[k]))
s = np.array(boot); s.sort()
print(s[int(.05 * len(s))], sorted(boot)[25], sorted(boot)[975])",
        r#"Xa, Xb, ya, yb = train_test_split(X, y)
m = M().fit(Xa, ya)
by = {}
for g in Xb["sex"].unique():
    k = Xb["sex"] == g
    by[g] = m.score(Xb[k], yb[k])
print("worst group", min(by.values()), "gap", max(by.values()) - min(by.values()))"#,
        r#"Xa, Xb, ya, yb = train_test_split(X, y)
p = M().fit(Xa, ya).predict_proba(Xb)[:, 1]
fpr, tpr, _ = roc_curve(yb, p)
print("KS", max(tpr - fpr))
cm = confusion_matrix(yb, p > .5)
print(cm / cm.max(), cm.max() / 2)"#,
    ] {
        assert_eq!(rules(&[READ, "M = RandomForestClassifier", summary]), NONE, "{summary}");
    }
}

#[test]
fn what_numerical_libraries_learn_from_all_rows_is_a_fit() {
    for step in [
        "keep = []
from scipy import stats
for c in X:
    if stats.mannwhitneyu(X[c][y == 0], X[c][y == 1]).pvalue < .05:
        keep.append(c)
X = X[keep]",
        "import torch
X = torch.tensor(X.values)
s, m = torch.std_mean(X, 0)
X = (X - m) / s",
        "import functools
X = functools.reduce(lambda d, t: t.fit_transform(d), [StandardScaler(), MinMaxScaler()], X)",
        r#"_, edges = np.histogram(X["a"], 10)
X["a"] = np.digitize(X["a"], edges)"#,
        "_, _, axes = np.linalg.svd(X)
X = X @ axes[:5].T",
        r#"X["a"] -= np.polyval(np.polyfit(X["t"], X["a"], 1), X["t"])"#,
    ] {
        assert_eq!(
            rules(&[READ, step, TRAIN, SCORE]).first().unwrap(),
            "fit-before-split",
            "{step}"
        );
    }
}

#[test]
fn scaling_a_transposed_table_and_turning_it_back_works_row_by_row() {
    for step in ["X = StandardScaler().fit_transform(X.T).T", "X = (X.T / X.T.sum()).T"] {
        assert_eq!(rules(&[READ, step, TRAIN, SCORE]), NONE, "{step}");
    }
    for step in ["X = StandardScaler().fit_transform(X.T)", "X = scale((X.T + 1).T)"] {
        let split =
            "Xa, Xb, ya, yb = train_test_split(X, y)\nm = RandomForestClassifier().fit(Xa, ya)";
        assert_eq!(rules(&[READ, step, split, SCORE]), ["fit-before-split"], "{step}");
    }
}

#[test]
fn rows_are_split_through_pairs_and_groups() {
    for split in [
        "Z = StandardScaler().fit_transform(X)
data = list(zip(Z, y))
import random; random.shuffle(data)
tr, te = data[:800], data[800:]
Xa, ya = zip(*tr); Xb, yb = zip(*te)
print(M().fit(Xa, ya).score(Xb, yb))",
        r#"df["z"] = scale(df["a"])
g = df.groupby("part")
a, b = g.get_group("train"), g.get_group("test")
print(M().fit(a[["z"]], a.y).score(b[["z"]], b.y))"#,
    ] {
        let code = [READ, "M = RandomForestClassifier", split];
        assert_eq!(rules(&code), ["fit-before-split"], "{split}");
    }
}

#[test]
fn the_fields_of_an_example_are_different_columns() {
    let pairs = "import random
data = [(r.text, r.y) for r in df.itertuples()]
random.shuffle(data)
tr, te = data[:800], data[800:]
print(M().fit([x for x, _ in tr], [t for _, t in tr]).score([x for x, _ in te], [t for _, t in te]))";
    assert_eq!(rules(&[READ, "M = RandomForestClassifier", pairs]), NONE);
}

#[test]
fn an_if_that_deals_rows_into_two_lists_is_a_split() {
    let deal = "Xa, ya, Xb, yb = [], [], [], []
for row, label in zip(X.values, y):
    if np.random.rand() < 0.8:
        Xa.append(row); ya.append(label)
    else:
        Xb.append(row); yb.append(label)
m = RandomForestClassifier().fit(Xa, ya)";
    assert_eq!(rules(&[READ, deal, SCORE]), NONE);
    assert_eq!(rules(&[READ, "X = X / X.max()", deal, SCORE]), ["fit-before-split"]);
}

#[test]
fn a_running_total_of_the_label_must_leave_out_its_own_row() {
    let total = r#"X["f"] = df.groupby("shop")["y"].cumsum()"#;
    let score = "print(cross_val_score(RandomForestClassifier(), X, y, cv=TimeSeriesSplit()))";
    assert_eq!(rules(&[READ, total, score]), ["target-in-features"]);
    assert_eq!(rules(&[READ, &format!("{total} - df['y']"), score]), NONE);
}

#[test]
fn a_score_in_the_label_of_a_plot_is_shown() {
    let leak = "import matplotlib.pyplot as plt\nX = StandardScaler().fit_transform(X)";
    let search = "best = max([0.3, 0.5, 0.7], key=lambda t: f1_score(yb, p > t))";
    for label in ["f'F1 {f1_score(yb, p > best)}'", "'F1 %.2f' % f1_score(yb, p > best)"] {
        let plot = format!("plt.plot(p, label={label})");
        let found = rules(&[READ, leak, TRAIN, search, &plot]);
        assert_eq!(found, ["fit-before-split", "test-in-selection"], "{label}");
    }
}

#[test]
fn any_way_to_keep_the_best_so_far_is_a_choice() {
    let script = |keep: &str, last: &str| {
        let hold_out = "X, Xt, y, yt = train_test_split(X, y)";
        let turn = "m = RandomForestClassifier(max_depth=c).fit(Xa, ya)\n    s = m.score(Xb, yb)";
        let search =
            format!("best, kept = float('-inf'), None\nfor c in grid:\n    {turn}\n    {keep}");
        rules(&[READ, hold_out, TRAIN, &search, &format!("print(best, kept.score({last}))")])
    };
    for keep in [
        "if s > best: kept, best = m, s",
        "if s <= best: continue\n    kept, best = m, s",
        "if not s > best: pass\n    else: kept, best = m, s",
        "is_best = s > best\n    best = max(s, best)\n    if is_best: kept = m",
        "if s - best > 0.01: kept, best = m, s",
        "kept = m if s > best else kept\n    best = max(best, s)",
        "if s > best:\n        kept = m\n        best: float = s",
    ] {
        assert_eq!(script(keep, "Xb, yb"), ["test-in-selection"], "{keep}");
        assert_eq!(script(keep, "Xt, yt"), NONE, "{keep}");
    }
    for report in
        ["if s < floor: continue\n    print(s)", "is_good = s > floor\n    print(is_good)"]
    {
        assert_eq!(script(&format!("kept = m\n    {report}"), "Xb, yb"), NONE, "{report}");
    }
}

#[test]
fn a_call_in_the_same_statement_does_not_hide_the_update_of_the_best() {
    let search = "def now(): return 0
best, kept = 0, None
for c in grid:
    m = RandomForestClassifier(max_depth=c).fit(Xa, ya)
    s = m.score(Xb, yb)
    at, kept = now(), m if s > best else kept
    best = max(best, s)
print(kept.score(Xb, yb))";
    assert_eq!(rules(&[READ, TRAIN, search]), ["test-in-selection"]);
}

#[test]
fn windows_never_hold_the_row_that_follows_them() {
    let script = |turns: &str, shuffle: &str| {
        let windows = format!(
            "v, xs, ys = df[['a']].values, [], []
for {turns}:
    xs.append(v[i:i + 30])
    ys.append(v[i + 30])
Xa, Xb, ya, yb = train_test_split(np.array(xs), np.array(ys), shuffle={shuffle})
m = RandomForestClassifier().fit(Xa, ya)"
        );
        rules(&[READ, &windows, SCORE])
    };
    let (overlapping, apart) = ("i in range(0, len(v) - 30, 5)", "i in range(0, len(v) - 30, 30)");
    for turns in
        [overlapping, "i, _ in enumerate(v[:-30])", "i, _ in zip(range(len(v) - 30), days)"]
    {
        assert_eq!(script(turns, "False"), NONE, "{turns}");
        assert_eq!(script(turns, "True"), ["shuffle-on-temporal"], "{turns}");
    }
    assert_eq!(script(apart, "True"), NONE);
}

#[test]
fn batches_that_are_joined_again_keep_their_columns() {
    let joined = "X = pd.concat([df[i:i + 64] for i in range(0, len(df), 64)])\ny = X['y']";
    assert_eq!(rules(&[READ, joined, TRAIN, SCORE]), ["target-in-features"]);
}
