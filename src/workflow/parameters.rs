//! Parameter files in YAML, JSON or TOML, as plain values.

use std::path::Path;

pub use serde_json::{Map, Value as Data};

use crate::vfs::FileSystem;
use crate::{text, yaml};

/// A larger file holds data, not parameters.
const MAX_BYTES: u64 = 1 << 20;

/// Which plain scalars a YAML loader takes for booleans.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum YamlVersion {
    /// PyYAML and OmegaConf, for which `yes`, `no`, `on` and `off` are booleans too.
    V1_1,
    /// ruamel.yaml, and so DVC.
    V1_2,
}

pub fn read_text(file_system: &dyn FileSystem, path: &Path) -> Result<String, String> {
    Ok(text::decode(&file_system.read_at_most(path, MAX_BYTES)?).ok_or("is not UTF-8 text")?)
}

/// Reads a parameter file as PyYAML would. An error is a predicate for the file's name.
pub fn read(file_system: &dyn FileSystem, path: &Path) -> Result<Data, String> {
    read_with_version(file_system, path, YamlVersion::V1_1)
}

pub fn read_with_version(
    file_system: &dyn FileSystem,
    path: &Path,
    version: YamlVersion,
) -> Result<Data, String> {
    let text = read_text(file_system, path)?;
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("toml") => toml::from_str(&text).map_err(|_| "is not valid TOML".into()),
        Some("json") => serde_json::from_str(&text).map_err(|_| "is not valid JSON".into()),
        Some("py") => Err("is Python, which is not read for parameters".into()),
        _ => parse_yaml(&text, version),
    }
}

/// Of a repeated key the last value counts, as in PyYAML.
pub fn parse_yaml(text: &str, version: YamlVersion) -> Result<Data, String> {
    let tree = yaml::parse_into(text, &mut Vec::new()).ok_or("is not valid YAML")?;
    Ok(tree.root().map_or(Data::Null, |root| convert_yaml(root, version)))
}

/// A value on a command line, which may be quoted, a list or a mapping.
pub fn parse_value(text: &str) -> Data {
    let is_yaml = text == "null" || text.starts_with(['[', '{', '"', '\'']);
    let parsed = is_yaml.then(|| parse_yaml(text, YamlVersion::V1_2).ok()).flatten();
    parsed.unwrap_or_else(|| parse_scalar(text))
}

pub fn convert_yaml(node: yaml::Node<'_>, version: YamlVersion) -> Data {
    let convert = |child| convert_yaml(child, version);
    match node.text() {
        Some(_) if node.is_null() => Data::Null,
        Some(text) if node.is_plain() => match (version, text) {
            (YamlVersion::V1_1, "yes" | "Yes" | "YES" | "on" | "On" | "ON") => true.into(),
            (YamlVersion::V1_1, "no" | "No" | "NO" | "off" | "Off" | "OFF") => false.into(),
            _ => parse_scalar(text),
        },
        Some(text) => text.into(),
        None if node.is_list() => node.items().map(convert).collect(),
        None => node.entries().map(|entry| (entry.name(), convert(entry.value))).collect(),
    }
}

/// The boolean, number or string that an unquoted word stands for.
pub fn parse_scalar(text: &str) -> Data {
    match text {
        "true" | "True" | "TRUE" => true.into(),
        "false" | "False" | "FALSE" => false.into(),
        _ => (text.parse::<i64>().ok().map(Data::from))
            .or_else(|| serde_json::Number::from_f64(text.parse().ok()?).map(Data::Number))
            .unwrap_or_else(|| text.into()),
    }
}

/// The items of a list, or else the value itself unless it is null.
pub fn as_list(data: &Data) -> &[Data] {
    match data {
        Data::Array(items) => items,
        Data::Null => &[],
        one => std::slice::from_ref(one),
    }
}

/// The part that `a.b[0].c` names.
pub fn lookup<'d>(data: &'d Data, path: &str) -> Option<&'d Data> {
    let mut keys = path.trim().split(['.', '[', ']']).filter(|key| !key.is_empty());
    data.get(path).or_else(|| {
        keys.try_fold(data, |data, key| {
            data.get(key).or_else(|| data.get(key.parse::<usize>().ok()?))
        })
    })
}

/// Merges `more` into `data`, key by key at every depth. An empty file, which is null, adds nothing.
pub fn merge(data: &mut Data, more: Data) {
    match (data, more) {
        (Data::Object(own), Data::Object(more)) => {
            for (key, more) in more {
                match own.entry(key).or_insert(Data::Null) {
                    own if more.is_null() => *own = more,
                    own => merge(own, more),
                }
            }
        }
        (_, Data::Null) => {}
        (data, more) => *data = more,
    }
}
