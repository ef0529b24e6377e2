//! Identities for unknown values. Values that are computed alike have the same [`Symbol`], so the
//! same slice of `X` and of `y` is recognised as one slice.

use std::hash::{Hash, Hasher};

use crate::graph::GapId;

#[derive(Clone, Copy, Debug, Default, Eq)]
pub struct Symbol {
    pub id: u64,
    /// The first gap that the value depends on. It takes no part in equality.
    pub gap: Option<GapId>,
}

impl PartialEq for Symbol {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Hash for Symbol {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

impl Symbol {
    /// The value differs between the iterations of a loop.
    const LOOP_VARIANT: u64 = 1;
    const NEGATED: u64 = 2;

    pub fn from_id(id: u64) -> Self {
        Self { id, gap: None }
    }

    pub fn of(value: impl Hash) -> Self {
        let mut hasher = rustc_hash::FxHasher::default();
        value.hash(&mut hasher);
        let hash = hasher.finish().wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29);
        Self::from_id(hash & !(Self::LOOP_VARIANT | Self::NEGATED))
    }

    pub fn and(self, other: Self) -> Self {
        let id = Self::of((self, other)).id | (self.id | other.id) & Self::LOOP_VARIANT;
        Self { id, gap: self.gap.or(other.gap) }
    }

    pub fn with(self, value: impl Hash) -> Self {
        self.and(Self::of(value))
    }

    pub fn with_gap(self, gap: GapId) -> Self {
        Self { gap: self.gap.or(Some(gap)), ..self }
    }

    /// The symbol of `not x`. Negating twice gives the first symbol back.
    pub fn negated(self) -> Self {
        Self { id: self.id ^ Self::NEGATED, ..self }
    }

    /// The one symbol for a test and its negation.
    pub fn unsigned(self) -> Self {
        Self { id: self.id & !Self::NEGATED, ..self }
    }

    pub fn mark_loop_variant(self) -> Self {
        self.mark_loop_variant_if(true)
    }

    pub fn mark_loop_variant_if(self, is_variant: bool) -> Self {
        Self { id: self.id | u64::from(is_variant), ..self }
    }

    pub fn is_loop_variant(self) -> bool {
        self.id & Self::LOOP_VARIANT != 0
    }
}
