//! The description of a rule, and the levels of its findings.

use serde::{Deserialize, Serialize};

#[derive(Debug, PartialEq, Eq)]
pub struct Rule {
    pub name: &'static str,
    pub severity: Severity,
    /// Where the checklist of a report files its findings. Advice has no kind.
    pub leakage: Option<Leakage>,
    /// One line that says when it fires.
    pub summary: &'static str,
    /// What its findings point at, which is where an ignore comment goes.
    pub points_at: &'static str,
}

/// The kinds of leakage of Kapoor and Narayanan, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leakage {
    NoTestSet,
    Preprocessing,
    Selection,
    Duplicates,
    Illegitimate,
    Temporal,
    Nonindependence,
    SamplingBias,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Note,
    Warning,
    Error,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

/// How far the leak is likely to move a score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Impact {
    Low,
    High,
}

impl Impact {
    pub fn name(self) -> &'static str {
        match self {
            Self::Low => "low",
            Self::High => "high",
        }
    }
}
