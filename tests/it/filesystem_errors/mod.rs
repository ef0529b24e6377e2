//! The commands on a file system that is odd, forbidding or full, and on names that hold controls.
#![cfg(unix)]

mod controls;
mod names;
mod outputs;
mod permissions;
mod special;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{Output, Sandbox};

/// It has one leak, which `fix` repairs.
const SPEC: &str = include_str!("../../../rules/resample-before-split/leaky.yaml");
const SCRIPT: &str = include_str!("../../../rules/fit-before-split/leaky.py");

/// Each command that reads a file. `{}` is its name without the ending.
const READERS: [&str; 8] = [
    "check {}.yaml",
    "check {}.py --write-baseline b.json",
    "report {}.py",
    "graph {}.yaml",
    "plan {}.yaml",
    "diff {}.py {}.py",
    "fix {}.yaml",
    "extract {}.py",
];

/// Each command that takes `--output`, which stands last.
const WRITERS: [&str; 5] = [
    "check a.yaml --ignore resample-before-split -o",
    "report a.yaml -o",
    "graph a.yaml -o",
    "extract a.py --force -o",
    "schema -o",
];

fn project() -> Sandbox {
    Sandbox::with(&[("a.yaml", SPEC), ("a.py", SCRIPT)])
}

/// Runs `foldlint WORDS`.
fn run(sandbox: &Sandbox, words: &str) -> Output {
    sandbox.run(&words.split(' ').collect::<Vec<_>>())
}

fn tool(sandbox: &Sandbox, program: &str, args: &[&str]) -> Output {
    Output::of(&mut sandbox.program(program, args)).exits(0)
}

/// Every file under `directory`, with its bytes.
fn contents(directory: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let entries = fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path());
    let read = |path: PathBuf| match path.is_dir() {
        true => contents(&path),
        false => [(path.clone(), fs::read(path).unwrap_or_default())].into(),
    };
    entries.flat_map(read).collect()
}
