//! A review as one page that loads nothing.
//!
//! This module builds the data for `page.html`. The template escapes every value, except the style
//! sheets, the script and the diagrams, which [`Diagram::svg`] has escaped.

use std::collections::BTreeSet;

use minijinja::value::Serde;
use minijinja::{Environment, Error};
use serde_json::{Value, json};

use super::checklist::CITATION;
use super::{ListedFinding, Numbered, Pipeline, Review, Score, excerpt};
use crate::diagnostic::{LocatedError, Role, ScoreDescription, TraceEntry};
use crate::report::count;
use crate::report::diagram::{self, Diagram, EdgeKind, StatusStyle};
use crate::report::diff::{Change, DOUBT, Hunk};
use crate::report::escape::{clip, split_code_spans};
use crate::rules::registry::INCOMPLETE_ANALYSIS;

/// The cards in the diagram of an entry point.
const MAX_OVERVIEW_CARDS: usize = 24;
/// Only this many entry points have a diagram.
const MAX_OVERVIEWS: usize = 100;
/// Only this many findings have source excerpts and a diagram.
const MAX_DETAILED_FINDINGS: usize = 500;
/// Each diagram of a finding reads a whole graph. Together they read at most this many nodes.
const MAX_DIAGRAM_WORK: usize = 2_000_000;
/// A list inside a finding or an entry point shows this many items.
const MAX_ITEMS: usize = 50;

/// Fails only if the template has a fault.
pub fn render_page(review: &Review<'_>) -> Result<String, Error> {
    // The extension of the name turns escaping on.
    let template = include_str!("page.html");
    Environment::new().render_named_str("page.html", template, Serde(build_page(review)))
}

fn clip_text(text: &str) -> String {
    clip(text, 1_000)
}

/// A message as `[text, is_code]` pairs.
fn build_prose(message: &str) -> Value {
    split_code_spans(message).map(|(text, is_code)| json!([clip_text(text), is_code])).collect()
}

fn build_badge(style: StatusStyle, label: &str) -> Value {
    json!({ "style": style.name(), "sign": style.sign(), "label": label })
}

fn build_notice(style: StatusStyle, label: &str, error: &LocatedError) -> Value {
    json!({
        "badge": build_badge(style, label),
        "message": build_prose(&error.message),
        "help": error.help.as_deref().map(build_prose),
        "location": clip_text(&error.location()),
        "path": clip_text(&error.path.to_string_lossy()),
    })
}

fn build_page(review: &Review<'_>) -> Value {
    let (style, title) = review.format_title();
    let mut remaining_work = MAX_DIAGRAM_WORK;
    let [introduced, open, suppressed] = review.partition_findings().map(|findings| {
        findings.iter().map(|it| build_finding(review, it, &mut remaining_work)).collect::<Value>()
    });
    let rules: BTreeSet<_> = review.findings.iter().map(|it| it.finding.found.rule.name).collect();
    let files = review.findings.iter().map(|it| it.finding.found.place.path());
    let files = files.chain(review.pipelines.iter().map(|it| it.file.path.as_path()));
    let paths: BTreeSet<_> = files.flat_map(|path| path.ancestors()).collect();
    let paths = paths.iter().filter(|path| !path.is_empty());
    let failures = review.failures.iter();
    let pipelines = review.pipelines.iter().enumerate();
    let legend = EdgeKind::ALL.map(|kind| [kind.name(), Diagram::legend(kind)]);
    let mut page = json!({
        "title": build_badge(style, &title),
        "headline": review.headline().1,
        "totals": review.totals(),
        "coverage": review.get_coverage(),
        "rules": rules,
        "paths": paths.map(|path| clip_text(&path.to_string_lossy())).collect::<Value>(),
        "failures": failures.map(|it| build_notice(StatusStyle::Warning, "Not checked", it)).collect::<Value>(),
        "base": build_base(review),
        "legend": legend,
        "version": env!("CARGO_PKG_VERSION"),
        "citation": CITATION,
        "style": format!("{}{}", diagram::STYLE, include_str!("page.css")),
        "script": include_str!("page.js"),
    });
    // `json!` would copy these.
    (page["introduced"], page["open"], page["suppressed"]) = (introduced, open, suppressed);
    page["pipelines"] = pipelines.map(|(index, it)| build_pipeline(it, index)).collect();
    page
}

fn build_base(review: &Review<'_>) -> Option<Value> {
    let base = review.base?;
    let comparison = base.comparison;
    let weakened = comparison.weakened.iter();
    let resolved = comparison.resolved.iter().map(|resolved| {
        let finding = resolved.finding;
        let notice = LocatedError {
            help: resolved.doubtful.then(|| DOUBT.into()),
            ..LocatedError::new(finding.place.path(), &finding.message)
        };
        let style = if resolved.doubtful { StatusStyle::Warning } else { StatusStyle::Good };
        let mut notice =
            build_notice(style, if resolved.doubtful { "Gone" } else { "Fixed" }, &notice);
        notice["rule"] = finding.rule.name.into();
        notice["impact"] = finding.impact.name().into();
        notice
    });
    let warnings = comparison.warnings.iter();
    Some(json!({
        "revision": clip_text(base.revision),
        "summary": comparison.summary(),
        "weakened": weakened.map(|it| build_notice(StatusStyle::Bad, it.kind, &it.notice)).collect::<Value>(),
        "resolved": resolved.collect::<Value>(),
        "warnings": warnings.map(|it| build_notice(StatusStyle::Warning, "Compared in part", it)).collect::<Value>(),
    }))
}

fn build_finding(
    review: &Review<'_>,
    listed: &ListedFinding<'_>,
    remaining_work: &mut usize,
) -> Value {
    let ListedFinding { finding, pipeline_index, change } = *listed;
    let (Numbered { number, found }, pipeline) = (finding, &review.pipelines[pipeline_index]);
    let is_detailed = number <= MAX_DETAILED_FINDINGS;
    let node_count = pipeline.graph.nodes().len();
    let has_diagram = is_detailed && (number == 1 || *remaining_work >= node_count);
    *remaining_work = remaining_work.saturating_sub(if has_diagram { node_count } else { 0 });
    let diagram = has_diagram.then(|| pipeline.draw_finding(finding)).flatten();
    let status = match () {
        _ if !found.is_open() => "suppressed",
        _ if found.rule == INCOMPLETE_ANALYSIS => "unverified",
        _ if found.rule.inflates_scores() => "inflated",
        _ => "",
    };
    let introduced = if change.is_some() { "introduced" } else { "" };
    let entry_points = found.scores.iter().map(|score| score.entry_point.as_path());
    let paths: BTreeSet<_> =
        entry_points.chain([found.place.path(), &pipeline.file.path]).collect();
    let paths: Vec<_> = paths.iter().map(|path| clip_text(&path.to_string_lossy())).collect();
    let consequences = found.consequences.iter().take(MAX_ITEMS).map(|it| {
        let location = clip_text(&it.place.to_location().to_string());
        json!({ "rule": it.rule.name, "location": location, "message": build_prose(&it.message) })
    });
    let rules = found.consequences.iter().map(|it| it.rule.name).chain([found.rule.name]);
    let mut steps: Vec<_> = finding.landmarks().filter(|_| is_detailed).collect();
    // The rows are mixed before the cause reads them.
    if let Some(mix_index) = steps.iter().position(|entry| entry.role == Role::Mix) {
        steps[..=mix_index].rotate_left(1);
    }
    let mut data = json!({
        "number": number,
        "style": finding.get_style().name(),
        "rule": found.rule.name,
        "rules": rules.collect::<BTreeSet<_>>(),
        "severity": found.severity.name(),
        "impact": found.impact.name(),
        "status": format!("{} {}-impact {status} {introduced}", found.severity.name(), found.impact.name()),
        "paths": paths,
        "location": clip_text(&found.place.to_location().to_string()),
        "message": build_prose(&found.message),
        "help": build_prose(&found.help),
        "suppression": finding.get_suppression().map(|(heading, reason)| [heading.into(), clip_text(reason)]),
        "score_count": found.scores.len(),
        "consequence_count": found.consequences.len(),
        "is_changed": change.is_some_and(|change| change.place.is_some()),
    });
    data["hunks"] = change.iter().flat_map(|change| &change.hunks).map(build_hunk).collect();
    data["steps"] = steps.iter().map(|entry| build_step(pipeline, entry, change)).collect();
    data["scores"] = found.scores.iter().take(MAX_ITEMS).map(|it| build_score_name(it)).collect();
    data["consequences"] = consequences.collect();
    data["diagram"] = diagram.map(|it| it.svg(&format!("The path of finding {number}"))).into();
    data
}

fn build_hunk(hunk: &Hunk) -> Value {
    let lines = hunk.list_lines().into_iter();
    let lines =
        lines.map(|it| json!({ "is_added": it.is_added, "number": it.number, "text": it.text }));
    json!({ "location": clip_text(&hunk.format_location()), "lines": lines.collect::<Value>() })
}

fn build_step(pipeline: &Pipeline<'_>, entry: &TraceEntry, change: Option<&Change>) -> Value {
    let lines = excerpt::of(pipeline.graph, entry).into_iter().map(|line| {
        let is_added =
            change.is_some_and(|it| it.has_added_line(&entry.place.document, line.index));
        json!({ "number": line.number, "segments": line.segments, "is_added": is_added })
    });
    json!({
        "is_cause": matches!(entry.role, Role::Cause | Role::Mix),
        "message": build_prose(&entry.message),
        "location": clip_text(&entry.place.to_location().to_string()),
        "lines": lines.collect::<Value>(),
    })
}

fn build_score_name(score: &ScoreDescription) -> Value {
    json!({ "title": build_prose(&score.format_title()), "location": clip_text(&score.format_location()) })
}

/// Links to `findings`, each once.
fn build_links(findings: &[Numbered<'_>]) -> Value {
    const MAX_LINKS: usize = 8;
    let mut numbers = BTreeSet::new();
    let distinct = findings.iter().filter(|it| numbers.insert(it.number)).take(MAX_LINKS);
    distinct.map(|it| json!({ "number": it.number, "style": it.get_style().name(), "rule": it.found.rule.name })).collect()
}

fn build_score(score: &Score<'_>) -> Value {
    json!({
        "name": build_score_name(&score.result.description),
        "badge": build_badge(score.style, score.label),
        "reason": build_prose(&score.reason),
        "links": build_links(&score.findings),
    })
}

fn build_pipeline(pipeline: &Pipeline<'_>, index: usize) -> Value {
    let (label, style) = pipeline.get_status();

    let checklist =
        pipeline.checklist.iter().filter(|_| !pipeline.scores.is_empty()).map(|check| {
            json!({
                "title": format!("{} {}", check.code, check.title),
                "badge": build_badge(check.outcome.get_style(), check.outcome.name()),
                "note": build_prose(check.note),
                "links": build_links(&check.findings),
            })
        });
    let gaps = pipeline.gaps().take(MAX_ITEMS);
    let diagram = (index < MAX_OVERVIEWS && !pipeline.scores.is_empty())
        .then(|| pipeline.diagram(MAX_OVERVIEW_CARDS));
    let mut data = json!({
        "path": clip_text(&pipeline.path()),
        "name": pipeline.graph.name.as_deref().map(clip_text),
        "badge": build_badge(style, label),
        "statuses": pipeline.scores.iter().map(|it| it.result.status).collect::<BTreeSet<_>>(),
        "rules": pipeline.findings.iter().map(|it| it.found.rule.name).collect::<BTreeSet<_>>(),
        "coverage": pipeline.get_coverage(),
        "finding_count": pipeline.count_open_findings(),
        "omission": diagram.as_ref().and_then(Diagram::omission),
    });
    data["gaps"] = gaps.map(|(label, it)| build_notice(StatusStyle::Warning, label, it)).collect();
    data["scores"] = pipeline.scores.iter().take(MAX_ITEMS).map(build_score).collect();
    data["checklist"] = checklist.collect();
    data["diagram"] =
        diagram.map(|it| it.svg(&format!("A diagram of {}", count(it.cards.len(), "step")))).into();
    data
}
