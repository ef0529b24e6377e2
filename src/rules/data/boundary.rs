//! A split between trained and scored rows, in terms of the tables that were read.

use super::{Measurements, find_target, limit_severity};
use crate::data::{ColumnId, Dataset, Partition, Scope};
use crate::flow::{Evaluation, EvaluationKind, Fidelity, Flow, SplitBoundary, Timing};
use crate::graph::{Axis, Graph, Grouping, NodeId, Op};
use crate::rules::reporter::{FindingMessage, Reporter};
use crate::rules::{Rule, Severity};
use crate::text::Name;

/// What was done to the rows of a table since they were read.
#[derive(Clone, Copy, Default)]
pub struct RowOperations {
    pub is_deduplicated: bool,
    pub is_aggregated: bool,
    pub is_reordered: bool,
}

fn trace_row_operations(graph: &Graph) -> Vec<RowOperations> {
    let mut states: Vec<RowOperations> = Vec::with_capacity(graph.nodes().len());
    for (_, node) in graph.nodes() {
        let merges_rows = matches!(node.op, Op::Concat { .. } | Op::Phi { .. } | Op::Given(_));
        let mut state = RowOperations {
            is_deduplicated: matches!(node.op, Op::Map { dedups: true, .. }),
            is_aggregated: matches!(node.op, Op::Aggregate { .. }),
            is_reordered: matches!(node.op, Op::Reorder { .. }),
        };
        for input in node.op.inputs().iter().take(if merges_rows { usize::MAX } else { 1 }) {
            let input = states[input.index()];
            state.is_deduplicated |= input.is_deduplicated;
            state.is_aggregated |= input.is_aggregated;
            state.is_reordered |= input.is_reordered;
        }
        states.push(state);
    }
    states
}

pub struct Boundary<'f, 'g> {
    pub graph: &'g Graph,
    pub evaluation: &'f Evaluation<'g>,
    pub split: &'f SplitBoundary<'g>,
    /// The split, or the score if no split relates two sources.
    pub node: NodeId,
    pub dataset: &'f Dataset,
    pub partition: Partition,
    /// All tables of both sides.
    pub scope: Scope,
    pub operations: RowOperations,
    fidelity: Fidelity,
}

impl Boundary<'_, '_> {
    pub fn get_name(&self) -> &str {
        &self.graph.step_of(self.node).name
    }

    pub fn find_column(&self, name: &str) -> Option<ColumnId> {
        self.dataset.find_column(&self.scope.tables, name)
    }

    /// The columns whose entities the split keeps on one side, or claims to.
    pub fn list_grouping_columns(&self) -> &[Name] {
        match self.split.grouping {
            Some(Grouping::Columns(columns)) => columns,
            Some(Grouping::Source) => self.evaluation.facts.group.get().map_or(&[], |it| it),
            Some(Grouping::None) | None => &[],
        }
    }

    /// Whether the split cuts one table by position, and takes the stored order for that of time.
    pub fn relies_on_stored_order(&self) -> bool {
        let is_by_value = matches!(&self.graph.node(self.node).op, Op::Slice { slice, .. } if slice.axis != Axis::Position);
        matches!(self.split.timing, Timing::Forward { .. } | Timing::Purged { .. })
            && self.split.whole.is_some()
            && !(is_by_value || self.operations.is_reordered || self.operations.is_aggregated)
    }

    pub fn report(
        &self,
        rule: &'static Rule,
        severity: Severity,
        mut message: FindingMessage,
        out: &mut Reporter<'_>,
    ) {
        if self.fidelity != Fidelity::Direct {
            message.help +=
                "; the counts are those of the whole file, before its rows are filtered";
        }
        message.severity = Some(limit_severity(severity, self.fidelity));
        let is_note = message.severity == Some(Severity::Note);
        let reported = out.report(rule, self.node, || {
            if is_note { message } else { message.label_score(self.evaluation) }
        });
        if !is_note {
            reported.add_affected_score(self.evaluation);
        }
    }
}

pub fn list_boundaries<'f, 'g>(
    flow: &'f Flow<'g>,
    data: &'f Measurements,
) -> Vec<Boundary<'f, 'g>> {
    let operations = trace_row_operations(flow.graph);
    let create_boundary = |evaluation: &'f Evaluation<'g>, split: &'f SplitBoundary<'g>| {
        let node = split.node.unwrap_or(evaluation.node);
        let (dataset, tables, partition, fidelity) = if let Some(whole) = split.whole {
            let (paths, fidelity) = flow.list_source_paths(whole);
            let (dataset, tables) = data.find_tables(&paths)?;
            (dataset, tables.clone(), Partition::Within { tables, group: None }, fidelity)
        } else {
            let [trained, scored] =
                [evaluation.model.trained?, evaluation.scored].map(|it| flow.list_source_paths(it));
            let (dataset, tables) = data.find_tables(&[&trained.0[..], &scored.0].concat())?;
            let scored_tables = data.find_tables(&scored.0)?.1;
            let trained_tables =
                tables.iter().copied().filter(|it| !scored_tables.contains(it)).collect();
            let partition = Partition::Between { trained: trained_tables, scored: scored_tables };
            (dataset, tables, partition, trained.1.max(scored.1))
        };
        let series =
            evaluation.facts.series.iter().filter_map(|it| dataset.find_column(&tables, it));
        let scope = Scope {
            target: find_target(flow, &evaluation.model, dataset, &tables),
            series: series.collect(),
            tables,
        };
        let (graph, operations) = (flow.graph, operations[node.index()]);
        Some(Boundary {
            graph,
            evaluation,
            split,
            node,
            dataset,
            partition,
            scope,
            operations,
            fidelity,
        })
    };
    // Scores come first, so that a finding ends at something that the user sees.
    let mut evaluations: Vec<_> = flow.evaluations.iter().collect();
    evaluations.sort_by_key(|evaluation| evaluation.kind != EvaluationKind::Score);
    let splits =
        evaluations.into_iter().flat_map(|it| it.boundaries.iter().map(move |split| (it, split)));
    splits.filter_map(|(evaluation, split)| create_boundary(evaluation, split)).collect()
}
