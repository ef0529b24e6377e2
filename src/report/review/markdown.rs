//! A review as a comment on a pull request.

use std::fmt::{Result, Write};

use super::checklist::CITATION;
use super::{ListedFinding, Numbered, Outcome, Pipeline, Review};
use crate::diagnostic::LocatedError;
use crate::report::count;
use crate::report::diagram::{Diagram, StatusStyle};
use crate::report::diff::format_regressions_and_fixes;
use crate::report::markdown::{code, prose};

/// GitHub takes 65,536 characters. This leaves room for what a bot adds.
pub const MAX_BYTES: usize = 60_000;
/// For the closing lines.
const RESERVE: usize = 500;
/// The items of a list and the cards of the drawing, for ever shorter tries at a section.
const SIZES: [(usize, usize); 3] = [(15, 24), (5, 12), (1, 0)];
/// The findings that a line of the checklist names, and the scores that a finding names.
const MAX_LINKS: usize = 4;
/// With at most this many entry points, each has its scores, diagram and checklist.
const MAX_DETAILED_PIPELINES: usize = 3;
const MAX_FINDING_DIAGRAMS: usize = 3;

fn sign(status_style: StatusStyle) -> &'static str {
    match status_style {
        StatusStyle::Bad => "❌",
        StatusStyle::Warning => "⚠️",
        StatusStyle::Plain => "➖",
        StatusStyle::Good => "✅",
    }
}

/// At most [`MAX_BYTES`]. It says what it leaves out.
pub fn comment(review: &Review<'_>) -> String {
    let (status_style, title) = review.format_title();
    let subtitle = match review.base {
        Some(base) => format!("Against {}. {}", code(base.revision), base.comparison.summary()),
        None if review.headline().1 == title => review.totals(),
        None => format!("{} · {}", review.headline().1, review.totals()),
    };
    let mut out = format!("## {} foldlint: {title}\n\n{subtitle}\n\n", sign(status_style));
    let mut is_complete = true;
    let mut append = |write: &dyn Fn((usize, usize), &mut String) -> Result| {
        is_complete &= SIZES.into_iter().any(|size| {
            let mut part = String::new();
            let fits =
                write(size, &mut part).is_ok() && out.len() + part.len() + RESERVE <= MAX_BYTES;
            out.push_str(if fits { &part } else { "" });
            fits
        });
    };
    let [introduced, open, suppressed] = review.partition_findings();
    let has_details = review.base.is_none() && review.pipelines.len() <= MAX_DETAILED_PIPELINES;
    if let Some(base) = review.base {
        append(&|size, out| write_findings(review, "Introduced", introduced, size, out));
        append(&|(items, _), out| {
            out.push_str(&format_regressions_and_fixes(base.comparison, items));
            Ok(())
        });
        append(&|(items, _), out| write_collapsed_findings(review, open, items, out));
    } else {
        // The diagram of a detailed entry point already shows its findings.
        append(&|(items, cards), out| {
            write_findings(
                review,
                "Findings",
                open,
                (items, if has_details { 0 } else { cards }),
                out,
            )
        });
        append(&|(items, _), out| {
            write_findings(review, "Suppressed findings", suppressed, (items, 0), out)
        });
    }
    let failures: Vec<_> =
        review.failures.iter().map(|&failure| ("Not checked", failure)).collect();
    append(&|(items, _), out| write_gaps(&failures, items, out));
    append(&|(items, _), out| write_entry_points(review, items, out));
    for pipeline in review.pipelines.iter().filter(|_| has_details) {
        append(&|size, out| write_pipeline(pipeline, size, out));
    }
    if !is_complete {
        out += "\n**Some sections did not fit in this comment.** The HTML report has them all.\n";
    }
    if has_details { out + &format!("\n<sub>{CITATION}</sub>\n") } else { out }
}

fn write_list<T>(
    items: &[T],
    most: usize,
    out: &mut String,
    mut write: impl FnMut(&T, &mut String) -> Result,
) -> Result {
    items.iter().take(most).try_for_each(|item| write(item, out))?;
    if items.len() > most {
        writeln!(out, "\n…and {} more, which the HTML report lists.", items.len() - most)?;
    }
    if items.is_empty() { Ok(()) } else { writeln!(out) }
}

fn write_gaps(gaps: &[(&str, &LocatedError)], most: usize, out: &mut String) -> Result {
    write_list(gaps, most, out, |(heading, gap), out| {
        let place = Some(gap.location()).filter(|place| !place.is_empty());
        let place = place.map(|place| format!(" {}", code(&place))).unwrap_or_default();
        writeln!(
            out,
            "- {} **{heading}**{place}: {}",
            sign(StatusStyle::Warning),
            prose(&gap.message)
        )
    })
}

fn write_entry_points(review: &Review<'_>, max_items: usize, out: &mut String) -> Result {
    if !review.pipelines.is_empty() {
        out.push_str("### Entry points\n\n| Entry point | Status | Findings | Scores fully analysed |\n|---|---|---|---|\n");
    }
    write_list(&review.pipelines, max_items, out, |pipeline, out| {
        let ((label, style), (complete_count, score_count)) =
            (pipeline.get_status(), pipeline.get_coverage());
        let (path, finding_count) = (code(&pipeline.path()), pipeline.count_open_findings());
        writeln!(
            out,
            "| {path} | {} {label} | {finding_count} | {complete_count} of {score_count} |",
            sign(style)
        )
    })
}

/// `max_cards` is 0 for a list without diagrams.
fn write_findings(
    review: &Review<'_>,
    heading: &str,
    findings: &[ListedFinding<'_>],
    (max_items, max_cards): (usize, usize),
    out: &mut String,
) -> Result {
    if !findings.is_empty() {
        writeln!(out, "### {heading}\n")?;
    }
    write_list(findings, max_items, out, |listed, out| {
        let has_diagram = max_cards > 0 && listed.finding.number <= MAX_FINDING_DIAGRAMS;
        let diagram = has_diagram
            .then(|| review.pipelines[listed.pipeline_index].draw_finding(listed.finding));
        write_finding(listed, diagram.flatten(), out)
    })
}

/// The findings that the base revision has too.
fn write_collapsed_findings(
    review: &Review<'_>,
    findings: &[ListedFinding<'_>],
    max_items: usize,
    out: &mut String,
) -> Result {
    if findings.is_empty() {
        return Ok(());
    }
    writeln!(out, "<details><summary>{}</summary>\n", count(findings.len(), "existing finding"))?;
    write_findings(review, "Existing findings", findings, (max_items, 0), out)?;
    writeln!(out, "</details>\n")
}

fn write_pipeline(
    pipeline: &Pipeline<'_>,
    (most, cards): (usize, usize),
    out: &mut String,
) -> Result {
    writeln!(out, "### {}\n", code(&pipeline.path()))?;
    write_gaps(&pipeline.gaps().collect::<Vec<_>>(), most, out)?;
    if !pipeline.scores.is_empty() {
        out.push_str("| Score | Where | Status | Why |\n|---|---|---|---|\n");
    }
    write_list(&pipeline.scores, most, out, |score, out| {
        let name = prose(&score.result.description.format_title());
        let place = code(&score.result.description.format_location());
        let verdict = format!("{} **{}**", sign(score.style), score.label);
        writeln!(out, "| {name} | {place} | {verdict} | {} |", prose(&score.reason))
    })?;

    let diagram = (cards > 0).then(|| pipeline.diagram(cards));
    if let Some(diagram) = diagram.filter(|diagram| !diagram.cards.is_empty()) {
        let unfolded = if pipeline.count_open_findings() == 0 { "" } else { " open" };
        writeln!(out, "<details{unfolded}><summary>Pipeline</summary>\n")?;
        writeln!(out, "```mermaid\n{}```\n\n</details>\n", diagram.mermaid())?;
    }
    write_checklist(pipeline, out)
}

fn write_finding(listed: &ListedFinding<'_>, diagram: Option<Diagram>, out: &mut String) -> Result {
    let (finding, Numbered { number, found }) = (listed.finding, listed.finding);
    let (level, place) = (finding.weight(), code(&found.place.to_string()));
    let (rule, message) = (found.rule.name, prose(&found.message));
    writeln!(out, "{number}. **{rule}** ({level}) at {place}: {message}")?;
    let indent = " ".repeat(number.to_string().len() + 2);
    if let Some((heading, reason)) = finding.get_suppression() {
        return writeln!(out, "{indent}- **{heading}:** {}", prose(reason));
    }
    for entry in finding.landmarks() {
        let (name, location) = (code(&entry.name), code(&entry.place.to_location().to_string()));
        writeln!(out, "{indent}- {name} at {location}: {}", prose(&entry.message))?;
    }
    for score in found.scores.iter().take(MAX_LINKS) {
        writeln!(
            out,
            "{indent}- **Affects:** {} at {}",
            prose(&score.format_title()),
            code(&score.format_location())
        )?;
    }
    if found.scores.len() > MAX_LINKS {
        writeln!(
            out,
            "{indent}- **Affects:** {}",
            count(found.scores.len() - MAX_LINKS, "more score")
        )?;
    }
    if !found.consequences.is_empty() {
        writeln!(
            out,
            "{indent}- **Causes:** {}",
            count(found.consequences.len(), "other finding")
        )?;
    }
    writeln!(out, "{indent}- **Fix:** {}", prose(&found.help))?;
    for hunk in listed.change.iter().flat_map(|change| &change.hunks) {
        writeln!(
            out,
            "\n{indent}Changed at {}:\n\n{indent}```diff",
            code(&hunk.format_location())
        )?;
        // The sign keeps a line of backticks from closing the fence.
        for line in hunk.list_lines() {
            writeln!(out, "{indent}{}{}", if line.is_added { '+' } else { '-' }, line.text)?;
        }
        writeln!(out, "{indent}```")?;
    }
    if let Some(diagram) = diagram {
        writeln!(out, "\n{indent}<details><summary>Path</summary>\n\n{indent}```mermaid")?;
        diagram.mermaid().lines().try_for_each(|line| writeln!(out, "{indent}{line}"))?;
        writeln!(out, "{indent}```\n\n{indent}</details>\n")?;
    }
    Ok(())
}

fn write_checklist(pipeline: &Pipeline<'_>, out: &mut String) -> Result {
    let number = |outcomes: &[Outcome]| {
        pipeline.checklist.iter().filter(|check| outcomes.contains(&check.outcome)).count()
    };
    let (failed, passed) =
        (number(&[Outcome::Failed, Outcome::Suppressed]), number(&[Outcome::Passed]));
    let unknown = number(&[Outcome::NotCheckable]);
    let tally = format!("{failed} failed, {passed} passed, {unknown} not checkable");
    writeln!(out, "<details><summary>Eight kinds of leakage: {tally}</summary>\n")?;
    out.push_str("| Kind | Result | Why |\n|---|---|---|\n");
    for check in &pipeline.checklist {
        let name = |it: &Numbered<'_>| format!("{} ({})", it.found.rule.name, it.number);
        let mut names: Vec<_> = check.findings.iter().take(MAX_LINKS).map(name).collect();
        names.extend((check.findings.len() > MAX_LINKS).then(|| "…".to_owned()));
        let outcome = format!("{} {}", sign(check.outcome.get_style()), check.outcome.name());
        let why = names.join(", ") + check.note;
        writeln!(out, "| {} {} | {outcome} | {why} |", check.code, check.title)?;
    }
    writeln!(out, "\n</details>\n")
}
