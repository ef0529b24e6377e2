//! `fix` keeps every step that prevents a leak, and repairs the findings of the newer facts.

use super::{fixed, specs};
use crate::support::{NONE, Sandbox, with_steps};

const SOURCES: &str = "crawl: { source: crawl.jsonl, target: y }
    benchmark: { source: benchmark.jsonl, target: y }";

#[test]
fn a_step_that_learns_from_the_benchmark_keeps_its_fit() {
    for operator in
        ["NgramFilter", "NgramFilter, learns: features", "TfidfVectorizer", "MinHash, dedups: true"]
    {
        let spec = with_steps(&format!(
            "{SOURCES}
            clean: {{ transform: {operator}, fit: benchmark, input: crawl }}
            model: {{ train: LoRA, input: clean }}
            score: {{ evaluate: model, input: benchmark }}"
        ));
        assert_eq!(fixed(&spec), spec);
    }
}

#[test]
fn an_unknown_resampler_of_test_rows_is_not_removed() {
    let spec = with_steps(&format!(
        "{SOURCES}
        unseen: {{ resample: DropNearDuplicates, input: benchmark }}
        model: {{ train: LoRA, input: crawl }}
        score: {{ evaluate: model, input: unseen }}"
    ));
    assert_eq!(fixed(&spec), spec);
}

#[test]
fn no_repair_is_a_weakening() {
    let sandbox = Sandbox::new();
    for (index, (_, spec)) in specs().iter().filter(|it| !it.1.contains("code:")).enumerate() {
        sandbox
            .write(format!("old/{index}.yaml"), spec)
            .write(format!("new/{index}.yaml"), fixed(spec));
    }
    let output = sandbox.run(&["diff", "old", "new", "--format", "json"]);
    assert!(output.column("fixed", "rule").len() > 50);
    assert_eq!(output.column("weakened", "message"), NONE);
}

#[test]
fn contamination_gets_an_exclude_step() {
    let spec = fixed(include_str!("../../data/specs/benchmark-in-crawl.yaml"));
    let expected = "  model_decontaminated: { exclude: benchmark, input: crawl }
  model: { train: LoRA, input: model_decontaminated }";
    assert!(spec.contains(expected), "{spec}");
}

#[test]
fn the_newer_facts_decide_the_repair() {
    for (spec, expected) in [
        (
            include_str!("../../data/specs/sites-split-by-patient.yaml"),
            "group-kfold, group: [site]",
        ),
        (include_str!("../../data/specs/longest-horizon-decides.yaml"), "gap: 28d"),
        (include_str!("../../data/specs/latency-of-one-column.yaml"), "of: weather, shift: 2d"),
        (include_str!("../../data/specs/leave-last-out.yaml"), "split: temporal"),
    ] {
        assert!(fixed(spec).contains(expected), "{}", fixed(spec));
    }
}
