//! `# foldlint: ignore[RULE] REASON` comments.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::merge::LocationKey;
use super::rule_named;
use crate::diagnostic::{Diagnostic, Place, Status};
use crate::graph::Graph;
use crate::rules::registry::{INVALID_IGNORE, UNUSED_IGNORE};
use crate::rules::{Impact, Rule};
use crate::text::{FileId, Span};

const FORM: &str = "write `# foldlint: ignore[RULE] REASON`";

/// One rule that a comment names.
struct Suppression {
    rule: &'static Rule,
    span: Span,
    used: bool,
}

#[derive(Default)]
struct Comment<'a> {
    suppressions: Vec<Suppression>,
    reason: &'a str,
    /// No code stands before it, so it speaks of what follows.
    stands_alone: bool,
}

/// The comments of one graph that mention foldlint.
pub struct Ignores<'a> {
    graph: &'a Graph,
    by_line: BTreeMap<(FileId, usize), Comment<'a>>,
    /// Comments that excuse nothing, because they are not well formed.
    pub invalid: Vec<Diagnostic>,
}

impl<'a> Ignores<'a> {
    pub fn read(graph: &'a Graph) -> Self {
        let mut ignores = Self { graph, by_line: BTreeMap::new(), invalid: Vec::new() };
        for &span in &graph.comments {
            let document = graph.document(span);
            let line = document.line_index(span.start);
            let stands_alone = document.line(line).trim() == document.slice(span).trim();
            let comment = ignores.parse(span).unwrap_or_default();
            ignores.by_line.insert((span.file, line), Comment { stands_alone, ..comment });
        }
        ignores
    }

    /// `None` if the comment is about something else, or has a mistake that voids all of it.
    fn parse(&mut self, span: Span) -> Option<Comment<'a>> {
        let text = self.graph.document(span).slice(span);
        let span_of = |part: &str| {
            let start = span.start + text.substr_range(part).map_or_default(|at| at.start) as u32;
            Span { start, end: start + part.len() as u32, ..span }
        };
        let whole = span_of(text.trim_end());
        let brackets = after_ignore(text)?.strip_prefix('[').and_then(|rest| rest.split_once(']'));
        let Some((list, reason)) = brackets.filter(|(list, _)| !list.trim().is_empty()) else {
            self.refuse(whole, "this ignore names no rule, so it excuses nothing".to_owned(), FORM);
            return None;
        };
        let mut suppressions = Vec::new();
        for name in list.split(',').map(str::trim).filter(|name| !name.is_empty()) {
            match rule_named(name) {
                Ok(rule) => {
                    suppressions.push(Suppression { rule, span: span_of(name), used: false })
                }
                Err(message) => self.refuse(span_of(name), message, FORM),
            }
        }
        // Another tool's comment that follows is not a reason.
        let reason = reason.split(" # ").next()?.trim_start_matches([':', '-', ' ', '\t']).trim();
        if !reason.contains(char::is_alphanumeric) {
            let message = "this ignore gives no reason, so it excuses nothing".to_owned();
            self.refuse(whole, message, "say after the brackets why the finding does no harm");
            return None;
        }
        Some(Comment { suppressions, reason, stands_alone: false })
    }

    fn refuse(&mut self, span: Span, message: String, help: &str) {
        self.invalid.push(self.about(INVALID_IGNORE, span, message, help.to_owned()));
    }

    fn about(&self, rule: &'static Rule, span: Span, message: String, help: String) -> Diagnostic {
        let anchor = self.graph.document(span).slice(span).to_owned();
        let found = Diagnostic::at(rule, Place::new(self.graph, span), message, help);
        Diagnostic { impact: Impact::Low, fingerprint_key: anchor, ..found }
    }

    /// Marks a finding as ignored if a comment on its step, or stacked right above it, says so.
    pub fn apply(&mut self, found: &mut Diagnostic) {
        let Some(extent) = found.extent.filter(|_| !self.by_line.is_empty()) else { return };
        let Span { file, start, end } = extent;
        let document = self.graph.document(extent);
        let cell = document.cells.partition_point(|cell| cell.start <= start).checked_sub(1);
        let top = cell.map_or_default(|cell| document.line_index(document.cells[cell].start));
        let mut first = document.line_index(start);
        let last = document.line_index(end.saturating_sub(1).max(start));
        let is_comment = |line| self.by_line.get(&(file, line)).is_some_and(|c| c.stands_alone);
        while first > top && is_comment(first - 1) {
            first -= 1;
        }
        for (_, comment) in self.by_line.range_mut((file, first)..=(file, last)) {
            for suppression in
                comment.suppressions.iter_mut().filter(|suppression| suppression.rule == found.rule)
            {
                suppression.used = true;
                found.status = Status::Ignored(comment.reason.to_owned());
            }
        }
    }

    fn list_suppressions(&self, used: bool) -> impl Iterator<Item = &Suppression> {
        self.by_line
            .values()
            .flat_map(|comment| &comment.suppressions)
            .filter(move |e| e.used == used)
    }

    pub fn used(&self) -> Vec<LocationKey> {
        self.list_suppressions(true)
            .map(|suppression| LocationKey::of(&Place::new(self.graph, suppression.span)))
            .collect()
    }

    /// A finding for each ignore that matched none of `findings`.
    pub fn unused(&self, findings: &[Diagnostic]) -> Vec<Diagnostic> {
        let open = findings.iter().rev().filter(|found| found.is_open());
        let first: FxHashMap<_, _> = open.map(|found| (found.rule.name, found)).collect();
        let report = |suppression: &Suppression| {
            let rule = suppression.rule.name;
            let help = first.get(rule).map_or_else(
                || "remove it".to_owned(),
                |found| format!("remove it, or move it to `{}` at {}", found.name, found.place),
            );
            self.about(UNUSED_IGNORE, suppression.span, format!("no `{rule}` is found here"), help)
        };
        self.list_suppressions(false).map(report).collect()
    }
}

/// What follows `foldlint: ignore`, which may come after another tool's comment.
fn after_ignore(comment: &str) -> Option<&str> {
    fn word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
        let (head, rest) = text.trim_start().split_at_checked(word.len())?;
        head.eq_ignore_ascii_case(word).then_some(rest.trim_start())
    }
    comment.match_indices('#').find_map(|(at, _)| {
        let rest = word(&comment[at + 1..], "foldlint")?;
        match word(rest, ":") {
            Some(rest) => word(rest, "ignore"),
            // Without the colon it may be prose: "foldlint ignores this".
            None => word(rest, "ignore").filter(|rest| rest.starts_with('[')),
        }
    })
}
