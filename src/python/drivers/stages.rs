//! Runs the stages of a workflow, one after another, into one graph.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::path::{absolute, get_parent_directory};
use crate::python::context::CallContext;
use crate::python::domain::site::Site;
use crate::python::drivers::script::run_script;
use crate::python::drivers::stage_selection::Schedule;
use crate::python::drivers::uncalled::run_uncalled;
use crate::python::environment::Environment;
use crate::python::models::system::artifacts::copy_file;
use crate::python::project::module::Module;
use crate::python::semantics::modules::register_document;
use crate::text::{Document, FileId, SourceError, Span};
use crate::workflow::Format;
use crate::workflow::command::{Command, Invocation, Target};
use crate::workflow::stage::Stage;

/// Extensions of a stage's `deps` that hold no rows.
const NOT_DATA: [&str; 9] = ["py", "ipynb", "yaml", "yml", "toml", "sh", "lock", "zip", "gz"];

fn find_invoked_script(
    environment: &Environment<'_>,
    invocation: &Invocation,
) -> Result<PathBuf, String> {
    let (workspace, directory) = (environment.workspace, &invocation.directory);
    match &invocation.target {
        Target::File(file) => Ok(file.clone()),
        Target::Module(name) => {
            let way =
                workspace.locate(name, directory, &workspace.roots(directory), environment.catalog);
            let module = way
                .and_then(|mut way| way.pop())
                .ok_or_else(|| format!("`{name}` is not a module of the project"))?;
            Ok(workspace.submodule(&module, "__main__").unwrap_or(module))
        }
    }
}

/// The script of `invocation`, if it is one of the project that learns or writes files.
pub fn find_relevant_script(
    environment: &Environment<'_>,
    invocation: &Invocation,
) -> Option<Arc<Module>> {
    let Environment { workspace, catalog, .. } = *environment;
    let path = find_invoked_script(environment, invocation).ok()?;
    let module = workspace.file_system.is_file(&path).then(|| workspace.module(&path, catalog))?;
    let is_relevant = module.has_hidden_imports
        || workspace.reaches_learning(&module, catalog)
        || workspace.reaches_writing(&module, catalog);
    is_relevant.then_some(module)
}

fn run_invocation(
    cx: &mut CallContext<'_>,
    invocation: &Invocation,
    is_covering: bool,
) -> Result<(), String> {
    let module = cx
        .environment
        .workspace
        .module(&find_invoked_script(&cx.environment, invocation)?, cx.catalog);
    let program = module
        .program()
        .map_err(|problem| format!("`{}` {}", module.display_path.display(), problem.message))?;
    let before = cx.builder.nodes().len();
    run_script(cx, &module, program, Some(invocation), |cx, _| {
        // Its work starts in a way that can't be seen, so each of its functions is tried.
        if cx.builder.nodes().len() == before {
            run_uncalled(cx);
        }
    });
    cx.session.covered.extend(is_covering.then(|| module.path.clone()));
    Ok(())
}

fn run_stage(cx: &mut CallContext<'_>, schedule: &Schedule<'_>, index: usize, file: FileId) {
    let stage = &schedule.stages[index];
    let (span, name) = (Span { file, ..stage.span }, &stage.name);
    cx.session.artifacts.read.clear();
    let mut is_checked = true;
    let environment = cx.environment;
    let is_relevant = |invocation| find_relevant_script(&environment, invocation).is_some();
    // Outside DVC, other commands matter only if they alone derive the stage's files.
    let reports_all = schedule.format == Format::Dvc
        || !(stage.outs.is_empty()
            || stage.deps.is_empty()
            || stage.list_invocations().any(is_relevant));
    for command in &stage.commands {
        let outcome = match command {
            Command::Python(invocation) if reports_all || is_relevant(invocation) => {
                run_invocation(cx, invocation, schedule.is_covering[index])
            }
            Command::Copy(from, to) => {
                copy_file(cx, from, to);
                cx.session.artifacts.read.push(from.clone());
                Ok(())
            }
            Command::Other(why) if reports_all => Err(why.clone()),
            Command::Python(_) | Command::Other(_) => Ok(()),
        };
        if let Err(why) = outcome {
            is_checked = false;
            cx.builder.add_skipped(SourceError::at(
                span,
                format!("stage `{name}` is not checked: {why}"),
            ));
        }
    }
    let artifacts = &mut cx.session.artifacts;
    let is_data = |dep: &&PathBuf| {
        dep.extension().is_none_or(|end| NOT_DATA.iter().all(|known| end != *known))
    };
    // What a stage downloads or unpacks is raw data, and there is nothing to follow.
    let derives = is_checked && stage.deps.iter().any(|dep| is_data(&dep));
    let remark = derives
        .then(|| format!("is written by stage `{name}` in a way that could not be followed"));
    artifacts.outputs.extend(stage.outs.iter().map(|out| (out.clone(), remark.clone())));
    let is_missed = is_checked && artifacts.read.is_empty() && !stage.commands.is_empty();
    if let Some(dep) =
        stage.deps.iter().find(|dep| is_missed && artifacts.has(dep) && !stage.outs.contains(dep))
    {
        let dep = cx.environment.workspace.shown(dep).display();
        let why = format!("stage `{name}` depends on `{dep}`, but no read of it could be followed");
        cx.with_site(Site { span, ..cx.site }, |cx| cx.record_unreadable_input(why));
    }
}

/// Runs the stages at `indices`. `document` is the workflow's file.
pub fn run_stages(
    cx: &mut CallContext<'_>,
    document: &Arc<Document>,
    schedule: &Schedule<'_>,
    indices: &[usize],
) {
    let (file, _) = register_document(cx, &absolute(&document.path), document);
    let outs = indices.iter().flat_map(|&index| &schedule.stages[index].outs);
    cx.session.artifacts.outputs.extend(outs.map(|out| (out.clone(), None)));
    indices.iter().for_each(|&index| run_stage(cx, schedule, index, file));
}

/// Runs the stages that run `module`, and those that they depend on. False if there are none.
pub fn run_as_stage(cx: &mut CallContext<'_>, module: &Module) -> bool {
    let environment = cx.environment;
    let get_stem = |path: &Path| path.file_stem().map(std::ffi::OsStr::to_owned);
    let names = [get_stem(&module.path), get_stem(get_parent_directory(&module.path))];
    let runs_module = |stage: &Stage| {
        stage.list_invocations().any(|invocation| match &invocation.target {
            Target::Module(name) if !names.contains(&name.rsplit('.').next().map(Into::into)) => {
                false
            }
            _ => find_invoked_script(&environment, invocation).is_ok_and(|it| it == module.path),
        })
    };
    for workflow in environment.workspace.list_workflows_around(&module.path) {
        let (document, stages) = &*workflow;
        if let Some(format) = Format::from_path(&document.path)
            && stages.iter().any(runs_module)
            && let Some(schedule) = Schedule::new(format, stages, &environment)
            && let indices @ [_, ..] = &schedule.list_stages(runs_module)[..]
        {
            run_stages(cx, document, &schedule, indices);
            return true;
        }
    }
    false
}
