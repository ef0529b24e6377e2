//! The functions of `foldlint.intrinsics`, through which stubs inspect and schedule the user's code.

use ruff_python_ast::{Expr, Stmt};
use ruff_text_size::Ranged;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::graph::{GapKind, GapScope};
use crate::limits::MAX_UNROLLED;
use crate::python::context::CallContext;
use crate::python::context::gaps::Limit;
use crate::python::context::process::Command;
use crate::python::domain::call::{Args, BoundCall};
use crate::python::domain::site::Site;
use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::{Body, Function, Value};
use crate::python::models::estimators::selection::mark_reported;
use crate::python::models::system::artifacts::{get_candidate_paths, list_written_under};
use crate::python::models::system::options::create_option;
use crate::python::syntax::queries::{flatten_tuple, get_last_name};
use crate::workflow::sort_topologically;

pub fn call_intrinsic<'a>(cx: &mut CallContext<'a>, call: &BoundCall<'a>) -> Option<Value<'a>> {
    Some(match (call.name, &call.args.positional[..]) {
        ("get_parameters", [function]) => {
            let function = find_function(cx, function);
            let parameters = function.iter().flat_map(|function| list_parameters(function));
            cx.heap.record(parameters.collect::<Vec<_>>())
        }
        ("get_name", [function]) => Value::Str(find_function(cx, function)?.name),
        ("create_option", [Value::Str(name), default]) => create_option(cx, name, default.clone()),
        // A location that the framework chooses, which differs from all others.
        ("create_path", []) => {
            let path = format!("/artifacts/{:x}", cx.create_symbol().id);
            Value::Str(cx.intern(&path))
        }
        ("create_gap", [Value::Str(message)]) => {
            let help = "pass the value under a constant name, from a step that runs earlier";
            let gap = cx.record_gap(GapKind::UnreadableInput, GapScope::Nodes, *message, help);
            cx.create_opaque(gap)
        }
        // Unlike a loop or a recursion, it leaves no trace in the state that the callee runs in.
        ("repeat_while_true", [function]) => {
            let is_finished = (0..MAX_UNROLLED).any(|_| {
                let result = cx.call(function, Args::default());
                cx.get_truth(&result) == Some(false)
            });
            if !is_finished {
                cx.exceed_limit(Limit::UnrolledIterations);
            }
            Value::None
        }
        // The files that were written under a directory, or else the path itself.
        ("list_written_files", [path]) => {
            let directory = path.text().map(|path| get_candidate_paths(cx, path).likely);
            let names = directory
                .iter()
                .flat_map(|it| list_written_under(cx, it).into_iter().map(|name| it.join(name)));
            let files: Vec<_> =
                names.map(|file| Value::Str(cx.intern(&file.to_string_lossy()))).collect();
            cx.heap.tuple(if files.is_empty() { vec![path.clone()] } else { files })
        }
        // The steps of `action` belong to the expression that `function` returns.
        ("call_at_return", [Value::Function(function), action]) => {
            let span = get_final_return(function)
                .map_or(cx.site.span, |it| function.code.span(it.range()));
            let site = Site { name: function.name, span, statement: span };
            cx.with_site(site, |cx| cx.call(action, Args::default()))
        }
        ("list_returned_names", [Value::Function(function)]) => {
            cx.heap.tuple(list_returned_names(function).map(Value::Str))
        }
        // Unlike `isinstance`, it is false for a value whose type is unknown.
        ("has_type", [value, class]) => Value::Bool(match (cx.resolve(value.clone()), class) {
            (Value::Instance(_, own), Value::Class(class)) => {
                own.iter_mro().any(|it| it.scope == class.scope)
            }
            (Value::List(_), Value::Import("list"))
            | (Value::None, Value::None)
            | (Value::Dict(_), Value::Import("dict"))
            | (Value::Str(_), Value::Import("str")) => true,
            _ => false,
        }),
        ("schedule_task", [task]) => {
            cx.process.tasks.scheduled.push((task.clone(), cx.site));
            Value::None
        }
        ("order_tasks", [earlier, later]) => {
            let [earlier, later] = [earlier, later].map(|side| match cx.heap.items(side) {
                Some(items) => items.values.iter().map(|task| cx.get_symbol(task)).collect(),
                None => vec![cx.get_symbol(side)],
            });
            // One node between the sides keeps the number of edges linear.
            let barrier = cx.create_symbol();
            let edges = &mut cx.process.tasks.edges;
            edges.extend(earlier.into_iter().map(|task| (task, barrier)));
            edges.extend(later.into_iter().map(|task| (barrier, task)));
            Value::None
        }
        ("add_entry_point", [function]) => {
            if let Value::Function(function) = function {
                cx.process.tasks.entry_points.push(function.clone());
            }
            function.clone()
        }
        _ => return None,
    })
}

fn find_function<'a>(cx: &CallContext<'a>, value: &Value<'a>) -> Option<std::rc::Rc<Function<'a>>> {
    match value {
        Value::Function(function) => Some(function.clone()),
        Value::Method(method) if let (Value::Instance(_, class), name) = &**method => {
            find_function(cx, &cx.heap.find_class_attribute(class, name)?)
        }
        _ => None,
    }
}

/// The name of each parameter, with the outermost name of its annotation: `Output` for
/// `dsl.Output[Dataset]`. A `**kwargs` parameter is named `**`.
fn list_parameters<'a>(function: &Function<'a>) -> Vec<(&'a str, Value<'a>)> {
    let Some(parameters) = function.parameters else { return Vec::new() };
    let named = parameters.iter_non_variadic_params().map(|parameter| {
        let annotation = parameter.annotation();
        let outermost = annotation.map(|it| it.as_subscript_expr().map_or(it, |node| &*node.value));
        (
            parameter.name().as_str(),
            outermost.and_then(get_last_name).map_or(Value::None, Value::Str),
        )
    });
    named.chain(parameters.kwarg.as_ref().map(|_| ("**", Value::None))).collect()
}

/// What the last statement of `function` returns, if that is a `return`.
pub fn get_final_return<'a>(function: &Function<'a>) -> Option<&'a Expr> {
    match function.body {
        Body::Block([.., Stmt::Return(last)]) => last.value.as_deref(),
        _ => None,
    }
}

fn list_returned_names<'a>(function: &Function<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    let returned = get_final_return(function);
    let names = returned.into_iter().flat_map(flatten_tuple).filter_map(Expr::as_name_expr);
    names.map(|name| name.id.as_str())
}

/// Does what an orchestrator does once it has imported the script: calls the entry points that
/// nothing has called, and then the `execute` method of each task, after those that it depends on.
pub fn run_scheduled_tasks(cx: &mut CallContext<'_>) {
    // A pipeline is defined after those that it calls.
    while let Some(function) = cx.process.tasks.entry_points.pop() {
        if !function.called.get()
            && (function.code.is_stub || function.code.file == cx.process.file)
        {
            let name = function.name;
            let command =
                Command { function: function.clone(), name, options: None, configuration: None };
            cx.process.commands.push(command);
            let result = cx.call(&Value::Function(function), Args::default());
            mark_reported(cx, &result);
        }
    }
    let (tasks, edges) = (
        std::mem::take(&mut cx.process.tasks.scheduled),
        std::mem::take(&mut cx.process.tasks.edges),
    );
    let mut needs: indexmap::IndexMap<Symbol, Vec<usize>, FxBuildHasher> =
        tasks.iter().map(|task| (cx.get_symbol(&task.0), Vec::new())).collect();
    let mut upstream = FxHashSet::default();
    for (earlier, later) in edges {
        let entry = needs.entry(earlier);
        let index = entry.index();
        entry.or_default();
        needs.entry(later).or_default().push(index);
        upstream.insert(index);
    }
    for index in sort_topologically(needs.len(), |index| needs[index].clone()) {
        if let Some((task, site)) = tasks.get(index).cloned() {
            let result = cx.with_site(site, |cx| cx.call_method(task, "execute", Args::default()));
            if !upstream.contains(&index) {
                mark_reported(cx, &result);
            }
        }
    }
}
