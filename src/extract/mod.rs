//! Writes down as a spec what a script does.
//!
//! `translate` and `tables` turn the code's graph into a `draft`, `features` works out its columns,
//! `steps` picks shorthands and `page` lays them out. The result is then checked like any spec, and
//! written again in more detail if its verdict is not the code's.

mod columns;
mod draft;
mod features;
mod names;
mod page;
mod settings;
mod steps;
mod tables;
mod translate;

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use self::draft::Draft;
use self::steps::Writer;
use crate::catalog::Catalog;
use crate::flow::{self, Flow};
use crate::graph::{Gap, GapId, Graph, StepId};
use crate::rules::registry::{TEST_IN_SELECTION, UNNESTED_SELECTION};
use crate::rules::{self, Finding, Rule, drift};
use crate::spec;
use crate::text::Document;

pub struct Request<'a> {
    pub graph: &'a Graph,
    pub catalog: &'a Catalog,
    /// The script's path from the directory that the spec will lie in.
    pub code: Option<&'a str>,
    /// The findings that the code's comments excuse, each with its reason.
    pub ignored: &'a [(&'static Rule, StepId, &'a str)],
}

pub struct Extracted {
    pub text: String,
    /// Each way in which checking the spec differs from checking the code.
    pub differences: Vec<String>,
    /// It can be checked.
    is_sound: bool,
}

/// How much of the code a spec repeats.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Detail {
    Least,
    /// Also filters that set no rows aside.
    Filters,
    /// Also a line of transforms for each model, with only those that touch its columns.
    Columns,
    /// Also sorts, and slices and transforms just as the code has them.
    Everything,
}

/// What the rules make of the code.
struct Verdicts {
    findings: FxHashSet<(&'static str, StepId)>,
    gaps: Vec<(GapId, Gap)>,
}

impl Verdicts {
    fn has(&self, rule: &Rule) -> bool {
        self.findings.iter().any(|found| found.0 == rule.name)
    }

    fn has_at(&self, rule: &Rule, step: StepId) -> bool {
        self.findings.contains(&(rule.name, step))
    }
}

/// `None` if the code neither splits rows nor trains a model.
pub fn extract(request: &Request<'_>) -> Option<Extracted> {
    let graph = request.graph;
    let results = rules::run_rules(graph);
    let findings = results.findings.iter().map(|found| (found.rule.name, found.step)).collect();
    let verdicts = Verdicts { findings, gaps: results.gaps };
    let scenarios = flow::enumerate_scenarios(graph).all;
    let flows: Vec<_> =
        scenarios.iter().filter_map(|it| Some((it, Flow::of(graph, it).ok()?))).collect();
    // All branches side by side come first; they may meet in ways that no run of the code does.
    let branches = flows.chunks(1).chain((flows.len() > 1).then_some(&flows[..]));
    let mut best: Option<Extracted> = None;
    for detail in [Detail::Least, Detail::Filters, Detail::Columns, Detail::Everything] {
        for flows in branches.clone().rev() {
            let mut draft = Draft::default();
            flows.iter().for_each(|(scenario, flow)| {
                translate::run(flow, scenario, detail, &verdicts, &mut draft)
            });
            let Some(attempt) = attempt(request, &draft, detail, &verdicts) else { continue };
            if attempt.differences.is_empty() {
                return Some(attempt);
            }
            best = best
                .into_iter()
                .chain([attempt])
                .min_by_key(|it| (!it.is_sound, it.differences.len()));
        }
    }
    best
}

fn attempt(
    request: &Request<'_>,
    draft: &Draft<'_>,
    detail: Detail,
    verdicts: &Verdicts,
) -> Option<Extracted> {
    let Request { graph, catalog, code, ignored } = *request;
    draft.roots.first()?;
    let write = |unreported: &FxHashSet<_>, notes: &FxHashMap<_, _>| {
        let mut writer = Writer::new(graph, draft, catalog, detail, verdicts, unreported);
        let steps = writer.steps();
        let ids: Vec<_> = steps.iter().map(|step| step.id).collect();
        (page::write(&writer, &steps, code, verdicts, notes), ids)
    };
    let check = |text: &str| {
        let spec = spec::read(Arc::new(Document::new("", text.to_owned())), catalog)?;
        let results = rules::run_rules(&spec);
        if results.problems.is_empty() {
            Ok((spec, results.findings))
        } else {
            Err(results.problems)
        }
    };
    let (mut unreported, mut notes) = Default::default();
    let (mut text, ids) = write(&unreported, &notes);
    let origin = |found: &Finding| graph.node(draft.infos[ids[found.step.index()]].origin).step;
    let mut checked = check(&text);

    // A spec takes a winning score for a result; code shows whether it is one.
    let is_of_choice =
        |found: &&Finding| [TEST_IN_SELECTION, UNNESTED_SELECTION].contains(&found.rule);
    let choices = checked.iter().flat_map(|checked| &checked.1).filter(is_of_choice);
    unreported.extend(
        choices.filter(|it| !verdicts.has_at(it.rule, origin(it))).map(|it| ids[it.step.index()]),
    );
    if !unreported.is_empty() {
        text = write(&unreported, &notes).0;
        checked = check(&text);
    }
    let (spec, findings) = match checked {
        Ok(checked) => checked,
        Err(problems) => {
            let mistakes =
                problems.into_iter().map(|it| format!("the spec has a mistake: {}", it.message));
            return Some(Extracted { text, differences: mistakes.collect(), is_sound: false });
        }
    };

    for found in &findings {
        let of_rule = || ignored.iter().filter(|excuse| excuse.0 == found.rule);
        let all_are_excused = || {
            of_rule().count()
                == verdicts.findings.iter().filter(|it| it.0 == found.rule.name).count()
        };
        let excuse = of_rule()
            .find(|excuse| excuse.1 == origin(found))
            .or_else(|| of_rule().next().filter(|_| all_are_excused()));
        if let Some((rule, _, reason)) = excuse {
            let notes: &mut Vec<_> = notes.entry(found.step.index()).or_default();
            notes.push(format!("foldlint: ignore[{}] {reason}", rule.name));
        }
    }
    if !notes.is_empty() {
        text = write(&unreported, &notes).0;
    }
    Some(Extracted {
        text,
        differences: differences(graph, verdicts, &spec, &findings),
        is_sound: true,
    })
}

fn differences(
    code: &Graph,
    verdicts: &Verdicts,
    spec: &Graph,
    findings: &[Finding],
) -> Vec<String> {
    let of_code: BTreeSet<_> = verdicts.findings.iter().map(|found| found.0).collect();
    let of_spec: BTreeSet<_> = findings.iter().map(|found| found.rule.name).collect();
    let lost = of_code
        .difference(&of_spec)
        .map(|rule| format!("the code breaks `{rule}`, but the spec does not"));
    let added = of_spec
        .difference(&of_code)
        .map(|rule| format!("the spec breaks `{rule}`, but the code does not"));
    let drifts = drift::compare(spec, &[code]).drifts.into_iter().map(|drift| drift.message);
    lost.chain(added).chain(drifts).collect()
}
