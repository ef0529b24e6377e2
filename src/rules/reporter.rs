//! Collects findings: one per rule and step, however many scores the step biases.

use rustc_hash::FxHashMap;

use super::options::{Occurrences, OptionFinder};
use super::trace::Tracer;
use super::witness::find_guess;
use super::{Finding, FixParameter, Impact, Role, Rule, Severity, TraceStep};
use crate::flow::{Evaluation, EvaluationKind};
use crate::graph::{Graph, Length, NodeId, Scenario, StepId};
use crate::text::SourceError;

/// What a rule has to say. It is only written for a finding that is new.
#[derive(Default)]
pub struct FindingMessage {
    pub message: String,
    pub help: String,
    /// The label on the cause.
    pub cause: String,
    /// Further places to label, on the way to the score.
    pub labels: Vec<(NodeId, Role, String)>,
    pub impact: Option<Impact>,
    /// In place of the rule's own.
    pub severity: Option<Severity>,
}

impl FindingMessage {
    pub fn new(
        message: impl Into<String>,
        cause: impl Into<String>,
        help: impl Into<String>,
    ) -> Self {
        Self { message: message.into(), help: help.into(), cause: cause.into(), ..Self::default() }
    }

    pub fn label(mut self, node: Option<NodeId>, role: Role, text: impl Into<String>) -> Self {
        self.labels.extend(node.map(|node| (node, role, text.into())));
        self
    }

    /// Labels the statement that put training rows and held-out rows into one table.
    pub fn label_mixing(mut self, node: Option<NodeId>) -> Self {
        let text = "training and held-out rows are combined here";
        // The last label must remain the score's.
        self.labels.splice(..0, node.map(|node| (node, Role::Mix, text.to_owned())));
        self
    }

    /// Labels the evaluation that the leak biases.
    pub fn label_score(self, evaluation: &Evaluation<'_>) -> Self {
        let text = match evaluation.kind {
            EvaluationKind::Score | EvaluationKind::Training => "so this score is biased",
            EvaluationKind::Unread => "so any score on its test rows is biased",
            EvaluationKind::Delivery => "so any score of these predictions is biased",
            EvaluationKind::Stopping => "so early stopping uses a biased score",
            EvaluationKind::Feature => "so these predictions are biased",
        };
        self.label(Some(evaluation.node), Role::Score, text)
    }
}

#[derive(Default)]
enum Witness {
    /// No evaluation has been added to the finding.
    #[default]
    Unexamined,
    /// Every evaluation so far depends on a guess. This names the first.
    Guess(String),
    Known,
}

/// A finding, with what is known about it after the scenarios so far.
struct PendingFinding {
    finding: Finding,
    witness: Witness,
    occurrences: Occurrences,
}

pub struct Reporter<'g> {
    graph: &'g Graph,
    tracer: Tracer<'g>,
    options: OptionFinder<'g>,
    findings: Vec<PendingFinding>,
    known: FxHashMap<(&'static str, StepId), usize>,
    problems: Vec<SourceError>,
    /// The scenario that the rules are running on.
    pub scenario_index: usize,
    /// See [`crate::flow::GapAnalysis::may_lack_scores`].
    pub may_lack_scores: bool,
}

impl<'g> Reporter<'g> {
    pub fn new(graph: &'g Graph, scenarios: &'g [Scenario], may_lack_scores: bool) -> Self {
        Self {
            graph,
            tracer: Tracer::new(graph),
            options: OptionFinder::new(graph, scenarios),
            findings: Vec::new(),
            known: FxHashMap::default(),
            problems: Vec::new(),
            scenario_index: 0,
            may_lack_scores,
        }
    }

    /// Reports `cause`. `build_message` is called only for the first report of a rule at a step.
    pub fn report(
        &mut self,
        rule: &'static Rule,
        cause: NodeId,
        build_message: impl FnOnce() -> FindingMessage,
    ) -> Reported<'_> {
        let step = self.graph.node(cause).step;
        let index = *self.known.entry((rule.name, step)).or_insert(self.findings.len());
        if index == self.findings.len() {
            let content = build_message();
            let first = TraceStep { step, role: Role::Cause, message: content.cause };
            let finding = Finding {
                rule,
                severity: content.severity.unwrap_or(rule.severity),
                impact: content.impact.unwrap_or(Impact::High),
                step,
                message: content.message,
                help: content.help,
                trace: self.tracer.trace(cause, first, content.labels),
                affected_scores: Vec::new(),
                score_ids: Vec::new(),
                fix_parameters: Vec::new(),
            };
            let (witness, occurrences) = Default::default();
            self.findings.push(PendingFinding { finding, witness, occurrences });
        }
        let Self { graph, ref options, scenario_index, .. } = *self;
        let pending = &mut self.findings[index];
        options.add_cause(&mut pending.occurrences, cause, scenario_index);
        Reported { graph, options, scenario_index, cause, pending }
    }

    pub fn has_reported(&self, rule: &Rule, cause: NodeId) -> bool {
        self.known.contains_key(&(rule.name, self.graph.node(cause).step))
    }

    pub fn problem(&mut self, problem: SourceError) {
        self.problems.push(problem);
    }

    /// The findings and the errors, in source order.
    pub fn finish(mut self) -> (Vec<Finding>, Vec<SourceError>) {
        let get_span = |step| self.graph.step(step).span;
        let mut findings = Vec::with_capacity(self.findings.len());
        for PendingFinding { mut finding, witness, occurrences } in self.findings {
            finding.score_ids.sort_by_key(|&id| (get_span(id.step), id));
            finding.score_ids.dedup();
            finding.affected_scores = finding.score_ids.iter().map(|id| id.step).collect();
            finding.affected_scores.dedup();
            if let Some(options) = self.options.describe_options(occurrences) {
                finding.message += &format!(" ({options})");
            }
            if let Witness::Guess(guess) = witness {
                finding.severity = finding.severity.min(Severity::Warning);
                finding.message += &format!("; {guess}");
            }
            findings.push(finding);
        }
        findings.sort_by_key(|finding| (get_span(finding.step), finding.rule.name));
        self.problems.sort();
        self.problems.dedup();
        (findings, self.problems)
    }
}

/// A finding that a rule can add to.
pub struct Reported<'r> {
    graph: &'r Graph,
    options: &'r OptionFinder<'r>,
    scenario_index: usize,
    cause: NodeId,
    pending: &'r mut PendingFinding,
}

impl Reported<'_> {
    pub fn add_affected_score(self, evaluation: &Evaluation<'_>) -> Self {
        let PendingFinding { finding, witness, occurrences } = &mut *self.pending;
        if evaluation.kind == EvaluationKind::Score {
            finding.score_ids.push(self.graph.get_score_id(evaluation.node));
        }
        self.options.add_score(occurrences, evaluation.node, self.scenario_index);
        if !matches!(witness, Witness::Known) {
            let scenario = &self.options.scenarios[self.scenario_index];
            match find_guess(self.graph, scenario, finding.rule, self.cause, evaluation) {
                None => *witness = Witness::Known,
                Some(_) if matches!(witness, Witness::Guess(_)) => {}
                Some(guess) => *witness = Witness::Guess(guess),
            }
        }
        self
    }

    pub fn fix_parameter(self, fix_parameter: Option<FixParameter>) -> Self {
        const MAX_FIX_PARAMETERS: usize = 256;
        let known = &mut self.pending.finding.fix_parameters;
        let new = fix_parameter.filter(|fix_parameter| {
            known.len() < MAX_FIX_PARAMETERS && !known.contains(fix_parameter)
        });
        known.extend(new);
        self
    }
}

/// A length in a sentence: `5 rows`, `36h`.
pub fn format_length(length: Length) -> String {
    match length {
        Length { rows: 1, seconds: 0 } => "1 row".into(),
        Length { rows, seconds: 0 } => format!("{rows} rows"),
        _ => length.to_string(),
    }
}
