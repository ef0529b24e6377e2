//! Instances and attribute lookup.

use std::rc::Rc;

use crate::python::context::CallContext;
use crate::python::domain::call::Args;
use crate::python::domain::class::{BASE, Class};
use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::{Binding, Value};
use crate::python::semantics::calls::{call_bound, call_value_method};
use crate::python::semantics::imports::join_dotted;
use crate::python::semantics::modules::{get_module_member, get_module_scope, is_local};

pub fn instantiate_class<'a>(
    cx: &mut CallContext<'a>,
    class: &Rc<Class<'a>>,
    args: Args<'a>,
) -> Value<'a> {
    let scope = cx.heap.new_scope(None);
    let instance = Value::Instance(scope, class.clone());
    if cx.heap.has_method(&instance, "__getitem__") {
        let symbol = args.values().fold(Symbol::default(), |all, it| all.and(cx.get_symbol(it)));
        cx.networks.constructor_arguments.insert(scope, symbol);
    }
    for ancestor in class.iter_mro() {
        ancestor.built.set(true);
        for base in &ancestor.bases {
            if let Some(base) = cx.library.create_base(cx, base, class.name, &args) {
                cx.heap.bind(scope, BASE, base);
            }
        }
    }
    if cx.heap.has_method(&instance, "__init__") {
        call_value_method(cx, instance.clone(), "__init__", args);
        return instance;
    }
    // A dataclass, whose base classes' fields come first.
    let ancestors: Vec<_> = class.iter_mro().collect();
    let fields = ancestors.iter().rev().flat_map(|class| &class.fields);
    for (name, value) in fields.copied().zip(args.positional).chain(args.keywords) {
        cx.heap.bind(scope, name, value);
    }
    if cx.heap.has_method(&instance, "__post_init__") {
        call_value_method(cx, instance.clone(), "__post_init__", Args::default());
    }
    instance
}

pub fn load_attribute<'a>(cx: &mut CallContext<'a>, owner: Value<'a>, name: &'a str) -> Value<'a> {
    let owner = cx.resolve(owner);
    match &owner {
        Value::Inert => Value::Inert,
        Value::Union(_) => cx.fork_present(owner, &mut |cx, owner| load_attribute(cx, owner, name)),
        Value::Import(module) if is_local(module) => get_module_member(cx, module, name),
        Value::Import(path) => cx.resolve(Value::Import(join_dotted(cx, path, name))),
        Value::Function(function) if name == "__name__" => Value::Str(function.name),
        Value::Class(class) if name == "__name__" => Value::Str(class.name),
        Value::Instance(_, class) if name == "__class__" => Value::Class(class.clone()),
        Value::Instance(scope, _) if name == "__dict__" => cx.heap.copy_scope_to_dict(*scope),
        Value::Instance(scope, _) if let Some(value) = cx.heap.own(*scope, name) => {
            cx.resolve(value.clone())
        }
        Value::Class(class) | Value::Instance(_, class) => {
            match cx.heap.find_class_attribute(class, name) {
                Some(Value::Function(getter))
                    if getter.binding == Binding::Property
                        && matches!(owner, Value::Instance(..)) =>
                {
                    call_bound(cx, &getter, &owner, Args::default())
                }
                Some(Value::Function(_)) => Value::Method(Rc::new((owner, name))),
                Some(value) => cx.resolve(value),
                None if cx.heap.has_method(&owner, "__getattr__") => {
                    call_value_method(cx, owner, "__getattr__", Args::of([Value::Str(name)]))
                }
                None => cx.library.get_attribute(cx, &owner, name),
            }
        }
        _ => cx.library.get_attribute(cx, &owner, name),
    }
}

pub fn store_attribute<'a>(
    cx: &mut CallContext<'a>,
    owner: &Value<'a>,
    name: &'a str,
    value: Value<'a>,
) {
    let owner = cx.resolve(owner.clone());
    match &owner {
        Value::Union(_) => {
            cx.fork_present(owner, &mut |cx, owner| {
                store_attribute(cx, &owner, name, value.clone());
                Value::None
            });
        }
        Value::Instance(scope, class) => {
            let is_property = matches!(cx.heap.find_class_attribute(class, name), Some(Value::Function(it)) if it.binding == Binding::Property);
            match is_property
                .then(|| cx.heap.find_class_attribute(class, &format!("{name}.setter")))
                .flatten()
            {
                Some(Value::Function(setter)) => {
                    drop(call_bound(cx, &setter, &owner, Args::of([value])))
                }
                _ => cx.heap.bind(*scope, name, value),
            }
        }
        Value::Class(class) => cx.heap.bind(class.scope, name, value),
        Value::Import(module) if let Some(scope) = get_module_scope(cx, module) => {
            cx.heap.bind(scope, name, value)
        }
        _ => cx.library.set_attribute(cx, &owner, name, value),
    }
}
