//! Prepares the arguments of a library call, so that no model meets a union among them.

use crate::catalog::{Entry, Kind, Role};
use crate::python::context::CallContext;
use crate::python::domain::call::Args;
use crate::python::domain::value::Value;

type Callee<'f, 'a> = &'f mut dyn FnMut(&mut CallContext<'a>, Args<'a>) -> Value<'a>;

fn get_argument<'v, 'a>(args: &'v mut Args<'a>, index: usize) -> &'v mut Value<'a> {
    match index.checked_sub(args.positional.len()) {
        Some(keyword) => &mut args.keywords[keyword].1,
        None => &mut args.positional[index],
    }
}

/// Whether a model may read the argument at `index`, so that its constant values must stay apart.
fn has_role(entry: Option<&Entry>, args: &Args<'_>, index: usize) -> bool {
    match index.checked_sub(args.positional.len()).map(|keyword| args.keywords[keyword].0) {
        Some(keyword) => {
            Role::from_name(keyword).is_some() || entry.is_some_and(|it| it.reads_keyword(keyword))
        }
        None => entry.is_some_and(|it| {
            !matches!(it.kind, Kind::Model | Kind::Transform) || it.args.has_position(index)
        }),
    }
}

/// Calls `callee` once for each combination of the unions in `args` that can change its result.
/// An option has its default, and a union of scalars that plays no role in `entry` is unknown.
pub fn fork_arguments<'a>(
    cx: &mut CallContext<'a>,
    entry: Option<&Entry>,
    mut args: Args<'a>,
    callee: Callee<'_, 'a>,
) -> Value<'a> {
    for index in 0..args.positional.len() + args.keywords.len() {
        let Value::Union(_) = get_argument(&mut args, index) else { continue };
        let mut value = cx.apply_option_default(get_argument(&mut args, index).clone());
        if index < args.positional.len() {
            value = cx.remove_none(value);
        }
        if let Value::Union(members) = &value {
            let has_constant = members.iter().any(|it| {
                matches!(it.1, Value::Bool(_) | Value::Str(_) | Value::Int(_) | Value::Float(_))
            });
            if members.iter().any(|it| !it.1.is_scalar())
                || (has_constant && has_role(entry, &args, index))
            {
                return cx.fork(value, &mut |cx, member| {
                    let mut args = args.clone();
                    *get_argument(&mut args, index) = member;
                    fork_arguments(cx, entry, args, callee)
                });
            }
        }
        *get_argument(&mut args, index) = cx.collapse(value);
    }
    callee(cx, args)
}

/// Forks on the first argument alone, and keeps every value of an option.
pub fn fork_first_argument<'a>(
    cx: &mut CallContext<'a>,
    args: Args<'a>,
    callee: Callee<'_, 'a>,
) -> Value<'a> {
    let Some(first @ Value::Union(_)) = args.positional.first().cloned() else {
        return callee(cx, args);
    };
    cx.fork(first, &mut |cx, member| {
        let mut args = args.clone();
        args.positional[0] = member;
        callee(cx, args)
    })
}

pub fn has_union(args: &Args<'_>) -> bool {
    args.values().any(|value| matches!(value, Value::Union(_)))
}
