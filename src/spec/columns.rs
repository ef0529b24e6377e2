//! Which columns a table has lost. Schemas are open, so nothing else is known about them.

use super::SpannedString;
use crate::text::SourceError;

/// Comparing larger sets at every concat would take quadratic time.
const MOST_COMPARED: usize = 64;

/// Each dropped column, with the step that dropped it. Copies share their memory.
#[derive(Clone, Default)]
pub struct Dropped<'t>(Option<imbl::OrdMap<&'t str, &'t str>>);

impl<'t> Dropped<'t> {
    pub fn insert(&mut self, column: &'t str, step: &'t str) {
        self.0.get_or_insert_default().insert(column, step);
    }

    pub fn restore(&mut self, column: &'t str) {
        if let Some(map) = self.0.as_mut().filter(|map| map.contains_key(column)) {
            map.remove(column);
        }
    }

    /// Keeps the columns that `other` lacks too.
    pub fn meet(&mut self, other: &Self) {
        self.0 = match (self.0.take(), &other.0) {
            (Some(own), Some(other)) if own.ptr_eq(other) => Some(own),
            (Some(own), Some(other)) if own.len() <= MOST_COMPARED => {
                Some(own.into_iter().filter(|(column, _)| other.contains_key(column)).collect())
            }
            _ => None,
        };
    }

    /// The mistake in reading `column`, if it is gone.
    pub fn check(&self, column: SpannedString<'_>) -> Option<SourceError> {
        let step = self.0.as_ref()?.get(column.text)?;
        let message = format!("the column `{}` was dropped by `{step}`", column.text);
        Some(SourceError::at(column.span, message).with_help("read it before the drop, or keep it"))
    }
}
