//! The macro that the registry is written in, and lookups in the registry.

use super::registry::NO_HOLDOUT;
use super::{RULES, Rule};

/// Declares each rule as a constant of `registry`, and lists the rules in `RULES` .
macro_rules! rules {
    ($(
        $id:ident $name:literal $severity:ident $(($leakage:ident))?
        $summary:literal at $points_at:literal ;
    )*) => {

        /// Each rule as a constant.
        pub mod registry {
            use super::{Leakage, Rule, Severity};

            $(pub const $id: &Rule = &Rule {
                name: $name,
                severity: Severity::$severity,
                leakage: <[Leakage]>::first(&[$(Leakage::$leakage)?]).copied(),
                summary: $summary,
                points_at: $points_at,
            };)*
        }

        /// Every rule, in the order of the manual.
        pub const RULES: &[&Rule] = &[$(registry::$id),*];

    };
}
pub(super) use rules;

const FILES: &[(&str, &str, &str)] = &include!(concat!(env!("OUT_DIR"), "/pages.rs"));

impl Rule {
    pub fn named(name: &str) -> Option<&'static Self> {
        RULES.iter().copied().find(|rule| rule.name == name)
    }

    /// Whether its findings make held-out scores too good, at whatever level it is configured.
    pub fn inflates_scores(&self) -> bool {
        self != NO_HOLDOUT && self.leakage.is_some()
    }

    /// A file of the rule's directory in `rules/`: `README.md`, `leaky.yaml`, `clean.py`.
    pub fn file(&self, name: &str) -> Option<&'static str> {
        FILES.iter().find(|file| file.0 == self.name && file.1 == name).map(|file| file.2)
    }
}
