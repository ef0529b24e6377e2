//! A finding that can be shown without the graph that it came from.

use std::sync::Arc;

use super::{Fix, Impact, Place, Rule, ScoreDescription, Severity};
use crate::graph::{Graph, ScoreId, StepId};
use crate::text::{Name, Span};

/// A step's part in a leak. All but `Via` are labelled in a diagnostic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Cause,
    /// The statement that put training rows and held-out rows into one table.
    Mix,
    /// A call of the function that contains the cause or the score.
    Call,
    Split,
    /// It only passes the leak on.
    Via,
    /// The score, or the model, that the leak ends in.
    Score,
}

/// One step of a trace.
#[derive(Clone, Debug)]
pub struct TraceEntry {
    /// `None` for a comment or a gap.
    pub step: Option<StepId>,
    pub name: Name,
    pub role: Role,
    pub place: Place,
    pub message: String,
}

impl TraceEntry {
    pub fn new(graph: &Graph, step: StepId, role: Role, message: String) -> Self {
        let (name, place) =
            (graph.step(step).name.clone(), Place::new(graph, graph.step(step).span));
        Self { step: Some(step), name, role, place, message }
    }
}

/// A finding that is listed under another one with the same root cause.
#[derive(Clone, Debug)]
pub struct RelatedFinding {
    pub rule: &'static Rule,
    pub place: Place,
    pub message: String,
}

/// What the project has decided about a finding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    /// It is reported.
    Open,
    /// A comment suppresses it, for this reason.
    Ignored(String),
    /// The baseline lists it.
    Baselined,
    /// The configuration switches its rule off.
    Off,
}

#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub rule: &'static Rule,
    /// As configured.
    pub severity: Severity,
    pub impact: Impact,
    pub status: Status,
    /// Another file of the run reaches the same finding, and lists it.
    pub repeated: bool,
    /// Another finding has the same root cause, and lists this one in `consequences`.
    pub is_consequence: bool,
    pub consequences: Vec<RelatedFinding>,
    /// Its level and impact reach the failure threshold, so it fails the run while it is open.
    pub fails_check: bool,
    /// The cause in the file's graph; `None` for a finding about a comment or a gap.
    pub step: Option<StepId>,
    pub name: Name,
    pub place: Place,
    /// The statement or step that an ignore comment must be on or above; `None` for a comment.
    pub extent: Option<Span>,
    /// Distinguishes the location from others in its file without line numbers.
    pub fingerprint_key: String,
    pub message: String,
    pub help: String,
    pub trace: Vec<TraceEntry>,
    pub affected_scores: Vec<StepId>,
    /// The same scores, with one element for each path of calls.
    pub score_ids: Vec<ScoreId>,
    /// The scores that it concerns, in every entry point of the run.
    pub scores: Vec<Arc<ScoreDescription>>,
    /// Set only if the run was asked to compute fixes.
    pub fix: Option<Box<Fix>>,
}

impl Diagnostic {
    /// An open finding that belongs to no step.
    pub fn at(rule: &'static Rule, place: Place, message: String, help: String) -> Self {
        Self {
            rule,
            severity: rule.severity,
            impact: Impact::High,
            status: Status::Open,
            repeated: false,
            is_consequence: false,
            consequences: Vec::new(),
            fails_check: rule.severity == Severity::Error,
            step: None,
            name: Name::default(),
            place,
            extent: None,
            fingerprint_key: String::new(),
            message,
            help,
            trace: Vec::new(),
            affected_scores: Vec::new(),
            score_ids: Vec::new(),
            scores: Vec::new(),
            fix: None,
        }
    }

    pub fn get_mixing_place(&self) -> Option<&Place> {
        self.trace.iter().find(|entry| entry.role == Role::Mix).map(|entry| &entry.place)
    }

    pub fn is_open(&self) -> bool {
        self.status == Status::Open
    }
}
