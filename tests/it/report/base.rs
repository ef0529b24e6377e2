//! `report --base`, and the CI formats of `diff`.

use std::fs;

use serde_json::json;

use super::{FRAUD, leaky};
use crate::support::{Sandbox, repository};

const SCRIPT: &str = "import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.model_selection import train_test_split
train, test = train_test_split(pd.read_csv('a.csv'))
# placeholder
model = Ridge().fit(train[['a']], train['y'])
print(model.score(test[['a']], test['y']))
";
const ADDED_LINE: &str = "train = pd.concat([train, test])";

/// A change that introduces one finding, fixes one, keeps one and weakens validation once.
fn create_changed_repository() -> Sandbox {
    let [leaky_spec, clean_spec] = ["leaky", "clean"].map(|name| {
        fs::read_to_string(repository(&format!("rules/fit-on-test/{name}.yaml"))).unwrap()
    });
    let sandbox = Sandbox::with(&[
        ("train.py", SCRIPT),
        ("legacy.yaml", FRAUD),
        ("fixed.yaml", &leaky_spec),
        ("deleted.yaml", &leaky(1)),
    ]);
    sandbox.git(&["init", "--quiet"]);
    sandbox.commit();
    sandbox.write("train.py", SCRIPT.replace("# placeholder", ADDED_LINE));
    sandbox.write("fixed.yaml", clean_spec);
    fs::remove_file(sandbox.path("deleted.yaml")).unwrap();
    sandbox
}

#[test]
fn the_change_comes_first_with_its_lines() {
    let sandbox = create_changed_repository();
    for (format, added_line) in [
        ("markdown", format!("+{ADDED_LINE}")),
        ("html", format!(r#"<span class="added" data-line="5">{ADDED_LINE}</span>"#)),
    ] {
        let report = sandbox.run(&["report", "--base", "HEAD", "--format", format]).exits(0).stdout;
        let title = "This change introduces 1 finding and weakens validation";
        let parts =
            [title, &added_line, "spec-deleted", "No longer found", "SMOTE", "Entry points"];
        let offsets = parts.map(|part| report.find(part).unwrap_or_else(|| panic!("no {part}")));
        assert!(offsets.is_sorted(), "{format}: {offsets:?}");
    }
    sandbox.run(&["report", "--base", "no-such-branch"]).exits(2).says("is not a commit");
}

#[test]
fn annotations_are_on_the_changed_line() {
    let sandbox = create_changed_repository();
    let run_diff = |format| sandbox.run(&["diff", "--base", "HEAD", "--format", format]).exits(1);
    run_diff("github")
        .says("::error title=foldlint (train-test-overlap),file=train.py,line=5,")
        .says("::error title=foldlint (weakened-validation),file=deleted.yaml,line=1,");
    let run = run_diff("sarif").json()["runs"][0].take();
    let results = run["results"].as_array().unwrap().iter().map(|result| {
        let rule = &run["tool"]["driver"]["rules"][result["ruleIndex"].as_u64().unwrap() as usize];
        json!([rule["id"], result["locations"][0]["physicalLocation"]["region"]["startLine"]])
    });
    let expected = [json!(["train-test-overlap", 5]), json!(["weakened-validation", 1])];
    assert_eq!(results.collect::<Vec<_>>(), expected);
}

#[cfg(unix)]
#[test]
fn the_action_writes_the_job_summary() {
    let action = fs::read_to_string(repository("action.yml")).unwrap();
    let action: serde_json::Value = serde_yaml::from_str(&action).unwrap();
    let script = action["runs"]["steps"].as_array().unwrap().last().unwrap()["run"].as_str();
    let sandbox = create_changed_repository();
    fs::create_dir_all(sandbox.path("foldlint/bin")).unwrap();
    let binary = env!("CARGO_BIN_EXE_foldlint");
    std::os::unix::fs::symlink(binary, sandbox.path("foldlint/bin/foldlint")).unwrap();
    let mut command = sandbox.program("bash", &["-e", "-c", script.unwrap()]);
    command.env("RUNNER_TEMP", sandbox.path("")).env("GITHUB_STEP_SUMMARY", "summary.md");
    command.envs([("PATHS", "train.py"), ("JOB_SUMMARY", "true"), ("BASE", "HEAD")]);
    crate::support::Output::of(&mut command).exits(1).says("::error ");
    assert!(sandbox.read("summary.md").contains("This change introduces 1 finding\n"));
}
