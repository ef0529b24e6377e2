//! Reads the steps that take some rows, or put them in a new order.

use super::RowSelection;
use super::bound::{self, number_of};
use super::fields::{Fields, Reader};
use super::keys::{self, Kind};
use super::reference::ReferenceKind;
use crate::graph::{Axis, Filter, Order, Predicate, Seed, Slice};

impl<'t> Reader<'t, '_> {
    /// `draw` numbers a shuffle that has no seed.
    pub fn taking(
        &mut self,
        fields: &Fields<'t>,
        kind: Kind,
        draw: u32,
    ) -> Option<RowSelection<'t>> {
        match kind {
            Kind::Slice => self.slice(fields).map(RowSelection::Slice),
            Kind::Filter => self.filter(fields).map(RowSelection::Filter),
            Kind::Reorder => self.order(fields, draw).map(RowSelection::Order),
            Kind::Exclude => {
                self.listed(fields, kind, ReferenceKind::Rows).map(RowSelection::Exclude)
            }
            _ => {
                self.required_ref(fields, kind.key(), ReferenceKind::Rows).map(RowSelection::Within)
            }
        }
    }

    fn slice(&mut self, fields: &Fields<'t>) -> Option<Slice> {
        let moves = self.flag(fields, &keys::MOVES).unwrap_or(false);
        let axis = match [&keys::SLICE_TIME, &keys::SLICE_BY].map(|key| self.name(fields, key)) {
            [None, None] => Axis::Position,
            [Some(column), None] => Axis::Date(column),
            [None, Some(column)] => Axis::Key(column),
            [Some(_), Some(_)] => {
                let message = "a slice counts either its `time` or its `by`";
                return self.fail(fields.owner.span, message.into(), Some("keep one".into()));
            }
        };
        let node = self.required(fields, &keys::SLICE)?;
        if node.items().len() != 2 {
            return self.expected(&keys::SLICE, "two bounds, such as `[start, 80%]`", node);
        }
        let words = self.words(&keys::SLICE, node);
        let mut bounds = words.iter().map(|word| {
            bound::parse(word.text, &axis).or_else(|| {
                let help = "write `start`, `end`, a number, a share such as `80%`, a name, or a sum \
                            such as `end - 30`; a date needs `time: COLUMN`";
                self.fail(word.span, format!("`{}` is not a bound", word.text), Some(help.into()))
            })
        });
        let (from, to) = (bounds.next()?, bounds.next()?);
        let (from, to) = (from?, to?);
        Some(Slice { axis, from, to, moves })
    }

    fn filter(&mut self, fields: &Fields<'t>) -> Option<Filter> {
        let holds = self.flag(fields, &keys::OTHERS) != Some(true);
        let kind = match (self.name(fields, &keys::FILTER_BY), self.flag(fields, &keys::OPAQUE)) {
            (_, Some(true)) => Predicate::Unknown,
            (Some(column), _) => Predicate::Equals(column),
            (None, _) => Predicate::OfValues,
        };
        self.required(fields, &keys::FILTER)?;
        Some(Filter { test: number_of(&self.name(fields, &keys::FILTER)?), kind, holds })
    }

    fn order(&mut self, fields: &Fields<'t>, draw: u32) -> Option<Order> {
        let seed = self.scalar(fields, &keys::SEED, "a whole number", |text| text.parse().ok());
        self.required(fields, &keys::REORDER)?;
        Some(match self.name(fields, &keys::REORDER)?.to_lowercase().as_str() {
            "shuffle" | "shuffled" | "random" => {
                Order::Shuffled(seed.map_or(Seed::Draw(draw), Seed::Stated))
            }
            key => Order::Sorted(number_of(key)),
        })
    }
}
