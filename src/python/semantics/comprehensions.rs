//! Comprehensions and generator expressions.

use std::rc::Rc;

use ruff_python_ast::{CmpOp, Comprehension, Expr};

use crate::python::domain::heap::Items;
use crate::python::domain::value::Value;
use crate::python::semantics::Evaluator;
use crate::python::syntax::queries::is_same_location;

/// What each iteration of a comprehension adds.
#[derive(Clone, Copy)]
pub enum Element<'a> {
    Item(&'a Expr),
    /// A key and its value, or without a key a dict to unpack.
    Entry(Option<&'a Expr>, &'a Expr),
}

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn evaluate_comprehension(
        &mut self,
        element: Element<'a>,
        generators: &'a [Comprehension],
    ) -> Value<'a> {
        let Some(first) = generators.first() else { return Value::None };
        let (iterable, outer) = (self.evaluate(&first.iter), self.scope);
        self.scope = self.cx.heap.new_scope(Some(outer));
        let is_filter = generators.len() == 1
            && matches!(element, Element::Item(item) if is_same_location(item, &first.target));
        let is_intersection = matches!(iterable, Value::List(_))
            && matches!(&first.ifs[..], [Expr::Compare(test)]
if matches!(test.as_single(), Some((_, CmpOp::In, Expr::Name(_)))));
        let filtered = (is_filter && (is_intersection || matches!(iterable, Value::Columns(_))))
            .then(|| self.filter_items(&iterable, first));
        let result = filtered.flatten().unwrap_or_else(|| {
            let result = match element {
                Element::Item(_) => self.cx.heap.list(Items::default()),
                Element::Entry(..) => self.cx.heap.dict(Items::default()),
            };
            self.generate_elements(&result, iterable, element, generators);
            result
        });
        self.scope = outer;
        result
    }

    fn generate_elements(
        &mut self,
        result: &Value<'a>,
        iterable: Value<'a>,
        element: Element<'a>,
        generators: &'a [Comprehension],
    ) {
        let (Some((generator, inner)), Some(slot)) = (generators.split_first(), result.slot())
        else {
            return;
        };
        if !self.cx.enter() {
            return;
        }
        self.run_loop(iterable, &mut |this, item| {
            this.assign(&generator.target, item);
            let mut undecided = None;
            for test in &generator.ifs {
                let test = this.evaluate(test);
                match this.cx.get_truth(&test) {
                    Some(false) => return,
                    Some(true) => {}
                    None => undecided = undecided.or(Some(test)),
                }
            }
            if undecided.is_some() {
                this.cx.heap.change_items(slot, |items| items.open = true);
            }
            let selections = this.cx.add_control_dependence(&undecided.unwrap_or(Value::None));
            match inner.first() {
                Some(next) => {
                    let iterable = this.evaluate(&next.iter);
                    this.generate_elements(result, iterable, element, inner);
                }
                None => this.add_element(result, element),
            }
            this.cx.evaluation.controlling_selections = selections;
        });
        self.cx.leave();
    }

    fn add_element(&mut self, result: &Value<'a>, element: Element<'a>) {
        let unpacked = match element {
            Element::Item(Expr::Starred(items)) => {
                let items = self.evaluate(&items.value);
                self.library.iterate(self.cx, &items)
            }
            Element::Entry(None, entries) => {
                let (entries, mut items) = (self.evaluate(entries), Items::default());
                self.library.merge_entries(self.cx, &mut items, &entries);
                Rc::new(items)
            }
            Element::Item(value) => {
                let value = self.evaluate(value);
                return self.library.store_item(self.cx, result, None, value);
            }
            Element::Entry(Some(key), value) => {
                let (key, value) = (self.evaluate(key), self.evaluate(value));
                return self.library.store_item(self.cx, result, Some(key), value);
            }
        };
        for (index, value) in unpacked.values.iter().enumerate() {
            self.library.store_item(
                self.cx,
                result,
                unpacked.keys.get(index).cloned(),
                value.clone(),
            );
        }
        if let Some(slot) = result.slot().filter(|_| unpacked.open) {
            self.cx.heap.change_items(slot, |items| items.open = true);
        }
    }

    fn filter_items(
        &mut self,
        iterable: &Value<'a>,
        generator: &'a Comprehension,
    ) -> Option<Value<'a>> {
        let operands = generator.ifs.iter().flat_map(|test| {
            test.as_bool_op_expr().map_or(std::slice::from_ref(test), |node| &node.values)
        });
        let compared = operands.map(|test| match test.as_compare_expr()?.as_single()? {
            (Expr::Name(_), op, right) => {
                let value = self.evaluate(right);
                Some((*op, self.cx.apply_option_default(value)))
            }
            _ => None,
        });
        let (compared, code, scope) = (compared.collect::<Vec<_>>(), self.code, self.scope);
        self.library.filter_items(self.cx, iterable, &compared, &mut |cx, item| {
            let mut evaluator = Evaluator::new(cx, code, scope);
            evaluator.assign(&generator.target, item);
            generator.ifs.iter().map(|test| evaluator.evaluate(test)).collect()
        })
    }
}
