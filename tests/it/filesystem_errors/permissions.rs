//! Files and directories that may not be read or written.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::process::Command;

use super::{READERS, SCRIPT, SPEC, WRITERS, contents, project, run, tool};
use crate::support::{Output, Sandbox};

const NOBODY: u32 = 65534;

/// Someone to whom permissions apply. Root runs a copy of the binary as `nobody`, who may not be
/// able to reach the build directory.
struct User(Option<Sandbox>);

fn is_root(sandbox: &Sandbox) -> bool {
    sandbox.path("").metadata().unwrap().uid() == 0
}

fn set_mode(sandbox: &Sandbox, path: &str, mode: u32) {
    fs::set_permissions(sandbox.path(path), Permissions::from_mode(mode)).unwrap();
}

impl User {
    fn owning(sandbox: &Sandbox) -> Self {
        Self(is_root(sandbox).then(|| {
            tool(sandbox, "chown", &["-R", &NOBODY.to_string(), "."]);
            let home = Sandbox::new();
            tool(&home, "cp", &[env!("CARGO_BIN_EXE_foldlint"), "."]);
            tool(&home, "chmod", &["755", ".", "foldlint"]);
            home
        }))
    }

    fn run(&self, sandbox: &Sandbox, words: &str) -> Output {
        let Some(home) = &self.0 else { return run(sandbox, words) };
        let mut command = Command::new(home.path("foldlint"));
        command.args(words.split(' ')).current_dir(sandbox.path("")).uid(NOBODY).gid(NOBODY);
        Output::of(&mut command)
    }
}

#[test]
fn what_cannot_be_read_never_passes() {
    let sandbox = project();
    sandbox.write("shut/a.yaml", SPEC).write("shut/a.py", SCRIPT).write("open/a.yaml", SPEC);
    sandbox.write("set/a.yaml", SPEC).write("set/foldlint.toml", "").write("old.json", "");
    sandbox.write("main.py", "from a import *\nprint(model.score(X_test, y_test))\nimport sklearn");
    let user = User::owning(&sandbox);
    for path in ["a.yaml", "a.py", "shut", "set/foldlint.toml", "old.json"] {
        set_mode(&sandbox, path, 0);
    }
    let files = READERS.iter().flat_map(|it| ["a", "shut/a"].map(|name| it.replace("{}", name)));
    let directories = ["check", "report", "graph", "plan", "fix", "diff open"]
        .iter()
        .flat_map(|command| ["shut", "set"].map(|directory| format!("{command} {directory}")));
    let baselines = ["check open --baseline old.json", "check open --write-baseline old.json"];
    for words in files.chain(directories).chain(baselines.map(String::from)) {
        user.run(&sandbox, &words).exits(2).says("cannot be read").says("ermission denied");
    }
    user.run(&sandbox, "check .").exits(2).says("shut: cannot be read").says("open/a.yaml:4:3");
    user.run(&sandbox, "check main.py -v").says("`a.py` cannot be read");
    set_mode(&sandbox, "shut", 0o700);
}

#[test]
fn what_may_not_be_written_stays_as_it_is() {
    let sandbox = project();
    sandbox.write("locked/a.yaml", SPEC).write("old.txt", "").write("theirs.yaml", SPEC);
    let user = User::owning(&sandbox);
    for (path, mode) in [("a.yaml", 0o444), ("old.txt", 0o444), ("locked", 0o555)] {
        set_mode(&sandbox, path, mode);
    }
    let before = contents(&sandbox.path(""));
    let writers = WRITERS.iter().chain(&["check a.py --write-baseline"]);
    let outputs = writers.flat_map(|it| [format!("{it} old.txt"), format!("{it} locked/new.txt")]);
    for words in outputs.chain(["fix a.yaml", "fix locked", "init locked"].map(String::from)) {
        user.run(&sandbox, &words).exits(2).says("cannot be written").says("ermission denied");
    }
    if user.0.is_some() {
        chown(sandbox.path("theirs.yaml"), Some(0), None).unwrap();
        user.run(&sandbox, "fix theirs.yaml").exits(2).says("ermission denied");
    }
    user.run(&sandbox, "check locked").exits(1);
    user.run(&sandbox, "fix --diff locked").exits(1);
    assert_eq!(contents(&sandbox.path("")), before);
    set_mode(&sandbox, "locked", 0o700);
}

#[test]
fn a_repaired_file_keeps_its_owner_and_mode() {
    let sandbox = project();
    if is_root(&sandbox) {
        chown(sandbox.path("a.yaml"), Some(NOBODY), Some(NOBODY)).unwrap();
    }
    set_mode(&sandbox, "a.yaml", 0o640);
    let about = || sandbox.path("a.yaml").metadata().map(|it| (it.uid(), it.gid(), it.mode()));
    let before = about().unwrap();
    run(&sandbox, "fix a.yaml").exits(0).says("Made 1 repair");
    assert_eq!(about().unwrap(), before);
}
