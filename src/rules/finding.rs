//! The results of the rules for one graph.

use super::{Impact, Role, Rule, ScoreSummary, Severity};
use crate::diagnostic::{Diagnostic, FactCounts, Place, TraceEntry};
use crate::graph::{Gap, GapId, Graph, Length, ScoreId, StepId};
use crate::text::{Name, SourceError};

/// One step on the way from the cause to the score.
#[derive(Clone, Debug)]
pub struct TraceStep {
    pub step: StepId,
    pub role: Role,
    pub message: String,
}

/// The figures in a finding's help, for `fix`.
#[derive(Clone, Debug, PartialEq)]
pub enum FixParameter {
    /// The split needs this `gap`.
    Gap(Length),
    /// The split needs this `embargo`.
    Embargo(Length),
    /// The column's formula needs this much more `shift`.
    Shift { column: Name, by: Length },
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub rule: &'static Rule,
    pub severity: Severity,
    pub impact: Impact,
    /// The step that the finding points at.
    pub step: StepId,
    pub message: String,
    pub help: String,
    /// Starts at `step`, ends at the score if there is one, and has no step twice.
    pub trace: Vec<TraceStep>,
    /// The scores that it biases. A score with very many causes is listed by only some of them.
    pub affected_scores: Vec<StepId>,
    /// The same scores, with one element for each path of calls.
    pub score_ids: Vec<ScoreId>,
    pub fix_parameters: Vec<FixParameter>,
}

impl Finding {
    /// An open diagnostic at the finding's own level.
    pub fn into_diagnostic(self, graph: &Graph) -> Diagnostic {
        let create_entry = |it: TraceStep| TraceEntry::new(graph, it.step, it.role, it.message);
        let step = graph.step(self.step);
        Diagnostic {
            severity: self.severity,
            impact: self.impact,
            step: Some(self.step),
            name: step.name.clone(),
            extent: Some(step.extent),
            trace: self.trace.into_iter().map(create_entry).collect(),
            affected_scores: self.affected_scores,
            score_ids: self.score_ids,
            ..Diagnostic::at(self.rule, Place::new(graph, step.span), self.message, self.help)
        }
    }
}

/// Everything that the rules make of one graph.
#[derive(Clone, Debug, Default)]
pub struct RuleResults {
    /// In source order.
    pub findings: Vec<Finding>,
    /// In source order, one per step.
    pub scores: Vec<ScoreSummary>,
    /// Questions that the input leaves open, such as a duration that can't be compared.
    pub problems: Vec<SourceError>,
    /// The gaps to report, in source order.
    pub gaps: Vec<(GapId, Gap)>,
    pub fact_counts: FactCounts,
}
