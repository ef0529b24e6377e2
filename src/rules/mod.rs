//! Names what went wrong in a graph. Each rule reads the facts that `flow` has worked out.

mod advice;
pub(crate) mod data;
pub(crate) mod design;
pub mod drift;
pub(crate) mod feasibility;
pub(crate) mod features;
mod finding;
pub(crate) mod fitting;
pub(crate) mod groups;
mod options;
mod policy;
mod reporter;
mod rule;
mod scores;
pub(crate) mod selection;
#[cfg(test)]
mod tests;
pub(crate) mod time;
mod trace;
mod validation_names;
mod witness;

pub use crate::diagnostic::{Impact, Leakage, Role, Rule, Severity};
pub use finding::{Finding, FixParameter, RuleResults, TraceStep};
pub use policy::Policy;
pub use scores::{ScoreSummary, find_downstream_steps};

use self::reporter::Reporter;
use self::scores::ScoreCollector;
use crate::flow::{self, Flow, GapAnalysis};
use crate::graph::Graph;

// The registry: CONSTANT "name" Level(Leakage) "fires when" at "what it points at";
rule::rules! {
    FIT_BEFORE_SPLIT "fit-before-split" Error(Preprocessing) "A transform is fitted on training and held-out rows together" at "the transform";
    FIT_OUTSIDE_FOLD "fit-outside-fold" Error(Preprocessing) "A transform is fitted on all folds before cross-validation" at "the transform";
    FIT_ON_TEST "fit-on-test" Error(Preprocessing) "A transform is fitted on held-out rows alone" at "the transform";
    RESAMPLE_BEFORE_SPLIT "resample-before-split" Error(Preprocessing) "A resampler sees the hold-out rows together with others" at "the resampler";
    RESAMPLE_OUTSIDE_FOLD "resample-outside-fold" Error(Preprocessing) "A resampler sees all folds before cross-validation" at "the resampler";
    RESAMPLED_TEST "resampled-test" Error(SamplingBias) "Held-out rows are resampled" at "the resampler";
    TRAIN_TEST_OVERLAP "train-test-overlap" Error(NoTestSet) "A model is trained on rows that it is scored on" at "the model";
    TEST_IN_SELECTION "test-in-selection" Error(Selection) "A model selection uses the hold-out rows that evaluate it" at "the selection";
    UNNESTED_SELECTION "unnested-selection" Error(Selection) "A model selection uses the folds that evaluate it" at "the selection";
    SHUFFLE_ON_TEMPORAL "shuffle-on-temporal" Error(Temporal) "Temporal data meets a shuffled split" at "the split";
    TRAIN_ON_FUTURE "train-on-future" Error(Temporal) "A split may train on later rows than it scores" at "the split";
    GAP_TOO_SHORT "gap-too-short" Error(Temporal) "Training labels reach into the scored period" at "the split";
    CROSS_SERIES_FUTURE "cross-series-future" Warning(Temporal) "Each series is split at its own time, so others train on its future" at "the split";
    BUFFER_TOO_SHORT "buffer-too-short" Warning(Nonindependence) "Trained and scored rows are close enough to be near copies" at "the split";
    EMBARGO_TOO_SHORT "embargo-too-short" Warning(Nonindependence) "Training rows follow a test fold too closely" at "the split";
    FUTURE_FEATURE "future-feature" Error(Temporal) "A feature reads later rows, or a label that is not known yet" at "the feature";
    TARGET_IN_FEATURES "target-in-features" Error(Illegitimate) "A feature holds its own row's target" at "the feature";
    UNAVAILABLE_FEATURE "unavailable-feature" Error(Illegitimate) "A feature is only known after the outcome" at "the source";
    TARGET_PROXY "target-proxy" Error(Illegitimate) "With `--data`, a feature gives the target away" at "the source";
    GROUP_OVERLAP "group-overlap" Error(Nonindependence) "One entity sits on both sides of a split" at "the split";
    DUPLICATE_ROWS "duplicate-rows" Error(Duplicates) "Repeated rows are split before they are removed" at "the split";
    INFEASIBLE_SPLIT "infeasible-split" Error "A split cannot be made of the rows that there are" at "the split";
    FACT_MISMATCH "fact-mismatch" Error "With `--data`, a table contradicts a stated fact" at "the source";
    SPEC_DRIFT "spec-drift" Error "A spec and the code that it names differ in what matters" at "the spec's step, or its model if the step is missing";
    MISSING_FACT "missing-fact" Error "A source neither states nor denies a fact that the configuration requires" at "the source";
    DISALLOWED_SPLIT "disallowed-split" Error "A split uses a method that the configuration does not allow" at "the split";
    UNSTRATIFIED_SPLIT "unstratified-split" Warning "A rare class is split without stratifying" at "the split";
    IN_SAMPLE_FEATURE "in-sample-feature" Warning "A model's predictions on its own training rows are a feature" at "the prediction";
    UNDECLARED_SPLIT "undeclared-split" Warning "Nothing says how the training and the test source relate" at "the score";
    NO_HOLDOUT "no-holdout" Warning(NoTestSet) "Every score is measured on training rows" at "the score";
    TEST_REUSED "test-reused" Note "Several models are compared on the last held-out rows" at "the score";
    SINGLE_SPLIT_SELECTION "single-split-selection" Note "A model selection uses one small validation split" at "the selection";
    UNPAIRED_COMPARISON "unpaired-comparison" Note "Candidates are compared on different splits" at "the selection";
    NO_REFIT "no-refit" Note "The final model is trained on one fold only" at "the model";
    INCOMPLETE_ANALYSIS "incomplete-analysis" Warning "Code or input that could hide a leak was not analysed" at "the first occurrence of the cause";
    UNUSED_IGNORE "unused-ignore" Warning "An ignore comment matches no finding" at "the comment";
    INVALID_IGNORE "invalid-ignore" Warning "An ignore comment lacks a reason or names no rule" at "the comment";
}

const CHECKS: &[fn(&mut Flow<'_>, &mut Reporter<'_>)] = &[
    fitting::check,
    selection::check,
    time::check,
    features::check,
    groups::check,
    feasibility::check,
    design::check,
];

/// Runs the data-flow analysis and every rule.
pub fn run_rules(graph: &Graph) -> RuleResults {
    run_rules_with_policy(graph, &Policy::default())
}

/// As [`run_rules`], and also enforces `policy`.
pub fn run_rules_with_policy(graph: &Graph, policy: &Policy) -> RuleResults {
    run_rules_with_data(graph, policy, None)
}

/// As [`run_rules_with_policy`], and also compares the graph with the tables in `measurements`.
pub(crate) fn run_rules_with_data(
    graph: &Graph,
    policy: &Policy,
    measurements: Option<&data::Measurements>,
) -> RuleResults {
    let scenarios = flow::enumerate_scenarios(graph);
    let mut gaps = GapAnalysis::new(graph, &scenarios.truncated_sinks);
    let mut reporter = Reporter::new(graph, &scenarios.all, gaps.may_lack_scores());
    let mut scores = ScoreCollector::new(graph);
    for (index, scenario) in scenarios.all.iter().enumerate() {
        reporter.scenario_index = index;
        policy::check_required_facts(graph, policy, &mut reporter);
        match Flow::of(graph, scenario) {
            Ok(mut flow) => {
                gaps.annotate_evaluations(&mut flow, scenario);
                policy::check_allowed_splits(&flow, policy, &mut reporter);
                for check in CHECKS {
                    check(&mut flow, &mut reporter);
                }
                if let Some(measurements) = measurements {
                    data::check(&flow, measurements, &mut reporter);
                }
                scores.add_scenario(&mut flow);
            }
            Err(problem) => reporter.problem(problem),
        }
    }
    let (findings, problems) = reporter.finish();
    if problems.is_empty() {
        scores.add_unevaluated_scores(&mut gaps);
    }
    RuleResults {
        fact_counts: scores.fact_counts,
        scores: scores.finish(&findings),
        gaps: gaps.into_reported_gaps(),
        findings,
        problems,
    }
}
