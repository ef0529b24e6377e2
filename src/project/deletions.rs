//! Finds the entry points that depended on files which a commit deletes.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use super::dependents::is_parameter_file;
use super::resolve::Resolver;
use super::{Language, Options, Origin, Project};
use crate::path::{get_current_directory, relative};
use crate::vfs::{OverlayFileSystem, git};

/// Restores the deleted files of `revision` in memory, and lists their dependents there.
pub fn list_former_dependents(resolver: &Resolver, revision: &str) -> io::Result<Vec<PathBuf>> {
    let file_system = &resolver.file_system;
    let Some(repository) = file_system.find_repository(&get_current_directory()) else {
        return Ok(Vec::new());
    };
    let mut deleted_paths = git::list_deleted_files(&repository, revision)?;
    deleted_paths.retain(|path| Language::of(path).is_some() || is_parameter_file(path));
    let overlay = OverlayFileSystem::new(file_system.clone());
    for path in &deleted_paths {
        let object = format!("{revision}:{}", relative(path, &repository));
        overlay.insert_file(path, git::read_output(&repository, &["cat-file", "blob", &object])?);
    }
    let options = Options {
        config: resolver.options.config.clone(),
        exclude: resolver.options.exclude.clone(),
        baseline: Origin::None,
        skip_unrelated: true,
        check_dependents: true,
        ..Options::default()
    };
    let run = Project::with_file_system(options, Arc::new(overlay)).check(&deleted_paths);
    Ok(run.files.into_iter().map(|file| file.path).filter(|it| file_system.exists(it)).collect())
}
