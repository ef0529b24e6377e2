//! The user's classes, and their method resolution order.

use std::rc::Rc;

use crate::limits::MAX_ANCESTORS;
use crate::python::domain::heap::Heap;
use crate::python::domain::scopes::ScopeId;
use crate::python::domain::value::Value;

/// The attribute under which an instance keeps the library's part of itself, such as its weights.
pub const BASE: &str = "<base>";

#[derive(Debug)]
pub struct Class<'a> {
    pub name: &'a str,
    pub scope: ScopeId,
    pub bases: Vec<Value<'a>>,
    /// The user's classes that it inherits from, in method resolution order.
    ancestors: Vec<Rc<Class<'a>>>,
    /// Annotated names, which a dataclass takes as arguments.
    pub fields: Vec<&'a str>,
    /// It or a subclass has been instantiated.
    pub built: std::cell::Cell<bool>,
}

impl<'a> Class<'a> {
    pub fn new(name: &'a str, scope: ScopeId, bases: Vec<Value<'a>>, fields: Vec<&'a str>) -> Self {
        Self { name, scope, ancestors: linearize_bases(&bases), bases, fields, built: false.into() }
    }

    /// The class itself, then its ancestors.
    pub fn iter_mro(self: &Rc<Self>) -> impl Iterator<Item = &Rc<Self>> + Clone {
        std::iter::once(self).chain(&self.ancestors)
    }
}

/// C3 linearization. For a hierarchy that Python rejects, the first candidate is taken.
fn linearize_bases<'a>(bases: &[Value<'a>]) -> Vec<Rc<Class<'a>>> {
    let direct: Vec<_> = bases
        .iter()
        .filter_map(|base| if let Value::Class(class) = base { Some(class) } else { None })
        .collect();
    let mut sequences: Vec<Vec<_>> =
        direct.iter().map(|class| class.iter_mro().collect()).collect();
    sequences.push(direct);
    let mut order = Vec::new();
    while order.len() < MAX_ANCESTORS {
        let mut heads = sequences.iter().filter_map(|sequence| sequence.first().copied());
        let is_in_tail = |class: &Rc<Class<'a>>| {
            sequences.iter().any(|sequence| sequence.iter().skip(1).any(|it| Rc::ptr_eq(it, class)))
        };
        let Some(next) = heads.clone().find(|head| !is_in_tail(head)).or_else(|| heads.next())
        else {
            break;
        };
        sequences.iter_mut().for_each(|sequence| sequence.retain(|it| !Rc::ptr_eq(it, next)));
        order.push(next.clone());
    }
    order
}

impl<'a> Heap<'a> {
    pub fn find_class_attribute(&self, class: &Rc<Class<'a>>, name: &str) -> Option<Value<'a>> {
        class.iter_mro().find_map(|class| self.own(class.scope, name)).cloned()
    }

    /// Whether `value` is an instance whose class, or a user's base class of it, defines `name`.
    pub fn has_method(&self, value: &Value<'a>, name: &str) -> bool {
        matches!(value, Value::Instance(_, class) if self.find_class_attribute(class, name).is_some())
    }

    pub fn get_library_base(&self, value: &Value<'a>) -> Option<Value<'a>> {
        let Value::Instance(scope, _) = value else { return None };
        self.own(*scope, BASE).cloned()
    }

    /// A snapshot of the variables of `scope`, as `vars` and `globals` give.
    pub fn copy_scope_to_dict(&mut self, scope: ScopeId) -> Value<'a> {
        let variables = self.variables(scope, |_| true);
        self.record(variables.into_iter().filter(|variable| variable.0 != BASE))
    }
}
