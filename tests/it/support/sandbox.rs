//! Running the real binary in a scratch directory.

use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::Output;

/// A directory that is removed when the test ends.
pub struct Sandbox(tempfile::TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A directory that holds these `(path, contents)`.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let sandbox = Self::new();
        for (path, contents) in files {
            sandbox.write(path, contents);
        }
        sandbox
    }

    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    /// `foldlint ARGS` in this directory, for a test that sets more before [`Output::of`].
    pub fn command(&self, args: &[&str]) -> Command {
        self.program(env!("CARGO_BIN_EXE_foldlint"), args)
    }

    /// Any program in this directory, without the settings of whoever runs the tests.
    pub fn program(&self, program: impl AsRef<OsStr>, args: &[&str]) -> Command {
        const COLOUR: [&str; 3] = ["NO_COLOR", "FORCE_COLOR", "CLICOLOR_FORCE"];
        // A hook that runs the tests points these at the real repository.
        const GIT: [&str; 3] = ["GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"];
        let mut command = Command::new(program);
        command.args(args).current_dir(self.0.path()).stdin(Stdio::null());
        for variable in COLOUR.into_iter().chain(GIT) {
            command.env_remove(variable);
        }
        command
    }

    pub fn run(&self, args: &[&str]) -> Output {
        Output::of(&mut self.command(args))
    }

    pub fn run_with_stdin(&self, args: &[&str], stdin: &str) -> Output {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(stdin.as_bytes()).unwrap();
        Output::of(self.command(args).stdin(file.reopen().unwrap()))
    }

    /// `foldlint check --format json ARGS`.
    pub fn check(&self, args: &[&str]) -> Output {
        self.run(&[&["check", "--format", "json"], args].concat())
    }
}

/// Checks one file with this name and text.
pub fn check(name: &str, text: &str) -> Output {
    Sandbox::with(&[(name, text)]).check(&[name])
}
