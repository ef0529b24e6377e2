//! A baseline after files are renamed.

use std::fs;

use super::*;
use crate::support::{Output, Sandbox};

const SCRIPT: &str = include_str!("../../../rules/fit-before-split/leaky.py");

/// A repository with one commit, which holds `files` and their baseline.
fn create_repository(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::with(files);
    sandbox.write("foldlint.toml", "baseline = 'base.json'");
    sandbox.run(&["check", "--write-baseline", "base.json"]).exits(0);
    sandbox.commit();
    sandbox
}

#[test]
fn entries_follow_a_renamed_file_or_directory() {
    let sandbox =
        create_repository(&[("a.py", SCRIPT), ("ml/b.yaml", LEAKY), ("ml/c.yaml", LEAKY)]);
    sandbox.git(&["mv", "ml", "models"]);
    sandbox.git(&["mv", "a.py", "models/train.py"]);
    sandbox.write("models/train.py", format!("# Trains the model.\n{SCRIPT}"));
    let assert_baselined = |output: Output| {
        let summary = &output.exits(0).json()["summary"];
        assert_eq!([&summary["baselined"], &summary["outdated_baseline"]], [3, 0]);
    };
    assert_baselined(sandbox.check(&[]));
    sandbox.check(&["models/train.py"]).exits(0);
    sandbox.git(&["commit", "-qam", "rename"]);
    assert_baselined(sandbox.check(&[]));

    let url = format!("file://{}", sandbox.path("").display());
    let shallow_clone = Sandbox::new();
    shallow_clone.git(&["clone", "-q", "--depth", "1", &url, "."]);
    assert_baselined(shallow_clone.check(&[]));

    sandbox.run(&["check", "--write-baseline", "base.json"]).exits(0).says("3 findings");
    assert!(sandbox.read("base.json").contains("models/train.py"));
}

#[test]
fn a_copy_is_not_a_rename() {
    let sandbox = create_repository(&[("a.py", SCRIPT)]);
    sandbox.write("b.py", SCRIPT);
    assert_eq!(sandbox.check(&[]).exits(1).column("findings", "path"), ["b.py"]);
    sandbox.git(&["mv", "a.py", "c.py"]);
    assert_eq!(sandbox.check(&[]).exits(1).rules().len(), 1);
}

#[test]
fn a_new_finding_in_a_renamed_file_fails() {
    let sandbox = create_repository(&[("a.yaml", LEAKY)]);
    sandbox.git(&["mv", "a.yaml", "b.yaml"]);
    let spec = LEAKY.replace("    input: balanced\n", "    input: reduced\n");
    sandbox.write("b.yaml", spec + "  reduced: { transform: PCA, input: balanced }\n");
    assert_eq!(sandbox.check(&[]).exits(1).rules(), ["fit-before-split"]);
}

#[test]
fn a_deleted_file_does_not_cover_the_same_statement_in_a_different_file() {
    let constants: String = (0..100).map(|index| format!("OPTION_{index} = {index}\n")).collect();
    let sandbox = create_repository(&[("old.py", &(constants + SCRIPT))]);
    sandbox.git(&["rm", "-q", "old.py"]);
    sandbox.git(&["commit", "-qm", "delete"]);
    sandbox.write("new.py", SCRIPT).check(&[]).exits(1);
}

#[test]
fn a_rename_keeps_the_entries_of_a_rule_that_is_off() {
    let sandbox = create_repository(&[("a.yaml", LEAKY)]);
    fs::rename(sandbox.path("a.yaml"), sandbox.path("b.yaml")).unwrap();
    sandbox.run(&["check", "--write-baseline", "base.json", "--ignore", LEAK]).says("1 finding");
    sandbox.check(&[]).exits(0);
}
