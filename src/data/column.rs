//! A column of a dataset: its sampled cells, and the role that they suggest.

use super::cell::Cell;
use super::names::{NameHint, classify_name};
use super::read::{Field, Format};
use super::statistics::{MAX_NUMERIC_CLASS_COUNT, Variable, count_values};

/// An integer column with more distinct values is compared with a tolerance, as a measurement.
const MAX_DISCRETE_INTEGER_COUNT: usize = 200;
/// Fewer rows do not show that a column is unique by design.
const MIN_KEY_ROW_COUNT: usize = 20;

/// Indexes the columns of a dataset.
pub type ColumnId = usize;

/// How a column is computed from a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transform {
    Identity,
    /// The first runs of digits or of letters: `P07` is two tokens of `P07_3`.
    Prefix {
        token_count: usize,
    },
    /// An integer without its last digits.
    LeadingDigits {
        dropped_count: i32,
    },
    /// A number that sorts as the text does, after a prefix that all values share.
    SortKey {
        skipped_bytes: usize,
    },
}

/// The runs of digits and the runs of letters in `text`, each with its end offset.
pub fn list_token_ends(text: &[u8]) -> impl Iterator<Item = usize> {
    let classify = |byte: &u8| (byte.is_ascii_digit(), byte.is_ascii_punctuation());
    let runs = text.chunk_by(move |a, b| classify(a) == classify(b)).scan(0, |end, run| {
        *end += run.len();
        Some((*end, run[0].is_ascii_punctuation()))
    });
    runs.filter_map(|(end, is_separator)| (!is_separator).then_some(end))
}

impl Transform {
    #[inline]
    pub fn apply(self, field: Field<'_>, format: Format) -> Cell {
        let cell = format.parse_field(field);
        if self == Self::Identity || cell.is_missing() { cell } else { self.derive(field, cell) }
    }

    fn derive(self, field: Field<'_>, cell: Cell) -> Cell {
        match (self, field, cell.as_number()) {
            (Self::Prefix { token_count }, Field::Text(text), _) => {
                let end = list_token_ends(text).nth(token_count - 1);
                Cell::from_text(&text[..end.unwrap_or(text.len())])
            }
            (Self::LeadingDigits { dropped_count }, _, Some(number)) => {
                Cell::from_number((number / 10_f64.powi(dropped_count)).floor())
            }
            (Self::SortKey { skipped_bytes }, Field::Text(text), _) => {
                let bytes = text.iter().skip(skipped_bytes).take(7);
                Cell::from_number(bytes.rfold(0.0, |key, &byte| (key + f64::from(byte)) / 256.0))
            }
            _ => cell,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueType {
    Integer,
    Float,
    Date,
    Text,
}

#[derive(Debug)]
pub struct Column {
    pub name: String,
    pub hint: NameHint,
    /// The column whose field this one is computed from; itself, for [`Transform::Identity`].
    pub parent: ColumnId,
    pub transform: Transform,
    pub sample: Vec<Cell>,
    pub value_type: ValueType,
    /// Among the sampled cells that are not missing.
    pub distinct_count: usize,
    /// By Good and Turing, how often a value that the sample lacks is expected in another sample.
    pub unseen_value_count: f64,
    /// It names rows and measures nothing.
    pub is_key: bool,
}

impl Column {
    /// `distinct_rows` indexes `sample`, and has one row of each set of identical rows.
    pub fn new(
        (name, parent, transform): (String, ColumnId, Transform),
        sample: Vec<Cell>,
        is_date: bool,
        distinct_rows: &[usize],
    ) -> Self {
        let present = distinct_rows.iter().map(|&row| sample[row]).filter(|it| !it.is_missing());
        let present: Vec<_> = present.collect();
        let numbers: Vec<_> = present.iter().filter_map(|cell| cell.as_number()).collect();
        let value_type = match () {
            () if is_date => ValueType::Date,
            () if numbers.len() * 10 <= present.len() * 9 => ValueType::Text,
            () if numbers.iter().all(|number| number.fract() == 0.0) => ValueType::Integer,
            () => ValueType::Float,
        };
        let counts = count_values(present.iter().copied());
        let count_with_frequency =
            |frequency| counts.values().filter(|&&it| it == frequency).count();
        let unseen_value_count =
            (2 * count_with_frequency(2) + 1) as f64 / (count_with_frequency(1) + 1) as f64;
        let mut column = Self {
            hint: classify_name(&name),
            name,
            parent,
            transform,
            sample,
            value_type,
            distinct_count: counts.len(),
            unseen_value_count: unseen_value_count.min(1.0),
            is_key: false,
        };
        column.is_key = column.is_unique(distinct_rows.len())
            && match value_type {
                ValueType::Integer | ValueType::Text if column.has_identifier_name() => true,
                ValueType::Integer => column.hint != NameHint::Time && is_counter(&numbers),
                _ => false,
            };
        column
    }

    pub fn is_unique(&self, distinct_row_count: usize) -> bool {
        distinct_row_count >= MIN_KEY_ROW_COUNT
            && self.distinct_count * 10 >= distinct_row_count * 9
    }

    pub fn has_identifier_name(&self) -> bool {
        matches!(self.hint, NameHint::Entity | NameHint::Identifier)
    }

    pub fn is_derived(&self) -> bool {
        self.transform != Transform::Identity
    }

    pub fn is_numeric(&self) -> bool {
        matches!(self.value_type, ValueType::Integer | ValueType::Float)
    }

    pub fn is_continuous(&self) -> bool {
        match self.value_type {
            ValueType::Float => self.distinct_count > MAX_NUMERIC_CLASS_COUNT,
            ValueType::Integer => self.distinct_count > MAX_DISCRETE_INTEGER_COUNT,
            ValueType::Date | ValueType::Text => false,
        }
    }

    /// Whether its values are classes if it is a target.
    pub fn has_classes(&self) -> bool {
        self.value_type == ValueType::Text || self.distinct_count <= MAX_NUMERIC_CLASS_COUNT
    }

    /// Whether it describes a row, as opposed to naming the row, its entity or its time.
    pub fn is_content(&self) -> bool {
        let is_locator =
            self.is_key || self.has_identifier_name() || self.value_type == ValueType::Date;
        let is_timestamp = self.hint == NameHint::Time && self.is_continuous();
        !self.is_derived() && !is_locator && !is_timestamp
    }

    pub fn to_variable(&self) -> Variable {
        match self.value_type {
            ValueType::Text => Variable::from_classes(&self.sample),
            _ => Variable::from_ranks(&self.sample),
        }
    }
}

/// Whether nearly unique integers mostly count up by one, or fill their range.
fn is_counter(numbers: &[f64]) -> bool {
    let increment_count = numbers.array_windows().filter(|[a, b]| b - a == 1.0).count();
    let (min, max) = (numbers.iter()).fold((f64::MAX, f64::MIN), |(a, b), &x| (a.min(x), b.max(x)));
    increment_count * 2 > numbers.len() || max - min < 1.5 * numbers.len() as f64
}
