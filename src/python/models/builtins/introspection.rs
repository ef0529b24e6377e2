//! Built-in functions that inspect objects or run code by name.

use std::rc::Rc;

use crate::graph::{Condition, GapKind, GapScope};
use crate::python::context::CallContext;
use crate::python::domain::call::{Args, Subscript};
use crate::python::domain::frame::Granularity;
use crate::python::domain::value::Value;
use crate::python::models::subscripts::get_item;

const TYPE_NAMES: [&str; 8] = ["str", "int", "float", "bool", "list", "tuple", "dict", "set"];

/// `None` if `name` is another function, or if its result is unknown.
pub fn call_introspection<'a>(
    cx: &mut CallContext<'a>,
    name: &'a str,
    args: &Args<'a>,
) -> Option<Value<'a>> {
    Some(match (name, &args.positional[..]) {
        ("getattr", [owner, Value::Str(attribute), default])
            if has_attribute(cx, owner, attribute) == Some(false) =>
        {
            default.clone()
        }
        ("getattr", [owner, Value::Str(attribute), ..]) => {
            cx.get_attribute(owner.clone(), attribute)
        }
        ("getattr", [owner, attribute, ..]) => get_dynamic_attribute(cx, owner, attribute),
        ("setattr", [owner, attribute, value]) => {
            let attribute = cx.collapse(attribute.clone()).text()?;
            cx.set_attribute(owner, attribute, value.clone());
            Value::None
        }
        ("hasattr", [owner, Value::Str(attribute)]) => {
            Value::Bool(has_attribute(cx, owner, attribute)?)
        }
        ("isinstance", [value, types]) => {
            let types =
                cx.heap.items(types).map_or_else(|| vec![types.clone()], |it| it.values.clone());
            let results: Vec<_> = types.iter().map(|it| is_instance(cx, value, it)).collect();
            Value::Bool(
                results.contains(&Some(true))
                    || results.into_iter().collect::<Option<Vec<_>>>().map(|_| false)?,
            )
        }
        ("callable", [value]) => {
            Value::Bool(value.is_callable() || value.is_constant().then_some(false)?)
        }
        ("type", [Value::Instance(_, class)]) => Value::Class(class.clone()),
        ("type", [Value::Str(_)]) => Value::Import("str"),
        ("type", [Value::Int(_)]) => Value::Import("int"),
        ("type", [list]) if let Some(name) = cx.heap.items(list).and_then(|it| it.type_name) => {
            Value::Import(name)
        }
        ("type", [Value::List(_)]) => {
            let is_list = cx.create_condition();
            let is_tuple = cx.subtract(Condition::ALWAYS, is_list);
            cx.create_union([(is_list, Value::Import("list")), (is_tuple, Value::Import("tuple"))])
        }
        ("bool", [value]) => cx.get_truth(value).map_or(value.clone(), Value::Bool),
        ("vars", [Value::Instance(scope, _)]) => cx.heap.copy_scope_to_dict(*scope),
        ("locals" | "vars", []) => cx.heap.copy_scope_to_dict(cx.caller_scope),
        ("globals", []) => {
            let module = cx.heap.enclosing(cx.caller_scope).last()?;
            cx.heap.copy_scope_to_dict(module)
        }
        ("__import__", [Value::Str(module), ..]) => cx.language.resolve_qualified_name(cx, module),
        ("eval" | "exec", [Value::Str(code), ..]) => cx.language.run_quoted(cx, code),
        ("eval" | "exec" | "__import__", [code, ..]) if !matches!(code, Value::Table(_)) => {
            let scope = if name == "exec" { GapScope::EntryPoint } else { GapScope::Nodes };
            let message = format!("`{name}` runs a string that is not known");
            let gap = cx.record_gap(
                GapKind::UnsupportedSyntax,
                scope,
                message,
                "write the code as ordinary statements",
            );
            cx.create_opaque(gap)
        }
        ("input", _) => {
            Value::Text(cx.create_symbol().mark_loop_variant_if(cx.is_in_symbolic_loop()))
        }
        _ => return None,
    })
}

/// `getattr(owner, name)` for an unknown name: a column, a field, or else a gap.
fn get_dynamic_attribute<'a>(
    cx: &mut CallContext<'a>,
    owner: &Value<'a>,
    name: &Value<'a>,
) -> Value<'a> {
    if matches!(owner, Value::Table(_) | Value::Dict(_)) {
        return get_item(cx, owner, &Subscript::from_key(name.clone()));
    }
    let message = format!("`{}` looks up a name that is not known", cx.site.name);
    let gap = cx.record_gap(
        GapKind::UnsupportedSyntax,
        GapScope::Nodes,
        message,
        "give the option a default or `choices`, or select the object from a dict",
    );
    Value::Unknown(cx.get_symbol(owner).and(cx.get_symbol(name)).with_gap(gap))
}

fn has_attribute<'a>(cx: &CallContext<'a>, owner: &Value<'a>, name: &'a str) -> Option<bool> {
    match owner {
        Value::Instance(scope, _)
            if cx.heap.own(*scope, name).is_some() || cx.heap.has_method(owner, name) =>
        {
            Some(true)
        }
        Value::Instance(_, class) => {
            let is_closed = class
                .iter_mro()
                .flat_map(|it| &it.bases)
                .all(|base| matches!(base, Value::Class(_)));
            (is_closed && !cx.heap.has_method(owner, "__getattr__")).then_some(false)
        }
        Value::Dict(_) => cx.heap.items(owner)?.lookup(&Value::Str(name)).map(|_| true),
        Value::None => Some(false),
        _ => None,
    }
}

fn is_instance<'a>(cx: &CallContext<'a>, value: &Value<'a>, class: &Value<'a>) -> Option<bool> {
    let name = match (value, class) {
        (Value::None, _) => return Some(false),
        (Value::Instance(_, own), Value::Class(class)) => {
            return Some(own.iter_mro().any(|it| Rc::ptr_eq(it, class)));
        }
        (_, Value::Class(_)) if value.is_constant() || value.slot().is_some() => {
            return Some(false);
        }
        (_, Value::Import(name)) if TYPE_NAMES.contains(name) => *name,
        _ => return None,
    };
    // A path is a string here, and a list stands for a tuple, a set or an array too.
    let (is_certain, candidates): (bool, &[&str]) = match value {
        Value::Str(_) => (true, &["str"]),
        Value::Bool(_) => (true, &["bool", "int"]),
        Value::Int(_) => (true, &["int"]),
        Value::Float(_) => (true, &["float"]),
        Value::Dict(_) => (true, &["dict"]),
        Value::List(_) if let Some(own) = cx.heap.items(value)?.type_name => {
            return Some(own == name);
        }
        Value::List(_) => (false, &["list", "tuple", "set"]),
        Value::Table(_) if cx.heap.frame(value)?.granularity == Granularity::Whole => {
            (false, &["list", "tuple"])
        }
        Value::Estimator(_) | Value::Function(_) | Value::Class(_) => (true, &[]),
        _ => return None,
    };
    if candidates.contains(&name) { is_certain.then_some(true) } else { Some(false) }
}
