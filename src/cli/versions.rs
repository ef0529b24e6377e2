//! Checks and compares two versions of some files, for `diff` and `report --base`.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use super::Result;
use super::progress::show_progress;
use crate::diagnostic::{LocatedError, Run};
use crate::path;
use crate::project::diff::{Snapshot, Version, compare};
use crate::project::{Options, Origin, Project};
use crate::report::diff::Comparison;
use crate::vfs::{FileSystem, OsFileSystem};

/// A checked version, with the project that holds its settings.
#[derive(Default)]
struct CheckedVersion {
    project: Project,
    run: Run,
}

impl CheckedVersion {
    fn to_version<'a>(&'a self, root: &'a Path, tree: PathBuf) -> Version<'a> {
        Version { run: &self.run, root, project: &self.project, tree }
    }
}

/// Checks each version under the same options.
pub struct VersionChecker(pub Options);

/// Passes the comparison and the new run to `use_comparison`.
fn compare_versions(
    [old, new]: &[Version<'_>; 2],
    warnings: Vec<LocatedError>,
    use_comparison: impl FnOnce(&Comparison<'_>, &Run) -> Result,
) -> Result {
    if old.run.is_empty() && new.run.is_empty() {
        return Err(
            LocatedError::new("", "found no spec, Python file or notebook to compare").into()
        );
    }
    let mut comparison = compare(old, new);
    comparison.warnings.extend(warnings);
    use_comparison(&comparison, new.run)
}

impl VersionChecker {
    /// Compares `paths` on disk, or the working directory if there are none, with `revision`.
    pub fn compare_with_revision(
        &self,
        revision: &str,
        paths: &[PathBuf],
        use_comparison: impl FnOnce(&Comparison<'_>, &Run) -> Result,
    ) -> Result {
        let current_directory = [PathBuf::from(".")];
        let paths = if paths.is_empty() { &current_directory } else { paths };
        let (snapshot, mut warnings) = (Snapshot::take(revision, paths)?, Vec::new());
        let (old, new) = self.check_revision(&snapshot, revision, paths, &mut warnings)?;
        let ((old_tree, new_tree), [root]) = (snapshot.get_roots(), &current_directory);
        let versions =
            [old.to_version(root, old_tree.into()), new.to_version(root, new_tree.into())];
        compare_versions(&versions, warnings, use_comparison)
    }

    /// Compares two files or two directories.
    pub fn compare_paths(
        &self,
        [old_root, new_root]: [&Path; 2],
        use_comparison: impl FnOnce(&Comparison<'_>, &Run) -> Result,
    ) -> Result {
        let is_directory = |path: &Path| OsFileSystem.is_directory(path);
        if [old_root, new_root].iter().all(|root| OsFileSystem.exists(root))
            && is_directory(old_root) != is_directory(new_root)
        {
            return Err(LocatedError::new("", "a file cannot be compared with a folder").into());
        }
        let [old, new] =
            [old_root, new_root].map(|root| self.check(self.0.config.clone(), &[root]));
        let versions = [(&old, old_root), (&new, new_root)]
            .map(|(checked, root)| checked.to_version(root, path::absolute(root)));
        compare_versions(&versions, Vec::new(), use_comparison)
    }

    fn check(&self, config: Origin, paths: &[impl AsRef<Path>]) -> CheckedVersion {
        let options = Options {
            config,
            // The old version is the baseline.
            baseline: Origin::None,

            allow_empty: true,
            keep_graphs: true,
            ..self.0.clone()
        };
        let project = Project::new(options);
        let run = show_progress(project.get_progress(), || project.check(paths));
        CheckedVersion { project, run }
    }

    /// The runs of `paths` at a revision and on disk. A path may be missing from one of them.
    fn check_revision(
        &self,
        snapshot: &Snapshot,
        revision: &str,
        paths: &[PathBuf],
        warnings: &mut Vec<LocatedError>,
    ) -> Result<(CheckedVersion, CheckedVersion)> {
        let was_there =
            |path: &Path| snapshot.locate(path).is_some_and(|copy| OsFileSystem.exists(&copy));
        let on_disk: Vec<_> =
            paths.iter().filter(|path| OsFileSystem.exists(path) || !was_there(path)).collect();
        let mut new = self.check(self.0.config.clone(), &on_disk);
        new.run.files.retain(|file| snapshot.covers(&file.path));
        if !new.run.failures.is_empty() {
            return Ok((CheckedVersion::default(), new));
        }
        let earlier: Vec<_> = paths.iter().filter(|path| was_there(path)).collect();
        let unreadable =
            |error| LocatedError::new("", format!("cannot check `{revision}`: {error}"));
        let mut old = self.check_copy(snapshot, &earlier).map_err(unreadable)?;
        old.run
            .failures
            .iter_mut()
            .for_each(|notice| notice.message += &format!(" (at `{revision}`)"));
        // A change that fixes a broken file must be able to pass.
        for file in old.run.files.extract_if(.., |file| !file.errors.is_empty()) {
            let message = format!("it could not be checked at `{revision}`, so it counts as new");
            warnings.push(LocatedError::new(file.path, message));
        }
        Ok((old, new))
    }

    /// Checks from the copy of the working directory, so that paths and patterns mean the same.
    fn check_copy(&self, snapshot: &Snapshot, paths: &[&PathBuf]) -> io::Result<CheckedVersion> {
        let here = env::current_dir()?;
        let way = |path: &Path| match path::get_relative_path(path, &here) {
            same if same.is_empty() => PathBuf::from("."),
            other => other,
        };
        let inside = snapshot
            .locate(&here)
            .ok_or_else(|| io::Error::other("run it from within the repository"))?;
        let config = match &self.0.config {
            Origin::File(file) if let Some(copy) = snapshot.locate(file) => {
                fs::create_dir_all(copy.parent().unwrap_or(&copy))?;
                fs::copy(file, copy)?;
                Origin::File(way(file))
            }
            Origin::File(file) => Origin::File(path::absolute(file)),
            other => other.clone(),
        };
        let ways: Vec<_> = paths.iter().map(|path| way(path)).collect();
        fs::create_dir_all(&inside)?;
        env::set_current_dir(inside)?;
        let run = self.check(config, &ways);
        env::set_current_dir(&here)?;
        Ok(run)
    }
}
