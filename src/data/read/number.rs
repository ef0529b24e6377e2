//! Numbers, booleans and missing values as spreadsheets and dataframe libraries write them.

use unicode_normalization::UnicodeNormalization;

use crate::data::cell::Cell;

/// An `f64` holds every integer of this many digits exactly.
const MAX_EXACT_DIGITS: usize = 15;
const POWERS_OF_TEN: [f64; MAX_EXACT_DIGITS + 1] =
    [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];
const MAX_NUMBER_BYTES: usize = 48;

const MISSING_MARKERS: [&[u8]; 12] = [
    b"NA", b"N/A", b"n/a", b"NaN", b"nan", b"NULL", b"null", b"NaT", b"<NA>", b"\\N", b"?", b"#N/A",
];

pub fn is_missing(text: &[u8]) -> bool {
    text.is_empty() || (text.len() <= 4 && MISSING_MARKERS.contains(&text))
}

/// Parses trimmed `text`. What is no number, boolean or missing value is text.
#[inline]
pub fn parse_cell(text: &[u8], decimal_mark: u8) -> Cell {
    match parse_plain_decimal(text, decimal_mark) {
        Some(number) => Cell::from_number(number),
        None => parse_other_cell(text, decimal_mark),
    }
}

fn parse_other_cell(text: &[u8], decimal_mark: u8) -> Cell {
    if is_missing(text) {
        Cell::MISSING
    } else if text.eq_ignore_ascii_case(b"true") {
        Cell::from_number(1.0)
    } else if text.eq_ignore_ascii_case(b"false") {
        Cell::from_number(0.0)
    } else {
        parse_formatted_number(text, decimal_mark)
            .map_or_else(|| Cell::from_text(text), Cell::from_number)
    }
}

/// The fast path, for `-12.345`. The mantissa and the power of ten are exact, so their quotient is
/// rounded as `str::parse` rounds.
#[inline]
fn parse_plain_decimal(text: &[u8], decimal_mark: u8) -> Option<f64> {
    let is_negative = *text.first()? == b'-';
    let digits = &text[usize::from(is_negative)..];
    if digits.len() > MAX_EXACT_DIGITS {
        return None;
    }
    let (mut mantissa, mut mark_index) = (0_i64, None);
    for (index, &byte) in digits.iter().enumerate() {
        match byte.wrapping_sub(b'0') {
            digit @ 0..=9 => mantissa = mantissa * 10 + i64::from(digit),
            _ if byte == decimal_mark && mark_index.is_none() => mark_index = Some(index),
            _ => return None,
        }
    }
    if digits.len() == usize::from(mark_index.is_some()) {
        return None;
    }
    let scale = POWERS_OF_TEN[mark_index.map_or(0, |index| digits.len() - index - 1)];
    Some((mantissa * (1 - 2 * i64::from(is_negative))) as f64 / scale)
}

/// Exponents, digit groups, currency and percent signs, and other spellings of the minus sign.
fn parse_formatted_number(text: &[u8], decimal_mark: u8) -> Option<f64> {
    if text.len() > MAX_NUMBER_BYTES || text[0].is_ascii_alphabetic() {
        return None;
    }
    // A longer integer is an identifier, and rounding it would merge distinct values.
    if text.len() > MAX_EXACT_DIGITS && text.iter().all(u8::is_ascii_digit) {
        return parse_exact_integer(text);
    }
    let text = str::from_utf8(text).ok()?;
    if decimal_mark == b'.'
        && let Ok(number) = text.parse()
    {
        return Some(number);
    }
    // NFKC turns full-width digits and no-break spaces into ASCII.
    let text = text.nfkc().collect::<String>();
    let is_unit = |character| matches!(character, '$' | '€' | '£' | '¥' | '%' | ' ');
    let text = text.trim_matches(is_unit);
    let magnitude = (text.strip_prefix(['-', '−']))
        .or_else(|| text.strip_suffix('-'))
        .or_else(|| text.strip_prefix('(')?.strip_suffix(')'));
    let sign = if magnitude.is_some() { -1.0 } else { 1.0 };
    let text = magnitude.unwrap_or(text).trim_matches(is_unit);
    let (integer, fraction) = text.split_once(char::from(decimal_mark)).unwrap_or((text, ""));
    let groups: Vec<_> = integer.split([',', '.', '\'', ' ']).collect();
    let is_grouped = (1..=3).contains(&groups[0].len())
        && !groups[0].starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3);
    if groups.len() > 1 && !is_grouped {
        return None;
    }
    let mark = if fraction.is_empty() { "" } else { "." };
    Some(sign * format!("{}{mark}{fraction}", groups.concat()).parse::<f64>().ok()?)
}

fn parse_exact_integer(digits: &[u8]) -> Option<f64> {
    let integer: u64 = str::from_utf8(digits).ok()?.parse().ok()?;
    (integer <= 1 << f64::MANTISSA_DIGITS).then_some(integer as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn number_spellings_parse_to_their_value() {
        for (text, decimal_mark, expected) in [
            ("-1234.5", b'.', Some(-1234.5)),
            ("0.1234567890123456789", b'.', Some(0.123_456_789_012_345_68)),
            ("1.2345e3", b'.', Some(1234.5)),
            ("$1,234.50", b'.', Some(1234.5)),
            ("(1,234.5)", b'.', Some(-1234.5)),
            ("−1.234,5", b',', Some(-1234.5)),
            ("1\u{a0}234,5", b',', Some(1234.5)),
            ("TRUE", b'.', Some(1.0)),
            ("12,5", b'.', None),
            ("1.2.3", b'.', None),
            ("-", b'.', None),
            ("12345678901234567891", b'.', None),
        ] {
            assert_eq!(parse_cell(text.as_bytes(), decimal_mark).as_number(), expected, "{text}");
        }
    }
}
