//! Reading specs.

mod detection;
mod limits;
mod lowering;
mod mistakes;
mod ordinary;
mod schema;
mod taking;
mod tree;

use std::sync::Arc;

use foldlint::internal::catalog::Catalog;
use foldlint::internal::graph::Graph;
use foldlint::internal::text::{Document, SourceError};

use crate::support::{repository, with_steps};

pub fn read(text: &str) -> Result<Graph, Vec<SourceError>> {
    foldlint::internal::spec::read(
        Arc::new(Document::new("spec.yaml", text.into())),
        &Catalog::default(),
    )
}

#[track_caller]
pub fn graph(text: &str) -> Graph {
    read(text).unwrap_or_else(|_| panic!("{}in:\n{text}", mistakes(text)))
}

/// Each mistake on a line, with its place and help.
pub fn mistakes(text: &str) -> String {
    let document = Document::new("spec.yaml", text.into());
    let line = |problem: SourceError| {
        let place = problem.span.map(|span| document.position(span.start));
        let place = place.map_or(String::new(), |at| format!("{}:{} ", at.line, at.column));
        let help = problem.help.map_or(String::new(), |help| format!(" | {help}"));
        format!("{place}{}{help}\n", problem.message)
    };
    read(text).err().into_iter().flatten().map(line).collect()
}

/// The name and text of each marked case.
pub fn cases() -> Vec<(String, String)> {
    let files = std::fs::read_dir(repository("tests/data/specs")).unwrap();
    let case = |file: std::fs::DirEntry| {
        (file.file_name().into_string().unwrap(), std::fs::read_to_string(file.path()).unwrap())
    };
    let mut cases: Vec<_> = files.map(|file| case(file.unwrap())).collect();
    cases.sort();
    cases
}
