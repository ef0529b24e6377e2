//! Reads the body of a step.

use smallvec::SmallVec;

use super::fields::{Fields, Reader, word_of};
use super::keys::{self, Kind};
use super::reference::ReferenceKind;
use super::{Action, Body, ModelPipeline, Ref, SpannedString, Stage, split};
use crate::catalog;
use crate::graph::{Learns, Operator};
use crate::text::Name;
use crate::yaml::Entry;

pub const LEARNS: [(&str, Learns); 4] = [
    ("nothing", Learns::Nothing),
    ("categories", Learns::Categories),
    ("features", Learns::Features),
    ("labels", Learns::Labels),
];

// Every value is read before the first `?`, so that one mistake does not hide the next.
impl<'t> Reader<'t, '_> {
    pub fn body(&mut self, entry: Entry<'t>, kind: Kind, index: u32) -> Option<Body<'t>> {
        let given = kind == Kind::Split && split::is_given(entry.value);
        let table = if given { keys::GIVEN } else { kind.table() };
        let fields = &self.fields(word_of(entry), entry.value.entries(), table);
        Some(match kind {
            Kind::Source => Body::Source(Box::new(self.source(fields)?)),
            Kind::Split if given => self.given(fields)?,
            Kind::Split => self.split(fields, index)?,
            Kind::Transform | Kind::Resample => {
                let fit = (kind == Kind::Transform).then(|| {
                    self.optional_ref(fields, &keys::FIT, ReferenceKind::Rows).map(Box::new)
                });
                let (stages, params) = (self.stages::<1>(fields, kind), self.params(fields));
                let negatives = (kind == Kind::Resample)
                    .then(|| self.parse_negatives(fields, &stages))
                    .flatten();
                Body::Transform {
                    input: self.input(fields)?,
                    fit: fit.flatten(),
                    stages,
                    params,
                    negatives,
                }
            }
            Kind::Derive => {
                let columns = self.formulas(fields);
                Body::Derive { input: self.input(fields)?, columns: columns? }
            }
            Kind::Drop => {
                let node = self.required(fields, kind.key());
                let columns = node.map(|node| self.words(kind.key(), node).into_vec());
                let params = self.params(fields);
                Body::Drop { input: self.input(fields)?, columns: columns?, params }
            }
            Kind::Concat => {
                Body::Concat { members: self.listed(fields, kind, ReferenceKind::Rows)? }
            }
            Kind::Slice | Kind::Filter | Kind::Reorder | Kind::Within | Kind::Exclude => {
                let taking = self.taking(fields, kind, index);
                Body::Take { input: self.input(fields)?, taking: Box::new(taking?) }
            }
            Kind::Deliver => {
                let model = self.required_ref(fields, kind.key(), ReferenceKind::Model);
                let params = self.params(fields);
                Body::Deliver { input: self.input(fields)?, model: model?, params }
            }
            Kind::Join => self.join(fields)?,
            Kind::Train => Body::Train {
                keeps_learning: self.flag(fields, &keys::KEEPS_LEARNING).unwrap_or(false),
                reported: self.reported(fields),
                early_stopping: self.optional_ref(
                    fields,
                    &keys::EARLY_STOPPING,
                    ReferenceKind::Rows,
                ),
                from: self.optional_ref(fields, &keys::FROM, ReferenceKind::Model),
                recipe: self.recipe(fields, kind)?,
            },
            Kind::Predict => {
                let column = fields.get(&keys::AS).and_then(|node| self.word(&keys::AS, node));
                let column = column.unwrap_or(fields.owner).text;
                let model = self.required_ref(fields, kind.key(), ReferenceKind::Model);
                let params = self.params(fields);
                let in_fold = self.flag(fields, &keys::IN_FOLD).unwrap_or(false);
                Body::Predict { input: self.input(fields)?, model: model?, column, in_fold, params }
            }
            Kind::Evaluate => {
                let model = self.required_ref(fields, kind.key(), ReferenceKind::Model);
                let (metric, params) = (self.metric(fields), self.params(fields));
                Body::Evaluate { input: self.input(fields)?, model: model?, metric, params }
            }
            Kind::Select => Body::Select {
                reported: self.reported(fields),
                candidates: self.candidates(fields),
                scores: self.listed(fields, kind, ReferenceKind::Score)?,
            },
            Kind::CrossValidate => Body::CrossValidate {
                cv: self.cv(fields, index),
                metric: self.metric(fields),
                recipe: self.recipe(fields, kind)?,
            },
            Kind::Tune => Body::Tune {
                reported: self.reported(fields),
                cv: self.cv(fields, index),
                metric: self.metric(fields),
                candidates: self.candidates(fields),
                recipe: self.recipe(fields, kind)?,
            },
        })
    }

    /// The references under the key that names the step's kind.
    pub fn listed(
        &mut self,
        fields: &Fields<'t>,
        kind: Kind,
        want: ReferenceKind,
    ) -> Option<Vec<Ref<'t>>> {
        let words = self.some_words(fields, kind.key());
        self.refs(kind.key(), &words, want).filter(|refs| !refs.is_empty())
    }

    fn join(&mut self, fields: &Fields<'t>) -> Option<Body<'t>> {
        let key = self.columns(fields, &keys::KEY);
        let asof = self.flag(fields, &keys::ASOF).unwrap_or(false);
        let mut tables = self.listed(fields, Kind::Join, ReferenceKind::Rows)?;
        let left = tables.remove(0);
        if tables.is_empty() {
            let help = format!("write `join: [{}, TABLE]`", left.word.text);
            return self.fail(left.word.span, "`join` needs two tables or more".into(), Some(help));
        }
        Some(Body::Join { left, tables, key, asof })
    }

    fn parse_negatives(&mut self, fields: &Fields<'t>, stages: &[Stage]) -> Option<u64> {
        let count = self.count(fields, &keys::NEGATIVES)?;
        if stages.len() > 1 {
            let message =
                format!("`negatives` describes one sampler, but `resample` lists {}", stages.len());
            let help = "give the negative sampler a step of its own";
            return self.fail(
                fields.entry(&keys::NEGATIVES)?.key.span(),
                message,
                Some(help.into()),
            );
        }
        Some(count)
    }

    fn reported(&mut self, fields: &Fields<'t>) -> bool {
        self.flag(fields, &keys::REPORTED).unwrap_or(true)
    }

    fn candidates(&mut self, fields: &Fields<'t>) -> Option<u64> {
        self.count(fields, &keys::CANDIDATES)
    }

    fn metric(&mut self, fields: &Fields<'t>) -> Option<Name> {
        let names = self.columns(fields, &keys::METRIC);
        (!names.is_empty()).then(|| names.join(", ").into())
    }

    fn recipe(&mut self, fields: &Fields<'t>, kind: Kind) -> Option<Box<ModelPipeline<'t>>> {
        let features = fields.get(&keys::FEATURES).map(|node| self.words(&keys::FEATURES, node));
        Some(Box::new(ModelPipeline {
            features: features.map(SmallVec::into_vec),
            without: self.columns(fields, &keys::WITHOUT),
            target: self.name(fields, &keys::LABEL),
            stages: self.stages(fields, kind),
            params: self.params(fields),
            input: self.input(fields)?,
        }))
    }

    /// The step's operators. Its own properties describe its model, or else each operator.
    fn stages<const N: usize>(&mut self, fields: &Fields<'t>, kind: Kind) -> SmallVec<Stage, N> {
        let what = "`nothing`, `categories`, `features` or `labels`";
        let learns = self.scalar(fields, &keys::LEARNS, what, |text| {
            Some(LEARNS.iter().find(|(name, _)| name.eq_ignore_ascii_case(text))?.1)
        });
        let looks_ahead = self.flag(fields, &keys::LOOKS_AHEAD);
        let dedups = self.flag(fields, &keys::DEDUPS);
        let per_entity =
            kind == Kind::Transform && self.flag(fields, &keys::PER_ENTITY) == Some(true);
        let words = self.some_words(fields, kind.key());
        let has_model = !matches!(kind, Kind::Transform | Kind::Resample);
        let stage = |(at, &word)| {
            let action = match kind {
                Kind::Resample => Action::Resample,
                _ if has_model && at + 1 == words.len() => Action::Model,
                _ => Action::Transform,
            };
            let mut stage = Stage { per_entity, ..self.stage(word, action) };
            if !has_model || action == Action::Model {
                stage.operator.learns = learns.unwrap_or(stage.operator.learns);
                stage.operator.assumed &= learns.is_none();
                stage.looks_ahead = looks_ahead.unwrap_or(stage.looks_ahead);
                stage.dedups = dedups.unwrap_or(stage.dedups);
            }
            stage
        };
        words.iter().enumerate().map(stage).collect()
    }

    fn stage(&mut self, word: SpannedString<'t>, mut action: Action) -> Stage {
        // The arguments in `PCA(n_components=5)` change nothing here.
        let name = word.text.split('(').next().unwrap_or(word.text);
        let entry = (action != Action::Model).then(|| self.operator(name)).flatten();
        let entry = entry
            .filter(|entry| action != Action::Resample || entry.kind == catalog::Kind::Resample);
        let learns = match entry.map(|entry| (entry.kind, entry)) {
            Some((catalog::Kind::Resample, _)) => {
                action = Action::Resample;
                Learns::Labels
            }
            Some((catalog::Kind::Split, _)) => {
                let help = format!("write `split: {name}` in a step of its own, or under `cv`");
                self.note(word.span, format!("`{name}` is a splitter"), Some(help));
                Learns::Nothing
            }
            Some((catalog::Kind::Model, entry)) => entry.learns.unwrap_or(Learns::Labels),
            Some((_, entry)) => entry.learns(),
            None => Learns::Features,
        };
        Stage {
            operator: Operator { name: word.text.into(), learns, assumed: entry.is_none() },
            action,
            looks_ahead: entry.is_some_and(|entry| entry.looks_ahead),
            dedups: entry.is_some_and(|entry| entry.dedups),
            per_entity: false,
        }
    }
}
