use serde_json::{Value, json};

use super::{plan, range, run};

#[track_caller]
fn rows(split: &Value, part: &str) -> (f64, f64) {
    range(&split["parts"][part]["rows"])
}

/// The stretches of one fold of a split of 100 days.
fn stretches(settings: &str, fold: usize) -> String {
    let plan = plan(&format!(
        "data: {{ source: a.csv, rows: 100, time: day, frequency: 1d }}
         cut: {{ input: data, {settings} }}"
    ));
    let all = plan["splits"][0]["folds"][fold]["stretches"].as_array().unwrap().iter();
    let show =
        |at: &Value| format!("{} {}:{}", at["kind"].as_str().unwrap(), at["start"], at["end"]);
    all.map(show).collect::<Vec<_>>().join(", ")
}

#[test]
fn five_folds_of_200_rows_train_on_160() {
    let plan = plan("data: { source: a.csv, rows: 200 }\nfolds: { split: kfold, input: data }");
    assert_eq!(rows(&plan["splits"][0], "train"), (160.0, 160.0));
}

#[test]
fn a_stratified_fifth_of_1000_rows_holds_4_of_20() {
    let plan = plan(
        "data: { source: a.csv, rows: 1000, minority: 0.02 }
         holdout: { split: random, stratify: true, test_size: 0.2, input: data }",
    );
    assert_eq!(range(&plan["splits"][0]["parts"]["test"]["minority"]), (4.0, 4.0));
}

#[test]
fn splits_in_time_have_these_boundaries() {
    for (settings, fold, expected) in [
        ("split: temporal, test_size: 2w, gap: 36h", 0, "train 0:84, gap 84:86, test 86:100"),
        (
            "split: temporal, test_size: 10, gap: 1, embargo: 2, window: 20",
            0,
            "train 67:87, gap 87:90, test 90:100",
        ),
        (
            "split: temporal, test_size: 0.2, validation: 0.1, gap: 5",
            0,
            "train 0:60, gap 60:65, validation 65:75, gap 75:80, test 80:100",
        ),
        (
            "split: sliding-window, window: 30, test_size: 7, step: 5, gap: 3",
            12,
            "train 60:90, gap 90:93, test 93:100",
        ),
        ("split: sliding-window, folds: 4", 3, "train 60:80, test 80:100"),
        ("split: expanding-window, window: 40, folds: 3", 0, "train 0:40, test 40:60"),
        ("split: expanding-window, window: 40, step: 10", 5, "train 0:90, test 90:100"),
        (
            "split: purged-kfold, purge: 2, embargo: 5d",
            1,
            "train 0:18, gap 18:20, test 20:40, gap 40:42, embargo 42:47, train 47:100",
        ),
        (
            "split: kfold, validation: 30",
            3,
            "train 0:50, validation 50:60, test 60:80, validation 80:100",
        ),
    ] {
        assert_eq!(stretches(settings, fold), expected, "{settings}");
    }
}

#[test]
fn rows_are_followed_through_concats_members_and_nested_splits() {
    let plan = plan(
        "a: { source: a.csv, rows: 60 }
         b: { source: b.csv, rows: 43 }
         both: { concat: [a, b] }
         outer: { split: kfold, input: both }
         inner: { split: random, test_size: 2, input: outer.train }
         again: { concat: [inner.train, inner.test] }
         back: { split: kfold, folds: 2, input: both.a }",
    );
    let named = |list: &str, key: &str, name: &str| {
        plan[list].as_array().unwrap().iter().find(|item| item[key] == name).unwrap().clone()
    };
    assert_eq!(rows(&named("splits", "step", "inner"), "train"), (80.0, 81.0));
    assert_eq!(named("splits", "step", "inner")["within"], "outer");
    assert_eq!(range(&named("tables", "name", "again")["rows"]), (82.0, 83.0));
    assert_eq!(rows(&named("splits", "step", "back"), "test"), (30.0, 30.0));
}

#[test]
fn what_the_data_decides_is_not_guessed() {
    for (step, reason) in [
        ("resample: SMOTE", "SMOTE in `more` changes the number of rows"),
        ("transform: drop_duplicates", "drop_duplicates in `more` changes the number of rows"),
    ] {
        let plan = plan(&format!(
            "data: {{ source: a.csv, rows: 100 }}
             more: {{ {step}, input: data }}
             folds: {{ split: kfold, input: more }}"
        ));
        let test = &plan["splits"][0]["parts"]["test"];
        assert_eq!((&test["rows"], &test["unknown"]), (&Value::Null, &json!(reason)));
        assert_eq!(range(&test["share"]), (0.2, 0.2));
    }
}

#[test]
fn groups_and_uncounted_gaps_give_estimates() {
    for settings in ["split: group-kfold", "split: temporal, gap: 5d"] {
        let plan = plan(&format!(
            "data: {{ source: a.csv, rows: 100, group: id }}\ncut: {{ {settings}, input: data }}"
        ));
        assert_eq!(plan["splits"][0]["parts"]["train"]["exact"], false, "{settings}");
    }
}

#[test]
fn with_parallel_series_a_duration_is_no_number_of_rows() {
    let steps = "data: { source: a.csv, rows: 900, time: day, frequency: 1d, series: store }
                 cut: { split: temporal, test_size: 7d, input: data }";
    assert!(plan(steps)["splits"][0]["parts"]["test"]["rows"].is_null());
}

#[test]
fn the_rows_flag_fills_in_and_never_overrides() {
    let steps = "data: { source: a.csv }\nfolds: { split: kfold, input: data }";
    let output = run(steps, &["--format", "json", "--rows", "50"]).exits(0).json();
    assert_eq!(rows(&output["plans"][0]["splits"][0], "test"), (10.0, 10.0));
    run(steps, &["--rows", "3"]).exits(1).says("asks for 5 folds, but `data` has 3 rows");
    run(steps, &["--rows", "0"]).exits(2);
    run("data: { source: a.csv, rows: 9 }", &["--rows", "50"]).exits(2).says("states no `rows`");
}

#[test]
fn no_setting_overflows_or_loses_a_row() {
    use foldlint::internal::flow::size::{RowRole, Sizes};
    use foldlint::internal::graph::Part;

    let numbers = ["2", "7", "1000", "9000000000000000000"];
    let mut steps = String::new();
    let mut index = 0;
    for (rows, a, b) in
        numbers.iter().flat_map(|n| numbers.iter().flat_map(move |a| numbers.map(|b| (n, a, b))))
    {
        for settings in [
            format!("kfold, folds: {a}, validation: {b}"),
            format!("stratified-kfold, folds: {a}, repeats: {b}"),
            format!("purged-kfold, folds: {a}, purge: {b}, embargo: {b}"),
            format!("temporal, test_size: {a}, gap: {b}, validation: {a}"),
            format!("expanding-window, folds: {a}, window: {b}"),
            format!("expanding-window, folds: {a}, step: {b}, gap: {a}"),
            format!("sliding-window, step: {a}, window: {b}, validation: 0.1"),
            format!("sliding-window, folds: {a}, test_size: {b}w"),
        ] {
            index += 1;
            steps += &format!(
                "a{index}: {{ source: a{index}, rows: {rows}, minority: 0.5 }}
                 b{index}: {{ split: {settings}, input: a{index} }}
                 c{index}: {{ split: {settings}, input: b{index}.train }}
                 d{index}: {{ tune: SVC, cv: leave-one-out, candidates: {b}, input: c{index}.train }}\n"
            );
        }
    }
    let options = foldlint::Options { keep_graphs: true, ..Default::default() };
    let checked = foldlint::Project::new(options).check_bytes("a.yaml", super::with_steps(&steps));
    let graph = checked.files[0]
        .graph
        .as_ref()
        .unwrap_or_else(|| panic!("{:?}", checked.files[0].errors[0].message));
    for layout in Sizes::of(graph, None).divisions.values().filter_map(|division| division.layout) {
        for fold in [0, layout.folds / 2, layout.folds - 1].map(|index| layout.fold(index)) {
            assert!(fold.0.windows(2).all(|pair| pair[0].1.end == pair[1].1.start), "{layout:?}");
            assert!(fold.0.last().unwrap().1.end <= layout.rows, "{layout:?}");
            assert!(
                [Part::Train, Part::Test].iter().all(|&part| fold.rows(RowRole::Part(part)) > 0),
                "{layout:?}"
            );
        }
    }
    run(&steps, &[]).says("model fits: at least 18,446,744,073,709,551,615");
}
