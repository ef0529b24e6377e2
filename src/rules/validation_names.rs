//! Recognises rows that the code itself calls validation rows.

use crate::catalog::names::{TEST_WORDS, VALIDATION_WORDS};
use crate::graph::{Graph, NodeId, Op};

/// The search for a name follows at most this many operations.
const MAX_DISTANCE: usize = 256;

/// Whether `name` stands for validation rows or for test rows. `None` if it stands for neither.
fn is_validation_name(name: &str) -> Option<bool> {
    let has_word = |words: &[&str]| {
        name.split(|c: char| !c.is_alphabetic())
            .any(|word| words.iter().any(|known| word.eq_ignore_ascii_case(known)))
    };
    if has_word(TEST_WORDS) { Some(false) } else { has_word(VALIDATION_WORDS).then_some(true) }
}

/// Whether `node` trains with early stopping on rows that the code calls validation rows. The
/// nearest variable or file name that tells decides. A spec states the roles of its rows, so it
/// has no such rows.
pub fn stops_on_validation_rows(graph: &Graph, node: NodeId) -> bool {
    let Op::Train(train) = &graph.node(node).op else { return false };
    let get_parent = |&node: &NodeId| match &graph.node(node).op {
        Op::Part { .. } => None,
        op => op.inputs().first().copied(),
    };
    let classify = |node| {
        let file = graph.source(node).and_then(|source| source.path.rsplit('/').next());
        graph.node(node).name.as_deref().into_iter().chain(file).find_map(is_validation_name)
    };
    let mut lineage = std::iter::successors(train.early_stopping, get_parent).take(MAX_DISTANCE);
    !graph.shows_every_selection && lineage.find_map(classify) == Some(true)
}
