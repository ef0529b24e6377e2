//! Parameter files and Hydra configurations, as the values that the script gets from them.

use std::path::{Path, PathBuf};

use crate::catalog::{Role, names};
use crate::path::get_parent_directory;
use crate::python::context::CallContext;
use crate::python::context::refinements::Origin;
use crate::python::domain::call::BoundCall;
use crate::python::domain::heap::Items;
use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::Value;
use crate::python::models::builtins::strings::concat_strings;
use crate::python::models::system::artifacts::{find_saved, get_candidate_paths};
use crate::python::models::system::files::find_written_value;
use crate::python::models::taint::{copy_value, get_call_symbol};
use crate::python::project::layout::get_project_root;
use crate::text::SourceError;
use crate::vfs::{self, WalkEntry, WalkOptions};
use crate::workflow::interpolation::resolve_interpolations;
use crate::workflow::parameters::{self, Data, YamlVersion};
use crate::workflow::{Format, dvc, hydra};

/// A mapping with more keys is data, such as a vocabulary.
const MAX_KEYS: usize = 8_192;

pub fn is_parameter_file(path: &str) -> bool {
    [".yaml", ".yml", ".json", ".toml"].iter().any(|extension| path.ends_with(extension))
}

pub fn convert_parameters<'a>(cx: &mut CallContext<'a>, data: &Data) -> Value<'a> {
    match data {
        Data::Null => Value::None,
        Data::Bool(flag) => Value::Bool(*flag),
        Data::Number(number) => {
            number.as_i64().map_or(Value::Float(number.as_f64().unwrap_or_default()), Value::Int)
        }
        Data::String(text) if text.contains("${") => Value::Text(Symbol::of(text)),
        Data::String(text) if text != hydra::MISSING => concat_strings(cx, &[text]),
        Data::Array(items) if items.len() <= crate::limits::MAX_ITEMS => {
            let values: Vec<_> = items.iter().map(|item| convert_parameters(cx, item)).collect();
            cx.heap.list(Items { type_name: Some("list"), ..Items::closed(values) })
        }
        Data::Object(entries) if entries.len() <= MAX_KEYS => {
            let convert_key =
                |key: &String| key.parse().map_or_else(|_| concat_strings(cx, &[key]), Value::Int);
            let keys = entries.keys().map(convert_key).collect();
            let values = entries.values().map(|value| convert_parameters(cx, value)).collect();
            cx.heap.dict(Items { keys, values, ..Items::default() })
        }
        _ => cx.create_unknown(),
    }
}

fn record_unreadable_file(cx: &mut CallContext<'_>, file: &Path, cause: &str) {
    let message =
        format!("the parameter file `{}` {cause}", cx.environment.workspace.shown(file).display());
    cx.builder.add_skipped(SourceError::at(cx.site.span, message));
}

/// The file of the project that the script means by `path`.
fn find_parameter_file(cx: &CallContext<'_>, path: &str) -> Option<PathBuf> {
    let (workspace, candidates) = (cx.environment.workspace, get_candidate_paths(cx, path));
    let above = workspace.directory(&cx.process.project_directory).above(workspace);
    let project =
        get_project_root(&above).unwrap_or_else(|| get_parent_directory(&candidates.scope));
    let stage = cx.process.invocation.as_ref().map(|invocation| &invocation.directory);
    let is_inside = |file: &&PathBuf| {
        file.starts_with(project) || stage.is_some_and(|directory| file.starts_with(directory))
    };
    candidates.all().filter(is_inside).find(|file| workspace.file_system.is_file(file)).cloned()
}

fn read_parameters(cx: &mut CallContext<'_>, file: &PathBuf, version: YamlVersion) -> Option<Data> {
    let workspace = cx.environment.workspace;
    let data = match version {
        YamlVersion::V1_1 => workspace.parameters(file).map(|data| (*data).clone()),
        YamlVersion::V1_2 => parameters::read_with_version(&*workspace.file_system, file, version),
    };
    // A file past the size limit holds data.
    if let Err(cause) = &data
        && !cause.starts_with("is not a file")
    {
        record_unreadable_file(cx, file, cause);
    }
    data.ok().filter(Data::is_object)
}

/// The parameter files that the script's own text or a README passes to it in an example command.
fn list_documented_files(cx: &CallContext<'_>) -> Vec<PathBuf> {
    let (file_system, script) = (&*cx.environment.workspace.file_system, &cx.process.script);
    let readmes = [get_parent_directory(script), &cx.process.project_directory];
    let sources = [script.clone()].into_iter().chain(readmes.map(|it| it.join("README.md")));
    let name = script.file_name().unwrap_or_default().to_string_lossy();
    let mut files = Vec::new();
    for text in sources.filter_map(|source| parameters::read_text(file_system, &source).ok()) {
        let text = text.replace("\\\n", " ");
        let arguments = text.lines().filter_map(|line| Some(line.split_once(&*name)?.1));
        let words = arguments.flat_map(|it| it.split([' ', '\t', '=', '"', '\'', '`']));
        for file in
            words.filter(|it| is_parameter_file(it)).filter_map(|it| find_parameter_file(cx, it))
        {
            files.extend((!files.contains(&file)).then_some(file));
        }
    }
    files
}

/// The YAML files in the project's directories of configurations.
fn list_conventional_files(cx: &CallContext<'_>) -> Vec<PathBuf> {
    let workspace = cx.environment.workspace;
    let project = workspace.directory(&cx.process.project_directory);
    let options = WalkOptions { max_depth: Some(2), respect_gitignore: false };
    let is_yaml = |path: &PathBuf| path.extension().is_some_and(|it| it == "yaml" || it == "yml");
    let mut files = Vec::new();
    for name in project.names() {
        if names::CONFIGURATION_DIRECTORIES.contains(&&*name.to_lowercase()) {
            let entries =
                vfs::walk(&*workspace.file_system, &project.path.join(name), options, |_| true);
            files.extend(entries.flatten().map(|WalkEntry { path, .. }| path).filter(is_yaml));
        }
    }
    files.sort();
    files
}

/// A file to analyse for an option such as `--config` that has no default. If there are others, the
/// scores are unverified.
fn select_example_file(cx: &mut CallContext<'_>, is_yaml: bool) -> Option<PathBuf> {
    let mut files = list_documented_files(cx);
    let is_documented = !files.is_empty();
    if !is_documented && is_yaml {
        files = list_conventional_files(cx);
    }
    let first = files.first()?;
    if files.len() > 1 || !is_documented {
        let shown = cx.environment.workspace.shown(first).display();
        cx.record_unreadable_input(format!(
            "an option without a default names this parameter file, and only `{shown}` was analysed"
        ));
    }
    files.into_iter().next()
}

/// The parameter files of the DVC pipeline around the script.
fn list_dvc_parameter_files(cx: &CallContext<'_>) -> Vec<PathBuf> {
    let mut files = Vec::from_iter(find_parameter_file(cx, dvc::PARAMETERS_FILE_NAME));
    let workspace = cx.environment.workspace;
    let mut workflows = workspace.list_workflows_around(&cx.process.script).into_iter();
    let pipeline = workflows.find(|it| Format::from_path(&it.0.path) == Some(Format::Dvc));
    for file in pipeline.iter().flat_map(|it| &it.1).flat_map(|stage| &stage.parameter_files) {
        if !files.contains(file) && workspace.file_system.is_file(file) {
            files.push(file.clone());
        }
    }
    files
}

/// `yaml.safe_load`, `json.load`, `OmegaConf.load` and `dvc.api.params_show`.
pub fn read_configuration<'a>(cx: &mut CallContext<'a>, call: &BoundCall<'a>) -> Value<'a> {
    let (path, syntax) = (call.get(Role::Path), call.text(Role::Syntax).unwrap_or("yaml"));
    // The result of `json.dumps`.
    if let Some(serialized) =
        path.as_ref().filter(|path| call.name == "loads" && path.slot().is_some())
    {
        return copy_value(cx, serialized);
    }
    if let Some(saved) = path.as_ref().and_then(|path| find_saved(cx, path, Symbol::default())) {
        return copy_value(cx, &saved);
    }
    let files = match path {
        None if syntax == "dvc" => list_dvc_parameter_files(cx),
        Some(Value::Str(path)) if is_parameter_file(path) => {
            Vec::from_iter(find_parameter_file(cx, path))
        }
        Some(Value::Unknown(symbol)) if cx.unknowns.is(symbol, Origin::Option) => {
            Vec::from_iter(select_example_file(cx, syntax.starts_with("yaml")))
        }
        _ => Vec::new(),
    };
    let is_ruamel = ["yaml-1.2", "dvc"].contains(&syntax);
    let version = if is_ruamel { YamlVersion::V1_2 } else { YamlVersion::V1_1 };
    let mut data = Data::Null;
    for file in &files {
        parameters::merge(&mut data, read_parameters(cx, file, version).unwrap_or_default());
    }
    if data.is_null() {
        let is_json_file = call.text(Role::Path).is_some_and(|path| path.ends_with(".json"));
        let written = is_json_file.then(|| find_written_value(cx, call)).flatten();
        return written.unwrap_or_else(|| {
            Value::Unknown(get_call_symbol(cx, Symbol::of(cx.process.number), &call.args))
        });
    }
    if call.is_on(Role::References) {
        data = resolve_interpolations(&data, &Data::Null);
    }
    convert_parameters(cx, &data)
}

/// The configuration `name` in `config_path`, which is relative to the calling file, and whether a
/// sweeper optimises the result of the task function. If `config_path` is not known, the nearest
/// directory of configurations that has `name` is used.
pub fn compose_hydra_configuration<'a>(
    cx: &mut CallContext<'a>,
    config_path: Option<&str>,
    name: Option<&str>,
    overrides: &[&str],
) -> Option<(Value<'a>, bool)> {
    let base = get_parent_directory(cx.session.paths.get(cx.site.span.file.0 as usize)?);
    let file_system = &*cx.environment.workspace.file_system;
    let compose = |base, path| hydra::compose(file_system, base, path, name, overrides);
    let composition = match config_path {
        Some(path) => compose(base, path),
        None => base.ancestors().take(3).find_map(|base| {
            names::CONFIGURATION_DIRECTORIES.iter().find_map(|path| compose(base, path))
        }),
    }?;
    for (file, cause) in &composition.unreadable_files {
        record_unreadable_file(cx, file, cause);
    }
    Some((convert_parameters(cx, &composition.values), composition.has_optimizing_sweeper))
}
