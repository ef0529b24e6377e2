//! Names each step: as the code does, or else for what it is.

use super::Writer;
use crate::extract::draft::{Change, Id, Item, Use};
use crate::extract::names::{self, Names, snake};
use crate::graph::Bound;

impl Writer<'_, '_> {
    /// Whether a transform follows another that nothing else reads.
    fn is_chain(&self, id: Id) -> bool {
        let input = self.draft.changed(id).map(|changed| changed.0);
        input.is_some_and(|input| {
            !self.names.contains_key(&input)
                && matches!(self.draft.changed(input), Some((_, Change::Transform(_))))
        })
    }

    pub(super) fn name(&self, id: Id, names: &mut Names) -> String {
        let (graph, origin) = (self.graph, self.draft.infos[id].origin);
        let variable = graph.node(origin).name.as_deref().filter(|name| name.len() > 1);
        let (receiver, assigned) = (names::receiver(graph, origin), names::assigned(graph, origin));
        let of_model = |used: &Use, what: &str| {
            let model = self.refits.get(&used.model).unwrap_or(&used.model);
            let operator = self.draft.model(used.model).map_or_default(|model| model.operator);
            let model = self.names.get(model).cloned().unwrap_or_else(|| snake(operator));
            format!("{}_{what}", model.trim_end_matches("_score"))
        };
        match &self.draft.items[id] {
            Item::Source(path) => {
                let (file, part) = path.split_once('#').unwrap_or((path, ""));
                let part = Some(part)
                    .filter(|part| !part.is_empty() && part.chars().all(char::is_alphabetic));
                let file = part.or_else(|| file.rsplit(['/', '\\']).next()?.split('.').next());
                names.step([variable], file.filter(|it| !it.starts_with('<')).unwrap_or("data"))
            }
            Item::Rows { change, .. } => {
                let (given, what) = match change {
                    Change::Split(split) if split.method.has_folds() => (None, "folds"),
                    Change::Split(_) => (None, "holdout"),
                    Change::Transform(_) if self.is_chain(id) => (variable, "prepared"),
                    Change::Slice(slice) if slice.from == Bound::start() => (variable, "earlier"),
                    Change::Slice(_) => (variable, "later"),
                    Change::Transform(fit) => (
                        variable.filter(|it| it.len() > 2),
                        self.fit(*fit).map_or_default(|it| it.operator),
                    ),
                    Change::Resample(operator) => (variable, *operator),
                    Change::Predict { model, .. } => {
                        let model = self.names.get(self.refits.get(model).unwrap_or(model));
                        return names
                            .step([model.map(|model| format!("{model}_output"))], "predictions");
                    }
                    Change::Join { .. } => (variable, "joined"),
                    Change::Reorder(_) => (None, "reordered"),
                    _ => (variable, "rows"),
                };
                names.step([given], what)
            }
            Item::Concat(_) | Item::Fit(_) => names.step([variable], "stacked"),
            Item::Train(model) => names
                .step([receiver.or(assigned).filter(|it| !it.contains("score"))], model.operator),
            Item::Evaluate(used) => names.step(
                [assigned.filter(|it| it.len() > 1 && names::is_whole_value(graph, origin))],
                &of_model(used, "score"),
            ),
            Item::Deliver(used) => names.step([None::<&str>], &of_model(used, "predictions")),
            Item::Select { .. } if self.search(id).is_some() => names.step([receiver], "search"),
            Item::Select { .. } => names.step([assigned, receiver], "best"),
        }
    }
}
