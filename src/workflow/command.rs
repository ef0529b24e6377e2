//! The Python that a line of shell runs.

use std::path::{Path, PathBuf};

use super::parameters::{self, Data};
use super::template::{MAX_LENGTH, replace_fields};
use crate::path::{resolve, resolve_uri};
use crate::vfs::FileSystem;

/// How deep shell scripts may run each other.
const MAX_SCRIPT_DEPTH: usize = 2;

/// Words of the shell's compound commands that a simple command may follow.
const KEYWORDS: [&str; 8] = ["do", "done", "then", "else", "fi", "{", "}", "!"];

/// Commands that make no data and fit nothing.
const HARMLESS: [&str; 16] = [
    ".", ":", "for", "if", "chmod", "echo", "ls", "mkdir", "pip", "pwd", "rm", "set", "sleep",
    "source", "touch", "true",
];

/// Commands that run the rest of their line in some environment.
const LAUNCHERS: [&str; 15] = [
    "accelerate",
    "conda",
    "env",
    "exec",
    "hatch",
    "mamba",
    "micromamba",
    "nice",
    "nohup",
    "pdm",
    "pipenv",
    "pixi",
    "poetry",
    "time",
    "uv",
];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// A script or a notebook.
    File(PathBuf),
    /// `python -m package.module`.
    Module(String),
}

/// One run of Python.
#[derive(Clone, Debug, PartialEq)]
pub struct Invocation {
    pub target: Target,
    pub arguments: Vec<String>,
    /// The working directory.
    pub directory: PathBuf,
    pub environment: Vec<(String, String)>,
    /// What papermill sets in a notebook.
    pub parameters: Vec<(String, Data)>,
    /// The variables that are defined before the script starts.
    pub globals: Vec<(String, Data)>,
    /// The shell scripts and parameter files that it was read from.
    pub source_files: Vec<PathBuf>,
}

impl Invocation {
    pub fn new(target: Target, directory: &Path) -> Self {
        let (arguments, environment, parameters, globals, source_files) = Default::default();
        let directory = directory.to_owned();
        Self { target, arguments, directory, environment, parameters, globals, source_files }
    }

    /// Whether it gives the script any value that the script alone does not show.
    pub fn has_inputs(&self) -> bool {
        !(self.arguments.is_empty() && self.parameters.is_empty() && self.globals.is_empty())
            || self.environment.iter().any(|variable| variable.0 != "PYTHONPATH")
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Python(Invocation),
    /// `cp` or `mv`, from one path to another.
    Copy(PathBuf, PathBuf),
    /// Why it can't be read.
    Other(String),
}

/// Cuts a line at `&&`, `;`, `|` and line ends that stand outside quotes.
fn split_simple_commands(line: &str) -> Vec<&str> {
    let (mut pieces, mut start, mut quote, mut last) = (Vec::new(), 0, None, ' ');
    for (at, c) in line.char_indices() {
        match (quote, c) {
            _ if last == '\\' => {}
            (None, '#') if last.is_whitespace() => quote = Some('\n'),
            (Some('\n'), '\n') => {
                pieces.push(&line[start..at]);
                (start, quote) = (at + 1, None);
            }
            (None, '"' | '\'') => quote = Some(c),
            (Some(open), _) if c == open => quote = None,
            (None, '&' | ';' | '|' | '\n') if last != '>' => {
                pieces.push(&line[start..at]);
                start = at + 1;
            }
            _ => {}
        }
        last = c;
    }
    pieces.push(&line[start..]);
    pieces
}

fn program_name(word: &str) -> &str {
    word.rsplit(['/', '\\']).next().unwrap_or(word).trim_end_matches(".exe")
}

fn is_python(word: &str) -> bool {
    let name = program_name(word).trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    ["python", "py", "ipython", "torchrun", "deepspeed", "spark-submit"].contains(&name)
        // A variable such as `$PYTHON`.
        || (word.starts_with('$') && !is_code(word) && word.to_lowercase().contains("python"))
}

fn is_code(word: &str) -> bool {
    [".py", ".ipynb", ".qmd"].iter().any(|extension| word.ends_with(extension))
}

fn is_notebook_runner(word: &str) -> bool {
    ["papermill", "jupyter", "nbconvert", "quarto"].contains(&program_name(word))
}

/// Windows paths keep their backslashes, which a POSIX shell would drop.
fn split_words(command: &str) -> Option<Vec<String>> {
    let joined = command.replace("\\\n", " ");
    let mut chars = joined.trim().trim_matches(['(', ')']).chars().peekable();
    let slashed = std::iter::from_fn(|| {
        let c = chars.next()?;
        let is_separator =
            c == '\\' && chars.peek().is_some_and(|next| next.is_alphanumeric() || *next == '_');
        Some(if is_separator { '/' } else { c })
    });
    let mut words = shlex::split(&slashed.collect::<String>())?;
    let is_redirection =
        |word: &String| word.trim_start_matches(['1', '2']).starts_with(['>', '<']);
    words.truncate(words.iter().position(is_redirection).unwrap_or(words.len()));
    Some(words)
}

/// Replaces `$NAME`, `${NAME}` and `${NAME:-default}` where the value is known.
fn expand_variables(word: &str, variables: &[(String, String)]) -> String {
    let find_value = |name: &str| Some(variables.iter().rfind(|it| it.0 == name)?.1.as_str());
    let word = replace_fields(word, "${", "}", |field| {
        let (name, default) = field.split_once(":-").map_or((field, None), |it| (it.0, Some(it.1)));
        find_value(name).or(default).map_or_else(|| format!("${name}"), String::from)
    });
    let mut parts = word.split('$');
    let mut expanded = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (name, rest) = part
            .split_at(part.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(part.len()));
        match find_value(name).filter(|_| expanded.len() <= MAX_LENGTH) {
            Some(value) => expanded.extend([value, rest]),
            None => expanded.extend(["$", part]),
        }
    }
    expanded
}

/// The state of a shell that reads commands.
#[derive(Clone)]
struct Shell<'s> {
    file_system: &'s dyn FileSystem,
    directory: PathBuf,
    variables: Vec<(String, String)>,
    /// The shell scripts that are running, the innermost last.
    scripts: Vec<PathBuf>,
}

/// Reads the commands of `line`, which starts in `directory`.
pub fn read_commands(file_system: &dyn FileSystem, line: &str, directory: &Path) -> Vec<Command> {
    let (variables, scripts) = Default::default();
    Shell { file_system, directory: directory.into(), variables, scripts }.read_text(line)
}

impl Shell<'_> {
    fn read_text(mut self, text: &str) -> Vec<Command> {
        let mut commands = Vec::new();
        for command in split_simple_commands(&text.replace("\r\n", "\n")) {
            let Some(words) = split_words(command) else {
                commands.push(Command::Other("its command has a quote that is not closed".into()));
                continue;
            };
            let words: Vec<_> =
                words.iter().map(|it| expand_variables(it, &self.variables)).collect();
            let words = words.iter().map(String::as_str).skip_while(|it| KEYWORDS.contains(it));
            commands.extend(self.read_words(&words.collect::<Vec<_>>()));
        }
        commands
    }

    fn read_words(&mut self, words: &[&str]) -> Vec<Command> {
        let count_assignments =
            |words: &[&str]| words.iter().take_while(|word| word.contains('=')).count();
        let mut rest = &words[count_assignments(words)..];
        if rest.first().is_some_and(|first| LAUNCHERS.contains(&program_name(first))) {
            let starts = |word: &&str| {
                is_python(word) || is_code(word) || is_notebook_runner(word) || *word == "-m"
            };
            rest = &rest[rest.iter().position(starts).unwrap_or(0)..];
        }
        rest = &rest[usize::from(rest.first() == Some(&"export"))..];
        rest = &rest[count_assignments(rest)..];
        let assigned = words[..words.len() - rest.len()].iter().filter_map(|it| it.split_once('='));
        let assigned = assigned.map(|(name, value)| (name.to_owned(), value.to_owned()));
        let environment = || self.variables.iter().cloned().chain(assigned.clone()).collect();
        let command = match rest {
            [] => {
                self.variables.extend(assigned);
                return Vec::new();
            }
            // The directory of a shell script is written `$(dirname "$0")`, which is not evaluated.
            ["cd", to, ..] => {
                if !to.contains('$') {
                    self.directory = resolve(&self.directory, to);
                }
                return Vec::new();
            }
            ["cp" | "mv", .., from, to] | ["aws" | "gsutil" | "gcloud", .., "cp", from, to] => {
                Command::Copy(resolve_uri(&self.directory, from), resolve_uri(&self.directory, to))
            }
            [program, ..] if HARMLESS.contains(program) || *program == "tee" => return Vec::new(),
            ["bash" | "sh" | "zsh", script, arguments @ ..] | [script, arguments @ ..]
                if let Some(commands) = self.read_script(script, arguments, environment()) =>
            {
                return commands;
            }
            [program, ..] => match read_invocation(self.file_system, rest, &self.directory) {
                Some(mut invocation) => {
                    invocation.source_files.extend_from_slice(&self.scripts);
                    Command::Python(Invocation { environment: environment(), ..invocation })
                }
                None if is_python(program) => {
                    Command::Other("its command names no script or module".into())
                }
                None => Command::Other(format!("`{program}` is not a Python script or a notebook")),
            },
        };
        vec![command]
    }

    /// The commands of a shell script. Each is read once, whatever loop or condition encloses it.
    fn read_script(
        &self,
        script: &str,
        arguments: &[&str],
        mut variables: Vec<(String, String)>,
    ) -> Option<Vec<Command>> {
        if !script.ends_with(".sh") || self.scripts.len() >= MAX_SCRIPT_DEPTH {
            return None;
        }
        let file = resolve(&self.directory, script);
        let text = parameters::read_text(self.file_system, &file).ok()?;
        variables
            .extend((1..).zip(arguments).map(|(at, word)| (format!("{at}"), word.to_string())));
        let scripts = [&self.scripts[..], &[file]].concat();
        Some(Shell { variables, scripts, ..self.clone() }.read_text(&text))
    }
}

fn read_invocation(
    file_system: &dyn FileSystem,
    words: &[&str],
    directory: &Path,
) -> Option<Invocation> {
    let first = *words.first()?;
    if !(is_python(first) || is_code(first) || is_notebook_runner(first) || first == "-m") {
        return None;
    }
    let at = words.iter().position(|word| is_code(word) || ["-m", "-c"].contains(word))?;
    let (target, arguments) = match &words[at..] {
        ["-m", runner, ..] if is_notebook_runner(runner) => {
            return read_invocation(file_system, &words[at + 1..], directory);
        }
        ["-m", module, arguments @ ..] => (Target::Module((*module).into()), arguments),
        [file, arguments @ ..] if is_code(file) => {
            (Target::File(resolve(directory, file)), arguments)
        }
        _ => return None,
    };
    let after = |flags: &'static [&str]| {
        (0..words.len()).filter(|&at| flags.contains(&words[at])).map(|at| &words[at + 1..])
    };
    let (mut directory, mut given, mut source_files) =
        (directory.to_owned(), Vec::new(), Vec::new());
    if program_name(first) == "papermill" {
        for file in after(&["-f", "--parameters_file"]).filter_map(<[_]>::first) {
            source_files.push(resolve(&directory, file));
            if let Ok(Data::Object(entries)) =
                parameters::read(file_system, &resolve(&directory, file))
            {
                given.extend(entries);
            }
        }
        let pairs =
            after(&["-p", "--parameters", "-r", "--parameters_raw"]).filter_map(<[_]>::first_chunk);
        given.extend(pairs.map(|&[name, value]| (name.into(), parameters::parse_scalar(value))));
        if let Some(to) = after(&["--cwd"]).find_map(<[_]>::first) {
            directory = resolve(&directory, to);
        }
    } else if let (true, Target::File(notebook)) = (is_notebook_runner(first), &target) {
        // Jupyter starts a notebook's kernel beside it.
        directory = crate::path::get_parent_directory(notebook).to_owned();
    }
    let arguments = arguments.iter().map(|&word| word.into()).collect();
    Some(Invocation {
        arguments,
        parameters: given,
        source_files,
        ..Invocation::new(target, &directory)
    })
}
