//! [`Review`]: the findings of a whole run, each once, and its entry points.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::{Numbered, Pipeline, get_rank, is_shown};
use crate::diagnostic::{Diagnostic, LocatedError, Place, Run, ScoreStatus};
use crate::report::diagram::StatusStyle;
use crate::report::diff::{Change, Comparison};
use crate::report::{Summary, count};

/// The comparison of a run with a git revision.
#[derive(Clone, Copy)]
pub struct Base<'r> {
    pub revision: &'r str,
    pub comparison: &'r Comparison<'r>,
}

/// A finding in the report's list.
#[derive(Clone, Copy)]
pub struct ListedFinding<'r> {
    pub finding: Numbered<'r>,
    /// Indexes [`Review::pipelines`]: the entry point whose graph has the trace.
    pub pipeline_index: usize,
    /// Set if the change introduced the finding.
    pub change: Option<&'r Change>,
}

pub struct Review<'r> {
    /// The introduced findings, then the other open ones, then the suppressed ones. Within each
    /// group, the most severe is first.
    pub findings: Vec<ListedFinding<'r>>,
    /// The most severe first.
    pub pipelines: Vec<Pipeline<'r>>,
    /// What kept a file, or the run, from being checked at all.
    pub failures: Vec<&'r LocatedError>,
    pub base: Option<Base<'r>>,
    summary: Summary,
}

impl<'r> Review<'r> {
    /// The run must have kept its graphs.
    pub fn of(run: &'r Run) -> Self {
        Self::new(run, None)
    }

    pub fn new(run: &'r Run, base: Option<Base<'r>>) -> Self {
        let get_change = |it: &Diagnostic| base.and_then(|base| base.comparison.get_change(it));
        let is_introduced = |it: &Diagnostic| get_change(it).is_some();
        let files = run.files.iter().filter(|file| file.graph.is_some());
        let mut listed: Vec<_> =
            files.flat_map(|file| file.listed().map(move |it| (file, it))).collect();
        listed.retain(|(_, it)| is_shown(it) && (!it.is_consequence || is_introduced(it)));
        listed.sort_by_key(|(_, it)| Reverse((is_introduced(it), get_rank(it))));

        // A repeat and a consequence take the number of the finding that lists them.
        let get_key = |rule: &'static str, place: &Place| {
            (rule, place.document.identity().clone(), place.span.start)
        };
        let mut numbers = FxHashMap::default();
        for (number, (_, finding)) in (1..).zip(&listed) {
            let consequences = finding.consequences.iter().map(|it| (it.rule, &it.place));
            for (rule, place) in consequences.chain([(finding.rule, &finding.place)]) {
                numbers.entry(get_key(rule.name, place)).or_insert(number);
            }
        }
        let get_number = |it: &Diagnostic| numbers.get(&get_key(it.rule.name, &it.place)).copied();
        let mut pipelines: Vec<_> =
            run.files.iter().filter_map(|file| Pipeline::new(file, &get_number)).collect();
        pipelines.sort_by_cached_key(|pipeline| {
            let first_number = pipeline.findings.iter().map(|it| it.number).min();
            let status = pipeline.scores.first().map(|it| (it.result.status, it.style));
            (status.is_none(), status, first_number.unwrap_or(usize::MAX))
        });

        let indexes: FxHashMap<_, _> =
            pipelines.iter().map(|it| std::ptr::from_ref(it.file)).zip(0..).collect();
        let findings = (1..).zip(listed).map(|(number, (file, found))| ListedFinding {
            finding: Numbered { number, found },
            pipeline_index: indexes[&std::ptr::from_ref(file)],
            change: get_change(found),
        });
        let unread = run.files.iter().filter(|file| file.graph.is_none());
        let mut failures: Vec<_> =
            run.failures.iter().chain(unread.flat_map(|file| &file.errors)).collect();
        if let Some(Base { comparison, .. }) = base {
            // The errors of the old version come before those of `run`.
            let old_count = comparison.errors.len() - run.errors().count();
            failures.extend(&comparison.errors[..old_count]);
        }
        Self { findings: findings.collect(), pipelines, failures, base, summary: Summary::of(run) }
    }

    /// The introduced findings, the other open ones and the suppressed ones.
    pub fn partition_findings(&self) -> [&[ListedFinding<'r>]; 3] {
        let (introduced, others) =
            self.findings.split_at(self.findings.partition_point(|it| it.change.is_some()));
        let (open, suppressed) =
            others.split_at(others.partition_point(|it| it.finding.found.is_open()));
        [introduced, open, suppressed]
    }

    /// The report's title: what the change did, or else what was found.
    pub fn format_title(&self) -> (StatusStyle, String) {
        let [introduced, open, _] = self.partition_findings();
        let get_style = |findings: &[ListedFinding<'_>]| {
            findings.iter().map(|it| it.finding.get_style()).min().unwrap_or(StatusStyle::Plain)
        };
        let Some(Base { comparison, .. }) = self.base else {
            let Summary { errors, warnings, notes, .. } = self.summary;
            let levels = [(errors, "error"), (warnings, "warning"), (notes, "note")];
            let counts: Vec<_> =
                levels.iter().filter(|it| it.0 > 0).map(|it| count(it.0, it.1)).collect();
            return match errors + warnings {
                0 => self.headline(),
                _ => (get_style(open), counts.join(", ")),
            };
        };
        let findings = count(introduced.len(), "finding");
        let (style, effect) = match (introduced.is_empty(), comparison.weakened.is_empty()) {
            (false, true) => (get_style(introduced), format!("introduces {findings}")),
            (false, false) => {
                (StatusStyle::Bad, format!("introduces {findings} and weakens validation"))
            }
            (true, false) => (StatusStyle::Bad, "weakens validation".into()),
            _ if !comparison.errors.is_empty() => {
                (StatusStyle::Warning, "could not be compared in full".into())
            }
            _ if comparison.count_fixed() > 0 => {
                (StatusStyle::Good, format!("fixes {}", count(comparison.count_fixed(), "finding")))
            }
            _ => (StatusStyle::Good, "introduces no finding".into()),
        };
        (style, format!("This change {effect}"))
    }

    /// The number of scores whose analysis is complete, and the number of all scores.
    pub fn get_coverage(&self) -> (usize, usize) {
        let counts = self.pipelines.iter().map(Pipeline::get_coverage);
        counts.fold((0, 0), |sum, counts| (sum.0 + counts.0, sum.1 + counts.1))
    }

    /// The status of the scores in one sentence.
    pub fn headline(&self) -> (StatusStyle, String) {
        let scores = || self.pipelines.iter().flat_map(|pipeline| &pipeline.scores);
        let total = scores().count();
        let count_scores = |status| scores().filter(|it| it.result.status == status).count();
        let share = |number: usize, what: &str| match (number, total) {
            (1, 1) => format!("The score is {what}"),
            (1, _) => format!("1 of {total} scores is {what}"),
            (2, 2) => format!("Both scores are {what}"),
            _ if number == total => format!("All {total} scores are {what}"),
            _ => format!("{number} of {total} scores are {what}"),
        };
        let is_incomplete =
            !self.failures.is_empty() || self.pipelines.iter().any(Pipeline::is_incomplete);
        let [inflated, unverified, suppressed, clean] = [
            ScoreStatus::Inflated,
            ScoreStatus::Unverified,
            ScoreStatus::Suppressed,
            ScoreStatus::NoLeakFound,
        ]
        .map(count_scores);
        let has_high_impact = scores().any(|score| score.style == StatusStyle::Bad);
        let Summary { errors, warnings, .. } = self.summary;
        match () {
            _ if has_high_impact => (StatusStyle::Bad, share(inflated, "inflated")),
            _ if inflated > 0 => (StatusStyle::Warning, share(inflated, "slightly inflated")),
            _ if errors > 0 => (StatusStyle::Bad, format!("{} to fix", count(errors, "error"))),
            _ if unverified > 0 => (StatusStyle::Warning, share(unverified, "unverified")),
            _ if is_incomplete => (StatusStyle::Warning, "The check is incomplete".into()),
            _ if warnings > 0 => {
                (StatusStyle::Warning, format!("{} to look at", count(warnings, "warning")))
            }
            _ if suppressed > 0 => {
                (StatusStyle::Plain, share(suppressed, "affected by a suppressed leak"))
            }
            _ if clean == 0 => (StatusStyle::Plain, "There is no final score".into()),
            _ => (StatusStyle::Good, format!("No leak found in {}", count(clean, "final score"))),
        }
    }

    /// The counts below the headline.
    pub fn totals(&self) -> String {
        let Summary { files, errors, warnings, notes, ignored, baselined, .. } = self.summary;
        let others = [
            (self.summary.unchecked_files, "not fully checked"),
            (self.summary.unrelated_files, "without machine learning"),
        ];
        let suppressed = [(ignored, "ignored"), (baselined, "in the baseline")];
        let said = |(number, what): (usize, &str)| (number > 0).then(|| format!("{number} {what}"));
        let mut parts = vec![count(files, "file")];
        parts.extend(others.into_iter().filter_map(said));
        // The title has the counts if there is an error or a warning.
        parts.extend((errors + warnings == 0 && notes > 0).then(|| count(notes, "note")));
        parts.extend((errors + warnings + notes == 0).then(|| "no open findings".to_owned()));
        parts.extend(suppressed.into_iter().filter_map(said));
        parts.join(" · ")
    }
}
