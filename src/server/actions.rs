//! Code actions: the verified fix of a finding, and a comment that ignores it.

use std::collections::HashMap;
use std::path::PathBuf;

use gen_lsp_types::{
    CodeAction, CodeActionDisabled, CodeActionKind, CodeActionParams, CodeActionResponse, Command,
    Position, TextEdit, WorkspaceEdit,
};
use serde_json::json;

use super::analysis::Analysis;
use super::capabilities::ClientFeatures;
use super::diagnostics::{convert_finding, shares_line};
use super::documents::Documents;
use crate::diagnostic::{Checked, Diagnostic, Severity};
use crate::text::{Document, Span};

/// The client's command that asks for a reason. Its arguments are a URI and the position at which
/// to insert the reason.
const ENTER_REASON_COMMAND: &str = "foldlint.enterIgnoreReason";

/// Checks `paths` again, so that the edits apply to the current text.
pub fn list_actions(
    analysis: &Analysis,
    paths: &[PathBuf],
    params: &CodeActionParams,
    client: ClientFeatures,
) -> Vec<CodeActionResponse> {
    let (documents, run) = (&analysis.documents, analysis.check_paths(paths));
    let mut actions = Vec::new();
    for (file, finding) in run.files.iter().flat_map(|it| it.findings().map(move |f| (it, f))) {
        let (uri, diagnostic) = convert_finding(documents, finding);
        let is_requested =
            uri == params.text_document.uri && shares_line(diagnostic.range, params.range);
        if !is_requested
            || !documents.has_exact_ranges(&finding.place.document)
            || analysis.is_cancelled()
        {
            continue;
        }
        let fix = create_fix_action(analysis, file, finding)
            .filter(|action| action.disabled.is_none() || client.shows_disabled_actions);
        for action in fix.into_iter().chain(create_ignore_action(documents, finding, client)) {
            actions.push(CodeActionResponse::CodeAction(CodeAction {
                kind: Some(CodeActionKind::QuickFix),
                diagnostics: Some(vec![diagnostic.clone()]),
                ..action
            }));
        }
    }
    actions
}

fn create_workspace_edit(
    documents: &Documents,
    document: &Document,
    edits: impl IntoIterator<Item = (Span, String)>,
) -> Option<WorkspaceEdit> {
    let mut changes: HashMap<_, Vec<_>> = HashMap::new();
    for (span, new_text) in edits {
        let location = documents.locate_span(document, span);
        changes.entry(location.uri).or_default().push(TextEdit::new(location.range, new_text));
    }
    Some(WorkspaceEdit { changes: Some(changes), ..WorkspaceEdit::default() })
}

fn create_fix_action(
    analysis: &Analysis,
    file: &Checked,
    finding: &Diagnostic,
) -> Option<CodeAction> {
    if finding.severity == Severity::Note || finding.step.is_none() {
        return None;
    }
    let title = format!("Fix {}", finding.rule.name);
    Some(match analysis.project.compute_fix(file, finding) {
        Ok(fix) => {
            let warning = if fix.is_unsafe { " (changes results)" } else { "" };
            let edits = fix.edits.into_iter().map(|edit| (edit.span, edit.text));
            CodeAction {
                title: format!("{title}{warning}: {}", fix.summary),
                is_preferred: Some(!fix.is_unsafe),
                edit: create_workspace_edit(&analysis.documents, &finding.place.document, edits),
                ..CodeAction::default()
            }
        }
        Err(refusal) => CodeAction {
            title,
            disabled: Some(CodeActionDisabled { reason: refusal.to_string() }),
            ..CodeAction::default()
        },
    })
}

/// The comment has no reason yet, so it suppresses nothing until the user types one.
fn create_ignore_action(
    documents: &Documents,
    finding: &Diagnostic,
    client: ClientFeatures,
) -> Option<CodeAction> {
    let (extent, document, rule) = (finding.extent?, &finding.place.document, finding.rule.name);
    let line_index = document.line_index(extent.start);
    let is_continuation = line_index > 0 && document.line(line_index - 1).ends_with('\\');
    let is_json = document.path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json"));
    if is_continuation || is_json {
        return None;
    }
    let line = document.line(line_index);
    let indent = &line[..line.len() - line.trim_start_matches([' ', '\t']).len()];
    let comment = format!("{indent}# foldlint: ignore[{rule}] ");
    let line_end = if document.text.contains("\r\n") { "\r\n" } else { "\n" };
    let line_start = document.line_starts()[line_index] as usize;
    let span = Span::new(line_start, line_start);
    let command = client.prompts_for_reason.then(|| {
        let location = documents.locate_span(document, span);
        let position = Position::new(location.range.start.line, comment.len() as u32);
        Command {
            title: "Enter the reason".into(),
            command: ENTER_REASON_COMMAND.into(),
            arguments: Some(vec![json!(location.uri), json!(position)]),
            ..Command::default()
        }
    });
    Some(CodeAction {
        title: format!("Ignore {rule} with a reason"),
        edit: create_workspace_edit(documents, document, [(span, comment + line_end)]),
        command,
        ..CodeAction::default()
    })
}
