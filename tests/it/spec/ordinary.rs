//! The ways that people really write and save a spec all give the same graph.

use super::{cases, graph, with_steps};

fn nodes(text: &str) -> Vec<String> {
    let graph = graph(text);
    graph.nodes().map(|(id, node)| format!("{} {:?}", graph.name_of(id), node.op)).collect()
}

#[test]
fn every_case_survives_other_line_ends_markers_and_styles() {
    for (name, text) in cases() {
        let value: serde_json::Value = serde_yaml::from_str(&text).unwrap();
        let json = serde_json::to_string_pretty(&value).unwrap();
        for variant in [
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            text.replace('\n', "  \n\n"),
            format!("\u{feff}{text}"),
            format!("%YAML 1.2\n---\n{text}...\n"),
            format!("---\n{text}---\n"),
            text.trim_end().replace("foldlint: 1", "foldlint: \"1\""),
            serde_yaml::to_string(&value).unwrap(),
            value.to_string(),
            json.replace("  ", "\t"),
            json,
        ] {
            assert_eq!(nodes(&variant), nodes(&text), "{name}:\n{variant}");
        }
    }
}

#[test]
fn anchors_and_merge_keys_are_followed() {
    let shared = "
foldlint: 1
defaults:
  facts: &facts { target: y, time: day }
  cv: &cv { split: expanding-window, gap: 2 }
steps:
  a: { <<: *facts, source: a.csv }
  b: { <<: *facts, source: b.csv, time: null }
  one: &one { cross_validate: SVC, input: a, cv: *cv }
  two: { <<: *one, input: b }";
    let spelt = with_steps(
        "a: { source: a.csv, target: y, time: day }
         b: { source: b.csv, target: y }
         one: { cross_validate: SVC, input: a, cv: { split: expanding-window, gap: 2 } }
         two: { cross_validate: SVC, input: b, cv: { split: expanding-window, gap: 2 } }",
    );
    assert_eq!(nodes(shared), nodes(&spelt));
}

#[test]
fn words_that_yaml_takes_for_other_types_stay_names() {
    let found = nodes(&with_steps(
        "no: { source: 2024, target: y, group: [on, 007] }
         1: { drop: 1e3, input: no }",
    ));
    for name in ["\"2024\"", "Some(\"y\")", "[\"on\", \"007\"]", "[\"1e3\"]"] {
        assert!(found.concat().contains(name), "{name} in {found:?}");
    }
}

#[test]
fn other_spellings_mean_the_same() {
    for (written, meant) in [
        ("split: K_Fold, input: d", "split: kfold, input: d"),
        ("split: timeseriessplit, input: [d]", "split: expanding-window, input: d"),
        ("split: temporal, input: d, test_size: 20%", "split: temporal, input: d, test_size: 0.2"),
        ("split: temporal, input: d, purge: 2 days", "split: temporal, input: d, gap: 48h"),
        ("split: kfold, input: d, shuffle: Yes", "split: kfold, input: d, shuffle: true"),
        ("cross_validate: A, input: d, cv: { folds: 3 }", "cross_validate: [A], input: d, cv: 3"),
        ("cross_validate: A, input: d, cv: KFold", "cross_validate: A, input: d"),
        ("source: b, time: false, group: None, series: ~", "source: b, time: false, group: false"),
        ("derive: { a: b }, input: d", "derive: { a: { of: [b], window: 1 } }, input: d"),
        (
            "source: ./x//b.csv, frequency: D, rows: 1_000",
            "source: x/b.csv, frequency: 1d, rows: 1e3",
        ),
    ] {
        let spec = |step| with_steps(&format!("d: {{ source: a.csv }}\ns: {{ {step} }}"));
        assert_eq!(nodes(&spec(written)), nodes(&spec(meant)));
    }
}

#[test]
fn only_real_comments_that_mention_foldlint_are_kept() {
    let text = with_steps(
        "# other\nd: { source: a.csv, description: '# foldlint: no' } # foldlint: ignore[a] why",
    );
    for text in [text.replace('\n', "\r\n"), text] {
        let comments: Vec<_> =
            graph(&text).comments.iter().map(|span| &text[span.range()]).collect();
        assert_eq!(comments, ["# foldlint: ignore[a] why"]);
    }
}
