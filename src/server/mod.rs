//! The language server.
//!
//! One thread runs the protocol and owns all state. Checks and slow requests run on other threads,
//! each on an immutable snapshot ([`analysis::Analysis`]) that a later change cancels.
//! [`scheduler`] decides what is checked.

mod actions;
mod analysis;
mod capabilities;
mod completion;
mod cursor;
mod diagnostics;
mod documents;
mod hover;
mod notifications;
mod position;
mod requests;
mod results;
mod scheduler;
#[cfg(test)]
mod tests;
mod uri;

use std::collections::BTreeSet;
use std::error::Error;
use std::path::PathBuf;
use std::sync::Arc;

use crossbeam_channel::{Receiver, Sender, select_biased, unbounded};
use gen_lsp_types::{
    self as lsp, LogMessageNotification, LogMessageParams, MessageType,
    PublishDiagnosticsNotification, ShowMessageNotification, ShowMessageParams,
};
use lsp_server::{Connection, Message, Notification, Request, RequestId, Response};
use rustc_hash::FxHashMap;

use self::analysis::Analysis;
use self::capabilities::ClientFeatures;
use self::diagnostics::PublishedDiagnostics;
use self::documents::Documents;
use self::requests::Job;
use self::scheduler::{FinishedCheck, Scheduler};
use crate::vfs::FileSystem;
use crate::workers::catch_panic;

struct Server {
    sender: Sender<Message>,
    client: ClientFeatures,
    disk: Arc<dyn FileSystem>,
    documents: Documents,
    scheduler: Scheduler,
    published: PublishedDiagnostics,
    /// The files that have changed since diagnostics were last published.
    changed_paths: BTreeSet<PathBuf>,
    /// The errors without a file that the user has been shown.
    shown_errors: BTreeSet<String>,
    job_sender: Sender<Job>,
    pending_requests: FxHashMap<RequestId, Arc<Analysis>>,
    /// The `foldlint/synchronize` requests that wait until no check is left.
    synchronize_requests: Vec<RequestId>,
    is_shut_down: bool,
}

/// Serves `connection` until the client exits or disconnects. Returns whether it had requested a
/// shutdown. The first workspace directory becomes the working directory.
pub fn serve(connection: Connection, disk: Arc<dyn FileSystem>) -> Result<bool, Box<dyn Error>> {
    let (id, params) = connection.initialize_start()?;
    connection.initialize_finish(id, capabilities::create_initialize_result())?;
    let roots = capabilities::parse_roots(&params);
    // On failure, messages quote absolute paths.
    _ = roots.first().map(std::env::set_current_dir);

    let (check_sender, checks) = unbounded();
    let (job_sender, responses) = requests::spawn_worker()?;
    let mut server = Server {
        sender: connection.sender,
        client: ClientFeatures::parse(&params),
        disk,
        documents: Documents::default(),
        scheduler: Scheduler::new(roots, check_sender),
        published: PublishedDiagnostics::default(),
        changed_paths: BTreeSet::new(),
        shown_errors: BTreeSet::new(),
        job_sender,
        pending_requests: FxHashMap::default(),
        synchronize_requests: Vec::new(),
        is_shut_down: false,
    };
    if server.client.watches_files {
        let (method, params) =
            ("client/registerCapability", capabilities::create_watch_registration());
        server.send(Request::new(0.into(), method.into(), params));
    }
    server.run_event_loop(&connection.receiver, &checks, &responses);
    Ok(server.is_shut_down)
}

impl Server {
    fn run_event_loop(
        &mut self,
        messages: &Receiver<Message>,
        checks: &Receiver<FinishedCheck>,
        responses: &Receiver<Response>,
    ) {
        loop {
            // A burst of changes gives one check.
            if messages.is_empty() {
                self.scheduler.start_checks(&self.documents, &self.disk);
            }
            if self.scheduler.is_idle() {
                for id in std::mem::take(&mut self.synchronize_requests) {
                    self.send(Response::new_ok(id, ()));
                }
            }
            let deadline = self.scheduler.get_deadline();
            let timer = deadline.map_or_else(crossbeam_channel::never, crossbeam_channel::at);
            select_biased! {
                recv(messages) -> message => match message {
                    Ok(Message::Request(request)) => self.handle_request(request),
                    Ok(Message::Response(_)) => {}
                    Ok(Message::Notification(notification)) if notification.method != "exit" => {
                        self.log_failure(|server| server.handle_notification(notification));
                    }
                    Ok(Message::Notification(_)) | Err(_) => return,
                },
                recv(checks) -> check => self.log_failure(|server| {
                    server.finish_check(check?);
                    Ok(())
                }),
                recv(responses) -> response => match response {
                    Ok(response) => self.finish_request(response),
                    Err(_) => return,
                },
                recv(timer) -> _ => {}
            }
        }
    }

    /// Runs `handler`, and logs its error or its panic.
    fn log_failure(&mut self, handler: impl FnOnce(&mut Self) -> Result<(), Box<dyn Error>>) {
        let result = catch_panic(|| handler(self).map_err(|error| error.to_string()));
        if let Err(message) = result.flatten() {
            let params = LogMessageParams { kind: MessageType::Error, message };
            self.notify::<LogMessageNotification>(params);
        }
    }

    fn finish_check(&mut self, check: FinishedCheck) {
        if !self.scheduler.finish_check(check) || self.scheduler.has_stale_results() {
            return;
        }
        let run = &self.scheduler.results.run;
        let changed_paths = std::mem::take(&mut self.changed_paths);
        for params in self.published.update(run, &self.documents, &changed_paths) {
            self.notify::<PublishDiagnosticsNotification>(params);
        }
        for error in run.errors().filter(|error| error.path.as_os_str().is_empty()) {
            if self.shown_errors.insert(error.message.clone()) {
                let message = format!("foldlint: {}", error.message);
                let params = ShowMessageParams { kind: MessageType::Error, message };
                self.notify::<ShowMessageNotification>(params);
            }
        }
    }

    fn notify<N: lsp::Notification>(&self, params: N::Params) {
        self.send(Notification::new(N::METHOD.to_string(), params));
    }

    /// A failure means that the client has disconnected, which also ends the event loop.
    fn send(&self, message: impl Into<Message>) {
        _ = self.sender.send(message.into());
    }
}
