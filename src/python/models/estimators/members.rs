//! Methods that have a meaning of their own in one library, and methods that a stub describes.

use crate::catalog::{Entry, Owner, Role};
use crate::python::context::CallContext;
use crate::python::domain::call::BoundCall;
use crate::python::domain::estimator::Estimator;
use crate::python::domain::value::Value;

/// The entry for the member `name` of `estimator`. `model.FAMILY.NAME` wins over `model.NAME`, where
/// `FAMILY` is the estimator's property `of`.
pub fn find_member<'a>(
    cx: &CallContext<'a>,
    estimator: &Estimator<'a>,
    owner: Owner,
    name: &str,
) -> Option<&'a Entry> {
    let family = estimator.call.entry.get_text(Role::Of);
    family
        .and_then(|family| cx.catalog.member(owner, &format!("{family}.{name}")))
        .or_else(|| cx.catalog.member(owner, name))
}

/// Calls the stub function of a method, with `receiver` as its first argument.
pub fn call_stub_method<'a>(
    cx: &mut CallContext<'a>,
    receiver: Value<'a>,
    call: BoundCall<'a>,
) -> Value<'a> {
    match call.entry.get_text(Role::Of).and_then(|name| cx.language.load_stub(cx, name)) {
        Some(function) => cx.call(&function, call.args.after(receiver)),
        None => crate::python::models::unknown_calls::call_unknown(
            cx,
            &Value::Import(call.name),
            call.args.after(receiver),
        ),
    }
}
