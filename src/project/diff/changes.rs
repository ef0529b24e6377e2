//! Finds the changed lines behind each introduced finding.

use std::ffi::OsStr;
use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;
use similar::{Algorithm, DiffTag, capture_diff_slices_deadline};

use super::Version;
use crate::diagnostic::{Checked, Diagnostic, Place, Role, TraceEntry};
use crate::report::diff::{Change, Hunk};
use crate::text::Document;

/// After this time, the rest of a file counts as one hunk.
const DIFF_TIMEOUT: Duration = Duration::from_secs(2);

/// A finding lists at most this many hunks.
const MAX_HUNKS: usize = 3;

pub struct ChangeFinder<'a, 'r> {
    new: &'a Version<'r>,
    old_documents: FxHashMap<String, &'r Document>,
    /// The hunks of each new document so far, in order.
    hunks: FxHashMap<Arc<OsStr>, Arc<[Hunk]>>,
}

impl<'a, 'r> ChangeFinder<'a, 'r> {
    pub fn new(old: &Version<'r>, new: &'a Version<'r>) -> Self {
        let graphs = old.run.files.iter().filter_map(|file| file.graph.as_deref());
        let documents = graphs.flat_map(|graph| &graph.documents);
        let old_documents = documents.map(|it| (old.path(&it.path), &**it)).collect();
        Self { new, old_documents, hunks: FxHashMap::default() }
    }

    /// Empty for a document that the old version did not read.
    fn get_hunks(&mut self, document: &Arc<Document>) -> Arc<[Hunk]> {
        let hunks = self.hunks.entry(document.identity().clone()).or_insert_with(|| {
            let old_document = self.old_documents.get(&self.new.path(&document.path));
            old_document.map_or_default(|old_document| compute_hunks(old_document, document))
        });
        hunks.clone()
    }

    /// The hunks that touch the trace of `finding`, or else the first ones in its files.
    pub fn find_change(&mut self, file: &Checked, finding: &Diagnostic) -> Change {
        let mut change = Change::default();
        let labelled = finding.trace.iter().filter(|entry| entry.role != Role::Via);
        let others = finding.trace.iter().filter(|entry| entry.role == Role::Via);
        for entry in labelled.chain(others) {
            let (hunks, lines) = (self.get_hunks(&entry.place.document), get_lines(file, entry));
            let start = hunks.partition_point(|hunk| hunk.added_lines.end <= lines.start);
            let touching = hunks[start..].iter().take_while(|it| it.added_lines.start < lines.end);
            for hunk in touching.take(MAX_HUNKS) {
                change.place.get_or_insert_with(|| entry.place.clone());
                change.add_hunk(hunk);
            }
        }
        if change.hunks.is_empty() {
            let places = finding.trace.iter().map(|entry| &entry.place).chain([&finding.place]);
            for Place { document, .. } in places {
                self.get_hunks(document).iter().take(MAX_HUNKS).for_each(|it| change.add_hunk(it));
            }
        }
        change.hunks.truncate(MAX_HUNKS);
        change
    }
}

/// The line indexes of the statement of `entry`.
fn get_lines(file: &Checked, entry: &TraceEntry) -> Range<usize> {
    let step = file.graph.as_ref().zip(entry.step);
    let span = step.map_or(entry.place.span, |(graph, step)| graph.step(step).extent);
    let last_offset = span.end.saturating_sub(1).max(span.start);
    entry.place.document.line_index(span.start)..entry.place.document.line_index(last_offset) + 1
}

fn list_lines(document: &Document) -> Vec<&str> {
    (0..document.line_starts().len()).map(|index| document.line(index)).collect()
}

fn compute_hunks(old: &Document, new: &Arc<Document>) -> Arc<[Hunk]> {
    let (old_lines, new_lines) = (list_lines(old), list_lines(new));
    let deadline = Some(Instant::now() + DIFF_TIMEOUT);
    let operations =
        capture_diff_slices_deadline(Algorithm::Myers, &old_lines, &new_lines, deadline);
    let changes = operations.iter().filter(|operation| operation.tag() != DiffTag::Equal);
    let create_hunk = |operation: &similar::DiffOp| Hunk {
        document: new.clone(),
        added_lines: operation.new_range(),
        removed_lines: old_lines[operation.old_range()].iter().map(|&line| line.into()).collect(),
    };
    changes.map(create_hunk).collect()
}
