//! Decides which check runs next, and keeps the results.
//!
//! A change starts an *incremental check* of the changed files and their known dependents. It
//! cannot see a dependency that the change creates in another file, such as a reader of a table
//! that is now written. So a *workspace check* follows once the user pauses, and makes the results
//! equal to those of `foldlint check`. A change cancels both, except for the first workspace check,
//! which finds the dependencies.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::Sender;

use super::analysis::Analysis;
use super::documents::Documents;
use super::results::Results;
use crate::diagnostic::{LocatedError, Run};
use crate::project::Options;
use crate::vfs::FileSystem;
use crate::workers::catch_panic;

const MIN_IDLE_DELAY: Duration = Duration::from_millis(500);
const MAX_IDLE_DELAY: Duration = Duration::from_secs(5);

#[derive(Clone, Copy)]
pub enum CheckKind {
    Incremental,
    Workspace,
}

pub type FinishedCheck = (CheckKind, Run);

struct RunningCheck {
    analysis: Arc<Analysis>,
    paths: Vec<PathBuf>,
    started_at: Instant,
}

pub struct Scheduler {
    pub results: Results,
    /// The workspace's directories.
    pub roots: BTreeSet<PathBuf>,
    sender: Sender<FinishedCheck>,
    incremental_check: Option<RunningCheck>,
    workspace_check: Option<RunningCheck>,
    /// The files whose latest contents `results` does not reflect.
    stale_paths: BTreeSet<PathBuf>,
    /// Until the first workspace check ends, the files that have changed since it started.
    changed_during_indexing: Option<BTreeSet<PathBuf>>,
    /// When the next workspace check is due. `None` if the last one saw every change.
    workspace_deadline: Option<Instant>,
    idle_delay: Duration,
}

impl Scheduler {
    pub fn new(roots: BTreeSet<PathBuf>, sender: Sender<FinishedCheck>) -> Self {
        Self {
            results: Results::default(),
            roots,
            sender,
            incremental_check: None,
            workspace_check: None,
            stale_paths: BTreeSet::new(),
            changed_during_indexing: Some(BTreeSet::new()),
            workspace_deadline: Some(Instant::now()),
            idle_delay: MIN_IDLE_DELAY,
        }
    }

    pub fn record_change(&mut self, path: PathBuf) {
        self.incremental_check.iter().for_each(|check| check.analysis.cancel());
        let is_indexing = self.changed_during_indexing.is_some();
        if is_indexing && self.workspace_check.is_none() {
            self.stale_paths.insert(path);
            return;
        }
        match &mut self.changed_during_indexing {
            Some(paths) => _ = paths.insert(path.clone()),
            None => self.workspace_check.iter().for_each(|check| check.analysis.cancel()),
        }
        self.stale_paths.insert(path);
        self.workspace_deadline = Some(Instant::now() + self.idle_delay);
    }

    /// Requests a workspace check without the idle delay.
    pub fn request_workspace_check(&mut self) {
        self.workspace_deadline = Some(Instant::now());
    }

    pub fn skip_idle_delay(&mut self) {
        self.workspace_deadline = self.workspace_deadline.map(|_| Instant::now());
    }

    pub fn has_stale_results(&self) -> bool {
        !self.stale_paths.is_empty()
    }

    pub fn is_idle(&self) -> bool {
        self.workspace_deadline.is_none()
            && self.workspace_check.is_none()
            && !self.has_stale_results()
    }

    /// When [`Self::start_checks`] has work to do, if nothing else happens before.
    pub fn get_deadline(&self) -> Option<Instant> {
        let is_blocked = self.workspace_check.is_some()
            || (self.has_stale_results() && self.changed_during_indexing.is_none());
        self.workspace_deadline.filter(|_| !is_blocked)
    }

    pub fn start_checks(&mut self, documents: &Documents, disk: &Arc<dyn FileSystem>) {
        if self.has_stale_results() && self.incremental_check.is_none() {
            let paths = self.results.select_inputs(&self.stale_paths, documents);
            let analysis = Analysis::new(documents, disk, Options::default());
            self.incremental_check =
                Some(self.spawn_check(CheckKind::Incremental, analysis, paths));
        }
        if self.get_deadline().is_some_and(|deadline| deadline <= Instant::now()) {
            self.workspace_deadline = None;
            let paths = self.roots.iter().chain(documents.list_paths()).cloned().collect();
            let analysis = Analysis::new(documents, disk, Options::default());
            self.workspace_check = Some(self.spawn_check(CheckKind::Workspace, analysis, paths));
        }
    }

    fn spawn_check(
        &self,
        kind: CheckKind,
        analysis: Arc<Analysis>,
        paths: Vec<PathBuf>,
    ) -> RunningCheck {
        let create_failure = |error| Run { failures: vec![error], ..Run::default() };
        let (sender, job) = (self.sender.clone(), (analysis.clone(), paths.clone()));
        let spawned = thread::Builder::new().spawn(move || {
            let run = catch_panic(|| job.0.check_paths(&job.1)).unwrap_or_else(|cause| {
                create_failure(LocatedError::new("", format!("the check failed: {cause}")))
            });
            _ = sender.send((kind, run));
        });
        if let Err(error) = spawned {
            _ = self.sender.send((kind, create_failure(LocatedError::no_thread(&error))));
        }
        RunningCheck { analysis, paths, started_at: Instant::now() }
    }

    /// Returns whether the results have changed.
    pub fn finish_check(&mut self, (kind, run): FinishedCheck) -> bool {
        let check = match kind {
            CheckKind::Incremental => self.incremental_check.take(),
            CheckKind::Workspace => self.workspace_check.take(),
        };
        let Some(check) = check.filter(|check| !check.analysis.is_cancelled()) else {
            return false;
        };
        match kind {
            CheckKind::Incremental => {
                self.results.replace_files(&check.paths, run);
                self.stale_paths.clear();
            }
            CheckKind::Workspace => {
                self.results.replace_all(run);
                self.incremental_check.iter().for_each(|check| check.analysis.cancel());
                self.stale_paths = self.changed_during_indexing.take().unwrap_or_default();
                // Workspace checks then take at most a third of the time while the user types.
                self.idle_delay =
                    (2 * check.started_at.elapsed()).clamp(MIN_IDLE_DELAY, MAX_IDLE_DELAY);
            }
        }
        true
    }
}
