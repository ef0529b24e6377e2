//! One line per finding, as editors and `grep` like it.

use std::io::{self, Write};

use super::entry::Entry;
use super::escape::{line_start, visible};
use super::{Look, Run, summary};

pub fn write(run: &Run, look: Look, out: &mut dyn Write) -> io::Result<()> {
    for entry in run.entries(look.verbose) {
        let location = entry.location();
        if !location.is_empty() {
            write!(out, "{}: ", look.theme.strong(&line_start(&location)))?;
        }
        let title = look.theme.level(entry.severity(), &entry.title());
        write!(out, "{title}: {}", visible(&entry.format_headline()))?;
        // A finding's help is long, and `explain` has it. Nothing else would tell the others.
        match entry.advice() {
            Some((_, text)) if !matches!(entry, Entry::Finding(_)) => {
                writeln!(out, " ({})", visible(text))?;
            }
            _ => writeln!(out)?,
        }
    }
    summary::write_totals(run, look, out)
}
