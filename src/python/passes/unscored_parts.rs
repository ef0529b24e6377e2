//! Evaluates held-out rows that are refitted or resampled where no model follows.
//!
//! Such a leak is complete without a score. Each one gets a predefined split whose test part
//! nothing reads, which `flow` analyses as if it were scored.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::graph::{Bound, Fact, Grouping, Learns, Length, NodeId, Op, Part, Source, StepId};
use crate::python::builder::GraphBuilder;
use crate::python::domain::site::Site;
use crate::text::Name;

/// The name of the transform or the resampler that `node` applies, and the node that it learns at.
fn get_applied_operator<'g>(
    builder: &'g GraphBuilder<'_>,
    node: NodeId,
) -> Option<(&'g Name, NodeId)> {
    match &builder.node(node).op {
        Op::Resample { operator, .. } => Some((operator, node)),
        Op::Apply { fitted, .. } => match &builder.node(*fitted).op {
            Op::Fit { operator, .. }
                if !operator.assumed && operator.learns > Learns::Categories =>
            {
                Some((&operator.name, *fitted))
            }
            _ => None,
        },
        _ => None,
    }
}

/// Adds a node at the step and under the condition of `origin`.
fn add_node_beside(builder: &mut GraphBuilder<'_>, origin: NodeId, op: Op) -> NodeId {
    let step = builder.step_of(origin);
    let site = Site { name: "the held-out rows", span: step.span, statement: step.extent };
    builder.add_node(site, builder.node(origin).condition, op)
}

fn add_unread_test_part(builder: &mut GraphBuilder<'_>, train: NodeId, test: NodeId) {
    let parts = vec![(Part::Train, train), (Part::Test, test)];
    let given = crate::graph::PredefinedSplit {
        parts,
        ordered: true,
        gap: Length::UNKNOWN,
        group: Grouping::Source,
    };
    let split = add_node_beside(builder, test, Op::Given(Box::new(given)));
    add_node_beside(builder, test, Op::Part { split, part: Part::Test });
}

/// A split: the step of a splitter, or the table that slices divide.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum SplitKey {
    Step(StepId),
    Table(NodeId),
}

/// The split that `node` is a part of. The first rows of a table count as its training part.
fn get_split_part(builder: &GraphBuilder<'_>, node: NodeId) -> Option<(SplitKey, Part)> {
    match &builder.node(node).op {
        Op::Part { part, .. } => Some((SplitKey::Step(builder.node(node).step), *part)),
        Op::Slice { input, slice } if !slice.moves && slice.from == Bound::start() => {
            Some((SplitKey::Table(*input), Part::Train))
        }
        Op::Slice { input, slice } if !slice.moves && slice.to == Bound::end() => {
            Some((SplitKey::Table(*input), Part::Test))
        }
        _ => None,
    }
}

/// Finds the operators that are fitted on each part of a split separately, if no model follows it.
pub fn evaluate_refitted_parts(builder: &mut GraphBuilder<'_>) {
    let is_used = builder.upstream_of(|_, op| matches!(op, Op::Train(_) | Op::Predict { .. }));
    let (mut parts, mut used_splits) = (FxHashMap::default(), FxHashSet::default());
    let (mut train_outputs, mut test_outputs) = (FxHashMap::default(), Vec::new());
    let (mut first_slices, mut partitions) = (FxHashMap::default(), Vec::new());
    for (id, node) in builder.nodes() {
        let own_part = get_split_part(builder, id);
        let part = own_part.or_else(|| parts.get(node.op.inputs().first()?).copied());
        let Some((split, part)) = part else { continue };
        parts.insert(id, (split, part));
        used_splits.extend(is_used[id.index()].then_some(split));
        // One call that cuts a table at a fraction of its length is a split, as `np.split` is.
        if let Op::Slice { slice, .. } = &node.op
            && own_part.is_some()
            && (slice.from.share > 0 || slice.to != Bound::end() && slice.to.share > 0)
        {
            let train = first_slices.insert((split, node.step), id).filter(|_| part == Part::Test);
            partitions.extend(train.map(|train| (split, train, id)));
        }
        match get_applied_operator(builder, id)
            .filter(|(_, fit)| parts.get(fit) == Some(&(split, part)))
        {
            Some((name, _)) if part == Part::Train => _ = train_outputs.insert((split, name), id),
            Some((name, _)) => test_outputs.push(((split, name), id)),
            None => {}
        }
    }
    partitions.extend(
        test_outputs
            .into_iter()
            .filter_map(|(key, test)| Some((key.0, *train_outputs.get(&key)?, test))),
    );
    for (_, train, test) in partitions.into_iter().filter(|it| !used_splits.contains(&it.0)) {
        add_unread_test_part(builder, train, test);
    }
}

/// Finds the `transform` methods that refit a transform of their `fit` method. By the estimator
/// protocol, their argument may be held-out rows.
pub fn evaluate_refitting_transforms(
    builder: &mut GraphBuilder<'_>,
    transforms: &[(usize, NodeId)],
) {
    let mut first_fits = FxHashMap::default();
    for (id, _) in builder.nodes().filter(|_| !transforms.is_empty()) {
        // The name of a statistic is quoted. One may well be taken of a single sample.
        if let Some((name, fit)) =
            get_applied_operator(builder, id).filter(|it| !it.0.starts_with('`'))
        {
            first_fits.entry(name.clone()).or_insert(fit.index());
        }
    }
    for &(first_node, output) in transforms {
        let refit = (first_node..=output.index()).map(NodeId::new).find(|&node| {
            get_applied_operator(builder, node).is_some_and(|(name, fit)| {
                fit.index() >= first_node
                    && first_fits.get(name).is_some_and(|&first| first < first_node)
            })
        });
        if refit.is_some() {
            let source = Source {
                path: "<training rows>".into(),
                time: Fact::Open,
                group: Fact::Open,
                ..Source::default()
            };
            let train = add_node_beside(builder, output, Op::Source(Box::new(source)));
            add_unread_test_part(builder, train, output);
        }
    }
}
