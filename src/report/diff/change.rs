//! The changed lines behind an introduced finding.

use std::ops::Range;
use std::sync::Arc;

use crate::diagnostic::Place;
use crate::report::escape::clip;
use crate::text::Document;

/// A hunk shows at most this many removed lines, and as many added ones.
const MAX_SHOWN_LINES: usize = 8;
const MAX_LINE_COLUMNS: usize = 200;

/// Consecutive lines that differ between two versions of a document.
#[derive(Clone, Debug)]
pub struct Hunk {
    /// The new version.
    pub document: Arc<Document>,
    /// Line indexes of `document`. Empty if lines were only removed.
    pub added_lines: Range<usize>,
    pub removed_lines: Arc<[String]>,
}

#[derive(Clone, Debug, Default)]
pub struct Change {
    pub hunks: Vec<Hunk>,
    /// The first step of the finding's trace whose statement changed. If there is none, `hunks` are
    /// other changes in the files of the trace.
    pub place: Option<Place>,
}

pub struct DiffLine {
    pub is_added: bool,
    /// `None` for a removed line, and for the count of omitted lines.
    pub number: Option<u32>,
    pub text: String,
}

impl Change {
    pub fn add_hunk(&mut self, hunk: &Hunk) {
        if !self
            .hunks
            .iter()
            .any(|it| it.is_in(&hunk.document) && it.added_lines == hunk.added_lines)
        {
            self.hunks.push(hunk.clone());
        }
    }

    pub fn has_added_line(&self, document: &Document, line_index: usize) -> bool {
        self.hunks.iter().any(|it| it.is_in(document) && it.added_lines.contains(&line_index))
    }
}

impl Hunk {
    fn is_in(&self, document: &Document) -> bool {
        self.document.identity() == document.identity()
    }

    /// `path:line` of the first line.
    pub fn format_location(&self) -> String {
        let starts = self.document.line_starts();
        let offset = starts[self.added_lines.start.min(starts.len() - 1)] as usize;
        let span = crate::text::Span::new(offset, offset);
        Place { document: self.document.clone(), span }.to_location().to_string()
    }

    /// The removed lines and then the added lines, clipped for display.
    pub fn list_lines(&self) -> Vec<DiffLine> {
        let create_line = |is_added, number, text: &str| DiffLine {
            is_added,
            number,
            text: clip(&text.replace('\t', "    "), MAX_LINE_COLUMNS),
        };
        let create_omission = |is_added, line_count: usize| {
            let omitted_count = line_count.checked_sub(MAX_SHOWN_LINES).filter(|&it| it > 0)?;
            Some(create_line(is_added, None, &format!("… and {omitted_count} more")))
        };
        let removed = self.removed_lines.iter().map(|text| create_line(false, None, text));
        let added = self.added_lines.clone().map(|index| {
            let position = self.document.position(self.document.line_starts()[index]);
            create_line(true, Some(position.line), self.document.line(index))
        });
        (removed.take(MAX_SHOWN_LINES).chain(create_omission(false, self.removed_lines.len())))
            .chain(added.take(MAX_SHOWN_LINES))
            .chain(create_omission(true, self.added_lines.len()))
            .collect()
    }
}
