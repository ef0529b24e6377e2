//! GitLab's code quality report.

use std::io::{self, Write};

use serde_json::json;

use super::Run;
use super::entry::Entry;
use super::fingerprint::Fingerprints;
use super::json::{List, print};
use crate::path;
use crate::rules::{Impact, Severity};

pub fn write(run: &Run, out: &mut dyn Write) -> io::Result<()> {
    let root = &run.root();
    let issues = || {
        let mut fingerprints = Fingerprints::default();
        run.entries(false).into_iter().filter_map(move |entry| {
            let path = path::relative(entry.path()?, root);
            let line = entry.place().map_or(1, |place| place.position().file_line);
            Some(json!({
                "description": entry.sentence(),
                "check_name": entry.kind(),
                "fingerprint": fingerprints.next(entry, &path),
                "severity": severity(entry),
                "location": { "path": path, "lines": { "begin": line } },
            }))
        })
    };
    print(&List(issues), out)
}

fn severity(entry: Entry<'_>) -> &'static str {
    match (entry.severity(), entry.subject().map(|found| found.impact)) {
        (Severity::Error, Err(_)) => "blocker",
        (Severity::Error, Ok(Impact::High)) => "critical",
        (Severity::Error, Ok(Impact::Low)) => "major",
        (Severity::Warning, _) => "minor",
        (Severity::Note, _) => "info",
    }
}
