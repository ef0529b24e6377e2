//! What several groups of tests share.

mod dice;
mod output;
mod samples;
mod sandbox;
mod shell;

use std::path::{Path, PathBuf};

pub use dice::{Dice, rounds};
pub use output::Output;
pub use samples::{edit, notebook, with_steps};
pub use sandbox::{Sandbox, check};

/// To compare a list of strings with.
pub const NONE: [&str; 0] = [];

/// A path in this repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}
