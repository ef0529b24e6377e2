//! Numbers as people read them.

use crate::flow::size::{Cases, extremes};

/// `1,500`.
pub fn whole(number: u64) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.char_indices() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `4`, or `3.2` for a number that is only expected.
pub fn decimal(number: f64) -> String {
    match (number * 10.0).round() as u64 {
        0 if number > 0.0 => "<0.1".to_owned(),
        tenths if tenths.is_multiple_of(10) || number >= 100.0 => whole(number.round() as u64),
        tenths => format!("{}.{}", tenths / 10, tenths % 10),
    }
}

pub fn range<T>((least, most): (T, T), show: impl Fn(T) -> String) -> String {
    let (least, most) = (show(least), show(most));
    if least == most { least } else { format!("{least} to {most}") }
}

/// `1 fold`, `4 to 5 folds`.
pub fn counted(number: String, noun: &str) -> String {
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

pub fn row_range(cases: &Cases) -> (u64, u64) {
    extremes(cases.all.iter().map(|case| case.rows)).unwrap_or_default()
}

pub fn minority_range(cases: &Cases) -> Option<(f64, f64)> {
    extremes(cases.all.iter().filter_map(|case| Some(case.minority?.expected)))
}

pub fn rows(cases: &Cases) -> String {
    format!("{}{}", if cases.exact { "" } else { "about " }, range(row_range(cases), whole))
}

pub fn minority(cases: &Cases) -> String {
    minority_range(cases).map(|both| range(both, decimal)).unwrap_or_default()
}
