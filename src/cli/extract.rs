//! `foldlint extract`.

use std::path::{Path, PathBuf};

use super::destination::Holds;
use super::input::Configuration;
use super::output::warn;
use super::{Console, Destination, Result};
use crate::diagnostic::{LocatedError, Status, Verdict};
use crate::extract::{self, Request};
use crate::path;
use crate::project::{Language, Options, Origin};
use crate::report::escape;
use crate::vfs::{FileSystem, OsFileSystem};

/// Write a spec of what a script or a notebook does
#[derive(clap::Args)]
pub struct Args {
    /// A Python script or a notebook
    file: PathBuf,
    /// Write to this file, not to standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the output file if it exists
    #[arg(long, requires = "output")]
    force: bool,
    #[command(flatten)]
    configuration: Configuration,
}

pub fn run(Args { file, output, force, configuration }: Args, console: Console) -> Result {
    let is_code = |path: &Path| Language::of(path) == Some(Language::Python);
    if OsFileSystem.is_directory(&file) || !is_code(&file) {
        let help = "name one file that ends in .py or .ipynb";
        return Err(LocatedError::new(&file, "this is not a script or a notebook")
            .with_help(help)
            .into());
    }
    let destination = Destination { holds: Holds::Spec, ..Destination::new(&output) };
    match destination.file {
        Some(output) if is_code(output) => {
            return Err(LocatedError::new(
                output,
                "--output must name a spec, such as pipeline.yaml",
            )
            .into());
        }
        // A spec that has been kept holds facts that only a person could add.
        Some(output) if OsFileSystem.is_file(output) && !force => {
            return Err(LocatedError::new(output, "the file exists")
                .with_help("pass --force to replace it")
                .into());
        }
        _ => {}
    }
    let project = configuration.project(Options {
        keep_graphs: true,
        baseline: Origin::None,
        ..Options::default()
    });
    let run = project.check(&[&file]);
    let errors: Vec<_> = run.errors().cloned().collect();
    if !errors.is_empty() {
        return Err(errors.into());
    }
    let directory = |path: &Path| path::absolute(path.parent().unwrap_or(Path::new("")));
    let settings = project.settings(&directory(&file))?;
    let base = destination.file.map_or_else(path::get_current_directory, directory);
    let code = path::get_relative_path(&file, &base).to_str().map(|_| path::relative(&file, &base));
    let extracted = run.files.first().and_then(|checked| {
        let ignored = checked.diagnostics.iter().filter_map(|found| match &found.status {
            Status::Ignored(reason) => Some((found.rule, found.step?, reason.as_str())),
            _ => None,
        });
        let (graph, ignored) = (checked.graph.as_deref()?, &ignored.collect::<Vec<_>>());
        extract::extract(&Request {
            graph,
            catalog: &settings.catalog,
            code: code.as_deref(),
            ignored,
        })
    });
    let Some(extracted) = extracted else {
        let help = "name the script that trains and scores the model";
        return Err(LocatedError::new(&file, "found no split and no model to write down")
            .with_help(help)
            .into());
    };
    // Such characters stand only in quoted strings and comments.
    let text = escape::json(&extracted.text);
    destination.write(&run, console, |out, _| out.write_all(text.as_bytes()))?;
    if code.is_none() {
        warn("the spec does not name its code, as the path to that is not UTF-8");
    }
    for difference in &extracted.differences {
        warn(&format!("the spec is not exact: {difference}"));
    }
    Ok(Verdict::Passed)
}
