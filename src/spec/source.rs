//! Reads a source and its facts.

use imbl::OrdMap;

use super::fields::{self, Fields, Reader};
use super::keys::{self, Kind};
use crate::graph::{Fact, Length, Nesting, Source};
use crate::text::Name;
use crate::yaml::Node;

/// What [`minority`] takes.
pub const MINORITY: &str = "a share over 0 and up to 0.5";

/// What [`frequency`] takes.
pub const FREQUENCY: &str = "a duration such as `1d` or `15min`";

pub fn minority(text: &str) -> Option<f64> {
    fields::number(text).filter(|&share| share > 0.0 && share <= 0.5)
}

/// In seconds. The error says why the text is no length at all.
pub fn frequency(text: &str) -> Result<Option<i64>, String> {
    let spelt = match text {
        "hourly" => "1h".into(),
        "daily" => "1d".into(),
        "weekly" => "1w".into(),
        // As in pandas, `D` is one day.
        unit => format!("1{unit}"),
    };
    let bare = spelt.parse::<Length>().ok().filter(|_| text.starts_with(char::is_alphabetic));
    let length = bare.map_or_else(|| text.replace('_', "").parse(), Ok)?;
    Ok(Some(length.seconds).filter(|&seconds| seconds > 0))
}

/// Whether `value` denies a fact, as in `time: false`. A quoted `"false"` names a column.
fn is_denial(value: Node<'_>) -> bool {
    value.is_plain() && matches!(value.text(), Some("false" | "False" | "none" | "None"))
}

impl<'t> Reader<'t, '_> {
    pub fn source(&mut self, fields: &Fields<'t>) -> Option<Source> {
        let path = self.required(fields, &keys::SOURCE);
        let path = path.and_then(|node| self.word(&keys::SOURCE, node));
        let declared_facts = keys::FACTS.iter().filter(|fact| fields.get(fact).is_some());
        let declared_keys: Vec<_> = declared_facts.map(|fact| fact.name).collect();
        let fields = &fields.remove_values(is_denial);
        let [group, series] = [&keys::ENTITY, &keys::SERIES].map(|key| self.columns(fields, key));
        let time = self.name(fields, &keys::TIME);
        let latency = fields.get(&keys::LATENCY);
        let ordered = self.flag(fields, &keys::IN_ORDER) == Some(true);
        let mut source = Source {
            target: self.name(fields, &keys::TARGET),
            time: if ordered && time.is_none() { Fact::ordered() } else { time.into() },
            frequency: self.frequency(fields),
            horizons: self.parse_horizons(fields),
            latency: latency
                .filter(|node| !node.is_mapping())
                .and_then(|node| self.parse_length(&keys::LATENCY, node)),
            column_latencies: latency.map_or_default(|node| self.parse_column_latencies(node)),
            autocorrelation: self.length(fields, &keys::AUTOCORRELATION),
            group: (!group.is_empty()).then_some(group).into(),
            nested_in: self.parse_nesting(fields).unwrap_or_default(),
            series,
            minority: self.scalar(fields, &keys::MINORITY, MINORITY, minority),
            duplicates: self.flag(fields, &keys::DUPLICATES).unwrap_or(false),
            after_outcome: self.columns(fields, &keys::AFTER_OUTCOME),
            known_ahead: self.columns(fields, &keys::KNOWN_AHEAD),
            may_contain: self.resolve_contained_paths(fields),
            rows: self.count(fields, &keys::ROWS),
            path: normal_path(path?.text),
            ..Source::default()
        };
        declared_keys.into_iter().for_each(|key| source.declare_fact(key));
        Some(source)
    }

    fn parse_horizons(&mut self, fields: &Fields<'t>) -> Vec<Length> {
        let Some(node) = fields.get(&keys::HORIZON) else { return Vec::new() };
        let items = node.items().chain((!node.is_list()).then_some(node));
        items.filter_map(|item| self.parse_length(&keys::HORIZON, item)).collect()
    }

    fn parse_column_latencies(&mut self, node: Node<'t>) -> OrdMap<Name, Length> {
        let entries = node.entries().filter_map(|entry| {
            Some((Name::from(entry.name()), self.parse_length(&keys::LATENCY, entry.value)?))
        });
        entries.collect()
    }

    fn parse_nesting(&mut self, fields: &Fields<'t>) -> Option<Nesting> {
        let key = &keys::NESTED_IN;
        let node = fields.get(key)?;
        if !node.is_mapping() {
            return self.expected(key, "a mapping such as `{ patient_id: site }`", node);
        }
        let mut pairs = Vec::new();
        for entry in node.entries() {
            let outer_columns = self.words(key, entry.value).into_iter();
            pairs.extend(outer_columns.map(|outer| (entry.name().into(), outer.text.into())));
        }
        let help = "map each column to the coarser column that contains it";
        Nesting::new(pairs)
            .map_or_else(|message| self.fail(node.span(), message, Some(help.into())), Some)
    }

    /// The paths of the source steps that `may_contain` names. They are no dependency of this
    /// step, so two sources may name each other.
    fn resolve_contained_paths(&mut self, fields: &Fields<'t>) -> Vec<Name> {
        let key = &keys::MAY_CONTAIN;
        let Some(node) = fields.get(key) else { return Vec::new() };
        let paths = self.words(key, node).into_iter().filter_map(|word| {
            let help = match self.names.get_step(word.text) {
                Some(_) if word.text == fields.owner.text => {
                    "for rows that repeat within a source, state `duplicates: true`".into()
                }
                Some((Some(Kind::Source), step)) => {
                    let path = step.get(keys::SOURCE.name)?;
                    return Some(normal_path(path.items().next().unwrap_or(path).text()?));
                }
                Some(_) => "name the `source` step that those rows come from".into(),
                None => self.names.suggest(word.text).map_or_else(
                    || "name a `source` step, not a path".into(),
                    crate::suggest::did_you_mean,
                ),
            };
            let message =
                format!("`may_contain` needs another source, which `{}` is not", word.text);
            self.fail(word.span, message, Some(help))
        });
        paths.collect()
    }

    fn frequency(&mut self, fields: &Fields<'t>) -> Option<i64> {
        let key = &keys::FREQUENCY;
        let node = fields.get(key)?;
        match node.text().map_or(Ok(None), frequency) {
            Ok(seconds) => seconds.or_else(|| self.expected(key, FREQUENCY, node)),
            Err(why) => self.fail(node.span(), format!("in `{}`, {why}", key.name), None),
        }
    }
}

/// One spelling for `./data/a.csv`, `data//a.csv` and `data\a.csv`.
fn normal_path(path: &str) -> Name {
    if !path.contains(['/', '\\']) || path.contains("://") {
        return path.into();
    }
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            part => parts.push(part),
        }
    }
    let root = if path.starts_with('/') { "/" } else { "" };
    compact_str::format_compact!("{root}{}", parts.join("/"))
}

/// Fills in the facts that `source` leaves out from another that names the same path.
pub fn share_facts(source: &mut Source, other: &Source) {
    fn fill<T: Clone + Default + PartialEq>(fact: &mut T, other: &T) {
        if *fact == T::default() {
            fact.clone_from(other);
        }
    }
    fill(&mut source.target, &other.target);
    fill(&mut source.time, &other.time);
    fill(&mut source.frequency, &other.frequency);
    if source.latency.is_none() && source.column_latencies.is_empty() {
        source.latency = other.latency;
        source.column_latencies.clone_from(&other.column_latencies);
    }
    fill(&mut source.nested_in, &other.nested_in);
    // The rows are the same, so every statement about their content holds.
    source.may_contain.extend_from_slice(&other.may_contain);
    source.may_contain.sort_unstable();
    source.may_contain.dedup();
    fill(&mut source.autocorrelation, &other.autocorrelation);
    fill(&mut source.group, &other.group);
    fill(&mut source.series, &other.series);
    fill(&mut source.duplicates, &other.duplicates);
    fill(&mut source.known_ahead, &other.known_ahead);
    fill(&mut source.rows, &other.rows);
    // These describe a label, so they do not carry over to a different one.
    let has_same_label = other.target.is_none() || source.target == other.target;
    let label_keys = [keys::HORIZON.name, keys::MINORITY.name, keys::AFTER_OUTCOME.name];
    let shared_keys =
        other.declared_keys.iter().filter(|key| has_same_label || !label_keys.contains(key));
    source.declared_keys.extend(shared_keys.copied());
    if has_same_label {
        fill(&mut source.horizons, &other.horizons);
        fill(&mut source.minority, &other.minority);
        fill(&mut source.after_outcome, &other.after_outcome);
    }
}
