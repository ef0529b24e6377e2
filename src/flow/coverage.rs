//! Decides which [`Gap`]s affect each evaluation, and which assumptions it rests on.
//!
//! One forward pass per scenario propagates the graph's [`NodeAnnotation`]s. The set at a node is
//! bounded, so the pass takes linear time.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{Evaluation, EvaluationKind, Flow, Overlap, RowsId};
use crate::graph::{Gap, GapId, GapKind, GapScope, Graph, NodeAnnotation, NodeId, Op, Scenario};
use crate::text::{SourceError, Span};

/// A node keeps this many annotations that have the same [`Effect`].
const MAX_ANNOTATIONS_PER_EFFECT: usize = 8;
/// Past this many annotations at a node, further opaque calls count as affecting every score.
const MAX_ANNOTATIONS: usize = 128;

/// The condition under which an annotation applies to a downstream evaluation.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Effect {
    Assumption,
    Always,
    /// The rows are known, but not their origin. That cannot affect a training score.
    HeldOutOnly,
    OpaqueTransform(RowsId),
    OpaqueSource(RowsId),
}

/// Sorted pairs of an effect and an index into [`GapAnalysis::annotations`].
type AnnotationSet = Rc<[(Effect, usize)]>;

/// The approximations upstream of one [`Evaluation`]. Gaps of the whole entry point are left out.
#[derive(Debug, Default)]
pub struct EvaluationCoverage<'g> {
    pub gaps: Vec<GapId>,
    /// The nodes whose value the front end guessed, among those that `gaps` come from.
    pub guesses: Vec<(NodeId, GapId)>,
    pub assumptions: Vec<&'g str>,
}

/// The gaps of a graph, followed by those that `flow` adds. It accumulates over all scenarios.
pub struct GapAnalysis<'g> {
    graph: &'g Graph,
    /// Indexed by [`GapId`].
    gaps: Vec<Gap>,
    added_gaps: FxHashMap<Gap, GapId>,
    /// The annotations of the graph, followed by those for truncated sinks.
    annotations: Vec<(NodeId, NodeAnnotation)>,
    annotations_by_node: FxHashMap<NodeId, SmallVec<usize, 2>>,
    /// The gaps that affect a score or an exported prediction.
    effective_gaps: IndexSet<GapId, FxBuildHasher>,
}

impl<'g> GapAnalysis<'g> {
    pub fn new(graph: &'g Graph, truncated_sinks: &[NodeId]) -> Self {
        let mut analysis = Self {
            graph,
            gaps: graph.coverage.gaps.clone(),
            added_gaps: FxHashMap::default(),
            annotations: graph.coverage.annotations.clone(),
            annotations_by_node: FxHashMap::default(),
            effective_gaps: graph.coverage.untraced_scores.iter().map(|it| it.gap).collect(),
        };
        graph.skipped.iter().for_each(|error| analysis.add_skipped_input(error));
        analysis.add_truncated_sinks(truncated_sinks);
        for (index, (node, _)) in analysis.annotations.iter().enumerate() {
            analysis.annotations_by_node.entry(*node).or_default().push(index);
        }
        analysis
    }

    fn add_gap(&mut self, gap: Gap) -> GapId {
        *self.added_gaps.entry(gap).or_insert_with_key(|gap| {
            self.gaps.push(gap.clone());
            GapId(self.gaps.len() as u32 - 1)
        })
    }

    fn add_skipped_input(&mut self, error: &SourceError) {
        let default_help = "correct this input; the rest was analysed without it";
        self.add_gap(Gap {
            kind: GapKind::UnreadableInput,
            scope: GapScope::EntryPoint,
            span: error.span.unwrap_or_default(),
            message: error.message.clone(),
            help: error.help.as_deref().unwrap_or(default_help).into(),
        });
    }

    /// Adds one gap for each truncated sink that has no truncated model upstream.
    fn add_truncated_sinks(&mut self, sinks: &[NodeId]) {
        if sinks.is_empty() {
            return;
        }
        let graph = self.graph;
        let sinks: FxHashSet<_> = sinks.iter().collect();
        let is_used = super::find_used_nodes(graph);
        let mut has_gap: Vec<bool> = Vec::with_capacity(graph.nodes().len());
        for (id, node) in graph.nodes() {
            let is_inherited = node.op.inputs().iter().any(|input| has_gap[input.index()]);
            // The model or the score that reads a test part is truncated too, and reports it.
            let is_read_part = matches!(node.op, Op::Part { .. }) && is_used[id.index()];
            let is_root = sinks.contains(&id) && !is_inherited && !is_read_part;
            has_gap.push(is_inherited || is_root);
            if is_root {
                let gap = self.add_gap(Gap {
                    kind: GapKind::LimitExceeded,
                    // A limit is reported even if no score is downstream.
                    scope: GapScope::MissingScore,
                    span: graph.step_of(id).span,
                    message: "too many combinations of branches lead here, so each arm is \
                              analysed only once"
                        .into(),
                    help: "fix some options in a stage's command or a configuration file".into(),
                });
                self.annotations.push((id, NodeAnnotation::Approximate(gap)));
            }
        }
    }

    /// Records that the `Score` node `score` has no evaluation in any scenario.
    pub fn add_unevaluated_score(&mut self, score: NodeId) -> GapId {
        let step = self.graph.step_of(score);
        let message = format!("the input of `{}` could not be traced to one model", step.name);
        let help = "pass the model's predictions for the held-out rows directly to the metric";
        let gap = self.add_untraced_gap(step.span, message, help);
        self.effective_gaps.insert(gap);
        gap
    }

    /// The gap is at the step that selects the scored rows, which all their scores share.
    fn add_unknown_overlap(&mut self, evaluation: &Evaluation<'_>) -> GapId {
        let selector = evaluation.narrowed_at.unwrap_or(evaluation.node);
        let message = "whether the rows that are scored here were also used for training could \
                       not be determined";
        let help = "take the training rows and the test rows from one split, or from one mask \
                    and its negation";
        self.add_untraced_gap(self.graph.step_of(selector).span, message.into(), help)
    }

    fn add_untraced_gap(&mut self, span: Span, message: String, help: &str) -> GapId {
        let (kind, scope) = (GapKind::UntracedScore, GapScope::Nodes);
        self.add_gap(Gap { kind, scope, span, message, help: help.into() })
    }

    /// Sets [`Evaluation::coverage`] for every evaluation of `flow`.
    pub fn annotate_evaluations(&mut self, flow: &mut Flow<'g>, scenario: &Scenario) {
        let sets = self.propagate_annotations(flow, scenario);
        let mut evaluations = std::mem::take(&mut flow.evaluations);
        for evaluation in &mut evaluations {
            let set = sets.get(evaluation.node.index()).and_then(Option::as_deref);
            for &(effect, index) in set.unwrap_or_default() {
                if has_effect(effect, evaluation, flow) {
                    self.record_annotation(index, &mut evaluation.coverage);
                }
            }
            let is_score = evaluation.kind.is_score();
            // An upstream gap is the likely cause of an unknown overlap, and is reported already.
            if is_score && evaluation.may_overlap && evaluation.coverage.gaps.is_empty() {
                let gap = self.add_unknown_overlap(evaluation);
                evaluation.coverage.gaps.push(gap);
            }
            if is_score || evaluation.kind == EvaluationKind::Delivery {
                self.effective_gaps.extend(&evaluation.coverage.gaps);
            }
        }
        flow.evaluations = evaluations;
    }

    fn record_annotation(&self, index: usize, coverage: &mut EvaluationCoverage<'g>) {
        let original = self.graph.coverage.annotations.get(index);
        if let Some((_, NodeAnnotation::Assumption(text))) = original {
            coverage.assumptions.push(text);
        }
        let (node, annotation) = &self.annotations[index];
        coverage.gaps.extend(annotation.get_gap());
        // A scenario of a truncated sink is feasible, and an opaque source guesses no value.
        if original.is_some() && !matches!(annotation, NodeAnnotation::OpaqueSource(_)) {
            coverage.guesses.extend(annotation.get_gap().map(|gap| (*node, gap)));
        }
    }

    /// For each node, the annotations at it and upstream of it. Empty if the graph has none.
    fn propagate_annotations(
        &self,
        flow: &Flow<'_>,
        scenario: &Scenario,
    ) -> Vec<Option<AnnotationSet>> {
        let mut sets: Vec<Option<AnnotationSet>> = Vec::new();
        for (id, _) in self.graph.nodes().take_while(|_| !self.annotations.is_empty()) {
            if !self.graph.is_reached(id, scenario) {
                sets.push(None);
                continue;
            }
            let indexes = self.annotations_by_node.get(&id).into_iter().flatten();
            let own = indexes.map(|&index| (self.get_effect(index, flow), index));
            let mut own: Vec<_> = own.collect();
            let inputs = list_active_inputs(self.graph, id, scenario);
            let mut inherited: SmallVec<AnnotationSet, 4> =
                inputs.iter().filter_map(|input| sets[input.index()].clone()).collect();
            inherited.dedup_by(|left, right| Rc::ptr_eq(left, right));
            let set = if own.is_empty() && inherited.len() <= 1 {
                inherited.pop()
            } else {
                own.extend(inherited.iter().flat_map(|set| set.iter()));
                Some(self.create_bounded_set(own))
            };
            sets.push(set);
        }
        sets
    }

    fn get_effect(&self, index: usize, flow: &Flow<'_>) -> Effect {
        let (node, annotation) = &self.annotations[index];
        let rows = flow.annotated_rows.get(node).copied().flatten();
        match (annotation, rows) {
            (NodeAnnotation::Assumption(_), _) => Effect::Assumption,
            (NodeAnnotation::OpaqueTransform(_), Some(rows)) => Effect::OpaqueTransform(rows),
            (NodeAnnotation::OpaqueSource(_), Some(rows)) => Effect::OpaqueSource(rows),
            (NodeAnnotation::Approximate(_), _) if self.graph.source(*node).is_none() => {
                Effect::Always
            }
            _ => Effect::HeldOutOnly,
        }
    }

    fn create_bounded_set(&self, mut members: Vec<(Effect, usize)>) -> AnnotationSet {
        let truncate_each_effect = |members: &mut Vec<(Effect, usize)>| {
            members.sort_unstable();
            members.dedup();
            let mut kept = Vec::with_capacity(members.len());
            for group in members.chunk_by(|left, right| left.0 == right.0) {
                // Repeats of one gap or assumption are dropped first.
                let start = kept.len();
                for (position, &member) in group.iter().enumerate() {
                    let annotation = &self.annotations[member.1].1;
                    let is_equal = |it: &(Effect, usize)| self.annotations[it.1].1 == *annotation;
                    let fits =
                        group.len() - position + kept.len() - start <= MAX_ANNOTATIONS_PER_EFFECT;
                    if kept.len() - start < MAX_ANNOTATIONS_PER_EFFECT
                        && (fits || !kept[start..].iter().any(is_equal))
                    {
                        kept.push(member);
                    }
                }
            }
            *members = kept;
        };
        truncate_each_effect(&mut members);
        if members.len() > MAX_ANNOTATIONS {
            members[MAX_ANNOTATIONS..].iter_mut().for_each(|it| it.0 = Effect::HeldOutOnly);
            truncate_each_effect(&mut members);
        }
        members.into()
    }

    /// Whether a score may exist that is not in the graph, or that could not be traced.
    pub fn may_lack_scores(&self) -> bool {
        !self.graph.coverage.untraced_scores.is_empty()
            || self.gaps.iter().any(|gap| gap.scope != GapScope::Nodes)
    }

    /// The gaps to report, in source order.
    pub fn into_reported_gaps(self) -> Vec<(GapId, Gap)> {
        let mut gaps: Vec<_> = (0..).map(GapId).zip(self.gaps).collect();
        gaps.retain(|(id, gap)| gap.scope != GapScope::Nodes || self.effective_gaps.contains(id));
        gaps.sort_by_key(|(_, gap)| gap.span);
        gaps
    }
}

/// The inputs of `node` in `scenario`, its main input first. A `Phi` has only the selected arm.
pub fn list_active_inputs(graph: &Graph, node: NodeId, scenario: &Scenario) -> SmallVec<NodeId, 4> {
    match &graph.node(node).op {
        Op::Phi { options } => graph.select_arm(options, scenario).into_iter().collect(),
        op => op.inputs(),
    }
}

fn has_effect(effect: Effect, evaluation: &Evaluation<'_>, flow: &mut Flow<'_>) -> bool {
    let trained = evaluation.model.trained.unwrap_or(evaluation.model.input.rows);
    let mut may_overlap = |left, right| flow.rows.overlap(left, right) != Overlap::No;
    match effect {
        Effect::Assumption | Effect::Always => true,
        _ if evaluation.kind == EvaluationKind::Training => false,
        Effect::HeldOutOnly => true,
        Effect::OpaqueTransform(rows) => {
            may_overlap(rows, trained) && may_overlap(rows, evaluation.scored)
        }
        Effect::OpaqueSource(rows) => {
            evaluation.boundaries.iter().any(|boundary| boundary.whole.is_none())
                && (may_overlap(rows, trained) || may_overlap(rows, evaluation.scored))
        }
    }
}
