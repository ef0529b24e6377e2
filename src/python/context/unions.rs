//! Bounded unions of values. Each member has a condition, and an operation on a union forks.

use crate::graph::Condition;
use crate::limits::{MAX_FORK_WIDTH, MAX_UNION_MEMBERS};
use crate::python::context::CallContext;
use crate::python::context::gaps::Limit;
use crate::python::context::refinements::Origin;
use crate::python::domain::value::Value;

/// Disjoint conditions, each with the value that holds under it.
pub type Members<'a> = Vec<(Condition, Value<'a>)>;

/// What decides between the two sides of a join.
#[derive(Clone, Debug)]
pub enum Selector<'a> {
    /// The first side holds under this condition.
    Condition(Condition),
    /// The first side holds for the rows that this mask selects, so both occur in one run.
    RowMask(Value<'a>),
}

impl<'a> CallContext<'a> {
    /// The union of `members`, with nested unions flattened and equal members merged.
    pub fn create_union(
        &mut self,
        members: impl IntoIterator<Item = (Condition, Value<'a>)>,
    ) -> Value<'a> {
        let mut merged = Members::new();
        for (guard, value) in members {
            let nested = match value {
                Value::Union(nested) => nested.to_vec(),
                value => vec![(Condition::ALWAYS, value)],
            };
            for (own_guard, value) in nested {
                let guard = self.and(guard, own_guard);
                match merged.iter_mut().find(|member| member.1.is_same(&value)) {
                    Some(member) => member.0 = self.or(member.0, guard),
                    None if guard == Condition::NEVER => {}
                    None => merged.push((guard, value)),
                }
            }
        }
        match &merged[..] {
            [] => Value::None,
            [(_, only)] => only.clone(),
            _ if merged.len() > MAX_UNION_MEMBERS => self.collapse_members(&merged),
            _ => Value::Union(merged.into()),
        }
    }

    /// The members that the path condition allows; all of them if it allows none.
    pub fn list_feasible_members(&mut self, members: &[(Condition, Value<'a>)]) -> Members<'a> {
        let mut feasible = members.to_vec();
        feasible.retain(|member| self.and(self.condition, member.0) != Condition::NEVER);
        if feasible.is_empty() { members.to_vec() } else { feasible }
    }

    /// The default of an option that has one, with the condition under which the option keeps it.
    pub fn get_option_default(
        &self,
        members: &[(Condition, Value<'a>)],
    ) -> Option<(Condition, Value<'a>)> {
        let is_option = |value: &Value<'a>| matches!(value, Value::Unknown(symbol) | Value::Text(symbol) if self.unknowns.is(*symbol, Origin::Option));
        match members {
            [default, (_, other)] | [(_, other), default]
                if is_option(other) && !matches!(default.1, Value::None) =>
            {
                Some(default.clone())
            }
            _ => None,
        }
    }

    /// Replaces an option by its default. Tests and lookups tell an option's values apart; a size
    /// or a path is analysed with its default.
    pub fn apply_option_default(&mut self, value: Value<'a>) -> Value<'a> {
        let value = self.resolve(value);
        match &value {
            Value::Union(members) => {
                self.get_option_default(members).map_or(value.clone(), |default| default.1)
            }
            _ => value,
        }
    }

    /// One value for a union, where forking is not worth its cost.
    pub fn collapse(&mut self, value: Value<'a>) -> Value<'a> {
        match self.apply_option_default(value) {
            Value::Union(members) => self.collapse_members(&members),
            value => value,
        }
    }

    fn collapse_members(&mut self, members: &[(Condition, Value<'a>)]) -> Value<'a> {
        let mut objects = members.iter().map(|member| &member.1).filter(|value| !value.is_scalar());
        if let Some(first) = objects.next() {
            if objects.next().is_some() {
                self.exceed_limit(Limit::UnionMembers);
            }
            return first.clone();
        }
        let mut values =
            members.iter().map(|member| &member.1).filter(|value| !matches!(value, Value::None));
        if let (Some(only), 1) =
            (values.clone().next().filter(|value| !value.is_constant()), values.clone().count())
        {
            return only.clone();
        }
        let symbol = self.get_members_symbol(members);
        if values.all(|value| matches!(value, Value::Str(_) | Value::Text(_))) {
            Value::Text(symbol)
        } else {
            Value::Unknown(symbol)
        }
    }

    /// Runs `work` for each member of `value` under its condition, and joins the results and writes.
    pub fn fork(
        &mut self,
        value: Value<'a>,
        work: &mut dyn FnMut(&mut Self, Value<'a>) -> Value<'a>,
    ) -> Value<'a> {
        let Value::Union(members) = &value else { return work(self, value) };
        let members = self.list_feasible_members(members);
        let outer_width = self.fork_width;
        if outer_width * members.len() > MAX_FORK_WIDTH {
            let collapsed = self.collapse(value);
            return work(self, collapsed);
        }
        self.fork_width *= members.len();
        let result = self.fork_members(&members, work);
        self.fork_width = outer_width;
        // What is computed from an option is an option too.
        if let Value::Union(results) = &result
            && self.get_option_default(&members).is_some()
        {
            for (_, result) in results.iter() {
                if let Value::Unknown(symbol) | Value::Text(symbol) = result {
                    self.unknowns.note(*symbol, Origin::Option);
                }
            }
        }
        result
    }

    /// As [`Self::fork`], for an operation that raises an exception on `None`.
    pub fn fork_present(
        &mut self,
        value: Value<'a>,
        work: &mut dyn FnMut(&mut Self, Value<'a>) -> Value<'a>,
    ) -> Value<'a> {
        let value = self.remove_none(value);
        self.fork(value, work)
    }

    pub fn remove_none(&mut self, value: Value<'a>) -> Value<'a> {
        let Value::Union(members) = &value else { return value };
        let mut members = self.list_feasible_members(members);
        members.retain(|member| !matches!(member.1, Value::None));
        self.create_union(members)
    }

    fn fork_members(
        &mut self,
        members: &[(Condition, Value<'a>)],
        work: &mut dyn FnMut(&mut Self, Value<'a>) -> Value<'a>,
    ) -> Value<'a> {
        let [(guard, first), rest @ ..] = members else { return Value::None };
        let (outer, site) = (self.condition, self.site);
        let conditions = [self.and(outer, *guard), self.subtract(outer, *guard)];
        if rest.is_empty() || conditions[1] == Condition::NEVER {
            return work(self, first.clone());
        }
        let [(first, first_writes), (second, second_writes)] = [0, 1].map(|arm| {
            let checkpoint = self.heap.begin_branch();
            (self.condition, self.site) = (conditions[arm], site);
            let result =
                if arm == 0 { work(self, first.clone()) } else { self.fork_members(rest, work) };
            (result, self.heap.undo_branch(checkpoint))
        });
        (self.condition, self.site) = (outer, site);
        let selector = Selector::Condition(*guard);
        self.library.join_writes(self, &selector, first_writes, second_writes);
        self.library.join_values(self, &selector, first, second)
    }

    /// Joins values that hold under disjoint conditions. Tables become one `Phi`.
    pub fn join_members(&mut self, members: Members<'a>) -> Value<'a> {
        let mut members = members.into_iter().rev();
        let last = members.next().map_or(Value::None, |member| member.1);
        members.fold(last, |rest, (guard, value)| {
            self.library.join_values(self, &Selector::Condition(guard), value, rest)
        })
    }
}
