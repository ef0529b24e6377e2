//! Neural networks, and the datasets that feed them.
//!
//! A network is one opaque estimator. [`training`] turns its forward and backward passes into
//! nodes, and [`outputs`] follows the tensors between them. A function here that returns an
//! `Option` refines a general model, and gives `None` for values that do not concern it.

pub mod datasets;
pub mod graphs;
pub mod methods;
pub mod outputs;
pub mod readers;
pub mod sessions;
pub mod trainers;
pub mod training;
pub mod windows;

use crate::python::context::CallContext;
use crate::python::domain::call::Subscript;
use crate::python::domain::value::Value;
use crate::python::models::networks::datasets::look_up_rows;
use crate::python::models::networks::methods::get_listed_network;
use crate::python::models::networks::outputs::get_output_item;
use crate::python::models::networks::windows::{get_filled_rows, get_range_item};
use crate::python::models::subscripts::get_item;

/// The subscripts that these models refine.
pub fn get_network_item<'a>(
    cx: &mut CallContext<'a>,
    owner: &Value<'a>,
    subscript: &Subscript<'a>,
) -> Option<Value<'a>> {
    match owner {
        Value::Table(_) => {
            get_output_item(cx, owner, subscript).or_else(|| look_up_rows(cx, owner, subscript))
        }
        Value::List(_) => get_listed_network(cx, owner, subscript),
        // Arithmetic on an unknown array gives an expression, as it does on an unknown number.
        Value::LinearExpression(_) if matches!(subscript.key, Value::Positions(_)) => {
            Some(get_item(cx, &Value::Unknown(cx.get_symbol(owner)), subscript))
        }
        Value::Dict(_) => get_filled_rows(cx, owner, subscript),
        _ => get_range_item(cx, owner, subscript),
    }
}
