//! Dates and times as text.

use jiff::civil::{Date, date};

const MONTH_NAMES: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// How to read `01/02/2024`. Dates that start with the year, name the month or use dots have one
/// reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

#[derive(Clone, Copy)]
enum DateField {
    Number { value: i32, digit_count: usize },
    MonthName(i32),
}

struct Cursor<'a>(&'a [u8]);

impl<'a> Cursor<'a> {
    fn take_while(&mut self, predicate: impl Fn(&u8) -> bool) -> &'a [u8] {
        let (taken, rest) = self.0.split_at(self.0.iter().take_while(|b| predicate(b)).count());
        self.0 = rest;
        taken
    }

    fn skip_byte(&mut self, expected: &[u8]) -> bool {
        self.0.first().is_some_and(|byte| expected.contains(byte))
            && self.0.split_off_first().is_some()
    }

    /// The value and the digit count of a number of at most four digits.
    fn take_number(&mut self) -> Option<(i32, usize)> {
        let digits = self.take_while(u8::is_ascii_digit);
        let add_digit = |value, digit: &u8| value * 10 + i32::from(digit - b'0');
        (1..=4).contains(&digits.len()).then(|| (digits.iter().fold(0, add_digit), digits.len()))
    }

    fn take_date_field(&mut self) -> Option<DateField> {
        let word = self.take_while(u8::is_ascii_alphabetic);
        if word.is_empty() {
            let (value, digit_count) = self.take_number()?;
            return Some(DateField::Number { value, digit_count });
        }
        let is_prefix = |name: &&str| {
            name.as_bytes().get(..word.len().max(3)).is_some_and(|it| it.eq_ignore_ascii_case(word))
        };
        Some(DateField::MonthName(MONTH_NAMES.iter().position(is_prefix)? as i32 + 1))
    }

    fn take_date_separator(&mut self) -> Option<u8> {
        self.take_while(|byte| matches!(byte, b'-' | b'/' | b'.' | b' ' | b',')).first().copied()
    }

    fn take_date(&mut self, order: DateOrder) -> Option<Date> {
        use DateField::{MonthName, Number};
        let first = self.take_date_field()?;
        let separator = self.take_date_separator()?;
        let second = self.take_date_field()?;
        let third = match self.take_date_separator() {
            Some(_) => Some(self.take_date_field()?),
            None => None,
        };
        let (year, month, day) = match (first, second, third) {
            (Number { digit_count: 4, .. }, Number { value, digit_count: 2 }, None)
                if separator == b'-' =>
            {
                (first, value, 1)
            }
            (MonthName(month), Number { digit_count: 4, .. }, None) => (second, month, 1),
            (
                Number { digit_count: 4, .. },
                Number { value: month, .. } | MonthName(month),
                Some(Number { value: day, .. }),
            ) => (first, month, day),
            (MonthName(month), Number { value: day, .. }, Some(year))
            | (Number { value: day, .. }, MonthName(month), Some(year)) => (year, month, day),
            (Number { value: left, .. }, Number { value: right, .. }, Some(year)) => {
                match (separator, order) {
                    (b' ' | b',', _) => return None,
                    (b'.', _) | (_, DateOrder::DayFirst) => (year, right, left),
                    (_, DateOrder::MonthFirst) => (year, left, right),
                }
            }
            _ => return None,
        };
        let year = match year {
            Number { value, digit_count: 4 } => value,
            // The pivot of POSIX `strptime`.
            Number { value, digit_count: 2 } => value + if value < 69 { 2000 } else { 1900 },
            _ => return None,
        };
        Date::new(year as i16, month.try_into().ok()?, day.try_into().ok()?).ok()
    }

    /// Seconds since midnight UTC.
    fn take_time(&mut self) -> Option<f64> {
        let (mut hour, _) = self.take_number()?;
        let minute = self.skip_byte(b":.").then(|| self.take_number())??.0;
        let second = if self.skip_byte(b":.") { self.take_number()?.0 } else { 0 };
        let mut fraction = 0.0;
        if self.skip_byte(b".,") {
            let digits = self.take_while(u8::is_ascii_digit).iter();
            fraction = digits.rfold(0.0, |sum, digit| (sum + f64::from(digit - b'0')) / 10.0);
        }
        self.skip_byte(b" ");
        match self.take_while(u8::is_ascii_alphabetic) {
            b"AM" | b"am" => hour %= 12,
            b"PM" | b"pm" => hour = hour % 12 + 12,
            b"" | b"Z" | b"UTC" | b"GMT" => {}
            _ => return None,
        }
        let sign = if self.0.starts_with(b"-") { -1 } else { 1 };
        let mut offset_minutes = 0;
        if self.skip_byte(b"+-") {
            offset_minutes = match self.take_number()? {
                (value, 4) => value / 100 * 60 + value % 100,
                (hours, _) if self.skip_byte(b":") => hours * 60 + self.take_number()?.0,
                (hours, _) => hours * 60,
            };
        }
        let seconds = (hour * 60 + minute - sign * offset_minutes) * 60 + second;
        (hour <= 24 && minute < 60 && second <= 60).then(|| f64::from(seconds) + fraction)
    }
}

/// Seconds since 1970. A time without an offset is read as UTC.
pub fn parse_timestamp(text: &[u8], order: DateOrder) -> Option<f64> {
    let mut cursor = Cursor(text);
    let midnight = cursor.take_date(order)?.duration_since(date(1970, 1, 1)).as_secs() as f64;
    if cursor.take_while(|byte| matches!(byte, b'T' | b' ' | b',')).is_empty() {
        return cursor.0.is_empty().then_some(midnight);
    }
    let time = cursor.take_time()?;
    cursor.0.is_empty().then_some(midnight + time)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn date_spellings_parse_to_one_instant() {
        let parse = |text: &str| parse_timestamp(text.as_bytes(), DateOrder::MonthFirst);
        for text in
            ["2024-03-05", "2024/3/5", "3/5/24", "05.03.2024", "5 Mar 2024", "March 5, 2024"]
        {
            assert_eq!(parse(text), Some(1_709_596_800.0), "{text}");
        }
        for text in ["2024-03-05T13:30:00Z", "3/5/2024 1:30 PM", "2024-03-05 19:00:00.000+05:30"] {
            assert_eq!(parse(text), Some(1_709_645_400.0), "{text}");
        }
        for text in ["2024-02-30", "2024.03", "1.2.3", "13/5/2024", "2024-03-05-7", "ma 5 2024"] {
            assert_eq!(parse(text), None, "{text}");
        }
    }
}
