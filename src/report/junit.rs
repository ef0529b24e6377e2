//! JUnit XML: a suite per file, and a test case per finding. A case fails only if the run does.

use std::io::{self, Write};
use std::path::Path;

use super::Run;
use super::entry::Entry;
use super::escape::{visible, xml};
use crate::path;

/// What a test case turns out as.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Failure,
    Error,
    /// It is reported, but stays below the gate.
    Skipped,
}

fn outcome(entry: Entry<'_>) -> Outcome {
    match entry {
        Entry::Finding(found) if found.fails_check => Outcome::Failure,
        Entry::Error(_) => Outcome::Error,
        _ => Outcome::Skipped,
    }
}

/// `tests`, `failures` and `errors`, as attributes. A file with nothing to say is one passed test.
fn totals(suites: &[&[Entry<'_>]]) -> String {
    let tests: usize = suites.iter().map(|entries| entries.len().max(1)).sum();
    let count = |wanted| {
        suites.iter().copied().flatten().filter(|entry| outcome(**entry) == wanted).count()
    };
    let (failures, errors) = (count(Outcome::Failure), count(Outcome::Error));
    format!(r#"tests="{tests}" failures="{failures}" errors="{errors}""#)
}

pub fn write(run: &Run, out: &mut dyn Write) -> io::Result<()> {
    let root = run.root();
    let mut suites = Vec::new();
    if !run.failures.is_empty() {
        suites.push(("foldlint".to_owned(), run.failures.iter().map(Entry::Error).collect()));
    }
    for file in &run.files {
        suites.push((path::relative(&file.path, &root), file.entries(false).collect::<Vec<_>>()));
    }
    let all: Vec<_> = suites.iter().map(|(_, entries)| entries.as_slice()).collect();
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(out, r#"<testsuites name="foldlint" {}>"#, totals(&all))?;
    for (name, entries) in &suites {
        let name = text(name);
        writeln!(out, r#"  <testsuite name="{name}" {}>"#, totals(&[entries]))?;
        if entries.is_empty() {
            writeln!(out, r#"    <testcase classname="{name}" name="no leakage" file="{name}"/>"#)?;
        }
        let mut names = rustc_hash::FxHashMap::default();
        for &entry in entries {
            // Readers keep only one of several cases with the same name.
            let step = entry.subject().map_or("", |found| &found.name);
            let number = names.entry((entry.kind(), step)).and_modify(|n| *n += 1).or_insert(1);
            let mut title = format!("{} {step}", entry.kind()).trim_end().to_owned();
            if *number > 1 {
                title += &format!(" ({number})");
            }
            write!(out, r#"    <testcase classname="{name}" name="{}""#, text(&title))?;
            write_case(entry, &root, out)?;
        }
        writeln!(out, "  </testsuite>")?;
    }
    writeln!(out, "</testsuites>")
}

fn write_case(entry: Entry<'_>, root: &Path, out: &mut dyn Write) -> io::Result<()> {
    if let Some(path) = entry.path() {
        write!(out, r#" file="{}""#, text(&path::relative(path, root)))?;
    }
    if let Some(place) = entry.place() {
        write!(out, r#" line="{}""#, place.position().file_line)?;
    }
    let (tag, kind) = match outcome(entry) {
        Outcome::Failure => ("failure", format!(r#" type="{}""#, entry.kind())),
        Outcome::Error => ("error", format!(r#" type="{}""#, entry.kind())),
        Outcome::Skipped => ("skipped", String::new()),
    };
    let message = text(&format!("{}: {}", entry.title(), entry.message()));
    let details = entry.format_lines().iter().map(|line| text(line)).collect::<Vec<_>>().join("\n");
    writeln!(out, ">\n      <{tag}{kind} message=\"{message}\">{details}</{tag}>\n    </testcase>")
}

fn text(text: &str) -> String {
    xml(&visible(text))
}
