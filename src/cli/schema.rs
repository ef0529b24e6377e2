//! `foldlint schema`.

use std::path::{Path, PathBuf};

use super::{Console, Destination, Result};
use crate::diagnostic::{Run, Verdict};
use crate::project::Project;
use crate::report::json;
use crate::spec;

/// Print the JSON Schema of a spec, for completion and hover text in editors
#[derive(clap::Args)]
pub struct Args {
    /// Write it to this file
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: Args, console: Console) -> Result {
    // So that editors offer the project's own operators too.
    let settings = Project::default().settings(Path::new("."))?;
    let schema = spec::schema(&settings.catalog);
    Destination::new(&args.output)
        .write(&Run::default(), console, |out, _| json::print(&schema, out))?;
    Ok(Verdict::Passed)
}
