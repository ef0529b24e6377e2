//! The command jobs of an Azure Machine Learning job file (CLI v2), inline or through components.

use std::path::{Path, PathBuf};

use super::command::read_commands;
use super::parameters::{self, Data, YamlVersion, convert_yaml};
use super::stage::Stage;
use super::template::{format_word, replace_fields};
use crate::path::{absolute, get_parent_directory, resolve, resolve_uri};
use crate::text::{Document, Span};
use crate::vfs::FileSystem;
use crate::yaml;

/// Whether `text` is a pipeline job or a command job.
pub fn is_job(text: &str) -> bool {
    let has_line = |start: &str| text.lines().any(|line| line.starts_with(start));
    text.contains("/commandJob.schema.json") || (has_line("type: pipeline") && has_line("jobs:"))
}

struct Pipeline<'p> {
    file_system: &'p dyn FileSystem,
    directory: &'p Path,
    definition: Data,
}

/// What an input or an output is bound to.
enum Binding {
    Path(PathBuf),
    Literal(String),
    Unknown,
}

impl Pipeline<'_> {
    /// The service mounts each output at a path of its own, which this one stands for.
    fn get_mount_path(&self, name: &str) -> PathBuf {
        self.directory.join(".azureml").join(name)
    }

    /// `value` is an entry of `inputs` or `outputs`. `depth` counts the references followed.
    fn resolve_binding(&self, value: &Data, depth: usize) -> Binding {
        let is_path = value.is_object() && value.get("default").is_none();
        let value = value.get("path").or(value.get("default")).unwrap_or(value);
        let text = format_word(value);
        let reference = text.trim().strip_circumfix("${{", "}}").map(str::trim);
        match reference.map(|name| name.split('.').collect::<Vec<_>>()).as_deref() {
            Some(["parent", "jobs", job, "outputs", name]) => {
                Binding::Path(self.resolve_output(job, &self.definition["jobs"][job], name))
            }
            Some(["parent", "inputs", name]) if depth == 0 => {
                self.resolve_binding(&self.definition["inputs"][name], depth + 1)
            }
            Some(_) => Binding::Unknown,
            None if value.is_null() || value.is_object() => Binding::Unknown,
            None if is_path => Binding::Path(resolve_uri(self.directory, &text)),
            None => Binding::Literal(text),
        }
    }

    fn resolve_output(&self, job_name: &str, job: &Data, name: &str) -> PathBuf {
        match job["outputs"][name]["path"].as_str().filter(|path| !path.contains("${{")) {
            Some(path) => resolve_uri(self.directory, path),
            None => self.get_mount_path(&format!("{job_name}/{name}")),
        }
    }

    fn read_stage(&self, name: &str, span: Span, job: &Data) -> Option<Stage> {
        let mut stage = Stage::new(name, span);
        // A sweep's `trial` is a command or a component too.
        let source = job.get("component").or(job.get("trial")).unwrap_or(job);
        let (component, directory) = match source.as_str() {
            Some(path) => {
                let file = resolve(self.directory, path.trim_prefix("file:"));
                stage.parameter_files.push(file.clone());
                let component = parameters::read(self.file_system, &file).ok()?;
                (component, get_parent_directory(&file).to_owned())
            }
            None => (source.clone(), self.directory.to_owned()),
        };
        let line = replace_fields(component["command"].as_str()?, "${{", "}}", |reference| {
            let binding = match reference.trim().split_once('.') {
                Some(("outputs", output)) => {
                    stage.outs.push(self.resolve_output(name, job, output));
                    Binding::Path(self.resolve_output(name, job, output))
                }
                Some(("inputs", input)) => {
                    let value = job["inputs"].get(input).unwrap_or(&component["inputs"][input]);
                    let binding = self.resolve_binding(value, 0);
                    if let Binding::Path(path) = &binding {
                        stage.deps.push(path.clone());
                    }
                    binding
                }
                _ => Binding::Unknown,
            };
            match binding {
                Binding::Path(path) => {
                    shlex::try_quote(&path.to_string_lossy()).unwrap_or_default().into()
                }
                Binding::Literal(text) => text,
                Binding::Unknown => format!("${}", reference.trim()),
            }
        });
        // An optional argument is left out if its input has no value.
        let line = replace_fields(&line, "$[[", "]]", |argument| {
            if argument.contains('$') { String::new() } else { argument.into() }
        });
        let directory = resolve(&directory, component["code"].as_str().unwrap_or("."));
        // The service joins the lines of a command before it runs them.
        let line = line.replace("\\\n", " ").replace("\n-", " -").replace("\n ", " ");
        stage.commands = read_commands(self.file_system, &line, &directory);
        Some(stage)
    }
}

pub fn read_stages(file_system: &dyn FileSystem, document: &Document) -> Vec<Stage> {
    let tree = yaml::parse_into(&document.text, &mut Vec::new());
    let Some(root) = tree.as_ref().and_then(|tree| tree.root()) else { return Vec::new() };
    let file = absolute(&document.path);
    let definition = convert_yaml(root, YamlVersion::V1_1);
    let pipeline = Pipeline { file_system, directory: get_parent_directory(&file), definition };
    let Some(jobs) = root.get("jobs") else {
        let span = root.entry("command").map_or_default(|entry| entry.key.span());
        return Vec::from_iter(pipeline.read_stage("command", span, &pipeline.definition));
    };
    let read_stage = |job: yaml::Entry<'_>| {
        pipeline.read_stage(job.name(), job.key.span(), &pipeline.definition["jobs"][job.name()])
    };
    jobs.entries().filter_map(read_stage).collect()
}
