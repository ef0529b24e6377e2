//! Nested groups, lists of horizons, column latencies, contamination and recommender protocols.

use foldlint::internal::rules::{self, Severity};

use crate::spec::{graph, mistakes};
use crate::support::{NONE, Sandbox, check, with_steps};

/// The errors and warnings of `steps`, each as `rule@step`.
#[track_caller]
fn list_findings(steps: &str) -> Vec<String> {
    let graph = graph(&with_steps(steps));
    let results = rules::run_rules(&graph);
    assert_eq!(results.problems, []);
    let findings = results.findings.iter().filter(|finding| finding.severity > Severity::Note);
    findings.map(|it| format!("{}@{}", it.rule.name, graph.step(it.step).name)).collect()
}

/// The findings for a source with `facts`, split by `split` and modelled with `model_keys`.
#[track_caller]
fn check_holdout(facts: &str, split: &str, model_keys: &str) -> Vec<String> {
    list_findings(&format!(
        "data: {{ source: a.csv, target: y, {facts} }}
        holdout: {{ split: {split}, input: data }}
        model: {{ train: Ridge, input: holdout.train, {model_keys} }}
        score: {{ evaluate: model, input: holdout.test }}"
    ))
}

#[test]
fn nesting_is_transitive_and_directed() {
    let nesting = "nested_in: { scan: patient, patient: [site, cohort] }";
    for (group, split_column, is_clean) in [
        ("scan", "site", true),
        ("[scan, patient, cohort]", "cohort", true),
        ("patient", "scan", false),
        ("site", "cohort", false),
        ("[patient, reader]", "site", false),
    ] {
        let facts = format!("group: {group}, {nesting}");
        let findings = check_holdout(&facts, &format!("group, group: {split_column}"), "");
        let expected = Vec::from_iter((!is_clean).then_some("group-overlap@holdout"));
        assert_eq!(findings, expected, "{group} split by {split_column}");
    }
}

#[test]
fn invalid_facts_are_rejected() {
    for (facts, expected) in [
        ("nested_in: { a: b, b: c, c: a }", "has a cycle"),
        ("nested_in: { a: a }", "has a cycle"),
        ("nested_in: site", "must be a mapping"),
        ("horizon: [1d, -2d]", "zero or more"),
        ("latency: { weather: soon }", "neither a number of rows"),
        ("may_contain: benchmrk", "did you mean `benchmark`"),
        ("may_contain: data", "`duplicates: true`"),
        ("may_contain: sample", "name the `source` step"),
    ] {
        let errors = mistakes(&with_steps(&format!(
            "data: {{ source: a.csv, {facts} }}
            benchmark: {{ source: b.csv }}
            sample: {{ filter: easy, input: benchmark }}"
        )));
        assert!(errors.contains(expected), "{facts}: {errors}");
    }
}

#[test]
fn the_longest_horizon_decides_in_any_order_and_unit() {
    let facts = "time: day, frequency: 1d, horizon: [7d, 30, 1]";
    assert_eq!(check_holdout(facts, "temporal, gap: 29d", ""), ["gap-too-short@holdout"]);
    assert_eq!(check_holdout(facts, "temporal, gap: 30d", ""), NONE);
}

#[test]
fn a_column_latency_applies_only_to_reads_of_that_column() {
    for (formulas, is_clean) in [
        ("x: { of: weather, shift: 2d }", true),
        ("x: { of: price, shift: 1d }", true),
        ("x: { of: weather, shift: 2, window: 7 }", true),
        ("a: { of: weather, shift: 1 }, x: { of: a, shift: 1 }", true),
        ("x: { of: weather, window: past }", false),
        ("x: [weather, price]", false),
        ("x: { of: traffic, shift: 2d }", false),
    ] {
        let findings = list_findings(&format!(
            "data: {{ source: a.csv, target: y, time: day, frequency: 1d, latency: {{ weather: 2d, traffic: 5d }} }}
            lags: {{ derive: {{ {formulas} }}, input: data }}
            mae: {{ cross_validate: Ridge, features: x, input: lags, cv: expanding-window }}"
        ));
        assert_eq!(
            findings,
            Vec::from_iter((!is_clean).then_some("future-feature@lags")),
            "{formulas}"
        );
    }
}

#[test]
fn an_unshifted_column_with_a_latency_is_reported() {
    let facts = "time: day, latency: { weather: 2d }";
    assert_eq!(check_holdout(facts, "temporal", ""), ["future-feature@model"]);
    assert_eq!(check_holdout(facts, "temporal", "without: weather"), NONE);
}

#[test]
fn a_column_latency_survives_a_join() {
    let steps = "sales: { source: a.csv, target: y, time: day, frequency: 1d }
        weather: { source: b.csv, time: day, latency: { rain: 2d } }
        joined: { join: [sales, weather], key: day }
        lags: { derive: { rain: { of: rain, shift: 1d } }, input: joined }
        mae: { cross_validate: Ridge, input: lags, cv: expanding-window }";
    assert_eq!(list_findings(steps), ["future-feature@lags"]);
    assert_eq!(list_findings(&steps.replace("shift: 1d", "shift: 2d")), NONE);
}

#[test]
fn the_latency_of_the_target_adds_to_the_gap() {
    let facts = "time: day, horizon: 7d, latency: { y: 3d }";
    assert_eq!(check_holdout(facts, "temporal, gap: 9d", ""), ["gap-too-short@holdout"]);
    assert_eq!(check_holdout(facts, "temporal, gap: 10d", ""), NONE);
}

const CORPORA: &str = "crawl: { source: crawl.jsonl, target: y, may_contain: mirror }
    mirror: { source: mirror.jsonl, target: y, may_contain: [benchmark, crawl] }
    benchmark: { source: benchmark.jsonl, target: y }
    curated: { source: curated.jsonl, target: y }
    parts: { split: random, input: benchmark }
    mixed: { concat: [curated, crawl] }
    mixed_subset: { filter: short, input: mixed }
    clean: { exclude: benchmark, input: crawl }
    unseen: { exclude: crawl, input: benchmark }";

#[test]
fn contamination_follows_rows_until_they_are_excluded() {
    for (training_step, scored_rows, is_clean) in [
        ("filter: english, input: crawl", "benchmark", false),
        ("transform: Tokenizer, input: crawl", "parts.test", false),
        ("transform: TfidfVectorizer, input: mixed", "benchmark", false),
        ("concat: [clean, mirror]", "benchmark", false),
        ("exclude: curated, input: mixed", "benchmark", false),
        ("exclude: parts.train, input: crawl", "parts.test", false),
        ("exclude: parts.test, input: crawl", "benchmark", false),
        ("filter: english, input: benchmark", "crawl", false),
        ("exclude: parts.test, input: crawl", "parts.test", true),
        ("exclude: [parts.train, parts.test], input: crawl", "benchmark", true),
        ("exclude: benchmark, input: mixed", "parts.test", true),
        ("within: curated, input: mixed_subset", "benchmark", true),
        ("exclude: mirror, input: crawl", "benchmark", true),
        ("concat: [clean, parts.train]", "parts.test", true),
        ("filter: english, input: crawl", "unseen", true),
        ("filter: english, input: crawl", "curated", true),
    ] {
        let findings = list_findings(&format!(
            "{CORPORA}
            training: {{ {training_step} }}
            model: {{ train: LoRA, input: training }}
            score: {{ evaluate: model, input: {scored_rows} }}"
        ));
        let expected = Vec::from_iter((!is_clean).then_some("train-test-overlap@model"));
        assert_eq!(findings, expected, "{training_step}, scored on {scored_rows}");
    }
}

#[test]
fn a_selection_on_contaminated_rows_is_reported_unless_the_model_is() {
    let steps = format!(
        "{CORPORA}
        search: {{ tune: LoRA, input: crawl }}
        model: {{ train: LoRA, params: search, input: clean }}
        score: {{ evaluate: model, input: benchmark }}"
    );
    assert_eq!(list_findings(&steps), ["test-in-selection@search"]);
    let steps = steps.replace("evaluate: model", "evaluate: search");
    assert_eq!(list_findings(&steps), ["train-test-overlap@search"]);
}

#[test]
fn a_transform_fitted_before_the_exclusion_is_reported() {
    let findings = list_findings(&format!(
        "{CORPORA}
        encoded: {{ transform: TargetEncoder, input: crawl }}
        training: {{ exclude: benchmark, input: encoded }}
        model: {{ train: Ridge, input: training }}
        score: {{ evaluate: model, input: benchmark }}"
    ));
    assert_eq!(findings, ["fit-before-split@encoded"]);
}

#[test]
fn excluding_a_part_is_judged_as_its_split() {
    for (facts, split, expected) in [
        ("group: patient", "group", None),
        ("group: patient", "random", Some("group-overlap@holdout")),
        ("time: day", "temporal", None),
        ("time: day", "random", Some("shuffle-on-temporal@holdout")),
        ("time: day, horizon: 5", "temporal, gap: 5", Some("gap-too-short@holdout")),
    ] {
        for (excluded, trained, scored) in
            [("test", "rest", "holdout.test"), ("train", "holdout.train", "rest")]
        {
            let findings = list_findings(&format!(
                "data: {{ source: a.csv, target: y, {facts} }}
                holdout: {{ split: {split}, input: data }}
                rest: {{ exclude: holdout.{excluded}, input: data }}
                model: {{ train: Ridge, input: {trained} }}
                score: {{ evaluate: model, input: {scored} }}"
            ));
            assert_eq!(findings, Vec::from_iter(expected), "{facts}, {split}, {excluded}");
        }
    }
}

#[test]
fn leave_last_out_orders_rows_only_within_a_series() {
    const WARNING: &str = "cross-series-future@holdout";
    assert_eq!(check_holdout("time: t", "leave-last-out", ""), NONE);
    assert_eq!(
        check_holdout("time: t, series: user", "leave-last-out, validation: true", ""),
        [WARNING]
    );
    assert_eq!(
        check_holdout("time: t, series: user, horizon: 7d", "leave-last-out", ""),
        [WARNING, "gap-too-short@holdout"]
    );
    assert_eq!(
        check_holdout("time: t, series: user, group: user", "leave-last-out, group: true", ""),
        [WARNING, "group-overlap@holdout"]
    );
}

#[test]
fn sampled_negatives_need_a_ranking_metric() {
    for (sampler, metric, is_clean) in [
        ("Uniform, negatives: 99", "ndcg@10", true),
        ("NegativeSampler", "[hit_rate, mrr, recall_at_20]", true),
        ("NegativeSampler", "f1", false),
        ("NegativeSampler", "pr_auc", false),
        ("Uniform, negatives: 99", "[ndcg, precision]", false),
        ("SMOTE", "ndcg", false),
    ] {
        let findings = list_findings(&format!(
            "data: {{ source: a.csv, target: y }}
            holdout: {{ split: random, input: data }}
            candidates: {{ resample: {sampler}, input: holdout.test }}
            model: {{ train: ALS, input: holdout.train }}
            score: {{ evaluate: model, input: candidates, metric: {metric} }}"
        ));
        let expected = Vec::from_iter((!is_clean).then_some("resampled-test@candidates"));
        assert_eq!(findings, expected, "{sampler}, {metric}");
    }
}

#[test]
fn the_help_names_the_step_or_metric_that_declares_a_safeguard() {
    let spec = with_steps(
        "crawl: { source: a.csv, target: y }
        benchmark: { source: b.csv, target: y }
        clean: { transform: NgramFilter, fit: benchmark, input: crawl }
        candidates: { resample: NegativeSampler, input: benchmark }
        model: { train: ALS, input: clean }
        score: { evaluate: model, input: candidates }",
    );
    check("a.yaml", &spec).exits(1).says("an `exclude` step").says("a ranking metric");
}

#[test]
fn negatives_sampled_before_the_split_are_reported() {
    let findings = list_findings(
        "data: { source: a.csv, target: y }
        pairs: { resample: Uniform, negatives: 4, input: data }
        ndcg: { cross_validate: ALS, input: pairs }",
    );
    assert_eq!(findings, ["resample-outside-fold@pairs"]);
}

#[test]
fn the_plan_counts_negatives_and_explains_unknown_sizes() {
    let spec = with_steps(
        "data: { source: a.csv, series: user, rows: 1000 }
        candidates: { resample: Uniform, negatives: 99, input: data }
        rest: { exclude: holdout.test, input: data }
        holdout: { split: leave-last-out, input: data }",
    );
    let output = Sandbox::with(&[("a.yaml", &spec)]).run(&["plan", "a.yaml"]).exits(0);
    output.says("100,000").says("apply to each series").says("the number of rows of `rest`");
}

const IMPORTS: &str = "import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.model_selection import GroupKFold, TimeSeriesSplit, cross_val_score
";

/// Asserts the rules that `body` breaks, and that the spec extracted from it breaks the same.
#[track_caller]
fn assert_script_rules(body: &str, expected: &[&str]) {
    let sandbox = Sandbox::with(&[("a.py", &format!("{IMPORTS}{body}"))]);
    let output = sandbox.check(&["a.py"]);
    assert_eq!(output.column("errors", "message"), NONE);
    assert_eq!(output.rules(), expected, "{body}");
    let spec = sandbox.run(&["extract", "a.py"]).stdout;
    let output = check("a.yaml", &spec.replace("code: a.py", ""));
    assert_eq!(output.column("errors", "message"), NONE, "{spec}");
    assert_eq!(output.rules(), expected, "{spec}");
}

#[test]
fn comments_state_nested_groups() {
    let body =
        "df = pd.read_csv('a.csv')  # foldlint: group=scan nested_in=scan:patient,patient:site
print(cross_val_score(Ridge(), df[['x']], df['y'], cv=GroupKFold(), groups=df['site']))";
    assert_script_rules(body, &[]);
    assert_script_rules(&body.replace("patient:site", "site:patient"), &["group-overlap"]);
}

#[test]
fn comments_state_horizons_and_column_latencies() {
    let body =
        "df = pd.read_csv('a.csv')  # foldlint: time=day horizon=[1, 7] latency={ weather: 2 }
df['x'] = df['weather'].shift(2)
print(cross_val_score(Ridge(), df[['x', 'price']], df['y'], cv=TimeSeriesSplit(gap=7)))";
    assert_script_rules(body, &[]);
    assert_script_rules(&body.replace("shift(2)", "shift(1)"), &["future-feature"]);
    assert_script_rules(&body.replace("gap=7", "gap=6"), &["gap-too-short"]);
}

#[test]
fn comments_state_contamination() {
    let body = "crawl = pd.read_csv('crawl.csv')  # foldlint: may_contain=benchmark.csv
benchmark = pd.read_csv('data/benchmark.csv')
model = Ridge().fit(crawl[['x']], crawl['y'])
print(model.score(benchmark[['x']], benchmark['y']))";
    assert_script_rules(body, &["train-test-overlap"]);
    let filtered =
        body.replace("model =", "crawl = crawl[~crawl['x'].isin(benchmark['x'])]\nmodel =");
    assert_eq!(check("a.py", &format!("{IMPORTS}{filtered}")).rules(), ["incomplete-analysis"]);
}

#[test]
fn the_diagram_shows_contamination_and_negatives() {
    let spec = with_steps(
        "crawl: { source: a.csv, may_contain: benchmark }
        benchmark: { source: data/mmlu.csv }
        clean: { exclude: benchmark, input: crawl }
        pairs: { resample: Uniform, negatives: 4, input: clean }",
    );
    let output =
        Sandbox::with(&[("a.yaml", &spec)]).run(&["graph", "--format", "mermaid", "a.yaml"]);
    output.exits(0).says("may contain mmlu").says("<br>exclude").says("Uniform, 4 negatives");
}
