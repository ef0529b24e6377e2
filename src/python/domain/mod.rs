//! The abstract values of a Python program and the heap that holds them. Nothing here walks a syntax tree.

pub mod amounts;
pub mod call;
pub mod class;
pub mod estimator;
pub mod frame;
pub mod heap;
pub mod scopes;
pub mod site;
pub mod symbol;
pub mod value;
