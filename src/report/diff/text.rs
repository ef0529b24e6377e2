//! A comparison for a terminal.

use std::io::{self, Write};

use super::{Comparison, DOUBT, ValidationRegression};
use crate::report::entry::Entry;
use crate::report::escape::{line_start, visible};
use crate::report::{Theme, terminal};
use crate::rules::Severity;

pub fn write(comparison: &Comparison<'_>, theme: Theme, out: &mut dyn Write) -> io::Result<()> {
    let entries = (comparison.errors.iter().map(Entry::Error))
        .chain(comparison.warnings.iter().map(Entry::Warning))
        .chain(comparison.introduced.iter().copied().map(Entry::Finding));
    terminal::write_entries(&entries.collect::<Vec<_>>(), theme, out)?;

    let mut line = |location: &str, title: String, message: &str| {
        writeln!(out, "{}: {title}: {}", theme.strong(&line_start(location)), visible(message))
    };
    for ValidationRegression { kind, notice, .. } in &comparison.weakened {
        line(
            &notice.location(),
            theme.level(Severity::Error, &format!("weakened[{kind}]")),
            &notice.message,
        )?;
    }
    for resolved in &comparison.resolved {
        let found = resolved.finding;
        let (path, title) = (
            found.place.path().to_string_lossy(),
            format!("{}[{}]", resolved.word(), found.rule.name),
        );
        if resolved.doubtful {
            line(
                &path,
                theme.level(Severity::Warning, &title),
                &format!("{} ({DOUBT})", found.message),
            )?;
        } else {
            line(&path, theme.good(&title), &found.message)?;
        }
    }
    let has_lines = !(comparison.weakened.is_empty() && comparison.resolved.is_empty());
    writeln!(out, "{}{}", if has_lines { "\n" } else { "" }, comparison.summary())
}
