//! The names of every module, call, class and instance, in one table: most scopes are too small
//! and too short-lived to be worth one each.

use std::iter::successors;

use rustc_hash::FxHashMap;

use crate::python::domain::heap::Slot;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ScopeId(u32);

impl ScopeId {
    pub fn get_index(self) -> usize {
        self.0 as usize
    }
}

struct Scope {
    parent: Option<ScopeId>,
    /// The index of its newest variable.
    last: Option<u32>,
}

struct Variable<'a> {
    name: &'a str,
    /// The index of the previous variable in its scope.
    previous: Option<u32>,
}

#[derive(Default)]
pub struct Scopes<'a> {
    scopes: Vec<Scope>,
    variables: Vec<Variable<'a>>,
    slots: FxHashMap<(ScopeId, &'a str), Slot>,
}

impl<'a> Scopes<'a> {
    pub fn add(&mut self, parent: Option<ScopeId>) -> ScopeId {
        self.scopes.push(Scope { parent, last: None });
        ScopeId(self.scopes.len() as u32 - 1)
    }

    /// The scope itself, then those around it.
    pub fn enclosing(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        successors(Some(scope), |scope| self.scopes[scope.get_index()].parent)
    }

    pub fn find(&self, scope: ScopeId, name: &str) -> Option<Slot> {
        self.slots.get(&(scope, name)).copied()
    }

    /// The slot of a variable, which is `new` if the scope lacked the name.
    pub fn slot(&mut self, scope: ScopeId, name: &'a str, new: Slot) -> &mut Slot {
        self.slots.entry((scope, name)).or_insert_with(|| {
            let previous = self.scopes[scope.get_index()].last.replace(self.variables.len() as u32);
            self.variables.push(Variable { name, previous });
            new
        })
    }

    /// A scope's variables, the newest first.
    pub fn variables(&self, scope: ScopeId) -> impl Iterator<Item = (&'a str, Slot)> {
        let get_variable = |index: Option<u32>| Some(&self.variables[index? as usize]);
        let newest = get_variable(self.scopes[scope.get_index()].last);
        successors(newest, move |later| get_variable(later.previous))
            .filter_map(move |variable| Some((variable.name, self.find(scope, variable.name)?)))
    }
}
