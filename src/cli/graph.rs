//! `foldlint graph`.

use std::path::PathBuf;

use super::input::Inputs;
use super::report::deliver;
use super::{Console, Destination, Result};
use crate::diagnostic::LocatedError;
use crate::project::Options;
use crate::report::review::Pipeline;

/// Draw one pipeline, with its leaks marked
#[derive(clap::Args)]
pub struct Args {
    /// What to write [default: by the ending of --output, or else mermaid]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Write to this file, not to standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Of a pipeline with more steps than this, draw only the main ones
    #[arg(long, value_name = "N", default_value_t = 250)]
    #[arg(value_parser = clap::value_parser!(u16).range(2..=2000))]
    max_steps: u16,
    #[command(flatten)]
    inputs: Inputs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A flowchart for Markdown files
    #[value(alias = "mmd")]
    Mermaid,
    /// Input for Graphviz
    #[value(alias = "gv")]
    Dot,
    /// A picture
    Svg,
}

pub fn run(args: Args, console: Console) -> Result {
    let run = args.inputs.check(Options { keep_graphs: true, ..Options::default() })?;
    // A spec brings its code along.
    if let [first, second, ..] = &run.files[..]
        && args.inputs.paths != [first.path.as_path()]
    {
        let message = format!("found {} pipelines, and a drawing shows one", run.files.len());
        let (first, second) = (first.path.display(), second.path.display());
        let help =
            format!("name one, such as {first} or {second}; `foldlint report` draws them all");
        return Err(LocatedError::new("", message).with_help(help).into());
    }
    let Some(pipeline) = run.files.first().and_then(Pipeline::of) else {
        let mut errors: Vec<_> = run.errors().cloned().collect();
        if errors.is_empty() {
            errors.push(LocatedError::new("", "found no machine learning to draw"));
        }
        return Err(errors.into());
    };
    let (diagram, output) =
        (pipeline.diagram(args.max_steps.into()), Destination::new(&args.output));
    let text = match args.format.or_else(|| output.format()).unwrap_or(Format::Mermaid) {
        Format::Mermaid => diagram.mermaid(),
        Format::Dot => diagram.dot(),
        Format::Svg => diagram.svg_file(&pipeline.path()),
    };
    deliver(&text, output, &run, console)
}
