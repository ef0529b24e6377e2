//! `--output`: the one way in which a command's result reaches a file.

use std::fs::File;
use std::io::{self, Read, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::output::{buffered, settle};
use super::signature::is_own_output;
use super::{Console, Result};
use crate::diagnostic::{LocatedError, Run};
use crate::project::{Language, baseline};
use crate::report::Theme;
use crate::spec;
use crate::vfs::{FileKind, FileSystem, OsFileSystem, write_atomically};

/// A file is classified by this many bytes at each end.
const END_BYTES: u64 = 64 << 10;

#[derive(Clone, Copy)]
pub struct Destination<'a> {
    /// `None` for standard output.
    pub file: Option<&'a Path>,
    pub holds: Holds,
}

/// A spec or a baseline may take the place of another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holds {
    Report,
    Spec,
    Baseline,
}

impl<'a> Destination<'a> {
    pub fn new(output: &'a Option<PathBuf>) -> Self {
        let is_file = |path: &&Path| !["-", "/dev/stdout"].map(Path::new).contains(path);
        Self { file: output.as_deref().filter(is_file), holds: Holds::Report }
    }

    /// The format that the file's ending names.
    pub fn format<F: clap::ValueEnum>(self) -> Option<F> {
        F::from_str(self.file?.extension()?.to_str()?, true).ok()
    }

    /// Writes what was made of `run`. A file is written whole or not at all.
    pub fn write(
        self,
        run: &Run,
        console: Console,
        write: impl FnOnce(&mut dyn Write, Theme) -> io::Result<()>,
    ) -> Result<()> {
        let Some(path) = self.file else { return console.emit(write) };
        let fill = |file: &mut File| buffered(file, |out| write(out, Theme::Plain));
        if is_stream(path) {
            let opened = File::options().append(true).open(path);
            return settle(path, opened.and_then(|mut stream| fill(&mut stream)));
        }
        self.guard(run)?;
        settle(path, write_atomically(path, fill))
    }

    /// Refuses a file that must not be replaced.
    pub fn guard(self, run: &Run) -> Result<()> {
        let Some(path) = self.file.filter(|path| OsFileSystem.is_file(path)) else { return Ok(()) };
        let description = self.describe_protected_file(path, run);
        match description.map_err(|error| LocatedError::unreadable(path, &error))? {
            Some(what) => {
                let notice = LocatedError::new(path, format!("the output would replace {what}"));
                Err(notice.with_help("name another file, or delete this one first").into())
            }
            None => Ok(()),
        }
    }

    /// Describes the file at `path`, unless it may be replaced: it is an earlier output, or it is
    /// empty and its name is not that of an input.
    fn describe_protected_file(self, path: &Path, run: &Run) -> io::Result<Option<&'static str>> {
        let (target, [head, tail]) = (OsFileSystem.resolve_symlinks(path)?, read_ends(path)?);
        let ends_in = |endings: &[&str]| {
            let mut own = [path, &target].into_iter().filter_map(Path::extension);
            own.any(|own| endings.iter().any(|it| own.eq_ignore_ascii_case(it)))
        };
        // A spec under another name is known by its head, so only namesakes need to be resolved.
        let is_target = |other: &PathBuf| {
            other.file_name() == path.file_name()
                && OsFileSystem.resolve_symlinks(other).is_ok_and(|other| other == target)
        };
        Ok(if run.files.iter().any(|file| is_target(&file.path)) {
            Some("one of the checked files")
        } else if Language::is_code(path) || Language::is_code(&target) {
            Some("code")
        } else if baseline::is_baseline(&head) {
            (self.holds != Holds::Baseline).then_some("a baseline")
        } else if is_own_output(&head, &tail) {
            None
        } else if ends_in(&["toml"]) {
            Some("a configuration")
        } else if spec::is_spec(&head) {
            (self.holds != Holds::Spec).then_some("a spec")
        } else if !(head.trim().is_empty() && tail.trim().is_empty()) {
            Some("a file that foldlint did not write")
        } else {
            (self.holds != Holds::Spec && ends_in(&["yaml", "yml"]))
                .then_some("a YAML file, and is not YAML")
        })
    }
}

/// The first and the last [`END_BYTES`] of a file, with LF line endings.
fn read_ends(path: &Path) -> io::Result<[String; 2]> {
    let size = OsFileSystem.read_metadata(path)?.size;
    let mut stream = OsFileSystem.open_stream(path)?;
    let mut read_from = |offset| -> io::Result<String> {
        let mut bytes = Vec::new();
        stream.seek(SeekFrom::Start(offset))?;
        stream.by_ref().take(END_BYTES).read_to_end(&mut bytes)?;
        Ok(encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n"))
    };
    Ok([read_from(0)?, read_from(size.saturating_sub(END_BYTES))?])
}

/// A device, a pipe or an open descriptor, none of which can be replaced.
fn is_stream(path: &Path) -> bool {
    ["/dev/stderr", "/dev/fd"].iter().any(|open| path.starts_with(open))
        || OsFileSystem.get_kind(path).is_some_and(|kind| kind != FileKind::File)
}
