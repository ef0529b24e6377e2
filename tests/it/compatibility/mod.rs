//! Specs, configuration and baselines that were written for commit 39ab26a give the same results.
//!
//! A build of that commit wrote the baselines in `tests/data/compatibility/project` and the reports
//! in `tests/data/compatibility/expected`. The reports omit messages, help texts and traces.

use std::fs;

use serde_json::Value;

use crate::support::{Sandbox, repository};

/// The summary's keys that do not depend on the number of `incomplete-analysis` warnings.
#[rustfmt::skip]
const SUMMARY_KEYS: [&str; 9] = [
    "files", "unrelated_files", "unchecked_files", "scores", "errors", "notes", "ignored", "baselined",
    "outdated_baseline",
];

fn copy_project() -> Sandbox {
    let (sandbox, root) = (Sandbox::new(), repository("tests/data/compatibility/project"));
    for entry in ignore::Walk::new(&root).map(Result::unwrap).filter(|it| it.path().is_file()) {
        sandbox.write(entry.path().strip_prefix(&root).unwrap(), fs::read(entry.path()).unwrap());
    }
    sandbox
}

/// Returns the elements of the array `entries` whose rule existed at that commit.
fn filter_released_rules(entries: &Value) -> Vec<&Value> {
    entries.as_array().unwrap().iter().filter(|it| it["rule"] != "incomplete-analysis").collect()
}

/// Repeats the run that is recorded as `name`. The report may have gained keys.
fn assert_same_report(name: &str) {
    let path = repository(&format!("tests/data/compatibility/expected/{name}.json"));
    let expected: Value = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
    let arguments = expected["arguments"].as_array().unwrap().iter();
    let arguments: Vec<_> = arguments.map(|argument| argument.as_str().unwrap()).collect();
    let exit_code = expected["exit_code"].as_i64().unwrap() as i32;
    let actual = copy_project().check(&arguments).exits(exit_code).json();

    for list in ["findings", "ignored", "errors"] {
        let [actual, expected] = [&actual[list], &expected[list]].map(filter_released_rules);
        for (actual_entry, expected_entry) in actual.iter().zip(&expected) {
            for (key, value) in expected_entry.as_object().unwrap() {
                assert_eq!(actual_entry.get(key), Some(value), "`{key}` of {expected_entry}");
            }
        }
        assert_eq!(actual.len(), expected.len(), "{list}: {actual:#?}");
    }
    for key in SUMMARY_KEYS {
        assert_eq!(actual["summary"][key], expected["summary"][key], "`{key}` of the summary");
    }
}

#[test]
fn nearest_configuration_gives_the_same_report() {
    assert_same_report("nearest_configuration");
}

#[test]
fn default_settings_give_the_same_report() {
    assert_same_report("no_configuration");
}

#[test]
fn explicit_configuration_gives_the_same_report() {
    assert_same_report("explicit_configuration");
}

#[test]
fn pyproject_configuration_gives_the_same_report() {
    assert_same_report("pyproject_without_baseline");
}

#[test]
fn complete_baseline_suppresses_every_finding() {
    assert_same_report("complete_baseline");
}

#[test]
fn partial_baseline_gives_the_same_new_and_outdated_findings() {
    assert_same_report("partial_baseline");
}

#[test]
fn new_baseline_has_the_same_entries() {
    let sandbox = copy_project();
    sandbox.run(&["check", "--write-baseline", "new-baseline.json"]).exits(0);
    let [actual, expected] = ["new-baseline.json", "complete-baseline.json"]
        .map(|path| serde_json::from_str::<Value>(&sandbox.read(path)).unwrap());
    assert_eq!(actual["version"], expected["version"]);
    assert_eq!(
        filter_released_rules(&actual["findings"]),
        filter_released_rules(&expected["findings"])
    );
}
