//! `foldlint report` and `foldlint graph`.

mod base;
#[cfg(unix)]
mod browser;
#[cfg(unix)]
mod chromium;
mod code;
mod commands;
mod drawing;
mod names;
mod verdicts;

use std::io::Write;

use foldlint::internal::diagnostic::Run;
use foldlint::internal::project::{Options, Project};

use crate::support::{Sandbox, with_steps};

const FRAUD: &str = include_str!("../../data/report/fraud.yaml");
const NESTED: &str = include_str!("../../data/report/nested.yaml");

/// So many branches of four steps, each with a leak of its own.
fn leaky(branches: usize) -> String {
    let branch = |i| {
        format!(
            "t{i}: {{ transform: SelectKBest, input: d }}
            h{i}: {{ split: random, input: t{i} }}
            m{i}: {{ train: SVC, input: h{i}.train }}
            e{i}: {{ evaluate: m{i}, input: h{i}.test }}\n"
        )
    };
    let branches: String = (0..branches).map(branch).collect();
    with_steps(&format!("d: {{ source: a.csv, target: y }}\n{branches}"))
}

fn checked(name: &str, text: &str) -> Run {
    Project::new(Options { keep_graphs: true, ..Options::default() }).check_bytes(name, text)
}

/// What `foldlint COMMAND --format FORMAT` prints for a spec.
fn printed(command: &str, format: &str, spec: &str) -> String {
    let sandbox = Sandbox::with(&[("p.yaml", spec)]);
    sandbox.run(&[command, "--format", format, "p.yaml"]).exits(0).stdout
}

/// The first of these programs on `PATH`. Without one, a test is skipped aloud.
fn installed(names: &[&'static str]) -> Option<&'static str> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let exists =
        |name: &&str| std::env::split_paths(&path).any(|directory| directory.join(name).is_file());
    let found = names.iter().copied().find(exists);
    if found.is_none() {
        // The test runner hides what `eprintln!` prints.
        let _ =
            writeln!(std::io::stderr(), "\n*** SKIPPED: a test needs `{}` on PATH ***", names[0]);
    }
    found
}
