//! Scripts that another script starts: through a shell command, or through IPython's `%run`.

use std::sync::Arc;

use crate::graph::{GapKind, GapScope};
use crate::limits::MAX_WRITER_CHAIN;
use crate::path::get_parent_directory;
use crate::python::context::CallContext;
use crate::python::context::gaps::Limit;
use crate::python::domain::scopes::ScopeId;
use crate::python::drivers::script::run_script;
use crate::python::drivers::stages::find_relevant_script;
use crate::python::models::system::artifacts::{copy_file, get_candidate_paths};
use crate::python::project::module::Module;
use crate::python::semantics::modules::run_in_scope;
use crate::python::syntax::notebook::get_run_target;
use crate::python::syntax::program::Program;
use crate::workflow::command::{Command, read_commands};

/// Runs the scripts of the project that the shell command `line` starts.
pub fn run_shell_command(cx: &mut CallContext<'_>, line: &str) {
    let (environment, own_script) = (cx.environment, cx.process.script.clone());
    let read = |directory| read_commands(&*environment.workspace.file_system, line, directory);
    let find_script = |command: &Command| match command {
        Command::Python(invocation) => find_relevant_script(&environment, invocation),
        _ => None,
    };
    let mut commands = read(&cx.process.directory);
    if !cx.process.is_directory_known && !commands.iter().any(|it| find_script(it).is_some()) {
        let beside = read(get_parent_directory(&own_script));
        if beside.iter().any(|command| find_script(command).is_some()) {
            commands = beside;
        }
    }
    for command in &commands {
        match (command, find_script(command).filter(|module| module.path != own_script)) {
            (Command::Copy(from, to), _) => copy_file(cx, from, to),
            (Command::Python(invocation), Some(module)) => {
                run_nested(cx, &module, |cx, program| {
                    run_script(cx, &module, program, Some(invocation), |_, _| {});
                });
            }
            _ => {}
        }
    }
}

fn run_nested<'a>(
    cx: &mut CallContext<'a>,
    module: &Module,
    run: impl FnOnce(&mut CallContext<'a>, Arc<Program>),
) {
    match module.program() {
        Ok(_) if cx.session.waiting >= MAX_WRITER_CHAIN => cx.exceed_limit(Limit::WriterChain),
        // Scripts that start each other would otherwise multiply at each level.
        Ok(_) if cx.session.nested_scripts.contains(&module.path) => {}
        Ok(program) => {
            cx.session.waiting += 1;
            cx.session.nested_scripts.push(module.path.clone());
            run(cx, program);
            cx.session.nested_scripts.pop();
            cx.session.waiting -= 1;
        }
        Err(error) => {
            let message = format!("`{}` {}", module.display_path.display(), error.message);
            let help = "correct the script, so that it can be analysed";
            cx.record_gap(GapKind::UnreadableInput, GapScope::EntryPoint, message, help);
        }
    }
}

/// Runs the line magic `line`, which is given without its `%`.
pub fn run_magic<'a>(cx: &mut CallContext<'a>, scope: ScopeId, line: &str) {
    if let Some(directory) = line.strip_prefix("cd ") {
        // A notebook that was written for another machine names directories that this one lacks.
        let directory = get_candidate_paths(cx, directory.trim().trim_matches(['"', '\''])).likely;
        if cx.environment.workspace.file_system.is_directory(&directory) {
            (cx.process.directory, cx.process.is_directory_known) = (directory, true);
        }
    }
    let Some(target) = get_run_target(line) else { return };
    let (workspace, catalog) = (cx.environment.workspace, cx.catalog);
    let caller = cx.session.paths.get(cx.site.span.file.0 as usize).unwrap_or(&cx.process.script);
    let Some(path) = workspace.find_run_file(get_parent_directory(caller), target) else {
        return cx.record_unreadable_input(format!("`%run` names `{target}`, which was not found"));
    };
    let module = workspace.module(&path, catalog);
    run_nested(cx, &module, |cx, program| {
        cx.with_site(cx.site, |cx| run_in_scope(cx, &module, program, scope, |_, _| ()));
    });
}
