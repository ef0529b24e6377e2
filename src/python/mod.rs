//! Lowers Python scripts and notebooks to the graph by abstract interpretation, without running them.
//!
//! `docs/architecture.md` gives the job of each module and the order in which they may depend on
//! each other.

mod builder;
mod context;
mod domain;
mod drivers;
mod environment;
mod facts;
mod models;
mod passes;
mod project;
mod semantics;
pub mod syntax;

use std::path::PathBuf;
use std::sync::Arc;

use crate::graph::Graph;
use crate::python::context::{Arena, CallContext};
use crate::python::drivers::INTERFACES;
use crate::python::drivers::script::run_checked;
use crate::python::drivers::stage_selection::Schedule;
use crate::python::drivers::stages::run_stages;
use crate::python::passes::run_passes;
use crate::text::{Document, SourceError};
use crate::workflow::{self, Format};

pub use self::drivers::writers::{has_writer, list_written_names};
pub use self::environment::{DataFacts, Environment, Writers};
pub use self::facts::check_fact;
pub use self::project::KEDRO_REGISTRY;
pub use self::project::layout::ROOT_MARKERS;
pub use self::project::module::Module;
pub use self::project::workspace::Workspace;

pub enum LoweringResult {
    /// The file does no machine learning.
    Unrelated,
    /// With the scripts that it runs as a workflow, by absolute path.
    Graph(Box<Graph>, Vec<PathBuf>),
    Failed(Arc<Document>, Vec<SourceError>),
}

/// Reads a file that the workspace holds.
pub fn read_module(module: &Arc<Module>, context: &Environment<'_>) -> LoweringResult {
    let is_driver =
        || context.workspace.reaches_learning(module, context.catalog) && module.is_script();
    let is_learning = module.learns || module.imports_kedro || is_driver();
    if !is_learning && !module.has_hidden_imports {
        return LoweringResult::Unrelated;
    }
    let program = match (module.program_to_check(), module.text()) {
        (Ok(program), _) => program,
        (Err(problem), Ok(Some(document)))
            if module.imports_library || (!module.learns && is_learning) =>
        {
            return LoweringResult::Failed(document.clone(), vec![problem]);
        }
        (Err(problem), Err(_)) => {
            return LoweringResult::Failed(
                Arc::new(Document::new(&module.display_path, String::new())),
                vec![problem],
            );
        }
        (Err(_), _) => return LoweringResult::Unrelated,
    };
    let arena = Arena::default();
    let mut cx = CallContext::new(program.document.clone(), &arena, context, INTERFACES);
    let is_entry_point = run_checked(&mut cx, module, program);
    if is_learning || cx.session.has_learning {
        finish_lowering(cx, is_entry_point)
    } else {
        LoweringResult::Unrelated
    }
}

/// Reads a workflow file with the scripts of its stages.
pub fn read_stages(document: Arc<Document>, context: &Environment<'_>) -> LoweringResult {
    let stages = match workflow::read_stages(&*context.workspace.file_system, &document) {
        Ok(stages) => stages,
        Err(problems) => return LoweringResult::Failed(document, problems),
    };
    let arena = Arena::default();
    let format = Format::from_path(&document.path).unwrap_or(Format::AzureMl);
    let Some(schedule) = Schedule::new(format, &stages, context) else {
        return LoweringResult::Unrelated;
    };
    let mut cx = CallContext::new(document.clone(), &arena, context, INTERFACES);
    run_stages(&mut cx, &document, &schedule, &schedule.list_stages(|_| true));
    finish_lowering(cx, true)
}

fn finish_lowering(mut cx: CallContext<'_>, is_entry_point: bool) -> LoweringResult {
    let (document, covered) =
        (cx.builder.documents[0].clone(), std::mem::take(&mut cx.session.covered));
    let mut builder = cx.into_builder();
    run_passes(&mut builder, is_entry_point);
    match builder.finish() {
        Ok(graph) => LoweringResult::Graph(Box::new(graph), covered),
        Err(errors) => LoweringResult::Failed(document, errors),
    }
}
