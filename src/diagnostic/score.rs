//! The result for each score: its status, and the gaps and assumptions behind that status.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use serde::Serialize;

use super::{CodeLocation, LocatedError};
use crate::graph::{CallId, GapKind, NodeId, StepId};
use crate::text::{Name, Position};

/// Ordered from the most to the least severe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum ScoreStatus {
    /// An open finding reports a leak that reaches the score.
    Inflated,
    /// The analysis is incomplete in a way that could hide a leak.
    Unverified,
    /// Every leak that reaches the score is ignored, in the baseline, or of a disabled rule.
    Suppressed,
    NoLeakFound,
    /// A model selection reads the score, or has seen its rows.
    SelectionOnly,
    /// The score is measured on the model's own training rows.
    Training,
}

/// What a score can be used for if no leak reaches it. Ordered from the most to the least useful.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ScoreUsage {
    Estimate,
    Selection,
    Training,
}

impl From<ScoreUsage> for ScoreStatus {
    fn from(usage: ScoreUsage) -> Self {
        match usage {
            ScoreUsage::Estimate => Self::NoLeakFound,
            ScoreUsage::Selection => Self::SelectionOnly,
            ScoreUsage::Training => Self::Training,
        }
    }
}

/// Something that the analysis takes to be true without evidence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Assumption {
    /// A claim, and the facts that would have replaced it if they were stated.
    Default { claim: &'static str, missing_facts: &'static str },
    /// A front end decided a value by this heuristic.
    Heuristic(String),
}

impl Assumption {
    pub fn get_claim(&self) -> &str {
        match self {
            Self::Default { claim, .. } => claim,
            Self::Heuristic(claim) => claim,
        }
    }
}

impl fmt::Display for Assumption {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Default { claim, missing_facts } => {
                write!(formatter, "{claim}: no {missing_facts} is stated")
            }
            Self::Heuristic(claim) => formatter.write_str(claim),
        }
    }
}

/// A reported root cause of incomplete analysis.
#[derive(Clone, Debug)]
pub struct AnalysisGap {
    pub kind: GapKind,
    pub error: LocatedError,
}

/// What tells a score from the others of a run. Displays as a phrase with its location.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ScoreDescription {
    pub metric: Name,
    /// Several if a loop evaluates several models. Empty if the score is untraced.
    pub models: Vec<Name>,
    pub location: CodeLocation,
    /// The calls that lead to the metric, the outermost first. Calls that every score of the metric
    /// shares are left out, except the one that leaves the entry point's file.
    pub call_sites: Vec<CodeLocation>,
    pub entry_point: PathBuf,
}

impl ScoreDescription {
    /// The metric and the models, between backticks.
    pub fn format_title(&self) -> String {
        let models: Vec<_> = self.models.iter().map(|model| format!("`{model}`")).collect();
        let separator = if models.is_empty() { "" } else { " of " };
        format!("`{}`{separator}{}", self.metric, models.join(", "))
    }

    pub fn format_location(&self) -> String {
        let calls = self.call_sites.iter().rev().map(|site| format!(", called from {site}"));
        [self.location.to_string()].into_iter().chain(calls).collect()
    }
}

impl fmt::Display for ScoreDescription {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} at {}", self.format_title(), self.format_location())
    }
}

/// One `evaluate` step, or one metric call under one path of calls, over all scenarios of one
/// entry point.
#[derive(Clone, Debug)]
pub struct ScoreResult {
    pub step: StepId,
    pub call: Option<CallId>,
    pub description: Arc<ScoreDescription>,
    pub name: Name,
    /// The file that contains the step, which may be a module that the entry point imports.
    pub path: PathBuf,
    pub position: Position,
    pub status: ScoreStatus,
    /// The usage of each node of the step. Empty if the score could not be traced to a model.
    pub usages: Vec<(NodeId, ScoreUsage)>,
    /// Indexes into [`super::Checked::analysis_gaps`].
    pub gaps: Vec<usize>,
    pub assumptions: Vec<Assumption>,
    /// Indexes into [`super::Checked::diagnostics`], of the findings that concern the score.
    pub diagnostics: Vec<usize>,
    /// It is downstream of a leak that reaches more scores than the analysis lists.
    pub may_have_unlisted_leak: bool,
}

impl ScoreResult {
    /// The best usage among its nodes, or `None` if the score is untraced.
    pub fn get_usage(&self) -> Option<ScoreUsage> {
        self.usages.iter().map(|(_, usage)| *usage).min()
    }

    pub fn is_held_out(&self) -> bool {
        self.get_usage().is_some_and(|usage| usage != ScoreUsage::Training)
    }
}

/// The number of held-out estimates of an entry point, and for how many each fact is known.
#[derive(Clone, Copy, Debug, Default)]
pub struct FactCounts {
    pub estimates: usize,
    pub with_time: usize,
    pub with_groups: usize,
    pub with_duplicates: usize,
    pub with_after_outcome: usize,
}
