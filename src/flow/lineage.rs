//! Which columns and rows a model's features read, and whether it may know them.

use std::cell::LazyCell;
use std::cmp::Reverse;
use std::rc::Rc;

use smallvec::SmallVec;

use super::Flow;
use super::history::{Derivation, Event, Memo, ProvenanceGraph, ProvenanceId, grouped};
use super::reach::OffsetInterval;
use super::value::Model;
use crate::graph::{Graph, Length, NodeId, Op, Source};
use crate::text::Name;

/// A column keeps this many different faults; the table's other columns have their own.
const MAX_FAULTS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ViolationKind<'g> {
    /// The feature holds its own row's target.
    Target,
    /// It reads later rows; this far, if there is a limit.
    Future(Option<Length>),
    /// It reads a label `lag` back, which is known only `needed` later.
    UnknownLabel { lag: Length, needed: Length },
    /// It reads `column` more recently than the column's `latency` allows.
    NotArrived { column: &'g str, latency: Length },
    /// It reads a column that is known only after the outcome.
    AfterOutcome { source: NodeId, column: &'g str },
    /// Whether it is a fault depends on a frequency that is not stated.
    Undecided,
}

#[derive(Clone, Copy, Debug)]
pub struct FeatureViolation<'g> {
    pub kind: ViolationKind<'g>,
    /// The step that made the feature faulty, and the column it made. `None` for a source's own.
    pub made_by: Option<(NodeId, Option<&'g str>)>,
    /// How much further back the feature would have to be shifted, if that would do.
    pub shift: Option<Length>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Origin<'g> {
    Label,
    /// The column of which the label is a shifted copy.
    Root,
    /// An `after_outcome` column of a source, with the column's own latency.
    AfterOutcome(NodeId, &'g str, Length),
    /// A column with a latency.
    Delayed(&'g str, Length),
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Reading<'g> {
    origin: Origin<'g>,
    reach: OffsetInterval,
    made_by: Option<(NodeId, Option<&'g str>)>,
}

type Readings<'g> = SmallVec<Reading<'g>, 1>;
/// Most entries read nothing, or just what one of their parents does.
type Shared<'g> = Option<Rc<[Reading<'g>]>>;

fn shared<'g>(readings: &[Reading<'g>]) -> Shared<'g> {
    (!readings.is_empty()).then(|| readings.into())
}

/// What a model may know, which is all that its features are judged against.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct AvailabilityConstraints<'g> {
    label: Option<ProvenanceId>,
    /// The column that the label copies, and from how far ahead.
    root: Option<(ProvenanceId, Length)>,
    /// The names that the label has gone by.
    names: Vec<&'g str>,
    /// How long after its row a label is known.
    delay: Length,
    frequency: Option<i64>,
    temporal: bool,
    regression: bool,
}

/// What has been worked out under one standard, so that models which share columns share the work.
struct Lineage<'g> {
    readings: Memo<Shared<'g>>,
    opened: Memo<()>,
}

/// The origin of `column` according to its source's `facts`; `None` if it is known ahead.
fn classify_column<'g>(source: NodeId, facts: &Source, column: &'g str) -> Option<Origin<'g>> {
    let is_listed = |names: &[Name]| names.iter().any(|name| name == column);
    let latency = facts.column_latencies.get(column).copied().unwrap_or_default();
    if is_listed(&facts.after_outcome) {
        Some(Origin::AfterOutcome(source, column, latency))
    } else if latency != Length::ZERO {
        Some(Origin::Delayed(column, latency))
    } else {
        (!is_listed(&facts.known_ahead)).then_some(Origin::Other)
    }
}

/// Follows a label back while it is a function of one column at one offset.
fn anchors<'g>(
    history: &ProvenanceGraph<'g>,
    mut id: ProvenanceId,
    standard: &mut AvailabilityConstraints<'g>,
) {
    let mut offset = Length::ZERO;
    loop {
        let entry = history.get(id);
        let mut read = entry.parents.iter().filter(|&&parent| history.get(parent).reads);
        let only = read.next().filter(|_| read.next().is_none());
        let (step, column) = match &entry.event {
            Event::Union => (Some(Length::ZERO), None),
            Event::Derived(derived) => (derived.reach.point(), derived.column),
            Event::Read { column, .. } => (None, Some(*column)),
            _ => return,
        };
        if offset == Length::ZERO {
            standard.label = Some(id);
            standard.names.extend(column);
        } else {
            standard.root = Some((id, offset));
        }
        let Some((&parent, step)) = only.zip(step) else { return };
        (id, offset) = (parent, offset + step);
    }
}

impl<'g> AvailabilityConstraints<'g> {
    /// How long after its row a value of `origin` is known.
    fn get_delay(&self, origin: Origin<'g>) -> Length {
        match origin {
            Origin::Label => self.delay,
            Origin::AfterOutcome(.., latency) => self.delay.longer(latency, self.frequency),
            Origin::Delayed(_, latency) => latency,
            Origin::Root | Origin::Other => Length::ZERO,
        }
    }

    fn fault(&self, reading: &Reading<'g>) -> Option<ViolationKind<'g>> {
        let Reading { origin, reach, .. } = *reading;
        let own_target = match origin {
            Origin::Label => Some(Length::ZERO),
            Origin::Root => self.root.map(|root| root.1),
            Origin::AfterOutcome(..) | Origin::Delayed(..) | Origin::Other => None,
        };
        if own_target.is_some_and(|offset| reach.covers(offset, self.frequency)) {
            return Some(ViolationKind::Target);
        }
        let passes = |offset| reach.passes(offset, self.frequency);
        let too_recent =
            match (passes(-self.get_delay(origin)), reach.covers(Length::ZERO, self.frequency)) {
                (_, true) => Some(true),
                (recent, false) => recent,
            };
        match (origin, passes(Length::ZERO), too_recent) {
            (Origin::AfterOutcome(source, column, _), _, Some(true)) => {
                Some(ViolationKind::AfterOutcome { source, column })
            }
            (_, Some(true), _) => Some(ViolationKind::Future(reach.to)),
            (Origin::Label, _, Some(true)) => {
                Some(ViolationKind::UnknownLabel { lag: -reach.to?, needed: self.delay })
            }
            (Origin::Delayed(column, latency), _, Some(true)) => {
                Some(ViolationKind::NotArrived { column, latency })
            }
            (_, None, _)
            | (Origin::Label | Origin::AfterOutcome(..) | Origin::Delayed(..), _, None) => {
                Some(ViolationKind::Undecided)
            }
            _ => None,
        }
    }

    /// The shift that puts a reading where the model may know it.
    fn shift(&self, reading: &Reading<'g>) -> Option<Length> {
        let wait = match reading.origin {
            Origin::Label | Origin::AfterOutcome(..) => {
                self.get_delay(reading.origin).longer(Length::rows(1), self.frequency)
            }
            origin => self.get_delay(origin),
        };
        let shift = reading.reach.to? + wait;
        Some(shift.in_rows(self.frequency).map_or(shift, Length::rows))
    }

    /// Adds a reading. Harmless ones of one origin become their hull.
    fn add(&self, readings: &mut Readings<'g>, new: Reading<'g>) {
        let fault = LazyCell::new(|| self.fault(&new));
        let alike = |old: &&mut Reading<'g>| {
            old.origin == new.origin
                && (old.reach == new.reach || self.fault(old) == *fault)
                && (old.made_by == new.made_by || fault.is_none())
        };
        if let Some(old) = readings.iter_mut().find(alike) {
            old.reach = old.reach.hull(new.reach, self.frequency);
        } else if readings.len() < MAX_FAULTS || fault.is_none() {
            readings.push(new);
        }
    }

    /// What an entry reads where its parents don't matter.
    fn leaf(
        &self,
        graph: &'g Graph,
        history: &ProvenanceGraph<'g>,
        id: ProvenanceId,
    ) -> Option<Readings<'g>> {
        let own = |origin| Reading { origin, reach: OffsetInterval::OWN_ROW, made_by: None };
        let anchors = [(self.label, Origin::Label), (self.root.map(|root| root.0), Origin::Root)];
        if self.label == Some(id) {
            return Some([own(Origin::Label)].into());
        }
        let mut readings = Readings::new();
        match &history.get(id).event {
            Event::Union | Event::Derived(_) => return None,
            &Event::Read { source, column } => {
                let facts = graph.source(source)?;
                readings.extend(classify_column(source, facts, column).map(own));
                readings.extend((anchors[1].0 == Some(id)).then(|| own(Origin::Root)));
            }
            Event::ReadAll(all) => {
                let facts = graph.source(all.source)?;
                readings.push(own(Origin::Other));
                let late =
                    facts.after_outcome.iter().filter(|column| all.has(column)).take(MAX_FAULTS);
                // After a shift of all columns, the longest latencies are the last to be violated.
                let mut delayed: Vec<_> =
                    facts.column_latencies.iter().filter(|(column, _)| all.has(column)).collect();
                delayed.sort_by_key(|(_, latency)| {
                    Reverse((latency.in_seconds(facts.frequency), latency.rows))
                });
                let columns = late.chain(delayed.into_iter().take(MAX_FAULTS).map(|it| it.0));
                readings.extend(
                    columns.filter_map(|it| classify_column(all.source, facts, it)).map(own),
                );
                for (anchor, origin) in anchors {
                    if let Some(&Event::Read { source, column }) =
                        anchor.map(|anchor| &history.get(anchor).event)
                        && source == all.source
                        && all.has(column)
                        && (self.regression || !all.numeric)
                    {
                        readings.push(own(origin));
                    }
                }
            }
            &Event::LooksAhead { node } if self.temporal => {
                readings.push(Reading {
                    origin: Origin::Other,
                    reach: OffsetInterval::ANY_ROW,
                    made_by: Some((node, None)),
                });
            }
            // A statistic of a column that isn't known in time isn't known in time either.
            Event::Marked { node, .. } if matches!(graph.node(*node).op, Op::Derive { .. }) => {
                return None;
            }
            _ => {}
        }
        Some(readings)
    }

    fn combine(
        &self,
        history: &ProvenanceGraph<'g>,
        id: ProvenanceId,
        parents: &mut dyn Iterator<Item = &Shared<'g>>,
    ) -> Shared<'g> {
        let event = &history.get(id).event;
        let mut readings = Readings::new();
        let mut parents = parents.flatten().peekable();
        let first = parents.peek().copied();
        for &(mut reading) in parents.flat_map(|readings| readings.iter()) {
            match event {
                Event::Derived(derived) => {
                    let Derivation { node, column, reach } = **derived;
                    let kind = |reading: &Reading<'g>| {
                        self.fault(reading).as_ref().map(std::mem::discriminant)
                    };
                    let before = kind(&reading).filter(|_| reading.made_by.is_some());
                    reading.reach = reading.reach.then(reach);
                    let renames_label = reach == OffsetInterval::OWN_ROW
                        && column.is_some_and(|column| self.names.contains(&column));
                    if kind(&reading) != before && !renames_label {
                        reading.made_by = Some((node, column));
                    } else if let Some((_, name @ None)) = &mut reading.made_by {
                        *name = column;
                    }
                }
                Event::Marked { .. } if !matches!(reading.origin, Origin::AfterOutcome(..)) => {
                    continue;
                }
                _ => {}
            }
            self.add(&mut readings, reading);
        }
        if self.root.is_some_and(|root| root.0 == id) {
            readings.push(Reading {
                origin: Origin::Root,
                reach: OffsetInterval::OWN_ROW,
                made_by: None,
            });
        }
        first.filter(|first| first[..] == readings[..]).cloned().or_else(|| shared(&readings))
    }
}

impl<'g> Flow<'g> {
    fn standard(&self, model: &Model) -> AvailabilityConstraints<'g> {
        let facts = &model.input.facts;
        let mut standard = AvailabilityConstraints {
            label: None,
            root: None,
            names: Vec::new(),
            delay: model.horizon + model.label_latency,
            frequency: facts.frequency,
            temporal: model.temporal,
            regression: matches!(&self.graph.node(model.node).op, Op::Train(train) if train.regression),
        };
        if let Some(label) =
            model.label.filter(|&label| model.aligned && self.history.get(label).reads)
        {
            anchors(&self.history, label, &mut standard);
        }
        standard
    }

    /// For each model, in the order of `Flow::models`, what its features read and must not.
    pub fn faults(&self) -> Vec<Vec<FeatureViolation<'g>>> {
        let mut lineage = Lineage { readings: self.history.memo(), opened: self.history.memo() };
        let mut faults = vec![Vec::new(); self.models.len()];
        let models = self.models.iter().enumerate();
        for (standard, group) in grouped(models.map(|(at, model)| (self.standard(model), at))) {
            lineage.readings.clear();
            lineage.opened.clear();
            for at in group {
                faults[at] = self.faults_of(&self.models[at], &standard, &mut lineage);
            }
        }
        faults
    }

    fn faults_of(
        &self,
        model: &Model,
        standard: &AvailabilityConstraints<'g>,
        memo: &mut Lineage<'g>,
    ) -> Vec<FeatureViolation<'g>> {
        let history = &self.history;
        history.fold(
            model.features,
            &mut memo.readings,
            &mut (),
            |(), id| standard.leaf(self.graph, history, id).map(|readings| shared(&readings)),
            |(), id, parents| standard.combine(history, id, parents),
        );
        // One entry keeps only a few faults, so each faulty column is asked in turn.
        let (mut faults, mut stack) = (Vec::new(), vec![model.features]);
        while let Some(id) = stack.pop() {
            let known = faults.len();
            for reading in
                memo.readings.get(id).into_iter().flatten().flat_map(|readings| readings.iter())
            {
                let fault = |kind| FeatureViolation {
                    kind,
                    made_by: reading.made_by,
                    shift: standard.shift(reading),
                };
                faults.extend(standard.fault(reading).map(fault));
            }
            let entry = history.get(id);
            if faults.len() > known
                && matches!(entry.event, Event::Union)
                && memo.opened.insert(id, ())
            {
                stack.extend(entry.parents.iter().filter(|_| standard.label != Some(id)));
            }
        }
        faults
    }

    /// Whether a statistic that a transform fits is one of the model's label, asked for by name.
    pub fn learns_label(&self, fit: NodeId, model: &Model) -> bool {
        const LOOKED_AT: usize = 64;
        let label = self.standard(model).label;
        let mut stack: Vec<_> = self.fitted_on.get(&fit).copied().into_iter().collect();
        for _ in 0..LOOKED_AT {
            let Some(id) = stack.pop() else { break };
            let entry = self.history.get(id);
            if Some(id) == label {
                return true;
            }
            if entry.reads && matches!(entry.event, Event::Union | Event::Derived(_)) {
                stack.extend(entry.parents.iter().take(LOOKED_AT));
            }
        }
        false
    }
}
