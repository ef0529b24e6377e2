//! Recognises foldlint's own reports, diagrams and schema, which `--output` may replace.
//!
//! Each test needs text that only foldlint writes, at the position where it writes it: another
//! tool's file in the same format, or a document that quotes a report, must not match.

/// The last line of a text report that has no summary because no file was checked.
pub const EMPTY_RUN_LINE: &str = "foldlint checked no file.";

/// `head` and `tail` are the two ends of a file, and may overlap.
pub fn is_own_output(head: &str, tail: &str) -> bool {
    is_json_output(head, tail) || is_markup_output(head) || is_text_report(head, tail)
}

fn is_json_output(head: &str, tail: &str) -> bool {
    let json: String = head.split_ascii_whitespace().collect();
    let is_report = json.starts_with(r#"{"findings":["#)
        && [head, tail].iter().any(|end| end.contains(r#""outdated_baseline":"#));
    let is_sarif =
        json.starts_with(r#"{"$schema":"#) && json.contains(r#""driver":{"name":"foldlint","#);
    let is_schema = json.starts_with(r#"{"type":"object","properties":{"foldlint":"#);
    is_report || is_sarif || is_schema || is_gitlab_report(&json)
}

/// The format has no field for the tool, so this goes by the form of the first fingerprint.
fn is_gitlab_report(json: &str) -> bool {
    let is_own_fingerprint = |(_, rest): (&str, &str)| {
        let hash = rest.split(':').next().unwrap_or_default();
        hash.len() == 16 && hash.bytes().all(|byte| byte.is_ascii_hexdigit())
    };
    json == "[]"
        || (json.starts_with(r#"[{"description":"#)
            && json.split_once(r#""fingerprint":""#).is_some_and(is_own_fingerprint))
}

fn is_markup_output(head: &str) -> bool {
    /// The start of the file and a marker within it: JUnit, HTML, SVG, DOT and Mermaid.
    const SIGNATURES: [(&str, &str); 5] = [
        ("<?xml ", "?>\n<testsuites name=\"foldlint\" "),
        ("<!DOCTYPE html>", " · foldlint</title>"),
        ("<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"diagram\" ", "--paper:"),
        ("digraph pipeline {\n", "  graph [fontname=Helvetica, fontsize=11, label="),
        ("flowchart TD\n", "(\"<b>"),
    ];
    // The Markdown title is `## `, a status symbol, and `foldlint: `.
    let title = head.strip_prefix("## ").and_then(|title| title.split_once(" foldlint: "));
    title.is_some_and(|(symbol, _)| !symbol.contains(|c: char| c.is_ascii()))
        || SIGNATURES.iter().any(|(start, marker)| head.starts_with(start) && head.contains(marker))
}

/// The `terminal`, `concise` and `github` formats start with a diagnostic and end with a summary.
fn is_text_report(head: &str, tail: &str) -> bool {
    const MAX_SUMMARY_LINES: usize = 10;
    let is_summary = |line: &str| {
        let has_totals = ["Found ", "No findings"].iter().any(|start| line.starts_with(start))
            && line.contains(". Checked ");
        has_totals || line.ends_with(" could not be checked.") || line == EMPTY_RUN_LINE
    };
    let is_diagnostic = |line: &str| {
        let is_title = |part: &str| {
            let level = part.split('[').next().unwrap_or_default();
            ["error", "warning", "note", "ignored", "not followed"].contains(&level)
        };
        (line.starts_with("::") && line.contains(" title=foldlint "))
            || line.split(": ").take(2).any(is_title)
    };
    head.lines().next().is_some_and(|line| is_diagnostic(line) || is_summary(line))
        && tail.lines().rev().take(MAX_SUMMARY_LINES).any(is_summary)
}
