//! Files and directories with odd names work as any others do.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;

use super::controls::assert_inert;
use super::{SCRIPT, SPEC, tool};
use crate::support::{Output, Sandbox};

const NAMES: &[&[u8]] = &[
    b"two  words",
    b"line\nbreak\r\t",
    b"--dash",
    b"q\"uo'te $(x) *#%",
    "\u{1b}[2J\u{9b}\u{202e}é한".as_bytes(),
    // macOS has no such names.
    #[cfg(target_os = "linux")]
    b"caf\xe9",
];

const CONFIGURATION: &str =
    "overrides = [{ paths = ['*.py'], levels = { fit-before-split = 'note' } }]";

/// Runs `foldlint WORDS`, with `name` for each `{}`.
#[track_caller]
fn run(sandbox: &Sandbox, words: &str, name: &OsStr) -> Output {
    let args = words.split(' ').map(|word| fill(word, name));
    let output = Output::of(sandbox.command(&[]).args(args));
    assert_inert(&format!("{}{}", output.stdout, output.stderr), words);
    output
}

fn fill(pattern: &str, name: &OsStr) -> OsString {
    pattern.split("{}").map(OsStr::new).collect::<Vec<_>>().join(name)
}

#[test]
fn in_every_command() {
    for name in NAMES.iter().map(|name| OsStr::from_bytes(name)) {
        let sandbox = Sandbox::new();
        let run = |words| run(&sandbox, words, name);
        sandbox.write(fill("{}/{}.yaml", name), SPEC).write(fill("{}/{}.py", name), SCRIPT);
        sandbox.write(fill("{}/foldlint.toml", name), CONFIGURATION);
        run("check -- {}").exits(1).says("1 error").says("1 note");
        run("check --write-baseline={}.json").exits(0).says("2 findings");
        run("check --baseline={}.json").exits(0).says("2 in the baseline");
        run("report --output={}.html").exits(0);
        run("graph -- {}/{}.py").exits(0);
        run("plan -- {}").exits(0);

        sandbox.commit();
        sandbox.write("fix.patch", run("fix --diff -- {}").exits(1).stdout);
        tool(&sandbox, "git", &["apply", "fix.patch"]);
        run("diff --base HEAD -- {}").exits(0).says("1 fixed");
        tool(&sandbox, "git", &["apply", "--reverse", "fix.patch"]);
        run("fix -- {}/{}.yaml").exits(0).says("Made 1 repair");

        run("init -- {}.yml").exits(0);
        run("extract --output={}.yaml -- {}/{}.py").exits(0);
        let files = if name.to_str().is_some() { "Checked 2 files" } else { "Checked 1 file" };
        run("check -- {}.yaml").exits(1).says(files);
    }
}

#[test]
fn a_module_is_found_in_such_a_directory() {
    let (module, rest) = SCRIPT.split_once("model = ").unwrap();
    for name in NAMES.iter().filter_map(|name| str::from_utf8(name).ok()).map(OsStr::new) {
        let sandbox = Sandbox::new();
        sandbox.write(fill("{}/prepare.py", name), module);
        sandbox.write(fill("{}/a.py", name), format!("from prepare import *\nmodel = {rest}"));
        run(&sandbox, "check -- {}/a.py", name).exits(1).says("prepare.py:9:5");
    }
}
