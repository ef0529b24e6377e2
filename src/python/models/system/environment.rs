//! What a script learns from its surroundings: paths and environment variables.

use std::path::PathBuf;

use crate::catalog::{Action, Kind, Role};
use crate::path::resolve;
use crate::python::context::CallContext;
use crate::python::domain::call::BoundCall;
use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::Value;
use crate::python::models::builtins::strings::{concat_strings, parent};
use crate::python::models::system::artifacts::{copy_file, get_candidate_paths, read_contents};
use crate::python::models::system::commands::{call_command, get_parameter_default};
use crate::python::models::system::configuration::{
    compose_hydra_configuration, is_parameter_file, read_configuration,
};
use crate::python::models::system::intrinsics::call_intrinsic;
use crate::python::models::system::kedro::{
    create_kedro_node, create_kedro_pipeline, find_pipelines,
};
use crate::python::models::system::options::{create_option, create_parser};
use crate::python::models::taint::get_call_symbol;

fn file_name(path: &str) -> &str {
    path.trim_end_matches('/').rsplit(['/', '\\']).next().unwrap_or(path)
}

/// A path without the extension of its file, and that extension.
fn split_extension(path: &str) -> (&str, &str) {
    let name = file_name(path);
    let dot = name.rfind('.').filter(|&dot| dot > 0 && path.ends_with(name));
    path.split_at(dot.map_or(path.len(), |dot| path.len() - name.len() + dot))
}

/// A call that reaches outside the script.
pub fn call_project_function<'a>(cx: &mut CallContext<'a>, call: BoundCall<'a>) -> Value<'a> {
    match call.entry.kind {
        Kind::Parser => create_parser(cx, call),
        Kind::Parameter => get_parameter_default(cx, &call),
        Kind::Command => call_command(cx, &call),
        Kind::Config => read_configuration(cx, &call),
        Kind::Node => create_kedro_node(cx, call),
        Kind::Nodes => create_kedro_pipeline(cx, &call),
        _ => call_system_function(cx, &call)
            .unwrap_or_else(|| Value::Text(get_call_symbol(cx, Symbol::of(call.name), &call.args))),
    }
}

fn call_system_function<'a>(cx: &mut CallContext<'a>, call: &BoundCall<'a>) -> Option<Value<'a>> {
    let path = call.text(Role::Path);
    Some(match call.entry.get_property::<Action>()? {
        Action::ImportFrom => {
            let directories = list_import_directories(cx, path?);
            cx.process.search_path.splice(0..0, directories);
            Value::None
        }
        Action::ChangeFolder => {
            (cx.process.directory, cx.process.is_directory_known) =
                (get_candidate_paths(cx, path?).likely, true);
            Value::None
        }
        Action::WorkingFolder => get_working_directory(cx),
        Action::FileName => Value::Str(file_name(path?)),
        Action::SplitExtension => {
            let (stem, extension) = split_extension(path?);
            cx.heap.tuple([stem, extension].map(Value::Str))
        }
        Action::CopyFile => {
            read_contents(cx, &Value::Str(path?), Symbol::default());
            copy_file(
                cx,
                &get_candidate_paths(cx, path?).likely,
                &get_candidate_paths(cx, call.text(Role::To)?).likely,
            );
            Value::None
        }
        Action::Environment => {
            let (name, invocation) = (call.text(Role::Name)?, cx.process.invocation.clone());
            let set = invocation
                .iter()
                .flat_map(|invocation| &invocation.environment)
                .rfind(|set| set.0 == name);
            match set {
                Some(set) => Value::Str(cx.intern(&set.1)),
                None => create_option(
                    cx,
                    &format!("${name}"),
                    call.get(Role::Default).unwrap_or(Value::None),
                ),
            }
        }
        Action::Import => cx.language.resolve_qualified_name(cx, call.text(Role::Name)?),
        Action::Intrinsic => call_intrinsic(cx, call)?,
        Action::RunCommand => {
            let line = format_command(cx, call)?;
            cx.driver.run_shell_command(cx, &line);
            cx.create_unknown()
        }
        Action::Compose => {
            let overrides = call.args.keyword("overrides").and_then(|it| cx.heap.items(it));
            let overrides: Vec<_> =
                overrides.iter().flat_map(|it| &it.values).filter_map(Value::text).collect();
            let name = call.text(Role::Name);
            let composed =
                path.and_then(|it| compose_hydra_configuration(cx, Some(it), name, &overrides));
            composed.map_or_else(|| cx.create_unknown(), |composed| composed.0)
        }
        Action::FindPipelines => find_pipelines(cx),
    })
}

fn get_working_directory<'a>(cx: &CallContext<'a>) -> Value<'a> {
    if cx.process.is_directory_known {
        concat_strings(cx, &[&cx.process.directory.to_string_lossy()])
    } else {
        Value::Str(".")
    }
}

/// An attribute of a `pathlib` path.
pub fn get_path_attribute<'a>(
    cx: &mut CallContext<'a>,
    path: &'a str,
    name: &str,
) -> Option<Value<'a>> {
    Some(match name {
        "parent" => get_parent_path(cx, path),
        "name" => Value::Str(file_name(path)),
        "stem" => Value::Str(split_extension(file_name(path)).0),
        "suffix" => Value::Str(split_extension(path).1),
        "parents" => {
            let first = Some(get_parent_path(cx, path));
            let parents = std::iter::successors(first, |directory| {
                Some(get_parent_path(cx, directory.text()?))
            });
            let parents: Vec<_> = parents.take(8).collect();
            cx.heap.tuple(parents)
        }
        _ => return None,
    })
}

/// The working directory is known only as `.`, so its parent is `..`.
pub fn get_parent_path<'a>(cx: &CallContext<'a>, path: &'a str) -> Value<'a> {
    match file_name(path) {
        "" | "." if !path.starts_with('/') && path.len() <= 2 => Value::Str(".."),
        ".." => concat_strings(cx, &[path, "/.."]),
        _ => Value::Str(parent(path)),
    }
}

/// A method of a `pathlib` path. The text of a file stands for itself by its path.
pub fn call_path_method<'a>(
    cx: &mut CallContext<'a>,
    path: &'a str,
    name: &str,
    arguments: &[&str],
) -> Option<Value<'a>> {
    Some(match (name, arguments) {
        ("with_suffix", [suffix]) => concat_strings(cx, &[split_extension(path).0, suffix]),
        ("with_stem", [stem]) => {
            concat_strings(cx, &[parent(path), "/", stem, split_extension(path).1])
        }
        ("with_name", [name]) => concat_strings(cx, &[parent(path), "/", name]),
        ("read" | "read_text" | "read_bytes", _)
            if is_parameter_file(path) || path.contains("://") =>
        {
            Value::Str(path)
        }
        _ => return None,
    })
}

/// The shell command that `subprocess.run` or `os.system` is given, with its `env` and `cwd`.
fn format_command<'a>(cx: &mut CallContext<'a>, call: &BoundCall<'a>) -> Option<String> {
    let format_word = |cx: &mut CallContext<'a>, word: &Value<'a>| match cx.collapse(word.clone()) {
        Value::Str(text) => shlex::try_quote(text).unwrap_or_default().into_owned(),
        Value::Bool(flag) => if flag { "True" } else { "False" }.into(),
        Value::Import("sys.executable") => "python".into(),
        other => other.number().map_or("$unknown".into(), |number| number.to_string()),
    };
    let mut line =
        call.args.keyword("cwd").map_or_default(|it| format!("cd {} && ", format_word(cx, it)));
    if let Some(variables) = call.args.keyword("env").and_then(|it| cx.heap.items(it)) {
        for (name, value) in variables.keys.iter().zip(&variables.values) {
            line.extend(
                name.text().map(|name| format!("export {name}={}; ", format_word(cx, value))),
            );
        }
    }
    match call.get(Role::Command)? {
        Value::Str(text) => line.push_str(text),
        words => {
            for word in &cx.heap.items(&words)?.values {
                line.extend([format_word(cx, word), " ".into()]);
            }
        }
    }
    Some(line)
}

/// The directories that `sys.path` gains. The script may be run from a directory above its own.
fn list_import_directories(cx: &CallContext<'_>, path: &str) -> Vec<PathBuf> {
    let mut directories: Vec<_> = get_candidate_paths(cx, path).all().cloned().collect();
    let exists = |directory: &PathBuf| cx.environment.workspace.file_system.is_directory(directory);
    if !cx.process.is_directory_known && !directories.iter().any(exists) {
        let mut above = cx.process.directory.ancestors().take(3).map(|base| resolve(base, path));
        directories.extend(above.find(exists));
    }
    directories
}
