//! The exact findings of each pipeline in `examples/`.

use std::fs;

use crate::support::{Output, Sandbox, repository};

/// For each directory, the step and the rule of every finding in its `leaky.yaml`.
const LEAKS: &[(&str, &[(&str, &str)])] = &[
    ("baseline", &[("rmse", "no-holdout")]),
    (
        "fraud",
        &[
            ("payments", "unavailable-feature"),
            ("balanced", "resample-before-split"),
            ("holdout", "unstratified-split"),
            ("balanced_train", "resample-outside-fold"),
            ("balanced_test", "resampled-test"),
        ],
    ),
    ("imaging", &[("normalised", "fit-outside-fold"), ("search", "group-overlap")]),
    ("llm-fine-tune", &[("model", "train-test-overlap"), ("template", "test-in-selection")]),
    (
        "model-choice",
        &[
            ("family", "unpaired-comparison"),
            ("settings", "single-split-selection"),
            ("model", "no-refit"),
        ],
    ),
    (
        "nested-tuning",
        &[
            ("best", "test-in-selection"),
            ("flat_search", "unnested-selection"),
            ("search", "train-on-future"),
        ],
    ),
    (
        "patients",
        &[
            ("filled", "fit-before-split"),
            ("scaled", "fit-outside-fold"),
            ("search", "group-overlap"),
            ("scaled_test", "fit-on-test"),
        ],
    ),
    (
        "recommender",
        &[
            ("features", "future-feature"),
            ("holdout", "cross-series-future"),
            ("candidates", "resampled-test"),
        ],
    ),
    (
        "sales",
        &[
            ("filled", "future-feature"),
            ("features", "target-in-features"),
            ("folds", "gap-too-short"),
            ("model", "unnested-selection"),
        ],
    ),
    (
        "trading",
        &[
            ("shuffled", "shuffle-on-temporal"),
            ("unpurged", "gap-too-short"),
            ("unbuffered", "buffer-too-short"),
            ("unembargoed", "embargo-too-short"),
        ],
    ),
];

fn check(directory: &str, file: &str) -> Output {
    let path = repository("examples").join(directory).join(file);
    Sandbox::new().check(&["--fail-on", "note", path.to_str().unwrap()])
}

#[test]
fn leaky_pipelines_give_exactly_their_findings() {
    for (directory, leaks) in LEAKS {
        let output = check(directory, "leaky.yaml").exits(1);
        let (steps, rules) = (output.column("findings", "step"), output.rules());
        let found: Vec<_> = steps.iter().zip(&rules).map(|(s, r)| (&**s, &**r)).collect();
        assert_eq!(found, *leaks, "{directory}");
    }
}

#[test]
fn fixed_pipelines_have_no_finding() {
    for (directory, _) in LEAKS {
        assert!(check(directory, "fixed.yaml").exits(0).rules().is_empty(), "{directory}");
    }
}

#[test]
fn the_readme_lists_every_example_with_its_findings() {
    let entries = fs::read_dir(repository("examples")).unwrap();
    // The project with its `dvc.yaml` has a test of its own.
    let holds_specs = |path: &std::path::Path| path.is_dir() && !path.join("dvc.yaml").exists();
    let directories = entries.filter(|entry| holds_specs(&entry.as_ref().unwrap().path()));
    assert_eq!(directories.count(), LEAKS.len());

    let readme = fs::read_to_string(repository("examples/README.md")).unwrap();
    for (directory, leaks) in LEAKS {
        let rules: Vec<_> = leaks.iter().map(|(_, rule)| format!("`{rule}`")).collect();
        let (start, end) = (format!("| `{directory}` |"), format!("| {} |", rules.join(", ")));
        assert!(readme.lines().any(|row| row.starts_with(&start) && row.ends_with(&end)), "{end}");
    }
}
