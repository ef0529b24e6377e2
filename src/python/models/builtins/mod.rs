//! Python's built-in types and functions.

pub mod arithmetic;
pub mod containers;
pub mod counters;
pub mod functions;
pub mod introspection;
pub mod iteration;
pub mod operators;
pub mod strings;
pub mod text_methods;
