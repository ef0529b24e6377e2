//! An evaluation is a place where a model meets rows that are meant to be new to it.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::boundary::SplitBoundary;
use super::coverage::EvaluationCoverage;
use super::rows::RowsId;
use super::selections::{SelectionExposure, SelectionsId};
use super::tables::merged_facts;
use super::value::{Model, RowState, Table, Taint};
use super::{Flow, Overlap};
use crate::graph::{Node, NodeId, Op, Part, Source};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EvaluationKind {
    /// A held-out score.
    Score,
    /// A score on the model's own input: a diagnostic.
    Training,
    /// A test part that nothing reads, judged as if it were scored.
    Unread,
    /// Predictions that are scored outside the program.
    Delivery,
    /// The rows that decide when training stops.
    Stopping,
    /// Predictions that become a column.
    Feature,
}

impl EvaluationKind {
    /// Whether the program computes a metric for it.
    pub fn is_score(self) -> bool {
        matches!(self, Self::Score | Self::Training)
    }

    /// Whether someone takes it as an estimate of how good the model is.
    pub fn is_estimate(self) -> bool {
        matches!(self, Self::Score | Self::Unread | Self::Delivery)
    }
}

#[derive(Debug)]
pub struct Evaluation<'g> {
    pub node: NodeId,
    pub kind: EvaluationKind,
    /// For an unread test part, a model of the split's input.
    pub model: Rc<Model>,
    pub scored: RowsId,
    pub facts: Rc<Source>,
    /// What keeps the trained rows from the scored ones; nothing if they may overlap.
    pub boundaries: Box<[SplitBoundary<'g>]>,
    /// The split that set the scored rows aside, even if the model ignores it.
    pub split: Option<NodeId>,
    /// The rows that this split divides.
    pub whole: Option<RowsId>,
    pub in_folds: bool,
    /// Whether the trained and the scored rows overlap is not known.
    pub may_overlap: bool,
    /// Set by [`super::GapAnalysis::annotate_evaluations`].
    pub coverage: EvaluationCoverage<'g>,
    pub(super) narrowed_at: Option<NodeId>,
    pub(super) taint: Taint,
}

impl Evaluation<'_> {
    /// Whether other selections shaped it, such as another threshold.
    pub fn differs_in_settings(&self, other: &Self) -> bool {
        self.taint.selections != other.taint.selections
    }
}

impl<'g> Flow<'g> {
    fn evaluation(
        &mut self,
        node: NodeId,
        kind: EvaluationKind,
        model: &Rc<Model>,
        held: &RowState,
        mut taint: Taint,
    ) -> Evaluation<'g> {
        taint.history = self.history.union([taint.history, held.resampled]);
        Evaluation {
            node,
            kind,
            model: model.clone(),
            scored: held.rows,
            facts: merged_facts(&model.input.facts, &held.facts),
            boundaries: Box::default(),
            split: None,
            whole: None,
            in_folds: false,
            may_overlap: false,
            coverage: EvaluationCoverage::default(),
            narrowed_at: held.narrowed_at,
            taint,
        }
    }

    pub(super) fn add_evaluation(
        &mut self,
        node: NodeId,
        kind: EvaluationKind,
        model: &Rc<Model>,
        held: &RowState,
        taint: Taint,
    ) -> usize {
        let evaluation = self.evaluation(node, kind, model, held, taint);
        self.evaluations.push(evaluation);
        self.evaluations.len() - 1
    }

    pub(super) fn unread_evaluation(
        &mut self,
        node: NodeId,
        train: &Table<'g>,
        test: &Table<'g>,
    ) -> Evaluation<'g> {
        let model = Rc::new(self.describe(node, train, None));
        let (trained, tested) = (self.contents(train), self.contents(test));
        let taint = self.both(trained, tested);
        self.evaluation(node, EvaluationKind::Unread, &model, &test.held, taint)
    }

    /// The training parts of code that only reduce a model's input, which is scored on other rows.
    fn list_subsamples(&mut self) -> FxHashSet<RowsId> {
        let is_code = !self.graph.shows_every_selection;
        let scores =
            self.evaluations.iter().filter(|it| is_code && it.kind == EvaluationKind::Score);
        let subsamples = scores.filter_map(|score| {
            let (whole, _) = self.rows.cut(score.model.input.rows)?;
            (self.rows.overlap(whole, score.scored) == Overlap::No)
                .then_some(score.model.input.rows)
        });
        subsamples.collect()
    }

    /// Takes in the unread parts, and finds each evaluation's split. That waits until now because a
    /// `given` split may be declared anywhere.
    pub(super) fn finish_evaluations(&mut self, unread: Vec<Evaluation<'g>>) {
        let graph = self.graph;
        // Code splits `X` and `y` apart, and reading either is reading the part.
        let is_read = |(id, node): &(NodeId, &Node)| {
            self.used[id.index()] && matches!(node.op, Op::Part { part: Part::Test, .. })
        };
        let parts = graph.nodes().take(if unread.is_empty() { 0 } else { usize::MAX });
        let read: FxHashSet<_> = parts.filter(is_read).map(|(_, node)| node.step).collect();
        let subsamples =
            if unread.is_empty() { FxHashSet::default() } else { self.list_subsamples() };
        for evaluation in unread {
            if read.contains(&graph.node(evaluation.node).step)
                || subsamples.contains(&evaluation.model.input.rows)
            {
                continue;
            }
            // Once a model follows the split, its features are judged in place of the split's.
            if matches!(graph.node(evaluation.node).op, Op::Part { split, .. } if !self.used[split.index()])
            {
                self.models.push(evaluation.model.clone());
            }
            self.evaluations.push(evaluation);
        }

        let mut evaluations = std::mem::take(&mut self.evaluations);
        for evaluation in
            evaluations.iter_mut().filter(|evaluation| evaluation.kind != EvaluationKind::Training)
        {
            match evaluation
                .model
                .trained
                .map(|trained| (trained, self.rows.overlap(trained, evaluation.scored)))
            {
                Some((trained, Overlap::No)) => {
                    evaluation.boundaries =
                        self.list_boundaries(trained, evaluation.scored, evaluation.narrowed_at)
                }
                Some((_, Overlap::Unknown)) => evaluation.may_overlap = true,
                _ => {}
            }
            if let Some(boundary) = evaluation.boundaries.first() {
                (evaluation.split, evaluation.whole, evaluation.in_folds) =
                    (boundary.node, boundary.whole, boundary.in_folds);
            } else if let Some(part) = self.rows.nearest_split(evaluation.scored) {
                evaluation.split = self.split_node(evaluation.narrowed_at, part);
                evaluation.whole = self.rows.cut(part).map(|(whole, _)| whole);
                evaluation.in_folds = self.rows.all_folds(part).is_some();
            }
        }
        self.evaluations = evaluations;
    }

    /// The selections behind an evaluation, and whether each has seen its rows.
    pub fn selections_behind(&mut self, evaluation: usize) -> Vec<SelectionExposure> {
        let evaluation = &self.evaluations[evaluation];
        let (scored, rows) = (evaluation.scored, &mut self.rows);
        let mut exposures =
            self.selections.list_exposures(evaluation.taint.selections, scored, rows);
        // A contaminated model is one finding, however many selections used the same source.
        if evaluation.model.trained.is_some_and(|trained| rows.shares_only_copies(trained, scored))
        {
            for exposure in &mut exposures {
                let selection = &self.selections.all[exposure.selection_index];
                exposure.saw_scored_rows &= !rows.shares_only_copies(selection.rows, scored);
            }
        }
        exposures
    }

    /// For each evaluation, whether a selection reads it or, for a score, has seen its rows.
    pub fn find_selection_evaluations(&mut self) -> Vec<bool> {
        let mut flags = vec![false; self.evaluations.len()];
        self.selections.all.iter().flat_map(|it| &it.evaluations).for_each(|&it| flags[it] = true);
        let mut cache = FxHashMap::default();
        self.selections.reset_visit_counts();
        for (evaluation, flag) in self.evaluations.iter().zip(&mut flags) {
            let (root, scored) = (evaluation.taint.selections, evaluation.scored);
            if evaluation.kind == EvaluationKind::Score && !*flag && root != SelectionsId::NONE {
                *flag = *cache
                    .entry((root, scored))
                    .or_insert_with(|| self.selections.has_seen_rows(root, scored, &mut self.rows));
            }
        }
        flags
    }
}
