//! The result model. `rules` and `project` produce it, and `report` formats it.
//!
//! A [`Run`] holds one [`Checked`] per entry point, with its [`Diagnostic`]s and [`ScoreResult`]s.

mod finding;
mod fix;
mod location;
mod rule;
mod run;
mod score;

pub use finding::{Diagnostic, RelatedFinding, Role, Status, TraceEntry};
pub use fix::{FileEdit, Fix, TextEdit};
pub use location::{CodeLocation, LocatedError, Place};
pub use rule::{Impact, Leakage, Rule, Severity};
pub use run::{Checked, Run, Verdict};
pub use score::{
    AnalysisGap, Assumption, FactCounts, ScoreDescription, ScoreResult, ScoreStatus, ScoreUsage,
};
