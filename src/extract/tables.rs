//! Turns the code's operations on tables into steps, leaving out those that change no verdict.

use imbl::OrdSet;

use super::Detail;
use super::columns::{Columns, Expr};
use super::draft::{Change, Fit, Id, Item};
use super::translate::{Table, Translator, Value};
use crate::graph::{
    Axis, Bound, Filter, Length, Method, NodeId, Op, Order, Part, Predicate, Size, Slice, Split,
};
use crate::text::Name;

/// The side and the size of a hold-out in time, if a slice is the start or the rest of a table.
pub fn side_of(slice: &Slice) -> Option<(Part, Size)> {
    let (part, cut) = match (slice.from == Bound::start(), slice.to == Bound::end()) {
        (true, false) => (Part::Train, &slice.to),
        (false, true) => (Part::Test, &slice.from),
        _ => return None,
    };
    let size = match (Bound::WHOLE - cut.share, cut.offset) {
        (0, offset @ ..0) => Size::Length(Length::rows(offset.saturating_neg())),
        (rest @ 1..Bound::WHOLE, 0) => Size::Share(rest as f64 / Bound::WHOLE as f64),
        _ => return None,
    };
    (slice.axis == Axis::Position && !slice.moves && cut.terms.is_empty()).then_some((part, size))
}

impl<'g> Translator<'g, '_> {
    pub fn table_op(&mut self, node: NodeId, op: &'g Op) -> Option<Table<'g>> {
        if let Op::Source(source) = op {
            let rows = self.draft.add(Item::Source(&source.path), node);
            let columns = Columns::of_source(rows);
            return Some(Table { rows, columns, choices: OrdSet::new(), predicted_by: None });
        }
        let mut table = self.table(*op.inputs().first()?)?;
        if matches!(op, Op::ConcatColumns { .. } | Op::Split { .. })
            && self.only_trained_on[node.index()]
        {
            self.write_predictions(&mut table, node);
        }
        if let Some(change) = self.change_of(node, op, &mut table) {
            table.rows = self.draft.change(table.rows, change, node);
        }
        Some(table)
    }

    /// Does all to `table` but the last change to its rows.
    fn change_of(&mut self, node: NodeId, op: &'g Op, table: &mut Table<'g>) -> Option<Change<'g>> {
        let names = |columns: &'g [Name]| columns.iter().map(Name::as_str);
        let exprs = &mut self.draft.exprs;
        match op {
            Op::Split { split, .. } => return Some(Change::Split(split.clone())),
            Op::Part { part, .. } => return Some(Change::Part(*part)),
            Op::Slice { slice, .. } => return Some(self.slice(node, slice, table)),
            Op::Filter { filter, .. } => {
                return self.counts(filter).then_some(Change::Filter(filter));
            }
            Op::Reorder { order, .. } => {
                let counts = self.detail == Detail::Everything
                    || self.shuffles
                    || matches!(order, Order::Shuffled(_));
                return counts.then_some(Change::Reorder(*order));
            }
            Op::Member { member, .. } => return Some(Change::Within(self.table(*member)?.rows)),
            Op::Resample { operator, .. } => return Some(Change::Resample(operator)),
            Op::Join(join) => {
                let mut others: Vec<_> =
                    join.tables.iter().filter_map(|&it| self.table(it)).collect();
                for other in &mut others {
                    self.write_predictions(other, node);
                    table.columns.merge(&other.columns, &mut self.draft.exprs);
                    table.choices.extend(other.choices.iter().copied());
                }
                // A summary of the table itself brings in nothing but what was fitted for it.
                let home = |table: &Table<'_>| self.draft.infos[table.rows].home;
                let (own, others): (Vec<_>, Vec<_>) =
                    others.into_iter().partition(|other| join.asof && home(other) == home(table));
                own.iter().for_each(|other| self.absorb(table, other, node));
                let tables: Vec<_> = others.iter().map(|other| other.rows).collect();
                return (!tables.is_empty()).then_some(Change::Join {
                    tables,
                    key: &join.key,
                    asof: join.asof,
                });
            }
            Op::Concat { inputs } => self.concat(node, &inputs[1..], table),
            Op::Gather { .. } => self.gather(table, node),
            Op::Apply { fitted, .. } => self.shape(table, &self.influence(*fitted), node),
            Op::Map { operator, looks_ahead, dedups, .. } => {
                let looks_ahead = *looks_ahead && self.looks_ahead_matters(node);
                let dedups =
                    *dedups && (self.detail == Detail::Everything || self.drops_rows(node));
                let fit = Fit { operator, looks_ahead, dedups, ..Fit::default() };
                let fits = (looks_ahead || dedups).then(|| self.draft.add(Item::Fit(fit), node));
                table.rows = self.draft.apply(table.rows, &fits.into_iter().collect(), node);
            }
            Op::Derive { column, formula, .. } => {
                let of = names(&formula.of).map(|of| table.columns.get(of, exprs)).collect();
                let derived = exprs.add(Expr::Moved(of, node));
                table.columns.set(column, derived, exprs);
            }
            Op::Shift { .. } => table.columns = table.columns.moved(node, exprs),
            Op::Drop { columns, .. } => {
                names(columns).for_each(|column| table.columns.drop(column))
            }
            Op::Keep { columns, .. } => table.columns = table.columns.keep(names(columns), exprs),
            Op::Numeric { .. } => {
                table.columns.rest.iter_mut().for_each(|rest| rest.numeric = true)
            }
            Op::ForgetColumns { .. } => {
                let all = table.columns.all(exprs);
                table.columns = Columns::nameless(exprs.add(Expr::Blurred(all)));
            }
            Op::Assign { column, value, .. } => self.assign(node, table, column.as_deref(), *value),
            Op::ConcatColumns { inputs } => {
                for &input in &inputs[1..] {
                    let Some(mut other) = self.table(input) else { continue };
                    // Of a blend, the first model is the one that is scored.
                    if other.predicted_by != table.predicted_by {
                        self.write_beside(table, &mut other, node);
                    }
                    table.columns.merge(&other.columns, &mut self.draft.exprs);
                    self.absorb(table, &other, node);
                }
            }
            _ => {}
        }
        None
    }

    /// Removing copies is worth a step where it is done to a whole table.
    fn drops_rows(&self, node: NodeId) -> bool {
        self.graph.node(node).name.is_some() || self.has_duplicates
    }

    fn counts(&self, filter: &Filter) -> bool {
        self.detail != Detail::Least
            || !matches!(filter.kind, Predicate::OfValues | Predicate::OneOf(..))
            || self.filters.contains(&(filter.test, !filter.holds))
    }

    fn slice(&mut self, node: NodeId, slice: &'g Slice, table: &mut Table<'g>) -> Change<'g> {
        let is_split =
            |size| [Part::Train, Part::Test].iter().all(|&part| self.sides.contains(&(part, size)));
        match side_of(slice).filter(|side| self.detail != Detail::Everything && is_split(side.1)) {
            Some((part, size)) => {
                let mut split = Split { test_size: Some(size), ..Split::new(Method::Temporal) };
                if let Some((stored, &Change::Reorder(Order::Shuffled(seed)))) =
                    self.draft.changed(table.rows)
                {
                    (table.rows, split.method, split.shuffle) =
                        (stored, Method::Random, Some(seed));
                }
                table.rows = self.draft.change(table.rows, Change::Split(Box::new(split)), node);
                Change::Part(part)
            }
            None => Change::Slice(slice),
        }
    }

    fn concat(&mut self, node: NodeId, others: &[NodeId], table: &mut Table<'g>) {
        let mut inputs = vec![table.rows];
        for other in others.iter().filter_map(|&other| self.table(other)).collect::<Vec<_>>() {
            inputs.push(other.rows);
            table.columns.merge(&other.columns, &mut self.draft.exprs);
            table.choices.extend(other.choices);
        }
        if inputs.len() > 1 {
            table.rows = self.draft.add(Item::Concat(inputs), node);
        }
    }

    /// Takes in whatever has shaped `other`, which has the same rows or is a summary.
    pub fn absorb(&mut self, table: &mut Table<'g>, other: &Table<'g>, node: NodeId) {
        let infos = &self.draft.infos;
        let (own, theirs) = (&infos[table.rows].predictions, &infos[other.rows]);
        if !theirs.predictions.is_subset(own) {
            let made_from = self.draft.changed(other.rows).map(|changed| changed.0);
            table.rows =
                match made_from == Some(table.rows) && theirs.bare == infos[table.rows].bare {
                    true => other.rows,
                    false => {
                        let join = Change::Join { tables: vec![other.rows], key: &[], asof: true };
                        self.draft.change(table.rows, join, node)
                    }
                };
        }
        self.shape(table, &self.influence_of(other), node);
    }

    /// Makes a table's predictions a column of its rows.
    pub fn write_predictions(&mut self, table: &mut Table<'g>, node: NodeId) {
        if let Some(used) = self.use_of(table) {
            let ends_loop =
                |node| matches!(self.graph.node(node).op, Op::Gather { .. } | Op::Assign { .. });
            let gathers = ends_loop(node)
                || self.graph.dag().neighbors(node).any(ends_loop)
                    && !matches!(self.graph.node(node).op, Op::Predict { .. });
            let in_fold = !gathers && self.draft.all_folds(used.input).is_some();
            let predict = Change::Predict { model: used.model, params: used.params, in_fold };
            table.rows = self.draft.change(used.input, predict, node);
            table.columns = Columns::nameless(self.draft.prediction(table.rows));
            table.predicted_by = None;
        }
    }

    /// As [`Self::write_predictions`], straight onto `table` if that has the same rows.
    fn write_beside(&mut self, table: &Table<'g>, other: &mut Table<'g>, node: NodeId) {
        if let Some(used) = self.use_of(other) {
            let (own, theirs) = (&self.draft.infos[table.rows], &self.draft.infos[used.input]);
            if own.bare == theirs.bare
                && theirs.fits.is_subset(&own.fits)
                && theirs.predictions.is_subset(&own.predictions)
            {
                other.rows = table.rows;
            }
        }
        self.write_predictions(other, node);
    }

    fn gather(&mut self, table: &mut Table<'g>, node: NodeId) {
        let Some(whole): Option<Id> = self.draft.all_folds(table.rows) else { return };
        if table.predicted_by.is_some() {
            return self.write_predictions(table, node);
        }
        let fits = self.draft.infos[table.rows].fits.clone();
        table.rows = self.draft.apply(whole, &fits, node);
    }

    fn assign(
        &mut self,
        node: NodeId,
        table: &mut Table<'g>,
        column: Option<&'g str>,
        value: NodeId,
    ) {
        let expr = match self.values[value.index()].clone() {
            Value::Table(mut value) => {
                self.write_beside(table, &mut value, node);
                self.absorb(table, &value, node);
                value.columns.as_one(&mut self.draft.exprs)
            }
            _ => {
                self.shape(table, &self.influence(value), node);
                self.draft.exprs.mix(Vec::new())
            }
        };
        if let Some(column) = column {
            table.columns.set(column, expr, &mut self.draft.exprs);
        }
    }
}
