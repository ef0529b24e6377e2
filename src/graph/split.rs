//! The ways to divide rows into parts.

use std::hash::{Hash, Hasher};

use serde::Deserialize;

use super::{Length, NodeId};
use crate::text::Name;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    Random,
    Temporal,
    Group,
    Kfold,
    StratifiedKfold,
    GroupKfold,
    StratifiedGroupKfold,
    LeaveOneOut,
    ExpandingWindow,
    SlidingWindow,
    PurgedKfold,
    LeaveLastOut,
}

impl Method {
    pub const ALL: [Self; 12] = [
        Self::Random,
        Self::Temporal,
        Self::Group,
        Self::Kfold,
        Self::StratifiedKfold,
        Self::GroupKfold,
        Self::StratifiedGroupKfold,
        Self::LeaveOneOut,
        Self::ExpandingWindow,
        Self::SlidingWindow,
        Self::PurgedKfold,
        Self::LeaveLastOut,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Temporal => "temporal",
            Self::Group => "group",
            Self::Kfold => "kfold",
            Self::StratifiedKfold => "stratified-kfold",
            Self::GroupKfold => "group-kfold",
            Self::StratifiedGroupKfold => "stratified-group-kfold",
            Self::LeaveOneOut => "leave-one-out",
            Self::ExpandingWindow => "expanding-window",
            Self::SlidingWindow => "sliding-window",
            Self::PurgedKfold => "purged-kfold",
            Self::LeaveLastOut => "leave-last-out",
        }
    }

    /// Cross-validation, as opposed to one hold-out.
    pub fn has_folds(self) -> bool {
        !matches!(self, Self::Random | Self::Temporal | Self::Group | Self::LeaveLastOut)
    }

    pub fn is_grouped(self) -> bool {
        matches!(self, Self::Group | Self::GroupKfold | Self::StratifiedGroupKfold)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Part {
    Train,
    Validation,
    Test,
}

impl Part {
    pub const ALL: [Self; 3] = [Self::Train, Self::Validation, Self::Test];

    pub fn name(self) -> &'static str {
        match self {
            Self::Train => "train",
            Self::Validation => "validation",
            Self::Test => "test",
        }
    }
}

/// Equal seeds shuffle equal rows alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seed {
    Stated(i64),
    /// No seed is known. The front end numbers each draw.
    Draw(u32),
}

/// How large a part is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    /// Strictly between 0 and 1.
    Share(f64),
    Length(Length),
    /// Code gives a size that is not known. Equal sizes have equal numbers.
    Unknown(u64),
}

impl Eq for Size {}

impl Hash for Size {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Share(share) => share.to_bits().hash(state),
            Self::Length(length) => length.hash(state),
            Self::Unknown(number) => number.hash(state),
        }
    }
}

/// Which entities a split keeps on one side.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Grouping {
    #[default]
    None,
    /// Whatever the source's `group` is.
    Source,
    Columns(Vec<Name>),
}

/// A split with its defaults applied, so that equal values give equal parts.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Split {
    pub method: Method,
    /// `None` keeps the stored order.
    pub shuffle: Option<Seed>,
    pub stratify: bool,
    pub group: Grouping,
    pub folds: Option<u64>,
    /// How often all the folds are drawn again, as in `RepeatedKFold`.
    pub repeats: Option<u64>,
    pub test_size: Option<Size>,
    pub validation: Option<Size>,
    pub gap: Length,
    pub embargo: Option<Length>,
    pub window: Option<Length>,
    pub step: Option<Length>,
    /// Code cuts tables into equal parts for many ends. They are folds only if a model meets them.
    pub presumed: bool,
}

impl Split {
    /// An unshuffled split with what the method's name implies and nothing more.
    pub fn new(method: Method) -> Self {
        Self {
            method,
            shuffle: None,
            stratify: matches!(method, Method::StratifiedKfold | Method::StratifiedGroupKfold),
            group: if method.is_grouped() { Grouping::Source } else { Grouping::None },
            folds: None,
            repeats: None,
            test_size: None,
            validation: None,
            gap: Length::ZERO,
            embargo: None,
            window: None,
            step: None,
            presumed: false,
        }
    }

    /// Whether training rows precede test rows within each series, if not across series.
    pub fn runs_forward_per_series(&self) -> bool {
        self.runs_forward() || self.method == Method::LeaveLastOut
    }

    /// Whether every training row is stored before every test row.
    pub fn runs_forward(&self) -> bool {
        use Method::{ExpandingWindow, Random, SlidingWindow, Temporal};
        self.shuffle.is_none()
            && matches!(self.method, Random | Temporal | ExpandingWindow | SlidingWindow)
    }
}

/// A hold-out that arrives as separate tables, and what their supplier guarantees.
#[derive(Clone, Debug)]
pub struct PredefinedSplit {
    pub parts: Vec<(Part, NodeId)>,
    pub ordered: bool,
    pub gap: Length,
    pub group: Grouping,
}
