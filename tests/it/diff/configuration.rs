//! Configuration changes that relax the check.

use std::fs;

use super::{CLEAN, LEAKY, changes};
use crate::support::{NONE, Output, Sandbox};

fn diff_against_head(sandbox: &Sandbox, paths: &[&str]) -> Output {
    sandbox.run(&[&["diff", "--format", "json", "--base", "HEAD"], paths].concat())
}

fn list_messages(old_config: &str, new_config: &str) -> Vec<String> {
    let sandbox = Sandbox::with(&[("old/a.yaml", CLEAN), ("new/a.yaml", CLEAN)]);
    sandbox.write("old/foldlint.toml", old_config).write("new/foldlint.toml", new_config);
    sandbox.run(&["diff", "--format", "json", "old", "new"]).column("weakened", "message")
}

fn format_override(pattern: &str) -> String {
    format!("overrides = [{{ paths = ['{pattern}'], ignore = ['fit-before-split'] }}]")
}

#[test]
fn a_relaxation_is_reported_and_its_reversal_is_not() {
    let [narrow, wide] = ["ml/b.py", "ml/"].map(format_override);
    for (strict, relaxed, expected) in [
        ("", "ignore = ['fit-before-split']", "`fit-before-split` is switched off"),
        (
            "select = ['no-refit', 'spec-drift']",
            "select = ['no-refit']",
            "`spec-drift` is switched off",
        ),
        (
            "",
            "levels.fit-before-split = 'note'",
            "`fit-before-split` is lowered from error to note",
        ),
        (
            "levels.unstratified-split = 'error'",
            "",
            "`unstratified-split` is lowered from error to warning",
        ),
        ("", &narrow, "`fit-before-split` is switched off for `ml/b.py`"),
        (&narrow, &wide, "`fit-before-split` is switched off for `ml/`"),
        ("fail-on = 'warning'", "", "`fail-on` is raised from warning to error"),
        ("", "fail-on-impact = 'high'", "`fail-on-impact` is raised from low to high"),
        ("exclude = ['v[12]']", "exclude = ['v[12]', 'ml/']", "`ml/` is now excluded"),
        ("exclude = ['ml/*.py']", "exclude = ['*.py']", "`*.py` is now excluded"),
        ("exclude = ['./b.py']", "exclude = ['b.py']", "`b.py` is now excluded"),
        ("exclude = ['*.py', '!b.py']", "exclude = ['*.py']", "`b.py` is now excluded"),
    ] {
        assert_eq!(list_messages(strict, relaxed), [expected]);
        assert_eq!(list_messages(relaxed, strict), NONE, "{expected}");
        assert_eq!(list_messages(relaxed, relaxed), NONE, "{expected}");
    }
}

#[test]
fn a_change_cannot_add_a_leak_and_hide_it() {
    for (path, config, expected) in [
        ("foldlint.toml", "ignore = ['fit-before-split']", "weakened:rule-relaxed"),
        ("foldlint.toml", "exclude = ['ml/']", "weakened:exclude-added"),
        ("ml/foldlint.toml", "exclude = ['*']", "weakened:exclude-added"),
        (
            "ml/pyproject.toml",
            "tool.foldlint.ignore = ['fit-before-split']",
            "weakened:rule-relaxed",
        ),
    ] {
        let sandbox = Sandbox::with(&[("a.yaml", CLEAN)]);
        sandbox.commit();
        sandbox.write("ml/b.yaml", LEAKY).write(path, config);
        let output = diff_against_head(&sandbox, &[]).exits(1);
        assert_eq!(changes(&output), [expected]);
        assert_eq!(output.column("weakened", "path"), [path]);
    }
}

#[test]
fn a_deleted_configuration_above_the_paths_is_compared() {
    let sandbox = Sandbox::with(&[("ml/a.yaml", CLEAN), ("foldlint.toml", "fail-on = 'note'")]);
    sandbox.commit();
    diff_against_head(&sandbox, &["ml"]).exits(0);
    fs::remove_file(sandbox.path("foldlint.toml")).unwrap();
    for path in ["ml", "ml/a.yaml"] {
        let output = diff_against_head(&sandbox, &[path]).exits(1);
        assert_eq!(output.column("weakened", "path"), ["foldlint.toml"]);
    }
}

#[test]
fn an_export_without_the_configuration_is_not_stricter() {
    let sandbox = Sandbox::with(&[("export/a.yaml", CLEAN), ("project/ml/a.yaml", CLEAN)]);
    sandbox.write("project/foldlint.toml", "exclude = ['data/']");
    sandbox.run(&["diff", "export", "project/ml"]).exits(0);
    sandbox.run(&["diff", "export/a.yaml", "project/ml/a.yaml"]).exits(0);
}

#[test]
fn a_tracked_file_that_gitignore_matches_is_in_both_versions() {
    let sandbox = Sandbox::with(&[("models/a.yaml", LEAKY)]);
    sandbox.commit();
    sandbox.write(".gitignore", "models/").commit();
    assert_eq!(diff_against_head(&sandbox, &[]).exits(0).json()["summary"]["unchanged"], 1);
}
