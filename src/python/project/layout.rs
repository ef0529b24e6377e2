//! Where a project begins, and which of its files an import or a relative path names.

use std::cell::LazyCell;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use crate::catalog::{Catalog, library_of, names};
use crate::path::{get_parent_directory, resolve};
use crate::python::project::workspace::Workspace;
use crate::python::syntax::notebook::get_run_target;
use crate::python::syntax::prescan::{Import, rest_of_statement};
use crate::text::Name;
use crate::vfs::{FileKind, FileSystem};
use crate::workflow::parameters::{Data, as_list};

/// How many directories above a file are searched for the top of its project.
const MAX_DIRECTORIES_UP: usize = 5;

/// A directory with more entries is asked for each name instead.
const MAX_LISTED: usize = 4_096;

/// A directory that holds one of these is the top of a project.
pub const ROOT_MARKERS: [&str; 6] =
    [".git", ".dvc", "pyproject.toml", "setup.py", "setup.cfg", "foldlint.toml"];

pub const PACKAGE_FILE: &str = "__init__.py";

pub struct DirectoryListing {
    file_system: Arc<dyn FileSystem>,
    pub path: PathBuf,
    /// Whether each entry is a directory.
    entries: Option<FxHashMap<Name, bool>>,
    above: OnceLock<Vec<PathBuf>>,
    roots: OnceLock<Vec<PathBuf>>,
}

impl DirectoryListing {
    fn read(file_system: &Arc<dyn FileSystem>, path: &Path) -> Self {
        let entries = file_system.read_directory(path).into_iter().flatten().take(MAX_LISTED);
        let entries = entries.map(|entry| {
            (Name::from(entry.name.to_string_lossy()), entry.kind == FileKind::Directory)
        });
        let entries =
            Some(entries.collect::<FxHashMap<_, _>>()).filter(|entries| entries.len() < MAX_LISTED);
        Self {
            file_system: file_system.clone(),
            path: path.into(),
            entries,
            above: OnceLock::new(),
            roots: OnceLock::new(),
        }
    }

    fn is_directory(&self, name: &str) -> Option<bool> {
        match &self.entries {
            Some(entries) => entries.get(name).copied(),
            None => self
                .file_system
                .get_kind(&self.path.join(name))
                .map(|kind| kind == FileKind::Directory),
        }
    }

    pub fn has_file(&self, name: &str) -> bool {
        self.is_directory(name) == Some(false)
    }

    pub fn has_directory(&self, name: &str) -> bool {
        self.is_directory(name) == Some(true)
    }

    /// Its entries in order.
    pub fn names(&self) -> Vec<&str> {
        let mut names: Vec<_> =
            self.entries.iter().flatten().map(|entry| entry.0.as_str()).collect();
        names.sort_unstable();
        names
    }

    fn is_top(&self) -> bool {
        ROOT_MARKERS.iter().any(|mark| self.is_directory(mark).is_some())
    }

    fn holds_code(&self) -> bool {
        let name = self.path.file_name().unwrap_or_default();
        !self.is_top()
            && (self.has_file(PACKAGE_FILE)
                || names::CODE_DIRECTORIES.iter().any(|code| name.eq_ignore_ascii_case(code)))
    }

    /// Itself and the directories above it, as far as the top of its project.
    pub fn above(&self, workspace: &Workspace) -> Vec<Arc<DirectoryListing>> {
        let paths = self.above.get_or_init(|| {
            let paths: Vec<_> = self.path.ancestors().take(MAX_DIRECTORIES_UP + 1).collect();
            let top = paths.iter().position(|path| workspace.directory(path).is_top());
            paths[..top.map_or(paths.len(), |top| top + 1)]
                .iter()
                .map(|&path| path.to_owned())
                .collect()
        });
        paths.iter().map(|path| workspace.directory(path)).collect()
    }
}

/// The top of the project, if the directories from [`DirectoryListing::above`] reach one.
pub fn get_project_root(above: &[Arc<DirectoryListing>]) -> Option<&Path> {
    above.last().filter(|top| top.is_top()).map(|top| top.path.as_path())
}

/// Where a relative path may lead, for a script whose working directory is not known.
pub struct CandidatePaths {
    pub likely: PathBuf,
    /// From the script's own directory, if that is another place.
    pub beside: Option<PathBuf>,
    /// The directory whose scripts may mean the same file.
    pub scope: PathBuf,
}

impl CandidatePaths {
    pub fn all(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.likely].into_iter().chain(&self.beside)
    }
}

impl Workspace {
    pub fn directory(&self, path: &Path) -> Arc<DirectoryListing> {
        self.directories.get(path, || Arc::new(DirectoryListing::read(&self.file_system, path)))
    }

    /// The directory that the scripts in `directory` are most likely run from.
    pub fn project_directory(&self, directory: &Path) -> PathBuf {
        let above = self.directory(directory).above(self);
        // A directory such as `~/code` holds projects, so only a near one counts.
        let is_in_project = get_project_root(&above).is_some();
        let near = if is_in_project { above.len() } else { 2 };
        let Some(first) = above.iter().take(near).position(|directory| directory.holds_code())
        else {
            return directory.to_owned();
        };
        let outermost = above[first..].iter().take_while(|directory| directory.holds_code()).last();
        outermost.map_or(directory, |code| get_parent_directory(&code.path)).to_owned()
    }

    pub fn places(
        &self,
        directory: &Path,
        project_directory: &Path,
        written: &str,
    ) -> CandidatePaths {
        let beside = resolve(directory, written);
        let first = written.split_once(['/', '\\']).map(|(first, _)| first);
        if Path::new(written).has_root() || first.unwrap_or(written) == ".." {
            let above = self.directory(project_directory).above(self);
            let top = above
                .iter()
                .take(2)
                .find(|top| top.is_top() && !beside.starts_with(project_directory));
            let scope = top.map_or(project_directory, |top| &top.path).to_owned();
            return CandidatePaths { likely: beside, beside: None, scope };
        }
        // The path's first directory shows where it starts from. Outside a project, a directory above
        // such as `~/data` may be anyone's, unless the check itself was started there.
        let holder = first
            .filter(|first| !self.directory(project_directory).has_directory(first))
            .and_then(|first| {
                let above = self.directory(project_directory).above(self);
                let is_in_project = get_project_root(&above).is_some();
                let is_ours =
                    |above: &Arc<DirectoryListing>| is_in_project || above.path == self.here();
                above.into_iter().take(3).filter(is_ours).find(|above| above.has_directory(first))
            });
        let scope = holder.map_or(project_directory.to_owned(), |holder| holder.path.clone());
        let likely = resolve(&scope, written);
        CandidatePaths { beside: (beside != likely).then_some(beside), likely, scope }
    }

    /// The directories in which the imports of the files in `directory` are looked for.
    pub fn roots(&self, directory: &Path) -> Vec<Arc<DirectoryListing>> {
        let own = self.directory(directory);
        let paths = own.roots.get_or_init(|| {
            let (above, project_directory) = (own.above(self), self.project_directory(directory));
            let is_in_project = get_project_root(&above).is_some();
            let near = above.iter().filter(|above| {
                is_in_project || above.path.starts_with(get_parent_directory(&project_directory))
            });
            let with_src = |root: &Arc<DirectoryListing>| {
                [Some(root.path.clone()), root.has_directory("src").then(|| root.path.join("src"))]
            };
            let declared = self.list_declared_roots(directory);
            near.chain(&declared).flat_map(with_src).flatten().collect()
        });
        paths.iter().map(|path| self.directory(path)).collect()
    }

    /// The source directories that the `pyproject.toml` files around `directory` declare: the members
    /// of a workspace, path dependencies, and the package directories of a build backend.
    fn list_declared_roots(&self, directory: &Path) -> Vec<Arc<DirectoryListing>> {
        const KEYS: [&str; 8] = [
            "/uv/workspace/members",
            "/rye/workspace/members",
            "/setuptools/packages/find/where",
            "/setuptools/package-dir/",
            "/pdm/build/package-dir",
            "/maturin/python-source",
            "/uv/build-backend/module-root",
            "/pytest/ini_options/pythonpath",
        ];
        const DEPENDENCY_KEYS: [&str; 3] =
            ["/uv/sources", "/poetry/dependencies", "/pixi/pypi-dependencies"];
        let mut roots = Vec::new();
        for ancestor in directory.ancestors().take(MAX_DIRECTORIES_UP + 1) {
            let listing = self.directory(ancestor);
            if listing.has_file("pyproject.toml")
                && let Ok(manifest) = self.parameters(&ancestor.join("pyproject.toml"))
            {
                let find = |key: &&str| manifest["tool"].pointer(key);
                let dependencies =
                    DEPENDENCY_KEYS.iter().filter_map(find).filter_map(Data::as_object);
                let packages = find(&"/poetry/packages").into_iter().flat_map(as_list);
                let patterns = (KEYS.iter().filter_map(find).flat_map(as_list))
                    .chain(dependencies.flat_map(|all| all.values()).map(|it| &it["path"]))
                    .chain(packages.map(|package| &package["from"]));
                for pattern in patterns.filter_map(Data::as_str) {
                    roots.extend(self.expand_directories(ancestor, pattern));
                }
            }
            if listing.is_directory(".git").is_some() {
                break;
            }
        }
        roots
    }

    /// The directories that match `pattern`, whose last component may contain a `*`.
    fn expand_directories(&self, base: &Path, pattern: &str) -> Vec<Arc<DirectoryListing>> {
        let (parent, last) =
            pattern.trim_end_matches('/').rsplit_once('/').unwrap_or(("", pattern));
        let Some((prefix, suffix)) = last.split_once('*') else {
            return vec![self.directory(&resolve(base, pattern))];
        };
        let parent = self.directory(&resolve(base, parent));
        let is_match = |name: &&str| {
            parent.has_directory(name)
                && name.starts_with(prefix)
                && name.ends_with(suffix.trim_prefix('*'))
        };
        let names = parent.names().into_iter().filter(is_match);
        names.map(|name| self.directory(&parent.path.join(name))).collect()
    }

    /// The file that `%run target` runs. IPython and Databricks let it omit the file extension.
    pub fn find_run_file(&self, directory: &Path, target: &str) -> Option<PathBuf> {
        let bases = [directory.to_owned(), self.project_directory(directory)];
        let names = ["", ".py", ".ipynb"].map(|extension| format!("{target}{extension}"));
        let mut files = bases.iter().flat_map(|base| names.iter().map(|name| resolve(base, name)));
        files.find(|file| self.file_system.is_file(file))
    }

    /// The files that the `%run` lines of `code` run.
    pub fn list_run_files(&self, directory: &Path, code: &str) -> Vec<PathBuf> {
        let starts = memchr::memmem::find_iter(code.as_bytes(), b"%run ");
        let targets = starts.filter_map(|at| get_run_target(rest_of_statement(code, at + 1)));
        targets.filter_map(|target| self.find_run_file(directory, target)).collect()
    }

    /// The file of the module `name` in a directory, or else the directory of that package.
    pub fn child(&self, directory: &DirectoryListing, name: &str) -> Option<PathBuf> {
        let package = directory.has_directory(name).then(|| directory.path.join(name));
        let file = compact_str::format_compact!("{name}.py");
        let is_regular = || {
            package.as_ref().is_some_and(|package| self.directory(package).has_file(PACKAGE_FILE))
        };
        if directory.has_file(&file) && !is_regular() {
            Some(directory.path.join(file))
        } else {
            package
        }
    }

    /// The code of a module or a package. A namespace package has none.
    pub fn file_of(&self, module: &Path) -> Option<PathBuf> {
        if is_file(module) {
            return Some(module.to_owned());
        }
        self.directory(module).has_file(PACKAGE_FILE).then(|| module.join(PACKAGE_FILE))
    }

    pub fn submodule(&self, package: &Path, name: &str) -> Option<PathBuf> {
        if is_file(package) { None } else { self.child(&self.directory(package), name) }
    }

    /// The module or package that each part of a dotted name stands for, if all are the project's own.
    /// A relative name starts in `directory`, and any other in one of the `roots`.
    pub fn locate(
        &self,
        name: &str,
        directory: &Path,
        roots: &[Arc<DirectoryListing>],
        catalog: &Catalog,
    ) -> Option<Vec<PathBuf>> {
        let dotted = name.trim_start_matches('.');
        let mut parts = dotted.split('.').filter(|part| !part.is_empty());
        let descend = |first: PathBuf, rest: &mut dyn Iterator<Item = &str>| {
            let mut way = vec![first];
            for part in rest {
                way.push(self.submodule(way.last()?, part)?);
            }
            Some(way)
        };
        if let Some(up) = (name.len() - dotted.len()).checked_sub(1) {
            return descend(directory.ancestors().nth(up)?.to_owned(), &mut parts);
        }
        let first = parts.next()?;
        if is_library(first, catalog) {
            return None;
        }
        let ways =
            roots.iter().filter_map(|root| descend(self.child(root, first)?, &mut parts.clone()));
        // A directory of data may have the name of a module further on.
        let has_code = |module: &PathBuf| {
            is_file(module)
                || self
                    .directory(module)
                    .entries
                    .iter()
                    .flatten()
                    .any(|entry| entry.0.ends_with(".py"))
        };
        ways.into_iter()
            .find(|way| way.last().is_some_and(has_code) || (way.len() == 1 && first == "src"))
    }

    pub fn local_imports(
        &self,
        directory: &Path,
        imports: &[Import<'_>],
        catalog: &Catalog,
    ) -> Vec<PathBuf> {
        let roots = LazyCell::new(|| self.roots(directory));
        let mut files = Vec::new();
        for import in imports.iter().filter(|import| !is_library(import.module, catalog)) {
            let Some(module) = self
                .locate(import.module, directory, &roots, catalog)
                .and_then(|mut way| way.pop())
            else {
                continue;
            };
            let inner = import.names().filter_map(|name| self.submodule(&module, name));
            files.extend(inner.chain([module.clone()]).filter_map(|module| self.file_of(&module)));
        }
        files.sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
        files.dedup();
        files
    }
}

/// Whether an imported name means a library, whatever files the project has.
pub fn is_library(module: &str, catalog: &Catalog) -> bool {
    let library = library_of(module);
    catalog.knows_library(library) && !names::SHADOWABLE_LIBRARIES.contains(&library)
}

fn is_file(module: &Path) -> bool {
    module.extension().is_some_and(|extension| extension == "py")
}
