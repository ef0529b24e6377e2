//! A run as a reviewer reads it: a verdict per score, the findings, a checklist and diagrams.

mod checklist;

mod excerpt;
pub mod html;
pub mod markdown;
mod overview;
mod scores;

use std::cell::OnceCell;
use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

pub use checklist::{Check, Outcome};
pub use overview::{Base, ListedFinding, Review};
pub use scores::Score;

use super::diagram::{Diagram, DiagramNode, Flag, Outline, StatusStyle};
use super::{Checked, Diagnostic, LocatedError, Status, TraceEntry};
use crate::diagnostic::{ScoreResult, ScoreStatus, ScoreUsage};
use crate::graph::{Graph, StepId};
use crate::rules::registry::INCOMPLETE_ANALYSIS;
use crate::rules::{Role, Severity};

/// A card names this many of its findings.
const MAX_FLAGS: usize = 3;

/// A finding with its number in the report, from 1.
#[derive(Clone, Copy)]
pub struct Numbered<'r> {
    pub number: usize,
    pub found: &'r Diagnostic,
}

impl<'r> Numbered<'r> {
    /// Why it does not count, if it does not.
    pub fn get_suppression(self) -> Option<(&'static str, &'r str)> {
        match &self.found.status {
            Status::Open => None,
            Status::Ignored(reason) => Some(("Ignored", reason)),
            Status::Baselined => Some(("Baselined", "the baseline lists it")),
            Status::Off => Some(("Switched off", "its rule is not reported for this file")),
        }
    }

    pub fn get_style(self) -> StatusStyle {
        match self.found.severity {
            _ if !self.found.is_open() => StatusStyle::Plain,
            Severity::Error => StatusStyle::Bad,
            Severity::Warning => StatusStyle::Warning,
            Severity::Note => StatusStyle::Plain,
        }
    }

    /// The stops of its trace that do more than pass the leak on.
    fn landmarks(self) -> impl Iterator<Item = &'r TraceEntry> {
        self.found.trace.iter().filter(|mark| mark.role != Role::Via)
    }

    fn steps(self) -> Vec<StepId> {
        self.landmarks()
            .filter(|entry| entry.role != Role::Call)
            .filter_map(|entry| entry.step)
            .collect()
    }

    /// Its level, and the impact of a leak.
    fn weight(self) -> String {
        let (level, impact) = (self.found.severity.name(), self.found.impact.name());
        format!("{level}, {impact} impact")
    }
}

/// One spec, script or notebook.
pub struct Pipeline<'r> {
    pub file: &'r Checked,
    pub graph: &'r Graph,
    /// The open ones first, and among those the ones that matter most.
    pub findings: Vec<Numbered<'r>>,
    /// The worst first.
    pub scores: Vec<Score<'r>>,
    pub checklist: Vec<Check<'r>>,

    outline: OnceCell<Outline<'r>>,
}

/// A disabled rule still biases a score, but the advice of other disabled rules is not shown.
fn is_shown(finding: &Diagnostic) -> bool {
    finding.status != Status::Off || finding.rule.inflates_scores()
}

/// Greater for a more severe finding.
fn get_rank(finding: &Diagnostic) -> impl Ord + use<> {
    (finding.is_open(), finding.severity, finding.rule.inflates_scores(), finding.impact)
}

impl<'r> Pipeline<'r> {
    /// `None` if the file could not be read, or the run did not keep its graph.
    pub fn of(file: &'r Checked) -> Option<Self> {
        Self::new(file, &|_| None)
    }

    /// A finding for which `get_number` gives `None` is numbered within `file`.
    fn new(file: &'r Checked, get_number: &dyn Fn(&Diagnostic) -> Option<usize>) -> Option<Self> {
        let graph = file.graph.as_deref()?;
        let mut findings: Vec<_> = file.diagnostics.iter().filter(|it| is_shown(it)).collect();
        findings.sort_by_key(|finding| Reverse(get_rank(finding)));
        let add_number =
            |(number, found)| Numbered { number: get_number(found).unwrap_or(number), found };
        let findings: Vec<_> = (1..).zip(findings).map(add_number).collect();
        Some(Self {
            file,
            graph,
            scores: scores::describe_scores(file, graph, &findings),
            checklist: checklist::all(graph, &findings, file),
            findings,
            outline: OnceCell::new(),
        })
    }

    fn get_outline(&self) -> &Outline<'r> {
        self.outline.get_or_init(|| Outline::of(self.graph))
    }

    pub fn path(&self) -> String {
        self.file.path.display().to_string()
    }

    /// The label and the style of its most severe score.
    fn get_status(&self) -> (&'static str, StatusStyle) {
        match self.scores.first() {
            Some(score) => (score.label, score.style),
            None if self.is_incomplete() => ("Incomplete", StatusStyle::Warning),
            None => ("No score", self.get_style()),
        }
    }

    /// The number of its scores that no gap or error affects, and the number of all its scores.
    fn get_coverage(&self) -> (usize, usize) {
        let is_complete = |score: &&ScoreResult| {
            score.gaps.is_empty()
                && score.status != ScoreStatus::Unverified
                && self.file.errors.is_empty()
        };
        (self.file.scores.iter().filter(is_complete).count(), self.file.scores.len())
    }

    /// The open findings, and the suppressed ones.
    pub fn partition_findings(&self) -> (&[Numbered<'r>], &[Numbered<'r>]) {
        self.findings.split_at(self.findings.partition_point(|it| it.found.is_open()))
    }

    /// The number of open findings, where those with one root cause count once.
    fn count_open_findings(&self) -> usize {
        self.partition_findings().0.iter().map(|it| it.number).collect::<FxHashSet<_>>().len()
    }

    /// The errors, and the gaps that no listed finding reports, each with a heading.
    pub fn gaps(&self) -> impl Iterator<Item = (&'static str, &'r LocatedError)> + use<'r> {
        let is_listed = self.findings.iter().any(|it| it.found.rule == INCOMPLETE_ANALYSIS);
        let gaps = self.file.analysis_gaps.iter().filter(move |_| !is_listed);
        let errors = self.file.errors.iter().map(|error| ("Not checked", error));
        errors.chain(gaps.map(|gap| ("Not analysed", &gap.error)))
    }

    fn is_incomplete(&self) -> bool {
        !(self.file.errors.is_empty() && self.file.analysis_gaps.is_empty())
    }

    /// The worst that there is to say of it.
    pub fn get_style(&self) -> StatusStyle {
        let findings = self.partition_findings().0.iter().map(|it| it.get_style());
        let scores = self.scores.iter().map(|score| score.style);
        let gap = self.is_incomplete().then_some(StatusStyle::Warning);
        let all = findings.chain(scores).chain(gap);
        all.filter(|&status_style| status_style != StatusStyle::Plain)
            .min()
            .unwrap_or(StatusStyle::Plain)
    }

    /// The pipeline in at most `room` cards.
    pub fn diagram(&self, room: usize) -> Diagram {
        let findings = self.findings.iter().map(|finding| finding.steps());
        let stories: Vec<_> =
            findings.chain(self.scores.iter().map(|s| vec![s.result.step])).collect();
        self.flagged(self.get_outline().draw(&stories, room))
    }

    /// The path of `finding` from its sources to its score. `None` if it has no step.
    fn draw_finding(&self, finding: Numbered<'_>) -> Option<Diagram> {
        let found = finding.found;
        let mut diagram = self.get_outline().draw_path(&finding.steps())?;
        for entry in finding.landmarks() {
            let (status_style, text) = match entry.role {
                Role::Cause if entry.step == found.step => (finding.get_style(), found.rule.name),
                Role::Mix => (finding.get_style(), "combines the rows"),
                Role::Score if found.rule == INCOMPLETE_ANALYSIS => {
                    (StatusStyle::Warning, "unverified")
                }
                Role::Score => (StatusStyle::Warning, "affected"),
                _ => continue,
            };
            let has_step =
                |card: &&mut DiagramNode| entry.step.is_some_and(|it| card.steps.contains(&it));
            if let Some(card) = diagram.cards.iter_mut().rfind(has_step) {
                card.flags.push(Flag { status_style, text: text.into(), finding: None });
            }
        }
        Some(diagram)
    }

    fn flagged(&self, mut diagram: Diagram) -> Diagram {
        let mut flags: Vec<Option<Vec<Flag>>> = vec![None; self.graph.steps().len()];
        let drawn = diagram.cards.iter().flat_map(|card| &card.steps);
        drawn.for_each(|step| flags[step.index()] = Some(Vec::new()));
        for finding in &self.findings {
            let Some(flags) = finding.found.step.and_then(|step| flags[step.index()].as_mut())
            else {
                continue;
            };
            let suppressed = if finding.found.is_open() { "" } else { ", suppressed" };
            let text = format!("{}{suppressed}", finding.found.rule.name);
            let flag =
                Flag { status_style: finding.get_style(), text, finding: Some(finding.number) };
            flags.extend((flags.len() < MAX_FLAGS).then_some(flag));
        }
        let scores: FxHashMap<_, _> = self
            .scores
            .iter()
            .flat_map(|it| it.result.usages.iter().map(move |usage| (usage.0, it)))
            .collect();
        let usages = self.file.scores.iter().flat_map(|score| score.usages.iter().copied());
        let usages: FxHashMap<_, _> = usages.collect();
        for card in &mut diagram.cards {
            card.flags = card
                .steps
                .iter()
                .flat_map(|step| &flags[step.index()])
                .flatten()
                .cloned()
                .collect();
            // One call of a helper may have a worse usage than its best.
            let usage = card.scores.iter().filter_map(|score| usages.get(score)).min();
            let score = card
                .scores
                .iter()
                .filter_map(|node| scores.get(node))
                .min_by_key(|it| it.result.status);
            let (Some(score), Some(&usage)) = (score, usage) else { continue };
            let (label, status_style) = match (score.result.status, usage) {
                (ScoreStatus::NoLeakFound, ScoreUsage::Selection) | (_, ScoreUsage::Training) => {
                    scores::get_label_and_style(usage.into())
                }
                _ => (score.label, score.style),
            };
            card.flags.push(Flag { status_style, text: label.to_lowercase(), finding: None });
        }
        diagram
    }
}
