//! Gaps, witnesses and option values, on graphs that are built by hand.

use std::sync::Arc;

use super::{RuleResults, Severity, run_rules};
use crate::graph::{
    Condition, Constant, Fact, Gap, GapId, GapKind, GapScope, Graph, Learns, Method,
    NodeAnnotation, NodeId, Op, Operator, Part, Seed, Source, Split, Step, Train, UntracedScore,
};
use crate::text::{Document, Span};

struct Builder {
    graph: Graph,
}

impl Builder {
    fn new() -> Self {
        Self { graph: Graph::new(Arc::new(Document::new("script.py", String::new()))) }
    }

    /// Adds a node with a step of its own.
    fn add(&mut self, name: &str, op: Op) -> NodeId {
        let offset = self.graph.steps().len();
        let span = Span::new(offset, offset + 1);
        let step = self.graph.add_step(Step { name: name.into(), span, extent: span });
        self.graph.add(step, op)
    }

    fn add_source(&mut self, path: &str) -> NodeId {
        let source = Source { path: path.into(), target: Some("y".into()), ..Source::default() };
        self.add(path, Op::Source(Box::new(source)))
    }

    fn add_gap(&mut self, scope: GapScope) -> GapId {
        let (message, help) = ("unknown".into(), String::new());
        let gap = Gap { kind: GapKind::UnknownCallee, scope, span: Span::default(), message, help };
        self.graph.coverage.add_gap(gap)
    }

    fn annotate(&mut self, node: NodeId, create: fn(GapId) -> NodeAnnotation) -> NodeId {
        let gap = self.add_gap(GapScope::Nodes);
        self.graph.coverage.annotations.push((node, create(gap)));
        node
    }

    fn add_map(&mut self, input: NodeId) -> NodeId {
        self.add(
            "clean",
            Op::Map { input, operator: "clean".into(), looks_ahead: false, dedups: false },
        )
    }

    fn add_opaque_call(&mut self, input: NodeId) -> NodeId {
        let node = self.add_map(input);
        self.annotate(node, NodeAnnotation::OpaqueTransform)
    }

    /// Fits a scaler on `fitted_rows` and applies it to `input`.
    fn add_scaler(&mut self, fitted_rows: NodeId, input: NodeId) -> NodeId {
        let operator = Operator { name: "scaler".into(), learns: Learns::Features, assumed: false };
        let fitted = self.add("fit", Op::Fit { input: fitted_rows, operator });
        self.add("transform", Op::Apply { input, fitted })
    }

    fn add_split(&mut self, input: NodeId) -> [NodeId; 2] {
        let split =
            Box::new(Split { shuffle: Some(Seed::Stated(0)), ..Split::new(Method::Random) });
        let split = self.add("split", Op::Split { input, split });
        [Part::Train, Part::Test].map(|part| self.add("part", Op::Part { split, part }))
    }

    fn add_predictions(&mut self, [train, input]: [NodeId; 2]) -> NodeId {
        let model = self.add("train", Op::Train(Box::new(Train::new("SVC", train))));
        self.add("predict", Op::Predict { model, input })
    }

    fn add_score(&mut self, parts: [NodeId; 2]) -> NodeId {
        let predictions = self.add_predictions(parts);
        self.add("score", Op::Score { predictions, truth: None, metric: None })
    }

    fn add_holdout_score(&mut self, input: NodeId) -> NodeId {
        let parts = self.add_split(input);
        self.add_score(parts)
    }

    fn add_flag(&mut self, name: &str) -> Condition {
        let variable = self.graph.conditions.add_variable(Some(name.into()));
        self.graph.conditions.test_truthy(variable)
    }

    fn add_phi(&mut self, test: Condition, then: NodeId, otherwise: NodeId) -> NodeId {
        self.add("phi", Op::Phi { options: vec![(test, then), (Condition::ALWAYS, otherwise)] })
    }
}

/// Runs the rules on what `build` adds to a graph with one source.
fn analyse<T>(build: impl FnOnce(&mut Builder, NodeId) -> T) -> RuleResults {
    let mut builder = Builder::new();
    let source = builder.add_source("data.csv");
    build(&mut builder, source);
    run_rules(&builder.graph)
}

/// The number of reported gaps, and the number that affect each score.
fn count_gaps(results: &RuleResults) -> (usize, Vec<usize>) {
    (results.gaps.len(), results.scores.iter().map(|score| score.gaps.len()).collect())
}

/// The level and the message of the one finding that is not a note.
fn get_only_finding(results: &RuleResults) -> (Severity, &str) {
    let findings = results.findings.iter().filter(|finding| finding.severity > Severity::Note);
    let findings: Vec<_> = findings.map(|it| (it.severity, it.message.as_str())).collect();
    assert_eq!(findings.len(), 1, "{findings:?}");
    findings[0]
}

#[test]
fn an_opaque_transform_matters_only_if_it_sees_both_sides() {
    let both_sides = analyse(|builder, source| {
        let cleaned = builder.add_opaque_call(source);
        builder.add_holdout_score(cleaned);
        builder.add_holdout_score(source)
    });
    assert_eq!(count_gaps(&both_sides), (1, vec![1, 0]));
    let each_side = analyse(|builder, source| {
        let parts = builder.add_split(source).map(|part| builder.add_opaque_call(part));
        builder.add_score(parts)
    });
    assert_eq!(count_gaps(&each_side), (0, vec![0]));
}

#[test]
fn an_opaque_source_matters_only_if_it_hides_the_split() {
    let count_for = |hides_split: bool| {
        count_gaps(&analyse(|builder, source| {
            builder.annotate(source, NodeAnnotation::OpaqueSource);
            let test = builder.add_source("test.csv");
            let parts = if hides_split { [source, test] } else { builder.add_split(source) };
            builder.add_score(parts)
        }))
    };
    assert_eq!([true, false].map(count_for), [(1, vec![1]), (0, vec![0])]);
}

#[test]
fn a_gap_that_matters_survives_many_that_do_not() {
    let results = analyse(|builder, source| {
        let cleaned = builder.add_opaque_call(source);
        let [train, test] = builder.add_split(cleaned);
        let train = (0..1000).fold(train, |input, _| builder.add_opaque_call(input));
        builder.add_score([train, test])
    });
    assert_eq!(count_gaps(&results), (1, vec![1]));
}

#[test]
fn a_gap_in_one_arm_affects_the_score() {
    let results = analyse(|builder, source| {
        let (flag, cleaned) = (builder.add_flag("--clean"), builder.add_map(source));
        builder.annotate(cleaned, NodeAnnotation::Approximate);
        let input = builder.add_phi(flag, source, cleaned);
        builder.add_holdout_score(input)
    });
    assert_eq!(count_gaps(&results), (1, vec![1]));
}

#[test]
fn exported_predictions_and_untraced_scores_report_their_gaps() {
    let results = analyse(|builder, source| {
        let cleaned = builder.add_opaque_call(source);
        let parts = builder.add_split(cleaned);
        let predictions = builder.add_predictions(parts);
        builder.add("to_csv", Op::ExportPredictions { predictions });
        let untraced = UntracedScore {
            step: builder.graph.node(source).step,
            gap: builder.add_gap(GapScope::Nodes),
        };
        builder.graph.coverage.untraced_scores.push(untraced);
    });
    assert_eq!(count_gaps(&results), (2, vec![1]));
}

#[test]
fn a_heuristic_is_an_assumption_of_the_scores_downstream() {
    let results = analyse(|builder, source| {
        let cleaned = builder.add_map(source);
        let assumption = NodeAnnotation::Assumption("`loss` is a metric".into());
        builder.graph.coverage.annotations.push((cleaned, assumption));
        [cleaned, source].map(|input| builder.add_holdout_score(input))
    });
    let lists_heuristic = results.scores.iter().map(|score| {
        score.assumptions.iter().any(|assumption| assumption.to_string() == "`loss` is a metric")
    });
    assert_eq!(lists_heuristic.collect::<Vec<_>>(), [true, false]);
    assert!(results.gaps.is_empty());
}

#[test]
fn a_truncated_model_and_its_scores_have_one_gap() {
    let results = analyse(|builder, source| {
        let [mut train, test] = builder.add_split(source);
        for _ in 0..8 {
            let (flag, scaled) = (builder.add_flag("--scale"), builder.add_scaler(train, train));
            train = builder.add_phi(flag, scaled, train);
        }
        let predictions = builder.add_predictions([train, test]);
        [(); 2].map(|()| builder.add("score", Op::Score { predictions, truth: None, metric: None }))
    });
    assert_eq!(count_gaps(&results), (1, vec![1, 1]));
    assert_eq!(results.gaps[0].1.kind, GapKind::LimitExceeded);
}

#[test]
fn no_holdout_is_withheld_only_if_a_score_may_be_missing() {
    let count_findings = |scope| {
        let results = analyse(|builder, source| {
            builder.annotate(source, NodeAnnotation::OpaqueSource);
            builder.add_gap(scope);
            let cleaned = builder.add_opaque_call(source);
            builder.add_score([cleaned, cleaned])
        });
        results.findings.iter().filter(|finding| finding.rule.name == "no-holdout").count()
    };
    let scopes = [GapScope::Nodes, GapScope::MissingScore, GapScope::EntryPoint];
    assert_eq!(scopes.map(count_findings), [1, 0, 0]);
}

#[test]
fn a_leak_through_an_opaque_call_is_a_warning_that_names_it() {
    let after_cause = analyse(|builder, source| {
        let scaled = builder.add_scaler(source, source);
        let cleaned = builder.add_opaque_call(scaled);
        builder.add_holdout_score(cleaned)
    });
    let rows_of_cause = analyse(|builder, source| {
        let cleaned = builder.add_opaque_call(source);
        let [_, test] = builder.add_split(source);
        builder.add_score([cleaned, test])
    });
    for results in [after_cause, rows_of_cause] {
        let (severity, message) = get_only_finding(&results);
        assert_eq!(severity, Severity::Warning);
        assert!(message.contains("assumes that `clean`"), "{message}");
    }
}

#[test]
fn a_leak_that_needs_no_guess_stays_an_error() {
    let before_cause = analyse(|builder, source| {
        let cleaned = builder.add_opaque_call(source);
        let scaled = builder.add_scaler(cleaned, cleaned);
        builder.add_holdout_score(scaled)
    });
    let one_side_each = analyse(|builder, source| {
        let scaled = builder.add_scaler(source, source);
        let parts = builder.add_split(scaled).map(|part| builder.add_opaque_call(part));
        builder.add_score(parts)
    });
    let second_score = analyse(|builder, source| {
        let scaled = builder.add_scaler(source, source);
        [builder.add_opaque_call(scaled), scaled].map(|input| builder.add_holdout_score(input))
    });
    for results in [before_cause, one_side_each, second_score] {
        let (severity, message) = get_only_finding(&results);
        assert_eq!((severity, message.contains("assumes")), (Severity::Error, false));
    }
}

#[test]
fn a_guessed_fact_supports_only_a_warning() {
    let get_severity = |group, time| {
        let results = analyse(|builder, source| {
            let facts = builder.graph.source_mut(source).unwrap();
            (facts.group, facts.time) = (group, time);
            builder.add_holdout_score(source)
        });
        let (severity, message) = get_only_finding(&results);
        assert_eq!(message.contains("only a guess"), severity == Severity::Warning);
        severity
    };
    let columns = || vec!["patient".into()];
    assert_eq!(get_severity(Fact::Implied(columns()), Fact::Absent), Severity::Error);
    assert_eq!(get_severity(Fact::Guessed(columns()), Fact::Absent), Severity::Warning);
    assert_eq!(get_severity(Fact::Absent, Fact::Guessed("day".into())), Severity::Warning);
}

/// The options in the message for a scaler that is always fitted, and applied under a condition.
fn describe_options(create_condition: fn(&mut Builder) -> Condition) -> String {
    let results = analyse(|builder, source| {
        let (condition, scaled) = (create_condition(builder), builder.add_scaler(source, source));
        let (unrelated, cleaned) = (builder.add_flag("--clean"), builder.add_map(source));
        let other_input = builder.add_phi(unrelated, cleaned, source);
        let input = builder.add_phi(condition, scaled, source);
        [input, other_input].map(|input| builder.add_holdout_score(input))
    });
    get_only_finding(&results).1.split_once(" (").map_or("", |parts| parts.1).replace(')', "")
}

#[test]
fn a_finding_names_the_options_that_select_its_path() {
    fn test_variant(builder: &mut Builder) -> Condition {
        let conditions = &mut builder.graph.conditions;
        let variant = conditions.add_variable(Some("--variant".into()));
        conditions.test_equals(variant, Constant { text: "'smote'".into(), is_truthy: true })
    }
    assert_eq!(describe_options(|builder| builder.add_flag("--scale")), "with `--scale` set");
    assert_eq!(describe_options(test_variant), "with `--variant` = 'smote'");
    let negated = describe_options(|builder| {
        let (is_smote, is_raw) = (test_variant(builder), builder.add_flag("--raw"));
        let either = builder.graph.conditions.or(is_smote, is_raw);
        builder.graph.conditions.not(either)
    });
    assert_eq!(negated, "with `--raw` unset and `--variant` other than 'smote'");
    assert_eq!(describe_options(|_| Condition::ALWAYS), "");
}

#[test]
fn a_finding_names_the_option_of_its_score_only_if_every_score_needs_it() {
    let names_option = |has_unconditional_score: bool| {
        let results = analyse(|builder, source| {
            let (flag, scaled) = (builder.add_flag("--test"), builder.add_scaler(source, source));
            let score = builder.add_holdout_score(scaled);
            builder.graph.set_condition(score, flag);
            has_unconditional_score.then(|| builder.add_holdout_score(scaled))
        });
        get_only_finding(&results).1.ends_with("(with `--test` set)")
    };
    assert_eq!([false, true].map(names_option), [true, false]);
}
