//! Assignment to names, attributes, items and unpacking targets.

use std::rc::Rc;

use ruff_python_ast::{self as ast, Expr};
use ruff_text_size::Ranged;

use crate::python::context::CallContext;
use crate::python::context::unions::Members;
use crate::python::domain::call::{Access, Args};
use crate::python::domain::value::Value;
use crate::python::semantics::Evaluator;
use crate::python::semantics::branches::{Dependents, list_following_targets};
use crate::python::semantics::classes::store_attribute;
use crate::python::semantics::operators::{evaluate_binary, fork_subscript};
use crate::python::syntax::queries::get_first_operand;
use crate::text::Span;

/// The `count` values that unpacking `value` gives, joined over the members of a union.
pub fn unpack_members<'a>(
    cx: &mut CallContext<'a>,
    value: &Value<'a>,
    count: usize,
    starred: Option<usize>,
) -> Vec<Value<'a>> {
    let value = cx.remove_none(value.clone());
    let Value::Union(members) = &value else {
        return cx.library.unpack(cx, &value, count, starred);
    };
    // A tuple of another length raises an exception.
    let fits = |cx: &CallContext<'a>, value: &Value<'a>| {
        starred.is_some()
            || cx.heap.items(value).is_none_or(|items| items.open || items.values.len() == count)
    };
    let has_fit = members.iter().any(|member| fits(cx, &member.1));
    let mut columns = vec![Members::new(); count];
    for (guard, member) in members.iter() {
        if fits(cx, member) || !has_fit {
            let values = cx.library.unpack(cx, member, count, starred);
            columns.iter_mut().zip(values).for_each(|(column, value)| column.push((*guard, value)));
        }
    }
    columns.into_iter().map(|column| cx.join_members(column)).collect()
}

impl<'a> Evaluator<'_, 'a> {
    /// Evaluates the right side of an assignment or a `return`.
    pub(super) fn evaluate_stored(&mut self, expression: &'a Expr) -> Value<'a> {
        let outer_lacked = std::mem::take(&mut self.cx.evaluation.lacked_subject);
        let outer_call = self.cx.evaluation.first_column_call.take();
        let following = self.following;
        // As in `improved = score > best`, where later statements read the flag.
        let value = if self.cx.loops.is_empty() {
            self.evaluate(expression)
        } else {
            self.evaluate_deciding(expression, &|| Dependents {
                targets: list_following_targets(following),
                has_effect: false,
            })
        };
        let first_call = std::mem::replace(&mut self.cx.evaluation.first_column_call, outer_call);
        let lacked_subject =
            std::mem::replace(&mut self.cx.evaluation.lacked_subject, outer_lacked);
        // What starts with a column expression is one, whatever its methods have made of it.
        let starts_with = |call: Span| {
            let first = std::iter::successors(Some(expression), |it| get_first_operand(it)).last();
            first
                .map(|it| self.code.span(it.range()))
                .is_some_and(|it| (it.file, it.start) == (call.file, call.start))
        };
        if lacked_subject
            && (matches!(value, Value::Unknown(_) | Value::List(_) | Value::Settings(_))
                || first_call.is_some_and(starts_with))
        {
            return Value::Deferred(Rc::new((expression, self.scope, self.code)));
        }
        value
    }

    pub(super) fn execute_augmented_assignment(&mut self, node: &'a ast::StmtAugAssign) {
        let (before, operand) = (self.evaluate(&node.target), self.evaluate(&node.value));
        self.move_to(node.range());
        let mut after = evaluate_binary(self.cx, before.clone(), node.op, operand);
        // Arrays and lists change in place, and every alias sees it.
        if let (Value::Table(slot), Value::Table(new)) | (Value::List(slot), Value::List(new)) =
            (&before, &after)
            && node.target.is_name_expr()
        {
            *self.cx.heap.cell_mut(*slot) = self.cx.heap.cell(*new).clone();
            after = before;
        }
        self.assign(&node.target, after);
    }

    pub(super) fn assign(&mut self, target: &'a Expr, value: Value<'a>) {
        match target {
            Expr::Name(name) => {
                let value = self.library.prepare_store(self.cx, value);
                self.name_value(&value, name.id.as_str());
                self.record_variable(name.range(), &value);
                self.cx.heap.bind(self.scope, name.id.as_str(), value);
            }
            Expr::Tuple(ast::ExprTuple { elts, .. }) | Expr::List(ast::ExprList { elts, .. }) => {
                let values = unpack_members(
                    self.cx,
                    &value,
                    elts.len(),
                    elts.iter().position(Expr::is_starred_expr),
                );
                elts.iter().zip(values).for_each(|(target, value)| self.assign(target, value));
            }
            Expr::Starred(node) => self.assign(&node.value, value),
            Expr::Attribute(node) => {
                let (owner, value) =
                    (self.evaluate(&node.value), self.library.prepare_store(self.cx, value));
                self.move_to(node.range());
                self.name_value(&value, self.code.slice(node.range()));
                self.record_variable(node.attr.range(), &value);
                store_attribute(self.cx, &owner, node.attr.as_str(), value);
            }
            Expr::Subscript(node) => self.assign_item(node, value),
            _ => {}
        }
    }

    fn name_value(&mut self, value: &Value<'a>, name: &str) {
        if !self.code.is_stub {
            self.cx.name_value(value, name);
        }
    }

    fn assign_item(&mut self, node: &'a ast::ExprSubscript, value: Value<'a>) {
        let value = self.library.prepare_store(self.cx, value);
        let (owner, subscript) = self.evaluate_subscript_parts(node);
        let indexer = node.value.as_attribute_expr().filter(|_| subscript.access != Access::Plain);
        let mut replacement = None;
        fork_subscript(self.cx, owner, subscript, &mut |cx, owner, subscript| {
            if cx.heap.has_method(&owner, "__setitem__") {
                cx.call_method(
                    owner,
                    "__setitem__",
                    Args::of([subscript.key.clone(), value.clone()]),
                );
            } else if let Some(new_owner) = cx.library.set_item(cx, owner, subscript, value.clone())
            {
                replacement = Some(new_owner);
            }
            Value::None
        });
        let variable = indexer.map_or(&node.value, |indexer| &indexer.value);
        if let Some(replacement) = replacement.filter(|_| variable.is_name_expr()) {
            self.assign(variable, replacement);
        }
    }
}
