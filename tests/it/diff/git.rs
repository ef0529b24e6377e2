use std::fs;

use super::{CLEAN, LEAKY, changes, edit};
use crate::support::{NONE, Output, Sandbox};

fn against_head(sandbox: &Sandbox, directory: &str, args: &[&str]) -> Output {
    let args = [&["diff", "--format", "json", "--base", "HEAD"], args].concat();
    Output::of(sandbox.command(&args).current_dir(sandbox.path(directory)))
}

#[test]
fn the_files_on_disk_are_compared_with_a_revision() {
    let other = edit(LEAKY, "a.csv", "b.csv");
    let sandbox = Sandbox::with(&[("ml/모델 a.yaml", CLEAN), ("b.yaml", &other)]);
    sandbox.commit();
    assert_eq!(changes(&against_head(&sandbox, "", &[]).exits(0)), NONE);

    sandbox.write("ml/모델 a.yaml", LEAKY);
    fs::remove_file(sandbox.path("b.yaml")).unwrap();
    let status = sandbox.git(&["status", "--porcelain"]);
    let (leak, deleted) = ("introduced:fit-before-split", "weakened:spec-deleted");
    assert_eq!(changes(&against_head(&sandbox, "", &[]).exits(1)), [leak, deleted]);
    assert_eq!(changes(&against_head(&sandbox, "ml", &[])), [leak]);
    assert_eq!(changes(&against_head(&sandbox, "ml", &["../b.yaml"])), [deleted]);
    assert_eq!(changes(&against_head(&sandbox, "", &["--exclude", "b.yaml"])), [leak]);
    assert_eq!(
        changes(&against_head(
            &sandbox,
            "",
            &[sandbox.path("ml").canonicalize().unwrap().to_str().unwrap()]
        )),
        [leak]
    );
    assert_eq!(sandbox.git(&["status", "--porcelain"]), status);
}

#[test]
fn each_version_has_its_own_configuration_unless_one_is_named() {
    let sandbox = Sandbox::with(&[("ml/a.yaml", LEAKY), ("foldlint.toml", "")]);
    sandbox.commit();
    sandbox
        .write("foldlint.toml", "exclude = ['ml/a.yaml']")
        .write("ml/new.yaml", edit(CLEAN, "a.csv", "b.csv"));
    assert_eq!(changes(&against_head(&sandbox, "ml", &[])), ["weakened:file-unchecked"]);
    assert_eq!(changes(&against_head(&sandbox, "ml", &["--config", "../foldlint.toml"])), NONE);
}

#[test]
fn mending_a_broken_spec_passes() {
    let sandbox = Sandbox::with(&[("a.yaml", &edit(CLEAN, "input: data", "input: dta"))]);
    sandbox.commit();
    against_head(&sandbox, "", &[]).exits(2);
    sandbox.write("a.yaml", CLEAN);
    against_head(&sandbox, "", &[]).exits(0).says("counts as new");
}

#[cfg(unix)]
#[test]
fn links_are_followed_in_both_versions() {
    let sandbox = Sandbox::with(&[("shared/a.yaml", LEAKY), ("ml/notes.txt", "")]);
    for (target, link) in [("../shared/a.yaml", "ml/a.yaml"), ("nowhere", "ml/b.yaml")] {
        std::os::unix::fs::symlink(target, sandbox.path(link)).unwrap();
    }
    sandbox.commit();
    assert_eq!(against_head(&sandbox, "ml", &[]).exits(0).json()["summary"]["unchanged"], 1);
}

#[test]
fn no_revision_or_path_is_taken_for_an_option() {
    let sandbox = Sandbox::with(&[("--all.yaml", CLEAN)]);
    sandbox.commit();
    for revision in ["--output=made", "--all", "-h", "nowhere", "HEAD..HEAD", "^HEAD", ""] {
        sandbox.run(&["diff", &format!("--base={revision}")]).exits(2).says("is not a commit");
    }
    assert_eq!(sandbox.git(&["status", "--porcelain"]), "");
    sandbox.write("--all.yaml", LEAKY);
    assert_eq!(
        changes(&against_head(&sandbox, "", &["--", "--all.yaml"])),
        ["introduced:fit-before-split"]
    );
}

#[test]
fn what_is_in_neither_version_is_an_error() {
    let sandbox = Sandbox::with(&[("a.yaml", CLEAN)]);
    against_head(&sandbox, "", &[]).exits(2).says("not in a git repository");
    sandbox.commit();
    against_head(&sandbox, "", &["b.yaml"]).exits(2).says("cannot be read");
}

#[test]
fn a_script_is_read_with_the_modules_of_its_own_revision() {
    let script = "import pandas as pd
from sklearn.model_selection import cross_val_score
from sklearn.svm import SVC
from features import prepare
df = pd.read_csv('a.csv')
print(cross_val_score(SVC(), prepare(df.drop(columns='y')), df['y']))
";
    let module = "from sklearn.decomposition import PCA\ndef prepare(X):\n    return X\n";
    let sandbox = Sandbox::with(&[("train.py", script), ("features.py", module)]);
    sandbox.commit();
    sandbox.write("features.py", edit(module, "return X", "return PCA().fit_transform(X)"));
    let output = against_head(&sandbox, "", &["train.py"]).exits(1);
    assert_eq!(output.column("introduced", "path"), ["features.py"]);
}
