//! Describes the value of one node for an editor: its rows, and the fits that it depends on.

use rustc_hash::FxHashSet;

use super::history::{Event, ProvenanceId, TaintKind};
use super::rows::{RowRestriction, RowsId, Shape};
use super::value::Value;
use super::{Flow, enumerate_scenarios};
use crate::diagnostic::Place;
use crate::graph::{Graph, NodeId, Part};

const MAX_SCENARIOS: usize = 8;
const MAX_FITS: usize = 8;
/// How many splits, slices and unions the description of one row set names.
const MAX_ROW_TERMS: usize = 8;

/// One description for each analysed path through the program that reaches `node`.
pub fn describe_node(graph: &Graph, node: NodeId) -> Vec<String> {
    let mut scenarios = enumerate_scenarios(graph).all;
    scenarios.retain(|scenario| graph.is_reached(node, scenario));
    if scenarios.is_empty() {
        scenarios.push(graph.conditions.find_scenario(graph.node(node).condition));
    }
    let flows = scenarios.iter().take(MAX_SCENARIOS);
    flows
        .filter_map(|it| Flow::retaining(graph, it, Some(node)).ok()?.describe_value(node))
        .collect()
}

impl Flow<'_> {
    fn describe_value(&mut self, node: NodeId) -> Option<String> {
        let (mut lines, roots) = match self.take(node) {
            Value::Table(table) => (
                vec![format!("Holds {}.", self.format_rows(table.held.rows))],
                vec![self.contents(&table).history, table.held.resampled],
            ),
            Value::Score(score) | Value::Selection(score) => {
                return Some(format!("Measured on {}.", self.format_rows(score.rows)));
            }
            Value::Learnt(taint) | Value::Model(_, taint) => (Vec::new(), vec![taint.history]),
            Value::Absent | Value::Given(_) => return None,
        };
        let fits = self.list_fits(roots);
        lines.extend(fits.iter().take(MAX_FITS).map(|&(node, verb, rows)| {
            let (name, location) = (&self.graph.step_of(node).name, self.format_location(node));
            format!("`{name}` ({location}) was {verb} {}.", self.format_rows(rows))
        }));
        match fits.len() {
            0 => lines.push("No fitted step was traced to it.".into()),
            1..=MAX_FITS => {}
            count => lines.push(format!("Earlier steps not shown: {}.", count - MAX_FITS)),
        }
        Some(lines.join("\n"))
    }

    /// Each fit, training and resampling behind `pending`, with a verb and its rows, latest first.
    fn list_fits(&self, mut pending: Vec<ProvenanceId>) -> Vec<(NodeId, &'static str, RowsId)> {
        let (mut visited, mut fits) = (FxHashSet::default(), Vec::new());
        while let Some(id) = pending.pop() {
            let entry = self.history.get(id);
            pending.extend(entry.parents.iter().filter(|&&parent| visited.insert(parent)));
            let Event::Marked { node, mark, rows } = entry.event else { continue };
            let verb = match mark {
                TaintKind::Fitted => "fitted on",
                TaintKind::Trained => "trained on",
                TaintKind::Resampled => "applied to",
                TaintKind::InSample => continue,
            };
            fits.push((node, verb, rows));
        }
        fits.sort_unstable_by(|left, right| right.cmp(left));
        fits.dedup_by_key(|&mut (node, verb, rows)| (self.graph.node(node).step, verb, rows));
        fits
    }

    fn format_location(&self, node: NodeId) -> String {
        let place = Place::new(self.graph, self.graph.step_of(node).span);
        let position = place.position();
        match position.cell {
            Some(cell) => format!("cell {cell}, line {}", position.line),
            None if self.graph.documents.len() == 1 => format!("line {}", position.line),
            None => format!("{}:{}", place.path().display(), position.line),
        }
    }

    fn format_rows(&self, rows: RowsId) -> String {
        let prefix =
            if matches!(self.rows.shape(rows), Shape::Source(_)) { "all rows of " } else { "" };
        prefix.to_owned() + &self.format_row_terms(rows, &mut { MAX_ROW_TERMS })
    }

    fn format_row_terms(&self, rows: RowsId, remaining_terms: &mut usize) -> String {
        let (parent, restriction) = match self.rows.shape(rows) {
            Shape::Source(path) => return format!("`{path}`"),
            _ if *remaining_terms == 0 => return "…".into(),
            Shape::Union(members) => {
                *remaining_terms -= 1;
                let shown = members.iter().take(MAX_ROW_TERMS);
                let terms: Vec<_> =
                    shown.map(|&member| self.format_row_terms(member, remaining_terms)).collect();
                let ellipsis = if members.len() > terms.len() { "; …" } else { "" };
                return format!("the union of [{}{ellipsis}]", terms.join("; "));
            }
            Shape::Narrow(parent, restriction) => (*parent, restriction),
        };
        *remaining_terms -= 1;
        let (term, method) = match restriction {
            RowRestriction::Part { split, part, .. } => {
                let name = if *part == Part::Train { "training" } else { part.name() };
                let article = if restriction.is_fold() { "each fold's" } else { "the" };
                (format!("{article} {name} part"), Some(format!("{} split", split.method.name())))
            }
            RowRestriction::Slice { slice, .. } if slice.moves => ("a moving slice".into(), None),
            RowRestriction::Slice { .. } => ("a slice".into(), None),
            RowRestriction::Filter(_) => ("a filtered subset".into(), None),
            RowRestriction::Within(_) | RowRestriction::Without(_) => ("a subset".into(), None),
        };
        let location = self.makers.get(&rows).map(|&node| self.format_location(node));
        let details = method.into_iter().chain(location).collect::<Vec<_>>().join(", ");
        let details = if details.is_empty() { details } else { format!(" ({details})") };
        format!("{term}{details} of {}", self.format_row_terms(parent, remaining_terms))
    }
}
