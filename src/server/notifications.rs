//! Handles the client's notifications.

use std::error::Error;
use std::path::{Path, PathBuf};

use gen_lsp_types::{
    DidChangeTextDocumentParams, DidChangeWatchedFilesParams, DidChangeWorkspaceFoldersParams,
    DidCloseNotebookDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams,
    DidSaveTextDocumentParams, FileChangeType, FileEvent, WorkspaceFolder,
};
use lsp_server::{ErrorCode, Notification};
use serde_json::from_value;

use super::Server;
use super::uri::parse_uri;
use crate::project::{CONFIGURATION_NAMES, Language, is_foreign_name};
use crate::spec;

fn is_configuration(path: &Path) -> bool {
    CONFIGURATION_NAMES.iter().chain(&[".gitignore"]).any(|name| path.ends_with(name))
}

impl Server {
    pub(super) fn handle_notification(
        &mut self,
        Notification { method, params }: Notification,
    ) -> Result<(), Box<dyn Error>> {
        let documents = &mut self.documents;
        let changed_path = match method.as_str() {
            "textDocument/didOpen" => {
                documents.open_text(from_value::<DidOpenTextDocumentParams>(params)?.text_document)
            }
            "textDocument/didChange" => {
                let params: DidChangeTextDocumentParams = from_value(params)?;
                documents.change_text(&params.text_document, params.content_changes)
            }
            "textDocument/didSave" => {
                parse_uri(&from_value::<DidSaveTextDocumentParams>(params)?.text_document.uri, "")
            }
            "textDocument/didClose" => documents
                .close_text(&from_value::<DidCloseTextDocumentParams>(params)?.text_document.uri),
            "notebookDocument/didOpen" => documents.open_notebook(from_value(params)?),
            "notebookDocument/didChange" => documents.change_notebook(from_value(params)?),
            "notebookDocument/didClose" => {
                let params: DidCloseNotebookDocumentParams = from_value(params)?;
                documents.close_notebook(&params.notebook_document.uri)
            }
            "workspace/didChangeWatchedFiles" => {
                let DidChangeWatchedFilesParams { changes } = from_value(params)?;
                changes.iter().for_each(|event| self.handle_file_event(event));
                None
            }
            "workspace/didChangeWorkspaceFolders" => {
                let DidChangeWorkspaceFoldersParams { event } = from_value(params)?;
                let parse = |directory: &WorkspaceFolder| parse_uri(&directory.uri, "");
                let roots = &mut self.scheduler.roots;
                event.removed.iter().filter_map(parse).for_each(|root| _ = roots.remove(&root));
                roots.extend(event.added.iter().filter_map(parse));
                self.scheduler.request_workspace_check();
                None
            }
            "workspace/didChangeConfiguration" => {
                self.scheduler.request_workspace_check();
                None
            }
            "$/cancelRequest" => {
                self.cancel_request(from_value(params["id"].clone())?, ErrorCode::RequestCanceled);
                None
            }
            _ => None,
        };
        changed_path.into_iter().for_each(|path| self.record_change(path));
        Ok(())
    }

    fn record_change(&mut self, path: PathBuf) {
        for id in self.pending_requests.keys().cloned().collect::<Vec<_>>() {
            self.cancel_request(id, ErrorCode::ContentModified);
        }
        self.scheduler.record_change(path.clone());
        if is_configuration(&path) {
            self.scheduler.request_workspace_check();
        }
        self.changed_paths.insert(path);
    }

    /// Skips events that cannot change a result, such as those of a training run's logs.
    fn handle_file_event(&mut self, event: &FileEvent) {
        let Some(path) = parse_uri(&event.uri, "") else { return };
        let mut relative_paths = self.scheduler.roots.iter().flat_map(|it| path.strip_prefix(it));
        if self.documents.is_open(&path) || relative_paths.any(|it| it.iter().any(is_foreign_name))
        {
            return;
        }
        // Specs and baselines contain the word.
        let mentions_foldlint = || {
            let contents = self.disk.read_at_most(&path, spec::MAX_BYTES as u64);
            contents.is_ok_and(|bytes| memchr::memmem::find(&bytes, b"foldlint").is_some())
        };
        // A new directory may be large or ignored, so an incremental check must not walk it.
        if self.disk.is_directory(&path) {
            if event.kind == FileChangeType::Created {
                self.scheduler.request_workspace_check();
            }
            return;
        }
        let is_relevant = match Language::of(&path) {
            Some(Language::Yaml) => event.kind != FileChangeType::Changed || mentions_foldlint(),
            Some(_) => true,
            None => is_configuration(&path),
        };
        if is_relevant || self.scheduler.results.depends_on(&path) {
            self.record_change(path);
        }
    }
}
