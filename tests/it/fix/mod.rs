//! `foldlint fix`.

mod command;
mod fuzz;
mod notebooks;
mod python;
mod repairs;
mod safeguards;
mod styles;

use std::collections::BTreeSet;
use std::sync::Arc;

use foldlint::internal::catalog::Catalog;
use foldlint::internal::fix::{self, Request, Target};
use foldlint::internal::graph::{Graph, Op};
use foldlint::internal::rules::{self, RULES, Severity};
use foldlint::internal::text::Document;

use crate::spec::{cases, graph};

/// The marked cases and each rule's leaky example.
fn specs() -> Vec<(String, String)> {
    let example = |rule: &&rules::Rule| Some((rule.name.into(), rule.file("leaky.yaml")?.into()));
    cases().into_iter().chain(RULES.iter().filter_map(example)).collect()
}

fn findings(graph: &Graph) -> BTreeSet<(&'static str, String)> {
    let found = rules::run_rules(graph).findings.into_iter();
    found.map(|found| (found.rule.name, graph.step(found.step).name.to_string())).collect()
}

fn repair(text: &str) -> String {
    let graph = graph(text);
    let found = rules::run_rules(&graph).findings.into_iter();
    let serious = found.filter(|found| found.severity > Severity::Note);
    let repair = serious.map(|found| Target::new(found.rule, &graph.step(found.step).name));
    let request = Request { repair: repair.collect(), ..Request::default() };
    let document = Arc::new(Document::new("spec.yaml", text.into()));
    fix::repair(document, &Catalog::default(), &request).map_or(text.into(), |fixed| fixed.text)
}

/// The repaired text, after checking all that `fix` promises about it.
#[track_caller]
pub fn fixed(text: &str) -> String {
    let new = repair(text);
    if new == text {
        return new;
    }
    let story = format!("\n{text}\nbecame\n{new}");
    let (before, after) = (graph(text), graph(&new));
    let (had, has) = (findings(&before), findings(&after));
    assert!(has.is_subset(&had) && has.len() < had.len(), "{story}");
    let facts_and_scores = |graph: &Graph| -> BTreeSet<_> {
        let kept = graph.nodes().filter_map(|(id, node)| match &node.op {
            Op::Source(source) => Some(format!("{} {source:?}", graph.name_of(id))),
            Op::Score { metric, .. } => Some(format!("{} {metric:?}", graph.name_of(id))),
            _ => None,
        });
        kept.collect()
    };
    assert_eq!(facts_and_scores(&before), facts_and_scores(&after), "{story}");
    let comments = |text| foldlint::internal::yaml::parse(text).unwrap().comments.len();
    assert_eq!(comments(text), comments(&new), "{story}");
    assert_eq!(repair(&new), new, "a second run changed it:{story}");
    new
}
