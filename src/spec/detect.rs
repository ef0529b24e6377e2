//! Tells specs from the other YAML and JSON files of a project.

use granit_parser::{Event, Parser};

const MARK: &str = "foldlint";

/// Whether a YAML or JSON text has the top-level key `foldlint`, even if it does not parse.
///
/// A mapping under that key, in a file without `steps`, is something else that bears the name,
/// such as a GitLab job.
pub fn is_spec(text: &str) -> bool {
    let text = text.trim_start_matches('\u{feff}');
    if memchr::memmem::find(text.as_bytes(), MARK.as_bytes()).is_none() {
        return false;
    }
    let mut lines = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    if lines.next().is_some_and(|line| line.starts_with("foldlint: 1")) {
        return true;
    }
    by_parsing(text).unwrap_or_else(|| by_lines(text) || by_brackets(text))
}

/// `None` if the syntax breaks before the answer is known.
fn by_parsing(text: &str) -> Option<bool> {
    let (mut depth, mut in_mapping, mut at_key) = (0, false, true);
    let (mut after_mark, mut marked, mut has_steps) = (false, false, false);
    for event in Parser::new_from_str(text) {
        let (event, _) = event.ok()?;
        let is_mapping = matches!(event, Event::MappingStart { .. });
        let text = event.scalar().map(|(text, _)| text);
        has_steps |= depth <= 2 && text == Some("steps");
        if event.is_node() && depth == 0 {
            (in_mapping, at_key) = (is_mapping, true);
        } else if event.is_node() && depth == 1 && in_mapping {
            if after_mark && !is_mapping {
                return Some(true);
            }
            after_mark = at_key && text == Some(MARK);
            marked |= after_mark;
            at_key = !at_key;
        }
        match event {
            Event::MappingStart { .. } | Event::SequenceStart { .. } => depth += 1,
            Event::MappingEnd { .. } | Event::SequenceEnd { .. } => depth -= 1,
            _ => {}
        }
    }
    Some(marked && has_steps)
}

/// What follows the colon, if `text` starts with the key.
fn after_key(text: &str) -> Option<&str> {
    let rest = text.trim_prefix(['"', '\'']).strip_prefix(MARK)?;
    rest.trim_start_matches(['"', '\'']).trim_start().strip_prefix(':')
}

/// In broken block style, the top level is the indentation of the first key, or none.
fn by_lines(text: &str) -> bool {
    let lines = text.split(['\n', '\r']).filter(|line| {
        !line.trim().is_empty() && !line.trim_start().starts_with(['#', '%']) && *line != "---"
    });
    let first = lines.clone().next().unwrap_or_default();
    let indent = &first[..first.len() - first.trim_start().len()];
    let mut top = lines.map(|line| line.trim_prefix(indent));
    top.clone().filter_map(after_key).any(|value| !value.trim().is_empty())
        || top.clone().any(|line| after_key(line).is_some())
            && top.any(|line| line.starts_with("steps"))
}

/// In broken JSON, the top level is inside the first brace and no other bracket.
fn by_brackets(text: &str) -> bool {
    let Some(text) = text.trim_start().strip_prefix('{') else { return false };
    let (mut depth, mut in_string, mut escaped) = (0, false, false);
    for (at, character) in text.char_indices() {
        match character {
            _ if escaped => escaped = false,
            '\\' => escaped = true,
            '"' | 'f' if !in_string && depth == 0 && after_key(&text[at..]).is_some() => {
                return true;
            }
            '"' => in_string = !in_string,
            '{' | '[' if !in_string => depth += 1,
            '}' | ']' if !in_string => depth -= 1,
            _ => {}
        }
    }
    false
}
