//! [`GraphBuilder`], the only writer of a program's graph: nodes, gaps, and the events that
//! `passes` reads once evaluation has ended.

use std::ops::Deref;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::catalog::End;
use crate::graph::{
    Call, CallId, Condition, Conditions, Gap, GapId, GapScope, Graph, NodeAnnotation, NodeId, Op,
    Source, Step, StepId, UntracedScore,
};
use crate::python::domain::heap::Slot;
use crate::python::domain::site::Site;
use crate::text::{Document, Name, SourceError, Span};

/// Predictions that a framework scores while it trains.
pub struct Monitor<'a> {
    pub model: NodeId,
    pub predictions: NodeId,
    pub site: Site<'a>,
}

/// The uses of scores that decide whether a best score is reported as a result.
#[derive(Default)]
pub struct ReportedScores {
    /// The selections whose best score is printed, logged or returned.
    pub selections: Vec<NodeId>,
    /// Scores that compare no candidates, such as those of one model on each subgroup.
    pub descriptive: FxHashSet<NodeId>,
    /// For a selection by `min` or `max`, its first score and the end that it takes.
    pub extremes: FxHashMap<NodeId, (NodeId, Option<End>)>,
}

/// Events whose meaning is known only once the program has ended.
#[derive(Default)]
pub struct PendingEvaluations<'a> {
    /// Each `Predict` node on real rows, with its model.
    pub predictions: Vec<(NodeId, NodeId, Site<'a>)>,
    pub scored: FxHashSet<NodeId>,
    pub reported: ReportedScores,
    pub monitors: Vec<Monitor<'a>>,
    /// Models that hold out their last rows for validation, each with its whole input.
    pub inner_splits: Vec<(NodeId, NodeId, Site<'a>)>,
    /// Metric calls without traceable predictions, each with the gap behind its arguments.
    pub untraced: Vec<(Site<'a>, Option<GapId>)>,
    /// Calls that seem to train or evaluate in code that was not analysed.
    pub opaque_training: Vec<Site<'a>>,
    /// Files whose writer is not known.
    pub input_gaps: Vec<Gap>,
    /// `transform` methods that nothing calls: the node count before each, and its output.
    pub uncalled_transforms: Vec<(usize, NodeId)>,
    /// The program writes a table to a file.
    pub writes_tables: bool,
    /// The estimators at the probe that are not fitted yet.
    pub probed_estimators: Vec<Slot>,
}

pub struct GraphBuilder<'a> {
    graph: Graph,
    /// By span and by the address of the name: code in a string has one span for all its steps.
    steps: FxHashMap<(Span, usize), StepId>,
    gaps: FxHashMap<(GapScope, String), GapId>,
    /// The active calls. A call gets its id when the first node is created under it.
    call_stack: Vec<(Site<'a>, Option<CallId>)>,
    call_ids: FxHashMap<Call, CallId>,
    pub events: PendingEvaluations<'a>,
    /// Invalid fact comments in the file that was asked for.
    pub errors: Vec<SourceError>,
}

impl Deref for GraphBuilder<'_> {
    type Target = Graph;

    fn deref(&self) -> &Graph {
        &self.graph
    }
}

impl<'a> GraphBuilder<'a> {
    pub fn new(document: Arc<Document>, step_count: usize) -> Self {
        let mut graph = Graph::new(document);
        graph.reserve(step_count, 2 * step_count);
        graph.shows_every_selection = false;
        let steps = FxHashMap::with_capacity_and_hasher(step_count, Default::default());
        Self {
            graph,
            steps,
            gaps: FxHashMap::default(),
            call_stack: Vec::new(),
            call_ids: FxHashMap::default(),
            events: PendingEvaluations::default(),
            errors: Vec::new(),
        }
    }

    /// The graph, or the errors in the first file's comments.
    pub fn finish(mut self) -> Result<Graph, Vec<SourceError>> {
        self.graph.skipped.sort();
        self.graph.skipped.dedup();
        if self.errors.is_empty() { Ok(self.graph) } else { Err(self.errors) }
    }

    pub fn get_step(&mut self, site: Site<'a>) -> StepId {
        *self.steps.entry((site.span, site.name.as_ptr().addr())).or_insert_with(|| {
            self.graph.add_step(Step {
                name: shorten_name(site.name),
                span: site.span,
                extent: site.statement,
            })
        })
    }

    pub fn add_node(&mut self, site: Site<'a>, condition: Condition, op: Op) -> NodeId {
        let step = self.get_step(site);
        let node = self.graph.add(step, op);
        let condition = self.graph.conditions.quantify_iterations(condition);
        self.graph.set_condition(node, condition);
        let call = self.get_active_call();
        self.graph.set_call(node, call);
        node
    }

    /// Starts a call of a user-defined function at `site`. [`Self::leave_call`] ends it.
    pub fn enter_call(&mut self, site: Site<'a>) {
        self.call_stack.push((site, None));
    }

    pub fn leave_call(&mut self) {
        self.call_stack.pop();
    }

    fn get_active_call(&mut self) -> Option<CallId> {
        let known_count =
            self.call_stack.iter().rposition(|it| it.1.is_some()).map_or(0, |it| it + 1);
        let mut parent = self.call_stack[..known_count].last().and_then(|it| it.1);
        for index in known_count..self.call_stack.len() {
            let site = self.call_stack[index].0;
            // A driver's call of an entry point has no expression.
            if !site.name.is_empty() {
                let call = Call { step: self.get_step(site), parent };
                parent =
                    Some(*self.call_ids.entry(call).or_insert_with(|| self.graph.add_call(call)));
            }
            self.call_stack[index].1 = parent;
        }
        parent
    }

    pub fn set_condition(&mut self, node: NodeId, condition: Condition) {
        self.graph.set_condition(node, condition);
    }

    pub fn get_conditions(&mut self) -> &mut Conditions {
        &mut self.graph.conditions
    }

    pub fn set_default_name(&mut self, node: NodeId, name: &str) {
        if self.graph.node(node).name.is_none() {
            self.graph.set_name(node, name);
        }
    }

    pub fn source_mut(&mut self, node: NodeId) -> Option<&mut Source> {
        self.graph.source_mut(node)
    }

    pub fn get_hints_mut(&mut self) -> &mut crate::graph::Hints {
        &mut self.graph.hints
    }

    pub fn publish(&mut self, selection: NodeId) {
        self.graph.publish(selection);
    }

    pub fn add_document(&mut self, document: Arc<Document>) {
        self.graph.documents.push(document);
    }

    pub fn add_probed_node(&mut self, node: NodeId) {
        if self.graph.probed_nodes.last() != Some(&node) {
            self.graph.probed_nodes.push(node);
        }
    }

    pub fn add_comment(&mut self, span: Span) {
        self.graph.comments.push(span);
    }

    /// Records a cell, a stage or a parameter file that is left out.
    pub fn add_skipped(&mut self, error: SourceError) {
        self.graph.skipped.push(error);
    }

    pub fn add_gap(&mut self, gap: Gap) -> GapId {
        *self
            .gaps
            .entry((gap.scope, gap.message.clone()))
            .or_insert_with(|| self.graph.coverage.add_gap(gap))
    }

    pub fn annotate(&mut self, node: NodeId, annotation: NodeAnnotation) {
        self.graph.coverage.annotations.push((node, annotation));
    }

    pub fn add_untraced_score(&mut self, site: Site<'a>, gap: GapId) {
        let score = UntracedScore { step: self.get_step(site), gap };
        self.graph.coverage.untraced_scores.push(score);
    }
}

/// The first line of an expression, cut to a length that fits a message.
pub fn shorten_name(text: &str) -> Name {
    const MAX_LENGTH: usize = 48;
    let line_end = memchr::memchr2(b'\n', b'\r', text.as_bytes());
    if text.len() <= MAX_LENGTH && line_end.is_none() {
        return text.into();
    }
    let line = &text[..line_end.unwrap_or(text.len())];
    let end = line.char_indices().nth(MAX_LENGTH - 1).map_or(line.len(), |(index, _)| index);
    [&line[..end], "…"].concat().into()
}
