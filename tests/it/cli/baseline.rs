//! `--write-baseline` and `--baseline`.

use serde_json::{Value, json};

use super::*;
use crate::support::{Output, Sandbox};

fn recorded(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::with(files);
    sandbox.run(&["check", "--write-baseline", "base.json"]).exits(0);
    sandbox
}

fn against(sandbox: &Sandbox) -> Output {
    sandbox.check(&["--baseline", "base.json"])
}

fn listed(sandbox: &Sandbox) -> Vec<String> {
    let file: Value = serde_json::from_str(&sandbox.read("base.json")).unwrap();
    let rows = file["findings"].as_array().unwrap().iter();
    rows.map(|row| row["path"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn the_file_is_versioned_sorted_and_the_same_every_time() {
    let sandbox = Sandbox::with(&[("b.yaml", LEAKY), ("a/a.yaml", LEAKY)]);
    sandbox
        .run(&["check", "--write-baseline", "base.json", "./b.yaml", "a"])
        .exits(0)
        .says("2 findings");
    let first = sandbox.read("base.json");
    let row =
        |path| json!({"path": path, "rule": LEAK, "step": "balanced", "code": "smote", "count": 1});
    let expected = json!({
        "format": "foldlint-baseline", "version": 1, "findings": [row("a/a.yaml"), row("b.yaml")],
    });
    assert_eq!(serde_json::from_str::<Value>(&first).unwrap(), expected);
    sandbox.run(&["check", "--write-baseline", "base.json"]).exits(0);
    assert_eq!(sandbox.read("base.json"), first);
    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 3);
}

#[test]
fn it_survives_moved_lines_and_another_working_directory() {
    let sandbox = recorded(&[("ml/a.yaml", LEAKY)]);
    let moved = LEAKY.replace("  balanced:\n", "\n\n  balanced:\n    description: more rows\n");
    sandbox.write("ml/a.yaml", moved.replace('\n', "\r\n"));
    assert_eq!(against(&sandbox).exits(0).json()["summary"]["baselined"], 1);
    sandbox.write("foldlint.toml", "baseline = 'base.json'");
    Output::of(sandbox.command(&["check"]).current_dir(sandbox.path("ml"))).exits(0);
    sandbox.check(&["--no-baseline"]).exits(1);
}

#[test]
fn it_does_not_excuse_the_same_mistake_in_a_new_place() {
    let sandbox = recorded(&[("a.yaml", LEAKY), ("b.yaml", LEAKY), ("c.yaml", &fitting("PCA"))]);
    sandbox.write("b.yaml", LEAKY.replace("balanced", "again")).write("new.yaml", LEAKY);
    sandbox.write("c.yaml", fitting("SelectKBest"));
    let output = against(&sandbox).exits(1);
    assert_eq!(output.column("findings", "path"), ["b.yaml", "c.yaml", "new.yaml"]);
    assert_eq!(output.json()["summary"]["outdated_baseline"], 2);
}

#[test]
fn a_name_is_the_same_composed_or_in_parts() {
    let sandbox = recorded(&[("cafe\u{301}.yaml", LEAKY)]);
    assert_eq!(listed(&sandbox), ["caf\u{e9}.yaml"]);
    against(&sandbox).exits(0);
}

#[test]
fn writing_keeps_what_the_run_did_not_cover() {
    let sandbox = recorded(&["a.yaml", "b.yaml", "c.yaml", "d.yaml"].map(|path| (path, LEAKY)));
    sandbox.write("a.yaml", CLEAN).write("b.yaml", BROKEN);
    std::fs::remove_file(sandbox.path("d.yaml")).unwrap();
    sandbox.run(&["check", "--write-baseline", "base.json", "a.yaml", "b.yaml"]).exits(2);
    assert_eq!(listed(&sandbox), ["b.yaml", "c.yaml"]);
    sandbox
        .run(&["check", "--write-baseline", "base.json", "--select", "no-refit", "c.yaml"])
        .exits(0);
    assert_eq!(listed(&sandbox), ["b.yaml", "c.yaml"]);
}

#[test]
fn writing_never_replaces_another_kind_of_file() {
    let sandbox = Sandbox::with(&[("a.yaml", LEAKY)]);
    sandbox.run(&["check", "--write-baseline", "a.yaml"]).exits(2).says("would replace");
    assert_eq!(sandbox.read("a.yaml"), LEAKY);
}

#[test]
fn a_damaged_baseline_is_refused() {
    let sandbox = recorded(&[("a.yaml", LEAKY)]);
    let good = sandbox.read("base.json");
    for (text, cause) in [
        (good.replace("\"version\": 1", "\"version\": 2"), "has version 2"),
        (good.replace("\"count\"", "\"cout\""), "unknown field `cout`"),
        (good.replace(LEAK, "resample"), "there is no rule"),
        (format!("<<<<<<< HEAD\n{good}"), "not a valid baseline"),
        (good[..good.len() / 2].to_owned(), "not a valid baseline"),
        (String::new(), "not a valid baseline"),
    ] {
        against(sandbox.write("base.json", text)).exits(2).says(cause);
    }
    sandbox.check(&["--baseline", "missing.json"]).exits(2).says("cannot be read");
    against(sandbox.write("base.json", format!("\u{feff}{}", good.replace('\n', "\r\n")))).exits(0);
}

#[test]
fn concurrent_writers_keep_every_entry() {
    let paths: Vec<_> = (10..26).map(|index| format!("{index}.yaml")).collect();
    let sandbox = Sandbox::with(&paths.iter().map(|path| (&**path, LEAKY)).collect::<Vec<_>>());
    std::thread::scope(|scope| {
        for path in &paths {
            scope.spawn(|| sandbox.run(&["check", "--write-baseline", "base.json", path]).exits(0));
        }
    });
    assert_eq!(listed(&sandbox), paths);
}
