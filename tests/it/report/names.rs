//! Names that hold the syntax of an output format stay text.

use std::process::Command;

use serde_json::{Value, json};

use super::{installed, printed};
use crate::support::{Output, Sandbox};

pub const NAMES: [&str; 14] = [
    "<img src=x><u>a</u>",
    "</script></svg>&amp;",
    "a\"] --> b[\"c",
    "end",
    "direction LR",
    "%%{init: {}}%% #35;",
    "fa:fa-car $$x$$",
    "\"]; a -> b [label=\"\\N\\",
    "**a** _b_ [c](d) | e",
    "``` `a` ```",
    "@team #12 :smile:",
    "style a:#fff;",
    "- a\\nb",
    "고객 데이터",
];

/// Each name is the name, the operator and the excuse of a leaky step.
pub fn spec() -> String {
    let mut steps = String::from("d: { source: a.csv, target: y }\n");
    let mut last = json!("d");
    for (at, name) in NAMES.iter().enumerate() {
        let suppression =
            if at % 2 == 0 { "" } else { &format!(" # foldlint: ignore[fit-before-split] {name}") };
        let name = json!(name);
        steps += &format!(
            "{name}: {{ transform: {name}, learns: labels, input: {last} }}{suppression}\n\n"
        );
        last = name;
    }
    super::with_steps(&format!(
        "{steps}e: {{ evaluate: m, input: h.test }}
        m: {{ train: SVC, input: h.train }}
        h: {{ split: random, input: {last} }}"
    ))
}

/// `text` with each `PREFIX NUMBER ;` replaced by its character.
fn decode(text: &str, prefix: &str) -> String {
    let mut parts = text.split(prefix);
    let head = parts.next().unwrap().to_owned();
    parts.fold(head, |all, part| {
        let (number, rest) = part.split_once(';').unwrap();
        format!("{all}{}{rest}", char::from_u32(number.parse().unwrap()).unwrap())
    })
}

#[test]
fn in_mermaid() {
    let chart = printed("graph", "mermaid", &spec());
    let labels = chart.lines().filter_map(|line| line.split_once("<b>")?.1.split_once("</b>"));
    let titles: Vec<_> = labels.map(|label| label.0).skip(1).take(NAMES.len()).collect();
    let read: Vec<_> = titles.iter().map(|title| decode(title, "#")).collect();
    assert!(read.iter().all(|title| ["$$", "\\n", ":fa-"].iter().all(|it| !title.contains(it))));
    assert_eq!(read.iter().map(|title| title.replace('\u{200b}', "")).collect::<Vec<_>>(), NAMES);
    for title in titles {
        assert!(!title.contains(|c: char| "\"<>&`*[]{}|%$:\\".contains(c)), "{title}");
        assert!(!title.contains("direction "), "{title}");
    }
}

#[test]
fn in_dot() {
    let Some(dot) = installed(&["dot"]) else { return };
    let sandbox = Sandbox::with(&[("p.dot", &printed("graph", "dot", &spec()))]);
    let drawing = Output::of(Command::new(dot).arg("-Tjson").arg(sandbox.path("p.dot"))).exits(0);
    assert_eq!(drawing.stderr, "");
    let title = |node: &Value| {
        node["_ldraw_"].as_array().unwrap().iter().find_map(|op| op.get("text")).unwrap().clone()
    };
    let titles: Vec<_> = drawing.json()["objects"].as_array().unwrap().iter().map(title).collect();
    assert_eq!(titles.len(), NAMES.len() + 4);
    assert_eq!(titles[1..=NAMES.len()], NAMES);
}

#[test]
fn in_markdown() {
    let comment = printed("report", "markdown", &spec());
    let (before, chart) = comment.split_once("<details open>").unwrap();
    assert_eq!(chart.matches("```").count(), 2);
    // What stands outside code is all that Markdown reads as markup.
    let outside = |text: &str| text.split('`').step_by(2).collect::<String>();
    let mut quoted = String::new();
    for line in before.lines() {
        let mut markup = String::new();
        for part in line.split("<code>") {
            let (code, rest) = part.split_once("</code>").unwrap_or(("", part));
            assert!(!code.contains(|c: char| c.is_ascii_punctuation() && !"&#;".contains(c)));
            quoted += &decode(code, "&#");
            markup += &outside(rest);
        }
        let markup = markup.trim_start_matches('#');
        assert!(!markup.contains(|c| "<>[]@#&$_\\".contains(c)), "{line}");
        assert!(!markup.contains("**a**") && !markup.contains(":smile"), "{line}");
        assert_eq!(line.matches('|').count() == 5, line.starts_with('|'), "{line}");
    }
    assert!(
        NAMES
            .iter()
            .all(|name| before.contains(name) || quoted.contains(name) || name.contains('`'))
    );
}
