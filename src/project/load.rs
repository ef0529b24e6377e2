//! Reads a file and hands it to its front end.

use std::io::{self, Read, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::discover::Input;
use super::{Result, Settings};
use crate::diagnostic::LocatedError;
use crate::graph::Graph;
use crate::python::syntax::source::is_cookiecutter_template;
use crate::python::{self, LoweringResult, Module, Workspace, Writers};
use crate::spec;
use crate::text::{self, Document};
use crate::vfs::{FileSystem, Stream};
use crate::workflow::{Format, azure};

/// No more than this is read of any file. A notebook may be mostly outputs.
pub const MAX_BYTES: u64 = 1 << 30;
const MAX_SPEC_BYTES: u64 = spec::MAX_BYTES as u64;
/// A YAML or JSON file of this size is probably data, and is first judged by its two ends.
const LARGE_BYTES: u64 = 1 << 20;
const END_BYTES: u64 = 64 << 10;

/// Which front end a file's name calls for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// YAML or JSON, which may be a spec.
    Yaml,
    /// A script or a notebook.
    Python,
    /// The stages of a workflow, such as a `dvc.yaml` or a Makefile.
    Workflow,
}

impl Language {
    pub fn of(path: &Path) -> Option<Self> {
        if Format::from_path(path).is_some() {
            return Some(Self::Workflow);
        }
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "yaml" | "yml" | "json" => Some(Self::Yaml),
            "py" | "ipynb" | "qmd" => Some(Self::Python),
            _ => None,
        }
    }

    /// Whether a file is code, or a workflow that runs code.
    pub fn is_code(path: &Path) -> bool {
        matches!(Self::of(path), Some(Self::Python | Self::Workflow))
    }
}

pub enum Loaded {
    /// YAML or JSON that belongs to some other tool.
    Foreign,
    /// Python without machine learning.
    Unrelated,
    /// A Cookiecutter template that does not parse until it is filled in.
    Template,
    /// With the scripts that it runs as a workflow.
    Graph(Box<Graph>, Vec<PathBuf>),
}

/// A script or a notebook, once the workspace holds it. `None` for any other file.
pub type PrescanResult = Option<Result<Arc<Module>>>;

pub fn prescan_file(input: &Input, workspace: &Workspace) -> PrescanResult {
    let add = || {
        let Contents::Whole(bytes) = read_input(input, MAX_BYTES, false)? else {
            return Err(too_large(&input.path, MAX_BYTES));
        };
        let on_disk = input.file_system.get_contents(&input.path).is_none() && !input.named;
        Ok(workspace.add(&input.path, &bytes, on_disk, &input.settings.catalog))
    };
    (Language::of(&input.path) == Some(Language::Python) && !input.progress.is_cancelled())
        .then(add)
}

pub fn context<'a>(
    input: &'a Input,
    workspace: &'a Workspace,
    writers: Writers,
) -> python::Environment<'a> {
    let Settings { catalog, facts, .. } = &*input.settings;
    python::Environment { catalog, facts, workspace, writers }
}

pub fn load(
    input: &Input,
    prescanned: &PrescanResult,
    workspace: &Workspace,
    writers: Writers,
) -> Result<Loaded> {
    if input.progress.is_cancelled() {
        return Ok(Loaded::Foreign);
    }
    input.progress.record_started_file();
    let context = context(input, workspace, writers);
    let reading = match (prescanned, Language::of(&input.path)) {
        (Some(module), _) => python::read_module(&module.clone()?, &context),
        (None, Some(Language::Workflow)) => {
            let is_dvc = Format::from_path(&input.path) == Some(Format::Dvc);
            let document = match read_input(input, MAX_SPEC_BYTES, false)? {
                Contents::Whole(bytes) => decode(&input.path, &bytes),
                _ => Err(too_large(&input.path, MAX_SPEC_BYTES)),
            };
            match document {
                // Most Makefiles have nothing to do with machine learning.
                Err(_) if !is_dvc && !input.named => return Ok(Loaded::Foreign),
                document => return load_workflow(document?, &context),
            }
        }
        (None, _) => return load_spec(input, &context),
    };
    convert_result(reading, Loaded::Unrelated)
}

fn load_workflow(document: Arc<Document>, context: &python::Environment<'_>) -> Result<Loaded> {
    convert_result(python::read_stages(document, context), Loaded::Foreign)
}

fn convert_result(result: LoweringResult, unrelated: Loaded) -> Result<Loaded> {
    match result {
        LoweringResult::Unrelated => Ok(unrelated),
        LoweringResult::Graph(graph, covered) => Ok(Loaded::Graph(graph, covered)),
        LoweringResult::Failed(document, _) if is_cookiecutter_template(&document) => {
            Ok(Loaded::Template)
        }
        LoweringResult::Failed(document, problems) => Err(LocatedError::all(&[document], problems)),
    }
}

fn load_spec(input: &Input, context: &python::Environment<'_>) -> Result<Loaded> {
    let document = match read_input(input, MAX_SPEC_BYTES, !input.named)? {
        Contents::Data => return Ok(Loaded::Foreign),
        Contents::Whole(bytes) if str::from_utf8(&bytes).is_ok_and(azure::is_job) => {
            return load_workflow(decode(&input.path, &bytes)?, context);
        }
        Contents::Whole(bytes) | Contents::Head(bytes) if !input.named && !is_spec(&bytes) => {
            return Ok(Loaded::Foreign);
        }
        Contents::Head(_) => return Err(too_large(&input.path, MAX_SPEC_BYTES)),
        Contents::Whole(bytes) => decode(&input.path, &bytes)?,
    };
    match spec::read(document.clone(), &input.settings.catalog) {
        Ok(graph) => Ok(Loaded::Graph(Box::new(graph), Vec::new())),
        Err(problems) => Err(LocatedError::all(&[document], problems)),
    }
}

/// Whether `input` is a spec. `None` unless it is readable YAML or JSON.
pub fn is_spec_file(input: &Input) -> Option<bool> {
    let is_yaml = Language::of(&input.path) == Some(Language::Yaml);
    match is_yaml.then(|| read_input(input, MAX_SPEC_BYTES, false))? {
        Ok(Contents::Whole(bytes)) => Some(is_spec(&bytes)),
        _ => None,
    }
}

/// It forgives bad bytes, so that a spec in a wrong encoding is reported and not passed over.
fn is_spec(bytes: &[u8]) -> bool {
    spec::is_spec(&encoding_rs::UTF_8.decode(bytes).0)
}

/// A file that belongs to foldlint itself: a configuration or a baseline.
pub fn read_document(file_system: &dyn FileSystem, path: &Path) -> Result<Arc<Document>> {
    decode(path, &read_whole(file_system, path, MAX_SPEC_BYTES)?)
}

/// All that a pipe or a device gives.
pub fn read_stream(file_system: &dyn FileSystem, path: &Path) -> Result<Vec<u8>> {
    let is_python = Language::of(path) == Some(Language::Python);
    read_whole(file_system, path, if is_python { MAX_BYTES } else { MAX_SPEC_BYTES })
}

fn read_whole(file_system: &dyn FileSystem, path: &Path, limit: u64) -> Result<Vec<u8>> {
    match read(file_system, path, limit, false) {
        Ok(Contents::Whole(bytes)) => Ok(bytes),
        Ok(Contents::Head(_) | Contents::Data) => Err(too_large(path, limit)),
        Err(error) => Err(vec![LocatedError::unreadable(path, &error)]),
    }
}

fn decode(path: &Path, bytes: &[u8]) -> Result<Arc<Document>> {
    let text = text::decode(bytes).ok_or_else(|| {
        vec![LocatedError::new(path, "the file is not UTF-8 text").with_help("save it as UTF-8")]
    })?;
    Ok(Arc::new(Document::new(path, text)))
}

enum Contents {
    Whole(Vec<u8>),
    /// The start of a file that is past the limit.
    Head(Vec<u8>),
    /// A large file that does not mention foldlint at either end.
    Data,
}

fn read_input(input: &Input, limit: u64, may_be_data: bool) -> Result<Contents> {
    read(&*input.file_system, &input.path, limit, may_be_data)
        .map_err(|error| vec![LocatedError::unreadable(&input.path, &error)])
}

fn read(
    file_system: &dyn FileSystem,
    path: &Path,
    limit: u64,
    may_be_data: bool,
) -> io::Result<Contents> {
    let size = file_system.read_metadata(path)?.size;
    let mut file = file_system.open_stream(path)?;
    if may_be_data && size > LARGE_BYTES && !ends_mention_foldlint(&mut *file)? {
        return Ok(Contents::Data);
    }
    let max_length = if size > limit { END_BYTES } else { limit + 1 };
    let mut bytes = Vec::with_capacity(size.min(max_length) as usize + 1);
    // A pipe has no size until it is read.
    let length = file.take(max_length).read_to_end(&mut bytes)? as u64;
    Ok(if size.max(length) > limit { Contents::Head(bytes) } else { Contents::Whole(bytes) })
}

/// A spec's top-level keys stand before or after its steps, which are the bulk of it.
fn ends_mention_foldlint(file: &mut dyn Stream) -> io::Result<bool> {
    let mut ends = vec![0; 2 * END_BYTES as usize];
    let (head, tail) = ends.split_at_mut(END_BYTES as usize);
    file.read_exact(head)?;
    file.seek(SeekFrom::End(-(END_BYTES as i64)))?;
    file.read_exact(tail)?;
    file.rewind()?;
    Ok(encoding_rs::UTF_8.decode(&ends).0.contains("foldlint"))
}

fn too_large(path: &Path, limit: u64) -> Vec<LocatedError> {
    vec![LocatedError::new(path, format!("the file is over the limit of {} MiB", limit >> 20))]
}
