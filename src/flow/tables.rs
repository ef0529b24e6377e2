//! What each operation on tables does to their rows and columns.

use std::rc::Rc;

use super::Flow;
use super::columns::Columns;
use super::evaluation::Evaluation;
use super::history::{Derivation, Event, ProvenanceId, TaintKind};
use super::overlap::Overlap;
use super::reach::OffsetInterval;
use super::rows::{RowRestriction, RowsId};
use super::value::{RowState, Table, Taint, Value};
use crate::graph::{Fact, Formula, Join, NodeId, Op, Part, PredefinedSplit, Source, Window};
use crate::text::Name;

/// A concat is searched for repeated rows among this many of its inputs.
const MAX_COMPARED: usize = 32;

pub fn merged_facts(a: &Rc<Source>, b: &Rc<Source>) -> Rc<Source> {
    if Rc::ptr_eq(a, b) { a.clone() } else { Rc::new(a.merged(b)) }
}

fn names(columns: &[Name]) -> impl Iterator<Item = &str> {
    columns.iter().map(Name::as_str)
}

impl<'g> Flow<'g> {
    pub(super) fn table_op(&mut self, id: NodeId, op: &'g Op) -> Option<Table<'g>> {
        if let Op::Source(source) = op {
            let table = self.source(id, source);
            return Some(self.apply_time_hint(id, table));
        }
        let inputs = op.inputs();
        let mut table = self.take_table(*inputs.first()?)?;
        match op {
            Op::Slice { slice, .. } => {
                let rows = self.rows.slice(table.held.rows, (**slice).clone(), table.held.order);
                self.narrow(id, &mut table.held, rows);
            }
            Op::Filter { filter, .. } => {
                let rows = self.rows.narrow(table.held.rows, RowRestriction::Filter(filter));
                self.narrow(id, &mut table.held, rows);
            }
            Op::Reorder { order, .. } => {
                (table.held.order, table.held.ordered_at) = (Some(*order), Some(id))
            }
            Op::Concat { inputs } => self.concat(id, &mut table, &inputs[1..]),
            Op::Member { member, .. } => {
                let member = self.take_table(*member)?.held;
                if self.rows.contains(table.held.rows, member.rows) {
                    let RowState { duplicates, resampled, .. } = table.held;
                    table.held = RowState { duplicates, resampled, ..member };
                } else {
                    table.held.rows =
                        self.rows.narrow(table.held.rows, RowRestriction::Within(member.rows));
                }
            }
            Op::Exclude { excluded, .. } => {
                let tables = excluded.iter().filter_map(|&node| self.take_table(node));
                let sets: Vec<_> = tables.map(|table| table.held.rows).collect();
                let excluded = self.rows.union(&sets);
                let rows = self.rows.narrow(table.held.rows, RowRestriction::Without(excluded));
                self.narrow(id, &mut table.held, rows);
            }
            Op::Gather { input } => {
                let before = self.gathered_from.get(input).unwrap_or(&table.held).clone();
                self.gathered_from.insert(id, before);
                self.gather(&mut table);
            }
            Op::Resample { .. } => self.resample(id, table.held.rows, &mut table.held),
            Op::Apply { fitted, .. } => {
                let learnt = self.take(*fitted).taint();
                table.taint = self.both(table.taint, learnt);
            }
            Op::Map { looks_ahead, dedups, .. } => {
                table.held.duplicates &= !dedups;
                if *looks_ahead {
                    let event =
                        self.history.add(Event::LooksAhead { node: id }, ProvenanceId::BLANK);
                    table.taint.history = self.history.union([table.taint.history, event]);
                }
            }
            Op::Derive { column, formula, .. } => self.derive(id, &mut table, column, formula),
            Op::Shift { formula, .. } => {
                if let (Some(entity), Fact::Implied(group)) =
                    (self.graph.hints.entity_shifts.get(&id), &table.held.facts.group)
                    && group.contains(entity)
                {
                    self.history.unordered_shifts.insert(id);
                }
                let reach = OffsetInterval::of(formula, table.held.facts.frequency);
                Rc::make_mut(&mut table.columns).move_all(id, reach, &mut self.history);
            }
            Op::Drop { columns, .. } => {
                names(columns).for_each(|column| Rc::make_mut(&mut table.columns).drop(column));
                table.picked_at = Some(id);
            }
            Op::Keep { columns, .. } => {
                table.columns =
                    Rc::new(table.columns.keep(names(columns), self.graph, &mut self.history));
                table.picked_at = Some(id);
            }
            Op::Aggregate { .. } => {
                table.held.duplicates = false;
                if matches!(table.held.facts.time, Fact::Guessed(_)) {
                    let facts = Rc::make_mut(&mut table.held.facts);
                    (facts.time, facts.time_evidence) = (Fact::Open, None);
                }
                if !table.held.facts.group.is_stated() {
                    Rc::make_mut(&mut table.held.facts).group = Fact::Absent;
                }
            }
            Op::Numeric { .. } => {
                Rc::make_mut(&mut table.columns)
                    .keep_numeric(self.graph.hints.one_hot_encodings.contains(&id));
                table.picked_at = Some(id);
            }
            Op::ForgetColumns { .. } => {
                let features = table.columns.features(&mut self.history);
                table.columns = Rc::new(Columns::nameless(self.history.add(Event::Blur, features)));
            }
            Op::Assign { column, value, .. } => {
                self.assign(id, &mut table, column.as_deref(), *value)
            }
            Op::ConcatColumns { inputs } => {
                for &input in &inputs[1..] {
                    if let Some(other) = self.take_table(input) {
                        self.absorb(&mut table, &other);
                        table.picked_at = Some(id);
                    }
                }
            }
            Op::Join(join) => self.join(id, &mut table, join),
            _ => {}
        }
        Some(self.apply_time_hint(id, table))
    }

    /// Guesses the time order that the node `id` hints at. Rows of entities are not one series.
    fn apply_time_hint(&self, id: NodeId, mut table: Table<'g>) -> Table<'g> {
        if let Some(evidence) = self.graph.hints.time_orders.get(&id)
            && table.held.facts.time == Fact::Open
            && table.held.facts.group.get().is_none()
        {
            let facts = Rc::make_mut(&mut table.held.facts);
            (facts.time, facts.time_evidence) = (Fact::Guessed(evidence.clone()), Some(id));
        }
        table
    }

    fn source(&mut self, id: NodeId, source: &'g Source) -> Table<'g> {
        let rows = self.rows.source(&source.path);
        let facts = Rc::new(source.clone());
        Table {
            held: RowState {
                rows,
                order: None,
                ordered_at: None,
                facts,
                duplicates: source.duplicates,
                resampled: ProvenanceId::BLANK,
                narrowed_at: None,
            },
            columns: Rc::new(Columns::of_source(id, source, &mut self.history)),
            taint: Taint::NONE,
            picked_at: None,
            predicted_by: None,
        }
    }

    fn narrow(&mut self, id: NodeId, held: &mut RowState, rows: RowsId) {
        self.makers.entry(rows).or_insert(id);
        self.narrowings.insert(id, (held.clone(), rows));
        (held.rows, held.narrowed_at) = (rows, Some(id));
    }

    fn resample(&mut self, node: NodeId, rows: RowsId, held: &mut RowState) {
        held.resampled = self
            .history
            .add(Event::Marked { node, mark: TaintKind::Resampled, rows }, held.resampled);
    }

    pub(super) fn given(&mut self, id: NodeId, given: &PredefinedSplit) -> Option<Value<'g>> {
        let tables: Rc<[Table<'g>]> =
            given.parts.iter().map(|part| self.take_table(part.1)).collect::<Option<_>>()?;
        for table in tables.iter() {
            self.givens.entry(table.held.rows).or_default().push((id, tables.clone()));
        }
        Some(Value::Given(tables))
    }

    /// A test part that no model or score depends on adds an evaluation to `unread`.
    pub(super) fn part(
        &mut self,
        id: NodeId,
        split: NodeId,
        part: Part,
        unread: &mut Vec<Evaluation<'g>>,
    ) -> Option<Table<'g>> {
        let is_unread = part == Part::Test && !self.used[id.index()];
        match (self.take(split), &self.graph.node(split).op) {
            (Value::Table(mut table), Op::Split { split, .. }) => {
                let (whole, order) = (table.held.clone(), table.held.order);
                let rows =
                    self.rows.narrow(whole.rows, RowRestriction::Part { split, order, part });
                self.narrow(id, &mut table.held, rows);
                if is_unread && !split.presumed {
                    let rows = self.rows.narrow(
                        whole.rows,
                        RowRestriction::Part { split, order, part: Part::Train },
                    );
                    let train = Table { held: RowState { rows, ..whole }, ..table.clone() };
                    unread.push(self.unread_evaluation(id, &train, &table));
                }
                Some(table)
            }
            (Value::Given(tables), Op::Given(given)) => {
                let table =
                    |part| tables.get(given.parts.iter().position(|named| named.0 == part)?);
                if let Some((train, test)) =
                    table(Part::Train).zip(table(part)).filter(|_| is_unread)
                {
                    unread.push(self.unread_evaluation(id, train, test));
                }
                table(part).cloned()
            }
            _ => None,
        }
    }

    /// Takes in the columns of `other` and whatever has shaped it.
    fn absorb(&mut self, table: &mut Table<'g>, other: &Table<'g>) {
        if !Rc::ptr_eq(&table.columns, &other.columns) {
            Rc::make_mut(&mut table.columns).merge(&other.columns, &mut self.history);
        }
        table.taint = self.both(table.taint, other.taint);
    }

    fn concat(&mut self, id: NodeId, table: &mut Table<'g>, others: &[NodeId]) {
        let mut sets = vec![table.held.rows];
        let mut repeated = Vec::new();
        for &other in others {
            let Some(other) = self.take_table(other) else { continue };
            let rows = other.held.rows;
            // Rows that come back from a resampler are that resampler's doing.
            let compared =
                if other.held.resampled == table.held.resampled { MAX_COMPARED } else { 0 };
            for &earlier in sets.iter().take(compared) {
                if self.rows.contains(earlier, rows) {
                    repeated.push(rows);
                } else if self.rows.contains(rows, earlier) {
                    repeated.push(earlier);
                }
            }
            sets.push(rows);
            self.absorb(table, &other);
            table.held.facts = merged_facts(&table.held.facts, &other.held.facts);
            table.held.duplicates |= other.held.duplicates;
            table.held.resampled = self.history.union([table.held.resampled, other.held.resampled]);
        }
        let rows = self.rows.union(&sets);
        self.concatenated_rows.insert(id, sets);
        if rows != table.held.rows {
            (table.held.rows, table.held.narrowed_at) = (rows, None);
        }
        if !repeated.is_empty() {
            let repeated = self.rows.union(&repeated);
            self.resample(id, repeated, &mut table.held);
        }
    }

    fn gather(&mut self, table: &mut Table<'g>) {
        let is_training_side = |rows| {
            matches!(self.rows.cut(rows), Some((_, RowRestriction::Part { part: Part::Train, .. })))
        };
        let Some(fold) =
            self.rows.nearest_split(table.held.rows).filter(|&fold| !is_training_side(fold))
        else {
            return;
        };
        let Some(whole) = self.rows.all_folds(fold) else { return };
        let before = self
            .narrowing_to(table.held.narrowed_at, fold)
            .and_then(|node| self.narrowings.get(&node));
        (table.held.rows, table.held.narrowed_at) =
            (whole, before.and_then(|(held, _)| held.narrowed_at));
        if table.predicted_by.take().is_some() {
            let predictions = table.columns.features(&mut self.history);
            table.columns =
                Rc::new(Columns::nameless(self.history.add(Event::OutOfFold, predictions)));
        }
    }

    pub(super) fn fit(&mut self, id: NodeId, input: NodeId) -> Option<Value<'g>> {
        let table = self.take_table(input)?;
        let contents = self.contents(&table);
        self.fitted_on.insert(id, contents.history);
        let event = Event::Marked { node: id, mark: TaintKind::Fitted, rows: table.held.rows };
        Some(Value::Learnt(Taint {
            history: self.history.add(event, contents.history),
            ..contents
        }))
    }

    fn derive(&mut self, id: NodeId, table: &mut Table<'g>, column: &'g str, formula: &'g Formula) {
        let (facts, graph) = (&table.held.facts, self.graph);
        let of: smallvec::SmallVec<_, 4> =
            names(&formula.of).map(|of| table.columns.get(of, graph, &mut self.history)).collect();
        let of = self.history.union(of);
        let history = if formula.window == Window::All && facts.time.get().is_none() {
            self.fitted_on.insert(id, of);
            self.history
                .add(Event::Marked { node: id, mark: TaintKind::Fitted, rows: table.held.rows }, of)
        } else {
            let reach = OffsetInterval::of(formula, facts.frequency);
            self.history.derive(Derivation { node: id, column: Some(column), reach }, of)
        };
        let new = !facts.after_outcome.iter().any(|name| name == column)
            && !self.delayed_columns.contains(column);
        Rc::make_mut(&mut table.columns).set(column, history, new, &mut self.history);
    }

    fn assign(
        &mut self,
        id: NodeId,
        table: &mut Table<'g>,
        column: Option<&'g str>,
        value: NodeId,
    ) {
        let value = match self.take(value) {
            Value::Table(mut value) => {
                self.gather(&mut value);
                self.contents(&value)
            }
            other => other.taint(),
        };
        table.taint.selections = self.selections.union(table.taint.selections, value.selections);
        if let Some(name) = column {
            let history = self.history.derive(
                Derivation { node: id, column, reach: OffsetInterval::OWN_ROW },
                value.history,
            );
            Rc::make_mut(&mut table.columns).set(name, history, false, &mut self.history);
        } else {
            let marks = self.history.add(Event::Marks, value.history);
            table.taint.history = self.history.union([table.taint.history, marks]);
        }
    }

    fn join(&mut self, id: NodeId, table: &mut Table<'g>, join: &'g Join) {
        for &other in &join.tables {
            let Some(mut other) = self.take_table(other) else { continue };
            if let (Some(left), Some(right)) =
                (table.held.facts.time.get(), other.held.facts.time.get())
                && other.held.facts.time.is_stated()
                && !join.asof
                && !join.key.iter().any(|key| key == left || key == right)
            {
                Rc::make_mut(&mut other.columns).move_all(
                    id,
                    OffsetInterval::ANY_ROW,
                    &mut self.history,
                );
            }
            self.absorb(table, &other);
        }
    }

    /// Whether `a` and `b` share rows for certain.
    pub fn meet(&mut self, a: RowsId, b: RowsId) -> bool {
        self.rows.overlap(a, b) == Overlap::Yes
    }
}
