//! Recognises the evaluation protocol that ranks each held-out item against sampled negatives.

use crate::graph::{Graph, NodeId, Op};

/// Words that identify a metric which depends only on the rank of each positive.
const RANKING_WORDS: [&str; 14] = [
    "auc", "auroc", "dcg", "hit", "hitrate", "hitratio", "hits", "hr", "map", "mrr", "ndcg",
    "rank", "ranking", "topk",
];

/// Whether `node` is a resampler that declares `negatives`, or is named as a negative sampler.
pub fn samples_negatives(graph: &Graph, node: NodeId) -> bool {
    let node = graph.node(node);
    matches!(&node.op, Op::Resample { operator, .. }
        if graph.negative_counts.contains_key(&node.step) || operator.to_lowercase().contains("negative"))
}

/// False if `node` is a score with a metric that is not a ranking metric.
pub fn accepts_sampled_negatives(graph: &Graph, node: NodeId) -> bool {
    match &graph.node(node).op {
        Op::Score { metric, .. } => {
            metric.as_ref().unwrap_or(&graph.step_of(node).name).split(',').all(is_ranking_metric)
        }
        _ => true,
    }
}

fn is_ranking_metric(name: &str) -> bool {
    let name = name.to_lowercase();
    let words: Vec<_> = name.split(|c: char| !c.is_alphabetic()).collect();
    let has_cutoff = name.contains('@')
        || words.array_windows().any(|pair| matches!(pair, ["at", "k" | ""] | ["top", "k" | ""]));
    // The area under the precision-recall curve depends on the fraction of negatives.
    let is_precision_recall_area = words.contains(&"pr");
    has_cutoff || (!is_precision_recall_area && words.iter().any(|it| RANKING_WORDS.contains(it)))
}
