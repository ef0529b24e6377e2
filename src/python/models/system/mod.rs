//! What lies outside the process: files, the command line, parameter files and workflows.

pub mod artifacts;
pub mod commands;
pub mod configuration;
pub mod environment;
pub mod files;
pub mod intrinsics;
pub mod kedro;
pub mod options;
