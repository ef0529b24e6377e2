//! Standard output and standard error.

use std::env;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};
use std::path::Path;

use clap::ColorChoice;

use super::{Failure, Result};
use crate::diagnostic::{LocatedError, Run, Verdict};
use crate::report::{self, Theme, escape};

const BUFFER_BYTES: usize = 64 << 10;

#[derive(Clone, Copy, clap::Args)]
pub struct Console {
    /// When to use colours
    #[arg(long, global = true, value_name = "WHEN", default_value_t, display_order = 100)]
    color: ColorChoice,
}

impl Console {
    fn theme(self, stream: &impl IsTerminal) -> Theme {
        let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
        let is_on = |name| env::var_os(name).is_some_and(|value| !value.is_empty() && value != "0");
        let coloured = match self.color {
            ColorChoice::Always => true,
            ColorChoice::Never => false,
            ColorChoice::Auto if is_set("NO_COLOR") => false,
            ColorChoice::Auto if is_on("FORCE_COLOR") || is_on("CLICOLOR_FORCE") => true,
            ColorChoice::Auto => supports_escapes(stream),
        };
        if coloured { Theme::Coloured } else { Theme::Plain }
    }

    /// Writes to standard output.
    pub fn emit(self, write: impl FnOnce(&mut dyn Write, Theme) -> io::Result<()>) -> Result<()> {
        let theme = self.theme(&io::stdout());
        let written = buffered(&mut io::stdout().lock(), |out| write(out, theme));
        settle(Path::new("standard output"), written)
    }

    /// Shows on standard error what could not be checked.
    pub fn show_errors(self, run: &Run) {
        let theme = self.theme(&io::stderr());
        // There is nowhere left to report a failure to.
        let _ = report::write_errors(run, theme, &mut io::stderr().lock());
    }

    pub fn fail(self, Failure(failures): Failure) -> Verdict {
        self.show_errors(&Run { failures, ..Run::default() });
        Verdict::Incomplete
    }

    /// Writes `text` to standard output.
    pub fn print(self, text: &str) -> Result<()> {
        self.emit(|out, _| out.write_all(text.as_bytes()))
    }
}

/// Whether `stream` is a terminal that interprets escape sequences.
pub fn supports_escapes(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// Writes a line to standard error. There is nowhere left to report a failure to.
pub fn warn(message: &str) {
    _ = writeln!(io::stderr(), "warning: {}", escape::visible(message));
}

pub fn buffered(
    target: &mut dyn Write,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(BUFFER_BYTES, target);
    write(&mut out)?;
    out.flush()
}

/// What writing to `target` came to. A reader that has left is no error.
pub fn settle(target: &Path, written: io::Result<()>) -> Result<()> {
    match written {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(LocatedError::unwritable(target, &error).into())
        }
        _ => Ok(()),
    }
}
