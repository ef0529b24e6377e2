//! The arguments of a call, and the roles that the catalog gives them.

use ruff_python_ast::Expr;
use smallvec::SmallVec;

use crate::catalog::{Entry, Role};
use crate::python::domain::value::Value;

#[derive(Clone, Debug, Default)]
pub struct Args<'a> {
    pub positional: SmallVec<Value<'a>, 3>,
    pub keywords: Vec<(&'a str, Value<'a>)>,
    /// `**` of something whose keys are not known.
    pub spread: Option<Value<'a>>,
}

impl<'a> Args<'a> {
    pub fn of(positional: impl IntoIterator<Item = Value<'a>>) -> Self {
        Self { positional: positional.into_iter().collect(), ..Self::default() }
    }

    /// The same arguments after one more, as a method gets its receiver.
    pub fn after(mut self, first: Value<'a>) -> Self {
        self.positional.insert(0, first);
        self
    }

    pub fn keyword(&self, name: &str) -> Option<&Value<'a>> {
        self.keywords.iter().find(|keyword| keyword.0 == name).map(|keyword| &keyword.1)
    }

    pub fn values(&self) -> impl Iterator<Item = &Value<'a>> {
        self.positional
            .iter()
            .chain(self.keywords.iter().map(|keyword| &keyword.1))
            .chain(&self.spread)
    }
}

/// A call of something in the catalog.
#[derive(Clone, Debug)]
pub struct BoundCall<'a> {
    pub name: &'a str,
    pub entry: &'a Entry,
    pub args: Args<'a>,
}

impl<'a> BoundCall<'a> {
    /// The argument that plays `role`, even if it is `None`.
    pub fn passed(&self, role: Role) -> Option<&Value<'a>> {
        self.find_argument(role.get_name(), |parameter| parameter.role == Some(role))
    }

    /// The argument for a parameter that may have no role.
    pub fn find_by_name(&self, name: &str) -> Option<&Value<'a>> {
        self.find_argument(name, |parameter| parameter.role_name == name)
    }

    fn find_argument(
        &self,
        keyword: &str,
        is_match: impl Fn(&crate::catalog::Parameter) -> bool,
    ) -> Option<&Value<'a>> {
        let listed = self.entry.args.all().iter().filter(|it| is_match(it)).find_map(|parameter| {
            parameter
                .position
                .and_then(|index| self.args.positional.get(index))
                .or_else(|| self.args.keyword(&parameter.keyword))
        });
        listed.or_else(|| self.args.keyword(keyword))
    }

    /// The argument that plays `role`, or the catalog's default. `None` counts as left out.
    pub fn get(&self, role: Role) -> Option<Value<'a>> {
        match self.passed(role) {
            Some(Value::None) | None => self.entry.defaults.get(role).map(Value::from),
            Some(value) => Some(value.clone()),
        }
    }

    pub fn is_on(&self, role: Role) -> bool {
        self.get(role).is_some_and(|value| value.constant_truth() == Some(true))
    }

    pub fn text(&self, role: Role) -> Option<&'a str> {
        self.get(role)?.text()
    }

    pub fn int(&self, role: Role) -> Option<i64> {
        self.get(role)?.int()
    }

    /// Whether its `axis` makes it work along each row, and not down the columns.
    pub fn goes_across(&self) -> bool {
        self.get(Role::Axis).is_some_and(|axis| axis.is_across())
    }

    /// The table that it works on.
    pub fn data(&self) -> Option<Value<'a>> {
        let named =
            || ["X", "x", "data", "a", "input"].iter().find_map(|name| self.args.keyword(name));
        self.get(Role::Data).or_else(|| self.args.positional.first().or_else(named).cloned())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Plain,
    /// `.loc`
    Label,
    /// `.iloc`
    Position,
    /// `.str`
    WithinValues,
}

pub fn is_full_slice(key: &Value<'_>) -> bool {
    matches!(key, Value::None)
        || matches!(key, Value::Slice(ends) if ends.iter().all(|end| matches!(end, Value::None)))
}

pub struct Subscript<'a> {
    pub access: Access,
    pub key: Value<'a>,
    /// What follows the first comma.
    pub columns: Option<Value<'a>>,
    /// The syntax of `key`, whose names are a last resort for an unknown key.
    pub expression: Option<&'a Expr>,
}

impl<'a> Subscript<'a> {
    pub fn from_key(key: Value<'a>) -> Self {
        Self { access: Access::Plain, key, columns: None, expression: None }
    }
}
