//! Queries on values that need the heap.

use std::rc::Rc;

use crate::graph::{Bound, Condition};
use crate::limits::MAX_TERMS;
use crate::python::context::CallContext;
use crate::python::domain::amounts::{create_unknown_amount, is_loop_variant_amount};
use crate::python::domain::heap::Cell;
use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::Value;

impl<'a> CallContext<'a> {
    /// The most precise form of `value` on the current path: what an unknown value was refined to,
    /// what an import stands for, or the only feasible member of a union.
    pub fn resolve(&mut self, value: Value<'a>) -> Value<'a> {
        let resolved = match &value {
            Value::Unknown(symbol) => self.unknowns.refinements.get(symbol).cloned(),
            Value::Fitted(fitted) => self
                .unknowns
                .refinements
                .get(&fitted.symbol)
                .filter(|known| matches!(known, Value::Estimator(_)))
                .cloned(),
            Value::Import(path) => self.language.resolve_import(self, path),
            Value::Union(members) => match &self.list_feasible_members(members)[..] {
                // Imports can form a cycle through a union.
                [(_, only)] if self.enter() => {
                    let resolved = self.resolve(only.clone());
                    self.leave();
                    Some(resolved)
                }
                feasible => (feasible.len() < members.len()).then(|| Value::Union(feasible.into())),
            },
            _ => None,
        };
        resolved.unwrap_or(value)
    }

    /// The truth of `value`, if it is the same on every path.
    pub fn get_truth(&self, value: &Value<'a>) -> Option<bool> {
        match value {
            Value::List(_) | Value::Dict(_) => self
                .heap
                .items(value)
                .filter(|items| !items.open)
                .map(|items| !items.values.is_empty()),
            Value::Estimator(_)
            | Value::Function(_)
            | Value::Method(_)
            | Value::Class(_)
            | Value::Instance(..)
            | Value::Settings(_)
            | Value::Dataset(_) => Some(true),
            _ => value.constant_truth(),
        }
    }

    /// An identity that equal values share.
    pub fn get_symbol(&self, value: &Value<'a>) -> Symbol {
        self.get_nested_symbol(value, 2)
    }

    pub fn get_members_symbol(&self, members: &[(Condition, Value<'a>)]) -> Symbol {
        members.iter().fold(Symbol::default(), |symbol, (guard, value)| {
            symbol.with(guard).and(self.get_nested_symbol(value, 1))
        })
    }

    fn get_nested_symbol(&self, value: &Value<'a>, depth: u32) -> Symbol {
        let combine = |values: &[Value<'a>]| {
            let inner = values.iter().take(if depth == 0 { 0 } else { 32 });
            inner.fold(Symbol::of(values.len()), |symbol, value| {
                symbol.and(self.get_nested_symbol(value, depth - 1))
            })
        };
        match value {
            Value::Unknown(symbol) | Value::Text(symbol) => *symbol,
            Value::Bool(flag) => Symbol::of(i64::from(*flag)),
            Value::Int(number) => Symbol::of(number),
            Value::Float(number) => Symbol::of(number.to_bits()),
            Value::Str(text) | Value::Import(text) => Symbol::of(text),
            Value::LinearExpression(amount) => {
                Symbol::of(amount).mark_loop_variant_if(is_loop_variant_amount(amount))
            }
            Value::Slice(ends) => combine(&ends[..]),
            Value::Fitted(fitted) => fitted.symbol,
            Value::Score(scores) => Symbol::of(&scores.nodes),
            Value::Function(function) => Symbol::of(function.name),
            Value::Class(class) => Symbol::of(class.scope),
            Value::Instance(scope, _) => Symbol::of(scope),
            Value::Union(members) if depth == 2 => self.get_members_symbol(members),
            Value::Union(members) => {
                Symbol::of(members.iter().map(|member| member.0).collect::<Vec<_>>())
            }
            Value::Method(method) => self.get_nested_symbol(&method.0, 0).with(method.1),
            _ => match value.slot().map(|slot| (slot, self.heap.cell(slot))) {
                Some((_, Cell::Table(frame))) => frame.symbol,
                Some((_, Cell::Items(items))) if !items.open => combine(&items.values),
                Some((slot, _)) => Symbol::of(slot),
                None => Symbol::default(),
            },
        }
    }

    pub fn to_amount(&self, value: &Value<'a>) -> Bound {
        match value {
            Value::LinearExpression(amount) => (**amount).clone(),
            Value::Union(members) if let Some(default) = self.get_option_default(members) => {
                self.to_amount(&default.1)
            }
            _ => value.number().map_or_else(
                || create_unknown_amount(self.get_symbol(value)),
                |number| Bound::at(number as i64),
            ),
        }
    }

    pub fn convert_amount(&self, amount: Bound) -> Value<'a> {
        match amount.constant() {
            Some(number) => Value::Int(number),
            None if amount.terms.len() > MAX_TERMS => {
                Value::Unknown(self.get_symbol(&Value::LinearExpression(Rc::new(amount))))
            }
            None => Value::LinearExpression(Rc::new(amount)),
        }
    }

    /// Lets messages name a table by the first variable that holds it.
    pub fn name_value(&mut self, value: &Value<'a>, name: &str) {
        if let Value::Table(slot) = value
            && let Cell::Table(frame) = self.heap.cell(*slot)
        {
            self.builder.set_default_name(frame.node, name);
        }
    }
}
