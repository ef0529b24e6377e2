//! One fold as a bar of characters.

use crate::flow::size::{Fold, RowRole};
use crate::graph::Part;

const WIDTH: usize = 40;
pub const UNUSED: char = '.';

pub const ZONES: [RowRole; 5] = [
    RowRole::Part(Part::Train),
    RowRole::Gap,
    RowRole::Part(Part::Validation),
    RowRole::Part(Part::Test),
    RowRole::Embargo,
];

pub fn name(zone: RowRole) -> &'static str {
    match zone {
        RowRole::Part(part) => part.name(),
        RowRole::Gap => "gap",
        RowRole::Embargo => "embargo",
    }
}

pub fn symbol(zone: RowRole) -> char {
    match zone {
        RowRole::Part(Part::Train) => '=',
        RowRole::Part(Part::Validation) => 'V',
        RowRole::Part(Part::Test) => 'T',
        RowRole::Gap => '-',
        RowRole::Embargo => '~',
    }
}

/// To scale, except that each stretch gets a character, however short it is.
pub fn bar(fold: &Fold, rows: u64) -> String {
    let cell = |row: u64| (row as f64 / rows as f64 * WIDTH as f64).round() as usize;
    let mut bar = String::new();
    let start = fold.0.first().map_or_default(|(_, rows)| cell(rows.start));
    bar.extend(std::iter::repeat_n(UNUSED, start.min(WIDTH - fold.0.len())));
    for (index, (zone, segment)) in fold.0.iter().enumerate() {
        let later = fold.0.len() - 1 - index;
        let end = cell(segment.end).max(bar.len() + 1).min(WIDTH - later);
        bar.extend(std::iter::repeat_n(symbol(*zone), end - bar.len()));
    }
    bar.extend(std::iter::repeat_n(UNUSED, WIDTH - bar.len()));
    bar
}
