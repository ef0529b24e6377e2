//! Records the graph nodes that the variable under an editor's cursor holds.

use std::path::Path;

use crate::python::context::CallContext;
use crate::python::domain::heap::Cell;
use crate::python::domain::value::Value;
use crate::text::Span;

impl<'a> CallContext<'a> {
    /// Notes that the name or attribute at `span` has `value`.
    #[inline]
    pub fn record_variable(&mut self, span: Span, value: &Value<'a>) {
        let Some((path, offset)) = &self.environment.workspace.probe else { return };
        self.resolve_probed_estimators();
        if (span.start..span.end).contains(offset)
            && Path::new(&**self.builder.document(span).identity()) == path
        {
            self.record_probed_value(value);
        }
    }

    fn record_probed_value(&mut self, value: &Value<'a>) {
        let nodes = match value {
            Value::Union(members) => {
                return members.iter().for_each(|member| self.record_probed_value(&member.1));
            }
            Value::Estimator(slot) => {
                if !self.builder.events.probed_estimators.contains(slot) {
                    self.builder.events.probed_estimators.push(*slot);
                }
                return self.resolve_probed_estimators();
            }
            Value::Dataset(tables) => {
                return tables.iter().take(1).for_each(|table| self.record_probed_value(table));
            }
            Value::Table(slot) => match self.heap.cell(*slot) {
                Cell::Table(frame) => std::slice::from_ref(&frame.node),
                _ => return,
            },
            Value::Fitted(fitted) => &fitted.statistics,
            Value::Score(scores) => &scores.nodes,
            _ => return,
        };
        nodes.iter().for_each(|&node| self.builder.add_probed_node(node));
    }

    /// An estimator that is not fitted at the cursor is described by its next fit.
    pub fn resolve_probed_estimators(&mut self) {
        for slot in std::mem::take(&mut self.builder.events.probed_estimators) {
            let Cell::Estimator(estimator) = self.heap.cell(slot) else { continue };
            match &estimator.fitted {
                Some(fitted) => {
                    let node = fitted.model.or(fitted.fitted_value);
                    node.into_iter().for_each(|node| self.builder.add_probed_node(node));
                }
                None => self.builder.events.probed_estimators.push(slot),
            }
        }
    }
}
