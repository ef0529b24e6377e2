//! All the splits that one step leaks across. Help must cover each of them: a transform that is
//! moved after a hold-out split still leaks into the folds of the training rows.

use super::super::advice::{format_part, format_step, join_phrases};
use crate::flow::Evaluation;
use crate::graph::{Graph, NodeId, Part};

/// Help names at most this many splits of each kind.
const MAX_NAMED_SPLITS: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SplitKind {
    Holdout,
    /// A training call holds out rows itself, as Keras does for `validation_split`.
    InternalHoldout,
    /// A call that takes the model and runs the folds, such as `cross_val_score`.
    CrossValidationCall,
    /// Folds that the user's code iterates over.
    FoldLoop,
}

/// In the order of the outermost split first.
#[derive(Default)]
pub struct CrossedSplits(Vec<(SplitKind, NodeId)>);

impl CrossedSplits {
    pub fn add(&mut self, graph: &Graph, evaluation: &Evaluation<'_>) {
        let Some(split) = evaluation.split else { return };
        let step = graph.node(split).step;
        let is_internal =
            [evaluation.model.node, evaluation.node].iter().any(|&it| graph.node(it).step == step);
        let kind = match (evaluation.in_folds, is_internal) {
            (false, false) => SplitKind::Holdout,
            (false, true) => SplitKind::InternalHoldout,
            (true, true) => SplitKind::CrossValidationCall,
            (true, false) => SplitKind::FoldLoop,
        };
        let is_new = self.0.iter().all(|it| graph.node(it.1).step != step);
        if is_new && self.list(kind).count() <= MAX_NAMED_SPLITS {
            self.0.push((kind, split));
        }
    }

    fn list(&self, kind: SplitKind) -> impl Iterator<Item = NodeId> {
        self.0.iter().filter(move |it| it.0 == kind).map(|it| it.1)
    }

    /// The splits of `kind` as a phrase, or `None` if there is none.
    pub fn format(&self, graph: &Graph, kind: SplitKind, origin: NodeId) -> Option<String> {
        let mut splits: Vec<_> = self.list(kind).collect();
        splits.sort_unstable();
        let mut names: Vec<_> = splits.iter().map(|&it| format_step(graph, it, origin)).collect();
        if let Some(name) = names.get_mut(MAX_NAMED_SPLITS) {
            *name = "the other splits like them".into();
        }
        (!names.is_empty()).then(|| join_phrases(names))
    }

    /// The rows to fit on, and the rows to keep out.
    pub fn format_parts(&self, graph: &Graph) -> [String; 2] {
        let splits: Vec<_> = self.list(SplitKind::Holdout).collect();
        match splits[..] {
            [] | [_] => {
                [Part::Train, Part::Test].map(|it| format_part(graph, splits.first().copied(), it))
            }
            _ => ["the rows that each model is trained on", "all held-out rows"].map(String::from),
        }
    }
}
