//! The source lines of a step, cut to a size that a page can show.

use crate::diagnostic::TraceEntry;
use crate::graph::Graph;
use crate::report::escape::visible;

const MAX_LINES: usize = 6;
/// The bytes of a line that are shown before the step's name, and from there on.
const BEFORE: usize = 80;
const AFTER: usize = 200;

/// A line in three stretches, of which the middle one is the step's name.
pub struct Line {
    /// The index of the line in its document.
    pub index: usize,
    pub number: u32,
    pub segments: [String; 3],
}

pub fn of(graph: &Graph, mark: &TraceEntry) -> Vec<Line> {
    let (document, span) = (&mark.place.document, mark.place.span);
    let extent = mark.step.map_or(span, |step| graph.step(step).extent);
    let own = document.line_index(span.start);
    let first = document.line_index(extent.start).clamp(own.saturating_sub(MAX_LINES / 2), own);
    let last = document.line_index(extent.end.saturating_sub(1)).clamp(own, first + MAX_LINES - 1);
    let lines = (first..=last).filter(|&index| !document.line(index).trim_start().is_empty());
    let indent = |index| document.line(index).bytes().take_while(|b| b" \t".contains(b)).count();
    let margin = lines.clone().map(indent).min().unwrap_or(0);
    let line = |index| {
        let (text, start) = (&document.line(index)[margin..], document.line_starts()[index]);
        let within = |offset: u32| {
            text.floor_char_boundary((offset as usize).saturating_sub(start as usize + margin))
        };
        let (from, to) = if index == own { (within(span.start), within(span.end)) } else { (0, 0) };
        let head = text.ceil_char_boundary(from.saturating_sub(BEFORE));
        let tail = text.floor_char_boundary(from + AFTER);
        let to = to.min(tail);
        let mut segments = [head..from, from..to, to..tail]
            .map(|range| visible(&text[range].replace('\t', "    ")).into_owned());
        segments[0].insert_str(0, if head > 0 { "…" } else { "" });
        segments[2].push_str(if tail < text.len() { "…" } else { "" });
        Line { index, number: document.position(start).line, segments }
    };
    lines.map(line).collect()
}
