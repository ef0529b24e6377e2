//! Training, predicting, scoring and choosing.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::Flow;
use super::columns::Columns;
use super::evaluation::EvaluationKind;
use super::history::{Event, ProvenanceId, TaintKind};
use super::rows::{RowRestriction, RowsId};
use super::selections::{Selection, SelectionsId};
use super::value::{Model, RowState, Score, Table, Taint, Value};
use crate::graph::{Axis, Bound, Fact, Length, NodeId, Select, Source, Train};

impl<'g> Flow<'g> {
    pub(super) fn train(&mut self, id: NodeId, train: &'g Train) -> Option<Value<'g>> {
        let table = self.take_table(train.input)?;
        let label = train.label.and_then(|label| self.take_table(label));
        let mut model = self.describe(id, &table, label.as_ref());
        let mut taint = self.contents(&table);
        let label_history = model.label.unwrap_or(ProvenanceId::BLANK);
        taint.history = self.history.union([taint.history, label_history, table.held.resampled]);
        if let Some(label) = &label {
            taint.selections = self.selections.union(taint.selections, label.taint.selections);
        }
        for &selection in &train.params {
            let selection = self.take(selection).taint();
            taint = self.both(taint, selection);
        }

        let mut rows = table.held.rows;
        if train.outlives_fold {
            rows = self.rows_of_earlier_folds(rows);
        }
        let event = if train.fits {
            Event::Marked { node: id, mark: TaintKind::Trained, rows }
        } else {
            Event::Marks
        };
        taint.history = self.history.add(event, taint.history);
        model.trained = train.fits.then_some(rows);
        if let Some(Value::Model(earlier, before)) = train.from.map(|from| self.take(from)) {
            taint = self.both(taint, before);
            let sets: Vec<_> = model.trained.into_iter().chain(earlier.trained).collect();
            model.trained = (!sets.is_empty()).then(|| self.rows.union(&sets));
        }

        let model = Rc::new(model);
        self.models.push(model.clone());
        let watched = train.early_stopping.and_then(|rows| self.take_table(rows));
        if let Some(watched) = watched.filter(|watched| watched.held.rows != table.held.rows) {
            let evaluation =
                self.add_evaluation(id, EvaluationKind::Stopping, &model, &watched.held, taint);
            let (rows, published) = (watched.held.rows, train.stopping_published);
            let selection = Selection {
                node: id,
                rows,
                evaluations: vec![evaluation],
                ends_loop: None,
                published,
            };
            taint.selections = self.selections.add(selection, taint.selections);
        }
        Some(Value::Model(model, taint))
    }

    /// What a model of `table` would read. Without `label`, that is the source's target.
    pub(super) fn describe(
        &mut self,
        node: NodeId,
        table: &Table<'g>,
        label: Option<&Table<'g>>,
    ) -> Model {
        let features = self.contents(table).history;
        // An autoencoder's label is its own input, which is no target among the features.
        let aligned = label.is_none_or(|label| {
            label.held.rows == table.held.rows && !Rc::ptr_eq(&label.columns, &table.columns)
        });
        let label = label.map(|label| self.contents(label).history).or(table.columns.label());
        let facts = &table.held.facts;
        let (moved_at, ahead) = {
            let label = self.history.get(label.unwrap_or(ProvenanceId::BLANK));
            (self.history.get(features).moved_at.or(label.moved_at), label.ahead)
        };
        let mut input = table.held.clone();
        if moved_at.is_some() && matches!(facts.time, Fact::Open | Fact::Guessed(_)) {
            let facts = Rc::make_mut(&mut input.facts);
            facts.time_evidence = moved_at;
            // A shift confirms the guess.
            if facts.time != Fact::Open {
                facts.time = Fact::Implied("a shifted or rolling column".into());
            }
        }
        Model {
            node,
            input,
            trained: Some(table.held.rows),
            features,
            label,
            aligned,
            picked_at: table.picked_at,
            temporal: facts.time.get().is_some()
                || (facts.time == Fact::Open && moved_at.is_some()),
            horizon: facts
                .get_horizon()
                .unwrap_or_default()
                .longer(ahead, facts.frequency)
                .longer(Default::default(), None),
            label_latency: self.compute_label_latency(label, facts),
        }
    }

    /// The longest of the source's `latency` and the latencies of the columns that `label` reads.
    fn compute_label_latency(&self, label: Option<ProvenanceId>, facts: &Source) -> Length {
        let mut latency = facts.latency.unwrap_or_default();
        let mut stack = Vec::from_iter(label.filter(|_| !self.delayed_columns.is_empty()));
        let mut visited = FxHashSet::default();
        while let Some(id) = stack.pop() {
            let entry = self.history.get(id);
            if let Event::Read { source, column } = entry.event
                && let Some(source) = self.graph.source(source)
                && let Some(&column_latency) = source.column_latencies.get(column)
            {
                latency = latency.longer(column_latency, facts.frequency);
            }
            stack.extend(
                entry.parents.iter().filter(|&&parent| entry.reads && visited.insert(parent)),
            );
        }
        latency
    }

    /// What a model that is never reset has been trained on by its last fold.
    fn rows_of_earlier_folds(&self, rows: RowsId) -> RowsId {
        let fold = self
            .rows
            .ancestors(rows)
            .filter_map(|rows| self.rows.cut(rows))
            .find(|(_, cut)| cut.is_fold());
        match fold {
            // Walking forward, earlier folds train on earlier rows only.
            Some((whole, RowRestriction::Part { split, .. })) if !split.runs_forward() => whole,
            _ => rows,
        }
    }

    pub(super) fn predict(
        &mut self,
        id: NodeId,
        model: NodeId,
        input: NodeId,
    ) -> Option<Table<'g>> {
        let (model, mut table) = (self.take(model), self.take_table(input)?);
        let Value::Model(model, learnt) = model else { return None };
        // A stacked model that was trained inside a fold predicts that fold, and not all folds.
        if let Some((fold, trained)) = self.gathered_from.get(&input).cloned().zip(model.trained)
            && self.meet(trained, table.held.rows)
            && self.rows.overlap(trained, fold.rows) == super::Overlap::No
        {
            table.held = fold;
        }
        let contents = self.contents(&table);
        let mut taint = self.both(learnt, contents);
        taint.history = self.history.add(Event::Blur, taint.history);
        // What is done to every column of these rows alone is a feature of the model too.
        if model.temporal && table.taint.history != ProvenanceId::BLANK {
            self.models.push(Rc::new(Model { features: table.taint.history, ..(*model).clone() }));
        }
        let rows = table.held.rows;
        if model.trained.is_some_and(|trained| self.meet(trained, rows)) {
            // An encoder that saw no labels cannot pass them on.
            if model.label.is_some() || self.graph.shows_every_selection {
                self.in_sample.push(id);
                taint.history = self.history.add(
                    Event::Marked { node: id, mark: TaintKind::InSample, rows },
                    taint.history,
                );
            }
        } else if self.feeds_a_column(id) {
            self.add_evaluation(id, EvaluationKind::Feature, &model, &table.held, taint);
        }
        Some(Table {
            held: table.held,
            columns: Rc::new(Columns::nameless(taint.history)),
            taint: Taint { history: ProvenanceId::BLANK, ..taint },
            picked_at: None,
            predicted_by: Some(model),
        })
    }

    fn feeds_a_column(&self, predictions: NodeId) -> bool {
        use crate::graph::Op::{Assign, Gather};
        self.graph
            .dag()
            .neighbors(predictions)
            .any(|user| matches!(self.graph.node(user).op, Assign { .. } | Gather { .. }))
    }

    pub(super) fn score(
        &mut self,
        id: NodeId,
        predictions: NodeId,
        truth: Option<NodeId>,
    ) -> Option<Value<'g>> {
        let table = self.take_table(predictions)?;
        let model = table.predicted_by.clone()?;
        let mut taint = self.contents(&table);
        // Scaling the true labels along with the training ones is found on the model's side.
        if let Some(truth) = truth.and_then(|truth| self.take_table(truth)) {
            taint.selections = self.selections.union(taint.selections, truth.taint.selections);
        }
        let kind = if self.is_training_set(&model, &table.held) {
            EvaluationKind::Training
        } else {
            EvaluationKind::Score
        };
        let evaluation = self.add_evaluation(id, kind, &model, &table.held, taint);
        self.evaluation_of.insert(id, evaluation);
        Some(Value::Score(Score {
            rows: table.held.rows,
            selections: taint.selections,
            evaluation,
        }))
    }

    /// Whether `held` is a model's own input, or a glance at some of it that no split set aside.
    fn is_training_set(&self, model: &Model, held: &RowState) -> bool {
        /// So few rows are an illustration, not a test set.
        const GLANCE: i64 = 20;
        let is_test_part = matches!(self.rows.cut(held.rows), Some((_, cut @ RowRestriction::Part { part: crate::graph::Part::Test, .. })) if !cut.is_fold());
        // A model that continued its training on the test part is still tested there.
        if is_test_part && model.trained != Some(model.input.rows) {
            return false;
        }
        let is_part = self.rows.nearest_split(model.input.rows).is_some();
        let sets_aside = |rows| match self.rows.cut(rows) {
            Some((_, RowRestriction::Part { .. })) => true,
            Some((_, RowRestriction::Slice { slice, .. })) => {
                !slice.moves
                    && (slice.from != Bound::start()
                        || !(is_part || slice.to.constant().is_some_and(|rows| rows <= GLANCE)))
            }
            _ => false,
        };
        // The first rows of a table, for a model that was trained on its first rows.
        let head_of = |rows| {
            self.rows.cut(rows).filter(|(_, cut)| matches!(cut, RowRestriction::Slice { slice, .. } if slice.axis == Axis::Position && slice.from == Bound::start())).map(|(whole, _)| whole)
        };
        let input = head_of(model.input.rows)
            .filter(|&whole| {
                head_of(held.rows) == Some(whole) && self.rows.nearest_split(whole).is_some()
            })
            .unwrap_or(model.input.rows);
        let stop = self.rows.ancestors(held.rows).find(|&rows| rows == input || sets_aside(rows));
        model.trained.is_some() && stop == Some(input)
    }

    pub(super) fn deliver(&mut self, id: NodeId, predictions: NodeId) -> Option<Value<'g>> {
        let table = self.take_table(predictions)?;
        let model = table.predicted_by.clone()?;
        if self.rows.overlap(model.trained?, table.held.rows) == super::Overlap::No {
            let taint = self.contents(&table);
            self.add_evaluation(id, EvaluationKind::Delivery, &model, &table.held, taint);
        }
        None
    }

    pub(super) fn select(&mut self, id: NodeId, select: &Select) -> Option<Value<'g>> {
        let mut scores = Vec::new();
        for &score in &select.scores {
            if let Value::Score(score) | Value::Selection(score) = self.take(score) {
                scores.push(score);
            }
        }
        let first = *scores.first()?;
        let sets: Vec<_> = scores
            .iter()
            .map(|score| self.rows.all_folds(score.rows).unwrap_or(score.rows))
            .collect();
        let selection = Selection {
            node: id,
            rows: self.rows.union(&sets),
            evaluations: scores.iter().map(|score| score.evaluation).collect(),
            ends_loop: scores.iter().find_map(|score| {
                self.rows.all_folds(score.rows).and(self.rows.nearest_split(score.rows))
            }),
            published: select.published,
        };
        let earlier = scores
            .iter()
            .fold(SelectionsId::NONE, |all, score| self.selections.union(all, score.selections));
        Some(Value::Selection(Score {
            selections: self.selections.add(selection, earlier),
            ..first
        }))
    }

    pub(super) fn winner(&mut self, id: NodeId, selection: NodeId) -> Option<Value<'g>> {
        let Value::Selection(score) = self.take(selection) else { return None };
        self.evaluation_of.insert(id, score.evaluation);
        Some(Value::Score(score))
    }

    pub(super) fn attach(&mut self, value: NodeId, selection: NodeId) -> Option<Value<'g>> {
        let (mut value, selection) = (self.take(value), self.take(selection).taint());
        match &mut value {
            Value::Table(Table { taint, .. }) | Value::Learnt(taint) | Value::Model(_, taint) => {
                *taint = self.both(*taint, selection);
            }
            Value::Score(score) | Value::Selection(score) => {
                score.selections = self.selections.union(score.selections, selection.selections)
            }
            Value::Absent | Value::Given(_) => {}
        }
        Some(value)
    }
}
