//! Fixes the findings of a checked file, with the project's own check as the recheck.

use std::sync::Arc;

use super::{Language, MAX_BYTES, Options, Project};
use crate::diagnostic::{Checked, Diagnostic, Fix, Run, Severity, Status};
use crate::fix::{self, Fixed, Refusal, Request, Target, python};
use crate::rules::Policy;
use crate::text::{self, Document, FileId};
use crate::workers;

type Result<T> = std::result::Result<T, Refusal>;

fn is_fixable(diagnostic: &Diagnostic) -> bool {
    diagnostic.is_open() && diagnostic.severity > Severity::Note && diagnostic.step.is_some()
}

fn build_request<T: Eq + std::hash::Hash>(
    file: &Checked,
    diagnostics: &[&Diagnostic],
    policy: Policy,
    create_target: impl Fn(&Diagnostic) -> T,
) -> Request<T> {
    let ignored = file.diagnostics.iter().filter(|it| matches!(it.status, Status::Ignored(_)));
    Request {
        repair: diagnostics.iter().map(|diagnostic| create_target(diagnostic)).collect(),
        keep: ignored.map(&create_target).collect(),
        policy,
    }
}

impl Project {
    /// Applies every fix for the open errors and warnings of `file` to a copy of its text, and
    /// returns the checked text with it. `None` if the file holds no such finding.
    pub fn fix_file(&self, file: &Checked) -> Result<Option<(String, Fixed)>> {
        let is_requested =
            |it: &&Diagnostic| is_fixable(it) && it.place.span.file == FileId::default();
        let diagnostics: Vec<_> = file.diagnostics.iter().filter(is_requested).collect();
        let Some(first) = diagnostics.first() else { return Ok(None) };
        self.repair_findings(file, &first.place.document, &diagnostics).map(Some)
    }

    /// The verified edits that fix `diagnostic`, which is one of `file`, or why there are none.
    ///
    /// The edits apply to the text of the diagnostic's document. To fix an unsaved notebook, create
    /// the project with a file system that holds it. Each call checks the file at least twice.
    pub fn compute_fix(&self, file: &Checked, diagnostic: &Diagnostic) -> Result<Fix> {
        if !is_fixable(diagnostic) {
            return Err("only open errors and warnings are fixed".into());
        }
        if diagnostic.place.span.file != FileId::default() {
            return Err(python::IN_IMPORTED_MODULE.into());
        }
        let document = &diagnostic.place.document;
        let (contents, fixed) = self.repair_findings(file, document, &[diagnostic])?;
        fixed.into_fix(document, contents, Language::is_code(&file.path))
    }

    /// Sets [`Diagnostic::fix`] for each reported finding that has one.
    pub(super) fn attach_fixes(&self, run: &mut Run) {
        let diagnostics =
            run.files.iter().flat_map(|file| file.diagnostics.iter().map(move |it| (file, it)));
        let compute = |&(file, diagnostic): &(&Checked, &Diagnostic)| {
            (!diagnostic.repeated).then(|| self.compute_fix(file, diagnostic).ok().map(Box::new))?
        };
        let fixes = workers::map(&diagnostics.collect::<Vec<_>>(), compute).unwrap_or_default();
        let diagnostics = run.files.iter_mut().flat_map(|file| &mut file.diagnostics);
        diagnostics.zip(fixes).for_each(|(diagnostic, fix)| diagnostic.fix = fix);
    }

    fn repair_findings(
        &self,
        file: &Checked,
        document: &Arc<Document>,
        diagnostics: &[&Diagnostic],
    ) -> Result<(String, Fixed)> {
        const UNCHECKED: &str = "the file could not be checked in full";
        let settings = self.resolver.around(&file.path).map_err(|_| UNCHECKED)?;
        let (language, policy) = (Language::of(&file.path), settings.get_policy(&file.path));
        if !file.errors.is_empty() || language == Some(Language::Workflow) {
            return Err(UNCHECKED.into());
        }
        if language != Some(Language::Python) {
            let request =
                build_request(file, diagnostics, policy, |it| Target::new(it.rule, &it.name));
            let fixed = fix::repair(document.clone(), &settings.catalog, &request);
            return Ok((document.text.clone(), fixed.map_err(|_| UNCHECKED)?));
        }
        let file_system = &self.resolver.file_system;
        let contents = if document.cells.is_empty() {
            document.text.clone()
        } else {
            let bytes = file_system.read_at_most(&file.path, MAX_BYTES);
            let bytes = bytes.map_err(|cause| format!("the notebook {cause}"))?;
            text::decode(&bytes).ok_or("the notebook is not UTF-8 text")?
        };
        let options =
            Options { keep_graphs: true, compute_fixes: false, ..self.resolver.options.clone() };
        let project = Self::with_file_system(options, file_system.clone());
        let lower = |text: &str| project.check_bytes(&file.path, text).files.pop()?.graph;
        let create_target =
            |it: &Diagnostic| python::Target::new(it.rule, &it.place.document, it.place.span);
        let request = build_request(file, diagnostics, policy, create_target);
        // Walking a syntax tree needs the stack of a worker.
        let results = workers::map(&[()], |()| {
            workers::catch_panic(|| {
                python::repair(&contents, document, &settings.catalog, &lower, &request)
            })
        });
        let result = results.ok().and_then(|mut results| results.pop()).ok_or(UNCHECKED)?;
        let fixed = result.map_err(|cause| format!("foldlint failed on this file: {cause}"))??;
        Ok((contents, fixed))
    }
}
