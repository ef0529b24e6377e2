//! An error needs a witness: a path from its cause to a score on which every link is known.
//!
//! [`find_guess`] names the guess that one pair of a cause and an evaluation depends on.

use rustc_hash::FxHashSet;

use super::registry::{BUFFER_TOO_SHORT, EMBARGO_TOO_SHORT, GROUP_OVERLAP};
use super::{Leakage, Rule};
use crate::flow::{Evaluation, list_active_inputs};
use crate::graph::{Axis, Fact, GapId, GapKind, Graph, NodeId, Op, Scenario, Slice};

/// One search visits at most this many nodes, which keeps the total time linear.
pub const MAX_SEARCHED_NODES: usize = 4096;

/// A clause that names the guess, or `None` if the finding has a witness.
pub fn find_guess(
    graph: &Graph,
    scenario: &Scenario,
    rule: &'static Rule,
    cause: NodeId,
    evaluation: &Evaluation<'_>,
) -> Option<String> {
    describe_guessed_fact(rule, evaluation)
        .or_else(|| describe_shared_day(graph, cause, evaluation))
        .or_else(|| {
            if evaluation.coverage.guesses.is_empty() {
                return None;
            }
            let (node, gap) = find_guess_on_path(graph, scenario, cause, evaluation)
                .or_else(|| find_guess_about_rows(graph, scenario, cause, evaluation))?;
            let (name, gap) = (&graph.step_of(node).name, graph.coverage.get_gap(gap));
            Some(match gap.kind {
                GapKind::UnknownCallee | GapKind::UnresolvedImport => {
                    format!(
                        "this assumes that `{name}`, which was not analysed, keeps its input's rows"
                    )
                }
                _ => format!("this rests on an approximation at `{name}`: {}", gap.message),
            })
        })
}

fn describe_guessed_fact(rule: &'static Rule, evaluation: &Evaluation<'_>) -> Option<String> {
    let needs_time = rule.leakage == Some(Leakage::Temporal)
        || [BUFFER_TOO_SHORT, EMBARGO_TOO_SHORT].contains(&rule);
    match (&evaluation.facts.group, &evaluation.facts.time) {
        (Fact::Guessed(columns), _) if rule == GROUP_OVERLAP => Some(format!(
            "it is only a guess that `{}` identifies an entity; state `group` to confirm it",
            columns.join("` and `")
        )),
        (_, Fact::Guessed(_)) if needs_time => Some(
            "it is only a guess that the rows have an order in time; state `time` to confirm it"
                .into(),
        ),
        _ => None,
    }
}

/// The nearest cut by date on the way to the rows of `node`.
fn find_date_slice(graph: &Graph, node: NodeId) -> Option<&Slice> {
    const MAX_DISTANCE: usize = 64;
    let get_input = |&node: &NodeId| match &graph.node(node).op {
        Op::Concat { .. } | Op::Phi { .. } => None,
        op => op.inputs().first().copied(),
    };
    std::iter::successors(Some(node), get_input).take(MAX_DISTANCE).find_map(|node| {
        match &graph.node(node).op {
            Op::Slice { slice, .. } if matches!(slice.axis, Axis::Date(_)) => Some(&**slice),
            _ => None,
        }
    })
}

/// Two cuts that both include one day overlap only if the data has a row on that day.
fn describe_shared_day(
    graph: &Graph,
    cause: NodeId,
    evaluation: &Evaluation<'_>,
) -> Option<String> {
    const SECONDS_PER_DAY: i64 = 86_400;
    if !matches!(graph.node(cause).op, Op::Train(_) | Op::Fit { .. }) {
        return None;
    }
    let end = find_date_slice(graph, cause)?.to.constant()?;
    let start = find_date_slice(graph, evaluation.node)?.from.constant()?;
    (1..=SECONDS_PER_DAY)
        .contains(&end.saturating_sub(start))
        .then(|| "this assumes that the data has a row on the day that both cuts include".into())
}

fn get_guess(evaluation: &Evaluation<'_>, node: NodeId) -> Option<(NodeId, GapId)> {
    evaluation.coverage.guesses.iter().copied().find(|guess| guess.0 == node)
}

/// A guess between `cause` and the evaluation, if every path between them has one.
fn find_guess_on_path(
    graph: &Graph,
    scenario: &Scenario,
    cause: NodeId,
    evaluation: &Evaluation<'_>,
) -> Option<(NodeId, GapId)> {
    // Each item has the guess nearest to the cause on the path to it.
    let mut stack = vec![(evaluation.node, None)];
    let (mut visited, mut guess_at_cause) = (FxHashSet::default(), None);
    while let Some((node, guess)) = stack.pop().filter(|_| visited.len() < MAX_SEARCHED_NODES) {
        let guess = get_guess(evaluation, node).or(guess);
        if node == cause {
            guess_at_cause = Some(guess?);
        } else if node > cause && visited.insert((node, guess.is_some())) {
            let inputs = list_active_inputs(graph, node, scenario).into_iter().rev();
            stack.extend(inputs.filter(|&it| graph.is_reached(it, scenario)).map(|it| (it, guess)));
        }
    }
    guess_at_cause
}

/// A guess that determines either the rows of `cause` or the scored rows, but not both. The two
/// sets are then related only through that guess.
fn find_guess_about_rows(
    graph: &Graph,
    scenario: &Scenario,
    cause: NodeId,
    evaluation: &Evaluation<'_>,
) -> Option<(NodeId, GapId)> {
    let list_guesses = |start| -> Vec<_> {
        let get_main_input =
            |&node: &NodeId| list_active_inputs(graph, node, scenario).first().copied();
        let lineage = std::iter::successors(Some(start), get_main_input).take(MAX_SEARCHED_NODES);
        lineage.filter_map(|node| get_guess(evaluation, node)).collect()
    };
    let (of_cause, of_score) = (list_guesses(cause), list_guesses(evaluation.node));
    let is_one_sided = |guess: &&_| of_cause.contains(guess) != of_score.contains(guess);
    of_cause.iter().chain(&of_score).find(is_one_sided).copied()
}
