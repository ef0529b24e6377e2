//! The phrases from which help texts are built: the user's names for tables and steps, and what
//! `rules/advice.toml` knows about libraries.

use std::collections::{BTreeMap, VecDeque};
use std::sync::LazyLock;

use rustc_hash::FxHashSet;
use serde::Deserialize;

use crate::flow::Evaluation;
use crate::graph::{Graph, Learns, NodeId, Op, POSITIONAL_COLUMN_PREFIX, Part};
use crate::text::Name;

/// A search for a name visits at most this many nodes, so that a message costs a bounded time.
const MAX_SEARCHED_NODES: usize = 256;

#[derive(Deserialize)]
pub struct LibraryAdvice {
    calibrators: Vec<Name>,
    pub validation_parameters: Vec<Name>,
    pub unknown_category_options: BTreeMap<Name, String>,
    transformers: Vec<Transformer>,
}

#[derive(Deserialize)]
struct Transformer {
    functions: Vec<Name>,
    #[serde(default)]
    context: String,
    replacement: String,
}

pub static LIBRARY_ADVICE: LazyLock<LibraryAdvice> = LazyLock::new(|| {
    toml::from_str(include_str!("../../rules/advice.toml")).expect("rules/advice.toml is valid")
});

/// The scikit-learn transformer that can replace the call of `function` at `node`.
pub fn find_transformer(graph: &Graph, node: NodeId, function: &str) -> Option<&'static str> {
    let statement = get_statement(graph, node);
    let mut transformers = LIBRARY_ADVICE.transformers.iter();
    let matches = |it: &&Transformer| {
        it.functions.iter().any(|name| name == function) && statement.contains(&it.context)
    };
    transformers.find(matches).map(|it| it.replacement.as_str())
}

pub fn is_calibrator(graph: &Graph, model: NodeId) -> bool {
    matches!(&graph.node(model).op, Op::Train(train) if LIBRARY_ADVICE.calibrators.contains(&train.operator))
}

pub fn is_spec(graph: &Graph) -> bool {
    graph.shows_every_selection
}

/// The start of the statement that contains `node`.
pub fn get_statement(graph: &Graph, node: NodeId) -> &str {
    const MAX_BYTES: usize = 1024;
    let extent = graph.step_of(node).extent;
    let text = graph.document(extent).slice(extent);
    &text[..text.floor_char_boundary(MAX_BYTES)]
}

/// The variable whose `fit` or `fit_transform` method the step of `node` calls.
pub fn get_receiver(graph: &Graph, node: NodeId) -> Option<&str> {
    let (receiver, method) = graph.step_of(node).name.rsplit_once('.')?;
    let is_variable = receiver.chars().all(|c| c.is_alphanumeric() || "_.".contains(c));
    (is_variable && method.starts_with("fit")).then_some(receiver)
}

/// The step of `node` for a reader who is at `origin`. In code, names repeat, so it has its line.
pub fn format_step(graph: &Graph, node: NodeId, origin: NodeId) -> String {
    let step = graph.step_of(node);
    if is_spec(graph) {
        return format!("`{}`", step.name);
    }
    let position = graph.position(step.span);
    let file_name = (step.span.file != graph.step_of(origin).span.file)
        .then(|| graph.document(step.span).path.file_name())
        .flatten()
        .map_or_default(|name| format!("{}, ", name.display()));
    let cell = position.cell.map_or_default(|cell| format!("cell {cell}, "));
    format!("`{}` ({file_name}{cell}line {})", step.name, position.line)
}

/// `node`, then the main input of each node in turn.
pub fn list_lineage(graph: &Graph, node: NodeId) -> impl Iterator<Item = NodeId> {
    let get_input = |&node: &NodeId| graph.node(node).op.inputs().first().copied();
    std::iter::successors(Some(node), get_input).take(MAX_SEARCHED_NODES)
}

/// The user's name for `part` of `split`, or else a description.
pub fn format_part(graph: &Graph, split: Option<NodeId>, part: Part) -> String {
    let is_part =
        |&node: &NodeId| matches!(graph.node(node).op, Op::Part { part: own, .. } if own == part);
    let node = split.and_then(|split| graph.dag().neighbors(split).find(is_part));
    match (node.and_then(|node| graph.node(node).name.as_ref()), part) {
        (Some(name), _) => format!("`{name}`"),
        (None, Part::Train) => "the training rows".into(),
        (None, _) => "the held-out rows".into(),
    }
}

pub fn format_training_rows(graph: &Graph, evaluation: &Evaluation<'_>) -> String {
    format_part(graph, evaluation.split, Part::Train)
}

/// The user's name for the table that `node` reads.
pub fn format_input(graph: &Graph, node: NodeId) -> String {
    let step = graph.node(node).step;
    // Within a shorthand, the rows go by the name that they came in with.
    let is_named =
        |&node: &NodeId| graph.node(node).step != step || graph.node(node).name.is_some();
    let input = list_lineage(graph, node).skip(1).take(16).find(is_named);
    input.map_or_else(|| "its input".into(), |input| format!("`{}`", graph.name_of(input)))
}

/// The column from which the model at `model` takes its label.
pub fn find_label_column(graph: &Graph, model: NodeId) -> Option<&str> {
    let Op::Train(train) = &graph.node(model).op else { return None };
    let column = list_lineage(graph, train.label.unwrap_or(train.input)).find_map(|node| {
        match &graph.node(node).op {
            Op::Keep { columns, .. } if train.label.is_some() => Some(columns.first()),
            Op::Source(source) => Some(source.target.as_ref()),
            _ => None,
        }
    });
    column?.map(Name::as_str).filter(|name| !name.starts_with(POSITIONAL_COLUMN_PREFIX))
}

/// A sentence for help that asks for a new split of the input of `model`: each transform that is
/// fitted on that input would leak into the new split. Empty if there is none.
pub fn format_preprocessing_warning(graph: &Graph, model: NodeId, origin: NodeId) -> String {
    const MAX_NAMED_STEPS: usize = 6;
    let (mut queue, mut visited) = (VecDeque::from([model]), FxHashSet::default());
    let mut fits = BTreeMap::new();
    while let Some(id) = queue.pop_front().filter(|_| visited.len() < MAX_SEARCHED_NODES) {
        let node = graph.node(id);
        let is_fitted = match &node.op {
            Op::Fit { operator, .. } => operator.learns != Learns::Nothing,
            Op::Resample { .. } => true,
            Op::Select(_) => continue,
            _ => false,
        };
        // The stages of a pipeline are refitted with the model.
        if is_fitted && !matches!(graph.node(model), model if model.step == node.step) {
            fits.insert(graph.step(node.step).span, id);
        }
        queue.extend(node.op.inputs().into_iter().filter(|&input| visited.insert(input)));
    }
    if fits.is_empty() {
        return String::new();
    }
    let steps = fits.values().take(MAX_NAMED_STEPS).map(|&fit| format_step(graph, fit, origin));
    let others = (fits.len() > MAX_NAMED_STEPS).then(|| "the later preprocessing".to_owned());
    format!(
        ". Then fit {} on the new training rows only",
        join_phrases(steps.chain(others).collect())
    )
}

/// `a`, `a and b`, `a, b and c`.
pub fn join_phrases(mut phrases: Vec<String>) -> String {
    let last = phrases.pop().unwrap_or_default();
    if phrases.is_empty() { last } else { format!("{} and {last}", phrases.join(", ")) }
}
