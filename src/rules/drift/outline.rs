//! What matters about a pipeline, in a form that is the same for a spec and for its code.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::flow::{
    Evaluation, EvaluationKind, Flow, Overlap, SelectionExposure, SplitBoundary, TaintKind, Timing,
};
use crate::graph::{Graph, Grouping, Learns, Length, Method, NodeId, Op, Scenario};
use crate::rules::fitting::{self, Scope};
use crate::rules::selection::final_evaluations;

/// The search for rows that a selection has not seen looks at this many different sets.
const MAX_COMPARED: usize = 64;

/// A node of one of the graphs that are compared.
#[derive(Clone, Copy)]
pub struct At<'g> {
    pub graph: &'g Graph,
    pub node: NodeId,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum SplitOrder {
    Shuffled,
    /// Unshuffled, with training rows after test rows.
    Stored,
    Forward,
    Purged,
}

/// How a split divides rows. `None` is what the code doesn't show, and matches anything.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SplitSummary {
    pub in_folds: bool,
    /// Without what the other fields tell.
    pub method: Option<Method>,
    pub arrangement: Option<SplitOrder>,
    pub grouped: Option<bool>,
    pub stratified: Option<bool>,
    pub gap: Option<Length>,
    pub embargo: Option<Length>,
    pub frequency: Option<i64>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Learner {
    Transform,
    Resampler,
    Model,
}

/// Every use of one operator.
pub struct Fitted<'g> {
    pub learner: Learner,
    pub operator: &'g str,
    /// It is a library's class, and not a statistic or a name that the user made up.
    pub is_class: bool,
    pub learns: Learns,
    pub first: At<'g>,
    /// The held-out rows that it sees, each with a place where it does.
    pub sees: Vec<(Scope, At<'g>)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SelectionSummary {
    pub stops_early: bool,
    pub in_folds: bool,
    /// A score on rows that it has not seen follows it.
    pub graded_apart: bool,
}

#[derive(Default)]
pub struct Outline<'g> {
    pub splits: Vec<(SplitSummary, At<'g>)>,
    /// Splits that no score rests on. The other side may have them or not.
    pub minor_splits: Vec<(SplitSummary, At<'g>)>,
    pub fitted: Vec<Fitted<'g>>,
    pub selections: Vec<(SelectionSummary, At<'g>)>,
    /// Choices that a person can make by reading scores that the code prints.
    pub by_hand: Vec<(SelectionSummary, At<'g>)>,
    pub first_model: Option<At<'g>>,
    pub has_evaluations: bool,
    /// The selections that are graded apart in some run, by graph and node.
    graded: FxHashSet<(*const Graph, NodeId)>,
    by_operator: FxHashMap<(Learner, String), usize>,
}

fn way(boundary: &SplitBoundary<'_>, evaluation: &Evaluation<'_>) -> SplitSummary {
    let (arrangement, gap, embargo) = match boundary.timing {
        // Which rows share a fold matters only in time.
        Timing::Shuffled if boundary.in_folds && !evaluation.facts.time.is_stated() => {
            (Some(SplitOrder::Stored), None, None)
        }
        Timing::Shuffled => (Some(SplitOrder::Shuffled), None, None),
        Timing::Backward => (Some(SplitOrder::Stored), None, None),
        Timing::Forward { gap } => (Some(SplitOrder::Forward), gap, None),
        Timing::Purged { gap, embargo } => {
            (Some(SplitOrder::Purged), Some(gap), Some(embargo.unwrap_or_default()))
        }
        Timing::Unknown => (None, None, None),
    };
    let method = boundary.settings.map(|split| match split.method {
        Method::Temporal | Method::Group => Method::Random,
        Method::StratifiedKfold | Method::GroupKfold | Method::StratifiedGroupKfold => {
            Method::Kfold
        }
        other => other,
    });
    // In code, `cv=5` stratifies or not by the kind of label.
    let stratified = boundary.settings.filter(|split| {
        (boundary.in_folds || evaluation.facts.is_imbalanced())
            && !(split.method == Method::Kfold && split.stratify)
    });
    SplitSummary {
        in_folds: boundary.in_folds,
        method,
        arrangement,
        grouped: boundary.grouping.map(|grouping| *grouping != Grouping::None),
        stratified: stratified.map(|split| split.stratify),
        gap,
        embargo,
        frequency: evaluation.facts.frequency,
    }
}

fn key(learner: Learner, operator: &str) -> (Learner, String) {
    (learner, operator.replace('`', "").to_lowercase())
}

fn add_new<'g, T: PartialEq>(known: &mut Vec<(T, At<'g>)>, new: T, at: At<'g>) {
    if known.len() < MAX_COMPARED && known.iter().all(|known| known.0 != new) {
        known.push((new, at));
    }
}

impl<'g> Outline<'g> {
    /// Of these scenarios of these graphs. A branch takes from the `whole` which selections are graded apart,
    /// as its own run may be the one in which no candidate wins.
    pub fn of<'s>(
        scenarios: impl IntoIterator<Item = (&'g Graph, &'s Scenario)>,
        whole: Option<&Self>,
    ) -> Self {
        let mut outline = Self::default();
        scenarios.into_iter().for_each(|(graph, scenario)| outline.add(graph, scenario));
        for (choosing, at) in std::mem::take(&mut outline.selections) {
            let graded_apart = whole.unwrap_or(&outline).graded.contains(&(at.graph as _, at.node));
            add_new(&mut outline.selections, SelectionSummary { graded_apart, ..choosing }, at);
        }
        outline
    }

    fn add(&mut self, graph: &'g Graph, scenario: &Scenario) {
        let Ok(mut flow) = Flow::of(graph, scenario) else { return };
        let at = |node| At { graph, node };
        self.has_evaluations |= !flow.evaluations.is_empty();
        self.first_model = self.first_model.or(flow.models.first().map(|model| at(model.node)));
        let is_minor = |evaluation: &Evaluation<'_>| {
            matches!(evaluation.kind, EvaluationKind::Unread | EvaluationKind::Feature)
        };
        let has_major = !flow.evaluations.iter().all(is_minor);
        for (evaluation, boundary, node) in flow.splits().filter(|split| split.1.whole.is_some()) {
            let known = if has_major && is_minor(evaluation) {
                &mut self.minor_splits
            } else {
                &mut self.splits
            };
            add_new(known, way(boundary, evaluation), at(node));
        }
        for (node, mark) in flow.behind_evaluations() {
            mark.and_then(|mark| self.entry(at(node), mark));
        }
        for exposure in flow.exposures() {
            let scope = match exposure.mark {
                TaintKind::Trained => {
                    let kind = flow.evaluations[exposure.evaluation].kind;
                    (kind != EvaluationKind::Delivery).then_some(Scope::BothSides)
                }
                _ => fitting::scope(&mut flow, &exposure),
            };
            if let Some((scope, fitted)) = scope.zip(self.entry(at(exposure.node), exposure.mark)) {
                add_new(&mut fitted.sees, scope, at(exposure.node));
            }
        }
        self.add_selections(&mut flow);
    }

    /// Its own uses of the operator that `other` is.
    pub fn namesake(&self, other: &Fitted<'_>) -> Option<&Fitted<'g>> {
        self.fitted.get(*self.by_operator.get(&key(other.learner, other.operator))?)
    }

    fn entry(&mut self, at: At<'g>, mark: TaintKind) -> Option<&mut Fitted<'g>> {
        let (operator, learns, is_known) = match &at.graph.node(at.node).op {
            Op::Fit { operator, .. } | Op::FitPerEntity { operator, .. } => {
                (operator.name.as_str(), operator.learns, !operator.assumed)
            }
            Op::Resample { operator, .. } => (operator.as_str(), Learns::Labels, false),
            Op::Derive { column, .. } => (column.as_str(), Learns::Features, false),
            Op::Train(_) => ("the model", Learns::Labels, false),
            _ => ("repeating rows", Learns::Labels, false),
        };
        let learner = match mark {
            TaintKind::Fitted => Learner::Transform,
            TaintKind::Resampled => Learner::Resampler,
            TaintKind::Trained => Learner::Model,
            TaintKind::InSample => return None,
        };
        let operator = operator.split('(').next()?.rsplit('.').next()?.trim();
        let key = key(learner, operator);
        let index = *self.by_operator.entry(key).or_insert(self.fitted.len());
        if index == self.fitted.len() {
            let is_class = is_known && operator.starts_with(char::is_uppercase);
            let sees = Vec::new();
            self.fitted.push(Fitted { learner, operator, is_class, learns, first: at, sees });
        }
        self.fitted.get_mut(index)
    }

    fn add_selections(&mut self, flow: &mut Flow<'g>) {
        let graph = flow.graph;
        let mut is_biasing = vec![false; flow.selections.all.len()];
        for evaluation in final_evaluations(flow) {
            for SelectionExposure { selection_index: selection, saw_scored_rows: seen } in
                flow.selections_behind(evaluation)
            {
                is_biasing[selection] |= seen;
            }
        }
        // By rows and not by edges, because in code a person may have typed the winner in.
        let scores =
            flow.evaluations.iter().filter(|evaluation| evaluation.kind == EvaluationKind::Score);
        let mut scored: Vec<_> = scores.map(|evaluation| evaluation.scored).collect();
        scored.sort_unstable();
        scored.dedup();
        scored.truncate(MAX_COMPARED);
        let mut first_models = FxHashMap::default();
        let evaluations = flow.evaluations.iter().filter(|_| !graph.shows_every_selection);
        for evaluation in evaluations.filter(|evaluation| evaluation.kind == EvaluationKind::Score)
        {
            if *first_models.entry(evaluation.scored).or_insert(evaluation.model.node)
                != evaluation.model.node
            {
                let seen = flow.rows.all_folds(evaluation.scored).unwrap_or(evaluation.scored);
                let is_unseen = |&rows| flow.rows.overlap(seen, rows) == Overlap::No;
                let (in_folds, graded_apart) = (evaluation.in_folds, scored.iter().any(is_unseen));
                let choosing = SelectionSummary { stops_early: false, in_folds, graded_apart };
                add_new(&mut self.by_hand, choosing, At { graph, node: evaluation.node });
            }
        }
        for (selection, is_biasing) in flow.selections.all.iter().zip(is_biasing) {
            let is_unseen = |&rows| flow.rows.overlap(selection.rows, rows) == Overlap::No;
            let choosing = SelectionSummary {
                stops_early: matches!(graph.node(selection.node).op, Op::Train(_)),
                in_folds: selection.ends_loop.is_some(),
                graded_apart: !is_biasing && scored.iter().any(is_unseen),
            };
            self.graded.extend(choosing.graded_apart.then_some((graph as _, selection.node)));
            self.selections.push((choosing, At { graph, node: selection.node }));
        }
    }
}
