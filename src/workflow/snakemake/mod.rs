//! The rules of a Snakefile and of the files that it includes.

mod expressions;

use std::path::{Path, PathBuf};

use serde_json::json;

use self::expressions::{evaluate_arguments, list_words};
use super::command::{Command, Invocation, Target, read_commands};
use super::parameters::{self, Data, Map};
use super::stage::Stage;
use super::template::replace_fields;
use super::wildcards::{FilePatterns, Wildcards, fill_all_wildcards, instantiate_rules};
use crate::path::{absolute, get_parent_directory, resolve};
use crate::text::{Document, Span};
use crate::vfs::FileSystem;

struct Rule {
    name: String,
    span: Span,
    /// The directory of the file that defines it, which `script` and `notebook` are relative to.
    source_directory: PathBuf,
    /// The arguments of each directive, such as `input`.
    directives: Data,
}

struct Reader<'r> {
    file_system: &'r dyn FileSystem,
    working_directory: PathBuf,
    /// The top-level variables, with `config` and `rules`.
    variables: Data,
    rules: Vec<Rule>,
    read_files: Vec<PathBuf>,
}

/// Splits `text` at each line that has the indentation of its first statement. Gives the offset and
/// the text of each part.
fn split_statements(text: &str) -> Vec<(usize, &str)> {
    let (mut starts, mut offset, mut outer_width, mut is_in_string) = (Vec::new(), 0, None, false);
    for line in text.split_inclusive('\n') {
        let code = line.trim_start();
        let width = line.len() - code.len();
        if !is_in_string
            && code.starts_with(|c: char| c.is_alphabetic() || c == '_')
            && width <= *outer_width.get_or_insert(width)
        {
            starts.push(offset + width);
        }
        is_in_string ^= (line.matches("\"\"\"").count() + line.matches("'''").count()) % 2 == 1;
        offset += line.len();
    }
    let ends = starts.iter().copied().skip(1).chain([text.len()]);
    starts.iter().zip(ends).map(|(&start, end)| (start, &text[start..end])).collect()
}

impl Reader<'_> {
    /// `include_span` is the statement of the main file through which `file` is included.
    fn read_file(&mut self, file: &Path, text: &str, include_span: Option<Span>) {
        let directory = get_parent_directory(file);
        for (offset, statement) in split_statements(text) {
            let Some(at) = statement.find([':', '=']) else { continue };
            let (header, body) = (statement[..at].trim(), &statement[at + 1..]);
            let span = include_span.unwrap_or(Span::new(offset, offset + header.len()));
            let evaluate = || evaluate_arguments(body, &self.variables).remove("0");
            let evaluate_path = |base| Some(resolve(base, evaluate()?.as_str()?));
            match header.split_whitespace().collect::<Vec<_>>()[..] {
                [name] if statement[at..].starts_with('=') => {
                    if let Some(value) = evaluate().filter(|_| !["config", "rules"].contains(&name))
                    {
                        self.variables[name] = value;
                    }
                }
                ["rule" | "checkpoint", name] => self.add_rule(name, span, directory, body),
                ["workdir"] if let Some(path) = evaluate_path(&self.working_directory) => {
                    self.working_directory = path;
                }
                ["configfile"] if let Some(path) = evaluate_path(&self.working_directory) => {
                    let values = parameters::read(self.file_system, &path).unwrap_or_default();
                    parameters::merge(&mut self.variables["config"], values);
                    self.read_files.push(path);
                }
                ["include"]
                    if let Some(path) = evaluate_path(directory)
                        && !self.read_files.contains(&path)
                        && let Ok(text) = parameters::read_text(self.file_system, &path) =>
                {
                    self.read_files.push(path.clone());
                    self.read_file(&path, &text, Some(span));
                }
                _ => {}
            }
        }
    }

    fn add_rule(&mut self, name: &str, span: Span, directory: &Path, body: &str) {
        let statements = split_statements(body).into_iter();
        let directives = statements.filter_map(|(_, statement)| statement.split_once(':'));
        let directives: Data = directives
            .map(|(name, source)| {
                (name.trim(), Data::from(evaluate_arguments(source, &self.variables)))
            })
            .collect();
        self.variables["rules"][name] = directives.clone();
        let source_directory = directory.to_owned();
        self.rules.push(Rule { name: name.into(), span, source_directory, directives });
    }

    /// The `snakemake` object of a job, which is also what a `shell` command's fields refer to.
    fn create_job_object(&self, rule: &Rule, wildcards: &Wildcards) -> Data {
        let mut job = json!({ "config": self.variables["config"], "wildcards": wildcards });
        for name in ["input", "output", "params", "log"] {
            job[name] = fill_all_wildcards(&rule.directives[name], wildcards);
        }
        job
    }

    fn create_stage(&self, rule: &Rule, wildcards: &Wildcards) -> Stage {
        let (mut job, directory) =
            (self.create_job_object(rule, wildcards), &self.working_directory);
        let [deps, outs] = ["input", "output"].map(|name| {
            list_words(&job[name]).iter().map(|path| resolve(directory, path)).collect()
        });
        let (parameter_files, stage) = (self.read_files.clone(), Stage::new(&rule.name, rule.span));
        let mut stage = Stage { deps, outs, parameter_files, ..stage };
        let shell = rule.directives["shell"]["0"].as_str();
        let script = ["script", "notebook"].iter().find_map(|it| rule.directives[it]["0"].as_str());
        let expand_field = |field: &str| {
            let field = field.trim_suffix(":q");
            let value = parameters::lookup(&job, field);
            let value = value.or_else(|| parameters::lookup(&self.variables, field));
            value.map_or_else(|| format!("${field}"), |value| list_words(value).join(" "))
        };
        if let Some(shell) = shell {
            let line = replace_fields(shell, "{", "}", expand_field);
            stage.commands = read_commands(self.file_system, &line, directory);
        } else if let Some(script) =
            script.filter(|it| it.ends_with(".py") || it.ends_with(".ipynb"))
        {
            // Named files can be indexed by position too.
            for name in ["input", "output"] {
                let paths = list_words(&job[name]).into_iter().enumerate();
                let mut entries: Map<_, _> = job[name].as_object().cloned().unwrap_or_default();
                entries.extend(paths.map(|(index, path)| (index.to_string(), path.into())));
                job[name] = entries.into();
            }
            let target = Target::File(resolve(&rule.source_directory, script));
            let globals = vec![("snakemake".into(), job)];
            stage.commands.push(Command::Python(Invocation {
                globals,
                ..Invocation::new(target, directory)
            }));
        } else if !stage.outs.is_empty() {
            stage
                .commands
                .push(Command::Other("it has no `shell` command or Python `script`".into()));
        }
        stage
    }
}

pub fn read_stages(file_system: &dyn FileSystem, document: &Document) -> Vec<Stage> {
    let file = absolute(&document.path);
    let directory = get_parent_directory(&file);
    // Snakemake finds `workflow/Snakefile` from the directory above it.
    let is_nested = directory.ends_with("workflow");
    let mut reader = Reader {
        file_system,
        working_directory: if is_nested { get_parent_directory(directory) } else { directory }
            .into(),
        variables: json!({ "config": {}, "rules": {} }),
        rules: Vec::new(),
        read_files: Vec::new(),
    };
    reader.read_file(&file, &document.text, None);
    let get_patterns = |rule: &Rule| FilePatterns {
        inputs: list_words(&rule.directives["input"]),
        outputs: list_words(&rule.directives["output"]),
    };
    let patterns: Vec<_> = reader.rules.iter().map(get_patterns).collect();
    let jobs = instantiate_rules(&patterns, true).into_iter();
    jobs.map(|(index, wildcards)| reader.create_stage(&reader.rules[index], &wildcards)).collect()
}
