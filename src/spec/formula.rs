//! Reads the columns of a `derive` step.

use rustc_hash::FxHashMap;

use super::fields::{Fields, Reader, word_of};
use super::order::Edges;
use super::{Column, keys};
use crate::graph::{Formula, Length, Window};
use crate::suggest;
use crate::yaml::Entry;

const ONE_ROW: Length = Length::rows(1);
pub const NAMED_WINDOWS: [(&str, Window); 3] =
    [("past", Window::Past), ("expanding", Window::Expanding), ("all", Window::All)];

impl<'t> Reader<'t, '_> {
    /// The columns, each after those that it reads.
    pub fn formulas(&mut self, fields: &Fields<'t>) -> Option<Vec<Column<'t>>> {
        let node = self.required(fields, &keys::DERIVE)?;
        if !node.is_mapping() {
            return self.expected(&keys::DERIVE, "a mapping from columns to formulas", node);
        }
        if let Some(of) = node.entry(keys::OF.name).filter(|of| !of.value.is_mapping()) {
            let help = "write `derive: { COLUMN: { of: ... } }`";
            return self.fail(of.key.span(), "this formula has no name".into(), Some(help.into()));
        }
        let column = |entry| Column { entry, formula: self.formula(entry) };
        let columns: Vec<_> = node.entries().map(column).collect();
        if columns.len() < 2 {
            return Some(columns);
        }
        let names = columns.iter().map(|column| column.entry.name());
        let index: FxHashMap<_, u32> = names.zip(0..).collect();
        let mut edges = Edges::default();
        for Column { entry, formula } in &columns {
            // A column that reads itself reads the one that it replaces.
            for name in formula.of.iter().chain(&formula.by).filter(|name| *name != entry.name()) {
                if let Some(&other) = index.get(name.as_str()) {
                    edges.add(other, entry.key.span());
                }
            }
            edges.end_item();
        }
        let order = edges.order("columns", |at| columns[at].entry.name(), self.problems);
        let mut columns: Vec<_> = columns.into_iter().map(Some).collect();
        order.into_iter().map(|at| columns[at].take()).collect()
    }

    fn formula(&mut self, column: Entry<'t>) -> Formula {
        let fields = self.fields(word_of(column), column.value.entries(), keys::FORMULA);
        let of = match column.value.text() {
            Some(text) if text.contains(['(', '*', '/', '+']) || text.contains(" - ") => {
                let help =
                    "write `{ of: [COLUMN, ...] }`, with a `shift` or `window` if it has one";
                let message = "a formula lists the columns that it reads; it is not an expression";
                self.fail(column.value.span(), message.into(), Some(help.into()))
                    .unwrap_or_default()
            }
            _ if column.value.is_mapping() => self.some_words(&fields, &keys::OF),
            _ => self.words(&keys::OF, column.value),
        };
        Formula {
            of: of.iter().map(|word| word.text.into()).collect(),
            shift: self.length(&fields, &keys::SHIFT).unwrap_or_default(),
            window: self.window(&fields).unwrap_or(Window::Trailing(ONE_ROW)),
            by: self.columns(&fields, &keys::BY),
        }
    }

    fn window(&mut self, fields: &Fields<'t>) -> Option<Window> {
        let centred = self.flag(fields, &keys::CENTER).unwrap_or(false);
        let node = fields.get(&keys::WINDOW)?;
        let Some(text) = node.text().filter(|text| text.starts_with(char::is_alphabetic)) else {
            let length = self.positive_length(fields, &keys::WINDOW)?;
            let centred = centred && length != ONE_ROW;
            return Some(if centred { Window::Centred(length) } else { Window::Trailing(length) });
        };
        match NAMED_WINDOWS.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)) {
            Some((name, Window::Past | Window::Expanding)) if centred => {
                let message = format!("`window: {name}` cannot be centred");
                self.fail(node.span(), message, Some("remove `center`, or give a length".into()))
            }
            Some(&(_, window)) => Some(window),
            None => {
                let names = NAMED_WINDOWS.map(|(name, _)| name);
                let help = suggest::closest(text, names).map_or_else(
                    || format!("write a length, {}", suggest::listed(names, "or")),
                    suggest::did_you_mean,
                );
                self.fail(node.span(), format!("unknown window `{text}`"), Some(help))
            }
        }
    }
}
