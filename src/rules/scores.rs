//! Collects each score's usage, gaps and assumptions over all scenarios.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Finding;
use super::trace::select_call_sites;
use crate::diagnostic::{Assumption, FactCounts, ScoreUsage};
use crate::flow::{Evaluation, EvaluationKind, Flow, GapAnalysis};
use crate::graph::{CallId, Condition, GapId, Graph, NodeId, Op, ScoreId, StepId};
use crate::text::Name;

/// `flow` lists a cause for at least this many scores, so a finding with more may lack some.
const MIN_LISTED_SCORES: usize = 64;

/// A score names at most this many models.
const MAX_NAMED_MODELS: usize = 4;

/// One `evaluate` step, or one metric call under one path of calls.
#[derive(Clone, Debug)]
pub struct ScoreSummary {
    pub step: StepId,
    pub call: Option<CallId>,
    /// See [`crate::diagnostic::ScoreDescription::call_sites`].
    pub call_sites: Vec<StepId>,
    pub metric: Option<Name>,
    pub models: Vec<Name>,
    /// The best usage of each of its nodes. Empty if the score is untraced.
    pub usages: BTreeMap<NodeId, ScoreUsage>,
    /// Gaps of the whole entry point are left out.
    pub gaps: Vec<GapId>,
    pub assumptions: Vec<Assumption>,
    pub may_have_unlisted_leak: bool,
}

impl ScoreSummary {
    pub fn is_held_out(&self) -> bool {
        self.usages.values().any(|&usage| usage != ScoreUsage::Training)
    }
}

/// Which facts about its rows an evaluation has.
struct KnownFacts {
    time: bool,
    groups: bool,
    duplicates: bool,
    after_outcome: bool,
}

impl KnownFacts {
    fn list_assumptions(&self, evaluation: &Evaluation<'_>) -> impl Iterator<Item = Assumption> {
        let Self { time, groups, duplicates, after_outcome } = *self;
        let defaults = [
            (!time && !groups, "rows are independent", "`time` or `group`"),
            (!time && groups, "rows have no order in time", "`time`"),
            (time && !groups, "rows are related only by time", "`group` or `autocorrelation`"),
            (!duplicates, "no row is repeated", "`duplicates`"),
            (!after_outcome, "every feature is known before the outcome", "`after_outcome`"),
        ];
        let defaults = defaults.into_iter().filter(|default| default.0);
        let spans_sources = evaluation.boundaries.iter().any(|boundary| boundary.whole.is_none());
        let disjoint = spans_sources.then_some("the training and test sources share no rows");
        let heuristics = evaluation.coverage.assumptions.iter().copied().chain(disjoint);
        defaults
            .map(|(_, claim, missing_facts)| Assumption::Default { claim, missing_facts })
            .chain(heuristics.map(|claim| Assumption::Heuristic(claim.into())))
    }
}

pub struct ScoreCollector<'g> {
    graph: &'g Graph,
    scores: FxHashMap<ScoreId, ScoreSummary>,
    /// For each node, whether duplicates were removed along its main inputs.
    is_deduplicated: Vec<bool>,
    pub fact_counts: FactCounts,
}

impl<'g> ScoreCollector<'g> {
    pub fn new(graph: &'g Graph) -> Self {
        let mut is_deduplicated: Vec<bool> = Vec::with_capacity(graph.nodes().len());
        for (_, node) in graph.nodes() {
            let is_inherited =
                node.op.inputs().first().is_some_and(|it| is_deduplicated[it.index()]);
            is_deduplicated.push(is_inherited || matches!(node.op, Op::Map { dedups: true, .. }));
        }
        let (scores, fact_counts) = Default::default();
        Self { graph, scores, is_deduplicated, fact_counts }
    }

    fn get_summary(&mut self, id: ScoreId) -> &mut ScoreSummary {
        self.scores.entry(id).or_insert_with(|| {
            let (usages, gaps, assumptions, call_sites, metric, models) = Default::default();
            ScoreSummary {
                step: id.step,
                call: id.call,
                call_sites,
                metric,
                models,
                usages,
                gaps,
                assumptions,
                may_have_unlisted_leak: false,
            }
        })
    }

    fn count_facts(&mut self, evaluation: &Evaluation<'_>) -> KnownFacts {
        let (facts, time) = (&evaluation.facts, evaluation.model.temporal);
        let is_unique = evaluation.split.is_some_and(|split| self.is_deduplicated[split.index()]);
        let known = KnownFacts {
            time,
            groups: facts.group.get().is_some() || (time && facts.autocorrelation.is_some()),
            duplicates: facts.duplicates || is_unique,
            after_outcome: !facts.after_outcome.is_empty(),
        };
        let counts = &mut self.fact_counts;
        counts.estimates += 1;
        counts.with_time += usize::from(known.time);
        counts.with_groups += usize::from(known.groups);
        counts.with_duplicates += usize::from(known.duplicates);
        counts.with_after_outcome += usize::from(known.after_outcome);
        known
    }

    pub fn add_scenario(&mut self, flow: &mut Flow<'_>) {
        let serves_selection = flow.find_selection_evaluations();
        for (evaluation, serves_selection) in flow.evaluations.iter().zip(serves_selection) {
            let facts = evaluation.kind.is_estimate().then(|| self.count_facts(evaluation));
            let usage = match evaluation.kind {
                EvaluationKind::Training => ScoreUsage::Training,
                EvaluationKind::Score if serves_selection => ScoreUsage::Selection,
                EvaluationKind::Score => ScoreUsage::Estimate,
                _ => continue,
            };
            let graph = self.graph;
            let summary = self.get_summary(graph.get_score_id(evaluation.node));
            // An estimator's `score` method names no metric.
            if let Op::Score { metric: Some(metric), .. } = &graph.node(evaluation.node).op
                && metric != "score"
            {
                summary.metric.get_or_insert_with(|| metric.clone());
            }
            if let Op::Train(train) = &graph.node(evaluation.model.node).op
                && summary.models.len() < MAX_NAMED_MODELS
                && !summary.models.contains(&train.operator)
            {
                summary.models.push(train.operator.clone());
            }
            let known_usage = summary.usages.entry(evaluation.node).or_insert(usage);
            *known_usage = usage.min(*known_usage);
            summary.gaps.extend(&evaluation.coverage.gaps);
            for assumption in facts.iter().flat_map(|facts| facts.list_assumptions(evaluation)) {
                if !summary.assumptions.contains(&assumption) {
                    summary.assumptions.push(assumption);
                }
            }
        }
    }

    /// Adds a gap for each reachable score that no scenario could evaluate.
    pub fn add_unevaluated_scores(&mut self, gaps: &mut GapAnalysis<'_>) {
        let mut steps: FxHashSet<_> = self.scores.keys().map(|id| id.step).collect();
        for (id, node) in self.graph.nodes() {
            let is_score =
                matches!(node.op, Op::Score { .. }) && node.condition != Condition::NEVER;
            if is_score && steps.insert(node.step) {
                self.get_summary(self.graph.get_score_id(id))
                    .gaps
                    .push(gaps.add_unevaluated_score(id));
            }
        }
    }

    /// The scores in source order, including the untraced ones.
    pub fn finish(mut self, findings: &[Finding]) -> Vec<ScoreSummary> {
        let graph = self.graph;
        // An untraced score has no path of calls, so its gap applies to every call of its step.
        let traced_steps: FxHashSet<_> = self.scores.keys().map(|id| id.step).collect();
        let mut untraced_gaps: FxHashMap<_, FxHashSet<_>> = FxHashMap::default();
        for untraced in &graph.coverage.untraced_scores {
            untraced_gaps.entry(untraced.step).or_default().insert(untraced.gap);
            if !traced_steps.contains(&untraced.step) {
                self.get_summary(ScoreId { step: untraced.step, call: None });
            }
        }
        let capped = findings.iter().filter(|finding| {
            finding.rule.inflates_scores() && finding.score_ids.len() >= MIN_LISTED_SCORES
        });
        let causes: FxHashSet<_> = capped.map(|finding| finding.step).collect();
        // A selection passes on no leak of its candidates.
        let is_downstream =
            find_downstream_steps(graph, &causes, |op| !matches!(op, Op::Select(_)));
        let mut scores: Vec<_> = self.scores.into_values().collect();
        scores.sort_by_key(|score| (graph.step(score.step).span, score.step, score.call));
        scores
            .chunk_by_mut(|a, b| a.step == b.step)
            .for_each(|group| assign_call_sites(graph, group));
        for score in &mut scores {
            score.gaps.extend(untraced_gaps.get(&score.step).into_iter().flatten());
            score.gaps.sort_unstable();
            score.gaps.dedup();
            score.may_have_unlisted_leak = is_downstream[score.step.index()] && score.is_held_out();
        }
        scores
    }
}

/// Gives the `scores` of one step the call sites that distinguish them.
fn assign_call_sites(graph: &Graph, scores: &mut [ScoreSummary]) {
    let paths: Vec<_> = scores.iter().map(|score| graph.list_call_sites(score.call)).collect();
    let count_shared =
        |path: &Vec<StepId>| std::iter::zip(path, &paths[0]).take_while(|(a, b)| a == b).count();
    let shared_count = paths.iter().map(count_shared).min().unwrap_or(0);
    for (score, path) in scores.iter_mut().zip(paths) {
        score.call_sites = select_call_sites(graph, score.step, path, shared_count);
    }
}

/// For each step, whether it is one of `starts` or reads one through nodes for which `passes` holds.
pub fn find_downstream_steps(
    graph: &Graph,
    starts: &FxHashSet<StepId>,
    passes: fn(&Op) -> bool,
) -> Vec<bool> {
    let (mut nodes, mut steps) = (Vec::<bool>::new(), vec![false; graph.steps().len()]);
    for (_, node) in graph.nodes().take_while(|_| !starts.is_empty()) {
        let is_inherited = passes(&node.op) && node.op.inputs().iter().any(|it| nodes[it.index()]);
        let is_downstream = is_inherited || starts.contains(&node.step);
        nodes.push(is_downstream);
        steps[node.step.index()] |= is_downstream;
    }
    steps
}
