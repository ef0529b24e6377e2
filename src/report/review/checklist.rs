//! The eight kinds of leakage of Kapoor and Narayanan, "Leakage and the reproducibility crisis in
//! machine-learning-based science", Patterns 4(9), 2023.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use super::Numbered;
use crate::catalog::{Catalog, Kind};
use crate::diagnostic::{Checked, FactCounts};
use crate::graph::{Graph, Op, StepId};
use crate::report::diagram::StatusStyle;
use crate::rules::registry::{FIT_BEFORE_SPLIT, FIT_ON_TEST, FIT_OUTSIDE_FOLD, UNDECLARED_SPLIT};
use crate::rules::{Leakage, Rule};

pub const CITATION: &str = "The kinds are those of Kapoor and Narayanan, “Leakage and the \
    reproducibility crisis in machine-learning-based science”, Patterns, 2023.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Failed,
    /// Every finding of the kind is ignored, in the baseline or switched off.
    Suppressed,
    NotCheckable,
    Passed,
}

impl Outcome {
    pub fn name(self) -> &'static str {
        match self {
            Self::Failed => "Failed",
            Self::Suppressed => "Failed, suppressed",
            Self::NotCheckable => "Not checkable",
            Self::Passed => "Passed",
        }
    }

    pub fn get_style(self) -> StatusStyle {
        match self {
            Self::Failed => StatusStyle::Bad,
            Self::Suppressed => StatusStyle::Warning,
            Self::NotCheckable => StatusStyle::Plain,
            Self::Passed => StatusStyle::Good,
        }
    }
}

pub struct Check<'r> {
    pub code: &'static str,
    pub title: &'static str,
    pub outcome: Outcome,
    /// Why it passed, or what would make it checkable. Empty if it failed.
    pub note: &'static str,
    pub findings: Vec<Numbered<'r>>,
}

/// What the checklist says about one kind of leakage.
struct Question {
    code: &'static str,
    title: &'static str,
    leakage: Leakage,
    /// For how many estimates the facts are known that a pass needs.
    known: fn(&FactCounts) -> usize,
    passed: &'static str,
    missing: &'static str,
}

const FITS: [&Rule; 3] = [FIT_BEFORE_SPLIT, FIT_OUTSIDE_FOLD, FIT_ON_TEST];

const KINDS: [Question; 8] = [
    Question {
        code: "L1.1",
        title: "No test set",
        leakage: Leakage::NoTestSet,
        known: |counts| counts.estimates,
        passed: "Rows are held out, and no model is trained on those that test it.",
        missing: "",
    },
    Question {
        code: "L1.2",
        title: "Pre-processing on training and test set",
        leakage: Leakage::Preprocessing,
        known: |counts| counts.estimates,
        passed: "No transform or resampler is fitted on held-out rows.",
        missing: "",
    },
    Question {
        code: "L1.3",
        title: "Feature selection on training and test set",
        leakage: Leakage::Selection,
        known: |counts| counts.estimates,
        passed: "No selection of features, settings or model uses the test rows.",
        missing: "",
    },
    Question {
        code: "L1.4",
        title: "Duplicates in datasets",
        leakage: Leakage::Duplicates,
        known: |counts| counts.with_duplicates,
        passed: "Copies of a row are removed before the split, or stay on one side.",
        missing: "State `duplicates` if rows repeat, or use `drop_duplicates` before the split.",
    },
    Question {
        code: "L2",
        title: "Features that are not legitimate",
        leakage: Leakage::Illegitimate,
        known: |counts| counts.with_after_outcome,
        passed: "No feature holds the target or an `after_outcome` column.",
        missing: "State `after_outcome`: the columns that are only known once the outcome is.",
    },
    Question {
        code: "L3.1",
        title: "Temporal leakage",
        leakage: Leakage::Temporal,
        known: |counts| counts.with_time,
        passed: "The splits respect time, and no feature reads later rows.",
        missing: "State `time` if the rows have an order in time.",
    },
    Question {
        code: "L3.2",
        title: "Nonindependence of training and test samples",
        leakage: Leakage::Nonindependence,
        known: |counts| counts.with_groups,
        passed: "Rows that are stated to be related stay on one side of each split.",
        missing: "State `group` if rows share an entity, or `autocorrelation` for a time series.",
    },
    Question {
        code: "L3.3",
        title: "Sampling bias in test distribution",
        leakage: Leakage::SamplingBias,
        known: |_| 0,
        passed: "",
        missing: "Requires a manual review: are the test rows drawn from the population of the claim?",
    },
];

/// The transforms that a library files under selection, by their last names in lower case.
static SELECTORS: LazyLock<FxHashSet<String>> = LazyLock::new(|| {
    let catalog = Catalog::default();
    let transforms = catalog.entries().filter(|(_, entry)| entry.kind == Kind::Transform);
    let paths = transforms.map(|(path, _)| path.to_lowercase()).filter(|p| p.contains("select"));
    paths.filter_map(|path| path.rsplit('.').next().map(str::to_owned)).collect()
});

fn feature_selectors(graph: &Graph) -> FxHashSet<StepId> {
    let selects = |op: &Op| {
        let Op::Fit { operator, .. } = op else { return false };
        let name = operator.name.to_lowercase();
        name.contains("select") || SELECTORS.contains(name.rsplit('.').next().unwrap_or_default())
    };
    graph.nodes().filter(|(_, node)| selects(&node.op)).map(|(_, node)| node.step).collect()
}

pub fn all<'r>(graph: &Graph, findings: &[Numbered<'r>], file: &Checked) -> Vec<Check<'r>> {
    let counts = &file.fact_counts;
    let is_incomplete = !(file.errors.is_empty() && file.analysis_gaps.is_empty());
    let selectors = feature_selectors(graph);
    let is_undeclared = findings.iter().any(|it| it.found.rule == UNDECLARED_SPLIT);
    let check = |kind: &Question| {
        let belongs = |it: &Numbered<'_>| {
            let selects = it.found.step.is_some_and(|step| selectors.contains(&step));
            if selects && FITS.contains(&it.found.rule) {
                return kind.leakage == Leakage::Selection;
            }
            it.found.rule.leakage == Some(kind.leakage)
        };
        let findings: Vec<_> = findings.iter().copied().filter(belongs).collect();
        let compares_sides = matches!(kind.leakage, Leakage::Temporal | Leakage::Nonindependence);
        let (outcome, note) = match findings.first() {
            Some(first) if first.found.is_open() => (Outcome::Failed, ""),
            Some(_) => (Outcome::Suppressed, ""),
            None if kind.passed.is_empty() => (Outcome::NotCheckable, kind.missing),
            None if is_incomplete => {
                (Outcome::NotCheckable, "The analysis of this file is incomplete.")
            }
            None if counts.estimates == 0 => {
                (Outcome::NotCheckable, "Needs a split, or a score on held-out rows.")
            }
            None if (kind.known)(counts) < counts.estimates => {
                (Outcome::NotCheckable, kind.missing)
            }
            None if compares_sides && is_undeclared => {
                (Outcome::NotCheckable, "State how the sources relate, with `split: given`.")
            }
            None => (Outcome::Passed, kind.passed),
        };
        Check { code: kind.code, title: kind.title, outcome, note, findings }
    };
    KINDS.iter().map(check).collect()
}
