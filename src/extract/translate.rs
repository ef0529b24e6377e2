//! Walks one run of the code's graph, and gives each node its counterpart in the draft.

use imbl::OrdSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::columns::{Columns, Expr};
use super::draft::{Draft, Fit, Id, Item, Model, Use};
use super::tables::side_of;
use super::{Detail, Verdicts};
use crate::flow::{EvaluationKind, Flow};
use crate::graph::{Graph, Learns, NodeId, Op, Order, Part, Scenario, Size, StepId, Train};
use crate::rules::registry::{FUTURE_FEATURE, NO_HOLDOUT};

/// No more models than this get a line of transforms of their own.
const MAX_APART: usize = 200;

#[derive(Clone)]
pub struct Table<'g> {
    pub rows: Id,
    pub columns: Columns<'g>,
    /// A spec names them where a model is trained or used.
    pub choices: OrdSet<Id>,
    pub predicted_by: Option<Id>,
}

/// What has shaped a value.
#[derive(Clone, Default)]
pub struct Influence {
    fits: OrdSet<Id>,
    choices: OrdSet<Id>,
}

#[derive(Clone, Default)]
pub enum Value<'g> {
    #[default]
    Absent,
    Table(Table<'g>),
    Learnt(Influence),
    /// A model, a score or a choice, with what has been attached to it since.
    Step(Id, Influence),
}

pub struct Translator<'g, 'd> {
    pub graph: &'g Graph,
    pub draft: &'d mut Draft<'g>,
    pub detail: Detail,
    pub values: Vec<Value<'g>>,
    /// The tests and sides of all filters.
    pub filters: FxHashSet<(u64, bool)>,
    /// The slices that could be one side of a hold-out.
    pub sides: FxHashSet<(Part, Size)>,
    /// For each node, whether its table becomes a model's features, and is never scored itself.
    pub only_trained_on: Vec<bool>,
    pub shuffles: bool,
    pub has_duplicates: bool,
    verdicts: &'d Verdicts,
    /// The steps whose marks reach an evaluation.
    shapers: FxHashSet<StepId>,
    /// The models whose label is not read beside their features.
    unaligned: FxHashSet<NodeId>,
    /// For each model, the steps whose marks reach its own evaluations, if the detail calls for that.
    shapers_of: FxHashMap<NodeId, FxHashSet<StepId>>,
    /// The steps that make each fit.
    fitted_at: FxHashMap<Id, Vec<StepId>>,
    is_temporal: bool,
    /// The turns of a loop over settings are one model to a reader.
    first_models: FxHashMap<(StepId, &'g str), NodeId>,
}

pub fn run<'g>(
    flow: &Flow<'g>,
    scenario: &Scenario,
    detail: Detail,
    verdicts: &Verdicts,
    draft: &mut Draft<'g>,
) {
    let graph = flow.graph;
    let purposes: FxHashMap<_, _> =
        flow.evaluations.iter().map(|evaluation| (evaluation.node, evaluation.kind)).collect();
    let is_end =
        |node, op: &Op| purposes.contains_key(&node) || matches!(op, Op::Train(_) | Op::Select(_));
    let live = graph.upstream_of(is_end);
    let nodes =
        || graph.nodes().filter(|(id, _)| live[id.index()] && graph.is_reached(*id, scenario));
    let ops = || nodes().map(|(_, node)| &node.op);
    let mut this = Translator {
        graph,
        draft,
        detail,
        verdicts,
        values: vec![Value::Absent; live.len()],
        filters: (ops())
            .filter_map(|op| {
                if let Op::Filter { filter, .. } = op {
                    Some((filter.test, filter.holds))
                } else {
                    None
                }
            })
            .collect(),
        sides: ops()
            .filter_map(|op| if let Op::Slice { slice, .. } = op { side_of(slice) } else { None })
            .collect(),
        only_trained_on: only_trained_on(graph),
        shuffles: ops().any(|op| matches!(op, Op::Reorder { order: Order::Shuffled(_), .. })),
        has_duplicates: ops().any(|op| matches!(op, Op::Source(source) if source.duplicates)),
        shapers: flow.behind_evaluations().iter().map(|found| graph.node(found.0).step).collect(),
        unaligned: flow
            .models
            .iter()
            .filter(|model| !model.aligned)
            .map(|model| model.node)
            .collect(),
        shapers_of: if detail >= Detail::Columns { shapers_of(flow) } else { FxHashMap::default() },
        fitted_at: FxHashMap::default(),
        first_models: FxHashMap::default(),
        is_temporal: flow.models.iter().any(|model| model.temporal),
    };
    for (id, node) in nodes() {
        this.values[id.index()] = this.value(id, &node.op, scenario).unwrap_or_default();
    }

    // A score on the training rows is a diagnostic, and a model that nothing tests a by-product.
    let shows_training = verdicts.has(NO_HOLDOUT);
    let has_estimate = flow.evaluations.iter().any(|evaluation| evaluation.kind.is_estimate());
    let mut unread = FxHashMap::default();
    for (id, node) in nodes() {
        let root = match (&this.values[id.index()], purposes.get(&id)) {
            (Value::Table(table), Some(EvaluationKind::Unread)) => {
                // Of the tables that one call splits, the one that most was done to.
                let known = unread.entry(node.step).or_insert(table.rows);
                let fits = |rows: Id| this.draft.infos[rows].fits.len();
                if fits(table.rows) > fits(*known) {
                    *known = table.rows;
                }
                None
            }
            (Value::Step(step, _), Some(EvaluationKind::Training)) => {
                shows_training.then_some(*step)
            }
            (Value::Step(step, _), Some(_)) => Some(*step),
            (Value::Step(step, _), None) => match node.op {
                Op::Select(_) => Some(*step),
                Op::Train(_) => (!has_estimate).then_some(*step),
                _ => None,
            },
            _ => None,
        };
        this.draft.roots.extend(root);
    }
    this.draft.roots.extend(unread.into_values());
    if detail != Detail::Everything {
        this.draft.drop_idle_deliveries();
    }
    for model in flow.models.iter().filter(|model| model.temporal) {
        if let Value::Step(id, _) | Value::Table(Table { rows: id, .. }) =
            this.values[model.node.index()]
        {
            this.draft.temporal.insert(this.draft.infos[id].home);
        }
    }
}

fn shapers_of(flow: &Flow<'_>) -> FxHashMap<NodeId, FxHashSet<StepId>> {
    let shapers = flow.models.iter().take(MAX_APART).filter_map(|model| {
        let mut evaluations = flow
            .evaluations
            .iter()
            .filter(|evaluation| evaluation.model.node == model.node)
            .peekable();
        evaluations.peek()?;
        let steps = flow
            .collect_upstream_nodes(evaluations)
            .into_iter()
            .map(|found| flow.graph.node(found.0).step);
        Some((model.node, steps.collect()))
    });
    shapers.collect()
}

fn only_trained_on(graph: &Graph) -> Vec<bool> {
    let mut uses = vec![(false, false); graph.nodes().len()];
    for (id, node) in graph.nodes().rev() {
        let (trained, scored) = match &node.op {
            Op::Train(_) | Op::Predict { .. } => (true, false),
            Op::Score { .. } | Op::ExportPredictions { .. } => (false, true),
            _ => uses[id.index()],
        };
        if let Some(input) = node.op.inputs().first() {
            let known = &mut uses[input.index()];
            *known = (known.0 || trained, known.1 || scored);
        }
    }
    uses.into_iter().map(|(trained, scored)| trained && !scored).collect()
}

impl Influence {
    fn and(self, other: Self) -> Self {
        Self { fits: self.fits.union(other.fits), choices: self.choices.union(other.choices) }
    }
}

impl<'g> Translator<'g, '_> {
    fn value(&mut self, node: NodeId, op: &'g Op, scenario: &Scenario) -> Option<Value<'g>> {
        let item = match op {
            Op::Fit { input, operator } | Op::FitPerEntity { input, operator } => {
                let table = self.table(*input)?;
                let mut learnt = self.influence_of(&table);
                if self.shapers.contains(&self.graph.node(node).step) {
                    let per_entity = matches!(op, Op::FitPerEntity { .. });
                    // Messages add remarks to some names.
                    let name = operator.name.split(" (").next()?;
                    let fit = Fit { operator: name, per_entity, ..Fit::default() };
                    learnt.fits.insert(self.fit(fit, operator.learns, table.rows, node));
                }
                return Some(Value::Learnt(learnt));
            }
            Op::Predict { model, input } => {
                let Value::Step(model, attached) = self.values[model.index()].clone() else {
                    return None;
                };
                let mut table = self.table(*input)?;
                self.write_predictions(&mut table, node);
                self.shape(&mut table, &attached, node);
                table.rows = self.as_met_by(self.draft.model(model)?.node, table.rows);
                let columns = Columns::nameless(self.draft.exprs.add(Expr::Blurred(Vec::new())));
                return Some(Value::Table(Table { columns, predicted_by: Some(model), ..table }));
            }
            Op::Attach { value, selection: choice } => {
                let influence = self.influence(*choice);
                return Some(match self.values[value.index()].clone() {
                    Value::Table(mut table) => {
                        self.shape(&mut table, &influence, node);
                        Value::Table(table)
                    }
                    Value::Learnt(own) => Value::Learnt(own.and(influence)),
                    Value::Step(step, own) => Value::Step(step, own.and(influence)),
                    Value::Absent => Value::Absent,
                });
            }
            Op::Phi { options } => {
                let option = self.graph.select_arm(options, scenario)?;
                return Some(self.values[option.index()].clone());
            }
            Op::BestScore { selection: choice } => {
                return Some(self.values[choice.index()].clone());
            }
            Op::Train(train) => Item::Train(Box::new(self.train(node, train)?)),
            Op::Score { predictions, truth, metric } => {
                let mut table = self.table(*predictions)?;
                table.choices.extend(
                    truth.and_then(|truth| self.table(truth)).into_iter().flat_map(|it| it.choices),
                );
                let score = self.draft.add(Item::Evaluate(self.use_of(&table)?), node);
                let metrics = &mut self.draft.infos[score].metrics;
                let is_new = |metric: &&str| !metrics.contains(metric);
                metrics.extend(metric.as_deref().filter(is_new));
                return Some(Value::Step(score, Influence::default()));
            }
            Op::ExportPredictions { predictions } => {
                Item::Deliver(self.use_of(&self.table(*predictions)?)?)
            }
            Op::Select(select) => {
                let mut scores: Vec<_> =
                    select.scores.iter().filter_map(|&it| self.step(it)).collect();
                scores.sort_unstable();
                scores.dedup();
                scores.first()?;
                Item::Select { scores, step: self.graph.node(node).step }
            }
            _ => return self.table_op(node, op).map(Value::Table),
        };
        Some(Value::Step(self.draft.add(item, node), Influence::default()))
    }

    fn fit(&mut self, fit: Fit<'g>, learns: Learns, rows: Id, node: NodeId) -> Id {
        let (known, learns) = (self.draft.items.len(), Some((learns, self.draft.infos[rows].bare)));
        let fit = self.draft.add(Item::Fit(Fit { learns, ..fit }), node);
        self.fitted_at.entry(fit).or_default().push(self.graph.node(node).step);
        if fit >= known {
            self.draft.infos[fit].bare = rows;
        }
        fit
    }

    fn train(&mut self, node: NodeId, train: &'g Train) -> Option<Model<'g>> {
        let mut table = self.table(train.input)?;
        self.write_predictions(&mut table, node);
        let label = train.label.and_then(|label| self.table(label));
        let shapers = label.iter().map(|label| self.influence_of(label));
        let shapers = shapers.chain(train.params.iter().map(|&choice| self.influence(choice)));
        let influence = shapers.fold(Influence::default(), Influence::and);
        self.shape(&mut table, &influence, node);
        table.rows = self.as_met_by(node, table.rows);

        let exprs = &mut self.draft.exprs;
        if let Some(rest) = &mut table.columns.rest {
            rest.numeric &= !train.regression;
        }
        let label = label.map(|label| label.columns.as_one(exprs)).map(|label| {
            // Such a label still says how far ahead it looks, but no feature can be told to be it.
            match exprs.all[label] {
                Expr::Moved(..) => label,
                _ if self.unaligned.contains(&node) => exprs.add(Expr::Blurred(vec![label])),
                _ => label,
            }
        });
        let features = table.columns.all(exprs);
        let fits = &self.draft.infos[table.rows].fits;
        let watched = train.early_stopping.and_then(|rows| self.table(rows));
        let key = (self.graph.node(node).step, train.operator.as_str());
        Some(Model {
            node: if self.detail == Detail::Least {
                *self.first_models.entry(key).or_insert(node)
            } else {
                node
            },
            operator: &train.operator,
            input: table.rows,
            features,
            label,
            params: table.choices.into_iter().collect(),
            early_stopping: watched.map(|it| self.draft.before(it.rows, |fit| fits.contains(&fit))),
            from: train.from.and_then(|model| self.step(model)),
        })
    }

    /// `rows` without the transforms that only changed columns which `model` doesn't read.
    fn as_met_by(&mut self, model: NodeId, rows: Id) -> Id {
        let Some(shapers) = self.shapers_of.get(&model) else { return rows };
        let is_idle = |fit: &Id| {
            self.fitted_at
                .get(fit)
                .is_some_and(|steps| !steps.iter().any(|it| shapers.contains(it)))
        };
        let idle = self.draft.infos[rows].fits.iter().copied().filter(is_idle).collect();
        self.draft.without(rows, &idle, 0)
    }

    /// A model carries its transforms and choices, so the rows that it meets need not repeat them.
    pub fn use_of(&self, table: &Table<'g>) -> Option<Use> {
        let model = table.predicted_by?;
        let (fits, known) = (&self.draft.infos[model].fits, &self.draft.model(model)?.params);
        let is_new = |choice: &Id| *choice != model && !known.contains(choice);
        let params = table.choices.iter().copied().filter(is_new).collect();
        Some(Use { model, input: self.draft.before(table.rows, |fit| fits.contains(&fit)), params })
    }

    pub fn table(&self, node: NodeId) -> Option<Table<'g>> {
        match &self.values[node.index()] {
            Value::Table(table) => Some(table.clone()),
            _ => None,
        }
    }

    fn step(&self, node: NodeId) -> Option<Id> {
        match self.values[node.index()] {
            Value::Step(step, _) => Some(step),
            _ => None,
        }
    }

    pub fn influence_of(&self, table: &Table<'g>) -> Influence {
        Influence {
            fits: self.draft.infos[table.rows].fits.clone(),
            choices: table.choices.clone(),
        }
    }

    pub fn influence(&self, node: NodeId) -> Influence {
        match &self.values[node.index()] {
            Value::Absent => Influence::default(),
            Value::Table(table) => self.influence_of(table),
            Value::Learnt(influence) => influence.clone(),
            Value::Step(step, attached) => {
                let choices = match &self.draft.items[*step] {
                    Item::Select { .. } => OrdSet::unit(*step),
                    Item::Train(model) if model.early_stopping.is_some() => OrdSet::unit(*step),
                    Item::Train(model) => model.params.iter().copied().collect(),
                    _ => OrdSet::new(),
                };
                attached.clone().and(Influence { choices, fits: OrdSet::new() })
            }
        }
    }

    pub fn shape(&mut self, table: &mut Table<'g>, by: &Influence, node: NodeId) {
        table.rows = self.draft.apply(table.rows, &by.fits, node);
        table.choices = std::mem::take(&mut table.choices).union(by.choices.clone());
    }

    /// A spec's transform touches every column, so in time it would spoil more than the code's.
    pub fn looks_ahead_matters(&self, node: NodeId) -> bool {
        let step = self.graph.node(node).step;
        self.shapers.contains(&step)
            && (!self.is_temporal || self.verdicts.has_at(FUTURE_FEATURE, step))
    }
}
