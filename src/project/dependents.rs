//! Finds the entry points that depend on named files.
//!
//! An index of imports and mentioned names gives a superset. Each candidate is then checked, and
//! stays in the run only if its analysis read one of the named files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use aho_corasick::AhoCorasick;
use rustc_hash::{FxHashMap, FxHashSet};

use super::analyse::Outcome;
use super::discover::Input;
use super::resolve::Resolver;
use super::{Language, load, walk};
use crate::path::{absolute, get_parent_directory};
use crate::python::{self, Environment, Module, Workspace, Writers};
use crate::workers;

/// A larger YAML or JSON file is data.
const MAX_PARAMETER_BYTES: u64 = 1 << 20;
const PARAMETER_EXTENSIONS: [&str; 6] = ["yaml", "yml", "json", "toml", "ini", "cfg"];
/// These libraries read parameter files that the code does not name.
const CONFIGURATION_LIBRARIES: [&str; 3] = ["hydra", "kedro", "dvc"];

pub fn is_parameter_file(path: &Path) -> bool {
    path.extension().is_some_and(|own| PARAMETER_EXTENSIONS.iter().any(|it| own == *it))
}

enum Contents {
    Code(Arc<Module>),
    Text(Vec<u8>),
}

struct IndexedFile {
    /// Absolute.
    path: PathBuf,
    contents: Contents,
}

impl IndexedFile {
    fn read(path: &Path, resolver: &Resolver, workspace: &Workspace) -> Option<Self> {
        let contents = if Language::of(path) == Some(Language::Python) {
            Contents::Code(workspace.module(path, &resolver.around(path).ok()?.catalog))
        } else {
            Contents::Text(workspace.file_system.read_at_most(path, MAX_PARAMETER_BYTES).ok()?)
        };
        Some(Self { path: path.to_owned(), contents })
    }

    fn get_bytes(&self) -> &[u8] {
        match &self.contents {
            Contents::Code(module) => module.code().as_bytes(),
            Contents::Text(bytes) => bytes,
        }
    }
}

/// Strings, of which a file must contain one in order to depend on some set of files.
#[derive(Default)]
struct Keywords {
    /// Matter only where modules are named in strings: in dynamic imports, and outside Python.
    modules: BTreeSet<String>,
    files: BTreeSet<String>,
}

impl Keywords {
    fn add_file(&mut self, path: &Path) {
        let to_string = |name: &std::ffi::OsStr| name.to_string_lossy().into_owned();
        let stem = path.file_stem().map(to_string);
        let directory = get_parent_directory(path).file_name().map(to_string);
        if Language::of(path) == Some(Language::Python) {
            self.modules.extend(if path.ends_with("__init__.py") { directory } else { stem });
        } else if is_parameter_file(path) {
            self.files.extend(stem.into_iter().chain(directory));
            self.files.extend(CONFIGURATION_LIBRARIES.map(String::from));
        } else {
            self.files.extend(path.file_name().map(to_string));
        }
    }

    /// A reader may compute the name, or take it from a TOML file, which the index lacks.
    fn add_written_name(&mut self, name: &str) {
        let stem = name.rsplit_once('.').map_or(name, |parts| parts.0);
        let words = stem.split(|character: char| !character.is_alphabetic());
        let word = words.max_by_key(|word| word.len()).filter(|word| !word.is_empty());
        self.files.extend([word.unwrap_or(name).to_owned(), ".toml".to_owned()]);
    }

    /// The indexes of the `files` that contain a keyword.
    fn search(&self, files: &[IndexedFile], indexes: &[usize]) -> Vec<usize> {
        let [modules, names] = [&self.modules, &self.files].map(|keywords| {
            // If the automaton is too large to build, every file is a candidate.
            let automaton = AhoCorasick::new(keywords).ok();
            move |bytes: &[u8]| {
                !keywords.is_empty() && automaton.as_ref().is_none_or(|it| it.is_match(bytes))
            }
        });
        let matches = workers::map_light(indexes, 64, |&index| {
            let file = &files[index];
            let names_modules = match &file.contents {
                Contents::Code(module) => module.has_dynamic_imports(),
                Contents::Text(_) => true,
            };
            let bytes = file.get_bytes();
            (names(bytes) || (names_modules && modules(bytes))).then_some(index)
        });
        matches.into_iter().flatten().collect()
    }
}

/// The absolute paths of the files that may depend on the absolute `named_paths`.
pub fn list_candidates(
    named_paths: &BTreeSet<PathBuf>,
    resolver: &Resolver,
    workspace: &Workspace,
) -> Vec<PathBuf> {
    let paths = walk::list_project_files(workspace, named_paths, resolver);
    let files = workers::map_light(&paths, 16, |path| IndexedFile::read(path, resolver, workspace));
    let files: Vec<_> = files.into_iter().flatten().collect();
    let mut importers: FxHashMap<&Path, Vec<&Path>> = FxHashMap::default();
    for file in &files {
        if let Contents::Code(module) = &file.contents {
            for imported in &module.imports {
                importers.entry(imported).or_default().push(&file.path);
            }
        }
    }

    let mut affected: FxHashSet<&Path> = FxHashSet::default();
    let mut pending: Vec<&Path> = named_paths.iter().map(PathBuf::as_path).collect();
    let mut unaffected: Vec<_> = (0..files.len()).collect();
    while !pending.is_empty() {
        let (mut keywords, mut added) = (Keywords::default(), Vec::new());
        while let Some(path) = pending.pop() {
            if affected.insert(path) {
                keywords.add_file(path);
                added.push(path);
                pending.extend(importers.get(path).into_iter().flatten());
            }
        }
        unaffected.retain(|&index| !affected.contains(files[index].path.as_path()));
        if unaffected.is_empty() {
            break;
        }
        added.retain(|path| Language::of(path) == Some(Language::Python));
        let names = workers::map(&added, |path| list_written_names(path, resolver, workspace));
        names.into_iter().flatten().flatten().for_each(|name| keywords.add_written_name(&name));
        let matches = keywords.search(&files, &unaffected);
        pending.extend(matches.into_iter().map(|index| files[index].path.as_path()));
    }
    let candidates = files.iter().map(|file| &file.path);
    candidates
        .filter(|path| affected.contains(path.as_path()) && !named_paths.contains(*path))
        .cloned()
        .collect()
}

fn list_written_names(path: &Path, resolver: &Resolver, workspace: &Workspace) -> Vec<String> {
    let Ok(settings) = resolver.around(path) else { return Vec::new() };
    let (catalog, facts) = (&settings.catalog, &settings.facts);
    let environment = Environment { catalog, facts, workspace, writers: Writers::AtOnce };
    // After a panic, the check of the file reports it.
    workers::catch_panic(|| python::list_written_names(path, &environment)).unwrap_or_default()
}

/// Of the inputs after the first `requested_count`, removes those that read none of `named_paths`.
pub fn retain_dependents(
    named_paths: &BTreeSet<PathBuf>,
    requested_count: usize,
    inputs: &mut Vec<Input>,
    outcomes: &mut Vec<Outcome>,
) {
    // The code that a requested spec names depends on that spec.
    let specs = inputs[..requested_count].iter().filter(|it| !Language::is_code(&it.path));
    let specs: FxHashSet<_> = specs.map(|input| absolute(&input.path)).collect();
    let mut used_paths = FxHashSet::default();
    let pairs = std::mem::take(inputs).into_iter().zip(std::mem::take(outcomes));
    let retained = pairs.enumerate().filter(|(index, (_, outcome))| {
        let dependencies = outcome.get_dependencies().iter();
        let paths: Vec<_> =
            dependencies.filter(|it| named_paths.contains(*it) || specs.contains(*it)).collect();
        used_paths.extend(paths.iter().copied().cloned());
        *index < requested_count || !paths.is_empty()
    });
    (*inputs, *outcomes) = retained.map(|(_, pair)| pair).unzip();
    // A named file that is no spec is no error if an entry point reads its parameters from it.
    for (input, outcome) in inputs.iter().zip(outcomes) {
        let is_refused = matches!(outcome, Outcome::Checked(file, _) if !file.errors.is_empty());
        if is_refused
            && used_paths.contains(&absolute(&input.path))
            && load::is_spec_file(input) == Some(false)
        {
            *outcome = Outcome::Foreign;
        }
    }
}
