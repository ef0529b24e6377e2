//! Tests of the library and of the real binary.

mod cli;
mod compatibility;
mod data;
mod diff;
mod docs;
mod drift;
mod extract;
mod filesystem_errors;
mod fix;
mod layers;
mod multi_file;
mod oracle;
mod plan;
mod python;
mod report;
mod rules;
#[cfg(unix)]
mod server;
mod spec;
mod support;
