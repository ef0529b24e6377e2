//! Names the option values that a finding needs, such as "with `--balance` set".

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;

use super::witness::MAX_SEARCHED_NODES;
use crate::flow::list_active_inputs;
use crate::graph::{Condition, Conditions, Graph, NodeId, Op, Outcome, Scenario, Variable};
use crate::text::Name;

/// The search for the constants that an option must not equal tries this many scenarios.
const MAX_COUNTEREXAMPLES: usize = 32;

/// The options that the condition of every added node reads, each with one such condition.
#[derive(Default)]
struct CommonOptions(Option<BTreeMap<Variable, Condition>>);

impl CommonOptions {
    fn add_node(&mut self, graph: &Graph, node: NodeId, scenario: &Scenario) {
        let condition = graph.node(node).condition;
        let variables = graph.conditions.list_options(condition, scenario);
        let common =
            self.0.get_or_insert_with(|| variables.iter().map(|&it| (it, condition)).collect());
        common.retain(|variable, _| variables.contains(variable));
    }
}

/// Where one finding occurs.
#[derive(Default)]
pub struct Occurrences {
    /// Indexes of scenarios, ascending.
    scenarios: Vec<usize>,
    cause_options: CommonOptions,
    score_options: CommonOptions,
    /// The first evaluation that it affects, and the index of the scenario.
    first_score: Option<(NodeId, usize)>,
}

pub struct OptionFinder<'g> {
    graph: &'g Graph,
    pub scenarios: &'g [Scenario],
    /// A copy for negating conditions, which is made on first use.
    conditions: Option<Conditions>,
}

impl<'g> OptionFinder<'g> {
    pub fn new(graph: &'g Graph, scenarios: &'g [Scenario]) -> Self {
        Self { graph, scenarios, conditions: None }
    }

    pub fn add_cause(&self, occurrences: &mut Occurrences, cause: NodeId, scenario_index: usize) {
        if occurrences.scenarios.last() != Some(&scenario_index) {
            occurrences.scenarios.push(scenario_index);
        }
        occurrences.cause_options.add_node(self.graph, cause, &self.scenarios[scenario_index]);
    }

    pub fn add_score(&self, occurrences: &mut Occurrences, score: NodeId, scenario_index: usize) {
        occurrences.first_score.get_or_insert((score, scenario_index));
        occurrences.score_options.add_node(self.graph, score, &self.scenarios[scenario_index]);
    }

    /// A clause such as "with `--variant` = 'smote'", or `None` if the finding needs no option.
    pub fn describe_options(&mut self, occurrences: Occurrences) -> Option<String> {
        let (graph, scenarios) = (self.graph, self.scenarios);
        let Occurrences { scenarios: indexes, cause_options, score_options, first_score } =
            occurrences;
        let first = &scenarios[*indexes.first()?];
        let others = (0..scenarios.len()).filter(|index| indexes.binary_search(index).is_err());
        let others = others.map(|index| &scenarios[index]);
        let mut options: BTreeMap<_, _> =
            [cause_options.0, score_options.0].into_iter().flatten().flatten().collect();
        if let Some((score, index)) = first_score {
            let clean: Vec<_> = others.filter(|it| graph.is_reached(score, it)).collect();
            if !clean.is_empty() {
                let differs = |&variable: &Variable| {
                    clean.iter().any(|it| it.get_outcome(variable) != first.get_outcome(variable))
                };
                for condition in list_upstream_conditions(graph, score, &scenarios[index]) {
                    // The options of one condition decide its arm together.
                    let variables = graph.conditions.list_options(condition, &scenarios[index]);
                    if variables.iter().any(differs) {
                        options.extend(variables.into_iter().map(|variable| (variable, condition)));
                    }
                }
            }
        }
        options.retain(|&variable, _| {
            indexes
                .iter()
                .all(|&it| scenarios[it].get_outcome(variable) == first.get_outcome(variable))
        });

        let mut clauses = BTreeSet::new();
        for (variable, condition) in options {
            let conditions = self.conditions.get_or_insert_with(|| graph.conditions.clone());
            let value = match first.get_outcome(variable) {
                Outcome::Equals(constant) => format!("= {}", constant.text),
                Outcome::Other { is_truthy: false } => "unset".into(),
                Outcome::Other { is_truthy: true } => {
                    let excluded = list_excluded_constants(conditions, condition, variable, first);
                    match excluded.is_empty() {
                        true => "set".into(),
                        false => format!("other than {}", excluded.join(" or ")),
                    }
                }
            };
            clauses.insert(format!("`{}` {value}", graph.conditions.get_option_name(variable)?));
        }
        (!clauses.is_empty()).then(|| format!("with {}", Vec::from_iter(clauses).join(" and ")))
    }
}

/// The truthy constants for `variable` that change the value of `condition` in `scenario`.
fn list_excluded_constants(
    conditions: &mut Conditions,
    condition: Condition,
    variable: Variable,
    scenario: &Scenario,
) -> Vec<Name> {
    let is_satisfied = conditions.is_satisfied(condition, scenario);
    let mut remaining = if is_satisfied { conditions.not(condition) } else { condition };
    let options = conditions.list_options(condition, scenario);
    let mut excluded = Vec::new();
    // Each iteration removes one difference between `scenario` and a counterexample.
    for _ in 0..MAX_COUNTEREXAMPLES {
        let counterexample = conditions.find_scenario(remaining);
        let mut outcomes = options
            .iter()
            .map(|&it| (it, scenario.get_outcome(it), counterexample.get_outcome(it)));
        let Some((option, own, other)) =
            outcomes.find(|it| it.1 != it.2).filter(|_| remaining != Condition::NEVER)
        else {
            break;
        };
        let agreement = match (own, other) {
            (Outcome::Equals(constant), _) => conditions.test_equals(option, constant.clone()),
            (_, Outcome::Equals(constant)) => {
                excluded.extend(
                    (option == variable && constant.is_truthy).then(|| constant.text.clone()),
                );
                let is_equal = conditions.test_equals(option, constant.clone());
                conditions.not(is_equal)
            }
            (Outcome::Other { is_truthy }, _) => {
                let test = conditions.test_truthy(option);
                if *is_truthy { test } else { conditions.not(test) }
            }
        };
        remaining = conditions.and(remaining, agreement);
    }
    excluded
}

/// The conditions that select the backward slice of `score`. Other options can differ between two
/// scenarios by coincidence, because one scenario serves several scores.
fn list_upstream_conditions(
    graph: &Graph,
    score: NodeId,
    scenario: &Scenario,
) -> BTreeSet<Condition> {
    let (mut stack, mut visited) = (vec![score], FxHashSet::default());
    let mut conditions = BTreeSet::new();
    while let Some(id) = stack.pop().filter(|_| visited.len() < MAX_SEARCHED_NODES) {
        if !visited.insert(id) {
            continue;
        }
        conditions.insert(graph.node(id).condition);
        if let Op::Phi { options } = &graph.node(id).op {
            // An arm is selected by its own test and by the failure of the earlier tests.
            let tests = options.iter().map(|option| option.0);
            let taken = tests.clone().position(|it| graph.conditions.is_satisfied(it, scenario));
            conditions.extend(tests.take(taken.map_or(0, |index| index + 1)));
        }
        if graph.is_reached(id, scenario) {
            stack.extend(list_active_inputs(graph, id, scenario));
        }
    }
    conditions
}
