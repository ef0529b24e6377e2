//! Which files a run reads.

use super::*;
use crate::support::{Output, Sandbox};

fn leaking(paths: &[&str]) -> Sandbox {
    Sandbox::with(&paths.iter().map(|path| (*path, LEAKY)).collect::<Vec<_>>())
}

fn paths(output: Output) -> Vec<String> {
    output.exits(1).column("findings", "path")
}

#[test]
fn files_come_in_a_fixed_order_and_once() {
    let sandbox = leaking(&["z.yaml", "a/b.YML", "a/a.yaml", ".ml/p.yaml", "notes.txt"]);
    assert_eq!(paths(sandbox.check(&[])), [".ml/p.yaml", "a/a.yaml", "a/b.YML", "z.yaml"]);
    let overlapping = sandbox.check(&["z.yaml", "a", "./a/a.yaml", "a/../z.yaml", "notes.txt"]);
    assert_eq!(paths(overlapping), ["z.yaml", "a/a.yaml", "a/b.YML", "notes.txt"]);
}

#[test]
fn other_peoples_directories_are_left_out() {
    let sandbox = leaking(&[
        "a.yaml",
        "env311/lib/a.yaml",
        "mamba/a.yaml",
        "lib/site-packages/a.yaml",
        "node_modules/a.json",
        ".ipynb_checkpoints/a.yaml",
        "._a.yaml",
    ]);
    sandbox.write("env311/pyvenv.cfg", "").write("mamba/conda-meta/history", "");
    assert_eq!(paths(sandbox.check(&[])), ["a.yaml"]);
    assert_eq!(paths(sandbox.check(&["env311"])), ["env311/lib/a.yaml"]);
}

#[test]
fn gitignore_applies_without_a_repository_but_not_from_above_one() {
    let sandbox = leaking(&["a.yaml", "out/b.yaml", "repo/c.yaml"]);
    sandbox.write(".gitignore", "out/\nc.yaml\n").write("repo/.git/HEAD", "");
    assert_eq!(paths(sandbox.check(&[])), ["a.yaml", "repo/c.yaml"]);
    assert_eq!(paths(sandbox.check(&["out/b.yaml"])), ["out/b.yaml"]);
    assert_eq!(paths(sandbox.check(&["repo"])), ["repo/c.yaml"]);
}

#[test]
fn a_tracked_file_is_checked_even_if_gitignore_matches_it() {
    let tracked = ["b.gen.yaml", "src/models/deep/모델 a.yaml"];
    let sandbox = leaking(&tracked);
    sandbox.commit();
    sandbox.write(".gitignore", "models/\n*.gen.yaml\n").write("src/models/.gitignore", "!*");
    for untracked in ["c.gen.yaml", "models/a.yaml", "src/models/a.yaml", "src/models/dee/a.yaml"] {
        sandbox.write(untracked, LEAKY);
    }
    assert_eq!(paths(sandbox.check(&[])), tracked);
    assert_eq!(paths(sandbox.check(&["src"])), tracked[1..]);
    assert_eq!(paths(sandbox.check(&["--exclude", "models/"])), tracked[..1]);

    // Without git, any ignored file may be tracked.
    let mut command = sandbox.command(&["check", "--format", "json"]);
    assert_eq!(paths(Output::of(command.env("PATH", sandbox.path("bin")))).len(), 6);
}

#[test]
fn a_nested_repository_has_its_own_tracked_files() {
    let sandbox = leaking(&["inner/out/a.yaml"]);
    for arguments in
        [&["init", "-q"][..], &["-C", "inner", "init", "-q"], &["-C", "inner", "add", "."]]
    {
        sandbox.git(arguments);
    }
    sandbox.write("inner/.gitignore", "out/").write("inner/out/b.yaml", LEAKY);
    assert_eq!(paths(sandbox.check(&[])), ["inner/out/a.yaml"]);
}

#[test]
fn unrelated_data_never_fails_a_directory_but_a_broken_spec_does() {
    let sandbox = Sandbox::with(&[
        ("a.yaml", CLEAN),
        ("chart.yaml", "{{ if .Values }}: [\n"),
        (".gitlab-ci.yml", "foldlint:\n  script: foldlint check\n"),
        ("package.json", r#"{"scripts": {"foldlint": "foldlint check"}}"#),
    ]);
    sandbox.write("binary.json", [0xff, 0, 0x80]).write("huge.json", "[");
    std::fs::File::options()
        .write(true)
        .open(sandbox.path("huge.json"))
        .unwrap()
        .set_len(1 << 31)
        .unwrap();
    assert_eq!(sandbox.check(&[]).exits(0).json()["summary"]["files"], 1);
    sandbox.check(&["huge.json"]).exits(2).says("over the limit");

    sandbox.write("broken.yaml", BROKEN).write("latin1.yaml", b"foldlint: 1\nname: caf\xe9\n");
    let output = sandbox.check(&[]).exits(2).says("not UTF-8");
    assert_eq!(output.json()["summary"]["unchecked_files"], 2);
}

#[test]
fn a_large_spec_is_found_with_its_mark_at_either_end() {
    let (steps, padding) =
        (LEAKY.trim_start_matches("foldlint: 1\n"), "# padding\n".repeat(120_000));
    let sandbox = Sandbox::with(&[
        ("first.yaml", &format!("{LEAKY}{padding}")),
        ("last.yaml", &format!("{steps}{padding}foldlint: 1\n")),
    ]);
    assert_eq!(paths(sandbox.check(&[])), ["first.yaml", "last.yaml"]);
}

#[test]
fn the_hooks_arguments_leave_unrelated_and_excluded_files_alone() {
    let sandbox = leaking(&["a.yaml", "old/a.yaml", ".ipynb_checkpoints/a.yaml"]);
    sandbox.write("ci.yaml", "jobs: [").write("b.yaml", BROKEN);
    sandbox.write("foldlint.toml", "exclude = ['old']");
    let manifest =
        std::fs::read_to_string(crate::support::repository(".pre-commit-hooks.yaml")).unwrap();
    let entry = manifest.lines().find_map(|line| line.strip_prefix("  entry: foldlint ")).unwrap();
    let hook =
        |files: &str| sandbox.run(&entry.split(' ').chain(files.split(' ')).collect::<Vec<_>>());
    hook("ci.yaml old/a.yaml .ipynb_checkpoints/a.yaml").exits(0);
    hook("ci.yaml a.yaml").exits(1);
    hook("b.yaml").exits(2);
}

#[cfg(unix)]
#[test]
fn links_pipes_and_odd_names_do_no_harm() {
    use std::os::unix::fs::symlink;

    let sandbox = leaking(&["real/-a b\n.yaml", "spec.txt"]);
    symlink("..", sandbox.path("real/up")).unwrap();
    symlink("loop.yaml", sandbox.path("loop.yaml")).unwrap();
    symlink("missing", sandbox.path("dangling.json")).unwrap();
    symlink("spec.txt", sandbox.path("link.yaml")).unwrap();
    assert!(
        std::process::Command::new("mkfifo")
            .arg(sandbox.path("pipe.yaml"))
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(paths(sandbox.check(&[])), ["link.yaml", "real/-a b\n.yaml"]);
    sandbox.check(&["loop.yaml"]).exits(2).says("cannot be read");

    let pipe = sandbox.path("pipe.yaml");
    let writer = std::thread::spawn(move || std::fs::write(pipe, LEAKY));
    assert_eq!(paths(sandbox.check(&["pipe.yaml"])), ["pipe.yaml"]);
    writer.join().unwrap().unwrap();
}

#[cfg(target_os = "linux")]
#[test]
fn a_name_need_not_be_text() {
    use std::os::unix::ffi::OsStrExt;

    let sandbox = Sandbox::new();
    sandbox.write(std::ffi::OsStr::from_bytes(b"caf\xe9.yaml"), LEAKY);
    assert_eq!(paths(sandbox.check(&[])), ["caf\u{fffd}.yaml"]);
}
