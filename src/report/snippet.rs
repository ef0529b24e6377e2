//! Labelled source lines, drawn by miette.
//!
//! miette scans its source from the first byte for each label, counts columns in bytes and puts
//! distant lines in separate frames. So it gets an excerpt of just the labelled lines, clipped, and
//! the frame and the line numbers are put around what it draws.

use std::borrow::Cow;
use std::fmt::{self, Write};
use std::ops::Range;
use std::sync::Arc;

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents,
    SourceCode, SourceSpan, SpanContents, ThemeStyles,
};

use super::escape::visible;
use super::{Place, Theme};
use crate::rules::Severity;

/// The bytes of a line that are shown before a label, under it, and after it.
const BEFORE: usize = 72;
const UNDER: usize = 72;
const AFTER: usize = 88;
/// With at most nine rows, miette's line numbers take one digit.
const ROWS: usize = 9;
/// Room for a usual drawing, whose lines take three bytes a character.
pub const DRAWING_BYTES: usize = 2048;
const GUTTER: usize = " 9".len();

pub struct Label<'a> {
    pub place: &'a Place,
    pub text: &'a str,
    pub primary: bool,
}

/// A stretch of one source line, with the labels on it.
struct Row<'a> {
    line: usize,
    /// From the start of the first label to the end of the last, in the line.
    marked: Range<usize>,
    labels: Vec<(Range<usize>, &'a Label<'a>)>,
}

/// Draws one frame per file or notebook cell, in the order of their first labels.
pub fn draw(labels: &[Label<'_>], severity: Severity, theme: Theme, out: &mut String) {
    let mut frames: Vec<Vec<&Label<'_>>> = Vec::new();
    for label in labels {
        match frames.iter_mut().find(|frame| share_frame(frame[0].place, label.place)) {
            Some(frame) if frame.len() < ROWS => frame.push(label),
            _ => frames.push(vec![label]),
        }
    }
    for frame in frames {
        draw_frame(frame, severity, theme, out);
    }
}

fn share_frame(one: &Place, other: &Place) -> bool {
    let cell =
        |place: &Place| place.document.cells.partition_point(|cell| cell.start <= place.span.start);
    Arc::ptr_eq(&one.document, &other.document) && cell(one) == cell(other)
}

fn draw_frame(mut labels: Vec<&Label<'_>>, severity: Severity, theme: Theme, out: &mut String) {
    let heading = labels[0].place;
    let document = &heading.document;
    labels.sort_by_key(|label| label.place.span);
    let rows = rows(&labels);
    let (mut excerpt, mut spans, mut primaries) = (String::new(), Vec::new(), Vec::new());
    for row in &rows {
        let offset = append(document.line(row.line), row, &mut excerpt);
        for (range, label) in &row.labels {
            let text = (!label.text.is_empty()).then(|| visible(label.text).into_owned());
            spans.push(LabeledSpan::new_with_span(text, offset(range.start)..offset(range.end)));
            primaries.push(label.primary);
        }
    }

    let number = |row: &Row<'_>| document.position(document.line_starts()[row.line]).line;
    let numbers: Vec<_> = rows.iter().map(|row| number(row).to_string()).collect();
    let width = numbers.iter().map(String::len).max().unwrap_or(1);
    let margin = " ".repeat(width + 1);
    let _ = writeln!(out, "{margin} ╭─[{}]", visible(&heading.to_string()));
    let drawing = underline(excerpt, spans, styles(&primaries, severity, theme));
    let body = drawing.lines().skip_while(|line| !line.starts_with(" 1 "));
    let mut numbers = numbers.iter();
    for (gutter, rest) in body.filter_map(|line| line.split_at_checked(GUTTER)) {
        if gutter.trim().is_empty() {
            out.push_str(&margin);
        } else if let Some(number) = numbers.next() {
            out.push_str(&theme.faint(&format!(" {number:>width$}")));
        }
        out.push_str(rest.trim_end());
        out.push('\n');
    }
}

/// Labels share a row if they are near each other on one line. Each is cut to its first line.
fn rows<'a>(labels: &[&'a Label<'a>]) -> Vec<Row<'a>> {
    let mut rows: Vec<Row<'a>> = Vec::new();
    for &label in labels {
        let Place { document, span } = label.place;
        let line = document.line_index(span.start);
        let (text, line_start) = (document.line(line), document.line_starts()[line]);
        let start = text.floor_char_boundary((span.start - line_start) as usize);
        let end = text.floor_char_boundary(start + span.range().len().min(UNDER));
        match rows.last_mut() {
            Some(row) if row.line == line && start <= row.marked.start + BEFORE => {
                row.marked.end = row.marked.end.max(end);
                row.labels.push((start..end, label));
            }
            _ => rows.push(Row { line, marked: start..end, labels: vec![(start..end, label)] }),
        }
    }
    rows
}

fn shown(code: &str) -> Cow<'_, str> {
    match visible(code) {
        Cow::Borrowed(plain) => plain.into(),
        Cow::Owned(_) => visible(&code.replace('\t', "    ")).into_owned().into(),
    }
}

/// Adds the row to the excerpt, and returns where an offset of the line then stands.
fn append<'a>(
    line: &'a str,
    row: &Row<'_>,
    excerpt: &mut String,
) -> impl Fn(usize) -> usize + use<'a> {
    let from = line.ceil_char_boundary(row.marked.start.saturating_sub(BEFORE));
    let to = line.floor_char_boundary(row.marked.end + AFTER);
    excerpt.push_str(if from > 0 { "…" } else { "" });
    let start = excerpt.len();
    excerpt.push_str(&shown(&line[from..to]));
    // The space gives a label at the end of a line something to stand under.
    excerpt.push_str(if to < line.len() { "…\n" } else { " \n" });
    move |offset| start + shown(&line[from..offset]).len()
}

/// miette colours labels in source order; the cause takes the colour of its level.
fn styles(primaries: &[bool], severity: Severity, theme: Theme) -> ThemeStyles {
    if theme == Theme::Plain {
        return ThemeStyles::none();
    }
    let ansi = ThemeStyles::ansi();
    let level = match severity {
        Severity::Error => ansi.error,
        Severity::Warning => ansi.warning,
        Severity::Note => ansi.advice,
    };
    let colour = |&primary: &bool| if primary { level.bold() } else { ansi.advice.blue() };
    ThemeStyles { highlights: primaries.iter().map(colour).collect(), ..ThemeStyles::none() }
}

/// What miette draws. Its own `Report` would ask the terminal and the environment for each one.
#[derive(Debug)]
struct Excerpt {
    text: String,
    spans: Vec<LabeledSpan>,
}

impl fmt::Display for Excerpt {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        Ok(())
    }
}

impl std::error::Error for Excerpt {}

/// Whatever miette asks for, it gets the whole excerpt, which is what it is to draw.
impl SourceCode for Excerpt {
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let (text, whole) = (self.text.as_bytes(), (0..self.text.len()).into());
        Ok(Box::new(MietteSpanContents::new(text, whole, 0, 0, ROWS)))
    }
}

impl miette::Diagnostic for Excerpt {
    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.spans.iter().cloned()))
    }
}

fn underline(text: String, spans: Vec<LabeledSpan>, styles: ThemeStyles) -> String {
    let theme = GraphicalTheme { characters: miette::ThemeCharacters::unicode(), styles };
    let handler = GraphicalReportHandler::new_themed(theme);
    let mut drawing = String::with_capacity(DRAWING_BYTES);
    // It fails only on a span outside the excerpt, and the message stands without a drawing.
    let _ = handler.render_report(&mut drawing, &Excerpt { text, spans });
    drawing
}
