//! The format of `foldlint.toml` and `[tool.foldlint]`. `docs/configuration.md` describes it.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use indexmap::IndexSet;
use serde::Deserialize;
use toml::Spanned;

use super::facts::ByPath;
use crate::catalog::{self, Catalog, Entry};
use crate::rules::{Impact, Policy, RULES, Rule, Severity};
use crate::spec::keys;
use crate::suggest::{closest, did_you_mean, hint, pasted};
use crate::text::{SourceError, Span};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case", expecting = "a table of settings")]
pub struct Config {
    pub select: Option<Spanned<Vec<RuleName>>>,
    pub ignore: Vec<RuleName>,
    pub levels: BTreeMap<RuleName, Level>,
    pub exclude: Vec<Spanned<String>>,
    pub fail_on: Option<Severity>,
    pub fail_on_impact: Option<Impact>,
    pub baseline: Option<PathBuf>,
    pub require_facts: Option<NameList>,
    pub allowed_splits: Option<NameList>,
    pub overrides: Vec<Override>,
    pub data: ByPath,
    pub operators: BTreeMap<String, Spanned<Entry>>,
}

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    rename_all = "kebab-case",
    expecting = "a table with `paths`, and `ignore` or `levels`"
)]
pub struct Override {
    pub paths: Vec<Spanned<String>>,
    #[serde(default)]
    pub ignore: Vec<RuleName>,
    #[serde(default)]
    pub levels: BTreeMap<RuleName, Level>,
    pub require_facts: Option<NameList>,
    pub allowed_splits: Option<NameList>,
}

pub type NameList = Spanned<Vec<Spanned<String>>>;

/// The policy keys of the top level or of one override. `None` inherits the value.
#[derive(Clone, Debug)]
pub struct PolicyLayer {
    required_facts: Option<Arc<[&'static str]>>,
    allowed_splits: Option<Arc<[&'static str]>>,
}

impl PolicyLayer {
    pub fn new(
        require_facts: Option<NameList>,
        allowed_splits: Option<NameList>,
    ) -> Result<Self, SourceError> {
        if let Some(list) = allowed_splits.as_ref().filter(|list| list.get_ref().is_empty()) {
            let error = SourceError::at(span_of(list), "an empty `allowed-splits` allows no split");
            return Err(
                error.with_help("to allow every split, remove it or ignore `disallowed-split`")
            );
        }
        let fact_keys: Vec<_> = keys::FACTS.iter().map(|fact| fact.name).collect();
        Ok(Self {
            required_facts: require_facts
                .map(|list| resolve_names(&list, "fact", &fact_keys))
                .transpose()?,
            allowed_splits: allowed_splits
                .map(|list| resolve_names(&list, "split method", &Policy::list_split_names()))
                .transpose()?,
        })
    }

    /// Replaces the values of `policy` that this layer sets.
    pub fn apply_to(&self, policy: Policy) -> Policy {
        Policy {
            required_facts: self.required_facts.clone().unwrap_or(policy.required_facts),
            allowed_splits: self.allowed_splits.clone().or(policy.allowed_splits),
        }
    }
}

/// The elements of `valid_names` that `list` names, without repeats. `noun` goes into the error.
fn resolve_names(
    list: &NameList,
    noun: &str,
    valid_names: &[&'static str],
) -> Result<Arc<[&'static str]>, SourceError> {
    let names = list.get_ref().iter().map(|item| {
        let name = item.get_ref();
        valid_names.iter().copied().find(|valid| valid == name).ok_or_else(|| {
            SourceError::at(span_of(item), format!("unknown {noun} `{name}`"))
                .with_help(hint(name, valid_names))
        })
    });
    Ok(names.collect::<Result<IndexSet<_>, _>>()?.into_iter().collect())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Off,
    Note,
    Warning,
    Error,
}

/// The name of a rule that exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub struct RuleName(pub &'static str);

impl<'de> Deserialize<'de> for RuleName {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let rule = rule_named(&String::deserialize(deserializer)?);
        Ok(Self(rule.map_err(serde::de::Error::custom)?.name))
    }
}

/// The rule, or a message with the nearest name.
pub fn rule_named(name: &str) -> Result<&'static Rule, String> {
    Rule::named(name).ok_or_else(|| {
        let hint = closest(name, RULES.iter().map(|rule| rule.name))
            .map_or_else(|| "`foldlint rules` lists them".to_owned(), did_you_mean);
        format!("there is no rule `{name}`; {hint}")
    })
}

pub fn span_of<T>(item: &Spanned<T>) -> Span {
    Span::new(item.span().start, item.span().end)
}

/// A misspelt role or property would do nothing, and say nothing.
pub fn catalog(operators: BTreeMap<String, Spanned<Entry>>) -> Result<Catalog, SourceError> {
    let known = std::cell::LazyCell::new(catalog::roles_and_properties);
    for entry in operators.values() {
        let is_parameter =
            |word: &str| entry.get_ref().args.playing(word).any(|own| own.keyword == word);
        let mut words = entry.get_ref().roles_and_properties();
        if let Some(word) = words.find(|word| !is_parameter(word) && !known.contains(word)) {
            let problem =
                SourceError::at(span_of(entry), format!("unknown role or property `{word}`"));
            return Err(SourceError {
                help: closest(word, known.iter().copied()).map(did_you_mean),
                ..problem
            });
        }
    }
    Ok(Catalog::with(operators.into_iter().map(|(name, entry)| (name, entry.into_inner()))))
}

pub fn parse(text: &str) -> Result<Config, SourceError> {
    toml::from_str(text).map_err(|error| problem(text, &error))
}

/// The `[tool.foldlint]` table of a `pyproject.toml`, if it has one.
pub fn parse_pyproject(text: &str) -> Result<Option<Config>, SourceError> {
    #[derive(Deserialize)]
    struct Tool {
        foldlint: Option<Config>,
    }
    #[derive(Deserialize)]
    struct Pyproject {
        tool: Option<Tool>,
        foldlint: Option<Spanned<toml::Value>>,
    }
    // Another tool's broken file is that tool's business.
    if !text.contains("foldlint") {
        return Ok(None);
    }
    let pyproject: Pyproject = toml::from_str(text).map_err(|error| problem(text, &error))?;
    if let Some(misplaced) = pyproject.foldlint {
        let message = "in pyproject.toml the table is called `[tool.foldlint]`";
        return Err(SourceError::at(span_of(&misplaced), message));
    }
    Ok(pyproject.tool.and_then(|tool| tool.foldlint))
}

/// serde lists every key that it expected. The nearest one is the better help.
fn problem(text: &str, error: &toml::de::Error) -> SourceError {
    let span = error.span().map(|range| Span::new(range.start, range.end));
    let message = match error.message() {
        "wanted string or table" => "expected a word in quotes",
        message => message,
    };
    let unknown = [("unknown field `", "key"), ("unknown variant `", "value")];
    let reworded = unknown.iter().find_map(|(start, noun)| {
        let (name, expected) = message.strip_prefix(start)?.split_once("`, expected")?;
        let known: Vec<_> = expected.split('`').skip(1).step_by(2).collect();
        Some((format!("unknown {noun} `{name}`"), Some(hint(name, &known))))
    });
    let (message, help) = reworded.unwrap_or_else(|| {
        let at = error.span().filter(|_| text.parse::<toml::Table>().is_err());
        let help = at.and_then(|at| pasted(text, text.floor_char_boundary(at.start)));
        (message.to_owned(), help.map(String::from))
    });
    SourceError { span, message, help }
}
