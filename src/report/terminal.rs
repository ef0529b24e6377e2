//! Each finding with the source lines that tell its story.

use std::fmt::Write as _;
use std::io::{self, Write};

use super::entry::Entry;
use super::escape::visible;
use super::snippet::{self, Label};
use super::{Look, Run, Theme, summary};
use crate::workers;

/// Entries are rendered this many at a time, which bounds memory.
const BATCH: usize = 2048;

const ENTRIES_PER_THREAD: usize = 64;

pub fn write(run: &Run, look: Look, out: &mut dyn Write) -> io::Result<()> {
    write_entries(&run.entries(look.verbose), look.theme, out)?;
    summary::write_rules(run, look.theme, out)?;
    summary::write_totals(run, look, out)
}

pub fn write_entries(entries: &[Entry<'_>], theme: Theme, out: &mut dyn Write) -> io::Result<()> {
    let render = |entry: &Entry<'_>| render(*entry, theme);
    for batch in entries.chunks(BATCH) {
        let texts = workers::map_light(batch, ENTRIES_PER_THREAD, render);
        texts.iter().try_for_each(|text| out.write_all(text.as_bytes()))?;
    }
    Ok(())
}

fn render(entry: Entry<'_>, theme: Theme) -> String {
    let labels = labels(entry);
    let location = if labels.is_empty() { entry.location() } else { String::new() };
    let separator = if location.is_empty() { "" } else { ": " };
    let headline = format!("{location}{separator}{}", entry.format_headline());
    let title = theme.level(entry.severity(), &entry.title());
    let mut text = String::with_capacity(snippet::DRAWING_BYTES);
    _ = writeln!(text, "{title}: {}", theme.strong(&visible(&headline)));
    snippet::draw(&labels, entry.severity(), theme, &mut text);
    for (heading, detail) in entry.list_details() {
        _ = writeln!(text, "  {}: {}", theme.faint(heading), visible(&detail));
    }
    if let Some((heading, advice)) = entry.advice() {
        _ = writeln!(text, "  {}: {}", theme.good(heading), visible(advice));
    }
    text + "\n"
}

/// The entry's own place first.
fn labels(entry: Entry<'_>) -> Vec<Label<'_>> {
    let mut labels: Vec<_> = (entry.landmarks().enumerate())
        .map(|(at, mark)| Label { place: &mark.place, text: &mark.message, primary: at == 0 })
        .collect();
    if labels.is_empty() {
        labels.extend(entry.place().map(|place| Label { place, text: "", primary: true }));
    }
    labels
}
