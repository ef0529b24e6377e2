//! `foldlint server`.

use std::sync::Arc;

use lsp_server::Connection;

use super::Result;
use crate::diagnostic::{LocatedError, Verdict};
use crate::server::serve;
use crate::vfs::OsFileSystem;

/// Run the language server on standard input and output, for an editor
#[derive(clap::Args)]
pub struct Args {
    /// Some clients always pass this flag.
    #[arg(long, hide = true)]
    stdio: bool,
}

pub fn run(_: Args) -> Result {
    let create_error =
        |cause| LocatedError::new("", format!("the language server failed: {cause}"));
    let (connection, io_threads) = Connection::stdio();
    let is_shut_down = serve(connection, Arc::new(OsFileSystem)).map_err(create_error)?;
    io_threads.join().map_err(|error| create_error(error.into()))?;
    // The protocol requires exit code 1 after an `exit` without a `shutdown`.
    Ok(if is_shut_down { Verdict::Passed } else { Verdict::Failed })
}
