//! Findings and problems under one view, for the formats that list them together.

use std::path::Path;

use super::{Checked, Diagnostic, LocatedError, Place, Run, TraceEntry, count};
use crate::rules::{Impact, Role, Severity};

#[derive(Clone, Copy)]
pub enum Entry<'a> {
    Finding(&'a Diagnostic),
    Ignored(&'a Diagnostic, &'a str),
    Error(&'a LocatedError),
    Warning(&'a LocatedError),
}

impl Checked {
    pub(super) fn entries(&self, verbose: bool) -> impl Iterator<Item = Entry<'_>> {
        let ignored = self.ignored().map(|(found, reason)| Entry::Ignored(found, reason));
        (self.errors.iter().map(Entry::Error))
            .chain(self.findings().map(Entry::Finding))
            .chain(verbose.then_some(ignored).into_iter().flatten())
    }
}

impl Run {
    /// The failures of the run, then the entries of each file.
    pub(super) fn entries(&self, verbose: bool) -> Vec<Entry<'_>> {
        let files = self.files.iter().flat_map(|file| file.entries(verbose));
        self.failures.iter().map(Entry::Error).chain(files).collect()
    }
}

impl<'a> Entry<'a> {
    pub fn severity(self) -> Severity {
        match self {
            Self::Finding(finding) => finding.severity,
            Self::Error(_) => Severity::Error,
            Self::Warning(_) => Severity::Warning,
            Self::Ignored(..) => Severity::Note,
        }
    }

    /// `error[rule]`, or what stands in its place.
    pub fn title(self) -> String {
        match self {
            Self::Finding(found) => format!("{}[{}]", found.severity.name(), found.rule.name),
            Self::Ignored(found, _) => format!("ignored[{}]", found.rule.name),

            Self::Error(_) | Self::Warning(_) => self.severity().name().to_owned(),
        }
    }

    /// The finding or the notice behind it.
    pub fn subject(self) -> Result<&'a Diagnostic, &'a LocatedError> {
        match self {
            Self::Finding(finding) | Self::Ignored(finding, _) => Ok(finding),
            Self::Error(notice) | Self::Warning(notice) => Err(notice),
        }
    }

    pub fn place(self) -> Option<&'a Place> {
        self.subject().map_or_else(|notice| notice.place.as_ref(), |found| Some(&found.place))
    }

    pub fn location(self) -> String {
        self.subject().map_or_else(LocatedError::location, |found| found.place.to_string())
    }

    pub fn message(self) -> &'a str {
        self.subject().map_or_else(|notice| &notice.message, |found| &found.message)
    }

    /// The closing line, as a heading and its text.
    pub fn advice(self) -> Option<(&'static str, &'a str)> {
        let (heading, text) = match (self, self.subject()) {
            (Self::Ignored(_, reason), _) => ("reason", reason),
            (_, Ok(found)) => ("help", found.help.as_str()),
            (_, Err(notice)) => ("help", notice.help.as_deref()?),
        };
        (!text.is_empty()).then_some((heading, text))
    }

    /// The rule, or a name of the same style for the kind of problem.
    pub fn kind(self) -> &'static str {
        match self {
            Self::Finding(found) | Self::Ignored(found, _) => found.rule.name,
            Self::Error(_) => "not-checked",
            Self::Warning(_) => "partly-checked",
        }
    }

    /// `None` if it concerns the run as a whole.
    pub fn path(self) -> Option<&'a Path> {
        let path = self.subject().map_or_else(|notice| &*notice.path, |found| found.place.path());
        (!path.is_empty()).then_some(path)
    }

    /// The steps that are worth a label, the cause first.
    pub fn landmarks(self) -> impl Iterator<Item = &'a TraceEntry> {
        let trace = self.subject().map_or(&[][..], |finding| &finding.trace);
        trace.iter().take(1).chain(trace.iter().skip(1).filter(|mark| mark.role != Role::Via))
    }

    pub fn get_impact(self) -> Option<Impact> {
        self.subject().ok().map(|finding| finding.impact)
    }

    /// The message, followed by the impact of a finding.
    pub fn format_headline(self) -> String {
        let impact = self.get_impact().map_or_default(|it| format!(" [{} impact]", it.name()));
        format!("{}{impact}", self.message())
    }

    /// The affected scores and the consequences of a finding, each as a heading and its text.
    pub fn list_details(self) -> Vec<(&'static str, String)> {
        let Ok(finding) = self.subject() else { return Vec::new() };
        let consequences =
            finding.consequences.iter().map(|it| format!("{} at {}", it.rule.name, it.place));
        let mut details =
            list_first("affects", finding.scores.iter().map(ToString::to_string), "score");
        details.extend(list_first("causes", consequences, "finding"));
        details
    }

    /// The message and the advice, for formats with one field of text. Their lines are those of
    /// the raw file, so this names the cell.
    pub fn sentence(self) -> String {
        let at = self.place().map(Place::position);
        let cell = at.and_then(|at| Some(format!("cell {}, line {}: ", at.cell?, at.line)));
        let advice = self.advice().map(|(heading, text)| format!(" ({heading}: {text})"));
        [cell.unwrap_or_default(), self.format_headline(), advice.unwrap_or_default()].concat()
    }

    /// The message, the trace and the advice as lines without source code.
    pub fn format_lines(self) -> Vec<String> {
        let head = self.path().map(|_| self.location() + ": ").unwrap_or_default();
        let hop =
            |mark: &TraceEntry| format!("  at {}: {}: {}", mark.place, mark.name, mark.message);
        let advice = self.advice().map(|(heading, text)| format!("{heading}: {text}"));
        let details =
            self.list_details().into_iter().map(|(heading, text)| format!("{heading}: {text}"));
        let trace = self.landmarks().map(hop);
        [head + &self.format_headline()]
            .into_iter()
            .chain(trace)
            .chain(details)
            .chain(advice)
            .collect()
    }
}

/// The first `items` under `heading`, and then the number of the others.
fn list_first(
    heading: &'static str,
    items: impl ExactSizeIterator<Item = String>,
    noun: &str,
) -> Vec<(&'static str, String)> {
    const MAX_ITEMS: usize = 3;
    let omitted_count = items.len().saturating_sub(MAX_ITEMS);
    let omission = (omitted_count > 0).then(|| count(omitted_count, &format!("more {noun}")));
    items.take(MAX_ITEMS).chain(omission).map(|text| (heading, text)).collect()
}
