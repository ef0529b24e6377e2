//! `match` statements.

use ruff_python_ast::{self as ast, CmpOp, Pattern};

use crate::graph::Condition;
use crate::python::domain::call::{Args, Subscript};
use crate::python::domain::value::Value;
use crate::python::semantics::Evaluator;
use crate::python::semantics::assignment::unpack_members;
use crate::python::semantics::branches::{Dependents, TestResult};
use crate::python::semantics::operators::{evaluate_comparison, load_item};

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn execute_match(&mut self, node: &'a ast::StmtMatch) {
        let subject = self.evaluate(&node.subject);
        self.execute_cases(&subject, &node.cases);
    }

    fn execute_cases(&mut self, subject: &Value<'a>, cases: &'a [ast::MatchCase]) {
        let Some((case, rest)) = cases.split_first().filter(|_| self.cx.enter()) else { return };
        let mut condition = self.match_pattern(subject, &case.pattern);
        if let Some(guard) = case.guard.as_deref().filter(|_| condition != Condition::NEVER) {
            let guard =
                self.evaluate_test(guard, &|| Dependents { targets: Vec::new(), has_effect: true });
            condition = self.cx.and(condition, guard.condition);
        }
        self.branch(
            &TestResult::from_condition(condition),
            |this| this.execute_block(&case.body),
            |this| this.execute_cases(subject, rest),
        );
        self.cx.leave();
    }

    /// Binds the captures of `pattern`, and gives the condition under which it matches.
    fn match_pattern(&mut self, subject: &Value<'a>, pattern: &'a Pattern) -> Condition {
        if !self.cx.enter() {
            return Condition::ALWAYS;
        }
        let condition = match pattern {
            Pattern::MatchValue(node) => {
                let value = self.evaluate(&node.value);
                self.match_value(subject, &value)
            }
            Pattern::MatchSingleton(node) => {
                let value = match node.value {
                    ast::Singleton::None => Value::None,
                    singleton => Value::Bool(singleton == ast::Singleton::True),
                };
                self.match_value(subject, &value)
            }
            Pattern::MatchOr(node) => {
                node.patterns.iter().fold(Condition::NEVER, |any, pattern| {
                    let own = self.match_pattern(subject, pattern);
                    self.cx.or(any, own)
                })
            }
            Pattern::MatchAs(node) => {
                self.bind_capture(node.name.as_ref(), subject);
                node.pattern
                    .as_ref()
                    .map_or(Condition::ALWAYS, |it| self.match_pattern(subject, it))
            }
            Pattern::MatchStar(node) => {
                self.bind_capture(node.name.as_ref(), subject);
                Condition::ALWAYS
            }
            Pattern::MatchSequence(node) => self.match_sequence(subject, &node.patterns),
            Pattern::MatchMapping(node) => {
                self.bind_capture(node.rest(), subject);
                node.key_pattern_pairs().fold(Condition::ALWAYS, |all, (key, pattern)| {
                    let key = self.evaluate(key);
                    let has_key = evaluate_comparison(self.cx, &key, CmpOp::In, subject);
                    let has_key = self.cx.get_condition(&has_key);
                    let all = self.cx.and(all, has_key);
                    let item = load_item(self.cx, subject.clone(), Subscript::from_key(key));
                    self.match_part(all, &item, pattern)
                })
            }
            Pattern::MatchClass(node) => self.match_class(subject, node),
        };
        self.cx.leave();
        condition
    }

    fn match_part(
        &mut self,
        earlier: Condition,
        part: &Value<'a>,
        pattern: &'a Pattern,
    ) -> Condition {
        let own = self.match_pattern(part, pattern);
        self.cx.and(earlier, own)
    }

    fn match_value(&mut self, subject: &Value<'a>, value: &Value<'a>) -> Condition {
        let is_equal = evaluate_comparison(self.cx, subject, CmpOp::Eq, value);
        self.cx.get_condition(&is_equal)
    }

    fn bind_capture(&mut self, name: Option<&'a ast::Identifier>, value: &Value<'a>) {
        if let Some(name) = name {
            self.cx.heap.bind(self.scope, name.as_str(), value.clone());
        }
    }

    fn match_sequence(&mut self, subject: &Value<'a>, patterns: &'a [Pattern]) -> Condition {
        let starred = patterns.iter().position(Pattern::is_match_star);
        let has_length = match self.cx.heap.items(subject).filter(|items| !items.open) {
            Some(items) if items.values.len() == patterns.len() => Condition::ALWAYS,
            Some(items) if starred.is_some() && items.values.len() + 1 >= patterns.len() => {
                Condition::ALWAYS
            }
            Some(_) => return Condition::NEVER,
            None if subject.is_constant() => return Condition::NEVER,
            None => self.cx.create_condition(),
        };
        let parts = unpack_members(self.cx, subject, patterns.len(), starred);
        parts
            .iter()
            .zip(patterns)
            .fold(has_length, |all, (part, pattern)| self.match_part(all, part, pattern))
    }

    fn match_class(&mut self, subject: &Value<'a>, node: &'a ast::PatternMatchClass) -> Condition {
        let class = self.evaluate(&node.cls);
        let is_instance =
            self.cx.call(&Value::Import("isinstance"), Args::of([subject.clone(), class.clone()]));
        let mut condition = self.cx.get_condition(&is_instance);
        for (index, pattern) in node.arguments.iter_positionals().enumerate() {
            let part = match &class {
                Value::Class(class) if let Some(field) = class.fields.get(index) => {
                    self.cx.get_attribute(subject.clone(), field)
                }
                _ => subject.clone(),
            };
            condition = self.match_part(condition, &part, pattern);
        }
        for item in &node.arguments.items {
            let ast::PatternOrKeyword::Keyword(keyword) = item else { continue };
            let part = self.cx.get_attribute(subject.clone(), keyword.attr.as_str());
            condition = self.match_part(condition, &part, &keyword.pattern);
        }
        condition
    }
}
