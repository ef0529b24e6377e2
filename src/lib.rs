//! A data-leakage linter for machine-learning workflows.
//!
#![doc = include_str!("../docs/library.md")]

mod catalog;
mod cli;
mod data;
mod diagnostic;
mod extract;
mod fix;
mod flow;
mod graph;
mod limits;
mod path;
mod plan;
mod project;
mod python;
mod report;
mod rules;
mod server;
mod spec;
mod suggest;
mod text;
mod vfs;
mod workers;
mod workflow;
mod yaml;

pub use diagnostic::{
    Checked, Diagnostic, Impact, Rule, Run, ScoreResult, ScoreStatus, Severity, Status, Verdict,
};
pub use graph::Graph;
pub use project::{Options, Origin, Project};
pub use report::{Format, Look, Theme};

/// For the binary, the tests and the benchmarks. It is not part of the API.
#[doc(hidden)]
pub mod internal {
    macro_rules! expose_modules {
        ($($module:ident),*) => { $(pub mod $module { pub use crate::$module::*; })* };
    }
    expose_modules!(
        catalog, cli, diagnostic, extract, fix, flow, graph, project, report, rules, spec, text,
        vfs, workflow, yaml
    );
}
