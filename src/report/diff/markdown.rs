//! A comparison for a pull request.

use std::io::{self, Write};

use super::{Comparison, DOUBT};
use crate::diagnostic::LocatedError;
use crate::report::markdown::{code, prose};

/// A comment has a limit on its size, and a reader has one too.
const MAX_ITEMS: usize = 30;

pub fn write(comparison: &Comparison<'_>, out: &mut dyn Write) -> io::Result<()> {
    let introduced = comparison.introduced.iter().map(|found| {
        let title = format!(
            "{} {} ({} impact)",
            found.severity.name(),
            found.rule.name,
            found.impact.name()
        );
        format!(
            "{}\n  - Fix: {}",
            item(&title, &found.place.to_string(), &found.message),
            prose(&found.help)
        )
    });
    let sections = [
        format_section("Not compared", comparison.errors.iter().map(format_notice), MAX_ITEMS),
        format_section("Introduced", introduced, MAX_ITEMS),
        format_regressions_and_fixes(comparison, MAX_ITEMS),
    ];
    let text = format!("## foldlint diff\n\n{}\n\n{}", comparison.summary(), sections.concat());
    writeln!(out, "{}", text.trim_end())
}

/// The sections on what was weakened, fixed and compared in part, with up to `max_items` in each.
pub fn format_regressions_and_fixes(comparison: &Comparison<'_>, max_items: usize) -> String {
    let weakened = comparison
        .weakened
        .iter()
        .map(|weak| item(weak.kind, &weak.notice.location(), &weak.notice.message));
    let resolved = comparison.resolved.iter().map(|resolved| {
        let found = resolved.finding;
        let title =
            format!("{} {} ({} impact)", resolved.word(), found.rule.name, found.impact.name());
        let doubt = if resolved.doubtful { format!(" ({DOUBT})") } else { String::new() };
        item(&title, &found.place.path().to_string_lossy(), &found.message) + &doubt
    });
    [
        format_section("Weakened", weakened, max_items),
        format_section("No longer found", resolved, max_items),
        format_section(
            "Compared in part",
            comparison.warnings.iter().map(format_notice),
            max_items,
        ),
    ]
    .concat()
}

fn format_notice(notice: &LocatedError) -> String {
    item("", &notice.location(), &notice.message)
}

/// Empty if there are no `items`.
fn format_section(
    heading: &str,
    items: impl ExactSizeIterator<Item = String>,
    max_items: usize,
) -> String {
    let omission =
        (items.len() > max_items).then(|| format!("and {} more", items.len() - max_items));
    let list: String =
        items.take(max_items).chain(omission).map(|item| format!("- {item}\n")).collect();
    if list.is_empty() { list } else { format!("### {heading}\n\n{list}\n") }
}

fn item(title: &str, location: &str, message: &str) -> String {
    let title = if title.is_empty() { String::new() } else { format!("**{title}** ") };
    let location =
        if location.is_empty() { String::new() } else { format!("{}: ", code(location)) };
    title + &location + &prose(message)
}
