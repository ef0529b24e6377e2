//! Facts about data from a configuration or a spec, as the Python front end takes them.

use std::collections::BTreeMap;

use globset::GlobBuilder;
use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use toml::Spanned;
use toml::Value::{self, Array, Boolean, Float, Integer, String as Text, Table};

use super::config::span_of;
use crate::graph::{Graph, Source};
use crate::python::{DataFacts, check_fact};
use crate::spec::keys::{self, Shape};
use crate::spec::source::{FREQUENCY, MINORITY};
use crate::suggest::hint;
use crate::text::SourceError;

/// The `[data."PATTERN"]` tables.
pub type ByPath = IndexMap<Spanned<String>, BTreeMap<Spanned<String>, Spanned<Value>>>;

pub fn compile(data: &ByPath) -> Result<DataFacts, SourceError> {
    let mut compiled = Vec::new();
    for (pattern, facts) in data {
        // Code often leads up to a data path with `../`, or with a directory that is not known.
        let end = pattern.get_ref().trim_start_matches("./").trim_start_matches('/');
        let glob = GlobBuilder::new(&format!("**/{end}")).literal_separator(true).build();
        let glob =
            glob.map_err(|error| SourceError::at(span_of(pattern), error.kind().to_string()))?;
        let pairs = facts.iter().map(|(key, value)| pair(key, value));
        compiled.push((glob.compile_matcher(), pairs.collect::<Result<_, _>>()?));
    }
    Ok(compiled)
}

fn format_length(value: &Value) -> Option<String> {
    value.as_str().map(String::from).or_else(|| Some(value.as_integer()?.to_string()))
}

/// The comma-separated elements, or `None` if any has the wrong type.
fn join_elements(elements: impl Iterator<Item = Option<String>>) -> Option<String> {
    Some(elements.collect::<Option<Vec<_>>>()?.join(","))
}

/// One fact as a `# foldlint: key=value` comment would give it.
fn pair(key: &Spanned<String>, value: &Spanned<Value>) -> Result<(String, String), SourceError> {
    let name = key.get_ref();
    let known = keys::FACTS.iter();
    let Some(fact) = known.clone().find(|fact| fact.name == name) else {
        let help = hint(name, &known.map(|fact| fact.name).collect::<Vec<_>>());
        return Err(SourceError::at(span_of(key), format!("unknown fact `{name}`")).with_help(help));
    };
    let wrong = |message| SourceError::at(span_of(value), message).with_help(fact.about);
    let text = match (fact.shape, value.get_ref()) {
        (_, Boolean(false)) => Some("false".to_owned()),
        (Shape::Flag, Boolean(true)) => Some("true".to_owned()),
        (Shape::Text | Shape::Texts | Shape::Duration | Shape::Share, Text(text)) => {
            Some(text.clone())
        }
        (Shape::Lengths, Array(lengths)) => join_elements(lengths.iter().map(format_length)),
        (Shape::ColumnLengths, Table(lengths)) => join_elements(
            lengths.iter().map(|(column, it)| Some(format!("{column}:{}", format_length(it)?))),
        ),
        (Shape::Nesting, Table(nesting)) => {
            join_elements(nesting.iter().flat_map(|(inner, value)| {
                let outer_columns =
                    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
                outer_columns.iter().map(move |outer| Some(format!("{inner}:{}", outer.as_str()?)))
            }))
        }
        (Shape::Length | Shape::Lengths | Shape::ColumnLengths, length) => format_length(length),
        (Shape::Texts, Array(columns)) => {
            join_elements(columns.iter().map(|it| it.as_str().map(String::from)))
        }
        (Shape::Count(_), Integer(number)) => Some(number.to_string()),
        (Shape::Share, Float(share)) => Some(share.to_string()),
        _ => None,
    };
    let expected = match fact.shape {
        Shape::Texts if fact.name == keys::MAY_CONTAIN.name => "a path or a list of them",
        Shape::Nesting => "a table such as { patient_id = \"site\" }",
        Shape::Lengths => "a number of rows, or a duration such as \"5d\", or a list of them",
        Shape::ColumnLengths => {
            "a number of rows, or a duration such as \"5d\", or a table of them by column"
        }
        Shape::Texts => "a column name or a list of them",
        Shape::Length => "a number of rows, or a duration such as \"5d\"",
        Shape::Duration => FREQUENCY,
        Shape::Share => MINORITY,
        Shape::Flag => "true or false",
        Shape::Count(_) => "a whole number",
        _ => "a column name",
    };
    let text = text.filter(|text| !text.is_empty());
    let text = text.ok_or_else(|| wrong(format!("`{name}` must be {expected}")))?;
    check_fact(name, &text).map_err(wrong)?;
    Ok((name.clone(), text))
}

/// What the spec's sources state, each for the data that code reads from its path.
pub fn of_spec(spec: &Graph) -> DataFacts {
    let sources = spec.sources().map(|source| (source.path.as_str(), source));
    let sources: IndexMap<_, _> = sources.collect();
    let file_name = |path: &str| path.rsplit('/').next().unwrap_or(path).to_owned();
    let mut namesakes: FxHashMap<_, u32> = FxHashMap::default();
    sources.keys().for_each(|path| *namesakes.entry(file_name(path)).or_default() += 1);
    let facts = sources.iter().filter_map(|(&path, source)| {
        // Code runs from some directory of its own, so no more of a path counts than tells it apart.
        let end = match namesakes[&file_name(path)] {
            1 => file_name(path),
            _ => path.trim_start_matches("../").trim_start_matches('/').to_owned(),
        };
        let pattern = match sources.len() {
            1 => "**".to_owned(),
            _ => format!("**/{}{{,#*}}", globset::escape(&end)),
        };
        let pairs = Some(pairs(source)).filter(|pairs| !pairs.is_empty())?;
        let mut glob = GlobBuilder::new(&pattern);
        Some((glob.empty_alternates(true).build().ok()?.compile_matcher(), pairs))
    });
    facts.collect()
}

fn pairs(source: &Source) -> Vec<(String, String)> {
    // An empty value passes on that the spec declares a fact, which `require-facts` needs.
    let declarations = source.declared_keys.iter().map(|&key| (key, Vec::new()));
    let mappings = source.list_column_facts().into_iter().map(|(key, entries)| {
        (key, entries.iter().map(|(column, value)| format!("{column}:{value}")).collect())
    });
    let facts = declarations.chain(source.stated()).chain(mappings);
    facts.map(|(key, values)| (key.to_owned(), values.join(","))).collect()
}
