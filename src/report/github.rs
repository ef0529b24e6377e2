//! GitHub Actions workflow commands, which become annotations on a pull request.

use std::io::{self, Write};
use std::path::Path;

use super::entry::Entry;
use super::escape::visible;
use super::{Look, Run, Theme, summary};
use crate::path;
use crate::rules::Severity;

pub fn write(run: &Run, look: Look, out: &mut dyn Write) -> io::Result<()> {
    write_entries(run.entries(look.verbose), &run.root(), out)?;
    summary::write_totals(run, Look { theme: Theme::Plain, ..look }, out)
}

/// Writes one annotation for each of `entries`, with paths from `root`.
pub fn write_entries(
    mut entries: Vec<Entry<'_>>,
    root: &Path,
    out: &mut dyn Write,
) -> io::Result<()> {
    // GitHub shows only the first few annotations of each level.
    entries.sort_by_key(|entry| entry.subject().ok().map(|found| std::cmp::Reverse(found.impact)));
    for entry in entries {
        let command = match entry.severity() {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Note => "notice",
        };
        write!(out, "::{command} title={}", property(&format!("foldlint ({})", entry.kind())))?;
        if let Some(path) = entry.path() {
            write!(out, ",file={}", property(&path::relative(path, root)))?;
        }
        if let Some(place) = entry.place() {
            let at = place.position();
            write!(out, ",line={}", at.file_line)?;
            // A column of a cell is not a column of the notebook's JSON.
            if at.cell.is_none() {
                write!(out, ",col={}", at.column)?;
            }
        }
        let lines: Vec<_> = entry.format_lines().iter().map(|line| data(line)).collect();
        writeln!(out, "::{}", lines.join("%0A"))?;
    }
    Ok(())
}

fn data(text: &str) -> String {
    visible(text).replace('%', "%25")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
