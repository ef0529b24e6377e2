//! `require-facts` and `allowed-splits`.

use crate::support::{NONE, Output, Sandbox, with_steps};

fn build_spec(facts: &str, split: &str) -> String {
    with_steps(&format!(
        "data: {{ source: a.csv, target: y, {facts} }}
        score: {{ cross_validate: Ridge, input: data, cv: {split} }}"
    ))
}

fn build_script(body: &str) -> String {
    format!(
        "import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.model_selection import train_test_split
df = pd.read_csv('a.csv')
plotted = pd.read_csv('b.csv')
{body}
print(Ridge().fit(train[['x']], train['y']).score(test[['x']], test['y']))
"
    )
}

fn check_with_config(config: &str, name: &str, text: &str) -> Output {
    Sandbox::with(&[("foldlint.toml", config), (name, text)]).check(&[])
}

#[test]
fn a_required_fact_must_be_stated_or_denied() {
    let config = "require-facts = ['time', 'horizon', 'after_outcome']";
    let check = |facts| check_with_config(config, "a.yaml", &build_spec(facts, "TimeSeriesSplit"));
    check("time: false, horizon: false, after_outcome: false").exits(0);
    check("ordered: true, horizon: 0, after_outcome: []").exits(0);
    check("time: day, horizon: null").exits(1).says("denies `horizon` and `after_outcome`");
}

#[test]
fn code_takes_required_facts_from_comments_configuration_and_specs() {
    let config = "require-facts = ['target', 'time']\n";
    let script = build_script("train, test = train_test_split(df)");
    assert_eq!(check_with_config(config, "a.py", &script).exits(1).rules(), ["missing-fact"]);
    check_with_config(config, "a.py", &format!("{script}# foldlint: time=false\n")).exits(0);
    check_with_config(&format!("{config}data.'a.csv'.time = false"), "a.py", &script).exits(0);
    let spec = build_spec("time: false", "random") + "\ncode: a.py\n";
    let sandbox = Sandbox::with(&[("foldlint.toml", config), ("a.py", &script), ("a.yaml", &spec)]);
    assert_eq!(sandbox.check(&[]).exits(0).rules(), NONE);
}

#[test]
fn the_last_matching_override_replaces_each_list() {
    let config = "require-facts = ['group']
allowed-splits = ['kfold']
[[overrides]]
paths = ['forecasts/']
allowed-splits = ['expanding-window']
[[overrides]]
paths = ['forecasts/drafts/']
require-facts = []";
    let spec = build_spec("", "kfold");
    let sandbox = Sandbox::with(&[("foldlint.toml", config)]);
    for (path, expected) in [
        ("a.yaml", &["missing-fact"][..]),
        ("forecasts/a.yaml", &["missing-fact", "disallowed-split"]),
        ("forecasts/drafts/a.yaml", &["disallowed-split"]),
    ] {
        assert_eq!(sandbox.write(path, &spec).check(&[path]).rules(), expected, "{path}");
    }
}

#[test]
fn a_split_in_code_is_allowed_by_the_method_that_it_amounts_to() {
    for (body, method) in [
        ("train, test = train_test_split(df)", "random"),
        ("train, test = train_test_split(df, shuffle=False)", "temporal"),
        ("train, test = df[:800], df[800:]", "temporal"),
        ("df = df.sample(frac=1)\ntrain, test = df[:800], df[800:]", "random"),
        ("train, test = df[df.site == 1], df[df.site == 2]", "manual"),
        ("train, test = df, plotted", "given"),
    ] {
        let check = |allowed: &str| {
            check_with_config(
                &format!("allowed-splits = ['{allowed}']"),
                "a.py",
                &build_script(body),
            )
        };
        assert_eq!(check(method).rules(), NONE, "{body}");
        check("group-kfold").exits(1).says(&format!("uses a `{method}` split"));
    }
}

#[test]
fn an_invalid_policy_is_rejected() {
    for (config, expected) in [
        ("require-facts = ['groups']", "did you mean `group`"),
        ("allowed-splits = ['k-fold']", "did you mean `kfold`"),
        ("allowed-splits = []", "allows no split"),
    ] {
        check_with_config(config, "a.yaml", &build_spec("", "5")).exits(2).says(expected);
    }
}

#[test]
fn the_configuration_states_facts_per_column() {
    let script = build_script("train, test = df[:800], df[800:]");
    let check =
        |facts: &str| check_with_config(&format!("[data.'a.csv']\n{facts}"), "a.py", &script);
    assert_eq!(check("latency = { x = '2d' }").rules(), ["future-feature"]);
    assert_eq!(check("horizon = [1, 5]").rules(), ["gap-too-short"]);
    check("nested_in = { a = 'b', b = ['c', 'a'] }").exits(2).says("has a cycle");
}

#[test]
fn fix_does_not_switch_to_a_disallowed_split() {
    let spec = build_spec("group: patient", "kfold");
    for (allowed, is_changed) in [("'kfold'", false), ("'kfold', 'group-kfold'", true)] {
        let config = format!("allowed-splits = [{allowed}]");
        let sandbox = Sandbox::with(&[("foldlint.toml", &config), ("a.yaml", &spec)]);
        sandbox.run(&["fix", "a.yaml"]).exits(i32::from(!is_changed));
        assert_eq!(sandbox.read("a.yaml") != spec, is_changed);
    }
}

#[test]
fn diff_reports_a_lifted_policy_as_a_weakening() {
    let spec = build_spec("", "kfold");
    let config = "require-facts = ['time']\nallowed-splits = ['temporal']";
    let sandbox = Sandbox::with(&[
        ("old/foldlint.toml", config),
        ("old/a.yaml", &spec),
        ("new/a.yaml", &spec),
    ]);
    let output = sandbox.run(&["diff", "old", "new", "--format", "json"]).exits(1);
    assert_eq!(output.column("weakened", "kind"), ["rule-relaxed"; 2]);
    assert_eq!(output.column("fixed", "rule"), NONE);
}
