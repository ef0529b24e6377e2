//! Entry points: what runs a script, with which arguments, and in which order.

pub mod kedro;
mod library_modules;
pub mod script;
pub mod stage_selection;
pub mod stages;
pub mod subprocesses;
pub mod uncalled;
pub mod writers;

use crate::python::context::interfaces::Interfaces;
use crate::python::drivers::script::Scripts;
use crate::python::models::Models;
use crate::python::semantics::Python;

/// The implementations that an evaluation uses.
pub const INTERFACES: Interfaces =
    Interfaces { language: &Python, library: &Models, driver: &Scripts };
