//! Running scripts. Each has its own modules, arguments and working directory, and all share one disk.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::graph::Op;
use crate::limits::MAX_WRITER_CHAIN;
use crate::path::{get_parent_directory, resolve};
use crate::python::context::CallContext;
use crate::python::context::annotations::{register_comments, settle_unreached_facts};
use crate::python::context::gaps::Limit;
use crate::python::context::interfaces::Driver;
use crate::python::context::process::Process;
use crate::python::domain::scopes::ScopeId;
use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::Value;
use crate::python::drivers::kedro::run_kedro;
use crate::python::drivers::library_modules::may_contain_experiment;
use crate::python::drivers::stages::run_as_stage;
use crate::python::drivers::subprocesses::{run_magic, run_shell_command};
use crate::python::drivers::uncalled::run_uncalled;
use crate::python::drivers::writers;
use crate::python::drivers::writers::Writer;
use crate::python::environment::Writers;
use crate::python::models::system::artifacts::{find_saved, save_value};
use crate::python::models::system::commands::run_commands;
use crate::python::models::system::configuration::convert_parameters;
use crate::python::models::system::intrinsics::run_scheduled_tasks;
use crate::python::project::layout::CandidatePaths;
use crate::python::project::module::Module;
use crate::python::project::script_outputs::ScriptOutputs;
use crate::python::semantics::modules::{register_document, run_module};
use crate::python::syntax::program::Program;
use crate::python::syntax::queries::{has_effects, has_main_guard};
use crate::text::FileId;
use crate::workflow::command::Invocation;

/// Runs a script in a process of its own, and then does what `finish` says in its scope.
pub fn run_script<'a>(
    cx: &mut CallContext<'a>,
    module: &Module,
    program: Arc<Program>,
    invocation: Option<&Invocation>,
    finish: impl FnOnce(&mut CallContext<'a>, ScopeId),
) {
    let project_directory =
        cx.environment.workspace.project_directory(get_parent_directory(&module.path));
    let directory = invocation.map_or(&project_directory, |given| &given.directory).clone();
    let environment = invocation.iter().flat_map(|invocation| &invocation.environment);
    let added = environment
        .filter(|(name, _)| name == "PYTHONPATH")
        .flat_map(|(_, list)| list.split([':', ';']));
    let process = Process {
        number: cx.session.processes,
        script: module.path.clone(),
        search_path: added.map(|path| resolve(&directory, path)).collect(),
        project_directory,
        directory,
        is_directory_known: invocation.is_some(),
        invocation: invocation.cloned().map(Rc::new),
        ..Process::default()
    };
    cx.session.processes += 1;
    cx.reset_fuel();
    cx.session.scripts.insert(module.path.clone());
    let outer = std::mem::replace(&mut cx.process, process);
    let outer_checkpoint = cx.networks.checkpoint.take();
    cx.run_detached(|cx| {
        let scope = run_module(cx, module, program, "__main__", set_parameters);
        run_commands(cx);
        run_scheduled_tasks(cx);
        save_checkpoint(cx);
        finish(cx, scope);
        // Kedro's nodes run in `finish`.
        save_checkpoint(cx);
        settle_unreached_facts(cx);
    });
    cx.networks.checkpoint = outer_checkpoint;
    cx.process = outer;
}

/// Another script gets the best model only by its path.
fn save_checkpoint<'a>(cx: &mut CallContext<'a>) {
    let path = cx.process.checkpoint.map(Value::Str);
    if let Some((path, best)) = path.zip(cx.networks.checkpoint.clone())
        && find_saved(cx, &path, Symbol::default()).is_none()
    {
        save_value(cx, &path, Symbol::default(), best);
    }
}

/// Runs the file that was asked for, with its arguments if a workflow gives it some.
/// Tells whether it is an entry point, as opposed to a library module.
pub fn run_checked<'a>(cx: &mut CallContext<'a>, module: &Module, program: Arc<Program>) -> bool {
    let mut is_entry_point =
        program.blocks.iter().any(|it| has_effects(&it.body) || has_main_guard(&it.body));
    cx.session.is_helper = module.is_imported();
    register_document(cx, &module.path, &program.document);
    register_comments(cx, cx.arena.programs.alloc(program.clone()), FileId::default());
    let is_later = cx.environment.writers == Writers::Later;
    let is_library = !module.is_requested && !module.imports_kedro && !module.is_script();
    if is_library && !may_contain_experiment(&program) {
        return false;
    }
    if !run_as_stage(cx, module) {
        run_script(cx, module, program, None, |cx, scope| {
            if is_later {
                module.script_outputs.get_or_init(|| {
                    ScriptOutputs::new(cx.session.artifacts.written(), list_imported_modules(cx))
                });
            }
            is_entry_point |= cx
                .builder
                .nodes()
                .any(|(_, node)| matches!(node.op, Op::Train(_) | Op::Split { .. }));
            if module.imports_kedro {
                run_kedro(cx, scope);
            }
            run_uncalled(cx);
        });
    }
    if is_later {
        module
            .deferred_reads
            .get_or_init(|| std::mem::take(&mut cx.session.artifacts.deferred_reads));
    }
    is_entry_point
}

fn list_imported_modules<'a>(cx: &CallContext<'a>) -> FxHashSet<PathBuf> {
    cx.process.modules.keys().cloned().collect()
}

pub fn compute_script_outputs<'a>(
    mut cx: CallContext<'a>,
    module: &Module,
    program: Arc<Program>,
) -> ScriptOutputs {
    cx.session.is_output_probe = true;
    let mut imported = FxHashSet::default();
    run_script(&mut cx, module, program, None, |cx, _| imported = list_imported_modules(cx));
    ScriptOutputs::new(cx.session.artifacts.written(), imported)
}

/// Binds the invocation's globals. Papermill's parameters replace the first value that the notebook
/// gives each name.
pub fn set_parameters<'a>(cx: &mut CallContext<'a>, scope: ScopeId) {
    let Some(invocation) = cx
        .process
        .invocation
        .as_ref()
        .filter(|it| !it.parameters.is_empty() || !it.globals.is_empty())
    else {
        return;
    };
    let mut invocation = (**invocation).clone();
    for (name, data) in std::mem::take(&mut invocation.globals) {
        let (name, value) = (cx.intern(&name), convert_parameters(cx, &data));
        cx.heap.bind(scope, name, value);
    }
    invocation.parameters.retain(|(name, data)| {
        let is_waiting = cx.heap.own(scope, name).is_none();
        if !is_waiting {
            let (name, value) = (cx.intern(name), convert_parameters(cx, data));
            cx.heap.bind(scope, name, value);
        }
        is_waiting
    });
    cx.process.invocation = Some(Rc::new(invocation));
}

pub struct Scripts;

impl Driver for Scripts {
    fn run_shell_command(&self, cx: &mut CallContext<'_>, line: &str) {
        run_shell_command(cx, line);
    }

    fn run_magic(&self, cx: &mut CallContext<'_>, scope: ScopeId, line: &str) {
        run_magic(cx, scope, line);
    }

    fn run_writer(&self, cx: &mut CallContext<'_>, paths: &CandidatePaths, written: &str) {
        let has_run = |module: &Module| {
            cx.session.scripts.contains(&module.path)
                || cx.process.modules.contains_key(&module.path)
        };
        match writers::writer(paths, &cx.process.script, has_run, &cx.environment) {
            Writer::None => {}
            Writer::One(_) if cx.session.waiting >= MAX_WRITER_CHAIN => {
                cx.exceed_limit(Limit::WriterChain);
            }
            Writer::One(module) => {
                let Ok(program) = module.program() else { return };
                cx.session.waiting += 1;
                run_script(cx, &module, program, None, |_, _| {});
                cx.session.waiting -= 1;
            }
            Writer::Several([first, second]) => cx.record_unreadable_input(format!(
                "`{written}` is written by both `{}` and `{}`, so it is read as new data",
                first.display_path.display(),
                second.display_path.display()
            )),
            Writer::Unsearched => {
                cx.record_unreadable_input(format!(
                    "the project has too many files to search for what writes `{written}`"
                ));
            }
        }
    }
}
