//! OmegaConf's interpolations, which Hydra and Kedro use too.

use super::parameters::{self, Data};
use super::template::{MAX_LENGTH, format_word};

/// How many references may stand between a text and its value.
const MAX_DEPTH: usize = 16;
/// How many nodes the references of one configuration may copy.
const MAX_COPIED_NODES: usize = 1 << 16;

struct Resolver<'r> {
    root: &'r Data,
    /// What Kedro's `${globals:...}` refers to.
    globals: &'r Data,
    budget: usize,
}

/// Resolves the interpolations of `data`. One that can't be resolved stays as it is.
pub fn resolve_interpolations(data: &Data, globals: &Data) -> Data {
    Resolver { root: data, globals, budget: MAX_COPIED_NODES }.resolve_node(
        data,
        &mut Vec::new(),
        0,
    )
}

/// Splits `text` around its first interpolation, which may contain others.
fn split_interpolation(text: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = text.split_once("${")?;
    let mut depth = 1;
    let end = rest.find(|c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth == 0
    })?;
    Some((before, &rest[..end], &rest[end + 1..]))
}

impl Resolver<'_> {
    /// `path` holds the keys from the root to `node`.
    fn resolve_node(&mut self, node: &Data, path: &mut Vec<String>, depth: usize) -> Data {
        self.budget = self.budget.saturating_sub(usize::from(depth > 0));
        let mut resolve_child = |key: String, child: &Data| {
            path.push(key);
            let resolved = self.resolve_node(child, path, depth);
            (path.pop().unwrap_or_default(), resolved)
        };
        match node {
            Data::Object(entries) => {
                entries.iter().map(|(key, child)| resolve_child(key.clone(), child)).collect()
            }
            Data::Array(items) => {
                let items = items.iter().enumerate();
                items.map(|(index, child)| resolve_child(index.to_string(), child).1).collect()
            }
            Data::String(text) => {
                self.resolve_text(text, path, depth).unwrap_or_else(|| node.clone())
            }
            scalar => scalar.clone(),
        }
    }

    /// An interpolation that is the whole text keeps the type of its value.
    fn resolve_text(&mut self, text: &str, path: &[String], depth: usize) -> Option<Data> {
        let (mut resolved, mut rest) = (String::new(), text);
        while let Some((before, reference, after)) = split_interpolation(rest) {
            if depth >= MAX_DEPTH || self.budget == 0 || resolved.len() > MAX_LENGTH {
                return None;
            }
            self.budget -= 1;
            let reference = format_word(&self.resolve_text(reference, path, depth + 1)?);
            let value = self.resolve_reference(reference.trim(), path, depth + 1)?;
            if rest.len() == text.len() && before.is_empty() && after.is_empty() {
                return Some(value);
            }
            resolved.extend([before, &format_word(&value)]);
            rest = after;
        }
        Some((resolved + rest).into())
    }

    fn resolve_reference(
        &mut self,
        reference: &str,
        path: &[String],
        depth: usize,
    ) -> Option<Data> {
        let Some((resolver, arguments)) = reference.split_once(':') else {
            let key = reference.trim_start_matches('.');
            // One dot is the enclosing node, and each further dot goes up one level.
            let parent_length = match reference.len() - key.len() {
                0 => 0,
                dot_count => path.len().checked_sub(dot_count)?,
            };
            let mut target = path[..parent_length].to_vec();
            target.extend(key.split('.').map(String::from));
            let node = parameters::lookup(self.root, &target.join("."))?;
            return Some(self.resolve_node(node, &mut target, depth));
        };
        let (key, default) = match arguments.split_once(',') {
            Some((key, default)) => (key.trim(), Some(parameters::parse_value(default.trim()))),
            None => (arguments.trim(), None),
        };
        match (resolver, key) {
            ("globals", _) => parameters::lookup(self.globals, key).cloned().or(default),
            ("oc.select", _) => self.resolve_reference(key, path, depth).or(default),
            ("oc.env" | "env" | "runtime_params", _) => default,
            ("hydra", "runtime.cwd") => Some(".".into()),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn resolves_relative_nested_and_node_references() {
        let data = json!({
            "name": "a",
            "sets": { "a": { "file": "${oc.env:ROOT,data}/${name}.csv", "copy": "${.file}" } },
            "chosen": "${sets.${name}}",
        });
        let resolved = resolve_interpolations(&data, &Data::Null);
        assert_eq!(resolved["chosen"], json!({ "file": "data/a.csv", "copy": "data/a.csv" }));
    }

    #[test]
    fn a_cycle_stays_unresolved() {
        let data = json!({ "a": "${b}${b}", "b": "${a}${a}", "c": { "d": "${c}", "e": "${c}" } });
        let resolved = resolve_interpolations(&data, &Data::Null);
        assert!(resolved["a"].as_str().is_none_or(|text| text.contains("${")));
    }
}
