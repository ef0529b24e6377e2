//! Converts results to the protocol's diagnostics, and tracks what the editor shows.

use std::collections::BTreeSet;
use std::path::PathBuf;

use gen_lsp_types::{
    self as lsp, DiagnosticRelatedInformation, DiagnosticSeverity, DiagnosticTag, Location,
    PublishDiagnosticsParams, Range, Uri,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::documents::Documents;
use crate::diagnostic::{Diagnostic, LocatedError, Run, Severity};
use crate::rules::registry::UNUSED_IGNORE;

const SOURCE: &str = "foldlint";

fn format_message(message: &str, help: &str) -> lsp::Message {
    if help.is_empty() { message.to_owned() } else { format!("{message}\nhelp: {help}") }.into()
}

pub fn convert_finding(documents: &Documents, finding: &Diagnostic) -> (Uri, lsp::Diagnostic) {
    let location = documents.locate_span(&finding.place.document, finding.place.span);
    let trace = finding.trace.iter().map(|entry| DiagnosticRelatedInformation {
        location: documents.locate_span(&entry.place.document, entry.place.span),
        message: match entry.message.as_str() {
            "" => entry.name.to_string(),
            message => message.to_owned(),
        },
    });
    let consequences = finding.consequences.iter().map(|it| DiagnosticRelatedInformation {
        location: documents.locate_span(&it.place.document, it.place.span),
        message: format!("causes {}: {}", it.rule.name, it.message),
    });
    let diagnostic = lsp::Diagnostic {
        range: location.range,
        severity: Some(match finding.severity {
            Severity::Error => DiagnosticSeverity::Error,
            Severity::Warning => DiagnosticSeverity::Warning,
            Severity::Note => DiagnosticSeverity::Information,
        }),
        code: Some(finding.rule.name.to_owned().into()),
        source: Some(SOURCE.into()),
        message: format_message(&finding.message, &finding.help),
        tags: (finding.rule == UNUSED_IGNORE).then(|| vec![DiagnosticTag::Unnecessary]),
        related_information: Some(trace.chain(consequences).collect()),
        code_description: None,
        data: None,
    };
    (location.uri, diagnostic)
}

fn convert_error(documents: &Documents, error: &LocatedError) -> (Uri, lsp::Diagnostic) {
    let location = match &error.place {
        Some(place) => documents.locate_span(&place.document, place.span),
        None => Location::new(documents.get_uri(&error.path), Range::default()),
    };
    let diagnostic = lsp::Diagnostic {
        range: location.range,
        severity: Some(DiagnosticSeverity::Error),
        code: None,
        source: Some(SOURCE.into()),
        message: format_message(&error.message, error.help.as_deref().unwrap_or_default()),
        tags: None,
        related_information: None,
        code_description: None,
        data: None,
    };
    (location.uri, diagnostic)
}

#[derive(Default)]
pub struct PublishedDiagnostics {
    by_uri: FxHashMap<Uri, Vec<lsp::Diagnostic>>,
}

impl PublishedDiagnostics {
    /// The notifications that make the editor show `run`. The documents at `changed_paths` get one
    /// even if their diagnostics are unchanged, because the editor has moved the ranges.
    pub fn update(
        &mut self,
        run: &Run,
        documents: &Documents,
        changed_paths: &BTreeSet<PathBuf>,
    ) -> Vec<PublishDiagnosticsParams> {
        let errors = run.errors().filter(|error| !error.path.as_os_str().is_empty());
        let findings = run.findings().map(|finding| convert_finding(documents, finding));
        let mut by_uri: FxHashMap<Uri, Vec<_>> = FxHashMap::default();
        for (uri, diagnostic) in findings.chain(errors.map(|it| convert_error(documents, it))) {
            by_uri.entry(uri).or_default().push(diagnostic);
        }
        for diagnostics in by_uri.values_mut() {
            diagnostics.sort_by_key(|diagnostic| diagnostic.range);
            // Until the next workspace check, separate runs may list the same finding.
            diagnostics.dedup_by(|left, right| {
                left.code.is_some() && (left.range, &left.message) == (right.range, &right.message)
            });
        }
        let old = std::mem::replace(&mut self.by_uri, by_uri);
        let all_uris = old.keys().chain(self.by_uri.keys());
        let mut uris: FxHashSet<_> =
            all_uris.filter(|uri| old.get(uri) != self.by_uri.get(uri)).collect();
        uris.extend(changed_paths.iter().flat_map(|path| documents.list_uris(path)));
        let mut notifications: Vec<_> = (uris.into_iter())
            .map(|uri| PublishDiagnosticsParams {
                uri: uri.clone(),
                version: documents.get_version(uri),
                diagnostics: self.by_uri.get(uri).cloned().unwrap_or_default(),
            })
            .collect();
        // An editor may encode a URI differently, so clearing the old spelling must come first.
        notifications.sort_by_key(|params| !params.diagnostics.is_empty());
        notifications
    }

    pub fn has_diagnostic_in(&self, uri: &Uri, range: Range) -> bool {
        self.by_uri.get(uri).into_iter().flatten().any(|it| shares_line(it.range, range))
    }
}

pub fn shares_line(left: Range, right: Range) -> bool {
    left.start.line <= right.end.line && right.start.line <= left.end.line
}
