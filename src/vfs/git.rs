//! Queries to git about the repository that contains a directory.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::path::relative;

/// A `git` command that runs in `directory`, against the repository found from there.
pub fn create_command(directory: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new("git");
    // `core.fsmonitor` names a program, which git would run when it reads the index.
    command.args(["-c", "core.fsmonitor=false", "--literal-pathspecs"]).args(arguments);
    // A hook inherits these, and they are wrong for a nested repository.
    for variable in ["GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"] {
        command.env_remove(variable);
    }
    command.current_dir(directory).stdin(Stdio::null());
    command
}

/// The standard output of a `git` command. A failure without a message, as from `--quiet`, gives
/// empty output.
pub fn read_output(directory: &Path, arguments: &[&str]) -> io::Result<Vec<u8>> {
    let output = create_command(directory, arguments).output();
    let output = output.map_err(|error| io::Error::other(format!("cannot run `git`: {error}")))?;
    if output.status.success() || output.stderr.is_empty() {
        return Ok(output.stdout);
    }
    Err(io::Error::other(String::from_utf8_lossy(&output.stderr).trim().to_owned()))
}

/// The contents of `path` in the latest commit that added or changed it. `None` if the history of
/// `repository` lacks it, as in a shallow clone, or git fails.
pub fn read_last_version(repository: &Path, path: &Path) -> Option<Vec<u8>> {
    let path = relative(path, repository);
    let log =
        ["log", "-1", "--format=%H", "--diff-filter=AMT", "--no-follow", "--no-show-signature"];
    let commit = read_output(repository, &[&log[..], &["--", &path]].concat()).ok()?;
    let commit = str::from_utf8(&commit).ok()?.lines().next()?;
    read_output(repository, &["cat-file", "blob", &format!("{commit}:{path}")]).ok()
}

/// The files under one directory that are in git's index.
pub(super) struct TrackedFiles {
    /// Relative to that directory, and sorted.
    paths: Vec<String>,
}

impl TrackedFiles {
    /// `directory` is absolute, and in `repository`.
    pub fn read(repository: &Path, directory: &Path) -> io::Result<Self> {
        let git_directory = repository.join(".git");
        if git_directory.is_dir() && !git_directory.join("index").exists() {
            return Ok(Self { paths: Vec::new() });
        }
        let output = read_output(directory, &["ls-files", "-z"])?;
        let output = String::from_utf8_lossy(&output);
        let mut paths: Vec<_> = output.split_terminator('\0').map(str::to_owned).collect();
        paths.sort_unstable();
        Ok(Self { paths })
    }

    /// Whether `path` is a tracked file, a submodule, or a directory that contains one.
    pub fn contains(&self, path: &str) -> bool {
        let prefix = format!("{path}/");
        let index = self.paths.partition_point(|tracked| *tracked < prefix);
        self.paths.get(index).is_some_and(|tracked| tracked.starts_with(&prefix))
            || self.paths.binary_search_by(|tracked| tracked.as_str().cmp(path)).is_ok()
    }
}

/// The absolute paths that `revision` has and the working tree of `repository` lacks. Empty if
/// `revision` does not exist, as before the first commit.
pub fn list_deleted_files(repository: &Path, revision: &str) -> io::Result<Vec<PathBuf>> {
    let verify = ["rev-parse", "--quiet", "--verify", "--end-of-options", revision];
    if read_output(repository, &verify)?.is_empty() {
        return Ok(Vec::new());
    }
    let diff = ["diff", "--name-only", "-z", "--no-renames", "--diff-filter=D", revision, "--"];
    let output = read_output(repository, &diff)?;
    Ok(String::from_utf8_lossy(&output)
        .split_terminator('\0')
        .map(|it| repository.join(it))
        .collect())
}
