//! Infers how a table spells its numbers and dates, and converts fields to cells.

use super::date::{DateOrder, parse_timestamp};
use super::number::{is_missing, parse_cell};
use super::{Block, Field};
use crate::data::cell::Cell;

/// The decimal mark and the date spelling are inferred from about this many fields.
const MAX_INSPECTED_FIELDS: usize = 200_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Numbers, with text for whatever is no number.
    General {
        decimal_mark: u8,
    },
    Date(DateOrder),
    /// Every value is a valid date both day-first and month-first. It is read as text.
    AmbiguousDate,
}

impl Format {
    #[inline]
    pub fn parse_field(self, field: Field<'_>) -> Cell {
        match (field, self) {
            (Field::Text(text), Self::General { decimal_mark }) => parse_cell(text, decimal_mark),
            (Field::Missing, _) => Cell::MISSING,
            (Field::Number(number) | Field::Time(number), _) => Cell::from_number(number),
            (Field::Text(text), _) if is_missing(text) => Cell::MISSING,
            (Field::Text(text), Self::Date(order)) => parse_timestamp(text, order)
                .map_or_else(|| Cell::from_text(text), Cell::from_number),
            (Field::Text(text), Self::AmbiguousDate) => Cell::from_text(text),
        }
    }
}

/// How many of a column's values have each reading.
#[derive(Clone, Copy, Default)]
struct ReadingCounts {
    present: usize,
    day_first: usize,
    month_first: usize,
    /// Both date orders are valid and give different dates.
    ambiguous: usize,
    only_decimal_point: usize,
    only_decimal_comma: usize,
}

impl ReadingCounts {
    fn add_field(&mut self, field: Field<'_>) {
        let dates = match field {
            Field::Missing => return,
            Field::Text(text) if is_missing(text) => return,
            Field::Number(_) => [None, None],
            Field::Time(seconds) => [Some(seconds); 2],
            Field::Text(text) => {
                let [point, comma] = b".,".map(|mark| parse_cell(text, mark).as_number().is_some());
                self.only_decimal_point += usize::from(point && !comma);
                self.only_decimal_comma += usize::from(comma && !point);
                [DateOrder::DayFirst, DateOrder::MonthFirst].map(|it| parse_timestamp(text, it))
            }
        };
        self.present += 1;
        self.day_first += usize::from(dates[0].is_some());
        self.month_first += usize::from(dates[1].is_some());
        self.ambiguous += usize::from(matches!(dates, [Some(a), Some(b)] if a != b));
    }

    fn is_date(&self) -> bool {
        self.day_first.max(self.month_first) * 10 > self.present * 9
    }
}

/// One format per field. `default_mark` applies if no number shows its decimal mark.
pub fn infer_formats(blocks: &[Block], field_count: usize, default_mark: u8) -> Vec<Format> {
    let rows_per_block = MAX_INSPECTED_FIELDS.div_ceil((blocks.len() * field_count).max(1));
    let mut columns = vec![ReadingCounts::default(); field_count];
    for block in blocks {
        // The full scan reports malformed rows, because only it knows their numbers.
        _ = block.visit_fields(|row, index, field| {
            // One day over 12 settles the date order, so an ambiguous column is inspected in full.
            let counts = &mut columns[index];
            if row < rows_per_block
                || (counts.ambiguous > 0 && counts.day_first == counts.month_first)
            {
                counts.add_field(field);
            }
        });
    }
    let choose_mark = |point_count: usize, comma_count, default| match point_count.cmp(&comma_count)
    {
        std::cmp::Ordering::Less => b',',
        std::cmp::Ordering::Equal => default,
        std::cmp::Ordering::Greater => b'.',
    };
    let table_mark = choose_mark(
        columns.iter().map(|counts| counts.only_decimal_point).sum(),
        columns.iter().map(|counts| counts.only_decimal_comma).sum(),
        default_mark,
    );
    let choose_format = |counts: &ReadingCounts| match counts {
        _ if !counts.is_date() => Format::General {
            decimal_mark: choose_mark(
                counts.only_decimal_point,
                counts.only_decimal_comma,
                table_mark,
            ),
        },
        _ if counts.day_first > counts.month_first => Format::Date(DateOrder::DayFirst),
        _ if counts.day_first == counts.month_first && counts.ambiguous > 0 => {
            Format::AmbiguousDate
        }
        _ => Format::Date(DateOrder::MonthFirst),
    };
    columns.iter().map(choose_format).collect()
}
