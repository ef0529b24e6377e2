//! Path conditions: Boolean functions of `Truthy(variable)` and `Equals(variable, constant)`.
//!
//! [`Conditions`] stores them as one reduced, ordered decision diagram, so equal functions have
//! equal [`Condition`] ids and an infeasible path is [`Condition::NEVER`]. A decision has one edge
//! per constant, which is why `mode == "a"` excludes `mode == "b"`.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::limits::{MAX_CONDITION_OPERATIONS, MAX_CONDITION_SIZE};
use crate::text::Name;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Condition(u32);

impl Condition {
    pub const NEVER: Self = Self(0);
    pub const ALWAYS: Self = Self(1);
}

/// A value that is not known statically. Later variables are nearer the root of the diagram, so
/// entering a branch on a new one takes constant time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Variable(u32);

/// A constant that a variable is compared with.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Constant {
    /// As Python prints it. Equal constants have equal text.
    pub text: Name,
    pub is_truthy: bool,
}

/// The value of a variable in one [`Scenario`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    Equals(Constant),
    /// It differs from every constant that it is compared with.
    Other {
        is_truthy: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Decision {
    variable: Variable,
    /// Sorted, and without the edges that equal their default.
    cases: Vec<(Constant, Condition)>,
    /// For other falsy values, and for other truthy ones.
    defaults: [Condition; 2],
}

impl Decision {
    fn get_edge(&self, constant: &Constant) -> Condition {
        let case = self.cases.iter().find(|case| case.0 == *constant);
        case.map_or(self.defaults[usize::from(constant.is_truthy)], |case| case.1)
    }

    /// The edges, with the defaults first.
    fn list_edges(&self) -> impl Iterator<Item = (Outcome, Condition)> {
        let defaults = [true, false]
            .map(|is_truthy| (Outcome::Other { is_truthy }, self.defaults[usize::from(is_truthy)]));
        let cases = self.cases.iter().map(|case| (Outcome::Equals(case.0.clone()), case.1));
        defaults.into_iter().chain(cases)
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Summary {
    /// The number of decisions in the condition, counted as a tree.
    size: u32,
    has_iteration_variable: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Conditions {
    /// Indexed by a condition's id less two.
    decisions: IndexSet<Decision, FxBuildHasher>,
    /// Indexed as `decisions` is.
    summaries: Vec<Summary>,
    /// Results of [`Self::limit_size`].
    aliases: FxHashMap<Condition, Condition>,
    /// For each variable, the option that it stands for, if a user can set it.
    option_names: Vec<Option<Name>>,
    /// The variables that take several values in one run, in different iterations of a loop.
    iteration_variables: FxHashSet<Variable>,
    /// Results of [`Self::quantify_iterations`].
    quantified: FxHashMap<Condition, Condition>,
    /// Results of [`Self::select`].
    cache: FxHashMap<[Condition; 3], Condition>,
}

impl Conditions {
    pub fn add_variable(&mut self, option_name: Option<Name>) -> Variable {
        self.option_names.push(option_name);
        Variable(self.option_names.len() as u32 - 1)
    }

    pub fn add_iteration_variable(&mut self) -> Variable {
        let variable = self.add_variable(None);
        self.iteration_variables.insert(variable);
        variable
    }

    /// `condition`, or a variable that stands for it if it exceeds [`MAX_CONDITION_SIZE`].
    /// Combining conditions can otherwise take exponential time.
    pub fn limit_size(&mut self, condition: Condition) -> Condition {
        let Summary { size, has_iteration_variable } = self.get_summary(condition);
        if size <= MAX_CONDITION_SIZE {
            return condition;
        }
        if let Some(&alias) = self.aliases.get(&condition) {
            return alias;
        }
        let variable = if has_iteration_variable {
            self.add_iteration_variable()
        } else {
            self.add_variable(None)
        };
        let alias = self.test_truthy(variable);
        self.aliases.insert(condition, alias);
        alias
    }

    fn get_summary(&self, condition: Condition) -> Summary {
        condition.0.checked_sub(2).map_or_default(|index| self.summaries[index as usize])
    }

    /// The condition under which `condition` holds in some iteration.
    pub fn quantify_iterations(&mut self, condition: Condition) -> Condition {
        if !self.get_summary(condition).has_iteration_variable {
            return condition;
        }
        if let Some(&known) = self.quantified.get(&condition) {
            return known;
        }
        let Some(mut decision) = self.get_decision(condition).cloned() else { return condition };
        for edge in decision.cases.iter_mut().map(|case| &mut case.1).chain(&mut decision.defaults)
        {
            *edge = self.quantify_iterations(*edge);
        }
        let result = if self.iteration_variables.contains(&decision.variable) {
            decision.list_edges().fold(Condition::NEVER, |any, edge| self.or(any, edge.1))
        } else {
            self.intern(decision)
        };
        self.quantified.insert(condition, result);
        result
    }

    /// Whether `condition` can hold in one iteration and fail in another.
    pub fn is_per_iteration(&mut self, condition: Condition) -> bool {
        let negation = self.not(condition);
        let [holds, fails] = [condition, negation].map(|it| self.quantify_iterations(it));
        self.and(holds, fails) != Condition::NEVER
    }

    pub fn get_option_name(&self, variable: Variable) -> Option<&str> {
        self.option_names.get(variable.0 as usize)?.as_deref()
    }

    pub fn count_operations(&self) -> usize {
        self.cache.len()
    }

    /// Whether the limit on operations was reached. Later results are approximate.
    pub fn is_exhausted(&self) -> bool {
        self.cache.len() >= MAX_CONDITION_OPERATIONS
    }

    pub fn test_truthy(&mut self, variable: Variable) -> Condition {
        let defaults = [Condition::NEVER, Condition::ALWAYS];
        self.intern(Decision { variable, cases: Vec::new(), defaults })
    }

    pub fn test_equals(&mut self, variable: Variable, constant: Constant) -> Condition {
        let cases = vec![(constant, Condition::ALWAYS)];
        self.intern(Decision { variable, cases, defaults: [Condition::NEVER; 2] })
    }

    pub fn and(&mut self, left: Condition, right: Condition) -> Condition {
        self.select(left.min(right), left.max(right), Condition::NEVER)
    }

    pub fn or(&mut self, left: Condition, right: Condition) -> Condition {
        self.select(left.min(right), Condition::ALWAYS, left.max(right))
    }

    pub fn not(&mut self, condition: Condition) -> Condition {
        self.select(condition, Condition::NEVER, Condition::ALWAYS)
    }

    /// `left and not right`.
    pub fn subtract(&mut self, left: Condition, right: Condition) -> Condition {
        self.select(right, Condition::NEVER, left)
    }

    fn get_decision(&self, condition: Condition) -> Option<&Decision> {
        self.decisions.get_index(condition.0.checked_sub(2)? as usize)
    }

    fn intern(&mut self, mut decision: Decision) -> Condition {
        let defaults = decision.defaults;
        decision.cases.retain(|case| case.1 != defaults[usize::from(case.0.is_truthy)]);
        if decision.cases.is_empty() && defaults[0] == defaults[1] {
            return defaults[0];
        }
        let mut summary = Summary {
            size: 1,
            has_iteration_variable: self.iteration_variables.contains(&decision.variable),
        };
        for edge in decision.cases.iter().map(|case| case.1).chain(defaults) {
            let Summary { size, has_iteration_variable } = self.get_summary(edge);
            summary.size = summary.size.saturating_add(size);
            summary.has_iteration_variable |= has_iteration_variable;
        }
        let (index, is_new) = self.decisions.insert_full(decision);
        self.summaries.extend(is_new.then_some(summary));
        Condition(index as u32 + 2)
    }

    /// `then if test else otherwise`.
    pub fn select(&mut self, test: Condition, then: Condition, otherwise: Condition) -> Condition {
        let then = if then == test { Condition::ALWAYS } else { then };
        let otherwise = if otherwise == test { Condition::NEVER } else { otherwise };
        let operands = [test, then, otherwise];
        match operands {
            [Condition::ALWAYS, ..] => return then,
            [Condition::NEVER, ..] => return otherwise,
            [_, Condition::ALWAYS, Condition::NEVER] => return test,
            _ if then == otherwise => return then,
            _ if let Some(&known) = self.cache.get(&operands) => return known,
            _ if self.is_exhausted() => return then.max(otherwise),
            _ => {}
        }
        let decisions = operands.iter().filter_map(|&operand| self.get_decision(operand));
        let Some(variable) = decisions.map(|decision| decision.variable).max() else { return then };
        let roots = operands.map(|operand| {
            self.get_decision(operand).filter(|it| it.variable == variable).cloned()
        });
        let mut follow = |get_edge: &dyn Fn(&Decision) -> Condition| {
            let [test, then, otherwise] =
                [0, 1, 2].map(|index| roots[index].as_ref().map_or(operands[index], get_edge));
            self.select(test, then, otherwise)
        };
        let mut constants: SmallVec<_, 4> =
            roots.iter().flatten().flat_map(|root| &root.cases).map(|case| &case.0).collect();
        constants.sort_unstable();
        constants.dedup();
        let cases = constants.into_iter().map(|it| (it.clone(), follow(&|root| root.get_edge(it))));
        let cases = cases.collect();
        let defaults = [0, 1].map(|index| follow(&|root| root.defaults[index]));
        let result = self.intern(Decision { variable, cases, defaults });
        self.cache.insert(operands, result);
        result
    }

    /// One assignment that satisfies `condition`. It prefers values that equal no constant.
    pub fn find_scenario(&self, mut condition: Condition) -> Scenario {
        let mut outcomes = FxHashMap::default();
        while let Some(decision) = self.get_decision(condition)
            && let Some(edge) = decision.list_edges().find(|edge| edge.1 != Condition::NEVER)
        {
            outcomes.insert(decision.variable, edge.0);
            condition = edge.1;
        }
        Scenario { outcomes }
    }

    /// The options that `condition` reads on the path that `scenario` takes through it.
    pub fn list_options(&self, mut condition: Condition, scenario: &Scenario) -> Vec<Variable> {
        let mut variables = Vec::new();
        while let Some(decision) = self.get_decision(condition) {
            variables.extend(self.get_option_name(decision.variable).map(|_| decision.variable));
            condition = scenario.follow_edge(decision);
        }
        variables
    }

    pub fn is_satisfied(&self, mut condition: Condition, scenario: &Scenario) -> bool {
        while let Some(decision) = self.get_decision(condition) {
            condition = scenario.follow_edge(decision);
        }
        condition == Condition::ALWAYS
    }
}

/// A value for every variable: one feasible path through the program.
#[derive(Clone, Debug, Default)]
pub struct Scenario {
    outcomes: FxHashMap<Variable, Outcome>,
}

impl Scenario {
    pub fn get_outcome(&self, variable: Variable) -> &Outcome {
        self.outcomes.get(&variable).unwrap_or(&Outcome::Other { is_truthy: true })
    }

    fn follow_edge(&self, decision: &Decision) -> Condition {
        match self.get_outcome(decision.variable) {
            Outcome::Equals(constant) => decision.get_edge(constant),
            Outcome::Other { is_truthy } => decision.defaults[usize::from(*is_truthy)],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn create_constant(text: &str) -> Constant {
        Constant { text: text.into(), is_truthy: text != "None" }
    }

    #[test]
    fn constants_exclude_each_other_and_decide_truthiness() {
        let mut conditions = Conditions::default();
        let mode = conditions.add_variable(None);
        let [a, b, none] =
            ["'a'", "'b'", "None"].map(|it| conditions.test_equals(mode, create_constant(it)));
        let truthy = conditions.test_truthy(mode);
        assert_eq!(conditions.and(a, b), Condition::NEVER);
        assert_eq!(conditions.and(a, truthy), a);
        assert_eq!(conditions.and(none, truthy), Condition::NEVER);
    }

    #[test]
    fn limited_conditions_stay_feasible_under_the_worst_variable_order() {
        let mut conditions = Conditions::default();
        let tests = [(); 128].map(|()| {
            let variable = conditions.add_variable(None);
            conditions.test_truthy(variable)
        });
        let mut any_pair = Condition::NEVER;
        for (&first, &second) in tests.iter().zip(&tests[64..]) {
            let pair = conditions.and(first, second);
            let exact = conditions.or(any_pair, pair);
            any_pair = conditions.limit_size(exact);
        }
        assert!(!conditions.is_exhausted());
        assert!(![Condition::NEVER, Condition::ALWAYS].contains(&any_pair));
    }

    #[test]
    fn both_arms_of_a_branch_rejoin_to_the_outer_condition() {
        let mut conditions = Conditions::default();
        let [outer, test] = [(); 2].map(|()| {
            let variable = conditions.add_variable(None);
            conditions.test_truthy(variable)
        });
        let (first, second) = (conditions.and(outer, test), conditions.subtract(outer, test));
        assert_eq!(conditions.or(first, second), outer);
        let scenario = conditions.find_scenario(second);
        assert!(
            conditions.is_satisfied(outer, &scenario) && !conditions.is_satisfied(test, &scenario)
        );
    }
}
