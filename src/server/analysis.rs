//! A cancellable analysis of one snapshot of the workspace.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::documents::Documents;
use crate::diagnostic::Run;
use crate::path::get_current_directory;
use crate::project::{Options, Project};
use crate::vfs::FileSystem;

/// Each analysis has its own [`Project`], so it reads the current configuration.
pub struct Analysis {
    pub documents: Documents,
    pub project: Project,
    file_system: Arc<dyn FileSystem>,
}

impl Analysis {
    pub fn new(documents: &Documents, disk: &Arc<dyn FileSystem>, options: Options) -> Arc<Self> {
        let file_system: Arc<dyn FileSystem> = Arc::new(documents.create_overlay(disk.clone()));
        let options = Options { skip_unrelated: true, allow_empty: true, ..options };
        let project = Project::with_file_system(options, file_system.clone());
        Arc::new(Self { documents: documents.clone(), project, file_system })
    }

    /// Checks those of the absolute `paths` that exist. Each is a file or a directory.
    pub fn check_paths(&self, paths: &[PathBuf]) -> Run {
        // Messages quote paths as they are given, and should read like those of `foldlint check`.
        let current_directory = get_current_directory();
        let existing_paths = paths.iter().filter(|path| self.file_system.exists(path));
        let paths = existing_paths.map(|path| match path.strip_prefix(&current_directory) {
            Ok(relative_path) if relative_path.as_os_str().is_empty() => Path::new("."),
            Ok(relative_path) => relative_path,
            Err(_) => path,
        });
        self.project.check(&paths.collect::<Vec<_>>())
    }

    pub fn cancel(&self) {
        self.project.get_progress().cancel();
    }

    pub fn is_cancelled(&self) -> bool {
        self.project.get_progress().is_cancelled()
    }
}
