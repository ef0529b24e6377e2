//! Generated pipelines, executed on numbered rows. The executions use nothing of the analysis: they
//! move real sets of rows and cells around, and look at what met what.

mod execute;
mod generate;
mod rows;
mod time;

use std::collections::BTreeSet;

use foldlint::internal::rules;

use crate::spec::graph;
use crate::support::{Dice, rounds, with_steps};

/// Rules or their families, each with the number in its culprit's name.
type Culprits = BTreeSet<(&'static str, usize)>;

fn verdict(steps: &str) -> Culprits {
    let graph = graph(&with_steps(steps));
    let results = rules::run_rules(&graph);
    assert_eq!(results.problems, [], "{steps}");
    let number = |name: &str| name.trim_matches(|c: char| !c.is_ascii_digit()).parse().unwrap();
    let found = results.findings.iter();
    found.map(|found| (found.rule.name, number(&graph.step(found.step).name))).collect()
}

/// Fails with the shortest of the specs that the two sides disagree on.
#[track_caller]
fn assert_none(mut disagreements: Vec<String>) {
    disagreements.sort_by_key(String::len);
    let shortest = &disagreements[..disagreements.len().min(6)];
    assert!(shortest.is_empty(), "{} disagree:\n{}", disagreements.len(), shortest.join("\n"));
}

fn compare(steps: &str, found: &Culprits, executed: &Culprits) -> Option<String> {
    let (extra, missed) = (found - executed, executed - found);
    (found != executed).then(|| format!("{steps}false alarms {extra:?}, missed {missed:?}\n"))
}

/// Which of a family's rules applies is a matter of wording, which the marked cases pin down.
fn family(rule: &str) -> Option<&'static str> {
    Some(match rule {
        "fit-before-split" | "fit-outside-fold" | "fit-on-test" => "fit",
        "resample-before-split" | "resample-outside-fold" | "resampled-test" => "resample",
        "test-in-selection" | "unnested-selection" => "selection",
        "train-test-overlap" => "overlap",
        "group-overlap" => "group",
        _ => return None,
    })
}

#[test]
fn the_analysis_names_the_culprits_that_execution_finds() {
    let (mut disagreements, mut families, mut clean) = (Vec::new(), BTreeSet::new(), 0);
    for seed in 0..rounds(400) {
        let pipeline = generate::pipeline(&mut Dice::new(seed));
        let steps = pipeline.lines(|step| format!("s{step}")).concat();
        let found = verdict(&steps).into_iter();
        let found = found.filter_map(|(rule, step)| Some((family(rule)?, step))).collect();
        let executed = execute::culprits(&pipeline);
        clean += usize::from(executed.is_empty());
        families.extend(executed.iter().map(|culprit| culprit.0));
        disagreements.extend(compare(&steps, &found, &executed));
    }
    assert_none(disagreements);
    assert!(families.len() == 5 && clean >= 40, "{families:?}, {clean} clean");
}

#[test]
fn reordering_and_renaming_steps_changes_no_verdict() {
    // These two point at the first or second of several scores, so only their presence is stable.
    let stable =
        |(rule, step)| (rule, if matches!(rule, "no-holdout" | "test-reused") { 0 } else { step });
    let verdict = |steps: &str| verdict(steps).into_iter().map(stable).collect::<Culprits>();
    let mut disagreements = Vec::new();
    for seed in 0..rounds(400) {
        let dice = &mut Dice::new(seed);
        let pipeline = generate::pipeline(dice);
        let plain = verdict(&pipeline.lines(|step| format!("s{step}")).concat());
        let prefixes: Vec<_> =
            pipeline.steps.iter().map(|_| dice.pick(&["z", "a_", "단계"])).collect();
        let mut lines = pipeline.lines(|step| format!("{}{step}", prefixes[step]));
        dice.shuffle(&mut lines);
        disagreements.extend(compare(&lines.concat(), &verdict(&lines.concat()), &plain));
    }
    assert_none(disagreements);
}

#[test]
fn fix_keeps_its_promises_on_generated_pipelines() {
    let mut repaired = 0;
    for seed in 0..rounds(100) {
        let pipeline = generate::pipeline(&mut Dice::new(seed));
        let text = with_steps(&pipeline.lines(|step| format!("s{step}")).concat());
        repaired += usize::from(crate::fix::fixed(&text) != text);
    }
    assert!(repaired >= 20, "{repaired}");
}
