//! Between YAML nodes, plain values and new text.

use serde_json::Value;

use crate::yaml::Node;

/// A node with its aliases written out. Every scalar is a string, and a null entry is left out.
pub fn expand(node: Node<'_>) -> Value {
    match node.text() {
        Some(text) => text.into(),
        None if node.is_list() => node.items().map(expand).collect(),
        None => (node.entries().filter(|entry| !entry.value.is_null()))
            .map(|entry| (entry.name(), expand(entry.value)))
            .collect(),
    }
}

/// A list, or one value as a list.
pub fn as_list(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

/// How new text is written.
#[derive(Clone, Copy)]
pub struct Style {
    pub json: bool,
}

impl Style {
    /// A value on one line.
    pub fn value(self, value: &Value) -> String {
        match value {
            Value::String(text) => self.scalar(text),
            Value::Array(items) => {
                let items: Vec<_> = items.iter().map(|item| self.value(item)).collect();
                format!("[{}]", items.join(", "))
            }
            Value::Object(entries) => {
                let entries: Vec<_> = entries.iter().map(|(key, to)| self.entry(key, to)).collect();
                let padding = if self.json { "" } else { " " };
                format!("{{{padding}{}{padding}}}", entries.join(", "))
            }
            other => other.to_string(),
        }
    }

    pub fn entry(self, key: &str, value: &Value) -> String {
        let key = if self.json { Value::from(key).to_string() } else { self.scalar(key) };
        format!("{key}: {}", self.value(value))
    }

    fn scalar(self, text: &str) -> String {
        let is_literal =
            matches!(serde_json::from_str(text), Ok(Value::Bool(_) | Value::Number(_)))
                && text.trim() == text;
        let is_word = text.starts_with(|c: char| c.is_alphanumeric() || c == '_')
            && text
                .chars()
                .all(|c| c.is_alphanumeric() || matches!(c, '_' | '-' | '.' | '/' | '%'))
            && !text.eq_ignore_ascii_case("null");
        if is_literal || is_word && !self.json {
            text.into()
        } else {
            Value::from(text).to_string()
        }
    }
}
