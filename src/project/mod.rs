//! From paths and configuration to checked files: [`Project::check`].

mod analyse;
mod anchor;

pub mod baseline;
mod causes;
mod code;
mod config;
mod consumers;
mod data;
mod deletions;
mod dependents;
pub mod diff;
mod discover;
mod drift;
mod facts;
mod fix;
mod gaps;
mod ignores;
mod load;
mod merge;
mod patterns;
pub(crate) mod profile;
mod progress;
mod resolve;
mod settings;
mod status;
mod walk;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use config::rule_named;
use discover::{Discovery, Found};
pub use load::{Language, MAX_BYTES};

pub use progress::Progress;
pub(crate) use resolve::NAMES as CONFIGURATION_NAMES;
use resolve::Resolver;
pub use settings::Settings;
pub(crate) use walk::is_foreign_name;

use crate::diagnostic::{LocatedError, Run};
use crate::python::Workspace;
use crate::rules::{Impact, Rule, Severity};
use crate::vfs::{FileSystem, OsFileSystem};
use crate::workers;

type Result<T> = std::result::Result<T, Vec<LocatedError>>;

/// Where a file that the project relies on comes from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    /// The nearest configuration, or the baseline that it names.
    #[default]
    Nearest,
    File(PathBuf),
    None,
}

/// What a caller decides. Each value that is set wins over the configuration.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub config: Origin,
    pub baseline: Origin,
    pub fail_on: Option<Severity>,
    pub fail_on_impact: Option<Impact>,
    /// If there are any, only these rules report.
    pub select: Vec<&'static Rule>,
    pub ignore: Vec<&'static Rule>,
    /// More patterns to exclude, as in a `.gitignore` in the working directory.
    pub exclude: Vec<String>,
    /// Treat named files like files found in a directory.
    pub skip_unrelated: bool,
    /// Also check the entry points that depend on a named file.
    pub check_dependents: bool,
    /// Also check the entry points that depended on a file which this git revision has and the
    /// working tree lacks.
    pub deleted_since: Option<String>,
    /// A run that finds no file passes.
    pub allow_empty: bool,
    /// Fill [`crate::diagnostic::Checked::graph`]. Memory then grows with the number of files.
    pub keep_graphs: bool,
    /// The absolute path and the offset of a Python variable, whose values each graph records.
    #[doc(hidden)]
    pub probe: Option<(PathBuf, u32)>,
    /// Fill [`crate::Diagnostic::fix`]. Each finding then costs at least two more checks of its file.
    pub compute_fixes: bool,
    /// Read the tables that sources name, and check the facts against them.
    pub read_data: bool,
}

/// Checks files under one set of [`Options`]. It reads each configuration file once.
#[derive(Debug)]
pub struct Project {
    resolver: Arc<Resolver>,
}

impl Default for Project {
    fn default() -> Self {
        Self::new(Options::default())
    }
}

impl Project {
    /// A project that reads the disk.
    pub fn new(options: Options) -> Self {
        Self::with_file_system(options, Arc::new(OsFileSystem))
    }

    /// A project that reads `file_system`, such as an overlay with an editor's unsaved files.
    pub fn with_file_system(options: Options, file_system: Arc<dyn FileSystem>) -> Self {
        Self { resolver: Arc::new(Resolver::new(options, file_system)) }
    }

    /// Checks files, and the specs, scripts and notebooks in directories.
    pub fn check(&self, paths: &[impl AsRef<Path>]) -> Run {
        let mut discovery = Discovery::new(&self.resolver);
        paths.iter().for_each(|path| discovery.add(path.as_ref()));
        if let Some(revision) = &self.resolver.options.deleted_since {
            match deletions::list_former_dependents(&self.resolver, revision) {
                Ok(paths) => paths.iter().for_each(|path| discovery.add_found(path)),
                Err(error) => {
                    let message =
                        format!("cannot list the files deleted since `{revision}`: {error}");
                    return Run {
                        failures: vec![LocatedError::new("", message)],
                        ..Run::default()
                    };
                }
            }
        }
        self.run(discovery)
    }

    /// Checks `bytes` as if the file `path` held them.
    pub fn check_bytes(&self, path: impl AsRef<Path>, bytes: impl Into<Vec<u8>>) -> Run {
        let mut discovery = Discovery::new(&self.resolver);
        discovery.add_named(path.as_ref(), Some(bytes.into()));
        self.run(discovery)
    }

    /// Counts the files of every check that this project runs.
    pub fn get_progress(&self) -> &Progress {
        &self.resolver.progress
    }

    /// The settings for the files in `directory`, or what is wrong with their configuration.
    pub fn settings(&self, directory: &Path) -> Result<Arc<Settings>> {
        self.resolver.settings(directory).map_err(|errors| errors.to_vec())
    }

    /// Adds the files that may depend on the named ones.
    fn add_candidates(&self, discovery: &mut Discovery<'_>, workspace: &Workspace) {
        let Found { inputs, named_paths, .. } = discovery.get_found();
        // No entry point reads a spec.
        let mut named_paths = named_paths.clone();
        for input in inputs.iter().filter(|input| load::is_spec_file(input) == Some(true)) {
            named_paths.remove(&crate::path::absolute(&input.path));
        }
        if named_paths.is_empty() {
            return;
        }
        // The workspace keeps the first reading of a file, with the path as the user wrote it.
        workers::map_light(inputs, 1, |input| {
            _ = workers::catch_panic(|| load::prescan_file(input, workspace))
        });
        for path in dependents::list_candidates(&named_paths, &self.resolver, workspace) {
            discovery.add_found(workspace.shown(&path));
        }
    }

    fn run(&self, mut discovery: Discovery<'_>) -> Run {
        let file_system = discovery.get_found().file_system.clone();
        let options = &self.resolver.options;
        let fixer = options.compute_fixes.then(|| {
            Self::with_file_system(
                Options { check_dependents: false, ..options.clone() },
                file_system.clone(),
            )
        });
        let resolver = self.resolver.clone();
        let mut workspace = Workspace::new(
            file_system.clone(),
            Box::new(move |directory| walk::list_nearby_files(&*file_system, directory, &resolver)),
        );
        workspace.probe = options.probe.clone();
        let requested_count = discovery.get_found().inputs.len();
        self.add_candidates(&mut discovery, &workspace);
        let Found { mut inputs, mut failures, named_paths, .. } = discovery.finish();
        let outcomes = analyse::all(&inputs, &workspace, options.keep_graphs);
        let mut outcomes = outcomes.unwrap_or_else(|error| {
            failures.push(LocatedError::no_thread(&error));
            Vec::new()
        });
        failures.extend(
            code::link(&self.resolver, &workspace, &mut inputs, &mut outcomes)
                .err()
                .unwrap_or_default(),
        );
        if !named_paths.is_empty() {
            dependents::retain_dependents(
                &named_paths,
                requested_count,
                &mut inputs,
                &mut outcomes,
            );
        }
        consumers::remove_superseded_findings(&mut outcomes);
        let mut run = merge::run(&inputs, outcomes, failures);
        if let Some(fixer) = fixer {
            fixer.attach_fixes(&mut run);
        }
        if run.is_empty() && !options.allow_empty {
            run.failures.push(
                LocatedError::new("", "found no spec, Python file or notebook to check")
                    .with_help("look at the path, .gitignore and `exclude`, or pass --allow-empty"),
            );
        }
        run
    }
}
