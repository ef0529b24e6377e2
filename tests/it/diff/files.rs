use super::{CLEAN, LEAKY, changes, diff, edit};
use crate::support::{Output, Sandbox};

fn directories(files: &[(&str, &str)]) -> Output {
    Sandbox::with(files).run(&["diff", "--format", "json", "old", "new"])
}

#[test]
fn files_are_paired_by_path_and_then_by_content() {
    let other = edit(CLEAN, "a.csv", "b.csv");
    let output = directories(&[
        ("old/a.yaml", LEAKY),
        ("new/moved/renamed.yaml", &edit(LEAKY, "SVC", "Ridge")),
        ("old/b.yaml", &other),
        ("new/c.yaml", &edit(LEAKY, "a.csv", "c.csv")),
    ]);
    assert_eq!(changes(&output), ["introduced:fit-before-split", "weakened:spec-deleted"]);
    assert_eq!(output.column("introduced", "path"), ["new/c.yaml"]);
    assert_eq!(output.exits(1).column("weakened", "path"), ["new/b.yaml"]);
}

#[test]
fn a_configuration_cannot_hide_a_finding() {
    for (config, change) in [
        ("ignore = ['fit-before-split']", "weakened:rule-relaxed"),
        ("levels = { fit-before-split = 'note' }", "weakened:rule-relaxed"),
        ("exclude = ['a.yaml']", "weakened:file-unchecked"),
    ] {
        let output = directories(&[
            ("old/a.yaml", LEAKY),
            ("new/a.yaml", LEAKY),
            ("new/foldlint.toml", config),
        ]);
        assert_eq!(changes(&output.exits(1)), [change], "{config}");
    }
}

#[test]
fn bad_input_exits_2() {
    let broken = edit(CLEAN, "input: data", "input: dta");
    for output in [diff(LEAKY, &broken), diff(&broken, LEAKY)] {
        assert_eq!(output.exits(2).says("dta").json()["summary"]["files"], 0);
    }
    let sandbox =
        Sandbox::with(&[("a.yaml", CLEAN), ("empty/notes.txt", ""), ("full/a.yaml", CLEAN)]);
    sandbox.run(&["diff", "a.yaml"]).exits(2).says("give two paths");
    sandbox.run(&["diff", "a.yaml", "gone.yaml"]).exits(2).says("cannot be read");
    sandbox.run(&["diff", "full", "gone"]).exits(2).says("cannot be read");
    sandbox.run(&["diff", "a.yaml", "empty"]).exits(2).says("cannot be compared with a folder");
    sandbox.run(&["diff", "empty", "empty"]).exits(2).says("found no spec");
}
