//! A sandbox as a user's shell and git meet it.

use super::{Output, Sandbox};

impl Sandbox {
    /// Runs a line of bash in this directory, with `foldlint` on the `PATH`.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Output {
        let directory = std::path::Path::new(env!("CARGO_BIN_EXE_foldlint")).parent().unwrap();
        let path = format!("{}:{}", directory.display(), std::env::var("PATH").unwrap());
        Output::of(self.program("bash", &["-c", script]).env("PATH", path))
    }

    /// What a git command prints. It must succeed.
    #[track_caller]
    pub fn git(&self, args: &[&str]) -> String {
        let settings = ["user.name=test", "user.email=test@example.com", "commit.gpgsign=false"];
        let settings = settings.map(|setting| ["-c", setting]).concat();
        Output::of(self.program("git", &settings).args(args)).exits(0).stdout
    }

    /// Makes this directory a git repository, with one commit on `main`.
    pub fn commit(&self) {
        for args in [["init", "-qb", "main"], ["add", "-A", "."], ["commit", "-qm", "first"]] {
            self.git(&args);
        }
    }
}
