//! The documents that are open in the editor. A clone is a cheap, immutable snapshot.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gen_lsp_types::{
    DidChangeNotebookDocumentParams, DidOpenNotebookDocumentParams, LanguageKind, Location,
    NotebookCell, NotebookCellKind, Position, Range, TextDocumentContentChangeEvent as Change,
    TextDocumentItem, Uri, VersionedTextDocumentIdentifier,
};
use rustc_hash::FxHashMap;
use serde_json::json;

use super::position::{create_range, find_offset};
use super::uri::{create_file_uri, parse_uri};
use crate::path::absolute;
use crate::project::Language;
use crate::python::syntax::notebook;
use crate::text::{Document, Span};
use crate::vfs::{FileSystem, OverlayFileSystem};

/// The text of a file or of one notebook cell.
#[derive(Clone)]
struct Buffer {
    /// Its path is absolute. For a cell, it is the notebook's.
    document: Arc<Document>,
    version: i32,
    is_python: bool,
}

/// Methods that change a file return its absolute path, or `None` if the URI is not tracked.
#[derive(Clone, Default)]
pub struct Documents {
    buffers: FxHashMap<Uri, Buffer>,
    text_files: BTreeMap<PathBuf, Uri>,
    notebooks: BTreeMap<PathBuf, Vec<NotebookCell>>,
}

impl Documents {
    fn insert_buffer(&mut self, path: &Path, item: TextDocumentItem) {
        let document = Arc::new(Document::new(path, item.text));
        let is_python = item.language_id == LanguageKind::Python;
        self.buffers.insert(item.uri, Buffer { document, version: item.version, is_python });
    }

    pub fn open_text(&mut self, item: TextDocumentItem) -> Option<PathBuf> {
        let is_python = item.language_id == LanguageKind::Python;
        let path = parse_uri(&item.uri, if is_python { "py" } else { "yaml" })?;
        self.text_files.insert(path.clone(), item.uri.clone());
        self.insert_buffer(&path, item);
        Some(path)
    }

    pub fn change_text(
        &mut self,
        identifier: &VersionedTextDocumentIdentifier,
        changes: Vec<Change>,
    ) -> Option<PathBuf> {
        let buffer = self.buffers.get_mut(&identifier.text_document_identifier.uri)?;
        buffer.version = identifier.version;
        for change in changes {
            let document = &buffer.document;
            let text = match change {
                Change::TextDocumentContentChangeWholeDocument(whole) => whole.text,
                Change::TextDocumentContentChangePartial(part) => {
                    let start = find_offset(document, 0, part.range.start);
                    let end = find_offset(document, 0, part.range.end).max(start);
                    [&document.text[..start], &part.text, &document.text[end..]].concat()
                }
            };
            buffer.document = Arc::new(Document::new(&document.path, text));
        }
        Some(buffer.document.path.clone())
    }

    pub fn close_text(&mut self, uri: &Uri) -> Option<PathBuf> {
        let path = self.buffers.remove(uri)?.document.path.clone();
        self.text_files.remove(&path);
        Some(path)
    }

    pub fn open_notebook(&mut self, params: DidOpenNotebookDocumentParams) -> Option<PathBuf> {
        let path = parse_uri(&params.notebook_document.uri, "ipynb")?;
        params.cell_text_documents.into_iter().for_each(|item| self.insert_buffer(&path, item));
        self.notebooks.insert(path.clone(), params.notebook_document.cells);
        Some(path)
    }

    pub fn change_notebook(&mut self, params: DidChangeNotebookDocumentParams) -> Option<PathBuf> {
        let path = parse_uri(&params.notebook_document.uri, "ipynb")?;
        let change = params.change.cells?;
        let cells = self.notebooks.get_mut(&path)?;
        let (mut closed_cells, mut opened_cells) = (Vec::new(), Vec::new());
        if let Some(structure) = change.structure {
            let start = (structure.array.start as usize).min(cells.len());
            let end = (start + structure.array.delete_count as usize).min(cells.len());
            cells.splice(start..end, structure.array.cells.unwrap_or_default());
            closed_cells = structure.did_close.unwrap_or_default();
            opened_cells = structure.did_open.unwrap_or_default();
        }
        for changed_cell in change.data.into_iter().flatten() {
            if let Some(cell) = cells.iter_mut().find(|it| it.document == changed_cell.document) {
                *cell = changed_cell;
            }
        }
        closed_cells.iter().for_each(|cell| _ = self.buffers.remove(&cell.uri));
        opened_cells.into_iter().for_each(|item| self.insert_buffer(&path, item));
        for content in change.text_content.into_iter().flatten() {
            self.change_text(&content.document, content.changes);
        }
        Some(path)
    }

    pub fn close_notebook(&mut self, uri: &Uri) -> Option<PathBuf> {
        let path = parse_uri(uri, "ipynb")?;
        for cell in self.notebooks.remove(&path)? {
            self.buffers.remove(&cell.document);
        }
        Some(path)
    }

    pub fn list_paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.text_files.keys().chain(self.notebooks.keys())
    }

    pub fn is_open(&self, path: &Path) -> bool {
        self.text_files.contains_key(path) || self.notebooks.contains_key(path)
    }

    /// The URI of the open file at `path`, or those of its cells.
    pub fn list_uris(&self, path: &Path) -> impl Iterator<Item = &Uri> {
        let cells = self.notebooks.get(path).into_iter().flatten();
        self.text_files.get(path).into_iter().chain(cells.map(|cell| &cell.document))
    }

    pub fn get_version(&self, uri: &Uri) -> Option<i32> {
        self.buffers.get(uri).map(|buffer| buffer.version)
    }

    pub fn get_document(&self, uri: &Uri) -> Option<&Document> {
        self.buffers.get(uri).map(|buffer| &*buffer.document)
    }

    /// The notebook as an `.ipynb` file without outputs.
    fn serialize_notebook(&self, cells: &[NotebookCell]) -> String {
        let cells = cells.iter().map(|cell| match self.buffers.get(&cell.document) {
            Some(buffer) if buffer.is_python && cell.kind == NotebookCellKind::Code => {
                let lines: Vec<_> = buffer.document.text.split_inclusive('\n').collect();
                json!({ "cell_type": "code", "source": lines })
            }
            _ => json!({ "cell_type": "raw", "source": [] }),
        });
        format!("{:#}", json!({ "nbformat": 4, "cells": cells.collect::<Vec<_>>() }))
    }

    /// `base` with the unsaved text of every open file.
    pub fn create_overlay(&self, base: Arc<dyn FileSystem>) -> OverlayFileSystem {
        let overlay = OverlayFileSystem::new(base);
        for document in self.text_files.values().filter_map(|uri| self.get_document(uri)) {
            // The mark overrides a coding line, which describes the file on disk.
            let is_python = Language::of(&document.path) == Some(Language::Python);
            let byte_order_mark = if is_python { "\u{feff}" } else { "" };
            overlay.insert_file(
                &document.path,
                [byte_order_mark, &document.text].concat().into_bytes(),
            );
        }
        for (path, cells) in &self.notebooks {
            overlay.insert_file(path, self.serialize_notebook(cells).into_bytes());
        }
        overlay
    }

    /// The offset of `position` in the text that is analysed, which for a cell is the code of its
    /// whole notebook.
    pub fn find_offset(&self, uri: &Uri, position: Position) -> Option<u32> {
        let document = self.get_document(uri)?;
        let offset = find_offset(document, 0, position) as u32;
        let Some(cells) = self.notebooks.get(&document.path) else { return Some(offset) };
        let number = cells.iter().position(|cell| cell.document == *uri)? as u32 + 1;
        let code = notebook::read(&document.path, self.serialize_notebook(cells).as_bytes());
        Some(code.ok()??.cells.iter().find(|cell| cell.number == number)?.start + offset)
    }

    pub fn get_uri(&self, path: &Path) -> Uri {
        let path = absolute(path);
        self.text_files.get(&path).cloned().unwrap_or_else(|| create_file_uri(&path))
    }

    /// Where the editor shows `span`. In a notebook that is not open as one, that is a line of JSON.
    pub fn locate_span(&self, document: &Document, span: Span) -> Location {
        let cell_count = document.cells.partition_point(|cell| cell.start <= span.start);
        let Some(cell) = document.cells[..cell_count].last() else {
            return Location::new(self.get_uri(&document.path), create_range(document, 0, span));
        };
        let open_cells = self.notebooks.get(Path::new(&**document.identity()));
        match open_cells.and_then(|cells| cells.get(cell.number as usize - 1)) {
            Some(open_cell) => {
                let range = create_range(document, document.line_index(cell.start), span);
                Location::new(open_cell.document.clone(), range)
            }
            None => {
                let start = Position::new(document.position(span.start).file_line - 1, 0);
                Location::new(self.get_uri(&document.path), Range::new(start, start))
            }
        }
    }

    /// Whether [`Self::locate_span`] gives exact ranges for `document`, as an edit requires.
    pub fn has_exact_ranges(&self, document: &Document) -> bool {
        document.cells.is_empty() || self.notebooks.contains_key(Path::new(&**document.identity()))
    }
}
