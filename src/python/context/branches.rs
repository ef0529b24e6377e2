//! Turns the values of tests into path conditions.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::graph::{Condition, Constant, Variable};
use crate::python::context::CallContext;
use crate::python::context::refinements::Origin;
use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::{FittedValue, Value, extend_unique};

#[derive(Default)]
pub(super) struct Variables {
    by_symbol: FxHashMap<Symbol, Variable>,
    /// The unknown Booleans that are functions of other variables, by unsigned symbol.
    tests: FxHashMap<Symbol, Condition>,
}

fn convert_to_constant(value: &Value<'_>) -> Option<Constant> {
    let text = match value {
        Value::None => "None".into(),
        Value::Bool(flag) => if *flag { "True" } else { "False" }.into(),
        Value::Str(text) => compact_str::format_compact!("'{text}'"),
        _ => compact_str::format_compact!("{}", value.number()?),
    };
    Some(Constant { text, is_truthy: value.constant_truth()? })
}

impl<'a> CallContext<'a> {
    pub fn and(&mut self, left: Condition, right: Condition) -> Condition {
        let conditions = self.builder.get_conditions();
        let result = conditions.and(left, right);
        conditions.limit_size(result)
    }

    pub fn or(&mut self, left: Condition, right: Condition) -> Condition {
        let conditions = self.builder.get_conditions();
        let result = conditions.or(left, right);
        conditions.limit_size(result)
    }

    /// `left and not right`.
    pub fn subtract(&mut self, left: Condition, right: Condition) -> Condition {
        let conditions = self.builder.get_conditions();
        let result = conditions.subtract(left, right);
        conditions.limit_size(result)
    }

    fn get_variable(&mut self, symbol: Symbol) -> Variable {
        let conditions = self.builder.get_conditions();
        *self.variables.by_symbol.entry(symbol).or_insert_with(|| {
            if symbol.is_loop_variant() {
                conditions.add_iteration_variable()
            } else {
                conditions.add_variable(None)
            }
        })
    }

    /// The symbol of an option that a user can set under `name`.
    pub fn create_option_symbol(&mut self, name: &str) -> Symbol {
        let symbol = Symbol::of((name, self.process.number));
        let conditions = self.builder.get_conditions();
        self.variables
            .by_symbol
            .entry(symbol)
            .or_insert_with(|| conditions.add_variable(Some(name.into())));
        self.unknowns.note(symbol, Origin::Option);
        symbol
    }

    /// A condition that is independent of all others. In a loop it may differ between iterations.
    pub fn create_condition(&mut self) -> Condition {
        let symbol = self.create_symbol().mark_loop_variant_if(self.is_in_symbolic_loop());
        self.get_condition(&Value::Unknown(symbol))
    }

    /// The condition `symbol == value`, if `value` is a constant.
    pub fn test_equality(&mut self, symbol: Symbol, value: &Value<'a>) -> Option<Condition> {
        let constant = convert_to_constant(value)?;
        // A name that selects the work of an iteration excludes the other names within it.
        let is_dispatch = symbol.is_loop_variant() && value.text().is_some();
        if let Some(innermost) = self.loops.last_mut().filter(|_| is_dispatch) {
            innermost.dispatches_by_name = true;
        }
        let variable = self.get_variable(if is_dispatch { Symbol::of(symbol) } else { symbol });
        Some(self.builder.get_conditions().test_equals(variable, constant))
    }

    /// Records that the unknown Boolean `symbol` is true under `condition`.
    pub fn define_test(&mut self, symbol: Symbol, condition: Condition) {
        self.variables.tests.insert(symbol, condition);
    }

    /// The condition under which `value` is truthy.
    pub fn get_condition(&mut self, value: &Value<'a>) -> Condition {
        if let Some(is_truthy) = self.get_truth(value) {
            return if is_truthy { Condition::ALWAYS } else { Condition::NEVER };
        }
        if let Value::Union(members) = value {
            return members.iter().fold(Condition::NEVER, |all, (guard, member)| {
                let truthy = self.get_condition(member);
                let both = self.and(*guard, truthy);
                self.or(all, both)
            });
        }
        // Some rows, and some candidates of a search, take each arm.
        let varies =
            matches!(value, Value::Table(_)) || (value.is_decided() && !self.loops.is_empty());
        let symbol = self.get_symbol(value).mark_loop_variant_if(varies);
        let condition =
            self.variables.tests.get(&symbol.unsigned()).copied().unwrap_or_else(|| {
                let variable = self.get_variable(symbol.unsigned());
                self.builder.get_conditions().test_truthy(variable)
            });
        if symbol == symbol.unsigned() {
            condition
        } else {
            self.subtract(Condition::ALWAYS, condition)
        }
    }

    /// Makes what is stored from now on depend on the model selections behind `test`. Gives the
    /// previous `controlling_selections`, for the caller to restore.
    pub fn add_control_dependence(&mut self, test: &Value<'a>) -> Option<Rc<FittedValue>> {
        let outer = self.evaluation.controlling_selections.clone();
        if let Value::Fitted(fitted) = test
            && test.is_decided()
        {
            let mut decisions =
                outer.as_ref().map(|outer| outer.decisions.clone()).unwrap_or_default();
            extend_unique(&mut decisions, &fitted.decisions);
            let selections =
                FittedValue { symbol: fitted.symbol, decisions, ..FittedValue::default() };
            self.evaluation.controlling_selections = Some(Rc::new(selections));
        }
        outer
    }
}
