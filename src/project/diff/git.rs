//! A copy of what a git revision holds of some paths, in a directory that is removed afterwards.
//!
//! Git is given no path as an argument, and a revision only after `--end-of-options`.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Component, Path, PathBuf};
use std::process::Stdio;

use rustc_hash::FxHashSet;
use tempfile::TempDir;

use crate::diagnostic::LocatedError;
use crate::path;
use crate::project::{Language, MAX_BYTES, resolve};
use crate::vfs::{FileSystem, OsFileSystem, git};

/// Marks a directory as a Python environment. `.gitignore` files are not copied, because they do
/// not apply to tracked files.
const ENVIRONMENT_MARKER: &str = "pyvenv.cfg";

pub struct Snapshot {
    directory: TempDir,
    repository: PathBuf,
    submodules: Vec<PathBuf>,
}

impl Snapshot {
    /// All of `paths` must lie in the repository of the first.
    pub fn take(revision: &str, paths: &[PathBuf]) -> Result<Self, LocatedError> {
        let first = paths.first().map_or(Path::new("."), PathBuf::as_path);
        let repository = OsFileSystem.find_repository(first).ok_or_else(|| {
            LocatedError::new(first, "it is not in a git repository")
                .with_help("compare two paths: `foldlint diff OLD NEW`")
        })?;
        let within = |path: &PathBuf| match path::absolute(path).strip_prefix(&repository) {
            Ok(inside) => Ok(inside.to_owned()),
            Err(_) => Err(LocatedError::new(path, "it is not in the repository of the first path")),
        };
        let asked = paths.iter().map(within).collect::<Result<_, _>>()?;
        let failed =
            |error| LocatedError::new("", format!("cannot read `{revision}` from git: {error}"));
        let directory = tempfile::tempdir().map_err(failed)?;
        let mut snapshot = Self { directory, repository, submodules: Vec::new() };

        let commit = format!("{revision}^{{commit}}");
        let commit = git::read_output(
            &snapshot.repository,
            &["rev-parse", "--verify", "--quiet", "--end-of-options", &commit],
        )
        .map_err(failed)?;
        let commit = String::from_utf8_lossy(&commit).trim().to_owned();
        if commit.is_empty() || !commit.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            let notice =
                LocatedError::new("", format!("`{revision}` is not a commit of this repository"));
            return Err(notice.with_help("a shallow clone may have to fetch it first"));
        }
        snapshot.fill(&commit, &asked).map_err(failed)?;
        Ok(snapshot)
    }

    /// The roots of the copy and of the working tree.
    pub fn get_roots(&self) -> (&Path, &Path) {
        (self.directory.path(), &self.repository)
    }

    /// Where the copy has `path`, if that lies in the repository.
    pub fn locate(&self, path: &Path) -> Option<PathBuf> {
        Some(self.directory.path().join(path::absolute(path).strip_prefix(&self.repository).ok()?))
    }

    /// Whether the revision would hold `path` itself, and not just the commit of a submodule.
    pub fn covers(&self, path: &Path) -> bool {
        let path = path::absolute(path);
        !self.submodules.iter().any(|submodule| path.starts_with(submodule))
    }

    fn fill(&mut self, commit: &str, asked: &FxHashSet<PathBuf>) -> io::Result<()> {
        // It marks the root of the repository.
        fs::create_dir(self.directory.path().join(".git"))?;
        let (mut files, mut requests) = (Vec::new(), Vec::new());
        let tree =
            git::read_output(&self.repository, &["ls-tree", "-r", "-z", "--full-tree", commit])?;
        for entry in tree.split(|&byte| byte == 0) {
            let Some((mode, id, name, path)) = parse(entry) else { continue };
            let is_asked = asked.contains(&path)
                || (Language::of(&path).is_some()
                    && path.ancestors().any(|above| asked.contains(above)));
            // Any module may be imported, any notebook may write data, and both may read parameters.
            let is_module = path.extension().is_some_and(|extension| {
                ["py", "ipynb", "yaml", "yml", "toml"].iter().any(|known| extension == *known)
            });
            match mode {
                "160000" => self.submodules.push(self.repository.join(path)),
                _ if !(is_module
                    || [ENVIRONMENT_MARKER]
                        .iter()
                        .chain(&resolve::NAMES)
                        .any(|name| path.ends_with(name))
                    || is_asked) => {}
                "120000" if !name.contains(&b'\n') => {
                    requests.extend([commit.as_bytes(), b":", name, b"\n"].concat());
                    files.push(path);
                }
                _ => {
                    requests.extend([id.as_bytes(), b"\n"].concat());
                    files.push(path);
                }
            }
        }
        // From a file, git can read its requests without waiting for us to read its answers.
        let mut input = tempfile::tempfile()?;
        input.write_all(&requests)?;
        input.rewind()?;
        let mut git =
            git::create_command(&self.repository, &["cat-file", "--batch", "--follow-symlinks"])
                .stdin(input)
                .stdout(Stdio::piped())
                .spawn()?;
        let copied = git.stdout.take().map_or(Ok(()), |answers| {
            let mut answers = BufReader::new(answers);
            files.iter().try_for_each(|path| copy(&mut answers, &self.directory.path().join(path)))
        });
        git.wait()?;
        copied
    }
}

/// The mode, the object, and the path as bytes and as a path that stays within its directory.
fn parse(entry: &[u8]) -> Option<(&str, &str, &[u8], PathBuf)> {
    let (head, name) = entry.split_at(memchr::memchr(b'\t', entry)?);
    let (mut head, name) = (str::from_utf8(head).ok()?.split(' '), &name[1..]);
    #[cfg(unix)]
    let path = PathBuf::from(<std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(name));
    #[cfg(not(unix))]
    let path = PathBuf::from(str::from_utf8(name).ok()?);
    let is_inside = path.components().all(|part| matches!(part, Component::Normal(_)));
    is_inside.then_some((head.next()?, head.nth(1)?, name, path))
}

/// Writes the next answer of `git cat-file` to `path`, unless it is a link that leads to no file.
fn copy(answers: &mut impl BufRead, path: &Path) -> io::Result<()> {
    let mut header = String::new();
    answers.read_line(&mut header)?;
    let mut words = header.split_whitespace().rev();
    let size = words.next().and_then(|size| size.parse::<u64>().ok());
    let size =
        size.ok_or_else(|| io::Error::other(format!("an object is missing: {}", header.trim())))?;
    let mut body = answers.take(size);
    if words.next() == Some("blob") {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        io::copy(&mut (&mut body).take(MAX_BYTES + 1), &mut File::create(path)?)?;
    }
    io::copy(&mut body, &mut io::sink())?;
    // The line end after it, which is missing if git stopped short.
    answers.read_exact(&mut [0])
}
