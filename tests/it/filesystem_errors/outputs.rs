//! Where a result goes: never over an input, and whole or not at all.

use std::fs;
use std::os::unix::fs::symlink;

use super::{READERS, SPEC, WRITERS, contents, project, run};
use crate::support::Output;

#[test]
fn no_output_replaces_an_input() {
    let sandbox = project();
    sandbox.write("other.yaml", SPEC).write("spec.txt", SPEC).write("params.yaml", "a: 1\n");
    sandbox.write("foldlint.toml", "").write("n.ipynb", "{}");
    symlink("a.py", sandbox.path("link.txt")).unwrap();
    run(&sandbox, "check a.yaml --write-baseline b.json").exits(0);
    let before = contents(&sandbox.path(""));
    for writer in WRITERS {
        let specs = ["./a.yaml", "other.yaml", "spec.txt", "params.yaml"];
        let specs = specs.into_iter().filter(|_| !writer.starts_with("extract"));
        for input in specs.chain(["a.py", "n.ipynb", "link.txt", "foldlint.toml", "b.json"]) {
            run(&sandbox, &format!("{writer} {input}")).exits(2).says("output");
        }
    }
    for input in ["a.yaml", "a.py", "foldlint.toml"] {
        run(&sandbox, &format!("check a.yaml --write-baseline {input}")).exits(2);
    }
    run(&sandbox, "extract a.py -o a.yaml").exits(2).says("--force");
    run(&sandbox, "init a.yaml").exits(2).says("exists already");
    assert_eq!(contents(&sandbox.path("")), before);

    sandbox.write("broken.txt", "steps: [");
    run(&sandbox, "check broken.txt -o broken.txt").exits(2).says("one of the checked files");
}

#[test]
fn no_output_replaces_a_file_that_foldlint_did_not_write() {
    let sandbox = project();
    let summary = "No findings. Checked 1 file and traced 1 score.\n";
    let files = [
        ("data.csv", "id,y\n1,0\n"),
        ("model.pkl", "\u{80}\u{4}\0\0"),
        ("params.yaml", "seed: 1\n"),
        ("build.log", &format!("Compiling\n{summary}")),
        ("padded.txt", &format!("{}data", " ".repeat(100_000))),
        ("audit.json", r#"{"findings": [], "summary": {}}"#),
        ("labels.json", r#"[{"description": "cat", "fingerprint": "7"}]"#),
        (
            "other.sarif",
            r#"{"$schema": "", "runs": [{"tool": {"driver": {"name": "ruff", "rules": []}}}]}"#,
        ),
        ("tests.xml", "<?xml version=\"1.0\"?>\n<testsuites name=\"pytest\" tests=\"0\"/>"),
        ("index.html", "<!DOCTYPE html><title>foldlint</title>"),
        ("notes.md", "## Using foldlint: notes\n"),
        ("flow.mmd", "flowchart TD\n  n0 --> n1\n"),
        ("flow.dot", "digraph pipeline {\n  a -> b\n}\n"),
        ("logo.svg", "<svg xmlns=\"http://www.w3.org/2000/svg\"/>"),
    ];
    for (path, text) in files {
        sandbox.write(path, text);
        for writer in WRITERS.into_iter().chain(["check a.yaml --write-baseline"]) {
            run(&sandbox, &format!("{writer} {path}")).exits(2).says("foldlint did not write");
        }
        assert_eq!(sandbox.read(path), text);
    }
}

#[test]
fn an_output_replaces_an_empty_file_or_an_earlier_output() {
    let sandbox = project();
    sandbox.write("clean.py", include_str!("../../../rules/fit-before-split/clean.py"));
    sandbox.write("broken.yaml", "foldlint: 1\nsteps: [").write("bad/foldlint.toml", "?");
    sandbox.write("plain.py", "print(1)").write("empty/notes.txt", "");
    (0..100).for_each(|index| _ = sandbox.write(format!("many/{index}.yaml"), SPEC));
    let mut commands = vec!["schema".to_owned()];
    for path in ["a.py", "clean.py", "plain.py", "broken.yaml", "bad", "empty", "many"] {
        let formats = ["terminal", "concise", "json", "sarif", "github", "gitlab", "junit"];
        commands.extend(formats.map(|format| format!("check {path} -v --format {format}")));
    }
    for path in ["a.py", "clean.py"] {
        commands.extend(["html", "markdown"].map(|it| format!("report {path} --format {it}")));
        commands.extend(["mermaid", "dot", "svg"].map(|it| format!("graph {path} --format {it}")));
    }
    for command in commands {
        run(sandbox.write("out", ""), &format!("{command} -o out"));
        let written = sandbox.read("out");
        assert!(!written.is_empty(), "{command}");
        let output = run(&sandbox, "graph a.yaml -o out");
        assert_eq!(output.code, 0, "{command} wrote what src/cli/signature.rs rejects:\n{written}");
    }
    for _ in 0..2 {
        run(&sandbox, "extract a.py --force -o out").exits(0);
    }
}

#[test]
fn a_dash_is_standard_output_and_an_open_file_is_added_to() {
    let sandbox = project();
    for writer in WRITERS {
        let plain = run(&sandbox, writer.trim_end_matches(" -o").trim_end_matches(" --force"));
        for name in ["-", "/dev/stdout"] {
            assert_eq!(run(&sandbox, &format!("{writer} {name}")).stdout, plain.stdout);
        }
    }
    sandbox.write("log", "earlier\n");
    let log = fs::File::options().append(true).open(sandbox.path("log")).unwrap();
    Output::of(sandbox.command(&["graph", "a.yaml", "-o", "/dev/stderr"]).stderr(log)).exits(0);
    assert!(sandbox.read("log").starts_with("earlier\nflowchart"), "{}", sandbox.read("log"));
}

fn printers() -> impl Iterator<Item = String> {
    let others = ["fix --diff a.yaml", "init -", "rules", "schema", "explain no-refit"];
    READERS.into_iter().chain(others).map(|words| words.replace("{}", "a"))
}

#[test]
fn a_closed_pipe_changes_no_exit_code() {
    for words in printers().chain(["check missing.py --format sarif".into(), "--help".into()]) {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let sandbox = project();
        let mut command = sandbox.command(&words.split(' ').collect::<Vec<_>>());
        command.stdout(writer.try_clone().unwrap()).stderr(writer);
        assert_eq!(Output::of(&mut command).code, run(&project(), &words).code, "{words}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_device_is_an_error() {
    for words in printers() {
        let (sandbox, full) = (project(), fs::File::create("/dev/full").unwrap());
        let mut command = sandbox.command(&words.split(' ').collect::<Vec<_>>());
        Output::of(command.stdout(full)).exits(2).says("No space left");
    }
    for writer in WRITERS {
        run(&project(), &format!("{writer} /dev/full")).exits(2).says("No space left");
    }
}

#[test]
fn a_write_that_fails_leaves_every_file_as_it_was() {
    let sandbox = project();
    run(&sandbox, "graph a.yaml -o old.txt").exits(0);
    run(&sandbox, "check a.py --write-baseline b.json").exits(0);
    let before = contents(&sandbox.path(""));
    let outputs = WRITERS.iter().flat_map(|it| [format!("{it} old.txt"), format!("{it} new.txt")]);
    let others = ["fix a.yaml", "init", "check --write-baseline b.json"];
    for words in outputs.chain(others.map(String::from)) {
        // No file may grow, as on a full disk.
        let script = format!("ulimit -f 0; trap '' XFSZ; exec foldlint {words}");
        let output = sandbox.shell(&script).exits(2).says("cannot be written");
        assert!(!output.stderr.contains(".tmp"), "{}", output.stderr);
        assert_eq!(contents(&sandbox.path("")), before, "{words}");
    }
}
