//! Handles the client's requests. Those that need an analysis run on a worker thread.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{io, thread};

use crossbeam_channel::{Receiver, Sender, unbounded};
use gen_lsp_types::{CodeActionKind, CodeActionParams, Location, TextDocumentPositionParams};
use lsp_server::{ErrorCode, Request, RequestId, Response};
use serde_json::{Value, from_value, json};

use super::analysis::Analysis;
use super::cursor::inspect_cursor;
use super::{Server, actions, completion, hover};
use crate::project::{Language, Options};
use crate::workers::catch_panic;

/// Computes the response to a request, or `None` if the request was cancelled.
pub type Job = Box<dyn FnOnce() -> Option<Response> + Send>;

pub fn spawn_worker() -> io::Result<(Sender<Job>, Receiver<Response>)> {
    let ((job_sender, jobs), (response_sender, responses)) = (unbounded::<Job>(), unbounded());
    thread::Builder::new().spawn(move || {
        jobs.into_iter().filter_map(|job| job()).try_for_each(|it| response_sender.send(it).ok())
    })?;
    Ok((job_sender, responses))
}

fn create_error(id: RequestId, code: ErrorCode, message: String) -> Response {
    Response::new_err(id, code as i32, message)
}

fn create_panic_response(id: RequestId, cause: &str) -> Response {
    create_error(id, ErrorCode::InternalError, format!("foldlint failed on this request: {cause}"))
}

impl Server {
    pub(super) fn handle_request(&mut self, request: Request) {
        let id = request.id.clone();
        let response = match catch_panic(|| self.dispatch_request(request)) {
            Ok(Ok(Some(response))) => response,
            Ok(Ok(None)) => return,
            Ok(Err(error)) => create_error(id, ErrorCode::InvalidParams, error.to_string()),
            Err(cause) => create_panic_response(id, &cause),
        };
        self.send(response);
    }

    /// `None` if the response is sent later.
    fn dispatch_request(
        &mut self,
        Request { id, method, params }: Request,
    ) -> serde_json::Result<Option<Response>> {
        let result = match method.as_str() {
            _ if self.is_shut_down => {
                let message = format!("received `{method}` after `shutdown`");
                return Ok(Some(create_error(id, ErrorCode::InvalidRequest, message)));
            }
            "shutdown" => {
                self.is_shut_down = true;
                Some(Value::Null)
            }
            "foldlint/synchronize" => {
                self.scheduler.skip_idle_delay();
                self.synchronize_requests.push(id.clone());
                None
            }
            "textDocument/codeAction" => self.start_code_actions(&id, from_value(params)?),
            "textDocument/hover" => self.start_hover(&id, &from_value(params)?),
            "textDocument/completion" => Some(json!(self.list_completions(&from_value(params)?))),
            "textDocument/definition" => Some(json!(self.find_definition(&from_value(params)?))),
            _ => {
                let message = format!("the method `{method}` is not supported");
                return Ok(Some(create_error(id, ErrorCode::MethodNotFound, message)));
            }
        };
        Ok(result.map(|result| Response::new_ok(id, result)))
    }

    fn list_completions(&self, params: &TextDocumentPositionParams) -> Option<Value> {
        let document = self.documents.get_document(&params.text_document.uri)?;
        inspect_cursor(document, params.position, |cursor| {
            let analysis = Analysis::new(&self.documents, &self.disk, Options::default());
            let settings = analysis.project.settings(document.path.parent()?).ok();
            let catalog = settings.map(|settings| settings.catalog.clone()).unwrap_or_default();
            Some(json!(completion::list_completions(cursor, &catalog)))
        })
    }

    fn find_definition(&self, params: &TextDocumentPositionParams) -> Option<Location> {
        let uri = &params.text_document.uri;
        inspect_cursor(self.documents.get_document(uri)?, params.position, |cursor| {
            Some(Location::new(uri.clone(), cursor.find_definition()?))
        })
    }

    /// Returns the result if it needs no analysis.
    fn start_hover(
        &mut self,
        id: &RequestId,
        params: &TextDocumentPositionParams,
    ) -> Option<Value> {
        let uri = &params.text_document.uri;
        let Some(document) = self.documents.get_document(uri) else { return Some(Value::Null) };
        let path = document.path.clone();
        let mut options = Options { keep_graphs: true, ..Options::default() };
        let target = if Language::of(&path) == Some(Language::Python) {
            let offset = self.documents.find_offset(uri, params.position);
            options.probe = offset.map(|offset| (path.clone(), offset));
            offset.map(|_| hover::Target::Variable)
        } else {
            inspect_cursor(document, params.position, hover::find_spec_target)
        };
        match target {
            None => Some(Value::Null),
            Some(hover::Target::Key(key)) => Some(json!(hover::create_hover(key.about.into()))),
            Some(target) => self.start_job(id, &path.clone(), options, move |analysis, paths| {
                json!(hover::describe_target(&analysis.check_paths(paths), &path, &target))
            }),
        }
    }

    /// Returns the result if it needs no analysis.
    fn start_code_actions(&mut self, id: &RequestId, params: CodeActionParams) -> Option<Value> {
        let (uri, client) = (&params.text_document.uri, self.client);
        let kinds = params.context.only.as_ref();
        // Editors ask after every cursor movement.
        let may_have_actions = kinds.is_none_or(|kinds| kinds.contains(&CodeActionKind::QuickFix))
            && (self.published.has_diagnostic_in(uri, params.range)
                || self.scheduler.has_stale_results());
        let Some(document) = self.documents.get_document(uri).filter(|_| may_have_actions) else {
            return Some(json!([]));
        };
        self.start_job(id, &document.path.clone(), Options::default(), move |analysis, paths| {
            json!(actions::list_actions(analysis, paths, &params, client))
        })
    }

    /// Queues `compute_result`, which receives `path` with its dependents. Always returns `None`.
    fn start_job(
        &mut self,
        id: &RequestId,
        path: &Path,
        options: Options,
        compute_result: impl FnOnce(&Analysis, &[PathBuf]) -> Value + Send + 'static,
    ) -> Option<Value> {
        let requested_paths = BTreeSet::from([path.to_owned()]);
        let paths = self.scheduler.results.select_inputs(&requested_paths, &self.documents);
        let (id, analysis) = (id.clone(), Analysis::new(&self.documents, &self.disk, options));
        self.pending_requests.insert(id.clone(), analysis.clone());
        _ = self.job_sender.send(Box::new(move || {
            (!analysis.is_cancelled()).then(|| {
                match catch_panic(|| compute_result(&analysis, &paths)) {
                    Ok(result) => Response::new_ok(id, result),
                    Err(cause) => create_panic_response(id, &cause),
                }
            })
        }));
        None
    }

    pub(super) fn finish_request(&mut self, response: Response) {
        if self.pending_requests.remove(&response.id).is_some() {
            self.send(response);
        }
    }

    pub(super) fn cancel_request(&mut self, id: RequestId, code: ErrorCode) {
        if let Some(analysis) = self.pending_requests.remove(&id) {
            analysis.cancel();
            self.send(create_error(id, code, "the request was cancelled".into()));
        }
    }
}
