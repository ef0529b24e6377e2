//! Hover text: the rows that a variable or a step holds, and what was fitted to compute it.

use std::path::Path;

use gen_lsp_types::{Contents, Hover, MarkupContent, MarkupKind};
use indexmap::IndexSet;

use super::cursor::Cursor;
use crate::diagnostic::Run;
use crate::flow::describe_node;
use crate::graph::{Graph, NodeId};
use crate::path::absolute;
use crate::spec::keys::Key;

/// A variable in a function or a loop may hold many values.
const MAX_VALUES: usize = 4;

pub enum Target {
    /// The Python variable at [`crate::project::Options::probe`].
    Variable,
    /// A step of a spec, or a part such as `holdout.train`.
    Step(String),
    Key(&'static Key),
}

pub fn find_spec_target(cursor: &Cursor<'_>) -> Option<Target> {
    match cursor.get_step_name() {
        Some(name) => Some(Target::Step(name.to_owned())),
        None => cursor.find_key().filter(|_| cursor.is_key).map(Target::Key),
    }
}

/// Plain text, because it quotes the user's names and paths.
pub fn create_hover(value: String) -> Hover {
    let contents = Contents::MarkupContent(MarkupContent { kind: MarkupKind::PlainText, value });
    Hover { contents, range: None }
}

fn list_nodes(graph: &Graph, target: &Target) -> Vec<NodeId> {
    let Target::Step(name) = target else { return graph.probed_nodes.clone() };
    // A step may lower to several nodes, of which the last is its result.
    let mut nodes = graph.nodes().rev().map(|(node, _)| node);
    nodes.find(|&node| graph.name_of(node) == name).into_iter().collect()
}

/// `run` has kept its graphs, and includes the file at the absolute `path`.
pub fn describe_target(run: &Run, path: &Path, target: &Target) -> Option<Hover> {
    let is_variable = matches!(target, Target::Variable);
    let files = run.files.iter().filter(|file| is_variable || absolute(&file.path) == path);
    let mut descriptions = IndexSet::new();
    for graph in files.filter_map(|file| file.graph.as_deref()) {
        for node in list_nodes(graph, target).into_iter().take(MAX_VALUES + 1) {
            descriptions.extend(describe_node(graph, node));
        }
    }
    if descriptions.len() > MAX_VALUES {
        descriptions.truncate(MAX_VALUES);
        descriptions.insert("other values, which are not shown".into());
    }
    let text = Vec::from_iter(descriptions).join("\n\nor\n\n");
    (!text.is_empty()).then(|| create_hover(text))
}
