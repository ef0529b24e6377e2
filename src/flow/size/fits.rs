//! How often each model is fitted.

use rustc_hash::FxHashMap;

use super::Sizes;
use crate::graph::{NodeId, Op, Train};

/// The fits of one model.
#[derive(Clone, Copy, Debug)]
pub struct Fits<'g> {
    pub node: NodeId,
    pub train: &'g Train,
    /// The innermost cross-validation split around it.
    pub within: Option<NodeId>,
    /// The folds of all loops around it; `None` if the data decides.
    pub turns: Option<u64>,
    /// `None` if a selection compares candidates and does not say how many.
    pub candidates: Option<u64>,
}

impl Fits<'_> {
    /// `None` if a factor is not known, or the product is past counting.
    pub fn count(&self) -> Option<u64> {
        self.turns?.checked_mul(self.candidates?).filter(|&count| count < u64::MAX)
    }

    /// The count, with each unknown factor taken as 1.
    pub fn at_least(&self) -> u64 {
        self.turns.unwrap_or(1).saturating_mul(self.candidates.unwrap_or(1))
    }
}

impl<'g> Sizes<'g> {
    /// Every model that learns something, inputs first.
    pub fn fits(&self) -> Vec<Fits<'g>> {
        let candidates = self.candidates();
        let fits = |(node, step): (NodeId, &'g crate::graph::Node)| {
            let Op::Train(train) = &step.op else { return None };
            let within = self.values[node.index()].within;
            let candidates = candidates.get(&node).copied().unwrap_or(Some(1));
            train.fits.then(|| Fits { node, train, within, turns: self.turns(within), candidates })
        };
        self.graph.nodes().filter_map(fits).collect()
    }

    /// For each model behind a selection, how many candidates it stands for.
    fn candidates(&self) -> FxHashMap<NodeId, Option<u64>> {
        let mut counts = FxHashMap::<NodeId, Option<u64>>::default();
        for (id, node) in self.graph.nodes() {
            let Op::Select(select) = &node.op else { continue };
            if !self.needs_new_fits(id) {
                continue;
            }
            let scores = select.scores.len() as u64;
            for (index, score) in select.scores.iter().enumerate() {
                let Some(model) = self.values[score.index()].model else { continue };
                let share = match (select.candidates, &self.graph.node(model).op) {
                    (Some(all), _) => Some(super::layout::block(all, scores, index as u64).max(1)),
                    // The rounds of early stopping are those of one fit.
                    (None, Op::Train(train)) if train.early_stopping.is_some() => Some(1),
                    (None, _) => (scores > 1).then_some(1),
                };
                let most =
                    |known: &mut Option<u64>| *known = known.zip(share).map(|(a, b)| a.max(b));
                counts.entry(model).and_modify(most).or_insert(share);
            }
        }
        counts
    }

    /// A selection that is only applied to finished models, as a threshold is, fits nothing.
    fn needs_new_fits(&self, selection: NodeId) -> bool {
        let op = |node| &self.graph.node(node).op;
        let users = self.graph.dag().neighbors(selection);
        let mut users = users.filter(|&user| !matches!(op(user), Op::BestScore { .. })).peekable();
        let is_on_model = |user: NodeId| {
            matches!(op(user), Op::Attach { .. }) && self.values[user.index()].model.is_some()
        };
        users.peek().is_none() || !users.all(is_on_model)
    }
}
