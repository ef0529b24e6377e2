//! Operators and subscripts, lifted over unions.

use ruff_python_ast::{self as ast, BoolOp, CmpOp, Expr, Operator};
use ruff_text_size::Ranged;

use crate::graph::Condition;
use crate::python::context::CallContext;
use crate::python::context::refinements::Origin;
use crate::python::context::unions::{Members, Selector};
use crate::python::domain::call::{Access, Args, Subscript, is_full_slice};
use crate::python::domain::value::Value;
use crate::python::semantics::Evaluator;

pub fn evaluate_binary<'a>(
    cx: &mut CallContext<'a>,
    left: Value<'a>,
    op: Operator,
    right: Value<'a>,
) -> Value<'a> {
    if cx.heap.has_method(&left, op.dunder()) {
        return cx.call_method(left, op.dunder(), Args::of([right]));
    }
    if cx.heap.has_method(&right, op.reflected_dunder()) {
        return cx.call_method(right, op.reflected_dunder(), Args::of([left]));
    }
    if ![&left, &right].iter().any(|operand| matches!(operand, Value::Union(_))) {
        return cx.library.apply_binary_operator(cx, left, op, right);
    }
    let symbol = cx.get_symbol(&left).with(op).and(cx.get_symbol(&right));
    let mut has_defaults = Condition::ALWAYS;
    let [left, right] = [left, right].map(|operand| {
        let operand = cx.remove_none(operand);
        let Value::Union(members) = &operand else { return operand };
        match cx.get_option_default(members) {
            Some((guard, default)) => {
                has_defaults = cx.and(has_defaults, guard);
                default
            }
            None if members.iter().all(|it| it.1.is_scalar() && it.1.text().is_none()) => {
                cx.collapse(operand)
            }
            None => operand,
        }
    });
    let result = cx.fork(left, &mut |cx, left| {
        cx.fork(right.clone(), &mut |cx, right| {
            cx.library.apply_binary_operator(cx, left.clone(), op, right)
        })
    });
    if result.number().is_none() || has_defaults == Condition::ALWAYS {
        return result;
    }
    // A number that is computed from options can take other values too.
    cx.unknowns.note(symbol, Origin::Option);
    let otherwise = cx.subtract(Condition::ALWAYS, has_defaults);
    cx.create_union([(has_defaults, result), (otherwise, Value::Unknown(symbol))])
}

pub fn evaluate_comparison<'a>(
    cx: &mut CallContext<'a>,
    left: &Value<'a>,
    op: CmpOp,
    right: &Value<'a>,
) -> Value<'a> {
    let (mut left, mut right) = (left.clone(), right.clone());
    if [&left, &right]
        .iter()
        .any(|operand| matches!(operand, Value::Table(_) | Value::Positions(_)))
    {
        (left, right) = (cx.apply_option_default(left), cx.apply_option_default(right));
    }
    cx.fork(left, &mut |cx, left| {
        cx.fork(right.clone(), &mut |cx, right| cx.library.compare(cx, &left, op, &right))
    })
}

/// Runs `work` for each combination of the members of `owner` and of the subscript's keys.
pub fn fork_subscript<'a>(
    cx: &mut CallContext<'a>,
    owner: Value<'a>,
    subscript: Subscript<'a>,
    work: &mut dyn FnMut(&mut CallContext<'a>, Value<'a>, &Subscript<'a>) -> Value<'a>,
) -> Value<'a> {
    if ![Some(&owner), Some(&subscript.key), subscript.columns.as_ref()]
        .iter()
        .any(|it| matches!(it, Some(Value::Union(_))))
    {
        return work(cx, owner, &subscript);
    }
    cx.fork_present(owner, &mut |cx, owner| {
        // A dict tells the values of an option apart.
        let key = if matches!(owner, Value::Dict(_)) {
            subscript.key.clone()
        } else {
            cx.apply_option_default(subscript.key.clone())
        };
        cx.fork_present(key, &mut |cx, key| {
            let columns =
                subscript.columns.clone().map_or(Value::None, |it| cx.apply_option_default(it));
            cx.fork_present(columns, &mut |cx, columns| {
                let columns = subscript.columns.as_ref().map(|_| columns);
                let owner = cx.resolve(owner.clone());
                work(cx, owner, &Subscript { key: key.clone(), columns, ..subscript })
            })
        })
    })
}

pub fn load_item<'a>(
    cx: &mut CallContext<'a>,
    owner: Value<'a>,
    subscript: Subscript<'a>,
) -> Value<'a> {
    let item = fork_subscript(cx, owner, subscript, &mut |cx, owner, subscript| match &owner {
        // A subscripted generic class.
        Value::Class(_) => owner,
        _ if cx.heap.has_method(&owner, "__getitem__") => {
            let key = match &subscript.columns {
                Some(columns) => cx.heap.tuple([subscript.key.clone(), columns.clone()]),
                None => subscript.key.clone(),
            };
            cx.call_method(owner, "__getitem__", Args::of([key]))
        }
        _ => cx.library.get_item(cx, &owner, subscript),
    });
    if matches!(item, Value::Union(_)) { cx.resolve(item) } else { item }
}

impl<'a> Evaluator<'_, 'a> {
    /// `a and b` or `a or b` as a value.
    pub(super) fn evaluate_boolean(&mut self, node: &'a ast::ExprBoolOp) -> Value<'a> {
        let (outer, mut members) = (self.cx.condition, Members::new());
        let mut undecided = Condition::ALWAYS;
        for (index, operand) in node.values.iter().enumerate() {
            let value = self.evaluate(operand);
            let truthy = self.cx.get_condition(&value);
            let decided = match node.op {
                _ if index + 1 == node.values.len() => undecided,
                BoolOp::Or => self.cx.and(undecided, truthy),
                BoolOp::And => self.cx.subtract(undecided, truthy),
            };
            if self.cx.and(outer, decided) != Condition::NEVER {
                members.push((decided, value));
            }
            undecided = self.cx.subtract(undecided, decided);
            self.cx.condition = self.cx.and(outer, undecided);
            if self.cx.condition == Condition::NEVER {
                break;
            }
        }
        self.cx.condition = outer;
        if let Some((_, mask)) = members.iter().find(|it| matches!(it.1, Value::Table(_))).cloned()
        {
            let (selector, values) = (Selector::RowMask(mask), members.into_iter().map(|it| it.1));
            return values
                .reduce(|first, second| self.library.join_values(self.cx, &selector, first, second))
                .unwrap_or(Value::None);
        }
        // Each operand keeps its own identity, so that a later test of the result reads its truth.
        if members.iter().all(|it| it.1.is_scalar() || matches!(it.1, Value::Union(_))) {
            self.cx.create_union(members)
        } else {
            self.cx.join_members(members)
        }
    }

    pub(super) fn evaluate_comparison_chain(&mut self, node: &'a ast::ExprCompare) -> Value<'a> {
        let mut left = self.evaluate(node.first_operand());
        let mut result = Value::Bool(true);
        for (&op, right) in node.ops.iter().zip(node.comparators()) {
            let right = self.evaluate(right);
            self.move_to(node.range());
            let next = evaluate_comparison(self.cx, &left, op, &right);
            if self.cx.get_truth(&result) == Some(true) || self.cx.get_truth(&next) == Some(false) {
                result = next;
            }
            left = right;
        }
        result
    }

    /// The owner of a subscript, and how it is indexed.
    pub(super) fn evaluate_subscript_parts(
        &mut self,
        node: &'a ast::ExprSubscript,
    ) -> (Value<'a>, Subscript<'a>) {
        let indexer = node
            .value
            .as_attribute_expr()
            .and_then(|it| Some((&*it.value, self.library.get_indexer(it.attr.as_str())?)));
        let (owner, access) = indexer.unwrap_or((&node.value, Access::Plain));
        let owner = self.evaluate(owner);
        let (key, columns, expression) = match &*node.slice {
            Expr::Tuple(tuple)
                if tuple.len() > 1 && !matches!(owner, Value::Dict(_) | Value::Import(_)) =>
            {
                let values: Vec<_> = tuple.iter().map(|element| self.evaluate(element)).collect();
                // Past two dimensions, the second is no longer the columns.
                let columns = match values[1..].iter().find(|value| !is_full_slice(value)) {
                    Some(columns) if values.len() > 2 => {
                        Value::Unknown(self.cx.get_symbol(columns))
                    }
                    columns => columns.unwrap_or(&values[1]).clone(),
                };
                (values[0].clone(), Some(columns), &tuple.elts[0])
            }
            slice => (self.evaluate(slice), None, slice),
        };
        self.move_to(node.range());
        (self.cx.resolve(owner), Subscript { access, key, columns, expression: Some(expression) })
    }
}
