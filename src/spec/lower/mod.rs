//! Turns a typed spec into graph nodes. Shorthands end here.

mod members;
mod models;

use std::sync::Arc;

use compact_str::format_compact;
use rustc_hash::FxHashMap;

use super::columns::Dropped;
use super::source::share_facts;
use super::{Action, Body, Column, Ref, RowSelection, SpannedString, Spec, Stage};
use crate::graph::{
    self, Graph, Grouping, Join, Learns, NodeId, Op, Part, PredefinedSplit, Source, Split, StepId,
};
use crate::text::{Document, SourceError};
use members::Members;

/// A table, with the little that must be known about it before the analysis.
#[derive(Clone)]
struct Rows<'t> {
    node: NodeId,
    /// The source of its first rows.
    source: NodeId,
    /// One of its sources states a `minority`.
    has_minority: bool,
    dropped: Dropped<'t>,
    /// The nearest concat upstream, by its number in [`Members`].
    concat: Option<u32>,
}

/// What a step yields.
#[derive(Clone)]
enum Value<'t> {
    /// It has a mistake, or reads a step that has one.
    Broken,
    Rows(Rows<'t>),
    /// By [`Part`].
    Parts(Box<[Option<Rows<'t>>; 3]>),
    /// A model, a score or a choice; a `tune` is all three.
    Results {
        model: Option<NodeId>,
        score: Option<NodeId>,
        choice: Option<NodeId>,
    },
}

struct Lowering<'t, 's> {
    spec: &'s Spec<'t>,
    graph: Graph,
    ids: Vec<StepId>,
    values: Vec<Value<'t>>,
    members: Members<'t>,
    /// By path, all that its sources say.
    facts: FxHashMap<&'s str, Source>,
    problems: &'s mut Vec<SourceError>,
}

/// Lowers the steps that are whole. The graph is complete only if there is no problem.
pub fn lower(spec: &Spec<'_>, document: Arc<Document>, problems: &mut Vec<SourceError>) -> Graph {
    let mut graph = Graph::new(document);
    let likely_nodes = |body: &Body<'_>| match body {
        Body::Tune { .. } => 14,
        Body::CrossValidate { .. } => 8,
        _ => 3,
    };
    let nodes = spec.steps.iter().flat_map(|step| &step.body).map(likely_nodes).sum();
    graph.reserve(spec.steps.len(), nodes);
    graph.name = spec.name.map(Into::into);
    graph.code = spec.code.iter().map(|path| (path.text.into(), path.span)).collect();
    let mut facts = FxHashMap::default();
    let mut ids = Vec::with_capacity(spec.steps.len());
    for step in &spec.steps {
        let (span, extent) = (step.entry.key.span(), step.entry.span());
        ids.push(graph.add_step(graph::Step { name: step.name().into(), span, extent }));
        if let Some(Body::Source(source)) = &step.body {
            let known = facts.entry(source.path.as_str()).or_insert_with(Source::default);
            share_facts(known, source);
        }
    }
    let values = vec![Value::Broken; ids.len()];
    let members = Members::default();
    let mut lowering = Lowering { spec, graph, ids, values, members, facts, problems };
    for &index in &spec.order {
        lowering.values[index] = lowering.step(index).unwrap_or(Value::Broken);
    }
    let report = spec.report.as_ref();
    lowering.graph.report =
        report.map(|scores| scores.iter().filter_map(|score| lowering.score(score)).collect());
    lowering.graph
}

impl<'t> Lowering<'t, '_> {
    fn step(&mut self, index: usize) -> Option<Value<'t>> {
        let (id, step) = (self.ids[index], &self.spec.steps[index]);
        let rows = match step.body.as_ref()? {
            Body::Source(source) => {
                let mut source = source.clone();
                let known = &self.facts[source.path.as_str()];
                share_facts(&mut source, known);
                let has_minority = source.minority.is_some();
                let node = self.graph.add(id, Op::Source(source));
                Rows { node, source: node, has_minority, dropped: Dropped::default(), concat: None }
            }
            Body::Split { input, split } => {
                let rows = self.rows(input)?;
                let node = self.split(id, &rows, split.clone());
                let made = |part: &Part| *part != Part::Validation || split.validation.is_some();
                let parts = Part::ALL.into_iter().filter(made).map(|part| (part, rows.clone()));
                return Some(self.parts(id, node, parts));
            }
            Body::Given { parts, ordered, gap, group } => {
                let tables = parts.iter().map(|(part, table)| Some((*part, self.rows(table)?)));
                let tables: Vec<_> = tables.collect::<Option<_>>()?;
                let parts = tables.iter().map(|(part, rows)| (*part, rows.node)).collect();
                let given =
                    PredefinedSplit { parts, ordered: *ordered, gap: *gap, group: group.clone() };
                let node = self.graph.add(id, Op::Given(Box::new(given)));
                return Some(self.parts(id, node, tables.into_iter()));
            }
            Body::Transform { input, fit, stages, params, negatives } => {
                let mut rows = self.rows(input)?;
                let fit = match fit {
                    Some(fit) => Some(self.rows(fit)?.node),
                    None => None,
                };
                for stage in stages {
                    rows.node = self.stage(id, stage, rows.node, fit);
                }
                self.graph.negative_counts.extend(negatives.map(|count| (id, count)));
                Rows { node: self.attach(id, rows.node, params)?, ..rows }
            }
            Body::Take { input, taking } => {
                let rows = self.rows(input)?;
                let input = rows.node;
                let op = match &**taking {
                    RowSelection::Slice(slice) => {
                        Op::Slice { input, slice: Box::new(slice.clone()) }
                    }
                    RowSelection::Filter(filter) => Op::Filter { input, filter: filter.clone() },
                    RowSelection::Order(order) => Op::Reorder { input, order: *order },
                    RowSelection::Within(other) => {
                        Op::Member { input, member: self.rows(other)?.node }
                    }
                    RowSelection::Exclude(tables) => {
                        let excluded = self.all_rows(tables)?.iter().map(|it| it.node).collect();
                        Op::Exclude { input, excluded }
                    }
                };
                Rows { node: self.graph.add(id, op), ..rows }
            }
            Body::Derive { input, columns } => {
                let rows = self.rows(input)?;
                columns.iter().fold(rows, |rows, column| self.derive(id, rows, column))
            }
            Body::Drop { input, columns, params } => {
                let mut rows = self.rows(input)?;
                columns.iter().for_each(|column| rows.dropped.insert(column.text, step.name()));
                let columns = columns.iter().map(|column| column.text.into()).collect();
                let node = self.graph.add(id, Op::Drop { input: rows.node, columns });
                Rows { node: self.attach(id, node, params)?, ..rows }
            }
            Body::Concat { members } => {
                let tables = self.all_rows(members)?;
                let mut rows = tables.first()?.clone();
                for other in &tables[1..] {
                    rows.has_minority |= other.has_minority;
                    rows.dropped.meet(&other.dropped);
                }
                let inputs = tables.iter().map(|rows| rows.node).collect();
                let concat = Some(self.members.add(members, &tables));
                Rows { node: self.graph.add(id, Op::Concat { inputs }), concat, ..rows }
            }
            Body::Join { left, tables, key, asof } => {
                let (rows, tables) = (self.rows(left), self.all_rows(tables));
                let (mut rows, tables) = (rows?, tables?);
                tables.iter().for_each(|table| rows.dropped.meet(&table.dropped));
                let tables = tables.iter().map(|rows| rows.node).collect();
                let join = Join { left: rows.node, tables, key: key.clone(), asof: *asof };
                Rows { node: self.graph.add(id, Op::Join(Box::new(join))), ..rows }
            }
            Body::Predict { model, input, column, in_fold, params } => {
                let mut rows = self.rows(input)?;
                let value = self.predict(id, model, params, rows.node)?;
                rows.dropped.restore(column);
                let assign = Op::Assign { input: rows.node, column: Some((*column).into()), value };
                let input = self.graph.add(id, assign);
                let node = if *in_fold { input } else { self.graph.add(id, Op::Gather { input }) };
                Rows { node, ..rows }
            }
            body => return self.results(id, body),
        };
        Some(Value::Rows(rows))
    }

    fn split(&mut self, id: StepId, rows: &Rows<'t>, mut split: Box<Split>) -> NodeId {
        // Naming the source's own groups makes the same split as leaving them out.
        if let (Grouping::Columns(columns), Op::Source(source), None) =
            (&split.group, &self.graph.node(rows.source).op, rows.concat)
            && source.group.get() == Some(columns)
        {
            split.group = Grouping::Source;
        }
        self.graph.add(id, Op::Split { input: rows.node, split })
    }

    fn parts(
        &mut self,
        id: StepId,
        split: NodeId,
        tables: impl Iterator<Item = (Part, Rows<'t>)>,
    ) -> Value<'t> {
        let mut parts = Box::new([None, None, None]);
        for (part, rows) in tables {
            let node = self.graph.add(id, Op::Part { split, part });
            let name = format_compact!("{}.{}", self.graph.step(id).name, part.name());
            self.graph.set_name(node, name);
            parts[part as usize] = Some(Rows { node, ..rows });
        }
        Value::Parts(parts)
    }

    fn rows(&mut self, reference: &Ref<'t>) -> Option<Rows<'t>> {
        let mut rows = match (&self.values[reference.step as usize], reference.part) {
            (Value::Rows(rows), _) => rows.clone(),
            (Value::Parts(parts), Some(part)) => parts[part as usize].clone()?,
            _ => return None,
        };
        if let Some(name) = reference.member {
            let found = self.members.find(rows.concat, name, reference.word);
            let member = found.map_err(|problem| self.problems.push(problem)).ok()?;
            let op = Op::Member { input: rows.node, member: member.node };
            rows.node = self.graph.add(self.ids[reference.step as usize], op);
            rows.concat = member.concat;
            self.graph.set_name(rows.node, reference.word.text);
        }
        Some(rows)
    }

    fn all_rows(&mut self, references: &[Ref<'t>]) -> Option<Vec<Rows<'t>>> {
        let tables: Vec<_> = references.iter().filter_map(|table| self.rows(table)).collect();
        (tables.len() == references.len()).then_some(tables)
    }

    /// Applies one operator. Of a model, that is only what it does to its rows before it is fitted.
    fn stage(
        &mut self,
        id: StepId,
        stage: &Stage,
        mut input: NodeId,
        fit: Option<NodeId>,
    ) -> NodeId {
        let Stage { operator, action, looks_ahead, dedups, per_entity } = stage;
        let stateless = *action == Action::Transform && operator.learns == Learns::Nothing;
        if *action == Action::Resample {
            input = self.graph.add(id, Op::Resample { input, operator: operator.name.clone() });
        } else if *action == Action::Transform && !stateless {
            let (rows, operator) = (fit.unwrap_or(input), operator.clone());
            let op = match per_entity {
                true => Op::FitPerEntity { input: rows, operator },
                false => Op::Fit { input: rows, operator },
            };
            let fitted = self.graph.add(id, op);
            input = self.graph.add(id, Op::Apply { input, fitted });
        }
        if stateless || *looks_ahead || *dedups {
            let (operator, looks_ahead, dedups) = (operator.name.clone(), *looks_ahead, *dedups);
            input = self.graph.add(id, Op::Map { input, operator, looks_ahead, dedups });
        }
        input
    }

    fn derive(&mut self, id: StepId, mut rows: Rows<'t>, column: &Column<'t>) -> Rows<'t> {
        let (name, span) = (column.entry.name(), column.entry.key.span());
        let lost = column
            .formula
            .of
            .iter()
            .filter_map(|text| rows.dropped.check(SpannedString { text, span }));
        self.problems.extend(lost);
        rows.dropped.restore(name);
        let formula = Box::new(column.formula.clone());
        let op = Op::Derive { input: rows.node, column: name.into(), formula };
        Rows { node: self.graph.add(id, op), ..rows }
    }
}
