//! Locations in users' files that can be shown without the graph that they came from.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

use crate::graph::Graph;
use crate::text::{Document, Position, SourceError, Span};

/// A span with the text that it lies in. Displays as `path:line:column`.
#[derive(Clone, Debug)]
pub struct Place {
    pub document: Arc<Document>,
    pub span: Span,
}

impl Place {
    pub fn new(graph: &Graph, span: Span) -> Self {
        Self { document: graph.document(span).clone(), span }
    }

    pub fn path(&self) -> &Path {
        &self.document.path
    }

    pub fn position(&self) -> Position {
        self.document.position(self.span.start)
    }

    /// The position after the last character.
    pub fn get_end_position(&self) -> Position {
        self.document.position(self.span.end)
    }

    pub fn to_location(&self) -> CodeLocation {
        CodeLocation {
            path: self.path().to_owned(),
            start: self.position(),
            end: self.get_end_position(),
        }
    }
}

/// A position that does not keep its document in memory. Displays as `path:line`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CodeLocation {
    pub path: PathBuf,
    pub start: Position,
    pub end: Position,
}

impl CodeLocation {
    pub fn new(graph: &Graph, span: Span) -> Self {
        Place::new(graph, span).to_location()
    }
}

impl fmt::Display for CodeLocation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cell = self.start.cell.map_or_default(|cell| format!("cell {cell}:"));
        write!(formatter, "{}:{cell}{}", self.path.display(), self.start.line)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (path, Position { cell, line, column, .. }) = (self.path().display(), self.position());
        match cell {
            Some(cell) => write!(f, "{path}:cell {cell}:{line}:{column}"),
            None => write!(f, "{path}:{line}:{column}"),
        }
    }
}

/// A [`SourceError`] with its file.
#[derive(Clone, Debug)]
pub struct LocatedError {
    /// Empty if it concerns the run as a whole.
    pub path: PathBuf,
    pub place: Option<Place>,
    pub message: String,
    pub help: Option<String>,
}

impl LocatedError {
    pub fn new(path: impl Into<PathBuf>, message: impl Into<String>) -> Self {
        Self { path: path.into(), place: None, message: message.into(), help: None }
    }

    pub fn unreadable(path: &Path, error: &io::Error) -> Self {
        Self::new(path, format!("cannot be read: {error}"))
    }

    pub fn unwritable(path: &Path, error: &io::Error) -> Self {
        Self::new(path, format!("cannot be written: {error}"))
    }

    pub fn no_thread(error: &io::Error) -> Self {
        Self::new("", format!("cannot start a thread: {error}"))
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Locates errors whose spans lie in `documents`; the first is the file that was asked for.
    pub fn all(documents: &[Arc<Document>], problems: Vec<SourceError>) -> Vec<Self> {
        let place = |SourceError { span, message, help }| {
            let document = documents.get(span.unwrap_or_default().file.0 as usize);
            let place =
                span.zip(document.cloned()).map(|(span, document)| Place { document, span });
            let document = document.or(documents.first());
            let path = document.map(|document| document.path.clone()).unwrap_or_default();
            Self { path, place, message, help }
        };
        problems.into_iter().map(place).collect()
    }

    /// Its location, or else its path.
    pub fn location(&self) -> String {
        self.place.as_ref().map_or_else(|| self.path.display().to_string(), Place::to_string)
    }
}
