//! The catalog and the parameters of a Kedro project.

use std::path::{Path, PathBuf};

use super::interpolation::resolve_interpolations;
use super::parameters::{self, Data, Map};
use super::template::replace_fields;
use super::wildcards::{fill_all_wildcards, match_pattern};
use crate::vfs::{self, FileSystem, WalkEntry, WalkOptions};

/// Kinds of dataset that hold a table.
const TABLES: [&str; 6] = ["pandas", "polars", "spark", "dask", "csv", "parquet"];

/// The prefixes of the names of configuration files.
const SECTIONS: [&str; 3] = ["catalog", "parameters", "globals"];

/// How deep in an environment files are looked for.
const MAX_DEPTH: usize = 4;

/// The configuration of the default run environment.
#[derive(Default)]
pub struct Configuration {
    pub catalog: Data,
    pub parameters: Data,
    /// The files that could not be read, each with why.
    pub broken: Vec<(PathBuf, String)>,
}

impl Configuration {
    /// Reads `conf/base` and `conf/local`, whose top-level keys replace those of the former.
    pub fn read(file_system: &dyn FileSystem, project: &Path) -> Self {
        let (mut sections, mut broken) = (SECTIONS.map(|_| Map::new()), Vec::new());
        let options = WalkOptions { max_depth: Some(MAX_DEPTH), respect_gitignore: false };
        let is_visible = |entry: &WalkEntry| {
            entry.path.file_name().is_some_and(|name| !name.as_encoded_bytes().starts_with(b"."))
        };
        for directory in ["base", "local"].map(|name| project.join("conf").join(name)) {
            let mut own = SECTIONS.map(|_| Data::Null);
            for WalkEntry { path, .. } in
                vfs::walk(file_system, &directory, options, is_visible).flatten()
            {
                let relative_path = path.strip_prefix(&directory).unwrap_or(&path);
                let is_under = |prefix: &&str| {
                    relative_path.iter().any(|part| part.to_string_lossy().starts_with(prefix))
                };
                let is_readable = path
                    .extension()
                    .is_some_and(|end| end == "yml" || end == "yaml" || end == "json");
                let Some(index) = SECTIONS.iter().position(is_under).filter(|_| is_readable) else {
                    continue;
                };
                match parameters::read(file_system, &path) {
                    Ok(data) => parameters::merge(&mut own[index], data),
                    Err(cause) => broken.push((path, cause)),
                }
            }
            for (section, own) in sections.iter_mut().zip(own) {
                section.extend(own.as_object().cloned().unwrap_or_default());
            }
        }
        let [catalog, parameters, globals] =
            sections.map(|it| if it.is_empty() { Data::Null } else { it.into() });
        let [catalog, parameters] =
            [catalog, parameters].map(|data| resolve_interpolations(&data, &globals));
        Self { catalog, parameters, broken }
    }

    /// Adds a catalog entry for `dataset`, if it has none and a dataset factory matches its name.
    pub fn apply_factories(&mut self, dataset: &str) {
        let factories = self.catalog.as_object().filter(|entries| !entries.contains_key(dataset));
        let matches = factories.into_iter().flatten().filter_map(|(pattern, entry)| {
            // The pattern with the most characters outside its placeholders wins.
            let specificity = replace_fields(pattern, "{", "}", |_| String::new()).len();
            Some((specificity, match_pattern(pattern, dataset)?, entry))
        });
        if let Some((_, wildcards, entry)) = matches.max_by_key(|found| found.0) {
            let entry = fill_all_wildcards(entry, &wildcards);
            self.catalog[dataset] = entry;
        }
    }

    fn entry(&self, dataset: &str, key: &str) -> Option<&str> {
        self.catalog.get(dataset)?.get(key)?.as_str()
    }

    /// Two datasets are one if they share a file, or differ only after an `@`.
    pub fn identity<'d>(&'d self, dataset: &'d str) -> &'d str {
        self.entry(dataset, "filepath")
            .unwrap_or_else(|| dataset.split('@').next().unwrap_or(dataset))
    }

    pub fn is_table(&self, dataset: &str) -> bool {
        let kind = self.entry(dataset, "type").unwrap_or_default().to_lowercase();
        TABLES.iter().any(|table| kind.contains(table))
    }
}
