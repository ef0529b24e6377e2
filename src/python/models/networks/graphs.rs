//! A data set that is one graph. Its rows are the nodes, and its masks are a predefined split.

use std::rc::Rc;

use crate::catalog::names;
use crate::graph::{Method, NodeId, Op, Part, Size, Split};
use crate::python::context::CallContext;
use crate::python::domain::call::Args;
use crate::python::domain::frame::{Frame, Granularity, RowSelector};
use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::Value;
use crate::python::models::networks::datasets::get_dataset_field;
use crate::python::models::tables::construction::convert_to_frame;
use crate::python::models::tables::positions::create_positions;
use crate::python::models::tables::row_selection::{
    create_unknown_selector, select_rows, select_value_rows,
};

pub fn is_graph<'a>(cx: &CallContext<'a>, dataset: &Value<'a>) -> bool {
    let Value::Dataset(fields) = dataset else { return false };
    fields.first().and_then(|first| cx.heap.frame(first)).is_some_and(|it| has_all_nodes(cx, &it))
}

/// Whether `frame` has a row for every node of a graph.
pub fn has_all_nodes<'a>(cx: &CallContext<'a>, frame: &Frame<'a>) -> bool {
    frame.granularity == Granularity::Whole && cx.networks.graphs.contains_key(&frame.rows.symbol)
}

/// `graph("train_mask", "test_mask")`, or a library's transform of a graph, which keeps its nodes.
pub fn call_with_graph<'a>(
    cx: &mut CallContext<'a>,
    callee: &Value<'a>,
    args: &Args<'a>,
) -> Option<Value<'a>> {
    match (callee, &args.positional[..]) {
        (Value::Unknown(it), [graph]) if it.gap.is_none() && is_graph(cx, graph) => {
            Some(graph.clone())
        }
        (Value::Dataset(fields), names) => {
            let create_pair = |name: &Value<'a>| {
                let field = get_dataset_field(cx, callee, fields, name.text()?);
                Some(cx.heap.tuple([name.clone(), field]))
            };
            let pairs: Vec<_> = names.iter().map(create_pair).collect::<Option<_>>()?;
            Some(cx.heap.tuple(pairs))
        }
        _ => None,
    }
}

/// Whether `key` of a graph names a type of node, and no field.
pub fn is_node_type(key: &str) -> bool {
    !(key == "x"
        || key.starts_with("feat")
        || key.ends_with("_mask")
        || names::LABEL_KEYS.contains(&key))
}

/// The row numbers of each part of the split that comes with `dataset`, by name.
pub fn get_split_indexes<'a>(cx: &mut CallContext<'a>, dataset: &Value<'a>) -> Value<'a> {
    let frame = convert_to_frame(cx, dataset);
    let parts = [("train", Part::Train), ("valid", Part::Validation), ("test", Part::Test)];
    let parts = parts.map(|(name, part)| {
        let selector = create_part_selector(cx, &frame, part);
        (name, create_positions(cx, vec![selector]))
    });
    cx.heap.record(parts)
}

/// The selector for one part of the split that comes with the rows of `frame`.
fn create_part_selector<'a>(
    cx: &mut CallContext<'a>,
    frame: &Frame<'a>,
    part: Part,
) -> RowSelector<'a> {
    let site = *cx.networks.graphs.entry(frame.rows.symbol).or_insert(cx.site);
    let split =
        Split { validation: Some(Size::Unknown(0)), stratify: true, ..Split::new(Method::Random) };
    RowSelector::Part { split: Rc::new(split), part, site }
}

/// The rows that a field such as `train_mask` or `test_idx` selects.
pub fn get_split_mask<'a>(
    cx: &mut CallContext<'a>,
    frame: &Frame<'a>,
    name: &str,
) -> Option<Value<'a>> {
    let selector = match name.strip_suffix("_mask").or(name.strip_suffix("_idx"))? {
        _ if frame.granularity != Granularity::Whole => return None,
        "train" => create_part_selector(cx, frame, Part::Train),
        "val" | "valid" | "validation" => create_part_selector(cx, frame, Part::Validation),
        "test" => create_part_selector(cx, frame, Part::Test),
        _ => create_unknown_selector(Symbol::of(name), true),
    };
    Some(create_positions(cx, vec![selector]))
}

/// A score on a whole graph that is not given the nodes' labels reads some of its edges.
pub fn restrict_scored_nodes<'a>(
    cx: &mut CallContext<'a>,
    output: &Frame<'a>,
    truth: Option<NodeId>,
) -> Option<Frame<'a>> {
    (has_all_nodes(cx, output) && !is_node_label(cx, truth)).then(|| {
        let edges = create_unknown_selector(cx.create_symbol(), true);
        select_rows(cx, output, &[edges])
    })
}

fn is_node_label(cx: &CallContext<'_>, truth: Option<NodeId>) -> bool {
    truth.is_some_and(|it| matches!(&cx.builder.node(it).op, Op::Keep { columns, .. } if columns[..] == ["target"]))
}

/// The three graphs that a link split makes of one.
pub fn unpack_graph<'a>(
    cx: &mut CallContext<'a>,
    graph: &Value<'a>,
    count: usize,
) -> Option<Vec<Value<'a>>> {
    (count == Part::ALL.len() && is_graph(cx, graph)).then_some(())?;
    let frame = convert_to_frame(cx, graph);
    let select_part = |part| {
        let selector = create_part_selector(cx, &frame, part);
        select_value_rows(cx, graph, &[selector])
    };
    Some(Part::ALL.map(select_part).into())
}

/// The rows and the labels that a loss trains on. Transductive learning reads the features and
/// edges of every node by design, so without the nodes' labels only the training part counts.
pub fn restrict_unlabelled_training<'a>(
    cx: &mut CallContext<'a>,
    input: Rc<Frame<'a>>,
    truth: Option<NodeId>,
) -> (Rc<Frame<'a>>, Option<NodeId>) {
    let is_unlabelled = truth.is_none() && cx.networks.graphs.contains_key(&input.rows.symbol);
    if !(is_unlabelled || has_all_nodes(cx, &input)) || is_node_label(cx, truth) {
        return (input, truth);
    }
    let selector = create_part_selector(cx, &input, Part::Train);
    (Rc::new(select_rows(cx, &input, &[selector])), None)
}
