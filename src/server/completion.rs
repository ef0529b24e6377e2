//! Completion in specs: keys, steps, operators and split methods.

use std::collections::BTreeMap;

use gen_lsp_types::{CompletionItem, CompletionItemKind, TextEdit};

use super::cursor::{Cursor, get_step_kind};
use crate::catalog::{self, Catalog, last_name};
use crate::graph::{Method, Part};
use crate::spec::keys::{self, Key, Shape};
use crate::spec::{self, Kind, ReferenceKind};

/// Each label with its detail.
type Candidates = BTreeMap<String, String>;

pub fn list_completions(cursor: &Cursor<'_>, catalog: &Catalog) -> Vec<CompletionItem> {
    let (kind, candidates) = if cursor.is_key {
        let keys = cursor.list_missing_keys().into_iter();
        (CompletionItemKind::Property, keys.map(|it| (it.name.into(), it.about.into())).collect())
    } else if let Some(reference_kind) = cursor.get_reference_kind() {
        (CompletionItemKind::Variable, list_steps(cursor, reference_kind))
    } else {
        let values = cursor.find_key().map(|key| list_values(key, catalog));
        (CompletionItemKind::Value, values.unwrap_or_default())
    };
    let items = candidates.into_iter().map(|(label, detail)| CompletionItem {
        kind: Some(kind),
        detail: (!detail.is_empty()).then_some(detail),
        text_edit: Some(TextEdit::new(cursor.word_range, label.clone()).into()),
        label,
        ..CompletionItem::default()
    });
    items.collect()
}

fn list_steps(cursor: &Cursor<'_>, reference_kind: ReferenceKind) -> Candidates {
    let enclosing_name = cursor.get_enclosing_step().map(|step| step.name());
    let mut candidates = Candidates::new();
    for step in cursor.list_steps().filter(|step| Some(step.name()) != enclosing_name) {
        let kind = get_step_kind(step.value).filter(|&it| reference_kind.accepts(it, step.value));
        let Some(kind) = kind else { continue };
        let name = step.name();
        let labels = match (kind, reference_kind) {
            (Kind::Split, _) => {
                let parts = Part::ALL.into_iter().filter(|&it| spec::has_part(step.value, it));
                parts.map(|part| format!("{name}.{}", part.name())).collect()
            }
            (Kind::Tune, ReferenceKind::Score) => vec![format!("{name}.score")],
            _ => vec![name.to_owned()],
        };
        candidates.extend(labels.into_iter().map(|label| (label, kind.name().to_owned())));
    }
    candidates
}

fn list_values(key: &Key, catalog: &Catalog) -> Candidates {
    use catalog::Kind::{Model, Resample, Split, Transform};
    let (constants, kinds): (Vec<&str>, &[_]) = match key.shape {
        Shape::Operators if key.name == keys::TRANSFORM.name => (Vec::new(), &[Transform]),
        Shape::Operators if key.name == keys::RESAMPLE.name => (Vec::new(), &[Resample]),
        Shape::Operators => (Vec::new(), &[Transform, Resample, Model]),
        Shape::Method => {
            (Method::ALL.map(Method::name).into_iter().chain([spec::GIVEN]).collect(), &[Split])
        }
        Shape::Cv => (Method::ALL.map(Method::name).into(), &[Split]),
        Shape::Learns => (spec::LEARNS.map(|row| row.0).into(), &[]),
        Shape::Flag | Shape::FlagOrColumns => (vec!["true", "false"], &[]),
        _ => (Vec::new(), &[]),
    };
    let entries = catalog.entries().filter(|(_, entry)| kinds.contains(&entry.kind));
    let operators = entries.map(|(path, _)| (last_name(path), path));
    let operators = operators.filter(|(name, _)| name.starts_with(char::is_alphabetic));
    let candidates = constants.into_iter().map(|constant| (constant, "")).chain(operators);
    candidates.map(|(label, detail)| (label.to_owned(), detail.to_owned())).collect()
}
