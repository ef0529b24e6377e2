//! A table's value in 64 bits. Text is kept only as a hash, so no message can disclose it.

use std::hash::Hasher;

use rustc_hash::FxHasher;

/// The three highest exponent bits of an `f64`. Numbers that set all three (over 1e231) are not
/// representable, which leaves 61 bits for the hash of a text.
const TEXT_TAG: u64 = 0b0111 << 60;

/// A number (a time is its seconds since 1970), the hash of a text, or a missing value.
/// Equal values have equal bits. The order of the bits is arbitrary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u64);

impl Cell {
    pub const MISSING: Self = Self(u64::MAX);

    pub fn from_number(number: f64) -> Self {
        // Adding 0.0 turns -0.0 into 0.0.
        if number.is_nan() { Self::MISSING } else { Self((number + 0.0).to_bits()) }
    }

    pub fn from_text(text: &[u8]) -> Self {
        let mut hasher = FxHasher::default();
        hasher.write(text);
        Self(combine_hashes(0, hasher.finish()) | TEXT_TAG)
    }

    pub fn as_number(self) -> Option<f64> {
        (self.0 & TEXT_TAG != TEXT_TAG).then(|| f64::from_bits(self.0))
    }

    pub fn is_missing(self) -> bool {
        self == Self::MISSING
    }

    pub fn to_bits(self) -> u64 {
        self.0
    }
}

/// Adds `value` to a running hash with a folded 128-bit multiplication.
pub fn combine_hashes(hash: u64, value: u64) -> u64 {
    // The low bits of a round `f64` are zero, so the halves are mixed before the multiplication.
    let mixed = hash ^ value ^ (value >> 32) ^ 0x243F_6A88_85A3_08D3;
    let product = u128::from(mixed) * 0x9E37_79B9_7F4A_7C15;
    (product >> 64) as u64 ^ product as u64
}
