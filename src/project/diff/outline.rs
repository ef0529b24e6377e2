//! The steps of a pipeline, in a form by which they are known again after an edit.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use super::pairing::Pairing;
use crate::graph::{
    Graph, Learns, NodeId, Op, PredefinedSplit, Seed, Source, Split, StepId, Train,
};
use crate::text::Name;

/// A statement is told from others by this many of its first characters.
const STATEMENT_CHARS: usize = 300;

/// What a transform is taken to do.
#[derive(Clone, Copy)]
pub struct Transform {
    pub learns: Learns,
    pub looks_ahead: bool,
    pub dedups: bool,
}

#[derive(Clone, Copy)]
pub enum Subject<'g> {
    Source(&'g Source),
    Split(&'g Split),
    Given(&'g PredefinedSplit),
    Transform(Transform),
    Train(&'g Train),
    /// A score, or the one with which a choice was won.
    Score,
    /// Anything else that a finding may point at.
    Other,
}

pub struct Item<'g> {
    pub graph: &'g Graph,
    pub node: NodeId,
    pub step: StepId,
    pub subject: Subject<'g>,
    /// Its path, operator, metric or column.
    pub label: &'g str,
    /// The facts of its rows.
    pub source: Option<&'g Source>,
    /// Hashes the splits that its rows went through, whatever their names and settings.
    pub rows: u64,
    /// Hashes it and all that lies upstream, but for the names of steps.
    content: u64,
    /// The same of its main input.
    input: u64,
    kind: std::mem::Discriminant<Subject<'g>>,
}

impl<'g> Item<'g> {
    pub fn name(&self) -> &'g Name {
        &self.graph.step(self.step).name
    }

    /// The start of its statement, without spacing and quotes.
    fn statement(&self) -> String {
        let extent = self.graph.step(self.step).extent;
        let text = self.graph.document(extent).slice(extent).chars().take(4 * STATEMENT_CHARS);
        text.filter(|c| !c.is_whitespace() && !matches!(c, '"' | '\'' | ','))
            .take(STATEMENT_CHARS)
            .collect()
    }
}

fn hash(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}

fn describe(op: &Op) -> Option<(Subject<'_>, &str)> {
    let transform =
        |learns, looks_ahead, dedups| Subject::Transform(Transform { learns, looks_ahead, dedups });
    Some(match op {
        Op::Source(source) => (Subject::Source(source), &source.path),
        Op::Split { split, .. } => (Subject::Split(split), split.method.name()),
        Op::Given(given) => (Subject::Given(given), ""),
        Op::Fit { operator, .. } | Op::FitPerEntity { operator, .. } => {
            (transform(operator.learns, false, false), &operator.name)
        }
        Op::Map { operator, looks_ahead, dedups, .. } => {
            (transform(Learns::Nothing, *looks_ahead, *dedups), operator)
        }
        Op::Train(train) => (Subject::Train(train), &train.operator),
        Op::Score { metric, .. } => (Subject::Score, metric.as_deref().unwrap_or_default()),
        Op::BestScore { .. } => (Subject::Score, "winner"),
        Op::Resample { operator, .. } => (Subject::Other, operator),
        Op::Derive { column, .. } | Op::Assign { column: Some(column), .. } => {
            (Subject::Other, column)
        }
        Op::Select(_) => (Subject::Other, "select"),
        Op::Join(_) => (Subject::Other, "join"),
        Op::Slice { .. } | Op::Filter { .. } => (Subject::Other, "slice"),
        Op::Exclude { .. } => (Subject::Other, "exclude"),
        Op::Shift { .. } => (Subject::Other, "shift"),
        Op::Concat { .. } => (Subject::Other, "concat"),
        _ => return None,
    })
}

pub fn outline(graph: &Graph) -> Vec<Item<'_>> {
    let mut items: Vec<Item<'_>> = Vec::new();
    let mut known: Vec<(u64, u64, Option<&Source>)> = Vec::with_capacity(graph.nodes().len());
    for (node, body) in graph.nodes() {
        let (inputs, described) = (body.op.inputs(), describe(&body.op));
        let (mut rows, input, mut source) =
            inputs.first().map_or((0, 0, None), |main| known[main.index()]);
        let mut own = hash(described.map(|(_, label)| label));
        match &body.op {
            Op::Source(facts) => source = Some(facts),
            Op::Part { part, .. } => rows = hash((rows, part)),
            // The number of a draw depends on the order of the steps.
            Op::Split { split, .. } => {
                own = hash(Split {
                    shuffle: split.shuffle.and(Some(Seed::Draw(0))),
                    ..(**split).clone()
                })
            }
            _ => {}
        }
        let content =
            inputs.iter().fold(hash((own, rows)), |sum, input| hash((sum, known[input.index()].1)));
        known.push((rows, content, source));
        let Some((subject, label)) = described else { continue };
        // A transform that learns and also looks ahead is two nodes.
        if let (Op::Map { looks_ahead, dedups, .. }, Some(last)) = (&body.op, items.last_mut())
            && (last.step, last.label) == (body.step, label)
            && let Subject::Transform(transform) = &mut last.subject
        {
            transform.looks_ahead |= looks_ahead;
            transform.dedups |= dedups;
            continue;
        }
        let kind = std::mem::discriminant(&subject);
        items.push(Item {
            graph,
            node,
            step: body.step,
            subject,
            label,
            source,
            rows,
            content,
            input,
            kind,
        });
    }
    items
}

/// A spec's steps have unique names. In code a name is the callee's, and the statement says more.
pub fn pair<'a, 'g>(
    old: &'a [Item<'g>],
    new: &'a [Item<'g>],
    is_spec: bool,
) -> Pairing<'a, Item<'g>> {
    let identity = |item: &Item<'_>| {
        if is_spec { hash(item.name()) } else { hash((item.name(), item.statement())) }
    };
    let is_score = |item: &Item<'_>| matches!(item.subject, Subject::Score);
    Pairing::new(old, new)
        .by(|item| Some((item.kind, identity(item), item.content)))
        .by(|item| Some((item.kind, identity(item), item.label)))
        .by(|item| Some((item.kind, identity(item))))
        .by(|item| Some((item.kind, item.content)))
        .by(|item| Some((item.kind, item.name(), item.label, item.rows)))
        .by(|item| Some((item.kind, item.label, item.rows)))
        .by(|item| matches!(item.subject, Subject::Transform(_)).then_some(item.input))
        // A score with another name on other rows is another score.
        .by(|item| (!is_score(item)).then_some((item.kind, item.name(), item.label)))
        .by(|item| {
            (!matches!(item.subject, Subject::Other | Subject::Transform(_)))
                .then_some((item.kind, item.rows))
        })
        .by(|item| (!is_spec && is_score(item)).then_some(item.name()))
}
