//! SARIF 2.1.0, for code scanning services and editors.

use std::fmt::Write as _;
use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;
use serde_json::{Value, json};

use super::entry::Entry;
use super::fingerprint::Fingerprints;
use super::json::{List, print};
use super::{Diagnostic, Place, Run, TraceEntry};
use crate::diagnostic::CodeLocation;
use crate::path;
use crate::rules::{RULES, Role, Rule};

use crate::text::Position;

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

#[derive(Serialize)]
struct Log<R> {
    #[serde(rename = "$schema")]
    schema: &'static str,
    version: &'static str,
    runs: [Analysis<R>; 1],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Analysis<R> {
    tool: Value,
    column_kind: &'static str,
    invocations: [Value; 1],
    results: R,
}

pub fn write(run: &Run, out: &mut dyn Write) -> io::Result<()> {
    write_entries(&run.entries(false), &[], &run.root(), out)
}

/// Writes `entries`, with paths from `root`. `extra_rules` are those that the registry lacks.
pub fn write_entries(
    entries: &[Entry<'_>],
    extra_rules: &[&Rule],
    root: &Path,
    out: &mut dyn Write,
) -> io::Result<()> {
    let rules = &[RULES, extra_rules].concat();
    let results = || {
        let mut fingerprints = Fingerprints::default();
        let findings = entries.iter().filter_map(|entry| entry.subject().ok());
        findings.map(move |found| result(found, rules, root, &mut fingerprints))
    };
    let driver = json!({
        "name": "foldlint",
        "version": env!("CARGO_PKG_VERSION"),
        "rules": rules.iter().map(|rule| descriptor(rule)).collect::<Value>(),
    });
    let notices = entries.iter().copied().filter(|entry| entry.subject().is_err());
    let invocation = json!({
        "executionSuccessful": !entries.iter().any(|entry| matches!(entry, Entry::Error(_))),
        "toolExecutionNotifications": notices.map(|entry| notification(entry, root)).collect::<Value>(),
    });
    let analysis = Analysis {
        tool: json!({ "driver": driver }),
        column_kind: "unicodeCodePoints",
        invocations: [invocation],
        results: List(results),
    };
    print(&Log { schema: SCHEMA, version: "2.1.0", runs: [analysis] }, out)
}

fn descriptor(rule: &Rule) -> Value {
    let page = super::manual::page(rule);
    json!({
        "id": rule.name,
        "shortDescription": { "text": rule.summary },
        "fullDescription": { "text": format!("{}.", rule.summary) },
        "help": { "text": page, "markdown": page },
        "defaultConfiguration": { "level": rule.severity },
        "properties": { "tags": ["correctness", "data-leakage"] },
    })
}

fn result(
    found: &Diagnostic,
    rules: &[&Rule],
    root: &Path,
    fingerprints: &mut Fingerprints,
) -> Value {
    let entry = Entry::Finding(found);
    let fingerprint = fingerprints.next(entry, &path::relative(found.place.path(), root));
    let mut result = json!({
        "ruleId": found.rule.name,
        "ruleIndex": rules.iter().position(|rule| rule.name == found.rule.name),
        "level": found.severity,
        "message": message(&entry.sentence()),
        "partialFingerprints": { "foldlint/v1": fingerprint },
        "properties": { "impact": found.impact, "step": found.name },
    });
    result["locations"] = [location(found.place.path(), Some(&found.place), root)].into();
    if !(found.scores.is_empty() && found.consequences.is_empty()) {
        let scores = found.scores.iter().map(|score| {
            let CodeLocation { path, start, end } = &score.location;
            let mut related = location(path, None, root);
            related["physicalLocation"]["region"] = region(*start, *end);
            related["message"] = message(&format!("affects {score}"));
            related
        });
        let consequences = found.consequences.iter().map(|finding| {
            let mut related = location(finding.place.path(), Some(&finding.place), root);
            related["message"] =
                message(&format!("causes {}: {}", finding.rule.name, finding.message));
            related
        });
        // SARIF requires the elements to be distinct.
        let add_id = |(id, mut related): (usize, Value)| {
            related["id"] = id.into();
            related
        };
        result["relatedLocations"] = scores.chain(consequences).enumerate().map(add_id).collect();
    }
    if !found.trace.is_empty() {
        let mut flows = json!([{ "threadFlows": [{}] }]);
        flows[0]["threadFlows"][0]["locations"] =
            found.trace.iter().map(|m| hop(m, root)).collect();
        result["codeFlows"] = flows;
    }
    if let Some(fix) = &found.fix {
        let replacements = fix.file_edits.iter().map(|edit| {
            let region = format_region(edit.start, edit.end);
            json!({ "deletedRegion": region, "insertedContent": { "text": edit.text } })
        });
        let mut location = location(found.place.path(), None, root);
        let change = json!({
            "artifactLocation": location["physicalLocation"]["artifactLocation"].take(),
            "replacements": replacements.collect::<Value>(),
        });
        result["fixes"] =
            json!([{ "description": message(&fix.summary), "artifactChanges": [change] }]);
    }
    result
}

fn hop(mark: &TraceEntry, root: &Path) -> Value {
    let importance = if mark.role == Role::Via { "important" } else { "essential" };
    let mut hop = json!({ "importance": importance });
    hop["location"] = location(mark.place.path(), Some(&mark.place), root);
    hop["location"]["message"] = message(&format!("{}: {}", mark.name, mark.message));
    hop
}

fn notification(entry: Entry<'_>, root: &Path) -> Value {
    let locations: Value =
        entry.path().map(|path| location(path, entry.place(), root)).into_iter().collect();
    json!({ "level": entry.severity(), "message": message(&entry.sentence()), "locations": locations })
}

/// In a message, `[text](target)` is a link and `{0}` a placeholder.
fn message(text: &str) -> Value {
    let mut plain = text.replace('{', "{{").replace('}', "}}");
    if plain.contains("](") {
        plain = plain.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]");
    }
    json!({ "text": plain })
}

fn location(path: &Path, place: Option<&Place>, root: &Path) -> Value {
    let uri = uri(&path::relative(path, root));
    let mut location = json!({
        "physicalLocation": { "artifactLocation": { "uri": uri, "uriBaseId": "%SRCROOT%" } }
    });
    if let Some(place) = place {
        location["physicalLocation"]["region"] = region(place.position(), place.get_end_position());
    }
    location
}

fn region(start: Position, end: Position) -> Value {
    if start.cell.is_some() {
        // A column of a cell is not a column of the notebook's JSON.
        return json!({ "startLine": start.file_line });
    }
    format_region(start, end)
}

fn format_region(start: Position, end: Position) -> Value {
    json!({
        "startLine": start.line,
        "startColumn": start.column,
        "endLine": end.line,
        "endColumn": end.column,
    })
}

fn uri(path: &str) -> String {
    path.bytes().fold(String::new(), |mut uri, byte| {
        if byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte) {
            uri.push(byte.into());
        } else {
            let _ = write!(uri, "%{byte:02X}");
        }
        uri
    })
}
