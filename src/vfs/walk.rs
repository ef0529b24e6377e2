//! Depth-first traversal of a [`FileSystem`], in name order, with git's ignore rules.

use std::cell::OnceCell;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::git::TrackedFiles;
use super::{DirectoryEntry, FileKind, FileSystem};
use crate::path::{absolute, relative};

const GITIGNORE: &str = ".gitignore";
const MAX_GITIGNORE_BYTES: u64 = 16 << 20;

#[derive(Clone, Copy, Debug, Default)]
pub struct WalkOptions {
    /// The root's children have depth 1.
    pub max_depth: Option<usize>,
    /// Skip what `.gitignore` files match, unless git tracks it. `.git/info/exclude` and the user's
    /// global excludes never apply, so that every clone gives the same files.
    pub respect_gitignore: bool,
}

/// A regular file or a directory. The walk skips special files and symbolic links to directories.
#[derive(Debug)]
pub struct WalkEntry {
    /// Starts with the walk's `root`.
    pub path: PathBuf,
    pub is_directory: bool,
}

/// A directory that could not be listed.
#[derive(Debug)]
pub struct WalkError {
    pub path: PathBuf,
    pub error: io::Error,
}

/// The patterns of one `.gitignore`, linked to those of the enclosing directories.
struct IgnoreScope {
    /// Absolute.
    directory: PathBuf,
    matcher: Gitignore,
    parent: Option<Rc<IgnoreScope>>,
}

impl IgnoreScope {
    /// Adds the `.gitignore` of the absolute `directory`, if it is readable, to `parent`.
    fn extend(
        parent: Option<Rc<Self>>,
        file_system: &dyn FileSystem,
        directory: &Path,
    ) -> Option<Rc<Self>> {
        let read_matcher = || {
            let file = directory.join(GITIGNORE);
            let bytes = file_system.read_at_most(&file, MAX_GITIGNORE_BYTES).ok()?;
            let mut builder = GitignoreBuilder::new(".");
            for line in encoding_rs::UTF_8.decode(&bytes).0.lines() {
                // Git skips an invalid pattern too.
                _ = builder.add_line(None, line);
            }
            builder.build().ok()
        };
        match read_matcher() {
            Some(matcher) => Some(Rc::new(Self { directory: directory.into(), matcher, parent })),
            None => parent,
        }
    }

    /// The innermost `.gitignore` that matches the absolute `path` decides.
    fn is_ignored(&self, path: &Path, is_directory: bool) -> bool {
        let mut scopes = std::iter::successors(Some(self), |scope| scope.parent.as_deref());
        let decision = scopes.find_map(|scope| {
            let relative_path = path.strip_prefix(&scope.directory).ok()?;
            let matched = scope.matcher.matched(relative_path, is_directory);
            (!matched.is_none()).then(|| matched.is_ignore())
        });
        decision.unwrap_or(false)
    }
}

/// The part of a repository's index that a walk can reach. Git runs only when a pattern matches.
struct LazyIndex {
    repository: PathBuf,
    /// The absolute directory where the walk entered `repository`.
    directory: PathBuf,
    tracked_files: OnceCell<io::Result<TrackedFiles>>,
}

impl LazyIndex {
    fn new(repository: &Path, directory: &Path) -> Rc<Self> {
        let (repository, directory) = (repository.to_owned(), directory.to_owned());
        Rc::new(Self { repository, directory, tracked_files: OnceCell::new() })
    }

    /// True for every `path` if git fails: skipping a tracked file would hide its findings.
    fn may_track(&self, path: &Path) -> bool {
        let read_index = || TrackedFiles::read(&self.repository, &self.directory);
        let tracked_files = self.tracked_files.get_or_init(read_index).as_ref().ok();
        tracked_files.is_none_or(|files| files.contains(&relative(path, &self.directory)))
    }
}

/// What a directory's entries inherit from its ancestors.
#[derive(Clone, Default)]
struct IgnoreState {
    scope: Option<Rc<IgnoreScope>>,
    /// `None` outside a repository.
    index: Option<Rc<LazyIndex>>,
    /// The directory is ignored, and was entered only for its tracked files.
    is_ignored: bool,
}

/// A directory that is being traversed.
struct Frame {
    path: PathBuf,
    absolute_path: PathBuf,
    ignore_state: IgnoreState,
    entries: std::vec::IntoIter<DirectoryEntry>,
}

struct Walk<'a, F> {
    file_system: &'a dyn FileSystem,
    options: WalkOptions,
    filter: F,
    stack: Vec<Frame>,
}

/// Yields the descendants of `root` that pass `filter`. It does not enter a rejected directory.
pub fn walk<'a>(
    file_system: &'a dyn FileSystem,
    root: &Path,
    options: WalkOptions,
    filter: impl Fn(&WalkEntry) -> bool + 'a,
) -> impl Iterator<Item = Result<WalkEntry, WalkError>> + 'a {
    let absolute_root = absolute(root);
    let mut state = IgnoreState::default();
    if options.respect_gitignore {
        let repository = file_system.find_repository(root);
        state.index = repository.as_ref().map(|it| LazyIndex::new(it, &absolute_root));
        let repository = repository.unwrap_or_default();
        let ancestors = absolute_root.ancestors().skip(1);
        let ancestors: Vec<_> = ancestors.take_while(|it| it.starts_with(&repository)).collect();
        for directory in ancestors.into_iter().rev() {
            state.scope = IgnoreScope::extend(state.scope, file_system, directory);
        }
    }
    let mut walk = Walk { file_system, options, filter, stack: Vec::new() };
    let root_error = walk.enter_directory(root, absolute_root, state).err();
    root_error.map(Err).into_iter().chain(walk)
}

impl<F> Walk<'_, F> {
    fn enter_directory(
        &mut self,
        path: &Path,
        absolute_path: PathBuf,
        mut state: IgnoreState,
    ) -> Result<(), WalkError> {
        let entries = self.file_system.read_directory(path);
        let mut entries: Vec<_> =
            entries.map_err(|error| WalkError { path: path.into(), error })?.collect();
        entries.sort_unstable_by(|left, right| left.name.cmp(&right.name));
        let contains = |name: &str| entries.iter().any(|entry| entry.name == name);
        // A nested repository does not inherit patterns.
        if contains(".git") {
            let index = Some(LazyIndex::new(&absolute_path, &absolute_path));
            state = IgnoreState { index, ..IgnoreState::default() };
        }
        if self.options.respect_gitignore && contains(GITIGNORE) {
            state.scope = IgnoreScope::extend(state.scope, self.file_system, &absolute_path);
        }
        let (path, entries) = (path.to_owned(), entries.into_iter());
        self.stack.push(Frame { path, absolute_path, ignore_state: state, entries });
        Ok(())
    }
}

impl<F: Fn(&WalkEntry) -> bool> Iterator for Walk<'_, F> {
    type Item = Result<WalkEntry, WalkError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let depth = self.stack.len();
            let frame = self.stack.last_mut()?;
            let Some(DirectoryEntry { name, kind, is_symlink }) = frame.entries.next() else {
                self.stack.pop();
                continue;
            };
            let is_directory = kind == FileKind::Directory && !is_symlink;
            let entry = WalkEntry { path: frame.path.join(&name), is_directory };
            if !(is_directory || kind == FileKind::File) || !(self.filter)(&entry) {
                continue;
            }
            let absolute_path = frame.absolute_path.join(&name);
            let mut state = frame.ignore_state.clone();
            state.is_ignored = state.is_ignored
                || state
                    .scope
                    .as_ref()
                    .is_some_and(|it| it.is_ignored(&absolute_path, is_directory));
            if state.is_ignored
                && !state.index.as_ref().is_some_and(|it| it.may_track(&absolute_path))
            {
                continue;
            }
            if is_directory && self.options.max_depth.is_none_or(|max_depth| depth < max_depth) {
                let entered = self.enter_directory(&entry.path, absolute_path, state);
                return Some(entered.map(|()| entry));
            }
            return Some(Ok(entry));
        }
    }
}
