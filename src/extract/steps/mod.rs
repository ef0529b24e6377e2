//! Chooses the steps to write, with shorthands where they fit.

mod naming;
mod shorthands;

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Map, Value};

use self::shorthands::is_plain;
use super::draft::{Change, Draft, Fit, Id, Item, Use};
use super::features::{self, Features};
use super::names::Names;
use super::settings::{self, Labels, list};
use super::{Detail, Verdicts};
use crate::catalog::{Catalog, Kind};
use crate::graph::{Graph, Learns, Op};
use crate::rules::registry::TRAIN_TEST_OVERLAP;
use crate::spec::LEARNS;

/// A score names no more metrics than this.
const MAX_METRICS: usize = 3;

/// The keys of one step. Those that say nothing are left out.
#[derive(Default)]
pub struct Keys(pub Map<String, Value>);

impl Keys {
    pub fn of(key: &str, value: impl Into<Value>) -> Self {
        Self::default().and(key, value)
    }

    pub fn and(mut self, key: &str, value: impl Into<Value>) -> Self {
        let value = value.into();
        if !value.is_null() {
            self.0.insert(key.into(), value);
        }
        self
    }

    pub fn flag(self, key: &str, is_on: bool) -> Self {
        self.and(key, is_on.then_some(true))
    }
}

pub struct Step {
    pub id: Id,
    pub name: String,
    pub keys: Keys,
}

pub struct Writer<'d, 'g> {
    pub graph: &'g Graph,
    pub draft: &'d Draft<'g>,
    pub features: Features,
    catalog: &'d Catalog,
    /// Whether transforms that the code applies by hand may join a model's pipeline.
    gathers_stages: bool,
    /// How many steps read each item, before shorthands.
    readers: Vec<u32>,
    /// For each bare set of rows, the first item with those rows that is read.
    first_with: FxHashMap<Id, Id>,
    /// For each model that a search refits, the search.
    refits: FxHashMap<Id, Id>,
    needed: Vec<bool>,
    names: FxHashMap<Id, String>,
    /// What later steps call a source, after its formulas and drops.
    prepared: FxHashMap<Id, String>,
    labels: Labels,
    /// The choices whose winning score is no result.
    unreported: &'d FxHashSet<Id>,
}

impl<'d, 'g> Writer<'d, 'g> {
    pub fn new(
        graph: &'g Graph,
        draft: &'d Draft<'g>,
        catalog: &'d Catalog,
        detail: Detail,
        verdicts: &Verdicts,
        unreported: &'d FxHashSet<Id>,
    ) -> Self {
        let count = draft.items.len();
        let (mut needed, mut readers) = (vec![false; count], vec![0; count]);
        draft.roots.iter().for_each(|&root| needed[root] = true);
        let mut first_with = FxHashMap::default();
        for id in (0..count).rev().filter(|&id| !matches!(draft.items[id], Item::Fit(_))) {
            if needed[id] || readers[id] > 0 {
                draft.items[id].inputs().into_iter().for_each(|input| readers[input] += 1);
                first_with.insert(draft.infos[id].bare, id);
            }
        }
        let models = (0..count).filter(|&id| needed[id] || readers[id] > 0);
        let models: Vec<_> = models.filter_map(|id| Some((id, draft.model(id)?))).collect();
        let (refits, names, prepared, labels) = Default::default();
        let mut this = Self {
            graph,
            draft,
            features: features::resolve(graph, draft, &models),
            catalog,
            // A pipeline that is trained on test rows gets one finding for all its stages.
            gathers_stages: detail != Detail::Everything && !verdicts.has(TRAIN_TEST_OVERLAP),
            readers,
            first_with,
            refits,
            needed,
            names,
            prepared,
            labels,
            unreported,
        };
        this.labels.imbalanced = graph.sources().any(|source| source.is_imbalanced());
        for id in (0..count).filter(|&id| this.needed[id]).collect::<Vec<_>>() {
            // The score of a search is written as a part of it.
            if let Some(search) = this.search(id) {
                this.needed[search.score] = false;
            }
        }
        for (id, model) in models {
            let is_search = |&&choice: &&Id| {
                matches!(draft.items[choice], Item::Select { step, .. } if step == graph.node(model.node).step)
                    && this.search(choice).is_some()
            };
            if let Some(&search) = model.params.iter().find(is_search).filter(|_| is_plain(model)) {
                this.refits.insert(id, search);
            }
        }
        this
    }

    pub fn steps(&mut self) -> Vec<Step> {
        // Writing a step marks those that it names, so a first pass finds what is needed.
        let all = (0..self.needed.len()).rev();
        let mut written: Vec<_> =
            all.filter(|&id| self.needed[id] && self.keys(id).is_some()).collect();
        written.reverse();
        self.labels.settle();
        let (mut names, mut steps) = (Names::default(), Vec::new());
        for id in written {
            let name = self.name(id, &mut names);
            self.names.insert(id, name.clone());
            steps.extend(self.keys(id).map(|keys| Step { id, name: name.clone(), keys }));
            let prelude = self.features.preludes.get(&id);
            let formulas = prelude.and_then(|prelude| settings::formulas(&prelude.formulas));
            let dropped = prelude.and_then(|prelude| list(prelude.dropped.clone()));
            let mut input = name;
            for (key, value, name) in [("derive", formulas, "derived"), ("drop", dropped, "kept")] {
                let Some(value) = value else { continue };
                let name = names.step([Some(name)], &format!("{input}_{name}"));
                steps.push(Step {
                    id,
                    name: name.clone(),
                    keys: if key == "drop" {
                        Keys::of(key, value).and("input", input)
                    } else {
                        Keys::of("input", input).and(key, value)
                    },
                });
                self.prepared.insert(id, name.clone());
                input = name;
            }
        }
        steps
    }

    pub fn has_made_up_seeds(&self) -> bool {
        self.labels.has_made_up_seeds()
    }

    /// How other steps name an item.
    fn refer(&mut self, id: Id) -> String {
        match self.draft.changed(id) {
            Some((split, Change::Part(part))) => {
                return format!("{}.{}", self.refer(split), part.name());
            }
            Some((input, &Change::Within(rows))) => {
                if let Some(member) = self.member(input, rows) {
                    return format!("{}.{}", self.refer(input), self.refer(member));
                }
            }
            _ => {}
        }
        let id = self.refits.get(&id).copied().unwrap_or(id);
        self.needed[id] = true;
        self.prepared.get(&id).or(self.names.get(&id)).cloned().unwrap_or_default()
    }

    fn refer_all(&mut self, ids: &[Id]) -> Option<Value> {
        let names: indexmap::IndexSet<_> = ids.iter().map(|&id| self.refer(id)).collect();
        list(names)
    }

    /// The member of the concat behind `input` that has these rows.
    fn member(&self, input: Id, rows: Id) -> Option<Id> {
        let infos = &self.draft.infos;
        let Item::Concat(members) = &self.draft.items[infos[input].concat?] else { return None };
        let is_plain = |&id: &Id| infos[id].concat.is_none();
        members.iter().copied().find(|&it| infos[it].bare == infos[rows].bare).filter(is_plain)
    }

    /// `None` for an item that is written as a part of another.
    fn keys(&mut self, id: Id) -> Option<Keys> {
        let draft = self.draft;
        let unreported = self.unreported.contains(&id).then_some(false);
        Some(match &draft.items[id] {
            Item::Source(path) => Keys::of("source", self.labels.path(path)),
            Item::Rows { input, change } => return self.rows(id, *input, change),
            Item::Concat(members) => {
                Keys::of("concat", members.iter().map(|&it| self.refer(it)).collect::<Vec<_>>())
            }
            Item::Fit(_) => return None,
            Item::Train(model) => {
                let Op::Train(train) = &self.graph.node(model.node).op else { return None };
                let (rows, stages) = self.pipeline(model, None);
                self.recipe("train", id, rows, stages)?
                    .and("early_stopping", model.early_stopping.map(|rows| self.refer(rows)))
                    .and("from", model.from.map(|model| self.refer(model)))
                    .flag("keeps_learning", train.outlives_fold)
                    .and("reported", unreported)
            }
            Item::Evaluate(used) => match self.validation(id) {
                Some(validation) => self.validated("cross_validate", validation)?,
                None => self.used("evaluate", used).and("metric", self.metric(id)),
            },
            Item::Deliver(used) => self.used("deliver", used),
            Item::Select { scores, .. } => match self.search(id) {
                Some(validation) => self.validated("tune", validation)?,
                None => {
                    let is_winner = |&score: &Id| matches!(draft.items[score], Item::Select { .. });
                    let suffix = |score| if is_winner(score) { ".score" } else { "" };
                    Keys::of("select", list(scores.iter().map(|it| self.refer(*it) + suffix(it))))
                }
            }
            .and("reported", unreported),
        })
    }

    fn rows(&mut self, id: Id, mut input: Id, change: &Change<'g>) -> Option<Keys> {
        let (first, rest) = match change {
            Change::Part(_) => {
                self.refer(id);
                return None;
            }
            Change::Split(split) => (self.labels.split(split, id), Keys::default()),
            Change::Slice(slice) => (self.labels.slice(slice), Keys::default()),
            Change::Filter(filter) => (self.labels.filter(filter), Keys::default()),
            Change::Reorder(order) => (self.labels.order(*order, id), Keys::default()),
            Change::Within(rows) => (Keys::of("within", self.refer(*rows)), Keys::default()),
            Change::Resample(operator) => (Keys::of("resample", *operator), Keys::default()),
            Change::Join { tables, key, asof } => {
                let tables: Vec<_> =
                    [input].iter().chain(tables).map(|&it| self.refer(it)).collect();
                let is_timed = self.draft.temporal.contains(&self.draft.infos[id].home);
                let keys =
                    Keys::of("join", tables).and("key", list(key.iter().map(|it| it.as_str())));
                return Some(keys.flag("asof", *asof && is_timed));
            }
            Change::Predict { model, params, in_fold } => {
                let used = Use { model: *model, input, params: params.clone() };
                return Some(self.used("predict", &used).flag("in_fold", *in_fold));
            }
            Change::Transform(fit) => {
                let (rows, mut operators) =
                    (self.fit_rows(*fit, input), vec![self.fit(*fit)?.operator]);
                let traits = self.traits(*fit)?;
                // Transforms in a row that need the same keys are one step.
                while let Some((before, &Change::Transform(earlier))) = self.draft.changed(input)
                    && self.readers[input] == 1
                    && self.traits(earlier)?.0 == traits.0
                    && self.fit_rows(earlier, before) == rows
                {
                    operators.push(self.fit(earlier)?.operator);
                    input = before;
                }
                let mut rest = Keys::of("fit", rows.map(|rows| self.refer(rows)));
                rest.0.extend(traits.0);
                (Keys::of("transform", list(operators.into_iter().rev().map(plain))), rest)
            }
        };
        let mut keys = first.and("input", self.refer(input));
        keys.0.extend(rest.0);
        Some(keys)
    }

    fn fit(&self, id: Id) -> Option<&'d Fit<'g>> {
        match &self.draft.items[id] {
            Item::Fit(fit) => Some(fit),
            _ => None,
        }
    }

    /// The rows that a fit learns from, unless they are those that it is applied to.
    fn fit_rows(&self, fit: Id, input: Id) -> Option<Id> {
        let (_, bare) =
            self.fit(fit)?.learns.filter(|learns| learns.1 != self.draft.infos[input].bare)?;
        let own = self.draft.before(self.draft.infos[fit].bare, |_| true);
        let equal = self
            .first_with
            .get(&bare)
            .copied()
            .filter(|&it| it <= input.max(fit) && self.readers[own] == 0);
        Some(equal.unwrap_or(own))
    }

    /// What the catalog would not tell of a transform.
    fn traits(&self, id: Id) -> Option<Keys> {
        let fit = self.fit(id)?;
        let entry = self.catalog.operator(&plain(fit.operator));
        let listed = entry.map(|entry| match entry.kind {
            Kind::Model => entry.learns.unwrap_or(Learns::Labels),
            _ => entry.learns(),
        });
        let learns = fit.learns.map_or(Learns::Nothing, |learns| learns.0);
        let differs =
            |own: bool, listed: Option<bool>| (own != listed.unwrap_or(false)).then_some(own);
        let learns = LEARNS.iter().find(|row| row.1 == learns && listed != Some(learns));
        Some(
            Keys::of("learns", learns.map(|row| row.0))
                .and("looks_ahead", differs(fit.looks_ahead, entry.map(|entry| entry.looks_ahead)))
                .and("dedups", differs(fit.dedups, entry.map(|entry| entry.dedups)))
                .flag("per_entity", fit.per_entity),
        )
    }

    fn recipe(&mut self, kind: &str, id: Id, rows: Id, stages: Vec<&str>) -> Option<Keys> {
        let model = self.draft.model(id)?;
        let reads = self.features.reads.get(&id).cloned().unwrap_or_default();
        let predictions: Vec<_> =
            reads.predictions.iter().filter_map(|it| self.names.get(it).cloned()).collect();
        let (features, without) = match reads.features {
            Some(features) => (Some([features, predictions].concat()), Vec::new()),
            None => (None, [reads.without, predictions].concat()),
        };
        let fits = matches!(&self.graph.node(model.node).op, Op::Train(train) if train.fits);
        Some(
            Keys::of(kind, list(stages.into_iter().map(plain)))
                .and("input", self.refer(rows))
                .and("features", features)
                .and("without", list(without))
                .and("target", reads.target)
                .and("params", self.refer_all(&model.params))
                .and("learns", (!fits).then_some("nothing")),
        )
    }

    fn used(&mut self, kind: &str, used: &Use) -> Keys {
        let keys = Keys::of(kind, self.refer(used.model)).and("input", self.refer(used.input));
        keys.and("params", self.refer_all(&used.params))
    }

    /// The metrics that the code names, and not the call that happens to compute one.
    fn metric(&self, score: Id) -> Option<Value> {
        let is_metric = |name: &&str| {
            !["score", "evaluate", "cv"].contains(name)
                && !name.ends_with("CV")
                && !name.starts_with("cross_val")
                && !["_curve", "_matrix", "_report"].iter().any(|plot| name.ends_with(plot))
        };
        list(self.draft.infos[score].metrics.iter().copied().filter(is_metric).take(MAX_METRICS))
    }
}

/// An operator without the quotes that messages put around a call's name.
fn plain(operator: &str) -> String {
    operator.replace('`', "")
}
