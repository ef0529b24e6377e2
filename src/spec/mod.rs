//! Reads a declared pipeline into the graph: text, then a typed [`Spec`], then nodes.

pub mod bound;
mod columns;
mod detect;
mod fields;
mod formula;
pub mod keys;
mod lower;
mod model;
mod order;
mod parse;
mod reference;
mod schema;
pub(crate) mod source;
mod split;
mod step;
mod taking;

use std::sync::Arc;

pub use detect::is_spec;
pub use keys::Kind;
pub use model::{
    Action, Body, Column, Cv, ModelPipeline, Ref, RowSelection, SpannedString, Spec, Stage, Step,
};
pub(crate) use reference::{ReferenceKind, has_part};
pub use schema::schema;
pub(crate) use split::GIVEN;
pub use step::LEARNS;

use crate::catalog::Catalog;
use crate::graph::Graph;
use crate::text::{Document, SourceError};
pub use crate::yaml::MAX_BYTES;
use crate::yaml::{self, Tree};

/// Reads a spec, or gives all of its mistakes. Their spans lie in `document`.
pub fn read(document: Arc<Document>, catalog: &Catalog) -> Result<Graph, Vec<SourceError>> {
    let mut problems = Vec::new();
    let graph = yaml::parse_into(&document.text, &mut problems).map(|tree| {
        let spec = parse::spec(&tree, catalog, &mut problems);
        let mut graph = lower::lower(&spec, Arc::clone(&document), &mut problems);
        let ours = tree.comments.iter().filter(|&&span| document.slice(span).contains("foldlint"));
        graph.comments = ours.copied().collect();
        graph
    });
    sound(graph, problems)
}

/// The typed spec, for tools that need what was written. Its steps are in the order of the graph's.
pub fn parse<'t>(tree: &'t Tree<'t>, catalog: &Catalog) -> Result<Spec<'t>, Vec<SourceError>> {
    let mut problems = Vec::new();
    let spec = parse::spec(tree, catalog, &mut problems);
    sound(Some(spec), problems)
}

fn sound<T>(value: Option<T>, mut problems: Vec<SourceError>) -> Result<T, Vec<SourceError>> {
    // A mistake under an anchor is found once for each alias.
    problems.sort();
    problems.dedup();
    value.filter(|_| problems.is_empty()).ok_or(problems)
}
