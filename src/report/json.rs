//! One JSON object for programs. `docs/cli.md` lists its keys.

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::Path;

use serde::{Serialize, Serializer};

use super::{Checked, Diagnostic, LocatedError, Place, Run, Summary, TraceEntry, escape};
use crate::diagnostic::{
    AnalysisGap, CodeLocation, Impact, RelatedFinding, Role, ScoreDescription, ScoreResult,
    ScoreStatus, Severity,
};
use crate::graph::GapKind;
use crate::text::{Name, Position};

use crate::diagnostic::Fix;
use crate::text::Document;

/// Writes an iterator as an array without collecting it.
pub struct List<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for List<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// Escapes what JSON lets stand in a string but a terminal acts on. Each write holds whole characters.
struct Inert<'a>(&'a mut dyn Write);

impl Write for Inert<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let text = str::from_utf8(bytes).map_err(io::Error::other)?;
        self.0.write_all(escape::json(text).as_bytes()).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Writes `value` and ends the line.
pub fn print(value: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    // serde_json writes a few bytes at a time, which is slow through a trait object.
    let mut out = io::BufWriter::new(Inert(out));
    serde_json::to_writer_pretty(&mut out, value)?;
    writeln!(out)?;
    out.flush()
}

pub fn write(run: &Run, out: &mut dyn Write) -> io::Result<()> {
    #[derive(Serialize)]
    struct Root<F, S, E, W, L, I> {
        findings: F,
        scores: S,
        errors: E,
        warnings: W,
        not_followed: L,
        ignored: I,
        summary: Summary,
    }
    let files = || run.files.iter();
    let ignored = || files().flat_map(Checked::ignored);
    let root = Root {
        findings: List(|| run.findings().map(|found| finding(found, None))),
        scores: List(|| {
            files().flat_map(|file| file.scores.iter().map(move |it| serialize_score(file, it)))
        }),
        errors: List(|| run.errors().map(problem)),
        warnings: List(|| files().flat_map(|file| &file.skipped).map(problem)),
        not_followed: List(|| files().flat_map(|file| &file.analysis_gaps).map(serialize_gap)),
        ignored: List(|| ignored().map(|(found, reason)| finding(found, Some(reason)))),
        summary: Summary::of(run),
    };
    print(&root, out)
}

#[derive(Default, Serialize)]
struct Location<'a> {
    path: Cow<'a, str>,
    line: Option<u32>,
    column: Option<u32>,
    end_line: Option<u32>,
    end_column: Option<u32>,
    cell: Option<u32>,
}

impl<'a> Location<'a> {
    fn new(path: &'a Path, start: Position, end: Position) -> Self {
        Self {
            path: path.to_string_lossy(),
            line: Some(start.line),
            column: Some(start.column),
            end_line: Some(end.line),
            end_column: Some(end.column),
            cell: start.cell,
        }
    }
}

fn location(place: &Place) -> Location<'_> {
    Location::new(place.path(), place.position(), place.get_end_position())
}

fn serialize_location(location: &CodeLocation) -> Location<'_> {
    Location::new(&location.path, location.start, location.end)
}

fn serialize_description(score: &ScoreDescription) -> impl Serialize {
    #[derive(Serialize)]
    struct Description<'a, C> {
        #[serde(flatten)]
        location: Location<'a>,
        metric: &'a str,
        models: &'a [Name],
        call_sites: C,
        entry_point: Cow<'a, str>,
    }
    Description {
        location: serialize_location(&score.location),
        metric: &score.metric,
        models: &score.models,
        call_sites: List(|| score.call_sites.iter().map(serialize_location)),
        entry_point: score.entry_point.to_string_lossy(),
    }
}

fn serialize_consequence(finding: &RelatedFinding) -> impl Serialize {
    #[derive(Serialize)]
    struct Consequence<'a> {
        rule: &'a str,
        #[serde(flatten)]
        location: Location<'a>,
        message: &'a str,
    }
    Consequence {
        rule: finding.rule.name,
        location: location(&finding.place),
        message: &finding.message,
    }
}

fn serialize_score<'a>(file: &'a Checked, score: &'a ScoreResult) -> impl Serialize {
    #[derive(Serialize)]
    struct Score<'a, D, G, A> {
        #[serde(flatten)]
        description: D,
        name: &'a str,
        status: ScoreStatus,
        gaps: G,
        assumptions: A,
    }
    Score {
        description: serialize_description(&score.description),
        name: &score.name,
        status: score.status,
        gaps: List(|| score.gaps.iter().map(|&index| serialize_gap(&file.analysis_gaps[index]))),
        assumptions: List(|| score.assumptions.iter().map(ToString::to_string)),
    }
}

fn serialize_gap(gap: &AnalysisGap) -> impl Serialize {
    #[derive(Serialize)]
    struct Gap<E> {
        kind: GapKind,
        #[serde(flatten)]
        error: E,
    }
    Gap { kind: gap.kind, error: problem(&gap.error) }
}

pub fn finding<'a>(found: &'a Diagnostic, reason: Option<&'a str>) -> impl Serialize {
    #[derive(Serialize)]
    struct Finding<'a, S, C, T, F> {
        rule: &'a str,
        severity: Severity,
        impact: Impact,
        #[serde(flatten)]
        location: Location<'a>,
        step: &'a str,
        message: &'a str,
        help: &'a str,
        trace: T,
        scores: S,
        consequences: C,
        #[serde(skip_serializing_if = "Option::is_none")]
        fix: Option<F>,
        #[serde(skip_serializing_if = "Option::is_none")]
        reason: Option<&'a str>,
    }
    Finding {
        rule: found.rule.name,
        severity: found.severity,
        impact: found.impact,
        location: location(&found.place),
        step: &found.name,
        message: &found.message,
        help: &found.help,
        trace: List(|| found.trace.iter().map(hop)),
        scores: List(|| found.scores.iter().map(|score| serialize_description(score))),
        consequences: List(|| found.consequences.iter().map(serialize_consequence)),
        fix: found.fix.as_ref().map(|fix| format_fix(fix, &found.place.document)),
        reason,
    }
}

fn format_fix(fix: &Fix, document: &Document) -> impl Serialize + use<> {
    let edits = fix.edits.iter().map(|edit| {
        let [start, end] = [edit.span.start, edit.span.end].map(|offset| document.position(offset));
        serde_json::json!({
            "cell": start.cell,
            "line": start.line,
            "column": start.column,
            "end_line": end.line,
            "end_column": end.column,
            "text": edit.text,
        })
    });
    serde_json::json!({
        "summary": fix.summary,
        "applicability": if fix.is_unsafe { "unsafe" } else { "safe" },
        "edits": edits.collect::<Vec<_>>(),
    })
}

fn hop(mark: &TraceEntry) -> impl Serialize {
    #[derive(Serialize)]
    struct TraceStep<'a> {
        step: &'a str,
        role: &'a str,
        #[serde(flatten)]
        location: Location<'a>,
        message: &'a str,
    }
    let role = match mark.role {
        Role::Cause => "culprit",
        Role::Mix => "mix",
        Role::Call => "call",
        Role::Split => "split",
        Role::Via => "via",
        Role::Score => "score",
    };
    TraceStep { step: &mark.name, role, location: location(&mark.place), message: &mark.message }
}

pub fn problem(notice: &LocatedError) -> impl Serialize {
    #[derive(Serialize)]
    struct SourceError<'a> {
        #[serde(flatten)]
        location: Location<'a>,
        message: &'a str,
        help: Option<&'a str>,
    }
    let whole_file = || Location { path: notice.path.to_string_lossy(), ..Location::default() };
    let location = notice.place.as_ref().map_or_else(whole_file, location);
    SourceError { location, message: &notice.message, help: notice.help.as_deref() }
}
