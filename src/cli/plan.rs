//! `foldlint plan`.

use super::input::Inputs;
use super::{Console, Result};
use crate::diagnostic::{LocatedError, Verdict};
use crate::graph::Graph;
use crate::plan::{Format, Plan};
use crate::project::{Language, Options};

/// Show what a spec will do: rows per part and fold, timelines and model fits
#[derive(clap::Args)]
pub struct Args {
    /// How to print the plan
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// The number of rows of each source that states none
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    rows: Option<u64>,
    /// List every fold, also of a split that has more than 20
    #[arg(long)]
    all_folds: bool,
    #[command(flatten)]
    inputs: Inputs,
}

pub fn run(args: Args, console: Console) -> Result {
    let is_code = Language::is_code;
    if let Some(path) = args.inputs.paths.iter().find(|path| is_code(path)) {
        let notice =
            LocatedError::new(path, "`plan` reads specs, as code does not show all of its loops");
        return Err(notice.with_help("`foldlint init` writes a spec").into());
    }
    let mut run = args.inputs.check(Options { keep_graphs: true, ..Options::default() })?;
    let had_code = !run.unrelated.is_empty() || run.files.iter().any(|file| is_code(&file.path));
    run.files.retain(|file| !is_code(&file.path));
    if had_code && run.files.is_empty() {
        run.failures.push(LocatedError::new("", "found no spec to plan"));
    }
    let graphs: Vec<_> = run.files.iter().filter_map(|file| file.graph.as_deref()).collect();
    if args.rows.is_some() && !graphs.is_empty() && !graphs.iter().any(|graph| lacks_rows(graph)) {
        let notice =
            LocatedError::new("", "--rows is for a source that states no `rows`, and all do");
        return Err(notice.with_help("change `rows` in the spec").into());
    }
    let plans: Vec<_> =
        graphs.iter().map(|graph| Plan::new(graph, args.rows, args.all_folds)).collect();
    console.emit(|out, theme| args.format.write(&plans, &run, theme, out))?;
    if args.format == Format::Text {
        console.show_errors(&run);
    }
    Ok(match run.verdict() {
        Verdict::Incomplete => Verdict::Incomplete,
        _ if plans.iter().all(Plan::is_feasible) => Verdict::Passed,
        _ => Verdict::Failed,
    })
}

fn lacks_rows(graph: &Graph) -> bool {
    graph.sources().any(|source| source.rows.is_none())
}
