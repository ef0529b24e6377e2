//! The format of one catalog entry. `docs/catalog.md` describes it for users.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::parameters::{Defaults, Parameters, Scalar};
use super::{Kind, Property, Role};
use crate::graph::{Learns, Method};
use crate::text::Name;

/// What a library's class, function or method does.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Entry {
    pub kind: Kind,
    /// For a transform; `features` if it is left out.
    pub learns: Option<Learns>,
    /// It reads later rows.
    pub looks_ahead: bool,
    /// It removes repeated rows.
    pub dedups: bool,
    /// For a splitter.
    pub method: Option<Method>,
    /// For a model: a second `fit` continues the first.
    pub continues: bool,
    pub args: Parameters,
    /// By role, for arguments that a call leaves out.
    pub defaults: Defaults,
    /// Arguments that make it learn nothing; `any` stands for every value but the default.
    pub stateless_if: BTreeMap<Name, Scalar>,
    /// Arguments that make it learn `features`, although it learns less by default.
    pub learns_if: BTreeMap<Name, Scalar>,
}

impl Entry {
    /// Its parameters by role, and its properties.
    pub fn roles_and_properties(&self) -> impl Iterator<Item = &str> {
        let roles = self.args.all().iter().map(|parameter| parameter.role_name.as_str());
        roles.chain(self.defaults.roles())
    }

    /// Whether it writes or copies a file.
    pub fn writes(&self) -> bool {
        self.kind == Kind::Write || self.is_on(Role::Saves) || self.args.has(Role::To)
    }

    pub fn learns(&self) -> Learns {
        self.learns.unwrap_or(Learns::Features)
    }

    /// Whether `role` defaults to true.
    #[inline]
    pub fn is_on(&self, role: Role) -> bool {
        self.defaults.get(role) == Some(&Scalar::Bool(true))
    }

    pub fn get_property<P: Property>(&self) -> Option<P> {
        P::from_name(self.get_text(P::ROLE)?)
    }

    pub fn get_text(&self, role: Role) -> Option<&str> {
        if let Scalar::Text(text) = self.defaults.get(role)? { Some(text) } else { None }
    }

    /// Whether the argument `keyword` has a role, or decides whether the call learns.
    pub fn reads_keyword(&self, keyword: &str) -> bool {
        self.stateless_if.contains_key(keyword)
            || self.learns_if.contains_key(keyword)
            || self.args.all().iter().any(|it| it.keyword == keyword && it.role.is_some())
    }

    /// The default of `role`, if it is a number.
    pub fn number(&self, role: Role) -> Option<f64> {
        match self.defaults.get(role)? {
            Scalar::Number(number) => Some(*number),
            Scalar::Bool(_) | Scalar::Text(_) => None,
        }
    }
}
