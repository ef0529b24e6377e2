//! Links that lead nowhere, and pipes.

use std::os::unix::fs::symlink;
use std::{fs, thread};

use super::{READERS, SPEC, WRITERS, project, run, tool};

#[test]
fn a_link_to_nothing_is_an_error_if_named_and_passed_over_if_not() {
    let sandbox = project();
    for ending in ["yaml", "py"] {
        symlink(format!("loop.{ending}"), sandbox.path(format!("loop.{ending}"))).unwrap();
        symlink("nothing", sandbox.path(format!("gone.{ending}"))).unwrap();
        tool(&sandbox, "mkfifo", &[&format!("pipe.{ending}")]);
    }
    symlink(".", sandbox.path("again")).unwrap();
    for words in READERS.iter().flat_map(|it| ["loop", "gone"].map(|name| it.replace("{}", name))) {
        run(&sandbox, &words).exits(2).says("cannot be read");
    }
    sandbox.write("a.py", format!("import loop, gone, pipe, again.again.a\n{}", super::SCRIPT));
    run(&sandbox, "check").exits(1).says("Checked 2 files");
    run(&sandbox, "check --skip-unrelated pipe.yaml pipe.py a.yaml").exits(1);
    for words in ["report", "plan", "diff . .", "extract a.py", "fix ."] {
        run(&sandbox, words).exits(0);
    }
}

#[test]
fn an_output_goes_through_a_link_and_leaves_it_one() {
    for writer in WRITERS.iter().chain(&["check a.yaml --write-baseline"]) {
        let sandbox = project();
        sandbox.write("out/other", "");
        symlink("new.txt", sandbox.path("out/link")).unwrap();
        symlink("loop", sandbox.path("loop")).unwrap();
        run(&sandbox, &format!("{writer} out/link")).exits(0);
        run(&sandbox, &format!("{writer} loop")).exits(2).says("cannot be written");
        assert!(sandbox.path("out/link").is_symlink() && sandbox.path("loop").is_symlink());
        assert_ne!(sandbox.read("out/new.txt"), "");
    }
}

#[test]
fn a_configuration_or_its_baseline_must_be_a_file() {
    let sandbox = project();
    symlink("shared.toml", sandbox.path("foldlint.toml")).unwrap();
    run(&sandbox, "check").exits(2).says("foldlint.toml: it is a broken link");
    tool(&sandbox, "mkfifo", &["pipe"]);
    sandbox.write("shared.toml", "baseline = 'pipe'");
    run(&sandbox, "check").exits(2).says("`baseline` names something that is not a file");
}

#[test]
fn a_gitignore_without_an_end_is_not_read() {
    let sandbox = project();
    sandbox.write("piped/inner/b.yaml", SPEC).write("linked/c.py", super::SCRIPT);
    sandbox.write(".gitignore", "a.yaml");
    tool(&sandbox, "mkfifo", &["piped/.gitignore"]);
    symlink("../piped/.gitignore", sandbox.path("linked/.gitignore")).unwrap();
    run(&sandbox, "check").exits(1).says("Checked 3 files");
    for path in ["piped", "piped/inner", "linked/c.py"] {
        run(&sandbox, &format!("check {path}")).exits(1).says("Checked 1 file");
    }
}

#[test]
fn a_named_pipe_is_read_once() {
    let sandbox = project();
    tool(&sandbox, "mkfifo", &["pipe.yaml"]);
    let pipe = sandbox.path("pipe.yaml");
    let feeder = thread::spawn(|| fs::write(pipe, format!("{SPEC}code: a.py\n")));
    run(&sandbox, "check pipe.yaml").exits(1).says("pipe.yaml:4:3").says("a.py:9:5");
    feeder.join().unwrap().unwrap();
    run(&sandbox, "fix pipe.yaml").exits(2).says("not pipes");
    run(&sandbox, "init pipe.yaml").exits(2).says("exists already");
    run(&sandbox, "check a.yaml --write-baseline pipe.yaml").exits(2).says("not a regular file");
    run(&sandbox, "check /dev/zero").exits(2).says("over the limit");
}

#[test]
fn an_output_may_be_a_named_pipe() {
    let sandbox = project();
    tool(&sandbox, "mkfifo", &["pipe"]);
    for writer in WRITERS {
        let pipe = sandbox.path("pipe");
        let reader = thread::spawn(|| fs::read(pipe));
        run(&sandbox, &format!("{writer} pipe")).exits(0);
        assert!(!reader.join().unwrap().unwrap().is_empty());
    }
}
