//! Columns of text.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use crate::report::Theme;
use crate::report::escape::{line_start, visible};

#[derive(Clone, Copy, PartialEq)]
pub enum Align {
    Left,
    Right,
}

/// One long name is not worth padding every line for.
const MAX_PADDED: usize = 64;

/// Goes through `rows` twice, so that it holds only one at a time. An empty column is left out.
pub fn write<const N: usize>(
    columns: [(&str, Align); N],
    rows: impl Iterator<Item = [String; N]> + Clone,
    theme: Theme,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut widths = [0; N];
    for row in rows.clone() {
        for ((width, cell), (heading, _)) in widths.iter_mut().zip(row).zip(columns) {
            if !cell.is_empty() {
                *width = visible(&cell).width().min(MAX_PADDED).max(heading.len()).max(*width);
            }
        }
    }
    let line = |row: [String; N]| {
        let mut line = String::new();
        for index in (0..N).filter(|&index| widths[index] > 0) {
            let cell = if line.is_empty() { line_start(&row[index]) } else { visible(&row[index]) };
            let pad = " ".repeat(widths[index].saturating_sub(cell.width()));
            line.extend(if columns[index].1 == Align::Left {
                ["  ", &cell, &pad]
            } else {
                ["  ", &pad, &cell]
            });
        }
        line.trim_end().to_owned()
    };
    writeln!(out, "{}", theme.faint(&line(columns.map(|(heading, _)| heading.to_owned()))))?;
    rows.into_iter().try_for_each(|row| writeln!(out, "{}", line(row)))
}
