//! Lengths of time, in rows or by the clock.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Neg, Sub};
use std::str::FromStr;

/// Rows plus a duration. A stated length has one of the two; a sum may have both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Length {
    pub rows: i64,
    pub seconds: i64,
}

const UNITS: [(&str, i64); 5] =
    [("w", 604_800), ("d", 86_400), ("h", 3_600), ("min", 60), ("s", 1)];

impl Length {
    pub const ZERO: Self = Self::rows(0);
    /// Stands for a gap or a lag that code doesn't spell out: long enough to raise no alarm.
    pub const UNKNOWN: Self = Self::rows(1 << 30);

    pub const fn rows(rows: i64) -> Self {
        Self { rows, seconds: 0 }
    }

    pub const fn seconds(seconds: i64) -> Self {
        Self { rows: 0, seconds }
    }

    /// Compares two lengths, given the seconds between rows if they are known. `None` if the
    /// answer depends on a frequency that is not.
    pub fn compare(self, other: Self, frequency: Option<i64>) -> Option<Ordering> {
        let Self { rows, seconds } = self - other;
        if let Some(frequency) = frequency {
            return Some((i128::from(rows) * i128::from(frequency) + i128::from(seconds)).cmp(&0));
        }
        (rows.signum() * seconds.signum() >= 0).then(|| rows.cmp(&0).then(seconds.cmp(&0)))
    }

    /// The longer of two lengths. Without a frequency, rows and seconds each count on their own.
    pub fn longer(self, other: Self, frequency: Option<i64>) -> Self {
        match frequency.and_then(|_| self.compare(other, frequency)) {
            Some(Ordering::Less) => other,
            Some(_) => self,
            None => {
                Self { rows: self.rows.max(other.rows), seconds: self.seconds.max(other.seconds) }
            }
        }
    }

    /// The length in whole rows, rounded up.
    pub fn in_rows(self, frequency: Option<i64>) -> Option<i64> {
        if self.seconds == 0 {
            return Some(self.rows);
        }
        let frequency = frequency.filter(|&seconds| seconds > 0)?;
        let partial = i64::from(self.seconds.rem_euclid(frequency) != 0);
        Some(self.rows.saturating_add(self.seconds.div_euclid(frequency) + partial))
    }

    /// The length as a duration alone.
    pub fn in_seconds(self, frequency: Option<i64>) -> Option<i64> {
        let of_rows = if self.rows == 0 { 0 } else { self.rows.saturating_mul(frequency?) };
        Some(of_rows.saturating_add(self.seconds))
    }
}

impl Add for Length {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            rows: self.rows.saturating_add(other.rows),
            seconds: self.seconds.saturating_add(other.seconds),
        }
    }
}

impl Neg for Length {
    type Output = Self;

    fn neg(self) -> Self {
        Self { rows: self.rows.saturating_neg(), seconds: self.seconds.saturating_neg() }
    }
}

impl Sub for Length {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.add(-other)
    }
}

/// As a spec spells it: `5`, `36h`; a sum of both kinds is `5 + 36h`.
impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.seconds == 0 {
            return write!(f, "{}", self.rows);
        }
        if self.rows != 0 {
            write!(f, "{} + ", self.rows)?;
        }
        // People count gaps in days, so weeks are read but not written.
        let unit = UNITS[1..].iter().find(|(_, size)| self.seconds % size == 0);
        let (unit, size) = unit.unwrap_or(&("s", 1));
        write!(f, "{}{unit}", self.seconds / size)
    }
}

impl FromStr for Length {
    type Err = String;

    /// Reads `5`, `-5`, `36h`, `1.5d` or `2 weeks`.
    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
        let wrong = || {
            format!(
                "`{text}` is neither a number of rows nor a duration such as `36h`, `5d` or `2w`"
            )
        };
        let number: f64 = number.trim().parse().map_err(|_| wrong())?;
        let unit = match unit.to_lowercase().as_str() {
            "" | "row" | "rows" if number.fract() == 0.0 => return Ok(Self::rows(number as i64)),
            "s" | "sec" | "second" | "seconds" => "s",
            "min" | "mins" | "minute" | "minutes" => "min",
            "h" | "hr" | "hour" | "hours" => "h",
            "d" | "day" | "days" => "d",
            "w" | "week" | "weeks" => "w",
            "m" => {
                return Err(format!(
                    "`{text}` could be minutes or months: write `min`, or a number of days"
                ));
            }
            "mo" | "month" | "months" | "y" | "year" | "years" => {
                return Err(format!("`{text}` has no fixed length: write it in days"));
            }
            _ => return Err(wrong()),
        };
        let (_, size) = UNITS.iter().find(|(name, _)| *name == unit).ok_or_else(wrong)?;
        Ok(Self::seconds((number * *size as f64).round() as i64))
    }
}
