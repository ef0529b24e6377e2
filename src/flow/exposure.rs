//! Finds the steps that have seen the rows of a score.

use super::evaluation::EvaluationKind;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::Flow;
use super::history::{Event, Memo, ProvenanceId, TaintKind, TaintSummary, grouped};
use super::overlap::Overlap;
use super::ranking;
use super::rows::{Rows, RowsId};
use crate::graph::{NodeId, Op};

/// Every cause is found for the first score that it biases; later scores that share its history
/// are told of this many. Otherwise N causes under M scores would cost N × M.
const MAX_REPEATED: usize = 8;

/// An entry that has led to causes for this many different row sets is not searched again.
const MAX_SEARCHES: u32 = 64;

/// A step that has seen some of an evaluation's rows.
#[derive(Clone, Copy, Debug)]
pub struct Exposure {
    pub node: NodeId,
    pub mark: TaintKind,
    /// All the rows that the step saw.
    pub rows: RowsId,
    /// Indexes `Flow::evaluations`.
    pub evaluation: usize,
}

type Marks = SmallVec<ProvenanceId, MAX_REPEATED>;

/// What decides whether a mark counts: the rows, and whether they are a fold.
type Target = (RowsId, Option<RowsId>, bool);

struct Search {
    /// For the present target.
    marks: Memo<Marks>,
    /// For how many targets an entry has led to as many causes as are repeated.
    fruitful: Memo<u32>,
    /// The last rows, and whether they were a fold, that had left no mark behind an entry.
    barren: Memo<(RowsId, bool)>,
}

fn may_meet(seen: &TaintSummary, scored: RowsId, rows: &mut Rows<'_>) -> bool {
    seen.sets().is_none_or(|sets| sets.iter().any(|&set| rows.overlap(set, scored) == Overlap::Yes))
}

impl Flow<'_> {
    /// For each of `roots` with its tag, the marks behind it that were left by rows of its target.
    fn search_all(
        &mut self,
        roots: Vec<(Target, (usize, ProvenanceId))>,
    ) -> Vec<(usize, (NodeId, TaintKind, RowsId))> {
        let history = &self.history;
        let mut search =
            Search { marks: history.memo(), fruitful: history.memo(), barren: history.memo() };
        let mut found = Vec::new();
        for (target, roots) in grouped(roots.into_iter()) {
            search.marks.clear();
            for (tag, root) in roots {
                found.extend(
                    self.search(&mut search, root, target).into_iter().map(|mark| (tag, mark)),
                );
            }
        }
        found.sort_by_key(|(tag, _)| *tag);
        found
    }

    /// The marks behind `root` that were left by rows of the target.
    fn search(
        &mut self,
        search: &mut Search,
        root: ProvenanceId,
        target: Target,
    ) -> Vec<(NodeId, TaintKind, RowsId)> {
        let (history, (scored, _, in_folds)) = (&self.history, target);
        if !may_meet(&history.get(root).seen, scored, &mut self.rows) {
            return Vec::new();
        }
        let Search { marks: memo, fruitful, barren } = search;
        let mut state = (&mut self.rows, fruitful, Vec::new(), barren);
        history.fold(
            root,
            memo,
            &mut state,
            |(rows, fruitful, _, barren), id| {
                let entry = history.get(id);
                // Cross-validating a stack on out-of-fold predictions is the accepted way to do it.
                let closed = (in_folds && matches!(entry.event, Event::OutOfFold))
                    || barren.get(id) == Some(&(scored, in_folds))
                    || fruitful.get(id).is_some_and(|&count| count >= MAX_SEARCHES)
                    || !may_meet(&entry.seen, scored, rows);
                closed.then(Marks::new)
            },
            |(rows, fruitful, found, barren), id, parents| {
                let mut marks = Marks::new();
                if let Event::Marked { rows: seen, .. } = history.get(id).event
                    && rows.overlap(seen, scored) == Overlap::Yes
                {
                    marks.push(id);
                    found.push(id);
                }
                for &mark in parents.flatten() {
                    if marks.len() < MAX_REPEATED && !marks.contains(&mark) {
                        marks.push(mark);
                    }
                }
                if marks.len() == MAX_REPEATED {
                    fruitful.insert(id, fruitful.get(id).map_or(1, |count| count + 1));
                } else if marks.is_empty() {
                    barren.insert(id, (scored, in_folds));
                }
                marks
            },
        );
        let mut found = state.2;
        found.extend(memo.get(root).into_iter().flatten());
        found.sort_unstable();
        found.dedup();
        let marks = found.into_iter().filter_map(|id| match history.get(id).event {
            Event::Marked { node, mark, rows } => Some((node, mark, rows)),
            _ => None,
        });
        marks.collect()
    }

    /// Every fit, resampling and training that has seen rows of an estimate.
    pub fn exposures(&mut self) -> Vec<Exposure> {
        let mut roots = Vec::new();
        // Rows that stop a model stand in for its score if it has none.
        let scored: FxHashSet<NodeId> = self
            .evaluations
            .iter()
            .filter(|evaluation| evaluation.kind == EvaluationKind::Score)
            .map(|evaluation| evaluation.model.node)
            .collect();
        for (index, evaluation) in self.evaluations.iter().enumerate() {
            if evaluation.kind.is_estimate()
                || (evaluation.kind == EvaluationKind::Stopping
                    && !scored.contains(&evaluation.model.node))
            {
                let target = (evaluation.scored, evaluation.model.trained, evaluation.in_folds);
                roots.push((target, (index, evaluation.taint.history)));
            }
        }
        let found = self.search_all(roots).into_iter();
        let exposures =
            found.map(|(evaluation, (node, mark, rows))| Exposure { node, mark, rows, evaluation });
        exposures.filter(|exposure| self.is_reportable(exposure)).collect()
    }

    /// False for sampled ranking candidates, and for preprocessing that touches the scored rows
    /// only through `may_contain`, unless it is a known transform and the model itself is clean.
    fn is_reportable(&mut self, exposure: &Exposure) -> bool {
        let evaluation = &self.evaluations[exposure.evaluation];
        let trained = evaluation.model.trained.unwrap_or(evaluation.model.input.rows);
        if exposure.mark == TaintKind::Trained {
            return true;
        }
        // A statistic of one window belongs to one example, unless the split lies in that window.
        if self.graph.hints.window_statistics.contains(&exposure.node) {
            return evaluation.in_folds
                || evaluation.whole.is_some_and(|whole| self.rows.all_folds(whole).is_some());
        }
        if self.rows.shares_only_copies(exposure.rows, evaluation.scored) {
            let is_assumed = matches!(&self.graph.node(exposure.node).op, Op::Fit { operator, .. } if operator.assumed);
            return !is_assumed && self.rows.overlap(trained, evaluation.scored) != Overlap::Yes;
        }
        !(ranking::samples_negatives(self.graph, exposure.node)
            && ranking::accepts_sampled_negatives(self.graph, evaluation.node)
            && self.rows.compute_direct_overlap(exposure.rows, trained) == Overlap::No)
    }

    /// Each prediction of a model's own training rows, with a model that learns from it.
    pub fn in_sample_features(&mut self) -> Vec<(NodeId, NodeId)> {
        let is_read = |id: &NodeId| {
            self.graph
                .dag()
                .neighbors(*id)
                .any(|user| !matches!(self.graph.node(user).op, Op::Score { .. }))
        };
        if !self.in_sample.iter().any(is_read) {
            return Vec::new();
        }
        let models = self.models.iter().enumerate();
        let roots =
            models.map(|(at, model)| ((model.input.rows, None, false), (at, model.features)));
        let found = self.search_all(roots.collect()).into_iter();
        let in_sample = found.filter(|(_, (_, mark, _))| *mark == TaintKind::InSample);
        in_sample.map(|(at, (node, ..))| (node, self.models[at].node)).collect()
    }
}
