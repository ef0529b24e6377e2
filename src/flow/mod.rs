//! What every value holds and has seen: rows, columns, time.
//!
//! One pass over the graph gives each node a value. Its results are the models, the selections and
//! the evaluations, each a place where a model meets rows; rules ask their questions about those.

mod behind;
mod boundary;
mod columns;
mod contamination;
mod coverage;
mod evaluation;
mod exposure;
mod history;
mod inspection;
mod lineage;
mod models;
mod overlap;
mod pending;
mod ranking;
mod reach;
mod rows;
mod scenarios;
mod selections;
pub mod size;
mod sources;
mod tables;
mod value;

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use boundary::{SplitBoundary, Timing};
pub(crate) use coverage::{GapAnalysis, list_active_inputs};
pub(crate) use evaluation::{Evaluation, EvaluationKind};
pub(crate) use exposure::Exposure;
pub(crate) use history::TaintKind;
pub(crate) use inspection::describe_node;
pub(crate) use lineage::{FeatureViolation, ViolationKind};
pub(crate) use overlap::Overlap;
pub(crate) use ranking::samples_negatives;
pub(crate) use rows::{RowRestriction, RowsId};
pub(crate) use scenarios::enumerate_scenarios;
pub(crate) use selections::{Selection, SelectionExposure};
pub(crate) use sources::{Fidelity, SourceColumns};
pub(crate) use value::Model;

use self::history::{ProvenanceGraph, ProvenanceId};
use self::pending::LiveValues;
use self::rows::Rows;
use self::selections::SelectionGraph;
use self::value::{RowState, Table, Taint, Value};
use crate::graph::{Graph, NodeId, Op, Scenario};
use crate::text::SourceError;

/// The facts of a graph in one scenario.
pub(crate) struct Flow<'g> {
    pub graph: &'g Graph,
    pub rows: Rows<'g>,
    pub evaluations: Vec<Evaluation<'g>>,
    pub models: Vec<Rc<Model>>,
    pub selections: SelectionGraph,
    /// The rows of each input of each `Concat` node.
    pub concatenated_rows: FxHashMap<NodeId, Vec<RowsId>>,
    history: ProvenanceGraph<'g>,
    pending: LiveValues<'g>,
    /// For each node that narrows rows: the rows before and after it.
    narrowings: FxHashMap<NodeId, (RowState, RowsId)>,
    /// The first node that made each narrowed set.
    makers: FxHashMap<RowsId, NodeId>,
    /// The `given` splits that each set of rows is a part of.
    givens: FxHashMap<RowsId, Vec<(NodeId, GivenTables<'g>)>>,
    /// For each `Gather` node, its rows before any gathering.
    gathered_from: FxHashMap<NodeId, RowState>,
    /// What each fitted statistic read.
    fitted_on: FxHashMap<NodeId, ProvenanceId>,
    /// The evaluation of each score, and for a winning score its selection's first.
    evaluation_of: FxHashMap<NodeId, usize>,
    /// The predictions of rows that their model was trained on.
    in_sample: Vec<NodeId>,
    /// The columns for which any source states a latency.
    delayed_columns: FxHashSet<&'g str>,
    /// Whether a model or a score lies downstream of each node.
    used: Vec<bool>,
    /// For each node with an annotation, its rows if it yields a table.
    annotated_rows: FxHashMap<NodeId, Option<RowsId>>,
}

/// The tables of a `given` split, in the order of its parts.
type GivenTables<'g> = Rc<[Table<'g>]>;

fn find_used_nodes(graph: &Graph) -> Vec<bool> {
    graph.upstream_of(|_, op| {
        matches!(op, Op::Train(_) | Op::Score { .. } | Op::ExportPredictions { .. })
    })
}

impl<'g> Flow<'g> {
    pub fn of(graph: &'g Graph, scenario: &Scenario) -> Result<Self, SourceError> {
        Self::retaining(graph, scenario, None)
    }

    /// Also evaluates `retained`, and keeps its value.
    fn retaining(
        graph: &'g Graph,
        scenario: &Scenario,
        retained: Option<NodeId>,
    ) -> Result<Self, SourceError> {
        let used = find_used_nodes(graph);
        // Code computes much that only a plot will see.
        let live = graph.upstream_of(|id, op| {
            used[id.index()]
                || retained == Some(id)
                || matches!(
                    op,
                    Op::Part { .. }
                        | Op::Select(_)
                        | Op::BestScore { .. }
                        | Op::Given(_)
                        | Op::Predict { .. }
                )
        });
        let reads = graph.dag().raw_edges().iter().filter(|edge| live[edge.target().index()]);
        let mut flow = Self {
            graph,
            rows: Rows::new(graph),
            evaluations: Vec::new(),
            models: Vec::new(),
            selections: SelectionGraph::new(),
            concatenated_rows: FxHashMap::default(),
            history: ProvenanceGraph::with_capacity(2 * graph.nodes().len()),
            pending: LiveValues::new(
                graph.nodes().len(),
                reads.map(|edge| edge.source()).chain(retained),
            ),
            narrowings: FxHashMap::default(),
            makers: FxHashMap::default(),
            givens: FxHashMap::default(),
            gathered_from: FxHashMap::default(),
            fitted_on: FxHashMap::default(),
            evaluation_of: FxHashMap::default(),
            in_sample: Vec::new(),
            delayed_columns: graph
                .sources()
                .flat_map(|source| source.column_latencies.keys())
                .map(|column| column.as_str())
                .collect(),
            used,
            annotated_rows: graph.coverage.annotations.iter().map(|it| (it.0, None)).collect(),
        };
        let mut unread = Vec::new();
        for (id, node) in graph.nodes() {
            if !live[id.index()] || !graph.is_reached(id, scenario) {
                continue;
            }
            let Some(value) = flow.evaluate(id, &node.op, scenario, &mut unread) else { continue };
            if let Value::Table(table) = &value
                && flow.rows.depth(table.held.rows) > rows::MAX_DEPTH
            {
                let message = format!(
                    "rows are split, filtered or joined more than {} times over, which is the limit",
                    rows::MAX_DEPTH
                );
                return Err(SourceError::at(graph.step_of(id).span, message));
            }
            if let (Value::Table(table), Some(rows)) = (&value, flow.annotated_rows.get_mut(&id)) {
                *rows = Some(table.held.rows);
            }
            flow.pending.put(id, value);
        }
        flow.finish_evaluations(unread);
        Ok(flow)
    }

    fn evaluate(
        &mut self,
        id: NodeId,
        op: &'g Op,
        scenario: &Scenario,
        unread: &mut Vec<Evaluation<'g>>,
    ) -> Option<Value<'g>> {
        match op {
            Op::Given(given) => self.given(id, given),
            Op::Part { split, part } => self.part(id, *split, *part, unread).map(Value::Table),
            Op::Fit { input, .. } | Op::FitPerEntity { input, .. } => self.fit(id, *input),
            Op::Train(train) => self.train(id, train),
            Op::Predict { model, input } => self.predict(id, *model, *input).map(Value::Table),
            Op::Score { predictions, truth, .. } => self.score(id, *predictions, *truth),
            Op::ExportPredictions { predictions } => self.deliver(id, *predictions),
            Op::Select(select) => self.select(id, select),
            Op::BestScore { selection } => self.winner(id, *selection),
            Op::Attach { value, selection } => self.attach(*value, *selection),
            Op::Phi { options } => Some(self.take(self.graph.select_arm(options, scenario)?)),
            _ => self.table_op(id, op).map(Value::Table),
        }
    }

    fn take(&mut self, node: NodeId) -> Value<'g> {
        self.pending.take(node)
    }

    fn take_table(&mut self, node: NodeId) -> Option<Table<'g>> {
        match self.take(node) {
            Value::Table(table) => Some(table),
            _ => None,
        }
    }

    fn both(&mut self, a: Taint, b: Taint) -> Taint {
        Taint {
            history: self.history.union([a.history, b.history]),
            selections: self.selections.union(a.selections, b.selections),
        }
    }

    /// All that has shaped any column of a table but its label.
    fn contents(&mut self, table: &Table<'g>) -> Taint {
        let features = table.columns.features(&mut self.history);
        Taint { history: self.history.union([features, table.taint.history]), ..table.taint }
    }

    /// The evaluation behind a score node.
    pub fn evaluation_of(&self, score: NodeId) -> Option<usize> {
        self.evaluation_of.get(&score).copied()
    }
}
