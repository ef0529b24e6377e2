//! An entry's parameters and defaults.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Role;
use crate::text::Name;

#[derive(Clone, Debug)]
pub struct Parameter {
    pub keyword: Name,
    /// Its role as written, which is the keyword itself if none is given.
    pub role_name: Name,
    pub role: Option<Role>,
    /// `None` if it can only be passed by keyword.
    pub position: Option<usize>,
}

/// Written as a list in order, each `keyword` or `keyword=role`. Those after `*` have no position.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "Vec<Name>")]
pub struct Parameters(Vec<Parameter>);

impl From<Vec<Name>> for Parameters {
    fn from(written: Vec<Name>) -> Self {
        let star = written.iter().position(|word| word == "*").unwrap_or(written.len());
        let parameters =
            written.iter().enumerate().filter(|(_, word)| *word != "*").map(|(index, word)| {
                let (keyword, role) = word.split_once('=').unwrap_or((word, word));
                Parameter {
                    keyword: keyword.into(),
                    role_name: role.into(),
                    role: Role::from_name(role),
                    position: (index < star).then_some(index),
                }
            });
        Self(parameters.collect())
    }
}

impl Parameters {
    pub fn all(&self) -> &[Parameter] {
        &self.0
    }

    /// The parameters whose role is written `name`, in order.
    pub fn playing(&self, name: &str) -> impl Iterator<Item = &Parameter> {
        self.0.iter().filter(move |parameter| parameter.role_name == name)
    }

    pub fn has(&self, role: Role) -> bool {
        self.0.iter().any(|parameter| parameter.role == Some(role))
    }

    pub fn has_position(&self, index: usize) -> bool {
        self.0.iter().any(|parameter| parameter.position == Some(index) && parameter.role.is_some())
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(untagged)]
pub enum Scalar {
    Bool(bool),
    Number(f64),
    Text(Name),
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "BTreeMap<Name, Scalar>")]
pub struct Defaults(Vec<(Name, Option<Role>, Scalar)>);

impl TryFrom<BTreeMap<Name, Scalar>> for Defaults {
    type Error = String;

    fn try_from(written: BTreeMap<Name, Scalar>) -> Result<Self, String> {
        let defaults = written.into_iter().map(|(name, value)| {
            let role = Role::from_name(&name);
            match role.and_then(Role::list_values) {
                Some(words) if !matches!(&value, Scalar::Text(word) if words.contains(&word.as_str())) => Err(format!("`{name}` must be one of: {}", words.join(", "))),
                _ => Ok((name, role, value)),
            }
        });
        defaults.collect::<Result<_, _>>().map(Self)
    }
}

impl Defaults {
    pub fn roles(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|default| default.0.as_str())
    }

    #[inline]
    pub fn get(&self, role: Role) -> Option<&Scalar> {
        Some(&self.0.iter().find(|default| default.1 == Some(role))?.2)
    }

    /// The default of a parameter that may have no role.
    pub fn get_by_name(&self, name: &str) -> Option<&Scalar> {
        Some(&self.0.iter().find(|default| default.0 == name)?.2)
    }
}
